"""Several strokes on one table."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import FigureBase

from snookerlab.analysis.potting.compare_side import SideComparison
from snookerlab.analysis.potting.path_fan import PathFan
from snookerlab.common.text import percent
from snookerlab.model.vocabulary import stroke_word
from snookerlab.physics.result import Result
from snookerlab.plot.paths import action, draw_object_paths, draw_white_path, label_path
from snookerlab.plot.table import close_in, crop, draw_position
from snookerlab.plot.theme import Theme

DASHES = ("-", (0, (5, 1.5)), (0, (1.5, 1.2)), (0, (5, 1.2, 1, 1.2)), (0, (3, 3)))
_MOST_NAMED = 7
_UNITS = {"speed": " m/s", "elevation": "°"}


def table_and_close_up(
    figure: FigureBase, theme: Theme, results: Sequence[Result], draw: Callable[[Axes, bool], None]
) -> None:
    """Draw a table and a close-up. Paths are labelled in the close-up if they all end in it."""
    table, close = figure.subplots(1, 2, width_ratios=(3.5, 5.4))
    corners = crop(results[0].position.table, [p for r in results for p in action(r)], 0.86)
    stops = np.array([result.path()[-1] for result in results])
    all_there = bool(((corners[0] < stops) & (stops < corners[1])).all())
    draw(table, not all_there)
    draw(close, all_there)
    close_in(close, corners, theme)


def draw_fan(fan: PathFan, ax: Axes, theme: Theme, named: bool = True) -> None:
    count = len(fan.results)
    draw_position(fan.position, ax, theme)
    draw_object_paths(fan.results[count // 2], ax, theme)
    ramp = LinearSegmentedColormap.from_list("fan", [theme.strokes[n] for n in (2, 0, 1)])
    keyed = np.linspace(0, count - 1, _MOST_NAMED).round()
    for index, result in enumerate(fan.results):
        words = f"{fan.varied} {getattr(result.shot, fan.varied):.2g}{_UNITS.get(fan.varied, '')}"
        if result.contact and fan.varied == "top":
            words = f"{stroke_word(result.contact.roll)}\n(top={result.shot.top:.2g})"
        colour = ramp(index / max(count - 1, 1))
        draw_white_path(result, ax, colour, ls=DASHES[index % 3] if theme.lettered else "-")
        if named and index in keyed:
            label_path(result, words, ax, theme, colour)


def fan_page(fan: PathFan, figure: FigureBase, theme: Theme) -> None:
    table_and_close_up(figure, theme, fan.results, lambda ax, n: draw_fan(fan, ax, theme, n))


def draw_strokes(results: Mapping[str, Result], ax: Axes, theme: Theme, named: bool = True) -> None:
    """Draw the white's path for each stroke, and the object balls' paths for the first only."""
    first = next(iter(results.values()))
    draw_position(first.position, ax, theme)
    draw_object_paths(first, ax, theme)
    for index, (name, result) in enumerate(results.items()):
        draw_white_path(result, ax, theme.strokes[index], ls=DASHES[index])
        if named:
            label_path(result, name, ax, theme, theme.strokes[index])


def draw_sides(comparison: SideComparison, ax: Axes, theme: Theme, named: bool = True) -> None:
    results = {}
    for name, result in comparison.results.items():
        hand = "right" if result.shot.side > 0 else "left"
        words = name if name in ("plain", hand) else f"{name} ({hand})"
        results[f"{words}: {percent(comparison.chances[name])}"] = result
    draw_strokes(results, ax, theme, named)


def sides_page(comparison: SideComparison, figure: FigureBase, theme: Theme) -> None:
    results = list(comparison.results.values())
    table_and_close_up(figure, theme, results, lambda ax, n: draw_sides(comparison, ax, theme, n))
