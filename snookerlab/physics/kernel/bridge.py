"""How much a cushion or a ball behind the white gets in the way. The distances are assumptions."""

import math

from snookerlab.physics.kernel.jit import compiled
from snookerlab.physics.kernel.records import Record

CUSHION_ROOM = 0.15  # m of cloth behind the white, with which a cushion no longer matters
BALL_ROOM = 0.25  # the same, for a ball under the line of the cue
CUE_RADIUS = 0.008


@compiled
def awkwardness(table: Record, balls: Record, x: float, y: float, dx: float, dy: float) -> float:
    """0 with room to bridge, and 1 touching. The first of `balls`, the white, is not read."""
    radius = table.radius
    across = (x if dx > 0.0 else table.width - x) - radius
    along = (y if dy > 0.0 else table.length - y) - radius
    behind = min(max(across, 0.0) / (abs(dx) + 1e-9), max(along, 0.0) / (abs(dy) + 1e-9))
    awkward = 1.0 - behind / CUSHION_ROOM
    for index in range(1, len(balls)):
        bx, by = balls[index, 0] - x, balls[index, 1] - y
        back = -(bx * dx + by * dy)
        if back > 0.0 and abs(by * dx - bx * dy) < radius + CUE_RADIUS:
            awkward = max(awkward, 1.0 - (back - 2.0 * radius) / BALL_ROOM)
    return min(max(awkward, 0.0), 1.0)


@compiled
def bridge_all(tables: Record, balls: Record, strokes: Record, awkward: Record) -> None:
    for index in range(len(strokes)):
        stroke = strokes[index]
        aim = math.radians(stroke.aim)
        awkward[index] = awkwardness(
            tables[0], balls, stroke.x, stroke.y, math.cos(aim), math.sin(aim)
        )
