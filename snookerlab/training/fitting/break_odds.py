"""The odds of a break for players of every standard: at the line-up, in drills and in real frames.

Each curve is for players on the scale. Anyone else makes breaks as the player on the scale whose
aim error is their `break_scatter`, which lies between that of their potting and of their control.
"""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike
from scipy import interpolate, special

from snookerlab.common.geometry import Floats
from snookerlab.players.player import Player
from snookerlab.players.presets import PRESETS, aim_at_standard, standard_of
from snookerlab.training.drills.task import Task
from snookerlab.training.fitting.scale import SCATTERS, looseness_of, potting_scatter, standard_at

# `benchmarks/routine_scores.py --write` fits the next two constants to the line-up breaks of the
# "hard" computer player, and rewrites them here.
# The log odds of making each pot are a + b * log(aim error / a league player's). These are a and b.
_LINE_UP = (2.03, -1.30)
# The share of the change in those log odds, from one standard to another, that is due to control of
# the white. The rest is due to potting. It is assumed to hold for drills and frames too.
CONTROL_SHARE = 0.30

_SIMULATED_STANDARDS = (1, 3)  # a break drill is played out at these, which fixes its line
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


def break_scatter(scatter: ArrayLike, looseness: ArrayLike) -> Floats:
    """The aim error of the player on the scale who makes the same breaks as this one."""
    return np.multiply(scatter, np.exp(CONTROL_SHARE * np.asarray(looseness)))


def break_standard_of(player: Player) -> float:
    """The standard of the player's breaks, from 0 (beginner) to 4 (pro)."""
    scatter = break_scatter(potting_scatter(player), looseness_of(player))
    return round(standard_at(float(scatter)), 1) + 0.0


def line_up_odds(scatter: ArrayLike) -> Floats:
    """The log odds of making each pot in a line-up break, given the SD of aim in degrees."""
    return _LINE_UP[0] + _LINE_UP[1] * np.log(np.divide(scatter, PRESETS["league"]))


def line_up_chance(scatter: ArrayLike) -> Floats:
    return special.expit(line_up_odds(scatter))


@lru_cache(maxsize=256)
def _line_for(task: Task) -> Floats:
    """The slope and intercept of the log odds of each pot in a small break, by log aim error."""
    whole = [task.chance_for(Player.of_standard(each)) for each in _SIMULATED_STANDARDS]
    each_pot = np.clip(whole, 0.001, 0.995) ** (1 / (1 + len(task.then)))
    aims = [aim_at_standard(each) for each in _SIMULATED_STANDARDS]
    return np.polyfit(np.log(aims), special.logit(each_pot), 1)


def small_break_chance(task: Task, scatter: ArrayLike) -> Floats:
    """The chance of potting every ball of a break drill's task, given the SD of aim in degrees."""
    each_pot = special.expit(np.polyval(_line_for(task), np.log(scatter)))
    return np.clip(each_pot ** (1 + len(task.then)), 1e-6, 1 - 1e-6)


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


def frame_odds(points: int, scatter: ArrayLike) -> Floats:
    """The fraction of frames in which a player makes a break of `points` or more.

    `scatter` is their SD of aim in degrees. Between equal players, each is taken to make half of
    such breaks.
    """
    centres, spread = _highest_break()
    centre = np.interp(np.log(scatter), np.log(SCATTERS), centres)
    return np.maximum(special.ndtr((centre - np.log(points)) / spread) / 2, 1e-6)
