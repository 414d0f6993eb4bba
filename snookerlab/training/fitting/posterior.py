"""Bayesian fitting: how well each of a range of possible players explains the observed scores."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special, stats

from snookerlab.common.geometry import Floats
from snookerlab.common.progress import progress
from snookerlab.players.presets import aim_at_standard
from snookerlab.training.fitting.counts import Count
from snookerlab.training.fitting.scale import HIGHEST, LOWEST, SCATTERS, standard_at
from snookerlab.training.fitting.shot_odds import BIASES

LEVEL = 0.9
_TILTS = np.linspace(-2.5, 2.5, 21)
# The assumed prior. Aim error is log-normal, centred on a good club player (skill 1.3 of 4). The
# `_DOUBT` values are standard deviations, wide enough to cover anyone.
_USUAL_STANDARD, _SCATTER_DOUBT, _BIAS_DOUBT, _TILT_DOUBT = 1.3, 1.1, 1.0, 1.2
_BREAK_DOUBT = 0.2  # assumed model error (SD) in the log odds of a break
_SURPRISING = 0.05
_AS_LIKELY = 1.0  # deviances that differ by less than this fit equally well


class Posterior(NamedTuple):
    """The relative probability of each possible player, given the observed scores.

    Players vary in aim error (scatter), aim bias, and tilt, which is how far their error comes from
    sighting and not from cue delivery. `explained` is whether any of them fits the scores.
    `unbounded` is whether the scores lie past an end of the skill scale and set no limit on how
    far.
    """

    weights: Floats  # [scatter, bias, tilt]
    biases: Floats
    tilts: Floats
    explained: bool
    unbounded: bool = False

    def quantiles(self, values: ArrayLike) -> list[float]:
        """The posterior median of `values`, then the low and high ends of its 90% interval."""
        values = np.broadcast_to(values, self.weights.shape).ravel()
        shares, weights = [0.5, 0.5 - LEVEL / 2, 0.5 + LEVEL / 2], self.weights.ravel()
        return np.quantile(values, shares, weights=weights, method="inverted_cdf").tolist()

    @property
    def scatter(self) -> list[float]:
        """The player's aim error (SD, in degrees): its median, and the ends of its 90% interval."""
        return self.quantiles(SCATTERS[:, None, None])

    @property
    def off_the_scale(self) -> str:
        """Whether the 90% interval of skill is wholly "below" or "above" the scale; else ""."""
        _, best, worst = map(standard_at, self.scatter)
        if best == LOWEST:
            return "below"
        return "above" if worst == HIGHEST else ""


def _deviances(counts: Sequence[Count], biases: Floats, tilts: Floats) -> Floats:
    """How badly each possible player fits the counts, as two arrays of deviances.

    The first is for the number of successes, and the second for the side on which misses went.
    """
    found = np.zeros((2, len(SCATTERS), len(biases), len(tilts)))
    with progress(len(counts), "shots") as done:
        for count in counts:
            made, right = count.trial.odds(len(biases) > 1, tilts)
            missed, weight = count.tried - count.made, 2.0
            if not count.trial.tasks:
                weight /= 1 + _BREAK_DOUBT**2 * count.made * missed / count.tried
            found[0] += weight * special.rel_entr(count.made, count.tried * made)
            found[0] += weight * special.rel_entr(missed, count.tried * (1 - made))
            found[1] -= 2 * (count.right * np.log(right) + count.left * np.log1p(-right))
            done(1)
    return found


def posterior_of(counts: Sequence[Count]) -> Posterior:
    """The relative probability of each possible player, given these counts.

    The balance of sighting error to delivery error (the tilt) stays at its usual value, unless that
    fits badly and another fits clearly better.
    """
    biases = BIASES if any(count.left + count.right for count in counts) else np.zeros(1)
    tilts, freedom = np.zeros(1), len(counts) - 1
    pots, sides = _deviances(counts, biases, tilts)

    def explained() -> bool:
        return bool(not freedom or stats.chi2.sf(pots.min(), freedom) > _SURPRISING)

    if not explained():
        freer = _deviances(counts, biases, _TILTS)
        fewer = max(freedom - 1, 1)
        gain = (pots.min() - freer[0].min()) / max(freer[0].min() / fewer, 1)
        if stats.chi2.sf(gain, 1) < _SURPRISING:
            (pots, sides), tilts, freedom = freer, _TILTS, fewer
    usual = aim_at_standard(_USUAL_STANDARD)
    prior = (np.log(SCATTERS / usual)[:, None, None] / _SCATTER_DOUBT) ** 2
    prior = prior + (biases[:, None] / _BIAS_DOUBT) ** 2 + (tilts / _TILT_DOUBT) ** 2

    def weighed(overdispersion: float) -> Posterior:
        deviance = pots / overdispersion + sides + prior
        return Posterior(np.exp((deviance.min() - deviance) / 2), biases, tilts, explained())

    found = weighed(1)
    if end := found.off_the_scale:
        last = pots[-1] if end == "below" else pots[0]
        # If the best fit is the most extreme player modelled, widening the posterior would only
        # pull it back towards the prior.
        if last.min() - pots.min() < _AS_LIKELY:
            return found._replace(unbounded=True)
    return found if explained() else weighed(pots.min() / freedom)
