"""Weeks of mixed practice, weighted to what is weakest."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Real
from pathlib import Path

import numpy as np
import pandas as pd

from snookerlab.common import files
from snookerlab.common.checks import number, whole_number
from snookerlab.common.display import Shown
from snookerlab.common.errors import SnookerError
from snookerlab.common.progress import progress, silently
from snookerlab.common.text import capital, counted, file_stem, percent
from snookerlab.common.workers import AnyExecutor, Workers
from snookerlab.model.table import Table, as_table
from snookerlab.players.player import Player, as_player, player_words
from snookerlab.training.drills.drill import MOST_TASKS, Drill, minutes_a_task
from snookerlab.training.drills.generator import generate_drill
from snookerlab.training.drills.recommended import focus_of
from snookerlab.training.fitting.fit import Fit, fit_player
from snookerlab.training.fitting.scale import standard_of_player, standard_words
from snookerlab.training.logbook.blank import blank_log
from snookerlab.training.logbook.log import Log

# For each area of the game: its usual fraction of practice time, and the kinds of drill that it
# cycles through, one a week. Both follow coaching custom.
_AREAS = {
    "potting": (0.3, ("black", "long", "pink", "cuts", "blue", "middles")),
    "position": (0.25, ("stun", "follow", "position", "screw")),
    "break building": (0.25, ("break",)),
    "safety": (0.2, ("safety", "escapes")),
}
_FIRST_WEEK, _LAST_WEEK = 0.68, 0.52  # target success rates


def _area_of(focus: str) -> str:
    known = (area for area, (_, focuses) in _AREAS.items() if focus in focuses)
    return next(known, "position" if focus == "side" else "potting")


@dataclass(frozen=True, eq=False, repr=False)
class PracticePlan(Shown):
    """Drills for each week, from `practice_plan`.

    Attributes
    ----------
    player : Player
        For whom the drills are made.
    weeks : tuple of tuple of Drill
        Each week's session: potting, position, break building and safety.
    weakest : str or None
        The focus that the log showed to be furthest behind.

    Examples
    --------
    >>> plan = sl.practice_plan("club", weeks=1, minutes=15)
    >>> plan.to_dataframe().area.tolist()
    ['potting', 'position', 'break building', 'safety']
    """

    player: Player
    weeks: tuple[tuple[Drill, ...], ...]
    weakest: str | None
    _because: str

    @property
    def drills(self) -> tuple[Drill, ...]:
        """Every drill, in order, as `read_log` takes them for `routines`."""
        return tuple(drill for week in self.weeks for drill in week)

    def _sentences(self) -> Sequence[str]:
        rows = self.to_dataframe()
        minutes = rows.groupby("area", sort=False).minutes.sum()
        first, last = (rows[rows.week == week].chance.mean() for week in (1, len(self.weeks)))
        falling = (
            f" in the first week, and {percent(last)} in the last" if len(self.weeks) > 1 else ""
        )
        return (
            f"{capital(counted(len(self.weeks), 'week'))} for {player_words(self.player)}, with "
            f"most time on {minutes.idxmax()}.",
            f"{self._because}Each week is about "
            f"{minutes.sum() / len(self.weeks):.0f} minutes. Expect to make "
            f"{percent(first)}{falling}.",
        )

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each drill.

        Returns
        -------
        DataFrame
            week, area, name, tasks, minutes, chance, pass_mark and out_of.
        """
        rows = [
            (
                week,
                _area_of(d.focus),
                d.name,
                len(d.tasks),
                d._minutes,
                d.chance,
                d.pass_mark,
                d.out_of,
            )
            for week, drills in enumerate(self.weeks, 1)
            for d in drills
        ]
        columns = ["week", "area", "name", "tasks", "minutes", "chance", "pass_mark", "out_of"]
        return pd.DataFrame(rows, columns=columns)

    def sheet(self, path: files.FilePath, *, paper: str = "A4") -> None:
        """Write the plan as one PDF: a log to fill in by hand, and then each week's pages.

        Parameters
        ----------
        path : str or path-like
            It must end in .pdf. A file already there is replaced.
        paper : {"A4", "Letter"}, default "A4"
            The size of the pages.
        """
        from snookerlab.plot import plans

        plans.write_plan(self, path, paper)

    def save(self, folder: files.FilePath, *, paper: str = "A4") -> None:
        """Write plan.pdf, a blank log.xlsx to match, and each drill's file for `read_log` to find.

        Parameters
        ----------
        folder : str or path-like
            Made if need be.
        paper : {"A4", "Letter"}, default "A4"
            The size of the pages.

        Raises
        ------
        SnookerError
            If it has a log.xlsx already, which may hold scores. Nothing is then written.
        """
        folder = Path(folder).expanduser()
        check_no_log_in(folder)
        folder.mkdir(parents=True, exist_ok=True)
        self.sheet(folder / "plan.pdf", paper=paper)
        for drill in self.drills:
            drill.save(folder / f"{file_stem(drill.name)}.toml")
        blank_log(folder / "log.xlsx", self.drills)


def check_no_log_in(folder: Path) -> None:
    if (folder / "log.xlsx").exists():
        raise SnookerError(f"{folder / 'log.xlsx'} may hold scores. Choose another folder.")


def practice_plan(
    source: Log | Fit | Player | str | float = "club",
    *,
    weeks: int = 4,
    minutes: float = 60,
    table: Table | str | None = None,
    seed: int = 1,
    executor: AnyExecutor | None = None,
) -> PracticePlan:
    """A session a week of potting, position, break building and safety, harder each week.

    Parameters
    ----------
    source : Log, Fit, Player, str or float, default "club"
        One player's log, which gives their standard and weights the time to what is weakest. Or a
        fit, a player, a preset's name, or a standard from 0 for a beginner to 4 for a pro.
    weeks : int, default 4
        1 to 12.
    minutes : float, default 60
        For each session, 15 to 120.
    table : Table or str, optional
        A table or a preset's name: the fit's, or else "match".
    seed : int, default 1
        0 or more. Another seed gives other tasks.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Is given a drill as each job. By default there is a thread for each core.

    Returns
    -------
    PracticePlan
        To print with `sheet`, or `save` with its blank log.

    Raises
    ------
    SnookerError
        If the log has several players; choose one with `Log.of`.

    Examples
    --------
    >>> log = sl.read_log("data/logs/made-up-log.csv")
    >>> sl.practice_plan(log, weeks=4, minutes=60).save("next-month")  # doctest: +SKIP
    """
    weeks, minutes = whole_number(weeks, "weeks", 1, 12), number(minutes, "minutes", 15, 120)
    table = source.table if table is None and isinstance(source, Fit) else as_table(table)
    player, standings, because = _pupil(source, table)
    weakest = min(standings, key=standings.__getitem__, default=None)
    counts, jobs = _task_counts(standings, minutes), []
    for week, success in enumerate(
        np.linspace(_FIRST_WEEK, _LAST_WEEK, weeks) if weeks > 1 else [0.6]
    ):
        for area, (_, focuses) in _AREAS.items():
            behind = [f for f in standings if _area_of(f) == area and standings[f] < 1]
            focus = focuses[week % len(focuses)]
            if behind and week % 2 == 0:
                focus = min(behind, key=standings.__getitem__)
            own_seed = 100 * whole_number(seed, "seed", 0) + week
            jobs.append((focus, player, round(float(success), 2), counts[area], table, own_seed))
    drills = []
    with progress(len(jobs), "drills") as done:
        for drill in Workers(None, executor).map(_drill, jobs, len(jobs)):
            drills.append(drill)
            done(1)
    by_week = tuple(tuple(drills[n : n + len(_AREAS)]) for n in range(0, len(drills), len(_AREAS)))
    return PracticePlan(player, by_week, weakest, because)


def _drill(
    focus: str, player: Player, success: float, count: int, table: Table, seed: int
) -> Drill:
    with silently():
        return generate_drill(
            focus, player=player, success=success, count=count, table=table, seed=seed
        )


def _pupil(source: object, table: Table) -> tuple[Player, dict[str, float], str]:
    """The Player to plan for, how they are doing at each skill, and a summary of that in words.

    The dict maps a skill, such as "long", to its recent scores as a fraction of the pass mark. It
    is empty unless `source` is a practice log.
    """
    if isinstance(source, Real) and not isinstance(source, bool):
        return Player.of_standard(float(source)), {}, ""
    if not isinstance(source, Log):
        return as_player(source.player if isinstance(source, Fit) else source), {}, ""  # type: ignore[arg-type]
    name = source._of_one_player().player.iloc[0] or "the player in the log"
    try:
        player = fit_player(source, table=table, name=name).player
        because = f"The log is that of {standard_words(standard_of_player(player))}. "
    except SnookerError:
        player = replace(Player.preset("club"), name=name)
        because = "The log has no pots to judge a standard by, so it is taken as a club player's. "
    ranked = [series for series in source.progress(player=player)._series if series.can_improve]
    standings: dict[str, float] = {}
    for series in sorted(ranked, key=lambda series: series.standing):
        exercise = source._exercises.get(series.routine)
        if focus := focus_of(exercise) or focus_of(series.routine):
            because += f"{series.routine} has most room to improve. " if not standings else ""
            standings.setdefault(focus, series.standing)
    return player, standings, because


def _task_counts(standings: dict[str, float], minutes: float) -> Counter[str]:
    """How many tasks each area of the game gets in a session: one at least, and more if weak."""
    shares = {}
    lengths = {area: minutes_a_task(focuses[0]) for area, (_, focuses) in _AREAS.items()}
    for area, (usual, _) in _AREAS.items():
        standing = min((s for focus, s in standings.items() if _area_of(focus) == area), default=1)
        shares[area] = usual / np.clip(standing, 0.6, 1.2) ** 2
    if standings:  # the weakest area gets most time, even if it trails only slightly
        weakest = _area_of(min(standings, key=standings.__getitem__))
        shares[weakest] = 1.25 * max(shares.values())
    counts = Counter(list(_AREAS))
    while True:
        left = minutes - sum(counts[area] * lengths[area] for area in _AREAS)
        fitting = [area for area in _AREAS if lengths[area] <= left and counts[area] < MOST_TASKS]
        if not fitting:
            return counts
        counts[
            min(fitting, key=lambda area: (counts[area] + 0.5) * lengths[area] / shares[area])
        ] += 1
