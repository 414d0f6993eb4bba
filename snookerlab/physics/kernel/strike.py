"""The speed and spin that the cue gives the white."""

import math

from snookerlab.physics.kernel.jit import compiled
from snookerlab.physics.kernel.motion import begin_phase
from snookerlab.physics.kernel.records import Record

MISCUE_LIMIT = 0.5  # the furthest from centre that the tip can strike, in ball radii


@compiled
def strike(white: Record, table: Record, stroke: Record, aim: float) -> None:
    """Set the white's velocity and spin from a stroke.

    Side deflects the white off the line of aim (squirt), and with a raised cue makes it swerve. The
    formulas are from Alciatore's technical proofs A.31 and A.19.
    """
    side, top = MISCUE_LIMIT * stroke.side, MISCUE_LIMIT * stroke.top
    heading = math.radians(aim)
    if side != 0.0:
        depth = max(1.0 - side * side - top * top, 0.0)
        heading += math.atan(
            2.5 * side * math.sqrt(depth) / (1.0 + table.end_mass_ratio + 2.5 * depth)
        )
    x, y = math.cos(heading), math.sin(heading)
    spin = 2.5 * stroke.speed
    roll, swerve = spin * top, 0.0
    if stroke.elevation != 0.0:
        # The slate takes the downward part of the blow, but all of it spins the ball.
        elevation = math.radians(stroke.elevation)
        roll /= math.cos(elevation)
        swerve = spin * side * math.tan(elevation)
    white.vx, white.vy = stroke.speed * x, stroke.speed * y
    white.wx, white.wy, white.wz = swerve * x - roll * y, swerve * y + roll * x, spin * side
    begin_phase(white, table)
