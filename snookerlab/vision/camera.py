"""Converts between places on the table and pixels in a picture of it."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from snookerlab.common.geometry import Floats
from snookerlab.model.table import Table

# Assumed, in metres: the width of the cloth on top of a cushion, and its height above the bed.
CUSHION_WIDTH, CUSHION_HEIGHT = 0.055, 0.04

_FOCAL_LENGTHS = np.geomspace(0.3, 8, 200)  # those tried, in units of the picture's diagonal
_SKEW = 0.04  # the skew and stretch that cropping and lens distortion are assumed to add


def corners_of(table: Table, margin: float = 0.0) -> Floats:
    """Return the playing area's corners, moved `margin` outwards, anticlockwise from (0, 0)."""
    signs = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    return (signs > 0) * np.array([table.width, table.length]) + margin * signs


def mapped(homography: NDArray, points: ArrayLike) -> Floats:
    moved = np.asarray(points, dtype=float) @ homography[:, :2].T + homography[:, 2]
    return moved[..., :2] / moved[..., 2:]


def homography_between(source: Floats, target: Floats) -> Floats:
    return np.asarray(cv2.getPerspectiveTransform(source.astype("f4"), target.astype("f4")))


def sampled(image: NDArray, pixels: Floats) -> NDArray:
    """Return the image's interpolated value at each (x, y) in a 2-D array of pixel positions."""
    return cv2.remap(image, pixels.astype("f4"), None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)


@dataclass(frozen=True)
class Camera:
    table: Table
    matrix: Floats  # the 3 × 4 projection from (x, y, height, 1) on the table to pixels
    focal_length: float  # in units of the picture's diagonal
    misfit: float  # χ²; large if no real camera would see the table in this shape

    @staticmethod
    def seeing(corners: Floats, margin: float, table: Table, shape: tuple[int, ...]) -> Camera:
        """Fit a camera to the pixels of the table's four `corners`, in a picture of this `shape`.

        The corners are at cushion height, `margin` metres outside the playing area.
        """
        flat = homography_between(corners_of(table, margin), corners)
        centre, focal = np.array(shape[1::-1]) / 2, _FOCAL_LENGTHS * np.hypot(shape[0], shape[1])
        lenses = np.array([[[f, 0, centre[0]], [0, f, centre[1]], [0, 0, 1]] for f in focal])
        across, along, _ = np.moveaxis(np.linalg.inv(lenses) @ flat, -1, 0)
        one, other = np.linalg.norm(across, axis=1), np.linalg.norm(along, axis=1)
        skew = np.log(one / other) ** 2 + ((across * along).sum(axis=1) / (one * other)) ** 2
        misfit = skew / _SKEW**2 + (np.log(_FOCAL_LENGTHS) / 0.7) ** 2
        best = misfit.argmin()
        up = lenses[best] @ np.cross(across[best], along[best]) / np.sqrt(one * other)[best]
        matrix = np.c_[flat[:, :2], up, flat[:, 2] - CUSHION_HEIGHT * up]
        return Camera(table, matrix, float(_FOCAL_LENGTHS[best]), float(misfit[best]))

    def plane(self, height: float) -> Floats:
        return np.c_[self.matrix[:, :2], self.matrix[:, 3] + height * self.matrix[:, 2]]

    def pixels(self, places: ArrayLike, height: float) -> Floats:
        return mapped(self.plane(height), places)

    def places(self, pixels: ArrayLike, height: float | None = None) -> Floats:
        """Return the table (x, y) seen at each pixel, at `height` (by default a ball's centre)."""
        level = self.table.ball_radius if height is None else height
        return mapped(np.linalg.inv(self.plane(level)), pixels)

    def metres_per_pixel(self, pixels: Floats) -> Floats:
        """Return the 2 × 2 Jacobian of table position with respect to pixel, at each pixel."""
        here = self.places(pixels)
        return np.stack([self.places(pixels + step) - here for step in np.eye(2)], axis=-1)

    def ball_radii(self, pixels: Floats) -> Floats:
        """Return the radius, in pixels, that a ball centred at each pixel would have."""
        (a, b), (c, d) = np.moveaxis(self.metres_per_pixel(pixels), (-2, -1), (0, 1))
        least = np.abs(np.hypot(a + d, b - c) - np.hypot(a - d, b + c)) / 2
        return self.table.ball_radius / least

    def followed_by(self, change: Floats) -> Camera:
        """Return the camera for the picture once the 3 × 3 transform `change` is applied to it."""
        return Camera(self.table, change @ self.matrix, self.focal_length, self.misfit)
