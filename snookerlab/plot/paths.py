"""The paths of one shot, and the finishes of many."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase

from snookerlab.analysis.potting.pot_chance import Chance
from snookerlab.common.geometry import Floats
from snookerlab.physics.batch import Batch
from snookerlab.physics.result import Result
from snookerlab.players.player import player_words
from snookerlab.plot.diagrams import draw_contact, draw_tip
from snookerlab.plot.registry import page, picture
from snookerlab.plot.table import PATHS, TABLE_SIZE, close_in, draw_outline, draw_position
from snookerlab.plot.theme import Theme, ball_colour

_MOST_DOTS = 20_000


def draw_white_path(result: Result, ax: Axes, colour: Any, **style: Any) -> None:
    """The white's path, ending in a ring where it stops or a cross where it goes in-off."""
    path = result.path("white")
    ax.plot(*path.T, color=colour, zorder=PATHS, **{"lw": 1.3, **style})
    if "white" in result.potted:
        ax.plot(*path[-1], "x", color=colour, ms=7, mew=1.6, zorder=PATHS)
    else:
        draw_outline(ax, path[-1], result.position.table.ball_radius, colour)


def draw_object_paths(result: Result, ax: Axes, theme: Theme) -> None:
    radius = result.position.table.ball_radius
    for ball in result.position:
        path = result.path(ball)
        if ball != "white" and np.ptp(path, axis=0).max() > 0.001:
            width = 1.3 if ball == result.first_hit else 0.7
            dashes = "--" if theme.lettered else "-"
            ax.plot(*path.T, color=ball_colour(ball), lw=width, ls=dashes, zorder=PATHS)
            if ball not in result.potted:
                draw_outline(ax, path[-1], radius, ball_colour(ball))
    if result.contact:
        draw_outline(ax, result.contact.ghost, radius, theme.on_cloth, (0, (2, 1.2)))


@picture(Result, TABLE_SIZE)
def draw_result(result: Result, ax: Axes, theme: Theme, *, lettered: bool = False) -> None:
    draw_position(result.position, ax, theme, lettered=lettered)
    draw_object_paths(result, ax, theme)
    draw_white_path(result, ax, theme.on_cloth)


def action(result: Result) -> list[Floats]:
    """What a close-up should hold: the contact, and whatever else happens near it."""
    if result.contact is None:
        return [result.path("white")]
    ghost = np.array(result.contact.ghost)
    points = np.vstack([result.path("white"), result.path(result.contact.ball)])
    return [ghost - 0.15, ghost + 0.15, points[np.hypot(*(points - ghost).T) < 1.05]]


def draw_stroke(result: Result, contact_ax: Axes, tip_ax: Axes, theme: Theme) -> None:
    draw_contact(result.contact, contact_ax)
    draw_tip(result.shot, tip_ax, theme)


@page(Result, (8.6, 6.4))
def result_page(result: Result, figure: FigureBase, theme: Theme) -> tuple[Axes, Axes]:
    """Gives the axes of the table and of the close-up, for drawing more on."""
    axes = figure.subplot_mosaic(
        [["table", "close", "close"], ["table", "contact", "tip"]],
        width_ratios=(3.5, 3, 2),
        height_ratios=(3.6, 1),
    )
    draw_result(result, axes["table"], theme)
    draw_result(result, axes["close"], theme, lettered=True)
    close_in(axes["close"], result.position.table, action(result), shape=1.1)
    axes["close"].set_title("Dashed: the white at contact. Rings: where the balls stop.")
    draw_stroke(result, axes["contact"], axes["tip"], theme)
    return axes["table"], axes["close"]


def draw_finishes(places: Floats, ax: Axes, theme: Theme, title: str) -> None:
    shown = places[:: len(places) // _MOST_DOTS + 1]
    faintness = float(np.clip(300 / max(len(shown), 1), 0.25, 1))
    ax.scatter(
        shown[:, 0], shown[:, 1], s=3, lw=0, color=theme.on_cloth, alpha=faintness, zorder=PATHS
    )
    ax.set_title(title, wrap=True)


@picture(Batch, TABLE_SIZE)
def draw_batch(batch: Batch, ax: Axes, theme: Theme) -> None:
    draw_position(batch.position, ax, theme)
    draw_finishes(batch.final[..., 0, :][batch.ok], ax, theme, "Where the white stops")


@picture(Chance, TABLE_SIZE)
def draw_chance(chance: Chance, ax: Axes, theme: Theme) -> None:
    draw_position(chance.position, ax, theme)
    title = f"Where the white stops when {player_words(chance.player)} pots it"
    draw_finishes(chance._white_finals, ax, theme, title)
