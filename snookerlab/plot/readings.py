"""Draws the balls detected in a photo or screenshot, over that picture and on a table."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase
from matplotlib.patches import Circle, Polygon

from snookerlab.model.names import kind_of
from snookerlab.plot.labels import keep_off_ball, label
from snookerlab.plot.layout import Inches
from snookerlab.plot.table import PATHS, draw_position, has_a_table
from snookerlab.plot.theme import Theme, as_theme
from snookerlab.vision.reading import Reading, camera_of, picture_of

_RINGS: dict[str, Any] = {"fill": False, "ec": "white", "lw": 0.8}
_HEIGHT = 4.6  # inches
_DEEPEST_HAZE = 0.5  # m; a ball with a larger error is marked "?" instead of with a halo


def _in_view(reading: Reading) -> Any:
    """Two opposite corners of a box round the table in the photo, in pixels."""
    low, high = np.min(reading.corners, axis=0), np.max(reading.corners, axis=0)
    margin = 0.08 * (high - low).max()
    return np.clip([low - margin, high + margin], 0, picture_of(reading).size) - 0.5


def size_of(reading: Reading) -> Inches:
    width, height = np.ptp(_in_view(reading), axis=0)
    return float(np.clip(_HEIGHT * width / height, 2.5, 8)), _HEIGHT


def draw_reading(reading: Reading, ax: Axes, theme: Theme) -> None:
    if has_a_table(ax):
        _draw_as_read(reading, ax, theme)
        return
    (width, height), (across, down) = picture_of(reading).size, _in_view(reading).T
    ax.imshow(picture_of(reading).rgb, extent=(-0.5, width - 0.5, height - 0.5, -0.5))
    ax.add_patch(Polygon(reading.corners, ls=(0, (4, 3)), **_RINGS))
    on_a_photo, pixels = as_theme("cloth"), np.array(list(reading.pixels.values()))
    radii = 1.35 * camera_of(reading).ball_radii(pixels)
    for (ball, pixel), radius in zip(reading.pixels.items(), radii, strict=True):
        ax.add_patch(Circle(pixel, radius, **_RINGS))
        keep_off_ball(ax, pixel, radius)
        if kind_of(ball) != "red":
            label(ax, ball, pixel, on_a_photo, clear_of=radius, fontsize=7.5)
    baulk = np.mean(reading.corners[:2], axis=0)
    label(ax, "BAULK", baulk, on_a_photo, clear_of=None, fontsize=7.5, weight="bold")
    ax.set(xlim=across, ylim=down[::-1])
    ax.set_axis_off()


def _draw_as_read(reading: Reading, ax: Axes, theme: Theme) -> None:
    """Draw the balls found in the photo, each with a halo that shows how uncertain its place is."""
    draw_position(reading.position, ax, theme)
    for ball, place in reading.position.items():
        radius = reading.position.table.ball_radius
        if reading.errors[ball] > _DEEPEST_HAZE:
            label(ax, "?", place, theme, clear_of=radius, weight="bold")
            continue
        reach = radius + reading.errors[ball]
        ax.add_patch(Circle(place, reach, fc=theme.light, alpha=0.3, lw=0, zorder=PATHS))


def page_size_of(reading: Reading) -> Inches:
    return size_of(reading)[0] + 2.5, _HEIGHT


def reading_page(reading: Reading, figure: FigureBase, theme: Theme) -> None:
    """Draw the photo beside the position found in it, with both seen from the same end."""
    photo, table = figure.subplots(1, 2, width_ratios=(size_of(reading)[0], 2.5))
    draw_reading(reading, photo, theme)
    baulk, top = np.reshape(reading.corners, (2, 2, 2)).mean(axis=1)
    from_black = top[1] - baulk[1] > abs(top[0] - baulk[0])
    _draw_as_read(reading, table, theme._replace(from_black=theme.from_black or from_black))
