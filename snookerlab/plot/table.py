"""The table and its balls. Data coordinates are table coordinates, with baulk at the bottom."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib import patheffects
from matplotlib.axes import Axes
from matplotlib.patches import Arc, Circle, FancyBboxPatch, PathPatch, Polygon, Rectangle
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from snookerlab.common.geometry import Floats
from snookerlab.model.names import kind_of
from snookerlab.model.outline import Cushion
from snookerlab.model.position import Position
from snookerlab.model.table import Table
from snookerlab.plot.registry import picture
from snookerlab.plot.theme import INK, Theme, ball_colour, ball_letter

TABLE_SIZE = (3.9, 7.0)
RAIL = 0.15
_RUBBER = 0.06

# What lies over what.
BED, HEAT, RUBBER, MARKS, PATHS, BALLS, LABELS = range(1, 8)


def cushion_polygon(cushion: Cushion) -> Floats:
    """The face, carried back along each pocket's axis to the rail."""
    face = cushion.face()
    depths = (cushion.ends[0].origin - face[[0, -1]]) @ cushion.normal
    back = max(_RUBBER, *depths)
    corners = [
        point - np.array(end.axis) * (back - depth) / (end.axis @ cushion.normal)
        for point, depth, end in zip(face[[0, -1]], depths, cushion.ends, strict=True)
    ]
    return np.vstack([corners[0], face, corners[1]])


@picture(Table, TABLE_SIZE)
def draw_table(table: Table, ax: Axes, theme: Theme) -> None:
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
    )
    ax.add_patch(rail)
    bed = (width + 2 * _RUBBER, length + 2 * _RUBBER)
    ax.add_patch(Rectangle((-_RUBBER, -_RUBBER), *bed, fc=theme.cloth, lw=0, zorder=BED))
    for pocket in table.pockets:
        fall = Circle(pocket.fall_centre, pocket.jaws.fall_radius, fc=theme.pocket, zorder=RUBBER)
        ax.add_patch(fall)
    for cushion in table.cushions:
        rubber = Polygon(
            cushion_polygon(cushion), fc=theme.cushion, ec=theme.edge, lw=0.5, zorder=RUBBER
        )
        ax.add_patch(rubber)

    marks: dict[str, Any] = {"color": theme.marking, "lw": 0.7, "zorder": MARKS}
    ax.plot([0, width], [table.baulk_line] * 2, **marks)
    across = 2 * table.d_radius
    ax.add_patch(Arc(table.spots["brown"], across, across, theta1=180, theta2=360, **marks))
    ax.plot(*np.transpose(list(table.spots.values())), ".", ms=2, **marks)
    on_rail = (width / 2, -(RAIL + _RUBBER) / 2)
    lettering(ax, f"BAULK  ·  {table.name} table", on_rail, 0.062, theme.on_rail, most=0.85 * width)
    ax.set(xlim=(-RAIL - 0.01, width + RAIL + 0.01), ylim=(-RAIL - 0.01, length + RAIL + 0.01))
    ax.set_aspect("equal")
    ax.set_axis_off()


def lettering(
    ax: Axes, text: str, centre: ArrayLike, size: float, colour: str, most: float
) -> None:
    """Text that scales with the table, as if painted on, and is at `most` so wide."""
    outline = TextPath((0, 0), text.replace("$", r"\$"), size=1)
    (left, low), (right, high) = outline.vertices.min(axis=0), outline.vertices.max(axis=0)
    placing = Affine2D().translate(-(left + right) / 2, -(low + high) / 2)
    placing.scale(min(size, most / (right - left))).translate(*np.asarray(centre))
    ax.add_artist(PathPatch(placing.transform_path(outline), fc=colour, lw=0, zorder=LABELS))


def draw_ball(ax: Axes, ball: str, place: Any, radius: float, *, lettered: bool = False) -> Circle:
    disc = Circle(place, radius, fc=ball_colour(ball), ec=INK, lw=0.5, zorder=BALLS)
    ax.add_patch(disc)
    if lettered and ball != "white":
        colour = INK if kind_of(ball) in ("yellow", "pink") else "white"
        lettering(ax, ball_letter(ball), place, 1.45 * radius, colour, most=1.5 * radius)
    return disc


def draw_outline(ax: Axes, place: Any, radius: float, colour: str, style: Any = "-") -> None:
    """Where a ball will be, as against where it is."""
    ax.add_patch(Circle(place, radius, fill=False, ec=colour, lw=1, ls=style, zorder=BALLS))


def draw_balls(position: Position, ax: Axes, theme: Theme, *, lettered: bool = False) -> None:
    for ball, place in position.items():
        draw_ball(ax, ball, place, position.table.ball_radius, lettered=lettered or theme.lettered)


@picture(Position, TABLE_SIZE)
def draw_position(position: Position, ax: Axes, theme: Theme, *, lettered: bool = False) -> None:
    draw_table(position.table, ax, theme)
    draw_balls(position, ax, theme, lettered=lettered)


def close_in(ax: Axes, table: Table, points: Iterable[ArrayLike], *, shape: float = 1.0) -> None:
    """Crop to these points, in a frame `shape` times as wide as it is high where that fits."""
    cloud = np.vstack([np.reshape(part, (-1, 2)) for part in points])
    low, high = cloud.min(axis=0) - 0.12, cloud.max(axis=0) + 0.12
    whole = np.array([table.width, table.length]) + 2 * RAIL
    height = max((high - low)[1], (high - low)[0] / shape)
    size = np.minimum([height * shape, height], whole)
    corner = np.clip((low + high - size) / 2, -RAIL, whole - RAIL - size)
    ax.set(xlim=(corner[0], corner[0] + size[0]), ylim=(corner[1], corner[1] + size[1]))


def note(ax: Axes, text: str, place: Any, theme: Theme, **style: Any) -> None:
    """A label that stays readable over cloth, paths and heatmaps."""
    halo = [
        patheffects.withStroke(linewidth=2.2, foreground=theme.cloth if theme.lettered else INK)
    ]
    style = {"ha": "center", "va": "center", "fontsize": 8, "color": theme.on_cloth, **style}
    ax.text(place[0], place[1], text, path_effects=halo, zorder=LABELS, clip_on=True, **style)
