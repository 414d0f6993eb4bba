"""Pace on a given table: how it scales with size and cloth, and the players' words for it."""

import math

from snookerlab.common.checks import number
from snookerlab.common.text import plain_text
from snookerlab.model.constants import CLUB_CLOTH
from snookerlab.model.table import Table

# Both are in m/s on the club table, and follow coaching custom.
_LIMITS = {"soft": 1.0, "medium": 2.0, "firm": 3.5, "power": math.inf}
_TYPICAL = {"soft": 0.9, "medium": 1.6, "firm": 2.7, "power": 4.5}


def pace_scale(table: Table) -> float:
    """What to multiply a pace on the club table by, for a ball to run as many lengths here."""
    return float((table.length / Table.length * table.physics.rolling / CLUB_CLOTH.rolling) ** 0.5)


def pace_limits(table: Table) -> dict[str, float]:
    """The fastest speed, in m/s, that each word for pace covers on this table."""
    return {word: fastest * pace_scale(table) for word, fastest in _LIMITS.items()}


def pace_word(speed: float, table: Table) -> str:
    return next(word for word, fastest in pace_limits(table).items() if speed <= fastest)


def as_speed(pace: object, table: Table) -> float:
    """Return a speed in m/s, given a number or a name such as "soft" or "firm"."""
    typical = isinstance(pace, str) and _TYPICAL.get(plain_text(pace[:40]))
    return round(typical * pace_scale(table), 2) if typical else number(pace, "speed")
