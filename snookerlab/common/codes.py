"""Packs data into one line of text that can be pasted into a chat message, and unpacks it."""

import base64
import json
import re
import zlib
from contextlib import suppress
from typing import Any

from snookerlab.common.documents import FORMAT, FORMATS
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.files import LARGEST_FILE

LONGEST_CODE = 20_000


def to_code(prefix: str, body: object) -> str:
    """Encode `body` as one line of letters and digits (zlib-compressed JSON) after `prefix`."""
    packed = zlib.compress(json.dumps(body, separators=(",", ":")).encode(), 9)
    text = base64.b64encode(packed).decode().rstrip("=")
    return f"{prefix}{FORMAT}-" + text.replace("Z", "Zz").replace("+", "Zp").replace("/", "Zs")


def from_code(prefix: str, code: object, kind: str) -> tuple[int, Any]:
    """Find a code in some text, even one wrapped over lines, and return its format and body."""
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
    if int(version) not in FORMATS:
        raise SnookerError(f"This {kind} code has format {version}; upgrade snookerlab to read it.")
    text = letters.replace("Zs", "/").replace("Zp", "+").replace("Zz", "Z")
    # The packed data marks its own end, so any words that follow it do no harm.
    unpacker = zlib.decompressobj()
    with suppress(ValueError, zlib.error, RecursionError):
        unpacked = unpacker.decompress(
            base64.b64decode(text + "A" * (-len(text) % 4)), LARGEST_FILE
        )
        if unpacker.eof:
            return int(version), json.loads(unpacked)
    raise SnookerError(f"This {kind} code is damaged or cut short. Copy the whole line again.")
