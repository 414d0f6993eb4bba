"""When each picture was really taken, judged by how far the balls moved.

A film that has been converted to another rate repeats some pictures and leaves others out, so that
its own times are up to 30 ms wrong. A rolling ball then seems to stop or to jump.
"""

import numpy as np
from scipy import ndimage

from snookerlab.common.geometry import Floats

_LEAST_STEP = 0.006  # m; a ball that moves less than this in a picture cannot time it
_EITHER_SIDE = 15  # pictures over which the film's own times are right on average
_FEWEST = 8


def true_times(times: Floats, paths: list[Floats]) -> Floats:
    """The times, made even if that makes the balls run more smoothly. Paths have time, x and y."""
    steps = np.full((len(paths), len(times) - 1), np.nan)
    for own, path in zip(steps, paths, strict=True):
        index = np.searchsorted(times, path[:, 0])
        next_to = np.diff(index) == 1
        own[index[:-1][next_to]] = np.hypot(*np.diff(path[:, 1:], axis=0).T)[next_to]
    if not steps.size:
        return times
    usual = ndimage.median_filter(np.nan_to_num(steps), (1, 7)) * np.isfinite(steps)
    fastest = usual.argmax(axis=0), np.arange(len(times) - 1)
    step, usual = steps[fastest], usual[fastest]
    timed = usual > _LEAST_STEP
    if timed.sum() < _FEWEST:
        return times
    # How many pictures of the original lie between each pair: 0 for a repeat, and 2 for a jump.
    gaps = np.diff(times)
    ratio = np.nan_to_num(step / np.maximum(usual, 1e-9))
    by_the_ball = np.select([ratio < 0.25, (ratio > 1.65) & (ratio < 2.5)], [1e-3, 2], 1)
    period = gaps[timed].sum() / by_the_ball[timed].sum()
    ticks = np.r_[0, np.cumsum(np.where(timed, by_the_ball, gaps / period))]
    drift = ndimage.uniform_filter1d(times - period * ticks, 2 * _EITHER_SIDE + 1)
    even = np.maximum.accumulate(period * ticks + drift) + 1e-6 * np.arange(len(times))

    def roughness(clock: Floats) -> float:
        speeds = step[timed] / np.maximum(np.diff(clock)[timed], period / 4)
        return float(
            abs(speeds / np.maximum(ndimage.median_filter(speeds, 7), 1e-9) - 1).clip(0, 1).mean()
        )

    return even if roughness(even) < roughness(times) else times
