"""The balls at rest, and whether each is still where it was."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from snookerlab.common.geometry import Floats, distance, heading
from snookerlab.video.blobs import measured
from snookerlab.video.view import DIFFERENT, Picture, View, at
from snookerlab.vision.pictures import Pixels

THERE, CHANGED, GONE = range(3)  # a place that has changed may only be hidden
_PATCH = np.sqrt((np.arange(24) + 0.5) / 24)[:, None] * 0.8 * heading(137.5 * np.arange(24))


class Look(NamedTuple):
    """How one ball appears as a Blob."""

    colour: Floats
    offset: Floats  # from the blob's centre to the ball's, in radii; its shadow moves the blob's
    area: float  # 0 if it has not been seen clear of other balls


class StillTable:
    """`pixels` has each ball that is known to be on the table, even if it is hidden now."""

    def __init__(self, view: View, picture: Picture, pixels: dict[str, Floats]) -> None:
        self.view, self.colours, self.pixels = view, picture.colours, pixels
        self.names = list(pixels)
        centres = np.reshape(list(pixels.values()), (-1, 2))
        self._points = centres[:, None] + view.radius_at(centres)[:, None, None] * _PATCH
        self._patches = at(picture.colours, self._points)

    def keep_patch(self, name: str, earlier: "StillTable") -> None:
        """Go on looking for a hidden ball as it appeared before it was hidden."""
        self._patches[self.names.index(name)] = earlier._patches[earlier.names.index(name)]

    def states(self, colours: Pixels) -> NDArray[np.int8]:
        """THERE, CHANGED or GONE for each ball."""
        if not self.names:
            return np.zeros(0, "i1")
        now, bare = at(colours, self._points), at(self.view.bare, self._points)
        contrast = self.view.difference(self._patches, bare)
        limit = np.maximum(0.45 * contrast, 0.7 * DIFFERENT)
        # A cue may hide a third of a ball, and a neighbour may overlap its edge.
        there = (self.view.difference(now, self._patches) < limit).mean(axis=1) > 0.65
        gone = (self.view.difference(now, bare) < np.minimum(limit, 1.5 * DIFFERENT)).mean(axis=1)
        return np.where(there, THERE, np.where(gone > 0.6, GONE, CHANGED)).astype("i1")

    def covered(self) -> Floats:
        """The share of each ball's place that is unlike the cloth."""
        bare = at(self.view.bare, self._points)
        return (self.view.difference(self._patches, bare) > DIFFERENT).mean(axis=1)

    def look_of(self, name: str) -> Look:
        view, pixel = self.view, self.pixels[name]
        radius = float(view.radius_at(pixel))
        others = [each for other, each in self.pixels.items() if other != name]
        alone = all(distance(pixel, each) > 3.2 * radius for each in others)
        reach = (1.5 if alone else 0.9) * radius
        (x, y), (right, low) = (pixel - reach).clip(0).astype(int), (pixel + reach + 2).astype(int)
        box = np.s_[y:low, x:right]
        strength = view.difference(self.colours[box], view.bare[box])
        down, across = np.indices(strength.shape)
        inside = np.hypot(across + x - pixel[0], down + y - pixel[1]) < reach
        inside &= strength > DIFFERENT
        centre, colour, _ = measured(view, self.colours, box, strength * inside)
        offset = (pixel - centre) / radius
        if alone and np.hypot(*offset) < 0.4:
            return Look(colour, offset, inside.sum() / (np.pi * radius**2))
        return Look(colour, np.zeros(2), 0)
