"""Choosing tasks of the right difficulty for a player."""

import numpy as np

from snookerlab.common.checks import number, whole_number
from snookerlab.common.errors import SnookerError
from snookerlab.common.geometry import Floats, distance
from snookerlab.common.progress import progress
from snookerlab.common.workers import AnyExecutor, Workers
from snookerlab.model.table import Table, as_table
from snookerlab.players.player import Player, as_player
from snookerlab.training.drills.breaks import break_candidates
from snookerlab.training.drills.candidates import Candidate, Request
from snookerlab.training.drills.drill import MOST_TASKS, Drill, minutes_a_task
from snookerlab.training.drills.pots import pot_candidates
from snookerlab.training.drills.recommended import checked_focus
from snookerlab.training.drills.safeties import safety_candidates, snooker_candidates
from snookerlab.training.drills.special_pots import LAYOUTS, special_candidates
from snookerlab.training.drills.task import Task
from snookerlab.training.logbook.progress import Progress
from snookerlab.training.routines import Routine

_SPREAD, _LADDER_SPREAD = 0.05, 0.3  # how far a task's chance may be set from the target
_NEAR = 0.02  # when tasks are ranked, each gap of this size from the target chance costs 1 point
# the most layouts tried for each task; doubled if none is near the target chance, tripled if none
# works
_TRIES = 6
_MAKERS = dict.fromkeys(LAYOUTS, special_candidates) | {
    "safety": safety_candidates,
    "escapes": safety_candidates,
    "snookers": snooker_candidates,
    "break": break_candidates,
}


def generate_drill(
    focus: str | Routine | Progress | None = "black",
    *,
    player: Player | str | None = None,
    success: float = 0.6,
    count: int | None = None,
    minutes: float | None = None,
    ladder: bool = False,
    table: Table | str | None = None,
    seed: int = 1,
    executor: AnyExecutor | None = None,
) -> Drill:
    """Tasks in rising difficulty, which a player should make about `success` of the time.

    Parameters
    ----------
    focus : str, optional
        A colour, "long", "cuts", "middles", "cushion", "rest", "doubles" or "plants", to pot the
        ball. "stun", "screw", "follow", "side", "position" or "black to red", to pot it and stop on
        an A4 sheet. "cannons" or "pack", to pot it and go on to the reds. "break", to pot a few
        balls in order. Or "safety", "shots to nothing", "snookers" or "escapes".
    player : Player or str, optional
        A Player or a preset's name, "club" by default.
    success : float, optional
        The share of tries to make, 0.05 to 0.98. Tasks run from up to 5 points above it to as far
        below.
    count : int, optional
        How many tasks, 1 to 24; by default 8, or 7 for a ladder.
    minutes : float, optional
        The time to fill, 1 to 60, in place of `count`. A task is taken to last 2½ minutes.
    ladder : bool, optional
        Make marks to climb up and down, from up to 30 points easier than the target to as much
        harder.
    table : Table or str, optional
        A Table or a preset's name, "match" by default.
    seed : int, optional
        0 or more. The same seed gives the same answer.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Does the work, with the same results. By default there is a thread for each core.

    Returns
    -------
    Drill
        If the target cannot be reached, the nearest found, with `on_target` False.

    Raises
    ------
    SnookerError
        If both `count` and `minutes` are given, or no task is found.

    Examples
    --------
    >>> drill = sl.generate_drill("black", success=0.6, minutes=5)
    >>> [task.ball for task in drill.tasks]
    ['black', 'black']
    """
    success = number(success, "success (a share, so 0.6 for six in ten)", 0.05, 0.98)
    request = Request(
        checked_focus(focus._exercise if isinstance(focus, Progress) else focus),
        as_table(table),
        as_player(player),
        success,
        whole_number(seed, "seed", 0),
        Workers(None, executor),
    )
    if count is not None and minutes is not None:
        raise SnookerError("Give count or minutes, not both.")
    if minutes is not None:
        each = minutes_a_task(request.focus)
        count = max(round(number(minutes, "minutes", 1, MOST_TASKS * each) / each), 1)
    usual = 7 if ladder else round(20 / minutes_a_task(request.focus))
    count = whole_number(usual if count is None else count, "count", 1, MOST_TASKS)
    spread = min(_LADDER_SPREAD if ladder else _SPREAD, 0.9 * success, 0.9 * (1 - success))
    targets = success + spread * np.linspace(1, -1, count) * (count > 1)
    candidates = _MAKERS.get(request.focus, pot_candidates)(request)
    tasks = _chosen(_one_pot(candidates, targets) if ladder else candidates, targets, seed)
    if not tasks:
        raise SnookerError(
            f"No {request.focus} task was found on the {request.table.name} table. "
            "Try another seed or focus."
        )
    tasks.sort(key=lambda task: -task.chance)
    return Drill(request.focus, request.player, success, tuple(tasks), bool(ladder))


def _one_pot(candidates: list[Candidate], targets: Floats) -> list[Candidate]:
    """Keep only layouts with the same object-ball place, so a ladder's tasks move just the white.

    The place chosen is the one whose estimated chances best cover `targets`. If no place has enough
    layouts, all are kept.
    """
    groups: dict[tuple[float, ...], list[Candidate]] = {}
    for candidate in candidates:
        if not np.isnan(candidate.estimate):
            groups.setdefault(candidate.places[2:], []).append(candidate)

    def gaps(group: list[Candidate]) -> float:
        return (
            abs(np.subtract.outer([candidate.estimate for candidate in group], targets))
            .min(axis=0)
            .sum()
        )

    return min(
        (g for g in groups.values() if len(g) >= 2 * len(targets)), key=gaps, default=candidates
    )


def _oddness(task: Task) -> float:
    """A ranking penalty for a task that a coach would avoid setting.

    It applies to short breaks, escapes off three cushions, safeties that stop short of baulk, and
    spin on a plain pot.
    """
    short = task.zone and task._is_to_baulk and task.zone.high > task.position.table.baulk_line
    if task.then:  # a break of fewer than four balls is penalised
        return 1.2 * max(3 - len(task.then), 0)
    spun = task._is_just_a_pot and task.shot.top
    return 1.5 * bool(short) + 3 * bool(spun) + max((task.cushions or 0) - 2, 0)


def _chosen(candidates: list[Candidate], targets: Floats, seed: int) -> list[Task]:
    """Choose a task for each target chance, preferring simple layouts unlike those already chosen.

    Finding a layout's stroke is slow, so layouts are tried in order of promise, until no untried
    one looks better than the best so far or the tries run out.
    """
    places = np.reshape([candidate.places for candidate in candidates], (-1, 2, 2))
    estimates = np.array([candidate.estimate for candidate in candidates])
    complexity = np.array(
        [0.1 * candidate.balls + candidate.oddness for candidate in candidates]
    ) + 0.3 * np.random.default_rng(seed).random(len(candidates))
    untried, surprises = np.ones(len(candidates), bool), [0.0]
    solved: list[tuple[int, Task]] = []
    tasks: list[Task] = []
    with progress(len(targets), "tasks") as done:
        for target in targets:
            for tries_left in range(3 * _TRIES, -1, -1):
                off = np.nan_to_num(abs(estimates + np.mean(surprises) - target), nan=_NEAR)
                hopes = np.where(untried, off / _NEAR + 0.5 + complexity, np.inf)
                costs = [
                    abs(task.chance - target) / _NEAR + complexity[n] + _oddness(task)
                    for n, task in solved
                ]
                close = costs and abs(solved[int(np.argmin(costs))][1].chance - target) <= 2 * _NEAR
                promising = not costs or hopes.min() < min(costs)
                if (
                    not promising
                    or tries_left <= _TRIES * (2 if close else 1 if costs else 0)
                    or not untried.any()
                ):
                    break
                n = int(hopes.argmin())
                untried[n] = False
                for task in candidates[n].solve():
                    solved.append((n, task))
                    surprises += [task.chance - estimates[n]] if estimates[n] > 0 else []
            if solved:
                n, task = solved[int(np.argmin(costs))]
                tasks.append(task)
                table = task.position.table
                apart = distance(places, places[n]) / table.length
                mirrored = distance(abs(places - (table.width, 0)), places[n]) / table.length
                complexity += np.exp(-mirrored.sum(axis=1) / 0.03)
                complexity += 1.5 * np.exp(-apart.sum(axis=1) / 0.06) + 0.3 * np.exp(
                    -apart[:, 1] / 0.03
                )
                repeats = apart.sum(axis=1) == 0
                untried &= ~repeats
                solved = [pair for pair in solved if not repeats[pair[0]]]
            done(1)
    return tasks
