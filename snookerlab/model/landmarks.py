"""Places that a player can find by eye, from the spots and cushions, and the words for them.

As in `places`, so many balls is a gap, edge to edge.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from snookerlab.common.geometry import Floats, Point
from snookerlab.model.names import COLOURS
from snookerlab.model.table import Table

_FROM_A_CUSHION, _FROM_A_SPOT = 6, 3  # the most balls that are worth counting
_EXACT = 0.001  # m


class Mark(NamedTuple):
    """A line across or along the table. `balls` is how many balls it takes to find it."""

    at: float
    words: str
    balls: int


def _balls(count: int) -> str:
    return f"{count} ball{'s' * (count > 1)}"


def _marks(
    table: Table,
    size: float,
    cushions: tuple[str, str],
    ways: tuple[str, str],
    lines: list[tuple[float, str, str | None]],
) -> list[Mark]:
    radius, found = table.ball_radius, []
    for cushion, edge, way in zip(cushions, (0, size), (1, -1), strict=True):
        for count in range(_FROM_A_CUSHION + 1):
            words = f"{_balls(count)} off" if count else "on"
            at = edge + way * (2 * count + 1) * radius
            found.append(Mark(at, f"{words} the {cushion} cushion", count))
    for at, words, name in lines:
        found.append(Mark(at, words, 0))
        for count in range(1, _FROM_A_SPOT + 1) if name else ():
            for word, sign in zip(ways, (-1, 1), strict=True):
                beside = at + sign * 2 * (count + 1) * radius
                found.append(Mark(beside, f"{_balls(count)} {word} {name}", count))
    kept: list[Mark] = []
    for mark in sorted(found, key=lambda mark: mark.balls):
        on_the_table = radius - 1e-9 <= mark.at <= size - radius + 1e-9
        if on_the_table and all(abs(mark.at - other.at) > radius for other in kept):
            kept.append(mark._replace(at=round(mark.at, 6)))
    return sorted(kept)


@lru_cache(maxsize=16)
def marks(table: Table) -> tuple[list[Mark], list[Mark]]:
    """Those that fix x, and those that fix y."""
    spots = table.spots
    along: list[tuple[float, str, str | None]] = [
        (table.width / 2, "on the centre line", "the spots"),
        *((spots[c][0], f"in line with the {c}", f"the {c}") for c in ("green", "yellow")),
    ]
    across: list[tuple[float, str, str | None]] = [
        (table.baulk_line, "on the baulk line", "the brown"),
        *((spots[c][1], f"level with the {c}", f"the {c}") for c in ("blue", "pink", "black")),
    ]
    for one, other in (("brown", "blue"), ("blue", "pink"), ("pink", "black")):
        midway = (spots[one][1] + spots[other][1]) / 2
        across.append((midway, f"midway between {one} and {other}", None))
    return (
        _marks(table, table.width, ("left", "right"), ("left of", "right of"), along),
        _marks(table, table.length, ("baulk", "top"), ("below", "above"), across),
    )


@lru_cache(maxsize=16)
def easy_places(table: Table) -> tuple[Floats, Floats]:
    """Every crossing of two marks where a ball can lie, and the balls to count in finding it."""
    xs, ys = marks(table)
    rows = np.array([(x.at, y.at, x.balls + y.balls) for x in xs for y in ys])
    rows = rows[table.holds(rows[:, :2])]
    return rows[:, :2], rows[:, 2]


def by_eye(table: Table, place: Point) -> str:
    """Such as "level with the pink, 2 balls off the left cushion (131 mm from left, ...)"."""
    for colour in COLOURS:
        if np.allclose(place, table.spots[colour], atol=_EXACT, rtol=0):
            return f"on the {colour} spot"
    x, y = (
        min(lines, key=lambda mark: abs(mark.at - at))
        for lines, at in zip(marks(table), place, strict=True)
    )
    about = "about " * bool(max(abs(x.at - place[0]), abs(y.at - place[1])) > _EXACT)
    across = min((place[0], "left"), (table.width - place[0], "right"))
    along = min((place[1], "baulk"), (table.length - place[1], "top"))
    measured = f"{1000 * across[0]:.0f} mm from {across[1]}, {1000 * along[0]:.0f} from {along[1]}"
    return f"{about}{y.words}, {x.words} ({measured})"
