"""Finding the table in a tab, as a list or a grid, and taking it apart into one jotting a score."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from snookerlab.model.errors import quoted
from snookerlab.model.spreadsheets import Rows
from snookerlab.training.logbook.dates import month_number, unaccented, written_date
from snookerlab.training.logbook.names import Names
from snookerlab.training.logbook.problems import Notes

TITLE_ROWS = 200  # the most that may come before the headings
_HEADINGS = {
    "date": "date dates day when data fecha datum sessiondate practicedate timestamp",
    "routine": "routine routines drill drills exercise practice name activity rotina exercicio",
    "score": "score scores result results made potted pots points break breaks pontos resultado",
    "out_of": "outof of out attempts tries tried shots max total possible tentativas",
    "player": "player pupil student who jogador aluno",
    "variation": "variation variations variant",
    "table": "table tableno mesa",
    "notes": "notes note comments comment remarks notas observacoes",
    "left": "left l missedleft missesleft missleft",
    "right": "right r missedright missesright missright",
}
_COLUMNS = {word: column for column, words in _HEADINGS.items() for word in words.split()}
_SUMMARY = re.compile(
    r"(?:(?:grand|sub|personal|running|overall) ?)?"
    r"(?:best|pb|average|avg|mean|median|totals?|sum|max|min|highest|target)(?: score| break)?\W*"
)


class Jotting(NamedTuple):
    """The cells that bear on one score, not yet understood."""

    tab: str
    line: int
    date: str = ""
    routine: str = ""
    score: str = ""
    out_of: str = ""
    player: str = ""
    variation: str = ""
    table: str = ""
    notes: str = ""
    left: str = ""
    right: str = ""


class Shape(NamedTuple):
    """`across` are the columns of a grid, whose headings give each score's `headed` field."""

    row: int
    columns: dict[str, int]
    across: tuple[int, ...] = ()
    headed: str = ""


def _is_a_summary(cell: str) -> bool:
    return bool(_SUMMARY.fullmatch(cell.lower()))


def _columns(cells: list[str]) -> dict[str, int]:
    """Where two headings could serve, the likelier word wins. A spare "Name" is the player's."""
    keys = [re.sub(r"\(.*|\[.*|[\W_\d]", "", unaccented(cell[:40])) for cell in cells]
    keys = [re.sub(r"(?<=...)(name|played)$", "", key) for key in keys]
    found: dict[str, int] = {}
    for word, column in _COLUMNS.items():
        if word in keys:
            found.setdefault(
                "player" if word == "name" and "routine" in found else column, keys.index(word)
            )
    return found


def find_shape(rows: Rows, names: Names) -> Shape | None:
    loose = None
    for index, (_, cells) in enumerate(rows[:TITLE_ROWS]):
        columns = _columns(cells)
        dates = tuple(n for n, cell in enumerate(cells) if written_date(cell))
        if {"routine", "score"} <= set(columns) and not dates:
            return Shape(index, columns)
        below = [row for _, row in rows[index + 1 : index + 30]]
        filled = [n for n, cell in enumerate(cells) if cell and n not in columns.values()]
        beside = {name: n for name, n in columns.items() if name not in ("date", "score")}
        beside = {name: n for name, n in beside.items() if not _is_a_summary(cells[n])}
        if dates and not any(map(names.is_known, cells)):
            known = [
                sum(names.is_known(row[n]) for row in below if row[n:]) for n in range(dates[0])
            ]
            if "routine" in columns or any(known):
                beside.setdefault("routine", known.index(max(known)) if known else 0)
                across = tuple(n for n in filled if n > beside["routine"] or n in dates)
                if "routine" in columns or 2 * len(dates) > len(filled):
                    return Shape(index, beside, across, "date")
        elif (
            "date" in columns
            and "routine" not in columns
            and any(names.is_known(cells[n]) for n in filled)
        ):
            return Shape(index, beside | {"date": columns["date"]}, tuple(filled), "routine")
        if loose is None and dates[:1] == (0,) and cells[2:] and names.is_known(cells[1]):
            usual = ("date", "routine", "score", "out_of", "table", "notes")
            loose = Shape(-1, {name: n for n, name in enumerate(usual)})
    return loose


def jottings(rows: Rows, shape: Shape, notes: Notes) -> Iterator[Jotting]:
    """`notes.tab` is the tab's name."""
    if shape.row < 0:
        notes.line = rows[0][0]
        notes.guess(
            "with no headings, the columns are taken as Date, Routine, Score, Out of, Table and "
            "Notes."
        )
    heading = rows[shape.row][1] if shape.row >= 0 else list(shape.columns)
    across = _scored_columns(rows, shape, notes)
    for line, cells in rows[shape.row + 1 :]:
        notes.line = line
        filled = [cell for cell in cells if cell]
        if not filled or filled == [cell for cell in heading if cell]:
            continue
        if _is_a_summary(filled[0]) or filled[0].startswith("#"):
            notes.guess("a summary or comment row is not counted as practice.")
            continue
        if any(cells[len(heading) :]) and not (cells := _overflowing(cells, heading, shape, notes)):
            continue
        fields = {name: cells[n] for name, n in shape.columns.items() if n < len(cells)}
        if not shape.across:
            if not fields.get("score") and not (fields.get("routine") or written_date(filled[0])):
                notes.skip(f"{quoted(' '.join(filled))} has no routine or score.")
                continue
            yield Jotting(notes.tab, line, **fields)
        for n in across:
            if n < len(cells) and cells[n]:
                yield Jotting(
                    notes.tab, line, **fields, score=cells[n], **{shape.headed: heading[n]}
                )


def _scored_columns(rows: Rows, shape: Shape, notes: Notes) -> list[int]:
    line, heading = rows[shape.row]
    notes.line, scored = line, []
    for n in shape.across:
        if _is_a_summary(heading[n]):
            notes.guess(f"the column {quoted(heading[n])} is a summary, and is not counted.")
        else:
            scored.append(n)
    for n in range(min(scored, default=0), max(scored, default=0)):
        if not heading[n] and any(row[n : n + 1] not in ([], [""]) for _, row in rows[shape.row :]):
            notes.skip(f"column {n + 1} has scores but no heading.")
    return scored


def _overflowing(cells: list[str], heading: list[str], shape: Shape, notes: Notes) -> list[str]:
    """A row that is too long is kept if it is plainly its last words that have spilt over."""
    last, table = len(heading) - 1, shape.columns.get("table")
    after = max(shape.columns.get(name, 0) for name in ("score", "out_of"))
    # Figures further along may be a list of scores that has pushed the other cells aside.
    figures = [n for n in range(after + 1, len(cells)) if re.fullmatch(r"[\d.]+", cells[n])]
    spilt = not figures or (figures == [table] and not cells[after])
    if shape.columns.get("notes") == last and spilt:
        return [*cells[:last], ", ".join(filter(None, cells[last:]))]
    notes.skip(
        "the row has more cells than there are headings. If a cell holds commas, put it in quotes."
    )
    return []


def tab_player(tab: str) -> str:
    """A tab is one player's, unless it is named for a month, a year or nothing in particular."""
    words = re.findall(r"[^\W\d_]+", unaccented(tab))
    plain = {
        "sheet",
        "planilha",
        "tabelle",
        "feuil",
        "hoja",
        "log",
        "practice",
        "week",
        "data",
        "scores",
    }
    dated = len(words) == 1 and month_number(words[0]) and re.search(r"\d", tab)
    return "" if dated or set(words) <= plain else tab
