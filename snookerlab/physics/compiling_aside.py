"""A second process that compiles the search's kernels while this one compiles the engine.

Numba compiles one function at a time in a process. The helper leaves its work in numba's cache.
"""

import atexit
import multiprocessing
import os
import subprocess
import sys
from contextlib import suppress

from snookerlab.common.workers import cores

# Each kernel's name, module and entry point, in the order in which a search needs them.
_KERNELS = {
    "look": ("snookerlab.search.look_ahead_kernel", "look_compiled"),
    "survey": ("snookerlab.search.value.survey", "survey_compiled"),
}


class Helper:
    def __init__(self) -> None:
        self._process: subprocess.Popen[str] | None = None
        self._awaited: set[str] = set()

    def start(self) -> None:
        if self._process or cores() < 2 or multiprocessing.parent_process():
            return
        script = "".join(
            f"from {module} import {entry}; {entry}.load(); print({name!r}, flush=True)\n"
            for name, (module, entry) in _KERNELS.items()
        )
        with suppress(OSError):  # without a helper, each kernel is compiled when it is needed
            self._process = subprocess.Popen(
                [sys.executable, "-c", script],
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
            )
            self._awaited = set(_KERNELS)
            atexit.register(self._stop, self._process)

    def wait_for(self, name: str) -> None:
        """Return once the helper has compiled this kernel, or at once if it is not going to."""
        while name in self._awaited:
            assert self._process and self._process.stdout
            done = self._process.stdout.readline().strip()
            self._awaited -= {done} if done else set(_KERNELS)

    @staticmethod
    def _stop(process: subprocess.Popen[str]) -> None:
        with process:
            process.kill()


HELPER = Helper()
