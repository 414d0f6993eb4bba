"""A drill's task on the table: both paths, the pocket and the zone."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase
from matplotlib.patches import Rectangle

from snookerlab.common.geometry import Floats, heading
from snookerlab.model.position import Position
from snookerlab.plot.paths import draw_result, draw_stroke
from snookerlab.plot.registry import page, picture
from snookerlab.plot.table import HEAT, PATHS, TABLE_SIZE, close_in, draw_balls, draw_table, note
from snookerlab.plot.theme import Theme, ball_colour, ball_letter
from snookerlab.training.drills.drill import Drill
from snookerlab.training.drills.task import Task


@picture(Task, TABLE_SIZE)
def draw_task(task: Task, ax: Axes, theme: Theme) -> None:
    draw_result(task.result, ax, theme)
    if zone := task.zone:
        size = zone.right - zone.left, zone.high - zone.low
        style: dict[str, Any] = {
            "fc": (0.5, 0.5, 0.5, 0.3) if theme.lettered else (1, 1, 1, 0.3),
            "lw": 0.6,
        }
        ax.add_patch(Rectangle(zone[:2], *size, ec=theme.on_cloth, zorder=HEAT, **style))


@picture(Drill, TABLE_SIZE)
def draw_drill(drill: Drill, ax: Axes, theme: Theme) -> None:
    """Every task's white, numbered, with its line to the ball and the ball's path."""
    draw_table(drill.table, ax, theme)
    radius = drill.table.ball_radius
    for number, task in enumerate(drill.tasks, 1):
        white = task.position["white"]
        line: dict[str, Any] = {"lw": 0.8, "zorder": PATHS}
        draw_balls(task.position, ax, theme)
        ax.plot(*np.transpose([white, task.position[task.ball]]), color=theme.on_cloth, **line)
        if task.pocket:
            ax.plot(*task.result.path(task.ball).T, color=ball_colour(task.ball), **line)
        note(ax, str(number), white - 3 * radius * heading(task.shot.aim), theme)


def extent(task: Task) -> list[Floats]:
    """What a picture of the task must hold."""
    zone = [np.reshape(task.zone, (2, 2))] if task.zone else []
    return [task.result.path("white"), task.result.path(task.ball), *zone]


def label_balls(
    position: Position, paths: dict[str, Floats], ax: Axes, theme: Theme, size: float
) -> None:
    """Letters beside the balls and clear of their paths, where the balls are too small for them."""
    points_a_metre = (
        ax.get_position().height
        * ax.figure.bbox.height
        / np.ptp(ax.get_ylim())
        * 72
        / ax.figure.dpi
    )
    reach = position.table.ball_radius + 0.75 * size / points_a_metre
    lines = [np.linspace(path[:-1], path[1:], 60).reshape(-1, 2) for path in paths.values()]
    taken = np.vstack([*lines, list(position.values())])
    low, high = np.transpose([ax.get_xlim(), ax.get_ylim()])
    reds = sum(ball.startswith("red") for ball in position)
    for ball, place in position.items():
        if ball.startswith("red") and reds > 1 and ball not in paths:
            continue
        around = place + reach * heading(np.arange(180, 540, 30))
        room = np.minimum(np.hypot(*(around[:, None] - taken).T).min(axis=0), 0.95 * reach)
        room -= 9 * ((around < low + reach / 2) | (around > high - reach / 2)).any(axis=1)
        spot = around[room.argmax()]
        text = "R" if ball.startswith("red") else ball_letter(ball)
        note(
            ax, text, spot, theme, fontsize=size * (1 if ball in paths else 0.75), fontweight="bold"
        )
        taken = np.vstack([taken, spot])


@page(Task, (8.6, 6.0))
def task_page(task: Task, figure: FigureBase, theme: Theme) -> None:
    axes = figure.subplot_mosaic(
        [["table", "close", "close"], ["table", "contact", "tip"]],
        width_ratios=(3.5, 3, 2),
        height_ratios=(3.6, 1),
    )
    draw_task(task, axes["table"], theme)
    draw_task(task, axes["close"], theme)
    close_in(axes["close"], task.position.table, extent(task), shape=1.1)
    draw_stroke(task.result, axes["contact"], axes["tip"], theme)
