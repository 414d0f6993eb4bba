"""One routine's scores in a log: their trend, and how they stand against its pass mark."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple, TypeGuard

import numpy as np
import pandas as pd

from snookerlab.common.text import capital, counted
from snookerlab.training.drills.drill import Drill
from snookerlab.training.fitting.pass_marks import mark_at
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
    called: str  # a drill's title, or else the routine's name

    @property
    def title(self) -> str:
        return f"{self.called} ({self.variation})" if self.variation else self.called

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


def follows_the_standard(exercise: Exercise | None) -> TypeGuard[Routine]:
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
    if standard is not None and follows_the_standard(exercise):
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


def series_in(
    entries: pd.DataFrame, exercises: Mapping[str, Exercise], standard: float | None
) -> list[Series]:
    """Every series, the most often played first, with the pass marks for this standard."""
    every, played = [], map(exercises.get, entries.routine.unique())
    titles = Counter(each.title for each in played if isinstance(each, Drill))
    groups = entries.groupby(["routine", "variation", "kind"], sort=False)
    for (name, variation, kind), own in groups:
        days, made = by_day(own), kind == "made"
        scores = own.score / own.out_of if made else own.score
        marks = _marks(exercises.get(name), kind, scores.max(), standard)
        drill, trend = exercises.get(name), trend_of(days, made=made)
        called = drill.title if isinstance(drill, Drill) else name
        called += f" ({name[-4:]})" * (isinstance(drill, Drill) and titles[called] > 1)
        every.append(Series(name, variation, kind, days, scores, trend, *marks, called))
    return sorted(every, key=lambda series: -len(series.days))


def why_to_work_on(weakest: Series, exercise: Exercise | None) -> str:
    (score, attempts), mark = weakest.lately, weakest.pass_mark
    if weakest.kind == "made":
        level = f"{score:g} of {attempts:g} lately against a pass mark of {mark:.0%}"
    else:
        level = f"an average of {score / attempts:.3g} lately against a pass mark of {mark:g}"
    why = "the furthest behind" if score / attempts < mark else "the narrowest pass"
    if attempts < (30 if weakest.kind == "made" else 8):
        why += ", though on few attempts"
    said = f"Work next on {weakest.title}. {capital(level)} is {why}."
    if weakest.kind == "made" and not _has_a_share(exercise):
        said += " It has no pass mark of its own for such scores, so that one is assumed."
    return said
