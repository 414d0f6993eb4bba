"""A drill: its tasks, how it is scored, and its file and code."""

from __future__ import annotations

import hashlib
import json
from base64 import b32encode
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

import pandas as pd

from snookerlab.common import files
from snookerlab.common.checks import label, number, one_of
from snookerlab.common.codes import to_code
from snookerlab.common.display import Shown
from snookerlab.common.documents import save_document, section
from snookerlab.common.errors import SnookerError, errors_named_after
from snookerlab.common.text import capital, counted, percent
from snookerlab.model.migration import read_code, read_document
from snookerlab.model.table import Table, table_from_data, table_to_brief, table_to_data
from snookerlab.physics.packing import pack_position
from snookerlab.players.attempts import strokes_from
from snookerlab.players.cueing_room import cueing
from snookerlab.players.player import Player, player_from_data, player_words
from snookerlab.players.presets import FIRST_PRESETS
from snookerlab.training.drills.focus import FOCUSES
from snookerlab.training.drills.task import Task
from snookerlab.training.drills.task_data import task_from_data, task_to_data

MOST_TASKS = 24
TRIES, LADDER_SHOTS = 5, 10
MINUTES_A_TASK = 2.5  # assumes five tries, at half a minute each
_ON_TARGET = 0.05


def minutes_a_task(focus: str) -> float:
    return MINUTES_A_TASK * (2 if focus == "break" else 1)


@dataclass(frozen=True, repr=False)
class Drill(Shown):
    """A set of tasks made for one player, from `generate_drill` or `Moment.drill`.

    Attributes
    ----------
    focus : str
        What it trains, as in `generate_drill`; "replay" for a stroke from a frame.
    player : Player
        Who it was made for.
    success : float
        The share of tries to make that was asked for, 0 to 1.
    tasks : tuple of Task
        Easiest first.
    ladder : bool
        Whether the tasks are marks to climb up and down, not five tries at each.

    Examples
    --------
    >>> drill = sl.generate_drill("black", count=2)
    >>> drill.out_of, sl.Drill.from_code(drill.code) == drill
    (10, True)
    """

    focus: str
    player: Player
    success: float
    tasks: tuple[Task, ...]
    ladder: bool = False

    @property
    def table(self) -> Table:
        """The table that the tasks are set on."""
        return self.tasks[0].position.table

    @property
    def chance(self) -> float:
        """The share of all tries that its player should make."""
        return sum(task.chance for task in self.tasks) / len(self.tasks)

    @property
    def on_target(self) -> bool:
        """Whether `chance` is within 5 points of `success`."""
        return abs(self.chance - self.success) <= _ON_TARGET

    def chance_for(self, player: Player | str, *, seed: int = 0) -> float:
        """The share of all tries that any player should make, from a simulation of its own.

        Parameters
        ----------
        player : Player or str
            A Player or a preset's name.
        seed : int, optional
            0 or more. The same seed gives the same answer.

        Returns
        -------
        float
            The mean of the tasks' chances, 0 to 1.
        """
        return sum(task.chance_for(player, seed=seed) for task in self.tasks) / len(self.tasks)

    @cached_property
    def name(self) -> str:
        """The name to write in a practice log. It ends in a four-letter hash of the layouts."""
        layouts = [
            [dict(t.position), t.ball, t.pocket, t.zone, t.cushions, *t.then]
            + [part for part in (t.via, t.cannon, t.leave) if part]
            for t in self.tasks
        ]
        digest = hashlib.sha256(json.dumps(layouts).encode()).digest()
        letters = b32encode(digest).decode().translate(str.maketrans("IOS", "89X"))[:4]
        return f"{capital(self.focus)} {'ladder' if self.ladder else 'drill'} {letters}"

    @property
    def title(self) -> str:
        """What a coach would call it, such as "Long pots", which heads its sheet."""
        return FOCUSES[self.focus].title if self.focus in FOCUSES else "A stroke to play again"

    @property
    def purpose(self) -> str:
        """What it trains, in a sentence."""
        return FOCUSES[self.focus].purpose if self.focus in FOCUSES else "Play it again, better."

    @property
    def out_of(self) -> int:
        """The highest score: five for each task, or ten for a ladder."""
        return LADDER_SHOTS if self.ladder else TRIES * len(self.tasks)

    @property
    def pass_mark(self) -> int:
        """The score its player should make; for a ladder, a little over the middle task number."""
        if self.ladder:
            return min(len(self.tasks) // 2 + 2, self.out_of)
        return max(round(self.chance * self.out_of), 1)

    @property
    def _minutes(self) -> float:
        return self.out_of * minutes_a_task(self.focus) / TRIES

    @property
    def rules(self) -> str:
        """How to play and score it, as printed on the sheet."""
        marks, minutes = len(self.tasks), self._minutes
        if self.ladder:
            play = (
                f"Start on {(marks + 1) // 2}. Go up one after a success and down one after a "
                f"miss, for {LADDER_SHOTS} shots, about {minutes:.0f} minutes. Score the mark "
                f"that you end on, plus one for each success on {marks}, up to {self.out_of}."
            )
        else:
            play = (
                f"Take {TRIES} tries at each task, about {minutes:.0f} minutes in "
                "all. A try scores 1 if it does the task."
            )
        target = f"Pass mark: {self.pass_mark} out of {self.out_of}."
        return f"{play} A fluke, foul or in-off is a miss. {target}"

    def _sentences(self) -> Sequence[str]:
        first, last = self.tasks[0].chance, self.tasks[-1].chance
        said = (
            f"{self.name}: {counted(len(self.tasks), 'task')} for "
            f"{player_words(self.player)} on the "
            f"{self.table.name} table, who should make {percent(self.chance)}"
        )
        said += (
            f", from {percent(first)} on the first to {percent(last)} on the last."
            if self.tasks[1:]
            else "."
        )
        return said, self._shortfall

    @property
    def _shortfall(self) -> str:
        if self.on_target:
            return ""
        way = "easiest" if self.chance < self.success else "hardest"
        return (
            f"The target of {percent(self.success)} cannot be reached: these are the {way} found."
        )

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each task, from 1.

        Returns
        -------
        DataFrame
            The columns of `Task.to_dataframe`.
        """
        rows = pd.concat([task.to_dataframe() for task in self.tasks])
        return rows.set_axis(pd.RangeIndex(1, len(rows) + 1, name="task"))

    def mirrored(self) -> Drill:
        """The same drill on the other side of the table.

        Returns
        -------
        Drill
            With yellow and green exchanged, and fresh chances if its player has a bias or needs
            the rest on one side only, or if a pocket is cut on its own.
        """
        tasks = [task.mirrored() for task in self.tasks]
        left = self.player.left_handed
        rest = any(
            abs(_rest(one, left) - _rest(other, left)) > 0.5
            for one, other in zip(self.tasks, tasks, strict=True)
        )
        odd = tasks[0].position.table.odd_pockets
        if self.player.aim_bias or self.player.side_bias or rest or odd:
            tasks = [replace(task, chance=round(task.chance_for(self.player), 3)) for task in tasks]
        focus = tasks[0].ball if self.focus in ("yellow", "green") else self.focus
        return replace(self, focus=focus, tasks=tuple(tasks))

    def sheet(self, path: files.FilePath, *, paper: str = "A4", large: bool = False) -> None:
        """Write the printable sheet as PDF, PNG or SVG.

        Parameters
        ----------
        path : str or path
            The file to write, ending in .pdf, .png or .svg.
        paper : str, optional
            "A4" or "Letter".
        large : bool, optional
            Two tasks a page, in place of eight.
        """
        from snookerlab.plot import sheets

        sheets.write_drill(self, path, paper, large, sheets.as_theme("print"))

    def export(self, path: files.FilePath, *, theme: str = "print", view: str = "baulk") -> None:
        """Write the drill's page, which is its A4 sheet.

        Parameters
        ----------
        path : str or path
            The file to write, ending in .pdf, .png or .svg.
        theme : str, optional
            "print" for pale cloth and lettered balls, or "cloth".
        view : {"baulk", "black", "tv"}, default "baulk"
            The end from which the table is seen.
        """
        from snookerlab.plot import sheets

        sheets.write_drill(self, path, "A4", False, sheets.as_theme(theme, view))

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        from snookerlab.plot import sheets

        return {"image/png": sheets.preview(self), "text/plain": self.words}

    @property
    def code(self) -> str:
        """The drill as one line of text to share, with every layout and stroke in it."""
        return to_code("DRL", _to_data(self) | {"table": table_to_brief(self.table)})

    @staticmethod
    def from_code(text: str) -> Drill:
        """Open a drill from its one-line `code`.

        Parameters
        ----------
        text : str
            The code, which begins "DRL", or a message of up to 20,000 letters that holds it.

        Returns
        -------
        Drill
            With the same layouts, strokes and chances.

        Raises
        ------
        SnookerError
            If the code is missing or damaged.
        """
        return drill_from_data(read_code("DRL", text, "drill"))

    def save(self, path: files.FilePath) -> None:
        """Write every layout and stroke as TOML, for `load` and `read_log`.

        Parameters
        ----------
        path : str or path
            End it in .toml for it to be found in a folder. Only a drill's file is replaced.

        Raises
        ------
        SnookerError
            If the name ends in .pdf, .png or .svg. To print, use `sheet`.
        """
        if str(path).lower().endswith((".pdf", ".png", ".svg")):
            raise SnookerError(
                "save writes TOML, so name the file .toml. To print, use .sheet(path)."
            )
        save_document(path, "drill", _to_data(self) | {"table": table_to_data(self.table)})

    @staticmethod
    def load(path: files.FilePath) -> Drill:
        """Read a saved drill.

        Parameters
        ----------
        path : str or path
            A file written by `save`.

        Returns
        -------
        Drill
            With the same layouts, strokes and chances.

        Raises
        ------
        SnookerError
            If the file is not a drill.
        """
        with errors_named_after(path):
            return drill_from_data(read_document(files.read_text(path), "drill"))


def _rest(task: Task, left_handed: bool) -> float:
    stroke = strokes_from(task.position, aim=task.shot.aim)
    return float(cueing(pack_position(task.position), stroke, left_handed=left_handed)[1])


def _to_data(drill: Drill) -> dict[str, Any]:
    player = drill.player
    return {
        "focus": drill.focus,
        "player": {error: size for error, size in asdict(player).items() if size},
        "success": drill.success,
        "ladder": drill.ladder,
        "tasks": [task_to_data(task) for task in drill.tasks],
    }


def drill_from_data(data: object) -> Drill:
    needed = ("focus", "player", "success", "table", "tasks")
    given = section(data, "the drill", (*needed, "ladder"), needed)
    table, player, tasks = table_from_data(given["table"]), given["player"], []
    if not isinstance(given["tasks"], list) or not 0 < len(given["tasks"]) <= MOST_TASKS:
        raise SnookerError(f"tasks must list 1 to {MOST_TASKS} tasks.")
    for count, task in enumerate(given["tasks"], 1):
        with errors_named_after(f"task {count}"):
            tasks.append(task_from_data(task, table))
    return Drill(
        label(given["focus"], "focus"),
        player_from_data(_first_preset(player) if isinstance(player, str) else player),
        number(given["success"], "success", 0, 1),
        tuple(tasks),
        given.get("ladder") is True,
    )


def _first_preset(name: str) -> dict[str, Any]:
    name = one_of(name, FIRST_PRESETS, "player")
    return {**FIRST_PRESETS[name], "name": name}
