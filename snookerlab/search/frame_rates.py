"""How often things happen in a frame, for any player on any table.

`benchmarks/fit_frames.py` counts them in self-play at each preset's standard, and writes
frame_rates.json. Any other player's rates are interpolated, by how well they pot.

What a stroke leaves is graded by where its best pot ranks among pots at random. A grade means the
same lie of the balls to everyone, so rates counted between equals serve for unequal players.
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

# The quantiles of pot chance that define grades 1 to 8. Grade 0 is no pot, and 9 is a snooker.
RANKS = np.array([0.3, 0.55, 0.72, 0.84, 0.91, 0.955, 0.985, 1.0])
GRADES = len(RANKS) + 1
SAFETY, MISS, ESCAPE, FOUL, POT = range(5)  # what the stroke was
COLOUR, MANY_REDS, FEW_REDS, ONE_BALL, LAST_BALLS = range(5)  # what is on after it


def phase_of(reds: int, colours: int) -> int:
    """The phase of the frame. The last three balls are apart, as they offer few snookers."""
    if reds > 1:
        return MANY_REDS if reds >= 5 else FEW_REDS
    return ONE_BALL if reds + colours > 3 else LAST_BALLS


class Rates(NamedTuple):
    skill: Any  # the player's mean chance of the best pot, with two balls placed at random
    chances: Floats  # their chance of a pot of each grade
    leaves: Floats  # [stroke, on, grade]: how often the stroke leaves a pot of each grade
    fouls: Floats  # [stroke, on]: how often a safety, a miss or an escape is a foul
    potting: Floats  # [on]: pots made, as a share of the chance looked up for a simple stroke
    colours: Floats  # how often each colour is the one potted after a red
    follows: Floats  # how well each colour leads to the next red, relative to the average
    any_colour: Floats  # [grade]: the easiest colour as a visit opens, for a Sinuca penalty shot
    crowding: Any  # the share of a break that is lost for each red short of three in the open
    distance: Any  # how much more of the stake a safety gives up, for each metre to the ball on
    usual_distance: Any


@lru_cache(maxsize=64)
def graded(table: Table, player: Player) -> tuple[float, Floats]:
    """The player's `skill` and `chances` on this table."""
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
