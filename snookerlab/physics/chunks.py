"""A study too large to hold, a chunk at a time."""

import math
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from snookerlab.common.checks import whole_number
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.geometry import Floats
from snookerlab.common.progress import progress, silently
from snookerlab.common.workers import ONE_THREAD, AnyExecutor, Workers
from snookerlab.model.position import Position, as_position
from snookerlab.model.shot import check_strokes
from snookerlab.physics.batch import Batch, broadcast_inputs, check_size, flat_part, simulate_many

_CHUNKS_AHEAD = 8  # or two a thread, if that is more


def simulate_chunks(
    position: Position,
    *,
    aim: ArrayLike,
    speed: ArrayLike,
    side: ArrayLike = 0,
    top: ArrayLike = 0,
    elevation: ArrayLike = 0,
    white: ArrayLike | None = None,
    chunk: int = 50_000,
    reduce: Callable[[Batch], Any] | None = None,
    threads: int | None = None,
    executor: AnyExecutor | None = None,
) -> Iterator[Any]:
    """`simulate_many`, flattened, as one batch after another of up to `chunk` shots.

    With `reduce`, it yields what that makes of each batch, worked out where the batch was played.
    """
    position, workers = as_position(position), Workers(threads, executor)
    given = {"aim": aim, "speed": speed, "side": side, "top": top, "elevation": elevation}
    strokes, places, shape = broadcast_inputs(position, given, white)
    check_strokes(**strokes)
    if reduce is not None and not callable(reduce):
        raise SnookerError(f"reduce must be a function of a batch, not {quoted(reduce)}.")
    shots = math.prod(shape)
    starts = range(0, shots, whole_number(chunk, "chunk", 1))
    check_size(min(chunk, shots), len({"white", *position}), "Give a smaller chunk.")

    inputs = strokes | {"x": places[..., 0], "y": places[..., 1]}

    def jobs() -> Iterator[tuple[Any, ...]]:
        for start in starts:
            part = slice(start, min(start + chunk, shots))
            columns = {name: _to_send(values, shape, part) for name, values in inputs.items()}
            yield position, columns, reduce, threads if executor is None else 1

    def answers() -> Iterator[Any]:
        sharing = ONE_THREAD if executor is None else workers
        coming = sharing.map(_played, jobs(), len(starts), _CHUNKS_AHEAD)
        with progress(shots, "shots") as done, closing(coming):
            for start, answer in zip(starts, coming, strict=True):
                done(min(chunk, shots - start))
                yield answer

    return answers()


def _to_send(values: Floats, shape: tuple[int, ...], part: slice) -> Callable[[], Floats]:
    """A chunk's share of an input, in whichever form is smaller: Dask keeps all that it sends."""
    if values.size < part.stop - part.start:
        return partial(flat_part, values, shape, part)
    return partial(np.asarray, flat_part(values, shape, part))


def _played(
    position: Position,
    columns: dict[str, Callable[[], Floats]],
    reduce: Callable[[Batch], Any] | None,
    threads: int | None,
) -> Any:
    strokes: dict[str, Any] = {name: column() for name, column in columns.items()}
    white: Any = np.stack([strokes.pop("x"), strokes.pop("y")], axis=-1)
    if (white == position.get("white", np.nan)).all():
        white = None  # which saves looking for room for each
    with silently():
        batch = simulate_many(position, **strokes, white=white, threads=threads)
    return reduce(batch) if reduce else batch
