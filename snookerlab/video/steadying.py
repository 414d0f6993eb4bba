"""Follows a camera that is nudged, by the corners and edges of the table's rails."""

import cv2
import numpy as np
from numpy.typing import NDArray

from snookerlab.common.geometry import Floats
from snookerlab.vision.pictures import Pixels

_CHANGED = 25  # levels of brightness
_MORE_THAN_USUAL = 0.15  # the camera may have moved once this share more of the edges have changed
_FEWEST_AGREEING = 0.3
_LEAST_SHIFT = 0.3  # pixels


class Landmarks:
    def __init__(self, picture: Pixels, rails: NDArray[np.bool_]) -> None:
        self._grey = grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        self._corners = cv2.goodFeaturesToTrack(grey, 80, 0.02, 8, mask=rails.astype("u1"))
        sharpness = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), "u1"))[rails]
        edges = np.argwhere(rails)[sharpness >= np.quantile(sharpness, 0.9)]
        self._edges = tuple(edges[:: len(edges) // 500 + 1].T)
        self._were, self._usual = picture[self._edges].astype("f4"), 0.0

    def _share_changed(self, picture: Pixels, gain: float) -> float:
        return float((abs(gain * picture[self._edges] - self._were).max(axis=1) > _CHANGED).mean())

    def may_have_moved(self, picture: Pixels, gain: float) -> bool:
        changed = self._share_changed(picture, gain)
        self._usual = min(self._usual, changed)
        return changed > self._usual + _MORE_THAN_USUAL

    def movement(self, picture: Pixels, gain: float) -> Floats | None:
        """The 3 × 3 transform that puts the picture back, or None if it is another view.

        It is found by Lucas-Kanade optical flow, with RANSAC to leave out what a player hides.
        """
        if self._corners is None:
            return None
        grey = cv2.convertScaleAbs(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), alpha=gain)
        now, found, errors = cv2.calcOpticalFlowPyrLK(self._grey, grey, self._corners, None)
        good = (found.ravel() > 0) & (errors.ravel() < 15)
        fewest = max(_FEWEST_AGREEING * len(good), 5)
        if good.sum() < fewest:
            return None
        back, agree = cv2.estimateAffinePartial2D(
            now[good], self._corners[good], ransacReprojThreshold=1.0
        )
        if back is None or agree.sum() < fewest:
            return None
        if abs(cv2.transform(now[good], back) - now[good]).max() < _LEAST_SHIFT:
            # Nothing moved, so those edges are only hidden.
            self._usual = self._share_changed(picture, gain)
            return np.eye(3)
        return np.vstack([back, (0, 0, 1)])
