"""What the cloth does to side, and what its nap does to a rolling ball."""

import math
from typing import Any

import numpy as np

from snookerlab.physics.kernel.jit import compiled
from snookerlab.physics.kernel.records import Record

CREEP = 4  # side falls as this power of a rolling ball's speed; assumed

# The pull of a nap of 1, as shares of the rolling drag.
TWIST = 0.034  # on a ball with side; set to give the inch in a length that players quote
LEAN = 0.012  # on any ball, towards the top cushion; assumed
STRETCH = 0.25  # the share of its speed that a ball loses before the pull is worked out again
LEAST_DRIFTING = 0.03  # m/s; from here a ball rolls its last 4 mm straight


def side_after(side: Any, speed: Any, dt: Any, drag: float, decay: float) -> Any:
    """The side left on a ball that rolls or rests, for numbers or arrays.

    While it spins fast for its pace, the whole patch under it slips, and side falls at the
    measured rate. After that the fibres only bend as they pass through the patch, so the loss
    goes as side over speed. A sliding ball loses none, as its friction all opposes the slide.
    """
    excess = np.abs(side) - speed * (decay / (CREEP * drag))
    slipping = excess / (decay * (1.0 - (speed > 0.0) / CREEP))
    slipping = np.minimum(np.maximum(slipping, 0.0), dt)
    slowed = np.maximum(speed - drag * dt, 0.0) / np.maximum(speed - drag * slipping, 1e-30)
    kept = np.maximum(slowed**CREEP, slipping == dt)
    return np.copysign(np.maximum(np.abs(side) - decay * slipping, 0.0) * kept, side)


side_left = compiled(side_after)


@compiled
def nap_pull(ball: Record, table: Record, speed: float) -> float:
    """The acceleration to a rolling ball's left. The nap lies from baulk to the top cushion."""
    slipping = table.spin_decay * speed / (CREEP * table.rolling)
    twist = math.copysign(min(abs(ball.wz) / slipping, 1.0), ball.wz)
    return table.nap * table.rolling * (LEAN * ball.vx - TWIST * twist * ball.vy) / speed


def side_before(side: Any, speed: Any, earlier: Any, drag: float, decay: float) -> Any:
    """The reverse of `side_after`: what a rolling ball had when its speed was `earlier`."""
    excess = np.maximum(np.abs(side), 1e-30) * CREEP * drag / (decay * speed)
    gripped = np.clip(speed * excess ** (-1 / (CREEP - 1)), speed, earlier)
    return side * (gripped / speed) ** CREEP + np.sign(side) * decay * (earlier - gripped) / drag
