"""What the scoreboard, the game table and the shot lab share: a file of their own on a shelf."""

from __future__ import annotations

from typing import Any, ClassVar, NamedTuple, Protocol

from snookerlab.common.errors import SnookerError
from snookerlab.screens import listing
from snookerlab.screens.kept_file import KeptFile, Kind
from snookerlab.screens.messages import Message
from snookerlab.screens.screen import Screen, Seat
from snookerlab.screens.shelf import Shelf, address_of


class Server(Protocol):
    """What a screen asks of `snookerlab serve`. In a notebook there is none."""

    def links_to(self, kept: KeptFile) -> Message: ...
    def rematch(self, kept: KeptFile, seat: Seat) -> Message: ...


class Keeping(NamedTuple):
    """Where a screen is kept."""

    shelf: Shelf
    file: KeptFile
    server: Server | None = None
    until_used: bool = False  # nothing is written until someone uses the screen itself
    notice: str = ""  # to be shown when it opens


class KeptScreen(Screen):
    KIND: ClassVar[Kind]
    SHELF_COMMANDS = ("kept", "open", "rename", "put_away", "recover", "links")

    def __init__(self, keeping: Keeping | None) -> None:
        super().__init__()
        self.keeping = keeping
        self._publish_file()
        self.publish(notice=keeping.notice if keeping else "")

    def _publish_file(self) -> None:
        kept = None
        if keeping := self.keeping:
            file, served = keeping.file, keeping.server is not None
            title = keeping.shelf.title(file.name)
            kept = {"name": file.name, "title": title, "address": served and address_of(file)}
        self.publish(kept=kept)

    def _kept(self) -> Keeping:
        if not self.keeping:
            raise SnookerError("This screen is not kept in a file.")
        return self.keeping

    @property
    def _is_writing(self) -> bool:
        return bool(self.keeping and (self.in_use or not self.keeping.until_used))

    def store(self, value: Any) -> None:
        if self._is_writing:
            self._kept().shelf.write(self._kept().file, value)

    def store_as_another(self, value: Any) -> None:
        """Go on in a new file, and leave the present one as it is."""
        if self._is_writing:
            self.move_to(self._kept().shelf.add(self.KIND, value))

    def move_to(self, file: KeptFile) -> None:
        self.keeping = self._kept()._replace(file=file)
        self._publish_file()

    def take_up_kept(self, value: Any) -> None:
        """Show what has just been read from this screen's file."""
        raise NotImplementedError

    def before_request(self) -> None:
        self._publish_file()  # it may have been renamed

    def do_kept(self) -> Message:
        return {"rows": listing.rows(self._kept().shelf)}

    def do_open(self, name: str) -> Message | None:
        return self._open(self._kept().shelf.find(name, self.KIND))

    def _open(self, file: KeptFile) -> Message | None:
        """Open a kept file.

        On a server only the browser that asked is sent to it, as others may still be using this
        screen.
        """
        if self._kept().server:
            return {"open": address_of(file)}
        value = file.read()
        self.move_to(file)
        self.take_up_kept(value)
        return None

    def do_rename(self, name: str, title: str) -> Message:
        self._kept().shelf.rename(name, title)
        self._publish_file()
        return self.do_kept()

    def do_put_away(self, name: str, away: bool) -> Message:
        if self._kept().server:
            raise SnookerError("Put it away from the home page.")
        shelf = self._kept().shelf
        shelf.note(shelf.find(name).name, put_away=away)
        return self.do_kept()

    def do_recover(self, name: str) -> Message | None:
        return self._open(recovered(self._kept().shelf, name))

    def do_links(self) -> Message:
        if not (server := self._kept().server):
            raise SnookerError("Links need `snookerlab serve`.")
        return server.links_to(self._kept().file)


def recovered(shelf: Shelf, name: str) -> KeptFile:
    copy = shelf.recovered(shelf.find(name))
    if not copy.path.exists():
        raise SnookerError(
            "None of it can be read. Its file is left as it is; you can put it away."
        )
    return copy
