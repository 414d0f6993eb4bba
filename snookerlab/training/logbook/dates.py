"""Dates as people and spreadsheets write them."""

import re
import unicodedata
import warnings
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from dateutil import parser

from snookerlab.model.errors import SnookerError, quoted
from snookerlab.model.units import plain_text
from snookerlab.training.logbook.problems import Guess

_LONGEST = 60
_EARLIEST = 1950
_SERIAL_ZERO = date(1899, 12, 30)
# Portuguese, Spanish, French and German, without their accents, for each month in turn.
_OTHER_MONTHS = (
    "janeiro enero ene janvier janv januar",
    "fevereiro fev febrero fevrier fevr februar",
    "marco marzo mars marz mrz",
    "abril abr avril avr",
    "maio mai mayo",
    "junho junio juin juni",
    "julho julio juillet juil juli",
    "agosto ago aout",
    "setembro set septiembre septembre",
    "outubro out octubre octobre oktober okt",
    "novembro noviembre novembre",
    "dezembro dez diciembre dic decembre dezember",
)
_WEEKDAY = re.compile(
    r"\b(mon|tue|wed|thu|fri|sat|sun)(day|s|sday|nesday|r|rs|rsday|urday)?\b\.?,?"
)
_TIME = re.compile(
    r"[ t,]+(at )?\d{1,2}:\d\d(:\d\d(\.\d+)?)? ?([ap]m)? ?(z|utc|gmt|[-+]\d\d:?\d\d)?$"
)
_FIGURES = re.compile(r"(\d{1,4}) ?[-/. ] ?(\d{1,2})(?: ?[-/. ] ?(\d{1,4}))?\.?")


class _Months(parser.parserinfo):
    MONTHS = [  # noqa: RUF012
        (*english, *others.split())
        for english, others in zip(parser.parserinfo.MONTHS, _OTHER_MONTHS, strict=True)
    ]
    JUMP = [*parser.parserinfo.JUMP, "de"]  # noqa: RUF012


_MONTHS = _Months(dayfirst=True)


class Written(NamedTuple):
    """A date as it was typed. Where `either_way`, day and month are bare figures in that order."""

    day: int
    month: int
    year: int | None
    either_way: bool = False


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", plain_text(text))
    return re.sub("[\u0300-\u036f]", "", letters)


def month_number(word: str) -> int | None:
    return _MONTHS.month(unaccented(word))


def _full_year(figures: str) -> int:
    return int(figures) + (0 if len(figures) > 2 else 2000 if int(figures) < 70 else 1900)


@lru_cache(maxsize=8192)
def written_date(cell: str) -> Written | None:
    if len(cell) > _LONGEST:
        return None
    text = _TIME.sub("", _WEEKDAY.sub("", unaccented(cell).replace("–", "-"))).strip(" ,()")
    if match := re.fullmatch(r"(\d{5})([.,]\d+)?", text):
        day = _SERIAL_ZERO + timedelta(int(match[1]))
        return Written(day.day, day.month, day.year) if _EARLIEST < day.year < 2100 else None
    if match := re.fullmatch(r"((?:19|20)\d\d)(\d\d)(\d\d)", text) or _FIGURES.fullmatch(text):
        first, second, third = match.groups()
        if len(first) == 4:
            return Written(int(third), int(second), int(first)) if third else None
        return Written(
            int(first), int(second), _full_year(third) if third else None, either_way=True
        )
    if not any(month_number(word) for word in re.findall(r"[a-z]+", text)):
        return None
    with suppress(ValueError, ArithmeticError, TypeError), warnings.catch_warnings():
        warnings.simplefilter("error")  # of an unknown time zone
        # What differs between two defaults was not in the text.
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


class Calendar:
    """Reads one file's dates in turn. The whole file settles which figure is the day."""

    def __init__(self, cells: Iterable[str], day_first: bool | None) -> None:
        written = [date for date in map(written_date, dict.fromkeys(cells)) if date]
        figures = [date for date in written if date.either_way]
        day_leads = any(date.day > 12 >= date.month for date in figures)
        month_leads = any(date.month > 12 >= date.day for date in figures)
        self._day_first = (day_leads or not month_leads) if day_first is None else day_first
        self._sure = day_first is not None or (day_leads and not month_leads)
        self._latest = date.today() + timedelta(366)
        self._near = next(filter(None, map(self._known, written)), None)
        self._example = ""

    def _known(self, written: Written, year: int | None = None) -> date | None:
        day, month = written[:2] if self._day_first or not written.either_way else written[1::-1]
        with suppress(ValueError):
            found = date(year or written.year or 0, month, day)
            return found if found.year > _EARLIEST and found <= self._latest else None
        return None

    def read(self, cell: str, guess: Guess) -> date:
        written = written_date(cell)
        found = written and (self._known(written) if written.year else self._in_some_year(written))
        if not (written and found):
            order = "day" if self._day_first else "month"
            raise SnookerError(
                f"{quoted(cell)} is not a date up to now, read {order} first. "
                "Write it like 3 Feb 2025."
            )
        if written.year is None:
            guess(f"a date with no year is taken to be in {found.year}.")
        if written.either_way and not self._sure and written.day != written.month:
            order = "day" if self._day_first else "month"
            self._example = self._example or (
                f"dates are read {order} first, so {cell} is {spelt(found)}. "
                f"For the other way, pass day_first={not self._day_first}."
            )
            guess(self._example)
        self._near = found
        return found

    def _in_some_year(self, written: Written) -> date | None:
        """The year that puts it nearest to the date before, or with none, the latest past one."""
        near = self._near or date.today()
        days = [day for n in (-1, 0, 1) if (day := self._known(written, near.year + n))]
        past = [day for day in days if day <= date.today()] or days
        return min(past, key=lambda day: abs(day - near), default=None)
