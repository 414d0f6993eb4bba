"""Pockets close up: their sizes, what they accept, and one table's against another's."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import FigureBase
from matplotlib.patches import Circle, Patch, Polygon, Rectangle

from snookerlab.analysis.equipment.compare_tables import PACES, TableComparison
from snookerlab.analysis.equipment.pocket_map import PocketMap
from snookerlab.analysis.equipment.pocket_sizes import PocketSizes, gaps
from snookerlab.analysis.equipment.pocket_tolerance import Tolerance
from snookerlab.common.geometry import Floats
from snookerlab.common.text import capital
from snookerlab.model.jaws import Jaws
from snookerlab.model.names import POCKETS
from snookerlab.model.table import Table
from snookerlab.players.player import player_words
from snookerlab.plot.charts import LINE_COLOURS, grouped_bars, tidy
from snookerlab.plot.fans import DASHES
from snookerlab.plot.labels import along, label
from snookerlab.plot.paths import draw_path
from snookerlab.plot.table import close_in, draw_outline, draw_table
from snookerlab.plot.theme import INK, Theme, as_theme
from snookerlab.shots.pocket_entry import OUTCOMES

_OUTCOME_COLOURS = ("#f1f1f1", "#d1495b", "#f2b84b", "#7cc08f", "#14663b")
_PACE_DASHES = {"soft": "-", "firm": "--"}


def _jaw_line(jaws: Jaws) -> Floats:
    """The outline of a pocket's right jaw and some cushion, in mm, with the pocket pointing up."""
    points = np.array([jaws.across(turn) for turn in np.linspace(0, jaws.last_turn, 60)])
    cushion = points[0] + 0.2 * np.array([np.cos(jaws.axis), np.sin(jaws.axis)])
    return 1000 * np.vstack([cushion, points])[:, ::-1] * [1, -1]


def _fall_line(jaws: Jaws) -> Floats:
    turns = np.linspace(-1, 1, 40) * np.arcsin(jaws.width / 2 / jaws.fall_radius)
    out = jaws.fall - jaws.fall_radius * (1 - np.cos(turns))
    return 1000 * np.c_[jaws.fall_radius * np.sin(turns), -out]


def draw_pocket(jaws: Jaws, ball_radius: float, ax: Axes, *, shift: float) -> None:
    """Draw a pocket with its dimensions in mm, centred at x = `shift`."""
    paper = as_theme("print")
    line, move = _jaw_line(jaws), np.array([shift, 0])
    frame = Rectangle((shift - 135, -135), 270, 215, transform=ax.transData)
    fall = Circle(
        (shift, 1000 * (jaws.fall_radius - jaws.fall)),
        1000 * jaws.fall_radius,
        fc="#c5c9cc",
        ec=INK,
        lw=0.7,
    )
    ax.add_patch(fall)
    for way in (1, -1):
        rubber = np.vstack([line, (line[-1, 0], 250), (400, 250)]) * [way, 1] + move
        ax.add_patch(Polygon(rubber, fc=paper.cushion, ec=INK, lw=1)).set_clip_path(frame)
    start = min(-1000 * out for out, _ in gaps(jaws).values())
    ax.add_patch(
        Circle(
            (shift, start - 1000 * ball_radius - 16), 1000 * ball_radius, fc="white", ec=INK, lw=0.7
        )
    )
    for name, (out, gap) in gaps(jaws).items():
        y, half = -1000 * out, 500 * gap
        colour = "#c1272d" if name == "at the fall" else INK
        arrows = {"arrowstyle": "<->", "color": colour, "shrinkA": 0, "shrinkB": 0, "lw": 0.9}
        ax.annotate("", (shift - half, y), (shift + half, y), arrowprops=arrows)
        text = f"{2 * half:.1f} {name}"
        if name == "where the curves start":
            ax.text(shift, y - 3, text, ha="center", va="top", fontsize=8)
        else:
            ax.text(shift + half + 3, y + 1, text, va="center", fontsize=8, color=colour)
    sizes = f"jaw radius {1000 * jaws.radius:.1f}\nfall {1000 * jaws.fall:.1f} out"
    ax.text(shift - 130, 75, sizes, va="top", fontsize=8)


def draw_sizes(sizes: PocketSizes, ax: Axes, theme: Theme) -> None:
    table = sizes.table
    for jaws, shift in ((table.corner, -145), (table.middle, 145)):
        draw_pocket(jaws, table.ball_radius, ax, shift=shift)
    ax.set(xlim=(-280, 280), ylim=(-137, 80), aspect="equal")
    ax.set_title(f"Corner and middle of the {table.name} table, in mm. Grey: past the fall.")
    ax.set_axis_off()


def _colour(index: int) -> str:
    return LINE_COLOURS[index] if index < len(LINE_COLOURS) else f"C{index % 10}"


def draw_outlines(tables: Sequence[Table], kind: str, ax: Axes) -> None:
    for index, table in enumerate(tables):
        jaws, colour = getattr(table, kind), _colour(index)
        name = f" {table.name}, {1000 * jaws.width:.3g} mm"
        ax.plot(*_jaw_line(jaws).T, color=colour, lw=1.2, label=name)
        ax.plot(*(_jaw_line(jaws) * [-1, 1]).T, color=colour, lw=1.2)
        ax.plot(*_fall_line(jaws).T, color=colour, lw=0.7, ls=":")
    low = -125 if kind == "corner" else -75
    ax.set(xlim=(-135, 135), ylim=(low, low + 170), aspect="equal", title=capital(kind))
    ax.set_xlabel("mm; the dotted line is the fall")
    ax.legend(loc="lower center", fontsize=7.5, ncols=1 + len(tables) // 5, labelspacing=0.2)


def draw_windows(windows: pd.DataFrame, kind: str, ax: Axes) -> None:
    for index, (_, rows) in enumerate(windows[windows.pocket == kind].groupby("table", sort=False)):
        for pace, curve in rows.groupby("pace", sort=False):
            ax.plot(
                curve.angle, 1000 * curve.width, _PACE_DASHES[pace], color=_colour(index), lw=1.3
            )
    for pace, dashes in _PACE_DASHES.items():
        ax.plot([], [], dashes, color=INK, label=f"{pace}, {PACES[pace]:g} m/s")
    ax.xaxis.set_major_formatter(ticker.StrMethodFormatter("{x:g}°"))
    ax.set(xlabel=f"approach, off the {kind}'s axis", ylabel="width accepted, mm", ylim=(0, None))
    ax.legend(loc="lower left", fontsize=8)
    tidy(ax)


def draw_jaws_and_windows(
    tables: Sequence[Table], windows: pd.DataFrame, figure: FigureBase
) -> None:
    axes = figure.subplots(2, 2)
    for column, kind in enumerate(("corner", "middle")):
        draw_outlines(tables, kind, axes[0, column])
        draw_windows(windows, kind, axes[1, column])


def draw_standard_shots(comparison: TableComparison, ax: Axes, theme: Theme) -> None:
    shots = comparison.to_dataframe()
    for index, name in enumerate(shots):
        ax.plot(
            shots[name], shots.index, "osD^v"[index % 5], color=_colour(index), label=f" {name}"
        )
    ax.xaxis.set_major_formatter(ticker.PercentFormatter(1))
    ax.set(
        xlim=(0, 1.02),
        ylim=(len(shots) - 0.5, -0.5),
        xlabel=f"pot chance for {player_words(comparison.player)}",
    )
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    tidy(ax)


def comparison_page(comparison: TableComparison, figure: FigureBase, theme: Theme) -> None:
    grid = figure.add_gridspec(2, 1, height_ratios=(2.7, 1))
    draw_jaws_and_windows(comparison.tables, comparison.windows, figure.add_subfigure(grid[0]))
    draw_standard_shots(comparison, figure.add_subfigure(grid[1]).add_subplot(), theme)


def draw_tolerance(study: Tolerance, ax: Axes, theme: Theme) -> None:
    names = {"width": "wider", "radius": "more jaw radius", "fall": "fall further out"}
    grouped_bars(ax, study.to_dataframe().rename(columns=names), LINE_COLOURS, 0.27)
    ax.set(
        xlabel="points of pot chance for each millimetre",
        title=f"{capital(player_words(study.player))}, {study.table.name} table",
    )
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))


def _acceptance(found: PocketMap, ax: Axes, rows: Floats, outcomes: np.ndarray) -> None:
    codes = (outcomes[..., None] == OUTCOMES).argmax(axis=-1)
    colours = ListedColormap(_OUTCOME_COLOURS)
    ax.pcolormesh(
        1000 * found.offset, rows, codes, cmap=colours, vmin=-0.5, vmax=4.5, rasterized=True
    )
    ax.invert_xaxis()
    ax.set_xlabel("offset to the ball's left, mm")


def draw_pocket_map(found: PocketMap, ax: Axes, theme: Theme) -> None:
    speed, angle = found.asked
    _acceptance(found, ax, found.angle, found.outcome[speed])
    ax.axhline(found.angle[angle], color=INK, lw=0.7, ls="--")
    ax.yaxis.set_major_formatter(ticker.StrMethodFormatter("{x:g}°"))
    ax.set(ylabel="approach", title=f"At {found.speed[speed]:g} m/s, {found.table.name} table")
    key = [
        Patch(fc=c, ec=INK, lw=0.4, label=name)
        for c, name in zip(_OUTCOME_COLOURS, OUTCOMES, strict=True)
    ]
    ax.legend(
        handles=key[::-1],
        loc="upper center",
        bbox_to_anchor=(0.5, -0.15),
        ncols=3,
        fontsize=8,
        columnspacing=0.8,
        handlelength=1.2,
    )


def pocket_page(found: PocketMap, figure: FigureBase, theme: Theme) -> None:
    by_angle, by_pace, close = figure.subplots(1, 3, width_ratios=(1, 1, 1.15))
    draw_pocket_map(found, by_angle, theme)
    speed, angle = found.asked
    _acceptance(found, by_pace, found.speed, found.outcome[:, angle])
    by_pace.axhline(found.speed[speed], color=INK, lw=0.7, ls="--")
    by_pace.set(yscale="log", ylabel="pace at the mouth, m/s", title=f"At {found.angle[angle]:g}°")
    by_pace.set_yticks([0.2, 0.5, 1, 2, 3, 6], ["0.2", "0.5", "1", "2", "3", "6"])
    by_pace.yaxis.set_minor_locator(ticker.NullLocator())

    draw_table(found.table, close, theme)
    for index, (name, result) in enumerate(found.examples.items()):
        colour = theme.strokes[index]
        draw_path(close, result.path(), colour, ls=DASHES[index], lw=1.2)
        anchors = along(result.path(), 0.005)
        label(
            close,
            name,
            anchors[len(anchors) // 3 :: 4],
            theme,
            clear_of=0,
            color=colour,
            weight="bold",
        )
        for bounce in result.bounces if name == "rattles out" else ():
            draw_outline(close, bounce.place, found.table.ball_radius, colour, ":")
    x, y = found.table.pockets[POCKETS.index(found.pocket)].on_axis(0.05)
    close_in(close, np.array([(x - 0.14, y - 0.14), (x + 0.14, y + 0.14)]), theme)
    close.set_title("The paths of the balls' centres")
