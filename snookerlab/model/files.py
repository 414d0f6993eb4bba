"""Reading and writing the library's own files."""

import base64
import json
import os
import re
import shutil
import tomllib
import uuid
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import chardet
import tomli_w

from snookerlab.model.errors import CannotWriteError, SnookerError, quoted
from snookerlab.model.names import suggestion

FORMAT = 1
LARGEST_FILE = 1_000_000
LONGEST_CODE = 20_000

_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be cp1252 cp1250 cp1251 gb18030 cp874"
_MOST_KEY_PARTS = 16
_STRING_OR_COMMENT = re.compile(
    r"""(?s)"{3}(?:\\.?|[^\\])*?(?:"{3,5}|\Z)|'{3}.*?(?:'{3,5}|\Z)"""
    r"""|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*+'?|#[^\n]*"""
)

FilePath = str | os.PathLike[str]


@contextmanager
def blaming(where: object) -> Iterator[None]:
    """Put the file or line at fault in front of any error raised inside."""
    try:
        yield
    except SnookerError as error:
        raise SnookerError(f"{where}: {error}") from None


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


def document(kind: str, body: Mapping[str, Any]) -> bytes:
    return tomli_w.dumps({"format": FORMAT, "kind": kind, **body}).encode()


def save_document(path: FilePath, kind: str, body: Mapping[str, Any]) -> None:
    write_whole(path, document(kind, body))


def saved_in(folder: FilePath, kind: str) -> list[Path]:
    """The files of one kind in a folder. One written by hand, with no kind, may be a routine."""
    if not Path(folder).expanduser().is_dir():
        raise SnookerError(f"{folder} is not a folder. Name one that holds {kind} files.")
    found = []
    for path in sorted(Path(folder).expanduser().glob("[!.]*.toml")):
        with suppress(SnookerError, OSError):
            text = read_text(path)
            named = re.search(r"(?m)^ *kind *= *[\"'](\w+)", text)
            unnamed = "routine" if re.search(r"(?m)^ *(purpose|rules|scoring) *=", text) else None
            if (named[1].lower() if named else unnamed) == kind:
                found.append(path)
    return found


def parse_document(text: str, kind: str) -> dict[str, Any]:
    """The body of a saved file, once its format and kind have been checked."""
    # The parser's memory grows as the square of a dotted key's length.
    if re.search(rf"(?:\.[^.=,\n]*+){{{_MOST_KEY_PARTS}}}", _STRING_OR_COMMENT.sub("", text)):
        raise SnookerError(f"a key is over the limit of {_MOST_KEY_PARTS} dotted parts.")
    try:
        body = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        if "\N{NO-BREAK SPACE}" in text:  # as when it was copied from a web page
            return parse_document(text.replace("\N{NO-BREAK SPACE}", " "), kind)
        raise SnookerError(f"this is not valid TOML ({error}).") from None
    version = body.pop("format", None)
    if version is None:
        raise SnookerError(f"the line 'format = {FORMAT}' is missing from the top of the file.")
    if str(version) != str(FORMAT):
        raise SnookerError(
            f"the file has format {quoted(version)}, and this snookerlab reads format {FORMAT}. "
            "If a newer version saved it, upgrade."
        )
    found = body.pop("kind", kind)
    if str(found).lower() != kind:
        raise SnookerError(f"the file holds a {quoted(found)}, not a {kind}.")
    return body


def section(
    value: object, what: str, allowed: Collection[str], required: Collection[str] = ()
) -> dict[str, Any]:
    """A table of a file, refused if a key is unknown or missing, so that no typo is ignored."""
    if not isinstance(value, Mapping):
        raise SnookerError(f"{what} must be a table of names and values, not {quoted(value)}.")
    for key in value:
        if key not in allowed:
            raise SnookerError(
                f"Unknown name {quoted(key)} in {what}.{suggestion(key, allowed)} "
                f"It takes {', '.join(allowed)}."
            )
    for key in required:
        if key not in value:
            raise SnookerError(f"{what} has no {key!r}; add it.")
    return dict(value)


def to_code(prefix: str, body: object) -> str:
    """One line of letters and digits, which chat programs leave alone. It carries a checksum."""
    packed = zlib.compress(json.dumps(body, separators=(",", ":")).encode(), 9)
    text = base64.b64encode(packed).decode().rstrip("=")
    return f"{prefix}{FORMAT}-" + text.replace("Z", "Zz").replace("+", "Zp").replace("/", "Zs")


def from_code(prefix: str, code: object, kind: str) -> Any:
    """What `to_code` packed, found in a message and joined up again if it was wrapped."""
    if not isinstance(code, str) or len(code) > LONGEST_CODE:
        raise SnookerError(f"A {kind} code is text of at most {LONGEST_CODE:,} characters.")
    joined = re.sub(r"[\s>\xad\u200b-\u200f\u2060]", "", code)
    found = re.findall(rf"{prefix}(\d{{1,3}})-(?=([A-Za-z0-9]*))", joined)
    if not found:
        raise SnookerError(
            f"{quoted(code)} is not a {kind} code, which begins with '{prefix}{FORMAT}-'."
        )
    if len(found) > 1:
        raise SnookerError(f"There are {len(found)} {kind} codes here. Give one at a time.")
    version, letters = found[0]
    if int(version) != FORMAT:
        raise SnookerError(f"This {kind} code has format {version}; upgrade snookerlab to read it.")
    text = letters.replace("Zs", "/").replace("Zp", "+").replace("Zz", "Z")
    # The packed data marks its own end, so any words that follow it do no harm.
    unpacker = zlib.decompressobj()
    with suppress(ValueError, zlib.error, RecursionError):
        unpacked = unpacker.decompress(
            base64.b64decode(text + "A" * (-len(text) % 4)), LARGEST_FILE
        )
        if unpacker.eof:
            return json.loads(unpacked)
    raise SnookerError(f"This {kind} code is damaged or cut short. Copy the whole line again.")
