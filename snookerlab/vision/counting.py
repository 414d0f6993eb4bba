"""Whether the count of the reds can be trusted, and where to put those that were not seen."""

from typing import NamedTuple

import numpy as np

from snookerlab.common.geometry import Floats, distance, turned
from snookerlab.vision.camera import Camera, sampled
from snookerlab.vision.circles import DISC, around
from snookerlab.vision.colours import as_hsv
from snookerlab.vision.limits import MOST_REDS
from snookerlab.vision.naming import Naming, plainness
from snookerlab.vision.pictures import Pixels
from snookerlab.vision.survey import Bearing, Found

_LOW = 0.42  # sine of the camera elevation (about 25°) below which balls hide each other
_LARGE_PACK = 9
_CLOSE = 2.3  # balls look to be touching if their centres are within this many radii


class Guesses(NamedTuple):
    pixels: Floats
    errors: Floats  # an assumed error for each guessed place, in metres


def reason_to_count(found: Found, bearing: Bearing) -> str | None:
    """A sentence on why the number of reds may be wrong, or None if there is no reason."""
    discs, kinds = found.discs, bearing.naming.kinds
    red, ball = np.array([kind == "red" for kind in kinds]), np.array(list(map(bool, kinds)))
    if found.coarse:
        return "The picture is too small or too compressed to be sure of every ball."
    gaps = distance(discs.centres[:, None], discs.centres) / discs.radii
    np.fill_diagonal(gaps, np.inf)
    neighbours, nearest = (gaps[:, ball] < _CLOSE).sum(axis=1), gaps[:, ball].min(axis=1)
    bunched = red & ((neighbours > 1) | (nearest < 1.5))
    if (bunched & (_elevation(bearing.camera, discs.centres) < _LOW)).any():
        return "From so low down, balls that are close together hide each other."
    if bunched.sum() >= _LARGE_PACK and red.sum() < MOST_REDS:
        return "A pack of that size may hide a ball."
    buried = ball & (discs.outline < 0.25) & (discs.glint < 0.4)
    if buried.sum() > 1 or (red & (nearest < 0.9)).sum() > 1:
        return "Some balls run together in the picture."
    hue, saturation, value = as_hsv(discs.colours).T
    plain = plainness(discs)
    reddish = (np.abs(turned(hue - 10)) < 30) & (saturation > 0.6) & (value > 0.2)
    left_out = ~ball & reddish & (plain > 0.5)
    faint = red & (plain < 0.5) & ((neighbours < 2) | (discs.suspect > 0.5))
    in_doubt = red[bearing.naming.doubtful].any() or "red" in bearing.naming.rivals.values()
    if left_out.any() or faint.any() or in_doubt:
        return "Something in the picture may or may not be a red."
    return None


def _elevation(camera: Camera, pixels: Floats) -> Floats:
    """Return the sine of the camera's elevation as seen from the table at each pixel."""
    most, least = np.linalg.svd(camera.metres_per_pixel(pixels), compute_uv=False).T
    return np.asarray(least / most)


def named_with(found: Found, camera: Camera, reds: int) -> Naming:
    """Name the balls found in the picture again, with as near `reds` reds as possible, no more."""
    discs, naming = found.discs, found.named(camera, reds)
    kinds, plain = list(naming.kinds), plainness(discs)
    # Compression can leave a red with no more than a reddish tinge to the cloth's colour.
    own, cloth = ((rgb[:, 0] + 1) / (rgb.sum(axis=1) + 3) for rgb in (discs.colours, discs.cloth))
    tinged = (own > cloth + 0.08) & (discs.colours[:, 1] < discs.cloth[:, 1])
    for disc in np.argsort(-plain):
        balls = discs.centres[[bool(kind) for kind in kinds]]
        apart = (distance(balls, discs.centres[disc]) > 1.5 * discs.radii[disc]).all()
        if kinds.count("red") < reds and tinged[disc] and plain[disc] > 0.35 and apart:
            kinds[disc] = "red"
    return naming._replace(kinds=kinds)


def unseen_reds(rgb: Pixels, found: Found, bearing: Bearing, count: int) -> Guesses:
    """Guess where `count` unseen reds lie: in red patches of a pack, or where no cloth shows."""
    camera, table, kinds = bearing.camera, found.table, bearing.naming.kinds
    if not count:
        return Guesses(np.zeros((0, 2)), np.zeros(0))
    radius = table.ball_radius
    xs = np.linspace(radius, table.width - radius, 120)
    ys = np.linspace(radius, table.length - radius, 240)
    places = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    pixels = camera.pixels(places, radius)
    points = around(pixels, found.size * camera.ball_radii(pixels), DISC[::4])
    seen = sampled(rgb, points)
    hue, saturation, value = as_hsv(seen.reshape(-1, 3)).T.reshape(3, *points.shape[:2])
    cloth = as_hsv(np.median(found.discs.cloth, axis=0)[None])[0]
    is_cloth = (np.abs(turned(hue - cloth[0])) < 25) & (value > 0.3 * cloth[2])
    is_cloth &= ((points >= 0) & (points < rgb.shape[1::-1])).all(axis=-1)
    red = (~is_cloth & (np.abs(turned(hue)) < 35) & (saturation > 0.35)).mean(axis=1)
    others = camera.places(found.discs.centres[[kind == "red" for kind in kinds]])
    # A rail or pocket leather may be red too, so red counts only close to two known reds.
    in_a_pack = (red > 0.5) & ((distance(places[:, None], others) < 6 * radius).sum(axis=1) > 1)
    size = np.array([table.width, table.length])
    in_the_open = (np.minimum(places, size - places) > 5 * radius).all(axis=1)
    merit = red * in_a_pack + 0.5 * (~is_cloth).mean(axis=1) * (in_a_pack | in_the_open)
    taken = camera.places(found.discs.centres[[bool(kind) for kind in kinds]])
    # Favours places near the pink spot, where reds usually are.
    merit -= 0.01 * distance(places, table.spots["pink"])
    chosen = []
    for _ in range(count):
        overlap = (1 - distance(places[:, None], taken) / (2 * radius)).clip(0).sum(axis=1)
        chosen.append(best := int(np.argmax(merit - 3 * overlap)))
        taken = np.vstack([taken, places[best]])
    # A red guessed outside a pack could be anywhere, so its error is half the table's length.
    return Guesses(pixels[chosen], np.where(in_a_pack[chosen], 6 * radius, table.length / 2))
