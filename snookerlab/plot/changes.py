"""Two strokes compared: before and after a change, on two tables, or with two faults."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase

from snookerlab.analysis.equipment.compare_stroke import StrokeComparison
from snookerlab.analysis.position.smallest_change import Change
from snookerlab.analysis.potting.aim_or_side import FaultStudy, up_and_down
from snookerlab.common.units import distance_words
from snookerlab.physics.result import Result
from snookerlab.plot.charts import LINE_COLOURS
from snookerlab.plot.diagrams import draw_tip
from snookerlab.plot.fans import DASHES, draw_strokes
from snookerlab.plot.labels import label
from snookerlab.plot.layout import shortened
from snookerlab.plot.paths import draw_path
from snookerlab.plot.table import close_in, crop, draw_position, has_a_table
from snookerlab.plot.theme import INK, Theme


def _draw_named(results: Mapping[str, Result], ax: Axes, theme: Theme) -> None:
    first, added_to = next(iter(results.values())), has_a_table(ax)
    draw_strokes(results, ax, theme)
    if not added_to:
        paths = [result.path() for result in results.values()]
        close_in(
            ax, crop(first.position.table, [*paths, first.path(first.first_hit or "white")]), theme
        )


def draw_change(change: Change, ax: Axes, theme: Theme) -> None:
    in_off = ": in-off" if "white" in change.before.potted else ""
    _draw_named({"mended": change.after, f"before{in_off}": change.before}, ax, theme)


def change_page(change: Change, figure: FigureBase, theme: Theme) -> None:
    axes = figure.subplot_mosaic([["table", "Before"], ["table", "Mended"]], width_ratios=(3.4, 1))
    draw_change(change, axes["table"], theme)
    for name, result in (("Before", change.before), ("Mended", change.after)):
        draw_tip(result.shot, axes[name], theme, result.contact, result.position.table)
        axes[name].set_title(name, weight="bold")


def draw_on_two_tables(comparison: StrokeComparison, ax: Axes, theme: Theme) -> None:
    # The trailing space keeps the keys distinct when both names shorten to the same text.
    named = {
        f"on {shortened(r.position.table.name)}" + " " * n: r
        for n, r in enumerate(comparison.results)
    }
    _draw_named(named, ax, theme)


def draw_faults(study: FaultStudy, ax: Axes, theme: Theme) -> None:
    """Draw the white's path up the spots and back to the baulk line, with each fault."""
    table, rows = study.position.table, study.to_dataframe().groupby("fault").comes_back.first()
    faults = {"aim": {"aim": study.aim_bias}, "side": {"side": study.side_bias}}
    for index, (name, fault) in enumerate(faults.items(), 1):
        result, back = up_and_down(table, **fault), (table.width / 2 + rows[name], table.baulk_line)
        draw_position(result.position, ax, theme)
        colour, path = (
            theme.strokes[index],
            [result.position["white"], result.bounces[0].place, back],
        )
        draw_path(ax, np.array(path), colour, ls=DASHES[index - 1], lw=1.1, gid="white")
        words = (
            f"{name}: {distance_words(abs(rows[name]))}\n{'right' if rows[name] > 0 else 'left'}"
        )
        outside = np.add(back, (np.copysign(0.2, rows[name]), 0.1))
        label(ax, words, outside, theme, clear_of=0, color=colour, weight="bold")


def faults_page(study: FaultStudy, figure: FigureBase, theme: Theme) -> None:
    axes = figure.subplot_mosaic("T.;TP;T.", width_ratios=(1, 1.3), height_ratios=(1, 3, 1))
    draw_faults(study, axes["T"], theme)
    axes["T"].set_title("Up and down the spots:\nwhere the white comes back")
    ax, rows = axes["P"], study.to_dataframe()
    colours = [LINE_COLOURS[fault == "aim"] for fault in rows.fault]
    bars = ax.barh(range(len(rows)), rows.at_the_pocket, 0.6, color=colours)
    ax.bar_label(bars, [distance_words(abs(miss)) for miss in rows.at_the_pocket], padding=3)
    ax.set_yticks(range(len(rows)), rows.fault + ", " + rows.pace + " pace")
    reach = 1.5 * abs(rows.at_the_pocket).max()
    ax.set(
        xlim=(-reach, reach), ylim=(len(rows) - 0.5, -0.5), xticks=[], xlabel="← left      right →"
    )
    ax.set_title("The pot: where the ball reaches the pocket")
    ax.axvline(0, color=INK, lw=0.8)
    ax.spines[:].set_visible(False)
