"""Patches of a picture that may be moving balls: unlike the cloth, and unlike the still table."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from snookerlab.common.geometry import Floats, heading
from snookerlab.video.view import DIFFERENT, View, at
from snookerlab.vision.pictures import Pixels

_SMALLEST, _LARGEST = 0.3, 9.0  # in balls' areas; a long exposure smears a fast ball
_A_PLAYER = 5.0  # anything with more than this many balls' area, if it reaches the table's edge
_WITH_A_CUE = 1.4  # a larger patch than this may be a ball and part of a cue
_WIDEST = 1.75  # in balls' widths
_MOST_CROWDED = 0.45
_RING = heading(np.arange(0, 360, 22.5))
_BRUSH = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))  # wider than a cue's shaft


class Blob(NamedTuple):
    pixel: Floats
    # The mean difference from the cloth, as a unit vector. Blur mixes a ball with the cloth, which
    # shortens that difference but does not turn it.
    colour: Floats
    area: float  # in balls' areas
    crowding: float  # the share of a ring round it that is not cloth, as it is for part of a hand

    @property
    def is_plainly_a_ball(self) -> bool:
        return self.crowding < 0.2 and 0.55 < self.area < 4.5


def unlikeness(colour: Floats, other: Floats) -> float:
    """The angle in degrees between two blobs' colours."""
    return float(np.degrees(np.arccos(min(float(colour @ other), 1))))


def measured(
    view: View, colours: Pixels, box: tuple[slice, slice], weights: NDArray
) -> tuple[Floats, Floats, Floats]:
    """The weighted centre, colour and covariance of a part of the picture."""
    moments = cv2.moments(weights := weights.astype("f4"))
    total = moments["m00"] + 1e-9
    centre = np.array([moments["m10"], moments["m01"]]) / total + (box[1].start, box[0].start)
    colour = weights.ravel() @ (colours[box].astype("f4") - view.bare[box]).reshape(-1, 3)
    spread = np.array([[moments["mu20"], moments["mu11"]], [moments["mu11"], moments["mu02"]]])
    return centre, colour / (np.linalg.norm(colour) + 1e-9), spread / total


def hidden_in(view: View, strength: Pixels) -> Pixels:
    """Where something large reaches in over the table's edge, such as a player."""
    covered = cv2.threshold(strength, DIFFERENT, 1, cv2.THRESH_BINARY)[1] & view.on_table
    thick, hidden = cv2.morphologyEx(covered, cv2.MORPH_OPEN, _BRUSH), np.zeros_like(covered)
    for outline in cv2.findContours(thick, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        points = outline[:, 0]
        large = cv2.contourArea(outline) > _A_PLAYER * np.pi * view.radius_at(points[0]) ** 2
        if large and at(view.rim, points).any():
            cv2.drawContours(hidden, [outline], 0, (1,), cv2.FILLED)
    return hidden


def _thick_part(mask: Pixels) -> Pixels:
    """The patch without anything much thinner than it, such as the cue behind the white."""
    edged = np.pad(mask, 1)
    depth = cv2.distanceTransform(edged, cv2.DIST_L2, 3)
    least = 0.7 * depth.max()
    from_core = cv2.distanceTransform((depth < least).astype("u1"), cv2.DIST_L2, 3)
    return (edged & (from_core <= least + 1))[1:-1, 1:-1]


def blobs_in(view: View, colours: Pixels, strength: Pixels, still: Pixels) -> list[Blob]:
    """`strength` is the picture's difference from the bare table, and `still` is an earlier one."""
    changed = cv2.min(strength, view.difference(colours, still))
    mask = cv2.bitwise_and(
        cv2.threshold(changed, DIFFERENT, 1, cv2.THRESH_BINARY)[1], view.on_table
    )
    mask = cv2.morphologyEx(mask, cv2.MORPH_OPEN, _BRUSH)
    found = []
    for outline in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        box, radius = np.s_[y : y + height, x : x + width], float(view.radius_at((x, y)))
        area = (cv2.contourArea(outline) + cv2.arcLength(outline, True) / 2) / (np.pi * radius**2)
        if not _SMALLEST < area < _LARGEST:
            continue
        part = mask[box] if area < _WITH_A_CUE else _thick_part(mask[box])
        area *= part.sum() / mask[box].sum()
        centre, colour, spread = measured(view, colours, box, strength[box] * part)
        if not at(view.in_reach, centre):
            continue
        variances, axes = np.linalg.eigh(spread)
        reach = 2 * np.sqrt(variances.clip(0))  # a disc's radius is twice its standard deviation
        ring = centre + (_RING * (np.maximum(reach, radius) + 0.8 * radius)) @ axes.T
        crowding = float(((at(strength, ring) > DIFFERENT) & (at(view.on_table, ring) > 0)).mean())
        if reach[0] < _WIDEST * radius and crowding < _MOST_CROWDED:
            found.append(Blob(centre, colour, area, crowding))
    if any(blob.crowding for blob in found):
        hidden = hidden_in(view, strength)
        return [blob for blob in found if not at(hidden, blob.pixel)]
    return found
