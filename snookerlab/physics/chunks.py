"""A study too large to hold, a chunk at a time."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from snookerlab.model.errors import SnookerError, quoted
from snookerlab.model.position import Position, as_position
from snookerlab.model.shot import check_strokes
from snookerlab.model.units import whole_number
from snookerlab.physics.batch import Batch, broadcast_inputs, flat_part, simulate_many
from snookerlab.physics.workers import ONE_THREAD, Workers, progress, silently

_WHOLE_BATCHES_AHEAD = 8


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
    executor: Executor | None = None,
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

    def jobs() -> Iterator[tuple[Any, ...]]:
        for start in starts:
            part = slice(start, min(start + chunk, shots))
            # What does not vary goes as one number, since a cluster keeps copies of each job.
            columns = {
                name: flat_part(values, shape, part)
                if values.size > 1 or name == "aim"
                else values.item()
                for name, values in strokes.items()
            }
            if white is not None:
                columns["white"] = np.stack(
                    [flat_part(places[..., n], shape, part) for n in (0, 1)], axis=-1
                )
            yield position, columns, reduce, threads if executor is None else 1

    def answers() -> Iterator[Any]:
        sharing = ONE_THREAD if executor is None else workers
        ahead = {} if reduce else {"ahead": _WHOLE_BATCHES_AHEAD}
        coming = sharing.map(_played, jobs(), len(starts), **ahead)
        with progress(shots, "shots") as done, closing(coming):
            for start, answer in zip(starts, coming, strict=True):
                done(min(chunk, shots - start))
                yield answer

    return answers()


def _played(
    position: Position,
    columns: dict[str, Any],
    reduce: Callable[[Batch], Any] | None,
    threads: int | None,
) -> Any:
    with silently():
        batch = simulate_many(position, **columns, threads=threads)
    return reduce(batch) if reduce else batch
