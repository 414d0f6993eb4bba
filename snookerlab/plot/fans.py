"""Several strokes on one table."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import FigureBase

from snookerlab.analysis.potting.compare_side import SideComparison
from snookerlab.analysis.potting.path_fan import PathFan
from snookerlab.common.text import percent
from snookerlab.model.vocabulary import stroke_word
from snookerlab.physics.result import Result
from snookerlab.players.player import player_words
from snookerlab.plot.paths import action, draw_object_paths, draw_white_path
from snookerlab.plot.registry import page, picture
from snookerlab.plot.table import TABLE_SIZE, close_in, draw_position
from snookerlab.plot.theme import Theme

DASHES = ("-", (0, (5, 1.5)), (0, (1.5, 1.2)), (0, (5, 1.2, 1, 1.2)), (0, (3, 3)))
_MOST_IN_A_KEY = 9
_UNITS = {"speed": " m/s", "elevation": "°"}


def draw_key(ax: Axes, theme: Theme, source: Axes | None = None, **style: Any) -> None:
    """A legend on a patch of cloth, since the paths are coloured to show against that."""
    style = {"loc": "lower center", "fontsize": 8, "frameon": True, "framealpha": 1, **style}
    key = ax.legend(
        *(source or ax).get_legend_handles_labels(),
        facecolor=theme.cushion,
        edgecolor="none",
        labelcolor=theme.on_cloth,
        handlelength=2.6,
        **style,
    )
    key.set_zorder(10)


def table_and_close_up(
    figure: FigureBase, theme: Theme, results: Sequence[Result], draw: Callable[[Axes], None]
) -> None:
    axes = figure.subplot_mosaic(
        [["table", "close"], ["table", "key"]], width_ratios=(3.5, 5), height_ratios=(3.6, 1)
    )
    draw(axes["table"])
    draw(axes["close"])
    points = [part for result in results for part in action(result)]
    close_in(axes["close"], results[0].position.table, points, shape=1.1)
    axes["key"].set_axis_off()
    draw_key(
        axes["key"],
        theme,
        axes["table"],
        loc="upper center",
        fontsize=9,
        ncols=1 + (len(results) > 5),
    )


def _fan_paths(fan: PathFan, ax: Axes, theme: Theme) -> None:
    count = len(fan.results)
    draw_position(fan.position, ax, theme)
    draw_object_paths(fan.results[count // 2], ax, theme)
    ramp = LinearSegmentedColormap.from_list("fan", [theme.strokes[n] for n in (2, 0, 1)])
    keyed = np.linspace(0, count - 1, _MOST_IN_A_KEY).round()
    for index, result in enumerate(fan.results):
        label = f"{fan.varied} {getattr(result.shot, fan.varied):.2g}{_UNITS.get(fan.varied, '')}"
        if result.contact and fan.varied != "side":
            label += f": {stroke_word(result.contact.roll)}"
        colour = ramp(index / max(count - 1, 1))
        dashes = DASHES[index % 3] if theme.lettered else "-"
        draw_white_path(result, ax, colour, ls=dashes, label=label if index in keyed else None)


@picture(PathFan, TABLE_SIZE)
def draw_fan(fan: PathFan, ax: Axes, theme: Theme) -> None:
    _fan_paths(fan, ax, theme)
    draw_key(ax, theme, bbox_to_anchor=(0.5, 0.05))


@page(PathFan, (8.6, 6.4))
def fan_page(fan: PathFan, figure: FigureBase, theme: Theme) -> None:
    table_and_close_up(figure, theme, fan.results, lambda ax: _fan_paths(fan, ax, theme))


def _side_paths(comparison: SideComparison, ax: Axes, theme: Theme) -> None:
    draw_position(comparison.position, ax, theme)
    draw_object_paths(comparison.results["plain"], ax, theme)
    for index, (name, result) in enumerate(comparison.results.items()):
        hand = "right" if result.shot.side > 0 else "left"
        label = name if name in ("plain", hand) else f"{name} ({hand})"
        label += f": {percent(comparison.chances[name])}"
        draw_white_path(result, ax, theme.strokes[index], ls=DASHES[index], label=label)


@picture(SideComparison, TABLE_SIZE)
def draw_sides(comparison: SideComparison, ax: Axes, theme: Theme) -> None:
    _side_paths(comparison, ax, theme)
    draw_key(ax, theme, bbox_to_anchor=(0.5, 0.05))
    ax.set_title(f"Pot chances for {player_words(comparison.player)}")


@page(SideComparison, (8.6, 6.4))
def sides_page(comparison: SideComparison, figure: FigureBase, theme: Theme) -> None:
    results = list(comparison.results.values())
    table_and_close_up(figure, theme, results, lambda ax: _side_paths(comparison, ax, theme))
