"""Undo and redo."""

from collections import deque
from typing import Generic, TypeVar

from snookerlab.common.errors import SnookerError

_STEPS = 200
Moment = TypeVar("Moment")


class History(Generic[Moment]):
    def __init__(self, first: Moment) -> None:
        self.present = first
        self._past: deque[Moment] = deque(maxlen=_STEPS)
        self._undone: list[Moment] = []
        self._run: str | None = None

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def record(self, moment: Moment, run: str | None = None) -> None:
        """Add a state to the history. Consecutive changes with the same `run` label undo as one."""
        if moment == self.present:
            return
        if run is None or run != self._run:
            self._past.append(self.present)
        self.present, self._run = moment, run
        self._undone.clear()

    def undo(self) -> Moment:
        if not self._past:
            raise SnookerError("There is nothing to undo.")
        self._undone.append(self.present)
        self.present, self._run = self._past.pop(), None
        return self.present

    def redo(self) -> Moment:
        if not self._undone:
            raise SnookerError("There is nothing to redo.")
        self._past.append(self.present)
        self.present, self._run = self._undone.pop(), None
        return self.present
