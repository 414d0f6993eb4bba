"""Candidates for doubles, plants, cannons, splitting the pack, and shots to nothing."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.random import Generator

from snookerlab.common.errors import PotNotOnError
from snookerlab.common.geometry import Floats, distance, heading
from snookerlab.model.landmarks import easy_places
from snookerlab.model.names import POCKETS
from snookerlab.model.position import Position
from snookerlab.model.table import Table
from snookerlab.physics.batch import play_strokes
from snookerlab.physics.packing import Records
from snookerlab.players.attempts import deliveries
from snookerlab.players.samples import error_samples
from snookerlab.search import propose
from snookerlab.search.attempts import Attempts
from snookerlab.search.budgets import Budget, Round
from snookerlab.search.intents import Potting
from snookerlab.search.strokes import places_of
from snookerlab.shots.pot import Pot
from snookerlab.training.drills.candidates import (
    PACK_OF,
    TO_BE_SOLVED,
    Candidate,
    Request,
    aimed_and_rounded,
    proved,
    whites_for,
)
from snookerlab.training.drills.focus import FOCUSES
from snookerlab.training.drills.task import Task
from snookerlab.training.drills.zone import Zone

_LAYOUTS = 28
_WHITES = 160  # places for the white, shared among the layouts
_STROKES = 3  # from each place, this many of the strokes that work are tried with errors
_ADJUSTING = (Round(64, 1, step=0.1), Round(64, 1, step=0.05))
_TOUCHING = 1e-4  # m between the two reds of a touching plant

# A task with no white or stroke yet, and how many ball widths it takes to set up.
Layout = tuple[Task, float]


def _task(position: Position, ball: str, pocket: str, **more: object) -> Task:
    return replace(Task(position, TO_BE_SOLVED, ball, pocket, 0), **more)  # type: ignore[arg-type]


def _places(table: Table, near: Floats, low: float, high: float) -> list[tuple[Floats, float]]:
    """The easily found places between two distances from a point, in table lengths."""
    places, counts = easy_places(table)
    away = distance(places, near) / table.length
    clear = np.minimum(places, (table.width, table.length) - places) > 3.5 * table.ball_radius
    suits = (low <= away) & (away <= high) & clear.all(axis=1)
    return list(zip(places[suits], counts[suits], strict=True))


def _origin(table: Table, pocket: str) -> Floats:
    return np.array(table.pockets[POCKETS.index(pocket)].origin)


def _doubles(table: Table, rng: Generator) -> Iterator[Layout]:
    for side, other in (("left", "right"), ("right", "left")):
        for place, count in _places(table, _origin(table, f"middle_{side}"), 0.04, 0.09):
            if place[1] > table.length / 2 + 4 * table.ball_radius:
                red = Position({"red1": place}, table)
                yield _task(red, "red1", f"middle_{other}", via=side), count


def _plants(table: Table, rng: Generator) -> Iterator[Layout]:
    for pocket in POCKETS[:4]:
        for place, count in _places(table, _origin(table, pocket), 0.05, 0.2):
            far = Pot(Position({"red1": place}, table), "red1", pocket)
            if far.is_open:
                apart = 2 * table.ball_radius * rng.integers(1, 4) + _TOUCHING
                near = (place - apart * heading(far.lines.centre)).round(6)
                if far.position.has_room(near, ball="red2"):
                    reds = far.position.with_balls(red2=near)
                    yield _task(reds, "red1", pocket, via="red2"), count


def _colour_pots() -> list[tuple[str, str]]:
    rows = {"black": "top", "pink": "top", "blue": "middle"}
    return [(ball, f"{row}_{side}") for ball, row in rows.items() for side in ("left", "right")]


def _cannons(table: Table, rng: Generator) -> Iterator[Layout]:
    for colour, pocket in _colour_pots():
        for place, count in _places(table, np.array(table.spots[colour]), 0.055, 0.13):
            balls = Position({colour: "spot", "red1": place}, table)
            yield _task(balls, colour, pocket, cannon="red1"), count


def _packs(table: Table, rng: Generator) -> Iterator[Layout]:
    balls = Position.opening(PACK_OF, table=table).with_balls(white=None)
    for colour, pocket in _colour_pots():
        if colour != "pink":
            yield _task(balls, colour, pocket, cannon="pack"), 0


def _shots_to_nothing(table: Table, rng: Generator) -> Iterator[Layout]:
    colours = Position(table.spots, table)
    for pocket in POCKETS[:2]:
        for place, count in _places(
            table, _origin(table, pocket), *FOCUSES["shots to nothing"].run
        ):
            if colours.has_room(place, ball="red1", gap=2 * table.ball_radius):
                depth = (round(table.length / 2, 6), table.baulk_line)[rng.integers(2)]
                back, balls = Zone(0.0, 0.0, table.width, depth), colours.with_balls(red1=place)
                yield _task(balls, "red1", pocket, zone=back, leave="nothing"), count


LAYOUTS = {
    "doubles": _doubles,
    "plants": _plants,
    "cannons": _cannons,
    "pack": _packs,
    "shots to nothing": _shots_to_nothing,
}


def special_candidates(request: Request) -> list[Candidate]:
    rng = np.random.default_rng(request.seed)
    layouts = list(LAYOUTS[request.focus](request.table, rng))
    layouts = [layouts[n] for n in rng.permutation(len(layouts))[:_LAYOUTS]]
    return [
        candidate
        for task, count in layouts
        if task._pot.is_open
        for candidate in _candidates(task, count, _WHITES // len(layouts), request, rng)
    ]


def _budget(request: Request) -> Budget:
    tops = FOCUSES[request.focus].tops
    return Budget(_ADJUSTING, 8, tops, fastest=5.0) if tops else Budget(_ADJUSTING, 3, fastest=2.0)


def _candidates(
    task: Task, count: float, most: int, request: Request, rng: Generator
) -> list[Candidate]:
    """A candidate for each of a few places of the white from which some stroke does the task."""
    pot, position = task._pot, task.position
    whites, counts = whites_for(pot, FOCUSES[request.focus])
    chosen = rng.permutation(len(whites))[:most]
    if not len(chosen):
        return []
    proposed = propose.pot_strokes(Potting(pot), _budget(request), whites[chosen])
    played = play_strokes(position, proposed.strokes, request.workers)
    works = pot.made(played) & task._met(played) & (played.summary["first_jaws"] < 0)
    found, errors = [], error_samples(48, request.seed)
    for place in np.unique(proposed.contests[works]):
        strokes = rng.permutation(proposed.strokes[works & (proposed.contests == place)])[:_STROKES]
        struck = deliveries(position, request.player, strokes, errors)
        odds = task._met(play_strokes(position, struck, request.workers)).mean(axis=-1)
        best, n = strokes[odds.argmax()], chosen[place]
        solve = partial(_solved, task, best, request)
        found.append(Candidate(odds.max(), (*whites[n], *pot.place), count + counts[n], solve))
    return found


def _success(task: Task, attempts: Attempts) -> Floats:
    return attempts.expected(task._met(attempts.played))


def _solved(task: Task, stroke: Records, request: Request) -> list[Task]:
    task = replace(task, position=task.position.with_balls(white=places_of(stroke)))
    start = propose.one_contest(Potting(task._pot, bool(task.leave)), np.array([stroke]))
    (stroke,) = request.search(_budget(request)).optimise([start], partial(_success, task)).strokes
    try:
        shot = aimed_and_rounded(task._pot, stroke)
    except PotNotOnError:
        return []
    return proved(replace(task, shot=shot), request.player, request.seed)
