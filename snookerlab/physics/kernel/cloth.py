"""How the cloth wears away side spin, and how its nap bends a rolling ball's path."""

import math
from typing import Any

import numpy as np

from snookerlab.physics.kernel.jit import compiled
from snookerlab.physics.kernel.records import Record

CREEP = 4  # a rolling ball's side spin decays as its speed to this power (assumed)

# Sideways forces from the cloth's nap when `nap` is 1, as fractions of the rolling drag.
TWIST = 0.034  # on a ball with side; gives the inch of drift in a table length that players quote
LEAN = 0.012  # on any ball, towards the top cushion; assumed
STRETCH = 0.25  # the fraction of its speed that a ball loses before the nap's force is recomputed
LEAST_DRIFTING = 0.03  # m/s; below this speed the nap is ignored, for the last 4 mm of a roll


def side_after(side: Any, speed: Any, dt: Any, drag: float, decay: float) -> Any:
    """Return the side spin left after `dt` on a ball that rolls or rests. It takes arrays too.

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
    """Return the leftward acceleration that the cloth's nap gives a rolling ball."""
    slipping = table.spin_decay * speed / (CREEP * table.rolling)
    twist = math.copysign(min(abs(ball.wz) / slipping, 1.0), ball.wz)
    return table.nap * table.rolling * (LEAN * ball.vx - TWIST * twist * ball.vy) / speed


def side_before(side: Any, speed: Any, earlier: Any, drag: float, decay: float) -> Any:
    """Return the side spin that a ball now rolling at `speed` had at the speed `earlier`."""
    excess = np.maximum(np.abs(side), 1e-30) * CREEP * drag / (decay * speed)
    gripped = np.clip(speed * excess ** (-1 / (CREEP - 1)), speed, earlier)
    return side * (gripped / speed) ** CREEP + np.sign(side) * decay * (earlier - gripped) / drag
