"""Estimates a player's skill from counts of pots and breaks, and predicts their other results."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from snookerlab.common.checks import label
from snookerlab.common.display import Shown
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.text import capital, listed, percent
from snookerlab.common.units import distance_words
from snookerlab.model.table import Table, as_table
from snookerlab.physics.kernel.strike import MISCUE_LIMIT
from snookerlab.players.player import Player, player_words
from snookerlab.training.drills.task import Task
from snookerlab.training.fitting.counts import (
    Count,
    Trial,
    counts_in_words,
    logged_counts,
    logged_spots,
    trial_for,
    typed_counts,
    usable,
)
from snookerlab.training.fitting.cueing_fault import (
    counted_by_side,
    measured,
    parted,
    returns_among,
)
from snookerlab.training.fitting.interval import Interval, range_words
from snookerlab.training.fitting.posterior import Posterior, posterior_of
from snookerlab.training.fitting.scale import (
    HIGHEST,
    LOWEST,
    UNNAMED,
    player_with,
    standard_at,
    standard_words,
    tilted,
)
from snookerlab.training.fitting.shot_odds import Shots
from snookerlab.training.logbook.evidence import table_of
from snookerlab.training.logbook.log import Log

_WEAKER = {
    "position": "their position is weaker than their potting",
    "potting": "their potting is weaker than their position",
}


def _standards(scatter: float, low: float, high: float) -> Interval:
    return Interval(*map(standard_at, (scatter, high, low)))


@dataclass(frozen=True, eq=False, repr=False)
class Fit(Shown):
    """A player's standard as judged from counts of pots and breaks, from `fit_player`.

    Attributes
    ----------
    player : Player
        The likeliest player, for any `player=`.
    aim_sd : Interval
        The scatter of aim, in degrees.
    aim_bias : Interval or None
        The steady error of aim, in degrees to the left; None unless misses were counted by side.
    consistent : bool
        False where no one player explains all the counts (p < 0.05), and the ranges are then
        widened. False too where the counts are off the scale: the whole range of `standard` lies
        past one end of it. The words say which.
    table : Table
        The table that the counts were made on.
    standard : Interval
        Their place on the scale: 0 is a beginner, 1 club, 2 league, 3 semi-pro and 4 pro. It stops
        at -1 and 5, as `Player.of_standard` does. Where `position` is measured, this is the
        standard of their potting.
    side_bias : Interval or None
        Unintended side, right being positive, if up and down the spots was given.
    position : Interval or None
        The standard of their control of the white, on the same scale. None unless there are both
        single pots and counts that need position: breaks, or drills with a zone or a next ball.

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
    standard: Interval
    _counts: tuple[Count, ...]
    _posterior: Posterior
    side_bias: Interval | None
    position: Interval | None

    def _chance(self, trial: Trial) -> Interval:
        made = trial.odds(self._posterior.grid)[0]
        chance = Interval(*self._posterior.quantiles(made))
        if not self._posterior.unbounded:
            return chance
        below = self._posterior.off_the_scale == "below"
        return chance._replace(low=0.0) if below else chance._replace(high=1.0)

    def predict(self, shots: Shots) -> Prediction:
        """The rate to expect at another shot, with the fit's doubt carried through.

        Parameters
        ----------
        shots : str, Position, Routine, Drill or Task
            A routine of plain pots or its name, a drill, a task, a position for its easiest pot, or
            words such as "half-ball pink". A cut with no side named is played from both. Or a break
            of 20 to 100, such as "50 break", for the share of frames in which they make one.

        Returns
        -------
        Prediction
            The long-run rate and its 90% range. Where the counts are off the scale and set no limit
            on how far, the range runs to 0 or to 1.

        Raises
        ------
        SnookerError
            If the words are not understood, the routine is more than single pots, or the pot is not
            on.
        """
        trial = trial_for(shots, self.table)
        return Prediction(self, trial.name, *self._chance(trial), trial.tasks)

    @property
    def _warning(self) -> str:
        posterior, said = self._posterior, ""
        if end := posterior.off_the_scale:
            said = (
                f" These counts are off the scale, {end} anyone that it describes, so the figures "
                "are only a rough guide. Check the counts, or add some for "
                f"{'an easier' if end == 'below' else 'a harder'} shot."
            )
        if posterior.explained or posterior.unbounded:
            return said
        rows = self.to_dataframe()
        surprise = (rows.rate - rows.fitted) * np.sqrt(
            rows.tried / (rows.fitted * (1 - rows.fitted))
        )
        return (
            f"{said} One level of accuracy cannot explain these counts: the rate for "
            f"{surprise.idxmax()} is too good beside that for {surprise.idxmin()}. The ranges are "
            "widened, but take them lightly."
        )

    def _sentences(self) -> Sequence[str]:
        standard, seen = self.standard, [count.words for count in self._counts]
        if len(seen) > 4:
            seen = [*seen[:4], "more"]
        where = (
            f" on the {self.table.name} table" if any(c.trial.tasks for c in self._counts) else ""
        )
        who, scale = capital(player_words(self.player)), "from 0 for a beginner to 4 for a pro"
        if end := self._posterior.off_the_scale:
            point = ""
            said = f"{who} is {end} {LOWEST if end == 'below' else HIGHEST} on a scale {scale}"
        else:
            verb, what = ("pots", "Their potting") if self.position else ("plays", "That")
            point = f"{who} {verb} like {standard_words(standard.value)}"
            weaker = self._posterior.weaker
            point += f", and {_WEAKER[weaker]}." if weaker else "."
            said = f"{what} is {standard.value:z.1f} on a scale {scale} {range_words(standard)}"
        said += f", from {listed(seen)}{where}.{self._position_words}"
        if self._posterior.grid.tilted and not self._posterior.unbounded:
            said += (
                " Their long pots are better than their close ones suggest, so look at the "
                "sighting before the cueing."
                if self._posterior.quantiles(self._posterior.grid.tilts)[0] > 0
                else " Their close pots are better than their long ones suggest, so look at the "
                "cueing before the sighting."
            )
        return point, said, self._lean, self._warning

    @property
    def _position_words(self) -> str:
        if self._posterior.off_the_scale:
            return ""
        if not self.position:
            return " Position was not measured, and is taken to match potting."
        said = f" Their position is {self.position.value:z.1f} {range_words(self.position)}."
        if self._posterior.weaker:
            return said
        return f"{said} These counts do not show that either is the weaker."

    @property
    def _lean(self) -> str:
        aim, side = (
            b if b and b.low * b.high > 0 else None for b in (self.aim_bias, self.side_bias)
        )
        said = ""
        if side:
            off_centre = 1000 * abs(side.value) * MISCUE_LIMIT * self.table.ball_radius
            said += (
                f" They strike about {off_centre:.1f} mm "
                f"{'right' if side.value > 0 else 'left'} of centre."
            )
        elif self.side_bias:
            said += " Up and down the spots shows no unintended side."
        if aim:
            way, miss = ("left", "right") if aim.value > 0 else ("right", "left")
            said += (
                f" They aim about {abs(aim.value):.2g}° {way}, which sends the ball to the {miss}."
            )
        if self.side_bias:
            if not aim:
                most = max(map(abs, self.aim_bias or (0,)))
                said += f" An aiming fault of up to {most:.2f}° is not ruled out."
            return (
                f"{said} These results cannot tell the eye from the cue arm, or either from "
                "a table that is not level."
            )
        if aim:
            return (
                f"{said} Unintended side would do the same, and pots cannot tell which it "
                "is: play up and down the spots to find out."
            )
        return " The misses show no clear lean to either side." if self.aim_bias else ""

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each shot that was counted.

        Returns
        -------
        DataFrame
            made, tried and their rate; and the fitted rate, with its 90% range from low to high.
            A line-up is counted in the pots that its breaks imply.
        """
        rows = [
            (count.made, count.tried, count.made / count.tried, *self._chance(count.trial))
            for count in self._counts
        ]
        index = pd.Index([count.trial.name for count in self._counts], name="shot")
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

    def _sentences(self) -> Sequence[str]:
        apart = {
            distance_words(math.dist(t.position["white"], t.position[t.ball])) for t in self._tasks
        }
        shot = capital(self.shot) + (f" from {apart.pop()}" if len(apart) == 1 else "")
        whom = player_words(self.fit.player)
        if self._tasks:
            whom += f" on the {self.fit.table.name} table"
        if self.fit._posterior.unbounded:
            side, bound = ("at most ", self.high) if self.low == 0 else ("at least ", self.low)
            said = f"{percent(bound, side)} for {whom}"
        else:
            said = f"{percent(self.p, 'about ')} for {whom}"
            low, high = percent(self.low), percent(self.high)
            if low != high:
                said += f", and nine times in ten between {low} and {high}"
        return f"{shot}: {said}.", self.fit._warning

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
    counts: Mapping[Shots, Sequence[float | str] | str] | Log | str,
    *,
    table: Table | str | None = None,
    name: str | None = None,
    left_handed: bool | None = None,
) -> Fit:
    """A player's place on the scale of standard, from a log, or from counts of pots and breaks.

    Single pots measure their potting. Set against those, breaks and drills with a zone or a next
    ball measure their position. Otherwise their errors go together as they do among the presets,
    and only where the counts insist is more put down to sighting and less to delivery, or the
    reverse. Pots are taken to be played simply, at an easy pace. Counts past either end of the
    scale are fitted, and said to be off it.

    Parameters
    ----------
    counts : mapping, Log or str
        Counts for 1 to 40 shots, such as `{"blacks": (14, 20), "long blues": (3, 10)}`. A key is
        anything that `Fit.predict` takes. A count is (made, tried) or "14/20", or (made, tried,
        missed left, missed right) to fit a bias too. `{"line-up": [24, 41, 8]}` lists breaks, and
        `{"30 break": (4, 20)}` counts the frames in which they made one themselves. A rate such as
        "a 30 break one frame in five" is taken to rest on at least 20 frames. A log gives its last
        90 days of drills, plain pots and line-ups, with no variation but the number of reds.
        "up and down the spots" takes where the white came back each time, as in
        ``["3 in left", "1 in right", 0]``, which tells aim from unintended side. In a log, its
        misses to the left and right do the same.
    table : Table or str, optional
        A Table or a preset's name: that of a log's latest drill, or else "match".
    name : str, optional
        What to call the player, in up to 80 letters: as the log does, or else "the pupil".
    left_handed : bool, optional
        It decides which strokes need the rest. By default it is what the log says, or else False.

    Returns
    -------
    Fit
        With the likeliest `player`, the ranges of their `standard` and `position`, and `predict`.

    Raises
    ------
    SnookerError
        If a shot or count cannot be used, or the log has several players or nothing to fit to.

    Examples
    --------
    >>> better = sl.fit_player({"straight black": (18, 20)})
    >>> better.aim_sd.value < sl.fit_player({"straight black": (8, 20)}).aim_sd.value
    True
    >>> round(sl.fit_player("a 30 break one frame in five").standard.value)
    2
    """
    spots = None
    if isinstance(counts, Log):
        spots = logged_spots(counts._of_one_player())
        table = table_of(counts._entries, counts._exercises) if table is None else table
        name = counts.players[0][:80] if name is None and counts.players[0] else name
        left_handed = counts.left_handed if left_handed is None else left_handed
    table = as_table(table)
    name = label(UNNAMED if name is None else name, "A player's name")
    others, returns = returns_among(counts, table)
    found = _counts_from(others, table)
    posterior = posterior_of(found)
    grid, scatter = posterior.grid, posterior.scatter
    delivery = tilted(grid.tilts.ravel())[0][:, None, :, None]
    aim_sd = Interval(*posterior.quantiles(grid.scatters * delivery))
    bias = Interval(*posterior.quantiles(grid.scatters * grid.biases)) if grid.biased else None
    standard = _standards(*scatter)
    position = _standards(*posterior.control) if grid.uneven else None
    player = player_with(
        round(scatter[0], 4),
        round(bias.value, 4) if bias else 0,
        name,
        tilt=posterior.quantiles(grid.tilts)[0],
        control=posterior.control[0] if position else None,
    )
    player, side = replace(player, left_handed=False if left_handed is None else left_handed), None
    if spots or returns:
        back = counted_by_side(*spots, table) if spots else measured(returns, player, table)
        bias, side = (Interval(*each) for each in parted(bias, back, player, table))
        player = replace(
            player,
            aim_bias=round(bias.value, 4),
            side_bias=round(min(max(side.value, -0.5), 0.5), 4),
        )
    consistent = posterior.explained and not posterior.off_the_scale
    return Fit(
        player, aim_sd, bias, consistent, table, standard, tuple(found), posterior, side, position
    )


def _counts_from(given: object, table: Table) -> list[Count]:
    if isinstance(given, str):
        return counts_in_words(given, table)
    if isinstance(given, Mapping) and given:
        return typed_counts(given, table)
    if not isinstance(given, Log):
        raise SnookerError(
            f'Give a log, or counts such as {{"blacks": (14, 20)}}, not {quoted(given)}.'
        )
    if found := logged_counts(given._of_one_player(), given._exercises, table):
        return found
    raise SnookerError(
        "The log has no pots out of attempts to fit to, and no line-ups. These count: "
        f"{', '.join(usable(given._exercises))}, and any drill that read_log is given as routines=."
    )
