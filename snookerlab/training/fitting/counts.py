"""Counts of pots, as typed or as taken from a log."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import pandas as pd

from snookerlab.common.checks import whole_number
from snookerlab.common.errors import SnookerError, errors_named_after, quoted
from snookerlab.model.table import Table
from snookerlab.training.drills.drill import Drill
from snookerlab.training.drills.task import Task
from snookerlab.training.fitting.shot_odds import Shots, tasks_for
from snookerlab.training.logbook.log import Log
from snookerlab.training.routines import Routine

_RECENT = pd.Timedelta(days=90)
_MOST_KINDS = 40


class Count(NamedTuple):
    name: str
    tasks: tuple[Task, ...]
    made: float
    tried: float
    left: int = 0
    right: int = 0


def counts_from(given: Mapping[Shots, Any] | Log, table: Table) -> list[Count]:
    if isinstance(given, Log):
        return _logged(given, table)
    if len(given) > _MOST_KINDS:
        raise SnookerError(f"Give counts for at most {_MOST_KINDS} kinds of shot.")
    found = []
    for shots, figures in given.items():
        name, tasks = tasks_for(shots, table)
        with errors_named_after(name):
            found.append(Count(name, tasks, *_checked(figures)))
    return found


def _checked(figures: object) -> tuple[int, int, int, int]:
    if isinstance(figures, str) and (
        match := re.fullmatch(r" *(\d{1,7}) *(?:/|of|out of) *(\d{1,7}) *", figures)
    ):
        figures = int(match[1]), int(match[2])
    if not isinstance(figures, tuple | list) or len(figures) not in (2, 4):
        raise SnookerError(
            f"a count is (made, tried) or (made, tried, left, right), not {quoted(figures)}."
        )
    tried = whole_number(figures[1], "tried", 1, 1e6)
    made = whole_number(figures[0], "made", 0, tried)
    left, right = (whole_number(n, "A count of misses", 0) for n in figures[2:] or (0, 0))
    if left + right > tried - made:
        raise SnookerError(
            f"{left + right} misses are given a side, but only {tried - made} were missed."
        )
    return made, tried, left, right


def _logged(log: Log, table: Table) -> list[Count]:
    """The last three months of drills and plain pots. A variation is another shot."""
    entries = log._of_one_player()
    usable = {
        name: exercise.on(table) if isinstance(exercise, Routine) else exercise
        for name, exercise in log._exercises.items()
        if isinstance(exercise, Drill) or exercise.plain_pots
    }
    entries = entries[
        entries.routine.isin(usable) & (entries.kind == "made") & (entries.variation == "")
    ]
    if entries.empty:
        raise SnookerError(
            "The log has no pots out of attempts to fit to. These count: "
            f"{', '.join(usable)}, and any drill that read_log is given as routines=."
        )
    entries = entries[entries.date >= entries.date.max() - _RECENT]
    totals = entries.groupby("routine", sort=False)[["score", "out_of", "left", "right"]].sum()
    return [
        Count(*tasks_for(usable[name], table), *figures)
        for name, *figures in totals.nlargest(_MOST_KINDS, "out_of").itertuples()
    ]
