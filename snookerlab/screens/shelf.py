"""A folder of saved matches, games and shot lab positions, each in a file of its own."""

from __future__ import annotations

import json
import re
import secrets
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import quote

from snookerlab.common import files
from snookerlab.common.checks import label
from snookerlab.common.documents import stated_kind
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.screens.kept_file import KeptFile, Kind

_STAMP = "%Y-%m-%d-%H%M%S"
_STAMPED = r"(\d{4}-\d\d-\d\d-\d{6})-[0-9a-f]{6}"
_RECOVERED = "-recovered"
# Earlier versions of `snookerlab serve` saved one file of each kind, under these names.
_ONLY_ONE = {"match": "served-score", "game": "served-game", "position": "served-lab"}


class Shelf:
    """A folder of saved files, with a subfolder each for matches, games and positions.

    Matches and games that lie directly in the folder are listed too.
    """

    def __init__(self, folder: Path, kinds: Iterable[Kind]) -> None:
        self.folder, self.kinds = folder, tuple(kinds)

    def files(self) -> list[KeptFile]:
        return [KeptFile(path, kind) for kind in self.kinds for path in self._paths(kind)]

    def _paths(self, kind: Kind) -> list[Path]:
        loose = [path for path in self.folder.glob("[!.]*.toml") if _is_kept(path, kind)]
        return [*(self.folder / kind.folder).glob("[!.]*.toml"), *loose]

    def find(self, name: str, kind: Kind | None = None) -> KeptFile:
        """The saved file called `name`. Given a `kind`, a timestamped name need not exist yet."""
        for kept in self.files():
            if kept.name == name and kind in (None, kept.kind):
                return kept
        if kind and re.fullmatch(_STAMPED, name):
            return KeptFile(self.folder / kind.folder / f"{name}.toml", kind)
        raise SnookerError(f"Nothing is kept under the name {quoted(name)}.")

    def fresh(self, kind: Kind) -> KeptFile:
        """A file with a new, unique name. It is not created on disk until it is first written."""
        return KeptFile(self.folder / kind.folder / f"{_new_name()}.toml", kind)

    def write(self, kept: KeptFile, value: Any) -> None:
        if kept.path.parent != self.folder:
            kept.path.parent.mkdir(exist_ok=True)
        kept.write(value)

    def add(self, kind: Kind, value: Any) -> KeptFile:
        self.write(kept := self.fresh(kind), value)
        return kept

    def recovered(self, damaged: KeptFile) -> KeptFile:
        """Copy what is readable in a damaged file to a "-recovered" file, and return that.

        If nothing is readable, the returned file does not exist on disk.
        """
        copy = KeptFile(damaged.path.with_stem(damaged.name + _RECOVERED), damaged.kind)
        if not copy.path.exists() and (value := damaged.what_is_left()) is not None:
            copy.write(value)
        return copy

    def _notes_path(self, name: str) -> Path:
        return self.folder / ".notes" / f"{name}.json"

    def notes(self, name: str) -> dict[str, Any]:
        """What is known of a file beyond its contents, such as its title."""
        with suppress(OSError, ValueError):
            if isinstance(notes := json.loads(self._notes_path(name).read_bytes()), dict):
                return notes
        return {}

    def note(self, name: str, **changes: Any) -> None:
        (path := self._notes_path(name)).parent.mkdir(exist_ok=True)
        files.write_whole(path, json.dumps(self.notes(name) | changes).encode())

    def title(self, name: str) -> str:
        return str(self.notes(name).get("title", ""))

    def rename(self, name: str, title: str) -> None:
        """Set a saved file's display title. Its file name stays, so that links to it still work."""
        self.note(self.find(name).name, title=title.strip() and label(title.strip(), "A title"))


class NamedShelf(Shelf):
    """The saved files of a widget that was given a file name as `keep=`.

    That file always holds the newest match, game or position. Earlier ones get a timestamp added to
    their names.
    """

    def __init__(self, path: Path, kind: Kind) -> None:
        super().__init__(path.parent, [kind])
        self.path = path

    def _paths(self, kind: Kind) -> list[Path]:
        stem = re.escape(self.path.stem.removesuffix(_RECOVERED))
        family = rf"{stem}({_RECOVERED})?(-{_STAMPED})?({_RECOVERED})?"
        return [
            path
            for path in self.folder.iterdir()
            if path.suffix == self.path.suffix and re.fullmatch(family, path.stem)
        ]

    def fresh(self, kind: Kind) -> KeptFile:
        return KeptFile(self.path.with_stem(f"{self.path.stem}-{_new_name()}"), kind)

    def add(self, kind: Kind, value: Any) -> KeptFile:
        newest, aside = KeptFile(self.path, kind), self.fresh(kind)
        if not self.path.exists():
            newest.write(value)
            return newest
        self.path.rename(aside.path)
        try:
            newest.write(value)
        except BaseException:
            aside.path.rename(self.path)
            raise
        with suppress(FileNotFoundError):
            self._notes_path(newest.name).rename(self._notes_path(aside.name))
        return newest


def _new_name() -> str:
    return f"{datetime.now():{_STAMP}}-{secrets.token_hex(3)}"


def _is_kept(path: Path, kind: Kind) -> bool:
    """Whether a file directly in the save folder, not in a subfolder, should be listed.

    Most position files there are left out: they may be the user's own, which autosave must not
    change.
    """
    if path.stem.removesuffix(_RECOVERED) == _ONLY_ONE[kind.name]:
        return True
    with suppress(OSError), path.open("rb") as file:
        head = file.read(200).decode(errors="replace")
        return kind.name != "position" and stated_kind(head) == kind.name
    return False


def started(kept: KeptFile) -> datetime:
    """When a saved file was started, going by the date in its name, or else its modified time."""
    changed = datetime.fromtimestamp(kept.path.stat().st_mtime)
    with suppress(ValueError):
        if found := re.search(_STAMPED, kept.name):
            return datetime.strptime(found[1], _STAMP)
        return datetime.combine(datetime.fromisoformat(kept.name[:10]), changed.time())
    return changed


def address_of(kept: KeptFile) -> str:
    """The URL of a saved file's page on the server, relative to the home page."""
    return f"{kept.kind.page}/{quote(kept.name, safe='')}"
