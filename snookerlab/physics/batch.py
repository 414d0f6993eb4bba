"""Many shots from one position."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from snookerlab.common.checks import check_range, numbers
from snookerlab.common.display import Shown, freeze
from snookerlab.common.errors import SnookerError
from snookerlab.common.geometry import Floats
from snookerlab.common.progress import progress
from snookerlab.common.text import counted, percent
from snookerlab.common.workers import ALL_CORES, AnyExecutor, Workers
from snookerlab.model.names import POCKETS
from snookerlab.model.position import Position, as_position
from snookerlab.model.shot import check_strokes
from snookerlab.physics import packing
from snookerlab.physics.kernel.records import POT_ROUTE, SUMMARY
from snookerlab.physics.packing import Played, Records

LARGEST_RESULT = 2_000_000_000  # bytes
_CHUNK = 16_384  # shots times balls: some hundredths of a second of work
_LEAST_CHUNK = 1536  # below which a thread costs more than it saves


@dataclass(frozen=True, eq=False, repr=False)
class Batch(Shown):
    """The outcomes of `simulate_many`. Every array starts with the shape of the broadcast inputs.

    `final` is (..., balls, 2), NaN once potted. `pocket` is (..., balls), an index into POCKETS or
    -1. `first_hit` is an index into `balls` or -1. `ok` is False where a shot reached the event
    limit or its white could not be placed.
    """

    position: Position
    balls: tuple[str, ...]
    aim: Floats
    speed: Floats
    side: Floats
    top: Floats
    elevation: Floats
    white: Floats
    final: Floats
    pocket: NDArray[np.int8]
    first_hit: NDArray[np.int8]
    ok: NDArray[np.bool_]
    _summary: Records

    def __post_init__(self) -> None:
        freeze(self)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.ok.shape

    @cached_property
    def first_hits(self) -> NDArray[np.bool_]:
        """(..., balls): True for each ball struck at the instant of first contact."""
        hits = np.empty((*self.shape, len(self.balls)), bool)
        for slot in range(len(self.balls)):
            hits[..., slot] = self._summary["first_hits"] & (1 << slot)
        hits.flags.writeable = False
        return hits

    @property
    def words(self) -> str:
        shots = (
            f"{counted(self.ok.size, 'shot').capitalize()} on the {self.position.table.name} table"
        )
        if not self.ok.size:
            return f"{shots}."
        down = self.pocket >= 0
        unfinished = int((~self.ok).sum())
        return (
            f"{shots}: {percent((self.first_hit >= 0).mean())} strike a ball, "
            f"{percent(down[..., 1:].any(axis=-1).mean())} pot one and "
            f"{percent(down[..., 0].mean())} go in-off."
            + (f" {unfinished:,} could not be played out; see .ok." if unfinished else "")
        )

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each shot: the stroke, the first hit, and each ball's place or pocket."""
        inputs = ("aim", "speed", "side", "top", "elevation")
        columns: dict[str, Any] = {name: getattr(self, name).ravel() for name in inputs}
        columns["start_x"], columns["start_y"] = self.white.reshape(-1, 2).T
        columns["ok"] = self.ok.ravel()
        columns["first_hit"] = pd.Categorical.from_codes(self.first_hit.ravel(), self.balls)
        for slot, ball in enumerate(self.balls):
            columns[f"{ball}_x"], columns[f"{ball}_y"] = self.final[..., slot, :].reshape(-1, 2).T
            codes = self.pocket[..., slot].ravel()
            columns[f"{ball}_pocket"] = pd.Categorical.from_codes(codes, POCKETS)
        return pd.DataFrame(columns)


def simulate_many(
    position: Position,
    *,
    aim: ArrayLike,
    speed: ArrayLike,
    side: ArrayLike = 0,
    top: ArrayLike = 0,
    elevation: ArrayLike = 0,
    white: ArrayLike | None = None,
    threads: int | None = None,
    executor: AnyExecutor | None = None,
) -> Batch:
    """Play every combination of the broadcast strokes. `white` is (..., 2), to move the white too.

    The results do not depend on `threads` or `executor`, and may take up to 2 GB.
    """
    position, workers = as_position(position), Workers(threads, executor)
    given = {"aim": aim, "speed": speed, "side": side, "top": top, "elevation": elevation}
    strokes, places, shape = broadcast_inputs(position, given, white)
    balls = packing.ball_order(position)
    check_size(math.prod(shape), len(balls), "Use simulate_chunks.")
    check_strokes(**strokes)
    # Copies, so that the batch's record of its inputs cannot change under it.
    strokes = {name: values.astype(float) for name, values in strokes.items()}
    places = places.astype(float)
    playable = True if white is None else position.has_room(places)
    played = play_many(position, workers, white=places, playable=playable, **strokes)
    return Batch(
        position,
        balls,
        **{name: np.broadcast_to(values, shape) for name, values in strokes.items()},
        white=np.broadcast_to(places, (*shape, 2)),
        final=played.final,
        pocket=played.pocket,
        first_hit=played.summary["first_hit"],
        ok=played.summary["ok"],
        _summary=played.summary,
    )


def broadcast_inputs(
    position: Position, given: dict[str, ArrayLike], white: ArrayLike | None
) -> tuple[dict[str, Any], Floats, tuple[int, ...]]:
    """The strokes and the whites as arrays, and the shape that they broadcast to."""
    strokes = {name: numbers(values, name) for name, values in given.items()}
    places = numbers(position["white"] if white is None else white, "white")
    if places.shape[-1:] != (2,):
        raise SnookerError(f"white has shape {places.shape}; its last axis must be (x, y).")
    check_range(places, "white")
    inputs = {**strokes, "white": places[..., 0]}
    try:
        return strokes, places, np.broadcast_shapes(*(values.shape for values in inputs.values()))
    except ValueError:
        shapes = ", ".join(f"{name} {v.shape}" for name, v in inputs.items() if v.ndim)
        raise SnookerError(
            f"These shapes do not broadcast to one batch: {shapes}. For every combination, give "
            "each its own axis, as in aim=a[None, :], speed=v[:, None]."
        ) from None


def check_size(shots: int, balls: int, remedy: str) -> None:
    most = LARGEST_RESULT // (17 * balls + SUMMARY.itemsize)
    if shots > most:
        raise SnookerError(
            f"A batch of {shots:,} shots is over the limit of "
            f"{LARGEST_RESULT / 1e9:g} GB of results, which is {most:,} shots with "
            f"{counted(balls, 'ball')}. {remedy}"
        )


def play_many(
    position: Position,
    workers: Workers = ALL_CORES,
    *,
    white: ArrayLike | None = None,
    playable: ArrayLike = True,
    only_if: tuple[int, ...] | None = None,
    **strokes: ArrayLike,
) -> Played:
    """`simulate_many` without the checks, for strokes that the library made itself.

    `only_if` is a pot's question: shots are played out only while they might still make it.
    """
    places = np.asarray(position["white"] if white is None else white)
    given = {"side": 0.0, "top": 0.0, "elevation": 0.0, **strokes, "playable": playable}
    arrays = {"x": places[..., 0], "y": places[..., 1]} | {
        k: np.asarray(v) for k, v in given.items()
    }
    shape = np.broadcast_shapes(*(array.shape for array in arrays.values()))
    layout = packing.pack_position(position)
    if only_if:
        layout = layout._replace(question=np.array([only_if], POT_ROUTE))
    shots, balls = math.prod(shape), len(layout.slots)
    starts = range(0, shots, workers.share(shots, _LEAST_CHUNK // balls, _CHUNK // balls))

    def jobs() -> Iterator[tuple[Any, ...]]:
        for start in starts:
            part = slice(start, min(start + starts.step, shots))
            columns = {name: flat_part(array, shape, part) for name, array in arrays.items()}
            allowed = columns.pop("playable")
            yield layout, packing.pack_strokes(**columns), allowed

    whole = packing.unplayed(shots, balls)
    answers: Any = workers.map(packing.play, jobs(), len(starts))
    with progress(shots, "shots", brief=shots * balls < 32 * _CHUNK) as count, closing(answers):
        for start, played in zip(starts, answers, strict=True):
            part = slice(start, start + len(played.summary))
            whole.final[part], whole.pocket[part], whole.summary[part] = played
            count(len(played.summary))
    return whole.shaped(shape)


def flat_part(array: NDArray[Any], shape: tuple[int, ...], part: slice) -> NDArray[Any]:
    """A stretch of an array as if it were broadcast and flattened, without doing either in full."""
    if array.size == 1:
        return np.broadcast_to(array.reshape(1), part.stop - part.start)
    if array.shape == shape and array.flags.c_contiguous:
        return array.reshape(-1)[part]
    return np.broadcast_to(array, shape).flat[part]
