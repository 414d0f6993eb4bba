"""The cells of CSV, xlsx and ods files, as text."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from snookerlab.common.errors import SnookerError

UNCALCULATED = "(a formula with no value)"
_LARGEST_UNPACKED = 120_000_000  # bytes
_MOST_CELLS = 5_000_000
_SAMPLE = 4000  # characters from which a CSV's delimiter is detected; a longer sample can be slow
# The parts of a number format that are shown as they are, such as the sign in 0"%".
_LITERAL = re.compile(r'"[^"]*"|\\.')

Rows = list[tuple[int, list[str]]]  # (line number, cells) for each row


def _cell(text: str) -> str:
    """A cell without the marks that spreadsheets add to keep it as text."""
    text = text.replace("\u200b", "").replace("\ufeff", "").strip().removeprefix("'")
    return (text[2:-1] if text.startswith('="') and text.endswith('"') else text).strip()


def cell_at(cells: list[str], n: int | None) -> str:
    """The cell in column `n`, or "" if the row is too short or `n` is None."""
    return cells[n] if n is not None and n < len(cells) else ""


def csv_rows(text: str, delimiters: str = ",;\t|") -> Iterator[tuple[int, list[str]]]:
    """Each row of a CSV with its line number. Text with none of `delimiters` yields no rows."""
    import clevercsv

    dialect = clevercsv.Detector().detect(text[:_SAMPLE], delimiters=list(delimiters))
    if dialect is None or not dialect.delimiter:
        return
    reader = csv.reader(io.StringIO(text), delimiter=dialect.delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, [_cell(cell) for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise SnookerError(
            f"line {line} cannot be read as CSV ({error}). Look for a quote that is never closed."
        ) from None


def workbook_rows(raw: bytes) -> tuple[dict[str, Rows], list[str]]:
    """Each visible tab of an xlsx or ods file, and the names of the hidden ones.

    Dates come as 2025-02-03, or as Feb-2025 where only the month is shown.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive, warnings.catch_warnings():
            # Openpyxl warns of styles and extensions, which are not read.
            warnings.simplefilter("ignore")
            parts = archive.infolist()
            if sum(part.file_size for part in parts) > _LARGEST_UNPACKED:
                raise SnookerError(
                    f"unpacked, the workbook is over the limit of {_LARGEST_UNPACKED / 1e6:g} MB."
                )
            return _ods_tabs(raw) if "content.xml" in archive.namelist() else _xlsx_tabs(raw)
    except (SnookerError, MemoryError):
        raise
    except Exception as error:  # openpyxl and odfdo raise many types of error on bad files
        raise SnookerError(
            f"this is not an xlsx or ods workbook, or it is damaged ({type(error).__name__}). "
            "Save it again as xlsx or CSV."
        ) from None


def _check_size(cells: int) -> None:
    if cells > _MOST_CELLS:
        raise SnookerError(f"the workbook is over the limit of {_MOST_CELLS:,} cells.")


def _xlsx_tabs(raw: bytes) -> tuple[dict[str, Rows], list[str]]:
    """Return the rows of each visible tab of an xlsx file, and the names of the hidden tabs.

    openpyxl gives either formulas or their values, so a file with formulas is read twice.
    """
    tabs, hidden = _xlsx_cells(raw, values=False)
    if any(cell.startswith("=") for rows in tabs.values() for _, row in rows for cell in row):
        for title, rows in _xlsx_cells(raw, values=True)[0].items():
            for (_, row), (_, values) in zip(tabs[title], rows, strict=True):
                for n in (n for n, cell in enumerate(row) if cell.startswith("=")):
                    row[n] = values[n]
    return tabs, hidden


def _xlsx_cells(raw: bytes, *, values: bool) -> tuple[dict[str, Rows], list[str]]:
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=values)
    tabs: dict[str, Rows] = {}
    cells = 0
    for tab in book.worksheets:
        if tab.sheet_state == "visible":
            tab.reset_dimensions()  # some programs save the wrong sheet size
            rows = tabs[tab.title] = []
            for line, row in enumerate(tab.iter_rows(), 1):
                cells += len(row) + 1
                _check_size(cells)
                if row:
                    rows.append((line, [_xlsx_text(cell, values) for cell in row]))
    return tabs, [tab.title for tab in book.worksheets if tab.title not in tabs]


def _xlsx_text(cell: Any, values: bool) -> str:
    """A cell as text. With `values`, it is taken to be a formula's, and this is what it came to."""
    if values and cell.value is None and cell.data_type != "str":
        return UNCALCULATED
    if cell.data_type == "f" and not isinstance(cell.value, str):
        return "="  # an array formula, which openpyxl gives as an object
    return _as_text(cell.value, cell.number_format)


def _ods_tabs(raw: bytes) -> tuple[dict[str, Rows], list[str]]:
    """Return the rows of each visible tab of an ods file, and the names of the hidden tabs.

    A few bytes can repeat a cell a billion times, so cells are counted before they are made.
    """
    import odfdo

    book: Any = odfdo.Document(io.BytesIO(raw))
    tabs: dict[str, Rows] = {}
    count = 0
    for tab in book.body.tables:
        style = tab.style and book.content.get_style("table", tab.style)
        if style and (style.get_properties() or {}).get("table:display") == "false":
            continue
        line, rows = 1, tabs.setdefault(tab.name, [])
        for row in tab.get_elements("descendant::table:table-row"):
            runs = [(_ods_text(cell), cell.repeated or 1) for cell in row.children]
            while runs and not runs[-1][0]:
                runs.pop()
            lines = range(line, line + (row.repeated or 1))
            count += len(lines) * sum(repeats for _, repeats in runs)
            _check_size(count)
            if runs:
                cells = [text for text, repeats in runs for _ in range(repeats)]
                rows += [(each, cells.copy()) for each in lines]
            line = lines.stop
    return tabs, [tab.name for tab in book.body.tables if tab.name not in tabs]


def _ods_text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return UNCALCULATED if cell.formula else ""
    if isinstance(value, datetime.date):
        shown, years = re.findall(r"\w+", cell.inner_text), (f"{value:%Y}", f"{value:%y}")
        month_only = value.day == 1 and len(shown) == 2 and shown[1] in years
        return _as_text(value, "mmm-yy" if month_only else "")
    number = float(value) if isinstance(value, Decimal) else value
    return _as_text(number, "%" if cell.type == "percentage" else "")


def _as_text(value: Any, number_format: str | None) -> str:
    shown = _LITERAL.sub("", number_format or "").lower()
    if value is None:
        return ""
    if isinstance(value, datetime.date):
        return f"{value:%b-%Y}" if "y" in shown and "d" not in shown else f"{value:%Y-%m-%d}"
    if isinstance(value, int | float) and "%" in shown:
        return f"{100 * value:.10g}%"
    if isinstance(value, int | float) and "%" in (number_format or ""):
        return f"{value:.10g}%"
    if isinstance(value, float):
        return f"{value:.15g}"
    return _cell(str(value))


def as_text_in_csv(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would otherwise run as a formula."""
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@'")) else text
