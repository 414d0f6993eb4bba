"""A practice plan: its time week by week, and its printed pages."""

import textwrap
from collections.abc import Callable, Sequence
from functools import partial
from string import ascii_uppercase

import numpy as np
from matplotlib.axes import Axes

from snookerlab.common import files
from snookerlab.common.display import sentences_of
from snookerlab.plot.cells import HOW_TO_MEASURE, Box, draw_cells
from snookerlab.plot.charts import LINE_COLOURS
from snookerlab.plot.layout import Inches
from snookerlab.plot.paper import MARGIN, Page, check_pdf, printed
from snookerlab.plot.routines import draw_routine, routine_corners
from snookerlab.plot.style import PRINT_DPI
from snookerlab.plot.table import close_in
from snookerlab.plot.theme import FAINT, Theme, as_theme
from snookerlab.training.drills.drill import TRIES, Drill
from snookerlab.training.lessons.part import Part
from snookerlab.training.lessons.practice_plan import PracticePlan, name_of, parts_of, visits_of
from snookerlab.training.routines import Routine

_AREAS = ("cueing", "potting", "position", "break building", "safety")
_ROW = 5.0  # mm
_ROLES = {"cueing": "Cueing", "test": "Test", "work": "Drill", "routine": "Routine"}
_HOW_TO_PLAY = (
    f"Play down the score card in order. Go round the tasks of a test or drill, {TRIES} tries at a "
    "time, until you have had the number under Out of. A try scores 1 if it does the task; a "
    "fluke, foul or in-off is a miss. Where the card has L and R, also count the balls that miss "
    "to your own left and right. For a break, write down every one. The minutes are a guide: if "
    "time runs short, leave out the second drill. Afterwards, type the scores into log.xlsx, "
    "which came with these pages and has a row ready for each."
)
_KEY = (
    "Each task is drawn from above and from behind the cue. The solid line is the white's path, "
    "the ring is where it stops, and the dashes are the other ball's path. The dial shows where to "
    "strike the white, and the two balls beside it how thick. K is the black. A green box is the "
    "part of the table to finish in, or a sheet of A4 laid along the table: its middle goes where "
    "a ball would, and half the white must be over it. “Nothing on” means that no red is left as "
    "easy as a straight long blue. “Expect” is how often you should do it."
)


def size_of(plan: PracticePlan) -> Inches:
    return 9.0, 1.1 + 0.8 * len(parts_of(plan))


def draw_plan(plan: PracticePlan, ax: Axes, theme: Theme) -> None:
    rows = plan.to_dataframe()
    starts = rows.groupby("week").minutes.cumsum() - rows.minutes
    letters = 120 / rows.groupby("week").minutes.sum().max()
    for colour, area in zip((FAINT, *LINE_COLOURS), _AREAS, strict=False):
        own = rows[rows.area == area]
        if len(own):
            bars = ax.barh(
                own.week, own.minutes, 0.86, starts[own.index], fc=colour, ec="white", label=area
            )
            names = [
                textwrap.fill(
                    f"Test: {row.title}" if row.role == "test" else row.title,
                    max(int(letters * row.minutes), 6),
                    max_lines=4,
                    placeholder="…",
                )
                for row in own.itertuples()
            ]
            ax.bar_label(bars, names, label_type="center", color="white", fontsize=7)
    weeks = range(1, rows.week.max() + 1)
    ax.set_yticks(weeks, [f"week {n}" if visits_of(plan) else "" for n in weeks])
    ax.set(
        xlim=(0, (starts + rows.minutes).max()),
        ylim=(len(weeks) + 0.5, 0.5),
        xlabel="minutes into each visit",
    )
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=len(_AREAS), borderaxespad=0)
    ax.spines[["top", "right", "left"]].set_visible(False)


def write_plan(plan: PracticePlan, path: files.FilePath, paper: str) -> None:
    check_pdf(path)
    files.write_whole(
        path, printed(plan_pages(plan), paper, "pdf", PRINT_DPI, {"Title": _title(plan)})
    )


def plan_pages(plan: PracticePlan) -> list[Callable[[Page], None]]:
    """What the plan is for with its routines, then its tests, and then a page for each week."""
    weeks = parts_of(plan)
    exercises = (part.exercise for parts in weeks for part in parts)
    routines = {each.name: each for each in exercises if isinstance(each, Routine)}
    pages = [partial(_first_page, plan, list(routines.values())), partial(_tests_page, plan)]
    pages += [partial(_week_page, plan, n) for n in range(1, len(weeks) + 1) if visits_of(plan)]
    return [partial(_numbered, draw, number) for number, draw in enumerate(pages, 1)]


def _numbered(draw: Callable[[Page], None], number: int, page: Page) -> None:
    draw(page)
    page.write(f"Page {number}", page.width / 2, page.height - MARGIN + 1, 30, 7, ha="center")


def _title(plan: PracticePlan) -> str:
    title = "Practice plan" if visits_of(plan) else "First lesson"
    return f"{title} for {name_of(plan.player)}" if name_of(plan.player) else title


def _head(page: Page, title: str, beside: str) -> float:
    page.write(beside, page.width - MARGIN, MARGIN + 1.5, 120, 8.5, ha="right")
    return page.write(title, MARGIN, MARGIN - 1, page.width - 2 * MARGIN, 15, bold=True) + 1.5


def _first_page(plan: PracticePlan, routines: list[Routine], page: Page) -> None:
    width, said = page.width - 2 * MARGIN, sentences_of(plan)
    y = _head(
        page,
        _title(plan),
        "" if name_of(plan.player) else "Name ______________________",
    )
    paragraphs = [" ".join(said[:-2]), " ".join(said[-2:])] if visits_of(plan) else []
    for text in (*paragraphs, _HOW_TO_PLAY):
        y = page.write(text, MARGIN, y + 1.2, width, 8.5)
    y = page.write(f"{HOW_TO_MEASURE.format('dotted line')} {_KEY}", MARGIN, y + 1.2, width, 7.5)
    if not visits_of(plan):
        y = _score_card(page, plan, 1, y + 3)
    y = page.write("The routines", MARGIN, y + 3, width, 11, bold=True) + 1
    rows = -(-len(routines) // 2)
    height = min((page.height - MARGIN - y) / rows, 85)
    for number, routine in enumerate(routines):
        row, column = divmod(number, 2)
        _routine_cell(
            page, routine, Box(MARGIN + column * width / 2, y + row * height, width / 2, height)
        )


def _routine_cell(page: Page, routine: Routine, cell: Box) -> None:
    page.frame(*cell, FAINT)
    theme, corners = as_theme("print"), routine_corners(routine)
    top = page.write(routine.name, cell.x + 1.5, cell.y + 0.8, cell.width - 3, 9, bold=True) + 1
    across, up = corners[1] - corners[0]
    height = cell.y + cell.height - top - 1.5
    wide = min(0.42 * cell.width, height * across / up)
    ax = page.axes(cell.x + 1.5, top, wide, wide * up / across)
    draw_routine(routine, ax, theme, size=6)
    close_in(ax, corners, theme, 6)
    words = [f"{routine.purpose} {routine.rules}", *routine.setting_up]
    page.fit(words, cell.x + wide + 3.5, top - 0.5, cell.width - wide - 6, height, 8)


def _letters(parts: Sequence[Part]) -> dict[Part, str]:
    """The letter by which each test and drill of a visit is known on the pages."""
    drills = [part for part in parts if isinstance(part.exercise, Drill)]
    return dict(zip(drills, ascii_uppercase, strict=False))


def _draw_drills(page: Page, parts: Sequence[Part], role: str, top: float) -> None:
    cells, purposes = [], []
    for part, letter in _letters(parts).items():
        if isinstance(part.exercise, Drill) and part.role == role:
            purposes.append(f"{letter}: {part.exercise.purpose}")
            tasks = part.exercise.tasks[: part.slots]
            cells += [(f"{letter}{number}", task) for number, task in enumerate(tasks, 1)]
    top = page.write("  ".join(purposes), MARGIN, top, page.width - 2 * MARGIN, 8) + 1.5
    draw_cells(page, cells, top, page.height - MARGIN, as_theme("print"))


def _tests_page(plan: PracticePlan, page: Page) -> None:
    beside = "The same at every visit, so that the scores can be compared" * bool(visits_of(plan))
    _draw_drills(page, parts_of(plan)[0], "test", _head(page, "The tests", beside))


def _week_page(plan: PracticePlan, week: int, page: Page) -> None:
    top = _score_card(page, plan, week, _head(page, f"Week {week}", name_of(plan.player)[:60]))
    _draw_drills(page, parts_of(plan)[week - 1], "work", top + 1)


def _score_card(page: Page, plan: PracticePlan, week: int, top: float) -> float:
    """The parts of a visit in order, with a box for each score. Returns the y below it."""
    parts, visits = parts_of(plan)[week - 1], max(visits_of(plan), 1)
    rows: list[list[object]] = [["Play", "Page", "Its row in the log", "Min.", "Out of", "Aim for"]]
    rows[0] += ["Date _________"] * visits
    for part in parts:
        letter = _letters(parts).get(part, "")
        play = f"{_ROLES[part.role]} {letter}".strip() + f": {part.title}"
        where = {"test": 2, "work": 2 + week}.get(part.role, 1)
        mark = f"avg {part.pass_mark}" if part.is_timed else part.pass_mark
        figures = (
            f"{part.minutes:g}",
            part.out_of or "",
            mark if visits_of(plan) and part.pass_mark else "",
        )
        boxes = ["Score __ L __ R __" if visits < 4 else "__ L_ R_"] * visits
        rows.append(
            [play, where, part.exercise.name, *figures, *(b * part.counts_sides for b in boxes)]
        )
    fixed = np.cumsum([0, 44, 8, 29, 8, 10, 12]) * (0.8 if visits > 3 else 1)
    edges = MARGIN + np.r_[fixed[:-1], np.linspace(fixed[-1], page.width - 2 * MARGIN, visits + 1)]
    page.grid(edges, top, _ROW, rows)
    return top + _ROW * len(rows)
