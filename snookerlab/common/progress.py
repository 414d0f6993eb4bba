"""Progress bars for long jobs."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

QUIET_SECONDS = 1.5
_SILENT = ContextVar("silent", default=False)


@contextmanager
def silently() -> Iterator[None]:
    """Hide this thread's progress bars inside the `with` block."""
    token = _SILENT.set(True)
    try:
        yield
    finally:
        _SILENT.reset(token)


@contextmanager
def progress(total: int, unit: str, *, brief: bool = False) -> Iterator[Callable[[int], Any]]:
    """Gives a function that counts work done. A bar appears only once the job has proved long.

    A job known to be `brief` gets no bar at all: in a notebook, even a hidden one is a widget.
    """
    if brief or _SILENT.get() or os.environ.get("TQDM_DISABLE", "") not in ("", "0"):
        yield lambda _: None
        return
    from tqdm.auto import tqdm

    with tqdm(total=total, unit=f" {unit}", delay=QUIET_SECONDS, leave=False, disable=None) as bar:
        yield bar.update
