"""What a column holds, from the words of its heading or from the caller's `columns`."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.text import suggestion, unaccented
from snookerlab.training.logbook.reading.words import meanings, pattern, terms, words_in

ROLES = (
    *("date", "routine", "score", "out_of", "attempts", "missed", "player"),
    *("variation", "table", "notes", "left", "right", "hand"),
)
_LONGEST = 80
_PHRASES = {
    phrase.replace(" ", ""): (role, rank)
    for rank, (phrase, role) in enumerate(meanings("headings").items())
}
# When a heading's words suggest several kinds of column, the earliest here wins. So "Routine notes"
# holds notes, and "Pots attempted" holds attempts.
_DECIDING = (
    *("notes", "date", "variation", "left", "right", "missed", "percent", "made", "out_of"),
    *("attempts", "score", "balls", "total", "table", "surname", "player", "routine", "name"),
    *("month", "year", "hand"),
)
# A log needs these columns, so one matching word in a heading is enough, even among unknown words.
_NEEDED = ("date", "routine", "score", "made")
_KNOWN = {*_PHRASES, *terms("filler"), *terms("code")}
_LAST = len(_PHRASES)
_TOTAL = re.compile(rf"(?:/|\b(?:{pattern('out_of')}|max)\b) ?(\d{{1,4}})\b")


class Heading(NamedTuple):
    """What a column's heading means. `role` is what the column holds, such as "date" or "score".

    A lower `rank` is a better match, and `loose` means that some words were not understood. `total`
    is the 20 of "Score (out of 20)", and `number` the 2 of "Attempt 2". `coded` is true for a
    column of IDs, such as "Player ID".
    """

    role: str = ""
    rank: int = 0
    loose: bool = False
    total: str = ""
    number: str = ""
    coded: bool = False


@lru_cache(maxsize=4096)
def heading_of(cell: str) -> Heading:
    text = unaccented(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:_LONGEST])).replace("_", " ")
    total = _TOTAL.search(text)
    stem = re.split(r"[(\[/]", _TOTAL.sub(" ", text).lstrip("(["))[0]
    words = [part for word in words_in(stem) for part in _parted(word)]
    figures = re.findall(r"\d+", stem)
    role, rank, loose = _role(words)
    if role == "missed":
        role = _role(words_in(text))[0] or role  # "Missed (left)" holds misses to the left
    if (role in ("score", "made") or not words) and re.search(r"%|percent", text):
        role = "percent" if words or not figures else ""
    if not role and len(figures) == 1 and len(figures[0]) < 3 and set(words) <= terms("turn"):
        role, rank = "turn", _LAST
    scored = role in ("score", "made", "attempts", "balls", "turn") and len(figures) == 1
    number, coded = figures[0] if scored else "", not terms("code").isdisjoint(words)
    return Heading(role, rank + 2 * _LAST * coded, loose, total[1] if total else "", number, coded)


def _role(words: list[str]) -> tuple[str, int, bool]:
    if found := _PHRASES.get("".join(words)):
        return *found, False
    words = [word for word in words if word not in terms("filler") and word not in terms("code")]
    words = [word for word in words if _PHRASES.get(word, ("",))[0] != "name"] or words
    if found := _PHRASES.get("".join(words)):
        return *found, False
    known = [_PHRASES[word] for word in words if word in _PHRASES]
    if not known or not terms("unrelated").isdisjoint(words):
        return "", 0, False
    role, rank = min(known, key=lambda found: _DECIDING.index(found[0]))
    loose = any(word not in _PHRASES and word not in terms("turn") for word in words)
    if loose and role not in _NEEDED:
        return "", 0, False
    return role, rank + _LAST, loose


def _parted(word: str) -> tuple[str, ...]:
    """Split two known words that were run together, as in "playername". Others stay whole."""
    for n in range(2, len(word) - 1) if len(word) > 5 and word not in _KNOWN else ():
        if word[:n] in _KNOWN and word[n:] in _KNOWN:
            return word[:n], word[n:]
    return (word,)


def heading_key(cell: str) -> str:
    return " ".join(unaccented(cell).split())


def named_columns(given: object, cells: Collection[str]) -> dict[str, str]:
    """Check the `columns` argument of `read_log`, and return it as {what it holds: heading}.

    A pair may be given either way round. `cells`, the normalised text of the file's top rows, helps
    to tell which half is the heading.
    """
    if not isinstance(given, Mapping) or not all(
        isinstance(text, str) and text.strip() for pair in given.items() for text in pair
    ):
        raise SnookerError(
            "columns takes the heading for each thing that a column holds, such as "
            f'{{"player": "Socio"}}, not {quoted(given)}.'
        )
    named: dict[str, str] = {}
    for key, value in given.items():
        ways = [(_as_role(a), a, b) for a, b in ((key, value), (value, key)) if _as_role(a)]
        if not ways:
            unknown = value if heading_key(key) in cells else key
            raise SnookerError(
                f"in columns, {quoted(unknown)} is not something that a column can hold."
                f"{suggestion(unknown, ROLES)} Choose from {', '.join(ROLES)}."
            )
        role, _, heading = min(ways, key=lambda w: (heading_key(w[2]) not in cells, w[0] != w[1]))
        if role in named or heading_key(heading) in map(heading_key, named.values()):
            twice = role if role in named else heading
            raise SnookerError(f"in columns, {quoted(twice)} is given twice. Keep one.")
        named[role] = heading
    return named


def _as_role(text: str) -> str:
    role = "_".join(text.lower().replace("-", " ").split())
    return role if role in ROLES else ""
