"""Simulates more shots than fit in memory, one chunk at a time."""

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

_CHUNKS_AHEAD = 8  # chunks submitted to an executor at once, or two a thread if that is more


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
    """Play a study too large to hold: `simulate_many`, flattened, one batch after another.

    The arrays broadcast as in NumPy. To save memory, give a grid as its axes, not in full.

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
    chunk : int, default 50,000
        The most shots in a batch: at least 1, with results of no more than 2 GB.
    reduce : callable, optional
        A function of a batch, run where that batch was played. A process pool needs one defined at
        the top of a module, not a lambda.
    threads : int, optional
        1 to 1024; by default, one for each core. The results do not depend on it.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Does the work in place of `threads`, with the same results. Do not give both.

    Yields
    ------
    Batch or object
        Each flat batch in order, or what `reduce` makes of it.

    Raises
    ------
    SnookerError
        If a stroke is out of range, the shapes do not broadcast, or `chunk` is too large.

    Examples
    --------
    >>> position = sl.Position({"white": (0.54, 3.02), "black": "spot"})
    >>> study = {"aim": range(360), "speed": [[1], [2]], "chunk": 300}
    >>> [batch.shape for batch in sl.simulate_chunks(position, **study)]
    [(300,), (300,), (120,)]
    >>> def count_in_offs(batch):
    ...     return (batch.pocket[:, 0] >= 0).sum()
    >>> in_offs = sum(sl.simulate_chunks(position, **study, reduce=count_in_offs))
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
    """Return a function that gives a worker one chunk's slice of an input array.

    It carries the slice or the unbroadcast array, whichever is smaller, as Dask keeps all it sends.
    """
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
        white = None  # the white has not been moved, so skip checking that it has room
    with silently():
        batch = simulate_many(position, **strokes, white=white, threads=threads)
    return reduce(batch) if reduce else batch
