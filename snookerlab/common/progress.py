"""Progress bars for long jobs."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

QUIET_SECONDS = 1.5
Listener = Callable[[float, str], Any]
_LISTENER: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def silently(listener: Listener = lambda share, unit: None) -> Iterator[None]:
    """Hide this thread's progress bars inside the `with` block. `listener` is told instead."""
    token = _LISTENER.set(listener)
    try:
        yield
    finally:
        _LISTENER.reset(token)


@contextmanager
def progress(total: int, unit: str, *, brief: bool = False) -> Iterator[Callable[[int], Any]]:
    """Gives a function that counts work done. A bar appears only once the job has proved long.

    A job known to be `brief` gets no bar at all: in a notebook, even a hidden one is a widget.
    """
    if listener := _LISTENER.get():
        done = 0

        def tell(more: int) -> None:
            nonlocal done
            done += more
            listener(done / max(total, done, 1), unit)

        yield tell
        return
    if brief or os.environ.get("TQDM_DISABLE", "") not in ("", "0"):
        yield lambda _: None
        return
    from tqdm.auto import tqdm

    with tqdm(total=total, unit=f" {unit}", delay=QUIET_SECONDS, leave=False, disable=None) as bar:
        yield bar.update
