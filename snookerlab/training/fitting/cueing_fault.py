"""Tells whether a player's pots miss to one side through their aim or through unintended side.

It uses the test "up and down the spots": the white is played along the spots to the top cushion,
and any side makes it come back off line.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import stats

from snookerlab.analysis.potting.aim_or_side import comes_back
from snookerlab.common.errors import SnookerError, errors_named_after, quoted
from snookerlab.common.units import metres
from snookerlab.model.table import Table
from snookerlab.players.error_model import SQUIRT
from snookerlab.players.player import Player
from snookerlab.training.fitting.posterior import LEVEL
from snookerlab.training.routines import Routine, find_routine

Range = tuple[float, float, float]  # a figure, and the ends of its range
_MOST_RETURNS = 1000


def returns_among(counts: object, table: Table) -> tuple[object, list[float]]:
    """Split the results of the "up and down the spots" test from the rest of `counts`.

    Returns the rest, and how many metres right of the brown spot the white came back each time.
    """
    if not isinstance(counts, Mapping):
        return counts, []
    spots = Routine.preset("up and down the spots")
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


def parted(lean: Range | None, returns: list[float], player: Player, table: Table) -> list[Range]:
    """The player's steady error of aim (degrees) and unintended side, each as (value, low, high).

    `lean` is their combined effect, which is all that pots show. `returns` separates them: it holds
    how far right the white came back each time it was played up and down the spots.
    """
    line, low, high = lean or (0.0, -player.aim_sd, player.aim_sd)
    by_aim = comes_back(table, aim=0.1) / 0.1
    by_side = comes_back(table, side=0.05) / 0.05 - by_aim * SQUIRT
    side = float(np.mean(returns) - by_aim * line) / by_side
    spread = max(float(np.std(returns)) / abs(by_side), player.tip_sd)
    doubt = float(stats.norm.ppf(0.5 + LEVEL / 2) * spread / len(returns) ** 0.5)
    aim, aim_doubt = line - SQUIRT * side, float(np.hypot((high - low) / 2, SQUIRT * doubt))
    return [(aim, aim - aim_doubt, aim + aim_doubt), (side, side - doubt, side + doubt)]
