"""Carries a screen over a WebSocket, within limits."""

from __future__ import annotations

import asyncio
import json
import time
from collections import defaultdict
from contextlib import suppress
from typing import ClassVar
from urllib.parse import urlsplit

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from snookerlab.screens.messages import Message
from snookerlab.screens.screen import Screen, error_words
from snookerlab.web.pages import HallHandler

LARGEST_FROM_A_SEAT, LARGEST_FROM_THE_HOST = 4_000, 30_000_000  # bytes
RATE, BURST = 60, 120  # requests a second, and at once
MOST_AT_A_SEAT = 4
REFUSED = 4000  # a closing code after which a page does not try again


class ScreenSocket(HallHandler, WebSocketHandler):
    """Requests are obeyed in order, on a thread, so that a slow one holds up no other screen."""

    screen: Screen | None = None
    seat: int | None = None

    def check_origin(self, origin: str) -> bool:
        public = urlsplit(self.hall.address)
        return super().check_origin(origin) or origin == f"{public.scheme}://{public.netloc}"

    async def attach(self, screen: Screen) -> None:
        def greet() -> None:
            with screen.lock:
                self.tell(screen.since(0) | {"screen": screen.NAME, "seat": self.seat})
                screen.subscribe(self.tell)

        self.screen, self._loop = screen, asyncio.get_running_loop()
        self._allowance, self._last = float(BURST), time.monotonic()
        self.set_nodelay(True)
        await asyncio.to_thread(greet)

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
            await asyncio.to_thread(self.screen.handle, request, self.tell, self.seat)

    def on_close(self) -> None:
        if self.screen:
            self._loop.run_in_executor(None, self.screen.unsubscribe, self.tell)
            self.screen = None


class HostSocket(ScreenSocket):
    max_message_size = LARGEST_FROM_THE_HOST

    def prepare(self) -> None:
        self.check_host()

    async def open(self, *names: str, **_: str) -> None:
        try:
            screen = await asyncio.to_thread(self.hall.screen, names[0])
        except (ValueError, OSError) as error:  # its file is left for the host to mend
            self.write_message({"refused": error_words(error)})
            self.close(REFUSED)
        else:
            await self.attach(screen)


class SeatSocket(ScreenSocket):
    max_message_size = LARGEST_FROM_A_SEAT
    _at_seat: ClassVar[defaultdict[str, list[SeatSocket]]] = defaultdict(list)

    def prepare(self) -> None:
        self.check_key(self.path_args[0])

    async def open(self, *keys: str, **_: str) -> None:
        screen, self.seat = self.check_key(keys[0])
        others = self._at_seat[keys[0]]
        others.append(self)
        if len(others) > MOST_AT_A_SEAT:
            others.pop(0)._turn_away(
                "This seat is open on too many screens. Reload to use this one."
            )
        await self.attach(screen)

    def _turn_away(self, reason: str) -> None:
        self._write(json.dumps({"refused": reason}))
        self.close(REFUSED)

    async def on_message(self, message: str | bytes) -> None:
        if self.hall.seat(self.path_args[0]):
            await super().on_message(message)
        else:
            self._turn_away("The host has removed this game.")

    def on_close(self) -> None:
        super().on_close()
        with suppress(ValueError):
            self._at_seat[self.path_args[0]].remove(self)
