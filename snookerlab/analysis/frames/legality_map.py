"""What every stroke would score or give away."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from snookerlab.common.display import Shown, freeze, long_form
from snookerlab.common.errors import SnookerError
from snookerlab.common.geometry import Floats, bearing
from snookerlab.common.text import capital, percent
from snookerlab.common.workers import AnyExecutor
from snookerlab.model.ball_words import ball_words
from snookerlab.model.shot import Shot
from snookerlab.physics.batch import simulate_many
from snookerlab.rules.frame import Frame, position_of
from snookerlab.shots.scene import as_frame, as_scene

_SPEEDS = np.geomspace(0.5, 6, 30)
_ALL_ROUND, _AT_ONE_BALL = 1440, 601


@dataclass(frozen=True, eq=False, repr=False)
class LegalityMap(Shown):
    """The ruling on strokes played without error, over aim and pace, from `legality_map`.

    Attributes
    ----------
    frame : Frame
        The frame before the stroke.
    towards : str or None
        The ball aimed at, or None for all round the white.
    aim : ndarray
        Degrees counter-clockwise from +x.
    speed : ndarray
        Speeds off the tip, 0.5 to 6 m/s.
    points : ndarray of int
        [speed, aim]: what the striker scores.
    conceded : ndarray of int
        [speed, aim]: what is given away.
    foul : ndarray of bool
        [speed, aim]: whether it is a foul.

    Examples
    --------
    >>> frame = sl.Frame.start("wpbsa", position=sl.set_up("straight black"))
    >>> ruled = sl.legality_map(frame, towards="black")
    >>> set(ruled.conceded[ruled.foul].tolist())
    {7}
    """

    frame: Frame
    towards: str | None
    aim: Floats
    speed: Floats
    points: NDArray[np.int16]
    conceded: NDArray[np.int16]
    foul: NDArray[np.bool_]

    def __post_init__(self) -> None:
        freeze(self)

    def _sentences(self) -> Sequence[str]:
        frame, scoring = self.frame, self.points > 0
        where = "in every direction"
        if self.towards:
            where = f"at {ball_words(position_of(frame), self.towards)}"
        cost = (
            f", costing {self.conceded[self.foul].mean():.1f} on average" if self.foul.any() else ""
        )
        return (
            f"Of strokes {where}, {percent(scoring.mean())} score.",
            f"{capital(percent((~scoring & ~self.foul).mean()))} cost nothing and "
            f"{percent(self.foul.mean())} are fouls{cost}. "
            f"With {'a colour' if frame.on == 'colour' else frame.on} on"
            f"{' and a free ball' if frame.free_ball else ''}, under {frame.rules} "
            f"rules on the {frame.table.name} table.",
        )

    def to_dataframe(self) -> pd.DataFrame:
        return long_form(
            {"speed": self.speed},
            {"aim": self.aim},
            points=self.points,
            conceded=self.conceded,
            foul=self.foul,
        )


def legality_map(
    frame: Frame,
    *,
    towards: str | None = None,
    side: float = 0.0,
    top: float = 0.0,
    nominated: str | None = None,
    penalty: Mapping[str, str] | None = None,
    executor: AnyExecutor | None = None,
) -> LegalityMap:
    """Referee strokes over aim and pace: all round the white, or closely, towards one ball.

    Parameters
    ----------
    frame : Frame
        A frame in play, with a position.
    towards : str, optional
        The object ball to aim at and just either side of. By default, every quarter of a degree
        round the white.
    side, top : float, optional
        Tip offset, right and up, as a share of the miscue limit: one tip is 0.5, and side² + top²
        is at most 1. Plain ball by default.
    nominated : str, optional
        The colour named after a red, as a free ball or for a bonus; by default the one aimed at.
    penalty : mapping, optional
        The call for a Sinuca penalty shot, as {"ball": ..., "pocket": ...}.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Does the work, with the same results. By default there is a thread for each core.

    Returns
    -------
    LegalityMap
        With `points`, `conceded` and `foul` by [speed, aim].

    Raises
    ------
    SnookerError
        If it is given a bare position, the frame is over, or the rules do not allow the call.

    Examples
    --------
    >>> frame = sl.Frame.start("wpbsa", position=sl.set_up("straight black"))
    >>> int(sl.legality_map(frame, towards="black").points.max())
    7
    """
    position, spin = as_scene(as_frame(frame)).position, Shot(0, 1, side, top)
    aims = np.linspace(0, 360, _ALL_ROUND, endpoint=False)
    if towards is not None:
        towards = position.name_of(towards)
        if towards == "white":
            raise SnookerError("towards names the ball to aim at, so it cannot be the white.")
        ends = position["white"], position[towards]
        half = math.degrees(math.asin(min(2 * position.table.ball_radius / math.dist(*ends), 1)))
        aims = bearing(*ends) % 360 + np.linspace(-1.5 * half, 1.5 * half, _AT_ONE_BALL)
    batch = simulate_many(
        position, aim=aims, speed=_SPEEDS[:, None], side=spin.side, top=spin.top, executor=executor
    )
    ruled = frame.judge(batch, nominated=nominated, penalty=penalty)
    return LegalityMap(frame, towards, aims, _SPEEDS, ruled.points, ruled.conceded, ruled.foul)
