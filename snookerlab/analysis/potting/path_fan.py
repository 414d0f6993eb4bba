"""What spin or pace does to the white's path, as a fan of strokes."""

from __future__ import annotations

import math
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from snookerlab.common.checks import numbers
from snookerlab.common.display import Shown
from snookerlab.common.errors import PotNotOnError, SnookerError
from snookerlab.common.text import capital
from snookerlab.common.units import feet_and_mm
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot, as_shot
from snookerlab.model.vocabulary import stroke_word
from snookerlab.physics.result import Result, simulate
from snookerlab.rules.frame import Frame
from snookerlab.shots.aiming import aimed
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import as_scene

MOST_PATHS = 50


@dataclass(frozen=True, eq=False, repr=False)
class PathFan(Shown):
    """The same shot played several ways. `varied` names what differs between the `results`."""

    position: Position
    varied: str
    results: tuple[Result, ...]
    reaimed: bool

    @property
    def words(self) -> str:
        values = [getattr(result.shot, self.varied) for result in self.results]
        stops = np.array([r.final["white"] for r in self.results if "white" in r.final])
        in_offs = len(self.results) - len(stops)
        said = f"{capital(self.varied)} from {min(values):g} to {max(values):g}"
        said += ", re-aimed to pot each time" if self.reaimed else ""
        if len(stops):
            apart = np.linalg.norm(stops[:, None] - stops, axis=-1).max()
            said += f": the white's finishes lie up to {feet_and_mm(apart)} apart"
        said += f" on the {self.position.table.name} table."
        return said + (f" In-off: {in_offs} of {len(self.results)}." if in_offs else "")

    def to_dataframe(self) -> pd.DataFrame:
        return pd.DataFrame([path_row(result) for result in self.results])


def path_fan(
    position: Position | Frame,
    shot: Shot,
    *,
    speed: ArrayLike | None = None,
    side: ArrayLike | None = None,
    top: ArrayLike | None = None,
    elevation: ArrayLike | None = None,
    reaim: bool = True,
) -> PathFan:
    """`shot`, with one of speed, side, top and elevation taking each of several values.

    If `shot` pots the ball that it strikes, each stroke is re-aimed to pot it too, where it can.
    """
    options = {"speed": speed, "side": side, "top": top, "elevation": elevation}
    given = {name: values for name, values in options.items() if values is not None}
    if len(given) != 1:
        raise SnookerError("Vary one of speed, side, top and elevation, as in top=[-1, 0, 1].")
    ((varied, values),) = given.items()
    values = numbers(values, varied).ravel()
    if not 0 < len(values) <= MOST_PATHS:
        raise SnookerError(f"A fan has 1 to {MOST_PATHS} paths, not {len(values):,}.")
    strokes = [replace(as_shot(shot), **{varied: value}) for value in values]
    position = as_scene(position).position
    meant = simulate(position, shot)
    ball = meant.first_hit or ""
    reaimed = reaim and ball in meant.potted
    for index, stroke in enumerate(strokes if reaimed else ()):
        try:
            strokes[index] = aimed(Pot(position, ball, meant.potted[ball]), stroke)
        except PotNotOnError:
            reaimed = False
    return PathFan(position, varied, tuple(simulate(position, s) for s in strokes), reaimed)


def path_row(result: Result) -> dict[str, Any]:
    contact = result.contact
    x, y = result.final.get("white", (math.nan, math.nan))
    return {
        **asdict(result.shot),
        "arrives_as": stroke_word(contact.roll) if contact else None,
        "potted": ", ".join(result.potted),
        "white_runs": result.distance(),
        "white_x": x,
        "white_y": y,
    }
