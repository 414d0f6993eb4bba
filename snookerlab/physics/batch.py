"""Many shots from one position."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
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
from snookerlab.common.workers import ALL_CORES, ONE_THREAD, AnyExecutor, Workers
from snookerlab.model.names import POCKETS
from snookerlab.model.position import Position, as_position
from snookerlab.model.shot import check_strokes
from snookerlab.physics import packing
from snookerlab.physics.kernel.records import POT_ROUTE, SUMMARY
from snookerlab.physics.packing import Played, Records

LARGEST_RESULT = 2_000_000_000  # bytes
_CHUNK = 16_384  # the most work in one job, as shots times balls; a few hundredths of a second
_LEAST_CHUNK = 1536  # the least work in one job; for less, a thread costs more than it saves


@dataclass(frozen=True, eq=False, repr=False)
class Batch(Shown):
    """The outcomes of `simulate_many`.

    Every array is read-only and starts with `shape`, that of the broadcast inputs.

    Attributes
    ----------
    position : Position
        Where the shots started.
    balls : tuple of str
        The names along each ball axis, with the white first.
    aim : numpy.ndarray
        Degrees counter-clockwise from +x.
    speed : numpy.ndarray
        The white's as it left the tip, in m/s.
    side : numpy.ndarray
        The tip's offset to the right, as a share of the miscue limit.
    top : numpy.ndarray
        The same, upwards.
    elevation : numpy.ndarray
        The cue's angle to the cloth, in degrees.
    white : numpy.ndarray, shape (..., 2)
        Where the white started, in metres.
    final : numpy.ndarray, shape (..., balls, 2)
        Where each ball stopped, in metres; NaN once potted.
    pocket : numpy.ndarray of int, shape (..., balls)
        Where each ball dropped, as an index into `POCKETS`, or -1.
    first_hit : numpy.ndarray of int
        The ball struck first, as an index into `balls`, or -1.
    ok : numpy.ndarray of bool
        False where a shot reached the event limit or its white could not be placed. In the
        latter case `final` has every ball where it started.

    Examples
    --------
    >>> position = sl.Position({"white": (0.889, 1.5), "blue": "spot"})
    >>> batch = sl.simulate_many(position, aim=[90, 270], speed=0.4)
    >>> batch.balls, batch.first_hit.tolist()
    (('white', 'blue'), [1, -1])
    >>> in_offs = batch.pocket[..., 0] >= 0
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
        """The shape that the inputs broadcast to."""
        return self.ok.shape

    @cached_property
    def first_hits(self) -> NDArray[np.bool_]:
        """(..., balls): True for each ball struck at the instant of first contact."""
        hits = np.empty((*self.shape, len(self.balls)), bool)
        for slot in range(len(self.balls)):
            hits[..., slot] = self._summary["first_hits"] & (1 << slot)
        hits.flags.writeable = False
        return hits

    def _sentences(self) -> Sequence[str]:
        shots = (
            f"{counted(self.ok.size, 'shot').capitalize()} on the {self.position.table.name} table"
        )
        if not self.ok.size:
            return [f"{shots}."]
        down = self.pocket >= 0
        unfinished = int((~self.ok).sum())
        return (
            f"{shots}: {percent((self.first_hit >= 0).mean())} strike a ball, "
            f"{percent(down[..., 1:].any(axis=-1).mean())} pot one and "
            f"{percent(down[..., 0].mean())} go in-off.",
            f"{unfinished:,} could not be played out; see .ok." if unfinished else "",
        )

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each shot: the stroke, the first hit, and each ball's place or pocket.

        Returns
        -------
        pandas.DataFrame
            `aim`, `speed`, `side`, `top`, `elevation`, the white's `start_x` and `start_y`, `ok`
            and `first_hit`; then for each ball, columns such as `white_x`, `white_y` and
            `white_pocket`. Places are in metres, and balls and pockets go by name.
        """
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


def played_in(batch: Batch) -> Played:
    """Return a batch's raw arrays: final places, pockets, and a summary record of each shot."""
    return Played(batch.final, batch.pocket, batch._summary)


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
    """Play many strokes from one position.

    The arrays broadcast as in NumPy, so give each its own axis to play every combination.

    Parameters
    ----------
    position : Position
        Where every shot starts. It needs a white, unless `white` is given.
    aim : array_like
        Degrees counter-clockwise from +x, so 90 is straight up the table.
    speed : array_like
        The white's, in m/s, as it leaves the tip: above 0, up to 15.
    side, top : array_like, default 0
        The tip's offset, right and up, as a share of the miscue limit. One tip is 0.5, and side² +
        top² is at most 1.
    elevation : array_like, default 0
        The cue's angle to the cloth, 0 to 89 degrees.
    white : array_like, shape (..., 2), optional
        Places for the white, in metres; by default, where it lies. A place with no room for it
        gives a shot that is not `ok`.
    threads : int, optional
        1 to 1024; by default, one for each core. The results do not depend on it.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Does the work in place of `threads`, with the same results. Do not give both.

    Returns
    -------
    Batch
        The outcomes, in the broadcast shape. For a shot's paths and events, use `simulate`.

    Raises
    ------
    SnookerError
        If a stroke is out of range, the shapes do not broadcast, or the results would pass 2 GB
        (about 5 million shots with 22 balls). `simulate_chunks` plays a larger study.

    Examples
    --------
    >>> import numpy as np
    >>> position = sl.Position({"white": (0.54, 3.02), "black": "spot"})
    >>> batch = sl.simulate_many(position, aim=np.linspace(25, 40, 50), speed=[[1], [2], [3]])
    >>> batch.shape, batch.final.shape
    ((3, 50), (3, 50, 2, 2))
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
    """Return the stroke inputs and the white's places as arrays, and their broadcast shape."""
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
    """Play strokes as `simulate_many` does, but without checking them.

    `only_if` holds the fields of a POT_ROUTE record, which describes an intended pot. A shot is
    abandoned as soon as it can no longer make that pot.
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


def play_strokes(
    position: Position, strokes: Records, workers: Workers, only_if: tuple[int, ...] | None = None
) -> Played:
    """Play an array of STROKE records, sharing them among the workers if there are enough."""
    if workers != ONE_THREAD and strokes.size * len(position) > 2 * _LEAST_CHUNK:
        columns = {name: strokes[name] for name in ("aim", "speed", "side", "top", "elevation")}
        white = np.stack([strokes["x"], strokes["y"]], axis=-1)
        return play_many(position, workers, white=white, only_if=only_if, **columns)
    layout = packing.pack_position(position)
    if only_if:
        layout = layout._replace(question=np.array([only_if], POT_ROUTE))
    return packing.play(layout, strokes.reshape(-1)).shaped(strokes.shape)


def flat_part(array: NDArray[Any], shape: tuple[int, ...], part: slice) -> NDArray[Any]:
    """Return `broadcast_to(array, shape).ravel()[part]` without building the whole array."""
    if array.size == 1:
        return np.broadcast_to(array.reshape(1), part.stop - part.start)
    if array.shape == shape and array.flags.c_contiguous:
        return array.reshape(-1)[part]
    return np.broadcast_to(array, shape).flat[part]
