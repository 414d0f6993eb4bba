"""What a task may ask of the balls once they stop. Each test takes many final positions."""

import numpy as np
from numpy.typing import NDArray

from snookerlab.common.geometry import Floats
from snookerlab.model.names import REDS
from snookerlab.model.position import Position
from snookerlab.physics.packing import ball_order
from snookerlab.players.player import Player
from snookerlab.rules import sightlines
from snookerlab.search.look_ahead import reply_to
from snookerlab.shots.naming import open_reds

# A ball is taken to be on if a league player has this chance of it, as at a straight long blue.
_ON = 0.25
LOOSE_REDS = 2  # this many reds must come clear for the pack to count as split


def _red_slots(position: Position) -> list[int]:
    return [slot for slot, ball in enumerate(ball_order(position)) if ball in REDS]


def leaves_nothing(position: Position, finals: Floats) -> NDArray[np.bool_]:
    return reply_to(position, Player.preset("league")).after(finals)["chance"] < _ON


def hides_the_red(position: Position, finals: Floats) -> NDArray[np.bool_]:
    """Whether no part of the one red can be hit, which is easier to judge than a part snooker."""
    red = _red_slots(position)[0]
    others = np.delete(finals, [0, red], axis=1)
    radius = position.table.ball_radius
    return sightlines.wholly_hidden(finals[:, 0], finals[:, red], others, radius)


def splits_the_pack(position: Position, finals: Floats) -> NDArray[np.bool_]:
    return open_reds(finals, _red_slots(position), position.table) >= LOOSE_REDS


LEAVES = {"nothing": leaves_nothing, "snooker": hides_the_red}
