"""WebSockets between a browser page and its state on the server, with size and rate limits."""

from __future__ import annotations

import asyncio
import json
import time
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress
from typing import ClassVar
from urllib.parse import urlsplit

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from snookerlab.screens.messages import Message
from snookerlab.screens.screen import WATCHER, Screen, Seat, error_words
from snookerlab.web.pages import HallHandler

LARGEST_FROM_A_SEAT, LARGEST_FROM_THE_HOST = 4_000, 30_000_000  # bytes
RATE, BURST = 60, 120  # the most requests a second from one socket, and the most in a burst
MOST_AT_A_SEAT, MOST_WATCHING = 4, 60
STILL_WORKING = 1.0  # s between messages that tell a page that its request is still being run
REFUSED = 4000  # a WebSocket close code that tells the page not to reconnect


class ScreenSocket(HallHandler, WebSocketHandler):
    """One page's connection. Its requests run in order, on a thread, so as not to block others."""

    screen: Screen | None = None
    seat: Seat = None

    def check_origin(self, origin: str) -> bool:
        public = urlsplit(self.hall.address)
        return super().check_origin(origin) or origin == f"{public.scheme}://{public.netloc}"

    async def attach(self, find: Callable[[], tuple[Screen, Seat]]) -> None:
        try:
            screen, self.seat = await asyncio.to_thread(find)
        except (ValueError, OSError) as error:  # the saved file is missing or unreadable
            return self.turn_away(self.why_not(error))

        def greet() -> None:
            with screen.lock:
                screen.before_request()
                self.tell(screen.since(0) | {"screen": screen.NAME, "seat": self.seat})
                screen.subscribe(self.tell)

        self.screen, self._loop = screen, asyncio.get_running_loop()
        self._allowance, self._last = float(BURST), time.monotonic()
        self._backlog: deque[object] = deque()
        self.set_nodelay(True)
        await asyncio.to_thread(greet)

    def why_not(self, error: Exception) -> str:
        return f"{error_words(error)} The home page can recover a damaged file."

    def turn_away(self, reason: str) -> None:
        with suppress(WebSocketClosedError):
            self.write_message({"refused": reason})
        self.close(REFUSED)

    def tell(self, message: Message) -> None:
        self._loop.call_soon_threadsafe(self._write, json.dumps(message))

    def _write(self, text: str) -> None:
        try:
            self.write_message(text).add_done_callback(lambda sent: sent.exception())
        except WebSocketClosedError:
            self.on_close()

    async def on_message(self, message: str | bytes) -> None:
        now = time.monotonic()
        self._allowance = min(self._allowance + RATE * (now - self._last), BURST) - 1
        self._last = now
        if self._allowance < 0:
            self.close(1008, "Too many requests.")
        elif self.screen:
            request = None
            with suppress(ValueError, RecursionError):
                request = json.loads(message)
            # Tornado reads nothing until this method returns, and hangs up if it misses the answer
            # to a ping. So a request is waited for here only when too many have piled up.
            self._backlog.append(request)
            if len(self._backlog) == 1:
                self._working = asyncio.create_task(self._work_through(self.screen))
            elif len(self._backlog) >= BURST:
                await self._working

    async def _work_through(self, screen: Screen) -> None:
        """Run the requests that have arrived, even if the page has been closed since."""
        try:
            while self._backlog and not self._is_ended():
                run = asyncio.to_thread(screen.handle, self._backlog[0], self.tell, self.seat)
                running = asyncio.create_task(run)
                while not (await asyncio.wait([running], timeout=STILL_WORKING))[0]:
                    self._write(json.dumps({"working": True}))
                running.result()
                self._backlog.popleft()
        except Exception:
            self.close(1011)  # the page then connects again, instead of waiting for ever
            raise

    def _is_ended(self) -> bool:
        """Whether the link that opened this socket has been withdrawn. The host's never is."""
        return False

    def on_close(self) -> None:
        if self.screen:
            self._loop.run_in_executor(None, self.screen.unsubscribe, self.tell)
            self.screen = None


class HostSocket(ScreenSocket):
    max_message_size = LARGEST_FROM_THE_HOST

    def prepare(self) -> None:
        self.check_host()

    async def open(self, *names: str, **_: str) -> None:
        await self.attach(lambda: (self.hall.screen(*names) if names else self.hall, None))


class SeatSocket(ScreenSocket):
    max_message_size = LARGEST_FROM_A_SEAT
    _at_seat: ClassVar[defaultdict[str, list[SeatSocket]]] = defaultdict(list)

    def prepare(self) -> None:
        self.check_key(self.path_args[0])

    async def open(self, *keys: str, **_: str) -> None:
        await self.attach(lambda: self.hall.opened_by(keys[0]))
        others = self._at_seat[keys[0]]
        others.append(self)
        if len(others) > (MOST_WATCHING if self.seat == WATCHER else MOST_AT_A_SEAT):
            others.pop(0).turn_away(
                "This link is open on too many screens. Reload to use this one."
            )

    def why_not(self, error: Exception) -> str:
        return "This cannot be opened just now. Ask the host."

    def _is_ended(self) -> bool:
        if ended := not self.hall.links.opened_by(self.path_args[0]):
            self.turn_away("The host has put this away, so its link no longer works.")
        return ended

    def _write(self, text: str) -> None:
        if not self._is_ended():
            super()._write(text)

    async def on_message(self, message: str | bytes) -> None:
        if not self._is_ended():
            await super().on_message(message)

    def on_close(self) -> None:
        super().on_close()
        with suppress(ValueError):
            self._at_seat[self.path_args[0]].remove(self)
