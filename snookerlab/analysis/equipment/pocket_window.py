"""The width that a pocket accepts."""

from __future__ import annotations

from snookerlab.model.names import pocket_name
from snookerlab.model.table import Table, as_table
from snookerlab.shots.pocket_entry import (
    checked_approach,
    widths,
)


def pocket_window(
    table: Table | str, pocket: str, *, angle: float = 0.0, speed: float = 1.5, side: float = 0.0
) -> float:
    """The width, across its path, within which a rolling ball drops.

    The ball starts 250 mm away. A line that would come from inside a cushion counts as a miss, and
    a ball that brushes the cushion and drops as a pot.

    Parameters
    ----------
    table : Table or str
        A Table or a preset's name.
    pocket : str
        One of POCKETS, or a player's name for it.
    angle : float, optional
        The ball's heading in degrees counter-clockwise from straight in, -90 to 90.
    speed : float, optional
        Its speed at the mouth in m/s, 0.05 to 12.
    side : float, optional
        Its right-hand side at the mouth, -1 to 1, in the units of a Shot's.

    Returns
    -------
    float
        Metres, to 0.1 mm; 0 if nothing drops.

    Examples
    --------
    >>> straight_in = sl.pocket_window("match", "middle_left")
    >>> sl.pocket_window("match", "middle_left", angle=60) < straight_in
    True
    """
    return float(
        widths(as_table(table), pocket_name(pocket), *checked_approach(angle, speed, side))
    )
