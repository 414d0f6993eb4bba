"""Where to put a white that is in hand, for a pot."""

from __future__ import annotations

import numpy as np

from snookerlab.common.geometry import distance
from snookerlab.model.names import pocket_name
from snookerlab.model.position import Position
from snookerlab.players.player import Player, unbiased
from snookerlab.rules import spotting
from snookerlab.rules.frame import Frame
from snookerlab.search.look_ahead import LookAhead, with_white_at
from snookerlab.shots.scene import as_scene

_ROOM = 0.01  # m left between the white and any other ball
_APART = 0.4  # of the D's radius, between places that are worth trying separately


def placings(
    where: Position | Frame, ball: str | None, pocket: str | None, player: Player, count: int
) -> list[Frame]:
    """The frame with the white at each of its best few places, best first.

    There are none unless it is in hand and still waiting: one that the user has put down stays.
    """
    if not (isinstance(where, Frame) and where.in_hand):
        return []
    scene = as_scene(where)
    position = scene.position
    if position["white"] != spotting.with_white_in_hand(position.with_balls(white=None))["white"]:
        return []
    whites = spotting.d_points(position.table, 0.02, 0.01)
    whites = whites[position.has_room(whites, gap=_ROOM)]
    look_ahead = LookAhead.on(position, unbiased(player), scene.candidates(ball))
    named = None if pocket is None else pocket_name(pocket)
    chances = look_ahead.after(with_white_at(position, whites), named)["chance"]
    whites = whites[np.argsort(-chances, kind="stable")[: np.count_nonzero(chances)]]
    frames: list[Frame] = []
    while len(whites) and len(frames) < count:
        frames.append(where.with_white(whites[0]))
        whites = whites[distance(whites[0], whites) > _APART * position.table.d_radius]
    return frames


def placed(
    where: Position | Frame, ball: str | None, pocket: str | None, player: Player
) -> tuple[Position | Frame, bool]:
    """With a waiting white put where the pot is easiest, and whether there was one to put."""
    frames = placings(where, ball, pocket, player, 1)
    return frames[0] if frames else where, bool(frames)
