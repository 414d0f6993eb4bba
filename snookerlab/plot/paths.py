"""Draws the balls' paths in one shot, and where the white stops over many."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase

from snookerlab.analysis.heatmap import fine_cells, ranked_density
from snookerlab.analysis.potting.pot_chance import Chance
from snookerlab.common.geometry import Floats, distance
from snookerlab.model.names import kind_of
from snookerlab.model.table import Table
from snookerlab.physics.batch import Batch
from snookerlab.physics.result import Result, simulate
from snookerlab.plot.bands import draw_bands
from snookerlab.plot.diagrams import draw_badge, draw_contact, draw_tip
from snookerlab.plot.labels import along, keep_off_path, label
from snookerlab.plot.table import PATHS, close_in, crop, draw_outline, draw_position
from snookerlab.plot.theme import Theme

_MOST_DOTS, _ENOUGH = 20_000, 40


def draw_path(ax: Axes, path: Floats, colour: Any, **style: Any) -> None:
    style = {"lw": 1.4, "solid_capstyle": "round", "gid": "path", **style}
    ax.plot(*path.T, color=colour, zorder=PATHS, scalex=False, scaley=False, **style)
    keep_off_path(ax, path)


def draw_white_path(result: Result, ax: Axes, colour: Any, **style: Any) -> None:
    """Draw the white's path, ending in a ring where it stops or a cross where it goes in-off."""
    path = result.path("white")
    draw_path(ax, path, colour, **{"gid": "white", **style})
    if "white" in result.potted:
        draw_path(ax, path[-1:], "#ff6259", marker="x", ms=7, mew=2)
    else:
        draw_outline(ax, path[-1], result.position.table.ball_radius, colour)


def label_path(result: Result, text: str, ax: Axes, theme: Theme, colour: Any) -> None:
    """Label the white's path at its end, or as near the end as the picture shows."""
    anchors = along(result.path("white"), 0.05)[::-1]
    label(
        ax,
        text,
        anchors[: max(len(anchors) * 2 // 3, 1) : len(anchors) // 24 + 1],
        theme,
        color=colour,
        weight="bold",
    )


def draw_object_paths(result: Result, ax: Axes, theme: Theme) -> None:
    radius = result.position.table.ball_radius
    for ball in result.position:
        path, colour = result.path(ball), theme.trail(ball)
        if ball != "white" and np.ptp(path, axis=0).max() > 0.004:
            main = ball == result.first_hit or ball in result.potted
            draw_path(ax, path, colour, lw=1.4 if main else 0.7, ls="--" if theme.lettered else "-")
            if ball not in result.potted:
                draw_outline(ax, path[-1], radius, colour)
    if result.contact:
        draw_outline(ax, result.contact.ghost, radius, theme.on_cloth, (0, (2, 1.2)))


def draw_result(result: Result, ax: Axes, theme: Theme, *, tip: bool = True) -> None:
    draw_position(result.position, ax, theme)
    draw_object_paths(result, ax, theme)
    draw_white_path(result, ax, theme.path)
    if tip:
        draw_badge(result.shot, result.position, ax, theme, theme.path)


def action(result: Result) -> list[Floats]:
    """The points that a close-up must show: the contact, the paths near it, and balls moved."""
    if result.contact is None:
        return [result.path("white")]
    ghost, position = np.array(result.contact.ghost), result.position
    points = np.vstack([along(result.path(ball)) for ball in ("white", result.contact.ball)])
    moved = [position[ball] for ball in position if result.distance(ball) > 0 and ball != "white"]
    near = points[distance(points, ghost) < 0.3 * position.table.length]
    return [ghost - 0.15, ghost + 0.15, near, np.array(moved) - 0.1, np.array(moved) + 0.1]


def draw_stroke(result: Result, contact_ax: Axes, tip_ax: Axes, theme: Theme) -> None:
    draw_contact(result.contact, contact_ax)
    draw_tip(result.shot, tip_ax, theme, result.contact, result.position.table)


def stroke_page(result: Result, figure: FigureBase, theme: Theme) -> tuple[Axes, Axes]:
    """Draw the contact and tip diagrams, and return empty axes for a table and a close-up."""
    axes = figure.subplot_mosaic(
        [["table", "close", "close"], ["table", "contact", "tip"]],
        width_ratios=(3.5, 3, 2),
        height_ratios=(3.6, 1),
    )
    draw_stroke(result, axes["contact"], axes["tip"], theme)
    return axes["table"], axes["close"]


def result_page(result: Result, figure: FigureBase, theme: Theme) -> tuple[Axes, Axes]:
    """Draw a shot on a full table and in close-up, and return those two axes for additions."""
    table, close = stroke_page(result, figure, theme)
    draw_result(result, table, theme, tip=False)
    draw_result(result, close, theme, tip=False)
    close_in(close, crop(result.position.table, action(result), 1.1), theme)
    if "white" in result.final:
        label(close, "white stops", result.final["white"], theme, needed=False)
    return table, close


def draw_batch(batch: Batch, ax: Axes, theme: Theme) -> None:
    draw_position(batch.position, ax, theme)
    finals = batch.final[..., 0, :][batch.ok]
    places = finals[~np.isnan(finals[:, 0])]
    shown = places[:: len(places) // _MOST_DOTS + 1]
    faintness = float(np.clip(300 / max(len(shown), 1), 0.25, 1))
    style: dict[str, Any] = {"color": theme.path, "alpha": faintness, "zorder": PATHS}
    ax.scatter(shown[:, 0], shown[:, 1], s=3, lw=0, gid="path", **style)
    if len(shown):
        middle = shown[np.argsort(distance(shown, np.median(shown, axis=0)))[:1]]
        label(ax, "where the white stops", middle, theme, clear_of=0.1, color=theme.path)


def draw_chance(chance: Chance, ax: Axes, theme: Theme) -> None:
    draw_result(simulate(chance.position, chance.shot), ax, theme)
    draw_stops(chance.stops, chance.position.table, ax, theme)


def draw_stops(
    stops: Floats,
    table: Table,
    ax: Axes,
    theme: Theme,
    level: float = 0.25,
    text: str = "3 in 4 stop here",
) -> None:
    """Shade the area where a ball usually stops, if there are enough `stops` to estimate it."""
    if len(stops) >= _ENOUGH:
        x, y, _ = fine_cells(table)
        draw_bands(ax, x, y, ranked_density(table, stops), {level: text}, theme, fontsize=7.5)


def draw_zones(zones: dict[str, Floats], table: Table, ax: Axes, theme: Theme) -> None:
    """Shade the area where each ball stops one time in two."""
    for ball, stops in zones.items():
        draw_stops(stops, table, ax, theme, 0.5, f"{kind_of(ball)} stops here")
