"""What gets in the way of cueing: a cushion or ball behind the white, or a long reach.

The distances are assumptions.
"""

import math
from typing import Any

import numpy as np
from numba import types
from numpy.typing import ArrayLike, NDArray

from snookerlab.common.geometry import Floats
from snookerlab.model.position import Position
from snookerlab.physics.kernel.jit import compiled, folded
from snookerlab.physics.kernel.records import STROKE, TABLE, Record
from snookerlab.physics.kernel.strike import MISCUE_LIMIT
from snookerlab.physics.loader import EntryPoint, Function, array_of, plain
from snookerlab.physics.packing import Layout, Records, pack_position, pack_strokes

CUSHION_ROOM = 0.15  # m; a cushion this far behind the white no longer hampers the bridge
BALL_ROOM = 0.25  # m; a ball under the cue this far behind the white no longer hampers it
CUE_RADIUS = 0.008
# A player's hips are this far behind the white, and this far to the side away from the cue hand.
HIPS_BEHIND, HIPS_ASIDE = 1.4, 0.25
CUSHION_HEIGHT = 1.4  # ball radii
LEVEL = 6.0  # degrees; a cue that needs less elevation than this is treated as level
STEEPEST_BRIDGE = 60.0
HIGH_TIP = 0.7  # the lowest tip height (`top`) possible with the white tight on a cushion or ball
STRETCH = 0.15  # m that a player's hips can lean over the cushion before the rest is needed
NEEDS_THE_REST = 0.5  # the share of that stretch from which a stroke is said to need the rest


@compiled
def awkwardness_at(table: Record, balls: Record, x: float, y: float, dx: float, dy: float) -> float:
    """How hampered the bridge is: 0 with room, up to 1 with a cushion or ball touching behind.

    The white is at (x, y), aimed along (dx, dy). Its own row of `balls`, the first, is ignored.
    """
    radius = table.radius
    across = (x if dx > 0.0 else table.width - x) - radius
    along = (y if dy > 0.0 else table.length - y) - radius
    behind = min(max(across, 0.0) / (abs(dx) + 1e-9), max(along, 0.0) / (abs(dy) + 1e-9))
    awkward = 1.0 - behind / CUSHION_ROOM
    for index in range(1, len(balls)):
        bx, by = balls[index, 0] - x, balls[index, 1] - y
        back = -(bx * dx + by * dy)
        if min(back, radius + CUE_RADIUS - abs(by * dx - bx * dy)) > 0.0:
            awkward = max(awkward, 1.0 - (back - 2.0 * radius) / BALL_ROOM)
    return min(max(awkward, 0.0), 1.0)


@compiled
def slope_at(
    table: Record, balls: Record, x: float, y: float, dx: float, dy: float, side: float, top: float
) -> float:
    """The tangent of the least elevation at which the cue clears all that is behind the white."""
    radius = table.radius
    right, up = MISCUE_LIMIT * radius * side, MISCUE_LIMIT * radius * top
    across = (x if dx > 0.0 else table.width - x) / (abs(dx) + 1e-9)
    along = (y if dy > 0.0 else table.length - y) / (abs(dy) + 1e-9)
    rise = (CUSHION_HEIGHT - 1.0) * radius + CUE_RADIUS - up
    slope = rise / max(min(across, along), radius)
    for index in range(1, len(balls)):
        bx, by = balls[index, 0] - x, balls[index, 1] - y
        back = -(bx * dx + by * dy)
        room = (radius + CUE_RADIUS) ** 2 - (by * dx - bx * dy + right) ** 2
        if min(back, room) > 0.0:
            sine = min((math.sqrt(room) - up) / back, math.sin(math.radians(STEEPEST_BRIDGE)))
            slope = max(slope, sine / math.sqrt(1.0 - sine * sine))
    return slope if slope > math.tan(math.radians(LEVEL)) else 0.0


@compiled
def rest_needed(table: Record, x: float, y: float, dx: float, dy: float, hand: float) -> float:
    """How much the rest is needed, from 0 to 1. `hand` is 1 if right-handed and -1 if left."""
    x -= HIPS_BEHIND * dx + hand * HIPS_ASIDE * dy
    y -= HIPS_BEHIND * dy - hand * HIPS_ASIDE * dx
    return min(max(min(x, y, table.width - x, table.length - y) / STRETCH, 0.0), 1.0)


@folded
def bridge_all(arguments: tuple[Record, ...]) -> None:
    tables, balls, strokes, hand, found = arguments
    for index in range(len(strokes)):
        stroke = strokes[index]
        aim = math.radians(stroke.aim)
        dx, dy = math.cos(aim), math.sin(aim)
        found[0, index] = awkwardness_at(tables[0], balls, stroke.x, stroke.y, dx, dy)
        found[1, index] = rest_needed(tables[0], stroke.x, stroke.y, dx, dy, hand)
        found[2, index] = slope_at(
            tables[0], balls, stroke.x, stroke.y, dx, dy, stroke.side, stroke.top
        )


def _bridge_entry(digest: str) -> Function:
    def bridge(arguments: Any) -> None:
        if digest:
            bridge_all(arguments)

    return bridge


_bridge_compiled = EntryPoint(
    _bridge_entry,
    (array_of(TABLE), array_of(float, 2), array_of(STROKE), types.float64, array_of(float, 2)),
    __file__,
)


def _measure_bridges(layout: Layout, strokes: Records, hand: float = 1.0) -> Floats:
    found, flat = np.empty((3, strokes.size)), plain(strokes.reshape(-1))
    _bridge_compiled(layout.table, layout.start, flat, hand, found)
    return found.reshape(3, *strokes.shape)


def cueing(layout: Layout, strokes: Records, *, left_handed: bool = False) -> Floats:
    """Two rows, each from 0 to 1: how awkward each bridge is, and how much the rest is needed."""
    return _measure_bridges(layout, strokes, -1.0 if left_handed else 1.0)[:2]


def least_elevation(position: Position, strokes: Records) -> Floats:
    """For each stroke, the whole degrees of cue elevation that clear what is behind the white."""
    return np.ceil(np.degrees(np.arctan(_measure_bridges(pack_position(position), strokes)[2])))


def needs_the_rest(
    position: Position, white: ArrayLike, aim: ArrayLike, *, left_handed: bool
) -> NDArray[np.bool_]:
    places = np.asarray(white)
    strokes = pack_strokes(aim=aim, x=places[..., 0], y=places[..., 1])
    return cueing(pack_position(position), strokes, left_handed=left_handed)[1] >= NEEDS_THE_REST


def awkwardness(position: Position, white: ArrayLike, aim: ArrayLike) -> Floats:
    """0 with room to bridge, rising to 1 when the white touches a cushion or ball behind it."""
    places = np.asarray(white)
    strokes = pack_strokes(aim=aim, x=places[..., 0], y=places[..., 1])
    return cueing(pack_position(position), strokes)[0]
