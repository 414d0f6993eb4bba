"""A player's accuracy from counts of pots, as a posterior on a grid."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special, stats

from snookerlab.common.checks import label
from snookerlab.common.display import Shown, freeze
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.geometry import Floats
from snookerlab.common.progress import progress
from snookerlab.common.text import capital, listed, percent
from snookerlab.common.units import feet_and_mm
from snookerlab.model.table import Table, as_table
from snookerlab.players.player import Player, player_words
from snookerlab.players.presets import PRESETS
from snookerlab.training.drills.task import Task
from snookerlab.training.fitting.counts import Count, counts_from
from snookerlab.training.fitting.shot_odds import (
    BIASES,
    SCATTERS,
    Shots,
    odds,
    player_with,
    tasks_for,
)
from snookerlab.training.logbook.log import Log

LEVEL = 0.9
# The prior: log-normal about a good club player, and wide enough for anyone; assumed.
_USUAL_SCATTER, _SCATTER_DOUBT, _BIAS_DOUBT = 0.12, 1.1, 0.7
_SURPRISING = 0.05


class Interval(NamedTuple):
    """A fitted figure, with the range that holds the truth nine times in ten.

    Attributes
    ----------
    value : float
        The posterior median.
    low : float
        The lower end of the 90% range, in the same unit.
    high : float
        Its upper end.

    Examples
    --------
    >>> value, low, high = sl.fit_player({"straight black": (14, 20)}).aim_sd
    >>> low < value < high
    True
    """

    value: float
    low: float
    high: float


def _interval(values: Floats, weights: Floats) -> Interval:
    values = np.broadcast_to(values, weights.shape).ravel()
    shares = [0.5, 0.5 - LEVEL / 2, 0.5 + LEVEL / 2]
    return Interval(
        *np.quantile(values, shares, weights=weights.ravel(), method="inverted_cdf").tolist()
    )


def _mixed(tasks: tuple[Task, ...], biased: bool) -> Floats:
    """The odds of tasks that are played equally often."""
    made, right = np.stack([odds(task, biased) for task in tasks], axis=1)
    return np.array([made.mean(axis=0), np.average(right, weights=1 - made, axis=0)])


@dataclass(frozen=True, eq=False, repr=False)
class Fit(Shown):
    """A player's accuracy as judged from counts of pots, from `fit_player`.

    Attributes
    ----------
    player : Player
        The likeliest player, for any `player=`.
    aim_sd : Interval
        The scatter of aim, in degrees.
    aim_bias : Interval or None
        The steady error of aim, in degrees to the left; None unless misses were counted by side.
    consistent : bool
        False where no one level of accuracy explains all the counts (p < 0.05). The ranges are then
        widened.
    table : Table
        The table that the counts were made on.

    Examples
    --------
    >>> fit = sl.fit_player({"straight black": (14, 20)})
    >>> fit.consistent, fit.aim_bias
    (True, None)
    """

    player: Player
    aim_sd: Interval
    aim_bias: Interval | None
    consistent: bool
    table: Table
    _counts: tuple[Count, ...]
    _weights: Floats  # [scatter, bias]

    def __post_init__(self) -> None:
        freeze(self)

    def _chance(self, tasks: tuple[Task, ...]) -> Interval:
        return _interval(_mixed(tasks, self.aim_bias is not None)[0], self._weights)

    def predict(self, shots: Shots) -> Prediction:
        """The rate to expect at another shot, with the fit's doubt carried through.

        Parameters
        ----------
        shots : str, Position, Routine, Drill or Task
            A routine of plain pots or its name, a drill, a task, a position for its easiest pot, or
            words such as "half-ball pink". A cut with no side named is played from both.

        Returns
        -------
        Prediction
            The long-run rate and its 90% range.

        Raises
        ------
        SnookerError
            If the words are not understood, the routine is more than single pots, or the pot is not
            on.
        """
        name, tasks = tasks_for(shots, self.table)
        return Prediction(self, name, *self._chance(tasks), tasks)

    @property
    def _warning(self) -> str:
        if self.consistent:
            return ""
        rows = self.to_dataframe()
        surprise = (rows.rate - rows.fitted) * np.sqrt(
            rows.tried / (rows.fitted * (1 - rows.fitted))
        )
        return (
            f" One level of accuracy cannot explain these counts: the rate for {surprise.idxmax()} "
            "is "
            f"too good beside that for {surprise.idxmin()}. The ranges are widened, but take them "
            "lightly."
        )

    @property
    def words(self) -> str:
        scatter, bias = self.aim_sd, self.aim_bias
        like = min(PRESETS, key=lambda name: abs(np.log(PRESETS[name] / scatter.value)))
        seen = [f"{count.made:g} of {count.tried:g} ({count.name})" for count in self._counts]
        said = (
            f"From {listed(seen[:4] + ['more'] * (len(seen) > 4))} on the {self.table.name} table, "
            f"{player_words(self.player)} is typically {scatter.value:.2g}° out in aim (90% range "
            f"{scatter.low:.2g} to {scatter.high:.2g}), most like "
            f"{player_words(Player.preset(like))}."
        )
        if bias and bias.low * bias.high > 0:
            aim, miss = ("left", "right") if bias.value > 0 else ("right", "left")
            said += (
                f" They aim about {abs(bias.value):.2g}° {aim}, which sends the ball to the {miss}."
            )
        elif bias:
            said += " The misses show no clear lean to either side."
        return said + self._warning

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each shot that was counted.

        Returns
        -------
        DataFrame
            made, tried and their rate; and the fitted rate, with its 90% range from low to high.
        """
        rows = [
            (count.made, count.tried, count.made / count.tried, *self._chance(count.tasks))
            for count in self._counts
        ]
        index = pd.Index([count.name for count in self._counts], name="shot")
        return pd.DataFrame(rows, index, ["made", "tried", "rate", "fitted", "low", "high"])


@dataclass(frozen=True, eq=False, repr=False)
class Prediction(Shown):
    """A fitted player's rate at a shot, from `Fit.predict`.

    Attributes
    ----------
    fit : Fit
        The fit that it rests on.
    shot : str
        What the shot is called.
    p : float
        The likeliest rate in the long run, 0 to 1.
    low : float
        The lower end of its 90% range.
    high : float
        Its upper end.

    Examples
    --------
    >>> pink = sl.fit_player({"straight black": (14, 20)}).predict("straight pink")
    >>> pink.low < pink.p < pink.high
    True
    """

    fit: Fit
    shot: str
    p: float
    low: float
    high: float
    _tasks: tuple[Task, ...]

    @property
    def words(self) -> str:
        apart = {
            feet_and_mm(math.dist(t.position["white"], t.position[t.ball])) for t in self._tasks
        }
        shot = capital(self.shot) + (f" from {apart.pop()}" if len(apart) == 1 else "")
        return (
            f"{shot}: about {percent(self.p)} for {player_words(self.fit.player)} on the "
            f"{self.fit.table.name} table, and nine times in ten between {percent(self.low)} and "
            f"{percent(self.high)}.{self.fit._warning}"
        )

    def to_dataframe(self) -> pd.DataFrame:
        """The counted shots, and then this one.

        Returns
        -------
        DataFrame
            As `Fit.to_dataframe`, with a last row that has only fitted, low and high.
        """
        row = pd.DataFrame({"fitted": self.p, "low": self.low, "high": self.high}, [self.shot])
        return pd.concat([self.fit.to_dataframe(), row]).rename_axis("shot")


def fit_player(
    counts: Mapping[Shots, tuple[int, ...] | str] | Log,
    *,
    table: Table | str | None = None,
    name: str = "the fitted player",
) -> Fit:
    """A player's accuracy from a log, or from counts of pots.

    Pots are taken to be played plain, a little above dead weight, and errors of pace and tip to go
    with that of aim as they do among the presets.

    Parameters
    ----------
    counts : mapping or Log
        Counts for 1 to 40 shots, such as `{"blacks": (14, 20), "long blues": (3, 10)}`. A key is
        any shot that `Fit.predict` takes. A count is (made, tried) or "14/20", or (made, tried,
        missed left, missed right) to fit a bias too. A log gives its last 90 days of drills and
        plain pots, without variations.
    table : Table or str, optional
        A Table or a preset's name, "match" by default.
    name : str, optional
        What to call the player, in up to 80 letters.

    Returns
    -------
    Fit
        With the likeliest `player`, the range of their accuracy, and `predict`.

    Raises
    ------
    SnookerError
        If a shot or count cannot be used, or the log has several players or no pots to fit to.

    Examples
    --------
    >>> better = sl.fit_player({"straight black": (18, 20)})
    >>> better.aim_sd.value < sl.fit_player({"straight black": (8, 20)}).aim_sd.value
    True
    """
    table, name = as_table(table), label(name, "A player's name")
    if not isinstance(counts, Mapping | Log) or (isinstance(counts, Mapping) and not counts):
        raise SnookerError(
            f'Give a log, or counts such as {{"blacks": (14, 20)}}, not {quoted(counts)}.'
        )
    found = counts_from(counts, table)
    biased = any(count.left + count.right for count in found)
    biases = BIASES if biased else np.zeros(1)
    pots, sides = np.zeros((2, len(SCATTERS), len(biases)))
    with progress(len(found), "shots") as done:
        for count in found:
            made, right = _mixed(count.tasks, biased)
            missed = count.tried - count.made
            # Deviances: 0 where a rate is met exactly.
            pots += 2 * special.rel_entr(count.made, count.tried * made)
            pots += 2 * special.rel_entr(missed, count.tried * (1 - made))
            sides -= 2 * (count.right * np.log(right) + count.left * np.log1p(-right))
            done(1)
    prior = (np.log(SCATTERS / _USUAL_SCATTER)[:, None] / _SCATTER_DOUBT) ** 2 + (
        biases / _BIAS_DOUBT
    ) ** 2
    misfit, freedom = pots.min(), len(found) - 1
    consistent = not freedom or stats.chi2.sf(misfit, freedom) > _SURPRISING
    deviance = pots / (1 if consistent else misfit / freedom) + sides + prior
    weights = np.exp((deviance.min() - deviance) / 2)
    scatter = _interval(SCATTERS[:, None], weights)
    bias = _interval(SCATTERS[:, None] * biases, weights) if biased else None
    player = player_with(round(scatter.value, 4), round(bias.value, 4) if bias else 0, name)
    return Fit(player, scatter, bias, bool(consistent), table, tuple(found), weights)
