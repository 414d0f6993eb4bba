"""Measures where the white lies, and how hard it is to hit a ball on or to play safe off one."""

import math

from snookerlab.physics.kernel.jit import compiled, shared
from snookerlab.physics.kernel.records import Record
from snookerlab.players.cueing_room import awkwardness_at
from snookerlab.search.value.lie_kernel import (
    gap_between,
    is_blocked,
    nearness,
    off_the_cushion,
)

_THIN = 0.8  # the sine of the cut for a usual safety, which is a little thinner than quarter ball
_COS, _SIN = math.cos(0.45), math.sin(0.45)  # of the angle by which that turns a rolling white


@compiled
def measure_the_white(
    table: Record, balls: Record, roles: Record, lie: Record, row: Record
) -> None:
    x, y = balls[0, 0], balls[0, 1]
    row.white_up_the_table, row.white_aside = y / table.length, abs(2.0 * x / table.width - 1.0)
    row.white_on_a_cushion = nearness(off_the_cushion(table, x, y), 0.06)
    row.white_near_a_cushion = nearness(off_the_cushion(table, x, y), 0.3)
    row.white_in_baulk = nearness(y - table.radius, 0.3 * table.length)
    row.below_the_lowest = lie.y - y
    lowest, other, cover = table.length, table.length, 0
    for ball in range(1, len(balls)):
        gap = gap_between(balls, 0, ball) - 2.0 * table.radius
        if roles[ball].lowest and gap < lowest:
            lowest = gap
        elif not roles[ball].lowest and gap < other:
            other, cover = gap, ball
    row.nearest_lowest, row.close_to_lowest = lowest, nearness(lowest, 0.1)
    if cover:
        cx, cy, lx, ly = balls[cover, 0] - x, balls[cover, 1] - y, lie.x - x, lie.y - y
        along = (cx * lx + cy * ly) / math.sqrt((cx * cx + cy * cy) * (lx * lx + ly * ly) + 1e-12)
        row.close_to_cover = nearness(other, 0.4)
        row.cover_in_line = row.close_to_cover * max(along, 0.0) ** 2


@compiled
def _is_clear(
    table: Record, lie: Record, x: float, y: float, dx: float, dy: float, run: float
) -> bool:
    return not is_blocked(lie, x, y, dx, dy, run, 2.0 * table.radius, 0.0)


@compiled
def _in_view(roles: Record, notes: Record, ball: int) -> tuple[float, float]:
    """The radians of aim that hit a ball on directly, and the size of the nearest ball in the way.

    The first is negative for a ball that is hidden with something to spare.
    """
    note, tight = notes[ball], 0.0
    right, left = -note.half, note.half
    for other in range(1, len(notes)):
        cover = notes[other]
        if roles[other].on or not cover.distance < note.distance:
            continue
        aside = cover.angle - note.angle
        aside -= 2.0 * math.pi * ((aside > math.pi) - (aside < -math.pi))
        if abs(aside) < cover.half + note.half:
            tight = max(tight, cover.half)
            if aside > 0.0:
                left = min(left, aside - cover.half)
            else:
                right = max(right, aside + cover.half)
    return left - right, tight


@compiled
def _escapes(table: Record, balls: Record, roles: Record, lie: Record) -> tuple[float, float]:
    """The widest range of aims that hit off one cushion, and their total, by mirror angles."""
    wx, wy, radius = balls[0, 0], balls[0, 1], table.radius
    widest = total = 0.0
    for ball in range(1, len(balls)):
        if not roles[ball].on or math.isnan(balls[ball, 0]):
            continue
        for cushion in range(4):
            x, y, side = balls[ball, 0], balls[ball, 1], cushion < 2
            size = table.width if side else table.length
            line = size - radius if cushion % 2 else radius
            x, y = (2.0 * line - x, y) if side else (x, 2.0 * line - y)
            length = math.sqrt((x - wx) ** 2 + (y - wy) ** 2) + 1e-9
            dx, dy = (x - wx) / length, (y - wy) / length
            out = abs((line - wx) / (dx + 1e-12) if side else (line - wy) / (dy + 1e-12))
            ox, oy = (-dx, dy) if side else (dx, -dy)
            if _is_clear(table, lie, wx, wy, dx, dy, out) and _is_clear(
                table, lie, wx + out * dx, wy + out * dy, ox, oy, length - out - radius
            ):
                width = min(4.0 * radius / length, 0.3)
                widest, total = max(widest, width), total + width
    return widest, total


@compiled
def _free_edges(
    table: Record, balls: Record, roles: Record, notes: Record, lie: Record
) -> tuple[float, ...]:
    """The number of thin contacts from which the white gets clean away, off one cushion.

    With it come the nearness of the nearest, and of the nearest that heads for baulk.
    """
    wx, wy, radius = balls[0, 0], balls[0, 1], table.radius
    count = nearest = to_baulk = 0.0
    for ball in range(1, len(balls)):
        note = notes[ball]
        if not roles[ball].on or math.isnan(note.distance):
            continue
        ux, uy = (balls[ball, 0] - wx) / note.distance, (balls[ball, 1] - wy) / note.distance
        sine = min(2.0 * radius * _THIN / note.distance, _THIN)
        cosine = math.sqrt(1.0 - sine * sine)
        for side in (-1.0, 1.0):
            dx, dy = ux * cosine - side * uy * sine, uy * cosine + side * ux * sine
            run = max(note.distance * cosine - 1.2 * radius, 0.0)
            x, y = wx + run * dx, wy + run * dy
            if not (
                off_the_cushion(table, x, y) and _is_clear(table, lie, wx, wy, dx, dy, run + radius)
            ):
                continue
            dx, dy = dx * _COS - side * dy * _SIN, dy * _COS + side * dx * _SIN
            x, y = x + 0.5 * radius * dx, y + 0.5 * radius * dy  # which is past the ball struck
            to_the_side = abs(((table.width - radius if dx > 0.0 else radius) - x) / (dx + 1e-12))
            to_the_end = abs(((table.length - radius if dy > 0.0 else radius) - y) / (dy + 1e-12))
            run = min(to_the_side, to_the_end)
            if not _is_clear(table, lie, x, y, dx, dy, run):
                continue
            x, y = x + run * dx, y + run * dy
            dx, dy = (-dx, dy) if to_the_side < to_the_end else (dx, -dy)
            if _is_clear(table, lie, x, y, dx, dy, 0.3 * table.length):
                near = 1.0 / (1.0 + note.distance)
                count, nearest = count + 1.0, max(nearest, near)
                to_baulk = max(to_baulk, -near * dy)
    return count, nearest, to_baulk


@shared
def measure_the_sight(
    table: Record,
    balls: Record,
    roles: Record,
    notes: Record,
    lie: Record,
    need: float,
    row: Record,
) -> None:
    """`need`, from 0 to 1, is how far the striker is from having an easy pot."""
    wx, wy = balls[0, 0], balls[0, 1]
    for ball in range(1, len(balls)):
        note = notes[ball]
        note.distance = gap_between(balls, 0, ball)
        note.angle = math.atan2(balls[ball, 1] - wy, balls[ball, 0] - wx)
        note.half = math.asin(min(2.0 * table.radius / note.distance, 1.0))
    plainest, widest, share, in_view, tight = 0, -9.0, 0.0, 0.0, 0.0
    for ball in range(1, len(balls)):
        if roles[ball].on and not math.isnan(balls[ball, 0]):
            width, cover = _in_view(roles, notes, ball)
            seen = max(width, 0.0) / (2.0 * notes[ball].half)
            share, in_view, tight = max(share, seen), in_view + seen, max(tight, cover)
            if width > widest:
                plainest, widest = ball, width
    if not plainest:
        return
    hidden, angle = need * (1.0 - share), notes[plainest].angle
    row.hidden, row.snookered = hidden, need * (widest <= 0.0)
    row.depth, row.tight = need * min(max(-widest, 0.0), 0.6), hidden * tight
    row.in_view, row.narrow_target = need * math.log1p(in_view), need * nearness(widest, 0.06)
    row.hampered_safety = need * awkwardness_at(
        table, balls, wx, wy, math.cos(angle), math.sin(angle)
    )
    if hidden > 0.0:
        best, every = _escapes(table, balls, roles, lie)
        row.best_escape, row.escapes = hidden * math.sqrt(best), hidden * math.sqrt(every)
    if widest > 0.0:
        count, nearest, to_baulk = _free_edges(table, balls, roles, notes, lie)
        row.free_edges, row.near_edge = need * math.log1p(count), need * nearest
        row.edge_to_baulk = need * to_baulk
