"""The table as the striker sees it: a pinhole camera at their eye, and the surfaces to paint.

Points are (x, y, height) in metres. The eye's place and the cushions' height are assumptions.
"""

from __future__ import annotations

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from snookerlab.common.geometry import Floats, Point, heading
from snookerlab.model.table import Table
from snookerlab.players.cueing_room import CUSHION_HEIGHT
from snookerlab.plot.table import RAIL, RUBBER_WIDTH, cushion_polygon, pocket_polygon

EYE_BEHIND, EYE_HEIGHT = 0.6, 0.18  # m from the white's centre, and above the cloth
LOOKING_DOWN = 10.0  # degrees
NEAREST = 0.05  # m; anything nearer the eye than this is cut off

_ROUND = np.arange(0, 360, 6)


def at_height(points: ArrayLike, height: float) -> Floats:
    flat = np.reshape(points, (-1, 2))
    return np.c_[flat, np.full(len(flat), height)]


class Camera(NamedTuple):
    """A place in its picture is (right, up), in metres on a screen one metre from the eye."""

    eye: Floats
    axes: Floats  # its rows are the unit vectors to the right, upwards and ahead

    @staticmethod
    def behind(white: Point, aim: float) -> Camera:
        (dx, dy), down = heading(aim), math.radians(LOOKING_DOWN)
        sine, cosine = math.sin(down), math.cos(down)
        axes = [(dy, -dx, 0), (dx * sine, dy * sine, cosine), (dx * cosine, dy * cosine, -sine)]
        return Camera(at_height(white - EYE_BEHIND * heading(aim), EYE_HEIGHT)[0], np.array(axes))

    def local(self, points: Floats) -> Floats:
        """How far each point is to the right of the eye, above it and ahead of it."""
        return (points - self.eye) @ self.axes.T

    def outline(self, points: Floats, *, closed: bool = True) -> Floats:
        """A polygon or a line in the picture, cut off behind the eye (Sutherland-Hodgman)."""
        starts = self.local(points)
        ends = np.roll(starts, -1, axis=0)
        seen = starts[:, 2] >= NEAREST
        crosses = seen != np.roll(seen, -1)
        crosses[-1] &= closed
        rise = np.where(crosses, ends[:, 2] - starts[:, 2], 1)
        cuts = starts + (ends - starts) * ((NEAREST - starts[:, 2]) / rise)[:, None]
        kept = np.stack([starts, cuts], axis=1)[np.c_[seen, crosses]]
        return kept[:, :2] / kept[:, 2:]

    def ball(self, place: ArrayLike, radius: float) -> Floats:
        """A ball's outline, which is that of the circle where lines from the eye graze it."""
        away = at_height(place, radius)[0] - self.eye
        share = 1 - radius**2 / (away @ away)
        across = np.cross(away, (0, 0, 1))
        across, up = (v / np.linalg.norm(v) for v in (across, np.cross(across, away)))
        ring = radius * math.sqrt(share) * heading(_ROUND) @ np.array([across, up])
        return self.outline(self.eye + share * away + ring)


def _rectangle(table: Table, margin: float) -> Floats:
    size = np.array([table.width, table.length])
    return np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (size + 2 * margin) - margin


def _wall(line: Floats, height: float) -> Floats:
    return np.vstack([at_height(line, 0), at_height(line[::-1], height)])


@lru_cache(maxsize=8)
def surfaces(table: Table) -> list[tuple[str, Floats]]:
    """The table's polygons in the order to paint them, each with its colour's name in a Theme."""
    top = CUSHION_HEIGHT * table.ball_radius
    inner, outer = _rectangle(table, RUBBER_WIDTH), _rectangle(table, RAIL)
    holes = [pocket_polygon(pocket)[::2] for pocket in table.pockets]
    found = [("pocket", at_height(inner, top)), ("cloth", at_height(inner, 0))]
    found += [("pocket", at_height(hole, 0)) for hole in holes]
    for cushion in table.cushions:
        # A jaw curves out of sight behind itself, so each piece of the face is painted apart.
        face = cushion.face(6)
        found += [("edge", _wall(face[n : n + 2], top)) for n in range(len(face) - 1)]
    found += [("cushion", at_height(cushion_polygon(each, 6), top)) for each in table.cushions]
    found += [
        ("rail", at_height([inner[n - 1], outer[n - 1], outer[n], inner[n]], top)) for n in range(4)
    ]
    for pocket, hole in zip(table.pockets, holes, strict=True):
        # The back of each hole is cut out of the rail.
        behind = (hole - hole.mean(axis=0)) @ pocket.axis < 0.01
        first = int(np.argmax(behind & ~np.roll(behind, 1)))
        found.append(("pocket", at_height(np.roll(hole, -first, axis=0)[: behind.sum()], top)))
    return found


def markings(table: Table) -> list[Floats]:
    """The baulk line and the D, and a small ring for each spot."""
    line = np.array([(0, table.baulk_line), (table.width, table.baulk_line)])
    d = table.spots["brown"] + table.d_radius * heading(np.arange(180, 361, 10))
    spots = [spot + 0.004 * heading(np.arange(0, 361, 90)) for spot in table.spots.values()]
    return [at_height(each, 0) for each in (line, d, *spots)]
