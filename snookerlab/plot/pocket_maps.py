"""What one pocket does with a ball at each angle, offset and pace."""

import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import FigureBase
from matplotlib.patches import Patch

from snookerlab.analysis.equipment.pocket_map import PocketMap
from snookerlab.common.geometry import Floats
from snookerlab.model.names import POCKETS
from snookerlab.plot.fans import DASHES
from snookerlab.plot.labels import along, label
from snookerlab.plot.paths import draw_path
from snookerlab.plot.table import close_in, draw_outline, draw_table
from snookerlab.plot.theme import INK, Theme
from snookerlab.shots.pocket_entry import OUTCOMES

_OUTCOME_COLOURS = ("#f1f1f1", "#d1495b", "#f2b84b", "#7cc08f", "#14663b")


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
