"""Results and paragraphs laid out as a lesson."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from pypdf import PdfReader, PdfWriter, Transformation

from snookerlab.common import files
from snookerlab.common.checks import label, one_of
from snookerlab.common.display import Shown
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.plot import pages, sheets
from snookerlab.plot.paper import PAPERS, POINT, Page, check_pdf, depth, printed, wrapped
from snookerlab.plot.style import PRINT_DPI, house_style
from snookerlab.plot.theme import FAINT, Theme
from snookerlab.training.drills.drill import Drill
from snookerlab.training.routines import Routine

MOST_ITEMS, _LONGEST_TEXT, _MOST_COLUMNS, _MOST_ROWS = 100, 20_000, 12, 200
_MARGIN, _GAP, _ROW = 16.0, 4.0, 6.0  # mm
_SQUEEZE = 0.72  # a picture may shrink to this share of its size to fit on the current page


class _Lesson:
    """Lays out text, tables and pictures down the pages of a PDF.

    Text is drawn first, and each picture is then merged onto its page as a PDF of its own.
    """

    def __init__(self, paper: str, theme: Theme) -> None:
        self.paper, self.theme = paper, theme
        width, height = PAPERS[paper]
        self.width, self.bottom = width - 2 * _MARGIN, height - _MARGIN
        self.draws: list[list[Callable[[Page], Any]]] = []
        self.pictures: list[tuple[int, Any, Transformation]] = []
        self.y = np.inf

    def room_for(self, height: float) -> None:
        if self.y + height > self.bottom:
            self.draws.append([])
            self.y = _MARGIN

    def text(self, text: str, size: float, bold: bool = False) -> None:
        self.room_for(40 if bold else 0)  # keeps a heading on the page of the text after it
        for line in wrapped(text, self.width, size, bold):
            self.room_for(step := 1.12 * depth(["x"], self.width, size))
            place: dict[str, Any] = {"x": _MARGIN, "y": self.y, "width": 999, "size": size}
            self.draws[-1].append(partial(Page.write, text=line, bold=bold, **place))
            self.y += step
        self.y += _GAP / 1.5

    def table(self, rows: pd.DataFrame) -> None:
        if rows.index.name or not isinstance(rows.index, pd.RangeIndex):
            rows = rows.reset_index()
        if rows.shape[1] > _MOST_COLUMNS or len(rows) > _MOST_ROWS:
            raise SnookerError(
                f"A table in a handout has at most {_MOST_COLUMNS} columns and {_MOST_ROWS} rows."
            )
        cells = [
            list(map(str, rows.columns)),
            *rows.round(2).fillna("").astype(str).to_numpy().tolist(),
        ]
        widths = np.char.str_len(cells).max(axis=0).clip(4, 40)
        edges = _MARGIN + min(self.width / widths.sum(), 2.6) * np.r_[0, np.cumsum(widths)]
        for row in cells:
            self.room_for(_ROW)
            self.draws[-1].append(
                partial(Page.grid, edges=edges, top=self.y, height=_ROW, rows=[row])
            )
            self.y += _ROW
        self.y += _GAP

    def picture(self, result: Shown) -> None:
        (page,) = PdfReader(io.BytesIO(pages.rendered(result, self.theme, "pdf", PRINT_DPI))).pages
        width, height = float(page.mediabox.width) * POINT, float(page.mediabox.height) * POINT
        scale = min(self.width / width, 0.8 * (self.bottom - _MARGIN) / height, 0.9)
        self.room_for(_SQUEEZE * scale * height)
        scale = min(scale, (self.bottom - self.y) / height)
        self.y += scale * height
        left, low = _MARGIN / POINT - 5 * scale, (PAPERS[self.paper][1] - self.y) / POINT
        self.pictures.append(
            (len(self.draws) - 1, page, Transformation().scale(scale).translate(left, low))
        )
        self.y += _GAP

    def whole_pages(self, pdf: bytes) -> None:
        for page in PdfReader(io.BytesIO(pdf)).pages:
            self.draws.append([])
            self.pictures.append((len(self.draws) - 1, page, Transformation()))
        self.y = np.inf

    def _draw(self, index: int, page: Page) -> None:
        for draw in self.draws[index]:
            draw(page)
        page.write(str(index + 1), page.width / 2, page.height - 8, 20, 8, ha="center", color=FAINT)

    def pdf(self, title: str) -> bytes:
        draws = [partial(self._draw, index) for index in range(len(self.draws))]
        words = printed(draws, self.paper, "pdf", PRINT_DPI, {"Title": title})
        writer, buffer = PdfWriter(clone_from=io.BytesIO(words)), io.BytesIO()
        for index, picture, placing in self.pictures:
            writer.pages[index].merge_transformed_page(picture, placing)
        for page in writer.pages:
            page.compress_content_streams()
        writer.write(buffer)
        return buffer.getvalue()


def write_handout(
    items: Any, path: files.FilePath, title: str | None, paper: str, theme: Theme
) -> None:
    check_pdf(path)
    several = isinstance(items, Iterable) and not isinstance(items, str | Shown | pd.DataFrame)
    items = list(islice(items, MOST_ITEMS + 1)) if several else [items]
    if not 0 < len(items) <= MOST_ITEMS:
        raise SnookerError(f"A handout has 1 to {MOST_ITEMS} results and paragraphs.")
    for item in items:
        if not isinstance(item, str | Shown | pd.DataFrame):
            raise SnookerError(f"A handout takes results, text and DataFrames, not {quoted(item)}.")
        if isinstance(item, str) and len(item) > _LONGEST_TEXT:
            raise SnookerError(f"A piece of text has at most {_LONGEST_TEXT:,} letters.")
    lesson = _Lesson(paper := one_of(paper, PAPERS, "paper"), theme)
    with house_style():
        if title:
            lesson.text(label(title, "The title"), 20, bold=True)
        for item in items:
            if isinstance(item, str):
                for paragraph in filter(None, map(str.strip, item.split("\n\n"))):
                    heading = paragraph.startswith("# ")
                    lesson.text(paragraph.removeprefix("# "), 14 if heading else 10.5, heading)
            elif isinstance(item, pd.DataFrame):
                lesson.table(item)
            elif isinstance(item, Drill):
                lesson.whole_pages(sheets.drill_sheet(item, paper, False, theme, "pdf", PRINT_DPI))
            elif isinstance(item, Routine):
                lesson.whole_pages(sheets.routine_sheet(item, paper, "pdf"))
            else:
                lesson.picture(item)
        if not lesson.draws:
            lesson.room_for(0)
        files.write_whole(path, lesson.pdf(title or "Snooker lesson"))
