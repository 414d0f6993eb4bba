"""A rolling ball sent at one pocket, and what becomes of it."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snookerlab.common.checks import number
from snookerlab.common.geometry import Floats, bearing, heading
from snookerlab.model.constants import GRAVITY
from snookerlab.model.jaws import Jaws
from snookerlab.model.names import POCKETS
from snookerlab.model.position import Position
from snookerlab.model.table import Table
from snookerlab.physics.batch import play_many
from snookerlab.physics.kernel.cloth import side_before
from snookerlab.shots.lines import drops_directly
from snookerlab.shots.pace import ROLLING

OUTCOMES = ("missed", "rattles out", "rattles in", "in off the jaw", "clean")
MISSED, RATTLES_OUT, RATTLES_IN, OFF_THE_JAW, CLEAN = range(5)
_RUN_UP = 0.25  # m that the ball rolls before it reaches the pocket
_OFFSET_STEP = 0.0001  # m between the parallel lines tried when measuring a pocket's width


def offsets_across(jaws: Jaws, step: float) -> Floats:
    count = math.ceil(0.8 * jaws.width / step)
    return step * (np.arange(-count, count) + 0.5)


def approach_stroke(
    table: Table, pocket: str, angle: Any, offset: Any, speed: Any, side: float
) -> dict[str, Any]:
    """The stroke that rolls a ball into the pocket's mouth at this angle, offset, pace and side."""
    mouth, physics = table.pockets[POCKETS.index(pocket)], table.physics
    aim = bearing(mouth.axis, (0, 0)) + np.asarray(angle)
    white = (
        mouth.on_axis(mouth.jaws.fall)
        - _RUN_UP * heading(aim)
        + np.asarray(offset)[..., None] * heading(aim + 90)
    )
    drag = physics.rolling * GRAVITY
    start = np.sqrt(np.square(speed) + 2 * drag * _RUN_UP)
    decay = physics.spin_decay * table.ball_radius
    spin = side_before(1.25 * side * np.asarray(speed), speed, start, drag, decay) / 1.25
    return {"white": white, "aim": aim, "speed": start, "side": spin / start, "top": ROLLING}


def without_squirt(table: Table) -> Table:
    """A copy of the table with no squirt and no nap, so that a ball runs exactly where aimed."""
    return table.with_physics(end_mass_ratio=1e12, nap=0, name=table.name)


def outcomes(
    table: Table, pocket: str, angle: ArrayLike, offset: ArrayLike, speed: ArrayLike, side: float
) -> NDArray[np.int8]:
    """Roll a ball at the pocket for each angle, offset and speed; return indices into OUTCOMES.

    A ball that would have to start inside a cushion counts as missed.
    """
    stroke = approach_stroke(table, pocket, angle, offset, speed, side)
    index = POCKETS.index(pocket)
    played = play_many(
        Position({}, without_squirt(table)), playable=table.holds(stroke["white"]), **stroke
    )
    summary, drops = played.summary, drops_directly(played, table, pocket)
    rattles = (summary["first_jaws"] == index) & (summary["rattles"] > 1)
    cases = [drops & rattles, drops & (summary["white_cushions"] > 0), drops, rattles]
    return np.select(cases, [RATTLES_IN, OFF_THE_JAW, CLEAN, RATTLES_OUT], MISSED).astype(np.int8)


def widths(
    table: Table, pocket: str, angle: ArrayLike, speed: ArrayLike, side: float = 0.0
) -> Floats:
    offsets = offsets_across(table.pockets[POCKETS.index(pocket)].jaws, _OFFSET_STEP)
    found = outcomes(
        table, pocket, np.asarray(angle)[..., None], offsets, np.asarray(speed)[..., None], side
    )
    return (found >= RATTLES_IN).sum(axis=-1) * _OFFSET_STEP


def checked_approach(angle: float, speed: float, side: float) -> tuple[float, float, float]:
    return (
        number(angle, "angle", -90, 90),
        number(speed, "speed (m/s)", 0.05, 12),
        number(side, "side", -1, 1),
    )
