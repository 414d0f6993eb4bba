"""A straight line through a routine's recent scores, with its confidence interval."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from snookerlab.common.geometry import Floats

RECENT_DAYS = 20  # days with practice, not calendar days
CONFIDENCE = 0.95
_ENOUGH_DAYS = 5  # with this many days, the variance is estimated from the scores
# with too few days to estimate it, the variance is taken as this multiple of the binomial variance
_GOOD_AND_BAD_DAYS = 2.0
# a trend is "steady" if its change is surely within this fraction of the mean score (or of 100%,
# for success rates)
_STEADY = 0.15


class Trend(NamedTuple):
    """A straight line fitted to a routine's scores over time.

    `fitted` is the line's value on each of `dates`, and `margin` its 95% margin of error. `change`
    is the rise from the first date to the last, and `doubt` the margin of error of that.
    """

    dates: pd.DatetimeIndex
    fitted: Floats
    margin: Floats
    change: float
    doubt: float
    verdict: str


def by_day(entries: pd.DataFrame) -> pd.DataFrame:
    """Each day's `level` (a rate, or a mean score) and the `attempts` behind it."""
    made = entries.kind.iloc[0] == "made"
    days = entries.assign(attempts=entries.out_of if made else 1.0).groupby("date")
    totals = days[["score", "attempts"]].sum()
    return totals.assign(level=totals.score / totals.attempts)


def trend_of(days: pd.DataFrame, *, made: bool) -> Trend:
    """Weighted least squares on whole days, since the shots of one day are not independent."""
    days = days.tail(RECENT_DAYS)
    level, weight = days.level.to_numpy(), days.attempts.to_numpy()
    mean, count = np.average(level, weights=weight), len(days)
    if count < (2 if made else _ENOUGH_DAYS - 1):
        unknown = np.full(count, np.nan)
        return Trend(days.index, unknown, unknown, np.nan, np.nan, "too few attempts to tell")
    time = (days.index - days.index[0]).days.to_numpy(float)
    time = time - np.average(time, weights=weight)
    spread = (weight * time**2).sum()
    slope = (weight * time * level).sum() / spread
    fitted = mean + slope * time
    rate = (mean * weight.sum() + 1) / (weight.sum() + 2)
    if made and count < _ENOUGH_DAYS:
        variance, freedom = _GOOD_AND_BAD_DAYS * rate * (1 - rate), np.inf
    else:
        freedom = count - 2
        variance = max((weight * (level - fitted) ** 2).sum() / freedom, rate * (1 - rate) * made)
    width = stats.t.ppf(0.5 + CONFIDENCE / 2, freedom) * variance**0.5
    change, doubt = slope * np.ptp(time), width / spread**0.5 * np.ptp(time)
    if abs(change) > doubt + 1e-9:
        verdict = "improving" if change > 0 else "slipping"
    elif abs(change) + doubt <= _STEADY * (1 if made else abs(mean)) + 1e-9:
        verdict = "steady"
    else:
        verdict = "too few attempts to tell"
    margin = width * np.sqrt(1 / weight.sum() + time**2 / spread)
    return Trend(days.index, fitted, margin, float(change), float(doubt), verdict)
