"""Pace as players measure it, in table lengths."""

from functools import lru_cache

from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.table import Table, as_table
from snookerlab.physics.result import simulate

HARDEST = 7.0  # m/s; an assumed full-power stroke


def table_lengths(
    table: Table | str | None = None, *, speed: float = HARDEST, top: float = 0.0
) -> float:
    """How many lengths the white runs when struck from the brown spot straight up the table."""
    return _lengths(as_table(table), Shot(aim=90, speed=speed, top=top))


@lru_cache(maxsize=1024)
def _lengths(table: Table, shot: Shot) -> float:
    run = simulate(Position({"white": table.spots["brown"]}, table), shot).distance()
    return run / (table.length - 2 * table.ball_radius)
