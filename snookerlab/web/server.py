"""Starts the web server for the `snookerlab serve` command."""

import asyncio
import ipaddress
import socket
import threading
import webbrowser
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from filelock import FileLock, Timeout
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application

from snookerlab.common.errors import SnookerError, quoted
from snookerlab.play.warm_up import warm_up
from snookerlab.screens import STATIC
from snookerlab.web.hall import Hall, check_folder
from snookerlab.web.pages import HostPage, NoPage, Scripts, SeatPage
from snookerlab.web.sockets import HostSocket, SeatSocket


def application(hall: Hall) -> Application:
    routes = [
        (r"/(|game|lab|score)", HostPage),
        (r"/(game|lab|score)/([^/]+)", HostPage),
        (r"/home/socket", HostSocket),
        (r"/(game|lab|score)/([^/]+)/socket", HostSocket),
        (r"/(?:play|board|watch)/([\w-]+)", SeatPage),
        (r"/(?:play|board|watch)/([\w-]+)/socket", SeatSocket),
        (r"/static/(\w+\.(?:js|css))", Scripts, {"path": STATIC}),
    ]
    return Application(
        routes,  # type: ignore[arg-type]
        hall=hall,
        default_handler_class=NoPage,
        log_function=lambda _: None,  # no request log, as the URLs contain secret keys
        websocket_ping_interval=25,
    )


def run(folder: Path, host: str, port: int, public_url: str | None, *, browser: bool) -> None:
    if public_url and not (
        urlsplit(public_url).scheme in ("http", "https") and urlsplit(public_url).netloc
    ):
        raise SnookerError(f"--public-url is like https://example.org/, not {quoted(public_url)}.")
    with _holding(folder):
        _serve(folder, host, port, public_url, browser=browser)


def _holding(folder: Path) -> AbstractContextManager[object]:
    """Lock the folder against a second server. The system frees the lock if this one dies."""
    check_folder(folder)
    try:
        return FileLock(folder / ".server.lock").acquire(blocking=False)
    except Timeout:
        raise SnookerError(
            f"Another `snookerlab serve` is already using {folder}. Open the address that it "
            "printed, as it takes any number of tables; or stop it first."
        ) from None


def _serve(folder: Path, host: str, port: int, public_url: str | None, *, browser: bool) -> None:
    try:
        sockets = bind_sockets(port, host)
    except OSError as error:
        raise SnookerError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port or --host."
        ) from None
    bound, port = sockets[0].getsockname()[:2]
    listening = ipaddress.ip_address(bound)
    here = _address("127.0.0.1" if listening.is_unspecified else host, port)
    there = _address(_on_the_network(), port) if listening.is_unspecified else here
    reachable = bool(public_url) or not listening.is_loopback
    hall = Hall(folder, f"{public_url.rstrip('/')}/" if public_url else there, reachable=reachable)

    async def serve() -> None:
        server = HTTPServer(application(hall), max_body_size=1000, xheaders=bool(public_url))
        server.add_sockets(sockets)
        threading.Thread(target=warm_up, daemon=True).start()
        said = [f"Open {here}?token={hall.token}", *hall.problems]
        if hall.address != here:
            said.append(f"From another device, {hall.address}?token={hall.token}")
        if not reachable:
            said.append("Only this computer can reach it. For phones, add --host 0.0.0.0.")
        print(*said, f"Everything is kept in {folder}. Ctrl-C stops it.", sep="\n", flush=True)
        if browser:
            await asyncio.to_thread(webbrowser.open, f"{here}?token={hall.token}")
        await asyncio.Event().wait()

    with suppress(KeyboardInterrupt):
        asyncio.run(serve())


def _address(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def _on_the_network() -> str:
    """Return this computer's IPv4 address on the local network, preferring 192.168.x.x."""
    cards = psutil.net_if_addrs().values()
    found = [each.address for card in cards for each in card if each.family == socket.AF_INET]
    return min(
        found, key=lambda a: (a.startswith(("127.", "169.254.")), not a.startswith("192.168."))
    )
