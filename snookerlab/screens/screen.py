"""What every screen shares: a state in JSON, a list of commands, and subscribers to its changes.

A request is `{"do": command, "id": n, "seen": version, "with": {arguments}}`. A message to a
browser is `{"since": version, "version": version, "state": {what changed between them}}`, with a
`reply` if it answers a request. So a browser that missed a change gets it with its next reply.
"""

import threading
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, validate_call

from snookerlab.common import files
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.text import capital
from snookerlab.common.workers import stop_if_abandoned
from snookerlab.screens.background import Background
from snookerlab.screens.messages import Message

Subscriber = Callable[[Message], None]
# Who sent a request: side 0 or 1 of an online game, "scorer", "watcher", or None for the host.
Seat = int | str | None
SCORER, WATCHER = "scorer", "watcher"


class _Request(BaseModel, strict=True, extra="forbid"):
    do: str
    id: Any = None
    seen: Any = None
    arguments: Message = Field({}, alias="with")


class Screen:
    """A screen's state and commands.

    The command "undo" calls the method `do_undo`, and so on; what the method returns is sent only
    to the browser that asked.
    """

    NAME = ""  # the name of this screen's JavaScript module
    COMMANDS: tuple[str, ...] = ("sync",)

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.in_use = False  # until a browser makes a request, only Python is driving it
        self.seat: Seat = None  # who sent the request that is being handled
        self.state: Message = {}
        self._version, self._told, self._held = 0, 0, False
        self._changed_at: dict[str, int] = {}
        self._subscribers: list[Subscriber] = []
        self._threads: dict[str, Background] = {}
        self._running: dict[str, object] = {}

    def subscribe(self, subscriber: Subscriber) -> None:
        with self.lock:
            self._subscribers.append(subscriber)

    def unsubscribe(self, subscriber: Subscriber) -> None:
        with self.lock:
            self._subscribers = [other for other in self._subscribers if other != subscriber]

    def since(self, version: int) -> Message:
        with self.lock:
            changed = {k: self.state[k] for k, at in self._changed_at.items() if at > version}
            return {"since": version, "version": self._version, "state": changed}

    def publish(self, **changes: Any) -> None:
        with self.changing():
            for key, value in changes.items():
                if key not in self.state or self.state[key] != value:
                    self._version += 1
                    self.state[key], self._changed_at[key] = value, self._version

    @contextmanager
    def changing(self, *, but: Subscriber | None = None) -> Iterator[None]:
        """Batch the state changes made in this block into one message to each subscriber."""
        with self.lock:
            held, self._held = self._held, True
            try:
                yield
            finally:
                self._held = held
                if not held and self._told < self._version:
                    message, self._told = self.since(self._told), self._version
                    for subscriber in self._subscribers:
                        if subscriber != but:
                            subscriber(message)

    def handle(self, request: object, answer: Subscriber, seat: Seat = None) -> None:
        """Run a browser's request and pass the reply to `answer`. Any error becomes the reply."""
        with self.changing(but=answer):
            envelope = request if isinstance(request, dict) else {}
            try:
                reply = self._obey(request, seat) or {}
            except Exception as error:
                reply = {"error": error_words(error)}
            number, seen = (envelope.get(key) for key in ("id", "seen"))
            seen = seen if isinstance(seen, int) and seen <= self._told else self._told
            reply["id"] = number if isinstance(number, int) else None
            answer(self.since(seen) | {"reply": reply})

    def _obey(self, request: object, seat: Seat) -> Message | None:
        try:
            given = _Request.model_validate(request)
            if given.do not in self.commands_for(seat):
                raise SnookerError(f"This screen has no command {quoted(given.do)}.")
            self.in_use, self.seat = True, seat
            self.before_request()
            return _validated(getattr(type(self), f"do_{given.do}"))(self, **given.arguments)
        except ValidationError as error:
            raise SnookerError(_refusal(error)) from None

    def commands_for(self, seat: Seat) -> tuple[str, ...]:
        """The commands allowed to this sender. By default only the host (None) may send any."""
        return self.COMMANDS if seat is None else ()

    def before_request(self) -> None:
        """Catch up with anything that has changed outside this screen."""

    def do_sync(self) -> None:
        """Do nothing. A browser polls with this command, as every reply carries missed changes."""

    def work(self, name: str, job: Callable[[], None]) -> None:
        """Run a job in the background, cancelling any earlier job of the same name."""

        def run() -> None:
            try:
                job()
            finally:
                with self.lock:
                    if self._running.get(name) is run:
                        del self._running[name]
                        self.publish(busy=bool(self._running))

        with self.lock:
            self._running[name] = run
            self.publish(busy=True)
            self._threads.setdefault(name, Background(self.report)).start(run)

    def call_off(self, *names: str) -> None:
        with self.lock:
            for name in set(names) & set(self._running):
                self._threads[name].stop()
                del self._running[name]
            self.publish(busy=bool(self._running))

    def deliver(self, **changes: Any) -> None:
        """Update the screen's state from a background job, unless the job has been cancelled."""
        with self.lock:
            stop_if_abandoned()
            self.publish(**changes)

    def report(self, error: Exception) -> None:
        self.publish(trouble={"error": error_words(error), "at": self._version})

    def wait(self) -> None:
        for thread in list(self._threads.values()):
            thread.wait()

    def close(self) -> None:
        self.call_off(*self._threads)


@cache
def _validated(command: Callable[..., Message | None]) -> Callable[..., Message | None]:
    """The command, checking its arguments against its type hints."""
    return validate_call(config=ConfigDict(strict=True))(command)


def _refusal(error: ValidationError) -> str:
    fault = error.errors()[0]
    name = quoted(fault["loc"][0]) if fault["loc"] else "A request"
    if fault["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        return f"Unknown name {name} in a request."
    return f"{name}: {fault['msg']}."


def error_words(error: Exception) -> str:
    if isinstance(error, OSError) and not isinstance(error, SnookerError):
        return f"That was not done, as a file could not be read or saved: {error.strerror}."
    return str(error) if isinstance(error, SnookerError) else f"{type(error).__name__}: {error}"


def download(name: str, content: bytes) -> Message:
    return {"download": {"name": name, "content": b64encode(content).decode()}}


def uploaded_bytes(content: str) -> bytes:
    try:
        return b64decode(content)
    except ValueError:
        raise SnookerError("The file was damaged on its way here. Choose it again.") from None


def uploaded(content: str, limit: int = files.LARGEST_FILE) -> files.Text:
    return files.decoded(uploaded_bytes(content), limit=limit)


def with_notice(reply: Message, notice: str) -> Message:
    """The reply to an upload, with any word on the file's encoding added to its note."""
    return (
        reply | {"note": f"{reply.get('note', '')} {capital(notice)}".strip()} if notice else reply
    )
