"""Text: tidying what people type, and putting lists, counts and chances into words."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby


def plain_text(text: str) -> str:
    """Lower case, with typographic spaces, signs and fractions (3½) made ordinary."""
    text = unicodedata.normalize("NFKC", re.sub("([¼-¾⅛-⅞])", r" \1", text))
    return text.replace("⁄", "/").replace("−", "-").lower().strip()


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", plain_text(text))
    return re.sub("[\u0300-\u036f]", "", letters)


def split_words(text: str) -> list[str]:
    """Split text into runs of letters and runs of digits, keeping vowel marks such as Hindi's."""

    def sort(letter: str) -> str:
        category = unicodedata.category(letter)[0]
        return "L" if category == "M" and letter != "\N{VARIATION SELECTOR-16}" else category

    return ["".join(run) for kind, run in groupby(text, sort) if kind in "LN"]


def suggestion(name: object, known: Iterable[str]) -> str:
    """Return " Did you mean ...?" with the known name closest to `name`, or "" if none is close."""
    close = difflib.get_close_matches(str(name)[:100].lower(), list(known), n=1)
    return f" Did you mean {close[0]!r}?" if close else ""


def listed(items: Iterable[str]) -> str:
    """Words joined as "a, b and c"."""
    *rest, last = items
    return f"{', '.join(rest)} and {last}" if rest else last


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def percent(chance: float, qualifier: str = "") -> str:
    """Format a probability as a whole percentage, never rounding it to 0% or 100%.

    A `qualifier` such as "about " goes before a plain figure, but not before "under" or "over".
    """
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 else f"{qualifier}{chance:.0%}"


def counted(count: int, thing: str) -> str:
    """Small counts in words: "no cushion", "one cushion", "two cushions"."""
    small = ("no", "one", "two", "three", "four", "five", "six")
    if count > 1:
        thing += "es" if thing.endswith("s") else "s"
    return f"{small[count] if count < len(small) else f'{count:,}'} {thing}"


def file_stem(name: str) -> str:
    """Turn a name into a file name, without a suffix, that any file system accepts."""
    return "-".join(split_words(name.lower()))[:80] or "sheet"
