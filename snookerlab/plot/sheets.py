"""Printable instruction and score sheets for practice drills and routines."""

import io
from collections.abc import Sequence
from functools import partial

import numpy as np
import segno
from PIL import Image

from snookerlab.common import files
from snookerlab.common.display import sentences_of
from snookerlab.players.player import player_words
from snookerlab.plot.cells import HOW_TO_MEASURE, cells_a_page, draw_cells
from snookerlab.plot.paper import MARGIN, Page, depth, printed
from snookerlab.plot.routines import draw_routine, routine_corners
from snookerlab.plot.style import PRINT_DPI, picture_format
from snookerlab.plot.table import close_in
from snookerlab.plot.theme import Theme, as_theme
from snookerlab.training.drills.drill import Drill
from snookerlab.training.routines import SCORINGS, Routine

_A_LARGE_PAGE = 2
_DAYS, _ROW = 4, 5.6  # rows of score boxes, and the height of each
_MODULE = 0.33  # mm; about the least square of a QR code that a phone reads from paper
_LONGEST_QR = 2900  # the most characters that are put in a QR code


def write_drill(drill: Drill, path: files.FilePath, paper: str, large: bool, theme: Theme) -> None:
    kind = picture_format(path)
    files.write_whole(path, drill_sheet(drill, paper, large, theme, kind, PRINT_DPI * 3 // 2))


def drill_sheet(drill: Drill, paper: str, large: bool, theme: Theme, kind: str, dpi: int) -> bytes:
    step, numbers = (
        _A_LARGE_PAGE if large else cells_a_page(drill.tasks[0]),
        range(1, len(drill.tasks) + 1),
    )
    draws = [
        partial(_drill_page, drill, numbers[first : first + step], theme)
        for first in range(0, len(numbers), step)
    ]
    return printed(draws, paper, kind, dpi, {"Title": drill.title, "Subject": drill.code})


def preview(drill: Drill) -> bytes:
    """The drill's sheet as a PNG for the screen, with a palette to keep notebooks small."""
    sheet, buffer = drill_sheet(drill, "A4", False, as_theme("print"), "png", 120), io.BytesIO()
    Image.open(io.BytesIO(sheet)).convert("RGB").quantize(96).save(buffer, "PNG")
    return buffer.getvalue()


def routine_sheet(routine: Routine, paper: str, kind: str) -> bytes:
    return printed([partial(_routine_page, routine)], paper, kind, PRINT_DPI)


def write_routine(routine: Routine, path: files.FilePath, paper: str) -> None:
    files.write_whole(path, routine_sheet(routine, paper, picture_format(path)))


def _heading(page: Page, title: str, paragraphs: Sequence[str]) -> float:
    width = page.width - 2 * MARGIN
    y = page.write(title, MARGIN, MARGIN - 1, width - 106, 15, bold=True)
    blanks = "Name ______________________   Date ___________   Table ________"
    page.write(blanks, page.width - MARGIN, MARGIN + 1.5, 110, 8.5, ha="right")
    for text in filter(None, paragraphs):
        y = page.write(text, MARGIN, y + 0.4, width, 8.5)
    return y + 1.5


def _footing(page: Page, columns: Sequence[str], paragraphs: Sequence[str], code: str) -> float:
    """Draw the footer of score boxes, small print and QR code, and return the y of its top."""
    squares = np.zeros((0, 0))
    if 0 < len(code) <= _LONGEST_QR:
        squares = np.array(segno.make_qr(code, error="l").matrix)
    side, boxes = _MODULE * len(squares), 82.0
    room = page.width - 2 * MARGIN - boxes - side - 9
    top = page.height - MARGIN + 1 - max((_DAYS + 1) * _ROW, depth(paragraphs, room, 6.5), side)
    edges = MARGIN + np.r_[0, np.linspace(15, boxes - 11, len(columns) + 1), boxes]
    page.grid(edges, top, _ROW, [["Date", *columns, "Total"], *[[""] * (len(columns) + 2)] * _DAYS])
    y = top - 0.5
    for text in paragraphs:
        y = page.write(text, MARGIN + boxes + 2.5, y, room, 6.5)
    if side:
        ax = page.axes(page.width - MARGIN - side, top, side, side)
        ax.imshow(squares, "binary", interpolation="none")
        ax.set_axis_off()
    return top - 2.5


def _drill_page(drill: Drill, numbers: range, theme: Theme, page: Page) -> None:
    tasks = [drill.tasks[number - 1] for number in numbers]
    top = _heading(
        page,
        drill.title,
        [
            f"{drill.purpose} {drill.rules}",
            HOW_TO_MEASURE.format("dotted line"),
            *sentences_of(drill)[1:],
        ],
    )
    easier, harder = "move the white a ball or two nearer", "move it two balls further back"
    if any(task.then for task in tasks):
        easier, harder = "move the white by hand once", "use no cushion"
    elif any(task.leave or task.cannon for task in tasks):
        easier, harder = "put the white wherever you like", "score only for two in a row"
    elif any(task.zone for task in tasks):
        easier, harder = "count a white within two balls of the sheet", "fold the sheet in half"
    elif not tasks[0].pocket:
        easier, harder = "take any route", "leave no pot as well"
    small_print = [
        f"Easier: {easier}. Harder: {harder}. Mirror image: swap left and right.",
        f"For {player_words(drill.player)} on the {drill.table.name} table. "
        f'In the log, write "{drill.name}".'
        + " The QR code rebuilds it."
        * (len(drill.code) <= _LONGEST_QR),
    ]
    columns = [str(n) for n in (range(1, drill.out_of + 1) if drill.ladder else numbers)]
    bottom = _footing(page, columns, small_print, drill.code)
    draw_cells(page, list(zip(map(str, numbers), tasks, strict=True)), top, bottom, theme)


def _routine_page(routine: Routine, page: Page) -> None:
    theme, width = as_theme("print"), page.width - 2 * MARGIN
    top = _heading(page, routine.name, [" ".join(sentences_of(routine)[1:])])
    small_print = [
        f"Score: {SCORINGS[routine.scoring]}.",
        *(f"Variation: {v}" for v in routine.variations[:6]),
        HOW_TO_MEASURE.format("line"),
        f'In the log, write "{routine.name}".',
    ]
    bottom = _footing(page, [str(n) for n in range(1, 11)], small_print, "")
    corners = routine_corners(routine)
    across, up = corners[1] - corners[0]
    # The words go under a wide diagram, and beside a tall one.
    if up < across:
        picture = width, width * up / across
        words = MARGIN, top + picture[1] + 3, width, bottom - top - picture[1] - 3
    else:
        picture = min((bottom - top) * across / up, 0.68 * width), bottom - top
        words = MARGIN + picture[0] + 4, top, width - picture[0] - 4, bottom - top
    ax = page.axes(MARGIN, top, *picture)
    draw_routine(routine, ax, theme)
    close_in(ax, corners, theme)
    ax.set_anchor("NW")
    page.fit(routine.setting_up, *words, 10.5)
