"""Finds the middle pockets and the baulk line, which show which way round the table is."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from snookerlab.vision.camera import CUSHION_HEIGHT, CUSHION_WIDTH, Camera, sampled
from snookerlab.vision.pictures import Pixels


class BaulkLine(NamedTuple):
    y: float
    clearness: float  # the line's contrast, in multiples of the cloth's own unevenness


def middle_pockets(rgb: Pixels, camera: Camera) -> list[float]:
    """Score each long side for a middle pocket: its contrast at the middle over that elsewhere."""
    table, found = camera.table, []
    ys, out = np.linspace(0, table.length, 401), np.linspace(0.1, 1.6, 10) * CUSHION_WIDTH
    for xs in (-out, table.width + out):
        places = np.stack(np.meshgrid(xs, ys), axis=-1)
        strip = sampled(rgb, camera.pixels(places, CUSHION_HEIGHT)).astype(float)
        strip = ndimage.uniform_filter1d(strip, 5, axis=0)
        before, after = (np.abs(strip - np.roll(strip, n, 0)).mean(axis=(1, 2)) for n in (22, -22))
        contrast = np.minimum(before, after)
        found.append(float(contrast[193:208].max() / (np.quantile(contrast[40:-40], 0.7) + 3)))
    return found


def baulk_line(rgb: Pixels, camera: Camera) -> BaulkLine:
    """The clearest thin line across the cloth near where the baulk line should be."""
    table = camera.table
    xs, ys = np.linspace(0.08, 0.92, 240) * table.width, np.linspace(0.1, 0.36, 400) * table.length
    pixels = camera.pixels(np.stack(np.meshgrid(xs, ys), axis=-1), 0)
    step = np.linalg.norm(pixels[201, 120] - pixels[200, 120])
    apart = int(np.clip(2.2 / step, 4, 30))
    grey = sampled(rgb, pixels).mean(axis=-1).reshape(len(ys), 24, -1).mean(axis=-1)
    grey = ndimage.gaussian_filter1d(grey, apart / 4, axis=0)
    ridges = grey[apart:-apart] - (grey[: -2 * apart] + grey[2 * apart :]) / 2
    ys, found = ys[apart:-apart], []
    # Tries five tilts, as the table's corners may have been found slightly askew.
    for tilt in np.linspace(-1, 1, 5) * apart:
        shifts = np.linspace(-tilt, tilt, 24).round().astype(int)
        rows = (np.arange(len(ys))[:, None] + shifts).clip(0, len(ys) - 1)
        ordered = np.sort(ridges[rows, np.arange(24)], axis=1)
        # A trimmed mean along the line, which ignores any balls and cues that cross it.
        strength = np.abs(ordered[:, 7:-7].mean(axis=1))
        clearness = strength / (1.5 * np.median(strength) + 0.08)
        near = np.abs(ys - table.baulk_line) < 0.025 * table.length
        best = np.argmax(clearness * near)
        found.append(BaulkLine(float(ys[best]), float(clearness[best])))
    return max(found, key=lambda line: line.clearness)
