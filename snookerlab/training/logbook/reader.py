"""Reading a practice log from CSV or xlsx."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from snookerlab.model import files, spreadsheets
from snookerlab.model.errors import SnookerError, quoted
from snookerlab.model.spreadsheets import Rows
from snookerlab.training.drills.drill import Drill
from snookerlab.training.logbook import shapes
from snookerlab.training.logbook.dates import Calendar, month_number
from snookerlab.training.logbook.log import Log
from snookerlab.training.logbook.names import Exercise, Names, tidy_variation
from snookerlab.training.logbook.problems import Notes
from snookerlab.training.logbook.scores import Score, missed_sides, not_played, read_scores
from snookerlab.training.logbook.shapes import Jotting
from snookerlab.training.routines import Routine
from snookerlab.training.routines import routines as routines_in

LARGEST_LOG = 20_000_000  # bytes
MOST_ROWS = 500_000
_DITTO = {"", '"', "''", "“", "”", "〃", "ditto", "same", "as above"}
_TYPES = {
    "date": "datetime64[s]",
    "routine": "str",
    "score": float,
    "out_of": float,
    "kind": "str",
    "variation": "str",
    "player": "str",
    "table": "str",
    "notes": "str",
    "left": int,
    "right": int,
    "line": int,
}

Exercises = files.FilePath | Iterable[Exercise] | None


def read_log(
    path: files.FilePath, *, routines: Exercises = None, day_first: bool | None = None
) -> Log:
    """A CSV or xlsx log, as a list or a grid. The file is only read, never changed.

    `routines` are your own routines and drills, or a folder of them. Dates are day first unless
    the file shows otherwise, or `day_first` is False.
    """
    names, notes = Names(known_exercises(routines)), Notes()
    with files.blaming(path):
        with Path(path).expanduser().open("rb") as file:
            tabs = _tabs(file.read(LARGEST_LOG + 1), names)
        jottings = list(islice(_jottings(tabs, names, notes), MOST_ROWS + 1))
        if len(jottings) > MOST_ROWS:
            raise SnookerError(f"the log has more than the limit of {MOST_ROWS:,} rows. Split it.")
    calendar = Calendar((jotting.date for jotting in jottings), day_first)
    # Tabs that are all named for months are one player's.
    by_tab = len(tabs) > 1 and not all(month_number(tab) for tab in tabs)
    rows = list(_entries(jottings, calendar, names, notes, by_tab))
    entries = pd.DataFrame(rows, columns=list(_TYPES)).astype(_TYPES)
    return Log(entries, notes.problems(), names.exercises)


def known_exercises(given: Exercises) -> list[Exercise]:
    if given is None:
        return list(routines_in().values())
    if isinstance(given, str) or hasattr(given, "__fspath__"):
        folder: Any = given
        return [*routines_in(folder).values(), *map(Drill.load, files.saved_in(folder, "drill"))]
    own = (
        list(given.values() if isinstance(given, dict) else given)
        if isinstance(given, Iterable)
        else [given]
    )
    if not all(isinstance(exercise, Routine | Drill) for exercise in own):
        raise SnookerError(
            f"routines takes a folder, or a list of routines and drills, not {quoted(given)}."
        )
    return [*routines_in().values(), *own]


def _tabs(raw: bytes, names: Names) -> dict[str, Rows]:
    if len(raw) > LARGEST_LOG:
        raise SnookerError(f"the file is larger than the limit of {LARGEST_LOG / 1e6:g} MB.")
    if raw.startswith(b"PK\3\4"):
        return spreadsheets.workbook_rows(raw)
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise SnookerError(
            "this is an old xls workbook, or it has a password. Save it as xlsx or CSV."
        )
    text = files.decoded(raw, limit=LARGEST_LOG)
    if text.count("\n") > 2 * MOST_ROWS:
        raise SnookerError(f"the log has more than the limit of {MOST_ROWS:,} rows. Split it.")
    top = "\n".join(text[:100_000].split("\n")[: shapes.TITLE_ROWS + 30])
    for separator in spreadsheets.SEPARATORS[:-1]:
        if shapes.find_shape(list(spreadsheets.csv_rows(top, separator)), names):
            return {"": list(spreadsheets.csv_rows(text, separator))}
    return {"": []}


def _jottings(tabs: dict[str, Rows], names: Names, notes: Notes) -> Iterator[Jotting]:
    found = {tab: shapes.find_shape(rows, names) for tab, rows in tabs.items()}
    if not any(found.values()):
        raise SnookerError(
            "no table was found. It needs the headings Date, Routine and Score, or routines "
            "down the side and dates along the top."
        )
    for tab, rows in tabs.items():
        notes.tab, notes.line = tab if len(tabs) > 1 else "", 1
        if shape := found[tab]:
            if "date" not in shape.columns and shape.headed != "date":
                raise SnookerError(
                    f"line {rows[shape.row][0]} has no Date among its headings. Add one."
                )
            yield from shapes.jottings(rows, shape, notes)
        elif any(any(cells) for _, cells in rows):
            notes.skip("this tab has no table of scores.")


def _entries(
    jottings: list[Jotting], calendar: Calendar, names: Names, notes: Notes, by_tab: bool
) -> Iterator[tuple[Any, ...]]:
    above = Jotting("", 0)
    for jotting in jottings:
        notes.tab, notes.line = jotting.tab, jotting.line
        above = above if above.tab == jotting.tab else Jotting(jotting.tab, 0)
        blank = [f for f in ("date", "routine", "player") if getattr(jotting, f).lower() in _DITTO]
        above = jotting = jotting._replace(**{field: getattr(above, field) for field in blank})
        if not_played(jotting.score):
            continue
        try:
            day, name, variation, scores = _understood(jotting, calendar, names, notes)
            sides = _sides(jotting, scores[0], notes) if len(scores) == 1 else (0, 0)
        except SnookerError as reason:
            notes.skip(str(reason))
            continue
        for field in blank:
            if getattr(jotting, field):
                notes.guess(f"an empty {field} is taken to be the one above.")
        player = jotting.player or (shapes.tab_player(jotting.tab) if by_tab else "")
        details = (variation, player, jotting.table, jotting.notes, *sides, jotting.line)
        yield from ((day, name, *score, *details) for score in scores)


def _understood(
    jotting: Jotting, calendar: Calendar, names: Names, notes: Notes
) -> tuple[date, str, str, list[Score]]:
    for field in ("date", "routine"):
        if not getattr(jotting, field):
            raise SnookerError(f"there is no {field}, here or above.")
    if "\n" in jotting.notes and re.search(r"\n[^\n]*([,;\t|])[^\n]*\1[^\n]*\1", jotting.notes):
        notes.guess("a note runs over several lines. If they are rows, close its quotation mark.")
    day, named = calendar.read(jotting.date, notes.guess), names.read(jotting.routine, notes.guess)
    variation = ", ".join(filter(None, [named.variation, tidy_variation(jotting.variation)]))
    return (
        day,
        named.name,
        variation,
        read_scores(jotting.score, jotting.out_of, named.usual, notes.guess),
    )


def _sides(jotting: Jotting, score: Score, notes: Notes) -> tuple[int, int]:
    if score.kind != "made" or not (jotting.notes or jotting.left or jotting.right):
        return 0, 0
    counts = [re.fullmatch(r"(\d{0,4})([.,]0+)?", cell) for cell in (jotting.left, jotting.right)]
    left, right = (int(count[1] or 0) if count else 10**6 for count in counts)
    if not left + right and any(found := missed_sides(jotting.notes)):
        left, right = found
        notes.guess("counts of L and R in a note are read as misses to that side of the pocket.")
    if left + right > (score.out_of or 0) - score.score:
        notes.guess("the misses to left and right do not fit the score, so they are ignored.")
        return 0, 0
    return left, right
