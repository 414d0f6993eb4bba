"""Draws each practice task as a box on a printed page: from above, down the cue, and in words."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from scipy import spatial

from snookerlab.common.geometry import distance
from snookerlab.model.guides import guides
from snookerlab.model.names import kind_of
from snookerlab.model.pace import pace_word
from snookerlab.plot.cue_view import draw_cue_view
from snookerlab.plot.diagrams import draw_contact, draw_tip
from snookerlab.plot.labels import label
from snookerlab.plot.paper import MARGIN, Page, depth
from snookerlab.plot.paths import draw_path
from snookerlab.plot.table import close_in, crop, draw_ball, draw_table
from snookerlab.plot.tasks import draw_task_paths, extent
from snookerlab.plot.theme import FAINT, LETTERS, Theme
from snookerlab.training.drills.task import Task
from snookerlab.training.drills.task_words import hint_for, measured_balls

HOW_TO_MEASURE = (
    "“2 balls” means a gap as wide as two balls. Measure it from the cushion, or from the edge of "
    "a spare ball put on the {}. In a set-up, left and right are as seen from baulk."
)
_STRIP, _EDGE = 9.0, 1.2  # mm of room for the contact and tip diagrams, and round a box's contents
_CAPTION, _WORDS = 7.2, 6.4  # points
_LEAST_RADIUS = 1.2  # mm on paper; a smaller ball is drawn larger than life


class Box(NamedTuple):
    """Part of a page, in millimetres from its top left corner."""

    x: float
    y: float
    width: float
    height: float


def cells_a_page(task: Task) -> int:
    """How many tasks like this fit on a page: fewer if it has several pots, and so more balls."""
    return 4 if task.then else 8


def _needed(task: Task) -> list[Any]:
    table, points = task.position.table, list[Any](extent(task))
    for ball in measured_balls(task):
        points += [[each.to, each.spot or each.to] for each in guides(table, task.position[ball])]
    return points


def _millimetres_a_metre(task: Task, box: Box) -> float:
    corners = crop(task.position.table, _needed(task), box.width / box.height)
    return float(min(box[2:] / np.diff(corners, axis=0)[0]))


def _set_up_words(task: Task) -> list[str]:
    """A line for each ball that is measured out. The balls on their spots share the first."""
    lines = list(task.setting_up)
    while len(lines) > 1 and ":" not in lines[0]:
        lines[:2] = [" ".join(lines[:2])]
    return lines


def _layout(caption: str, task: Task, cell: Box, scale: float) -> tuple[Box, Box, Box, Box]:
    """The boxes for the plan, the view down the cue, the strip of diagrams, and the set-up."""
    x, width, strip = cell.x + _EDGE, cell.width - 2 * _EDGE, _STRIP * scale
    top = cell.y + _EDGE + depth([caption], 0.97 * width, _CAPTION * scale, bold=True)
    deep = min(depth(_set_up_words(task), 0.97 * width, _WORDS * scale), 0.3 * cell.height)
    words = Box(x, cell.y + cell.height - 0.7 - deep, width, deep)
    height = words.y - top - 0.6
    if width > 1.1 * height:
        plan = Box(x, top, 0.55 * width - _EDGE, height)
        view = Box(x + 0.55 * width, top, 0.45 * width, min(height - strip - 1, 0.32 * width))
    else:
        high = min(0.42 * width, 0.28 * height)
        plan = Box(x, top, width, height - strip - high - 2)
        view = Box(x, top + plan.height + 1, width, high)
    return plan, view, Box(view.x, view.y + view.height + 1, view.width, strip), words


def draw_cells(
    page: Page, cells: Sequence[tuple[str, Task]], top: float, bottom: float, theme: Theme
) -> None:
    """Draw the tasks between `top` and `bottom`, in as many columns as shows them largest."""
    captions = [f"{name}. {task.goal}" for name, task in cells]
    tasks = [task for _, task in cells]

    def boxes(across: int) -> tuple[list[Box], float]:
        width = (page.width - 2 * MARGIN) / across
        height = min((bottom - top) / -(-len(cells) // across), 130)
        scale = float(np.clip((width * height / 5000) ** 0.25, 1, 1.4))
        places = [divmod(n, across) for n in range(len(cells))]
        return [Box(MARGIN + c * width, top + r * height, width, height) for r, c in places], scale

    def merit(across: int) -> float:
        each, scale = boxes(across)
        plans = [_layout(*cell, scale)[0] for cell in zip(captions, tasks, each, strict=True)]
        if min(plan.height for plan in plans) < 10:
            return -np.inf
        return sum(np.log(_millimetres_a_metre(*pair)) for pair in zip(tasks, plans, strict=True))

    each, scale = boxes(max(range(1 + (len(cells) > 3), min(len(cells), 4) + 1), key=merit))
    for caption, task, cell in zip(captions, tasks, each, strict=True):
        page.frame(*cell, FAINT)
        _cell(page, caption, task, cell, scale, theme)


def _cell(page: Page, caption: str, task: Task, cell: Box, scale: float, theme: Theme) -> None:
    plan, view, strip, words = _layout(caption, task, cell, scale)
    page.write(caption, words.x, cell.y + 0.5, 0.97 * words.width, _CAPTION * scale, bold=True)
    page.fit(
        _set_up_words(task),
        words.x,
        words.y,
        0.97 * words.width,
        words.height + 0.1,
        _WORDS * scale,
    )
    draw_set_up(task, page.axes(*plan), theme, plan, _WORDS * scale)
    draw_cue_view(task.result, page.axes(*view), theme, view.width / view.height, small=True)

    side = 0.8 * strip.height
    tip = page.axes(strip.x, strip.y, side, side)
    draw_tip(task.shot, tip, theme, table=task.position.table)
    diagrams, left = [tip], strip.x + side + 0.5
    if task.result.contact and not task.cushions:
        diagrams.append(page.axes(left, strip.y, 1.5 * side, side))
        draw_contact(task.result.contact, diagrams[-1])
        left += 1.5 * side + 0.5
    for ax in diagrams:
        ax.set_axis_off()
    pace = pace_word(task.shot.speed, task.position.table)
    hint = f"{hint_for(task)}, {pace}. Expect {round(20 * task.chance) / 20:.0%}."
    room = strip.x + strip.width - left - _EDGE
    page.fit(hint, left, strip.y - 0.6, room, strip.height + 0.6, _WORDS * scale)


def draw_set_up(task: Task, ax: Axes, theme: Theme, box: Box, size: float) -> None:
    """Draw where the task's balls go, with lines to whatever each is measured from."""
    table, scale = task.position.table, _millimetres_a_metre(task, box)
    draw_table(table, ax, theme)
    close_in(ax, crop(table, _needed(task), box.width / box.height), theme, size)
    # Balls are drawn larger than life only so far as a gap between two of them still shows.
    nearest = spatial.distance.pdist(list(task.position.values())).min()
    radius = max(table.ball_radius, min(_LEAST_RADIUS / scale, 0.35 * nearest))
    draw_task_paths(task, ax, theme, size, thin=0.6)
    for ball, place in task.position.items():
        draw_ball(ax, kind_of(ball) if "red" in ball else ball, place, radius, lettered=True)
    for colour, spot in table.spots.items():
        if min(distance(spot, list(task.position.values()))) > radius:
            ax.plot(*spot, "+", ms=3.5, mew=0.6, color=theme.on_cloth, scalex=False, scaley=False)
            words = f"{colour}\nspot" if scale > 45 else LETTERS[colour]
            style: dict[str, Any] = {"fontsize": 0.8 * size, "color": FAINT}
            label(ax, words, spot, theme, clear_of=0, needed=False, **style)
    for ball in measured_balls(task):
        place, colour = task.position[ball], theme.strokes[2]
        for guide in guides(table, place):
            draw_path(ax, np.array([place, guide.to]), colour, lw=0.5)
            if guide.spot:
                draw_path(ax, np.array([guide.to, guide.spot]), colour, lw=0.6, ls=(0, (1, 1.5)))
