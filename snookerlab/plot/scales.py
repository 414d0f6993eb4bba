"""Axes and colour scales that several maps share."""

from typing import Any

import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes

from snookerlab.analysis.equipment.table_lengths import table_lengths
from snookerlab.common.geometry import Floats
from snookerlab.model.table import Table
from snookerlab.model.vocabulary import pace_word
from snookerlab.plot.theme import CHANCE_COLOURS

_SPEED_TICKS = (0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 4, 6, 10, 15)


def chance_colours(chance: Floats) -> dict[str, Any]:
    """A scale that ends just above the best chance, or a long pot's map would be all black."""
    most = np.ceil(np.nanmax(chance, initial=0.01) * 10) / 10
    return {"cmap": CHANCE_COLOURS, "vmin": 0, "vmax": most, "rasterized": True}


def chance_bar(mesh: Any, ax: Axes, label: str = "chance of the pot", **style: Any) -> None:
    percentages = ticker.PercentFormatter(1, decimals=0)
    ax.figure.colorbar(mesh, ax=ax, label=label, format=percentages, **{"pad": 0.02, **style})


def aim_and_pace_axes(ax: Axes, table: Table, aims: Floats, speeds: Floats) -> None:
    ticks = [speed for speed in _SPEED_TICKS if speeds[0] <= speed <= speeds[-1]]
    ax.set_yscale("log")
    ax.set_yticks(
        ticks,
        [f"{pace_word(v)} {v:g} ({table_lengths(table, speed=v):.1f})" for v in ticks],
        fontsize=8,
    )
    ax.yaxis.set_minor_locator(ticker.NullLocator())
    ax.xaxis.set_major_formatter(lambda aim, _: f"{round(aim % 360, 4):g}°")
    # A greater aim is further to the striker's left, so that is where it goes.
    ax.set(xlim=(aims[-1], aims[0]), ylim=(speeds[0], speeds[-1]))
    ax.set(xlabel="aim", ylabel="pace, m/s (table lengths)")
