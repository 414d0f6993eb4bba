"""What an impact does to velocity and spin. Impulses are per unit of ball mass."""

import math

from snookerlab.physics.kernel.jit import compiled
from snookerlab.physics.kernel.records import Record


@compiled
def slip_between(one: Record, other: Record, nx: float, ny: float) -> tuple[float, float, float]:
    """Return the slip between two balls' surfaces at contact: horizontal, vertical and total."""
    across = (one.vy - other.vy) * nx - (one.vx - other.vx) * ny + one.wz + other.wz
    up = (one.wx + other.wx) * ny - (one.wy + other.wy) * nx
    return across, up, math.sqrt(across * across + up * up)


@compiled
def ball_friction(table: Record, speed: float) -> float:
    if table.ball_friction >= 0.0:
        return table.ball_friction
    # Dr Dave Alciatore's fit to measured ball friction, from his technical proof A.14.
    return 0.009951 + 0.108 * math.exp(-1.088 * speed)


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
    """Apply a collision to two balls: an impulse along (nx, ny), and friction across it."""
    closing = (one.vx - other.vx) * nx + (one.vy - other.vy) * ny
    push = 0.5 * (1.0 + table.ball_restitution) * closing
    across, up, slip = slip_between(one, other, nx, ny)
    most = ball_friction(table, slip) * push
    # Friction is capped at an impulse of slip / 7, which is enough to stop the slip.
    grip = most / slip if 7.0 * most < slip else 1.0 / 7.0
    push_apart(one, other, nx, ny, push, -grip * across, -grip * up)
