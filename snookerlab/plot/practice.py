"""What practice shows: the log, progress, and a fitted player."""

import matplotlib.dates as mdates
import numpy as np
import pandas as pd
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase
from scipy import stats

from snookerlab.plot.charts import LINE_COLOURS, tidy
from snookerlab.plot.layout import shortened
from snookerlab.plot.theme import FAINT, INK, Theme
from snookerlab.training.fitting.fit import Fit, Prediction
from snookerlab.training.logbook.log import Log
from snookerlab.training.logbook.progress import Progress, Series, series_of
from snookerlab.training.logbook.trend import CONFIDENCE
from snookerlab.training.routines import SCORINGS

_MOST_ROWS, _MOST_PANELS, _MOST_DAYS = 20, 6, 120


def _date_axis(ax: Axes, dates: pd.Series | pd.DatetimeIndex) -> None:
    room = max((dates.max() - dates.min()) * 0.04, pd.Timedelta(days=3))
    ax.set_xlim(dates.min() - room, dates.max() + room)
    locator = mdates.AutoDateLocator(minticks=3, maxticks=6)
    ax.xaxis.set_major_locator(locator)
    long = dates.max() - dates.min() > pd.Timedelta(days=300)
    ax.xaxis.set_major_formatter(mdates.DateFormatter("%b %Y" if long else "%d %b"))
    tidy(ax)


def draw_log(log: Log, ax: Axes, theme: Theme) -> None:
    entries = log.entries
    names = list(entries.routine.value_counts().index[:_MOST_ROWS])
    days = entries[entries.routine.isin(names)].drop_duplicates(["date", "routine"])
    ax.plot(days.date, days.routine.map(names.index), "o", color=LINE_COLOURS[0], ms=5)
    ax.set_yticks(range(len(names)), map(shortened, names))
    ax.set(ylim=(len(names) - 0.4, -0.6), title="The days on which each routine was played")
    if len(entries):
        _date_axis(ax, entries.date)
    else:
        ax.set_axis_off()


def _draw_series(series: Series, ax: Axes) -> None:
    days, trend, made = series.days.tail(_MOST_DAYS), series.trend, series.kind == "made"
    if made:
        ends = [[0.5 - CONFIDENCE / 2], [0.5 + CONFIDENCE / 2]]
        low, high = stats.beta.ppf(ends, days.score + 0.5, days.attempts - days.score + 0.5)
        ax.vlines(
            days.index,
            np.minimum(low, days.level),
            np.maximum(high, days.level),
            color=FAINT,
            lw=0.8,
        )
        ax.yaxis.set_major_formatter(ticker.PercentFormatter(1))
    ax.plot(days.index, days.level, "o", color=INK, ms=4, clip_on=False)
    sure = trend.verdict in ("improving", "slipping")
    ax.plot(trend.dates, trend.fitted, "-" if sure else ":", color=LINE_COLOURS[0])
    band = trend.fitted - trend.margin, trend.fitted + trend.margin
    ax.fill_between(trend.dates, *band, color=LINE_COLOURS[0], alpha=0.15, lw=0)
    ax.axhline(series.pass_mark, color=LINE_COLOURS[1], lw=1, ls="--")
    highest = 1 if made else 1.2 * np.nanmax([days.level.max(), series.pass_mark, 1])
    ax.set(
        ylim=(min(days.level.min(), 0), highest),
        title=f"{shortened(series.title)}: {trend.verdict}",
    )
    ax.set_ylabel(
        "made" if made else f"day's average: {SCORINGS[series.kind]}",
        fontsize=8,
    )
    _date_axis(ax, days.index)


def draw_progress(progress: Progress, ax: Axes, theme: Theme) -> None:
    _draw_series(series_of(progress)[0], ax)


def progress_page(progress: Progress, figure: FigureBase, theme: Theme) -> None:
    shown = series_of(progress)[:_MOST_PANELS]
    across = 2 if len(shown) > 2 else 1
    for n, series in enumerate(shown, 1):
        _draw_series(series, figure.add_subplot(-(-len(shown) // across), across, n))
    key = "Bars: each day's 95% range. Band: that of the trend. Dashed: the pass mark."
    figure.supxlabel(key, fontsize=8.5, color=FAINT)


def draw_fit(result: Fit | Prediction, ax: Axes, theme: Theme) -> None:
    rows = result.to_dataframe().tail(_MOST_ROWS)
    lines = np.arange(len(rows))
    colours = np.where(rows.rate.isna(), LINE_COLOURS[1], LINE_COLOURS[0]).tolist()
    ax.hlines(
        lines, rows.low, rows.high, colors=colours, lw=9, alpha=0.35, label="fitted, 90% range"
    )
    ax.scatter(rows.fitted, lines, 140, colours, marker="|")
    ax.plot(rows.rate, lines, "o", color=INK, label="counted", clip_on=False)
    ax.set_yticks(lines, map(shortened, rows.index))
    ax.set(xlim=(0, 1), ylim=(len(rows) - 0.4, -0.9), xlabel="success in the long run")
    ax.xaxis.set_major_formatter(ticker.PercentFormatter(1))
    ax.legend(loc="upper right", ncols=2, borderaxespad=0)
    tidy(ax)
