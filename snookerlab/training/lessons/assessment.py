"""A first lesson, whose scores place a new pupil."""

from __future__ import annotations

from snookerlab.common.checks import number, whole_number
from snookerlab.common.workers import AnyExecutor, Workers
from snookerlab.model.table import Table, as_table
from snookerlab.players.player import Player
from snookerlab.training.drills.drill import MINUTES_A_TASK
from snookerlab.training.fitting.counts import SPOTS
from snookerlab.training.lessons.measuring import information, tests_for
from snookerlab.training.lessons.part import Part
from snookerlab.training.lessons.practice_plan import PracticePlan
from snookerlab.training.lessons.pupil import pupil_of
from snookerlab.training.routines import Routine


def assessment(
    minutes: float = 45,
    *,
    player: Player | str | float = "club",
    left_handed: bool | None = None,
    table: Table | str | None = None,
    seed: int = 1,
    executor: AnyExecutor | None = None,
) -> PracticePlan:
    """A first lesson of tests, whose filled-in log fits a player and makes their plan.

    Up and down the spots and long blues show faults of cueing. Then come a test each of close
    pots, long pots, position and safety, chosen for what their scores tell, and the line-up.

    Parameters
    ----------
    minutes : float, default 45
        How long the lesson is, 20 to 180.
    player : Player, str or float, default "club"
        A guess at the pupil's standard, which sets how hard the tests are: a Player, a preset's
        name, or a standard from 0 for a beginner to 4 for a pro.
    left_handed : bool, optional
        It is written in the log, for the fit and the plan. By default it is the player's.
    table : Table or str, optional
        A Table or a preset's name, "match" by default.
    seed : int, default 1
        0 or more. Another seed gives other tasks.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Is given a drill as each job. By default there is a thread for each core.

    Returns
    -------
    PracticePlan
        Of one visit. Its `save` writes the sheets, and the log to fill in.

    Examples
    --------
    >>> lesson = sl.assessment(minutes=20)
    >>> len(lesson.drills) > 0
    True
    """
    slots, table = int(number(minutes, "minutes", 20, 180) / MINUTES_A_TASK), as_table(table)
    pupil = pupil_of(player, table, left_handed)
    tests = tests_for(pupil.by_skill, table, whole_number(seed, "seed", 0), Workers(None, executor))

    def routine(role: str, name: str, share: float) -> Part:
        return Part(
            role, Routine.preset(name, table=table).for_player(pupil.player), round(share * slots)
        )

    first = [routine("cueing", SPOTS, 0.11), routine("cueing", "Long blues", 0.11)]
    last = routine("routine", "Line-up", 0.15)
    told = {s: sum(information(t, pupil.standard) for t in d.tasks) for s, d in tests.items()}
    shares = dict.fromkeys(tests, 1)
    # Each slot that is left goes where it most reduces the sum of the skills' variances.
    for _ in range(slots - len(tests) - sum(part.slots for part in (*first, last))):
        shares[min(tests, key=lambda s: told[s] * shares[s] * (shares[s] + 1))] += 1
    parts = (*first, *(Part("test", tests[skill], shares[skill]) for skill in tests), last)
    return PracticePlan(pupil, (parts,), 1, _is_an_assessment=True)
