"""Finds the table of scores in a spreadsheet tab.

It is either a list, with one score a row, or a grid, with a column of scores for each date, routine
or player.
"""

from collections.abc import Mapping

from snookerlab.common.spreadsheets import Rows
from snookerlab.training.logbook.reading.columns import TOTALS, Columns
from snookerlab.training.logbook.reading.dates import written_date
from snookerlab.training.logbook.reading.headings import heading_of
from snookerlab.training.logbook.reading.names import Names
from snookerlab.training.logbook.reading.score_columns import find_scores, read_headings
from snookerlab.training.logbook.reading.shapes import Part, Shape, column_name
from snookerlab.training.logbook.reading.summaries import is_a_label

TITLE_ROWS = 200  # the most rows that may come before the headings
SAMPLE_ROWS = 30  # rows under the headings that are read to see what a column holds
_USUAL = ("date", "routine", "score", "out_of", "table", "notes")


class Finder:
    """Looks for headings among one tab's rows. The tab's name may give the routine or the date."""

    def __init__(self, rows: Rows, tab: str, names: Names, named: Mapping[str, str]) -> None:
        self.rows, self.names, self._named = rows, names, named
        self._from_tab = {"routine": tab} if names.is_known(tab) else {}
        self._from_tab |= {"date": tab} if written_date(tab) else {}

    def first(self) -> Shape | None:
        """The first table with dates, routines and scores, or else the one that lacks fewest."""
        nearest, headless = [], None
        for index, (_, cells) in enumerate(self.rows[:TITLE_ROWS]):
            if shape := self.at(index):
                if not shape.missing:
                    return shape
                nearest.append(shape)
            if cells[2:] and written_date(cells[0]) and self.names.is_known(cells[1]):
                headless = headless or _headless()
        nearest.sort(key=lambda shape: len(shape.missing))
        return nearest[0] if nearest and not (headless and nearest[0].missing[1:]) else headless

    def at(self, index: int) -> Shape | None:
        """The table's layout if row `index` holds its headings, or None if it cannot."""
        cells = self.rows[index][1]
        if not any(cells[1:]):
            return None
        below = [row for _, row in self.rows[index + 1 : index + SAMPLE_ROWS]]
        table = Columns(cells, below, self.names, self._named)
        shape = Shape(index, cells, table.chosen())
        dates = [n for n, cell in enumerate(cells) if written_date(cell)]
        if not (
            self._dates_across(shape, table, dates) if dates else self._dates_down(shape, table)
        ):
            return None
        for name in set(shape.missing) & set(self._from_tab):
            shape.given[name] = self._from_tab[name]
            shape.guesses.append(f"the tab's name is taken to be the {name}.")
        if shape.headed:
            self._second_row(shape)
        read_headings(shape, table)
        return shape

    def _dates_across(self, shape: Shape, table: Columns, dates: list[int]) -> bool:
        cells, columns = shape.heading, shape.columns
        if any(self.names.is_known(cell) for cell in cells[1:]):
            return False
        _keep_beside_a_grid(shape, table, "date", "month", "year")
        filled = [n for n, cell in enumerate(cells) if cell and n not in columns.values()]
        known = {n: table.routines_in(n) for n in range(dates[0])}
        known = {n: count for n, count in known.items() if count and not table.is_named(n)}
        best = max(known, key=known.__getitem__, default=None)
        if "routine" not in columns:
            if best is not None and best not in (columns.get("player"), columns.get("notes")):
                others = [n for n in filled if n not in (*dates, best) and not is_a_label(cells[n])]
                if "name" not in columns and len(others) > len(dates):
                    return False
                if self.names.is_known(cells[best]):
                    return False
                columns["routine"] = best
            elif "name" in columns and "routine" not in self._from_tab:
                columns["routine"] = columns["name"]
            elif not ("routine" in self._from_tab and {"player", "name"} & set(columns)):
                return False
        _settle_name(columns)
        labels = columns.get("routine", -1)
        across = [
            n
            for n in filled
            if n in dates
            or (n > max(labels, dates[0]) and table.holds_scores(n) and not is_a_label(cells[n]))
        ]
        _make_grid(shape, "date", across)
        return True

    def _dates_down(self, shape: Shape, table: Columns) -> bool:
        cells, columns = shape.heading, shape.columns
        routines = [n for n, cell in enumerate(cells) if self.names.is_known(cell)]
        if not (columns or routines):
            return False
        self._by_contents(shape, table, "date")
        labels = columns.get("routine")
        listed = labels is not None and not (
            table.headings[labels].loose or table.holds_only_scores(labels)
        )
        if routines and "date" in columns and not listed:
            return self._grid_of(shape, table, "routine")
        if "name" not in columns or not table.routines_in(columns["name"]):
            self._by_contents(shape, table, "routine")
        if "name" in columns and "routine" not in {*columns, *self._from_tab}:
            columns["routine"] = columns["name"]
        _settle_name(columns)
        if find_scores(shape, table):
            return len(shape.missing) < 2 or bool(self._from_tab)
        spare = [
            n for n, cell in enumerate(cells) if cell and table.headings[n].role in ("", "total")
        ]
        if "date" in columns and sum(map(table.holds_fractions, spare)) > 1:
            by_player = "routine" in {*columns, *self._from_tab}
            if not (by_player and "player" in columns):
                return self._grid_of(shape, table, "player" if by_player else "routine")
        return "date" in columns and "routine" in columns

    def _by_contents(self, shape: Shape, table: Columns, name: str) -> None:
        if name not in shape.columns and (n := table.unheaded(name)) is not None:
            shape.columns[name] = n
            shape.guesses.append(f"{column_name(shape.heading, n)} is taken to hold the {name}s.")

    def _grid_of(self, shape: Shape, table: Columns, headed: str) -> bool:
        _keep_beside_a_grid(shape, table, headed)
        _settle_name(shape.columns)
        across = [
            n
            for n, cell in enumerate(shape.heading)
            if cell
            and n not in shape.columns.values()
            and (table.holds_scores(n) or self.names.is_known(cell))
            and not is_a_label(cell, headed)
        ]
        _make_grid(shape, headed, across)
        if headed == "player":
            shape.guesses.append("the headings over the scores are taken to be players.")
        return True

    def _second_row(self, shape: Shape) -> None:
        """Read any second row of headings, such as Made and Tried under each date."""
        cells = self.rows[shape.row + 1][1] if shape.row + 1 < len(self.rows) else []
        if any(map(str.isdigit, "".join(cells))):
            return
        fields = {name: name for name in ("score", "made", "missed", "left", "right", "notes")}
        fields |= dict.fromkeys(TOTALS, "out_of")
        parts = []
        for part in shape.parts:
            start = end = part.columns["score"]
            while end + 1 < len(cells) and not any(shape.heading[end + 1 : end + 2]):
                end += 1
            roles = [heading_of(cell).role for cell in cells[start : end + 1]]
            found = {
                fields[r]: n for n, r in reversed(list(enumerate(roles, start))) if r in fields
            }
            if "score" not in found:
                if "made" not in found:
                    return
                found["score"] = found.pop("made")
            given = part.given | {"scores": roles[found["score"] - start]}
            if "out_of" in found:
                given["counts"] = roles[found["out_of"] - start]
            parts.append(Part(found, given))
        if parts:
            shape.parts, shape.depth = parts, 2


def _headless() -> Shape:
    columns = {name: n for n, name in enumerate(_USUAL)}
    said = (
        "with no headings, the columns are taken as Date, Routine, Score, Out of, Table and Notes."
    )
    part = Part({"score": columns.pop("score")}, {})
    return Shape(0, list(_USUAL), columns, [part], depth=0, guesses=[said])


def _settle_name(columns: dict[str, int]) -> None:
    """Treat a column headed "Name" as the player's name, unless it is the routine column."""
    n = columns.pop("name", None)
    if n is not None and n != columns.get("routine"):
        columns.setdefault("player", n)


def _keep_beside_a_grid(shape: Shape, table: Columns, *headed: str) -> None:
    """Remove from `shape.columns` what a table with a score column for each date or name lacks.

    That is a single score column, summaries such as "Total", and a column for anything in `headed`,
    such as "date", which the headings give instead.
    """
    for name, n in list(shape.columns.items()):
        if name in ("score", *headed) or (is_a_label(shape.heading[n]) and not table.is_named(n)):
            del shape.columns[name]


def _make_grid(shape: Shape, headed: str, across: list[int]) -> None:
    shape.headed = headed
    shape.parts = [
        Part({"score": n}, {headed: shape.heading[n]})
        for n in across
        if n not in shape.columns.values()
    ]
