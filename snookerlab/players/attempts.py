"""A stroke played many times over, as a player would deliver it."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from snookerlab.common.geometry import Floats
from snookerlab.common.workers import ALL_CORES, Workers
from snookerlab.model.position import Position
from snookerlab.physics.batch import play_strokes
from snookerlab.physics.packing import Played, Records, pack_position, pack_strokes
from snookerlab.players.error_model import as_played, scatter_of
from snookerlab.players.player import Player


def strokes_from(position: Position, white: ArrayLike | None = None, **meant: Any) -> Records:
    """An array of strokes from arrays of aim, speed and so on, played from `white` if given."""
    places = np.asarray(position["white"] if white is None else white)
    return pack_strokes(x=places[..., 0], y=places[..., 1], **meant)


def deliveries(position: Position, player: Player, meant: Records, errors: Floats) -> Records:
    """Each intended stroke with each sample of the player's errors added, along a new last axis."""
    layout, meant = pack_position(position), meant[..., None]
    return as_played(player, layout, meant, scatter_of(player, layout, meant), errors)


def play_attempts(
    position: Position,
    player: Player,
    errors: Floats,
    workers: Workers = ALL_CORES,
    *,
    only_if: tuple[int, ...] | None = None,
    **meant: Any,
) -> Played:
    """Simulate each intended stroke once for each sample of the player's errors."""
    strokes = deliveries(position, player, strokes_from(position, **meant), errors)
    return play_strokes(position, strokes, workers, only_if)
