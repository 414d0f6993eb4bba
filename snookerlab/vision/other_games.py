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

# Weights, set by trial on real and drawn pictures.
_POOL_BALL, _SPARE_BALL, _ODD_CLOTH = 1.25, 0.75, 1.25
_BENEFIT_OF_THE_DOUBT, _MOST_FOR_SNOOKER = 1.0, 3.5
_RACK_HUES = ((20, 40), (40, 65), (200, 255), (255, 315))  # orange, yellow, blue and purple
_ON_SPOT = 0.02  # of the table's length
_SURE_LINE = 9.0  # a fold or a reflection on unmarked cloth can reach 7
_SMALLEST_STRIPED = 5.5  # pixels of radius, below which a glint looks like a stripe's white


def refuse_pool(found: Found, bearing: Bearing, *, marked: bool) -> None:
    """Someone who has `marked` the corners vouches for the table, whatever its cloth."""
    balls = _signs_of_pool(found, bearing) + _mixed_rack(found.discs)
    allowed = _signs_of_snooker(found, bearing)
    if balls > allowed:
        raise SnookerError(
            "these look like pool balls: too many are not the colours of one snooker set."
        )
    if not marked and _cloth_is_not_green(found) and balls + _ODD_CLOTH > allowed:
        raise SnookerError(
            "this looks like a pool table: the cloth is not green, and neither the markings nor "
            "the balls are plainly snooker's. If it is a snooker table, mark its corners."
        )


def _signs_of_pool(found: Found, bearing: Bearing) -> float:
    """Striped and purple balls, and second balls of one colour."""
    discs, naming = found.discs, bearing.naming
    hue, saturation, value = as_hsv(discs.colours).T
    plain = (plainness(discs) > 0.7) & (discs.suspect < 0.5)
    purple = (np.abs(hue - 285) < 30) & (saturation > 0.5) & (value > 0.2)
    striped = discs.striped & (discs.radii > _SMALLEST_STRIPED)
    pool = plain & (purple | striped)
    # Hands and cues are pale, and what compression makes of a red or a shadow is greenish.
    like_cloth = np.abs(turned(hue - as_hsv(discs.cloth)[:, 0])) < 55
    distinct = ((saturation > 0.5) & ~like_cloth) | (value < 0.2)
    spare = plain & distinct & (discs.outline > 0.5) & ~pool
    if found.coarse:
        spare &= value > 0.7
    left_out = np.array([kind is None for kind in naming.kinds])
    misnamed = np.isin(np.arange(len(spare)), naming.unlike)
    return float(_POOL_BALL * pool.sum() + _SPARE_BALL * (spare * (left_out + misnamed / 2)).sum())


def _mixed_rack(discs: Discs) -> float:
    """Pool is racked with its colours together, and snooker with only its reds."""
    hue, saturation, value = as_hsv(discs.colours).T
    likely = (discs.suspect < 0.5) & (value > 0.25)
    near = distance(discs.centres[:, None], discs.centres[likely]) < 2.3 * discs.radii[:, None]
    bunched = hue[likely & (saturation > 0.6) & (near.sum(axis=1) > 2)]  # each is near itself
    colours = sum(bool(((low < bunched) & (bunched < high)).any()) for low, high in _RACK_HUES)
    # One colour may well have run into the reds.
    return _SPARE_BALL * max(colours - 1, 0)


def _signs_of_snooker(found: Found, bearing: Bearing) -> float:
    """Colours on their spots, the baulk line, and more reds than a pool set has."""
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
    """A cloth that has faded to grey is given the benefit of the doubt."""
    hue, saturation, _ = as_hsv(np.median(found.discs.cloth, axis=0)[None])[0]
    return bool(saturation > 0.2 and not 60 < hue < 190)
