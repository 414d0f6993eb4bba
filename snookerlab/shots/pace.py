"""Reference strokes, by which paces are chosen."""

from snookerlab.model.table import Table

FULL_POWER = 6.0  # m/s
ROLLING = 0.8  # the `top` with which the white rolls at once


def pace_scale(table: Table) -> float:
    """The factor on a full-size table's pace that runs as many lengths of this one."""
    return float((table.length / Table.length) ** 0.5)
