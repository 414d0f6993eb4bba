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
_SHIFTS = 16  # of an irregular pot's scan, for a player whose strokes are otherwise all alike
_ACROSS, _STRAYS = 96, 3  # aims scanned across the map, and the scatters by which they overlap it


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
    # From very close, or with a ball to kiss, the window moves about and breaks up.
    close = pot.nearly_touching(pot.position["white"])
    irregular = close or pot.opening or pot.clear_lines != pot.lines
    samples = 2 * _SAMPLES if irregular else _SAMPLES
    varies = player.speed_sd or player.tip_sd or player.spin_sd
    each = math.ceil(samples / sharing) if varies else _SHIFTS if irregular else 1
    # One of each mirrored pair, since pace, which a pair shares, matters most near dead weight.
    errors = (
        error_samples(2 * each * len(speeds), seed)[:, ::2].reshape(4, len(speeds), each).copy()
    )
    errors[1] = special.ndtri((errors[1].argsort().argsort() + 0.5) / each)  # even within each row
    layout, stroke = pack_position(pot.position), {"side": side, "top": top, "elevation": elevation}
    # A player's errors depend on the contact that is meant, so each cell has its own.
    meant = strokes_from(pot.position, aim=aims, speed=speeds[:, None], **stroke)
    scatter = scatter_of(player, layout, meant)
    reach = _STRAYS * float(np.median(scatter.aim))
    across = np.linspace(aims[0] - reach, aims[-1] + reach, _ACROSS) if irregular else None

    def with_the_tip_errors_of(column: int) -> Floats:
        at = np.s_[:, column, None]
        played = as_played(player, meant[at], Scatter(*(part[at] for part in scatter)), errors)
        spin: dict[str, Any] = {name: played[name] for name in ("speed", *stroke)}
        windows = find_windows(pot, pot.made, workers, across=across, **resolution, **spin)
        weights = np.repeat(np.eye(len(speeds)), each, axis=1)
        if sharing > 1:
            off = (played["speed"].ravel() / speeds[:, None] - 1) / player.speed_sd
            weights = np.exp(-(off**2) / 2) / speeds[:, None] + 1e-300
            weights /= weights.sum(axis=0)
        chances = windows.chance(player, aims, np.repeat(scatter.aim, each, axis=0))
        return weights @ chances / weights.sum(axis=1)[:, None]

    tips = scatter.side[0]
    if not close or tips.max() <= 1.1 * tips.min():
        return with_the_tip_errors_of(len(aims) // 2)
    # So wide a map has lines with more and less room to cue, and is interpolated between them.
    levels = np.geomspace(tips.min(), tips.max(), 3)
    columns = np.unique(abs(tips - levels[:, None]).argmin(axis=1))
    columns = columns[np.argsort(tips[columns])]
    shares = [np.interp(tips, tips[columns], unit) for unit in np.eye(len(columns))]
    maps = [with_the_tip_errors_of(column) for column in columns]
    return np.einsum("ka,ksa->sa", shares, maps)
