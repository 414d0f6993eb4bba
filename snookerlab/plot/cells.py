"""Draws each practice task as a box on a printed page: a caption over a set-up diagram."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from snookerlab.common.geometry import Point, distance
from snookerlab.model.guides import guides
from snookerlab.model.names import kind_of
from snookerlab.model.pace import pace_word
from snookerlab.model.table import Table
from snookerlab.model.vocabulary import contact_word
from snookerlab.plot.diagrams import draw_contact, draw_tip
from snookerlab.plot.labels import label
from snookerlab.plot.paper import MARGIN, Page
from snookerlab.plot.paths import draw_path
from snookerlab.plot.table import close_in, crop, draw_ball, draw_table
from snookerlab.plot.tasks import draw_task_paths, extent
from snookerlab.plot.theme import FAINT, LETTERS, Theme
from snookerlab.training.drills.task import Task, caption_of

HOW_TO_MEASURE = (
    "“2 balls” is a gap that two would fill: to the cushion, or to a ball on the {}. "
    "Left and right are as seen from baulk."
)
_STRIP, _HEAD = 15.0, 8.0  # mm of room for the contact and tip diagrams, and for the caption
_LEAST_RADIUS = 1.3  # mm on paper; a smaller ball is drawn larger than life


def cells_a_page(task: Task) -> int:
    """How many tasks like this fit on a page: fewer if it has several pots, and so more balls."""
    return 4 if task.then else 8


def _placed(task: Task) -> dict[str, Point]:
    """The places to measure out: balls off their spots, and any paper target for the white."""
    table = task.position.table
    found = {ball: xy for ball, xy in task.position.items() if table.spots.get(ball) != xy}
    return found | (
        {"sheet": task.zone.centre} if task.zone and not task.zone.is_a_band(table) else {}
    )


def _needed(task: Task) -> list[Any]:
    table, points = task.position.table, list[Any](extent(task))
    for place in (place for name, place in _placed(task).items() if name != "sheet"):
        points += [[guide.to, guide.spot or guide.to] for guide in guides(table, place)]
    return points


def _diagram_size(width: float, height: float, scale: float) -> tuple[float, float]:
    if width > height:
        return width - 2 - _STRIP * scale, height - 1.5 - _HEAD * scale
    return width - 2, height - 1.5 - (1.5 * _HEAD + _STRIP) * scale


def _millimetres_a_metre(task: Task, width: float, height: float) -> float:
    across, up = np.diff(crop(task.position.table, _needed(task), width / height), axis=0)[0]
    return float(min(width / across, height / up))


def draw_cells(
    page: Page,
    cells: Sequence[tuple[str, Task]],
    top: float,
    bottom: float,
    theme: Theme,
    *,
    ticks: int = 0,
) -> None:
    """Draw the tasks between `top` and `bottom`, in as many columns as shows them largest."""
    room = page.width - 2 * MARGIN, bottom - top

    def size(across: int) -> tuple[float, float, float]:
        width, height = room[0] / across, room[1] / -(-len(cells) // across)
        return width, height, float(np.clip((width * height / 5200) ** 0.3, 1, 1.5))

    def merit(across: int) -> float:
        return sum(np.log(_millimetres_a_metre(t, *_diagram_size(*size(across)))) for _, t in cells)

    across = max(range(1 + (len(cells) > 3), min(len(cells), 4) + 1), key=merit)
    width, height, scale = size(across)
    for n, (name, task) in enumerate(cells):
        x, y = MARGIN + n % across * width, top + n // across * height
        page.frame(x, y, width, height, FAINT)
        _cell(page, name, task, (x, y, width, height), scale, theme, ticks)


def _cell(
    page: Page,
    name: str,
    task: Task,
    box: tuple[float, ...],
    scale: float,
    theme: Theme,
    ticks: int,
) -> None:
    (x, y, width, height), size = box, 7.3 * scale
    across, up = _diagram_size(width, height, scale)
    wide = width > height
    head = _HEAD * scale * (1 if wide else 1.5)
    page.fit(f"{name}. {caption_of(task)}", x + 1, y + 0.4, width - 2, head - 0.6, size, bold=True)
    draw_set_up(task, page.axes(x + 1, y + head, across, up), theme, across, up, 6.2 * scale)

    strip, result = _STRIP * scale, task.result
    contact = contact_word(result.contact.cut) if result.contact and not task.cushions else None
    captions = (
        "¾ ball" if contact == "three-quarter-ball" else contact or "any contact",
        pace_word(task.shot.speed, task.position.table),
    )
    for n, caption in enumerate(captions):
        left = x + across + 1.5 if wide else x + 1 + n * min(strip, across / 3)
        high = y + head + n * min(strip, up / 2.7) if wide else y + head + up + 1.2
        room = strip - 1 if wide else min(strip, across / 3)
        ax = page.axes(left, high, room, 0.55 * strip)
        if n:
            draw_tip(task.shot, ax, theme, table=task.position.table)
        else:
            draw_contact(result.contact, ax)
        ax.set_xlabel("")
        page.fit(
            caption,
            left + room / 2,
            high + 0.57 * strip,
            room,
            3.2 * scale,
            6.3 * scale,
            ha="center",
        )
    corner = x + width - 1.2, y + height - 1.2
    page.write(
        f"expect {task.chance:.0%}", corner[0], corner[1] - 6.5, 30, 6, ha="right", color=FAINT
    )
    for n in range(ticks):
        page.frame(corner[0] - 2.7 * (n + 1), corner[1] - 2.7, 2.7, 2.7)


def draw_set_up(
    task: Task, ax: Axes, theme: Theme, width: float, height: float, size: float
) -> None:
    """Draw where the task's balls go, in at most `width` by `height` millimetres of paper."""
    table, scale = task.position.table, _millimetres_a_metre(task, width, height)
    corners = crop(table, _needed(task), width / height)
    draw_table(table, ax, theme)
    close_in(ax, corners, theme, size)
    radius = max(table.ball_radius, _LEAST_RADIUS / scale)
    draw_task_paths(task, ax, theme, size, thin=0.6)
    for ball, place in task.position.items():
        draw_ball(ax, kind_of(ball) if "red" in ball else ball, place, radius, lettered=True)
    for colour, spot in table.spots.items():
        if min(distance(spot, list(task.position.values()))) > radius:
            words = f"{colour}\nspot" if scale > 45 else LETTERS[colour]
            ax.plot(*spot, "+", ms=3.5, mew=0.6, color=theme.on_cloth, scalex=False, scaley=False)
            label(
                ax, words, spot, theme, clear_of=0, needed=False, fontsize=0.8 * size, color=FAINT
            )
    for name, place in _placed(task).items():
        _draw_guides(table, name, place, ax, theme, radius, size)


def _draw_guides(
    table: Table, name: str, place: Point, ax: Axes, theme: Theme, radius: float, size: float
) -> None:
    colour, both = theme.strokes[2], guides(table, place)
    for guide in both if name != "sheet" else ():
        draw_path(ax, np.array([place, guide.to]), colour, lw=0.7)
        if guide.spot:
            draw_path(ax, np.array([guide.to, guide.spot]), colour, lw=0.7, ls=(0, (1, 1.5)))
    words = "\n".join(guide.label for guide in both[::-1])
    words = (
        f"{kind_of(name).upper()}\n{words}" if name != "sheet" else f"MIDDLE OF A4 SHEET\n{words}"
    )
    label(
        ax, words, place, theme, clear_of=1.1 * radius, color=colour, fontsize=size, linespacing=1
    )
