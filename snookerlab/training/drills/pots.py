"""Candidates for tasks that pot a ball, with or without a zone for the white."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snookerlab.common.errors import PotNotOnError
from snookerlab.common.geometry import Floats, distance
from snookerlab.common.workers import ONE_THREAD
from snookerlab.model.landmarks import easy_places
from snookerlab.model.names import COLOURS, POCKETS
from snookerlab.model.position import Position
from snookerlab.model.table import Table
from snookerlab.physics.batch import play_strokes
from snookerlab.physics.packing import Records
from snookerlab.players.attempts import deliveries
from snookerlab.players.player import Player
from snookerlab.players.samples import error_samples
from snookerlab.search import propose
from snookerlab.search.attempts import Attempts
from snookerlab.search.budgets import Budget, Round
from snookerlab.search.intents import Potting
from snookerlab.search.look_ahead import LookAhead, with_white_at
from snookerlab.search.objectives import the_pot
from snookerlab.search.pipeline import Search
from snookerlab.search.strokes import cueing_of, places_of
from snookerlab.shots.pot import Pot
from snookerlab.shots.routes import cushions_taken
from snookerlab.training.drills.candidates import (
    Candidate,
    Request,
    aimed_and_rounded,
    proved,
    whites_for,
)
from snookerlab.training.drills.focus import FOCUSES, Focus
from snookerlab.training.drills.task import Task
from snookerlab.training.drills.zone import A4, Zone
from snookerlab.training.fitting.scale import standard_of_player

_RED_PLACES, _ZONE_PLACES = 48, 28
_WHITES = 48  # places for the white that are tried for each pot
# a colour is also tried nearer its pocket if fewer places for the white than this make the pot easy
# enough
_ENOUGH = 8
_PLAIN = Budget((Round(16, 4), Round(96, 1)), 10, fastest=2.0)
_SPUN = _PLAIN._replace(tops=(0.6, -0.6))
_ADJUSTING = (Round(96, 1, step=0.1), Round(96, 1, step=0.05))
# the distance from white to ball, as a fraction of the table's length, below which a "long" pot is
# penalised
_LONG = 0.34
# spin is used only if it raises the pot's chance by this much, as by avoiding an in-off
_WORTH_SPIN = 0.1
# the distance from white to ball, as a fraction of the table's length, above which other pots are
# penalised
_COMFORTABLE = 0.17
# in a position task, the white must stop where a club player has at least this chance of potting
# the next ball
_WELL_ON = 0.45
_STRAIGHT = 3  # degrees of cut


def pot_candidates(request: Request) -> list[Candidate]:
    focus, rng = FOCUSES[request.focus], np.random.default_rng(request.seed)
    candidates: list[Candidate] = []
    for pot, count in _pots(request, focus, rng):
        straight = request.focus == "screw" and _is_level_with_the_middles(pot.table, pot.place)
        own = focus._replace(cut=(0, _STRAIGHT)) if straight else focus
        whites, counts, odds = _whites(pot, request.player, own)
        # Having to stop the white in a zone only lowers the chance, so for such a task
        # (`focus.tops` is set) the pot alone must be easier than the target.
        off = (
            np.maximum(request.success + 0.05 - odds, 0)
            if focus.tops
            else abs(odds - request.success)
        )
        chosen = np.argsort(off + 0.25 * rng.random(len(odds)))[:_WHITES]
        if not focus.tops:
            chosen = np.union1d(chosen, rng.permutation(len(odds))[:_WHITES])
            candidates += [
                Candidate(
                    odds[n],
                    (*whites[n], *pot.place),
                    count + counts[n],
                    partial(_plain_task, pot, whites[n], request),
                    _oddness(pot, whites[n], focus),
                )
                for n in chosen
            ]
        elif len(chosen):
            chosen = chosen[off[chosen] <= off.min() + 0.05]
            candidates += _zone_candidates(
                pot, whites[chosen], count + counts[chosen], request, rng
            )
    return candidates


def _is_level_with_the_middles(table: Table, places: ArrayLike) -> NDArray[np.bool_]:
    return abs(np.asarray(places)[..., 1] - table.length / 2) < 0.001


def _oddness(pot: Pot, white: Floats, focus: Focus) -> float:
    """A ranking penalty for a white far from the ball, or, in a long-pot drill, too near it.

    Screw is first learned on a straight pot, so that is preferred.
    """
    far = float(distance(white, pot.place)) / pot.table.length
    if focus.distance[0] > _COMFORTABLE:
        return 3.0 * (far < _LONG)
    angled = focus is FOCUSES["screw"] and abs(pot.cut(white)) > _STRAIGHT
    return 30 * max(far - _COMFORTABLE, 0) + 2.0 * bool(angled)


def _pots(request: Request, focus: Focus, rng: np.random.Generator) -> Iterator[tuple[Pot, float]]:
    """Yield pots that suit the drill, each with a cost: ball widths to measure in setting it up."""
    table = request.table
    pockets = [name for name in POCKETS if name.startswith(focus.pockets)]
    if request.focus in COLOURS:
        position = Position({request.focus: "spot"}, table)
        pots = [Pot(position, request.focus, pocket) for pocket in pockets]
        # Only the blue is commonly played to its further pockets.
        furthest = min(pot.run for pot in pots) * (3 if request.focus == "blue" else 1.6)
        pots = [pot for pot in pots if pot.is_open and pot.run < furthest]
        yield from ((pot, 0) for pot in pots)
        odds = [_whites(pot, request.player, focus)[2] for pot in pots]
        if sum((each >= request.success).sum() for each in odds) < _ENOUGH:
            yield from (nearer for pot in pots for nearer in _nearer_the_pocket(pot))
        return
    places, counts = easy_places(table)
    if request.focus == "screw":  # a red level with the middle pockets can be potted dead straight
        level = _is_level_with_the_middles(table, places) & (counts >= 2)
        for n in np.flatnonzero(level):
            pocket = "middle_left" if places[n, 0] < table.width / 2 else "middle_right"
            yield Pot(Position({"red1": places[n]}, table), "red1", pocket), counts[n]
    gaps = np.minimum(places, (table.width, table.length) - places).min(axis=1)
    gaps = gaps / (2 * table.ball_radius) - 0.5 + 1e-3
    allowed = (focus.off_cushion[0] <= gaps) & (gaps <= focus.off_cushion[1])
    for _ in range(_ZONE_PLACES if focus.tops else _RED_PLACES):
        pocket = str(rng.choice(pockets))
        runs = distance(places, table.pockets[POCKETS.index(pocket)].origin) / table.length
        wanted = np.exp(rng.uniform(*np.log(focus.run)))
        nearness = abs(np.log(runs / wanted)) + 0.03 * counts + 0.3 * rng.random(len(runs))
        n = np.where(allowed & (runs >= focus.run[0]), nearness, np.inf).argmin()
        position, ball = Position({"red1": places[n]}, table), "red1"
        if focus.gets_on:
            if request.focus == "black to red":
                colour = ball = "black"
                pocket = str(rng.choice(pockets))  # which need not be the red's
            else:
                colour = str(rng.choice(["black", "pink"] if "top" in pocket else ["blue", "pink"]))
            if distance(places[n], table.spots[colour]) < 6 * table.ball_radius:
                continue
            position = position.with_balls(**{colour: "spot"})
        if (pot := Pot(position, ball, pocket)).is_open:
            yield pot, counts[n]


def _nearer_the_pocket(pot: Pot) -> Iterator[tuple[Pot, float]]:
    """Where a coach would move a colour that is too hard from its spot."""
    places, counts = easy_places(pot.table)
    pocket = np.array(pot.table.pockets[POCKETS.index(pot.pocket)].origin)
    for share in (0.75, 0.55, 0.4):
        n = (distance(places, pocket + share * (pot.place - pocket)) + 0.008 * counts).argmin()
        nearer = Pot(Position({pot.ball: places[n]}, pot.table), pot.ball, pot.pocket)
        if nearer.is_open:
            yield nearer, counts[n] + 10 * (1 - share)


def _whites(pot: Pot, player: Player, focus: Focus) -> tuple[Floats, Floats, Floats]:
    """Places for the white that are easy to set up by eye and suit this pot and drill.

    Returns the places, the ball widths to measure out for each, and the pot's chance from each.
    """
    # From league standard (about 1.5) up, a task with no position to play may have an awkward
    # bridge, as with the white tight on a cushion.
    tight = not focus.tops and standard_of_player(player) >= 1.5
    whites, counts = whites_for(pot, focus, 1 if tight else 0.5)
    look_ahead = LookAhead.on(pot.position, player, [pot.ball])
    odds = look_ahead.after(with_white_at(pot.position, whites), pot.pocket)["chance"]
    whites, counts, odds = whites[odds > 0], counts[odds > 0], odds[odds > 0]
    gap = min(*pot.place, *np.subtract((pot.table.width, pot.table.length), pot.place))
    if len(whites) and gap < 2 * pot.table.ball_radius:
        # The look-up table is inaccurate this near a cushion, so these pots are simulated.
        budget = _PLAIN._replace(paces=1, attempts=16)
        strokes = propose.pot_strokes(Potting(pot), budget, whites).strokes
        odds = Search((player, player), budget).scores(Potting(pot), strokes, the_pot)
    return whites, counts, odds


def _plain_task(pot: Pot, white: Floats, request: Request) -> list[Task]:
    """The task of making this pot plain ball, or with top or screw if that is clearly better."""
    plain, spun = (
        request.search(budget).optimise(
            [propose.pot_strokes(Potting(pot), budget, white[None])], the_pot
        )
        for budget in (_PLAIN, _SPUN)
    )
    best = spun if spun.score[0] > plain.score[0] + _WORTH_SPIN else plain
    return _aimed_task(pot, best.strokes[0], None, request)


def _aimed_task(pot: Pot, stroke: Records, zone: Zone | None, request: Request) -> list[Task]:
    position = pot.position.with_balls(white=places_of(stroke))
    try:
        shot = aimed_and_rounded(replace(pot, position=position), stroke)
    except PotNotOnError:
        return []
    task = Task(position, shot, pot.ball, pot.pocket, 0, zone)
    return proved(task, request.player, request.seed)


def _is_the_stroke(pot: Pot, strokes: Records, focus: Focus) -> NDArray[np.bool_]:
    """Whether each stroke has the spin that the drill trains, such as stun, screw or side."""
    roll = pot.sight(places_of(strokes), **cueing_of(strokes))["roll"]
    side = abs(strokes["side"]) >= 0.35 if any(focus.sides) else strokes["side"] == 0
    return (focus.roll[0] <= roll) & (roll <= focus.roll[1]) & side


def _balls_left(pot: Pot) -> list[str]:
    return [ball for ball in pot.position if ball not in (pot.ball, "white")]


def _is_on_the_next(pot: Pot, finals: Floats) -> NDArray[np.bool_]:
    look_ahead = LookAhead.on(pot.position, Player.preset("club"), _balls_left(pot))
    return look_ahead.worth(finals) >= _WELL_ON


def _zone_candidates(
    pot: Pot, whites: Floats, counts: Floats, request: Request, rng: np.random.Generator
) -> list[Candidate]:
    """Layouts for potting the ball and stopping the white on an A4 sheet (the zone).

    Each sheet is placed near where a simulated stroke with the drill's kind of spin stops the
    white.
    """
    focus, position, table = FOCUSES[request.focus], pot.position, pot.table
    proposed = propose.pot_strokes(Potting(pot), _for_a_zone(focus), whites)
    counts, strokes = counts[proposed.contests], proposed.strokes
    played = play_strokes(position, strokes, request.workers)
    stops, summary = played.final[:, 0], played.summary
    good = pot.made(played) & _is_the_stroke(pot, strokes, focus) & (summary["cannons"] == 0)
    good &= (summary["first_jaws"] < 0) & (distance(stops, pot.ghost) >= focus.travel)
    good &= np.isin(summary["cushions_after"], (1, 2) if any(focus.sides) else (0, 1, 2))
    if focus.gets_on:
        good &= _is_on_the_next(pot, played.final)
    chosen = rng.permutation(np.flatnonzero(good))[: 2 * _WHITES]
    strokes, counts = strokes[chosen], counts[chosen]

    places, trouble = easy_places(table)
    to_the_cushions = np.minimum(places, (table.width, table.length) - places)
    room = (to_the_cushions >= np.divide(A4, 2)).all(axis=1)
    for ball in _balls_left(pot):  # no ball may have to stand on the sheet
        room &= (abs(places - position[ball]) > np.divide(A4, 2) + table.ball_radius).any(axis=1)
    places, trouble = places[room], trouble[room]
    nearest = (distance(stops[chosen, None], places) + 0.008 * trouble).argmin(axis=1)
    zones = Zone.sheet_at(places[nearest, None])
    struck = deliveries(position, request.player, strokes, error_samples(48, request.seed))
    tried = play_strokes(position, struck, request.workers)
    odds = (pot.made(tried) * zones.worth(tried.final)).mean(axis=-1)
    under_the_white = abs(places[nearest] - places_of(strokes)) < np.divide(A4, 2) + 0.03
    if request.focus != "screw":  # a straight screw may well come back to where it began
        odds[under_the_white.all(axis=1)] = 0
    return [
        Candidate(
            odds[n],
            (stroke["x"], stroke["y"], *pot.place),
            counts[n] + trouble[at],
            partial(_zone_task, pot, stroke, Zone.sheet_at(places[at]), request),
            _oddness(pot, places_of(stroke), focus),
        )
        for n, (stroke, at) in enumerate(zip(strokes, nearest, strict=True))
        if odds[n] > 0
    ]


def _for_a_zone(focus: Focus) -> Budget:
    return Budget(_ADJUSTING, 10, focus.tops, focus.sides, fastest=3.5)


def _pot_and_zone(pot: Pot, zone: Zone, focus: Focus, attempts: Attempts) -> Floats:
    met = attempts.expected(attempts.potted * zone.worth(attempts.played.final))
    return met * _is_the_stroke(pot, attempts.strokes, focus)[:, None]


def _zone_task(pot: Pot, stroke: Records, zone: Zone, request: Request) -> list[Task]:
    focus, start = FOCUSES[request.focus], propose.one_contest(Potting(pot), np.array([stroke]))
    search = request.search(_for_a_zone(focus))
    (stroke,) = search.optimise([start], partial(_pot_and_zone, pot, zone, focus)).strokes
    # The search has moved the white to the middle of the sheet, which may be off the next ball.
    if focus.gets_on and not _is_on_the_next(
        pot, play_strokes(pot.position, stroke, ONE_THREAD).final
    ):
        return []
    # Side is meant to act off a cushion, so drop a stroke with side that no longer reaches one.
    tasks = _aimed_task(pot, stroke, zone, request)
    return [task for task in tasks if not task.shot.side or cushions_taken(task.result)]
