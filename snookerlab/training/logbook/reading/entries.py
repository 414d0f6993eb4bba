"""Parses the raw cells of each score into a row of `Log.entries`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any, NamedTuple

import pandas as pd

from snookerlab.common.errors import SnookerError
from snookerlab.training.logbook.problems import Notes
from snookerlab.training.logbook.reading.calendar import Calendar
from snookerlab.training.logbook.reading.jotting import Jotting
from snookerlab.training.logbook.reading.missed_sides import sides_of
from snookerlab.training.logbook.reading.names import Named, Names, tidy_variation
from snookerlab.training.logbook.reading.scales import Scale, with_one_score
from snookerlab.training.logbook.reading.scores import Reading, read_scores
from snookerlab.training.logbook.reading.words import terms

_DITTO = {"", '"', "''", "“", "”", "〃", *terms("ditto")}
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


class _Understood(NamedTuple):
    jotting: Jotting
    day: date
    routine: Named
    readings: list[Reading]


def filled_down(jottings: Iterable[Jotting], notes: Notes) -> Iterator[Jotting]:
    """Yield the records that have a score, copying a blank date, routine or player from above."""
    above = Jotting("", 0)
    for jotting in jottings:
        if above.tab != jotting.tab:
            above = Jotting(jotting.tab, 0)
        elif above.title != jotting.title:
            above = above._replace(player="")
        blank = [f for f in ("date", "routine", "player") if getattr(jotting, f).lower() in _DITTO]
        taken = {f: getattr(above, f) for f in blank if getattr(above, f)}
        if taken:
            place = above.place if "date" in taken else jotting.place
            jotting = jotting._replace(**taken, place=place)
        above = jotting
        if jotting.score or jotting.made or (jotting.missed and jotting.out_of):
            for field in taken:
                notes.guess(f"an empty {field} is taken to be the one above.")
            yield jotting


def entries_of(
    jottings: list[Jotting], day_first: bool | None, names: Names, notes: Notes
) -> pd.DataFrame:
    understood = list(_understood(jottings, Calendar(jottings, day_first), names, notes))
    readings: dict[tuple[str, str], list[Reading]] = defaultdict(list)
    usual = {}
    for row in understood:
        readings[row.routine[:2]] += row.readings
        usual[row.routine.name] = row.routine.usual
    scales = {key: Scale(key[0], usual[key[0]], found) for key, found in readings.items()}
    rows = [e for row in understood for e in _entries(row, scales[row.routine[:2]], notes)]
    return pd.DataFrame(rows, columns=list(_TYPES)).astype(_TYPES)


def _understood(
    jottings: list[Jotting], calendar: Calendar, names: Names, notes: Notes
) -> Iterator[_Understood]:
    for jotting in jottings:
        notes.tab, notes.line = jotting.tab, jotting.line
        if "\n" in jotting.notes and re.search(r"\n[^\n]*([,;\t|])[^\n]*\1", jotting.notes):
            notes.guess(
                "a note runs over several lines. If they are rows, close its quotation mark."
            )
        try:
            for field in ("date", "routine"):
                if not getattr(jotting, field):
                    raise SnookerError(f"there is no {field}, here or above.")
            day = calendar.read(jotting, notes.guess)
            routine = names.read(jotting.routine, notes.guess)
            if jotting.variation:
                both = filter(None, [routine.variation, tidy_variation(jotting.variation)])
                routine = routine._replace(variation=", ".join(both))
            if routine.total and not jotting.out_of:
                jotting = jotting._replace(out_of=routine.total, counts="attempts")
            jotting = with_one_score(jotting, routine.name, routine.usual, notes.guess)
            yield _Understood(
                jotting, day, routine, read_scores(jotting, routine.usual, notes.guess)
            )
        except SnookerError as reason:
            notes.skip(str(reason))


def _entries(row: _Understood, scale: Scale, notes: Notes) -> list[tuple[Any, ...]]:
    jotting, day, routine, readings = row
    notes.tab, notes.line = jotting.tab, jotting.line
    try:
        scores = [scale.score(jotting, reading, notes.guess) for reading in readings]
    except SnookerError as reason:
        notes.skip(str(reason))
        return []
    sides = sides_of(jotting, scores, notes.guess)
    details = (routine.variation, jotting.player, jotting.table, jotting.notes, *sides)
    return [(day, routine.name, *score, *details, jotting.line) for score in scores]
