"""What one pocket accepts: a rolling ball sent at it at every angle, offset and pace."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from snookerlab.common.display import Shown, freeze
from snookerlab.common.geometry import Floats
from snookerlab.common.text import capital
from snookerlab.model.names import POCKETS, pocket_name, the_pocket
from snookerlab.model.position import Position
from snookerlab.model.table import Table, as_table
from snookerlab.physics.result import Result, logged
from snookerlab.shots.pocket_entry import (
    CLEAN,
    OFF_THE_JAW,
    OUTCOMES,
    RATTLES_IN,
    RATTLES_OUT,
    approach_stroke,
    checked_approach,
    offsets_across,
    outcomes,
    without_squirt,
)

_COARSE = 0.0005  # m between the offsets tried
_PACES = np.geomspace(0.2, 6, 24)


@dataclass(frozen=True, eq=False, repr=False)
class PocketMap(Shown):
    """What one pocket does with a rolling ball, from `pocket_map`.

    Attributes
    ----------
    table : Table
        The table tried.
    pocket : str
        One of POCKETS.
    side : float
        The ball's right-hand side at the mouth, -1 to 1.
    speed : ndarray
        Speeds at the mouth, in m/s.
    angle : ndarray
        Headings, in degrees counter-clockwise from straight in.
    offset : ndarray
        Metres to the ball's left of the middle of the fall's edge, 0.5 mm apart.
    asked : (int, int)
        The indices of the speed and the angle that were asked about.

    Examples
    --------
    >>> pocket = sl.pocket_map("match", "top_right", angle=0)
    >>> pocket.examples["clean"].potted["white"]
    'top_right'
    """

    table: Table
    pocket: str
    side: float
    speed: Floats
    angle: Floats
    offset: Floats
    _codes: NDArray[np.int8]
    asked: tuple[int, int]

    def __post_init__(self) -> None:
        freeze(self)

    @property
    def outcome(self) -> NDArray[np.str_]:
        """[speed, angle, offset]: clean, in off the jaw, rattles in, rattles out or missed."""
        return np.array(OUTCOMES)[self._codes]

    @property
    def width(self) -> Floats:
        """[speed, angle]: the accepted width in metres."""
        return (self._codes >= RATTLES_IN).sum(axis=-1) * _COARSE

    @property
    def examples(self) -> dict[str, Result]:
        """A ball of each outcome that occurs at the angle and pace asked about."""
        speed, angle = self.speed[self.asked[0]], self.angle[self.asked[1]]
        codes, found = self._codes[self.asked], {}
        for code in (CLEAN, OFF_THE_JAW, RATTLES_IN, RATTLES_OUT):
            if len(offsets := self.offset[codes == code]):
                offset = offsets[len(offsets) // (4 if code == RATTLES_OUT else 2)]
                stroke = approach_stroke(self.table, self.pocket, angle, offset, speed, self.side)
                position = Position({"white": stroke.pop("white")}, without_squirt(self.table))
                found[OUTCOMES[code]] = logged(position, **stroke)
        return found

    def _sentences(self) -> Sequence[str]:
        speed, angle = self.speed[self.asked[0]], self.angle[self.asked[1]]
        _, out, rattled, jaw, clean = (
            np.bincount(self._codes[self.asked], minlength=5) * _COARSE * 1000
        )
        spin = f" with {'right' if self.side > 0 else 'left'} side" if self.side else ""
        return (
            f"{capital(the_pocket(self.pocket))} of the {self.table.name} table, at {angle:g}° and "
            f"{speed:g} m/s{spin}, accepts {clean + jaw + rattled:.0f} mm: {clean:.0f} mm "
            f"clean, {jaw:.0f} mm off the jaw and {rattled:.0f} mm after a rattle.",
            f"Another {out:.0f} mm rattles out.",
        )

    def to_dataframe(self) -> pd.DataFrame:
        """For each pace and angle, the metres of offset that end each way.

        Returns
        -------
        DataFrame
            speed, angle, the accepted width, and a column for each outcome but "missed".
        """
        index = pd.MultiIndex.from_product([self.speed, self.angle], names=["speed", "angle"])
        spans = {
            name: (self._codes == OUTCOMES.index(name)).sum(axis=-1).ravel() * _COARSE
            for name in OUTCOMES[:0:-1]
        }
        return pd.DataFrame({"width": self.width.ravel(), **spans}, index).reset_index()


def pocket_map(
    table: Table | str, pocket: str, *, angle: float = 20.0, speed: float = 1.5, side: float = 0.0
) -> PocketMap:
    """What happens to a rolling ball sent at a pocket at every angle, offset and pace.

    The pictures, words and `examples` are for the `angle` and `speed` given.

    Parameters
    ----------
    table : Table or str
        A Table or a preset's name.
    pocket : str
        One of POCKETS, or a player's name for it.
    angle : float, optional
        The ball's heading in degrees counter-clockwise from straight in, -90 to 90.
    speed : float, optional
        Its speed at the mouth in m/s, 0.05 to 12.
    side : float, optional
        Its right-hand side at the mouth, -1 to 1, in the units of a Shot's.

    Returns
    -------
    PocketMap
        With `outcome[speed, angle, offset]` and `width[speed, angle]`.

    Examples
    --------
    >>> pocket = sl.pocket_map("match", "top_right", angle=30, speed=3)
    >>> pocket.width.shape == (len(pocket.speed), len(pocket.angle))
    True
    """
    table, pocket = as_table(table), pocket_name(pocket)
    angle, speed, side = checked_approach(angle, speed, side)
    jaws = table.pockets[POCKETS.index(pocket)].jaws
    widest = min(math.degrees(jaws.axis), 75)
    speeds, angles = (
        np.union1d(_PACES, [speed]),
        np.union1d(np.linspace(-widest, widest, 61), [angle]),
    )
    offsets = offsets_across(jaws, _COARSE)
    codes = outcomes(table, pocket, angles[:, None], offsets, speeds[:, None, None], side)
    chosen = int(np.searchsorted(speeds, speed)), int(np.searchsorted(angles, angle))
    return PocketMap(table, pocket, side, speeds, angles, offsets, codes, chosen)
