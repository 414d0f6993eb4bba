"""Timestamps, Portuguese dates, and dates with no year."""

from datetime import date

import pytest
from training.test_log import read, scores

from snookerlab.training.logbook.reading.years import LEAP_YEAR, Dated, years_in_order


def days(*cells):
    log = read("Date;Routine;Score\n" + "".join(f"{cell};colours;3\n" for cell in cells))
    assert len(log.entries) == len(cells), log.problems
    return log.entries.date.dt.date.tolist()


def years_on(dates):
    return [day.year - dates[0].year for day in dates]


@pytest.mark.parametrize(
    "cell",
    [
        "2025/03/10 11:30:00 PM GMT-3",
        "2025-03-10 00:30:00 CET",
        "2025-03-10T23:30:00.123456-03:00",
        "2025-03-10 23:30:00-03",
        "2025-03-10T19:30:00+01:00[Europe/Paris]",
        "10/03/2025 19:30 UTC+05:30",
        "10/03/2025 19:30 America/Sao_Paulo",
        "Mon Mar 10 2025 23:30:00 GMT-0300 (Brasilia Standard Time)",
        "Mon Mar 10 19:30:00 BRT 2025",
        "March 10, 2025 at 7:30 p.m. Eastern Standard Time",
        "19:30 10 Mar 2025",
        "10 March 2025 7pm",
        "20250310T193000Z",
        "1741635000",
        "1741635000000",
        "segunda-feira, 10 de março de 2025",
        "seg., 10 de mar. de 2025",
        "2ª feira, 10/03/2025 às 19h30",
        "10/03/2025 (segunda)",
    ],
)
def test_the_tenth_of_march(cell):
    assert days(cell) == [date(2025, 3, 10)]
    assert scores(read(f"Routine;{cell}\ncolours;3"))[0][0] == "2025-03-10"


@pytest.mark.parametrize("cell", ["1º de abril", "1° de abril", "1.º abr", "primeiro de abril"])
def test_the_first_of_april(cell):
    assert days("10 de março de 2025", cell)[1] == date(2025, 4, 1)


@pytest.mark.parametrize(
    ("cells", "meant"),
    [
        (("5 Jan", "5 Feb", "5 Oct"), [0, 0, 0]),
        (("5 Jan", "5 Dec"), [0, 0]),
        (("5 Oct", "5 Nov", "5 Jul", "5 Feb"), [0, 0, 1, 2]),
        (("28/12", "4/1", "30/12", "11/1"), [0, 1, 0, 1]),
        (("10 Feb", "3 Feb", "17 Feb"), [0, 0, 0]),
        (("5 Feb", "5 Jan", "5 Dec", "5 Nov"), [0, 0, -1, -1]),
        (("5 Jan 2023", "5 Oct", "5 Mar"), [0, 0, 1]),
        (("5 Mar", "5 Nov", "5 Jan 2024"), [0, 0, 1]),
        (("28 Feb", "29 Feb", "1 Mar"), [0, 0, 0]),
    ],
)
def test_dates_with_no_year_keep_their_order(cells, meant):
    assert years_on(days(*cells)) == meant
    assert max(days(*cells)) <= date.today()
    # The first routine has only the last date, so the scores are met out of order.
    log = read(f"Routine,{','.join(cells)}\nblacks{',' * len(cells)}2\ncolours{',3' * len(cells)}")
    assert log.entries.date.dt.date.tolist()[1:] == days(*cells)


@pytest.mark.parametrize("pair", [("Ann,colours", "Bob,colours"), (",colours", ",blacks")])
def test_a_log_sorted_by_player_or_routine_covers_the_same_months_twice(pair):
    rows = [f"5 {month},{who},3\n" for who in pair for month in ("Jan", "Jun", "Dec")]
    log = read("Date,Player,Routine,Score\n" + "".join(rows))
    assert (len(log.entries), log.entries.date.nunique()) == (6, 3)


@pytest.mark.parametrize("last", ["Bob,colours", "Ann,blacks"])
def test_a_newcomer_months_later_follows_on(last):
    rows = f"5 Jan,Ann,colours,3\n5 Feb,Ann,colours,3\n5 Oct,{last},3\n"
    assert read("Date,Player,Routine,Score\n" + rows).entries.date.dt.year.nunique() == 1


@pytest.mark.parametrize(("today", "year"), [(date(2025, 10, 4), 2024), (date(2025, 10, 5), 2025)])
def test_they_end_as_lately_as_they_can(today, year):
    written = [Dated(date(LEAP_YEAR, month, 5), False, "", "") for month in (1, 2, 10)]
    assert years_in_order(written, today) == [year] * 3
