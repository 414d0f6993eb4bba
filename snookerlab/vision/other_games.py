"""Telling pool from snooker, by weighing the signs of each.

No one sign decides: a hand may pass for a stray ball, and a few pool balls for snooker's colours.
"""

import numpy as np

from snookerlab.common.errors import SnookerError
from snookerlab.common.geometry import distance, turned
from snookerlab.vision.colours import as_hsv
from snookerlab.vision.discs import Discs
from snookerlab.vision.naming import plainness
from snookerlab.vision.survey import Bearing, Found

# Weights of the evidence for pool and for snooker, set by trial on real and drawn pictures.
_POOL_BALL, _SPARE_BALL, _ODD_CLOTH = 1.25, 0.75, 1.25
_BENEFIT_OF_THE_DOUBT, _MOST_FOR_SNOOKER = 1.0, 3.5
_RACK_HUES = ((20, 40), (40, 65), (200, 255), (255, 315))  # orange, yellow, blue and purple
_ON_SPOT = 0.02  # a colour within this fraction of the table's length of its spot is on it
_SURE_LINE = 9.0  # the contrast that proves a baulk line; a fold or a reflection can reach 7
_SMALLEST_STRIPED = 5.5  # ball radius in pixels below which a reflection can pass for a stripe


class PoolError(SnookerError):
    """The picture seems to be of pool."""


def refuse_pool(found: Found, bearing: Bearing, *, marked: bool) -> None:
    """Raise if the picture seems to show pool rather than snooker.

    `marked` means that the user gave the table's corners, so the cloth's colour is not held against
    it.
    """
    balls = _signs_of_pool(found, bearing) + _mixed_rack(found.discs)
    allowed = _signs_of_snooker(found, bearing)
    if balls > allowed:
        raise PoolError(
            "these look like pool balls: too many are not the colours of one snooker set."
        )
    if not marked and _cloth_is_not_green(found) and balls + _ODD_CLOTH > allowed:
        raise PoolError(
            "this looks like a pool table: the cloth is not green, and neither the markings nor "
            "the balls are plainly snooker's. If it is a snooker table, mark its corners."
        )


def _signs_of_pool(found: Found, bearing: Bearing) -> float:
    """Score the evidence for pool: striped or purple balls, and second balls of one colour."""
    discs, naming = found.discs, bearing.naming
    hue, saturation, value = as_hsv(discs.colours).T
    plain = (plainness(discs) > 0.7) & (discs.suspect < 0.5)
    purple = (np.abs(hue - 285) < 30) & (saturation > 0.5) & (value > 0.2)
    striped = discs.striped & (discs.radii > _SMALLEST_STRIPED)
    pool = plain & (purple | striped)
    # Ignore pale shapes (hands, cues) and cloth-coloured ones (blurred reds, shadows).
    like_cloth = np.abs(turned(hue - as_hsv(discs.cloth)[:, 0])) < 55
    distinct = ((saturation > 0.5) & ~like_cloth) | (value < 0.2)
    spare = plain & distinct & (discs.outline > 0.5) & ~pool
    if found.coarse:
        spare &= value > 0.7
    left_out = np.array([kind is None for kind in naming.kinds])
    misnamed = np.isin(np.arange(len(spare)), naming.unlike)
    return float(_POOL_BALL * pool.sum() + _SPARE_BALL * (spare * (left_out + misnamed / 2)).sum())


def _mixed_rack(discs: Discs) -> float:
    """Score the evidence for pool from balls of several colours, other than red, in a bunch."""
    hue, saturation, value = as_hsv(discs.colours).T
    likely = (discs.suspect < 0.5) & (value > 0.25)
    near = distance(discs.centres[:, None], discs.centres[likely]) < 2.3 * discs.radii[:, None]
    # The hues of strongly coloured balls with two or more neighbours (`near` includes itself).
    bunched = hue[likely & (saturation > 0.6) & (near.sum(axis=1) > 2)]
    colours = sum(bool(((low < bunched) & (bunched < high)).any()) for low, high in _RACK_HUES)
    # The first colour is not counted, since in snooker one often lies among the reds.
    return _SPARE_BALL * max(colours - 1, 0)


def _signs_of_snooker(found: Found, bearing: Bearing) -> float:
    """Score the evidence for snooker: spotted colours, a baulk line, and more than four reds."""
    table, kinds = found.table, bearing.naming.kinds
    places, plain = bearing.camera.places(found.discs.centres), plainness(found.discs) > 0.6
    spotted = sum(
        bool(distance(place, table.spots[kind]) < _ON_SPOT * table.length)
        for kind, place in zip(kinds, places, strict=True)
        if kind and kind in table.spots
    )
    reds = sum(plain[n] for n, kind in enumerate(kinds) if kind == "red")
    # One ball may be on a spot by chance, and a pool set has four that are red or maroon.
    signs = 0.75 * max(spotted - 1, 0) + 0.2 * max(reds - 4, 0)
    if bearing.baulk_line.clearness > _SURE_LINE:
        signs += 0.75
    return float(min(_BENEFIT_OF_THE_DOUBT + signs, _MOST_FOR_SNOOKER))


def _cloth_is_not_green(found: Found) -> bool:
    """Whether the cloth is clearly some other colour than green. Faded grey does not count."""
    hue, saturation, _ = as_hsv(np.median(found.discs.cloth, axis=0)[None])[0]
    return bool(saturation > 0.2 and not 60 < hue < 190)
