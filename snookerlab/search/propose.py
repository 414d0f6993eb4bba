"""Generates the starting strokes that the search then tests and improves."""

from __future__ import annotations

from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from snookerlab.common.geometry import Floats, bearing, distance, heading
from snookerlab.common.workers import Workers
from snookerlab.model.names import kind_of
from snookerlab.model.pace import pace_scale
from snookerlab.physics.batch import play_strokes
from snookerlab.physics.packing import Records, ball_order
from snookerlab.physics.sighting import squirt
from snookerlab.players.attempts import strokes_from
from snookerlab.players.demands import TO_THE_CONTACT
from snookerlab.rules import sightlines
from snookerlab.rules.entries import Call
from snookerlab.rules.umpire import touching_balls
from snookerlab.search.budgets import SWERVE_ELEVATIONS, SWERVE_SIDES, Budget
from snookerlab.search.intents import Hitting, Intent, Potting
from snookerlab.search.strokes import make_cueable
from snookerlab.shots.lines import run_per_speed_squared
from snookerlab.shots.pace import FULL_POWER
from snookerlab.shots.pot import TO_SPARE
from snookerlab.shots.scene import Scene

_GOLDEN_RATIO = (1 + 5**0.5) / 2
_SLOWEST_POT = 1.12  # times dead weight, which is the least pace that gets the ball to the pocket
_SLOWEST_SWERVE = 0.8  # m/s; a slower white would bend before passing the ball in its way
_CUTS = np.radians(np.arange(-75, 76, 5))  # the cut angles tried for a safety
_SOFTEST, _HARDEST = 0.1, 4.0  # m/s: the pace that a safety has to spare when it reaches the ball
# The side and top of a safety. Most good ones have no side, so those are listed more often.
_SPINS = np.array([*product((0, 0, 0, -0.45, 0.45, -0.75, 0.75), (0, -0.55, 0.55))])
_CLEAN = 5  # a contact from which the white gets clean away is tried this many times as often


class Candidates(NamedTuple):
    """Starting strokes for one pot, safety or escape.

    `contests` gives each stroke a group number. The search keeps the best few of each group.
    """

    intent: Intent
    strokes: Records
    contests: NDArray[np.int64]
    in_hand: bool = False  # whether the search may move the white within the D


def one_contest(intent: Intent, strokes: Records, contest: int = 0) -> Candidates:
    return Candidates(intent, strokes, np.full(len(strokes), contest))


def pot_strokes(intent: Potting, budget: Budget, whites: Floats | None = None) -> Candidates:
    """Starting strokes for a pot: each combination of pace and spin, aimed to make it.

    The strokes from each place in `whites` form a separate group, so the search keeps some of each.
    """
    pot = intent.pot
    whites = np.array([pot.position["white"]]) if whites is None else whites
    places = whites[:, None, None, None, :]
    tops, sides = np.array(budget.tops)[:, None, None], np.array(budget.sides)[:, None]
    raised, least = np.zeros(1), 0.0
    if intent.aimed_by_trial:  # finding the aim by simulation is slow, so try less sidespin
        sides = sides[: max(len(sides) - 2, 1)]
    if pot.swerved:
        tops, sides = np.zeros((1, 1, 1)), np.array(SWERVE_SIDES)[:, None]
        raised, least = np.array(SWERVE_ELEVATIONS)[:, None, None], _SLOWEST_SWERVE
    dead_weight = np.maximum(pot.dead_weight(places, top=tops[..., None]), least)
    slowest = np.minimum(_SLOWEST_POT * dead_weight, FULL_POWER)
    # A distant white is best struck firmly, however little pace the pot needs.
    needed = np.maximum(dead_weight, pot.holds_its_line(places) / TO_SPARE)
    fastest = np.minimum(budget.fastest * needed, FULL_POWER)
    # Stagger the speeds differently for each spin, so that together they cover the range evenly.
    offsets = (0.4 + _GOLDEN_RATIO * np.arange(tops.size * sides.size)) % 1
    steps = np.arange(budget.paces) + offsets.reshape(tops.size, sides.size, 1)
    speeds = slowest * (fastest / slowest) ** (steps / budget.paces)
    cueing = {"speed": speeds, "side": sides, "top": tops, "elevation": raised}
    strokes = strokes_from(pot.position, places, aim=0, **cueing).reshape(len(whites), -1)
    contests = np.repeat(np.arange(len(whites)), strokes.shape[1])
    return Candidates(intent, intent.aimed(strokes.ravel()), contests)


def ways_to_hit(scene: Scene, balls: list[str]) -> list[Hitting]:
    """The possible targets: the balls on as one group, and each ball that needs nominating."""
    position, state = scene
    assert state
    touching = [ball for ball in touching_balls(state, position) if ball in balls]
    if touching and state.on not in [kind_of(ball) for ball in touching]:
        balls = touching[:1]  # nominating a touching ball makes the contact certain
    really_on = tuple(ball for ball in balls if kind_of(ball) == state.on)
    named = [ball for ball in balls if ball not in really_on]
    intents = [Hitting(scene, (ball,), Call(kind_of(ball))) for ball in named]
    if really_on:
        intents.append(Hitting(scene, really_on, scene.call_for(really_on[0], "")))
    return intents


def way_to_hit(scene: Scene, ball: str) -> Hitting:
    """The intention to hit one given ball, to assess a stroke that the search did not choose."""
    return ways_to_hit(scene, [ball])[0]


def safety_strokes(
    intents: list[Hitting], budget: Budget, whites: Floats, seed: int
) -> list[Candidates]:
    """Starting strokes for a safety: random contacts on balls in sight, at any pace and spin."""
    position, table = intents[0].scene.position, intents[0].scene.position.table
    names, width = np.array(ball_order(position)[1:]), 2 * table.ball_radius
    balls = np.array([position[name] for name in names])
    wanted = np.flatnonzero(np.isin(names, [ball for each in intents for ball in each.balls]))
    # Make an aim for each [white, ball, cut], and keep those on which that ball is met first.
    start, target = whites[:, None, None], balls[wanted, None]
    sines = np.sin(_CUTS) * width / np.maximum(distance(start, target), width)
    aims = bearing(start, target) + np.degrees(np.arcsin(sines))
    runs = sightlines.run_to(start, heading(aims), balls, table.ball_radius)
    seen = (runs.argmin(axis=-1) == wanted[:, None]) & np.isfinite(runs.min(axis=-1))
    place, ball, cut = np.nonzero(seen)
    aims, runs, struck = aims[seen], runs.min(axis=-1)[seen], names[wanted[ball]]
    contacts = whites[place] + runs[:, None] * heading(aims)
    tangents = heading(aims + 90 * np.sign(_CUTS[cut]) - np.degrees(_CUTS[cut]))
    clean = np.isinf(sightlines.run_to(contacts, tangents, balls, table.ball_radius)).all(axis=-1)
    lines = np.repeat(np.arange(len(aims)), np.where(clean, _CLEAN, 1))
    if touching := intents[0].touching:  # the white may be played away in any direction
        aims = np.arange(0.0, 360, 5)
        runs, place, struck = 0 * aims, np.zeros(len(aims), int), np.full(len(aims), touching)
        lines = np.arange(len(aims))
    if not len(aims):
        return []

    rng, count = np.random.default_rng(seed), budget.safeties
    line = np.resize(rng.permutation(lines), count)
    allowed = (_SPINS == 0) | [len(budget.sides) > 1, len(budget.tops) > 1]
    side, top = rng.choice(_SPINS[allowed.all(axis=1)], count).T
    spare = _SOFTEST + (_HARDEST - _SOFTEST) * rng.random(count) ** 1.2
    # A white that is struck in the centre keeps 5/7 of its speed by the time that it rolls.
    to_reach = 7 / 5 * np.sqrt(runs[line].clip(0) / run_per_speed_squared(table))
    speed = np.hypot(to_reach, spare * pace_scale(table))
    cueing = {"speed": speed, "side": side, "top": top}
    strokes = strokes_from(position, whites[place[line]], aim=aims[line], **cueing)
    make_cueable(position, strokes)
    strokes["side"] *= strokes["elevation"] == 0  # side with a raised cue would swerve
    strokes["aim"] -= squirt(table, strokes)
    found = (one_contest(each, strokes[np.isin(struck[line], each.balls)]) for each in intents)
    return [each for each in found if len(each.strokes)]


def escape_strokes(
    intents: list[Hitting], cushions: list[int], budget: Budget, workers: Workers
) -> list[Candidates]:
    """Starting strokes for an escape: the middles of the widest ranges of aim that hit a ball on.

    They are grouped by the cushions that they take, so that the search keeps some of each route.
    """
    position, sweep = intents[0].scene.position, budget.sweep
    rows = np.array([row for row in sweep.strokes if 0 in cushions or not row[3]])
    speed, side, top, elevation = rows.T[..., None]
    cueing = {"speed": speed * pace_scale(position.table), "side": side, "top": top}
    aims = np.arange(0, 360, sweep.step)
    strokes = strokes_from(position, aim=aims, elevation=elevation, **cueing)
    if sweep.cueable:
        make_cueable(position, strokes)
    summary = play_strokes(position, strokes, workers, TO_THE_CONTACT).summary
    # Encode each route as its number of cushions and a bit mask of them; -1 if not asked for.
    routes = 64 * summary["cushions_before"].astype(int) + summary["white_cushions"]
    routes[~np.isin(summary["cushions_before"], cushions)] = -1
    found = []
    for intent in intents:
        slots = [ball_order(position).index(ball) for ball in intent.balls]
        hits = np.where(np.isin(summary["first_hit"], slots), routes, -1)
        starts = np.flatnonzero(np.diff(hits, prepend=-2))
        widths, route = np.diff(starts, append=hits.size), hits.flat[starts]
        middles = strokes.ravel()[starts]
        middles["aim"] += (widths - 1) * sweep.step / 2
        # Rank the ranges of aim by width, discounting repeats of a route so that others are kept.
        order = np.argsort(-widths / np.sqrt(1 + ranks_within(route, widths)), kind="stable")
        kept = order[route[order] >= 0][: budget.escapes // len(intents)]
        if len(kept):
            found.append(Candidates(replace(intent, escaping=True), middles[kept], route[kept]))
    return found


def ranks_within(groups: NDArray[np.int64], scores: NDArray) -> NDArray[np.int64]:
    """For each score, how many of its own group are ahead of it."""
    order = np.lexsort((-scores, groups))
    ranks = np.empty(len(order), np.int64)
    ranks[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return ranks
