"""Picks out the few balls that a moving one might meet, so that only those are timed exactly.

This is the broad phase of collision detection. A shot's `lane` keeps a copy of every ball's
bounding box, in a form that suits vector instructions. A set of balls is a bit mask.
"""

import math
from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import overload

from snookerlab.physics.kernel.jit import OPTIONS, compiled
from snookerlab.physics.kernel.records import NEVER, SLOTS, Record

_FAR_AWAY = 1e6
_ROUNDING = 1e-3  # m; this is far more than single precision can be out by


def first_of(mask: int) -> int:
    """The lowest index in a set of balls."""
    return int(mask & -mask).bit_length() - 1


@overload(first_of, jit_options=OPTIONS)
def _first_of_compiled(mask: Any) -> Any:
    def first(mask: Any) -> Any:
        return trailing_zeros(mask)

    return first


@compiled
def clear_boxes(lane: Record) -> None:
    for index in range(SLOTS):
        lane.x[index] = _FAR_AWAY


@compiled
def copy_box(lane: Record, index: int, ball: Record) -> None:
    lane.x[index], lane.y[index] = 0.5 * (ball.left + ball.right), 0.5 * (ball.low + ball.high)
    lane.across[index] = 0.5 * (ball.right - ball.left)
    lane.up[index] = 0.5 * (ball.high - ball.low)


@compiled
def near_the_path(lane: Record, ball: Record, reach: float) -> int:
    """The balls whose boxes may come within `reach` of this one's path, until its next event.

    It is the separating axis test, on the table's two axes and the normal to the path's chord.
    """
    span, reach = ball.horizon - ball.t if ball.horizon < NEVER else 0.0, reach + _ROUNDING
    dx, dy = ball.vx + 0.5 * ball.ax * span, ball.vy + 0.5 * ball.ay * span
    bow = 0.125 * span * span * abs(ball.vx * ball.ay - ball.vy * ball.ax)
    single, found = np.float32, np.int32(0)
    width, ux, uy = single(reach * math.sqrt(dx * dx + dy * dy) + bow), single(dx), single(dy)
    x, y = single(0.5 * (ball.left + ball.right)), single(0.5 * (ball.low + ball.high))
    across = single(0.5 * (ball.right - ball.left) + reach)
    up = single(0.5 * (ball.high - ball.low) + reach)
    start = single(ball.y * dx - ball.x * dy)
    for j in range(SLOTS):
        near = (abs(lane.x[j] - x) <= across + lane.across[j]) & (
            abs(lane.y[j] - y) <= up + lane.up[j]
        )
        aside = abs(lane.y[j] * ux - lane.x[j] * uy - start)
        near &= aside <= width + lane.across[j] * abs(uy) + lane.up[j] * abs(ux)
        found = np.int32(found | np.int32(near) << j)
    return int(found)
