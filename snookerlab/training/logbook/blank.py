"""An empty log to fill in."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path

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
}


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
    rows = [list(_WIDTHS)]
    for given in presets().values() if routines is None else routines:
        if not isinstance(given, str | Exercise):
            raise SnookerError(f"Expected a routine, a drill or a name, not {quoted(given)}.")
        exercise = find_routine(given) if isinstance(given, str) else given
        usual = exercise and usual_scoring(exercise)
        out_of = usual.out_of if usual and usual.scoring == "made" else None
        name = exercise.name if exercise else label(given, "A routine's name")
        rows.append(["", name, "", str(out_of or ""), "", "", "", ""])
    files.write_whole(path, _workbook(rows) if suffix == ".xlsx" else _csv(rows))


def _csv(rows: list[list[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([map(as_text_in_csv, row) for row in rows])
    return text.getvalue().encode("utf-8-sig")  # Excel garbles accents without a BOM


def _workbook(rows: list[list[str]]) -> bytes:
    import openpyxl

    book, buffer = openpyxl.Workbook(), io.BytesIO()
    tab = book.active
    tab.title, tab.freeze_panes = "Log", "A2"
    for letter, width in zip("ABCDEFGH", _WIDTHS.values(), strict=True):
        tab.column_dimensions[letter].width = width
        tab.column_dimensions[letter].number_format = "@"
    for line, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            cell = tab.cell(line, column, text or None)
            cell.number_format, cell.font = "@", openpyxl.styles.Font(bold=line == 1)
            if text:
                cell.data_type = "s"
    book.save(buffer)
    return buffer.getvalue()
