"""Dates as people, spreadsheets and apps write them."""

import re
import warnings
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from dateutil import parser

from snookerlab.common.text import unaccented
from snookerlab.training.logbook.reading.words import month_names, pattern

EARLIEST = 1950
_LONGEST = 100
_SERIAL_ZERO, _UNIX_ZERO = date(1899, 12, 30), date(1970, 1, 1)


class _Months(parser.parserinfo):
    MONTHS = [  # noqa: RUF012
        (*english, *month_names(month)) for month, english in enumerate(parser.parserinfo.MONTHS, 1)
    ]
    JUMP = [*parser.parserinfo.JUMP, "de"]  # noqa: RUF012


_MONTHS = _Months(dayfirst=True)
_ANY_MONTH = "|".join(name.lower() for names in _Months.MONTHS for name in names)
_WEEKDAY = re.compile(rf"\b{pattern('weekdays')}\b\.?,?")
_ORDINAL = re.compile(r"(?<=\d)\.?[o°](?![a-z])")
# Matches a time and its zone, which are dropped so that the date stays as it was written.
_TIME = re.compile(
    rf"""(?:^|[ ,]+(?:(?:{pattern("at")}|-)[ ])?|(?<=\d)[t_])
    (?: \d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?h? | \d\d?h(?:\d\d(?:min)?)? | (?<=t)\d{{6}}
      | \d\d?(?:\.\d\d)?(?=[ ]?[ap]\.?m\b) )
    (?:[ ]?[ap]\.?[ ]?m\b\.?)?
    (?:[ ]?(?:[a-z]+/[a-z_/]+|[a-z ]+[ ]time|(?!(?:{_ANY_MONTH})\b)[a-z]{{1,5}})\b)?
    (?:[ ]?[-+]\d\d?(?::?\d\d)?(?![\d/.-]))?
    (?:[ ]?[(\[][^\d()\[\]]*[)\]])?""",
    re.VERBOSE,
)
_FIGURES = re.compile(r"(\d{1,4}) ?[-/. ] ?(\d{1,2})(?: ?[-/. ] ?(\d{1,4}))?\.?")
_EAST_ASIAN = re.compile(r"(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]")


class Written(NamedTuple):
    """A date as it was typed. `either_way` means that day and month could be swapped, as in 3/2."""

    day: int
    month: int
    year: int | None
    either_way: bool = False


def month_number(word: str) -> int | None:
    return _MONTHS.month(unaccented(word))


def _full_year(figures: str) -> int:
    return int(figures) + (0 if len(figures) > 2 else 2000 if int(figures) < 70 else 1900)


@lru_cache(maxsize=8192)
def written_date(cell: str) -> Written | None:
    if len(cell) > _LONGEST:
        return None
    text = _WEEKDAY.sub("", unaccented(cell).replace("–", "-")).replace("primeiro", "1")
    text = _TIME.sub(" ", _ORDINAL.sub("", text)).strip(" ,()-")
    if day := _counted_day(text):
        return Written(day.day, day.month, day.year) if EARLIEST < day.year < 2100 else None
    if match := (
        re.fullmatch(r"((?:19|20)\d\d)(\d\d)(\d\d)", text)
        or _FIGURES.fullmatch(text)
        or _EAST_ASIAN.fullmatch(text)
    ):
        first, second, third = match.groups()
        if len(first) == 4:
            return Written(int(third), int(second), int(first)) if third else None
        return Written(
            int(first), int(second), _full_year(third) if third else None, either_way=True
        )
    return _in_words(text) if any(map(month_number, re.findall(r"[a-z]+", text))) else None


def is_plainly_a_date(cell: str) -> bool:
    """Whether a cell can only be a date, unlike 4/10, which could also be a score."""
    written = written_date(cell)
    # "out" is October in Portuguese.
    if not written or re.search(r"\d out (of )?\d\d?$", cell.lower()):
        return False
    return bool(written.year or not written.either_way)


def _counted_day(text: str) -> date | None:
    """Parse a spreadsheet's serial day number, or a Unix time in seconds or milliseconds."""
    if match := re.fullmatch(r"(\d{5})([.,]\d+)?", text):
        return _SERIAL_ZERO + timedelta(int(match[1]))
    if match := re.fullmatch(r"(1[2-9]\d{8})(\d{3}|\.\d+)?", text):
        return _UNIX_ZERO + timedelta(seconds=int(match[1]))
    return None


def _in_words(text: str) -> Written | None:
    with suppress(ValueError, ArithmeticError, TypeError), warnings.catch_warnings():
        warnings.simplefilter("error")  # so that an unknown time zone is rejected
        # Parse with two different defaults: a field that differs was missing from the text.
        with suppress(parser.UnknownTimezoneWarning):
            one, other = (
                parser.parse(text, _MONTHS, default=datetime(year, 1, day))
                for year, day in ((2000, 1), (2004, 2))
            )
            if one.day == other.day:
                return Written(one.day, one.month, one.year if one.year == other.year else None)
    return None


def spelt(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
