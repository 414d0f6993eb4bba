"""Tables compared: which shots change with the pockets, and by how much."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from snookerlab.analysis.heatmap import USUAL_CELL, Heatmap, cells
from snookerlab.common.checks import one_of
from snookerlab.common.display import Shown
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.geometry import Floats, bearing, heading
from snookerlab.common.progress import progress
from snookerlab.common.text import percent
from snookerlab.common.units import Length
from snookerlab.model.position import Position
from snookerlab.model.table import Table, as_table
from snookerlab.players.player import Player, as_player, player_words
from snookerlab.search.look_ahead import LookAhead
from snookerlab.shots.pocket_entry import widths
from snookerlab.shots.standard_shots import STANDARD_DISTANCE, standard_chances

MOST_TABLES = 50
PACES = {"soft": 0.5, "firm": 3.0}  # m/s at the mouth
SPECIMENS = {"corner": "top_right", "middle": "middle_right"}

_ANGLES = {"corner": np.linspace(0, 45, 19), "middle": np.linspace(0, 75, 26)}


@dataclass(frozen=True, eq=False, repr=False)
class DifferenceMap(Heatmap):
    """`chance` is the second table's less the first's, by where the object ball lies."""

    other: Table

    @property
    def words(self) -> str:
        gain = 100 * self.chance
        largest = gain.flat[np.nanargmax(abs(gain))]
        return (
            f"Going from the {self.position.table.name} table to the {self.other.name} table "
            f"changes a straight pot by {np.nanmean(gain):+.0f} points on average and "
            f"{largest:+.0f} at most, for {player_words(self.player)}."
        )


def _straight_pots(table: Table, player: Player, places: Floats) -> Floats:
    """The best pocket's chance for a ball at each place, with the white behind it."""
    position = Position({"red1": table.spots["blue"]}, table)
    look_ahead, radius = LookAhead.on(position, player, ["red1"]), table.ball_radius
    away, chances = STANDARD_DISTANCE * table.length / Table().length, []
    for pocket in table.pockets:
        whites = places - away * heading(bearing(places, pocket.origin))
        whites = np.clip(whites, radius, (table.width - radius, table.length - radius))
        chances.append(look_ahead.after(np.stack([whites, places], axis=-2), pocket.name)["chance"])
    return np.max(chances, axis=0)


@dataclass(frozen=True, eq=False, repr=False)
class TableComparison(Shown):
    """`to_dataframe` has the standard shots, and `windows` the widths that the pockets accept."""

    tables: tuple[Table, ...]
    player: Player
    _shots: pd.DataFrame
    _windows: pd.DataFrame

    @property
    def windows(self) -> pd.DataFrame:
        """In metres, by table, pocket, pace and angle."""
        return self._windows.copy()

    def to_dataframe(self) -> pd.DataFrame:
        return self._shots.copy()

    @property
    def words(self) -> str:
        shots = self._shots
        hardest, easiest = shots.mean().idxmin(), shots.mean().idxmax()
        if hardest == easiest:
            figures = ", ".join(
                f"{shot} {percent(shots.loc[shot, hardest])}" for shot in shots.index
            )
            return f"For {player_words(self.player)} on the {hardest} table: {figures}."
        gain = 100 * (shots[easiest] - shots[hardest])
        most = gain.idxmax()
        spotted = ", ".join(
            f"{ball} {gain[f'{ball} off its spot']:+.0f}" for ball in ("black", "pink", "blue")
        )
        return (
            f"For {player_words(self.player)}, the {easiest} table is the "
            f"easiest and the {hardest} "
            f"table the hardest. The difference in points of pot chance, off the spots: {spotted}. "
            f"It is greatest for “{most}”, from {percent(shots.loc[most, hardest])} to "
            f"{percent(shots.loc[most, easiest])}."
        )

    def difference(self, first: str, second: str, *, cell: Length = USUAL_CELL) -> DifferenceMap:
        """How a straight pot from each place changes between two of the tables, given by name."""
        named = {table.name.lower(): table for table in self.tables}
        one, other = (named[one_of(name, named, "table")] for name in (first, second))
        x, y, places = cells(one, cell)
        # On a table of another size, a ball lies the same share of the way between the cushions.
        span = [np.array([t.width, t.length]) - 2 * t.ball_radius for t in (one, other)]
        matching = other.ball_radius + (places - one.ball_radius) * span[1] / span[0]
        gain = _straight_pots(other, self.player, matching) - _straight_pots(
            one, self.player, places
        )
        return DifferenceMap(Position({}, one), self.player, x, y, gain, other)


def window_curves(table: Table) -> pd.DataFrame:
    rows = [
        (table.name, kind, pace, angle, width)
        for kind, pocket in SPECIMENS.items()
        for pace, speed in PACES.items()
        for angle, width in zip(
            _ANGLES[kind], widths(table, pocket, _ANGLES[kind], speed), strict=True
        )
    ]
    return pd.DataFrame(rows, columns=["table", "pocket", "pace", "angle", "width"])


def compare_tables(
    tables: Iterable[Table | str], *, player: Player | str | None = None, seed: int = 0
) -> TableComparison:
    """Up to 50 tables or presets: their jaws, their windows, and a player's standard shots."""
    if isinstance(tables, str | Table) or not isinstance(tables, Iterable):
        raise SnookerError(
            f'Give a list of tables, such as ["tight", "generous"], not {quoted(tables)}.'
        )
    chosen = [as_table(table) for table, _ in zip(tables, range(MOST_TABLES + 1), strict=False)]
    if not 0 < len(chosen) <= MOST_TABLES:
        raise SnookerError(f"Compare 1 to {MOST_TABLES} tables at a time.")
    names = [table.name.lower() for table in chosen]
    chosen = [
        replace(table, name=f"{table.name[:70]} ({n + 1})") if names.count(names[n]) > 1 else table
        for n, table in enumerate(chosen)
    ]
    player, shots = as_player(player), {}
    with progress(len(chosen), "tables") as done:
        for table in chosen:
            shots[table.name] = standard_chances(table, player, seed)
            done(1)
    windows = pd.concat(map(window_curves, chosen), ignore_index=True)
    return TableComparison(tuple(chosen), player, pd.DataFrame(shots), windows)
