"""What an impact does to velocity and spin. Impulses are per unit of ball mass."""

import math

from snookerlab.physics.kernel.jit import compiled
from snookerlab.physics.kernel.records import Record

# The cushion meets the ball at 7/5 of a radius: the sine and cosine of that contact's elevation.
S = 0.4
C = math.sqrt(1 - S * S)
SOFTENS_ABOVE = 2.3  # m/s into the cushion
STEPS = 4  # of impulse, in each of compression and restitution


@compiled
def slip_between(one: Record, other: Record, nx: float, ny: float) -> tuple[float, float, float]:
    """How two balls' surfaces slide at their contact: across, up, and the speed in all."""
    across = (one.vy - other.vy) * nx - (one.vx - other.vx) * ny + one.wz + other.wz
    up = (one.wx + other.wx) * ny - (one.wy + other.wy) * nx
    return across, up, math.sqrt(across * across + up * up)


@compiled
def ball_friction(table: Record, speed: float) -> float:
    if table.ball_friction >= 0.0:
        return table.ball_friction
    return 0.009951 + 0.108 * math.exp(-1.088 * speed)  # Alciatore, TP A.14


@compiled
def push_apart(
    one: Record, other: Record, nx: float, ny: float, push: float, across: float, up: float
) -> None:
    jx, jy = -push * nx - across * ny, -push * ny + across * nx
    one.vx += jx
    one.vy += jy
    other.vx -= jx
    other.vy -= jy
    for ball in (one, other):
        ball.wx += 2.5 * up * ny
        ball.wy -= 2.5 * up * nx
        ball.wz += 2.5 * across


@compiled
def collide(one: Record, other: Record, table: Record, nx: float, ny: float) -> None:
    """One impulse along the line of centres, and one of friction, which throws and spins."""
    closing = (one.vx - other.vx) * nx + (one.vy - other.vy) * ny
    push = 0.5 * (1.0 + table.ball_restitution) * closing
    across, up, slip = slip_between(one, other, nx, ny)
    most = ball_friction(table, slip) * push
    grip = most / slip if 7.0 * most < slip else 1.0 / 7.0  # a seventh of the slip stops it
    push_apart(one, other, nx, ny, push, -grip * across, -grip * up)


@compiled
def _friction(slip_x: float, slip_y: float, most: float) -> tuple[float, float]:
    """The impulse against a slip: `most`, or less where that would reverse it."""
    squared = slip_x * slip_x + slip_y * slip_y + 1e-200
    # Written so that the root and the division run side by side: a rebound waits on 16 of these.
    share = min(most / squared * math.sqrt(squared), 1.0 / 3.5)
    return share * slip_x, share * slip_y


@compiled
def rebound(ball: Record, table: Record, nx: float, ny: float) -> None:
    """The cushion model of Mathavan, Jackson and Parkin (2010); (nx, ny) points off the rubber.

    Here x runs along the cushion and y into it. Each step is half a push, the friction of cushion
    and cloth, and the other half. The work of every push is counted exactly and friction only
    takes energy away, so the ball cannot gain any.
    """
    vx, vy = ball.vy * nx - ball.vx * ny, -ball.vx * nx - ball.vy * ny
    wx, wy, wz = ball.wy * nx - ball.wx * ny, -ball.wx * nx - ball.wy * ny, ball.wz
    restitution = table.cushion_restitution
    if vy > SOFTENS_ABOVE:
        restitution *= (SOFTENS_ABOVE / vy) ** table.cushion_softening
    stored = 0.0  # twice the energy in the rubber
    rate, needed = C, 1.0 / C  # the speed lost to a unit of impulse, and its inverse
    for step in range(2 * STEPS):
        if step == STEPS:
            stored, vy = (stored + vy * vy) * restitution * restitution, 0.0
        # Steps are sized to end together with the compression, then with the restitution.
        if step < STEPS:
            impulse = max(vy, 0.0) * (1.0 / (STEPS - step)) * needed
        else:
            leaving = math.sqrt(vy * vy + max(stored, 0.0) * (1.0 / C) * rate)
            impulse = (leaving + vy) * (needed * (1.0 / (2 * STEPS - step)))
        half = 0.5 * C * impulse
        before = vy
        stored += half * (2.0 * vy - half)
        vy -= half

        along, down = _friction(vx + S * wy - C * wz, wx - S * vy, table.cushion_friction * impulse)
        vx -= along
        vy += S * down
        wx -= 2.5 * down
        wy -= 2.5 * S * along
        wz += 2.5 * C * along

        pressed = max(S * impulse + C * down, 0.0)
        along, into = _friction(vx - wy, vy + wx, table.cloth_friction * pressed)
        vx -= along
        vy -= into
        wx -= 2.5 * into
        wy += 2.5 * along

        stored += half * (2.0 * vy - half)
        vy -= half
        if impulse > 1e-200:
            lost = max(before - vy, 0.2 * impulse)
            rate, needed = lost * (1.0 / impulse), impulse / lost
    vy = -math.sqrt(max(vy * vy + stored, 0.0))
    ball.vx, ball.vy = -vx * ny - vy * nx, vx * nx - vy * ny
    ball.wx, ball.wy, ball.wz = -wx * ny - wy * nx, wx * nx - wy * ny, wz
