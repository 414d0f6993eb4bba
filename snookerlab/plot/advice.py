"""Draws the chance of winning the frame, and the strokes that `advise` suggests."""

from collections.abc import Sequence

from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase

from snookerlab.analysis.frames.advise import Advice
from snookerlab.analysis.frames.suggestion import Suggestion
from snookerlab.analysis.frames.win_chance import WinChance, lead_of
from snookerlab.common.text import capital, percent
from snookerlab.plot.charts import LINE_COLOURS, tidy
from snookerlab.plot.layout import Inches, wrapped
from snookerlab.plot.paths import draw_result, draw_zones
from snookerlab.plot.table import TABLE_SIZE, draw_position
from snookerlab.plot.theme import FAINT, INK, Theme
from snookerlab.rules.frame import position_of

_SIDE_BY_SIDE = 3


def draw_win_chance(chance: WinChance, ax: Axes, theme: Theme) -> None:
    wins, lead = chance.to_dataframe().win, lead_of(chance.frame)
    if not chance.frame.over:
        ax.plot(wins.index, wins, color=LINE_COLOURS[0], lw=2)
    ax.plot(lead, chance.p, "o", color=INK, clip_on=False)
    beside = (8, -12 if chance.p > 0.5 else 6)
    ax.annotate(f"now: {percent(chance.p)}", (lead, chance.p), beside, textcoords="offset points")
    ax.set(ylim=(0, 1.02), xlabel="the striker's lead, in points", ylabel="chance of the frame")
    if not chance.frame.over:
        low = wins.index[abs(wins - (0.2 if chance.p > 0.5 else 0.8)).argmin()]
        at, colour = (low, wins[low]), LINE_COLOURS[0]
        ax.annotate("on the score alone", at, (8, -8), textcoords="offset points", color=colour)
    ax.yaxis.set_major_formatter(ticker.PercentFormatter(1))
    tidy(ax)


def draw_suggestion(suggestion: Suggestion, ax: Axes, theme: Theme) -> None:
    if result := suggestion.result:
        draw_result(result, ax, theme)
        draw_zones(suggestion.zones, result.position.table, ax, theme)
    else:
        draw_position(position_of(suggestion.frame), ax, theme)
    ax.set_title(wrapped(f"{capital(suggestion.name)}: {percent(suggestion.win)}", 28))


def draw_advice(advice: Advice, ax: Axes, theme: Theme) -> None:
    draw_suggestion(advice[0], ax, theme)


def advice_page(advice: Advice, figure: FigureBase, theme: Theme) -> None:
    """Draw up to three suggestions side by side, preferring ones of different kinds."""
    names = [suggestion.name for suggestion in advice]
    order = sorted(range(len(advice)), key=lambda n: names[n] in names[:n])
    _side_by_side([advice[n] for n in sorted(order[:_SIDE_BY_SIDE])], advice[0], figure, theme)


def suggestion_page(suggestion: Suggestion, figure: FigureBase, theme: Theme) -> None:
    """Draw a suggestion, with the best one beside it if it is somebody's own stroke."""
    if suggestion.beside is None:
        draw_suggestion(suggestion, figure.add_subplot(), theme)
        return
    both = suggestion, suggestion.beside
    tables = _side_by_side(both, suggestion.beside, figure, theme)
    for ax, whose, each in zip(tables, ("As played", "The best found"), both, strict=True):
        ax.title.set_text(f"{whose}: {percent(each.win)}")


def size_of(suggestion: Suggestion) -> Inches:
    return (7.6, 7.4) if suggestion.beside else TABLE_SIZE


def _side_by_side(
    shown: Sequence[Suggestion], best: Suggestion, figure: FigureBase, theme: Theme
) -> list[Axes]:
    axes = figure.subplots(2, len(shown), height_ratios=(3.2, 1), squeeze=False)
    for (table, words), suggestion in zip(axes.T, shown, strict=True):
        draw_suggestion(suggestion, table, theme)
        table.set_anchor("N")  # otherwise the layout leaves no room for the title
        table.title.set(fontsize=11, fontweight="bold", color=INK if suggestion is best else FAINT)
        said = wrapped(f"{suggestion.instructions} {suggestion.reason}", min(126 // len(shown), 56))
        words.text(0.5, 1, said, ha="center", va="top", fontsize=8.5, linespacing=1.35)
        words.set_axis_off()
    return list(axes[0])
