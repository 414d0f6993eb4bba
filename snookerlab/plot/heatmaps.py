"""Heatmaps on the cloth."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import FigureBase
from numpy.typing import NDArray

from snookerlab.analysis.heatmap import Heatmap
from snookerlab.analysis.position.finish_map import WELL_ON, FinishMap
from snookerlab.analysis.position.in_off_map import InOffMap
from snookerlab.analysis.position.position_map import PositionMap
from snookerlab.analysis.position.scatter_map import ScatterMap
from snookerlab.common.text import capital
from snookerlab.model.names import POCKETS, the_pocket
from snookerlab.players.player import player_words
from snookerlab.plot.charts import LINE_COLOURS, tidy
from snookerlab.plot.paths import draw_object_paths, draw_white_path
from snookerlab.plot.registry import page, picture
from snookerlab.plot.scales import chance_bar, chance_colours
from snookerlab.plot.table import HEAT, MARKS, PATHS, close_in, draw_balls, draw_table, note
from snookerlab.plot.theme import INK, Theme
from snookerlab.shots.described_pot import side_word, white_for
from snookerlab.shots.pot import Pot

MAP_SIZE = (4.8, 7.0)
_PAGE_SIZE = (9.4, 6.6)
_OUTLINE = "#5fe3ff"
_CLEAR = ListedColormap([(0, 0, 0, 0)])


def draw_heat(found: Heatmap, ax: Axes, theme: Theme, shown: Any = None, **colours: Any) -> Any:
    """The cloth shows through wherever there is nothing to say."""
    draw_table(found.position.table, ax, theme)
    shown = found.chance if shown is None else shown
    style = chance_colours(found.chance) | colours
    if theme.lettered:
        style["cmap"] += "_r"  # little ink where there is little chance
    return ax.pcolormesh(found.x, found.y, shown, zorder=HEAT, **style)


def _hatch(found: Heatmap, ax: Axes, where: NDArray[np.bool_], pattern: str, colour: str) -> None:
    if where.any():
        marked = ax.pcolor(
            found.x, found.y, np.where(where, 1, np.nan), hatch=pattern, zorder=MARKS
        )
        marked.set(cmap=_CLEAR, edgecolor=colour, linewidth=0)


def _with_close_up(
    found: Heatmap,
    figure: FigureBase,
    draw: Callable[[Axes], Any],
    around: Any,
    label: str,
    title: str,
) -> None:
    """The close-up holds the cells marked in `around`."""
    table, close = figure.subplots(1, 2, width_ratios=(3.5, 5))
    draw(table)
    chance_bar(draw(close), close, label, location="bottom", shrink=0.8, aspect=35)
    centres = np.stack(np.meshgrid(found.x, found.y), axis=-1)
    close_in(close, found.position.table, [centres[around], np.add(found.peak, [[-0.5], [0.5]])])
    close.set_title(title)


def _strongest(found: Heatmap, share: float) -> NDArray[np.bool_]:
    return np.nan_to_num(found.chance) >= share * np.nanmax(found.chance, initial=0)


def _position_heat(found: PositionMap, ax: Axes, theme: Theme) -> Any:
    mesh = draw_heat(found, ax, theme, np.where(found.pocket >= 0, found.chance, np.nan))
    _hatch(found, ax, found.blocked, "xxxx", theme.edge)
    _hatch(found, ax, found.awkward, "////", "#b8c0c6")
    draw_balls(found.position.with_balls(white=None), ax, theme)
    by_pocket = [np.nansum(found.chance[found.pocket == n]) for n in range(len(POCKETS))]
    # One pocket's lines are all that can be read. Of a mirrored pair, the right-hand one is drawn.
    index = int(np.argmax(np.array(by_pocket) * (1 + 0.05 * (np.arange(len(POCKETS)) % 2))))
    if by_pocket[index]:
        pot = Pot(found.position, found.ball, POCKETS[index])
        reach = 0.15 * found.position.table.length
        line = np.c_[pot.table.pockets[index].origin, white_for(pot, 0, reach)]
        ax.plot(*line, color=_OUTLINE, lw=0.9, ls="--", zorder=PATHS)
        for cut in (-20, 0, 20):
            note(ax, side_word(pot, cut) if cut else "straight", white_for(pot, cut, reach), theme)
    return mesh


@picture(PositionMap, MAP_SIZE)
def draw_position_map(found: PositionMap, ax: Axes, theme: Theme) -> None:
    chance_bar(_position_heat(found, ax, theme), ax, _position_label(found), shrink=0.6)
    ax.set_title("Crossed: blocked. Striped: awkward cueing.")


def _position_label(found: PositionMap) -> str:
    then = f", then {found._next.words}" if found._next else ""
    return f"chance of {found.ball}{then}, for {player_words(found.player)}"


@page(PositionMap, _PAGE_SIZE)
def position_page(found: PositionMap, figure: FigureBase, theme: Theme) -> None:
    title = "By where the white lies. Crossed: blocked. Striped: awkward cueing."
    _with_close_up(
        found,
        figure,
        lambda ax: _position_heat(found, ax, theme),
        _strongest(found, 0.6),
        _position_label(found),
        title,
    )


def _finish_heat(found: FinishMap, ax: Axes, theme: Theme) -> Any:
    mesh = draw_heat(
        found, ax, theme, vmin=np.floor(np.nanquantile(found.chance, 0.02) * 9.99) / 10
    )
    if found.on is not None and found._well_on.any():
        level = WELL_ON * np.nanmax(found.on)
        on = np.where(np.isnan(found.on), level, found.on)
        for colour, width in ((INK, 3), (_OUTLINE, 1.5)):
            ax.contour(
                found.x, found.y, on, [level * 0.999], colors=colour, linewidths=width, zorder=PATHS
            )
    draw_balls(found.position, ax, theme)
    return mesh


def _finish_label(found: FinishMap) -> str:
    return f"chance of the pot with that stroke, for {player_words(found.player)}"


@picture(FinishMap, MAP_SIZE)
def draw_finish_map(found: FinishMap, ax: Axes, theme: Theme) -> None:
    chance_bar(_finish_heat(found, ax, theme), ax, _finish_label(found), shrink=0.6)
    ax.set_title("Where the white can finish")


@page(FinishMap, _PAGE_SIZE)
def finish_page(found: FinishMap, figure: FigureBase, theme: Theme) -> None:
    title = "Where the white can finish." + (
        f" Outlined: well on {found._next.words}." if found._next else ""
    )
    _with_close_up(
        found,
        figure,
        lambda ax: _finish_heat(found, ax, theme),
        found._well_on | _strongest(found, 0.97),
        _finish_label(found),
        title,
    )


@picture(ScatterMap, MAP_SIZE)
def draw_scatter_map(found: ScatterMap, ax: Axes, theme: Theme) -> None:
    most = max(found.chance.max(), 1e-3)
    mesh = draw_heat(
        found, ax, theme, np.where(found.chance > most / 100, found.chance, np.nan), vmax=most
    )
    label = f"chance of stopping in a cell, for {player_words(found.player)}"
    ax.figure.colorbar(
        mesh, ax=ax, label=label, format=ticker.PercentFormatter(1), shrink=0.6, pad=0.02
    )
    result = found._result
    draw_balls(found.position, ax, theme)
    draw_object_paths(result, ax, theme)
    draw_white_path(result, ax, theme.on_cloth, lw=0.9)


@picture(InOffMap, MAP_SIZE)
def draw_in_off_map(found: InOffMap, ax: Axes, theme: Theme) -> None:
    chance_bar(
        draw_heat(found, ax, theme),
        ax,
        f"in-off risk, for {player_words(found.player)}",
        shrink=0.6,
    )
    draw_balls(found.position.with_balls(white=None), ax, theme)
    ax.set_title("By where the white lies")


@page(InOffMap, (8.6, 6.4))
def in_off_page(found: InOffMap, figure: FigureBase, theme: Theme) -> None:
    axes = figure.subplot_mosaic(
        [["table", "."], ["table", "bars"], ["table", "."]],
        width_ratios=(1.5, 1),
        height_ratios=(1, 2, 1),
    )
    draw_in_off_map(found, axes["table"], theme)
    bars, places = axes["bars"], max(np.isfinite(found.chance).sum(), 1)
    names = [capital(the_pocket(pocket).removeprefix("the ")) for pocket in POCKETS]
    bars.barh(names, np.nansum(found.by_pocket, axis=(1, 2)) / places, color=LINE_COLOURS[0])
    bars.invert_yaxis()
    bars.xaxis.set_major_formatter(ticker.PercentFormatter(1))
    bars.set(title="Where the white goes in", xlabel="risk, averaged over the table")
    tidy(bars)
