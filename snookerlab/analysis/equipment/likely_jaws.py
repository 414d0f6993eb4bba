"""The jaws that could have given a fitter's measurements, by Bayesian inference.

Sizes are handled as steps from the pocket as it was thought to be, in standard deviations of the
prior. Least squares fits the tape's figures, and adaptive importance sampling adds the rolled balls
and finds the ranges.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import optimize, special, stats

from snookerlab.analysis.equipment.measurements import Measurement, Roll
from snookerlab.common.errors import SnookerError
from snookerlab.common.geometry import Floats
from snookerlab.common.units import mm
from snookerlab.model.cuts import SPECIMENS, cut_like
from snookerlab.model.jaws import MOST_UNDERCUT, SIZES, Jaws, fault_in
from snookerlab.model.pocket_widths import PLACES, gap
from snookerlab.model.table import Table
from snookerlab.shots.pocket_entry import RATTLES_IN, outcomes

# How far each of SIZES may be from what was thought, as a standard deviation (assumed).
PRIOR = np.array([0.012, 0.03, 0.008, 12.0])
# A ball rolled by hand is off its line by this standard deviation, in metres, and this share of
# results are wrong for some other reason (both assumed).
OFF_LINE, BLUNDERS = 0.0015, 0.03
_LINES = OFF_LINE * special.ndtri((np.arange(15) + 0.5) / 15)
_SURPRISING = 0.15  # a roll is unexplained if it had less chance than this of ending as it did
_WORST_MISFIT = 4  # standard deviations
_NO_POCKET = 1e3  # the misfit of sizes that make no pocket
_SETTLED = 0.5  # a size is settled once its uncertainty is this share of the prior's
_ROUNDS, _ROUNDS_WITH_ROLLS = (1500, 1500), (120, 120, 300)  # samples in each round
_FEWEST_EFFECTIVE = 25


class LikelyJaws(NamedTuple):
    """The best jaws, and for each of SIZES its 95% range and whether it is settled."""

    best: Jaws
    low: Floats
    high: Floats
    settled: list[bool]
    throats: Floats  # the 95% range of the width at the throat
    unexplained: list[int]  # the numbers of the rolls that should have ended the other way


def sizes_of(jaws: Jaws) -> Floats:
    return np.array([getattr(jaws, size) for size in SIZES])


@dataclass(frozen=True)
class _Evidence:
    table: Table
    before: Jaws
    measured: list[Measurement]
    rolls: list[Roll]

    def sizes(self, steps: Floats) -> Floats:
        # Undercuts below 0 count as 0, so that an upright jaw keeps a real share of the prior.
        sizes = sizes_of(self.before) + PRIOR * steps
        sizes[..., -1] = sizes[..., -1].clip(0, MOST_UNDERCUT)
        return sizes

    def jaws(self, steps: Floats) -> Jaws:
        return Jaws(self.before.kind, *self.sizes(steps).tolist())

    def misfits(self, steps: Floats) -> Floats:
        """How far out each measurement is, and then each size from the prior, in its errors."""
        jaws = self.jaws(steps)
        if fault_in(jaws, self.table.ball_radius):
            return np.full(len(self.measured) + len(steps), _NO_POCKET)
        unclipped = dict(zip(SIZES, sizes_of(self.before) + PRIOR * steps, strict=True))
        found = [
            ((gap(jaws, each.of)[1] if each.of in PLACES else unclipped[each.of]) - each.value)
            / each.error
            for each in self.measured
        ]
        # It is the throat that is likely to be as it was, since moving the slate moves no rubber.
        return np.r_[found, (jaws.throat_width - self.before.throat_width) / PRIOR[0], steps[1:]]

    def chances(self, jaws: Jaws) -> Floats:
        """The chance that each roll would have ended as it did."""
        angle, offset, speed, dropped = np.array(self.rolls).T[..., None]
        table, pocket = cut_like(self.table, jaws), SPECIMENS[jaws.kind]
        drops = outcomes(table, pocket, angle, offset + _LINES, speed, 0) >= RATTLES_IN
        return BLUNDERS + (1 - 2 * BLUNDERS) * (drops == dropped).mean(axis=1)

    def log_posterior(self, steps: Floats) -> float:
        misfits = self.misfits(steps)
        if misfits[0] == _NO_POCKET:
            return -np.inf
        rolled = np.log(self.chances(self.jaws(steps))).sum() if self.rolls else 0
        return float(rolled - misfits @ misfits / 2)


def likely_jaws(
    table: Table, before: Jaws, measured: list[Measurement], rolls: list[Roll], seed: int
) -> LikelyJaws:
    evidence, rng = _Evidence(table, before, measured, rolls), np.random.default_rng(seed)
    taped = _fit_the_tape(evidence)
    centre, spread = taped.x, np.linalg.inv(taped.jac.T @ taped.jac)
    for count in _ROUNDS_WITH_ROLLS if rolls else _ROUNDS:
        proposal = stats.multivariate_t(centre, spread, df=5, seed=rng)
        steps = proposal.rvs(count)
        logs = np.array([evidence.log_posterior(each) for each in steps]) - proposal.logpdf(steps)
        weights = _tempered(logs)
        centre, spread = weights @ steps, np.cov(steps.T, aweights=weights)
    best = Jaws(before.kind, *evidence.sizes(centre if rolls else taped.x).round(6).tolist())
    throats = np.zeros(len(steps))
    throats[weights > 0] = [evidence.jaws(each).throat_width for each in steps[weights > 0]]
    low, high = np.quantile(
        np.c_[evidence.sizes(steps), throats],
        [0.025, 0.975],
        axis=0,
        weights=weights,
        method="inverted_cdf",
    )
    settled = (np.sqrt(np.diag(spread)) < _SETTLED).tolist()
    odd = np.flatnonzero(evidence.chances(best) < _SURPRISING) + 1 if rolls else np.zeros(0, int)
    return LikelyJaws(best, low[:-1], high[:-1], settled, np.r_[low[-1], high[-1]], odd.tolist())


def _fit_the_tape(evidence: _Evidence) -> optimize.OptimizeResult:
    """The best of several fits, since one may stop against sizes that make no pocket."""
    starts = [np.zeros(4), np.array([0.5, 1, -1, 0]), np.array([0.5, 1, 0, 0])]
    fits = [optimize.least_squares(evidence.misfits, start) for start in starts]
    best = min(fits, key=lambda fit: round(fit.cost, 3))
    for misfit, each in sorted(zip(abs(best.fun), evidence.measured, strict=False))[-1:]:
        if misfit > _WORST_MISFIT:
            what = f"width {each.of}" if each.of in PLACES else each.of
            value = f"{each.value:g}°" if each.of == "undercut" else mm(each.value)
            raise SnookerError(
                f"No {evidence.before.kind} pocket that takes the ball has these measurements. "
                f"The {what}, {value}, fits worst. Check it, or give "
                "a larger within= if the measurements are rough."
            )
    return best


def _tempered(logs: Floats) -> Floats:
    """Importance weights, flattened if too few samples would otherwise count."""
    for power in 0.7 ** np.arange(30):
        weights = special.softmax(power * logs)
        if 1 / (weights @ weights) >= _FEWEST_EFFECTIVE:
            break
    return weights
