"""Slow answers, worked out beside the kernel's main thread and dropped once they are stale."""

import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any

from snookerlab.physics.workers import silently


class StaleError(Exception):
    """The question has changed."""


class Errand(Executor):
    """An executor that runs each chunk where it is submitted, and refuses once it is called off.

    So any analysis that takes `executor=` stops within a chunk, and leaves a core for the drag.
    """

    def __init__(self) -> None:
        self.called_off = threading.Event()

    def check(self) -> None:
        if self.called_off.is_set():
            raise StaleError

    def submit(self, work: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        self.check()
        done: Future[Any] = Future()
        done.set_result(work(*args, **kwargs))
        return done


class Background:
    """One errand at a time. Starting another calls off the last."""

    def __init__(self, report: Callable[[Exception], None]) -> None:
        self._report = report
        self._errand = Errand()
        self._thread: threading.Thread | None = None

    def start(self, work: Callable[[Errand], None], *, after: float = 0.0) -> None:
        self.stop()
        self._errand = errand = Errand()

        def run() -> None:
            try:
                if not errand.called_off.wait(after):
                    with silently():
                        work(errand)
            except StaleError:
                pass
            except Exception as error:  # Jupyter would hide it in its log console
                if not errand.called_off.is_set():
                    self._report(error)

        self._thread = threading.Thread(target=run, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._errand.called_off.set()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()
