"""A pot's chance at every aim, from its windows."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from scipy import special

from snookerlab.common.geometry import Floats
from snookerlab.common.workers import Workers
from snookerlab.physics.packing import pack_position
from snookerlab.players.attempts import strokes_from
from snookerlab.players.error_model import Scatter, as_played, scatter_of
from snookerlab.players.player import Player
from snookerlab.players.samples import error_samples
from snookerlab.shots.pot import Pot
from snookerlab.shots.window import find_windows

_SAMPLES = 192  # for each row, counting those that it shares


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
    elevation: float = 0.0,
    **resolution: Any,
) -> Floats:
    """[speed, aim]. Errors of pace and tip are sampled, and that of aim is integrated.

    A stroke that came out too hard for one row is as meant for the next. So every row draws on all
    the samples, weighted by how likely it is to give their pace, and needs few of its own.
    """
    row_step = float(np.log(speeds[1:] / speeds[:-1]).max(initial=0)) or np.inf
    sharing = max(2 * np.pi**0.5 * player.speed_sd / row_step, 1)
    each = (
        math.ceil(_SAMPLES / sharing) if player.speed_sd or player.tip_sd or player.spin_sd else 1
    )
    # One of each mirrored pair, since pace, which a pair shares, matters most near dead weight.
    errors = (
        error_samples(2 * each * len(speeds), seed)[:, ::2].reshape(4, len(speeds), each).copy()
    )
    errors[1] = special.ndtri((errors[1].argsort().argsort() + 0.5) / each)  # even within each row
    layout, stroke = pack_position(pot.position), {"side": side, "top": top, "elevation": elevation}
    # A player's errors depend on the contact that is meant, so each cell has its own.
    meant = strokes_from(pot.position, aim=aims, speed=speeds[:, None], **stroke)
    scatter = scatter_of(player, layout, meant)
    middle = np.s_[:, len(aims) // 2, None]
    played = as_played(player, meant[middle], Scatter(*(part[middle] for part in scatter)), errors)
    spin: dict[str, Any] = {name: played[name] for name in ("speed", *stroke)}
    windows = find_windows(pot, pot.made, workers, **resolution, **spin)
    weights = np.repeat(np.eye(len(speeds)), each, axis=1)
    if sharing > 1:
        off = (played["speed"].ravel() / speeds[:, None] - 1) / player.speed_sd
        weights = np.exp(-(off**2) / 2) / speeds[:, None] + 1e-300
        weights /= weights.sum(axis=0)
    chances = windows.chance(player, aims, np.repeat(scatter.aim, each, axis=0))
    return weights @ chances / weights.sum(axis=1)[:, None]
