"""Pace as players measure it, in table lengths."""

from functools import lru_cache

from snookerlab.model.pace import as_speed
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.table import Table, as_table
from snookerlab.physics.result import simulate

HARDEST = 7.0  # m/s; an assumed full-power stroke


def table_lengths(
    table: Table | str | None = None, *, speed: float = HARDEST, top: float = 0.0
) -> float:
    """How many lengths the white runs when struck from the brown spot straight up the table.

    Parameters
    ----------
    table : Table or str, optional
        A Table or a preset's name, "match" by default.
    speed : float, optional
        The white's speed off the tip in m/s, above 0 and up to 15. The default is an assumed full
        power.
    top : float, optional
        Tip offset above centre as a share of the miscue limit, -1 to 1; one tip is 0.5.

    Returns
    -------
    float
        The distance run, where one length is from touching one end cushion to touching the other.

    Examples
    --------
    >>> sl.table_lengths("match", speed=2) < sl.table_lengths("match")
    True
    """
    table = as_table(table)
    return _lengths(table, Shot(aim=90, speed=as_speed(speed, table), top=top))


@lru_cache(maxsize=1024)
def _lengths(table: Table, shot: Shot) -> float:
    run = simulate(Position({"white": table.spots["brown"]}, table), shot).distance()
    return run / (table.length - 2 * table.ball_radius)
