"""How much a millimetre of pocket width, jaw radius or fall changes the chance of a pot."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import pandas as pd

from snookerlab.common.display import Shown
from snookerlab.common.errors import SnookerError
from snookerlab.model.table import Table, as_table
from snookerlab.players.player import Player, as_player, player_words
from snookerlab.shots.standard_shots import standard_chances

_STEPS = {"width": 0.003, "radius": 0.01, "fall": 0.003}


@dataclass(frozen=True, eq=False, repr=False)
class Tolerance(Shown):
    """What a millimetre more of width, jaw radius and fall is worth, from `pocket_tolerance`.

    Attributes
    ----------
    table : Table
        The table before it was recut.
    player : Player
        Whose chances these are.

    Examples
    --------
    >>> list(sl.pocket_tolerance().to_dataframe())
    ['width', 'radius', 'fall']
    """

    table: Table
    player: Player
    _points: pd.DataFrame

    def to_dataframe(self) -> pd.DataFrame:
        """Percentage points of pot chance gained for each millimetre more.

        Returns
        -------
        DataFrame
            A row for each standard shot, under width, radius and fall; NaN for a size that could
            not be recut either way.
        """
        return self._points.copy()

    def _sentences(self) -> Sequence[str]:
        mean, points = self._points.mean(), self._points
        return (
            f"For {player_words(self.player)} on the {self.table.name} "
            "table, a millimetre more width is "
            f"worth {mean.width:+.2f} points of pot chance over the standard shots, and most for "
            f"“{points.width.idxmax()}” ({points.width.max():+.2f}).",
            f"A millimetre more jaw radius is worth {mean.radius:+.2f}, and the fall a "
            f"millimetre further out {mean.fall:+.2f}.",
        )


def pocket_tolerance(
    table: Table | str | None = None, *, player: Player | str | None = None, seed: int = 0
) -> Tolerance:
    """Recut the pockets a little each way, one size at a time, and replay the standard shots.

    Width and fall change by 3 mm each way, and the jaw radius by 10 mm. The shots are those of
    `compare_tables`.

    Parameters
    ----------
    table : Table or str, optional
        A Table or a preset's name, "match" by default.
    player : Player or str, optional
        A Player or a preset's name, "club" by default.
    seed : int, optional
        0 or more. The same seed gives the same answer.

    Returns
    -------
    Tolerance
        The points of pot chance for a millimetre of each size.

    Raises
    ------
    SnookerError
        If the pockets cannot take the standard shots.

    Examples
    --------
    >>> points = sl.pocket_tolerance("match").to_dataframe()
    >>> bool(points["width"].mean() > 0)
    True
    """
    table, player, points = as_table(table), as_player(player), {}
    for size, step in _STEPS.items():
        (low, smaller), (high, larger) = (_recut(table, size, way * step) for way in (-1, 1))
        before, after = (pd.Series(standard_chances(t, player, seed)) for t in (smaller, larger))
        points[size] = 100 * (after - before) / (1000 * (high - low) or math.nan)
    return Tolerance(table, player, pd.DataFrame(points))


def _recut(table: Table, size: str, change: float) -> tuple[float, Table]:
    """Add `change` metres to the pockets' dimension named `size`; return it and the new table.

    Returns 0 and the old table if such pockets cannot be built.
    """
    corner, middle = (
        replace(j, **{size: getattr(j, size) + change}) for j in (table.corner, table.middle)
    )
    try:
        return change, replace(table, corner=corner, middle=middle)
    except SnookerError:
        return 0.0, table
