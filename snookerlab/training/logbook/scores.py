"""What a score cell says: "4/10", a list of breaks, ones and noughts, or a mangled date."""

import re
from typing import NamedTuple

from snookerlab.model.errors import SnookerError, quoted
from snookerlab.model.units import plain_text
from snookerlab.training.logbook.dates import month_number, written_date
from snookerlab.training.logbook.problems import Guess

_LONGEST = 400
_HIGHEST = {"break": 155, "made": 10_000}
_NUMBER = r"[-+]?\d{1,6}(?:\.\d+)?"
_FRACTION = rf"({_NUMBER}) ?(?:/|\\|out of|of|de|from) ?({_NUMBER})"
_NOT_PLAYED = {"", "-", "--", "–", "—", "n/a", "na", "dnp", "not played", "none", "null", "nan"}
_HITS, _MISSES = "1✓✔", "0✗✘"


class Score(NamedTuple):
    score: float
    out_of: float | None
    kind: str


class Usual(NamedTuple):
    """How a routine is normally scored."""

    scoring: str | None
    out_of: int | None


def not_played(cell: str) -> bool:
    return cell.lower() in _NOT_PLAYED


def read_scores(cell: str, total: str, usual: Usual, guess: Guess) -> list[Score]:
    """One for each attempt at the routine. `total` is the cell under "Out of"."""
    out_of = _total(total)
    if len(cell) > _LONGEST:
        raise SnookerError(f"the score is longer than {_LONGEST} letters. Use several rows.")
    text = re.sub(r"\s+", " ", _plain(cell))
    text = re.sub(r" ?(points?|pts?|pots?)\.?$", "", text)
    pairs = _mangled(cell, text, out_of or usual.out_of, guess) or _pairs(
        cell, text, out_of, usual, guess
    )
    return [_checked(cell, score, given, out_of, usual, guess) for score, given in pairs]


def _plain(cell: str) -> str:
    text = plain_text(cell)
    return f"{float(text):g}" if re.fullmatch(r"\d(\.\d+)?e[-+]?\d\d?", text) else text


def _total(cell: str) -> float | None:
    if not_played(cell):
        return None
    match = re.fullmatch(r"(?:/|out of|of)? ?(\d{1,5})(?:[.,]0{1,2})?", _plain(cell))
    if not match or not int(match[1]):
        raise SnookerError(f"{quoted(cell)} is not a number of attempts. Write one, such as 10.")
    return float(match[1])


def _mangled(
    cell: str, text: str, out_of: float | None, guess: Guess
) -> list[tuple[float, float | None]]:
    """A score that a spreadsheet took for a date. The smaller figure must be the score."""
    month_and_year = re.fullmatch(r"([^\W\d]+)\.?[-/ ](?:19|20)?(\d\d)", text)
    if month_and_year and (month := month_number(month_and_year[1])):
        figures = [month, int(month_and_year[2])]
    elif re.search(r"[^\W\d]|^\d{5}$|^\d+([-/.])\d+\1\d{2,4}( |$)|^\d{4}-", text) and (
        written := written_date(cell)
    ):
        figures = [written.day, written.month]
        if (
            written.year
            and out_of
            and out_of not in figures
            and out_of == written.year % 100
            and 1 in figures
        ):
            figures = [max(figures), int(out_of)]
    else:
        return []
    low, high = sorted(figures)
    guess(
        f"the score {quoted(cell)} looks like {low}/{high} turned into a date, and is read so. "
        f'To repair it, type "{low} of {high}".'
    )
    return [(low, high)]


def _pairs(
    cell: str, text: str, out_of: float | None, usual: Usual, guess: Guess
) -> list[tuple[float, float | None]]:
    marks = re.sub(r"[ ,;]", "", text)
    spaced = all(len(part) == 1 for part in re.split(r"[ ,;]+", text))
    one_by_one = len(marks) >= (3 if spaced else 5) or not marks.isdigit()
    if marks and set(marks) <= set(_HITS + _MISSES) and one_by_one and (spaced or marks == text):
        made = sum(mark in _HITS for mark in marks)
        guess("a row of ones and noughts is read as single shots, made and missed.")
        return [(made, len(marks))]
    if match := re.fullmatch(r"(\d{1,3}(?:[.,]\d+)?) ?%", text):
        total = out_of or usual.out_of
        if not total:
            raise SnookerError(f"{quoted(cell)} needs the number of attempts. Fill in Out of.")
        guess(f"a percentage is read as a share of {total:g}.")
        return [(round(float(match[1].replace(",", ".")) * total / 100, 1), total)]
    if match := re.fullmatch(r"(-?\d+),(\d{1,2})( ?/ ?\d+)?", text):
        listed = usual.scoring in ("break", "run") or len(match[2]) > 1
        if match[2] in ("0", "00", "5") or match[3] or not listed or (match[2] == "50" and out_of):
            text = text.replace(",", ".")
            if int(match[2]) or listed:
                guess(f"the comma in {quoted(cell)} is read as a decimal point.")
        else:
            guess(f"{quoted(cell)} is read as two scores.")
    if match := re.fullmatch(r"(\d{1,3}) ?- ?(\d{1,3})", text):
        guess("two figures with a dash are read as a score and what it is out of.")
        text = f"{match[1]}/{match[2]}"
    items = re.split(r"(?:[,;&+ ]|and)+", re.sub(_FRACTION, r"\1/\2", text).strip(",;+ "))
    if not all(re.fullmatch(rf"{_NUMBER}(/{_NUMBER})?", item) for item in items):
        raise SnookerError(
            f"{quoted(cell)} is not a score. Write one like 7, 7/10 or 24, 41, 8, and put any "
            "remark under Notes."
        )
    parts = [item.partition("/") for item in items]
    return [(float(score), float(total) if total else None) for score, _, total in parts]


def _checked(
    cell: str, score: float, given: float | None, out_of: float | None, usual: Usual, guess: Guess
) -> Score:
    if given is not None and out_of not in (None, given):
        raise SnookerError(
            f"{quoted(cell)} is out of {given:g}, but Out of says {out_of:g}. Keep one."
        )
    total, kind = out_of if given is None else given, usual.scoring or "points"
    if total is not None and (usual.scoring in (None, "run") or (kind == "break" and total <= 20)):
        kind = "made"
    if total is None and kind == "made":
        total = usual.out_of
        kind = kind if total else "points"
        if total:
            guess(f"with Out of left empty, it is taken to be the routine's usual {total}.")
    most = _HIGHEST.get(kind, 10_000) if total is None else min(total, _HIGHEST["made"])
    if score > most or most <= 0 or (score < 0 and kind != "points"):
        raise SnookerError(f"the score {quoted(cell)} is not from 0 to {most:g}.")
    if kind == "made" and 0 < score < 1:
        raise SnookerError(f"{quoted(cell)} is a share, not a count. Write it like 4 of 10.")
    return Score(score, total, kind)


def missed_sides(notes: str) -> tuple[int, int]:
    """Misses to the left and right of the pocket, from notes such as "3 L, 1 R" or "L3 R1"."""
    text = notes[:_LONGEST].lower()
    ends = r"\b(?! *(?:middle|corner|pocket|side|cushion|hand))"
    for pattern in (
        rf"(?<![\w/.])(?P<count>\d{{1,3}}) ?x? ?(?:miss(?:ed|es)? )?(?:to the )?"
        rf"(?P<side>l|left|r|right){ends}",
        r"\b(?P<side>l|left|r|right) ?[:=x]? ?(?P<count>\d{1,3})\b(?! *(?:red|ball))",
    ):
        first = re.search(r"\b(\d+ ?x? ?)?(l|left|r|right)(?![a-z])", text)
        found = list(re.finditer(pattern, text))
        if found and (first is None or found[0].start() <= first.start()):
            left, right = (
                sum(int(m["count"]) for m in found if m["side"][0] == side) for side in "lr"
            )
            return left, right
    return 0, 0
