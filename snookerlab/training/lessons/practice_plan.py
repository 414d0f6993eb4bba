"""Weeks of practice that work on a pupil's weakness, and measure whether they helped."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from snookerlab.common import files
from snookerlab.common.checks import number, whole_number
from snookerlab.common.display import Shown
from snookerlab.common.errors import SnookerError
from snookerlab.common.text import capital, counted, file_stem
from snookerlab.common.workers import AnyExecutor, Workers
from snookerlab.model.table import Table, as_table
from snookerlab.players.player import Player, player_words
from snookerlab.players.presets import PRESETS
from snookerlab.training.drills.drill import MINUTES_A_TASK, Drill
from snookerlab.training.fitting.fit import Fit
from snookerlab.training.fitting.scale import UNNAMED
from snookerlab.training.lessons.part import Part
from snookerlab.training.lessons.power import weeks_to_tell
from snookerlab.training.lessons.pupil import Pupil, pupil_of
from snookerlab.training.lessons.syllabus import weeks_for
from snookerlab.training.logbook.blank import write_log
from snookerlab.training.logbook.evidence import table_of
from snookerlab.training.logbook.log import Log
from snookerlab.training.routines import find_routine

_MOST_CARRIED, _YEAR = 5000, pd.Timedelta(days=365)  # how much of the last log goes into the next


@dataclass(frozen=True, eq=False, repr=False)
class PracticePlan(Shown):
    """What to play at each visit, week by week, from `practice_plan` or `assessment`.

    Examples
    --------
    >>> plan = sl.practice_plan("club", weeks=1, minutes=15)
    >>> plan.to_dataframe().role.tolist()
    ['cueing', 'test', 'test', 'work', 'routine']
    """

    _pupil: Pupil
    _parts: tuple[tuple[Part, ...], ...]
    _visits: int
    _is_an_assessment: bool = False

    @property
    def player(self) -> Player:
        """Whom the plan is for."""
        return self._pupil.player

    @property
    def weakest(self) -> str | None:
        """The focus of the first week's chief drill, which is what the log showed to lag most."""
        work = (part.exercise for part in self._parts[0] if part.role == "work")
        first, pupil = next(work, None), self._pupil
        return first.focus if isinstance(first, Drill) and (pupil.weakness or pupil.log) else None

    def _as_theirs(self, drill: Drill) -> Drill:
        own = {"name": self.player.name, "left_handed": self.player.left_handed}
        return replace(drill, player=replace(drill.player, **own))  # type: ignore[arg-type]

    @property
    def weeks(self) -> tuple[tuple[Drill, ...], ...]:
        """Each week's drills, the tests among them. `to_dataframe` has the routines too."""
        return tuple(
            tuple(self._as_theirs(p.exercise) for p in parts if isinstance(p.exercise, Drill))
            for parts in self._parts
        )

    @property
    def drills(self) -> tuple[Drill, ...]:
        """Every drill, once and in order, as `read_log` takes them for `routines`."""
        return tuple({drill.name: drill for week in self.weeks for drill in week}.values())

    @cached_property
    def weeks_to_tell(self) -> int:
        """The weeks of such practice after which half a standard a month shows, 4 times in 5."""
        return weeks_to_tell(self._parts, self._visits, self._pupil.standard)

    def _sentences(self) -> Sequence[str]:
        rows, who = self.to_dataframe(), player_words(self.player)
        who += " (left-handed)" if self.player.left_handed else ""
        minutes = f"{rows.minutes.sum() / len(self._parts):.0f} minutes"
        if self._is_an_assessment:
            return (
                f"A first lesson for {who}: {len(rows)} tests in about {minutes}.",
                "Its log places the pupil, shows any strong bias, and makes their plan. One lesson "
                "can only hint at a weakness, which the plan's tests then confirm.",
            )
        most = rows.groupby("area", sort=False).minutes.sum().idxmax()
        visits = "one visit" if self._visits == 1 else counted(self._visits, "visit")
        wait = f"after about {self.weeks_to_tell} weeks"
        if self.weeks_to_tell > len(self._parts):
            wait += ", so keep the log going into the next plan"
        return (
            f"{capital(counted(len(self._parts), 'week'))} for {who}, with most time on {most}.",
            *self._pupil.findings,
            self._pupil.cure,
            f"Each week has {visits} of about {minutes}. The tests stay the same, to measure "
            "progress, and the other drills change.",
            f"Anyone who gains half a standard a month (half the step from club to league play) "
            f"should see it in the log {wait}.",
        )

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each part of a visit, week by week.

        Returns
        -------
        DataFrame
            week, area, name, tasks, minutes, chance, pass_mark, out_of, role and title. The role is
            "cueing", "test", "work" or "routine". Only a drill has tasks and a chance, and a break
            has no out_of.
        """
        rows = [
            {
                "week": week,
                "area": part.area,
                "name": part.exercise.name,
                "tasks": len(part.exercise.tasks) if isinstance(part.exercise, Drill) else 0,
                "minutes": part.minutes,
                "chance": getattr(part.exercise, "chance", np.nan),
                "pass_mark": part.pass_mark,
                "out_of": part.out_of,
                "role": part.role,
                "title": part.title,
            }
            for week, parts in enumerate(self._parts, 1)
            for part in parts
        ]
        return pd.DataFrame(rows).astype({"pass_mark": "Int64", "out_of": "Int64"})

    def sheet(self, path: files.FilePath, *, paper: str = "A4") -> None:
        """Write the plan as one PDF: its purpose and routines, its tests, and a page a week.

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
        """Write plan.pdf, a log.xlsx to fill in, and each drill's file for `read_log` to find.

        If the plan was made from a log, the last year of that goes on a second tab of the new one.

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
        folder, pupil = Path(folder).expanduser(), self._pupil
        check_no_log_in(folder)
        folder.mkdir(parents=True, exist_ok=True)
        self.sheet(folder / "plan.pdf", paper=paper)
        for exercise in (*pupil.played, *self.drills):
            if isinstance(exercise, Drill):
                exercise.save(folder / f"{file_stem(exercise.name)}.toml")
            elif not find_routine(exercise.name):
                exercise.save(folder / f"{file_stem(exercise.name)}-routine.toml")
        earlier = None
        if pupil.log:
            entries = pupil.log._entries.sort_values("date", kind="stable").tail(_MOST_CARRIED)
            earlier = entries[entries.date >= entries.date.max() - _YEAR]
        who = name_of(self.player), self.player.left_handed
        write_log(folder / "log.xlsx", self._blank_rows(), earlier, *who)

    def _blank_rows(self) -> list[dict[str, str]]:
        rows = []
        for week, parts in enumerate(self._parts, 1):
            for visit in range(1, self._visits + 1):
                for part in parts:
                    notes = [f"Week {week}, visit {visit}."] * (
                        part is parts[0] and not self._is_an_assessment
                    )
                    notes += [f"{part.title}."] * isinstance(part.exercise, Drill)
                    notes += ["Each score, with commas between."] * part.is_timed
                    counts = isinstance(part.exercise, Drill) or part.exercise.scoring == "made"
                    out_of = str(part.out_of or "") if counts else ""
                    rows.append(
                        {"Routine": part.exercise.name, "Out of": out_of, "Notes": " ".join(notes)}
                    )
        return rows


def name_of(player: Player) -> str:
    """A person's own name, or "" for a player who is known only by their standard."""
    made_up = player.name in (*PRESETS, UNNAMED, "custom") or player.name.startswith("a player of")
    return "" if made_up else player.name


def parts_of(plan: PracticePlan) -> tuple[tuple[Part, ...], ...]:
    return plan._parts


def visits_of(plan: PracticePlan) -> int:
    """How many visits each week has; 0 for an assessment, which has no weeks."""
    return 0 if plan._is_an_assessment else plan._visits


def check_no_log_in(folder: Path) -> None:
    if (folder / "log.xlsx").exists():
        raise SnookerError(f"{folder / 'log.xlsx'} may hold scores. Choose another folder.")


def practice_plan(
    source: Log | Fit | Player | str | float = "club",
    *,
    weeks: int = 4,
    minutes: float = 60,
    visits: int = 1,
    left_handed: bool | None = None,
    table: Table | str | None = None,
    seed: int = 1,
    executor: AnyExecutor | None = None,
) -> PracticePlan:
    """Weeks of practice: cueing work, the same few tests, routines, and drills for a weakness.

    Parameters
    ----------
    source : Log, Fit, Player, str or float, default "club"
        One player's log, which gives their standard, their weakness and what they have played
        already. Or a fit, a player, a preset's name, or a standard from 0 for a beginner to 4 for a
        pro.
    weeks : int, default 4
        1 to 12.
    minutes : float, default 60
        For each visit to the table, 15 to 180.
    visits : int, default 1
        How many there are in a week, 1 to 7.
    left_handed : bool, optional
        By default it is as the source says.
    table : Table or str, optional
        A table or a preset's name: that of the fit or of the log's drills, or else "match".
    seed : int, default 1
        0 or more. Another seed gives other tasks.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Is given a drill as each job. By default there is a thread for each core.

    Returns
    -------
    PracticePlan
        To print with `sheet`, or `save` with its log.

    Raises
    ------
    SnookerError
        If the log has several players; choose one with `Log.of`.

    Examples
    --------
    >>> log = sl.read_log("data/logs/made-up-log.csv")
    >>> sl.practice_plan(log, weeks=4, visits=3).save("next-month")  # doctest: +SKIP
    """
    weeks, visits = whole_number(weeks, "weeks", 1, 12), whole_number(visits, "visits", 1, 7)
    slots, seed = (
        int(number(minutes, "minutes", 15, 180) / MINUTES_A_TASK),
        whole_number(seed, "seed", 0),
    )
    if table is None and isinstance(source, Fit | Log):
        table = (
            source.table
            if isinstance(source, Fit)
            else table_of(source._of_one_player(), source._exercises)
        )
    table = as_table(table)
    pupil = pupil_of(source, table, left_handed)
    parts = weeks_for(pupil, weeks, slots, table, seed, Workers(None, executor))
    return PracticePlan(pupil, parts, visits)
