"""Progress bars for long jobs."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

QUIET_SECONDS = 1.5
_SILENT = ContextVar("silent", default=False)


@contextmanager
def silently() -> Iterator[None]:
    """No progress bars from this thread: in a widget they would land in some other cell."""
    token = _SILENT.set(True)
    try:
        yield
    finally:
        _SILENT.reset(token)


@contextmanager
def progress(total: int, unit: str) -> Iterator[Callable[[int], None]]:
    """Gives a function that counts work done. A bar appears only once the job has proved long."""
    started, done = time.monotonic(), 0
    silent = _SILENT.get() or os.environ.get("TQDM_DISABLE", "") not in ("", "0")
    bar: Any = None

    def count(amount: int) -> None:
        nonlocal bar, done
        done += amount
        if bar is not None:
            bar.update(amount)
        elif done < total and not silent and time.monotonic() - started > QUIET_SECONDS:
            from tqdm.auto import tqdm

            bar = tqdm(total=total, initial=done, unit=f" {unit}", leave=False, disable=None)

    try:
        yield count
    finally:
        if bar is not None:
            bar.close()
