"""Evenly spread draws of error, so that a few strokes stand for many."""

from __future__ import annotations

from functools import lru_cache

import numpy as np
from scipy import special, stats

from snookerlab.common.checks import whole_number
from snookerlab.common.geometry import Floats

NO_ERROR = np.zeros((4, 1))


def error_samples(count: int, seed: int) -> Floats:
    """Standard normal errors of aim, speed, side and top, as (4, count), evenly spread.

    They come in mirrored pairs, so that a mirrored position gets the mirrored answer. A single
    pair cannot do that and still have errors that average 0, so its two are opposites.
    """
    return _error_samples(count, whole_number(seed, "seed", 0))


@lru_cache(maxsize=64)
def _error_samples(count: int, seed: int) -> Floats:
    if count == 1:
        return _read_only(np.random.default_rng(seed).normal(size=(4, 1)))
    if count == 2:
        return _read_only(np.random.default_rng(seed).choice([-1.0, 1.0], (4, 1)) * [1, -1])
    pairs = (count + 1) // 2
    points = stats.qmc.Sobol(4, rng=seed).random_base2((pairs - 1).bit_length())[:pairs]
    # Each error takes the middle of its stratum, which halves the worst case at a sharp edge.
    normal = special.ndtri((stats.rankdata(points, axis=0) - 0.5) / pairs)
    normal /= normal.std(axis=0)
    both = np.stack([normal, normal * [-1, 1, -1, 1]], axis=1).reshape(-1, 4)[:count].T.copy()
    return _read_only(both)


def _read_only(samples: Floats) -> Floats:
    samples.flags.writeable = False
    return samples
