"""A game as it stands, and a frame under review."""

from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase

from snookerlab.play.game import Game
from snookerlab.plot.charts import LINE_COLOURS, tidy
from snookerlab.plot.layout import wrapped
from snookerlab.plot.paths import draw_result
from snookerlab.plot.registry import page, picture, picture_for
from snookerlab.plot.table import TABLE_SIZE, draw_position
from snookerlab.plot.theme import FAINT, INK, Theme
from snookerlab.rules.frame import position_of
from snookerlab.training.review import Moment, Review


@picture(Game, TABLE_SIZE)
def draw_game(game: Game, ax: Axes, theme: Theme) -> None:
    draw_position(position_of(game.frame), ax, theme)


@picture(Moment, TABLE_SIZE)
def draw_moment(moment: Moment, ax: Axes, theme: Theme) -> None:
    draw_result(moment._result, ax, theme)
    ax.set_title("As played")


@page(Moment, (7.8, 6.6))
def moment_page(moment: Moment, figure: FigureBase, theme: Theme) -> None:
    draw_moment(moment, figure.add_subplot(1, 2, 1), theme)
    ax = figure.add_subplot(1, 2, 2)
    draw_result(moment._best_result, ax, theme)
    ax.set_title("The best on offer")


@picture(Review, (8.0, 3.0))
def draw_review(review: Review, ax: Axes, theme: Theme) -> None:
    """Each stroke's odds beside the best's; or with no odds to give, the score."""
    rows = review.to_dataframe().dropna(subset="chance")
    if rows.empty:
        picture_for(review.frame).draw(review.frame, ax, theme)
        return
    ax.vlines(rows.index, rows.chance, rows.best_chance, color=FAINT, lw=0.7)
    ax.plot(rows.index, rows.best_chance, "_", color=INK, clip_on=False)
    for (seat, is_a_pot, worked), own in rows.groupby([rows.seat, rows.kind == "pot", rows.worked]):
        colour, shape = LINE_COLOURS[seat], "o" if is_a_pot else "s"
        ax.plot(
            own.index,
            own.chance,
            shape,
            color=colour,
            mfc=colour if worked else "white",
            clip_on=False,
        )
    ax.set(ylim=(0, 1.03), ylabel="chance")
    ax.set_title(
        "Rounds are pots and squares safeties; hollow ones failed. A dash is the best choice's "
        "chance."
    )
    ax.yaxis.set_major_formatter(ticker.PercentFormatter(1))
    ax.xaxis.set_major_locator(ticker.MaxNLocator(integer=True))
    tidy(ax)


@page(Review, (8.6, 5.0))
def review_page(review: Review, figure: FigureBase, theme: Theme) -> None:
    rows = review.to_dataframe().dropna(subset="cost")
    if rows.empty:
        draw_review(review, figure.add_subplot(), theme)
        return
    above = figure.add_subplot(2, 1, 1)
    draw_review(review, above, theme)
    ax = figure.add_subplot(2, 1, 2, sharex=above)
    bars = [
        ax.bar(rows.index, rows.cost * (rows.seat == seat), color=LINE_COLOURS[seat])
        for seat in (0, 1)
    ]
    ax.legend(bars, [wrapped(side, 40) for side in review.frame.sides])
    ax.set(
        xlabel="entry",
        ylabel="points given up by the choice",
        ylim=(0, max(1.3 * rows.cost.max(), 1)),
    )
    tidy(ax)
