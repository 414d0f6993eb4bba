"""Laying out printed pages. Everything is in millimetres from the top left corner."""

import io
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Rectangle
from matplotlib.textpath import text_to_path

from snookerlab.common.checks import one_of
from snookerlab.plot.theme import INK

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN = 10.0
POINT = 25.4 / 72
_LEADING = 1.2


@lru_cache(maxsize=4096)
def _width(text: str, bold: bool) -> float:
    """At a size of one point."""
    font = FontProperties(size=100, weight="bold" if bold else "normal")
    return text_to_path.get_text_width_height_descent(text, font, False)[0] * POINT / 100


def wrapped(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    """Lines that fit the width. A word too long for one is broken."""
    lines, space = [""], _width("n n", bold) - _width("nn", bold)
    used = 0.0
    for word in text.split(" "):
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


def depth(paragraphs: Sequence[str], width: float, size: float) -> float:
    return sum(len(wrapped(text, width, size)) for text in paragraphs) * size * POINT * _LEADING


class Page:
    """One of `count` pages that are stacked in a figure."""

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
        """Gives the y below the last line."""
        for line in wrapped(" ".join(text.splitlines()), width, size, bold):
            y += size * POINT * _LEADING
            place = self._box(x, y - 0.25 * size * POINT, 0, 0)[:2]
            self.figure.text(*place, line, size=size, weight="bold" if bold else "normal", **style)
        return y


def printed(draws: Sequence[Callable[[Page], None]], paper: str, kind: str, dpi: int) -> bytes:
    """A PDF has a page for each. In a picture they lie one below another."""
    paper, buffer = one_of(paper, PAPERS, "paper"), io.BytesIO()
    width, height = (side / 25.4 for side in PAPERS[paper])
    if kind == "pdf":
        with PdfPages(buffer) as document:
            for draw in draws:
                draw(Page(figure := Figure((width, height), facecolor="white"), paper))
                document.savefig(figure)
    else:
        figure = Figure((width, height * len(draws)), facecolor="white")
        for index, draw in enumerate(draws):
            draw(Page(figure, paper, index, len(draws)))
        figure.savefig(buffer, format=kind, dpi=dpi)
    return buffer.getvalue()
