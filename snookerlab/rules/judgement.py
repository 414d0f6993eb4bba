"""A whole batch of strokes, refereed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from snookerlab.common.display import Shown, freeze
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.geometry import Floats
from snookerlab.common.text import counted, percent
from snookerlab.model.position import Position
from snookerlab.physics.batch import Batch, played_in
from snookerlab.rules.entries import Call
from snookerlab.rules.spotting import check_white
from snookerlab.rules.state import State
from snookerlab.rules.stroke_facts import judge_played

_CHUNK = 32_768  # shots judged at a time, few enough for the arrays to stay in the CPU's cache


@dataclass(frozen=True, eq=False, repr=False)
class Judgement(Shown):
    """What `Frame.judge` rules for a batch, as read-only arrays in the batch's shape.

    A shot that is not `ok` in the batch is all 0 and False here.

    Attributes
    ----------
    rules : str
        The rule set: "club", "wpbsa" or "sinuca".
    points : numpy.ndarray of int
        What the striker scores.
    conceded : numpy.ndarray of int
        The penalty given to the opponent.
    foul : numpy.ndarray of bool
        Whether the stroke is a foul.
    keeps_table : numpy.ndarray of bool
        Whether the striker plays next: after a score, or to retake a Sinuca break-off.

    Examples
    --------
    >>> frame = sl.Frame.start()
    >>> short = sl.simulate_many(frame.position, aim=[90, 270], speed=0.2)
    >>> frame.judge(short).conceded.tolist()
    [4, 4]
    """

    rules: str
    points: NDArray[np.int16]
    conceded: NDArray[np.int16]
    foul: NDArray[np.bool_]
    keeps_table: NDArray[np.bool_]

    def __post_init__(self) -> None:
        freeze(self)

    def _sentences(self) -> Sequence[str]:
        strokes = f"{counted(self.foul.size, 'stroke').capitalize()} under {self.rules} rules"
        if not self.foul.size:
            return [f"{strokes}."]
        return (
            f"{strokes}: {percent((self.points > 0).mean())} score and "
            f"{percent(self.foul.mean())} are fouls.",
            f"On average a stroke earns {self.points.mean():.2f} and gives away "
            f"{self.conceded.mean():.2f}.",
        )

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each shot, in the order of the batch's own DataFrame.

        Returns
        -------
        pandas.DataFrame
            `points`, `conceded`, `foul` and `keeps_table`.
        """
        columns = ("points", "conceded", "foul", "keeps_table")
        return pd.DataFrame({name: getattr(self, name).ravel() for name in columns})


def judge_batch(state: State, position: Position, batch: Batch, call: Call) -> Judgement:
    if not isinstance(batch, Batch):
        raise SnookerError(f"judge takes what simulate_many returns, not {quoted(batch)}.")
    if batch.position.with_balls(white=None) != position.with_balls(white=None):
        raise SnookerError(
            "This batch was played from another position or table. "
            "Use simulate_many(frame.position, ...)."
        )
    white = _unrepeated(batch.white)
    check_white(position, white, in_hand=state.in_hand)
    shots = batch.ok.size
    played = played_in(batch).shaped((shots,))
    whites = white.reshape(2) if white.size == 2 else batch.white.reshape(-1, 2)
    aims = batch.aim.reshape(-1)
    figures = {"points": np.int16, "conceded": np.int16, "foul": bool, "keeps_table": bool}
    arrays = {name: np.zeros(shots, kind) for name, kind in figures.items()}
    for start in range(0, shots, _CHUNK):
        part = slice(start, start + _CHUNK)
        chunk = played.only(part)
        white = whites if whites.ndim == 1 else whites[part]
        _, verdict = judge_played(state, position, chunk, call, white=white, aim=aims[part])
        for name, array in arrays.items():
            array[part] = getattr(verdict, name) * chunk.summary["ok"]
    return Judgement(state.book.name, **{n: a.reshape(batch.shape) for n, a in arrays.items()})


def _unrepeated(array: Floats) -> Floats:
    """Undo broadcasting: cut each axis whose stride is 0 back to length 1."""
    return array[tuple(slice(None) if stride else slice(1) for stride in array.strides)]
