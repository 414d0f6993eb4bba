"""Fitting circles to the edges where balls meet bare cloth."""

from typing import NamedTuple

import cv2
import numpy as np

from snookerlab.common.geometry import Floats, heading
from snookerlab.vision.camera import Camera, sampled
from snookerlab.vision.foreground import Foreground, ramp

RAYS = heading(np.arange(0, 360, 11.25))
_SPIRAL = np.arange(80) + 0.5
# 80 points spread evenly over the unit disc, at which a ball's pixels are sampled.
DISC = 0.92 * np.sqrt(_SPIRAL / 80)[:, None] * heading(137.5 * _SPIRAL)
_STEPS = np.linspace(0.6, 1.45, 35)


class Circles(NamedTuple):
    centres: Floats
    radii: Floats
    outline: Floats  # the fraction of each circle's rim that is a sharp edge against the cloth

    def where(self, chosen: np.ndarray) -> "Circles":
        return Circles(*(part[chosen] for part in self))


def around(centres: Floats, radii: Floats, pattern: Floats) -> Floats:
    return centres[:, None] + radii[:, None, None] * pattern


def fitted(
    seen: Foreground, camera: Camera, centres: Floats, radii: Floats, *, resize: bool = False
) -> Circles:
    """Move the circles onto the ball edges near them. With `resize`, fit their radii too."""
    outline = np.zeros(len(radii))
    if not len(radii):
        return Circles(centres, radii, outline)
    # A ball's lower edge merges with its shadow, so edges on that side are given less weight.
    down = (camera.pixels(camera.places(centres), 0) - centres) / camera.ball_radii(centres)[
        :, None
    ]
    lit = 1 - 0.9 * ramp(down @ RAYS.T, 0.1, 0.5)
    terms = np.c_[RAYS, np.ones(len(RAYS))][:, : 2 + resize]
    for slack in (0.3, 0.15, 0.1):
        misses, sharp = _edges(seen, centres, radii)
        tolerance = slack * radii[:, None] + 0.3
        weights = sharp * lit / (1 + (misses / tolerance) ** 2) ** 2
        normal = np.einsum("nr,ri,rj->nij", weights, terms, terms) + 0.3 * np.eye(2 + resize)
        move = np.linalg.solve(normal, ((weights * misses) @ terms)[..., None])[..., 0]
        centres, radii = centres + move[:, :2], radii + (move[:, 2] if resize else 0)
        outline = (sharp * lit * (np.abs(misses - move @ terms.T) < tolerance)).sum(1) / lit.sum(1)
    return Circles(centres, radii, outline)


def _edges(seen: Foreground, centres: Floats, radii: Floats) -> tuple[Floats, Floats]:
    """Find the ball's edge along rays drawn outwards from the centre of each circle.

    Returns how many pixels outside the circle the edge lies, and its sharpness from 0 to 1.
    """
    reach = radii[:, None, None] * _STEPS
    points = centres[:, None, None] + reach[..., None] * RAYS[:, None]
    shape, points = points.shape[:-1], points.reshape(len(radii), -1, 2)
    cloth = sampled(seen.cloth, points)
    unlike = np.linalg.norm(sampled(seen.rgb, points) - cloth, axis=-1)
    unlike = (unlike / (np.linalg.norm(cloth, axis=-1) + 20)).reshape(shape)
    fall = -np.gradient(unlike, axis=-1)
    weights = (fall.clip(0) * np.exp(-(((_STEPS - 1) / 0.45) ** 2))) ** 4 + 1e-20
    misses = (weights * reach).sum(axis=-1) / weights.sum(axis=-1) - radii[:, None]
    within, beyond = unlike[..., 4:12].mean(axis=-1), unlike[..., -9:-2].mean(axis=-1)
    return misses, ramp(within - beyond, 0.06, 0.18) * ramp(beyond / (within + 1e-6), 0.75, 0.45)


def lone_balls(seen: Foreground, camera: Camera) -> Circles:
    """Find the balls that are ringed by bare cloth, allowing for any size of table."""
    solid = (np.maximum(seen.coloured, seen.dark) > 0.5).astype("u1")
    depth = cv2.GaussianBlur(cv2.distanceTransform(solid, cv2.DIST_L2, 5), (0, 0), 1)
    peaks = np.argwhere((depth == cv2.dilate(depth, np.ones((7, 7), "u1"))) & (depth > 1.5))
    centres, radii = peaks[:, ::-1].astype(float), depth[*peaks.T].astype(float)
    size = radii / camera.ball_radii(centres)
    likely = np.flatnonzero((size > 0.45) & (size < 3.5))[:400]
    found = fitted(seen, camera, centres[likely], radii[likely] + 0.3, resize=True)
    size = found.radii / camera.ball_radii(found.centres)
    return found.where((found.outline > 0.6) & (size > 0.55) & (size < 3.5))
