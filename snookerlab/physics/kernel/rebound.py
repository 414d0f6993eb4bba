"""The cushion model of Mathavan, Jackson and Parkin (2010), for several balls at once.

Here x runs along the cushion and y into it. Each step is half a push, the friction of cushion
and cloth, and the other half. The work of every push is counted exactly and friction only takes
energy away, so the ball cannot gain any. One ball's steps wait on each other's roots and divisions,
so those of different shots share them in vector lanes.
"""

import math

from snookerlab.physics.kernel.jit import compiled
from snookerlab.physics.kernel.records import LANES, Record

# The cushion meets the ball at 7/5 of a radius: the sine and cosine of that contact's elevation.
S = 0.4
C = math.sqrt(1 - S * S)
SOFTENS_ABOVE = 2.3  # m/s into the cushion
STEPS = 4  # of impulse, in each of compression and restitution


@compiled
def enter(waiting: Record, n: int, ball: Record, table: Record, nx: float, ny: float) -> None:
    """Put a ball in lane `n`. (nx, ny) points off the rubber."""
    into = -ball.vx * nx - ball.vy * ny
    waiting.vx[n], waiting.vy[n] = ball.vy * nx - ball.vx * ny, into
    waiting.wx[n], waiting.wy[n] = ball.wy * nx - ball.wx * ny, -ball.wx * nx - ball.wy * ny
    waiting.wz[n], waiting.keeps[n] = ball.wz, table.cushion_restitution
    if into > SOFTENS_ABOVE:
        waiting.keeps[n] *= (SOFTENS_ABOVE / into) ** table.cushion_softening
    waiting.stored[n] = 0.0  # twice the energy in the rubber
    waiting.rate[n], waiting.needed[n] = C, 1.0 / C  # speed lost to a unit impulse, and its inverse


@compiled
def leave(waiting: Record, n: int, ball: Record, nx: float, ny: float) -> None:
    vx, wx, wy = waiting.vx[n], waiting.wx[n], waiting.wy[n]
    vy = -math.sqrt(max(waiting.vy[n] * waiting.vy[n] + waiting.stored[n], 0.0))
    ball.vx, ball.vy = -vx * ny - vy * nx, vx * nx - vy * ny
    ball.wx, ball.wy, ball.wz = -wx * ny - wy * nx, wx * nx - wy * ny, waiting.wz[n]


@compiled
def _friction(slip_x: float, slip_y: float, most: float) -> tuple[float, float]:
    """The impulse against a slip: `most`, or less where that would reverse it."""
    squared = slip_x * slip_x + slip_y * slip_y + 1e-200
    # Written so that the root and the division run side by side.
    share = min(most / squared * math.sqrt(squared), 1.0 / 3.5)
    return share * slip_x, share * slip_y


@compiled
def rebound(waiting: Record, lanes: int, table: Record) -> None:
    """Idle lanes are worked too, unless there is only one shot. Nothing reads them."""
    rubber, cloth = table.cushion_friction, table.cloth_friction
    for step in range(2 * STEPS):
        # Steps are sized to end together with the compression, then with the restitution.
        part = 1.0 / (STEPS - step % STEPS)
        for n in range(min(lanes, LANES)):
            vx, vy, wx, wy = waiting.vx[n], waiting.vy[n], waiting.wx[n], waiting.wy[n]
            stored, rate, needed = waiting.stored[n], waiting.rate[n], waiting.needed[n]
            keeps = waiting.keeps[n]
            if step == STEPS:
                stored, vy = (stored + vy * vy) * keeps * keeps, 0.0
            if step < STEPS:
                impulse = max(vy, 0.0) * part * needed
            else:
                leaving = math.sqrt(vy * vy + max(stored, 0.0) * (1.0 / C) * rate)
                impulse = (leaving + vy) * (needed * part)
            half = 0.5 * C * impulse
            before = vy
            stored += half * (2.0 * vy - half)
            vy -= half

            along, down = _friction(vx + S * wy - C * waiting.wz[n], wx - S * vy, rubber * impulse)
            vx -= along
            vy += S * down
            wx -= 2.5 * down
            wy -= 2.5 * S * along
            waiting.wz[n] += 2.5 * C * along

            along, into = _friction(vx - wy, vy + wx, cloth * max(S * impulse + C * down, 0.0))
            vx -= along
            vy -= into
            wx -= 2.5 * into
            wy += 2.5 * along

            stored += half * (2.0 * vy - half)
            vy -= half
            if impulse > 1e-200:
                lost = max(before - vy, 0.2 * impulse)
                rate, needed = lost * (1.0 / impulse), impulse / lost
            waiting.vx[n], waiting.vy[n], waiting.wx[n], waiting.wy[n] = vx, vy, wx, wy
            waiting.stored[n], waiting.rate[n], waiting.needed[n] = stored, rate, needed
