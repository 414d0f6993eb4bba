"""Turns a widget's `keep=` argument into the file, if any, to which the widget autosaves."""

import os
from pathlib import Path
from typing import Any, Literal

from snookerlab.common import files
from snookerlab.common.documents import stated_kind
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.screens.kept_file import KeptFile, Kind
from snookerlab.screens.kept_screen import Keeping
from snookerlab.screens.screen import error_words
from snookerlab.screens.shelf import NamedShelf, Shelf

Keep = files.FilePath | Literal[False] | None


def kept_as_asked(kind: Kind, given: Any, keep: Keep) -> tuple[Any, Keeping | None]:
    """Return the value that the widget starts with, and where it is saved (None for nowhere)."""
    if keep is False or (keep is None and not os.access(Path.cwd(), os.W_OK)):
        return given, None
    if keep is None:
        shelf = Shelf(Path.cwd(), [kind])
        return given, Keeping(shelf, shelf.fresh(kind), until_used=True)
    if not isinstance(keep, str | os.PathLike):
        raise SnookerError(f"keep is a file's name or False, not {quoted(keep)}.")
    return _in_a_named_file(KeptFile(Path(keep).expanduser().resolve(), kind), given)


def _in_a_named_file(file: KeptFile, given: Any, notice: str = "") -> tuple[Any, Keeping]:
    shelf = NamedShelf(file.path, file.kind)
    if not file.path.exists():
        files.writable(file.path)
        try:
            file.write(given)
        except OSError as error:  # saving is tried again at the first change
            notice = f"{notice} {error_words(error)}".strip()
        return given, Keeping(shelf, file, notice=notice)
    try:
        return file.read(), Keeping(shelf, file, notice=notice)
    except SnookerError as damage:
        if stated_kind(file.path.read_bytes().decode(errors="replace")) not in ("", file.kind.name):
            raise
        copy = shelf.recovered(file)
        goes_on = "What could be read of it" if copy.path.exists() else f"A new {file.kind.name}"
        notice = f"{damage} It is left as it is. {goes_on} goes on in {copy.path.name}."
        return _in_a_named_file(copy, given, notice)
