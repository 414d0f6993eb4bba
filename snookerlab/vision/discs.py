"""Finds candidate balls, even in packs, by covering all that is not cloth with ball-sized discs."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from snookerlab.common.geometry import Floats, distance
from snookerlab.vision.camera import CUSHION_WIDTH, Camera, sampled
from snookerlab.vision.circles import DISC, RAYS, Circles, around, fitted
from snookerlab.vision.colours import colours_of
from snookerlab.vision.foreground import Foreground, ramp

_WORTH_A_BALL = 0.6
_MOST_DISCS = 70
_MOST_TRIED = 12_000


class Discs(NamedTuple):
    centres: Floats
    radii: Floats
    outline: Floats  # the fraction of each disc's rim that is a sharp edge against the cloth
    glint: Floats  # 0 to 1; how clearly it reflects the lamps where isolated balls do
    colours: Floats  # RGB
    cloth: Floats  # the RGB colour of the cloth where each disc lies
    striped: NDArray[np.bool_]
    # 0 to 1; high if it may be no ball but a cue, a pocket's edge or part of a player.
    suspect: Floats


def find_discs(
    seen: Foreground, camera: Camera, lone: Circles, size: float, finest: float
) -> tuple[Discs, float]:
    """Return the candidate balls, and the fraction of the table hidden by players or captions.

    `lone` are isolated balls already found. Balls look `size` times as wide as the camera predicts.
    Two candidates within `finest` pixels of each other are taken for one.
    """
    solid = np.maximum(seen.coloured, seen.dark)
    centres = np.argwhere(cv2.GaussianBlur(solid, (0, 0), 1.5) > 0.5)[:, ::-1].astype(float)
    table, places = camera.table, camera.places(centres)
    in_play = np.abs(places - np.array([table.width, table.length]) / 2) < (
        np.array([table.width, table.length]) / 2 + 0.2 * CUSHION_WIDTH
    )
    centres = centres[in_play.all(axis=1)]
    middle = camera.pixels([table.spots["blue"]], table.ball_radius)
    intruders = _intruders(solid, seen.on_table, size * camera.ball_radii(middle)[0])
    x, y = centres.astype(int).T
    # To save time, try only one pixel in five of those covered by a player or caption.
    centres = centres[~intruders[y, x] | ((x + 2 * y) % 5 == 0)]
    centres = np.vstack([lone.centres, centres[:: len(centres) // _MOST_TRIED + 1]])
    if not len(centres):
        none = np.zeros(0)
        return Discs(centres, none, none, none, *colours_of(seen, camera, lone), none), 0.0
    radii = size * camera.ball_radii(centres)
    glint = _glints(seen, lone, centres, radii)
    likeness = 0.6 * _rims(seen, centres, radii) + 0.6 * glint
    likeness[: len(lone.radii)] += 0.4 * lone.outline
    cover = _Cover(seen, camera, centres, radii, size)
    chosen = np.array(cover.best(likeness, glint), dtype=int)

    fine = fitted(seen, camera, centres[chosen], radii[chosen])
    moved = distance(centres[chosen], fine.centres) / fine.radii
    trust = ramp(fine.outline, 0.2, 0.45) * (moved < 0.45)
    found = centres[chosen] + trust[:, None] * (fine.centres - centres[chosen])
    # Two circles fitted to the same edge are one ball, so only the better one is kept.
    merit = glint[chosen] - moved + fine.outline
    doubled = distance(fine.centres[:, None], fine.centres) < 0.45 * fine.radii
    settled = camera.places(found)
    doubled |= (distance(settled[:, None], settled) < cover.apart) & (glint[chosen, None] < 0.3)
    doubled |= distance(found[:, None], found) < finest
    single = ~(doubled & (merit > merit[:, None])).any(axis=1)
    found, fine, chosen = found[single], fine.where(single), chosen[single]
    x, y = centres[chosen].astype(int).T
    pockets = np.array([pocket.fall_centre for pocket in table.pockets])
    to_a_pocket = distance(camera.places(found)[:, None], pockets).min(axis=1)
    by_a_pocket = to_a_pocket < table.corner.fall_radius + 3 * size * table.ball_radius
    # A round edge and a reflection of the lamps make a candidate less suspect, wherever it is.
    shine, thin = glint[chosen], ramp(cover.bare[chosen], 0.15, 0.4)
    suspect = np.maximum.reduce(
        [
            intruders[y, x] * ramp(shine + fine.outline, 1.6, 1.2),
            by_a_pocket * ramp(np.minimum(shine, fine.outline), 0.65, 0.45),
            thin * ramp(np.minimum(shine, 2 * fine.outline), 0.9, 0.5),
        ]
    )
    colours = colours_of(seen, camera, fine._replace(centres=found))
    discs = Discs(found, fine.radii, fine.outline, glint[chosen], *colours, suspect)
    return discs, float(intruders.sum() / seen.on_table.sum())


def _rims(seen: Foreground, centres: Floats, radii: Floats) -> Floats:
    """Return the fraction of each circle's rim at which the colour changes, cloth or not."""
    image = np.sqrt(seen.rgb)
    inner, outer = (sampled(image, around(centres, radii * n, RAYS)) for n in (0.8, 1.2))
    return ramp(np.linalg.norm(outer - inner, axis=-1), 0.5, 5).mean(axis=1)


def _glints(seen: Foreground, lone: Circles, centres: Floats, radii: Floats) -> Floats:
    """Score each circle, from 0 to 1, for a reflection of the lamps in the expected place.

    The lamps show at about the same place on every ball, which is learnt from the `lone` ones.
    """
    if not len(lone.radii):
        return np.zeros(len(radii))
    palest, blur = seen.rgb.min(axis=-1), 0.16 * float(np.median(radii))
    spots = cv2.GaussianBlur(palest, (0, 0), blur) - cv2.GaussianBlur(palest, (0, 0), 2.2 * blur)
    own = sampled(spots, around(lone.centres, lone.radii, DISC[:64]))
    offsets = DISC[own.argmax(axis=1)]
    usual = np.median(offsets, axis=0)
    agree = distance(offsets, usual) < 0.3
    if agree.mean() < 0.5:
        return np.zeros(len(radii))
    # The reflection shifts with the angle of view, so nearer balls are weighted more.
    apart = distance(centres[:, None], lone.centres[agree]) / radii[:, None]
    weights = 1 / (apart**2 + 200)
    expected = weights @ offsets[agree] / weights.sum(axis=1, keepdims=True)
    there = sampled(spots, (centres + radii[:, None] * expected)[:, None])[:, 0]
    strength = max(float(np.median(own.max(axis=1)[agree])), 8.0)
    return np.tanh(1.3 * there.clip(0) / strength)


class _Cover:
    """Finds balls by greedy set cover: it picks the circles that hide the most non-cloth pixels."""

    def __init__(
        self, seen: Foreground, camera: Camera, centres: Floats, radii: Floats, size: float
    ) -> None:
        self.centres, self.radii, self.places = centres, radii, camera.places(centres)
        self.feet = camera.pixels(self.places, 0)
        self.apart = 1.5 * size * camera.table.ball_radius
        self.points = around(centres, radii, DISC).astype("f4")
        self.coloured, dark = sampled(seen.coloured, self.points), sampled(seen.dark, self.points)
        self.only_dark = (dark - self.coloured).clip(0)
        on_table = sampled(seen.on_table.astype("f4"), self.points)
        self.bare = (on_table - self.coloured - self.only_dark).clip(0).mean(axis=1)
        self.covered, self.shaded = np.zeros((2, *dark.shape), "i1")
        self.crowded = np.zeros(len(radii), int)
        self.fresh = (self.coloured + self.only_dark).mean(axis=1)

    def _lay(self, disc: int, count: int) -> NDArray:
        """Add (`count` 1) or remove (-1) a circle, and return the indices of those near it."""
        centre, radius = self.centres[disc], self.radii[disc]
        gaps = distance(self.centres, centre)
        near = np.flatnonzero(gaps < 3 * radius)
        self.covered[near] += count * (distance(self.points[near], centre) < 1.12 * radius)
        self.shaded[near] += count * (distance(self.points[near], self.feet[disc]) < radius)
        touching = distance(self.places[near], self.places[disc]) < self.apart
        self.crowded[near] += count * (touching | (gaps[near] < 0.5 * radius))
        unexplained = self.coloured[near] + self.only_dark[near] * (
            1 - 0.7 * (self.shaded[near] > 0)
        )
        self.fresh[near] = (unexplained * (self.covered[near] == 0)).mean(axis=1)
        return near

    def best(self, likeness: Floats, glint: Floats) -> list[int]:
        # Deep in a pack, a ball's only sign may be its reflection of the lamps (`glint`).
        shines = ramp(glint, 0.5, 0.8) * (self.bare < 0.05)
        own = likeness - 1.3 * self.bare - _WORTH_A_BALL + 0.15 * shines

        def add_one(among: NDArray) -> list[int]:
            fresh = self.fresh[among]
            worth = np.where(
                (self.crowded[among] > 0) | (fresh < 0.08 * (shines[among] < 0.7)),
                -1,
                own[among] + fresh,
            )
            if worth.max() <= 0:
                return []
            self._lay(disc := int(among[worth.argmax()]), 1)
            return [disc]

        chosen: list[int] = []
        for _ in range(3):
            while len(chosen) < _MOST_DISCS and (added := add_one(np.arange(len(own)))):
                chosen += added
            before, chosen = chosen, [new for old in chosen for new in add_one(self._lay(old, -1))]
            if chosen == before:
                break
        return chosen


def _intruders(solid: NDArray, on_table: NDArray[np.bool_], radius: float) -> NDArray[np.bool_]:
    """Return a mask of large things that reach in over the table's edge, such as players.

    Thin shapes are erased first, so that a cue does not join a ball to the player.
    """
    brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (round(0.6 * radius) | 1,) * 2)
    thick = cv2.morphologyEx((solid > 0.5).astype("u1"), cv2.MORPH_OPEN, brush)
    _, labels, sizes, _ = cv2.connectedComponentsWithStats(thick)
    rim = cv2.dilate((~on_table).astype("u1"), np.ones((5, 5), "u1")) > 0
    large = sizes[:, cv2.CC_STAT_AREA] > 3 * np.pi * radius**2
    large[0] = False
    return np.asarray((large & np.isin(np.arange(len(large)), labels[rim]))[labels.astype(int)])
