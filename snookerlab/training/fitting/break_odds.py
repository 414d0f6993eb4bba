"""The odds of a break for players of every standard: at the line-up, and in real frames."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from scipy import interpolate, special

from snookerlab.common.geometry import Floats
from snookerlab.players.presets import standard_of
from snookerlab.training.fitting.scale import SCATTERS

# In the line-up routine, the log odds of making each pot are a + b * log(aim error / 0.05°), where
# aim error is a standard deviation. These are a and b, which `benchmarks/routine_scores.py` fits to
# the breaks of the "hard" computer player.
_LINE_UP = (1.85, -1.37)
_COLOUR = 5.5  # points for the colour after a red, on average; assumed

# For each skill level from 0 (beginner) to 4 (pro), {points: the fraction of real frames in which
# either player makes a break that large}. They are totals computed from CueTracker (Ron Florax) and
# from Snooker Limburg's 2023-24 interclub pages; docs/accuracy.md has the credit in full.
REAL_FRAMES = (
    {30: 0.004},
    {30: 0.044, 50: 0.0045},
    {30: 0.29, 50: 0.057, 100: 0.0015},
    {50: 0.29, 100: 0.025},
    {50: 0.59, 100: 0.116},
)


def line_up_odds(scatter: ArrayLike) -> Floats:
    """The log odds of making each pot in a line-up break, given the SD of aim in degrees."""
    return _LINE_UP[0] + _LINE_UP[1] * np.log(np.divide(scatter, 0.05))


def points_of_each_pot(reds: int) -> Floats:
    return np.r_[[1, _COLOUR] * reds, 2:8]


def pots_in(scores: ArrayLike, reds: int) -> tuple[int, int]:
    """The pots made and tried in these breaks. Each ends in a miss, unless it clears the table."""
    totals = np.r_[0, np.cumsum(points_of_each_pot(reds))]
    pots = abs(np.subtract.outer(scores, totals)).argmin(axis=-1)
    return int(pots.sum()), int(pots.sum() + (pots < len(totals) - 1).sum())


@cache
def _highest_break() -> tuple[Floats, float]:
    """Fit a log-normal distribution to the highest break of a frame, using real frames.

    Returns the mean of its logarithm for each size of aim error in `SCATTERS`, and one shared SD.
    """
    standards, points, shares = np.array(
        [(n, *real) for n, row in enumerate(REAL_FRAMES) for real in row.items()]
    ).T
    known = np.arange(len(REAL_FRAMES))
    design = np.c_[standards[:, None] == known, -special.ndtri(shares)]
    *centres, spread = np.linalg.lstsq(design, np.log(points), rcond=None)[0]
    curve = interpolate.make_interp_spline(known, centres, k=1)
    return curve([standard_of(scatter) for scatter in SCATTERS]), float(spread)


def frame_odds(points: int) -> Floats:
    """The fraction of frames in which a player makes a break of `points` or more.

    There is one value for each size of aim error in `SCATTERS`. Between equal players, each is
    taken to make half of such breaks.
    """
    centre, spread = _highest_break()
    return np.maximum(special.ndtr((centre - np.log(points)) / spread) / 2, 1e-6)
