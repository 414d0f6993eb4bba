"""The server's pages, and who may have them."""

import hashlib
import hmac
from typing import Any
from urllib.parse import quote

from tornado.web import HTTPError, RequestHandler, StaticFileHandler

from snookerlab.screens.shelf import address_of
from snookerlab.web.hall import KINDS, Hall

_PAGE = """<!doctype html>
<html lang="en" class="sl-page"><meta charset="utf-8"><title>snookerlab</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,"><link rel="stylesheet" href="{root}static/style.css">
{body}"""
_SCRIPT = '<script type="module" src="{root}static/on_a_page.js"></script><body></body>'
_REFUSALS = {
    403: "This page is the host's. Open the address that <code>snookerlab serve</code> printed.",
    404: "There is nothing at this link. Check that it is whole, or ask the host for it again.",
}
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
)


class HallHandler(RequestHandler):
    @property
    def hall(self) -> Hall:
        hall: Hall = self.settings["hall"]
        return hall

    @property
    def _cookie(self) -> str:
        """The cookie's name. It depends on the token, as servers on one host share cookies."""
        return f"snookerlab-{hashlib.sha256(self.hall.token.encode()).hexdigest()[:8]}"

    def _is_the_token(self, given: str) -> bool:
        return hmac.compare_digest(given.encode(), self.hall.token.encode())

    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", _POLICY)
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "no-store")

    def check_host(self) -> None:
        offered = self.get_cookie(self._cookie) or "", self.get_query_argument("token", "")
        if not any(map(self._is_the_token, offered)):
            raise HTTPError(403)

    def check_key(self, key: str) -> None:
        if not self.hall.links.opened_by(key):
            raise HTTPError(404)

    def write_error(self, status_code: int, **_: Any) -> None:
        self.page(f"<p>{_REFUSALS.get(status_code, 'That request was refused.')}</p>")

    def page(self, body: str = _SCRIPT) -> None:
        """Send an HTML page. Its links are relative, so a proxy may serve it under any path."""
        root = "../" * (self.request.path.count("/") - 1)
        self.finish(_PAGE.format(root=root, body=body.format(root=root)))


class HostPage(HallHandler):
    def get(self, page: str, name: str = "") -> None:
        self.check_host()
        if self._is_the_token(self.get_query_argument("token", "")):
            flags: dict[str, Any] = {"secure": True} if self.request.protocol == "https" else {}
            self.set_cookie(
                self._cookie,
                self.hall.token,
                expires_days=365,
                httponly=True,
                samesite="Lax",
                **flags,
            )
            self.redirect(f"./{quote(name or page, safe='')}")
        elif page and not name:  # no file was named, so start a new match, game or position
            self.redirect(f"./{address_of(self.hall.shelf.fresh(KINDS[page]))}")
        else:
            self.page()


class SeatPage(HallHandler):
    def get(self, key: str) -> None:
        self.check_key(key)
        self.page()


class NoPage(HallHandler):
    def prepare(self) -> None:
        raise HTTPError(404)


class Scripts(StaticFileHandler):
    def get_content_type(self) -> str:
        """Set the type by suffix, as Windows may map .js to plain text, which browsers refuse."""
        return "text/javascript" if self.path.endswith(".js") else "text/css"

    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "no-cache")
