"""Measures how the object balls lie, whatever the white's place."""

import math

import numpy as np

from snookerlab.physics.kernel.jit import compiled, shared
from snookerlab.physics.kernel.records import Record, record_type
from snookerlab.search.look_ahead_kernel import (
    OVER_THE_POCKET,
    find_way_in,
    least_window,
    pot_chance,
)
from snookerlab.shots.naming import CROWDED

# A ball has an ease of one half if it may be sent this many radians off line and still drop.
_HALF_EASY = 0.02
SLIGHT = 0.01  # a pot that is less likely than this is not worth looking up

# What is remembered of each ball between one measurement and the next. `pockets` is a bit mask of
# those that it has a way into, and `sets` of those that another ball is lined up to send it into.
# The white's `pocket` holds the ball whose pot was last found best. `angle` and
# `half` give the aims from the white that hit it.
NOTES = record_type("ease second_ease worth chance angle half distance", "pockets sets pocket")
# The centres of the lowest balls and of the pack, and the number of reds in the pack. `xs` and `ys`
# hold the object balls' places again, in a form that suits vector instructions: single precision,
# filled out to `slots`, a multiple of 16, and with any ball that is not on the table put far away.
LIE = record_type("x y pack_x pack_y packed", "slots", xs=("f4", (32,)), ys=("f4", (32,)))
_FAR_AWAY = 99.0
_SET = 0.17  # ball widths by which a red may be from the ghost ball's place, and make a set


@compiled
def off_the_cushion(table: Record, x: float, y: float) -> float:
    return max(min(x, y, table.width - x, table.length - y) - table.radius, 0.0)


@compiled
def nearness(gap: float, scale: float) -> float:
    """1 with no gap, a quarter at `scale`, and on towards 0."""
    return (scale / (scale + max(gap, 0.0))) ** 2


@compiled
def gap_between(balls: Record, one: int, other: int) -> float:
    return math.sqrt(
        (balls[one, 0] - balls[other, 0]) ** 2 + (balls[one, 1] - balls[other, 1]) ** 2
    )


@compiled
def is_ahead(balls: Record, way: Record) -> bool:
    """A quick test that spares half of the look-ups: whether the cut is less than square."""
    ahead = (way.x - balls[0, 0]) * way.dx + (way.y - balls[0, 1]) * way.dy
    return ahead > 0.0 or way.run < OVER_THE_POCKET


@shared
def best_worth(
    table: Record, odds: Record, balls: Record, ways: Record, notes: Record, weights: Record
) -> float:
    """The highest chance of a pot, times its ball's weight, from where the white is in `balls`."""
    best, first = SLIGHT, notes[0].pocket
    # The ball that was best last time goes first: a good early pot lets most others be skipped.
    for turn in range(len(balls)):
        ball = turn or first
        if turn == first or weights[ball] <= best or math.isnan(balls[ball, 0]):
            continue
        for pocket in range(6):
            way, needed = ways[ball, pocket], best / weights[ball]
            if notes[ball].pockets >> pocket & 1 and is_ahead(balls, way):
                chance = pot_chance(
                    table, odds, balls, ball, pocket, way, least_window(odds, needed)
                )
                if chance * weights[ball] > best:
                    best, notes[0].pocket = chance * weights[ball], ball
    return best - SLIGHT


@compiled
def balls_within(lie: Record, x: float, y: float, reach: float) -> int:
    """How many object balls have their centres within `reach` of (x, y)."""
    count, cx, cy, most = 0, np.float32(x), np.float32(y), np.float32(reach * reach)
    for ball in range(lie.slots):
        bx, by = lie.xs[ball] - cx, lie.ys[ball] - cy
        count += bx * bx + by * by < most
    return count


@compiled
def is_taken(lie: Record, x: float, y: float, reach: float) -> bool:
    """Whether any object ball has its centre within `reach` of (x, y)."""
    found, cx, cy, most = False, np.float32(x), np.float32(y), np.float32(reach * reach)
    for ball in range(lie.slots):
        bx, by = lie.xs[ball] - cx, lie.ys[ball] - cy
        found |= bx * bx + by * by < most
    return bool(found)


@compiled
def is_blocked(
    lie: Record, x: float, y: float, dx: float, dy: float, run: float, reach: float, spread: float
) -> bool:
    """Whether an object ball is within `reach` of a path that widens by `spread` radians a side."""
    found, cx, cy, ux, uy = False, np.float32(x), np.float32(y), np.float32(dx), np.float32(dy)
    behind, far, near, wider = np.float32(0), np.float32(run), np.float32(reach), np.float32(spread)
    for ball in range(lie.slots):
        bx, by = lie.xs[ball] - cx, lie.ys[ball] - cy
        ahead = bx * ux + by * uy
        found |= (ahead > behind) & (ahead < far) & (abs(by * ux - bx * uy) < near + wider * ahead)
    return bool(found)


@compiled
def _find_ease(
    table: Record, odds: Record, balls: Record, ways: Record, notes: Record, lie: Record
) -> None:
    reach, lie.slots = 2.0 * table.radius, 16 if len(balls) <= 16 else 32
    for ball in range(lie.slots):
        here = 0 < ball < len(balls) and not math.isnan(balls[ball, 0])
        lie.xs[ball] = balls[ball, 0] if here else _FAR_AWAY
        lie.ys[ball] = balls[ball, 1] if here else _FAR_AWAY
    for ball in range(1, len(balls)):
        x, y, note = balls[ball, 0], balls[ball, 1], notes[ball]
        note.pockets, note.sets, note.ease, note.second_ease = 0, 0, 0.0, 0.0
        if math.isnan(x):
            continue
        for pocket in range(6):
            way = ways[ball, pocket]
            if way.x != x or way.y != y:
                find_way_in(odds, pocket, x, y, way)
            half, dx, dy = way.half, way.dx, way.dy
            if half <= 0.1 * _HALF_EASY:
                continue
            # The white must be able to get behind the ball, unless another is there to do its work.
            no_room = is_taken(lie, x - reach * dx, y - reach * dy, 0.95 * reach)
            behind = (1.0 + 0.6 * _SET) * reach
            if no_room and not is_taken(lie, x - behind * dx, y - behind * dy, _SET * reach):
                continue
            if is_blocked(lie, x, y, dx, dy, way.run, reach, -half):
                continue
            if no_room:
                note.sets |= 1 << pocket
                continue
            if is_blocked(lie, x, y, dx, dy, way.run, reach, half):
                half *= 0.5
            note.pockets |= 1 << pocket
            ease = half / (half + _HALF_EASY)
            note.second_ease = max(note.second_ease, min(ease, note.ease))
            note.ease = max(note.ease, ease)


@compiled
def _the_lowest(
    table: Record, balls: Record, roles: Record, notes: Record, lie: Record, row: Record
) -> None:
    count = total = x = y = squares = aside = beyond = tied = safe = low = covered = 0.0
    first = second = third = 0.0
    hardest = 1.0
    for ball in range(1, len(balls)):
        bx, by, ease = balls[ball, 0], balls[ball, 1], notes[ball].ease
        if not roles[ball].lowest or math.isnan(bx):
            continue
        count, total, x, y = count + 1.0, total + ease, x + bx, y + by
        squares += bx * bx + by * by
        aside += abs(2.0 * bx / table.width - 1.0)
        beyond += ease * (by > 0.75 * table.length)
        tied += ease == 0.0
        safe += nearness(off_the_cushion(table, bx, by), 0.1)
        low += by < 0.5 * table.length
        third = max(third, min(second, ease))
        second = max(second, min(first, ease))
        first, hardest = max(first, ease), min(hardest, ease)
        nearest = 9.0
        for other in range(len(balls) - 1, 0, -1):
            if roles[other].points < 2.0:  # the reds come first, and are never the cover
                break
            if not roles[other].lowest:
                nearest = min(nearest, (lie.xs[other] - bx) ** 2 + (lie.ys[other] - by) ** 2)
        covered += nearness(math.sqrt(nearest) - 2.0 * table.radius, 0.4)
    count = max(count, 1.0)
    lie.x, lie.y = x / count, y / count
    row.open_reds, row.mean_ease, row.open_by_the_black = total / 5.0, total / count, beyond / 3.0
    row.first_open, row.third_open, row.hardest = first, third if count > 2 else hardest, hardest
    row.tied, row.safe, row.covered = tied / count, safe / count, covered / count
    row.lowest_up_the_table, row.lowest_aside = lie.y / table.length, aside / count
    row.in_baulk_half = min(low, 2.0)
    row.spread = math.sqrt(max(squares / count - lie.x**2 - lie.y**2, 0.0))


@compiled
def _the_pack(table: Record, balls: Record, roles: Record, lie: Record, row: Record) -> None:
    packed = x = y = 0.0
    for ball in range(1, len(balls)):
        bx, by = balls[ball, 0], balls[ball, 1]
        if roles[ball].points == 1.0 and balls_within(lie, bx, by, CROWDED * table.radius) > 1:
            packed, x, y = packed + 1.0, x + bx, y + by
    lie.packed, row.pack, row.pack_up_the_table = packed, packed / 15.0, 0.0
    if packed:
        lie.pack_x, lie.pack_y = x / packed, y / packed
        row.pack_up_the_table = max(lie.pack_y - 0.75 * table.length, -0.5)


@compiled
def _the_colours(
    table: Record, odds: Record, balls: Record, roles: Record, notes: Record, row: Record
) -> None:
    easy = 0.6  # about the ease of a colour on its spot
    row.blue = row.pink = row.black = row.black_pockets = row.next_colour = easy
    row.blue_moved = row.pink_moved = row.black_moved = row.black_on_a_cushion = 0.0
    in_baulk, to_clear, worst, other_to_clear, following = easy, 0.0, 0.0, 0.0, 9.0
    for ball in range(1, len(balls)):
        x, y, role, ease = balls[ball, 0], balls[ball, 1], roles[ball], notes[ball].ease
        if role.points < 2.0 or math.isnan(x):
            continue
        spot, tight = int(role.points) - 2, nearness(off_the_cushion(table, x, y), 0.1)
        away = math.sqrt((x - odds.spots[spot, 0]) ** 2 + (y - odds.spots[spot, 1]) ** 2)
        moved = 1.0 - nearness(away, 0.5)
        if role.points == 7.0:
            row.black, row.black_moved, row.black_on_a_cushion = ease, moved, tight
            row.black_pockets = notes[ball].second_ease
        elif role.points == 6.0:
            row.pink, row.pink_moved = ease, moved
        elif role.points == 5.0:
            row.blue, row.blue_moved = ease, moved
        else:
            in_baulk += (ease - easy) / 3.0
        if not role.lowest:
            if role.points < following:
                row.next_colour, following = ease, role.points
            awkward = max(1.0 - ease / easy, 0.0)
            to_clear += role.needed * awkward
            other_to_clear += role.other_needs * awkward
            worst = max(worst, role.needed * awkward)
    row.baulk_colours, row.worst_to_clear = in_baulk, worst
    row.to_clear, row.other_to_clear = to_clear, other_to_clear


@compiled
def _threat(table: Record, roles: Record, ways: Record, notes: Record, y: float) -> float:
    """How easy the best pot on the lowest balls is from the centre line at `y`, from 0 to 1.

    This goes by the range of aims that would pot, with nothing in the white's way.
    """
    widest = 0.0
    for ball in range(1, len(notes)):
        if roles[ball].lowest and notes[ball].pockets:
            for pocket in range(6):
                way = ways[ball, pocket]
                dx, dy = way.x - 0.5 * table.width, way.y - y
                aims = way.half * (dx * way.dx + dy * way.dy) / (dx * dx + dy * dy + 0.1)
                widest = max(widest, aims * (notes[ball].pockets >> pocket & 1))
    return widest / (widest + _HALF_EASY)


@shared
def measure_the_lie(
    table: Record,
    odds: Record,
    balls: Record,
    roles: Record,
    ways: Record,
    notes: Record,
    lie: Record,
    row: Record,
) -> None:
    """Fill in `notes`, `lie` and the object balls' part of `row`."""
    _find_ease(table, odds, balls, ways, notes, lie)
    _the_lowest(table, balls, roles, notes, lie, row)
    _the_pack(table, balls, roles, lie, row)
    _the_colours(table, odds, balls, roles, notes, row)
    row.from_baulk = _threat(table, roles, ways, notes, 0.07 * table.length)
    row.from_the_top = _threat(table, roles, ways, notes, 0.96 * table.length)
