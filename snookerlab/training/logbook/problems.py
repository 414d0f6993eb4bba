"""What a reader had to guess, and what it had to leave out."""

from collections.abc import Callable
from typing import NamedTuple

import pandas as pd

_LINES_SHOWN = 6

Guess = Callable[[str], None]  # notes a guess about the row in hand


class Problem(NamedTuple):
    """`kind` is "guess", or "skipped" for what was not understood and is left out."""

    kind: str
    tab: str
    lines: tuple[int, ...]
    message: str

    def __str__(self) -> str:
        lines = ", ".join(map(str, self.lines[:_LINES_SHOWN]))
        lines += f" and {len(self.lines) - _LINES_SHOWN:,} more" * (len(self.lines) > _LINES_SHOWN)
        where = f"{self.tab}, " * bool(self.tab) + f"line{'s' * (len(self.lines) > 1)} {lines}"
        return f"{where}: {'left out: ' * (self.kind == 'skipped')}{self.message}"


class Problems(tuple[Problem, ...]):
    """A tuple that prints a line for each."""

    def __repr__(self) -> str:
        return "\n".join(map(str, self)) or "Nothing was guessed or left out."

    def to_dataframe(self) -> pd.DataFrame:
        return pd.DataFrame(self, columns=Problem._fields)


class Notes:
    """Collects problems as the rows go by. Rows with the same one share it."""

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
