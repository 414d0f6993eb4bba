"""Finding the four lines where the cushions' cloth meets the rails."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from snookerlab.common.geometry import Floats
from snookerlab.vision.camera import sampled
from snookerlab.vision.pictures import Pixels

_SIDE = 720  # the picture is scaled to this many pixels on its longer side for the search
_ON_LINE = 1.6  # a point within this many of those pixels of a line is on it
_LEAST_CLOTH = 0.025  # the least fraction of the picture that the cloth must fill


class Outline(NamedTuple):
    corners: Floats  # anticlockwise as seen
    seen: float  # the fraction of the four sides that lies along a visible edge of the cloth


def outlines(rgb: Pixels) -> Iterator[Outline]:
    """Yield the table's likely outline for each guess at the cloth's colour, likeliest first."""
    scale = _SIDE / max(rgb.shape)
    small = cv2.resize(rgb, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    for mask in _cloth_masks(small):
        if found := _four_sides(mask):
            yield Outline(_sharpened(rgb, (found.corners + 0.5) / scale - 0.5, scale), found.seen)


def green_share(rgb: Pixels) -> float:
    return float(_is_green(_lab(rgb[::8, ::8])).mean())


def _lab(rgb: NDArray) -> NDArray:
    return cv2.cvtColor(rgb.astype("f4") / 255, cv2.COLOR_RGB2Lab)


def _is_green(lab: NDArray) -> NDArray[np.bool_]:
    return (lab[..., 1] < -12) & (lab[..., 2] > 0.6 * lab[..., 1]) & (lab[..., 0] > 15)


def _cloth_masks(rgb: NDArray) -> Iterator[NDArray]:
    lab = _lab(cv2.GaussianBlur(rgb, (0, 0), 0.7))
    light, tint = lab[..., 0], lab[..., 1] + 1j * lab[..., 2]
    height, width = light.shape
    middle = lab[height // 4 : -height // 4 : 3, width // 4 : -width // 4 : 3].reshape(-1, 3)
    whole = lab[::4, ::4].reshape(-1, 3)
    guesses = [part[_is_green(part)] for part in (middle, whole)]
    guesses = [np.median(part, axis=0) for part in guesses if len(part) > _LEAST_CLOTH * len(whole)]
    # Try the picture's green, then the median colour of its middle in case the cloth is faded.
    for cloth in [*guesses[:1], np.median(middle, axis=0)]:
        own = cloth[1] + 1j * cloth[2]
        # Shade weakens colour as well as brightness, so the tint is divided by the lightness.
        relative = tint / (own or 1) * (cloth[0] + 25) / (light + 25)
        for turn, paler, faded in ((0.4, 0.45, 0), (0.2, 0.7, 0), (0.6, 0.3, 11), (0.5, 0.4, 16)):
            same_hue = (np.abs(np.angle(relative)) < turn) & (np.abs(relative) > paler)
            alike = (np.abs(tint - own) < faded) & (light > 0.5 * cloth[0])
            yield ((same_hue & (light > 0.2 * cloth[0]) & (abs(own) > 8)) | alike).astype("u1")


def _four_sides(mask: NDArray) -> Outline | None:
    square = np.ones((3, 3), "u1")
    mask = (
        cv2.morphologyEx(cv2.morphologyEx(mask, cv2.MORPH_OPEN, square), cv2.MORPH_CLOSE, square)
        | mask
    )
    contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    largest = max(contours, key=cv2.contourArea, default=None)
    if largest is None or cv2.contourArea(largest) < _LEAST_CLOTH * mask.size:
        return None
    # Take in nearby pieces of cloth, which a cue, an arm or a shadow may have cut off.
    reach = cv2.drawContours(np.zeros_like(mask), [largest], 0, (1,), 13)
    pieces = [c[:, 0] for c in contours if len(c) > 60 and reach[c[:, 0, 1], c[:, 0, 0]].any()]
    patch = cv2.fillPoly(np.zeros_like(mask), pieces, (1,))
    joined = cv2.morphologyEx(patch, cv2.MORPH_CLOSE, np.ones((5, 5), "u1"))
    edge = np.vstack(cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0])[:, 0]
    edge = edge[((edge > 0) & (edge < np.array(mask.shape[::-1]) - 1)).all(axis=1)]
    inside = largest[:, 0].mean(axis=0)
    near_edge = np.ones_like(mask)
    near_edge[edge[:, 1], edge[:, 0]] = 0
    gaps = cv2.distanceTransform(near_edge, cv2.DIST_L2, 3)
    best, most, small = None, 0.0, patch[::4, ::4]
    for lines in combinations(_lines(edge, inside, mask.shape), 4):
        corners = _crossings(np.array(lines))
        if np.abs(corners).max() > 2 * _SIDE or not cv2.isContourConvex(corners.astype("f4")):
            continue
        along = np.linspace(corners, np.roll(corners, -1, axis=0), 50)[3:-3]
        seen = (sampled(gaps, along) < _ON_LINE).mean(axis=0)
        drawn = cv2.fillConvexPoly(np.zeros_like(small), (corners / 4).round().astype("i4"), (1,))
        overlap = (drawn & small).sum() / (drawn | small).sum()
        merit = overlap**2 * seen.mean()
        if seen.min() > 0.3 and overlap > 0.7 and merit > most:
            best, most = Outline(corners, float(seen.mean())), merit
    return best


def _lines(edge: NDArray, inside: Floats, shape: tuple[int, ...]) -> list[Floats]:
    """Fit up to nine lines to the `edge` pixels, as (a, b, c) with ax + by + c > 0 outside.

    The lines are returned in anticlockwise order round the point `inside`.
    """
    lines = []
    for _ in range(9):
        drawn = np.zeros(shape, "u1")
        drawn[edge[:, 1], edge[:, 0]] = 1
        found = cv2.HoughLines(drawn, 1.5, np.pi / 360, 25)
        if found is None or not found.size:
            break
        reach, angle = found.reshape(-1, 2)[0]
        line = np.array([np.cos(angle), np.sin(angle), -reach])
        for _ in range(3):
            line = _line_through(edge[np.abs(edge @ line[:2] + line[2]) < 1.5 * _ON_LINE])
        edge = edge[np.abs(edge @ line[:2] + line[2]) > 1.5 * _ON_LINE]
        # Move the line out by half a pixel, from the centre of the last cloth pixel to its edge.
        lines.append(-np.sign(inside @ line[:2] + line[2]) * line - [0, 0, 0.5])
    return sorted(lines, key=lambda line: -np.arctan2(line[1], line[0]))


def _line_through(points: NDArray) -> Floats:
    dx, dy, x, y = cv2.fitLine(points.astype("f4"), cv2.DIST_WELSCH, 1.0, 0.01, 0.001).ravel()
    return np.array([-dy, dx, dy * x - dx * y], dtype=float)


def _crossings(lines: Floats) -> Floats:
    points = np.cross(np.roll(lines, 1, axis=0), lines)
    return points[:, :2] / np.where(np.abs(points[:, 2:]) < 1e-9, 1e-9, points[:, 2:])


def _sharpened(rgb: Pixels, corners: Floats, scale: float) -> Floats:
    """Refine the table's corners by moving each side to where the colour changes fastest."""
    image, lines, reach = rgb.astype("f4"), [], max(1.6 / scale, 2.0)
    steps = np.linspace(-2 * reach, 2 * reach, 49)
    for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        outwards = (end - start)[::-1] * [-1, 1] / np.linalg.norm(end - start)
        stations = np.linspace(start, end, 260)[10:-10]
        profiles = sampled(image, stations[:, None] + steps[:, None] * outwards)
        profiles = profiles.reshape(40, 6, len(steps), 3).mean(axis=1)
        to_rail = profiles[:, -12:].mean(axis=1) - np.median(profiles[:, :24], axis=(0, 1))
        change = np.gradient(np.einsum("nsc,nc->ns", profiles, to_rail), axis=1).clip(0)
        weights = (change * np.exp(-0.5 * (steps / reach) ** 2)) ** 4 + 1e-9
        shifts = weights @ steps / weights.sum(axis=1)
        points = stations.reshape(40, 6, 2).mean(axis=1) + shifts[:, None] * outwards
        lines.append(_line_through(points))
    return _crossings(np.array(lines))
