"""The layout of a table: which columns hold what."""

from dataclasses import dataclass, field
from typing import NamedTuple

from snookerlab.common.errors import quoted
from snookerlab.common.spreadsheets import cell_at


class Part(NamedTuple):
    """Where one score sits in each row of a table.

    `columns` maps fields such as "score" and "out_of" to column indexes. `given` holds values that
    come from the heading, such as the date over the column.
    """

    columns: dict[str, int]
    given: dict[str, str]


@dataclass
class Shape:
    """The layout of a table of scores, whose headings take up `depth` rows from index `row`.

    `columns` maps row-wide fields such as "date" to column indexes, and `given` holds those with
    one fixed value. `parts` locates each score in a row. `headed` is "date", "routine" or "player"
    if the score columns' headings give that field. `spares` are columns to try when a score's cell
    is empty, and `shots` are columns that each hold one shot's result.
    """

    row: int
    heading: list[str]
    columns: dict[str, int]
    parts: list[Part] = field(default_factory=list)
    given: dict[str, str] = field(default_factory=dict)
    headed: str = ""
    depth: int = 1
    spares: list[int] = field(default_factory=list)
    shots: list[int] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)

    @property
    def used(self) -> set[int]:
        in_parts = (n for part in self.parts for n in part.columns.values())
        return {*self.columns.values(), *self.shots, *in_parts}

    @property
    def missing(self) -> list[str]:
        has = {*self.columns, *self.given, self.headed, "score" if self.parts else ""}
        return [name for name in ("date", "routine", "score") if name not in has]


def column_name(heading: list[str], n: int) -> str:
    if not cell_at(heading, n):
        return f"column {n + 1}"
    again = heading[n] in heading[:n]
    return (
        f"column {n + 1}, {quoted(heading[n])} again,"
        if again
        else f"the column {quoted(heading[n])}"
    )
