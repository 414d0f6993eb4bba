"""Records what was guessed or left out while a practice log was read."""

from collections.abc import Callable
from typing import NamedTuple

import pandas as pd

_LINES_SHOWN = 6

Guess = Callable[[str], None]  # a callback that records a guess made about the current row


class Problem(NamedTuple):
    """Something in a log that was guessed at or left out, from `Log.problems`.

    Attributes
    ----------
    kind : str
        "skipped" for what was not understood and is left out, or else "guess".
    tab : str
        The workbook's tab; empty if the file has only one.
    lines : tuple of int
        The lines that it applies to, from 1.
    message : str
        What was guessed, or what is wrong.

    Examples
    --------
    >>> log = sl.read_log("data/logs/made-up-log.csv")
    >>> log.problems[0].kind, log.problems[0].lines
    ('guess', (1,))
    """

    kind: str
    tab: str
    lines: tuple[int, ...]
    message: str

    def __str__(self) -> str:
        lines = ", ".join(map(str, self.lines[:_LINES_SHOWN]))
        if len(self.lines) > _LINES_SHOWN:
            lines += f" and {len(self.lines) - _LINES_SHOWN:,} more"
        where = f"lines {lines}" if len(self.lines) > 1 else f"line {lines}"
        if self.tab:
            where = f"{self.tab}, {where}"
        if self.kind == "skipped":
            return f"{where}: left out: {self.message}"
        return f"{where}: {self.message}"


class Problems(tuple[Problem, ...]):
    """A log's `problems`: a tuple of Problem, by tab and line, that prints a line for each.

    Examples
    --------
    >>> log = sl.read_log("data/logs/made-up-log.csv")
    >>> list(log.problems.to_dataframe())
    ['kind', 'tab', 'lines', 'message']
    """

    def __repr__(self) -> str:
        return "\n".join(map(str, self)) or "Nothing was guessed or left out."

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each problem.

        Returns
        -------
        DataFrame
            kind, tab, lines and message.
        """
        return pd.DataFrame(self, columns=Problem._fields)


class Notes:
    """Collects the guesses and skipped rows of a log, at the current `tab` and `line`.

    Lines of one tab with the same message are grouped into one Problem.
    """

    def __init__(self) -> None:
        self.tab, self.line = "", 1
        self.unused_columns: dict[str, None] = {}
        self._lines: dict[tuple[str, str, str], dict[int, None]] = {}

    def _add(self, kind: str, message: str) -> None:
        self._lines.setdefault((kind, self.tab, message), {})[self.line] = None

    def guess(self, message: str) -> None:
        self._add("guess", message)

    def skip(self, message: str) -> None:
        self._add("skipped", message)

    def unused(self, column: str) -> None:
        self.unused_columns[column] = None
        self.guess(f"{column} is not used. If it should be, name it with columns=.")

    def problems(self) -> Problems:
        found = [Problem(k, tab, tuple(lines), m) for (k, tab, m), lines in self._lines.items()]
        tabs = {tab: n for n, tab in enumerate(dict.fromkeys(problem.tab for problem in found))}
        return Problems(sorted(found, key=lambda problem: (tabs[problem.tab], problem.lines[0])))
