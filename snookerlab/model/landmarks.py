"""The places that are easiest to find by eye, where a drill puts its balls."""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from snookerlab.common.geometry import Floats
from snookerlab.model.guides import in_sight_of_baulk
from snookerlab.model.table import Table

# The most ball widths that a player is asked to count from each kind of landmark.
_FROM_A_CUSHION, _FROM_THE_CENTRE, _FROM_A_SPOT = 6, 5, 3


def _marks(table: Table, size: float, lines: list[tuple[float, int]]) -> list[tuple[float, int]]:
    """Return easily found coordinates along one axis, each with the ball widths to count to it.

    They are whole ball widths from a cushion, or from one of `lines`, which are given as
    (coordinate, the most widths to count from it).
    """
    radius = table.ball_radius
    found = [
        (edge + way * (2 * count + 1) * radius, count)
        for edge, way in ((0, 1), (size, -1))
        for count in range(_FROM_A_CUSHION + 1)
    ]
    for at, most in lines:
        found.append((at, 0))
        found += [(at + s * 2 * (n + 1) * radius, n) for n in range(1, most + 1) for s in (-1, 1)]
    kept: list[tuple[float, int]] = []
    for at, balls in sorted(found, key=lambda mark: mark[1]):
        on_the_table = radius - 1e-9 <= at <= size - radius + 1e-9
        if on_the_table and all(abs(at - other) > radius for other, _ in kept):
            kept.append((round(at, 6), balls))
    return sorted(kept)


@lru_cache(maxsize=16)
def easy_places(table: Table) -> tuple[Floats, Floats]:
    """Return the places easiest to find by eye, and how many ball widths each takes to count.

    Both x and y are a whole number of ball widths from a cushion, a spot or a line.
    """
    spots, centre = table.spots, table.width / 2
    levels = [spots[colour][1] for colour in ("brown", "blue", "pink", "black")]
    across = [(y, _FROM_A_SPOT) for y in levels] + [((a + b) / 2, 0) for a, b in pairwise(levels)]
    at_baulk = [(x, _FROM_A_SPOT) for x in (centre, spots["green"][0], spots["yellow"][0])]
    near, far = (_marks(table, table.width, x) for x in (at_baulk, [(centre, _FROM_THE_CENTRE)]))
    rows = np.array(
        [
            (x, y, x_balls + y_balls)
            for y, y_balls in _marks(table, table.length, across)
            for x, x_balls in (near if in_sight_of_baulk(table, y) else far)
        ]
    )
    rows = rows[table.holds(rows[:, :2])]
    return rows[:, :2], rows[:, 2]
