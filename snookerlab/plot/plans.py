"""A practice plan: its time week by week, and its printed pages."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes

from snookerlab.common import files
from snookerlab.common.text import capital
from snookerlab.players.player import player_words
from snookerlab.plot.cells import HOW_TO_MEASURE, cells_a_page, draw_cells
from snookerlab.plot.charts import LINE_COLOURS
from snookerlab.plot.layout import Inches
from snookerlab.plot.paper import MARGIN, Page, check_pdf, printed
from snookerlab.plot.style import PRINT_DPI
from snookerlab.plot.theme import FAINT, Theme, as_theme
from snookerlab.training.drills.drill import TRIES, Drill
from snookerlab.training.practice_plan import PracticePlan

_LOG_COLUMNS = {"Week": 12, "Date": 24, "Routine": 48, "Score": 18, "Out of": 14, "Pass": 14}


def size_of(plan: PracticePlan) -> Inches:
    return 8.0, 0.9 + 0.55 * len(plan.weeks)


def draw_plan(plan: PracticePlan, ax: Axes, theme: Theme) -> None:
    rows = plan.to_dataframe().assign(focus=[drill.focus for drill in plan.drills])
    starts = rows.groupby("week").minutes.cumsum() - rows.minutes
    for colour, (area, own) in zip(LINE_COLOURS, rows.groupby("area", sort=False), strict=False):
        bars = ax.barh(own.week, own.minutes, 0.8, starts[own.index], color=colour, ec="white")
        ax.bar_label(bars, own.focus, label_type="center", color="white", fontsize=8.5)
        middle = starts[own.index[0]] + own.minutes.iloc[0] / 2
        ax.text(middle, 0.55, area.replace(" ", "\n"), color=colour, ha="center", va="bottom")
    weeks = range(1, len(plan.weeks) + 1)
    ax.set_yticks(weeks, [f"week {n}: {rows[rows.week == n].chance.mean():.0%}" for n in weeks])
    ax.set(ylim=(len(plan.weeks) + 0.5, -0.2), xlabel="minutes")
    ax.spines[["top", "right", "left"]].set_visible(False)


def write_plan(plan: PracticePlan, path: files.FilePath, paper: str) -> None:
    check_pdf(path)
    draws = [partial(_log_page, plan)]
    for week, drills in enumerate(plan.weeks, 1):
        tasks = [(drill, n) for drill in drills for n in range(len(drill.tasks))]
        pages = []
        for most in (8, 4):
            alike = [
                n for n, (drill, _) in enumerate(tasks) if cells_a_page(drill.tasks[0]) == most
            ]
            pages += np.array_split(np.array(alike), -(-len(alike) // most))
        for number, own in enumerate(pages, 1):
            title = f"Week {week}, page {number} of {len(pages)}"
            draws.append(partial(_week_page, plan, title, [tasks[n] for n in own]))
    files.write_whole(path, printed(draws, paper, "pdf", PRINT_DPI))


def _log_page(plan: PracticePlan, page: Page) -> None:
    width = page.width - 2 * MARGIN
    y = page.write(
        f"Practice for {player_words(plan.player)}", MARGIN, MARGIN, width, 17, bold=True
    )
    rules = (
        f"Take {TRIES} tries at each task, and tick a box for each that you make. A fluke, foul or "
        "in-off is a miss. Then add up each drill, and write its score here and in your log."
    )
    for text in (plan.words, rules, HOW_TO_MEASURE.format("dotted line")):
        y = page.write(text, MARGIN, y + 2, width, 9.5)
    rows = [[*_LOG_COLUMNS, "Notes"]]
    rows += [
        [r.week, "", r.name, "", r.out_of, r.pass_mark, ""]
        for r in plan.to_dataframe().itertuples()
    ]
    edges = MARGIN + np.r_[0, np.cumsum(list(_LOG_COLUMNS.values())), width]
    page.grid(edges, y + 5, min((page.height - MARGIN - y - 5) / len(rows), 9), rows)


def _week_page(plan: PracticePlan, title: str, tasks: list[tuple[Drill, int]], page: Page) -> None:
    width = page.width - 2 * MARGIN
    top = page.write(title, MARGIN, MARGIN - 1, width, 15, bold=True) + 1.5
    who = capital(player_words(plan.player))[:60]
    page.write(who, page.width - MARGIN, MARGIN + 1.5, 120, 9, ha="right")
    bottom = page.height - MARGIN - 6
    page.write(HOW_TO_MEASURE.format("dotted line"), MARGIN, bottom + 1, width, 7, color=FAINT)
    cells = [(f"{drill.name}, {n + 1}", drill.tasks[n]) for drill, n in tasks]
    draw_cells(page, cells, top, bottom, as_theme("print"), ticks=TRIES)
