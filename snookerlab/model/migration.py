"""Reading files and codes of any format as today's.

A preset's name, or a table that is left out, means the preset as it was in the format of the file
or code. So the tables of an earlier format are written out in full before anything else reads them.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from snookerlab.common.codes import from_code
from snookerlab.common.documents import FORMAT, parse_with_format
from snookerlab.common.errors import SnookerError
from snookerlab.model.table import table_from_data, table_to_data

# For each kind of file or code, the keys that lead to the sections with a "table".
_SECTIONS = {
    "position": (),
    "routine": (),
    "drill": (),
    "frame": (),
    "match": ("frames",),
    "game": ("match", "frames"),
    "visit": ("start",),
}
_TABLE_IS_OPTIONAL = ("position", "routine")


def read_document(text: str, kind: str) -> dict[str, Any]:
    """The body of a saved file that holds a table, in today's format."""
    version, body = parse_with_format(text, kind)
    _migrate(body, kind, version)
    return body


def read_code(prefix: str, code: object, kind: str) -> Any:
    """The body of a code, in today's format."""
    version, body = from_code(prefix, code, kind)
    _migrate(body, kind, version)
    return body


def _migrate(body: object, kind: str, version: int) -> None:
    if version == FORMAT:
        return
    for part in _sections(body, _SECTIONS[kind]):
        if "table" in part or kind in _TABLE_IS_OPTIONAL:
            # A faulty table is left for the reader to refuse, since it can say where the fault is.
            with suppress(SnookerError):
                part["table"] = table_to_data(table_from_data(part.get("table", "match"), version))


def _sections(data: object, keys: Sequence[str]) -> Iterator[dict[str, Any]]:
    """The sections that these keys lead to, where a key may hold one section or a list of them."""
    if not isinstance(data, dict):
        return
    if not keys:
        yield data
        return
    inner = data.get(keys[0])
    for each in inner if isinstance(inner, list) else [inner]:
        yield from _sections(each, keys[1:])
