"""Tells whether a player's pots miss to one side through their aim or through unintended side.

It uses the test "up and down the spots": the white is played along the spots to the top cushion,
and any side makes it come back off line.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from scipy import stats

from snookerlab.analysis.potting.aim_or_side import UP_AND_DOWN_PACE, comes_back
from snookerlab.common.errors import SnookerError, errors_named_after, quoted
from snookerlab.common.units import metres
from snookerlab.model.pace import pace_scale
from snookerlab.model.table import Table
from snookerlab.players.error_model import SQUIRT, growth
from snookerlab.players.player import Player
from snookerlab.training.fitting.counts import SPOTS
from snookerlab.training.fitting.posterior import LEVEL
from snookerlab.training.routines import Routine, find_routine

Range = tuple[float, float, float]  # a figure, and the ends of its range
_MOST_RETURNS = 1000


class Returns(NamedTuple):
    """How many metres right of the brown spot the white comes back on average, and how surely."""

    mean: float
    error: float


def returns_among(counts: object, table: Table) -> tuple[object, list[float]]:
    """Split the results of the "up and down the spots" test from the rest of `counts`.

    Returns the rest, and how many metres right of the brown spot the white came back each time.
    """
    if not isinstance(counts, Mapping):
        return counts, []
    spots = Routine.preset(SPOTS)
    keys = [key for key in counts if isinstance(key, str) and find_routine(key, [spots])]
    returns: list[float] = []
    for key in keys:
        with errors_named_after(spots.name):
            given = counts[key].split(",") if isinstance(counts[key], str) else counts[key]
            if not isinstance(given, list | np.ndarray) or not 0 < len(given) <= _MOST_RETURNS:
                raise SnookerError(
                    f'list where the white came back, as in ["3 in left", "1 in right", 0], not '
                    f"{quoted(given)}."
                )
            returns += [_to_the_right(each, table) for each in given]
    if keys and len(keys) == len(counts):
        raise SnookerError('Give some pots as well, such as "long blues": (3, 10, 6, 1).')
    return {key: value for key, value in counts.items() if key not in keys}, returns


def _to_the_right(given: Any, table: Table) -> float:
    said = re.fullmatch(r"(.*?) *(?:to the )?(left|right) *", str(given)[:80].lower())
    size = metres(said[1] if said else given, "A return", ball=2 * table.ball_radius)
    if abs(size) > table.width / 2:
        raise SnookerError(
            f'{quoted(given)} is off the table. Give metres, or text as "3 in left".'
        )
    return -size if said and said[2] == "left" else size


@lru_cache(maxsize=16)
def _metres_for_each(table: Table) -> tuple[float, float]:
    """How far right the white comes back for each degree of aim, and each unit of side."""
    return comes_back(table, aim=0.1) / 0.1, comes_back(table, side=0.05) / 0.05


def usual_returns(player: Player, table: Table) -> Any:
    """The normal distribution of how far right of the brown spot this player's white comes back."""
    by_aim, by_side = _metres_for_each(table)
    scatter = np.hypot(by_aim * player.aim_sd, by_side * player.tip_sd)
    scatter *= growth(player, UP_AND_DOWN_PACE * pace_scale(table), 0)
    return stats.norm(by_aim * player.aim_bias + by_side * player.side_bias, max(scatter, 1e-6))


def measured(returns: list[float], player: Player, table: Table) -> Returns:
    spread = max(float(np.std(returns)), usual_returns(player, table).std())
    return Returns(float(np.mean(returns)), spread / len(returns) ** 0.5)


def counted_by_side(left: float, hit: float, right: float, table: Table) -> Returns:
    """The returns that explain how many missed to each side, if they are normally distributed.

    The two shares fix the mean and the scatter. Half a try is added to each count, so that none
    is nought.
    """
    counts, width = np.array([left, hit, right]) + 0.5, 2 * table.ball_radius
    low, high = stats.norm.ppf(np.cumsum(counts)[:2] / counts.sum())
    scatter = 2 * width / (high - low)
    # Counting by side loses about a third of what measuring would tell.
    return Returns(float(-scatter * (low + high) / 2), float(scatter * (1.5 / counts.sum()) ** 0.5))


def parted(lean: Range | None, returns: Returns, player: Player, table: Table) -> list[Range]:
    """The player's steady error of aim (degrees) and unintended side, each as (value, low, high).

    `lean` is their combined effect, which is all that pots show. `returns` separates them.
    """
    line, low, high = lean or (0.0, -player.aim_sd, player.aim_sd)
    by_aim, by_side = _metres_for_each(table)
    by_side -= by_aim * SQUIRT
    side = (returns.mean - by_aim * line) / by_side
    doubt = float(stats.norm.ppf(0.5 + LEVEL / 2) * returns.error / abs(by_side))
    aim, aim_doubt = line - SQUIRT * side, float(np.hypot((high - low) / 2, SQUIRT * doubt))
    return [(aim, aim - aim_doubt, aim + aim_doubt), (side, side - doubt, side + doubt)]
