"""Compiling the kernel once, and keeping the result on disk."""

import hashlib
import sys
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numba
from numba import types
from numba.core import event

from snookerlab.physics.kernel import records
from snookerlab.physics.kernel.engine import play_all
from snookerlab.physics.kernel.jit import OPTIONS
from snookerlab.physics.kernel.sighting import sight_all

_LOCK = threading.Lock()


class Kernel(NamedTuple):
    """Each takes the arguments of `play_all` or `sight_all` as one tuple."""

    play: Callable[[tuple[Any, ...]], int]
    sight: Callable[[tuple[Any, ...]], None]


class _Notice(event.Listener):
    """Numba raises this event only when it finds nothing in its cache."""

    said = False

    def on_start(self, _: Any) -> None:
        if not self.said:
            self.said = True
            print(
                "snookerlab is compiling its physics engine for this computer. "
                "That takes some seconds, and the result is kept where it can be.",
                file=sys.stderr,
                flush=True,
            )

    def on_end(self, _: Any) -> None:
        pass


def kernel() -> Kernel:
    """The compiled entry points, ready to call from any thread."""
    with _LOCK:
        return _load()


def _source_digest() -> str:
    sources = sorted(Path(records.__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


@cache
def _load() -> Kernel:
    # Numba's cache notices edits only to the file of the function it stores. It does hash what
    # a closure holds, so closing over a digest of every kernel file makes it notice them all.
    digest = _source_digest()

    def play(arguments: Any) -> int:
        return play_all(*arguments) if digest else 0

    def sight(arguments: Any) -> None:
        if digest:
            sight_all(*arguments)

    def row(dtype: Any) -> Any:
        return numba.from_dtype(dtype)[::1]

    table, strokes, balls = row(records.TABLE), row(records.STROKE), row(records.BALL_STATE)
    inputs = (table, types.float64[:, ::1], types.int64[::1], strokes, types.int64, balls)
    outputs = (types.float64[:, :, ::1], types.int8[:, ::1], row(records.STORY))
    sighting = (table, strokes, types.float64, types.float64, balls, row(records.SIGHT))
    with event.install_listener("numba:compile", _Notice()):
        return Kernel(
            _compile(play, (*inputs, *outputs, row(records.LOG_ROW))), _compile(sight, sighting)
        )


def _compile(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    signature = (types.Tuple(arguments),)
    try:
        return numba.njit(signature, cache=True, **OPTIONS)(function)
    except (RuntimeError, OSError):  # nowhere to keep a cache
        return numba.njit(signature, **OPTIONS)(function)
