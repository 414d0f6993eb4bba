"""The aim that sends an object ball along a given line, allowing for squirt, swerve and throw.

On open cloth the white's path turns rigidly with the aim. So one path, struck along +x, serves
for every aim: follow it out to the ghost ball's distance, and turn it to pass through there.
The nap does not turn with it, so on a napped cloth each iteration strikes along the latest aim.
Points and directions are complex numbers here.
"""

import math
from typing import Any

import numpy as np
from numba import types
from numpy.typing import ArrayLike

from snookerlab.common.geometry import Floats, Point
from snookerlab.model.table import Table, without_nap
from snookerlab.physics.kernel import records
from snookerlab.physics.kernel.impacts import collide
from snookerlab.physics.kernel.jit import compiled, folded
from snookerlab.physics.kernel.motion import advance, end_phase, place
from snookerlab.physics.kernel.records import RESTING, Record, record_type
from snookerlab.physics.kernel.strike import strike
from snookerlab.physics.kernel.timing import motion_at
from snookerlab.physics.loader import EntryPoint, Function, array_of
from snookerlab.physics.packing import Records, pack_strokes, pack_table

ROUNDS = 12
SETTLED = 1e-5  # radians; the iteration stops once the object ball's line is this accurate
NEARLY_TOUCHING = 0.02  # m between the balls, within which throw can outweigh the cut
_CUT_STEP, _CUT_STEPS = math.radians(4), 22
# When the balls nearly touch, a cut costs this many radians / cos(cut), so thick contacts win ties.
_CUT_COST = math.radians(0.3)

# The aim that sends a ball along a line, the white's speed (`arrival`) and spin (`roll`, 1 when
# rolling) at the contact, and the object ball's speed once it rolls.
SIGHT = record_type("aim arrival roll object_speed", possible="?")


@compiled
def _size(z: complex) -> float:
    return math.sqrt(z.real * z.real + z.imag * z.imag)


@compiled
def _unit(z: complex) -> complex:
    return z * (1.0 / (_size(z) + 1e-300))


@compiled
def _advance_to_distance(white: Record, table: Record, distance: float) -> None:
    """Advance the white until it is `distance` from the origin (by Newton's method), or stops."""
    while white.phase != RESTING:
        x, y, _vx, _vy = motion_at(white, white.phase_end)
        if x * x + y * y < distance * distance:
            advance(white, table, white.phase_end)
            end_phase(white, table)
            continue
        early, late, t = white.t, white.phase_end, white.t
        for _ in range(40):
            x, y, vx, vy = motion_at(white, t)
            reached = math.sqrt(x * x + y * y)
            if abs(reached - distance) < 1e-7:
                break
            early, late = (t, late) if reached < distance else (early, t)
            outward = (x * vx + y * vy) / reached if reached > 0.0 else _size(complex(vx, vy))
            t += (distance - reached) / outward
            if not early < t < late:
                t = 0.5 * (early + late)
        advance(white, table, t)
        return


@compiled
def _try_contact(
    table: Record,
    stroke: Record,
    centres: complex,
    normal: complex,
    turn: complex,
    balls: Record,
    sight: Record,
) -> tuple[complex, complex]:
    """The aim that hits the ball with their centres along `normal`, and the way the ball then goes.

    Both are unit complex numbers, but the second is 0 if the white does not reach the ball.
    """
    white, target = balls[0], balls[1]
    ghost = centres - 2.0 * table.radius * normal
    place(white, 0.0, 0.0)
    place(target, 0.0, 0.0)
    struck = turn if table.nap > 0.0 else complex(1.0, 0.0)
    aim = math.degrees(math.atan2(struck.imag, struck.real)) if table.nap > 0.0 else 0.0
    strike(white, table, stroke, aim)
    _advance_to_distance(white, table, _size(ghost))
    swing = _unit(ghost) * _unit(complex(white.x + 1e-300, -white.y))
    contact = normal * swing.conjugate()
    sight.arrival = _size(complex(white.vx, white.vy))
    sight.roll, sight.object_speed = 1.0, 0.0
    if white.vx * contact.real + white.vy * contact.imag <= 1e-9:
        return struck * swing, complex(0.0, 0.0)
    sight.roll = (white.wy * white.vx - white.wx * white.vy) / sight.arrival**2
    collide(white, target, table, contact.real, contact.imag)
    rolling = complex(5.0 * target.vx + 2.0 * target.wy, 5.0 * target.vy - 2.0 * target.wx)
    sight.object_speed = _size(rolling) / 7.0
    return struck * swing, _unit(rolling) * swing


@folded
def _sight(
    table: Record,
    stroke: Record,
    centres: complex,
    line: complex,
    balls: Record,
    sight: Record,
    within: float,
) -> None:
    ahead = _unit(centres)
    # `finest` is the cosine of the widest angle from `ahead` at which the balls can touch.
    finest = min(2.0 * table.radius / _size(centres), 1.0)
    normal, turn = line, ahead
    for _ in range(ROUNDS):
        relative = normal * ahead.conjugate()
        sight.possible = relative.real > finest
        if not sight.possible:
            aside = math.copysign(math.sqrt(1.0 - finest * finest), relative.imag)
            normal = ahead * complex(finest, aside)
        before = turn
        turn, sent = _try_contact(table, stroke, centres, normal, turn, balls, sight)
        if sight.object_speed == 0.0:
            break
        error, swing = line * sent.conjugate(), turn * before.conjugate()
        if abs(error.imag) < within and (table.nap == 0.0 or abs(swing.imag) < 100 * SETTLED):
            break
        normal = _unit(normal * error)
    sight.aim = math.degrees(math.atan2(turn.imag, turn.real))


@compiled
def _off_line(
    table: Record,
    stroke: Record,
    centres: complex,
    line: complex,
    cut: float,
    balls: Record,
    sight: Record,
) -> float:
    """Radians by which this cut sends the ball to the left of the wanted direction `line`."""
    ahead = _unit(centres)
    turned = cut - math.asin(min(2.0 * table.radius / _size(centres), 1.0) * math.sin(cut))
    normal = ahead * complex(math.cos(turned), math.sin(turned))
    turn, sent = _try_contact(table, stroke, centres, normal, ahead, balls, sight)
    sight.aim = math.degrees(math.atan2(turn.imag, turn.real))
    error = (sent if sight.object_speed > 0.0 else normal) * line.conjugate()
    return math.atan2(error.imag, error.real)


@folded
def _sight_from_close(
    table: Record, stroke: Record, centres: complex, line: complex, balls: Record, sight: Record
) -> None:
    """Find the aim for a nearly touching ball, by scanning every cut and then bisecting.

    Throw is so strong here that several cuts may send the ball along `line`, or none exactly.
    """
    best, least, crosses, before = 0.0, math.inf, False, 0.0
    for step in range(-_CUT_STEPS, _CUT_STEPS + 1):
        cut = step * _CUT_STEP
        off = _off_line(table, stroke, centres, line, cut, balls, sight)
        crossed = off * before < 0.0 and abs(off) < 1.0
        cost = (0.0 if crossed else abs(off)) + _CUT_COST / math.cos(cut - crossed * _CUT_STEP / 2)
        if cost < least:
            best, least, crosses = cut, cost, crossed
        before = off
    at_best = _off_line(table, stroke, centres, line, best, balls, sight)
    sight.possible, other = crosses, best - _CUT_STEP
    for _ in range(ROUNDS if crosses else 0):
        middle = 0.5 * (best + other)
        if _off_line(table, stroke, centres, line, middle, balls, sight) * at_best > 0.0:
            best = middle
        else:
            other = middle


@folded
def sight_all(arguments: tuple[Record, ...]) -> None:
    """Fill `sights` with the aim that sends the ball at (x, y) along each wanted line.

    The wanted line, in degrees, is passed in each stroke's `aim` field.
    """
    tables, strokes, x, y, within, balls, sights = arguments
    for index in range(len(strokes)):
        stroke = strokes[index]
        heading = math.radians(stroke.aim)
        line = complex(math.cos(heading), math.sin(heading))
        table, centres = tables[0], complex(x - stroke.x, y - stroke.y)
        if _size(centres) < 2.0 * table.radius + NEARLY_TOUCHING:
            _sight_from_close(table, stroke, centres, line, balls, sights[index])
        else:
            _sight(table, stroke, centres, line, balls, sights[index], within)


def _sight_entry(digest: str) -> Function:
    def sight(arguments: Any) -> None:
        if digest:
            sight_all(arguments)

    return sight


_sight_compiled = EntryPoint(
    _sight_entry,
    (
        array_of(records.TABLE),
        array_of(records.STROKE),
        types.float64,
        types.float64,
        types.float64,
        array_of(records.BALL_STATE),
        array_of(SIGHT),
    ),
    __file__,
)


def sight(
    table: Table,
    ball: Point,
    white: ArrayLike,
    line: ArrayLike,
    *,
    within: float = SETTLED,
    **strokes: Any,
) -> Records:
    """For each stroke, the aim that sends the ball at `ball` in the direction `line` (degrees)."""
    places = np.asarray(white)
    packed = pack_strokes(aim=line, x=places[..., 0], y=places[..., 1], **strokes)
    return sights_for(pack_table(table), packed, ball, within)


def sights_for(table: Records, strokes: Records, ball: Point, within: float) -> Records:
    """`sight` for a packed table, and strokes whose `aim` holds the wanted line."""
    sights, scratch = np.empty(strokes.size, SIGHT), np.zeros(2, records.BALL_STATE)
    _sight_compiled(table, strokes.reshape(-1), *map(float, ball), within, scratch, sights)
    return sights.reshape(strokes.shape)


def squirt(table: Table, strokes: Records) -> Floats:
    """Degrees to the left of its aim at which each stroke sets off."""
    # A level cue gives no swerve, so the aim that pots a distant straight ball cancels the squirt.
    spin: dict[str, Any] = {"side": strokes["side"], "top": strokes["top"]}
    return -sight(without_nap(table), (5.0, 0.0), (0.0, 0.0), 0.0, speed=5.0, **spin)["aim"]
