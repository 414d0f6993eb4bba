"""The library's own TOML files: their format line, their kind and their keys."""

import re
import tomllib
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli_w

from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.files import FilePath, read_text, write_whole
from snookerlab.common.text import suggestion

FORMAT = 1
_MOST_KEY_PARTS = 16
_STRING_OR_COMMENT = re.compile(
    r"""(?s)"{3}(?:\\.?|[^\\])*?(?:"{3,5}|\Z)|'{3}.*?(?:'{3,5}|\Z)"""
    r"""|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*+'?|#[^\n]*"""
)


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
