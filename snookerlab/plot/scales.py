"""The axes that maps over aim and pace share."""

from matplotlib import ticker
from matplotlib.axes import Axes

from snookerlab.analysis.equipment.table_lengths import table_lengths
from snookerlab.common.geometry import Floats
from snookerlab.model.pace import pace_word
from snookerlab.model.table import Table

_SPEED_TICKS = (0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 4, 6, 10, 15)


def aim_and_pace_axes(ax: Axes, table: Table, aims: Floats, speeds: Floats) -> None:
    ticks = [speed for speed in _SPEED_TICKS if speeds[0] <= speed <= speeds[-1]]
    ax.set_yscale("log")
    ax.set_yticks(
        ticks,
        [f"{pace_word(v, table)} {v:g} ({table_lengths(table, speed=v):.1f})" for v in ticks],
        fontsize=8,
    )
    ax.yaxis.set_minor_locator(ticker.NullLocator())
    ax.xaxis.set_major_formatter(lambda aim, _: f"{round(aim % 360, 4):g}°")
    # Reverse the x axis, since a greater aim angle is further to the striker's left.
    ax.set(xlim=(aims[-1], aims[0]), ylim=(speeds[0], speeds[-1]))
    ax.set(xlabel="aim", ylabel="pace, m/s (table lengths)")
