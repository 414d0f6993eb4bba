"""One stroke on two tables."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import pandas as pd

from snookerlab.analysis.position.smallest_change import Change, smallest_change
from snookerlab.common.display import Shown, sentences_of
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.units import distance_words
from snookerlab.model.position import Position, as_position
from snookerlab.model.shot import Shot
from snookerlab.model.table import Table, as_table
from snookerlab.physics.result import Result, simulate
from snookerlab.shots.aiming import aimed
from snookerlab.shots.pot import Pot


@dataclass(frozen=True, eq=False, repr=False)
class StrokeComparison(Shown):
    """One stroke on a table that you know and on another, from `compare_stroke`.

    Attributes
    ----------
    results : (Result, Result)
        What it does on each.
    overrun : float
        How much further the white runs on the second, in metres.
    change : Change or None
        The smallest change that stops it in the same place there, if any does.

    Examples
    --------
    >>> tables = sl.my_table(lengths=4, name="club"), sl.my_table(lengths=5, name="venue")
    >>> lag = sl.compare_stroke(sl.Position({"white": "brown spot"}), sl.Shot(90, 0.6), tables)
    >>> lag.overrun > 0, lag.change.shot.speed < 0.6
    (True, True)
    """

    results: tuple[Result, Result]
    overrun: float
    change: Change | None

    def _sentences(self) -> Sequence[str]:
        there = self.results[1]
        way = f"{distance_words(abs(self.overrun))} {'further' if self.overrun > 0 else 'less'}"
        way = way if abs(self.overrun) >= 0.005 else "just as far"
        said = f"On the {there.position.table.name} table the white runs {way}"
        said += f": {self.change._advice}." if self.change else ". No change stops it as before."
        differs = ""
        if dict(there.potted) != dict(self.results[0].potted):
            differs = f"Unchanged, it does not pot the same: {sentences_of(there)[0].lower()}"
        return (
            said,
            differs,
            "One count of lengths cannot separate the cloth from the cushions, so try a "
            "stroke with no cushion and one with two before you trust it.",
        )

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each table, and one for the changed stroke.

        Returns
        -------
        DataFrame
            table, speed, side and top; and where the white stops and how far it runs, in metres.
        """
        results = [*self.results, *([self.change.after] if self.change else [])]
        rows = [
            (
                r.position.table.name,
                r.shot.speed,
                r.shot.side,
                r.shot.top,
                *r.path()[-1],
                r.distance(),
            )
            for r in results
        ]
        index = pd.Index(["known", "other", "changed"][: len(rows)], name="stroke")
        return pd.DataFrame(rows, index, ["table", "speed", "side", "top", "x", "y", "white_runs"])


def compare_stroke(
    position: Position, shot: Shot, tables: Sequence[Table | str]
) -> StrokeComparison:
    """What a stroke that you know from one table does on another, and how to restore it.

    Parameters
    ----------
    position : Position
        The balls, which lie in the same places on both.
    shot : Shot
        The stroke. If it pots a ball on the first table, it is aimed afresh on the second.
    tables : (Table or str, Table or str)
        The table that you know, and the other, of the same size. See `my_table`.

    Returns
    -------
    StrokeComparison
        Both paths, the overrun and the smallest change.

    Raises
    ------
    SnookerError
        Unless there are two tables of one size.

    Examples
    --------
    >>> position = sl.set_up("half-ball brown, left")
    >>> sl.compare_stroke(position, sl.aim(position), ("match", "match")).overrun < 0.01
    True
    """
    if not isinstance(tables, list | tuple) or len(tables) != 2:
        raise SnookerError(f"Give two tables, as (yours, theirs), not {quoted(tables)}.")
    known, other = map(as_table, tables)
    if math.dist((known.width, known.length), (other.width, other.length)) > 0.05:
        raise SnookerError("Those tables differ in size, so no stroke is the same on both.")
    if known.name == other.name:
        other = replace(other, name="other")
    here, moved = simulate(Position(as_position(position), known), shot), Position(position, other)
    if here.first_hit and here.first_hit in here.potted:
        with suppress(SnookerError):
            shot = aimed(Pot(moved, here.first_hit, here.potted[here.first_hit]), shot)
    there, change = simulate(moved, shot), None
    if "white" in here.final:
        with suppress(SnookerError):
            change = smallest_change(moved, shot, to=here.final["white"])
    return StrokeComparison((here, there), there.distance() - here.distance(), change)
