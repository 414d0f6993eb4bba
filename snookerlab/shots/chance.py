"""A pot's chance at every aim, from its windows."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from scipy import special

from snookerlab.common.geometry import Floats
from snookerlab.common.workers import Workers
from snookerlab.players.cueing_room import awkwardness
from snookerlab.players.error_model import as_played, error_samples, growth
from snookerlab.players.player import Player
from snookerlab.shots.pot import Pot
from snookerlab.shots.window import find_windows

_SAMPLES = 128  # for each row, counting those that it shares


def chance_by_aim(
    pot: Pot,
    player: Player,
    speeds: Floats,
    aims: Floats,
    seed: int,
    workers: Workers,
    *,
    side: float = 0.0,
    top: float = 0.0,
    **resolution: Any,
) -> Floats:
    """[speed, aim]. Errors of pace and tip are sampled, and that of aim is integrated.

    A stroke that came out too hard for one row is as meant for the next. So every row draws on all
    the samples, weighted by how likely it is to give their pace, and needs few of its own.
    """
    row_step = float(np.log(speeds[1:] / speeds[:-1]).max(initial=0)) or np.inf
    sharing = max(2 * np.pi**0.5 * player.speed_sd / row_step, 1)
    each = math.ceil(_SAMPLES / sharing) if player.speed_sd or player.tip_sd else 1
    # One of each mirrored pair, since pace, which a pair shares, matters most near dead weight.
    errors = (
        error_samples(2 * each * len(speeds), seed)[:, ::2].reshape(4, len(speeds), each).copy()
    )
    errors[1] = special.ndtri((errors[1].argsort().argsort() + 0.5) / each)  # even within each row
    awkward = float(awkwardness(pot.position, pot.position["white"], aims.mean()))
    played = as_played(player, errors, awkward, aim=0, speed=speeds[:, None], side=side, top=top)
    del played["aim"]
    windows = find_windows(pot, pot.made, workers, **resolution, **played)
    scatter = np.repeat(player.aim_sd * growth(player, speeds, awkward), each)
    weights = np.repeat(np.eye(len(speeds)), each, axis=1)
    if sharing > 1:
        off = (played["speed"].ravel() / speeds[:, None] - 1) / player.speed_sd
        weights = np.exp(-(off**2) / 2) / speeds[:, None] + 1e-300
        weights /= weights.sum(axis=0)
    return weights @ windows.chance(aims + player.aim_bias, scatter) / weights.sum(axis=1)[:, None]
