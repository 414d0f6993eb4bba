"""How much a cushion or a ball behind the white gets in the way. The distances are assumptions."""

import numpy as np
from numpy.typing import ArrayLike

from snookerlab.model.geometry import along_and_aside, heading
from snookerlab.model.outline import Floats
from snookerlab.model.position import Position

_CUSHION_ROOM = 0.15  # m of cloth behind the white, with which a cushion no longer matters
_BALL_ROOM = 0.25  # the same, for a ball under the line of the cue
_CUE_RADIUS = 0.008


def awkwardness(position: Position, white: ArrayLike, aim: ArrayLike) -> Floats:
    """0 with room to bridge, rising to 1 when the white touches a cushion or ball behind it."""
    table, white = position.table, np.asarray(white)
    radius, back = table.ball_radius, -heading(aim)
    gaps = np.where(back > 0, [table.width, table.length] - white, white) - radius
    behind = (np.maximum(gaps, 0) / np.maximum(np.abs(back), 1e-9)).min(axis=-1)
    awkward = 1 - behind / _CUSHION_ROOM
    for ball, place in position.items():
        if ball != "white":
            ahead, aside = along_and_aside(white, aim, place)
            under_cue = (ahead < 0) & (np.abs(aside) < radius + _CUE_RADIUS)
            hampered = 1 - (-ahead - 2 * radius) / _BALL_ROOM
            awkward = np.where(under_cue, np.maximum(awkward, hampered), awkward)
    return np.clip(awkward, 0, 1)
