"""How long a plan must be followed before its log can show a change: its statistical power."""

from collections.abc import Sequence

import numpy as np
from scipy import special, stats

from snookerlab.training.drills.drill import TRIES, Drill
from snookerlab.training.lessons.measuring import information
from snookerlab.training.lessons.part import Part
from snookerlab.training.logbook.evidence import STANDARDS, kind_of_score
from snookerlab.training.logbook.progress import SURE_OF_A_RISE
from snookerlab.training.logbook.standard import FORM, KNACK

GAIN_A_WEEK = 0.5 / 4  # standards
POWER = 0.8
LONGEST = 52  # weeks


def _told(part: Part, standard: float) -> float:
    """The Fisher information about the standard in one playing of a part."""
    exercise = part.exercise
    if isinstance(exercise, Drill):
        each = np.mean([information(task, standard) for task in exercise.tasks])
    else:
        odds = kind_of_score(exercise.name, exercise, exercise.scoring, varied=False).odds
        low, high = np.interp([standard - 0.5, standard + 0.5], STANDARDS, odds)
        chance = special.expit((low + high) / 2)
        each = (high - low) ** 2 * chance * (1 - chance)
    return float(each * TRIES * part.slots)


def error_of_the_change(
    weeks: Sequence[Sequence[Part]], visits: int, standard: float, over: int
) -> float:
    """The standard error of the rise in standard over so many weeks of such visits.

    A drill that is set for one week only says less, as the pupil's knack for it is not known.
    """
    weekly = []
    for parts in weeks:
        told = [(part.role == "work", visits * _told(part, standard)) for part in parts]
        weekly.append(sum(each / (1 + once * each * KNACK**2) for once, each in told))
    variance = visits / np.mean(weekly) + FORM**2
    times = np.arange(over * visits) / visits
    return over * float(np.sqrt(variance / max(times.var() * len(times), 1e-9)))


def weeks_to_tell(weeks: Sequence[Sequence[Part]], visits: int, standard: float) -> int:
    """After how many weeks a steady gain of half a standard a month is seen four times in five."""
    needed = stats.norm.ppf([SURE_OF_A_RISE, POWER]).sum()
    for over in range(2, LONGEST):
        if GAIN_A_WEEK * over >= needed * error_of_the_change(weeks, visits, standard, over):
            return over
    return LONGEST
