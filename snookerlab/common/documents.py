"""The library's own TOML files: their format line, their kind and their keys."""

import re
import tomllib
import warnings
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli_w

from snookerlab.common.errors import SnookerError, SnookerWarning, quoted
from snookerlab.common.files import FilePath, text_in, writable, write_whole
from snookerlab.common.text import suggestion

FORMAT = 2  # the one that is written
FORMATS = range(1, FORMAT + 1)  # those that are read
_LARGEST_DOCUMENT = 20_000_000  # bytes, of any kind
_MOST_KEY_PARTS = 16
# A file of these kinds that is cut short is still valid TOML. So it gets a last line, "# End", and
# a comment near the top that says to expect it.
_RECORDS, _END = ("frame", "match", "game"), "# End"
ENDS_WITH = f"# This file is whole only if its last line is '{_END}'."
_FORMAT_LINE = re.compile(r"(?m)^[^\S\n]*format\s*=")
_STRING_OR_COMMENT = re.compile(
    r"""(?s)"{3}(?:\\.?|[^\\])*?(?:"{3,5}|\Z)|'{3}.*?(?:'{3,5}|\Z)"""
    r"""|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*+'?|#[^\n]*"""
)

Loader = Callable[[Path], object]


def document(kind: str, body: Mapping[str, Any]) -> bytes:
    head, text = tomli_w.dumps({"format": FORMAT, "kind": kind}), tomli_w.dumps(body)
    if kind in _RECORDS:
        text = f"{ENDS_WITH}\n{text}\n{_END}\n"
    return (head + text).encode()


def save_document(
    path: FilePath, kind: str, body: Mapping[str, Any], load: Loader | None = None
) -> None:
    write_document(path, kind, document(kind, body), load)


def write_document(path: FilePath, kind: str, content: bytes, load: Loader | None = None) -> None:
    write_whole(path, content, lambda: check_replaceable(path, kind, load))


def check_replaceable(path: FilePath, kind: str, load: Loader | None = None) -> None:
    """Raise if `path` already holds something other than this `kind` of file, such as a "table".

    A file written by hand need not state its kind. It is then of this kind if `load` reads it.
    """
    target = writable(path)
    if not target.is_file() or not target.stat().st_size:
        return
    text = _text_or_nothing(target)
    found = stated_kind(text)
    if found == kind or (not found and load and _FORMAT_LINE.search(text) and _loads(target, load)):
        return
    holds = f"a {found}" if found else "something else"
    raise SnookerError(
        f"Cannot write {path}: it holds {holds}, not a {kind}. Choose another name, or delete "
        "that file first."
    )


def _text_or_nothing(path: Path) -> str:
    try:
        return text_in(path, limit=_LARGEST_DOCUMENT).text
    except (SnookerError, OSError):
        return ""


def stated_kind(text: str) -> str:
    """Return the value of the `kind = "..."` line in a TOML file's text, or "" if there is none.

    It is found without parsing, so that it works on damaged files.
    """
    stated = re.search(r"""(?m)^[^\S\n]*["']?kind["']?\s*=\s*["'](\w+)""", text)
    return stated[1].lower() if stated else ""


def _loads(path: Path, load: Loader) -> bool:
    with suppress(SnookerError), warnings.catch_warnings(action="ignore", category=SnookerWarning):
        load(path)
        return True
    return False


def saved_in(folder: FilePath, kind: str) -> list[Path]:
    """List the TOML files in a folder whose `kind` key has this value.

    A file with no such key counts as a practice routine if it has one of a routine's keys.
    """
    if not Path(folder).expanduser().is_dir():
        raise SnookerError(f"{folder} is not a folder. Name one that holds {kind} files.")
    found = []
    for path in sorted(Path(folder).expanduser().glob("[!.]*.toml")):
        text = _text_or_nothing(path)
        unnamed = "routine" if re.search(r"(?m)^ *(purpose|rules|scoring) *=", text) else None
        if (stated_kind(text) or unnamed) == kind:
            found.append(path)
    return found


def parse_document(text: str, kind: str) -> dict[str, Any]:
    """The body of a saved file of a kind that means the same in every format."""
    return parse_with_format(text, kind)[1]


def parse_with_format(text: str, kind: str) -> tuple[int, dict[str, Any]]:
    """The format and the body of a saved file, once its format and kind have been checked."""
    lines = {line.strip() for line in text.splitlines()}
    if ENDS_WITH in lines and _END not in lines:
        raise SnookerError(
            f"the file has been cut short. To open what is left, add a last line '{_END}'."
        )
    # Limiting the file's size is not enough: tomllib needs 400 MB for one dotted key of 20 kB.
    if re.search(rf"(?:\.[^.=,\n]*+){{{_MOST_KEY_PARTS}}}", _STRING_OR_COMMENT.sub("", text)):
        raise SnookerError(f"a key is over the limit of {_MOST_KEY_PARTS} dotted parts.")
    try:
        body = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        if "\N{NO-BREAK SPACE}" in text:  # common in text copied from a web page
            return parse_with_format(text.replace("\N{NO-BREAK SPACE}", " "), kind)
        raise SnookerError(f"this is not valid TOML ({error}).") from None
    version = body.pop("format", None)
    if version is None:
        raise SnookerError(f"the line 'format = {FORMAT}' is missing from the top of the file.")
    if str(version) not in map(str, FORMATS):
        raise SnookerError(
            f"the file has format {quoted(version)}, and this snookerlab reads formats 1 to "
            f"{FORMAT}. If a newer version saved it, upgrade."
        )
    found = body.pop("kind", kind)
    if str(found).lower() != kind:
        raise SnookerError(f"the file holds a {quoted(found)}, not a {kind}.")
    return int(version), body


def section(
    value: object, what: str, allowed: Collection[str], required: Collection[str] = ()
) -> dict[str, Any]:
    """Return the mapping `value` as a dict, raising on an unknown or missing key."""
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
