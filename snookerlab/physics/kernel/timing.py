"""Finds the time at which a ball next touches something.

Balls, pocket holes and cushions are all convex, so the gap to one is never less than the gap to its
nearest tangent line, which is a quadratic in time. Stepping to the root of that quadratic cannot
pass over a contact, and closes in on one as fast as Newton's method.
"""

import math

from snookerlab.physics.kernel.jit import compiled
from snookerlab.physics.kernel.neighbours import first_of, near_the_path
from snookerlab.physics.kernel.records import NEVER, Record

CLOSING = 1e-12  # m/s; two things count as approaching only if they close faster than this
SKIN = 1e-10  # m; the search for a contact aims this far past it, so as not to stop just short
CREEP = 1e-13  # m; the least distance that a search step closes, so that time always advances
TOUCHING = 1e-8  # m; a predicted contact is ignored if the gap turns out wider than this
PATIENCE = 48  # the most steps in one search; the engine then searches again from the time reached


@compiled
def time_to_close(gap: float, rate: float, pull: float) -> float:
    """When a gap that changes at `rate`, and accelerates at `pull`, next closes."""
    if gap <= 0.0 and rate < -CLOSING:
        return 0.0
    if rate >= 0.0 and pull >= 0.0:
        return NEVER
    room = max(gap + SKIN, CREEP)
    discriminant = rate * rate - 2.0 * pull * room
    if discriminant < 0.0:
        return NEVER
    root = math.sqrt(discriminant)
    return 2.0 * room / (root - rate) if rate < 0.0 else (root + rate) / -pull


@compiled
def time_to_circle(
    x: float, y: float, vx: float, vy: float, ax: float, ay: float, radius: float, limit: float
) -> float:
    """When a point on a parabola enters a circle round the origin, if it does before `limit`."""
    t = 0.0
    for _ in range(PATIENCE):
        px, py = x + (vx + 0.5 * ax * t) * t, y + (vy + 0.5 * ay * t) * t
        rate, pull = (vx + ax * t) * px + (vy + ay * t) * py, ax * px + ay * py
        if rate >= 0.0 and rate + 0.5 * pull * (limit - t) >= 0.0:
            return NEVER  # they are moving apart until `limit`, so skip the square root
        distance = math.sqrt(px * px + py * py)
        step = time_to_close(distance - radius, rate / distance, pull / distance)
        if step == 0.0:
            break
        t += step
        if t > limit or t == NEVER:
            return NEVER
    return t


@compiled
def motion_at(ball: Record, now: float) -> tuple[float, float, float, float]:
    """Return a ball's (x, y, vx, vy) at time `now`, without changing the ball."""
    dt = now - ball.t
    return (
        ball.x + (ball.vx + 0.5 * ball.ax * dt) * dt,
        ball.y + (ball.vy + 0.5 * ball.ay * dt) * dt,
        ball.vx + ball.ax * dt,
        ball.vy + ball.ay * dt,
    )


@compiled
def approach(one: Record, other: Record, now: float) -> tuple[float, float, float, float]:
    """The distance between two balls, their closing speed, and the direction of the other."""
    x, y, vx, vy = motion_at(one, now)
    ox, oy, ovx, ovy = motion_at(other, now)
    distance = math.sqrt((ox - x) * (ox - x) + (oy - y) * (oy - y))
    nx, ny = (ox - x) / distance, (oy - y) / distance
    return distance, (vx - ovx) * nx + (vy - ovy) * ny, nx, ny


@compiled
def plan_meeting(lane: Record, balls: Record, index: int, table: Record, now: float) -> None:
    """Set a ball's `partner` and `due` to the next ball that it hits and the time of that.

    If it meets a cushion or changes its motion first, `partner` is -1 and `due` is that time.
    """
    ball = balls[index]
    reach = 2.0 * table.radius
    x, y, vx, vy = motion_at(ball, now)
    ball.due, ball.partner = ball.horizon, -1
    others = (near_the_path(lane, ball, reach) if len(balls) > 2 else (1 << len(balls)) - 1) & ~(
        1 << index
    )
    while others:
        j = first_of(others)
        other, others = balls[j], others & others - 1
        apart = (other.left > ball.right + reach) | (other.right < ball.left - reach)
        if apart | (other.low > ball.high + reach) | (other.high < ball.low - reach):
            continue
        limit = min(ball.due, other.horizon) - now
        if limit == NEVER:
            continue
        ox, oy, ovx, ovy = motion_at(other, now)
        wait = time_to_circle(
            x - ox, y - oy, vx - ovx, vy - ovy, ball.ax - other.ax, ball.ay - other.ay, reach, limit
        )
        if now + wait < ball.due:
            ball.due, ball.partner, ball.partner_turn = now + wait, j, other.turn
