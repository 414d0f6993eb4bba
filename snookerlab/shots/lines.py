"""The directions in which a ball drops into a pocket, found by sending it there."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from snookerlab.common.geometry import Floats, Point, bearing
from snookerlab.common.workers import ONE_THREAD
from snookerlab.model.constants import GRAVITY
from snookerlab.model.names import CUSHIONS, POCKETS
from snookerlab.model.position import Position
from snookerlab.model.table import Table
from snookerlab.physics.batch import play_strokes
from snookerlab.physics.packing import Played, pack_strokes

DIRECTIONS = 201
_ARRIVALS = np.array([0.3, 0.8, 2.5])  # the speeds, in m/s, at which trial balls reach the pocket


class Lines(NamedTuple):
    """The range of directions, in degrees, in which a ball drops, with the best as `centre`."""

    right: float
    centre: float
    left: float


def run_to_pocket(table: Table, place: Point, pocket: str) -> float:
    mouth = table.pockets[POCKETS.index(pocket)]
    return max(math.dist(place, mouth.fall_centre) - mouth.jaws.fall_radius, 0.0)


def run_per_speed_squared(table: Table) -> float:
    """How far a struck ball slides and rolls, divided by the square of its first rolling speed."""
    return (0.48 / table.physics.sliding + 0.5 / table.physics.rolling) / GRAVITY


def cushions_beside(table: Table, pocket: str) -> int:
    """A bit mask of the two cushions that end at a pocket."""
    ends = [[end.name for end in cushion.ends] for cushion in table.cushions]
    return sum(1 << index for index, names in enumerate(ends) if pocket in names)


def cushions_leading_to(table: Table, pocket: str) -> int:
    """A bit mask of the cushions that a pot may touch: those at the pocket or along its side."""
    side = pocket.partition("_")[2]
    halves = sum(1 << n for n, name in enumerate(CUSHIONS) if name.startswith(side))
    return cushions_beside(table, pocket) | halves


def drops_directly(played: Played, table: Table, pocket: str) -> NDArray[np.bool_]:
    """Whether the white dropped in this pocket, touching only cushions that lead to it."""
    flanks = cushions_leading_to(table, pocket)
    direct = played.summary["white_cushions"] | flanks == flanks
    return direct & (played.pocket[..., 0] == POCKETS.index(pocket))


@lru_cache(maxsize=4096)
def potting_lines(
    table: Table, place: Point, pocket: str, others: tuple[tuple[str, Point], ...] = ()
) -> Lines | None:
    """The directions in which a ball at `place` drops, from a simulated fan at three paces."""
    mouth, run = table.pockets[POCKETS.index(pocket)], run_to_pocket(table, place, pocket)
    spread = math.degrees(math.atan2(mouth.jaws.width, run + 0.01))
    aims = bearing(place, mouth.on_axis(mouth.jaws.fall - 0.015))
    aims = aims + np.linspace(-spread, spread, DIRECTIONS)
    speeds = 1.4 * np.sqrt(_ARRIVALS**2 + run / run_per_speed_squared(table))
    strokes = pack_strokes(aim=aims, speed=speeds[:, None], x=place[0], y=place[1])
    played = play_strokes(Position(dict(others), table), strokes, ONE_THREAD)
    return lines_among(aims, drops_directly(played, table, pocket))


def lines_among(aims: Floats, drops: NDArray[np.bool_]) -> Lines | None:
    """The range and mean of the aims that pot, given `drops[pace, aim]`; None if none does."""
    if not drops.any():
        return None
    ever = aims[drops.any(axis=0)]
    centre = np.average(aims, weights=drops.sum(axis=0))
    step = aims[1] - aims[0]
    return Lines(float(ever[0] - step), float(centre), float(ever[-1] + step))
