"""The base class of the screens that autosave to a file: scoreboard, game table and shot lab."""

from __future__ import annotations

from typing import Any, ClassVar, NamedTuple, Protocol

from snookerlab.common.errors import SnookerError
from snookerlab.screens import listing
from snookerlab.screens.kept_file import KeptFile, Kind
from snookerlab.screens.messages import Message
from snookerlab.screens.screen import Screen, Seat
from snookerlab.screens.shelf import Shelf, address_of


class Server(Protocol):
    """The methods that a screen calls on the `snookerlab serve` server. A notebook has none."""

    def links_to(self, kept: KeptFile) -> Message: ...
    def rematch(self, kept: KeptFile, seat: Seat) -> Message: ...


class Keeping(NamedTuple):
    """Where a screen autosaves: the folder of saved files (`shelf`), and its own file in it."""

    shelf: Shelf
    file: KeptFile
    server: Server | None = None
    until_used: bool = False  # if true, nothing is saved until a browser sends a request
    notice: str = ""  # a message to show when the screen opens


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
        """Save `value` in a new file and autosave there from now on, leaving the old file as is."""
        if self._is_writing:
            self.move_to(self._kept().shelf.add(self.KIND, value))

    def move_to(self, file: KeptFile) -> None:
        self.keeping = self._kept()._replace(file=file)
        self._publish_file()

    def take_up_kept(self, value: Any) -> None:
        """Show what has just been read from this screen's file."""
        raise NotImplementedError

    def before_request(self) -> None:
        self._publish_file()  # the file's title may have been changed elsewhere

    def do_kept(self) -> Message:
        return {"rows": listing.rows(self._kept().shelf)}

    def do_open(self, name: str) -> Message | None:
        return self._open(self._kept().shelf.find(name, self.KIND))

    def _open(self, file: KeptFile) -> Message | None:
        """Switch this screen to a saved file.

        On a server, the browser that asked is redirected to the file's page instead, as others may
        still be using this screen.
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
