"""The one thing that a log shows to be holding a player back."""

from __future__ import annotations

from typing import NamedTuple

import pandas as pd
from scipy import stats

from snookerlab.training.fitting.counts import SPOTS
from snookerlab.training.logbook.evidence import SKILLS
from snookerlab.training.logbook.standard import Standards

BIAS = "a bias"
# A skill is named once it is this likely to lag, and named without a "probably" from the second.
_PROBABLY, _CLEARLY = 0.9, 0.975
# Misses lean to one side if this share go there, and so many would be this rare by chance.
_LOPSIDED, _RARE = 0.62, 0.01
_LATELY = pd.Timedelta(days=35)
_LAGS = {
    "potting": "close potting is",
    "long pots": "long pots are",
    "position": "position is",
    "safety": "safety is",
}


class Weakness(NamedTuple):
    name: str  # one of `SKILLS`, or `BIAS`
    words: str


def _bias(entries: pd.DataFrame) -> Weakness | None:
    """A sign test on the side of the misses, apart for pots and for up and down the spots."""
    recent = entries[entries.date >= entries.date.max() - _LATELY]
    for spots, rows in recent.groupby(recent.routine == SPOTS):
        left, right = int(rows.left.sum()), int(rows.right.sum())
        most, misses = max(left, right), left + right
        if misses and most >= _LOPSIDED * misses and stats.binomtest(most, misses).pvalue < _RARE:
            what = "misses at up and down the spots" if spots else "missed pots"
            side = "left" if left > right else "right"
            said = f"The weakness is a bias: {most} of {misses} {what} went to the {side}."
            return Weakness(BIAS, said)
    return None


def weakness_in(entries: pd.DataFrame, standards: Standards | None) -> Weakness | None:
    """A bias comes first, since it spoils everything else."""
    if (bias := _bias(entries)) or standards is None:
        return bias
    lags = {skill: standards.lag(skill) for skill in SKILLS}
    skill = max(SKILLS, key=lambda name: lags[name].chance_above_nought)
    lag, sure = lags[skill].value, lags[skill].chance_above_nought
    if sure < _PROBABLY:
        return None
    size = f"about {lag:.1f} of a standard" if lag < 0.95 else "a standard or more"
    which = "weakness" if sure > _CLEARLY else "likeliest weakness"
    return Weakness(skill, f"The {which}: {_LAGS[skill]} {size} behind the rest.")
