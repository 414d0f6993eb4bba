"""Corrects the ball positions read from a picture, and estimates the error that is left.

The evidence is the baulk line and any colours on their spots. The unknowns are the x and y errors
of the table's four corners, whose effect on each ball is taken to be linear.
"""

from itertools import product
from typing import NamedTuple

import numpy as np
from scipy import linalg, special

from snookerlab.common.geometry import Floats
from snookerlab.model.table import Table
from snookerlab.vision.camera import (
    CUSHION_HEIGHT,
    Camera,
    corners_of,
    homography_between,
    mapped,
)

# Assumed standard deviations of each source of error.
_CORNER_PIXELS, _CORNER = 0.8, 0.003  # finding a corner: in pixels, and in metres
_CUSHIONS, _ONE_CUSHION = 0.008, 0.005  # m; the width of all cushions, and of each one
# Lens distortion as a fraction of the table's length, and the focal length (in picture diagonals)
# below which it is taken to be larger.
_LENS, _LONG_LENS = 0.0012, 1.3
_LINE, _RESPOTTING = 0.008, 0.003  # m; the baulk line's place, and a spotted colour's
# Factors by which a picture's errors may exceed those above, each with its prior probability.
_SCALES = {0.25: 0.25, 0.5: 0.25, 1.0: 0.35, 2.0: 0.15}
# Turns a root-mean-square error into a 90% bound, for an error mostly in one direction.
_NINE_IN_TEN = 1.75


class Adjusted(NamedTuple):
    places: Floats
    errors: Floats  # for each ball, a distance in metres that bounds its error 90% of the time
    corners: Floats  # the pixels at which the cushions' noses would meet


class _Choice(NamedTuple):
    """One hypothesis about the picture, with the mean and covariance of its corner errors."""

    mean: Floats
    spread: Floats
    log: float  # the log-likelihood of the hypothesis
    scale: float


def adjusted(
    camera: Camera,
    pixels: Floats,
    blur: Floats,
    spotted: dict[int, tuple[float, float]],
    baulk_line: float | None,
) -> Adjusted:
    """Correct the places of the balls seen at `pixels`, and estimate each one's error.

    `blur` is each ball's standard deviation in pixels. `spotted` maps the index of each colour to
    its spot. `baulk_line` is the y at which that line was seen, if it was.
    """
    table, places = camera.table, camera.places(pixels)
    lens = _LENS * table.length * np.clip(_LONG_LENS / camera.focal_length, 1, 2)
    own = _spread(camera, pixels, blur) + np.eye(2) * lens**2
    effects, prior = _effects(table, places), _prior(camera)
    choices = []
    for scale, likelihood in _SCALES.items():
        first = _Choice(np.zeros(8), scale**2 * prior, np.log(likelihood), scale)
        if baulk_line is not None:
            effect = _effects(table, np.array([[table.width / 2, baulk_line]]))[0, 1:]
            miss = np.array([table.baulk_line - baulk_line])
            first = _updated(first, effect, miss, np.eye(1) * (scale * _LINE) ** 2)
        noise = scale**2 * own + np.eye(2) * _RESPOTTING**2
        clues = [(effects[n], spot - places[n], noise[n]) for n, spot in spotted.items()]
        choices += _on_or_off_their_spots(first, clues, table)
    shift, doubt, squared_scale = _averaged(choices)
    spreads = squared_scale * own + effects @ doubt @ effects.transpose(0, 2, 1)
    errors = _NINE_IN_TEN * np.sqrt(np.trace(spreads, axis1=1, axis2=2))
    corners = camera.pixels(corners_of(table) - shift.reshape(4, 2), CUSHION_HEIGHT)
    return Adjusted(places + effects @ shift, errors, corners)


def _on_or_off_their_spots(
    first: _Choice, clues: list[tuple[Floats, Floats, Floats]], table: Table
) -> list[_Choice]:
    """Return a hypothesis for every combination of colours being on or off their spots."""
    # The log density of an off-spot colour's place, assumed spread over a tenth of the table.
    elsewhere = -np.log(0.1 * table.width * table.length)
    choices = [first]
    for clue in clues:
        on = [_updated(choice, *clue) for choice in choices]
        choices = [choice._replace(log=choice.log + elsewhere) for choice in choices] + on
    return choices


def _averaged(choices: list[_Choice]) -> tuple[Floats, Floats, float]:
    means, spreads, logs, scales = map(np.array, zip(*choices, strict=True))
    weights = special.softmax(logs)
    off = means - weights @ means
    spread = np.tensordot(weights, spreads + off[:, None] * off[..., None], 1)
    return weights @ means, spread, float(weights @ scales**2)


def _updated(choice: _Choice, effect: Floats, miss: Floats, noise: Floats) -> _Choice:
    """Apply one Kalman filter update, for a measurement `miss` with covariance `noise`."""
    mean, spread, log, scale = choice
    surprise, total = miss - effect @ mean, effect @ spread @ effect.T + noise
    inverse = np.linalg.inv(total)
    gain = spread @ effect.T @ inverse
    log -= (surprise @ inverse @ surprise + np.log(np.linalg.det(2 * np.pi * total))) / 2
    return _Choice(mean + gain @ surprise, spread - gain @ effect @ spread, log, scale)


def _spread(camera: Camera, pixels: Floats, blur: Floats) -> Floats:
    steps = camera.metres_per_pixel(pixels) * blur[:, None, None]
    return steps @ steps.transpose(0, 2, 1)


def _effects(table: Table, places: Floats) -> Floats:
    """Return how each place's x and y move with the 8 corner coordinates, as (places, 2, 8)."""
    corners, nudges = corners_of(table), 0.01 * np.eye(8).reshape(8, 4, 2)
    moved = [mapped(homography_between(corners, corners + nudge), places) for nudge in nudges]
    return (np.stack(moved, axis=-1) - places[..., None]) / 0.01


def _prior(camera: Camera) -> Floats:
    corners = corners_of(camera.table)
    blur = np.full(4, _CORNER_PIXELS)
    spreads = _spread(camera, camera.pixels(corners, CUSHION_HEIGHT), blur)
    prior = linalg.block_diag(*spreads) + np.eye(8) * _CORNER**2
    outwards = np.where(corners > 0, 1.0, -1.0)
    for axis, sign in product(np.eye(2), (-1, 1)):
        side = ((outwards == sign) * axis).ravel()
        prior += np.outer(side, side) * _ONE_CUSHION**2
    return prior + np.outer(outwards, outwards) * _CUSHIONS**2
