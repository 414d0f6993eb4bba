"""A result as a page: its sentence over its pictures, for a notebook or a file."""

import io
from collections.abc import Callable
from contextlib import AbstractContextManager
from importlib import import_module
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from snookerlab.common import files
from snookerlab.common.display import Shown
from snookerlab.common.errors import SnookerError
from snookerlab.plot.layout import wrapped
from snookerlab.plot.registry import page_for, picture_for
from snookerlab.plot.theme import FAINT, INK, as_theme

# Importing these modules registers their pictures.
for _module in (
    *("advice", "charts", "fans", "frames", "heatmaps", "jaws", "paths", "pot_maps", "practice"),
    *("rankings", "reviews", "routines", "table", "tasks"),
):
    import_module(f"snookerlab.plot.{_module}")

FORMATS = ("png", "pdf", "svg")
SCREEN_DPI, PRINT_DPI = 96, 200
_LETTERS_AN_INCH = 12.3
_LINE_INCHES = 0.2

_STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # a dollar sign in someone's name is a dollar sign
    "text.usetex": False,
    "font.size": 9,
    "axes.titlesize": 9.5,
    "text.color": INK,
    "axes.edgecolor": FAINT,
    "axes.labelcolor": INK,
    "xtick.color": INK,
    "ytick.color": INK,
    "hatch.linewidth": 0.6,
    "legend.frameon": False,
    "pdf.fonttype": 42,
}


def house_style() -> AbstractContextManager[None]:
    return mpl.rc_context(_STYLE)


def plot(result: Shown, ax: Axes | None, theme: str) -> Axes:
    draw, size = picture_for(result)
    colours = as_theme(theme)
    if ax is None:
        import matplotlib.pyplot as plt

        # Made outside the house style, whose end would also undo a notebook's set-up of pyplot.
        ax = plt.figure(figsize=size, layout="constrained").add_subplot()
    with house_style():
        draw(result, ax, colours)
    return ax


def compose(result: Shown, theme: str) -> Figure:
    """The page as a figure that pyplot knows nothing of, so that it is never shown twice."""
    draw, (width, height) = page_for(result) or picture_for(result)
    lines = wrapped(result.words, int(width * _LETTERS_AN_INCH)).splitlines()
    figure = Figure(
        (width, height + _LINE_INCHES * len(lines)), layout="constrained", facecolor="white"
    )
    figure.suptitle("\n".join(lines), x=0.1 / width, ha="left", fontsize=10.5, linespacing=1.35)
    draw(result, figure if page_for(result) else figure.add_subplot(), as_theme(theme))
    return figure


def rendered(result: Shown, theme: str, kind: str, dpi: int) -> bytes:
    buffer = io.BytesIO()
    with house_style():
        compose(result, theme).savefig(buffer, format=kind, dpi=dpi)
    return buffer.getvalue()


def png(result: Shown) -> bytes:
    return rendered(result, "cloth", "png", SCREEN_DPI)


def figure_png(draw: Callable[[Figure], None], size: tuple[float, float]) -> bytes:
    """Any drawing, in the house style, for a widget."""
    buffer = io.BytesIO()
    with house_style():
        figure = Figure(size, layout="constrained", facecolor="white")
        draw(figure)
        figure.savefig(buffer, format="png", dpi=SCREEN_DPI)
    return buffer.getvalue()


def picture_format(path: files.FilePath) -> str:
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in FORMATS:
        raise SnookerError(f"Cannot write {path}: end the name in .png, .pdf or .svg.")
    return kind


def export(result: Shown, path: files.FilePath, theme: str) -> None:
    files.write_whole(path, rendered(result, theme, picture_format(path), PRINT_DPI))
