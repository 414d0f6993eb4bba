"""Measures each ball's colour in a picture, and how far it has blurred into the cloth's."""

import cv2
import numpy as np
from numpy.typing import NDArray

from snookerlab.common.geometry import Floats, distance
from snookerlab.vision.camera import CUSHION_HEIGHT, Camera, sampled
from snookerlab.vision.circles import DISC, RAYS, Circles, around
from snookerlab.vision.foreground import Foreground

_LUMA = np.array([0.299, 0.587, 0.114])  # the weights of R, G and B in JPEG's brightness


def as_hsv(rgb: NDArray) -> Floats:
    """Convert rows of RGB (0 to 255) to hue in degrees, and saturation and value from 0 to 1."""
    return cv2.cvtColor(rgb[None].astype("f4") / 255, cv2.COLOR_RGB2HSV)[0].astype(float)


def _chroma(rgb: NDArray) -> Floats:
    return rgb - (rgb @ _LUMA)[..., None]


def unmixed(colours: Floats, cloth: Floats, share: Floats) -> Floats:
    """Remove from each ball's colour the fraction `share` of cloth colour that has bled into it.

    Compression keeps lightness sharp and blurs chroma, which turns a small red to brown or olive.
    """
    return (colours + (share / (1 - share))[:, None] * _chroma(colours - cloth)).clip(0)


def smear_of(seen: Foreground, balls: Circles) -> float:
    """Return the fraction of a typical ball's chroma that has bled onto the cloth around it."""
    # Use only balls that stand alone, since a ball in a pack has no bare cloth beside it.
    near = distance(balls.centres[:, None], balls.centres) < 2.6 * balls.radii
    balls = balls.where((near.sum(axis=1) == 1) & (balls.outline > 0.6))
    if not len(balls.radii):
        return 0.0

    def tint(pattern: Floats) -> Floats:
        points = around(balls.centres, balls.radii, pattern)
        return _chroma(sampled(seen.rgb, points) - sampled(seen.cloth, points))

    inside = np.median(tint(0.7 * DISC), axis=1)
    power = (inside**2).sum(axis=1)
    outside = np.median(np.einsum("nrc,nc->nr", tint(1.35 * RAYS), inside), axis=1)
    strong = power >= np.median(power)  # leaves out the balls closest to the cloth's colour
    return float(np.median(outside[strong] / (power[strong] + 1)).clip(0, 1))


def colours_of(seen: Foreground, camera: Camera, balls: Circles) -> tuple[Floats, Floats, NDArray]:
    """Return each ball's RGB colour, the cloth's colour there, and whether the ball is striped.

    Colours are corrected for uneven light. They are sampled where no other ball overlaps, leaving
    out the brightest and darkest pixels.
    """
    centres, radii = balls.centres, balls.radii
    if not len(radii):
        return np.zeros((0, 3)), np.zeros((0, 3)), np.zeros(0, bool)
    colours, striped = [], []
    for points in around(centres, radii, 0.8 * DISC):
        sharers = (distance(points[:, None], centres) < radii).sum(axis=1)
        sharers += _behind_a_cushion(camera, points)
        own = sampled(seen.rgb, points[None, sharers <= np.quantile(sharers, 0.25)])[0]
        ordered = own[np.argsort(own.sum(axis=1))]
        colours.append(np.median(ordered[len(own) // 5 : -len(own) // 5], axis=0))
        striped.append(_is_striped(own))
    light = sampled(seen.light, centres[None])[0][:, None].clip(0.6, 1) ** 0.7
    cloth = sampled(seen.cloth, centres[None])[0]
    return np.array(colours) / light, cloth / light, np.array(striped)


def _behind_a_cushion(camera: Camera, pixels: Floats) -> NDArray[np.bool_]:
    """Return which pixels show the near cushion, which can hide the lower part of a ball."""
    half = np.array([camera.table.width, camera.table.length]) / 2
    top, bed = (np.abs(camera.places(pixels, level) - half) - half for level in (CUSHION_HEIGHT, 0))
    return np.asarray(((top > 0) & (top > bed)).any(axis=1))


def _is_striped(rgb: NDArray) -> bool:
    """Whether a ball's pixels are part white and part strong colour, like a pool stripe's."""
    _, saturation, value = as_hsv(rgb).T
    white, strong = (saturation < 0.3) & (value > 0.45), (saturation > 0.65) & (value > 0.25)
    return bool(white.mean() > 0.22 and strong.mean() > 0.15)
