"""What practice shows: the log, progress, and a fitted player."""

import matplotlib.dates as mdates
import numpy as np
import pandas as pd
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase
from scipy import stats

from snookerlab.players.presets import PRESETS
from snookerlab.plot.charts import LINE_COLOURS, tidy
from snookerlab.plot.layout import Inches, shortened
from snookerlab.plot.theme import FAINT, INK, Theme
from snookerlab.training.fitting.fit import Fit, Prediction
from snookerlab.training.logbook.log import Log
from snookerlab.training.logbook.progress import Progress, series_of, shows_the_standard
from snookerlab.training.logbook.series import Series
from snookerlab.training.logbook.trend import CONFIDENCE

_MOST_ROWS, _MOST_PANELS, _MOST_DAYS = 20, 6, 120


def _date_axis(ax: Axes, dates: pd.Series | pd.DatetimeIndex) -> None:
    room = max((dates.max() - dates.min()) * 0.04, pd.Timedelta(days=3))
    ax.set_xlim(dates.min() - room, dates.max() + room)
    locator = mdates.AutoDateLocator(minticks=2, maxticks=5)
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
        title=shortened(series.title)
        + (f": {trend.verdict}" if sure or trend.verdict == "steady" else ""),
    )
    ax.set_ylabel(
        "made"
        if made
        else f"the day's average {'score' if series.kind == 'points' else series.kind}",
        fontsize=8,
    )
    _date_axis(ax, days.index)


def _scale_axis(ax: Axes, low: float, high: float) -> None:
    named = dict(enumerate(PRESETS))
    ticks = np.arange(np.floor(2 * low), np.ceil(2 * high) + 1) / 2
    ax.set_yticks(ticks, [f"{named.get(tick, '')}  {tick:z.1f}" for tick in ticks])


def _draw_standard(progress: Progress, ax: Axes) -> None:
    rows = progress.over_time
    ax.fill_between(rows.index, rows.low, rows.high, color=INK, alpha=0.12, lw=0)
    ax.plot(rows.index, rows.standard, "o-", color=INK, ms=3, lw=2, label="everything")
    for area, colour in zip(progress.areas, LINE_COLOURS, strict=False):
        ax.plot(rows.index, rows[area], color=colour, lw=1, label=area)
    _scale_axis(ax, rows.min(axis=None), rows.max(axis=None))
    ax.set_title("The standard over time, with its 90% range")
    ax.legend(ncols=4, fontsize=8, loc="upper left")
    _date_axis(ax, rows.index)


def _draw_areas(progress: Progress, ax: Axes) -> None:
    assert progress.standard
    levels = {"everything": progress.standard} | progress.areas
    for (name, (value, low, high)), colour in zip(
        levels.items(), (INK, *LINE_COLOURS), strict=False
    ):
        ax.plot([name] * 2, [low, high], color=colour, lw=9, alpha=0.35, solid_capstyle="butt")
        ax.plot(name, value, "_", color=colour, ms=16, mew=2)
    _scale_axis(ax, np.min(list(levels.values())), np.max(list(levels.values())))
    ax.set(xlim=(-0.6, len(levels) - 0.4), title="On the last day, with 90% ranges")
    ax.tick_params(axis="x", labelsize=8)
    tidy(ax)


def draw_progress(progress: Progress, ax: Axes, theme: Theme) -> None:
    if not shows_the_standard(progress):
        _draw_series(series_of(progress)[0], ax)
    else:
        (_draw_standard if progress.change else _draw_areas)(progress, ax)


def _panels(progress: Progress) -> list[Series]:
    """The routines that get a picture of their own. One day's score is not worth one."""
    series, pooled = series_of(progress), shows_the_standard(progress)
    longer = [each for each in series if len(each.days) > (2 if pooled else 1)]
    return longer[:_MOST_PANELS] or ([] if pooled else [series[0]])


def size_of(progress: Progress) -> Inches:
    rows = -(-len(_panels(progress)) // 3)
    return 9.6, (3.2 + 2.0 * rows) if shows_the_standard(progress) else max(2.6 * rows, 3.6)


def progress_page(progress: Progress, figure: FigureBase, theme: Theme) -> None:
    shown, pooled = _panels(progress), shows_the_standard(progress)
    across = 3 if pooled else min(len(shown), 3)
    rows = -(-len(shown) // across)
    grid = figure.add_gridspec(pooled + rows, across, height_ratios=[1.6] * pooled + [1] * rows)
    if pooled and progress.change:
        _draw_standard(progress, figure.add_subplot(grid[0, :2]))
    if pooled:
        _draw_areas(progress, figure.add_subplot(grid[0, 2] if progress.change else grid[0, :]))
    for number, series in enumerate(shown, across * pooled):
        _draw_series(series, figure.add_subplot(grid[number]))
    if shown:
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
