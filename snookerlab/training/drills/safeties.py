"""Candidates for tasks that pot nothing: safeties and escapes."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from snookerlab.common.geometry import Floats, bearing, distance
from snookerlab.model.landmarks import easy_places
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.rules import sightlines
from snookerlab.search import propose
from snookerlab.search.attempts import Attempts
from snookerlab.search.budgets import THOROUGH, Budget, Round
from snookerlab.search.intents import Hitting
from snookerlab.search.propose import Candidates
from snookerlab.shots.routes import cannons, cushions_taken
from snookerlab.shots.scene import as_scene, frame_for
from snookerlab.training.drills.candidates import Candidate, Request, can_be_cued, proved, rounded
from snookerlab.training.drills.task import Task, Zone
from snookerlab.training.fitting.scale import standard_of_player

_LAYOUTS = 160
_DEPTHS = (0.457, 0.305, 0.152)  # m from the baulk cushion: 18, 12 and 6 inches
# For each number of cushions, the least skill (0 is a beginner, 4 a pro) at which a player is given
# such an escape. The figures follow coaching custom.
_ROUTES = {1: -np.inf, 2: 0.5, 3: 2.5}
_TO_BE_SOLVED = Shot(0, 1)
# Only the pace and aim are adjusted, so that the spin stays easy to describe.
_BUDGET = Budget((Round(2, 32), Round(32, 2), Round(96, 1, step=0.08)), paces=0)


def safety_candidates(request: Request) -> list[Candidate]:
    solve = _escapes if request.focus == "escapes" else _safeties
    return [
        Candidate(
            np.nan,
            (*position["white"], *position["red1"]),
            count,
            partial(solve, position, request),
        )
        for position, count in _layouts(request)
    ]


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


def _at_the_red(position: Position) -> list[Hitting]:
    return propose.ways_to_hit(as_scene(frame_for(position, "red1")), ["red1"])


def _safeties(position: Position, request: Request) -> list[Task]:
    """Safety tasks that ask for the white ever nearer the baulk cushion, until one is too hard."""
    table, white, found = request.table, np.array([position["white"]]), []
    budget = THOROUGH._replace(safeties=800)
    strokes = propose.safety_strokes(_at_the_red(position), budget, white, request.seed)
    depths = [depth for depth in _DEPTHS if depth < 0.8 * table.baulk_line]
    for depth in (round(table.length / 2, 6), table.baulk_line, *depths):
        task = Task(position, _TO_BE_SOLVED, "red1", None, 0, Zone(0.0, 0.0, table.width, depth))
        found += _best(task, strokes, request)
        if not found or found[-1].chance < request.success - 0.05:
            break
    return [task for task in found if not cannons(task.result)]


def _escapes(position: Position, request: Request) -> list[Task]:
    """An escape task for each number of cushions that suits the player's skill."""
    routes = [n for n, least in _ROUTES.items() if standard_of_player(request.player) >= least]
    strokes, found = [], []
    for each in propose.escape_strokes(_at_the_red(position), routes, _BUDGET, request.workers):
        easy = can_be_cued(position, position["white"], each.strokes["aim"])
        strokes.append(propose.one_contest(each.intent, each.strokes[easy]))
    for cushions in routes:
        task = Task(position, _TO_BE_SOLVED, "red1", None, 0, cushions=cushions)
        found += _best(task, strokes, request)
    return [task for task in found if "jaw" not in cushions_taken(task.result, before=True)]
