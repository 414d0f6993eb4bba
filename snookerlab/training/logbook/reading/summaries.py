"""Tells a log's summary rows (such as "Total") and comment rows from rows of real scores."""

import re
from collections.abc import Mapping
from functools import lru_cache

from snookerlab.common.spreadsheets import Rows, cell_at
from snookerlab.training.logbook.reading.dates import written_date
from snookerlab.training.logbook.reading.names import Names
from snookerlab.training.logbook.reading.words import terms, words_in

_LONGEST = 60
_LABELS = terms("arithmetic") | terms("extreme")
_COMMENT = re.compile(r"#(?!N/A$|[\w/]+[!?]$|#+$)")  # a leading #, except in errors like #N/A


@lru_cache(maxsize=4096)
def _words(cell: str) -> frozenset[str]:
    return frozenset(words_in(cell) if len(cell) <= _LONGEST else ())


def is_a_label(cell: str, among: str = "routine") -> bool:
    """Whether a cell could label a summary, such as "Total", in a list of routines or players."""
    words = _words(cell)
    if not words & _LABELS or not words - _LABELS <= terms("qualifier") | terms("break"):
        return False
    if words & terms("arithmetic"):
        return True
    # "Highest break" can be a routine and "Max" a player's name, so those are not labels.
    return not (words & terms("break") if among == "routine" else words <= terms("first_names"))


class Summaries:
    """Recognises the summary and comment rows of one table. Rows must be given in order."""

    def __init__(self, columns: Mapping[str, int], names: Names, dated: set[str]) -> None:
        self._columns, self._names, self._dated = columns, names, dated
        self._after_one = self._running_on = False

    def includes(self, cells: list[str]) -> bool:
        player = self._cell(cells, "player")
        # "Average" in the Player column also covers the following rows that have no player or date.
        if not (self._running_on and not player and not self._cell(cells, "date")):
            self._after_one = self._is_a_comment(cells) or self._is_a_summary(cells)
            listing = is_a_label(player, "player") and bool(self._cell(cells, "routine"))
            self._running_on = self._after_one and listing
        return self._after_one

    def _cell(self, cells: list[str], name: str) -> str:
        return cell_at(cells, self._columns.get(name))

    def _is_a_comment(self, cells: list[str]) -> bool:
        first, date = next(filter(None, cells)), self._cell(cells, "date")
        if not _COMMENT.match(first):
            return False
        if first == date:
            return True
        named = first == self._cell(cells, "player") and self._cell(cells, "routine")
        return not (re.match(r"# ?\d", first) or written_date(date) or named)

    def _is_a_summary(self, cells: list[str]) -> bool:
        date, routine = self._cell(cells, "date"), self._cell(cells, "routine")
        dated = bool(date and written_date(date))
        if date and not dated and _words(date) & _LABELS:
            return True
        if _words(routine) & _LABELS and not self._names.is_known(routine, exactly=True):
            if _words(routine) & terms("arithmetic"):
                rest = " ".join(words_in(routine)[:-1])  # drops "average" from "Long blues average"
                return is_a_label(routine) or self._names.is_known(rest, exactly=True)
            return is_a_label(routine) and routine not in self._dated
        first = next(filter(None, cells))
        if dated or first == routine or first in self._dated or not _words(first) & _LABELS:
            return False
        if first == self._cell(cells, "player") and not is_a_label(first, "player"):
            return self._after_one and not routine and is_a_label(first)
        return bool(_words(first) & terms("arithmetic")) or (is_a_label(first) and not routine)


def dated_labels(rows: Rows, columns: Mapping[str, int]) -> set[str]:
    """Routine or player names that look like summaries (such as "Max") but are in a dated row."""
    date = columns.get("date")
    named = [columns[name] for name in ("routine", "player") if name in columns]
    return {
        cells[n]
        for _, cells in rows
        for n in named
        if _words(cell_at(cells, n)) & _LABELS and written_date(cell_at(cells, date))
    }
