"""The cells of CSV, xlsx and ods files, as text."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any
from xml.parsers import expat

from snookerlab.common.errors import SnookerError

SEPARATORS = ",;\t| "
UNCALCULATED = "(a formula with no value)"
_LARGEST_UNPACKED = 120_000_000  # bytes
_MOST_CELLS = 5_000_000

Rows = list[tuple[int, list[str]]]  # each with its line number


def _cell(text: str) -> str:
    """A cell without the marks that spreadsheets add to keep it as text."""
    text = text.replace("\u200b", "").replace("\ufeff", "").strip().removeprefix("'")
    return (text[2:-1] if text.startswith('="') and text.endswith('"') else text).strip()


def cell_at(cells: list[str], n: int | None) -> str:
    """Empty where the row stops short, or there is no such column."""
    return cells[n] if n is not None and n < len(cells) else ""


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


def workbook_rows(raw: bytes) -> tuple[dict[str, Rows], list[str]]:
    """Each visible tab of an xlsx or ods file, and the names of the hidden ones.

    Dates come as 2025-02-03, or as Feb-2025 where only the month is shown.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            parts = archive.infolist()
            if sum(part.file_size for part in parts) > _LARGEST_UNPACKED:
                raise SnookerError(
                    f"unpacked, the workbook is over the limit of {_LARGEST_UNPACKED / 1e6:g} MB."
                )
            if "content.xml" in archive.namelist():
                return _ods_tabs(raw, _OdsSurvey(archive.read("content.xml")))
            tabs = (archive.read(part) for part in parts if "worksheets/" in part.filename)
            bare = any(re.search(rb"</f>(<v\s*/>|<v></v>)?</c>", tab) for tab in tabs)
            values, hidden = _xlsx_tabs(raw, values=True)
            if bare:
                _mark_uncalculated(values, _xlsx_tabs(raw, values=False)[0])
            return values, hidden
    except (SnookerError, MemoryError):
        raise
    except Exception as error:  # the libraries raise whatever their parts do
        raise SnookerError(
            f"this is not an xlsx or ods workbook, or it is damaged ({type(error).__name__}). "
            "Save it again as xlsx or CSV."
        ) from None


def _check_size(cells: int) -> None:
    if cells > _MOST_CELLS:
        raise SnookerError(f"the workbook is over the limit of {_MOST_CELLS:,} cells.")


def _xlsx_tabs(raw: bytes, *, values: bool) -> tuple[dict[str, Rows], list[str]]:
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
                _check_size(cells)
                if row:
                    rows.append((line, [_as_text(c.value, c.number_format) for c in row]))
    return tabs, [tab.title for tab in book.worksheets if tab.title not in tabs]


def _mark_uncalculated(values: dict[str, Rows], formulas: dict[str, Rows]) -> None:
    for title, rows in values.items():
        for (_, row), (_, written) in zip(rows, formulas[title], strict=True):
            row[:] = [
                UNCALCULATED if not cell and formula.startswith("=") else cell
                for cell, formula in zip(row, written, strict=True)
            ]


class _OdsSurvey:
    """The size of an ods file's tabs, and the formats that calamine does not pass on.

    A few bytes can repeat a cell a billion times, and calamine ends the process if memory runs
    out, so the cells are counted before it is called.
    """

    def __init__(self, content: bytes) -> None:
        self.formats: list[dict[tuple[int, int], str]] = []  # for each tab, by row and column
        self._counted = self._row = self._column = self._height = self._width = 0
        self._rows = self._columns = 1
        self._year, self._shown = "", ""
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.Parse(content, True)

    def _start(self, tag: str, given: dict[str, str]) -> None:
        if tag == "table:table":
            self.formats.append({})
            self._counted += self._height * self._width
            self._row = self._height = self._width = 0
        elif tag == "table:table-row":
            self._rows, self._column = max(int(given.get("table:number-rows-repeated", 1)), 1), 0
        elif tag.endswith("table-cell"):
            self._columns = max(int(given.get("table:number-columns-repeated", 1)), 1)
            if any(name.startswith("office:") or name == "table:formula" for name in given):
                self._height = self._row + self._rows
                self._width = max(self._width, self._column + self._columns)
                _check_size(self._counted + self._height * self._width)
            kind = given.get("office:value-type")
            if kind == "percentage" or (kind is None and "table:formula" in given):
                self._mark("%" if kind else UNCALCULATED)
            first = re.match(r"(\d{4})-\d\d-01", given.get("office:date-value", ""))
            self._year, self._shown = first[1] if first else "", ""

    def _text(self, text: str) -> None:
        self._shown += text if self._year and len(self._shown) < 100 else ""

    def _end(self, tag: str) -> None:
        if tag == "table:table-row":
            self._row += self._rows
        elif tag.endswith("table-cell"):
            shown = re.findall(r"\w+", self._shown)
            if len(shown) == 2 and shown[1] in (self._year, self._year[2:]):
                self._mark("mmm-yy")
            self._column += self._columns

    def _mark(self, shown: str) -> None:
        for row in range(self._row, self._row + self._rows):
            for column in range(self._column, self._column + self._columns):
                self.formats[-1][row, column] = shown


def _ods_tabs(raw: bytes, survey: _OdsSurvey) -> tuple[dict[str, Rows], list[str]]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
    tabs: dict[str, Rows] = {}
    for tab, formats in zip(book.sheets_metadata, survey.formats, strict=True):
        if tab.visible == SheetVisibleEnum.Visible:
            values = book.get_sheet_by_name(tab.name).to_python(skip_empty_area=False)
            rows = [
                [_as_text(value, formats.get((line, n))) for n, value in enumerate(row)]
                for line, row in enumerate(values)
            ]
            for (line, n), shown in formats.items():
                if shown == UNCALCULATED:
                    rows += [[] for _ in range(line + 1 - len(rows))]
                    rows[line] += [""] * (n + 1 - len(rows[line]))
                    rows[line][n] = rows[line][n] or UNCALCULATED
            tabs[tab.name] = list(enumerate(rows, 1))
    return tabs, [name for name in book.sheet_names if name not in tabs]


def _as_text(value: Any, number_format: str | None) -> str:
    shown = (number_format or "").lower()
    if value is None:
        return ""
    if isinstance(value, datetime.date):
        return f"{value:%b-%Y}" if "y" in shown and "d" not in shown else f"{value:%Y-%m-%d}"
    if isinstance(value, int | float) and "%" in shown:
        return f"{100 * value:.10g}%"
    if isinstance(value, float):
        return f"{value:.15g}"
    return _cell(str(value))


def as_text_in_csv(text: str) -> str:
    """So that a spreadsheet does not run it as a formula."""
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@'")) else text
