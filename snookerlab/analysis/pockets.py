"""What one pocket accepts: a rolling ball sent at it at every angle, offset and pace."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from snookerlab.analysis.pot import sent_in
from snookerlab.common.checks import number
from snookerlab.common.display import Shown, freeze
from snookerlab.common.geometry import Floats, bearing, heading
from snookerlab.common.text import capital
from snookerlab.common.units import mm
from snookerlab.model.constants import GRAVITY
from snookerlab.model.jaws import Jaws
from snookerlab.model.names import POCKETS, pocket_name, the_pocket
from snookerlab.model.position import Position
from snookerlab.model.table import Table, as_table
from snookerlab.physics.batch import play_many
from snookerlab.physics.result import Result, logged

OUTCOMES = ("missed", "rattles out", "rattles in", "in off the jaw", "clean")
MISSED, RATTLES_OUT, RATTLES_IN, OFF_THE_JAW, CLEAN = range(5)

_RUN_UP = 0.25  # m
_FINE, _COARSE = 0.0001, 0.0005  # m between the offsets tried
_PACES = np.geomspace(0.2, 6, 24)
_ROLLING = 0.8


def _offsets(jaws: Jaws, step: float) -> Floats:
    count = math.ceil(0.8 * jaws.width / step)
    return step * (np.arange(-count, count) + 0.5)


def _approach(
    table: Table, pocket: str, angle: Any, offset: Any, speed: Any, side: float
) -> dict[str, Any]:
    """The stroke that arrives at the mouth on that line, rolling, with that pace and side."""
    mouth, physics = table.pockets[POCKETS.index(pocket)], table.physics
    aim = bearing(mouth.axis, (0, 0)) + np.asarray(angle)
    white = (
        mouth.on_axis(mouth.jaws.fall)
        - _RUN_UP * heading(aim)
        + np.asarray(offset)[..., None] * heading(aim + 90)
    )
    drag = physics.rolling * GRAVITY
    start = np.sqrt(np.square(speed) + 2 * drag * _RUN_UP)
    lost = physics.spin_decay * table.ball_radius * (start - speed) / drag
    spin = side * np.asarray(speed) + np.sign(side) * lost / 1.25
    return {"white": white, "aim": aim, "speed": start, "side": spin / start, "top": _ROLLING}


def _without_squirt(table: Table) -> Table:
    return table.with_physics(end_mass_ratio=1e12, name=table.name)


def outcomes(
    table: Table, pocket: str, angle: ArrayLike, offset: ArrayLike, speed: ArrayLike, side: float
) -> NDArray[np.int8]:
    """Indices into OUTCOMES. A line that would come from inside a cushion has missed."""
    stroke, index = _approach(table, pocket, angle, offset, speed, side), POCKETS.index(pocket)
    played = play_many(
        Position({}, _without_squirt(table)), playable=table.holds(stroke["white"]), **stroke
    )
    story, drops = played.story, sent_in(played, table, pocket)
    rattles = (story["first_jaws"] == index) & (story["rattles"] > 1)
    cases = [drops & rattles, drops & (story["white_cushions"] > 0), drops, rattles]
    return np.select(cases, [RATTLES_IN, OFF_THE_JAW, CLEAN, RATTLES_OUT], MISSED).astype(np.int8)


def widths(
    table: Table, pocket: str, angle: ArrayLike, speed: ArrayLike, side: float = 0.0
) -> Floats:
    offsets = _offsets(table.pockets[POCKETS.index(pocket)].jaws, _FINE)
    found = outcomes(
        table, pocket, np.asarray(angle)[..., None], offsets, np.asarray(speed)[..., None], side
    )
    return (found >= RATTLES_IN).sum(axis=-1) * _FINE


def _checked(angle: float, speed: float, side: float) -> tuple[float, float, float]:
    return (
        number(angle, "angle", -90, 90),
        number(speed, "speed (m/s)", 0.05, 12),
        number(side, "side", -1, 1),
    )


def pocket_window(
    table: Table | str, pocket: str, *, angle: float = 0.0, speed: float = 1.5, side: float = 0.0
) -> float:
    """The width in metres, across its path, within which a rolling ball drops.

    `angle` is its heading counter-clockwise from straight in. `speed` and `side` are at the mouth.
    """
    return float(widths(as_table(table), pocket_name(pocket), *_checked(angle, speed, side)))


@dataclass(frozen=True, eq=False, repr=False)
class PocketMap(Shown):
    """`outcome[speed, angle, offset]` is "clean", "in off the jaw", "rattles in", "rattles out" or
    "missed". `offset` is in metres to the ball's left of the middle of the fall's edge.
    """

    table: Table
    pocket: str
    side: float
    speed: Floats
    angle: Floats
    offset: Floats
    _codes: NDArray[np.int8]
    _chosen: tuple[int, int]  # the speed and angle asked about

    def __post_init__(self) -> None:
        freeze(self)

    @property
    def outcome(self) -> NDArray[np.str_]:
        return np.array(OUTCOMES)[self._codes]

    @property
    def width(self) -> Floats:
        """[speed, angle]: the accepted width in metres."""
        return (self._codes >= RATTLES_IN).sum(axis=-1) * _COARSE

    @property
    def examples(self) -> dict[str, Result]:
        """A ball of each outcome that occurs at the angle and pace asked about."""
        speed, angle = self.speed[self._chosen[0]], self.angle[self._chosen[1]]
        codes, found = self._codes[self._chosen], {}
        for code in (CLEAN, OFF_THE_JAW, RATTLES_IN, RATTLES_OUT):
            if len(offsets := self.offset[codes == code]):
                offset = offsets[len(offsets) // (4 if code == RATTLES_OUT else 2)]
                stroke = _approach(self.table, self.pocket, angle, offset, speed, self.side)
                position = Position({"white": stroke.pop("white")}, _without_squirt(self.table))
                found[OUTCOMES[code]] = logged(position, **stroke)
        return found

    @property
    def words(self) -> str:
        speed, angle = self.speed[self._chosen[0]], self.angle[self._chosen[1]]
        _, out, rattled, jaw, clean = (
            np.bincount(self._codes[self._chosen], minlength=5) * _COARSE * 1000
        )
        spin = f" with {'right' if self.side > 0 else 'left'} side" if self.side else ""
        return (
            f"{capital(the_pocket(self.pocket))} of the {self.table.name} table, at {angle:g}° and "
            f"{speed:g} m/s{spin}, accepts {clean + jaw + rattled:.0f} mm: {clean:.0f} clean, "
            f"{jaw:.0f} in off the jaw and {rattled:.0f} after a rattle. Another {out:.0f} mm "
            "rattles out."
        )

    def to_dataframe(self) -> pd.DataFrame:
        """For each pace and angle, the metres of offset that end each way."""
        index = pd.MultiIndex.from_product([self.speed, self.angle], names=["speed", "angle"])
        spans = {
            name: (self._codes == OUTCOMES.index(name)).sum(axis=-1).ravel() * _COARSE
            for name in OUTCOMES[:0:-1]
        }
        return pd.DataFrame({"width": self.width.ravel(), **spans}, index).reset_index()


def pocket_map(
    table: Table | str, pocket: str, *, angle: float = 20.0, speed: float = 1.5, side: float = 0.0
) -> PocketMap:
    """What happens at every angle, offset and pace. Pictures cut through `angle` and `speed`."""
    table, pocket = as_table(table), pocket_name(pocket)
    angle, speed, side = _checked(angle, speed, side)
    jaws = table.pockets[POCKETS.index(pocket)].jaws
    widest = min(math.degrees(jaws.axis), 75)
    speeds, angles = (
        np.union1d(_PACES, [speed]),
        np.union1d(np.linspace(-widest, widest, 61), [angle]),
    )
    offsets = _offsets(jaws, _COARSE)
    codes = outcomes(table, pocket, angles[:, None], offsets, speeds[:, None, None], side)
    chosen = int(np.searchsorted(speeds, speed)), int(np.searchsorted(angles, angle))
    return PocketMap(table, pocket, side, speeds, angles, offsets, codes, chosen)


def gaps(jaws: Jaws) -> dict[str, tuple[float, float]]:
    """Each place where a pocket is measured: how far out along its axis, and the gap there."""
    turns = {
        "where the curves start": 0.0,
        "at the fall": jaws.crossing_turn,
        "at the throat": jaws.axis,
    }
    return {name: (jaws.across(turn)[0], 2 * jaws.across(turn)[1]) for name, turn in turns.items()}


@dataclass(frozen=True, eq=False, repr=False)
class PocketSizes(Shown):
    """A dimensioned drawing of a table's corner and middle pockets."""

    table: Table

    @property
    def words(self) -> str:
        table = self.table
        return (
            f"On the {table.name} table the corners are {mm(table.corner.width)} and the middles "
            f"{mm(table.middle.width)}, measured where the jaws cross the fall. Widths that are "
            "quoted without saying where cannot be compared."
        )

    def to_dataframe(self) -> pd.DataFrame:
        """In metres."""
        return pd.DataFrame(
            {
                jaws.kind: {f"gap {name}": gap for name, (_, gap) in gaps(jaws).items()}
                | {"jaw radius": jaws.radius, "fall": jaws.fall}
                for jaws in (self.table.corner, self.table.middle)
            }
        )


def pocket_sizes(table: Table | str | None = None) -> PocketSizes:
    """The pockets drawn with their widths, and where each is measured."""
    return PocketSizes(as_table(table))
