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
    """The width in metres, across its path, within which a rolling ball drops.

    `angle` is its heading counter-clockwise from straight in. `speed` and `side` are at the mouth.
    """
    return float(
        widths(as_table(table), pocket_name(pocket), *checked_approach(angle, speed, side))
    )
