"""How a straight pot from each place changes between two tables."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from snookerlab.analysis.heatmap import Heatmap, band_levels, cells, fine_cells, smoothed
from snookerlab.common.geometry import Floats, bearing, heading
from snookerlab.common.units import Length
from snookerlab.model.position import Position
from snookerlab.model.table import Table
from snookerlab.players.player import Player, player_words
from snookerlab.search.look_ahead import LookAhead
from snookerlab.shots.standard_shots import STANDARD_DISTANCE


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


def difference_map(one: Table, other: Table, player: Player, cell: Length) -> DifferenceMap:
    x, y, places = cells(one, cell)
    # On a table of another size, a ball lies the same share of the way between the cushions.
    span = [np.array([t.width, t.length]) - 2 * t.ball_radius for t in (one, other)]

    def gain(at: Floats) -> Floats:
        matching = other.ball_radius + (at - one.ball_radius) * span[1] / span[0]
        before = _straight_pots(one, player, at)
        return _straight_pots(other, player, matching) - before

    fine = smoothed(gain(fine_cells(one)[2]), 2)
    return DifferenceMap(Position({}, one), player, x, y, gain(places), other, _fine=fine)
