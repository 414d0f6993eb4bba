"""Tables compared: which shots change with the pockets, and by how much."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
import pandas as pd

from snookerlab.analysis.heatmap import (
    USUAL_CELL,
    Heatmap,
    band_levels,
    cells,
    fine_cells,
    smoothed,
)
from snookerlab.common.checks import one_of
from snookerlab.common.display import Shown
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.geometry import Floats, bearing, heading
from snookerlab.common.progress import progress
from snookerlab.common.text import listed, percent
from snookerlab.common.units import Length, mm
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
    """How a straight pot changes between two tables, from `TableComparison.difference`.

    Attributes
    ----------
    position : Position
        The first table, with no balls on it.
    player : Player
        Whose chances these are.
    x : ndarray
        The cells' centres, in metres from the left cushion.
    y : ndarray
        The cells' centres, in metres from the baulk cushion.
    chance : ndarray
        [y, x], by where the object ball lies: the second table's chance less the first's, -1 to 1.
    other : Table
        The second table.

    Examples
    --------
    >>> tables = sl.compare_tables(["tight", "generous"])
    >>> tables.difference("tight", "generous", cell=0.4).at("black spot") > 0
    True
    """

    chance: Floats
    other: Table

    @property
    def bands(self) -> dict[float, str]:
        """The contour levels of the change in pot chance, up or down, each with its label."""
        return {level: f"{100 * level:.0f}" for level in band_levels(abs(self._fine).max())}

    def _sentences(self) -> Sequence[str]:
        gain = 100 * self._fine
        largest = gain.flat[abs(gain).argmax()]
        return (
            f"A straight pot is {abs(gain.mean()):.0f} percentage points "
            f"{'likelier' if gain.mean() >= 0 else 'less likely'} "
            f"on the {self.other.name} table than on the {self.position.table.name} table.",
            f"The bands give the change by where the ball lies; the most is {largest:+.0f}. "
            f"For {player_words(self.player)}.",
        )


def _straight_pots(table: Table, player: Player, places: Floats) -> Floats:
    """The chance of a straight pot into the easiest pocket, for a ball at each of `places`."""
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
    """Several tables' pockets and standard shots, from `compare_tables`.

    `to_dataframe` has the standard shots, and `windows` the widths that the pockets accept.

    Attributes
    ----------
    tables : tuple of Table
        In the order given. Those that share a name are told apart by their pockets, as in
        "match with 88 mm corners", or else numbered, as in "match (2)".
    player : Player
        Whose chances these are.

    Examples
    --------
    >>> list(sl.compare_tables(["match"]).windows)
    ['table', 'pocket', 'pace', 'angle', 'width']
    """

    tables: tuple[Table, ...]
    player: Player
    _shots: pd.DataFrame
    _windows: pd.DataFrame

    @property
    def windows(self) -> pd.DataFrame:
        """The accepted width in metres, by table, pocket, pace and angle in degrees."""
        return self._windows.copy()

    def to_dataframe(self) -> pd.DataFrame:
        """The player's chance at each standard shot.

        Returns
        -------
        DataFrame
            Chances from 0 to 1, with a row for each shot and a column for each table.
        """
        return self._shots.copy()

    def _sentences(self) -> Sequence[str]:
        shots = self._shots
        hardest, easiest = shots.mean().idxmin(), shots.mean().idxmax()
        if hardest == easiest:
            figures = ", ".join(
                f"{shot} {percent(shots.loc[shot, hardest])}" for shot in shots.index
            )
            return [f"For {player_words(self.player)} on the {hardest} table: {figures}."]
        gain = 100 * (shots[easiest] - shots[hardest])
        most = gain.idxmax()
        spotted = ", ".join(
            f"{ball} {gain[f'{ball} off its spot']:+.0f}" for ball in ("black", "pink", "blue")
        )
        return (
            f"For {player_words(self.player)}, the {easiest} table is the "
            f"easiest and the {hardest} "
            f"table the hardest.",
            f"The difference in points of pot chance, off the spots: {spotted}. "
            f"It is greatest for “{most}”, from {percent(shots.loc[most, hardest])} to "
            f"{percent(shots.loc[most, easiest])}.",
        )

    def difference(self, first: str, second: str, *, cell: Length = USUAL_CELL) -> DifferenceMap:
        """How a straight pot from each place changes between two of the tables.

        The ball goes to its best pocket, with the white 18 in behind it on a full-size table.

        Parameters
        ----------
        first, second : str
            The names of two of `tables`.
        cell : float or str, optional
            The most that a cell may be across, 0.01 to 0.5 m, or text such as "4 in".

        Returns
        -------
        DifferenceMap
            The second table's chance less the first's, drawn on the first.

        Raises
        ------
        SnookerError
            If a name is not among those compared.
        """
        named = {table.name.lower(): table for table in self.tables}
        one, other = (named[one_of(name, named, "table")] for name in (first, second))
        x, y, places = cells(one, cell)
        # On a table of another size, a ball lies the same share of the way between the cushions.
        span = [np.array([t.width, t.length]) - 2 * t.ball_radius for t in (one, other)]

        def gain(at: Floats) -> Floats:
            matching = other.ball_radius + (at - one.ball_radius) * span[1] / span[0]
            before = _straight_pots(one, self.player, at)
            return _straight_pots(other, self.player, matching) - before

        fine = smoothed(gain(fine_cells(one)[2]), 2)
        return DifferenceMap(Position({}, one), self.player, x, y, gain(places), other, _fine=fine)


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


def _features(table: Table) -> list[str]:
    sizes = [
        (jaws.kind, jaws.width, jaws.radius, jaws.fall) for jaws in (table.corner, table.middle)
    ]
    return [
        *(f"{mm(width)} {kind}s" for kind, width, _, _ in sizes),
        *(f"{mm(radius)} {kind} curves" for kind, _, radius, _ in sizes),
        *(f"{mm(fall)} {kind} fall" for kind, _, _, fall in sizes),
    ]


def _told_apart(table: Table, number: int, among: list[Table]) -> str:
    """The table's name, with whatever sets it apart from any others of that name."""
    namesakes = [_features(other) for other in among if other.name.lower() == table.name.lower()]
    if len(namesakes) == 1:
        return table.name
    own = _features(table)
    differing = [mine for n, mine in enumerate(own) if any(each[n] != mine for each in namesakes)]
    if namesakes.count(own) > 1 or len(differing) > 2:
        return f"{table.name[:70]} ({number})"
    return f"{table.name.removeprefix('altered ')[:30]} with {listed(differing)}"


def compare_tables(
    tables: Iterable[Table | str], *, player: Player | str | None = None, seed: int = 0
) -> TableComparison:
    """Tables side by side: their jaws, their windows, and a player's standard shots.

    The standard shots are the black, pink and blue off their spots, the pink to a middle, a long
    red, and a red along the top cushion, which is also played hard.

    Parameters
    ----------
    tables : iterable of Table or str
        1 to 50 tables or presets' names.
    player : Player or str, optional
        A Player or a preset's name, "club" by default.
    seed : int, optional
        0 or more. The same seed gives the same answer.

    Returns
    -------
    TableComparison
        With the chances, the accepted widths and a map of any two tables' difference.

    Raises
    ------
    SnookerError
        If a table's pockets cannot take the standard shots.

    Examples
    --------
    >>> shots = sl.compare_tables(["tight", "generous"]).to_dataframe()
    >>> bool(shots["generous"].mean() > shots["tight"].mean())
    True
    """
    if isinstance(tables, str | Table) or not isinstance(tables, Iterable):
        raise SnookerError(
            f'Give a list of tables, such as ["tight", "generous"], not {quoted(tables)}.'
        )
    chosen = [as_table(table) for table in islice(tables, MOST_TABLES + 1)]
    if not 0 < len(chosen) <= MOST_TABLES:
        raise SnookerError(f"Compare 1 to {MOST_TABLES} tables at a time.")
    chosen = [
        replace(table, name=_told_apart(table, number, chosen))
        for number, table in enumerate(chosen, 1)
    ]
    player, shots = as_player(player), {}
    with progress(len(chosen), "tables") as done:
        for table in chosen:
            shots[table.name] = standard_chances(table, player, seed)
            done(1)
    windows = pd.concat(map(window_curves, chosen), ignore_index=True)
    return TableComparison(tuple(chosen), player, pd.DataFrame(shots), windows)
