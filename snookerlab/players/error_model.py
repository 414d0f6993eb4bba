"""How a player's errors change the stroke that was meant."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special, stats

from snookerlab.common.checks import whole_number
from snookerlab.common.geometry import Floats
from snookerlab.model.shot import FASTEST
from snookerlab.players.player import Player

EASY_PACE = 1.0  # m/s; error grows with pace above this


def growth(player: Player, speed: ArrayLike, awkward: ArrayLike) -> Floats:
    """How many times their usual size the errors of aim and tip are."""
    power = player.power_growth * np.maximum(np.subtract(speed, EASY_PACE), 0)
    return (1 + power) * (1 + player.awkward_growth * np.asarray(awkward))


def error_samples(count: int, seed: int) -> Floats:
    """Standard normal errors of aim, speed, side and top, as (4, count), evenly spread.

    They come in mirrored pairs, so that a mirrored position gets the mirrored answer.
    """
    return _error_samples(count, whole_number(seed, "seed", 0))


@lru_cache(maxsize=16)
def _error_samples(count: int, seed: int) -> Floats:
    pairs = (count + 1) // 2
    points = stats.qmc.Sobol(4, rng=seed).random_base2((pairs - 1).bit_length())[:pairs]
    # Each error takes the middle of its stratum, which halves the worst case at a sharp edge.
    normal = special.ndtri((stats.rankdata(points, axis=0) - 0.5) / pairs)
    if pairs > 1:
        normal /= normal.std(axis=0)
    both = np.stack([normal, normal * [-1, 1, -1, 1]], axis=1).reshape(-1, 4)[:count].T.copy()
    both.flags.writeable = False
    return both


def as_played(
    player: Player, errors: Floats, awkward: ArrayLike, *, aim: Any, speed: Any, side: Any, top: Any
) -> dict[str, Any]:
    """What comes out when these strokes are meant. All broadcast against each row of `errors`."""
    scale = growth(player, speed, awkward)
    side = side + player.side_bias + player.tip_sd * scale * errors[2]
    top = top + player.tip_sd * scale * errors[3]
    # A tip that strays past the miscue limit is taken to grip at the limit.
    reach = np.maximum(np.hypot(side, top), 1)
    return {
        "aim": aim + player.aim_bias + player.aim_sd * scale * errors[0],
        "speed": np.clip(speed * (1 + player.speed_sd * errors[1]), 0.05 * speed, FASTEST),
        "side": side / reach,
        "top": top / reach,
    }
