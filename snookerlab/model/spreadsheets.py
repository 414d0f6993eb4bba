"""The cells of CSV and xlsx files, as text."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from snookerlab.model.errors import SnookerError

SEPARATORS = ",;\t| "
UNCALCULATED = "(a formula with no value)"
_LARGEST_UNPACKED = 120_000_000  # bytes
_MOST_CELLS = 5_000_000

Rows = list[tuple[int, list[str]]]  # each with its line number


def _cell(text: str) -> str:
    """A cell without the marks that spreadsheets add to keep it as text."""
    text = text.replace("\u200b", "").replace("\ufeff", "").strip().removeprefix("'")
    return (text[2:-1] if text.startswith('="') and text.endswith('"') else text).strip()


def csv_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, [_cell(cell) for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise SnookerError(
            f"line {line} cannot be read as CSV ({error}). Look for a quote that is never closed."
        ) from None


def workbook_rows(raw: bytes) -> dict[str, Rows]:
    """Each visible tab. Dates come as 2025-02-03, or as Feb-2025 where only the month is shown."""
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            parts = archive.infolist()
            if sum(part.file_size for part in parts) > _LARGEST_UNPACKED:
                raise SnookerError(
                    f"unpacked, the workbook is over the limit of {_LARGEST_UNPACKED / 1e6:g} MB."
                )
            tabs = (archive.read(part) for part in parts if "worksheets/" in part.filename)
            bare = any(re.search(rb"</f>(<v\s*/>|<v></v>)?</c>", tab) for tab in tabs)
            values = _tabs(raw, values=True)
            if bare:
                _mark_uncalculated(values, _tabs(raw, values=False))
            return values
    except (SnookerError, MemoryError):
        raise
    except Exception as error:  # openpyxl raises whatever its parts do
        raise SnookerError(
            f"this is not an xlsx workbook, or it is damaged ({type(error).__name__}). "
            "Save it again as xlsx or CSV."
        ) from None


def _tabs(raw: bytes, *, values: bool) -> dict[str, Rows]:
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=values)
    tabs: dict[str, Rows] = {}
    cells = 0
    for tab in book.worksheets:
        if tab.sheet_state == "visible":
            tab.reset_dimensions()  # some programs state them wrongly
            rows = tabs[tab.title] = []
            for line, row in enumerate(tab.iter_rows(), 1):
                cells += len(row) + 1
                if cells > _MOST_CELLS:
                    raise SnookerError(f"the workbook is over the limit of {_MOST_CELLS:,} cells.")
                if row:
                    rows.append((line, [_as_text(cell) for cell in row]))
    return tabs


def _mark_uncalculated(values: dict[str, Rows], formulas: dict[str, Rows]) -> None:
    for title, rows in values.items():
        for (_, row), (_, written) in zip(rows, formulas[title], strict=True):
            row[:] = [
                cell or UNCALCULATED * formula.startswith("=")
                for cell, formula in zip(row, written, strict=True)
            ]


def _as_text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, datetime.date):
        shown = cell.number_format.lower()
        return f"{value:%b-%Y}" if "y" in shown and "d" not in shown else f"{value:%Y-%m-%d}"
    if isinstance(value, float):
        return f"{100 * value:.10g}%" if "%" in cell.number_format else f"{value:.15g}"
    return _cell(str(value))


def as_text_in_csv(text: str) -> str:
    """So that a spreadsheet does not run it as a formula."""
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@'")) else text
