"""The search for routes off the cushions to a ball on."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from snookerlab.common.geometry import Floats, Point
from snookerlab.common.text import capital, counted, percent
from snookerlab.common.workers import Workers
from snookerlab.model.ball_words import ball_words
from snookerlab.physics import packing
from snookerlab.physics.batch import play_many
from snookerlab.physics.packing import Records
from snookerlab.physics.result import simulate
from snookerlab.players.samples import error_samples
from snookerlab.search import narrowing
from snookerlab.search.narrowing import SWERVE_ELEVATIONS, SWERVE_SIDES
from snookerlab.search.ranking import Offer
from snookerlab.search.safety_play import SafetyPlay
from snookerlab.shots.pace import FULL_POWER, pace_scale
from snookerlab.shots.stroke_words import (
    aiming_point,
    chance_words,
    cushions_taken,
    is_a_swerve,
    strike_words,
)

_AIMS = np.arange(0, 360, 0.15)
_PACES = np.geomspace(0.8, 5, 8)
_SIDES = np.array([0, -0.5, 0.5])
_SWERVE_PACES = (1.0, 1.6, 2.4)
_CANDIDATES = 320
_QUOTED = 2048
_FINE_AIMS, _LAST_PACES = np.arange(0, 360, 0.025), np.array([1.5, 2.5, 4, FULL_POWER])
_LAST_SPINS = ((0, 0), (0, 0.7), (0.6, 0.3), (-0.6, 0.3))  # side and top, tried until one hits
_MOST_CUSHIONS = 7
_HIT_ROUNDS = ((64, 24), (512, 1))
_HOPELESS = 0.05  # chance of a fair hit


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
    win : float
        The chance of the frame. A bare position is taken to be level.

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
    win: float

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
        way += f" ({', '.join(self.route)})"
        if not self.route:
            way = "Swerve" if is_a_swerve(self.shot) else "Direct"
        return (
            f"{way} to {ball_words(self.result.position, self.ball)}: {percent(self.hit)} to hit. "
            f"Aim at {aiming_point(self.result)[1]}. {capital(strike_words(self.shot))}. "
            f"It leaves {chance_words(self.leaves)}."
        )

    def _figures(self) -> dict[str, Any]:
        figures = {name: getattr(self, name) for name in ("ball", "hit", "foul", "leaves")}
        return figures | {"aim_at": aiming_point(self.result)[1]}

    def _row(self) -> dict[str, Any]:
        return super()._row() | {"win": self.win}


def escape_candidates(
    play: SafetyPlay, cushions: list[int], workers: Workers, *, roughly: bool = False
) -> Records:
    """For each pace and side, the middle of every run of aims that makes a fair hit."""
    aims, paces, sides = _AIMS, _PACES, _SIDES
    if roughly:
        aims, paces, sides = aims[::2], paces[1::2], sides[:1]
    position, white = play.position, np.array(play.position["white"])
    paces = paces[:, None, None] * pace_scale(position.table)
    strokes = packing.pack_strokes(
        aim=aims, speed=paces, side=sides[:, None], top=0, elevation=0, x=white[0], y=white[1]
    )
    if 0 in cushions:
        strokes = np.concatenate([strokes.reshape(-1, len(aims)), _swerves(strokes[0, 0], roughly)])
    narrowing.cueable(position, strokes)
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


def likeliest_hit(play: SafetyPlay, seed: int, workers: Workers) -> Records:
    """The stroke that is most often fair, off any number of cushions; none if none can hit."""
    strokes = escape_candidates(play, list(range(_MOST_CUSHIONS + 1)), workers)
    best, fair = _surest(play, strokes, seed, workers)
    if fair.sum() < _HOPELESS:
        best, _ = _surest(play, np.concatenate([best, _level_cue_hits(play)]), seed, workers)
    return best


def _surest(
    play: SafetyPlay, strokes: Records, seed: int, workers: Workers
) -> tuple[Records, Floats]:
    strokes = strokes[play.fair_as_meant(strokes)]
    if not len(strokes):
        return strokes, np.zeros(0)
    return narrowing.best_few(partial(_fair, play), strokes, _HIT_ROUNDS, seed, workers)


def _level_cue_hits(play: SafetyPlay) -> Records:
    """As a last resort: finer aims, up to full power, however little room there is to cue."""
    x, y = play.position["white"]
    for side, top in _LAST_SPINS:
        spin = {"speed": _LAST_PACES[:, None], "side": side, "top": top}
        strokes = packing.pack_strokes(aim=_FINE_AIMS, x=x, y=y, **spin).reshape(-1)
        if len(hits := strokes[play.fair_as_meant(strokes)]):
            break
    return hits[:: len(hits) // _CANDIDATES + 1]


def _fair(play: SafetyPlay, strokes: Records, errors: Floats) -> Floats:
    return 1 - play.in_mind.leave(strokes, errors).foul


def _swerves(aims: Records, roughly: bool) -> Records:
    """A row of these aims for each pace, side and elevation that bends the white."""
    swerves = np.array(
        list(product(_SWERVE_PACES, SWERVE_SIDES, SWERVE_ELEVATIONS[:: 1 + roughly]))
    )
    strokes = np.repeat(aims[None], len(swerves), axis=0)
    strokes["speed"], strokes["side"], strokes["elevation"] = swerves.T[..., None]
    return strokes


def _score(play: SafetyPlay, strokes: Records, errors: Floats) -> Floats:
    """The hit comes first; what is left, and simplicity, choose a route's pace and side."""
    hit, edge = play.merit(strokes, errors)
    return hit + 0.4 * edge - narrowing.complexity(strokes)


def escape_search(
    play: SafetyPlay, cushions: list[int], count: int, seed: int, workers: Workers
) -> list[Escape]:
    strokes = escape_candidates(play, cushions, workers)
    strokes, _ = narrowing.best_few(
        partial(_score, play), strokes, [(96, len(strokes))], seed, workers
    )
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
        errors = error_samples(_QUOTED, seed + 1)
        _, verdict, leave = play.at(result.first_hit).outcomes(stroke, errors, workers)
        figures = (verdict.made_contact, leave.foul, leave.leaves, leave.win)
        hit, foul, leaves, win = (float(figure.mean()) for figure in figures)
        found.append(Escape(result, play.player, result.first_hit, hit, foul, leaves, win))
    return sorted(found, key=lambda escape: (-escape.hit, escape.leaves))
