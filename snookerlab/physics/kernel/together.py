"""Applies the outcome of a collision among three or more balls, and logs each pair's impact."""

from snookerlab.physics.kernel.jit import compiled
from snookerlab.physics.kernel.motion import advance, begin_phase
from snookerlab.physics.kernel.records import BALL, Record
from snookerlab.physics.kernel.summary import note_contact, write_log


@compiled
def meet_together(
    balls: Record,
    cluster: Record,
    slots: Record,
    table: Record,
    summary: Record,
    log: Record,
    rows: int,
) -> tuple[int, int]:
    """Copy the velocities and spins worked out in `cluster` to the balls, and log the impacts.

    Returns the new number of log rows, and how many balls changed.
    """
    members, pairs = cluster.members, cluster.pairs[: cluster.paired]
    now, struck, changed = balls[members[0].ball].t, 0, 0
    for pair in pairs:
        if pair.impulse > 0.0:
            struck |= 1 << pair.one | 1 << pair.other
    for place in range(cluster.count):
        if struck >> place & 1:
            member = members[place]
            ball = balls[member.ball]
            advance(ball, table, now)
            ball.vx, ball.vy = member.vx, member.vy
            ball.wx, ball.wy, ball.wz = member.wx, member.wy, member.wz
            ball.turn += 1
            begin_phase(ball, table)
            cluster.changed[changed] = member.ball
            changed += 1
    for pair in pairs:
        if pair.impulse > 0.0:
            one, other = members[pair.one].ball, members[pair.other].ball
            if pair.other > 1:  # the caller has already recorded the contact of members 0 and 1
                note_contact(summary, balls, slots, table, one, other, pair.impact)
            rows = write_log(log, rows, balls[one], slots[one], BALL, slots[other], pair.impact)
            rows = write_log(log, rows, balls[other], slots[other], BALL, slots[one], pair.impact)
    return rows, changed
