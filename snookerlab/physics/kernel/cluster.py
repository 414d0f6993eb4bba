"""Contacts that overlap in time, as in a pack.

Two balls stay in contact for about 0.3 ms, in which the one struck crosses a rack's gaps. So
where a third ball is that near, the squeeze of every contact is followed in small steps, by
Hertz's law. Only the change of velocity and spin is kept: the balls are not moved, and the clock
does not run.
"""

import math

from snookerlab.physics.kernel.impacts import ball_friction, push_apart, slip_between
from snookerlab.physics.kernel.jit import compiled
from snookerlab.physics.kernel.motion import spin_at
from snookerlab.physics.kernel.records import POTTED, Record
from snookerlab.physics.kernel.timing import motion_at

CONTACT_TIME = 284e-6  # seconds that two balls touch at 1 m/s; it falls as speed ** -0.2
STIFFNESS = 0.625 / (CONTACT_TIME / 2.9433) ** 2.5  # Hertz stiffness per kg of ball
GENTLEST = 0.005  # m/s; a slower impact is treated as two balls alone, even in a pack
STEPS = 10  # time steps in the length of one contact
MOST_STEPS = 40 * STEPS
# The most friction impulse in one step, per unit of slip. 1/7 would stop the slip at once, but a
# ball may have several contacts acting on it.
_GRIP = 0.4 / 7


def damping(restitution: float) -> float:
    """Return the damping coefficient that gives two colliding balls this restitution."""
    loss = -math.log(restitution)
    return math.sqrt(2.5 * STIFFNESS) * loss / math.hypot(loss, math.pi)


@compiled
def _gather(
    balls: Record, members: Record, pairs: Record, table: Record, now: float, reach: float
) -> tuple[int, int]:
    """Add to `members` every ball within `reach` of a member, starting from the two colliding.

    Each such pair is written to `pairs`. Returns the numbers of members and of pairs.
    """
    count, paired, done = 2, 1, 0
    near = 2.0 * table.radius + reach
    while done < count:
        one = members[done]
        one.x, one.y, one.vx, one.vy = motion_at(balls[one.ball], now)
        for index in range(len(balls)):
            ball = balls[index]
            outside = (ball.left > one.x + near) | (ball.right < one.x - near)
            outside |= (ball.low > one.y + near) | (ball.high < one.y - near)
            if outside or index == one.ball or ball.phase == POTTED:
                continue
            x, y, _vx, _vy = motion_at(ball, now)
            x, y = x - one.x, y - one.y
            if x * x + y * y > near * near:
                continue
            place = 0
            while place < count and members[place].ball != index:
                place += 1
            if place == count:
                members[place].ball = index
                count += 1
            if place > done:
                # pairs[0] is kept for the two balls whose collision began this.
                pair, distance = pairs[paired if place > 1 else 0], math.sqrt(x * x + y * y)
                pair.one, pair.other, pair.nx, pair.ny = done, place, x / distance, y / distance
                pair.depth = min(2.0 * table.radius - distance, 0.0)
                pair.impact = pair.impulse = 0.0
                paired += place > 1
        done += 1
    return count, paired


@compiled
def _closing(one: Record, other: Record, pair: Record) -> float:
    return (one.vx - other.vx) * pair.nx + (one.vy - other.vy) * pair.ny


@compiled
def _step(members: Record, pairs: Record, table: Record, dt: float) -> bool:
    """Advance every contact by `dt`, and return whether any is still pressing or about to.

    Every force is worked out before any is applied, so the order of the balls does not matter.
    """
    busy = False
    for pair in pairs:
        one, other = members[pair.one], members[pair.other]
        closing = _closing(one, other, pair)
        pair.depth += closing * dt
        pair.push = 0.0
        busy |= pair.depth + max(closing, 0.0) * STEPS * dt > 0.0
        if pair.depth > 0.0:
            root = math.sqrt(pair.depth)
            force = STIFFNESS * pair.depth * root + table.damping * math.sqrt(root) * closing
            pair.push = max(force, 0.0) * dt
            pair.impulse += pair.push
            pair.impact = max(pair.impact, closing)
            across, up, slip = slip_between(one, other, pair.nx, pair.ny)
            # Ball friction falls with speed, and was measured with slip and impact speed rising
            # together. In a pack slip is small, so the larger of the two is assumed to count.
            speed = max(slip, pair.impact) if pair.other > 1 else slip
            most = ball_friction(table, speed) * pair.push
            grip = most / slip if most < _GRIP * slip else _GRIP
            pair.across, pair.up = -grip * across, -grip * up
    for pair in pairs:
        if pair.push > 0.0:
            one, other = members[pair.one], members[pair.other]
            push_apart(one, other, pair.nx, pair.ny, pair.push, pair.across, pair.up)
    return busy


@compiled
def _energy(members: Record) -> float:
    total = 0.0
    for ball in members:
        total += ball.vx**2 + ball.vy**2 + 0.4 * (ball.wx**2 + ball.wy**2 + ball.wz**2)
    return total


@compiled
def squeeze(
    balls: Record, first: int, second: int, closing: float, table: Record, cluster: Record
) -> bool:
    """Simulate a collision together with the balls close by, writing the outcome to `cluster`.

    Returns False if only the two balls are involved. They must already have been advanced to the
    instant of contact. `balls` is not changed.
    """
    if closing < GENTLEST or len(balls) == 2:
        return False
    members, now = cluster.members, balls[first].t
    members[0].ball, members[1].ball = first, second
    reach = CONTACT_TIME * closing**0.8  # how far the ball struck may go while they touch
    cluster.count, cluster.paired = _gather(balls, members, cluster.pairs, table, now, reach)
    if cluster.count == 2:
        return False
    members, pairs = members[: cluster.count], cluster.pairs[: cluster.paired]
    fastest = closing
    for member in members:
        member.wx, member.wy, member.wz = spin_at(balls[member.ball], table, now)
        fastest = max(fastest, math.sqrt(member.vx**2 + member.vy**2))
    pairs[0].impact = closing
    dt, before = CONTACT_TIME / STEPS * fastest**-0.2, _energy(members)
    for _ in range(MOST_STEPS):
        if not _step(members, pairs, table, dt):
            break
    # With perfectly elastic balls, the error of stepping could otherwise add energy.
    scale = min(math.sqrt(before / _energy(members)), 1.0)
    for member in members:
        member.vx, member.vy = scale * member.vx, scale * member.vy
        member.wx, member.wy, member.wz = scale * member.wx, scale * member.wy, scale * member.wz
    touched = 0
    for pair in pairs:
        touched += pair.impulse > 0.0
    return touched > 1 and pairs[0].impulse > 0.0
