"""What a log shows: each routine's level and trend, and the one to work on next."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeGuard

import numpy as np
import pandas as pd

from snookerlab.common.display import Shown
from snookerlab.common.errors import SnookerError
from snookerlab.common.text import capital, counted, listed
from snookerlab.model.table import Table
from snookerlab.players.player import Player
from snookerlab.training.fitting.counts import logged_counts
from snookerlab.training.fitting.pass_marks import mark_at
from snookerlab.training.fitting.posterior import posterior_of
from snookerlab.training.fitting.scale import standard_at, standard_of_player, standard_words
from snookerlab.training.logbook.reading.names import Exercise, usual_scoring
from snookerlab.training.logbook.trend import Trend, by_day, trend_of
from snookerlab.training.routines import Routine

_USUAL_PASS = 0.6  # the success rate assumed as a target for pots with no pass mark of their own
_LATELY = 5  # how many of the latest days of practice count as recent
# Imaginary attempts at the pass mark, added before ranking so that few attempts count for less.
_BENEFIT_OF_THE_DOUBT = {"made": 10, "other": 2}


class Series(NamedTuple):
    """The scores that can be compared: one routine, variation and kind of score."""

    routine: str
    variation: str
    kind: str
    days: pd.DataFrame
    scores: pd.Series  # rates, where the kind is "made"
    trend: Trend
    pass_mark: float
    full_marks: float  # NaN where there is no limit

    @property
    def title(self) -> str:
        return f"{self.routine} ({self.variation})" if self.variation else self.routine

    @property
    def lately(self) -> tuple[float, float]:
        """The total score and the total attempts over the last five days of practice."""
        days = self.days.tail(_LATELY)
        return days.score.sum(), days.attempts.sum()

    @property
    def standing(self) -> float:
        """The recent level as a share of the pass mark, drawn towards 1 where attempts are few."""
        score, attempts = self.lately
        extra = _BENEFIT_OF_THE_DOUBT["made" if self.kind == "made" else "other"]
        return (score / self.pass_mark + extra) / (attempts + extra)

    @property
    def can_improve(self) -> bool:
        """Whether it has a pass mark to be ranked by, and has lately been short of full marks."""
        score, attempts = self.lately
        return self.pass_mark > 0 and not score >= attempts * self.full_marks

    @property
    def words(self) -> str:
        days, trend, made = self.days.tail(len(self.trend.dates)), self.trend, self.kind == "made"
        if made and len(days) <= 3:
            seen = " then ".join(f"{day.score:g}/{day.attempts:g}" for day in days.itertuples())
        elif made:
            seen = (
                f"{days.score.sum():g} of {days.attempts.sum():g} over {counted(len(days), 'day')}"
            )
        else:
            seen = (
                f"best {self.scores.max():g} and median {self.scores.median():g} in "
                f"{counted(len(self.scores), 'attempt')}"
            )
        said = f"{self.title}: {seen}; {trend.verdict}"
        if np.isnan(trend.change):
            return f"{said}."
        low, high = np.array([-trend.doubt, trend.doubt]) + trend.change
        low, high = np.clip([100 * low, 100 * high], -100, 100) if made else (low, high)
        unit = " per 100 tries" if made else ""
        return f"{said} (the change is between {low:+.0f} and {high:+.0f}{unit})."


@dataclass(frozen=True, eq=False, repr=False)
class Progress(Shown):
    """Each routine's level and trend, and the one to work on next, from `Log.progress`.

    A trend is a straight line through the last 20 days of practice. It is "improving" or "slipping"
    only if the 95% range of its change excludes nought, and "steady" if that range is within 15% of
    the scale. Otherwise there are too few attempts to tell.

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

    def _sentences(self) -> Sequence[str]:
        if len(self._series) <= 2:
            return [*(series.words for series in self._series), self.reason]
        verdicts: dict[str, list[str]] = {"improving": [], "slipping": [], "steady": []}
        for series in self._series:
            verdicts.get(series.trend.verdict, []).append(series.title)
        said = [
            f"{v.capitalize()}: {listed(titles[:8])}." for v, titles in verdicts.items() if titles
        ]
        unsure = len(self._series) - sum(map(len, verdicts.values()))
        if unsure:
            said.append(f"Too few attempts to tell in {counted(unsure, 'routine')}.")
        return [self.reason, *said]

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


def _follows_the_standard(exercise: Exercise | None) -> TypeGuard[Routine]:
    return isinstance(exercise, Routine) and exercise.standard is not None


def _has_a_share(exercise: Exercise | None) -> bool:
    """Whether the pass mark can be given as a fraction of a total. A break's or a run's cannot."""
    if exercise is None or usual_scoring(exercise).scoring in ("break", "run"):
        return False
    return bool(exercise.pass_mark and exercise.out_of)


def _marks(
    exercise: Exercise | None, kind: str, best: float, standard: float | None
) -> tuple[float, float]:
    """The score needed to pass and the highest possible score, each NaN if there is none.

    Where `kind` is "made" (successes out of attempts), both are fractions of the attempts.
    """
    scoring, out_of = usual_scoring(exercise) if exercise else (None, None)
    mark = (exercise and exercise.pass_mark) or np.nan
    if standard is not None and _follows_the_standard(exercise):
        mark = mark_at(exercise, standard)
    if kind == "made":
        if out_of and _has_a_share(exercise):
            return mark / out_of, 1
        return np.nan if scoring == "break" else _USUAL_PASS, 1
    # The pass mark does not apply to scores of another kind, or above the routine's maximum.
    other_scale = kind != scoring or (kind != "break" and best > (out_of or np.inf))
    if other_scale or np.isnan(mark):
        return np.nan, np.nan
    return max(round(mark), 1), out_of or np.nan


def _fitted_standard(entries: pd.DataFrame, exercises: Mapping[str, Exercise]) -> float | None:
    try:
        # Counts of misses to left and right are zeroed: they are slow to fit, and say little about
        # skill.
        counts = logged_counts(entries.assign(left=0, right=0), exercises, Table())
    except SnookerError:  # a custom routine's pot may be impossible; its trend is still shown
        return None
    if not counts:
        return None
    # Every mark is for one standard. Marks that allowed for poor position would hide that weakness.
    return round(standard_at(posterior_of(counts, one_standard=True).scatter[0]), 1)


def progress_of(
    entries: pd.DataFrame,
    exercises: Mapping[str, Exercise],
    routine: str | None,
    player: Player | None,
) -> Progress:
    standard, whom = None, ""
    if any(_follows_the_standard(exercises.get(name)) for name in entries.routine.unique()):
        standard = standard_of_player(player) if player else _fitted_standard(entries, exercises)
    if standard is not None:
        whom = f" The marks are for {standard_words(standard)}"
        whom += "." if player else ", which is how these scores look."
    every = []
    for (name, variation, kind), own in entries.groupby(
        ["routine", "variation", "kind"], sort=False
    ):
        days, made = by_day(own), kind == "made"
        scores = own.score / own.out_of if made else own.score
        marks = _marks(exercises.get(name), kind, scores.max(), standard)
        every.append(Series(name, variation, kind, days, scores, trend_of(days, made=made), *marks))
    every.sort(key=lambda series: -len(series.days))
    shown = tuple(series for series in every if routine in (None, series.routine))
    ranked = [series for series in every if series.can_improve]
    if not ranked:
        why = "No routine here has a pass mark"
        if any(series.pass_mark > 0 for series in every):
            why = "Every routine that has a pass mark is at full marks"
        return Progress(shown, None, f"{why}, so none can be called weakest.", None)
    weakest = min(ranked, key=lambda series: series.standing)
    known = exercises.get(weakest.routine)
    exercise = known if isinstance(known, Routine) else weakest.routine
    reason = _reason(weakest)
    if weakest.kind == "made" and not _has_a_share(known):
        reason += " It has no pass mark of its own for such scores, so that one is assumed."
    return Progress(shown, weakest.routine, reason + whom, exercise)


def _reason(weakest: Series) -> str:
    (score, attempts), mark = weakest.lately, weakest.pass_mark
    if weakest.kind == "made":
        level = f"{score:g} of {attempts:g} lately against a pass mark of {mark:.0%}"
    else:
        level = f"an average of {score / attempts:.3g} lately against a pass mark of {mark:g}"
    why = "the furthest behind" if score / attempts < mark else "the narrowest pass"
    if attempts < (30 if weakest.kind == "made" else 8):
        why += ", though on few attempts"
    return f"Work next on {weakest.title}. {capital(level)} is {why}."


def series_of(progress: Progress) -> tuple[Series, ...]:
    return progress._series
