"""Candidates for tasks that pot nothing: safeties, snookers and escapes."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from snookerlab.common.geometry import Floats, bearing, distance, turned
from snookerlab.model.landmarks import easy_places
from snookerlab.model.names import COLOURS, REDS
from snookerlab.model.position import Position
from snookerlab.model.table import Table
from snookerlab.physics.batch import play_strokes
from snookerlab.physics.result import Result
from snookerlab.rules import sightlines
from snookerlab.search import propose
from snookerlab.search.attempts import Attempts
from snookerlab.search.budgets import THOROUGH, Budget, Round
from snookerlab.search.intents import Hitting
from snookerlab.search.propose import Candidates
from snookerlab.shots.routes import cushions_taken
from snookerlab.shots.scene import as_scene, frame_for
from snookerlab.training.drills.candidates import (
    PACK_OF,
    TO_BE_SOLVED,
    Candidate,
    Request,
    can_be_cued,
    proved,
    rounded,
)
from snookerlab.training.drills.task import Task
from snookerlab.training.drills.zone import Zone
from snookerlab.training.fitting.scale import standard_of_player

_LAYOUTS = 160
_WORKING = 48  # the most strokes that are tried with errors
_DEPTHS = (0.457, 0.305, 0.152)  # m from the baulk cushion: 18, 12 and 6 inches
# For each number of cushions, the least skill (0 is a beginner, 4 a pro) at which a player is given
# such an escape. The figures follow coaching custom.
_ROUTES = {1: -np.inf, 2: 0.5, 3: 2.5}
# The least standards at which a player is given safeties off a pack, and safeties with side.
_OFF_A_PACK, _WITH_SIDE = 0.5, 1.75
# Only the pace and aim are adjusted, so that the spin stays easy to describe.
_BUDGET = Budget((Round(2, 32), Round(32, 2), Round(96, 1, step=0.08)), paces=0)


def safety_candidates(request: Request) -> list[Candidate]:
    """Half of the safeties are off a pack, but for a novice."""
    layouts = list(_layouts(request))
    if request.focus == "safety" and standard_of_player(request.player) >= _OFF_A_PACK:
        layouts[::2] = [*_pack_layouts(request, len(layouts[::2]))]
    solve = _escapes if request.focus == "escapes" else _safeties
    return [
        Candidate(
            np.nan,
            (*position["white"], *position["red1"]),
            count,
            partial(solve, position, request),
        )
        for position, count in layouts
    ]


def _is_off_the_cushions(table: Table, places: Floats) -> NDArray[np.bool_]:
    gaps = np.minimum(places, (table.width, table.length) - places)
    return gaps.min(axis=1) > 4 * table.ball_radius


def _pack_layouts(request: Request, count: int) -> Iterator[tuple[Position, float]]:
    """A small pack, with the white below the pink and in sight of the red at one back corner."""
    table, rng = request.table, np.random.default_rng(request.seed)
    balls, (places, counts) = Position.opening(PACK_OF, table=table), easy_places(table)
    aside = abs(places[:, 0] - table.width / 2) > 4 * table.ball_radius
    suits = aside & (places[:, 1] < 0.6 * table.length) & (counts <= 4)
    suits &= balls.has_room(places, gap=table.ball_radius) & _is_off_the_cushions(table, places)
    suits &= can_be_cued(balls, places, bearing(places, balls["red1"]))
    for n in rng.choice(np.flatnonzero(suits), count):
        yield balls.with_balls(white=places[n]), float(counts[n])


def snooker_candidates(request: Request) -> list[Candidate]:
    """The white is near a colour. It rolls up to that, or gets behind it off a red close by."""
    table, rng = request.table, np.random.default_rng(request.seed)
    colours, (places, counts) = Position(table.spots, table), easy_places(table)
    free = colours.has_room(places, gap=table.ball_radius) & (counts <= 5)
    places, counts, found = places[free], counts[free], []
    for number in range(_LAYOUTS):
        colour = str(rng.choice(COLOURS))
        away = distance(places, table.spots[colour]) / table.length
        rolls_up = number % 2 == 0
        reds = np.flatnonzero(away > 0.25 if rolls_up else away < 0.05)
        if not len(reds):
            continue
        red = rng.choice(reds)
        ball, target = (colour, table.spots[colour]) if rolls_up else ("red1", places[red])
        beyond = turned(bearing(target, places[red] if rolls_up else table.spots[colour]))
        aims, reach = bearing(places, target), distance(places, target) / table.length
        off = abs(turned(beyond - aims))
        suits = (reach > 0.04) & (reach < 0.16) & can_be_cued(colours, places, aims)
        suits &= off < 25 if rolls_up else (off > 25) & (off < 80)
        if suits.any():
            white = rng.choice(np.flatnonzero(suits))
            position = colours.with_balls(white=places[white], red1=places[red])
            task = Task(position, TO_BE_SOLVED, ball, None, 0, leave="snooker")
            places_used, solve = (*places[white], *target), partial(_snooker, task, request)
            found.append(Candidate(np.nan, places_used, counts[white] + counts[red], solve))
    return found


def _layouts(request: Request) -> Iterator[tuple[Position, float]]:
    """The colours on their spots, and one red: hidden for an escape, in full view for a safety."""
    table, rng = request.table, np.random.default_rng(request.seed)
    colours, (places, counts) = Position(table.spots, table), easy_places(table)
    spots, hidden = np.array(list(table.spots.values())), request.focus == "escapes"
    free = colours.has_room(places, gap=table.ball_radius) & (counts <= 4)
    places, counts = places[free], counts[free]
    whites, reds = rng.integers(len(places), size=(2, 100 * _LAYOUTS))
    white, red = places[whites], places[reds]
    suits = sightlines.snookered(white, red[:, None], spots, table.ball_radius) == hidden
    suits &= distance(white, red) > 0.12 * table.length
    pockets = np.array([pocket.origin for pocket in table.pockets])
    suits &= distance(red[:, None], pockets).min(axis=1) > 0.09 * table.length
    if hidden:
        suits &= distance(white[:, None], spots).min(axis=1) < 10 * table.ball_radius
    else:
        suits &= (red[:, 1] > 0.62 * table.length) & (red[:, 1] - white[:, 1] > 0.1 * table.length)
        suits &= can_be_cued(colours, white, bearing(white, red))
        suits &= _is_off_the_cushions(table, white) & _is_off_the_cushions(table, red)
    for n in np.flatnonzero(suits)[:_LAYOUTS]:
        yield colours.with_balls(white=white[n], red1=red[n]), counts[whites[n]] + counts[reds[n]]


def _success(task: Task, attempts: Attempts) -> Floats:
    """Score strokes by how often they do the task, less a little for leaving the opponent a pot."""
    return attempts.expected(task._met(attempts.played) - 0.2 * attempts.leaves)


def _best(task: Task, strokes: list[Candidates], request: Request) -> list[Task]:
    if not any(len(each.strokes) for each in strokes):
        return []
    best = request.search(_BUDGET).optimise(strokes, partial(_success, task)).strokes
    if not len(best):
        return []
    return proved(replace(task, shot=rounded(best[0])), request.player, request.seed)


def _ways_to_hit(position: Position, ball: str = "red1") -> list[Hitting]:
    scene = as_scene(frame_for(position, ball))
    return propose.ways_to_hit(scene, scene.balls_on if ball in REDS else [ball])


def _strokes_at(position: Position, ball: str, request: Request) -> list[Candidates]:
    budget, white = THOROUGH._replace(safeties=800), np.array([position["white"]])
    if standard_of_player(request.player) < _WITH_SIDE:
        budget = budget._replace(sides=(0,))
    return propose.safety_strokes(_ways_to_hit(position, ball), budget, white, request.seed)


def _that_work(task: Task, proposed: list[Candidates], request: Request) -> list[Candidates]:
    """A few of the strokes that do the task when played without error."""
    played = [play_strokes(task.position, each.strokes, request.workers) for each in proposed]
    works = [task._met(each) & (each.summary["first_jaws"] < 0) for each in played]
    return [
        propose.one_contest(each.intent, each.strokes[good][:_WORKING])
        for each, good in zip(proposed, works, strict=True)
    ]


def _safeties(position: Position, request: Request) -> list[Task]:
    """Safety tasks that ask for the white ever nearer the baulk cushion, until one is too hard."""
    table, strokes, found = position.table, _strokes_at(position, "red1", request), []
    depths = [depth for depth in _DEPTHS if depth < 0.8 * table.baulk_line]
    for depth in (round(table.length / 2, 6), table.baulk_line, *depths):
        back = Zone(0.0, 0.0, table.width, depth)
        task = Task(position, TO_BE_SOLVED, "red1", None, 0, back, leave="nothing")
        found += _best(task, _that_work(task, strokes, request), request)
        if not found or found[-1].chance < request.success - 0.05:
            break
    clean = [task for task in found if _is_clean(task.result)]
    return [replace(task, ball=task.result.first_hit or task.ball) for task in clean]


def _is_clean(result: Result) -> bool:
    """Whether the white strikes one ball once, and keeps out of the jaws."""
    events, table = result.events, result.position.table
    kisses = events[
        (events.kind == "ball") & ((events.ball == "white") | (events.other == "white"))
    ]
    pockets = [pocket.origin for pocket in table.pockets]
    clear = distance(result.path("white")[-1], pockets).min() > 6 * table.ball_radius
    return bool(clear) and kisses.time.nunique() == 1 and "jaw" not in cushions_taken(result)


def _snooker(task: Task, request: Request) -> list[Task]:
    strokes = _strokes_at(task.position, task.ball, request)
    for each in strokes:  # a snooker from close by is a soft stroke
        each.strokes["speed"] = _softened(each.strokes["speed"])
    found = _best(task, _that_work(task, strokes, request), request)
    return [each for each in found if len(cushions_taken(each.result)) < 3]


def _softened(speeds: Floats) -> Floats:
    """The same speeds crowded towards a crawl, since few ordinary safeties are slow enough."""
    slowest = 0.6 * speeds.min()
    return slowest + (speeds - speeds.min()) ** 2 / 10


def _escapes(position: Position, request: Request) -> list[Task]:
    """An escape task for each number of cushions that suits the player's skill."""
    routes = [n for n, least in _ROUTES.items() if standard_of_player(request.player) >= least]
    strokes, found = [], []
    for each in propose.escape_strokes(_ways_to_hit(position), routes, _BUDGET, request.workers):
        easy = can_be_cued(position, position["white"], each.strokes["aim"])
        strokes.append(propose.one_contest(each.intent, each.strokes[easy]))
    for cushions in routes:
        task = Task(position, TO_BE_SOLVED, "red1", None, 0, cushions=cushions)
        found += _best(task, strokes, request)
    return [task for task in found if "jaw" not in cushions_taken(task.result, before=True)]
