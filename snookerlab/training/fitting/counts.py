"""Counts of pots and breaks, as typed or as taken from a log."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from snookerlab.common.checks import whole_number
from snookerlab.common.errors import SnookerError, errors_named_after, quoted
from snookerlab.common.geometry import Floats
from snookerlab.common.text import counted
from snookerlab.model.names import REDS
from snookerlab.model.table import Table
from snookerlab.training.drills.drill import Drill
from snookerlab.training.drills.task import Task
from snookerlab.training.fitting.break_odds import frame_odds, line_up_chance, pots_in
from snookerlab.training.fitting.grid import Grid
from snookerlab.training.fitting.shot_odds import Shots, tasks_for
from snookerlab.training.routines import Routine, find_routine

SPOTS = "Up and down the spots"
_RECENT = pd.Timedelta(days=90)
_MOST_KINDS = 40
# a rate such as "one frame in five" is assumed to rest on at least this many frames
_REMEMBERED = 20
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_IN_WORDS = {word: str(n) for n, word in enumerate(_NUMBERS, 1)} | {
    "twenty": "20",
    "thirty": "30",
    "forty": "40",
    "fifty": "50",
    "hundred": "100",
}
_BREAK = r"(?:an? )?(?:(\d{1,4})\+?[ -]breaks?|breaks? of (\d{1,4})|centur(?:y|ies)(?: breaks?)?)"
_RATE = r"(\d{1,7}) (?:frames? )?in (?:every |a )?(\d{1,7})(?: frames)?"


class Trial(NamedTuple):
    """Something that a player succeeds or fails at: a set of shots, or a break.

    Shots are given as `tasks`, played equally often. A break has a `curve` instead: its chance of
    success as a function of the aim error of a player on the scale.
    """

    name: str
    tasks: tuple[Task, ...] = ()
    curve: Callable[[Floats], Floats] | None = None
    points: int = 0  # the size of the break, when frames with such a break are counted

    @property
    def is_a_break(self) -> bool:
        """Whether its odds come from a curve, and are not simulated for each player."""
        return not self.tasks or any(task.then for task in self.tasks)

    @property
    def has_a_zone(self) -> bool:
        return any(task.zone for task in self.tasks)

    @property
    def needs_position(self) -> bool:
        return self.is_a_break or self.has_a_zone or any(task.cannon for task in self.tasks)

    @property
    def is_single_pots(self) -> bool:
        return all(task._is_just_a_pot for task in self.tasks) and not self.needs_position

    def odds(self, grid: Grid) -> tuple[Floats, Floats]:
        """The chance of success, and that a miss goes right, for each player of the grid."""
        if self.curve:
            return self.curve(grid.break_scatters), np.array(0.5)
        made, missed, right = np.zeros((3, 1))
        for task in self.tasks:
            chance, to_the_right = grid.odds(task)
            made, missed = made + chance, missed + (1 - chance)
            right = right + (1 - chance) * to_the_right
        return made / len(self.tasks), right / missed


class Count(NamedTuple):
    trial: Trial
    made: float
    tried: float
    left: int = 0
    right: int = 0
    seen: str = ""  # the count in words, if it was not given as "made of tried"

    @property
    def words(self) -> str:
        return self.seen or f"{self.made:g} of {self.tried:g} ({self.trial.name})"


def _in_figures(text: str) -> str:
    return " ".join(_IN_WORDS.get(word, word) for word in text[:200].lower().split())


def trial_for(shots: Shots, table: Table) -> Trial:
    if isinstance(shots, str) and (match := re.fullmatch(_BREAK, _in_figures(shots))):
        points = whole_number(int(match[1] or match[2] or 100), "A break in frames", 20, 100)
        return Trial(f"a break of {points} in a frame", (), partial(frame_odds, points), points)
    return Trial(*tasks_for(shots, table))


def counts_in_words(text: str, table: Table) -> list[Count]:
    """The counts in a phrase such as "a 30 break one frame in five"."""
    match = re.fullmatch(rf"(?P<what>{_BREAK}),? (?:in )?(?P<rate>{_RATE})\.?", _in_figures(text))
    if not match:
        raise SnookerError(
            'Give a log, counts such as {"blacks": (14, 20)}, or a rate such as '
            f'"a 30 break one frame in five", not {quoted(text)}.'
        )
    return typed_counts({match["what"]: match["rate"]}, table)


def typed_counts(given: Mapping[Shots, Any], table: Table) -> list[Count]:
    if len(given) > _MOST_KINDS:
        raise SnookerError(f"Give counts for at most {_MOST_KINDS} kinds of shot.")
    found = []
    for shots, figures in given.items():
        if reds := _reds_in_line_up(shots, table):
            with errors_named_after("Line-up"):
                found.append(_line_ups(_scores(figures, reds), reds))
            continue
        trial = trial_for(shots, table)
        with errors_named_after(trial.name):
            found.append(_count(trial, figures))
    return found


def _count(trial: Trial, figures: object) -> Count:
    if trial.tasks:
        return Count(trial, *_checked(figures))
    rate = re.fullmatch(_RATE, _in_figures(figures)) if isinstance(figures, str) else None
    made, tried, left, right = _checked((int(rate[1]), int(rate[2])) if rate else figures)
    if left or right:
        raise SnookerError("a count of frames is (made, played), with no misses to either side.")
    frames = max(tried, _REMEMBERED) if rate else tried
    seen = f"a break of {trial.points} in {made} of {tried} frames"
    return Count(trial, made * frames / tried, frames, seen=seen)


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


def _reds_in_line_up(shots: Shots, table: Table) -> int:
    """The number of reds in "line-up" or "line up (10 reds)"; 0 for anything but a line-up."""
    line_up = Routine.preset("line-up", table=table)
    if isinstance(shots, str):
        if match := re.fullmatch(r"(.*?)[ ,(]+(\d{1,3})[ -]reds?\)?", shots[:200].lower()):
            known = find_routine(match[1], [line_up])
            return whole_number(int(match[2]), "A line-up's reds", 1, 15) if known else 0
        shots = find_routine(shots, [line_up]) or shots
    if isinstance(shots, Routine) and (shots.name, shots.scoring) == (line_up.name, "break"):
        return sum(ball in REDS for ball in shots.position)
    return 0


def _scores(figures: Any, reds: int) -> list[int]:
    if isinstance(figures, str) and re.fullmatch(r"[ ,]*(\d{1,4}([ ,]+|$))+", figures):
        figures = [int(score) for score in re.findall(r"\d+", figures)]
    # A pair in brackets is how (made, tried) is written, so it is not guessed to be two breaks.
    pair = isinstance(figures, tuple) and len(figures) == 2
    if pair or np.ndim(np.array(figures, object)) != 1 or not len(figures):
        raise SnookerError(f"list the breaks, as in [24, 41, 8], not {quoted(figures)}.")
    return [whole_number(score, "A break", 0, 8 * reds + 27) for score in figures]


def _line_ups(scores: Any, reds: int) -> Count:
    name = "Line-up" if reds == 15 else f"Line-up ({reds} reds)"
    trial = Trial(f"{name}, pot by pot", curve=line_up_chance)
    seen = f"an average of {np.mean(scores):.0f} in {counted(len(scores), 'attempt')} ({name})"
    return Count(trial, *pots_in(scores, reds), seen=seen)


def usable(exercises: Mapping[str, Routine | Drill]) -> list[str]:
    return [name for name, each in exercises.items() if isinstance(each, Drill) or each.plain_pots]


def logged_spots(entries: pd.DataFrame) -> tuple[float, float, float] | None:
    """How often the white lately came back left, straight and right, where sides were counted."""
    rows = entries[(entries.routine == SPOTS) & (entries.kind == "made")]
    rows = rows[rows.date >= entries.date.max() - _RECENT]
    rows = rows[rows.score + rows.left + rows.right == rows.out_of]
    return (rows.left.sum(), rows.score.sum(), rows.right.sum()) if len(rows) else None


def logged_counts(
    entries: pd.DataFrame, exercises: Mapping[str, Routine | Drill], table: Table
) -> list[Count]:
    """Totals of successes and attempts over the log's last 90 days, for fitting a player.

    Drills, routines of single pots and line-ups count. A variation of a routine is left out, as it
    is a different shot, unless it is a line-up with fewer reds.
    """
    pots = entries.routine.isin(usable(exercises)) & (entries.kind == "made")
    pots &= entries.variation == ""
    reds = entries.variation.replace("", "15 reds").str.extract(r"^(1[0-5]|[1-9]) reds$")[0]
    reds = reds.astype(float)
    breaks = (entries.routine == "Line-up") & (entries.kind == "break")
    breaks &= entries.score.between(0, 8 * reds + 27)
    recent = entries.date >= entries.date[pots | breaks].max() - _RECENT
    totals = entries[pots & recent].groupby("routine", sort=False)
    totals = totals[["score", "out_of", "left", "right"]].sum()
    found = []
    for name, *figures in totals.nlargest(_MOST_KINDS, "out_of").itertuples():
        exercise = exercises[name]
        shots = exercise.on(table) if isinstance(exercise, Routine) else exercise
        found.append(Count(trial_for(shots, table), *figures))
    line_ups = entries.score[breaks & recent].groupby(reds)
    return found + [_line_ups(scores.to_numpy(), int(count)) for count, scores in line_ups]
