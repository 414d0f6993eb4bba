"""Naming the discs as one set of balls: fifteen reds at most, and one of each other colour."""

from typing import NamedTuple

import cv2
import numpy as np
from scipy.optimize import linear_sum_assignment

from snookerlab.common.geometry import Floats, distance, turned
from snookerlab.model.names import BALLS, kind_of
from snookerlab.model.table import Table
from snookerlab.vision.discs import Discs

# Hue in degrees, saturation and value, and then the spread of each. Model-estimated from pictures.
_LOOKS = {
    "red": (358, 0.86, 0.68, 8, 0.13, 0.25),
    "yellow": (48, 0.88, 0.92, 10, 0.14, 0.14),
    "green": (155, 0.82, 0.42, 20, 0.20, 0.17),
    "brown": (28, 0.76, 0.50, 15, 0.18, 0.17),
    "blue": (214, 0.85, 0.58, 17, 0.20, 0.24),
    "pink": (357, 0.47, 0.92, 16, 0.14, 0.14),
    "black": (120, 0.45, 0.08, 400, 0.45, 0.09),
    "white": (62, 0.22, 0.92, 28, 0.14, 0.13),
}
_KINDS = [kind_of(ball) for ball in BALLS]
_NEAR_SPOT = 0.012  # of the table's length


class Naming(NamedTuple):
    kinds: list[str | None]  # for each disc; None if it is no ball of the set
    cost: float  # like a negative log-likelihood
    doubtful: list[int]  # discs that look little like what they are called


def plainness(discs: Discs) -> Floats:
    """How surely each disc is a ball, whatever its colour. About 1 is sure."""
    return discs.outline + 0.5 * discs.glint - 0.6 * discs.suspect


def named(discs: Discs, places: Floats, table: Table) -> Naming:
    if not len(places):
        return Naming([], 0.0, [])
    hsv = cv2.cvtColor(discs.colours[None].astype("f4") / 255, cv2.COLOR_RGB2HSV)[0].astype(float)
    sure = plainness(discs) > 0.6
    hsv[:, 2] = (hsv[:, 2] / np.clip(hsv[sure, 2].max(initial=0) / 0.95, 0.6, 1)).clip(0, 1)
    first = _assigned(hsv, _LOOKS, discs, places, table, 0.0)
    reds = hsv[_are_red(first)]
    if len(reds) < 3:
        return first
    # The brown and the pink are best told from the reds of the same picture.
    hue, (saturation, value) = np.median(turned(reds[:, 0])), np.median(reds[:, 1:], axis=0)
    looks = _LOOKS | {
        "red": (hue, saturation, value, 6, 0.1, 0.16),
        "brown": (hue + 26, 0.88 * saturation, 0.8 * value, 15, 0.16, 0.17),
        "pink": (hue, 0.56 * saturation, min(value + 0.35, 0.97), 16, 0.13, 0.14),
    }
    off, among = np.c_[turned(hsv[:, 0] - hue), hsv[:, 1:] - (saturation, value)], _are_red(first)
    spread = np.maximum(2.5 * np.median(np.abs(off[among]), axis=0), (2.0, 0.04, 0.15))
    odd_one_out = (np.linalg.norm(off / spread, axis=1) - 1.5).clip(0, 2) * sure
    return _assigned(hsv, looks, discs, places, table, odd_one_out)


def _are_red(naming: Naming) -> list[bool]:
    return [kind == "red" for kind in naming.kinds]


def _assigned(
    hsv: Floats,
    looks: dict[str, tuple],
    discs: Discs,
    places: Floats,
    table: Table,
    unlike_reds: Floats | float,
) -> Naming:
    costs, unlike = {}, {}
    for kind, look in looks.items():
        off, spread = hsv - look[:3], np.tile(np.array(look[3:], float), (len(hsv), 1))
        off[:, 0] = turned(off[:, 0])
        spread[:, 0] = np.hypot(spread[:, 0], 1.5 / (hsv[:, 1] * hsv[:, 2] + 0.005))  # greys
        unlike[kind] = (4 * np.log1p((off / spread) ** 2 / 7)).sum(axis=1)
        costs[kind] = unlike[kind] + (kind not in ("red", "pink")) * 1.0
        if kind in ("brown", "pink"):
            costs[kind] -= unlike_reds
        if kind in table.spots:
            away = distance(places, table.spots[kind]) / (_NEAR_SPOT * table.length)
            costs[kind] -= 3.5 * np.exp(-(away**2) / 2)
    plain = plainness(discs)
    nothing = np.where(np.eye(len(hsv), dtype=bool), 7 * plain.clip(None, 1), 1e6)
    # A red may be buried in the pack, but a stray patch of shadow or sleeve is no colour.
    columns = [costs[kind] + (-2.0 if kind == "red" else 1.0) * (plain < 0.5) for kind in _KINDS]
    matrix = np.c_[np.transpose(columns), nothing]
    rows, picks = linear_sum_assignment(matrix)
    kinds = [_KINDS[pick] if pick < len(_KINDS) else None for pick in picks]
    doubtful = [disc for disc, kind in enumerate(kinds) if kind and unlike[kind][disc] > 4.5]
    return Naming(kinds, float(matrix[rows, picks].sum()), doubtful)
