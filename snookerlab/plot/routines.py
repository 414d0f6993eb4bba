"""Draws a practice routine: where its balls go, beside its rules."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase

from snookerlab.common.geometry import Floats, Point
from snookerlab.plot.labels import label
from snookerlab.plot.layout import wrapped
from snookerlab.plot.paths import draw_path
from snookerlab.plot.table import close_in, crop, draw_ball, draw_position
from snookerlab.plot.theme import Theme
from snookerlab.training.routines import SCORINGS, Routine, pots_of


def draw_routine(routine: Routine, ax: Axes, theme: Theme, size: float = 8.5) -> None:
    first, radius = routine.position, routine.table.ball_radius
    draw_position(first, ax, theme)
    marks: dict[tuple[str, Point], list[int]] = {}
    for number, position in enumerate(routine.positions, 1):
        for ball, place in position.items():
            if any(other.get(ball) != place for other in routine.positions):
                marks.setdefault((ball, (round(place[0], 2), round(place[1], 2))), []).append(
                    number
                )
    for (ball, _), numbers in marks.items():
        place = routine.positions[numbers[0] - 1][ball]
        if first.get(ball) != place:
            draw_ball(ax, ball, place, radius, lettered=theme.lettered)
        label(
            ax,
            ", ".join(map(str, numbers)),
            place,
            theme,
            clear_of=radius,
            weight="bold",
            fontsize=size,
        )
    for pot in {(m.place, m.pocket): m for m in pots_of(routine)}.values():
        pocket = routine.table.pockets[pot.pocket_index].origin
        draw_path(ax, np.array([pot.place, pocket]), theme.trail(pot.ball), lw=0.8, ls="--")


def routine_corners(routine: Routine) -> Floats:
    """The corners of a full-width crop round the pockets used and any balls off their spots."""
    table = routine.table
    moved = [xy for p in routine.positions for ball, xy in p.items() if table.spots.get(ball) != xy]
    pots = pots_of(routine)
    moved += [table.pockets[pot.pocket_index].origin for pot in pots]
    if routine.scoring not in ("break", "run") and not pots:
        moved += [(0, 0), (0, table.length)]
    moved += [(0, table.length)]
    around = np.array(moved if len(moved) > 1 else [*moved, *table.spots.values()])
    return crop(table, [around - 0.1, around + 0.1])


def routine_page(routine: Routine, figure: FigureBase, theme: Theme) -> None:
    axes = figure.subplot_mosaic([["table", "text"]], width_ratios=(1.45, 1))
    draw_routine(routine, axes["table"], theme)
    close_in(axes["table"], routine_corners(routine), theme)
    lines = [
        *routine.setting_up[:6],
        f"Score: {SCORINGS[routine.scoring]}.",
        *(f"Variation: {v}" for v in routine.variations[:4]),
    ]
    text = "\n\n".join(wrapped(line[:160], 46) for line in lines)
    axes["text"].text(0, 0.5, text, va="center", fontsize=8.5, linespacing=1.15)
    axes["text"].set_axis_off()
