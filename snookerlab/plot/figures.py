"""Players' figures, side by side."""

from matplotlib.axes import Axes
from matplotlib.figure import FigureBase

from snookerlab.analysis.frames.player_figures import Figures
from snookerlab.plot.charts import LINE_COLOURS
from snookerlab.plot.layout import Inches, shortened
from snookerlab.plot.theme import Theme

_MOST_PLAYERS = 24
_PANELS = {
    "pot_rate": ("Pots made", "{:.0%}"),
    "safety_rate": ("Safeties that held", "{:.0%}"),
    "given_away": ("Points given away", "{:.0f}"),
    "highest_break": ("Highest break", "{:.0f}"),
}


def size_of(figures: Figures) -> Inches:
    return 9.0, 0.7 + 0.38 * min(len(figures.to_dataframe()), _MOST_PLAYERS)


def draw_figures(figures: Figures, ax: Axes, theme: Theme, column: str = "pot_rate") -> None:
    rows = figures.to_dataframe().sort_values("pot_rate", ascending=False).head(_MOST_PLAYERS)
    values, (title, form) = rows[column], _PANELS[column]
    colour = LINE_COLOURS[column == "given_away"]
    bars = ax.barh(range(len(rows)), values.fillna(0), 0.65, color=colour)
    ax.bar_label(bars, ["none" if v != v else form.format(v) for v in values], padding=3)
    ax.set_yticks(range(len(rows)), map(shortened, rows.index))
    ax.set(xlim=(0, 1.3 * max(values.fillna(0).max(), 1)), ylim=(len(rows) - 0.5, -0.5), xticks=[])
    ax.set_title(title, loc="left")
    ax.spines[["top", "right", "bottom"]].set_visible(False)


def figures_page(figures: Figures, figure: FigureBase, theme: Theme) -> None:
    for ax, column in zip(figure.subplots(1, len(_PANELS), sharey=True), _PANELS, strict=True):
        draw_figures(figures, ax, theme, column)
