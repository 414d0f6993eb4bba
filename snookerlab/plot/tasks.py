"""Draws a practice task on the table: the paths of the white and the ball, and any target area."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase
from matplotlib.patches import Rectangle

from snookerlab.common.geometry import Floats
from snookerlab.model.names import REDS
from snookerlab.plot.labels import label
from snookerlab.plot.paths import draw_path, stroke_page
from snookerlab.plot.table import (
    HEAT,
    close_in,
    crop,
    draw_balls,
    draw_outline,
    draw_position,
    draw_table,
)
from snookerlab.plot.theme import Theme
from snookerlab.training.drills.drill import Drill
from snookerlab.training.drills.task import Task

_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")


def follows_the_white(task: Task) -> bool:
    """Whether it matters where the white goes after the contact."""
    return bool(task.zone or task.then or task.cannon or not task.pocket)


def draw_task_paths(task: Task, ax: Axes, theme: Theme, size: float = 8.5, thin: float = 1) -> None:
    """Draw the paths and any target zone. For a plain pot, the white's path stops at contact."""
    result, radius = task.result, task.position.table.ball_radius
    white, ball = result.path(), result.path(task.ball)
    if task.pocket and not follows_the_white(task) and result.contact:
        white = np.array([white[0], result.contact.ghost])
    elif "white" in result.final:
        draw_outline(ax, white[-1], radius, theme.path)
    draw_path(ax, white, theme.path, lw=1.4 * thin, gid="white")
    ball = ball[:1] if task.cushions else ball
    style: dict[str, Any] = {"lw": 1.4 * thin, "ls": "--" if theme.lettered else "-"}
    draw_path(ax, ball, theme.trail(task.ball), **style)
    if zone := task.zone:
        across = zone.right - zone.left, zone.high - zone.low
        ax.add_artist(Rectangle(zone[:2], *across, fc=theme.light, alpha=theme.coat, zorder=HEAT))
        ax.add_artist(Rectangle(zone[:2], *across, fill=False, ec=theme.light, lw=0.6, zorder=HEAT))
    order = (task.ball, *task.then) if task.then else ()
    for name in dict.fromkeys(order):
        turns = ", ".join(_ORDINALS[n] for n, each in enumerate(order) if each == name)
        label(
            ax,
            turns,
            task.position[name],
            theme,
            clear_of=1.5 * radius,
            weight="bold",
            fontsize=1.1 * size,
        )


def draw_task(task: Task, ax: Axes, theme: Theme) -> None:
    draw_position(task.position, ax, theme)
    draw_task_paths(task, ax, theme)


def draw_drill(drill: Drill, ax: Axes, theme: Theme) -> None:
    """Draw each task's white, numbered, with its line to the object ball and that ball's path."""
    draw_table(drill.table, ax, theme)
    radius = drill.table.ball_radius
    for number, task in enumerate(drill.tasks, 1):
        white = task.position["white"]
        draw_balls(task.position, ax, theme)
        draw_path(ax, np.array([white, task.position[task.ball]]), theme.path, lw=0.8)
        if task.pocket:
            draw_path(ax, task.result.path(task.ball), theme.trail(task.ball), lw=0.8)
        label(ax, str(number), white, theme, clear_of=radius, weight="bold")


def extent(task: Task) -> list[Floats]:
    """The points that a picture of the task must include: its balls, paths and target area."""
    zone = [np.reshape(task.zone, (2, 2))] if task.zone else []
    whole = follows_the_white(task)
    reds = [ball for ball in task.position if ball in REDS]
    balls = np.array([task.position[ball] for ball in ("white", *task.then, *reds)])
    return [
        task.result.path("white")[: None if whole else 1],
        task.result.path(task.ball)[: 1 if task.cushions else None],
        balls,
        *zone,
    ]


def task_page(task: Task, figure: FigureBase, theme: Theme) -> None:
    table, close = stroke_page(task.result, figure, theme)
    draw_task(task, table, theme)
    draw_task(task, close, theme)
    close_in(close, crop(task.position.table, extent(task), 1.1), theme)
