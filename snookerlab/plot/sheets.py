"""The sheets that go to the table: a drill's and a routine's."""

import io
from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from PIL import Image

from snookerlab.common import files
from snookerlab.common.text import percent
from snookerlab.model.vocabulary import contact_word, pace_word, tip_words
from snookerlab.players.player import player_words
from snookerlab.plot import pages
from snookerlab.plot.diagrams import draw_contact, draw_tip
from snookerlab.plot.paper import MARGIN, Page, depth, printed
from snookerlab.plot.routines import draw_routine, routine_extent
from snookerlab.plot.table import LABELS, close_in, draw_table
from snookerlab.plot.tasks import draw_task, extent, label_balls
from snookerlab.plot.theme import FAINT, INK, Theme, as_theme
from snookerlab.training.drills.drill import Drill
from snookerlab.training.drills.task import Task
from snookerlab.training.routines import SCORINGS, Routine

_A_PAGE, _A_LARGE_PAGE = 8, 2
_DAYS, _ROW = 4, 5.2  # rows of score boxes, and the height of each
_SMALLEST = 5.5  # points
_HOW_TO_MEASURE = (
    "Left and right are as seen from baulk. Balls are gaps, edge to edge; mm are from the cushions "
    "to the centre."
)


def write_drill(
    drill: Drill, path: files.FilePath, paper: str, large: bool, theme: str = "print"
) -> None:
    files.write_whole(
        path, drill_sheet(drill, paper, large, theme, pages.picture_format(path), pages.PRINT_DPI)
    )


def drill_sheet(drill: Drill, paper: str, large: bool, theme: str, kind: str, dpi: int) -> bytes:
    step = _A_LARGE_PAGE if large or len(drill.tasks) <= _A_LARGE_PAGE else _A_PAGE
    numbers = range(1, len(drill.tasks) + 1)
    draws = [
        partial(_drill_page, drill, numbers[first : first + step], step, as_theme(theme))
        for first in range(0, len(numbers), step)
    ]
    with pages.house_style():
        return printed(draws, paper, kind, dpi)


def preview(drill: Drill) -> bytes:
    """For the screen. A sheet has few colours, and a palette keeps a notebook small."""
    sheet, buffer = drill_sheet(drill, "A4", False, "print", "png", 110), io.BytesIO()
    Image.open(io.BytesIO(sheet)).convert("RGB").quantize(96).save(buffer, "PNG")
    return buffer.getvalue()


def write_routine(routine: Routine, path: files.FilePath, paper: str) -> None:
    with pages.house_style():
        sheet = printed(
            [partial(_routine_page, routine)], paper, pages.picture_format(path), pages.PRINT_DPI
        )
    files.write_whole(path, sheet)


def _heading(page: Page, title: str, paragraphs: Sequence[str]) -> float:
    width = page.width - 2 * MARGIN
    y = page.write(title, MARGIN, MARGIN - 1, width - 106, 15, bold=True)
    blanks = "Name ______________________   Date ___________   Table ________"
    page.write(blanks, page.width - MARGIN, MARGIN + 1.5, 110, 8.5, ha="right")
    for text in filter(None, paragraphs):
        y = page.write(text, MARGIN, y + 0.4, width, 8.5)
    return y + 1.5


def _footing(page: Page, columns: Sequence[str], paragraphs: Sequence[str], code: str) -> float:
    """Score boxes beside the small print, over the code. Gives the y of its top."""
    width, boxes = page.width - 2 * MARGIN, 100.0
    bottom = page.height - MARGIN + 1 - (depth([code], width, 5) if code else 0)
    page.write(code, MARGIN, bottom, width, 5, color=FAINT)
    top = bottom - 1 - max((_DAYS + 1) * _ROW, depth(paragraphs, width - boxes - 3, 7))
    edges = MARGIN + np.r_[0, np.linspace(18, boxes - 12, len(columns) + 1), boxes]
    for x, size, text in zip(edges, np.diff(edges), ["Date", *columns, "Total"], strict=False):
        page.write(text, x + size / 2, top + 0.8, size, 8, ha="center")
        for row in range(_DAYS + 1):
            page.frame(x, top + row * _ROW, size, _ROW)
    y = top - 0.5
    for text in paragraphs:
        y = page.write(text, MARGIN + boxes + 3, y, width - boxes - 3, 7)
    return top - 1.5


def _drill_page(drill: Drill, numbers: range, step: int, theme: Theme, page: Page) -> None:
    tasks = [drill.tasks[number - 1] for number in numbers]
    sheet = any(task.zone and not task.zone.is_a_band(drill.table) for task in tasks)
    top = _heading(
        page,
        drill.name,
        [
            f"{drill.purpose} {drill.rules}",
            drill._shortfall,
        ],
    )
    easier, harder = "move the white a ball or two nearer", "move it two balls further back"
    if any(task.zone for task in tasks):
        easier, harder = "count a white within two balls of the zone", "halve the zone"
    elif not tasks[0].pocket:
        easier, harder = "take any route", "leave no pot as well"
    small_print = [
        f"Easier: {easier}. Harder: {harder}. Mirror image: swap left and right, and yellow and "
        "green.",
        _HOW_TO_MEASURE + " The sheet is A4, lying along the table." * sheet,
        f"Made for {player_words(drill.player)} on the {drill.table.name} table. "
        f'In the log, write "{drill.name}". The code below rebuilds it.',
    ]
    columns = [str(n) for n in (range(1, drill.out_of + 1) if drill.ladder else numbers)]
    bottom = _footing(page, columns, small_print, drill.code)
    across = 2 if step == _A_PAGE else 1
    rows = max(-(-len(tasks) // across), 3 if across == 2 else 2)
    width, height = (page.width - 2 * MARGIN) / across, (bottom - top) / rows
    for n, (number, task) in enumerate(zip(numbers, tasks, strict=True)):
        box = MARGIN + n % across * width, top + n // across * height, width, height
        page.frame(*box, FAINT)
        _task_cell(page, task, number, box, 2 / across, theme)


def _task_cell(
    page: Page, task: Task, number: int, box: tuple[float, ...], scale: float, theme: Theme
) -> None:
    x, y, width, height = box
    pad, table, result = 1.2 * scale, task.position.table, task.result
    said = [*task.setting_up, task.stroke]
    picture = width * (0.41 if sum(map(len, said)) > 190 else 0.47)
    ax = page.axes(x + pad, y + pad, picture, height - 2 * pad)
    draw_task(task, ax, theme)
    close_in(ax, table, extent(task), shape=picture / (height - 2 * pad))
    ax.apply_aspect()
    for line in ax.lines:
        line.set_linewidth(0.6 * scale * line.get_linewidth())
    paths = {ball: result.path(ball) for ball in ("white", task.ball)}
    label_balls(task.position, paths, ax, theme, 6.5 * scale)

    left = x + picture + 2.2 * pad
    room, strip, size = x + width - pad - left, 12.5 * scale, 8 * min(scale, 1.5)
    goal = f"{number}. {task.goal} ({percent(task.chance)})"
    while (
        size > _SMALLEST
        and depth([goal], room, 1.15 * size) + depth(said, room, size) > height - strip - 2 * pad
    ):
        size -= 0.25
    below = page.write(goal, left, y + 0.5 * pad, room, size, bold=True)
    for text in said:
        below = page.write(text, left, below, room, size)

    strip = float(np.clip(y + height - below - 1.5 * pad, strip, 1.3 * strip))
    low = y + height - strip - 0.5 * pad
    _locator(page.axes(left, low, 0.55 * strip, strip), ax, task, theme)
    contact, tip = (
        page.axes(left + share * room, low, 0.3 * room, 0.56 * strip) for share in (0.21, 0.64)
    )
    draw_contact(result.contact, contact)
    draw_tip(task.shot, tip, theme)
    captions = (
        contact_word(result.contact.cut).replace("three-quarter-", "¾ ")
        if result.contact and not task.cushions
        else "any contact",
        f"{tip_words(task.shot.side, task.shot.top)}, {pace_word(task.shot.speed)}",
    )
    for diagram, share, wide, caption in zip(
        (contact, tip), (0.36, 0.79), (0.34, 0.46), captions, strict=True
    ):
        diagram.set_xlabel("")
        page.write(
            caption,
            left + share * room,
            low + 0.57 * strip,
            wide * room,
            6 * min(scale, 1.6),
            ha="center",
        )


def _locator(ax: Axes, close_up: Axes, task: Task, theme: Theme) -> None:
    """The whole table, with the part that the close-up shows."""
    table = task.position.table
    draw_table(table, ax, theme)
    for line in ax.lines:
        line.set(linewidth=0.4, markersize=1)
    (left, right), (low, high) = close_up.get_xlim(), close_up.get_ylim()
    ax.add_patch(
        Rectangle(
            (left, low),
            right - left,
            high - low,
            fc=(0, 0, 0, 0.15),
            ec=INK,
            lw=0.7,
            zorder=LABELS,
            clip_on=False,
        )
    )


def _routine_page(routine: Routine, page: Page) -> None:
    theme, table = as_theme("print"), routine.table
    top = _heading(page, routine.name, [routine.words.removeprefix(f"{routine.name}.").strip()])
    small_print = [
        f"Score: {SCORINGS[routine.scoring]}.",
        *(f"Variation: {v}" for v in routine.variations[:6]),
    ]
    small_print += [_HOW_TO_MEASURE, f'In the log, write "{routine.name}".']
    bottom = _footing(page, [str(n) for n in range(1, 11)], small_print, "")
    draw_routine(routine, page.axes(MARGIN, top, 100, bottom - top), theme)
    left, room = MARGIN + 103, page.width - 2 * MARGIN - 103
    close = page.axes(left, top, room, room)
    draw_routine(routine, close, theme)
    close_in(close, table, routine_extent(routine))
    said = routine.setting_up
    y, size = top + room + 2, 10.0
    while size > 4 and depth(said, room, size) > bottom - y:
        size -= 0.25
    for text in said:
        y = page.write(text, left, y, room, size)
