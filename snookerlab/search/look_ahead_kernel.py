"""The best pot in each of many positions, read from tables that the simulator has filled in."""

import math
from typing import Any

import numpy as np
from numba import types

from snookerlab.model import pack
from snookerlab.model.pack import RACK_GAP
from snookerlab.physics.kernel.jit import compiled, folded, shared
from snookerlab.physics.kernel.records import TABLE, Record
from snookerlab.physics.loader import EntryPoint, Function, array_of
from snookerlab.players import cueing_room, error_model
from snookerlab.players.cueing_room import HIGH_TIP, awkwardness_at, rest_needed, slope_at
from snookerlab.players.error_model import LAPSE
from snookerlab.search import pot_lookup_grid
from snookerlab.search.pot_lookup_grid import (
    APPROACHES,
    BEST_POT,
    CUTS,
    DISTANCES,
    FINEST_CUT,
    FURTHEST,
    GAPS,
    LEAST_GAP,
    LEVELS,
    MOST_GAP,
    NEAR,
    NEUTRAL,
    OFF_THE_CUSHION,
    POT_TABLES,
    RAISED,
    RANGES,
    RUNS,
    THROW,
    WAY_IN,
)

# A pot counts as wide if the ball may be more than this many radians off line and still drop.
WIDE = 0.05
OVER_THE_POCKET = 0.3  # a ball within this many metres of the mouth counts as over the pocket
INTO_THE_RUBBER = 0.002  # m by which a ghost ball may overlap a cushion, for a pot along it


@compiled
def _cell(share: float, points: int) -> tuple[int, float]:
    place = min(max(share, 0.0), 0.999999) * (points - 1)
    return int(place), place - int(place)


@compiled
def _bilinear(grid: Record, i: int, u: float, j: int, v: float, last: int) -> float:
    low = grid[i, j, last] * (1.0 - v) + grid[i, j + 1, last] * v
    return low * (1.0 - u) + (grid[i + 1, j, last] * (1.0 - v) + grid[i + 1, j + 1, last] * v) * u


@compiled
def _trilinear(
    nearer: Record, further: Record, w: float, i: int, u: float, j: int, v: float, last: int
) -> float:
    return (
        _bilinear(nearer, i, u, j, v, last) * (1.0 - w) + _bilinear(further, i, u, j, v, last) * w
    )


@compiled
def _share_within(half: float, bias: float, scatter: float) -> float:
    spread = scatter * math.sqrt(2.0)
    if bias == 0.0:
        return math.erf(half / spread)
    return 0.5 * (math.erf((half - bias) / spread) + math.erf((half + bias) / spread))


@compiled
def unblocked(
    balls: Record, skip: int, x: float, y: float, dx: float, dy: float, length: float, reach: float
) -> tuple[float, float]:
    """How far, in radians, a path from (x, y) may turn right and left and still clear the balls."""
    right = left = 1.0
    for index in range(1, len(balls)):
        bx, by = balls[index, 0] - x, balls[index, 1] - y
        ahead, aside = bx * dx + by * dy, by * dx - bx * dy
        # As one comparison, this is a branch that the processor seldom guesses wrongly.
        if not max(abs(aside) - 2.0 * reach, -ahead, ahead - length - 2.0 * reach) < 0.0:
            continue
        if index == skip:
            continue
        if ahead > length:
            room = math.sqrt(aside * aside + (ahead - length) ** 2) - reach
            if room > 0.0:
                continue
            room = -1.0
        else:
            room = (abs(aside) - reach) / ahead
        if aside > 0.0:
            left = min(left, room)
        else:
            right = min(right, room)
    return right, left


@compiled
def _middle_of_the_aims(wanted: float, half: float, apart: float) -> tuple[float, float]:
    """Find the middle of the aims that send the ball within `half` of the direction `wanted`.

    Returns the ball's direction from that aim, and half the spread of those aims expressed as an
    angle of the ball's direction. Directions are in radians from the line joining the two balls,
    whose centres are `apart` diameters apart.
    """
    widest = FINEST_CUT - math.asin(math.sin(FINEST_CUT) / apart)
    right, left = max(wanted - half, -widest), min(wanted + half, widest)
    if right >= left:
        return wanted, 0.0
    low = math.atan2(math.sin(right), apart - math.cos(right))
    high = math.atan2(math.sin(left), apart - math.cos(left))
    aside = 0.5 * (low + high)
    cut = math.asin(apart * math.sin(aside))
    return cut - aside, 0.5 * (high - low) * (apart * math.cos(aside) / math.cos(cut) - 1.0)


@compiled
def find_way_in(odds: Record, pocket: int, x: float, y: float, way: Record) -> None:
    """Fill in `way` with the line from a ball at (x, y) into the pocket.

    `half` is the angle by which the ball may miss that line and still drop; `run` is its length.
    """
    mouth = odds.mouths[pocket]
    dx, dy = mouth.target_x - x, mouth.target_y - y
    px, py = x - mouth.x, y - mouth.y
    run = math.sqrt(px * px + py * py)
    approach = math.atan2(
        py * mouth.axis_x - px * mouth.axis_y, px * mouth.axis_x + py * mouth.axis_y
    )
    i, u = _cell(math.sqrt(run / FURTHEST), RANGES)
    j, v = _cell(abs(approach) / mouth.widest, APPROACHES)
    way.half = _bilinear(odds.window[mouth.cut], i, u, j, v, 0) / (run + NEAR)
    turn = _bilinear(odds.window[mouth.cut], i, u, j, v, 1) / (run + NEAR)
    turn = turn if approach > 0.0 else -turn
    dx, dy = dx - turn * dy, dy + turn * dx
    length = math.sqrt(dx * dx + dy * dy)
    way.x, way.y, way.dx, way.dy = x, y, dx / length, dy / length
    way.run, way.root = run, math.sqrt(run / FURTHEST)


@shared
def pot_chance(
    table: Record, odds: Record, balls: Record, ball: int, pocket: int, way: Record, least: float
) -> float:
    """The chance of potting `ball` in `pocket`, read from the look-up tables `odds`.

    To save time it returns 0 for a pot that cannot beat the best so far: one whose margin for error
    is under `least` standard deviations of the ball's direction.
    """
    mouth, reach = odds.mouths[pocket], 2.0 * table.radius
    wx, wy, x, y = balls[0, 0], balls[0, 1], balls[ball, 0], balls[ball, 1]
    px, py = x - mouth.x, y - mouth.y
    ahead = (mouth.target_x - x) * (x - wx) + (mouth.target_y - y) * (y - wy)
    if ahead <= 0.0 and px * px + py * py > OVER_THE_POCKET**2:
        return 0.0
    if way.x != x or way.y != y:
        find_way_in(odds, pocket, x, y, way)
    half, run, dx, dy = way.half, way.run, way.dx, way.dy
    if half <= 0.0:
        return 0.0
    apart = math.sqrt((x - wx) ** 2 + (y - wy) ** 2)
    wide, close = half > WIDE, apart < reach + MOST_GAP
    beside = min(abs(px), abs(py))  # the gap to the nearer cushion, if the pocket is a corner
    along = beside < OFF_THE_CUSHION and run > reach and not (mouth.middle or wide or close)
    if not (wide or close or along):
        # Most pots can be ruled out cheaply: they would be too hard even at the easiest cut.
        k, w = _cell(math.sqrt((apart - reach) * (1.0 / FURTHEST)), DISTANCES)
        j, v = _cell(way.root, RUNS)
        if half < least * _bilinear(odds.least_scatter, k, w, j, v, 0):
            return 0.0
    cx, cy = (x - wx) / apart, (y - wy) / apart
    if wide:
        wanted = math.atan2(cx * dy - cy * dx, cx * dx + cy * dy)
        line, half = _middle_of_the_aims(wanted, half, max(apart / reach, 1.0001))
        if half <= 0.0:
            return 0.0
        dx, dy = (
            cx * math.cos(line) - cy * math.sin(line),
            cx * math.sin(line) + cy * math.cos(line),
        )

    gx, gy = x - reach * dx, y - reach * dy
    off_cushion = min(x, y, table.width - x, table.length - y) - table.radius
    if (
        min(gx, gy, table.width - gx, table.length - gy) - table.radius
        < min(off_cushion, 0.0) - INTO_THE_RUBBER
    ):
        return 0.0
    distance = math.sqrt((gx - wx) ** 2 + (gy - wy) ** 2)
    if close:
        ax, ay, fullness, gap = cx, cy, 1.0, max(apart - reach, LEAST_GAP)
        cut = math.acos(min(cx * dx + cy * dy, 1.0)) / (math.acos(reach / (reach + gap)) + THROW)
        k, w = _cell(math.log(gap / LEAST_GAP) / math.log(MOST_GAP / LEAST_GAP), DISTANCES)
    else:
        ax, ay = (gx - wx) / distance, (gy - wy) / distance
        fullness = ax * dx + ay * dy
        cut = math.acos(min(max(fullness, 0.0), 1.0)) / FINEST_CUT
        k, w = _cell(math.sqrt(distance / FURTHEST), DISTANCES)
    if not cut < 1.0:
        return 0.0
    if along:
        i, u = _cell(way.root, RANGES)
        j, v = _cell(cut, CUTS)
        gaps, share = _cell(math.sqrt(beside / OFF_THE_CUSHION), GAPS)
        halves = odds.along_cushion[mouth.cut]
        half = _bilinear(halves, i, u, j, v, gaps) * (1.0 - share)
        half = (half + _bilinear(halves, i, u, j, v, gaps + 1) * share) / (run + NEAR)
    i, u = _cell(cut, CUTS)
    j, v = _cell(way.root, RUNS)
    nearer, further = odds.scatter[int(close), k], odds.scatter[int(close), k + 1]
    free = _trilinear(nearer, further, w, i, u, j, v, 0)
    if half < least * free:
        return 0.0

    # Another ball near the path of the white or the object ball narrows the margin on that side.
    right, left = unblocked(balls, ball, x, y, dx, dy, run, reach)
    if min(right, half) + min(left, half) <= 0.0:
        return 0.0
    white_right, white_left = unblocked(balls, ball, wx, wy, ax, ay, distance, reach)
    gearing = 1.0 if close else distance / (reach * fullness)
    half = 0.5 * (min(right, half, white_left * gearing) + min(left, half, white_right * gearing))
    if half <= least * free:
        return 0.0
    awkward = awkwardness_at(table, balls, wx, wy, ax, ay)
    looser = 1.0 + odds.awkward_growth * awkward
    looser *= 1.0 + odds.rest_growth * rest_needed(table, wx, wy, ax, ay, odds.hand)
    hampered, raised = (
        _trilinear(nearer, further, w, i, u, j, v, 1),
        _trilinear(nearer, further, w, i, u, j, v, 2),
    )
    variance = free**2 + max(hampered**2 - free**2, 0.0) * (looser**2 - 1.0) / 3.0
    if awkward > 0.0:
        slope = slope_at(table, balls, wx, wy, ax, ay, 0.0, HIGH_TIP * awkward)
        swerving = looser * max(slope - NEUTRAL, 0.0) / (math.tan(RAISED) - NEUTRAL)
        variance += max(raised**2 - free**2, 0.0) * swerving**2
    scatter = math.sqrt(variance)
    reaches, bias = (
        _trilinear(nearer, further, w, i, u, j, v, 3),
        _trilinear(nearer, further, w, i, u, j, v, 4),
    )
    usual, in_a_lapse = (
        _share_within(half, bias, scatter),
        _share_within(half, bias, LAPSE * scatter),
    )
    return reaches * (usual + odds.lapses * (in_a_lapse - usual))


@compiled
def least_window(odds: Record, chance: float) -> float:
    """The margin for error, in standard deviations, that a pot needs to have this chance."""
    step = int(min(chance, 1.0) * (LEVELS - 1))
    return odds.least_window[step]


@compiled
def _spot(table: Record, balls: Record, ball: int, x: float, y: float) -> None:
    """Put a ball at (x, y) if it is still off the table and there is room."""
    if not (math.isnan(balls[ball, 0]) and table.radius <= y <= table.length - table.radius):
        return
    for index in range(len(balls)):
        if (balls[index, 0] - x) ** 2 + (balls[index, 1] - y) ** 2 < 4.0 * table.radius**2:
            return
    balls[ball, 0], balls[ball, 1] = x, y


@compiled
def _clear_of_the_balls(table: Record, balls: Record, x: float, y: float, onward: float) -> float:
    """The nearest y at which a ball fits, going up (`onward` = 1) or down (-1) from (x, y)."""
    reach, before = 2.0 * table.radius + RACK_GAP, math.nan
    while y != before:
        before = y
        for index in range(len(balls)):
            across = reach * reach - (balls[index, 0] - x) ** 2
            if (balls[index, 1] - y) ** 2 < across - 1e-12:
                y = balls[index, 1] + onward * math.sqrt(across)
    return y


@compiled
def respot(table: Record, spots: Record, balls: Record, homes: Record) -> None:
    """Re-spot each potted colour.

    It goes on its own spot, or else on the highest-value free spot, or else as near its own as
    there is room.
    """
    for ball in range(len(balls)):
        if homes[ball] >= 0:
            _spot(table, balls, ball, spots[homes[ball], 0], spots[homes[ball], 1])
    for ball in range(len(balls) - 1, 0, -1):
        if homes[ball] >= 0 and math.isnan(balls[ball, 0]):
            for spot in range(5, -1, -1):
                _spot(table, balls, ball, spots[spot, 0], spots[spot, 1])
            x, y = spots[homes[ball], 0], spots[homes[ball], 1]
            for onward in (1.0, -1.0):
                _spot(table, balls, ball, x, _clear_of_the_balls(table, balls, x, y, onward))


@folded
def look_all(arguments: tuple[Record, ...]) -> None:
    """Write the best pot of each position in `finals` to `best_pots`.

    `homes` gives each ball's spot if it comes back when potted, or -1. `pockets` is a bit mask of
    those allowed. If `every` has rows, it receives the last position's chances by [ball, pocket].
    """
    tables, odds_tables, finals, homes, weights, pockets, balls, ways, best_pots, every = arguments
    table, odds, first = tables[0], odds_tables[0], 1
    for shot in range(len(finals)):
        best = best_pots[shot]
        best.chance = best.worth = 0.0
        best.ball = best.pocket = -1
        if math.isnan(finals[shot, 0, 0]):
            continue
        for index in range(len(balls)):
            balls[index, 0], balls[index, 1] = finals[shot, index, 0], finals[shot, index, 1]
        respot(table, odds.spots, balls, homes)
        # Try the previous position's best ball first: a good early pot lets most others be skipped.
        for turn in range(1, len(balls)):
            index = first if turn == 1 else turn - (turn <= first)
            weight = weights[index]
            if weight <= 0.0 or math.isnan(balls[index, 0]):
                continue
            least = 0.0 if len(every) else least_window(odds, best.worth / weight)
            for pocket in range(6):
                if pockets >> pocket & 1:
                    chance = pot_chance(
                        table, odds, balls, index, pocket, ways[index, pocket], least
                    )
                    worth = chance * weight
                    if worth > best.worth or (worth == best.worth and index < best.ball):
                        best.chance, best.worth = chance, worth
                        best.ball, best.pocket = index, pocket
                        least = 0.0 if len(every) else least_window(odds, chance)
                    if len(every):
                        every[index, pocket] = chance
        first = max(best.ball, 1)


def _look_entry(digest: str) -> Function:
    def look(arguments: Any) -> None:
        if digest:
            look_all(arguments)

    return look


look_compiled = EntryPoint(
    _look_entry,
    (
        array_of(TABLE),
        array_of(POT_TABLES),
        array_of(float, 3),
        array_of(np.int64),
        array_of(float),
        types.int64,
        array_of(float, 2),
        array_of(WAY_IN, 2),
        array_of(BEST_POT),
        array_of(float, 2),
    ),
    __file__,
    cueing_room.__file__,
    error_model.__file__,
    pack.__file__,
    pot_lookup_grid.__file__,
)
