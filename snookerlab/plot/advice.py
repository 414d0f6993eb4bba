"""Draws the chance of winning the frame, and the strokes that `advise` suggests."""

from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase

from snookerlab.analysis.frames.advise import Advice, Suggestion
from snookerlab.analysis.frames.win_chance import WinChance, lead_of
from snookerlab.common.text import capital, percent
from snookerlab.plot.charts import LINE_COLOURS, tidy
from snookerlab.plot.layout import wrapped
from snookerlab.plot.paths import draw_result
from snookerlab.plot.table import draw_position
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
    else:
        draw_position(position_of(suggestion.frame), ax, theme)
    ax.set_title(wrapped(f"{capital(suggestion.name)}: {percent(suggestion.win)}", 28))


def draw_advice(advice: Advice, ax: Axes, theme: Theme) -> None:
    draw_suggestion(advice[0], ax, theme)


def advice_page(advice: Advice, figure: FigureBase, theme: Theme) -> None:
    """Draw up to three suggestions side by side, preferring ones of different kinds."""
    names = [suggestion.name for suggestion in advice]
    order = sorted(range(len(advice)), key=lambda n: names[n] in names[:n])
    shown = [advice[n] for n in sorted(order[:_SIDE_BY_SIDE])]
    axes = figure.subplots(2, len(shown), height_ratios=(4.2, 1), squeeze=False)
    for (table, words), suggestion in zip(axes.T, shown, strict=True):
        draw_suggestion(suggestion, table, theme)
        table.set_anchor("N")  # otherwise the layout leaves no room for the title
        table.title.set(
            fontsize=11, fontweight="bold", color=INK if suggestion is advice[0] else FAINT
        )
        said = wrapped(f"{suggestion.instructions} {suggestion.reason}", min(126 // len(shown), 70))
        words.text(0.5, 1, said, ha="center", va="top", fontsize=8.5, linespacing=1.35)
        words.set_axis_off()
