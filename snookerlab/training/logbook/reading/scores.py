"""Parses a score cell: "4/10", a list of breaks, ones and noughts, or a score stored as a date."""

import re
from typing import NamedTuple

from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.text import unaccented
from snookerlab.training.logbook.problems import Guess
from snookerlab.training.logbook.reading.dates import month_number, written_date
from snookerlab.training.logbook.reading.jotting import Jotting
from snookerlab.training.logbook.reading.words import pattern, terms

_LONGEST = 400
_NUMBER = r"[-+]?\d{1,6}(?:\.\d+)?"
_OUT_OF = rf"(?:/|\\|{pattern('out_of')})"
_FRACTION = re.compile(rf"({_NUMBER}) ?{_OUT_OF} ?({_NUMBER})")
_UNITS = re.compile(rf"(?<=\d) ?(?:{pattern('units')}\b\.?|{pattern('tries')}$)")
_TOTAL = re.compile(rf"{_OUT_OF}? ?(\d{{1,5}})(?:[.,]0{{1,2}})?")
_BETWEEN = re.compile(rf"(?:[,;&+ ]|{pattern('and')})+")
_EXPONENT = re.compile(r"[-+]?\d([.,]\d+)?e[-+]?\d\d?")
_NOT_PLAYED = {"", "-", "--", "–", "—", *terms("not_played")}
_HITS, _MISSES = "1✓✔", "0✗✘"


class Reading(NamedTuple):
    """A score as parsed from its cell. `source` says where `total` came from.

    It is "out_of", "attempts" or "balls" for a total that was written, "shots" for one that was
    counted from single shots, "misses" for one that goes with a count of misses, and "percent"
    where the score is a percentage.
    """

    score: float
    total: float | None
    source: str


class Score(NamedTuple):
    score: float
    out_of: float | None
    kind: str


class Usual(NamedTuple):
    """How a routine is normally scored."""

    scoring: str | None
    out_of: int | None

    @property
    def takes_a_count(self) -> bool:
        """Whether successes out of attempts are a natural score for it."""
        return self.scoring in (None, "made", "run")


def not_played(cell: str) -> bool:
    return (cell.lower() if cell.isascii() else unaccented(cell)) in _NOT_PLAYED


def looks_like_a_score(cell: str) -> bool:
    return bool(re.match(rf"[-+]?\d|[{_HITS}{_MISSES}]|[^\W\d]{{3}}-\d", cell))


def is_one_shot(cell: str) -> bool:
    return len(cell) == 1 and cell in _HITS + _MISSES


def as_shots(cells: list[str]) -> str:
    """Join cells that each hold one shot's result (1 or 0) into one score, such as "✓ ✗ ✓"."""
    return " ".join(cells).strip().replace("1", "✓").replace("0", "✗")


def read_scores(jotting: Jotting, usual: Usual, guess: Guess) -> list[Reading]:
    """The scores in a row's cell: one reading for each attempt at the routine."""
    cell, out_of = jotting.score, _total(jotting.out_of)
    if len(cell) > _LONGEST:
        raise SnookerError(f"the score is longer than {_LONGEST} letters. Use several rows.")
    if not cell:
        if not out_of or (missed := _count(jotting.missed)) is None or missed > out_of:
            raise SnookerError(
                f"{quoted(jotting.missed)} missed of {quoted(jotting.out_of)} is not a score."
            )
        return [Reading(out_of - missed, out_of, "misses")]
    text = _plain(cell)
    if out_of == 0:
        if usual.scoring == "made" and _count(cell) == 0:
            raise SnookerError("0 of 0 attempts is not a score.")
        guess("0 attempts is taken to mean that they were not counted.")
    found = _mangled(cell, text, out_of or usual.out_of, guess) or _listed(
        cell, text, out_of, usual, guess
    )
    found = [_beside(reading, out_of or None, jotting, guess) for reading in found]
    return found if not_played(jotting.missed) else _with_misses(found, jotting, usual, guess)


def _plain(cell: str) -> str:
    if cell.isascii() and cell.isdigit():
        return cell
    text = _UNITS.sub("", " ".join(unaccented(cell).split()))
    return f"{float(text.replace(',', '.')):g}" if _EXPONENT.fullmatch(text) else text


def _count(cell: str) -> float | None:
    match = _TOTAL.fullmatch(_plain(cell[:_LONGEST]))
    return float(match[1]) if match else None


def _total(cell: str) -> float | None:
    if not_played(cell):
        return None
    if (total := _count(cell)) is None:
        raise SnookerError(f"{quoted(cell)} is not a number of attempts. Write one, such as 10.")
    return total


def _beside(reading: Reading, out_of: float | None, jotting: Jotting, guess: Guess) -> Reading:
    """The reading, with the total from the row's Out of or Attempts column if it has none."""
    if out_of is None or reading.total == out_of:
        return reading
    counts = jotting.counts if jotting.counts in ("attempts", "balls") else "out_of"
    if reading.total is None:
        return Reading(reading.score, out_of, reading.source or counts)
    if counts == "out_of":
        raise SnookerError(
            f"{quoted(jotting.score)} is out of {reading.total:g}, but Out of says {out_of:g}. "
            "Keep one."
        )
    guess(f"the score gives its own total, so the {counts} beside it, which differ, are not used.")
    return reading


def _with_misses(
    found: list[Reading], jotting: Jotting, usual: Usual, guess: Guess
) -> list[Reading]:
    missed, (score, total, source) = _count(jotting.missed), found[0]
    pots = jotting.scores == "made" or usual.takes_a_count
    if missed is None or not pots or len(found) > 1 or source == "percent":
        guess("the misses do not go with one count of pots, so they are not used.")
    elif total is None:
        return [Reading(score, score + missed, "misses")]
    elif score + missed != total:
        guess("the score and the misses do not add up to the attempts, so the misses are not used.")
    return found


def _mangled(cell: str, text: str, out_of: float | None, guess: Guess) -> list[Reading]:
    """Recover a score such as 4/10 that a spreadsheet turned into a date; [] if it is not one.

    The smaller figure is taken as the score, and the larger as the total.
    """
    if _FRACTION.search(text) and not re.search(r"\d{4}|/.*/", text):
        return []  # "4 out of 20" is not in October, which is "out" in Portuguese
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
    return [Reading(low, high, "out_of")]


def _listed(
    cell: str, text: str, out_of: float | None, usual: Usual, guess: Guess
) -> list[Reading]:
    marks = re.sub(r"[ ,;]", "", text)
    spaced = all(len(part) == 1 for part in re.split(r"[ ,;]+", text))
    one_by_one = len(marks) >= (3 if spaced else 5) or not marks.isdigit()
    if marks and set(marks) <= set(_HITS + _MISSES) and one_by_one and (spaced or marks == text):
        made = sum(mark in _HITS for mark in marks)
        guess("a row of ones and noughts is read as single shots, made and missed.")
        return [Reading(made, len(marks), "shots")]
    if match := re.fullmatch(r"(\d{1,3}(?:[.,]\d+)?) ?%", text):
        return [Reading(float(match[1].replace(",", ".")), None, "percent")]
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
    items = _BETWEEN.split(_FRACTION.sub(r"\1/\2", text).strip(",;+ "))
    if not all(re.fullmatch(rf"{_NUMBER}(/{_NUMBER})?", item) for item in items):
        raise SnookerError(
            f"{quoted(cell)} is not a score. Write one like 7, 7/10 or 24, 41, 8, and put any "
            "remark under Notes."
        )
    parts = [item.partition("/") for item in items]
    return [
        Reading(float(score), float(total), "out_of") if total else Reading(float(score), None, "")
        for score, _, total in parts
    ]
