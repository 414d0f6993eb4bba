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
    """Broadcast strokes, from where the white lies unless `white` says otherwise."""
    places = np.asarray(position["white"] if white is None else white)
    columns = {"side": 0.0, "top": 0.0, "elevation": 0.0} | meant
    return pack_strokes(x=places[..., 0], y=places[..., 1], **columns)


def deliveries(position: Position, player: Player, meant: Records, errors: Floats) -> Records:
    """Each stroke as it comes off the cue, once for each error, along a last axis."""
    meant = meant[..., None]
    return as_played(player, meant, scatter_of(player, pack_position(position), meant), errors)


def play_attempts(
    position: Position,
    player: Player,
    errors: Floats,
    workers: Workers = ALL_CORES,
    *,
    only_if: tuple[int, ...] | None = None,
    **meant: Any,
) -> Played:
    """What comes of the `deliveries` of these broadcast strokes."""
    strokes = deliveries(position, player, strokes_from(position, **meant), errors)
    return play_strokes(position, strokes, workers, only_if)
