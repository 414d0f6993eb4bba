"""Charts of what pockets do: tables compared, tolerances, and one measured pocket."""

import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase

from snookerlab.analysis.equipment.fit_pocket import PocketFit
from snookerlab.analysis.equipment.pocket_tolerance import Tolerance
from snookerlab.model.jaws import SIZE_WORDS, SIZES
from snookerlab.model.names import POCKETS
from snookerlab.play.compare_tables import TableComparison
from snookerlab.play.frames_on_tables import MEASURES
from snookerlab.players.player import player_words
from snookerlab.plot.charts import LINE_COLOURS, grouped_bars, tidy
from snookerlab.plot.jaws import cut_name, draw_jaws_and_windows, draw_outlines, line_colour
from snookerlab.plot.layout import Inches
from snookerlab.plot.theme import FAINT, INK, Theme


def _draw_standard_shots(comparison: TableComparison, ax: Axes) -> None:
    shots = comparison.to_dataframe()
    for index, name in enumerate(shots):
        marker = "osD^v"[index % 5]
        ax.plot(shots[name], shots.index, marker, color=line_colour(index), label=f" {name}")
    ax.xaxis.set_major_formatter(ticker.PercentFormatter(1))
    ax.set(
        xlim=(0, 1.02),
        ylim=(len(shots) - 0.5, -0.5),
        xlabel=f"pot chance for {player_words(comparison.player)}",
    )
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    tidy(ax)


def _draw_measure(comparison: TableComparison, measure: str, ax: Axes) -> None:
    rows = comparison.in_play.loc[measure]
    for index, (_, row) in enumerate(rows.iterrows()):
        colour = line_colour(index)
        ax.bar(index, row["mean"], 0.6, color=colour, yerr=row.error, capsize=3, ecolor=INK)
        if len(rows) <= 4:
            above = (index, row["mean"] + row.error)
            figure = f"{row['mean']:.1f}"
            ax.annotate(figure, above, (0, 3), textcoords="offset points", ha="center")
    ax.set(xticks=[], xlabel=measure)
    ax.margins(y=0.15)
    tidy(ax)


def draw_comparison(comparison: TableComparison, ax: Axes, theme: Theme) -> None:
    """The change in each measure of a frame, or the standard shots if no frames were compared."""
    if comparison.frames.empty or len(comparison.tables) == 1:
        _draw_standard_shots(comparison, ax)
        return
    (first, *others), in_play = (table.name for table in comparison.tables), comparison.in_play
    before = in_play.xs(first, level="table")["mean"]
    for index, name in enumerate(others):
        own = in_play.xs(name, level="table")
        lines = np.arange(len(own)) + 0.6 * (index + 0.5) / len(others) - 0.3
        change, margin, colour = own.change / before, own.margin / before, line_colour(index + 1)
        ax.errorbar(change, lines, xerr=margin, fmt="o", color=colour, label=f" {name}")
    ax.axvline(0, color=INK, lw=0.8)
    ax.set_yticks(range(len(MEASURES)), list(MEASURES))
    ax.xaxis.set_major_formatter(ticker.PercentFormatter(1))
    ax.set(ylim=(len(MEASURES) - 0.5, -0.5), xlabel=f"change from {first}, with its 95% range")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    tidy(ax)


def size_of(comparison: TableComparison) -> Inches:
    return (9.0, 8.6) if comparison.frames.empty else (9.0, 5.4)


def comparison_page(comparison: TableComparison, figure: FigureBase, theme: Theme) -> None:
    played = not comparison.frames.empty
    grid = figure.add_gridspec(2, 1, height_ratios=(1 if played else 2.7, 1))
    upper, lower = (figure.add_subfigure(grid[row]) for row in (0, 1))
    if played:
        for measure, ax in zip(MEASURES, upper.subplots(1, len(MEASURES)), strict=True):
            _draw_measure(comparison, measure, ax)
        upper.suptitle("In a frame, with one standard error", size=9.5)
    else:
        draw_jaws_and_windows(comparison.tables, comparison.windows, upper)
    _draw_standard_shots(comparison, lower.add_subplot())


def draw_tolerance(study: Tolerance, ax: Axes, theme: Theme) -> None:
    most = study.spread.loc[study.to_dataframe().index][list(SIZES)]
    grouped_bars(ax, most.rename(columns=SIZE_WORDS), LINE_COLOURS, 0.21)
    ax.set_xlabel("percentage points, with one size at its limit")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))


def tolerance_page(study: Tolerance, figure: FigureBase, theme: Theme) -> None:
    ranges, causes = figure.subplots(1, 2, sharey=True)
    draw_tolerance(study, causes, theme)
    shots = study.spread.loc[study.to_dataframe().index]
    ranges.barh(range(len(shots)), shots.high - shots.low, 0.4, left=shots.low, color=INK)
    for line, row in enumerate(shots.itertuples()):
        end, side, shift = (row.high, "left", 5) if row.high < 70 else (row.low, "right", -5)
        said = f"{row.low:.1f} to {row.high:.1f}%"
        ranges.annotate(
            said, (end, line), (shift, 0), textcoords="offset points", va="center", ha=side
        )
    ranges.xaxis.set_major_formatter(ticker.PercentFormatter())
    ranges.set(xlim=(0, 100), xlabel="pot chance, in 19 pockets out of 20")
    tidy(ranges)


def draw_causes(fit: PocketFit, ax: Axes, theme: Theme) -> None:
    sizes = fit.to_dataframe()
    names = [SIZE_WORDS[size] + ("" if sizes.settled[size] else " (unsettled)") for size in SIZES]
    gains, doubts = 1000 * sizes.gain.fillna(0), 1000 * sizes.doubt
    ax.barh(names, gains, 0.55, color=LINE_COLOURS[0], xerr=doubts, ecolor=FAINT, capsize=3)
    ax.axvline(0, color=INK, lw=0.8)
    ax.invert_yaxis()
    ax.set_xlabel("what each size does to the band, in mm; the lines show how far out that may be")
    tidy(ax)


def fit_page(fit: PocketFit, figure: FigureBase, theme: Theme) -> None:
    grid = figure.add_gridspec(2, 1, height_ratios=(5, 2.6))
    outlines, ax = figure.add_subfigure(grid[0]).subplots(1, 2, width_ratios=(1.5, 1))
    shapes = {cut_name(fit.pocket): fit.jaws, "the others": fit.others, "match table": fit.template}
    draw_outlines(shapes, fit.table.ball_radius, outlines)
    half, edge = 500 * fit.jaws.width + 45, -1000 * fit.jaws.fall
    outlines.set(xlim=(-half, half), ylim=(edge - 55, edge + 65), title="")
    accepts = 1000 * fit.accepts[[*POCKETS, "template"]]
    alike = [each.name for each in fit.table.pockets if each.jaws.kind == fit.jaws.kind]
    colours = dict.fromkeys(accepts.index, "#c5c9cc") | dict.fromkeys(alike, LINE_COLOURS[1])
    colours |= {fit.pocket: LINE_COLOURS[0], "template": LINE_COLOURS[2]}
    names = [*map(cut_name, POCKETS), f"match {fit.jaws.kind}"]
    ax.bar_label(ax.barh(names, accepts, 0.6, color=list(colours.values())), fmt="%.1f", padding=3)
    ax.invert_yaxis()
    ax.margins(x=0.12)
    ax.set_xlabel("the band that goes in, mm")
    tidy(ax)
    draw_causes(fit, figure.add_subfigure(grid[1]).add_subplot(), theme)
