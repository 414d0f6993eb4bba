"""Pace as players measure it."""

from functools import lru_cache

from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.table import Table
from snookerlab.physics.result import simulate


@lru_cache(maxsize=1024)
def table_lengths(table: Table, speed: float) -> float:
    """How many lengths a plain ball runs when struck up the spots from the baulk line."""
    alone = Position({"white": table.spots["brown"]}, table)
    run = simulate(alone, Shot(aim=90, speed=speed)).distance()
    return run / (table.length - 2 * table.ball_radius)
