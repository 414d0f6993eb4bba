"""Draws a heatmap as a few filled contours, each with a label inside it."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray
from scipy import ndimage

from snookerlab.common.geometry import Floats
from snookerlab.plot.labels import label
from snookerlab.plot.table import HEAT
from snookerlab.plot.theme import Theme

_PLACES = 60  # the most candidate positions that a label is given


def roomiest(x: Floats, y: Floats, where: NDArray[np.bool_]) -> Floats:
    """Candidate (x, y) places for a label inside the mask `where`, furthest from its edge first."""
    depth = ndimage.distance_transform_edt(np.pad(where, 1))[1:-1, 1:-1]
    order = np.argsort(-depth, axis=None, kind="stable")[: (int(where.sum()) + 1) // 2]
    rows, columns = np.unravel_index(order[:: len(order) // _PLACES + 1], where.shape)
    return np.c_[x[columns], y[rows]]


def draw_bands(
    ax: Axes,
    x: Floats,
    y: Floats,
    values: Floats,
    bands: dict[float, str],
    theme: Theme,
    **style: Any,
) -> None:
    """Shade the area above each level with a translucent layer, so higher values look stronger."""
    levels = [level for level in bands if level < np.nanmax(values, initial=0)]
    for level, next_up in zip(levels, [*levels[1:], np.inf], strict=False):
        look: dict[str, Any] = {"colors": [theme.light], "zorder": HEAT}
        ax.contourf(x, y, values, [level, 9], alpha=theme.coat, **look).set_gid("band")
        if np.nanmin(values) < level:
            ax.contour(x, y, values, [level], linewidths=0.6, alpha=0.8, **look).set_gid("band")
        if bands[level]:
            inside = roomiest(x, y, (values >= level) & (values < next_up))
            label(ax, bands[level], inside, theme, clear_of=None, needed=False, **style)
