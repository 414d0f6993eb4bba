"""One standard over time, from everything that was played.

This is a generalised linear mixed model. The standard behind a score is the sum of the player's
standard on that day, their lead or lag in the skills that it needs, and their knack for that one
routine. It is fitted by Fisher scoring, with normal priors, and the ranges are the Laplace
approximation's.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import linalg, sparse, special, stats

from snookerlab.common.geometry import Floats
from snookerlab.training.fitting.interval import Interval
from snookerlab.training.fitting.posterior import LEVEL, USUAL_STANDARD
from snookerlab.training.logbook.evidence import SKILLS, STANDARDS, Kind

# The priors' standard deviations, in standards. All are assumed.
_LEVEL = 2.0
FORM = 0.15  # good and bad days
KNACK, _UNKNOWN = 0.25, 4.0  # for a routine whose difficulty is known, and for one whose is not
_SKILL = 0.7  # one skill's lead over the others
_CHANGE, _SKILL_CHANGE = 1.5, 0.3  # from the first day to the last, if that is four weeks or more
_WANDER = 0.08  # how far the standard strays from a straight line in four weeks
_MONTH = 28

_STEPS, _LONGEST_STEP = 40, 1.0


class Estimate(NamedTuple):
    value: float
    error: float

    @property
    def interval(self) -> Interval:
        reach = float(stats.norm.ppf(0.5 + LEVEL / 2) * self.error)
        return Interval(self.value, self.value - reach, self.value + reach)

    @property
    def chance_above_nought(self) -> float:
        return float(special.ndtr(self.value / self.error)) if self.error else 0.5


class Standards(NamedTuple):
    """The fitted model. Any figure of interest is a weighted sum of its parameters."""

    days: pd.DatetimeIndex
    mean: Floats
    covariance: Floats
    smoothing: Floats  # [day, day]: takes the good and bad days out of the days' standards
    unseen: Floats  # [day, day]: the covariance that is left, however well those are known
    times: Floats  # each day, from -0.5 to 0.5
    known: Floats  # how much the scores of known difficulty tell of each of `SKILLS`

    def _sum(self, days: Floats, skills: Floats) -> Estimate:
        """The sum of the standards on `days`, each taken with these weights on the skills."""
        weights = np.r_[days @ self.smoothing, days.sum() * skills, days @ self.times * skills]
        weights = np.pad(weights, (0, len(self.mean) - len(weights)))
        variance = weights @ self.covariance @ weights + days @ self.unseen @ days
        value = weights @ self.mean + USUAL_STANDARD * days.sum()
        return Estimate(float(value), float(np.sqrt(max(variance, 0))))

    def _mix(self, skills: tuple[str, ...]) -> Floats:
        """Weights on these skills, in proportion to what is known of each."""
        told = self.known * np.isin(SKILLS, skills)
        return told / max(told.sum(), 1e-12)

    def measures(self, skills: tuple[str, ...] = SKILLS) -> bool:
        return bool(self._mix(skills).any())

    def on(self, day: int, skills: tuple[str, ...] = SKILLS) -> Estimate:
        return self._sum(np.eye(len(self.days))[day], self._mix(skills))

    @property
    def change(self) -> Estimate:
        first, last = np.eye(len(self.days))[[0, -1]]
        return self._sum(last - first, self._mix(SKILLS))

    def lag(self, skill: str) -> Estimate:
        """How far a skill lags the others over the whole log, leaning to its later part."""
        # Poor control of the white spoils safeties too, so position is set against potting alone.
        left_out = (skill, "safety") if skill == "position" else (skill,)
        others = self._mix(tuple(other for other in SKILLS if other not in left_out))
        if not (others.any() and self.measures((skill,))):
            return Estimate(0.0, 0.0)
        gap = others - self._mix((skill,))
        weights = np.r_[0 * self.times, gap, self.times[-1] / 2 * gap]
        weights = np.pad(weights, (0, len(self.mean) - len(weights)))
        return Estimate(weights @ self.mean, np.sqrt(weights @ self.covariance @ weights))


def _odds_and_slopes(curves: Floats, standards: Floats) -> tuple[Floats, Floats]:
    """Each row of `curves` at its own standard, extended in a straight line past the ends."""
    step = np.clip(np.floor(standards - STANDARDS[0]), 0, len(STANDARDS) - 2).astype(int)
    low, high = (curves[np.arange(len(step)), step + n] for n in (0, 1))
    return low + (high - low) * (standards - STANDARDS[step]), high - low


def standards_from(scores: pd.DataFrame, kinds: list[Kind]) -> Standards:
    """`scores` and `kinds` are as `evidence_in` gives them."""
    day, days = pd.factorize(scores.date, sort=True)
    since = (days - days[0]).days.to_numpy(float)
    times, month = (since - since[-1] / 2) / max(since[-1], 1), min(since[-1] / _MONTH, 1)
    steady = _LEVEL**2 + (_CHANGE * month) ** 2 * np.outer(times, times)
    steady += _WANDER**2 * np.minimum.outer(since, since) / _MONTH
    of_days = np.linalg.inv(steady + FORM**2 * np.eye(len(days)))
    doubts = [*[_SKILL] * len(SKILLS), *[_SKILL_CHANGE * month + 1e-3] * len(SKILLS)]
    doubts += [KNACK if kind.known else _UNKNOWN for kind in kinds]
    prior = linalg.block_diag(of_days, np.diag(np.power(doubts, -2.0)))

    curves, known, skills = (np.array(each)[scores.kind] for each in zip(*kinds, strict=True))
    parts = [sparse.eye(len(days), format="csr")[day], skills, skills * times[day, None]]
    design = sparse.hstack([*parts, sparse.eye(len(kinds), format="csr")[scores.kind]], "csr")
    made, tried = scores.made.to_numpy(float), scores.tried.to_numpy(float)
    mean, dispersion = np.zeros(len(prior)), 1.0
    for number in range(_STEPS):
        odds, slopes = _odds_and_slopes(curves, USUAL_STANDARD + design @ mean)
        chance = special.expit(odds).clip(1e-4, 1 - 1e-4)
        spread, surprise = tried * chance * (1 - chance), made - tried * chance
        told = slopes**2 * spread / dispersion
        information = (design.T @ design.multiply(told[:, None])).toarray()
        covariance = np.linalg.inv(information + prior)
        step = covariance @ (design.T @ (slopes * surprise / dispersion) - prior @ mean)
        # The curves have corners, so later steps are shortened to stop them going to and fro.
        mean += step / max(abs(step).max() / _LONGEST_STEP, 1, number / 5)
        if abs(step).max() < 0.2:
            # Scores that scatter more than the model says count for less (quasi-likelihood).
            freedom = len(scores) - (covariance * information).sum()
            dispersion = max(1.0, ((surprise**2 / (spread + 0.25)).sum() + 5) / (freedom + 5))
        if number > 3 and abs(step).max() < 2e-3:
            break
    smoothing = steady @ of_days
    # A routine that works on no skill in particular tells a little of them all.
    shares = np.where(skills.any(axis=1, keepdims=True), skills, 1e-6)
    unseen = steady - smoothing @ steady
    return Standards(days, mean, covariance, smoothing, unseen, times, (told * known) @ shares)
