"""Dividing up a page, and fitting words to it."""

import re
import textwrap

from matplotlib.figure import FigureBase, SubFigure

from snookerlab.common.geometry import Floats

Inches = tuple[float, float]


def halves(figure: FigureBase, ratio: float) -> tuple[SubFigure, SubFigure]:
    """Split a figure into a left part and a right part that is `ratio` times as wide."""
    grid = figure.add_gridspec(1, 2, width_ratios=(1, ratio))
    return figure.add_subfigure(grid[0]), figure.add_subfigure(grid[1])


def fitted(corners: Floats, widest: float, tallest: float) -> Inches:
    """The largest size within the limits that has the shape of the box between two corners."""
    across, up = corners[1] - corners[0]
    scale = min(widest / across, tallest / up)
    return scale * across, scale * up


def wrapped(words: str, letters: int) -> str:
    """Wrap text to lines of at most `letters` characters, keeping a number with its unit."""
    kept = re.sub(r"(?<=\d) (?=(m/s|mm|in|ft|o'clock)\b)", "\N{NO-BREAK SPACE}", words)
    return textwrap.fill(kept, letters)


def shortened(name: str) -> str:
    return name if len(name) <= 34 else f"{name[:33]}…"
