"""Pockets close up, in millimetres: their outlines, their sizes and the widths that they accept."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase
from matplotlib.patches import Circle, Polygon, Rectangle

from snookerlab.analysis.equipment.acceptance import PACES
from snookerlab.analysis.equipment.pocket_sizes import PocketSizes
from snookerlab.common.geometry import Floats
from snookerlab.common.text import capital
from snookerlab.model.cuts import cuts_of
from snookerlab.model.jaws import KINDS, Jaws
from snookerlab.model.names import the_pocket
from snookerlab.model.pocket_widths import AT_THE_FALL, AT_THE_START, PLACES, gap
from snookerlab.model.table import Table
from snookerlab.model.undercut import NOSE, curves_met, room
from snookerlab.plot.charts import LINE_COLOURS, tidy
from snookerlab.plot.layout import Inches
from snookerlab.plot.theme import INK, Theme, as_theme

_PACE_DASHES = {"soft": "-", "firm": "--"}
_PANEL = np.array([290, -235])  # mm from one pocket's drawing to the next, across and down


def cut_name(cut: str) -> str:
    return f"{cut}s" if cut in KINDS else the_pocket(cut).removeprefix("the ")


def jaw_line(jaws: Jaws) -> Floats:
    """The outline of a pocket's right jaw and some cushion, with the pocket pointing up."""
    points = np.array([jaws.across(turn) for turn in np.linspace(0, jaws.last_turn, 60)])
    cushion = points[0] + 0.2 * np.array([np.cos(jaws.axis), np.sin(jaws.axis)])
    return 1000 * np.vstack([cushion, points])[:, ::-1] * [1, -1]


def undercut_line(jaws: Jaws, ball_radius: float) -> Floats:
    """The line under the right jaw's nose that a ball can reach, laid out as `jaw_line` is."""
    met, turns = curves_met(jaws, ball_radius), np.linspace(0, jaws.last_turn, 60)[:, None]
    normals = np.hstack([np.sin(turns), np.cos(turns)])
    first, second = met.radius * (normals - (0, 1)), met.second_centre + met.second_radius * normals
    past, out = np.where(turns <= jaws.joint, first, second).T
    along, sin, cos = met.start - past, math.sin(jaws.axis), math.cos(jaws.axis)
    return 1000 * np.c_[along * sin - out * cos, -along * cos - out * sin]


def fall_line(jaws: Jaws) -> Floats:
    turns = np.linspace(-1, 1, 40) * np.arcsin(jaws.width / 2 / jaws.fall_radius)
    out = jaws.fall - jaws.fall_radius * (1 - np.cos(turns))
    return 1000 * np.c_[jaws.fall_radius * np.sin(turns), -out]


def draw_section(jaws: Jaws, ball_radius: float, ax: Axes) -> None:
    """A section through a jaw with a ball against it. The nose is at x = 0, and the cloth y = 0."""
    radius = 1000 * ball_radius
    nose, centre = (1 + NOSE) * radius, 1000 * room(jaws, ball_radius) - radius
    foot = nose * math.tan(math.radians(jaws.undercut))
    back = max(foot + 4, 20)
    rubber = [(0, nose), (back, nose + 3), (back, 0), (foot, 0)]
    ax.add_patch(Polygon(rubber, fc=as_theme("print").cushion, ec=INK, lw=0.8))
    ax.add_patch(Circle((centre, radius), radius, fc="white", ec=INK, lw=0.7))
    ax.plot([0, 0], [0, nose], color=INK, lw=0.5, ls=":")
    ax.plot([-2 * radius, back], [0, 0], color=INK, lw=0.8)


def _draw_pocket(name: str, jaws: Jaws, ball_radius: float, ax: Axes, at: Floats) -> None:
    line, (x, y) = jaw_line(jaws), at
    frame = Rectangle((x - 135, y - 135), 270, 215, transform=ax.transData)
    hole = at + np.array([0, 1000 * (jaws.fall_radius - jaws.fall)])
    fall = Circle(tuple(hole), 1000 * jaws.fall_radius, fc="#c5c9cc", ec=INK, lw=0.7)
    ax.add_patch(fall).set_clip_path(frame)
    for way in (1, -1):
        rubber = np.vstack([line, (line[-1, 0], 250), (400, 250)]) * [way, 1] + at
        ax.add_patch(Polygon(rubber, fc=as_theme("print").cushion, ec=INK, lw=1)).set_clip_path(
            frame
        )
        if jaws.undercut:
            ax.plot(*(undercut_line(jaws, ball_radius) * [way, 1] + at).T, ":", color=INK, lw=0.8)
    nearest = max(gap(jaws, place)[0] for place in PLACES)
    ball = (x, y - 1000 * (nearest + ball_radius) - 16)
    ax.add_patch(Circle(ball, 1000 * ball_radius, fc="white", ec=INK, lw=0.7)).set_clip_path(frame)
    for place in PLACES:
        out, across = gap(jaws, place)
        level, half = y - 1000 * out, 500 * across
        colour = "#c1272d" if place == AT_THE_FALL else INK
        arrows = {"arrowstyle": "<->", "color": colour, "shrinkA": 0, "shrinkB": 0, "lw": 0.9}
        ax.annotate("", (x - half, level), (x + half, level), arrowprops=arrows)
        text = f"{2 * half:.1f} {place}"
        if place == AT_THE_START:
            ax.text(x, level - 3, text, ha="center", va="top", fontsize=8)
        else:
            # The two labels go on opposite sides, since the fall may be level with the throat.
            way, side = (1, "left") if place == AT_THE_FALL else (-1, "right")
            beside = x + way * (half + 5), level + 1
            ax.text(*beside, text, va="center", ha=side, fontsize=8, color=colour)
    sizes = f"jaw radius {1000 * jaws.radius:.1f}\nfall {1000 * jaws.fall:.1f} out"
    sizes += f"\nundercut {jaws.undercut:.3g}°, dotted" if jaws.undercut else ""
    ax.text(x + 130, y + 75, sizes, va="top", ha="right", fontsize=8)
    ax.text(x - 130, y + 75, capital(cut_name(name)), va="top", weight="bold")


def size_of(sizes: PocketSizes) -> Inches:
    return 10.0, 4.2 * math.ceil(len(cuts_of(sizes.table)) / 2)


def draw_sizes(sizes: PocketSizes, ax: Axes, theme: Theme) -> None:
    table, cuts = sizes.table, cuts_of(sizes.table)
    for n, (name, jaws) in enumerate(cuts.items()):
        _draw_pocket(name, jaws, table.ball_radius, ax, _PANEL * (n % 2, n // 2))
    lowest = _PANEL[1] * ((len(cuts) - 1) // 2)
    ax.set(xlim=(-135, _PANEL[0] + 135), ylim=(lowest - 137, 80), aspect="equal")
    ax.set_title(f"The pockets of the {table.name} table, in mm. Grey: past the fall.")
    ax.set_axis_off()


def line_colour(index: int) -> str:
    return LINE_COLOURS[index] if index < len(LINE_COLOURS) else f"C{index % 10}"


def draw_outlines(shapes: dict[str, Jaws], ball_radius: float, ax: Axes) -> None:
    """Pockets of one kind, laid over each other."""
    for index, (name, jaws) in enumerate(shapes.items()):
        colour = line_colour(index)
        ax.plot([], [], color=colour, lw=1.2, label=f" {name}, {1000 * jaws.width:.3g} mm")
        for way in ([1, 1], [-1, 1]):
            ax.plot(*(jaw_line(jaws) * way).T, color=colour, lw=1.2)
            if jaws.undercut:
                ax.plot(*(undercut_line(jaws, ball_radius) * way).T, color=colour, lw=0.6, ls="--")
        ax.plot(*fall_line(jaws).T, color=colour, lw=0.7, ls=":")
    low = -125 if jaws.kind == "corner" else -75
    ax.set(xlim=(-135, 135), ylim=(low, low + 170), aspect="equal", title=capital(jaws.kind))
    undercut = any(each.undercut for each in shapes.values())
    ax.set_xlabel("mm; dotted: the fall" + ("; dashed: the undercut" if undercut else ""))
    ax.legend(loc="lower center", fontsize=7.5, ncols=1 + len(shapes) // 5, labelspacing=0.2)


def _draw_windows(curves: Sequence[pd.DataFrame], kind: str, ax: Axes) -> None:
    for index, rows in enumerate(curves):
        for pace, curve in rows.groupby("pace", sort=False):
            style = _PACE_DASHES[pace]
            ax.plot(curve.angle, 1000 * curve.width, style, color=line_colour(index), lw=1.3)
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
    for column, kind in enumerate(KINDS):
        shapes, curves = {}, []
        for table in tables:
            for cut, jaws in cuts_of(table).items():
                if jaws.kind == kind:
                    shapes[table.name + ("" if cut == kind else f": {cut_name(cut)}")] = jaws
                    curves.append(windows[(windows.table == table.name) & (windows.pocket == cut)])
        draw_outlines(shapes, tables[0].ball_radius, axes[0, column])
        _draw_windows(curves, kind, axes[1, column])
