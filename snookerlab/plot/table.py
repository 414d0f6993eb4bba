"""The table and its balls. Data coordinates are table coordinates, with baulk at the bottom."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Arc, Circle, FancyBboxPatch, PathPatch, Polygon, Rectangle
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from snookerlab.common.geometry import Floats, heading
from snookerlab.model.names import kind_of
from snookerlab.model.outline import Cushion, Pocket
from snookerlab.model.position import Position
from snookerlab.model.table import Table
from snookerlab.plot.fonts import families_for, left_to_right
from snookerlab.plot.labels import keep_off_ball, label
from snookerlab.plot.theme import INK, Theme, ball_colour, ball_letter

TABLE_SIZE = (3.9, 7.0)
RAIL = 0.15
RUBBER_WIDTH, _LEATHER = 0.05, 0.014

# The z-order of each layer, lowest first.
BED, HEAT, RUBBER, MARKS, PATHS, BALLS = range(1, 7)


def cushion_polygon(cushion: Cushion, points_per_jaw: int = 40) -> Floats:
    """A cushion's outline: its face, with each end extended along a pocket's axis to the rail."""
    face = cushion.face(points_per_jaw)
    depths = (cushion.ends[0].origin - face[[0, -1]]) @ cushion.normal
    back = max(RUBBER_WIDTH, *depths)
    corners = [
        point - np.array(end.axis) * (back - depth) / (end.axis @ cushion.normal)
        for point, depth, end in zip(face[[0, -1]], depths, cushion.ends, strict=True)
    ]
    return np.vstack([corners[0], face, corners[1]])


def pocket_polygon(pocket: Pocket, rim: float = 0.0) -> Floats:
    """The outline of a pocket's round hole, whose front edge is where a ball begins to fall."""
    radius = min(0.66 * pocket.jaws.width + 0.004, 0.066)
    front = np.array(pocket.fall_centre) + pocket.jaws.fall_radius * np.array(pocket.axis)
    return front - radius * np.array(pocket.axis) + (radius + rim) * heading(np.arange(0, 360, 6))


def has_a_table(ax: Axes) -> bool:
    return any(patch.get_gid() == "table" for patch in ax.patches)


def draw_table(table: Table, ax: Axes, theme: Theme) -> None:
    """Draw an empty table, unless the axes already have one."""
    if has_a_table(ax):
        return
    width, length = table.width, table.length
    rail = FancyBboxPatch(
        (0, 0),
        width,
        length,
        f"round,pad={RAIL},rounding_size=0.1",
        fc=theme.rail,
        ec=theme.edge,
        lw=0.6,
        zorder=0,
        gid="table",
    )
    ax.add_patch(rail)
    bed = (width + 2 * RUBBER_WIDTH, length + 2 * RUBBER_WIDTH)
    ax.add_patch(Rectangle((-RUBBER_WIDTH, -RUBBER_WIDTH), *bed, fc=theme.cloth, lw=0, zorder=BED))
    for cushion in table.cushions:
        rubber = Polygon(
            cushion_polygon(cushion), fc=theme.cushion, ec=theme.edge, lw=0.5, zorder=RUBBER
        )
        ax.add_patch(rubber)
    for pocket in table.pockets:
        ax.add_patch(Polygon(pocket_polygon(pocket, _LEATHER), fc=theme.leather, zorder=0.5))
        hole = pocket_polygon(pocket)
        ax.add_patch(Polygon(hole, fc=theme.pocket, zorder=RUBBER, gid="pocket"))
        keep_off_ball(ax, hole.mean(axis=0), np.ptp(hole[:, 0]) / 2)

    marks: dict[str, Any] = {"color": theme.marking, "lw": 0.7, "zorder": MARKS}
    ax.plot([0, width], [table.baulk_line] * 2, **marks)
    across = 2 * table.d_radius
    ax.add_patch(Arc(table.spots["brown"], across, across, theta1=180, theta2=360, **marks))
    ax.plot(*np.transpose(list(table.spots.values())), ".", ms=2, **marks)
    ax.set(xlim=(-RAIL - 0.01, width + RAIL + 0.01), ylim=(-RAIL - 0.01, length + RAIL + 0.01))
    if theme.from_black:
        ax.invert_xaxis()
        ax.invert_yaxis()
    on_rail = (width / 2, -(RAIL + RUBBER_WIDTH) / 2)
    lettering(ax, f"BAULK  ·  {table.name} table", on_rail, 0.062, theme.on_rail, most=0.75 * width)
    ax.set_aspect("equal")
    ax.set_axis_off()


def lettering(
    ax: Axes, text: str, centre: ArrayLike, size: float, colour: str, most: float
) -> None:
    """Draw text that scales with the table, as if painted on it, no wider than `most`."""
    font = FontProperties(family=families_for(text))
    outline = TextPath((0, 0), left_to_right(text).replace("$", r"\$"), size=1, prop=font)
    (left, low), (right, high) = outline.vertices.min(axis=0), outline.vertices.max(axis=0)
    placing = Affine2D().translate(-(left + right) / 2, -(low + high) / 2)
    placing.scale(min(size, most / (right - left)) * (-1 if ax.yaxis_inverted() else 1))
    placing.translate(*np.asarray(centre))
    ax.add_artist(PathPatch(placing.transform_path(outline), fc=colour, lw=0, zorder=BALLS + 0.2))


def draw_ball(
    ax: Axes, ball: str, place: Any, radius: float, *, lettered: bool = False, flat: bool = False
) -> Circle:
    disc = Circle(place, radius, fc=ball_colour(ball), ec=INK, lw=0.45, zorder=BALLS, gid="ball")
    ax.add_artist(disc)
    keep_off_ball(ax, place, radius)
    if lettered and ball != "white":
        colour = INK if kind_of(ball) in ("yellow", "pink") else "white"
        lettering(ax, ball_letter(ball) or "R", place, 1.45 * radius, colour, most=1.5 * radius)
    elif not (flat or lettered):
        lit = radius * np.array([-0.33, 0.36]) * (-1 if ax.yaxis_inverted() else 1)
        for towards, size, colour, alpha, order in (
            (-0.6, 1.04, "black", 0.3, PATHS - 0.1),
            (0.6, 0.62, "white", 0.16, BALLS),
            (1.0, 0.22, "white", 0.85, BALLS),
        ):
            style: dict[str, Any] = {"fc": colour, "alpha": alpha, "lw": 0, "zorder": order}
            ax.add_artist(Circle(place + towards * lit, size * radius, gid="ball", **style))
    return disc


def draw_outline(ax: Axes, place: Any, radius: float, colour: str, style: Any = "-") -> None:
    """Draw an empty ring to mark where a ball will be."""
    ring = Circle(place, radius, fill=False, ec=colour, lw=1, ls=style, zorder=BALLS, gid="path")
    ax.add_artist(ring)
    keep_off_ball(ax, place, radius)


def draw_balls(position: Position, ax: Axes, theme: Theme) -> None:
    there = {tuple(a.center) for a in ax.patches if isinstance(a, Circle) and a.get_gid() == "ball"}
    for ball, place in position.items():
        if place not in there:
            draw_ball(ax, ball, place, position.table.ball_radius, lettered=theme.lettered)


def draw_position(position: Position, ax: Axes, theme: Theme) -> None:
    draw_table(position.table, ax, theme)
    draw_balls(position, ax, theme)


def crop(table: Table, points: Iterable[ArrayLike], shape: float | None = None) -> Floats:
    """Two opposite corners of a view of the table that holds all these points.

    The view is `shape` times as wide as high where that fits. With no `shape` it has the full
    width.
    """
    cloud = np.vstack([np.reshape(part, (-1, 2)) for part in points])
    low, high = cloud.min(axis=0) - 0.14, cloud.max(axis=0) + 0.14
    whole = np.array([table.width, table.length]) + 2 * RAIL
    if not shape:  # an end that is nearly in view is shown whole
        low[1] = -RAIL if low[1] < 0.2 else low[1]
        high[1] = table.length + RAIL if high[1] > table.length - 0.2 else high[1]
    height = max((high - low)[1], (high - low)[0] / shape if shape else 0.6 * whole[0])
    size = np.minimum([height * shape if shape else np.inf, height], whole)
    corner = np.clip((low + high - size) / 2, -RAIL, whole - RAIL - size)
    return np.array([corner, corner + size])


def close_in(ax: Axes, corners: Floats, theme: Theme, size: float = 7.5) -> None:
    """Zoom to the box between `corners`, and add an arrow towards baulk if it is out of view."""
    across, up = corners[:: -1 if ax.yaxis_inverted() else 1].T
    ax.set(xlim=across, ylim=up)
    if corners[0, 1] > -RAIL / 2:
        edge = np.linspace(corners[0], (corners[1, 0], corners[0, 1]), 12)[[5, 6, 4, 7, 3, 8, 2, 9]]
        arrow = "↑" if ax.yaxis_inverted() else "↓"
        label(ax, f"{arrow} baulk", np.add(edge, (0, 1e-4)), theme, clear_of=0, fontsize=size)
