"""Lays out a result as a figure, with its summary above its pictures, for a notebook or file."""

import io
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import ScalarFormatter
from matplotlib.transforms import ScaledTranslation

from snookerlab.common import files
from snookerlab.common.display import Shown, sentences_of
from snookerlab.plot import cue_view
from snookerlab.plot.catalogue import PAGES, PICTURES, Drawing, listed_for
from snookerlab.plot.charts import recolour
from snookerlab.plot.fonts import settle_text
from snookerlab.plot.labels import along, label
from snookerlab.plot.paper import wrapped
from snookerlab.plot.style import PRINT_DPI, SCREEN_DPI, house_style, picture_format
from snookerlab.plot.table import has_a_table
from snookerlab.plot.theme import Theme, as_theme

_TITLE, _SMALL_PRINT, _EDGE = 12.0, 9.0, 0.08  # points, points and inches
_NARROWEST = 4.6  # inches


def picture_for(result: Shown, theme: Theme) -> Drawing:
    if theme.down_the_cue:
        stroke = cue_view.stroke_of(result)
        return Drawing(
            lambda _, ax, theme: cue_view.draw_cue_view(stroke, ax, theme), cue_view.SIZE
        )
    drawing = listed_for(result, PICTURES)
    assert drawing, f"A {type(result).__name__} has no picture."
    return drawing


def headline(result: Shown) -> tuple[str, str]:
    """Split a result's words into a title, which is the first sentence, and the small print."""
    first, *rest = sentences_of(result)
    return first.removesuffix("."), " ".join(rest)


def plot(result: Shown, ax: Axes | None, theme: Theme, name: str | None) -> Axes:
    drawing = picture_for(result, theme)
    if ax is None:
        import matplotlib.pyplot as plt

        # Create the figure outside `house_style`, whose exit would undo a notebook's pyplot set-up.
        ax = plt.figure(figsize=drawing.size_for(result), layout="constrained").add_subplot()
    before, added_to = set(ax.get_children()), has_a_table(ax)
    with house_style():
        for axis in (ax.xaxis, ax.yaxis):
            if isinstance(formatter := axis.get_major_formatter(), ScalarFormatter):
                formatter.set_useMathText(False)
        title = ax.get_title()
        drawing.draw(result, ax, theme)
        _style_new(
            [artist for artist in ax.get_children() if artist not in before], ax, theme, name
        )
        if not added_to and not title:
            ax.apply_aspect()
            room = max(ax.get_position().width * ax.figure.bbox.width / ax.figure.dpi, 2) * 25.4
            lines = wrapped(headline(result)[0], room, 9.5, bold=True)
            title = "\n".join(lines[:4]) + ("…" if len(lines) > 4 else "")
        ax.set_title(title, weight="bold", size=9.5, parse_math=False)
        settle_text(ax)
    return ax


def _style_new(new: list[Artist], ax: Axes, theme: Theme, name: str | None) -> None:
    """Apply the caller's label, and on a chart their colour, to the main artist in `new`."""
    lines = [
        artist for artist in new if isinstance(artist, Line2D) and np.size(artist.get_xydata())
    ]
    if theme.down_the_cue:
        if name is not None:
            ax.text(0.02, 0.92, name, transform=ax.transAxes, color=theme.path, weight="bold")
    elif not has_a_table(ax):
        for artist in new if theme.path == theme.light else ():
            recolour(artist, theme.path)
        if name is not None:
            first = lines[0] if lines else ax.plot([], [], color=theme.light, lw=6)[0]
            first.set_label(f" {name}" if name.startswith("_") else name)
            ax.legend()
    elif name is not None:
        whites = [line for line in lines if line.get_gid() == "white"]
        bands = [artist for artist in new if isinstance(artist, ContourSet)]
        anchors = np.array([[np.mean(ax.get_xlim()), np.mean(ax.get_ylim())]])
        if whites:
            whites[0].set_label(name)
            anchors = along(np.asarray(whites[0].get_xydata()), 0.05)[::-1]
        elif bands and len(edge := np.asarray(bands[0].get_paths()[0].vertices)):
            anchors = edge[:: len(edge) // 30 + 1]
        label(ax, name, anchors, theme, color=theme.path, weight="bold")


def compose(result: Shown, theme: Theme) -> Figure:
    """Draw the result's text and pictures on a figure outside pyplot, so it is not shown twice."""
    page = None if theme.down_the_cue else listed_for(result, PAGES)
    drawing = page or picture_for(result, theme)
    width, height = drawing.size_for(result)
    figure = Figure((max(width, _NARROWEST), height), layout="constrained", facecolor="white")
    drawing.draw(result, figure if page else figure.add_subplot(), theme)
    _head(figure, *headline(result))
    settle_text(figure)
    return figure


def _head(figure: Figure, title: str, small_print: str) -> None:
    """Make the figure taller, and write the title and small print above its pictures."""
    (width, height), depth = figure.get_size_inches(), _EDGE
    # The text width in mm, less 4% because font hinting widens small letters on a screen.
    room = 0.96 * (width - 2 * _EDGE) * 25.4
    for text, size, bold in ((title, _TITLE, True), (small_print, _SMALL_PRINT, False)):
        for line in wrapped(text, room, size, bold) if text else ():
            depth += 1.32 * size / 72
            below = ScaledTranslation(_EDGE, 0.25 * size / 72 - depth, figure.dpi_scale_trans)
            style: dict[str, Any] = {"weight": "bold"} if bold else {"color": "#4d555b"}
            figure.text(0, 1, line, size=size, transform=figure.transFigure + below, **style)
        depth += 0.04
    figure.set_figheight(height + depth)
    figure.set_layout_engine("constrained", rect=(0, 0, 1, height / (height + depth)))


def rendered(result: Shown, theme: Theme, kind: str, dpi: int) -> bytes:
    buffer = io.BytesIO()
    with house_style():
        compose(result, theme).savefig(buffer, format=kind, dpi=dpi)
    return buffer.getvalue()


def png(result: Shown) -> bytes:
    return rendered(result, as_theme("cloth"), "png", SCREEN_DPI)


def figure_png(draw: Callable[[Figure], None], size: tuple[float, float]) -> bytes:
    """Call `draw` on a new figure in the house style, and return it as a PNG for a widget."""
    buffer = io.BytesIO()
    with house_style():
        figure = Figure(size, layout="constrained", facecolor="white")
        draw(figure)
        settle_text(figure)
        figure.savefig(buffer, format="png", dpi=SCREEN_DPI)
    return buffer.getvalue()


def export(result: Shown, path: files.FilePath, theme: Theme) -> None:
    files.write_whole(path, rendered(result, theme, picture_format(path), PRINT_DPI))
