"""Where to put the white when the striker may choose. The search then adjusts these places."""

from __future__ import annotations

import numpy as np

from snookerlab.common.geometry import Floats, distance
from snookerlab.model.names import pocket_name
from snookerlab.model.position import Position
from snookerlab.players.player import Player, unbiased
from snookerlab.rules import spotting
from snookerlab.rules.frame import Frame, position_of
from snookerlab.search.look_ahead import LookAhead, with_white_at
from snookerlab.shots.scene import as_scene

ROOM = 0.01  # m left between the white and any other ball
_APART = 0.4  # starting places are at least this share of the D's radius apart
# A safety starts on the baulk line, at these shares of the D's radius from the brown spot.
_ALONG_THE_LINE = np.array([0.5, -0.5, 0.25, -0.25, 0.75, -0.75])


def is_waiting(where: Position | Frame) -> bool:
    """Whether the white is in hand, and the user has not put it down anywhere."""
    if not (isinstance(where, Frame) and where.in_hand):
        return False
    position = position_of(where)
    usual = spotting.with_white_in_hand(position.with_balls(white=None))
    return position["white"] == usual["white"]


def places_to_pot(
    position: Position,
    look_ahead: LookAhead,
    count: int,
    pocket: str | None = None,
    among: Floats | None = None,
) -> list[Position]:
    """Up to `count` positions, with the white at well-separated places that offer the best pots.

    The places are chosen from `among`, or by default from the D.
    """
    whites = spotting.d_points(position.table, 0.025, 0.0125) if among is None else among
    whites = whites[position.has_room(whites, gap=ROOM)]
    worth = look_ahead.after(with_white_at(position, whites), pocket and pocket_name(pocket))[
        "worth"
    ]
    whites = whites[np.argsort(-worth, kind="stable")[: np.count_nonzero(worth)]]
    found: list[Position] = []
    while len(whites) and len(found) < count:
        found.append(position.with_balls(white=whites[0]))
        whites = whites[distance(whites[0], whites) > _APART * position.table.d_radius]
    return found


def places_to_play_safe(position: Position) -> Floats:
    """Free places for the white on the baulk line, or where it lies now if there are none."""
    table = position.table
    whites = table.spots["brown"] + _ALONG_THE_LINE[:, None] * [table.d_radius, 0]
    whites = whites[position.has_room(whites, gap=ROOM)]
    return whites if len(whites) else np.array([position["white"]])


def placed(
    where: Position | Frame, ball: str | None, pocket: str | None, player: Player
) -> tuple[Position | Frame, bool]:
    """Put a white in hand where the pot is easiest. Also returns whether it was moved."""
    if isinstance(where, Frame) and is_waiting(where):
        scene = as_scene(where)
        look_ahead = LookAhead.on(scene.position, unbiased(player), scene.candidates(ball))
        for position in places_to_pot(scene.position, look_ahead, 1, pocket):
            return where.with_white(position["white"]), True
    return where, False
