"""The steps of reading a picture: find the table, find the balls, and decide which end is baulk."""

from typing import NamedTuple

import cv2
import numpy as np

from snookerlab.common.errors import SnookerError
from snookerlab.common.geometry import Floats
from snookerlab.model.table import Table
from snookerlab.vision import markings
from snookerlab.vision.camera import (
    CUSHION_HEIGHT,
    CUSHION_WIDTH,
    Camera,
    corners_of,
    mapped,
)
from snookerlab.vision.circles import Circles, lone_balls
from snookerlab.vision.colours import smear_of
from snookerlab.vision.discs import Discs, find_discs
from snookerlab.vision.foreground import foreground
from snookerlab.vision.naming import Naming, named, plainness
from snookerlab.vision.outline import green_share, outlines
from snookerlab.vision.pictures import Pixels

NO_BALLS = "there is a table, but no balls can be made out on it."
_BALL_PIXELS = 7.5  # pictures are scaled so that a ball in mid-table has this radius in pixels
_FINEST = 3.5  # two candidates within this many pixels of each other are one blurred ball
_SMALL_BALL = 4.4  # a ball radius, in pixels, below which a picture is unreliable
# Two ball radii in pixels, and for each the most colour bleed (0 to 1) that is still reliable.
_TOO_SMEARED = ((4.4, 8.0), (0.12, 0.27))
_SIZES = ("match", "10ft", "9ft", "8ft", "7ft", "6ft")
_PLAIN_POCKET = 2.0
_NO_CAMERA = 600  # a camera fit with a χ² above this means that the corners cannot be a table's


class Sighting(NamedTuple):
    """A table's four corners, and which of its sides are long."""

    corners: Floats  # in pixels, anticlockwise, starting with a short side
    margin: float
    sure: bool

    def camera(self, table: Table, rgb: Pixels, turns: int = 0) -> Camera:
        return Camera.seeing(np.roll(self.corners, turns, axis=0), self.margin, table, rgb.shape)


class Found(NamedTuple):
    table: Table
    discs: Discs  # the candidate balls, in the picture's own pixels
    size: float  # how wide the balls look, relative to the right size for `table`
    hidden: float  # the fraction of the table hidden by players or captions
    zoom: float  # the factor by which the picture was scaled to search for balls
    smear: float  # the fraction of a ball's colour that has bled onto the cloth beside it

    @property
    def coarse(self) -> bool:
        """Whether the picture is so small or compressed that balls may be missed or imagined."""
        radius = np.median(self.discs.radii)
        return bool(radius < _SMALL_BALL or self.smear > np.interp(radius, *_TOO_SMEARED))

    def named(self, camera: Camera, reds: int | None = None) -> Naming:
        places = camera.places(self.discs.centres)
        return named(self.discs, places, self.table, smear=self.smear, unmix=self.coarse, reds=reds)


class Bearing(NamedTuple):
    camera: Camera
    naming: Naming
    baulk_line: markings.BaulkLine
    sure: bool


def sighted(rgb: Pixels, table: Table) -> Sighting:
    """Find the table: a patch of cloth of a plausible shape, with a pocket in each long side."""
    likely = []
    for outline in outlines(rgb):
        sighting, pockets, misfit = _long_ways(rgb, outline.corners, CUSHION_WIDTH, table)
        if misfit < 60 and max(pockets) > _PLAIN_POCKET:
            if min(pockets) > _PLAIN_POCKET and outline.seen > 0.75:
                return sighting
            likely.append((outline.seen + 0.2 * min(*pockets, _PLAIN_POCKET), sighting))
    if likely:
        return max(likely, key=lambda pair: pair[0])[1]
    if green_share(rgb) > 0.05:
        raise SnookerError(
            "only part of a table can be made out: this is a close-up, or a cushion is hidden or "
            "out of the picture. Use one that shows all four cushions, or mark the corners."
        )
    raise SnookerError(
        "no table with four cushions and middle pockets can be made out. If the whole of one is "
        "there, mark its corners."
    )


def marked(rgb: Pixels, corners: Floats, table: Table) -> Sighting:
    """Locate the table from four corners of the playing area that the user gave, in any order."""
    x, y = (corners - corners.mean(axis=0)).T
    ordered = corners[np.argsort(-np.arctan2(y, x))].astype("f4")
    if not cv2.isContourConvex(ordered) or cv2.contourArea(ordered) < 0.01 * rgb[..., 0].size:
        raise SnookerError("those corners do not go round a table. Mark one at each corner pocket.")
    edges = (np.array([[0, 0], [0, 1], [1, 1], [1, 0]]) * rgb.shape[1::-1]).astype("f4")
    if cv2.intersectConvexConvex(ordered, edges)[0] < 0.5 * cv2.contourArea(ordered):
        raise SnookerError("those corners put most of the table outside the picture.")
    sighting, _, misfit = _long_ways(rgb, ordered.astype(float), 0.0, table)
    if misfit > _NO_CAMERA or _too_near(sighting.camera(table, rgb)):
        raise SnookerError("no camera would see a table's corners in that shape. Mark them again.")
    return sighting


def _too_near(camera: Camera) -> bool:
    """Whether part of the table would be behind the lens, or nearly."""
    rails = corners_of(camera.table, 2 * CUSHION_WIDTH)
    depths = rails @ camera.matrix[2, :2] + camera.matrix[2, 3]
    return bool(depths.min() < 0.05 * depths.max())


def _long_ways(
    rgb: Pixels, corners: Floats, margin: float, table: Table
) -> tuple[Sighting, list[float], float]:
    ways = [np.roll(corners, turns, axis=0) for turns in (0, 1)]
    cameras = [Camera.seeing(way, margin, table, rgb.shape) for way in ways]
    pockets = [markings.middle_pockets(rgb, camera) for camera in cameras]
    merits = [
        2 * np.log(np.clip(own, 1, 5)).sum() - np.log1p(camera.misfit / 4)
        for own, camera in zip(pockets, cameras, strict=True)
    ]
    best = int(np.argmax(merits))
    sighting = Sighting(ways[best], margin, abs(merits[0] - merits[1]) > 2)
    return sighting, pockets[best], cameras[best].misfit


def balls_in(rgb: Pixels, sighting: Sighting, table: Table | None) -> Found:
    """Find the balls in the picture. If `table` is None, its size is judged from theirs."""
    own, size = table or Table.preset("match"), 1.0
    for again in (False, True):
        camera = sighting.camera(own, rgb)
        view, change = _close_view(rgb, camera, size)
        close = camera.followed_by(change)
        seen = foreground(view, close)
        lone = lone_balls(seen, close)
        sizes = lone.radii / close.ball_radii(lone.centres)
        size = float(np.median(sizes)) if len(sizes) > 1 else size
        if again or size < 1.17:
            break
        if table is None:
            own, size = _table_with(size * own.ball_radius / own.length)
    zoom, lone = float(change[0, 0]), lone.where(np.abs(sizes / size - 1) < 0.25)
    discs, hidden = find_discs(seen, close, lone, size, _FINEST * zoom)
    if not len(discs.radii):
        raise SnookerError(NO_BALLS)
    smear = smear_of(seen, Circles(*discs[:3]).where(plainness(discs) > 0.7))
    centres = mapped(np.linalg.inv(change), discs.centres)
    discs = discs._replace(centres=centres, radii=discs.radii / zoom)
    return Found(own, discs, size, hidden, zoom, smear)


def _table_with(ball_to_length: float) -> tuple[Table, float]:
    sizes = {t: ball_to_length * t.length / t.ball_radius for t in map(Table.preset, _SIZES)}
    return min(sizes.items(), key=lambda pair: abs(np.log(pair[1])))


def _close_view(rgb: Pixels, camera: Camera, size: float) -> tuple[Floats, Floats]:
    """Crop to the table and scale the balls to a standard size.

    Returns the new picture, and the 3 × 3 transform from the old pixels to the new.
    """
    table = camera.table
    middle = camera.pixels([table.spots["blue"]], table.ball_radius)
    edge = camera.pixels(corners_of(table, 2 * CUSHION_WIDTH), CUSHION_HEIGHT)
    low = (edge.min(axis=0) - 8).clip(0, np.array(rgb.shape[1::-1]) - 16).astype(int)
    high = np.maximum(edge.max(axis=0) + 8, low + 16).astype(int)
    part = rgb[low[1] : high[1], low[0] : high[0]]
    zoom = min(_BALL_PIXELS / (size * camera.ball_radii(middle)[0]), 1500 / max(part.shape))
    method = cv2.INTER_AREA if zoom < 0.8 else cv2.INTER_CUBIC
    view = cv2.resize(part, None, fx=zoom, fy=zoom, interpolation=method).astype("f4")
    x, y = (0.5 - low) * zoom - 0.5
    return view, np.array([[zoom, 0, x], [0, zoom, y], [0, 0, 1]])


def bearing_of(rgb: Pixels, sighting: Sighting, found: Found, *, known: bool = False) -> Bearing:
    """Decide which end is baulk, and name the balls accordingly.

    The evidence is the baulk line and the colours on their spots, and more weakly where the reds
    lie and where the camera stands. With `known`, the corners' order has settled it already.
    """
    ways, shown, usual = [], [], []
    for turns in (0,) if known else (0, 2):
        camera = sighting.camera(found.table, rgb, turns)
        places = camera.places(found.discs.centres)
        naming, line = found.named(camera), markings.baulk_line(rgb, camera)
        ways.append(Bearing(camera, naming, line, True))
        shown.append(np.clip(line.clearness - 2.5, 0, 7) - naming.cost)
        up = places[[kind == "red" for kind in naming.kinds], 1] / found.table.length - 0.5
        usual.append(np.clip(0.6 * up.sum(), -1.2, 1.2) + 2 * _as_on_television(camera))
    if known:
        return ways[0]
    best = int(np.argmax(np.add(shown, usual)))
    proof, habit = shown[best] - shown[1 - best], usual[best] - usual[1 - best]
    return ways[best]._replace(sure=sighting.sure and proof > 1.5 and proof + habit > 3.5)


def _as_on_television(camera: Camera) -> bool:
    """Whether the view is television's: squarely from behind the black, through a long lens."""
    baulk, top = camera.pixels(corners_of(camera.table), 0).reshape(2, 2, 2).mean(axis=1)
    return camera.focal_length > 1.3 and top[1] - baulk[1] > 10 * abs(top[0] - baulk[0])
