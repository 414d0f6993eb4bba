"""Quasi-random samples of a player's errors, which need fewer strokes than random ones."""

from __future__ import annotations

from functools import lru_cache

import numpy as np
from scipy import special, stats

from snookerlab.common.checks import whole_number
from snookerlab.common.geometry import Floats

# The rows of a sample: the errors of aim, speed, side and top, and the side that is wrongly chosen
# through misjudging a rebound.
AIM, SPEED, SIDE, TOP, CHOSEN_SIDE = ROWS = range(5)
NO_ERROR = np.zeros((len(ROWS), 1))


def error_samples(count: int, seed: int) -> Floats:
    """Standard normal errors, as [row, sample], from a Sobol sequence.

    They come in pairs with opposite aim and side, so that a mirrored position gets the mirrored
    answer. If `count` is 2, all the errors are opposite (antithetic), so that each averages 0.
    """
    samples = _error_samples(count, whole_number(seed, "seed", 0))
    samples.flags.writeable = False  # the cached array is shared by every caller
    return samples


@lru_cache(maxsize=64)
def _error_samples(count: int, seed: int) -> Floats:
    if count == 1:
        return np.random.default_rng(seed).normal(size=NO_ERROR.shape)
    if count == 2:
        return np.random.default_rng(seed).choice([-1.0, 1.0], NO_ERROR.shape) * [1, -1]
    pairs = (count + 1) // 2
    points = stats.qmc.Sobol(len(ROWS), rng=seed).random_base2((pairs - 1).bit_length())[:pairs]
    # Space the points evenly by rank, which halves the worst error in an estimated pot chance.
    normal = special.ndtri((stats.rankdata(points, axis=0) - 0.5) / pairs)
    normal /= normal.std(axis=0)
    mirrored = normal * np.where(np.isin(ROWS, (SPEED, TOP)), 1, -1)
    return np.stack([normal, mirrored], axis=1).reshape(-1, len(ROWS))[:count].T.copy()
