"""A stroke: where the cue points, how hard it is delivered and where the tip meets the white."""

from __future__ import annotations

import math
from dataclasses import asdict, dataclass, fields

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from snookerlab.model import files
from snookerlab.model.display import Shown
from snookerlab.model.errors import SnookerError, quoted
from snookerlab.model.outline import Floats
from snookerlab.model.units import number
from snookerlab.model.vocabulary import pace_word, tip_words

FASTEST = 15.0
STEEPEST = 89.0
_MOST_LISTED = 50_000_000
_TIP_LIMIT = 1 + 1e-9  # lets (0.6, 0.8) through whichever way it rounds


@dataclass(frozen=True)
class Shot(Shown):
    """One stroke.

    `aim` is in degrees counter-clockwise from +x, so 90 is straight up the table. `speed` is the
    white's, in m/s, as it leaves the tip. `side` (right positive) and `top` (follow positive) are
    shares of the miscue limit, half a radius. `elevation` is the cue's, in degrees.
    """

    aim: float
    speed: float
    side: float = 0.0
    top: float = 0.0
    elevation: float = 0.0

    def __post_init__(self) -> None:
        for field in fields(self):
            object.__setattr__(self, field.name, number(getattr(self, field.name), field.name))
        check_strokes(**asdict(self))

    @property
    def words(self) -> str:
        raised = f", cue raised {self.elevation:.0f}°" if self.elevation else ""
        return (
            f"Aim {self.aim:.2f}°, {pace_word(self.speed)} ({self.speed:.2g} m/s), "
            f"{tip_words(self.side, self.top)}{raised}."
        )

    def to_dataframe(self) -> pd.DataFrame:
        return pd.DataFrame([asdict(self)])

    def save(self, path: files.FilePath) -> None:
        files.save_document(path, "shot", asdict(self))

    @staticmethod
    def load(path: files.FilePath) -> Shot:
        with files.blaming(path):
            return shot_from_data(files.parse_document(files.read_text(path), "shot"))


def shot_from_data(data: object) -> Shot:
    names = [field.name for field in fields(Shot)]
    return Shot(**files.section(data, "the shot", names, ("aim", "speed")))


def as_shot(shot: object) -> Shot:
    if not isinstance(shot, Shot):
        raise SnookerError(f"Expected a Shot such as Shot(aim=90, speed=2), not {quoted(shot)}.")
    return shot


def numbers(values: ArrayLike, what: str) -> Floats:
    """`values` as an array of floats."""
    count, part = 1, values
    while isinstance(part, list | tuple | range) and part:
        count, part = count * len(part[: _MOST_LISTED + 1]), part[0]
        if count > _MOST_LISTED:
            raise SnookerError(f"{what} lists over {_MOST_LISTED:,} numbers. Give a NumPy array.")
    try:
        array = np.asarray(values)
    except ValueError:
        array = np.asarray(None)
    if array.dtype.kind not in "iuf":
        raise SnookerError(f"{what} must be a number or an array of numbers, not {quoted(values)}.")
    return array


def check_range(values: ArrayLike, what: str, *limits: float, above: bool = False) -> None:
    """Refuse an array with any value that `number` would refuse."""
    array = np.asarray(values)
    if array.size:
        for extreme in (array.min(), array.max()):
            number(extreme, what, *limits, above=above)


def check_strokes(
    aim: ArrayLike, speed: ArrayLike, side: ArrayLike, top: ArrayLike, elevation: ArrayLike
) -> None:
    """Refuse any stroke that cannot be played."""
    check_range(aim, "aim")
    check_range(speed, "speed (m/s)", 0, FASTEST, above=True)
    check_range(side, "side")
    check_range(top, "top")
    check_range(elevation, "elevation (degrees)", 0, STEEPEST)
    side, top = _extremes(side, top), _extremes(top, side)
    offset = np.asarray(np.hypot(side, top, dtype=float))
    if offset.size and offset.max() > _TIP_LIMIT:
        worst = np.unravel_index(offset.argmax(), offset.shape)
        across, up = (float(np.broadcast_to(part, offset.shape)[worst]) for part in (side, top))
        raise SnookerError(
            f"side={across:g} with top={up:g} is a miscue: the tip is {math.hypot(across, up):.3g} "
            "times as far from centre as it can grip. Keep side² + top² at 1 or less."
        )


def _extremes(values: ArrayLike, other: ArrayLike) -> Floats:
    """Only the furthest from 0 along each axis that `other` lacks, so that no grid is built."""
    array = np.asarray(values)
    for axis in range(-array.ndim, 0):
        if array.size and (np.ndim(other) < -axis or np.shape(other)[axis] == 1):
            array = np.take_along_axis(array, np.abs(array).argmax(axis, keepdims=True), axis)
    return array
