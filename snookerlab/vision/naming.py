"""Decides which ball each disc in a picture is: at most 15 reds, and one of each other colour."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from snookerlab.common.geometry import Floats, distance, turned
from snookerlab.model.names import BALLS, kind_of
from snookerlab.model.table import Table
from snookerlab.vision.colours import as_hsv, unmixed
from snookerlab.vision.discs import Discs
from snookerlab.vision.limits import MOST_REDS

# Each ball's typical hue (degrees), saturation and value, then the spread of each of the three. A
# model estimated the figures from pictures.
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
_OTHERS = [ball for ball in BALLS if kind_of(ball) != "red"]
_UNLIKE = 4.5  # a colour mismatch (negative log-likelihood) above this makes a name doubtful
_CLOSE_CALL = 1.0  # another naming within this log-likelihood of the best may be the true one
_NEVER = 1e6
# A penalty for giving a disc each name; 1.0 if not listed. The pink's is lowest, since it stays on
# the table while there is any red.
_RARITY = {"red": 0.0, "pink": -0.7}
_NEAR_SPOT = 0.012  # how far a spotted colour may seem from its spot, in table lengths


class Naming(NamedTuple):
    # The colour given to each disc found; None if it is not taken for a ball.
    kinds: list[str | None]
    cost: float  # how badly these names fit, roughly a negative log-likelihood
    unlike: list[int]  # indices of the discs whose colour is a poor match for their name
    rivals: dict[int, str]  # by disc index, a second name that fits nearly as well

    @property
    def doubtful(self) -> list[int]:
        return sorted({*self.unlike, *self.rivals})


def plainness(discs: Discs) -> Floats:
    """Score how surely each disc found in the picture is a ball. About 1 or more is sure."""
    return discs.outline + 0.5 * discs.glint - 0.6 * discs.suspect


def named(
    discs: Discs, places: Floats, table: Table, *, smear: float, unmix: bool, reds: int | None
) -> Naming:
    """Decide which ball each disc is, from its colour and its place on the table.

    With `unmix`, the fraction `smear` of cloth colour is first taken out of each disc's colour.
    `reds` is the number of reds, if that is known.
    """
    sure = plainness(discs) > 0.6
    white = 255 * np.clip(discs.colours[sure].max(initial=0) / 255 / 0.95, 0.6, 1)
    # A ball takes on the cloth's colour only where it meets the cloth.
    share = (min(smear, 0.3) if unmix else 0.0) * discs.outline.clip(0, 1)
    as_seen, hsv, more_smeared, cloth = (
        as_hsv(255 * rgb / white).clip(0, (360, 1, 1))
        for rgb in (
            discs.colours,
            unmixed(discs.colours, discs.cloth, share),
            unmixed(discs.colours, discs.cloth, 2 * share),
            discs.cloth,
        )
    )

    def assigned(looks: dict[str, tuple], unlike_reds: Floats, count: int | None) -> Naming:
        unlike = {kind: _unlike(hsv, look) for kind, look in looks.items()}
        unlike["black"] += _too_colourful_for_black(hsv, cloth, 0.75 * smear + 1 / discs.radii)
        # Some reds pick up more cloth colour than others, so try removing twice as much too.
        unlike["red"] = np.minimum(unlike["red"], _unlike(more_smeared, looks["red"]) + 2)
        # These look too red if too much cloth colour is removed, so try them uncorrected too.
        for kind in ("white", "pink", "brown"):
            unlike[kind] = np.minimum(unlike[kind], _unlike(as_seen, looks[kind]))
        return _assigned(unlike, discs, places, table, unlike_reds, count)

    looks, none = _LOOKS | {"green": _green_beside(cloth)}, np.zeros(len(hsv))
    among = [kind == "red" for kind in assigned(looks, none, None).kinds]
    if sum(among) < 3:
        return assigned(looks, none, reds)
    # Set the expected red, brown and pink from the reds in this picture, to allow for its light.
    hue, (saturation, value) = np.median(turned(hsv[among, 0])), np.median(hsv[among, 1:], axis=0)
    looks |= {
        "red": (hue, saturation, value, 6, 0.1, 0.16),
        "brown": (hue + 26, 0.88 * saturation, 0.8 * value, 15, 0.16, 0.17),
        "pink": (hue, 0.56 * saturation, min(value + 0.35, 0.97), 16, 0.13, 0.14),
    }
    off = np.c_[turned(hsv[:, 0] - hue), hsv[:, 1:] - (saturation, value)]
    spread = np.maximum(2.5 * np.median(np.abs(off[among]), axis=0), (2.0, 0.04, 0.15))
    return assigned(looks, (np.linalg.norm(off / spread, axis=1) - 1.5).clip(0, 2) * sure, reds)


def _green_beside(cloth: Floats) -> tuple:
    """Return the green ball's expected colour and spreads, made no brighter than the cloth."""
    hue, saturation, value, *spreads = _LOOKS["green"]
    return hue, saturation, min(value, float(np.median(cloth[:, 2]))), *spreads


def _too_colourful_for_black(hsv: Floats, cloth: Floats, blur: Floats) -> Floats:
    """Return a penalty for calling a ball black if it has more colour than the cloth lends it."""
    chroma, cloths = (rows[:, 1] * rows[:, 2] for rows in (hsv, cloth))
    cloths = np.maximum(cloths, np.median(cloths))  # a ball in shadow still reflects lit cloth
    return _cost((chroma - 0.02 - (0.03 + blur) * cloths).clip(0) / 0.025)


def _cost(deviations: Floats) -> Floats:
    """The negative log-likelihood of Student's t with seven degrees of freedom."""
    return 4 * np.log1p(deviations**2 / 7)


def _unlike(hsv: Floats, look: tuple) -> Floats:
    off, spread = hsv - look[:3], np.tile(np.array(look[3:], float), (len(hsv), 1))
    off[:, 0] = turned(off[:, 0])
    # The hue of a nearly grey colour is unreliable, so its tolerance is widened.
    spread[:, 0] = np.hypot(spread[:, 0], 1.5 / (hsv[:, 1] * hsv[:, 2] + 0.005))
    return np.asarray(_cost(off / spread).sum(axis=1))


def _assigned(
    unlike: dict[str, Floats],
    discs: Discs,
    places: Floats,
    table: Table,
    unlike_reds: Floats,
    reds: int | None,
) -> Naming:
    plain, costs = plainness(discs), {}
    for kind in unlike:
        costs[kind] = unlike[kind] + _RARITY.get(kind, 1.0)
        # Favour naming a round disc the white; a pale patch that is not round may be a hand.
        if kind == "white":
            costs[kind] -= np.where(plain > 0.7, 1.0, 0.0)
        if kind in ("brown", "pink"):
            costs[kind] -= unlike_reds
        if kind in table.spots:
            away = distance(places, table.spots[kind]) / (_NEAR_SPOT * table.length)
            costs[kind] -= 3.5 * np.exp(-(away**2) / 2)
        # An indistinct disc may well be a red buried in the pack, but is seldom another ball.
        costs[kind] += np.where(plain < 0.5, -2.0 if kind == "red" else 1.0, 0.0)
    if reds is not None:
        costs["red"] -= 1.5  # the number of reds is known, so accept poorer matches for them
    balls = [*_OTHERS, *["red"] * (MOST_REDS if reds is None else reds)]
    nothing = np.where(np.eye(len(plain), dtype=bool), 7 * plain.clip(None, 1), _NEVER)
    matrix = np.c_[np.transpose([costs[kind] for kind in balls]), nothing]
    columns: list[str | None] = [*balls, *[None] * len(plain)]
    kinds, cost = _cheapest(matrix, columns)
    odd, rivals = [], {}
    for disc, own in enumerate(kinds):
        if own is None:
            continue
        if unlike[own][disc] > _UNLIKE:
            odd.append(disc)
        barred = matrix.copy()
        barred[disc, [column in (own, None) for column in columns]] = _NEVER
        others, other_cost = _cheapest(barred, columns)
        if other_cost < cost + _CLOSE_CALL and (rival := others[disc]):
            rivals[disc] = rival
    return Naming(kinds, cost, odd, rivals)


def _cheapest(matrix: Floats, columns: list[str | None]) -> tuple[list[str | None], float]:
    rows, picks = linear_sum_assignment(matrix)
    return [columns[pick] for pick in picks], float(matrix[rows, picks].sum())
