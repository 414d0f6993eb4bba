"""Tables compared: which shots change with the pockets, and by how much."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from snookerlab.analysis.heatmap import USUAL_CELL, Heatmap, cells
from snookerlab.analysis.outlook import Outlook
from snookerlab.analysis.player import Player, as_player, titled
from snookerlab.analysis.pockets import widths
from snookerlab.analysis.pot import Pot
from snookerlab.analysis.pot_map import chance_by_aim
from snookerlab.analysis.set_up import white_for
from snookerlab.common.checks import one_of
from snookerlab.common.display import Shown
from snookerlab.common.errors import PotNotOnError, SnookerError, quoted
from snookerlab.common.geometry import Floats, bearing, heading
from snookerlab.common.progress import progress
from snookerlab.common.text import percent
from snookerlab.common.units import INCH, Length
from snookerlab.common.workers import ALL_CORES
from snookerlab.model.position import Position
from snookerlab.model.table import Table, as_table
from snookerlab.model.vocabulary import CONTACTS, cut_for

MOST_TABLES = 50
PACES = {"soft": 0.5, "firm": 3.0}  # m/s at the mouth
SPECIMENS = {"corner": "top_right", "middle": "middle_right"}

_ANGLES = {"corner": np.linspace(0, 45, 19), "middle": np.linspace(0, 75, 26)}
_AWAY = 18 * INCH  # from the white to the ball, on a full-size table
_FIRM_STROKE = 4.0  # m/s
_STEPS = {"width": 0.003, "radius": 0.01, "fall": 0.003}


def standard_shots(table: Table) -> dict[str, tuple[Pot, float | None]]:
    """Each with the speed at which it must be played, if it is not the best one."""
    scale, radius = table.length / Table().length, table.ball_radius

    def shot(place: Any, pocket: str, cut: float, away: float) -> Pot:
        pot = Pot(Position({"red1": place}, table), "red1", pocket)
        whites = white_for(pot, [cut, -cut], away * scale)
        return replace(pot, position=pot.position.with_balls(white=whites[whites[:, 1].argmin()]))

    spots, cut = table.spots, cut_for(CONTACTS["three-quarter"])
    on_the_cushion = shot(
        (0.7 * table.width, table.length - radius - 0.005), "top_right", cut, _AWAY
    )
    return {
        "black off its spot": (shot(spots["black"], "top_right", cut, _AWAY), None),
        "pink off its spot": (shot(spots["pink"], "top_right", cut, _AWAY), None),
        "pink to the middle": (shot(spots["pink"], "middle_right", cut, _AWAY), None),
        "blue off its spot": (shot(spots["blue"], "middle_right", cut, _AWAY), None),
        "long red": (shot((0.7 * table.width, 0.7 * table.length), "top_right", 0, 1.8), None),
        "along the cushion": (on_the_cushion, None),
        "along the cushion, at pace": (on_the_cushion, _FIRM_STROKE),
    }


def _best_chance(pot: Pot, speed: float | None, player: Player, seed: int) -> float:
    white = pot.position["white"]
    speeds = (
        np.array([speed]) if speed else float(pot.dead_weight(white)) * np.geomspace(1.1, 1.7, 5)
    )
    ends = pot.sight(white, np.array(pot.lines)[:, None], speed=speeds)["aim"] - player.aim_bias
    aims = np.linspace(ends.min(), ends.max(), 121)
    return float(
        chance_by_aim(pot, player, speeds, aims, seed, ALL_CORES, scan=32, halvings=6).max()
    )


def standard_chances(table: Table, player: Player, seed: int) -> dict[str, float]:
    try:
        shots = standard_shots(table)
    except PotNotOnError as closed:
        raise SnookerError(
            f"The {table.name} table cannot take the standard shots. {closed}"
        ) from None
    return {name: _best_chance(*shot, player, seed) for name, shot in shots.items()}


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
            f"{largest:+.0f} at most, for {titled(self.player)}."
        )


def _straight_pots(table: Table, player: Player, places: Floats) -> Floats:
    """The best pocket's chance for a ball at each place, with the white behind it."""
    position = Position({"red1": table.spots["blue"]}, table)
    outlook, radius = Outlook.on(position, player, ["red1"]), table.ball_radius
    away, chances = _AWAY * table.length / Table().length, []
    for pocket in table.pockets:
        whites = places - away * heading(bearing(places, pocket.origin))
        whites = np.clip(whites, radius, (table.width - radius, table.length - radius))
        chances.append(outlook.after(np.stack([whites, places], axis=-2), pocket.name)["chance"])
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
            return f"For {titled(self.player)} on the {hardest} table: {figures}."
        gain = 100 * (shots[easiest] - shots[hardest])
        most = gain.idxmax()
        spotted = ", ".join(
            f"{ball} {gain[f'{ball} off its spot']:+.0f}" for ball in ("black", "pink", "blue")
        )
        return (
            f"For {titled(self.player)}, the {easiest} table is the easiest and the {hardest} "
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


@dataclass(frozen=True, eq=False, repr=False)
class Tolerance(Shown):
    """Points of pot chance gained for each millimetre more of width, jaw radius and fall."""

    table: Table
    player: Player
    _points: pd.DataFrame

    def to_dataframe(self) -> pd.DataFrame:
        return self._points.copy()

    @property
    def words(self) -> str:
        mean, points = self._points.mean(), self._points
        return (
            f"For {titled(self.player)} on the {self.table.name} table, a millimetre more width is "
            f"worth {mean.width:+.2f} points of pot chance over the standard shots, and most for "
            f"“{points.width.idxmax()}” ({points.width.max():+.2f}). A millimetre more jaw "
            f"radius is worth {mean.radius:+.2f}, and the fall a millimetre further out "
            f"{mean.fall:+.2f}."
        )


def pocket_tolerance(
    table: Table | str | None = None, *, player: Player | str | None = None, seed: int = 0
) -> Tolerance:
    """Recut the pockets a little each way, one size at a time, and replay the standard shots."""
    table, player, points = as_table(table), as_player(player), {}
    for size, step in _STEPS.items():
        (low, smaller), (high, larger) = (_recut(table, size, way * step) for way in (-1, 1))
        before, after = (pd.Series(standard_chances(t, player, seed)) for t in (smaller, larger))
        points[size] = 100 * (after - before) / (1000 * (high - low) or math.nan)
    return Tolerance(table, player, pd.DataFrame(points))


def _recut(table: Table, size: str, change: float) -> tuple[float, Table]:
    """With that size changed, or as it is if the jaws could not then be built."""
    corner, middle = (
        replace(j, **{size: getattr(j, size) + change}) for j in (table.corner, table.middle)
    )
    try:
        return change, replace(table, corner=corner, middle=middle)
    except SnookerError:
        return 0.0, table
