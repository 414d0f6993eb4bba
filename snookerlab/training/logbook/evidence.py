"""Turns each kind of score into successes out of tries, with the odds that each standard has."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from snookerlab.common.errors import SnookerError
from snookerlab.common.geometry import Floats
from snookerlab.model.table import Table
from snookerlab.players.presets import aim_at_standard
from snookerlab.training.drills.drill import Drill
from snookerlab.training.drills.focus import FOCUSES
from snookerlab.training.drills.recommended import focus_of
from snookerlab.training.fitting.break_odds import CONTROL_SHARE, line_up_odds, pots_in
from snookerlab.training.fitting.counts import SPOTS, trial_for
from snookerlab.training.fitting.grid import Grid
from snookerlab.training.fitting.pass_marks import reds_in, stroke_odds, usual_score
from snookerlab.training.fitting.scale import SCATTERS
from snookerlab.training.logbook.reading.names import Exercise, usual_scoring
from snookerlab.training.routines import Routine

STANDARDS = np.arange(-1.0, 6.0)
SKILLS = ("potting", "long pots", "position", "safety")

_AIMS = np.array([aim_at_standard(each) for each in STANDARDS])
_TRIES_FOR_POINTS = 10  # a routine that is scored in points or levels has about this many strokes
_LEAST_RISE = 0.05  # in log odds from one standard to the next, so that a curve never lies flat
_MOST_DAYS, _MOST_KINDS, _YEAR = 120, 300, pd.Timedelta(days=365)


class Kind(NamedTuple):
    """What a score at one routine or drill says about a player.

    `odds` has the log odds of each try, for each of `STANDARDS`. If it is not `known`, only its
    rise from one standard to the next can be assumed, so it shows change but not level. `skills`
    has the share that each of `SKILLS` plays in it.
    """

    odds: Floats
    known: bool
    skills: Floats


def area_of(exercise: Exercise | str) -> str:
    """One of `SKILLS`, or "break building", or "" for a routine of which nothing is known."""
    focus = exercise.focus if isinstance(exercise, Drill) else focus_of(exercise)
    return FOCUSES[focus].area if focus and focus in FOCUSES else ""


def _skills(area: str) -> Floats:
    if area == "break building":
        return np.array([1 - CONTROL_SHARE, 0, CONTROL_SHARE, 0])
    return np.array([area == skill for skill in SKILLS], float)


@lru_cache(maxsize=1024)
def _known_odds(exercise: Exercise, scoring: str) -> Floats | None:
    if isinstance(exercise, Drill) or (exercise.plain_pots and scoring == "made"):
        if scoring != "made":
            return None
        with suppress(SnookerError):  # a coach's own pot may be impossible
            chances = trial_for(exercise, exercise.table).odds(Grid())[0].ravel()
            return np.interp(np.log(_AIMS), np.log(SCATTERS), special.logit(chances))
        return None
    if scoring in ("break", "run"):
        odds = np.array([stroke_odds(exercise, each) for each in STANDARDS])
        odds = odds if scoring == exercise.scoring else odds + np.nan
    elif exercise.scoring in ("break", "run") or not exercise.out_of:
        return None
    else:
        shares = np.array([usual_score(exercise, each) for each in STANDARDS]) / exercise.out_of
        odds = special.logit(shares.clip(1e-4, 1 - 1e-4))
    return None if np.isnan(odds).any() else odds


def kind_of_score(name: str, exercise: Exercise | None, scoring: str, varied: bool) -> Kind:
    odds = None if exercise is None else _known_odds(exercise, scoring)
    skills = _skills(area_of(exercise or name))
    if odds is None:
        return Kind(line_up_odds(_AIMS) - line_up_odds(_AIMS[2]), False, skills)
    rises = np.maximum(np.diff(odds), _LEAST_RISE)
    # A table that is not quite level spoils up and down the spots, so that shows only change.
    return Kind(odds[0] + np.r_[0, np.cumsum(rises)], not varied and name != SPOTS, skills)


def _tries(
    rows: pd.DataFrame, exercise: Exercise | None, reds: int
) -> tuple[Floats, Floats] | None:
    """The successes and the tries behind each of these scores of one kind."""
    scores, scoring = rows.score.to_numpy(), rows.kind.iloc[0]
    if scoring == "made":
        return scores, rows.out_of.to_numpy()
    if scoring == "break":
        pots = {score: pots_in([score], reds) for score in set(scores)}
        made, tried = np.transpose([pots[score] for score in scores])
        return made, tried
    if scoring == "run":
        return scores.clip(0), scores.clip(0) + 1
    most = rows.out_of.fillna((exercise and usual_scoring(exercise).out_of) or np.nan).to_numpy()
    if np.isnan(most).any() or (scores > most).any():
        return None
    return _TRIES_FOR_POINTS * (scores / most).clip(0), np.full(len(rows), _TRIES_FOR_POINTS)


def table_of(entries: pd.DataFrame, exercises: Mapping[str, Exercise]) -> Table:
    """The table that a log is taken to be played on: that of its latest drill, or else "match"."""
    names = entries.sort_values("date", kind="stable").routine[::-1].unique()
    return next(
        (each.table for each in map(exercises.get, names) if isinstance(each, Drill)), Table()
    )


def evidence_in(
    entries: pd.DataFrame, exercises: Mapping[str, Exercise]
) -> tuple[pd.DataFrame, list[Kind]]:
    """The date, kind, made and tried of each day's scores at each routine, and those kinds.

    Only the last year is taken.
    """
    days = np.unique(entries.date[entries.date >= entries.date.max() - _YEAR])[-_MOST_DAYS:]
    recent = entries[entries.date >= days[0]].sort_values("date", kind="stable")
    table = table_of(recent, exercises)
    groups = recent.groupby(["routine", "variation", "kind"])
    found, kinds = [], list[Kind]()
    for name, variation, scoring in groups.size().nlargest(_MOST_KINDS).index:
        rows, exercise = groups.get_group((name, variation, scoring)), exercises.get(name)
        reds = 15
        if isinstance(exercise, Routine):
            reds = reds_in(exercise)
            exercise = exercise.on(table) if exercise.plain_pots else exercise
        # Fewer reds make a break shorter, but each pot is taken to be as hard.
        fewer = scoring == "break" and variation.removesuffix(" reds").isdecimal()
        reds = min(int(variation.split()[0]), 15) if fewer else reds
        if counts := _tries(rows, exercise, reds):
            made, tried = counts
            found.append(pd.DataFrame({"date": rows.date, "made": made, "tried": tried}))
            found[-1]["kind"] = len(kinds)
            kinds.append(kind_of_score(name, exercise, scoring, bool(variation) and not fewer))
    if not found:
        return pd.DataFrame(columns=["date", "kind", "made", "tried"]), []
    return pd.concat(found).groupby(["date", "kind"], as_index=False).sum(), kinds
