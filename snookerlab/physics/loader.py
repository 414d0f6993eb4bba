"""Compiling the kernel once, and keeping the result on disk."""

import hashlib
import sys
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba import types
from numba.core import event

from snookerlab.physics.kernel import records
from snookerlab.physics.kernel.bridge import bridge_all
from snookerlab.physics.kernel.engine import play_all
from snookerlab.physics.kernel.jit import OPTIONS
from snookerlab.physics.kernel.outlook import look_all
from snookerlab.physics.kernel.sighting import sight_all

_LOCK = threading.Lock()
# Taken now, so that it describes the code that was imported and not a later edit.
_SOURCES = sorted(Path(records.__file__).parent.glob("*.py"))
_DIGEST = hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()


Entry = Callable[[tuple[Any, ...]], Any]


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


_NOTICE = _Notice()
_LOADED: dict[str, Entry] = {}


def _row(dtype: Any) -> Any:
    return numba.from_dtype(dtype)[::1]


def _entries(digest: str) -> dict[str, tuple[Entry, tuple[Any, ...]]]:
    """Each entry point with the types of its arguments, which it takes as one tuple.

    Numba's cache notices edits only to the file of the function it stores. It does hash what a
    closure holds, so closing over a digest of every kernel file makes it notice them all.
    """

    def play(arguments: Any) -> tuple[int, int]:
        return play_all(*arguments) if digest else (0, 0)

    def sight(arguments: Any) -> None:
        if digest:
            sight_all(*arguments)

    def bridge(arguments: Any) -> None:
        if digest:
            bridge_all(*arguments)

    def look(arguments: Any) -> None:
        if digest:
            look_all(*arguments)

    real, whole = types.float64, types.int64
    table, strokes, balls = _row(records.TABLE), _row(records.STROKE), _row(records.BALL_STATE)
    places, finals = real[:, ::1], real[:, :, ::1]
    played = (finals, types.int8[:, ::1], _row(records.STORY), _row(records.LOG_ROW))
    wanted = (whole[::1], real[::1], whole)
    return {
        "play": (
            play,
            (table, places, whole[::1], _row(records.QUESTION), strokes, whole, balls, *played),
        ),
        "sight": (sight, (table, strokes, real, real, balls, _row(records.SIGHT))),
        "bridge": (bridge, (table, places, strokes, real[::1])),
        "look": (look, (table, _row(records.ODDS), finals, *wanted, places, _row(records.OUTLOOK))),
    }


def kernel(name: str) -> Entry:
    """A compiled entry point, ready to call from any thread. Each is compiled when first needed."""
    if name not in _LOADED:  # looked at first, so that one compile does not hold up the others
        with _LOCK:
            _LOADED[name] = _load(name)
    return _LOADED[name]


@cache
def _load(name: str) -> Entry:
    function, arguments = _entries(_DIGEST)[name]
    signature = (types.Tuple(arguments),)
    with event.install_listener("numba:compile", _NOTICE):
        try:
            return _cached(function, signature)
        except (RuntimeError, OSError):  # nowhere to keep a cache
            return numba.njit(signature, **OPTIONS)(function)


def _cached(function: Entry, signature: tuple[Any, ...]) -> Entry:
    try:
        return numba.njit(signature, cache=True, **OPTIONS)(function)
    except Exception:  # a damaged cache raises whatever unpickling does
        numba.njit(cache=True, **OPTIONS)(function).recompile()  # which empties it
        return numba.njit(signature, cache=True, **OPTIONS)(function)
