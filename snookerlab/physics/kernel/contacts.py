"""Impacts as the engine applies them, lasting contact included.

A ball that spin keeps pressing against another, or against a cushion, would bounce ever faster
and stop the clock. So each contact is left just fast enough to stay open for about a
millisecond, and a push becomes a run of hops under a micrometre high. Balls are never moved to
make room.
"""

from snookerlab.physics.kernel.impacts import collide
from snookerlab.physics.kernel.jit import compiled
from snookerlab.physics.kernel.motion import begin_phase
from snookerlab.physics.kernel.records import Record

# S; half the time for which a ball pressed against something is made to bounce clear.
HALF_HOP = 0.0005
# M/s; the least speed at which two balls part, so that impacts cannot repeat for ever.
LEAST_PARTING = 1e-4
LEAST_REBOUND = 1e-7  # m/s; the least speed at which a ball leaves a cushion
NAPPED_REBOUND = 5e-5  # m/s added per unit of nap, which can push a ball back to the cushion


@compiled
def _pressing(ball: Record, nx: float, ny: float) -> float:
    """Return the speed along (nx, ny) that cloth friction will add within HALF_HOP seconds."""
    return (ball.ax * nx + ball.ay * ny) * min(ball.phase_end - ball.t, HALF_HOP)


@compiled
def _nudge(ball: Record, table: Record, dvx: float, dvy: float) -> None:
    ball.vx += dvx
    ball.vy += dvy
    begin_phase(ball, table)


@compiled
def meet_ball(one: Record, other: Record, table: Record, nx: float, ny: float) -> None:
    """Collide two balls and make sure that they part. (nx, ny) points from `one` to `other`."""
    collide(one, other, table, nx, ny)
    begin_phase(one, table)
    begin_phase(other, table)
    parting = (other.vx - one.vx) * nx + (other.vy - one.vy) * ny
    needed = max(_pressing(one, nx, ny) - _pressing(other, nx, ny), LEAST_PARTING)
    if parting < needed:
        each = 0.5 * (needed - parting)
        _nudge(one, table, -each * nx, -each * ny)
        _nudge(other, table, each * nx, each * ny)


@compiled
def leave_cushion(ball: Record, table: Record, nx: float, ny: float) -> None:
    """Make sure that a ball which has just rebounded moves clear, along the normal (nx, ny)."""
    begin_phase(ball, table)
    least = LEAST_REBOUND + NAPPED_REBOUND * table.nap
    lacking = max(-_pressing(ball, nx, ny), least) - (ball.vx * nx + ball.vy * ny)
    if lacking > 0.0:
        _nudge(ball, table, lacking * nx, lacking * ny)
