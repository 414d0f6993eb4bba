"""The cushion model of Mathavan, Jackson and Parkin (2010), for several balls at once.

Here x runs along the cushion and y into it. Each step applies half of the cushion's impulse, then
friction from cushion and cloth, then the other half. The impulse's work is counted exactly and
friction only removes energy, so a ball cannot gain any. Balls from different shots are stepped
together so that the processor can use vector instructions.
"""

import math

from snookerlab.physics.kernel.jit import compiled
from snookerlab.physics.kernel.records import LANES, Record

# The cushion meets the ball at 7/5 of a radius: the sine and cosine of that contact's elevation.
S = 0.4
C = math.sqrt(1 - S * S)
SOFTENS_ABOVE = 2.3  # m/s into the cushion, above which its restitution falls
STEPS = 4  # impulse steps while the cushion compresses, and as many again while it recovers


@compiled
def enter(waiting: Record, n: int, ball: Record, table: Record, nx: float, ny: float) -> None:
    """Copy a ball into column `n` of `waiting`, in the axes of a cushion with normal (nx, ny)."""
    into = -ball.vx * nx - ball.vy * ny
    waiting.vx[n], waiting.vy[n] = ball.vy * nx - ball.vx * ny, into
    waiting.wx[n], waiting.wy[n] = ball.wy * nx - ball.wx * ny, -ball.wx * nx - ball.wy * ny
    waiting.wz[n], waiting.keeps[n] = ball.wz, table.cushion_restitution
    if into > SOFTENS_ABOVE:
        waiting.keeps[n] *= (SOFTENS_ABOVE / into) ** table.cushion_softening
    waiting.stored[n] = 0.0  # twice the energy stored in the rubber, per unit of ball mass
    # Speed into the cushion lost per unit of impulse, and the inverse of that.
    waiting.rate[n], waiting.needed[n] = C, 1.0 / C


@compiled
def leave(waiting: Record, n: int, ball: Record, nx: float, ny: float) -> None:
    vx, wx, wy = waiting.vx[n], waiting.wx[n], waiting.wy[n]
    vy = -math.sqrt(max(waiting.vy[n] * waiting.vy[n] + waiting.stored[n], 0.0))
    ball.vx, ball.vy = -vx * ny - vy * nx, vx * nx - vy * ny
    ball.wx, ball.wy, ball.wz = -wx * ny - wy * nx, wx * nx - wy * ny, waiting.wz[n]


@compiled
def _friction(slip_x: float, slip_y: float, most: float) -> tuple[float, float]:
    """Return a friction impulse along the slip: `most`, or less if that would reverse the slip."""
    squared = slip_x * slip_x + slip_y * slip_y + 1e-200
    # This form lets the processor do the square root and the division in parallel.
    share = min(most / squared * math.sqrt(squared), 1.0 / 3.5)
    return share * slip_x, share * slip_y


@compiled
def rebound(waiting: Record, lanes: int, table: Record) -> None:
    """Bounce the first `lanes` balls in `waiting` off their cushions, in place.

    Unused columns are computed too, which is harmless because nothing reads them.
    """
    rubber, cloth = table.cushion_friction, table.cloth_friction
    for step in range(2 * STEPS):
        # Each step takes an equal part of what is left of the compression, or of the recovery.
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
