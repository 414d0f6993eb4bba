"""A stroke played many times over, as a player would deliver it."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from snookerlab.common.geometry import Floats
from snookerlab.common.workers import ALL_CORES, Workers
from snookerlab.model.position import Position
from snookerlab.physics.batch import play_many
from snookerlab.physics.packing import Played
from snookerlab.players.cueing_room import awkwardness
from snookerlab.players.error_model import as_played
from snookerlab.players.player import Player


def attempts(
    position: Position,
    player: Player,
    errors: Floats,
    workers: Workers = ALL_CORES,
    *,
    white: ArrayLike | None = None,
    elevation: ArrayLike = 0.0,
    only_if: tuple[int, ...] | None = None,
    **meant: Any,
) -> Played:
    """Each broadcast stroke as the player would deliver it, once for each error, on a last axis."""
    places = np.asarray(position["white"] if white is None else white)[..., None, :]
    meant = {
        name: np.asarray(v)[..., None] for name, v in ({"side": 0.0, "top": 0.0} | meant).items()
    }
    strokes = as_played(player, errors, awkwardness(position, places, meant["aim"]), **meant)
    raised = np.asarray(elevation)[..., None]
    return play_many(position, workers, white=places, only_if=only_if, elevation=raised, **strokes)
