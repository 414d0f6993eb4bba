"""Builds, by simulation, the look-up tables that give a pot's chance without playing it.

A ball drops if it sets off within a certain range of directions, its window. One table holds that
window, by the ball's distance and angle from the pocket. The other holds the spread of the ball's
direction under a player's errors, by the white's distance, the cut and the pace needed.
"""

import os
import threading
from dataclasses import replace
from functools import lru_cache

import cachetools
import numpy as np
from scipy import special

from snookerlab.common.geometry import Floats, bearing, distance, heading, turned
from snookerlab.common.workers import ONE_THREAD
from snookerlab.model.cuts import cut_like
from snookerlab.model.names import POCKETS
from snookerlab.model.outline import Pocket
from snookerlab.model.position import Position
from snookerlab.model.table import Table, without_nap
from snookerlab.physics import packing
from snookerlab.physics.batch import play_many
from snookerlab.physics.packing import Records
from snookerlab.physics.sighting import sight
from snookerlab.players.error_model import LAPSE, SQUIRT, as_played, scatter_of, share_below
from snookerlab.players.player import Player, unbiased
from snookerlab.players.samples import NO_ERROR, error_samples
from snookerlab.search.pot_lookup_grid import (
    APPROACHES,
    CUTS,
    DISTANCES,
    FINEST_CUT,
    FURTHEST,
    GAPS,
    LEAST_GAP,
    LEVELS,
    MOST_GAP,
    NEAR,
    OFF_THE_CUSHION,
    POT_TABLES,
    RAISED,
    RANGES,
    RUNS,
    THROW,
)
from snookerlab.shots.lines import drops_directly, run_per_speed_squared
from snookerlab.shots.pace import FULL_POWER
from snookerlab.shots.pot import COMFORTABLE, PACES, Pot, least_pace

_DIRECTIONS = 96
_SAMPLES = 96
_CUSHION_AIMS = 64
_OPEN_CLOTH = 5000.0  # m; further than any stroke can roll
_FIRMER = np.array([0, 0.25, 0.5, 0.8, 1.2, 1.7, 2.3])  # m/s that may be added to the easiest pace
# A pocket takes less at pace. That is counted as this share more scatter for each m/s added.
_NARROWING = 0.06
# The risk of an in-off each time that the white crosses the table, for each metre that the table
# is shorter than _ROOMY. It was fitted to pots that were played out, which on a longer table show
# no need of it.
_IN_OFF, _ROOMY = 0.0086, 2.8
_SHARES = np.array([0.2, 0.3, 0.4, 0.5])  # the quantiles from which scatter is estimated


def _lengths(points: int) -> Floats:
    return np.maximum(FURTHEST * np.linspace(0, 1, points) ** 2, 0.002)


def _mouth(table: Table, pocket: Pocket) -> tuple[float, ...]:
    middle = pocket.jaws.kind == "middle"
    origin = pocket.on_axis(table.ball_radius * (1 if middle else 2**0.5))
    target = pocket.on_axis(pocket.jaws.fall - 0.015)
    return (*origin, *pocket.axis, *target, pocket.jaws.axis, middle)


@lru_cache(maxsize=32)
def _window(table: Table, kind: str) -> Floats:
    """A table of the directions that pot, for the corners or for the middles."""
    pocket = table.pockets[POCKETS.index("baulk_left" if kind == "corner" else "middle_left")]
    x, y, *_, target_x, target_y, widest, _ = _mouth(table, pocket)
    ranges = _lengths(RANGES)[:, None]
    approaches = bearing((0, 0), pocket.axis) + np.degrees(np.linspace(0, widest, APPROACHES))
    # A distance from the pocket that would put the ball off the table is cut to the longest that
    # fits.
    way, far = heading(approaches), np.array([table.width, table.length]) - 4 * table.ball_radius
    ranges = np.minimum(ranges, ((far - (x, y)) / np.maximum(way, 1e-9)).min(axis=-1))
    places = (x, y) + ranges[..., None] * way
    spread = np.degrees(np.arctan2(0.8 * pocket.jaws.width, ranges + NEAR))[..., None]
    turns = spread * np.linspace(-1, 1, _DIRECTIONS)
    speeds = 1.4 * COMFORTABLE * np.sqrt((ranges + NEAR) / run_per_speed_squared(table))
    aims = bearing(places, (target_x, target_y))[..., None] + turns
    played = play_many(
        Position({}, table),
        ONE_THREAD,
        white=places[..., None, :],
        aim=aims,
        speed=speeds[..., None],
    )
    drops = drops_directly(played, table, pocket.name)
    half = drops.sum(axis=-1) * spread[..., 0] / (_DIRECTIONS - 1)
    middle = (turns * drops).sum(axis=-1) / np.maximum(drops.sum(axis=-1), 1)
    return np.radians(np.stack([half, middle], axis=-1)) * (ranges + NEAR)[..., None]


@lru_cache(maxsize=16)
def _along_cushion(table: Table) -> Floats:
    """How far off line a ball beside a cushion may be sent and still drop in the corner.

    The table is indexed [distance from the pocket, cut, gap to the cushion].
    """
    radius, pocket = table.ball_radius, table.pockets[POCKETS.index("baulk_left")]
    cuts = np.linspace(0, FINEST_CUT, CUTS)[::2, None]
    whites = table.width / 4 * heading(90 - np.degrees(cuts))
    halves = np.zeros((RANGES, len(cuts), GAPS))
    for i, run in enumerate(np.clip(_lengths(RANGES), 2 * radius, 0.7 * table.length)):
        spread = min(0.25 * pocket.jaws.width / (run + NEAR) + 0.1, 0.4)
        turns, step = np.linspace(-spread, spread, _CUSHION_AIMS, retstep=True)
        for k, gap in enumerate(OFF_THE_CUSHION * np.linspace(0, 1, GAPS) ** 2):
            place = (radius + gap, _mouth(table, pocket)[1] + run)
            pot = Pot(Position({"black": place}, table), "black", pocket.name)
            places = np.add(place, (1e-6, 2 * radius)) + whites
            ladder = sight(table, place, places[..., None, :], -90, speed=PACES)
            speeds = np.minimum(COMFORTABLE * least_pace(table, ladder, run + NEAR), FULL_POWER)
            aside = np.degrees(turns * 2 * radius * np.cos(cuts) / (table.width / 4))
            played = play_many(
                pot.position,
                ONE_THREAD,
                only_if=pot.question,
                white=places,
                aim=-90 - np.degrees(cuts) + aside,
                speed=speeds,
            )
            halves[i, :, k] = pot.dropped(played).sum(axis=-1) * step / 2 * (run + NEAR)
    return np.apply_along_axis(
        lambda row: np.interp(np.linspace(0, FINEST_CUT, CUTS), cuts[:, 0], row), 1, halves
    )


def _whites(table: Table) -> Floats:
    """Places for the white, relative to a ball that is to be sent along +x.

    The axes are [at a distance or nearly touching, distance, cut, x and y].
    """
    reach, shares = 2 * table.ball_radius, np.linspace(0, 1, CUTS)
    far = _lengths(DISTANCES)[:, None, None] * heading(np.degrees(FINEST_CUT * shares)) + (reach, 0)
    apart = reach + np.geomspace(LEAST_GAP, MOST_GAP, DISTANCES)[:, None]
    near = apart[..., None] * heading(np.degrees((np.arccos(reach / apart) + THROW) * shares))
    return -np.stack([far, near])


def _scatter(table: Table, player: Player) -> Floats:
    """Tabulate how far the player's errors send the object ball off line, for each kind of pot.

    The strokes are simulated on a cloth so large that no ball reaches a cushion.
    """
    ball = np.array([_OPEN_CLOTH, _OPEN_CLOTH])
    whites = (ball + _whites(table))[..., None, :]
    runs = _lengths(RUNS) + 0.02
    ladder = sight(table, tuple(ball), whites[..., None, :], 0, speed=PACES)
    slowest = np.minimum(COMFORTABLE * least_pace(table, ladder, runs), FULL_POWER)
    layout, (x, y) = packing.open_cloth(table, _OPEN_CLOTH), np.moveaxis(whites, -1, 0)

    # Each pot is played at the pace that suits this player, since a slow ball may drift. That pace
    # is gentler if the bridge is hampered.
    speeds = np.minimum(slowest + _FIRMER.reshape(-1, 1, 1, 1, 1), FULL_POWER)
    aims = sight(table, tuple(ball), whites, 0, speed=speeds)["aim"]
    paces = packing.pack_strokes(aim=aims, speed=speeds, x=x, y=y)
    narrowing = 1 + _NARROWING * (paces["speed"] - slowest)

    def at_the_best_pace(hampered: float) -> Records:
        errors = scatter_of(player, layout, paces, hampered=hampered, run=runs)
        costs = np.hypot(errors.aim, SQUIRT * errors.side) * narrowing
        return np.take_along_axis(paces, costs.argmin(axis=0, keepdims=True), axis=0)[0]

    free = at_the_best_pace(1)
    meant = np.stack([free, at_the_best_pace(2), free], axis=-1)

    def sent(who: Player, samples: Floats) -> tuple[Floats, Floats]:
        strokes = meant[..., None].copy()
        strokes["elevation"][..., 2, :] = np.degrees(RAISED)
        hampered = np.array([[1], [2], [1]])
        scatter = scatter_of(who, layout, strokes, hampered=hampered, run=runs[:, None, None])
        played = as_played(who, layout, strokes, scatter, samples)
        ends = packing.play(layout, played.reshape(-1)).shaped(played.shape).final[..., 1, :]
        return distance(ball, ends), np.radians(turned(bearing(ball, ends)))

    rolled, turns = sent(replace(unbiased(player), lapses=0), error_samples(_SAMPLES, 0))
    errors = np.where(rolled > 0, abs(turns - sent(unbiased(player), NO_ERROR)[1]), np.pi)
    steady, off = sent(player, NO_ERROR)
    bias = np.where(steady > 0, abs(off), np.pi)[..., 0, :]
    # Quantiles give a robust standard deviation, which strokes that miss the ball cannot inflate.
    typical = (
        np.quantile(errors, _SHARES, axis=-1).sum(axis=0) / special.ndtri(0.5 + _SHARES / 2).sum()
    )
    typical *= 1 + _NARROWING * (meant["speed"] - slowest[..., None])
    straightest = errors[..., 0, :] <= np.median(errors[..., 0, :], axis=-1, keepdims=True)
    reaches = np.average(rolled[..., 0, :] >= runs[:, None], weights=straightest, axis=-1)
    white_ends = packing.play(layout, free.reshape(-1)).shaped(free.shape).final[..., 0, :]
    succeeds = reaches * _stays_up(table, distance(ball, white_ends))
    return np.concatenate([np.maximum(typical, 1e-6), succeeds[..., None], bias], axis=-1)


def _stays_up(table: Table, run: Floats) -> Floats:
    """The chance that a white with the pace to run so far on open cloth does not go in-off.

    Its line is not known, so each time that it crosses the table it may find any pocket. A cushion
    takes about half of its remaining run, so the crossings grow as a logarithm.
    """
    risk = _IN_OFF * max(_ROOMY - table.length, 0)
    return (1 - risk) ** np.log2(1 + run / table.width)


@cachetools.cached(
    cachetools.LRUCache(96),
    # A forked process must not wait for a thread that only its parent has.
    key=lambda table, player: (table, player, os.getpid()),
    condition=threading.Condition(),
)
def pot_tables_for(table: Table, player: Player) -> Records:
    """Threads that ask at once, as a hall's scoreboards do, wait while the first builds the tables.

    It builds them on its own thread, since every thread of the pool may be among those waiting.
    """
    table = without_nap(table)  # a player allows for the nap, and it hardly changes the odds
    odds = np.zeros(1, POT_TABLES)
    cuts = list(dict.fromkeys(pocket.jaws for pocket in table.pockets))
    odds["mouths"][0] = [(*_mouth(table, each), cuts.index(each.jaws)) for each in table.pockets]
    for index, jaws in enumerate(cuts):
        alike = cut_like(table, jaws)
        odds["window"][0, index] = _window(alike, jaws.kind)
        if jaws.kind == "corner":
            odds["along_cushion"][0, index] = _along_cushion(alike)
    odds["lapses"], odds["hand"] = player.lapses, -1 if player.left_handed else 1
    odds["awkward_growth"], odds["rest_growth"] = player.awkward_growth, player.rest_growth
    odds["spots"] = list(table.spots.values())
    odds["scatter"] = _scatter(table, player)
    at_any_cut = odds["scatter"][0, 0, ..., :1].min(axis=1)
    odds["least_scatter"] = np.minimum.accumulate(at_any_cut[::-1])[::-1]
    widths = np.linspace(0, 4 * LAPSE, LEVELS)
    # Tabulate the margin for error that each chance needs. The chances are lowered by one step, so
    # that rounding never rules out a pot as good as the best so far.
    levels = np.linspace(0, 1, LEVELS) - 1 / LEVELS
    odds["least_window"] = np.interp(levels, 2 * share_below(player, widths) - 1, widths)
    return odds
