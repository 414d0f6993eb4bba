"""Compiling the kernel once, and keeping the result on disk."""

import hashlib
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba import types
from numba.core import event
from numpy.typing import NDArray

from snookerlab.physics.compiling_aside import HELPER
from snookerlab.physics.kernel.jit import OPTIONS

Function = Callable[[tuple[Any, ...]], Any]

_LOCK = threading.Lock()
_KERNEL_FILES = sorted((Path(__file__).parent / "kernel").glob("*.py"))


class _Notice(event.Listener):
    """Prints a notice, once, when numba has nothing cached and starts to compile.

    The engine takes longest, so the rest is compiled beside it, if there is a cache to share.
    """

    said = False

    def on_start(self, compiling: Any) -> None:
        function = compiling.data["dispatcher"]
        if function.__name__ == "play" and function.stats.cache_path:
            HELPER.start()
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


def array_of(dtype: Any, axes: int = 1) -> Any:
    """Return numba's type for a C-contiguous array of this dtype with `axes` dimensions."""
    return types.Array(numba.from_dtype(np.dtype(dtype)), axes, "C")


def plain(array: NDArray[Any]) -> NDArray[Any]:
    """Return the array, copied if read-only or strided, which numba treats as another type."""
    return array if array.flags.carray else np.array(array, order="C")


class EntryPoint:
    """Compiled code that Python calls, from any thread. It is compiled when first needed.

    Numba's cache notices edits only to the file of the function that it stores, but it does hash
    what a closure holds. So `build` makes a function of one tuple that closes over a digest of
    the kernel's files and of any other `files` whose code it uses.
    """

    def __init__(
        self, build: Callable[[str], Function], arguments: tuple[Any, ...], *files: str
    ) -> None:
        # Hash the sources now, so that the digest matches the imported code and not a later edit.
        sources = b"".join(path.read_bytes() for path in [*_KERNEL_FILES, *map(Path, files)])
        self._function = build(hashlib.sha256(sources).hexdigest())
        self._signature = (types.Tuple(arguments),)
        self._compiled: Function | None = None

    def __call__(self, *arguments: Any) -> Any:
        if numba.config.DISABLE_JIT:
            return self._interpreted(arguments)
        # Once it is compiled, a call never waits for the lock.
        return (self._compiled or self.load())(arguments)

    def load(self) -> Function:
        """The compiled function, from the cache if it is there."""
        with _LOCK, event.install_listener("numba:compile", _NOTICE):
            HELPER.wait_for(self._function.__name__)
            self._compiled = self._compiled or self._compile()
        return self._compiled

    def _compile(self) -> Function:
        try:
            return self._cached()
        except (RuntimeError, OSError):  # nowhere to keep a cache
            return numba.njit(self._signature, **OPTIONS)(self._function)

    def _cached(self) -> Function:
        try:
            return numba.njit(self._signature, cache=True, **OPTIONS)(self._function)
        except Exception:  # a damaged cache raises whatever unpickling does
            numba.njit(cache=True, **OPTIONS)(self._function).recompile()  # this clears the cache
            return numba.njit(self._signature, cache=True, **OPTIONS)(self._function)

    def _interpreted(self, arguments: tuple[Any, ...]) -> Any:
        """Run as plain Python, with record fields as attributes and no float warnings."""
        viewed = tuple(
            each.view(np.recarray) if isinstance(each, np.ndarray) and each.dtype.names else each
            for each in arguments
        )
        with np.errstate(all="ignore"):
            return self._function(viewed)
