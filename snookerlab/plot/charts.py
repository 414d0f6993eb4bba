"""Plain charts: the engine against measurement, and a player's errors."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colors, ticker
from matplotlib.axes import Axes

from snookerlab.analysis.equipment.validate import Validation
from snookerlab.common.text import capital
from snookerlab.players.error_model import growth
from snookerlab.players.player import Player, player_words
from snookerlab.plot.theme import INK, Theme

LINE_COLOURS = ("#0b6fb0", "#c76a00", "#4b7d12", "#b0307a", "#555b61")


def tidy(ax: Axes) -> None:
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(color="#e6e8ea", lw=0.6)
    ax.set_axisbelow(True)


def grouped_bars(ax: Axes, rows: pd.DataFrame, colours: Sequence[str], step: float) -> None:
    """Draw a group of horizontal bars for each row, with a bar for each column, `step` apart."""
    lines, middle = np.arange(len(rows)), (len(rows.columns) - 1) / 2
    for index, name in enumerate(rows):
        at = lines + step * (index - middle)
        ax.barh(at, rows[name], step - 0.02, color=colours[index], label=name)
    ax.set_yticks(lines, rows.index)
    ax.invert_yaxis()
    ax.axvline(0, color=INK, lw=0.8)
    tidy(ax)


def recolour(artist: Any, colour: str) -> None:
    """Give the artist `colour`, if it was drawn in the first of LINE_COLOURS."""
    for part in ("color", "facecolor"):
        was = getattr(artist, f"get_{part}", lambda: "none")()
        if len(rgba := colors.to_rgba_array(was)) and colors.to_hex(rgba[0]) == LINE_COLOURS[0]:
            artist.set(**{part: colour})


def draw_validation(check: Validation, ax: Axes, theme: Theme) -> None:
    rows = check.to_dataframe()
    cases = rows[check.case]
    named = isinstance(cases.iloc[0], str)
    ax.plot(cases, rows.published, "o", mfc="none", color=INK, label=check.source)
    ax.plot(cases, rows.engine, "x" if named else "-", color=LINE_COLOURS[0], label="snookerlab")
    quantity = f"{check.quantity}, {check.unit.strip()}" if check.unit else check.quantity
    ax.set(xlabel=check.case, ylabel=quantity, title=check.title)
    both = rows[["published", "engine"]].to_numpy()
    ax.set_ylim(1.1 * min(both.min(), 0), 1.1 * both.max())
    ax.tick_params(labelsize=8)
    ax.legend(loc="lower right")
    tidy(ax)


def draw_player(player: Player, ax: Axes, theme: Theme) -> None:
    speeds = np.linspace(0.5, 6, 56)
    for awkward, dashes, label in ((0, "-", "room to bridge"), (1, "--", "tight on a cushion")):
        scatter = player.aim_sd * growth(player, speeds, awkward)
        ax.plot(speeds, scatter, dashes, color=LINE_COLOURS[awkward], label=label)
    ax.yaxis.set_major_formatter(ticker.StrMethodFormatter("{x:.2g}°"))
    ax.set(
        xlabel="pace, m/s",
        ylabel="scatter of aim",
        ylim=(0, None),
        title=capital(player_words(player)),
    )
    ax.legend()
    tidy(ax)
