"""Splits a spreadsheet tab into one record for each score, and reports what is left unused."""

import re
from collections.abc import Iterator
from typing import Any

from snookerlab.common.errors import quoted
from snookerlab.common.spreadsheets import cell_at
from snookerlab.training.logbook.problems import Notes
from snookerlab.training.logbook.reading.dates import written_date
from snookerlab.training.logbook.reading.finder import Finder
from snookerlab.training.logbook.reading.headings import heading_of
from snookerlab.training.logbook.reading.jotting import Jotting
from snookerlab.training.logbook.reading.scores import as_shots, looks_like_a_score, not_played
from snookerlab.training.logbook.reading.shapes import Part, Shape, column_name
from snookerlab.training.logbook.reading.stacks import tables_from, titles_of
from snookerlab.training.logbook.reading.summaries import Summaries, dated_labels, is_a_label


class TabReader:
    """Reads the rows of the tab that `notes.tab` names.

    `delimited` is true for CSV, in which an unquoted delimiter can shift a row's cells.
    """

    def __init__(self, finder: Finder, shape: Shape, notes: Notes, *, delimited: bool) -> None:
        self._finder, self._rows, self._names = finder, finder.rows, finder.names
        self._shape, self._notes, self._delimited = shape, notes, delimited
        self._dated = dated_labels(self._rows, shape.columns)
        self._title = ""
        self._totals: list[str] = []  # the cells of a row that gives each column's "Out of", if any

    def jottings(self) -> Iterator[Jotting]:
        tables = tables_from(self._shape, self._finder)
        ends = [shape.row for shape in tables[1:]] + [len(self._rows)]
        titles = titles_of(tables, self._finder)
        for index in range(tables[0].row):
            self._above_the_headings(index, titles)
        for shape, end in zip(tables, ends, strict=True):
            self._title = titles.get(shape.row, self._title)
            self._begin(shape, again=shape is not tables[0])
            last = max((n for n in range(shape.row, end) if any(self._rows[n][1])), default=0)
            for index in range(shape.row + shape.depth, end):
                self._notes.line, cells = self._rows[index]
                if index in titles:
                    self._title = titles[index]
                    self._notes.guess(f"{quoted(self._title)} is taken to be the player.")
                elif index == last and self._is_a_bare_total(index):
                    self._notes.guess("the sum of the rows above is not counted as practice.")
                elif any(cells):
                    yield from self._row(cells)

    def _above_the_headings(self, index: int, titles: dict[int, str]) -> None:
        self._notes.line, cells = self._rows[index]
        filled = [cell for cell in cells if cell]
        self._title = titles.get(index, self._title)
        if (
            index not in titles
            and any(map(self._names.is_known, filled))
            and any(map(looks_like_a_score, filled[1:]))
        ):
            self._notes.skip("the row is above the headings. Move it under them.")
        elif filled:
            self._notes.guess("a row above the headings is taken to be a title.")

    def _begin(self, shape: Shape, *, again: bool) -> None:
        notes = self._notes
        self._shape, self._used, self._totals = shape, shape.used, []
        self._summaries = Summaries(shape.columns, self._names, self._dated)
        self._heading_line = notes.line = self._rows[shape.row][0]
        self._width = max(len(shape.heading), max(self._used) + 1)
        for guess in shape.guesses:
            notes.guess(guess)
        if again:
            notes.guess("a new table starts under these headings.")
        for n, cell in enumerate(shape.heading):
            if cell and n not in self._used:
                if shape.headed and is_a_label(cell):
                    notes.guess(f"the column {quoted(cell)} is a summary, and is not counted.")
                elif not (shape.depth > 1 and any(cell in p.given.values() for p in shape.parts)):
                    notes.unused(column_name(shape.heading, n))

    def _is_a_bare_total(self, index: int) -> bool:
        """Whether an unlabelled row holds just the sums of the columns above it."""
        shape, cells = self._shape, self._rows[index][1]
        filled = [n for n, cell in enumerate(cells) if cell]
        if not all(cells[n].isdecimal() and len(cells[n]) < 10 for n in filled):
            return False
        above = [row for _, row in self._rows[shape.row + shape.depth : index]]
        # If other rows hold only figures too, a sum of few rows could be a coincidence.
        fewest = 4 if any("".join(row).isdecimal() for row in above) else 2
        for n in filled:
            column = [int(c) for row in above if (c := cell_at(row, n)).isdecimal() and len(c) < 10]
            if sum(map(bool, column)) < fewest or sum(column) != int(cells[n]):
                return False
        return True

    def _row(self, cells: list[str]) -> Iterator[Jotting]:
        shape, notes = self._shape, self._notes
        label = cell_at(cells, shape.columns.get("date"))
        if shape.headed and heading_of(label).role in ("out_of", "attempts"):
            self._totals = cells
            notes.guess("this row is taken to say what the scores below it are out of.")
            return
        if self._summaries.includes(cells):
            notes.guess("a summary or comment row is not counted as practice.")
            return
        if self._delimited and any(cells[self._width :]):
            kept = self._overflowing(cells)
            if not kept:
                yield self._jotting(self._fields(cells))  # later rows may inherit its date
                return
            cells = kept
        self._note_unheaded(cells)
        fields, found = self._fields(cells), False
        for part in shape.parts:
            if part.columns and min(part.columns.values()) >= len(cells):
                break
            if jotting := self._scored(cells, fields, part):
                found = True
                yield jotting
        if not found:
            yield from self._unscored(cells, fields)

    def _note_unheaded(self, cells: list[str]) -> None:
        for n, cell in enumerate(cells):
            if cell and n not in self._used and not cell_at(self._shape.heading, n):
                if self._shape.headed and looks_like_a_score(cell) and n > min(self._used):
                    self._notes.skip(f"column {n + 1} has scores but no heading.")
                else:
                    self._notes.unused(f"column {n + 1}")

    def _fields(self, cells: list[str]) -> dict[str, str]:
        fields = self._shape.given | {
            name: cell_at(cells, n) for name, n in self._shape.columns.items()
        }
        for whole, part in (("player", "surname"), ("date", "month"), ("date", "year")):
            if more := fields.pop(part, ""):
                fields[whole] = f"{fields.get(whole, '')} {more}".strip()
        return fields

    def _jotting(self, fields: dict[str, Any], column: int = 0) -> Jotting:
        line = self._notes.line
        place = (self._heading_line, column + 1) if self._shape.headed == "date" else (line, 0)
        return Jotting(self._notes.tab, line, **fields, title=self._title, place=place)

    def _scored(self, cells: list[str], shared: dict[str, str], part: Part) -> Jotting | None:
        shape, column = self._shape, part.columns.get("score")
        fields = shared | {name: cell_at(cells, n) for name, n in part.columns.items()}
        fields |= {name: text for name, text in part.given.items() if not fields.get(name)}
        if not fields.get("out_of") and self._totals:
            fields["out_of"] = cell_at(self._totals, column)
        if shape.shots:
            fields["score"] = as_shots([cell_at(cells, n) for n in shape.shots])
        if not fields.get("score"):
            for n in shape.spares:
                if looks_like_a_score(cell_at(cells, n)):
                    name = column_name(shape.heading, n)
                    self._notes.guess(f"with no other score in the row, {name} is read.")
                    fields["score"], fields["scores"] = cells[n], heading_of(shape.heading[n]).role
                    break
        fields |= {name: "" for name in ("score", "made") if not_played(fields.get(name, ""))}
        by_misses = column is None and fields.get("missed") and fields.get("out_of")
        if not (fields["score"] or fields["made"] or by_misses):
            return None
        # A value up to 1 may be a fraction and not a percentage, so it gets no % sign. Its meaning
        # is decided later, from the routine's other scores.
        share = re.fullmatch(r"0[.,]\d+|1([.,]0+)?", fields["score"])
        bare = re.fullmatch(r"[\d.,]+", fields["score"])
        if fields.get("scores") == "percent" and bare and not share:
            fields["score"] += "%"
        return self._jotting(fields, column or 0)

    def _unscored(self, cells: list[str], fields: dict[str, str]) -> Iterator[Jotting]:
        date, routine = fields.get("date", ""), fields.get("routine", "")
        text = quoted(" ".join(filter(None, cells)))
        if routine and sum(map(bool, cells)) == 1 and not self._names.is_known(routine):
            self._notes.guess(
                f'{text} has no score. If it names a player, write "Player:" before it.'
            )
        elif routine or written_date(date) or fields.get("player"):
            self._notes.guess("a row with no score is taken as not played.")
        else:
            self._notes.skip(f"{text} has no routine or score.")
            if not looks_like_a_score(date):
                return
        yield self._jotting(fields)

    def _overflowing(self, cells: list[str]) -> list[str]:
        """Repair a CSV row that has more cells than headings, or report it and return [].

        It can be repaired only when the extra cells are plainly a final note that was split at its
        commas.
        """
        columns, last = self._shape.columns, self._width - 1
        scored = [n for part in self._shape.parts[-1:] for n in part.columns.values()]
        after = max([columns.get("out_of", 0), *scored])
        # Figures further along may be a list of scores that has pushed the other cells aside.
        figures = [n for n in range(after + 1, len(cells)) if re.fullmatch(r"[\d.]+", cells[n])]
        spilt = not figures or (figures == [columns.get("table")] and not cells[after])
        if columns.get("notes") == last and spilt:
            return [*cells[:last], ", ".join(filter(None, cells[last:]))]
        self._notes.skip(
            "the row has more cells than there are headings. If a cell holds commas, put it in "
            "quotes."
        )
        return []
