"""Directions and straight lines on the cloth. Points are arrays whose last axis is (x, y)."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


def heading(degrees: ArrayLike) -> Floats:
    """The unit vector of a direction."""
    radians = np.radians(degrees)
    return np.stack([np.cos(radians), np.sin(radians)], axis=-1)


def bearing(start: ArrayLike, end: ArrayLike) -> Floats:
    """The direction from one point to another, in degrees."""
    step = np.subtract(end, start)
    return np.degrees(np.arctan2(step[..., 1], step[..., 0]))


def distance(start: ArrayLike, end: ArrayLike) -> Floats:
    step = np.subtract(end, start)
    return np.hypot(step[..., 0], step[..., 1])


def clearance(start: ArrayLike, end: ArrayLike, point: ArrayLike) -> Floats:
    """How near a point is to the segment from `start` to `end`."""
    path, step = np.subtract(end, start), np.subtract(point, start)
    dx, dy, x, y = path[..., 0], path[..., 1], step[..., 0], step[..., 1]
    along = (x * dx + y * dy) / np.maximum(dx * dx + dy * dy, 1e-30)
    share = np.minimum(np.maximum(along, 0), 1)
    return np.hypot(x - share * dx, y - share * dy)


Point = tuple[float, float]


def turned(angle: Any, near: Any = 0.0) -> Any:
    """`angle` in degrees, give or take whole turns, as close to `near` as it can be."""
    return near + (angle - near + 180) % 360 - 180
