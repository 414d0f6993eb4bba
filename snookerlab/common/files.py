"""Reading text files, and writing any file safely."""

import os
import re
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

import chardet

from snookerlab.common.errors import CannotWriteError, SnookerError

LARGEST_FILE = 1_000_000

_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be cp1252 cp1250 cp1251 gb18030 cp874"

FilePath = str | os.PathLike[str]


def write_whole(path: FilePath, content: bytes) -> None:
    """Write a file completely or not at all: a failure leaves the old one as it was."""
    target = Path(path).expanduser().resolve()
    if not target.parent.is_dir():
        raise SnookerError(f"Cannot write {path}: its folder does not exist. Create it first.")
    if target.is_dir():
        raise SnookerError(f"Cannot write {path}: that is a folder. Add a file name.")
    # Renaming over a file needs no leave to write it, so that has to be asked for.
    if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
        raise CannotWriteError(f"Cannot write {path}: it is read-only. Choose another name.")
    try:
        _replace(target, content)
    except PermissionError:
        raise CannotWriteError(
            f"Cannot write {path}: its folder is read-only, or it is open in another program. "
            "Close it there, or save it somewhere else."
        ) from None
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _replace(target: Path, content: bytes) -> None:
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def read_text(path: FilePath, *, limit: int = LARGEST_FILE) -> str:
    """A text file, in Unicode or a usual Windows code page."""
    with Path(path).expanduser().open("rb") as file:
        return decoded(file.read(limit + 1), limit=limit)


def decoded(raw: bytes, *, limit: int = LARGEST_FILE) -> str:
    if len(raw) > limit:
        raise SnookerError(f"the file is larger than the limit of {limit / 1e6:g} MB.")
    found = chardet.detect(raw, include_encodings=_ENCODINGS.split(), max_bytes=limit)
    with suppress(UnicodeError):
        text = raw.decode(found["encoding"] or "utf-8")
        if "\0" not in text:
            return re.sub(r"\r+\n?", "\n", text).lstrip("\ufeff").rstrip("\x1a")
    raise SnookerError("this is not a text file. Save it as TOML or CSV, in UTF-8.")
