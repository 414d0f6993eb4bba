"""Reference values for pace and topspin, and how pace scales with the size of the table."""

from snookerlab.model.table import Table

FULL_POWER = 6.0  # m/s
ROLLING = 0.8  # the tip height, as a share of the miscue limit, at which the white rolls at once


def pace_scale(table: Table) -> float:
    """What to multiply a full-size table's pace by, for a ball to run as many lengths here."""
    return float((table.length / Table.length) ** 0.5)
