"""The seven pots by which tables are compared."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

from snookerlab.common.errors import PotNotOnError, SnookerError
from snookerlab.common.units import INCH
from snookerlab.common.workers import ALL_CORES
from snookerlab.model.cuts import cut_like
from snookerlab.model.outline import kind_of_pocket
from snookerlab.model.position import Position
from snookerlab.model.table import Table
from snookerlab.model.vocabulary import CONTACTS, cut_for
from snookerlab.players.player import Player, unbiased
from snookerlab.shots.chance import chance_by_aim
from snookerlab.shots.described_pot import white_for
from snookerlab.shots.pot import Pot

STANDARD_DISTANCE = 18 * INCH  # from the white to the ball, on a full-size table
_FIRM_STROKE = 4.0  # m/s


def standard_shots(table: Table) -> dict[str, tuple[Pot, float | None]]:
    """The standard pots by name, each with its fixed speed, or None to use the best speed."""
    scale, radius = table.length / Table().length, table.ball_radius

    def shot(place: Any, pocket: str, cut: float, away: float) -> Pot:
        pot = Pot(Position({"red1": place}, table), "red1", pocket)
        whites = white_for(pot, [cut, -cut], away * scale)
        return replace(pot, position=pot.position.with_balls(white=whites[whites[:, 1].argmin()]))

    spots, cut = table.spots, cut_for(CONTACTS["three-quarter"])
    on_the_cushion = shot(
        (0.7 * table.width, table.length - radius - 0.005), "top_right", cut, STANDARD_DISTANCE
    )
    return {
        "black off its spot": (shot(spots["black"], "top_right", cut, STANDARD_DISTANCE), None),
        "pink off its spot": (shot(spots["pink"], "top_right", cut, STANDARD_DISTANCE), None),
        "pink to the middle": (shot(spots["pink"], "middle_right", cut, STANDARD_DISTANCE), None),
        "blue off its spot": (shot(spots["blue"], "middle_right", cut, STANDARD_DISTANCE), None),
        "long red": (shot((0.7 * table.width, 0.7 * table.length), "top_right", 0, 1.8), None),
        "along the cushion": (on_the_cushion, None),
        "along the cushion, at pace": (on_the_cushion, _FIRM_STROKE),
    }


def _best_chance(pot: Pot, speed: float | None, player: Player, seed: int) -> float:
    white = pot.position["white"]
    speeds = (
        np.array([speed]) if speed else float(pot.dead_weight(white)) * np.geomspace(1.1, 1.7, 5)
    )
    ends = pot.sight(white, np.array(pot.lines)[:, None], speed=speeds)["aim"]
    aims = np.linspace(ends.min(), ends.max(), 121)
    chances = [
        chance_by_aim(pot, who, speeds, aims, seed, ALL_CORES, scan=32, halvings=6)
        for who in dict.fromkeys([unbiased(player), player])
    ]
    return float(chances[-1].flat[chances[0].argmax()])


def _shots_on(table: Table) -> dict[str, tuple[Pot, float | None]]:
    try:
        return standard_shots(table)
    except PotNotOnError as closed:
        raise SnookerError(
            f"The {table.name} table cannot take the standard shots. {closed}"
        ) from None


def standard_chances(table: Table, player: Player, seed: int) -> dict[str, float]:
    """The chance of each standard shot: the mean over the pockets of its kind, if they differ."""
    chances = dict.fromkeys(_shots_on(cut_like(table)), 0.0)
    for jaws, count in Counter(pocket.jaws for pocket in table.pockets).items():
        share = count / sum(pocket.jaws.kind == jaws.kind for pocket in table.pockets)
        for name, (pot, speed) in _shots_on(cut_like(table, jaws)).items():
            if kind_of_pocket(pot.pocket) == jaws.kind:
                chances[name] += share * _best_chance(pot, speed, player, seed)
    return chances
