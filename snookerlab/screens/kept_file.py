"""The file to which a screen autosaves, without overwriting changes made by anyone else."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from snookerlab.common import files
from snookerlab.common.documents import ENDS_WITH
from snookerlab.common.errors import SnookerError, errors_named_after
from snookerlab.rules.record import LARGEST_RECORD

_CUTS_TRIED = 40  # how many cut points are tried, from the end, to recover a damaged file


class Kind(NamedTuple):
    """How one type of saved file (a match, a game or a shot lab position) is stored and read."""

    name: str  # the value of the `kind` key in its files
    folder: str
    page: str  # the first part of its URL path on the server
    from_text: Callable[[str], Any]
    to_bytes: Callable[[Any], bytes]


class ChangedElsewhereError(SnookerError):
    """The file no longer holds what this writer last saw in it."""


class KeptFile:
    """Writing is a compare-and-swap: it goes ahead only if the file is as it was last seen."""

    def __init__(self, path: Path, kind: Kind) -> None:
        self.path, self.kind = path, kind
        self._seen: bytes | None = None

    @property
    def name(self) -> str:
        return self.path.stem

    def _on_disk(self) -> bytes | None:
        try:
            with self.path.open("rb") as file:
                return file.read(LARGEST_RECORD + 1)
        except FileNotFoundError:
            return None

    @property
    def changed(self) -> bool:
        """Whether someone else has changed the file. A deleted file does not count as changed."""
        return self._on_disk() not in (None, self._seen)

    def read(self) -> Any:
        content = self._on_disk() or b""
        with errors_named_after(self.path.name):
            value = self.kind.from_text(files.decoded(content, limit=LARGEST_RECORD).text)
        self._seen = content
        return value

    def write(self, value: Any) -> None:
        content = self.kind.to_bytes(value)
        if content != self._on_disk():
            files.write_whole(self.path, content, self._check)
        self._seen = content

    def _check(self) -> None:
        if self.changed:
            raise ChangedElsewhereError(
                f"{self.path.name} has been changed from somewhere else, so that was not entered."
            )

    def what_is_left(self) -> Any | None:
        """As much of a damaged file as can be read from its start, if any can."""
        text = (self._on_disk() or b"").partition(b"\0")[0].decode(errors="replace")
        text = text.replace(ENDS_WITH, "")
        # Cut just before a TOML `[[...]]` header, since only there is the previous record known to
        # be complete.
        cuts = [found.start() for found in re.finditer(r"(?m)^\[\[", text)]
        for cut in reversed(cuts[-_CUTS_TRIED:]):
            with suppress(SnookerError):
                return self.kind.from_text(text[:cut])
        return None
