"""Runs slow calculations on a background thread, and cancels them once they are out of date."""

import threading
from collections.abc import Callable

from snookerlab.common.progress import silently
from snookerlab.common.workers import run_until_abandoned


class Background:
    """Runs one job at a time, on one core. Starting a job tells the previous one to stop."""

    def __init__(self, report: Callable[[Exception], None]) -> None:
        self._report = report
        self._called_off = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, work: Callable[[], None]) -> None:
        self.stop()
        self._called_off = called_off = threading.Event()

        def run() -> None:
            try:
                with silently():
                    run_until_abandoned(called_off, work)
            except Exception as error:  # an error on this thread would otherwise go unseen
                if not called_off.is_set():
                    self._report(error)

        self._thread = threading.Thread(target=run, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._called_off.set()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()
