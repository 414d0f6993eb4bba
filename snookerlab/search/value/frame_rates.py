"""How often things happen in a frame, for any player on any table.

`benchmarks/fit_frames.py` counts them in computer play at each preset standard, and writes
frame_rates.json. Any other player's rates are interpolated, by how well they pot.

A position's "grade" is how its best pot ranks among pots from random positions. It means the same
lie of the balls to everyone, so rates counted between equals serve for unequal players.
"""

import json
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import interpolate, stats

from snookerlab.common.geometry import Floats
from snookerlab.model.position import Position
from snookerlab.model.table import Table
from snookerlab.players.player import Player
from snookerlab.search.look_ahead import LookAhead

RATES_FILE = Path(__file__).with_suffix(".json")

# Pots are classed from 1 (hardest) to 8 (easiest) by these quantiles of the chance of a random pot.
# Class 0 is no pot, and 9 is a snooker.
RANKS = np.array([0.3, 0.55, 0.72, 0.84, 0.91, 0.955, 0.985, 1.0])
GRADES = len(RANKS) + 1
SAFETY, MISS, ESCAPE, FOUL, POT = range(5)  # indices for the kind of stroke just played
COLOUR, MANY_REDS, FEW_REDS, ONE_BALL, LAST_BALLS = range(5)  # indices for the balls on next


def phase_of(reds: int, colours: int) -> int:
    """Classify the balls left. The last three have their own class, as they offer few snookers."""
    if reds > 1:
        return MANY_REDS if reds >= 5 else FEW_REDS
    return ONE_BALL if reds + colours > 3 else LAST_BALLS


class Rates(NamedTuple):
    skill: Any  # the player's mean chance of the best pot, with two balls placed at random
    chances: Floats  # their chance of a pot in each class of difficulty ("grade"), hardest first
    leaves: Floats  # how often each grade of pot is left, by [kind of stroke, ball on, grade]
    fouls: Floats  # how often a safety, miss or escape is a foul, by [kind of stroke, ball on]
    potting: Floats  # by ball on, the pots really made over those that the look-up tables predict
    colours: Floats  # how often each colour is the one potted after a red
    follows: Floats  # how well each colour leads to the next red, relative to the average
    any_colour: Floats  # how often the easiest colour is of each difficulty as a visit starts


@lru_cache(maxsize=64)
def graded(table: Table, player: Player) -> tuple[float, Floats]:
    """The player's mean pot chance over random positions, and that chance at each of RANKS.

    The second result starts with an extra 0, for a position with no pot.
    """
    radius = table.ball_radius
    shares = stats.qmc.Sobol(4, rng=0).random_base2(11).reshape(-1, 2, 2)
    places = radius + shares * (table.width - 2 * radius, table.length - 2 * radius)
    places = places[np.hypot(*(places[:, 0] - places[:, 1]).T) > 3 * radius]
    look_ahead = LookAhead.on(Position({"black": "spot"}, table), player, ["black"])
    chances = look_ahead.after(places)["chance"]
    return float(chances.mean()), np.r_[0, np.quantile(chances[chances > 0], RANKS)]


@lru_cache(maxsize=1)
def _counted() -> dict[str, Floats]:
    found = json.loads(RATES_FILE.read_text(encoding="utf-8"))
    return {name: np.array(by_standard) for name, by_standard in found.items()}


def rates_for(table: Table, player: Player) -> Rates:
    (skill, chances), counted = graded(table, player), _counted()
    within = np.clip(skill, counted["skill"][0], counted["skill"][-1])
    between: dict[str, Any] = {
        name: interpolate.make_interp_spline(counted["skill"], values, k=1)(within)
        for name, values in counted.items()
    }
    for name in ("leaves", "colours", "any_colour"):  # the file's figures are rounded
        between[name] /= between[name].sum(axis=-1, keepdims=True)
    between["follows"] /= between["follows"] @ between["colours"]
    return Rates(**between, chances=chances)._replace(skill=skill)
