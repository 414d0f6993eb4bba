"""The search for routes off the cushions to a ball on."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from snookerlab.common.geometry import Floats, Point
from snookerlab.common.text import capital, counted, percent
from snookerlab.common.workers import ONE_THREAD, Workers
from snookerlab.model.names import the_ball
from snookerlab.model.vocabulary import pace_word
from snookerlab.physics import packing
from snookerlab.physics.batch import play_many
from snookerlab.physics.packing import Records
from snookerlab.physics.result import simulate
from snookerlab.players.cueing_room import awkwardness
from snookerlab.players.samples import error_samples
from snookerlab.search import narrowing
from snookerlab.search.ranking import Offer
from snookerlab.search.safety_play import Leave, SafetyPlay
from snookerlab.shots.stroke_words import aiming_point, cushions_taken, side_words

_AIMS = np.arange(0, 360, 0.15)
_PACES = np.geomspace(0.8, 5, 8)
_SIDES = np.array([0, -0.5, 0.5])
_CANDIDATES = 320
_QUOTED = 2048


@dataclass(frozen=True, eq=False, repr=False)
class Escape(Offer):
    """A route off the cushions to a ball on, from `escapes`.

    Attributes
    ----------
    result : Result
        What the stroke does when played without error.
    player : Player
        Whose chances these are.
    ball : str
        The ball that it hits.
    hit : float
        The chance of striking a ball on first, 0 to 1.
    foul : float
        The chance of a foul of any kind.
    leaves : float
        The opponent's chance of their best pot, on average.

    Examples
    --------
    >>> snookered = sl.Position({"white": "brown spot", "black": "blue spot", "pink": "spot"})
    >>> escape = sl.escapes(snookered, cushions=1, count=1)[0]
    >>> sl.simulate(snookered, escape.shot).first_hit
    'pink'
    """

    ball: str
    hit: float
    foul: float
    leaves: float

    @property
    def route(self) -> tuple[str, ...]:
        """The cushions that the white takes on its way to the ball."""
        return cushions_taken(self.result, before=True)

    @property
    def aim_at(self) -> Point:
        """Where the line of the cue meets the cushion, as (x, y) in metres."""
        return aiming_point(self.result)[0]

    @property
    def words(self) -> str:
        way = counted(len(self.route), "cushion").capitalize()
        way += f" ({', '.join(self.route)})" * bool(self.route)
        return (
            f"{way} to {the_ball(self.ball)}: aim at {aiming_point(self.result)[1]}, "
            f"{pace_word(self.shot.speed)}{side_words(self.result)}. "
            f"{capital(percent(self.hit))} to hit, "
            f"and the opponent's best pot then averages {percent(self.leaves)}."
        )

    def _figures(self) -> dict[str, Any]:
        figures = {name: getattr(self, name) for name in ("ball", "hit", "foul", "leaves")}
        return figures | {"aim_at": aiming_point(self.result)[1]}


def escape_candidates(
    play: SafetyPlay, cushions: list[int], workers: Workers, *, roughly: bool = False
) -> Records:
    """For each pace and side, the middle of every run of aims that makes a fair hit."""
    aims, paces, sides = _AIMS, _PACES, _SIDES
    if roughly:
        aims, paces, sides = aims[::2], paces[1::2], sides[:1]
    position, white = play.position, np.array(play.position["white"])
    paces = paces[:, None, None] * (position.table.length / 3.569) ** 0.5
    strokes = packing.pack_strokes(
        aim=aims, speed=paces, side=sides[:, None], top=0, elevation=0, x=white[0], y=white[1]
    )
    narrowing.cueable(strokes, awkwardness(position, white, aims))
    played = play_many(position, workers, **narrowing.stroke_fields(strokes))
    summary, slots = (
        played.summary,
        [packing.ball_order(position).index(ball) for ball in play.balls],
    )
    hits = np.isin(summary["first_hit"], slots) & np.isin(summary["cushions_before"], cushions)
    route = np.where(hits, 1 + summary["cushions_before"].astype(int), 0)
    changes = np.flatnonzero(np.diff(route, axis=-1, prepend=-1))
    widths, routes = np.diff(changes, append=route.size), route.flat[changes]
    middles = strokes.reshape(-1)[changes]
    middles["aim"] += (widths - 1) * (aims[1] - aims[0]) / 2
    share = _CANDIDATES // max(len(cushions), 1) // (5 if roughly else 1)
    widest = [np.flatnonzero(routes == 1 + n) for n in set(cushions)]
    widest = [runs[np.argsort(-widths[runs], kind="stable")[:share]] for runs in widest]
    return middles[np.concatenate([np.zeros(0, int), *widest])]


@dataclass(frozen=True)
class _Hitting:
    play: SafetyPlay

    def figures(
        self, strokes: Records, errors: Floats, workers: Workers = ONE_THREAD
    ) -> tuple[Floats, Leave]:
        verdict, leave = self.play.outcomes(strokes, errors, workers)
        return verdict.made_contact.mean(axis=-1), Leave(
            *(figure.mean(axis=-1) for figure in leave)
        )

    def score(self, strokes: Records, errors: Floats) -> Floats:
        """The hit comes first; what is left, and simplicity, choose a route's pace and side."""
        hit, leave = _Hitting(self.play.in_mind).figures(strokes, errors)
        return hit - 0.25 * leave.cost() - narrowing.complexity(strokes)


def escape_search(
    play: SafetyPlay, cushions: list[int], count: int, seed: int, workers: Workers
) -> list[Escape]:
    hitting = _Hitting(play)
    strokes = escape_candidates(play, cushions, workers)
    strokes, _ = narrowing.best_few(hitting.score, strokes, [(96, len(strokes))], seed, workers)
    routes: dict[tuple[str, ...], tuple[Records, Any]] = {}
    for stroke in strokes:
        result = simulate(play.position, narrowing.shot_of(stroke))
        route = cushions_taken(result, before=True)
        if result.first_hit in play.balls and len(route) in cushions and "jaw" not in route:
            routes.setdefault(route, (stroke, result))
    lengths = [len(route) for route in routes]
    order = sorted(range(len(routes)), key=lambda n: lengths[n] in lengths[:n])
    found = []
    for stroke, result in [list(routes.values())[n] for n in order[:count]]:
        hit, leave = hitting.figures(stroke, error_samples(_QUOTED, seed + 1), workers)
        found.append(
            Escape(
                result,
                play.player,
                result.first_hit,
                float(hit),
                float(leave.foul),
                float(leave.leaves),
            )
        )
    return sorted(found, key=lambda escape: (-escape.hit, escape.leaves))
