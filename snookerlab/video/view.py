"""One fixed camera's view: cropped to the table, held steady, and compared with the bare cloth."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import linalg

from snookerlab.common.geometry import Floats, heading
from snookerlab.video.steadying import Landmarks
from snookerlab.vision import survey
from snookerlab.vision.camera import CUSHION_HEIGHT, CUSHION_WIDTH, corners_of, mapped
from snookerlab.vision.foreground import foreground
from snookerlab.vision.pictures import Pixels
from snookerlab.vision.reading import Reading, camera_of

DIFFERENT = 40  # the value of `View.difference` from which a pixel counts as changed
_SMALLEST_BALL = 4.5  # the picture is shrunk until the furthest ball has this radius in pixels
# A pixel has changed if its brightness has by this share of the cloth's, or its tint by this share.
# A player's shadow does neither.
_BRIGHTNESS, _TINT = 0.42, 0.17
_RAILS = 0.2  # m beyond the cushions that the view takes in


class Picture(NamedTuple):
    """One picture of the film. `colours` are its brightness and two tints, against the cloth."""

    whole: Pixels
    colours: Pixels


class View:
    def __init__(self, reading: Reading, whole: Pixels) -> None:
        self.table, self._corners = reading.position.table, np.array(reading.corners)
        camera, table = camera_of(reading), self.table
        zoom = min(_SMALLEST_BALL / camera.ball_radii(self._corners).min(), 1)
        edge = camera.pixels(corners_of(table, _RAILS), CUSHION_HEIGHT)
        low, high = edge.min(axis=0).clip(0), np.minimum(edge.max(axis=0), whole.shape[1::-1])
        x, y = -np.round(low * zoom)
        self.crop = self._warp = np.array([[zoom, 0, x], [0, zoom, y], [0, 0, 1]])
        self._size = tuple(((high - low) * zoom).astype(int))
        self.camera = camera.followed_by(self.crop)

        picture = self._warped(whole)
        seen = foreground(picture[..., ::-1].astype("f4"), self.camera)
        self.on_table = seen.on_table.astype("u1")
        self.rim = cv2.dilate(1 - self.on_table, np.ones((7, 7), "u1"))
        self.in_reach = self._in_reach()
        inner = self._area(-0.03)
        self._samples = tuple(np.argwhere(inner)[:: inner.sum() // 400 + 1].T)
        self._landmarks = Landmarks(picture, self._area(_RAILS) & ~self._area(CUSHION_WIDTH / 2))
        covered = cv2.dilate(np.maximum(seen.coloured, seen.dark), np.ones((7, 7), "u1")) > 0.3
        bare = np.where(covered[..., None], seen.cloth[..., ::-1].clip(0, 255), picture)
        self._light = bare[self._samples].sum(axis=1) + 1
        cloth = np.median(bare[self._samples], axis=0)
        self._axes = np.vstack([cloth / np.linalg.norm(cloth), linalg.null_space([cloth]).T]) / 2
        shares = np.array([_BRIGHTNESS, _TINT])
        self._weights = 2 * DIFFERENT / (shares * max(np.linalg.norm(cloth), 90))
        self.bare = self._colours(bare.astype("u1"), 1)
        self._mean_bare = self.bare.astype("f4", order="C")

        down, across = np.mgrid[: self._size[1] : 8, : self._size[0] : 8]
        self._radii = self.camera.ball_radii(np.stack([across, down], axis=-1).astype(float))

    def _area(self, margin: float) -> NDArray[np.bool_]:
        edge = self.camera.pixels(corners_of(self.table, margin), CUSHION_HEIGHT)
        mask = np.zeros(self._size[::-1], "u1")
        return cv2.fillConvexPoly(mask, edge.round().astype("i4"), (1,)) > 0

    def _in_reach(self) -> Pixels:
        """Where a ball's centre can be seen, with a little to spare: on the bed, or in a pocket."""
        table, mask = self.table, np.zeros(self._size[::-1], "u1")
        ring = 3 * table.ball_radius * heading(np.arange(0, 360, 30))
        for outline in (corners_of(table), *(pocket.origin + ring for pocket in table.pockets)):
            edge = self.camera.pixels(outline, table.ball_radius)
            cv2.fillConvexPoly(mask, edge.round().astype("i4"), (1,))
        return cv2.dilate(mask, np.ones((3, 3), "u1"))

    def _warped(self, whole: Pixels) -> Pixels:
        return cv2.warpAffine(whole, self._warp[:2], self._size, borderMode=cv2.BORDER_REPLICATE)

    def _colours(self, picture: Pixels, gain: float) -> Pixels:
        return _in_planes(cv2.transform(picture, np.c_[gain * self._axes, (0, 128, 128)]))

    def radius_at(self, pixels: ArrayLike) -> Floats:
        """A ball's radius in pixels."""
        return at(self._radii, np.asarray(pixels) / 8)

    def pixel_of(self, pixel: ArrayLike) -> Floats:
        """Where a pixel of the whole picture is in the view."""
        return mapped(self._warp, pixel)

    def difference(self, one: Pixels, other: Pixels) -> Pixels:
        brightness, tint, other_tint = (cv2.absdiff(one[..., n], other[..., n]) for n in range(3))
        weights, tints = self._weights, cv2.add(tint, other_tint)
        return cv2.addWeighted(brightness, weights[0], tints, weights[1], 0)

    def look_at(self, whole: Pixels) -> Picture | None:
        """The table in this picture of the film, or None if the picture is of something else."""
        picture, warp = self._warped(whole), self._warp
        gain = float(np.median(self._light / (picture[self._samples].sum(axis=1) + 1.0)))
        cloth = self._colours(picture[self._samples][None], gain), self.bare[self._samples][None]
        if not 0.6 < gain < 1.6 or (self.difference(*cloth) > DIFFERENT).mean() > 0.55:
            return None
        if self._landmarks.may_have_moved(picture, gain):
            if (back := self._landmarks.movement(picture, gain)) is None:
                return None
            self._warp = back @ warp
            picture = self._warped(whole)
        return Picture(whole, self._colours(picture, gain))

    def learn_the_cloth(self, picture: Picture, covered: Pixels) -> None:
        """Let the bare table follow slow changes of light, wherever it is not `covered`."""
        clear = cv2.compare(cv2.dilate(covered, np.ones((7, 7), "u1")), 0, cv2.CMP_EQ)  # type: ignore[call-overload]
        colours = cv2.merge(list(picture.colours.transpose(2, 0, 1)))
        cv2.accumulateWeighted(colours, self._mean_bare, 0.3, clear)
        self.bare = _in_planes(cv2.convertScaleAbs(self._mean_bare))

    def balls_in(self, picture: Picture) -> list[tuple[str, Floats]]:
        """Each ball's colour and pixel, as they would be read from a photograph."""
        back = (np.linalg.inv(self.crop) @ self._warp)[:2]
        size = picture.whole.shape[1::-1]
        steady = cv2.warpAffine(picture.whole, back, size, borderMode=cv2.BORDER_REPLICATE)
        rgb, sighting = steady[..., ::-1].copy(), survey.Sighting(self._corners, 0.0, True)
        found = survey.balls_in(rgb, sighting, self.table)
        kinds = found.named(sighting.camera(self.table, rgb)).kinds
        pixels = mapped(self.crop, found.discs.centres)
        return [(kind, pixel) for kind, pixel in zip(kinds, pixels, strict=True) if kind]


def _in_planes(colours: Pixels) -> Pixels:
    """The same array, stored one channel after another, which makes `difference` much quicker."""
    planes = np.empty((3, *colours.shape[:2]), "u1")
    cv2.split(colours, list(planes))
    return planes.transpose(1, 2, 0)


def at(image: NDArray, pixels: NDArray) -> NDArray:
    """The image's values at the nearest whole pixels, which are kept inside it."""
    whole = (pixels + 0.5).astype(int)
    return image[
        np.minimum(np.maximum(whole[..., 1], 0), image.shape[0] - 1),
        np.minimum(np.maximum(whole[..., 0], 0), image.shape[1] - 1),
    ]
