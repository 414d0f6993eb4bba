"""An empty log to fill in."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path
from string import ascii_uppercase
from typing import Any

import pandas as pd

from snookerlab.common import files
from snookerlab.common.checks import label
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.spreadsheets import as_text_in_csv
from snookerlab.training.logbook.reading.names import Exercise, usual_scoring
from snookerlab.training.routines import find_routine
from snookerlab.training.routines import routines as presets

_WIDTHS = {
    "Date": 14,
    "Routine": 28,
    "Score": 16,
    "Out of": 8,
    "Left": 6,
    "Right": 6,
    "Table": 12,
    "Notes": 40,
    "Player": 20,
    "Hand": 12,
}
_USUAL = list(_WIDTHS)[:8]


def blank_log(path: files.FilePath, routines: Iterable[Exercise | str] | None = None) -> None:
    """Write an empty practice log to fill in, with a row for each routine.

    Parameters
    ----------
    path : str or path
        A new file, ending in .xlsx or .csv. In xlsx the cells are text, so that 6/10 stays 6/10.
    routines : iterable of Routine, Drill or str, optional
        The routines, drills or names to list; the library's 20 by default.

    Raises
    ------
    SnookerError
        If the name ends otherwise, or the file exists: it is never replaced.

    Examples
    --------
    >>> sl.blank_log("new-log.csv", ["line-up", "long blues"])
    >>> len(sl.read_log("new-log.csv").entries)
    0
    """
    suffix = Path(path).suffix.lower()
    if suffix not in (".csv", ".xlsx"):
        raise SnookerError(f"Cannot write {path}: end the name in .xlsx or .csv.")
    if Path(path).expanduser().exists():
        raise SnookerError(f"{path} exists, and may hold scores. Choose a new name.")
    if routines is not None and (isinstance(routines, str) or not isinstance(routines, Iterable)):
        routines = [routines]
    rows = []
    for given in presets().values() if routines is None else routines:
        if not isinstance(given, str | Exercise):
            raise SnookerError(f"Expected a routine, a drill or a name, not {quoted(given)}.")
        exercise = find_routine(given) if isinstance(given, str) else given
        usual = exercise and usual_scoring(exercise)
        out_of = usual.out_of if usual and usual.scoring == "made" else None
        name = exercise.name if exercise else label(given, "A routine's name")
        rows.append({"Routine": name, "Out of": str(out_of or "")})
    cells = _cells(rows, _USUAL)
    files.write_whole(path, _workbook({"Log": cells}) if suffix == ".xlsx" else _csv(cells))


def write_log(
    path: Path, rows: list[dict[str, str]], earlier: pd.DataFrame | None, name: str, left: bool
) -> None:
    """Write a plan's log, with the pupil's name and hand, and any `earlier` entries on a tab."""
    about = {"Player": name, "Hand": "left-handed" * left}
    headings = [*_USUAL, *(heading for heading, text in about.items() if text)]
    tabs = {"Log": [rows[0] | about, *rows[1:]]}
    if earlier is not None:
        tabs["Earlier scores"] = [_as_written(each) | about for each in earlier.itertuples()]
    files.write_whole(path, _workbook({tab: _cells(own, headings) for tab, own in tabs.items()}))


def _as_written(entry: Any) -> dict[str, str]:
    """An entry as the cells that `read_log` reads back into it."""
    figures = {"Out of": entry.out_of, "Left": entry.left, "Right": entry.right}
    return {
        "Date": f"{entry.date:%Y-%m-%d}",
        "Routine": f"{entry.routine} ({entry.variation})" if entry.variation else entry.routine,
        "Score": f"{entry.score:g}",
        **{heading: f"{figure:g}" for heading, figure in figures.items() if figure > 0},
        "Table": entry.table,
        "Notes": entry.notes,
    }


def _cells(rows: list[dict[str, str]], headings: Sequence[str]) -> list[list[str]]:
    return [list(headings), *([row.get(heading, "") for heading in headings] for row in rows)]


def _csv(rows: list[list[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([map(as_text_in_csv, row) for row in rows])
    return text.getvalue().encode("utf-8-sig")  # Excel garbles accents without a BOM


def _workbook(tabs: dict[str, list[list[str]]]) -> bytes:
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book, buffer = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        tab.freeze_panes = "A2"
        for letter, heading in zip(ascii_uppercase, rows[0], strict=False):
            tab.column_dimensions[letter].width = _WIDTHS[heading]
            tab.column_dimensions[letter].number_format = "@"
        for line, row in enumerate(rows, 1):
            for column, text in enumerate(row, 1):
                cell = tab.cell(line, column, ILLEGAL_CHARACTERS_RE.sub(" ", text) or None)
                cell.number_format, cell.font = "@", openpyxl.styles.Font(bold=line == 1)
                if text:
                    cell.data_type = "s"
    book.save(buffer)
    return buffer.getvalue()
