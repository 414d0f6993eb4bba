"""Reading a practice log from CSV, xlsx or ods."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from snookerlab.common import files, spreadsheets
from snookerlab.common.documents import saved_in
from snookerlab.common.errors import SnookerError, errors_named_after, quoted
from snookerlab.common.spreadsheets import Rows
from snookerlab.common.text import listed
from snookerlab.training.drills.drill import Drill
from snookerlab.training.logbook.log import Log
from snookerlab.training.logbook.problems import Notes
from snookerlab.training.logbook.reading.entries import entries_of, filled_down
from snookerlab.training.logbook.reading.finder import TITLE_ROWS, Finder
from snookerlab.training.logbook.reading.hands import left_handers
from snookerlab.training.logbook.reading.headings import heading_key, named_columns
from snookerlab.training.logbook.reading.jotting import Jotting
from snookerlab.training.logbook.reading.names import Exercise, Names
from snookerlab.training.logbook.reading.players import with_players
from snookerlab.training.logbook.reading.rows import TabReader
from snookerlab.training.logbook.reading.shapes import Shape
from snookerlab.training.routines import Routine
from snookerlab.training.routines import routines as routines_in

LARGEST_LOG = 20_000_000  # bytes
MOST_ROWS = 500_000
_TOO_MANY_ROWS = f"the log has more than the limit of {MOST_ROWS:,} rows. Split it."
_MOST_LISTED = 20

Exercises = files.FilePath | Iterable[Exercise] | None


def read_log(
    path: files.FilePath,
    *,
    routines: Exercises = None,
    day_first: bool | None = None,
    columns: Mapping[str, str] | None = None,
) -> Log:
    """Read a CSV, xlsx or ods log, as a list or a grid. The file is only read, never changed.

    Every row and column is either used or listed in the log's `problems`, which also names the
    encoding of a CSV that is not in Unicode.

    Parameters
    ----------
    path : str or path
        The file, in English or Portuguese, of up to 20 MB and 500,000 rows.
    routines : iterable, str or path, optional
        Your own routines and drills, or a folder of them. The library's are always known. By
        default, so are those that a plan saved beside the log.
    day_first : bool, optional
        Whether 03/02 is in February. By default it is, unless the file shows otherwise.
    columns : mapping of str to str, optional
        The heading of any column that is not recognised, by what it holds, such as `{"player":
        "Socio"}`. A column can hold date, routine, score, out_of, attempts, missed, player,
        variation, table, notes, left, right or hand.

    Returns
    -------
    Log
        With its `entries`, `problems` and `progress`.

    Raises
    ------
    SnookerError
        If the file is too large, is an old xls workbook, has no table of scores, or lacks a heading
        named in `columns`.
    FileNotFoundError
        If there is no such file.

    Examples
    --------
    >>> log = sl.read_log("data/logs/made-up-log.csv")
    >>> list(log.entries)[:4]
    ['date', 'routine', 'score', 'out_of']
    """
    notes = Notes()
    names = Names(known_exercises(_saved_beside(path, notes) if routines is None else routines))
    with errors_named_after(path):
        with Path(path).expanduser().open("rb") as file:
            tabs, hidden = _tabs(file.read(LARGEST_LOG + 1), notes)
        found = filled_down(_jottings(tabs, hidden, names, columns, notes), notes)
        jottings = list(islice(found, MOST_ROWS + 1))
        if len(jottings) > MOST_ROWS:
            raise SnookerError(_TOO_MANY_ROWS)
    jottings = with_players(jottings, len(tabs), names, notes)
    entries, left = (
        entries_of(jottings, day_first, names, notes),
        left_handers(tabs, jottings, notes),
    )
    return Log(entries, notes.problems(), names.exercises, tuple(notes.unused_columns), left)


def _saved_beside(path: files.FilePath, notes: Notes) -> list[Exercise]:
    """The drills and routines in the log's folder that are named as a plan names them."""
    found: list[Exercise] = []
    for ending, kind in (("drill-*", Drill), ("ladder-*", Drill), ("routine", Routine)):
        for file in sorted(Path(path).expanduser().parent.glob(f"*-{ending}.toml")):
            try:
                found.append(kind.load(file))
            except (SnookerError, OSError):
                notes.guess(f"{quoted(file.name)}, beside the log, cannot be read and is not used.")
    return found


def known_exercises(given: Exercises) -> list[Exercise]:
    if isinstance(given, str) or hasattr(given, "__fspath__"):
        folder: Any = given
        return [*routines_in(folder).values(), *map(Drill.load, saved_in(folder, "drill"))]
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


def _tabs(raw: bytes, notes: Notes) -> tuple[dict[str, Rows], list[str]]:
    """The rows of each tab, and the names of the hidden ones. Text is one tab with no name."""
    if len(raw) > LARGEST_LOG:
        raise SnookerError(f"the file is larger than the limit of {LARGEST_LOG / 1e6:g} MB.")
    if raw.startswith(b"PK\3\4"):
        return spreadsheets.workbook_rows(raw)
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise SnookerError(
            "this is an old xls workbook, or it has a password. Save it as xlsx or CSV."
        )
    text, notice = files.decoded(raw, limit=LARGEST_LOG)
    if notice:
        notes.guess(notice)
    if text.count("\n") > 2 * MOST_ROWS:
        raise SnookerError(_TOO_MANY_ROWS)
    return {"": list(spreadsheets.csv_rows(text))}, []


def _jottings(
    tabs: dict[str, Rows], hidden: list[str], names: Names, columns: object, notes: Notes
) -> Iterator[Jotting]:
    top = {cell for rows in tabs.values() for _, row in rows[:TITLE_ROWS] for cell in row}
    named = {} if columns is None else named_columns(columns, set(map(heading_key, top)))
    finders = {tab: Finder(rows, tab, names, named) for tab, rows in tabs.items()}
    shapes = {tab: finder.first() for tab, finder in finders.items()}
    _check(tabs, shapes, named)
    for tab, shape in shapes.items():
        notes.tab, notes.line = tab if len(tabs) > 1 else "", 1
        if shape and not shape.missing:
            yield from TabReader(finders[tab], shape, notes, delimited=not tab).jottings()
        elif shape:
            notes.skip(f"this tab is not read, since {_lack(tabs[tab], shape)}")
        elif any(any(cells) for _, cells in tabs[tab]):
            notes.skip("this tab has no table of scores.")
    for tab in hidden:
        notes.tab, notes.line = tab, 1
        notes.skip("this tab is hidden. Show it to have it read.")


def _check(tabs: dict[str, Rows], shapes: dict[str, Shape | None], named: dict[str, str]) -> None:
    """Refuses a file with no table, or without a heading that the caller named."""
    found = {tab: shape for tab, shape in shapes.items() if shape}
    widest = (max((r for _, r in rows[:TITLE_ROWS]), key=len, default=[]) for rows in tabs.values())
    rows = [shape.heading for shape in found.values()] or widest
    headings = list(dict.fromkeys(cell for row in rows for cell in row if cell))
    there = listed(map(quoted, headings[:_MOST_LISTED])) if headings else "none"
    for role, heading in named.items():
        if heading_key(heading) not in map(heading_key, headings):
            raise SnookerError(
                f"no column is headed {quoted(heading)}, which was given for the {role}. "
                f"The headings are {there}."
            )
    if not found:
        raise SnookerError(
            "no table was found. It needs the headings Date, Routine and Score, or routines "
            "down the side and dates along the top. Name other headings with columns=."
        )
    if all(shape.missing for shape in found.values()):
        tab = next(iter(found))
        raise SnookerError(_lack(tabs[tab], found[tab]))


def _lack(rows: Rows, shape: Shape) -> str:
    role = shape.missing[0]
    return (
        f"line {rows[shape.row][0]} has no {role.capitalize()} among its headings. Add one, or "
        f'name it with columns={{"{role}": "its heading"}}.'
    )
