"""Laying out printed pages. Everything is in millimetres from the top left corner."""

import io
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Rectangle
from matplotlib.textpath import text_to_path

from snookerlab.common import files
from snookerlab.common.checks import one_of
from snookerlab.common.errors import SnookerError
from snookerlab.plot.fonts import families_for, settle_text, weight_for
from snookerlab.plot.style import house_style
from snookerlab.plot.theme import INK

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN = 10.0
POINT = 25.4 / 72
_LEADING = 1.2


@lru_cache(maxsize=4096)
def _width(text: str, bold: bool) -> float:
    """The text's width in millimetres, at a font size of one point."""
    font = FontProperties(
        family=families_for(text), size=100, weight=weight_for(text, "bold") if bold else "normal"
    )
    return text_to_path.get_text_width_height_descent(text, font, False)[0] * POINT / 100


def wrapped(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    """Lines that fit the width. A word too long for one is broken."""
    lines, space = [""], _width("n n", bold) - _width("nn", bold)
    used = 0.0
    for word in re.split(r" (?!(?:m/s|[mc]?m|in|ft)\b)|(?<!\d) ", " ".join(text.splitlines())):
        length = _width(word, bold) * size
        if lines[-1] and used + length > width:
            lines.append("")
            used = 0.0
        while length > width and len(word) > 1:
            fits = max(int(0.96 * len(word) * width / length), 1)
            lines[-1:], word = [word[:fits], ""], word[fits:]
            length = _width(word, bold) * size
        lines[-1] = f"{lines[-1]} {word}".strip(" ")
        used += length + space * size
    return lines


def depth(paragraphs: Sequence[str], width: float, size: float, bold: bool = False) -> float:
    return (
        sum(len(wrapped(text, width, size, bold)) for text in paragraphs) * size * POINT * _LEADING
    )


class Page:
    """A printed page to draw on, in mm from its top left; page `index` of `count` in the figure."""

    def __init__(self, figure: Figure, paper: str, index: int = 0, count: int = 1) -> None:
        self.figure = figure
        self.width, self.height = PAPERS[paper]
        self._top, self._whole = index * self.height, count * self.height

    def _box(
        self, x: float, y: float, width: float, height: float
    ) -> tuple[float, float, float, float]:
        bottom = 1 - (self._top + y + height) / self._whole
        return x / self.width, bottom, width / self.width, height / self._whole

    def axes(self, x: float, y: float, width: float, height: float) -> Axes:
        return self.figure.add_axes(self._box(x, y, width, height))

    def frame(self, x: float, y: float, width: float, height: float, colour: str = INK) -> None:
        left, bottom, across, up = self._box(x, y, width, height)
        self.figure.add_artist(Rectangle((left, bottom), across, up, fill=False, ec=colour, lw=0.5))

    def write(
        self,
        text: str,
        x: float,
        y: float,
        width: float,
        size: float,
        *,
        bold: bool = False,
        **style: Any,
    ) -> float:
        """Write text wrapped to `width`, and return the y below its last line."""
        for line in wrapped(text, width, size, bold):
            y += size * POINT * _LEADING
            place = self._box(x, y - 0.25 * size * POINT, 0, 0)[:2]
            self.figure.text(*place, line, size=size, weight="bold" if bold else "normal", **style)
        return y

    def fit(
        self,
        text: str | Sequence[str],
        x: float,
        y: float,
        width: float,
        height: float,
        size: float,
        **style: Any,
    ) -> None:
        """Write text in a box, reducing the font from `size` until it fits."""
        paragraphs, bold = [text] if isinstance(text, str) else text, style.get("bold", False)
        while size > 4 and depth(paragraphs, width, size, bold) > height:
            size -= 0.25
        for paragraph in paragraphs:
            y = self.write(paragraph, x, y, width, size, **style)

    def grid(self, edges: Any, top: float, height: float, rows: Sequence[Sequence[object]]) -> None:
        for number, row in enumerate(rows):
            for left, right, text in zip(edges, edges[1:], map(str, row), strict=False):
                y, size = top + number * height, min(8.5, 1.7 * height)
                self.frame(left, y, right - left, height)
                if text:
                    size = max(min(size, (right - left - 1.2) / _width(text, False)), 0.75 * size)
                    inset = (height - size * POINT * _LEADING) / 2
                    place = (left + right) / 2, y + inset, right - left - 0.6, height - inset
                    self.fit(text, *place, size, ha="center")


def check_pdf(path: files.FilePath) -> None:
    if Path(path).suffix.lower() != ".pdf":
        raise SnookerError(f"Cannot write {path}: end the name in .pdf.")


@house_style()
def printed(
    draws: Sequence[Callable[[Page], Any]],
    paper: str,
    kind: str,
    dpi: int,
    about: dict[str, Any] | None = None,
) -> bytes:
    """Render a page for each of `draws`. In a PNG or SVG the pages are stacked vertically."""
    paper, buffer = one_of(paper, PAPERS, "paper"), io.BytesIO()
    width, height = (side / 25.4 for side in PAPERS[paper])
    if kind == "pdf":
        with PdfPages(buffer, metadata=about) as document:
            for draw in draws:
                draw(Page(figure := Figure((width, height), facecolor="white"), paper))
                settle_text(figure)
                document.savefig(figure)
    else:
        figure = Figure((width, height * len(draws)), facecolor="white")
        for index, draw in enumerate(draws):
            draw(Page(figure, paper, index, len(draws)))
        settle_text(figure)
        # Font hinting would widen small letters, and push a line out of the room measured for it.
        with rc_context({"text.hinting": "none"}):
            figure.savefig(buffer, format=kind, dpi=dpi)
    return buffer.getvalue()
