"""How much a cushion or a ball behind the white gets in the way. The distances are assumptions."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from snookerlab.common.geometry import Floats
from snookerlab.model.position import Position
from snookerlab.physics.kernel.jit import compiled
from snookerlab.physics.kernel.records import STROKE, TABLE, Record
from snookerlab.physics.loader import EntryPoint, Function, array_of
from snookerlab.physics.packing import pack_position, pack_strokes

CUSHION_ROOM = 0.15  # m of cloth behind the white, with which a cushion no longer matters
BALL_ROOM = 0.25  # the same, for a ball under the line of the cue
CUE_RADIUS = 0.008


@compiled
def awkwardness_at(table: Record, balls: Record, x: float, y: float, dx: float, dy: float) -> float:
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
        awkward[index] = awkwardness_at(
            tables[0], balls, stroke.x, stroke.y, math.cos(aim), math.sin(aim)
        )


def _bridge_entry(digest: str) -> Function:
    def bridge(arguments: Any) -> None:
        if digest:
            bridge_all(*arguments)

    return bridge


_bridge_compiled = EntryPoint(
    _bridge_entry,
    (
        array_of(TABLE),
        array_of(float, 2),
        array_of(STROKE),
        array_of(float),
    ),
    __file__,
)


def awkwardness(position: Position, white: ArrayLike, aim: ArrayLike) -> Floats:
    """0 with room to bridge, rising to 1 when the white touches a cushion or ball behind it."""
    places, layout = np.asarray(white), pack_position(position)
    strokes = pack_strokes(aim=aim, x=places[..., 0], y=places[..., 1])
    awkward = np.empty(strokes.size)
    _bridge_compiled(layout.table, layout.start, strokes.reshape(-1), awkward)
    return awkward.reshape(strokes.shape)
