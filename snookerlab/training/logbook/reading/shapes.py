"""The layout of a table: which columns hold what."""

from dataclasses import dataclass, field
from typing import NamedTuple

from snookerlab.common.errors import quoted
from snookerlab.common.spreadsheets import cell_at


class Part(NamedTuple):
    """The columns of one score in a row, and the fields that their heading gives it."""

    columns: dict[str, int]
    given: dict[str, str]


@dataclass
class Shape:
    """A table's layout. `columns` and `given` apply to a whole row, and each of `parts` is a score.

    The headings take up `depth` rows from `row`. In a grid they give each score's `headed` field.
    A score is sought in the `spares` where its own cell is empty, or is the sum of the `shots`.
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
