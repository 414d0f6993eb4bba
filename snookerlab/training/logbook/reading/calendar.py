"""What a whole file shows about its dates: which figure is the day, and any missing year."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta

from snookerlab.common.errors import SnookerError, quoted
from snookerlab.training.logbook.problems import Guess
from snookerlab.training.logbook.reading.dates import EARLIEST, Written, spelt, written_date
from snookerlab.training.logbook.reading.jotting import Jotting
from snookerlab.training.logbook.reading.years import LEAP_YEAR, Dated, years_in_order


class Calendar:
    def __init__(self, jottings: Sequence[Jotting], day_first: bool | None) -> None:
        written = {cell: written_date(cell) for cell in {jotting.date for jotting in jottings}}
        self._written = {cell: date for cell, date in written.items() if date}
        figures = [date for date in self._written.values() if date.either_way]
        day_leads = any(date.day > 12 >= date.month for date in figures)
        month_leads = any(date.month > 12 >= date.day for date in figures)
        self._day_first = (day_leads or not month_leads) if day_first is None else day_first
        self._sure = day_first is not None or (day_leads and not month_leads)
        self._latest = date.today() + timedelta(366)
        self._example = ""
        yearless = any(date.year is None for date in self._written.values())
        self._years = self._missing_years(jottings) if yearless else {}

    def _day(self, written: Written, year: int) -> date | None:
        day, month = written[:2] if self._day_first or not written.either_way else written[1::-1]
        with suppress(ValueError):
            found = date(year, month, day)
            return found if found.year > EARLIEST and found <= self._latest else None
        return None

    def _missing_years(self, jottings: Sequence[Jotting]) -> dict[tuple[str, int, int], int]:
        tabs = {tab: n for n, tab in enumerate(dict.fromkeys(j.tab for j in jottings))}
        cells: dict[tuple[str, int, int], Dated] = {}
        for jotting in jottings:
            written, (line, column) = self._written.get(jotting.date), jotting.place
            if written and (day := self._day(written, written.year or LEAP_YEAR)):
                # Dates used as column headings form one sequence, shared by all players and
                # routines. Other dates are grouped by player and routine.
                run = ("", f"{jotting.tab} {line}") if column else (jotting.player, jotting.routine)
                cells[jotting.tab, line, column] = Dated(day, written.year is not None, *run)
        places = sorted(cells, key=lambda place: (tabs[place[0]], place))
        years = years_in_order([cells[place] for place in places], date.today())
        return dict(zip(places, years, strict=True))

    def read(self, jotting: Jotting, guess: Guess) -> date:
        cell, order = jotting.date, "day" if self._day_first else "month"
        written = self._written.get(cell)
        found = written and self._day(
            written, written.year or self._years.get((jotting.tab, *jotting.place), 0)
        )
        if not (written and found):
            raise SnookerError(
                f"{quoted(cell)} is not a date up to now, read {order} first. "
                "Write it like 3 Feb 2025."
            )
        if written.year is None:
            guess(f"a date with no year is taken to be in {found.year}.")
        if written.either_way and not self._sure and written.day != written.month:
            self._example = self._example or (
                f"dates are read {order} first, so {cell} is {spelt(found)}. "
                f"For the other way, pass day_first={not self._day_first}."
            )
            guess(self._example)
        return found
