"""`snookerlab serve` on loopback: in a thread, to look inside it, or as users start it."""

import asyncio
import json
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from urllib.parse import unquote

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.websocket import websocket_connect

from snookerlab.web.hall import Hall
from snookerlab.web.server import application


@contextmanager
def hall_in_a_thread(folder):
    sockets = bind_sockets(0, "127.0.0.1")
    hall = Hall(folder, f"http://127.0.0.1:{sockets[0].getsockname()[1]}/")
    loop, stopped = asyncio.new_event_loop(), asyncio.Event()

    async def serve():
        server = HTTPServer(application(hall))
        server.add_sockets(sockets)
        await stopped.wait()
        server.stop()

    thread = threading.Thread(target=loop.run_until_complete, args=[serve()], daemon=True)
    thread.start()
    try:
        yield hall
    finally:
        hall.close()
        loop.call_soon_threadsafe(stopped.set)
        thread.join()


@contextmanager
def serve_command(folder, port=0):
    """Gives the process, and the address that it prints."""
    command = [
        sys.executable,
        "-m",
        "snookerlab",
        "serve",
        folder,
        f"--port={port}",
        "--no-browser",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server, re.search(r"http\S+", server.stdout.readline())[0]
        finally:
            server.kill()


class Client:
    """What a page does, without the page."""

    @classmethod
    async def at(cls, address):
        self = cls()
        self.socket, self.state, self.version = await websocket_connect(address), {}, 0
        await self.hear()
        return self

    async def hear(self):
        """The next message, or None once the server has hung up."""
        text = await asyncio.wait_for(self.socket.read_message(), 120)
        message = text and json.loads(text)
        if message and "state" in message:
            self.state, self.version = self.state | message["state"], message["version"]
        return message

    async def send(self, text):
        await self.socket.write_message(text)
        while (message := await self.hear()) and "reply" not in message:
            pass
        return message and message["reply"]

    async def ask(self, command, **arguments):
        request = {"do": command, "id": 1, "seen": self.version, "with": arguments}
        return await self.send(json.dumps(request))


def socket_of(link):
    return f"{link.replace('http', 'ws', 1)}/socket"


def screen_at(hall, page):
    """The screen in Python that one of the host's pages is showing."""
    path = unquote(page.url.removeprefix(hall.address))
    return hall.screen(*path.split("/")) if path else hall
