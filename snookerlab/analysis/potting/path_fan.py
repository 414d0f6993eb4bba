"""What spin or pace does to the white's path, as a fan of strokes."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from snookerlab.common.checks import numbers
from snookerlab.common.display import Shown
from snookerlab.common.errors import PotNotOnError, SnookerError
from snookerlab.common.units import distance_words
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot, as_shot
from snookerlab.model.vocabulary import stroke_word, tip_words
from snookerlab.physics.result import Result, simulate
from snookerlab.rules.frame import Frame
from snookerlab.shots.aiming import aimed
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import as_scene

MOST_PATHS = 50


@dataclass(frozen=True, eq=False, repr=False)
class PathFan(Shown):
    """The same shot played several ways, from `path_fan`.

    Attributes
    ----------
    position : Position
        The balls before the stroke.
    varied : str
        What differs between the strokes: "speed", "side", "top" or "elevation".
    results : tuple of Result
        What each does without error, in the order given.
    reaimed : bool
        Whether every stroke was re-aimed to pot.

    Examples
    --------
    >>> position = sl.set_up("half-ball blue, high")
    >>> fan = sl.path_fan(position, sl.aim(position), speed=[2, 3])
    >>> [result.shot.speed for result in fan.results]
    [2.0, 3.0]
    """

    position: Position
    varied: str
    results: tuple[Result, ...]
    reaimed: bool

    def _sentences(self) -> Sequence[str]:
        values = [getattr(result.shot, self.varied) for result in self.results]
        stops = np.array([r.final["white"] for r in self.results if "white" in r.final])
        in_offs = len(self.results) - len(stops)
        low, high = min(values), max(values)
        if self.varied == "speed":
            said = f"Pace from {low:g} to {high:g} m/s"
        elif self.varied == "elevation":
            said = f"Raising the cue from {low:g}° to {high:g}°"
        else:
            tips = [(tip, 0) if self.varied == "side" else (0, tip) for tip in (low, high)]
            said = f"Striking from {tip_words(*tips[0])} to {tip_words(*tips[1])}"
        if len(stops):
            apart = np.linalg.norm(stops[:, None] - stops, axis=-1).max()
            said += f" moves the white's finish by up to {distance_words(apart)}"
        aims = "Each is re-aimed to pot" if self.reaimed else "The aim is the same for each"
        risk = f"In-off: {in_offs} of {len(self.results)}." if in_offs else ""
        return f"{said}.", f"{aims}, on the {self.position.table.name} table.", risk

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each stroke.

        Returns
        -------
        DataFrame
            The shot's fields; arrives_as (stun, screw and so on); potted; and in metres white_runs,
            white_x and white_y, the last two NaN after an in-off.
        """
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
    """The white's paths as one of speed, side, top and elevation takes several values.

    Give exactly one of the four, with 1 to 50 values.

    Parameters
    ----------
    position : Position or Frame
        The balls, or a frame for its position.
    shot : Shot
        The stroke to vary.
    speed : array_like, optional
        Speeds off the tip in m/s, above 0 and up to 15.
    side, top : array_like, optional
        Tip offsets, right or up, as shares of the miscue limit: one tip is 0.5, and side² + top² is
        at most 1.
    elevation : array_like, optional
        Angles of the cue to the cloth in degrees, 0 to 89.
    reaim : bool, optional
        If `shot` pots the ball that it strikes, re-aim each stroke to pot it too, where it can.
        False keeps the aim.

    Returns
    -------
    PathFan
        With a result for each value.

    Raises
    ------
    SnookerError
        Unless exactly one thing is varied.

    Examples
    --------
    >>> position = sl.set_up("half-ball blue, high")
    >>> fan = sl.path_fan(position, sl.aim(position), top=[-0.8, 0, 0.8])
    >>> fan.varied, len(fan.results)
    ('top', 3)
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
