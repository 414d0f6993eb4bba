"""Reading text files, and writing any file safely."""

import os
import re
import shutil
import uuid
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import chardet

from snookerlab.common.errors import CannotWriteError, SnookerError, SnookerWarning, quoted

LARGEST_FILE = 1_000_000

_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be cp1252 cp1250 cp1251 gb18030 cp874"

FilePath = str | os.PathLike[str]


class Text(NamedTuple):
    """A file's text. `notice` names the encoding, if that had to be guessed."""

    text: str
    notice: str


def writable(path: FilePath) -> Path:
    """The file's full path, unless it plainly cannot be written."""
    target = Path(path).expanduser().resolve()
    if not target.parent.is_dir():
        raise SnookerError(f"Cannot write {path}: its folder does not exist. Create it first.")
    if target.is_dir():
        raise SnookerError(f"Cannot write {path}: that is a folder. Add a file name.")
    # Renaming over a file ignores its write permission, so the permission is checked here.
    if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
        raise CannotWriteError(f"Cannot write {path}: it is read-only. Choose another name.")
    return target


def write_whole(path: FilePath, content: bytes, check: Callable[[], None] | None = None) -> None:
    """Write a file completely or not at all: a failure leaves the old one as it was.

    `check` is called at the last moment before an old file is replaced, and may raise to keep it.
    """
    target = writable(path)
    try:
        _replace(target, content, check)
    except PermissionError:
        raise CannotWriteError(
            f"Cannot write {path}: its folder is read-only, or it is open in another program. "
            "Close it there, or save it somewhere else."
        ) from None
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _replace(target: Path, content: bytes, check: Callable[[], None] | None) -> None:
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            if check:
                check()
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def read_text(path: FilePath, *, limit: int = LARGEST_FILE) -> str:
    """A text file, in Unicode or, with a warning, in a usual Windows code page."""
    text, notice = text_in(path, limit=limit)
    if notice:
        warnings.warn(f"{path}: {notice}", SnookerWarning, stacklevel=3)
    return text


def text_in(path: FilePath, *, limit: int = LARGEST_FILE) -> Text:
    with Path(path).expanduser().open("rb") as file:
        return decoded(file.read(limit + 1), limit=limit)


def decoded(raw: bytes, *, limit: int = LARGEST_FILE) -> Text:
    if len(raw) > limit:
        raise SnookerError(f"the file is larger than the limit of {limit / 1e6:g} MB.")
    found = chardet.detect(raw, include_encodings=_ENCODINGS.split(), max_bytes=limit)
    encoding = found["encoding"] or "utf-8"
    with suppress(UnicodeError):
        text = raw.decode(encoding)
        if "\0" not in text:
            text = re.sub(r"\r+\n?", "\n", text).lstrip("\ufeff").rstrip("\x1a")
            return Text(text, _notice(text, encoding))
    raise SnookerError("this is not a text file. Save it as TOML or CSV, in UTF-8.")


def _notice(text: str, encoding: str) -> str:
    # Plain ASCII reads the same in every code page, so nothing has been guessed.
    if encoding.lower().startswith("utf") or text.isascii():
        return ""
    word = next(word for word in re.split(r'[ \t\n,;|"]', text) if not word.isascii())
    return (
        f"the file is not in Unicode, and is read as {encoding}. If {quoted(word)} or any other "
        "word looks wrong, save the file as UTF-8."
    )
