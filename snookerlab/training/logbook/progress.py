"""What a log shows: the player's standard over time, each routine's trend, and what to work on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from snookerlab.common.display import Shown
from snookerlab.common.text import capital, listed, percent
from snookerlab.players.player import Player
from snookerlab.training.fitting.counts import usable
from snookerlab.training.fitting.interval import Interval, range_words
from snookerlab.training.fitting.scale import HIGHEST, LOWEST, standard_of_player, standard_words
from snookerlab.training.logbook.evidence import evidence_in
from snookerlab.training.logbook.reading.names import Exercise
from snookerlab.training.logbook.series import (
    Series,
    follows_the_standard,
    series_in,
    why_to_work_on,
)
from snookerlab.training.logbook.standard import Estimate, Standards, standards_from
from snookerlab.training.logbook.weakness import Weakness, weakness_in
from snookerlab.training.routines import Routine

AREAS = {"potting": ("potting", "long pots"), "position": ("position",), "safety": ("safety",)}
# A rise is announced once it is this likely. A fall is unwelcome news, so it must be surer.
SURE_OF_A_RISE, _SURE_OF_A_FALL = 0.9, 0.95
_STEADY = 0.3  # standards; any real change is taken to be smaller than this


def _on_the_scale(standard: Estimate) -> Interval:
    return Interval(*np.clip(standard.interval, LOWEST, HIGHEST).tolist())


@dataclass(frozen=True, eq=False, repr=False)
class Progress(Shown):
    """A player's standard over time, and each routine's trend, from `Log.progress`.

    The standard pools everything played, with each score set against what was expected of it. A
    routine's own trend is a straight line through its last 20 days of practice. That is "improving"
    or "slipping" only if the 95% range of its change excludes nought, and "steady" if that range is
    within 15% of the scale. Otherwise there are too few attempts to tell.

    Attributes
    ----------
    work_on : str or None
        The routine whose last five days are furthest below its pass mark, with few attempts
        counting for less. Pots with no pass mark are held to 60%. Marks are those for the player's
        standard, where that is given or can be fitted. A routine at full marks is never named, so
        this is None if no other has a pass mark.
    reason : str
        Why, and whom the marks suit.

    Examples
    --------
    >>> progress = sl.read_log("data/logs/made-up-log.csv").progress()
    >>> progress.work_on in set(progress.to_dataframe().routine)
    True
    """

    _series: tuple[Series, ...]
    work_on: str | None
    reason: str
    # the routine named by `work_on`, or just its name if it is not a known routine
    _exercise: Routine | str | None
    _standards: Standards | None
    _weakness: Weakness | None
    _of_one_routine: bool

    @property
    def standard(self) -> Interval | None:
        """On the last day, from 0 for a beginner to 4 for a pro; None if no routine is known."""
        fitted = self._standards
        return _on_the_scale(fitted.on(-1)) if fitted and fitted.measures() else None

    @property
    def areas(self) -> dict[str, Interval]:
        """The same for each of "potting", "position" and "safety" that was played."""
        fitted = self._standards
        return {
            area: _on_the_scale(fitted.on(-1, skills))
            for area, skills in AREAS.items()
            if fitted and fitted.measures(skills)
        }

    @property
    def change(self) -> Interval | None:
        """The rise in standard from the first day to the last; None with only one day."""
        fitted = self._standards
        return fitted.change.interval if fitted and len(fitted.days) > 1 else None

    @property
    def trend(self) -> str:
        """Over everything: "improving", "slipping", "steady" or "too few attempts to tell"."""
        if self._standards and self.change:
            risen = self._standards.change.chance_above_nought
            if not 1 - _SURE_OF_A_FALL < risen < SURE_OF_A_RISE:
                return "improving" if risen > 0.5 else "slipping"
            days = self._standards.days
            if max(map(abs, self.change)) < _STEADY and (days[-1] - days[0]).days >= 14:
                return "steady"
        return "too few attempts to tell"

    @property
    def weakness(self) -> str | None:
        """What lags: "a bias", "long pots", "potting", "position", "safety" or None."""
        return self._weakness.name if self._weakness else None

    @property
    def over_time(self) -> pd.DataFrame:
        """By date: the standard, its 90% range from low to high, and each of `areas`."""
        fitted = self._standards
        if not (fitted and self.standard):
            return pd.DataFrame(columns=["standard", "low", "high"]).rename_axis("date")
        days = range(len(fitted.days))
        rows = pd.DataFrame([_on_the_scale(fitted.on(n)) for n in days], fitted.days)
        for area in self.areas:
            rows[area] = [_on_the_scale(fitted.on(n, AREAS[area])).value for n in days]
        return rows.rename(columns={"value": "standard"}).rename_axis("date")

    @property
    def _change_words(self) -> tuple[str, ...]:
        if not (self._standards and self.change):
            return ()
        value, low, high = self.change
        size = (
            f"{abs(value):.1f} of a standard"
            if abs(value) < 0.95
            else f"{abs(value):.1f} standards"
        )
        moved = f"{'up' if value > 0 else 'down'} about {size}" if abs(value) >= 0.05 else "level"
        risen = percent(min(max(self._standards.change.chance_above_nought, 0.001), 0.999))
        return (
            f"Over everything played, {self.trend}: {moved}.",
            f"The 90% range is {low:+z.1f} to {high:+z.1f}, and a real rise is {risen} likely.",
        )

    @property
    def _standard_words(self) -> str:
        if not (now := self.standard):
            return ""
        areas = listed([f"{area} {level.value:z.1f}" for area, level in self.areas.items()])
        return (
            f"The standard is now that of {standard_words(now.value)}: {now.value:z.1f} on a scale "
            f"from 0 for a beginner to 4 for a pro {range_words(now)}."
        ) + (f" {capital(areas)}." if len(self.areas) > 1 else "")

    def _sentences(self) -> Sequence[str]:
        if self._of_one_routine or len(self._series) == 1:
            return [*(series.words for series in self._series), self.reason]
        verdicts: dict[str, list[str]] = {"improving": [], "slipping": [], "steady": []}
        for series in self._series:
            verdicts.get(series.trend.verdict, []).append(series.title)
        each = [f"{capital(v)}: {listed(titles[:8])}." for v, titles in verdicts.items() if titles]
        if len(self._series) == 2:
            each = [series.words for series in self._series]
        weakness = self._weakness.words if self._weakness else ""
        return [*self._change_words, self._standard_words, weakness, *each, self.reason]

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each routine, variation and kind of score.

        Returns
        -------
        DataFrame
            routine, variation, kind, days, attempts, best, median, lately (the last five days),
            pass_mark, change, give_or_take (its 95% margin) and trend. Where the kind is "made",
            the scores are rates from 0 to 1.
        """
        rows = [
            {
                "routine": series.routine,
                "variation": series.variation,
                "kind": series.kind,
                "days": len(series.days),
                "attempts": int(series.days.attempts.sum()),
                "best": series.scores.max(),
                "median": series.scores.median(),
                "lately": np.divide(*series.lately),
                "pass_mark": series.pass_mark,
                "change": series.trend.change,
                "give_or_take": series.trend.doubt,
                "trend": series.trend.verdict,
            }
            for series in self._series
        ]
        return pd.DataFrame(rows)


def _has_pots_to_judge_by(entries: pd.DataFrame, exercises: Mapping[str, Exercise]) -> bool:
    """Whether there are drills, plain pots or line-ups, which are what pass marks are set by."""
    return bool(entries.routine.isin([*usable(exercises), "Line-up"]).any())


def progress_of(
    entries: pd.DataFrame,
    exercises: Mapping[str, Exercise],
    routine: str | None,
    player: Player | None,
) -> Progress:
    scores, kinds = evidence_in(entries, exercises)
    standards, standard, whom = standards_from(scores, kinds) if kinds else None, None, ""
    if any(follows_the_standard(exercises.get(name)) for name in entries.routine.unique()):
        if player:
            standard = standard_of_player(player)
            whom = f" The marks are for {standard_words(standard)}."
        elif standards and standards.measures() and _has_pots_to_judge_by(entries, exercises):
            standard = round(_on_the_scale(standards.on(-1)).value, 1)
            whom = f" The marks are for {standard_words(standard)}, which is how these scores look."
    every = series_in(entries, exercises, standard)
    shown = tuple(series for series in every if routine in (None, series.routine))
    pooled = standards, weakness_in(entries, standards), routine is not None
    ranked = [series for series in every if series.can_improve]
    if not ranked:
        why = "No routine here has a pass mark"
        if any(series.pass_mark > 0 for series in every):
            why = "Every routine that has a pass mark is at full marks"
        return Progress(shown, None, f"{why}, so none can be called weakest.", None, *pooled)
    weakest = min(ranked, key=lambda series: series.standing)
    known = exercises.get(weakest.routine)
    exercise = known if isinstance(known, Routine) else weakest.routine
    return Progress(
        shown, weakest.routine, why_to_work_on(weakest, known) + whom, exercise, *pooled
    )


def series_of(progress: Progress) -> tuple[Series, ...]:
    return progress._series


def shows_the_standard(progress: Progress) -> bool:
    """Whether its picture is of the standard over time, and not of one routine."""
    return bool(progress.standard) and not progress._of_one_routine and len(progress._series) > 1
