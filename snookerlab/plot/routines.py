"""A routine: its layout and marks, beside its rules."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase

from snookerlab.common.geometry import Floats
from snookerlab.plot.layout import wrapped
from snookerlab.plot.registry import page, picture
from snookerlab.plot.table import TABLE_SIZE, close_in, draw_ball, draw_position, note
from snookerlab.plot.theme import Theme
from snookerlab.training.routines import SCORINGS, Routine


@picture(Routine, TABLE_SIZE)
def draw_routine(routine: Routine, ax: Axes, theme: Theme) -> None:
    first, radius = routine.position, routine.table.ball_radius
    draw_position(first, ax, theme)
    for number, position in enumerate(routine.positions if len(routine.positions) > 1 else (), 1):
        for ball, place in position.items():
            if any(other.get(ball) != place for other in routine.positions):
                draw_ball(ax, ball, place, radius)
                note(ax, str(number), np.add(place, (-2.4 * radius, 0)), theme)


def routine_extent(routine: Routine) -> list[Floats]:
    """What a close-up should hold: the balls that are not on their spots."""
    spots = routine.table.spots
    moved = [xy for p in routine.positions for ball, xy in p.items() if spots.get(ball) != xy]
    around = np.array(moved or list(spots.values()))
    return [around - 0.25, around + 0.25]


@page(Routine, (8.6, 6.4))
def routine_page(routine: Routine, figure: FigureBase, theme: Theme) -> None:
    layout: Any = [["table", "close"], ["table", "text"]]
    axes = figure.subplot_mosaic(layout, width_ratios=(3.5, 5), height_ratios=(3.4, 1))
    draw_routine(routine, axes["table"], theme)
    draw_routine(routine, axes["close"], theme)
    close_in(axes["close"], routine.table, routine_extent(routine), shape=1.15)
    lines = [
        f"Score: {SCORINGS[routine.scoring]}.",
        *(f"Variation: {v}" for v in routine.variations),
    ]
    text = "\n".join(wrapped(line, 70) for line in lines)
    axes["text"].text(0, 1, text, va="top", linespacing=1.5)
    axes["text"].set_axis_off()
