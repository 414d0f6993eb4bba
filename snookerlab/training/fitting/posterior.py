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
from snookerlab.training.fitting.grid import Grid
from snookerlab.training.fitting.scale import HIGHEST, LOWEST, standard_at

LEVEL = 0.9
# The assumed prior. Aim error is log-normal, centred on a good club player (skill 1.3 of 4). The
# `_DOUBT` values are standard deviations, wide enough to cover anyone.
USUAL_STANDARD, _SCATTER_DOUBT, _BIAS_DOUBT, _TILT_DOUBT = 1.3, 1.1, 1.0, 1.2
# Most players' control is assumed to be within a standard or so of their potting, which is about
# 0.5 in looseness. The long tails let clear counts show a much wider gap.
_LOOSENESS_PRIOR = stats.t(3, scale=0.6)
# The assumed error (SD) of the model in the log odds of a break, and of any count that position is
# judged by, since nobody's errors of control are in just the scale's proportions.
_MODEL_DOUBT = 0.2
_SURPRISING = 0.05
_AS_LIKELY = 1.0  # deviances that differ by less than this fit equally well
_NEGLIGIBLE = 1e-12  # a weight, where the likeliest player has 1


class Posterior(NamedTuple):
    """The relative probability of each possible player, given the observed scores.

    `explained` is whether any player of the grid fits the scores. `weaker` is "potting" or
    "position" where the scores show that one lags the other. `unbounded` is whether they lie past
    an end of the skill scale and set no limit on how far.
    """

    weights: Floats
    grid: Grid
    explained: bool
    weaker: str
    unbounded: bool = False

    def quantiles(self, values: ArrayLike) -> list[float]:
        """The posterior median of `values`, then the low and high ends of its 90% interval."""
        possible = self.weights > _NEGLIGIBLE
        values = np.broadcast_to(values, self.weights.shape)[possible]
        shares, weights = [0.5, 0.5 - LEVEL / 2, 0.5 + LEVEL / 2], self.weights[possible]
        return np.quantile(values, shares, weights=weights, method="inverted_cdf").tolist()

    @property
    def scatter(self) -> list[float]:
        """The player's aim error (SD, in degrees): its median, and the ends of its 90% interval."""
        return self.quantiles(self.grid.scatters)

    @property
    def control(self) -> list[float]:
        """The same for the player on the scale whose control of the white is as good."""
        return self.quantiles(self.grid.scatters * np.exp(self.grid.looseness))

    @property
    def off_the_scale(self) -> str:
        """Whether the 90% interval of skill is wholly "below" or "above" the scale; else ""."""
        _, best, worst = map(standard_at, self.scatter)
        if best == LOWEST:
            return "below"
        return "above" if worst == HIGHEST else ""


def _deviances(counts: Sequence[Count], grid: Grid) -> tuple[Floats, Floats]:
    """How badly each possible player fits the counts, as two arrays of deviances.

    The first is for the number of successes, and the second for the side on which misses went.
    """
    pots, sides = np.zeros((2, *grid.shape))
    with progress(len(counts), "shots") as done:
        for count in counts:
            made, right = count.trial.odds(grid)
            missed, weight = count.tried - count.made, 2.0
            if count.trial.is_a_break or (grid.uneven and count.trial.needs_position):
                weight /= 1 + _MODEL_DOUBT**2 * count.made * missed / count.tried
            pots += weight * special.rel_entr(count.made, count.tried * made)
            pots += weight * special.rel_entr(missed, count.tried * (1 - made))
            if count.left + count.right:
                sides -= 2 * (count.right * np.log(right) + count.left * np.log1p(-right))
            done(1)
    return pots, sides


def _prior(grid: Grid) -> Floats:
    """Minus twice the logarithm of each player's prior probability, up to a constant."""
    scatter = np.log(grid.scatters / aim_at_standard(USUAL_STANDARD)) / _SCATTER_DOUBT
    normal = scatter**2 + (grid.biases / _BIAS_DOUBT) ** 2 + (grid.tilts / _TILT_DOUBT) ** 2
    return normal - 2 * _LOOSENESS_PRIOR.logpdf(grid.looseness)


def _weaker(deviance: Floats, grid: Grid) -> str:
    """Whether "potting" or "position" is the weaker, by a likelihood-ratio test; "" if unclear."""
    best = deviance.min(axis=(0, 1, 2))
    if stats.chi2.sf(best[grid.looseness == 0].item() - best.min(), 1) > _SURPRISING:
        return ""
    return "position" if grid.looseness[best.argmin()] > 0 else "potting"


def posterior_of(counts: Sequence[Count], *, one_standard: bool = False) -> Posterior:
    """The relative probability of each possible player, given these counts.

    Control has a standard of its own where some counts need position and others are single pots,
    unless `one_standard` is asked for. The balance of sighting error to delivery error (the tilt)
    stays at its usual value, unless that fits badly and another fits clearly better.
    """
    grid = Grid(
        biased=any(count.left + count.right for count in counts),
        uneven=not one_standard
        and any(count.trial.needs_position for count in counts)
        and any(count.trial.is_single_pots for count in counts),
        zoned=any(count.trial.has_a_zone for count in counts),
    )
    # Looseness is bounded, so it cannot explain every pair of counts, and one degree is kept.
    freedom = max(len(counts) - 2, 1) if grid.uneven else len(counts) - 1
    pots, sides = _deviances(counts, grid)

    def explained() -> bool:
        return bool(not freedom or stats.chi2.sf(pots.min(), freedom) > _SURPRISING)

    if not explained():
        freer = _deviances(counts, grid._replace(tilted=True))
        fewer = max(freedom - 1, 1)
        gain = (pots.min() - freer[0].min()) / max(freer[0].min() / fewer, 1)
        if stats.chi2.sf(gain, 1) < _SURPRISING:
            (pots, sides), grid, freedom = freer, grid._replace(tilted=True), fewer

    def weighed(overdispersion: float) -> Posterior:
        misfit = pots / overdispersion + sides
        deviance = misfit + _prior(grid)
        weights = np.exp((deviance.min() - deviance) / 2)
        return Posterior(weights, grid, explained(), _weaker(misfit, grid))

    found = weighed(1)
    if end := found.off_the_scale:
        last = pots[-1] if end == "below" else pots[0]
        # If the best fit is the most extreme player modelled, widening the posterior would only
        # pull it back towards the prior.
        if last.min() - pots.min() < _AS_LIKELY:
            return found._replace(unbounded=True)
    return found if explained() else weighed(pots.min() / freedom)
