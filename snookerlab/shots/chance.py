"""The chance of a pot over a grid of speeds and aims."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import special

from snookerlab.common.geometry import Floats
from snookerlab.common.workers import Workers
from snookerlab.physics.packing import pack_position
from snookerlab.players.attempts import strokes_from
from snookerlab.players.error_model import (
    Scatter,
    as_played,
    scatter_of,
)
from snookerlab.players.player import Player
from snookerlab.players.samples import SPEED, error_samples
from snookerlab.shots.pot import Pot
from snookerlab.shots.window import find_windows

_SAMPLES = 192  # samples of error behind each speed's chance, counting those of nearby speeds
# A shared sample allows for its side at the wrong pace, which blurs a very good player's map. So
# samples are shared only where each would serve more than this many speeds.
_WORTH_SHARING = 2.5
_SHIFTS = 16  # scans per speed, if the potting aims are patchy and the player errs only in aim
_SCANNED_AIMS = 96  # aims per scan if the potting aims are patchy, as from very close or off a kiss
_BANDS = 12  # of aims, each with errors of its own, if the white is nearly touching the ball
_OVERSCAN = 3  # that scan goes this many standard deviations past the first and last aim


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
    """The chance of the pot, as an array indexed by [speed, aim].

    Errors of pace and tip are sampled, and the error of aim is integrated exactly. All speeds share
    their samples by importance sampling, so each speed needs only a few of its own.
    """
    layout, stroke = pack_position(pot.position), {"side": side, "top": top, "elevation": elevation}
    # The size of the errors depends on the intended contact, so find it for every speed and aim.
    meant = strokes_from(pot.position, aim=aims, speed=speeds[:, None], **stroke)
    scatter = scatter_of(player, layout, meant)

    row_step = float(np.log(speeds[1:] / speeds[:-1]).max(initial=0)) or np.inf
    sharing = 2 * np.pi**0.5 * player.speed_sd / row_step
    sharing = sharing if sharing > _WORTH_SHARING else 1
    # From very close, or with a ball or cushion to kiss, the potting aims shift and split up.
    close = pot.nearly_touching(pot.position["white"])
    irregular = close or pot.opening or pot.has_other_ways_in or pot.clear_lines != pot.lines
    samples = 2 * _SAMPLES if irregular else _SAMPLES
    varies = any(part.any() for part in (scatter.pace, scatter.top, scatter.chosen_side))
    each = math.ceil(samples / sharing) if varies else _SHIFTS if irregular else 1
    # Samples come in mirrored pairs with the same pace error. Keep one of each, for more distinct
    # paces: pace is the error that matters most when the ball only just reaches the pocket.
    errors = error_samples(2 * each * len(speeds), seed)[:, ::2].reshape(-1, len(speeds), each)
    errors = errors.copy()
    # Stratified sampling: each speed's pace errors become evenly spaced normal quantiles.
    errors[SPEED] = special.ndtri((errors[SPEED].argsort().argsort() + 0.5) / each)
    reach = _OVERSCAN * float(np.median(scatter.aim))
    step = (np.ptp(aims) + 2 * reach) / (_SCANNED_AIMS - 1)

    def chances_in(band: NDArray[np.intp]) -> Floats:
        """The map's columns `band`, with the errors of pace and tip that the middle one has."""
        at, wanted = np.s_[:, band[len(band) // 2], None], aims[band]
        # Each scan is shifted by up to a step, so it needs that much to spare at either end.
        across = np.arange(wanted[0] - reach - step, wanted[-1] + reach + step, step)
        own = Scatter(*(part[at] for part in scatter))._replace(aim=0.0)
        played = as_played(player, layout, meant[at], own, errors)
        spin: dict[str, Any] = {name: played[name] for name in ("speed", *stroke)}
        # Each sample's aim is moved by the player's bias, and to allow for the side they chose.
        moved = (played["aim"] - meant[at]["aim"]).reshape(-1, 1)
        scanned = across + moved if irregular else None
        windows = find_windows(pot, pot.made, workers, across=scanned, **resolution, **spin)
        weights = np.repeat(np.eye(len(speeds)), each, axis=1)
        if sharing > 1:
            pace = own.pace
            off = (played["speed"].ravel() / speeds[:, None] - 1) / pace
            weights = np.exp(-(off**2) / 2) / (speeds[:, None] * pace) + 1e-300
            weights /= weights.sum(axis=0)
        chances = windows.chance(
            player, wanted + moved, np.repeat(scatter.aim[:, band], each, axis=0)
        )
        return weights @ chances / weights.sum(axis=1)[:, None]

    # From close up the aims span a wide angle. The room to cue and the white's route change over
    # it, and so do the errors.
    bands = np.array_split(np.arange(len(aims)), min(_BANDS, len(aims)) if close else 1)
    return np.hstack([chances_in(band) for band in bands])
