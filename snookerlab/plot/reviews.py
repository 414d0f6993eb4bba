"""A game as it stands, and a frame under review."""

import pandas as pd
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase

from snookerlab.play.game import Game
from snookerlab.plot.charts import LINE_COLOURS, tidy
from snookerlab.plot.layout import wrapped
from snookerlab.plot.paths import draw_result
from snookerlab.plot.table import draw_position
from snookerlab.plot.theme import INK, Theme
from snookerlab.rules.frame import position_of
from snookerlab.training.moment import Moment
from snookerlab.training.review import Review


def draw_game(game: Game, ax: Axes, theme: Theme) -> None:
    draw_position(position_of(game.frame), ax, theme)


def draw_moment(moment: Moment, ax: Axes, theme: Theme) -> None:
    draw_result(moment.result, ax, theme)
    ax.set_title("As played")


def moment_page(moment: Moment, figure: FigureBase, theme: Theme) -> None:
    draw_moment(moment, figure.add_subplot(1, 2, 1), theme)
    ax = figure.add_subplot(1, 2, 2)
    draw_result(moment.best_result, ax, theme)
    ax.set_title("The best on offer")


def draw_review(review: Review, ax: Axes, theme: Theme) -> None:
    wins, sides = pd.Series(review.win_chances), review.frame.sides
    ax.plot(wins.index, wins, color=INK, lw=1.4, clip_on=False)
    for seat, (height, edge) in enumerate(((0.97, "top"), (0.03, "bottom"))):
        ahead, colour = (wins < 0.5) == seat, LINE_COLOURS[seat]
        ax.fill_between(wins.index, wins, 0.5, ahead, interpolate=True, fc=colour, alpha=0.25)
        label = f"{wrapped(sides[seat], 40)} ahead"
        ax.text(0.01, height, label, color=colour, va=edge, transform=ax.transAxes)
    ax.set(ylim=(0, 1), xlim=(0, max(len(wins) - 1, 1)), xlabel="entry")
    ax.set_title(wrapped(f"The chance of the frame for {sides[0]}, stroke by stroke", 90))
    ax.yaxis.set_major_formatter(ticker.PercentFormatter(1))
    ax.xaxis.set_major_locator(ticker.MaxNLocator(integer=True))
    tidy(ax)


def review_page(review: Review, figure: FigureBase, theme: Theme) -> None:
    rows = review.to_dataframe().dropna(subset="cost")
    if rows.empty:
        draw_review(review, figure.add_subplot(), theme)
        return
    above, *below = figure.subplots(3, 1, sharex=True, height_ratios=(2.2, 1, 1))
    draw_review(review, above, theme)
    above.set(xlabel="", xlim=(0, len(review.win_chances) - 0.5))  # room for the last bar
    most = max(rows.lost_by_choice.max(), rows.lost_by_execution.max(), 0.05)
    for ax, cause in zip(below, ("choice", "execution"), strict=True):
        colours = [LINE_COLOURS[seat] for seat in rows.seat]
        ax.bar(rows.index, rows[f"lost_by_{cause}"].clip(lower=0), color=colours)
        ax.set(ylim=(0, 1.1 * most), title=f"Given up by the {cause}")
        ax.yaxis.set_major_formatter(ticker.PercentFormatter(1, decimals=0))
        ax.yaxis.set_major_locator(ticker.MaxNLocator(3, steps=(1, 2, 5, 10)))
        tidy(ax)
    below[-1].set_xlabel("entry")
