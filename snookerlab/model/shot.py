"""A stroke: where the cue points, how hard it is delivered and where the tip meets the white."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from snookerlab.common import files
from snookerlab.common.checks import check_range, number
from snookerlab.common.display import Shown
from snookerlab.common.documents import parse_with_format, save_document, section
from snookerlab.common.errors import SnookerError, errors_named_after, quoted
from snookerlab.common.geometry import Floats
from snookerlab.model.pace import as_speed, pace_word
from snookerlab.model.table import Table, saved_preset
from snookerlab.model.vocabulary import tip_offset, tip_words

FASTEST = 15.0
STEEPEST = 89.0
_TIP_LIMIT = 1 + 1e-9  # the most that hypot(side, top) may be, with slack for rounding


@dataclass(frozen=True)
class Shot(Shown):
    """One stroke: where the cue points, how hard it is played and where the tip strikes.

    Parameters
    ----------
    aim : float
        The cue's direction, in degrees counter-clockwise from +x, so 90 is straight up the table.
    speed : float
        The white's, in m/s, as it leaves the tip: above 0, up to 15. "soft", "medium", "firm" and
        "power" will do. A shot has no table, so its words are the match table's: soft is up to
        0.82, medium to 1.65 and firm to 2.88. `aim` takes the same words for a position's table.
    side : float, default 0
        The tip's offset to the right, -1 to 1, as a share of the miscue limit (half a radius). One
        tip is 0.5. Text such as "1.5 mm" or "one tip left" will do.
    top : float, default 0
        The same upwards: positive for follow and negative for screw. At 0.8 the white rolls at
        once. Text such as "half a tip low" will do, or a stroke's name, for its usual tip.
    elevation : float, default 0
        The cue's angle to the cloth, 0 to 89 degrees.

    Raises
    ------
    SnookerError
        If a figure is out of range, or side² + top² is over 1, which is a miscue.

    Examples
    --------
    >>> screw = sl.Shot(aim=90, speed=2.5, top=-0.5)
    >>> screw.top, screw.side
    (-0.5, 0.0)
    """

    aim: float
    speed: float
    side: float = 0.0
    top: float = 0.0
    elevation: float = 0.0

    def __post_init__(self) -> None:
        figures = {
            "aim": number(self.aim, "aim"),
            "speed": as_speed(self.speed, Table.preset()),
            "side": tip_offset(self.side, "side", ("left", "right")),
            "top": tip_offset(self.top, "top", ("low", "high")),
            "elevation": number(self.elevation, "elevation"),
        }
        for name, figure in figures.items():
            object.__setattr__(self, name, figure)
        check_strokes(**asdict(self))

    def _sentences(self) -> Sequence[str]:
        raised = f", cue raised {self.elevation:.0f}°" if self.elevation else ""
        pace = pace_word(self.speed, Table.preset())
        return [
            f"Aim {self.aim:.2f}°, {pace} ({self.speed:.2g} m/s), "
            f"{tip_words(self.side, self.top)}{raised}."
        ]

    def to_dataframe(self) -> pd.DataFrame:
        return pd.DataFrame([asdict(self)])

    def save(self, path: files.FilePath) -> None:
        """Write the stroke as TOML.

        Parameters
        ----------
        path : str or path-like
            In a folder that exists. A shot already there is replaced, but no other file.
        """
        save_document(path, "shot", asdict(self), Shot.load)

    @staticmethod
    def load(path: files.FilePath) -> Shot:
        """Read a saved stroke.

        Parameters
        ----------
        path : str or path-like
            A TOML file, as `save` writes.

        Returns
        -------
        Shot

        Raises
        ------
        SnookerError
            If the file is not a shot, or has an unknown key or a figure out of range.
        """
        with errors_named_after(path):
            version, body = parse_with_format(files.read_text(path), "shot")
            if "speed" in body:  # a pace given by name depends on the match table of that format
                body["speed"] = as_speed(body["speed"], saved_preset("match", version))
            return shot_from_data(body)


SHOT_FIELDS = tuple(field.name for field in fields(Shot))


def shot_from_data(data: object, what: str = "the shot") -> Shot:
    return Shot(**section(data, what, SHOT_FIELDS, ("aim", "speed")))


def as_shot(shot: object) -> Shot:
    if not isinstance(shot, Shot):
        raise SnookerError(f"Expected a Shot such as Shot(aim=90, speed=2), not {quoted(shot)}.")
    return shot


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
    """Keep only the value of largest magnitude along each axis on which `other` does not vary.

    The worst pair of the two can then be found without broadcasting them in full.
    """
    array = np.asarray(values)
    for axis in range(-array.ndim, 0):
        if array.size and (np.ndim(other) < -axis or np.shape(other)[axis] == 1):
            array = np.take_along_axis(array, np.abs(array).argmax(axis, keepdims=True), axis)
    return array
