"""Which pots are worth a search, judged without playing any."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from snookerlab.common.geometry import bearing, clearance, distance, heading, turned
from snookerlab.model.names import POCKETS, pocket_name
from snookerlab.model.position import Position
from snookerlab.physics.packing import ball_order
from snookerlab.physics.sighting import NEARLY_TOUCHING
from snookerlab.players.player import Player
from snookerlab.search.budgets import Budget
from snookerlab.search.look_ahead import LookAhead, with_white_at
from snookerlab.search.look_ahead_kernel import OVER_THE_POCKET
from snookerlab.shots import other_ways
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import Scene

# A plant, double or swerve needs a chance of 10%, and 70% of the best direct pot's, to be searched.
LEAST_INDIRECT, _INDIRECT_RIVAL = 0.1, 0.7
_LEAST_DIRECT = 1e-4
_FINEST_CUT = 100  # degrees, as a ball on a cushion can be potted from a little beyond square
_BY_THE_POCKET = 0.2  # m


def likely_pots(
    scene: Scene,
    player: Player,
    balls: list[str],
    budget: Budget,
    pocket: str | None = None,
    gain: Callable[[Pot], float] = lambda _: 1.0,
) -> dict[Pot, float]:
    """The pots worth searching, each with a rough chance, ranked by that chance times `gain`.

    Ordinary direct pots come first. Then come those that only simulation can judge: awkward pots
    (over a pocket, along a cushion, off a kiss), and plants, doubles and swerves.
    """
    position, names = scene.position, ball_order(scene.position)
    allowed = np.isin(POCKETS, POCKETS if pocket is None else pocket_name(pocket))
    chances = LookAhead.on(position, player, balls).every_pot(position) * allowed
    awkward = awkward_pots(position, balls) & allowed

    def direct(chosen: NDArray[np.bool_], extra: float) -> dict[Pot, float]:
        return {
            Pot(position, names[slot], POCKETS[index], scene.state): chances[slot, index] + extra
            for slot, index in np.argwhere(chosen)
        }

    plain = direct(chances >= max(0.15 * chances.max(), _LEAST_DIRECT), 0)
    doubtful = direct(
        awkward & (chances + budget.awkward_bonus > chances.max()), budget.awkward_bonus
    )
    indirect = {}
    # Skip plants, doubles and swerves if a direct pot is easy; a larger bonus raises that bar.
    for way in (
        other_ways.other_ways(scene, balls) if chances.max() < 0.7 + budget.awkward_bonus else ()
    ):
        chance = _rough_chance(way, player)
        if allowed[way.pot.pocket_index] and chance >= max(
            LEAST_INDIRECT, _INDIRECT_RIVAL * chances.max()
        ):
            indirect[way.pot] = chance
            if way.pot.swerved:  # the ball may also go in without a swerve
                doubtful.setdefault(replace(way.pot, swerved=False), chance)

    least = budget.rival * max((chance * gain(pot) for pot, chance in plain.items()), default=0)
    found: dict[Pot, float] = {}
    for pots, most in (
        (plain, budget.pots),
        (doubtful, budget.extra_pots),
        (indirect, budget.extra_pots),
    ):
        promise = {pot: chance * gain(pot) for pot, chance in pots.items() if pot not in found}
        ranked = sorted(promise, key=lambda pot: -promise[pot])
        worthy = (pot for pot in ranked if promise[pot] >= least and pot.is_possible)
        found |= {pot: float(pots[pot]) for pot in islice(worthy, most)}
    return found


def _rough_chance(way: other_ways.OtherWay, player: Player) -> float:
    # A line that is misjudged by some angle moves the contact by about that many ball radii.
    line = 0 if way.pot.direct else math.radians(player.indirect_sd) * way.pot.table.ball_radius
    delivery = math.radians(player.aim_sd) * way.distance
    scatter = math.hypot(delivery, player.sighting_sd, line, 1e-6)
    return math.erf(way.margin / (scatter * math.sqrt(2)))


def awkward_pots(position: Position, balls: list[str]) -> NDArray[np.bool_]:
    """A [ball, pocket] mask of the pots whose chance the look-up tables can get far wrong.

    Either the ball is nearly touching the white, or the white can reach it and it is over the
    pocket, along a cushion, or close enough to another ball to go in with a kiss.
    """
    table, width = position.table, 2 * position.table.ball_radius
    everything = with_white_at(position, position["white"])
    slots = np.flatnonzero(np.isin(ball_order(position), balls))
    white, place = everything[0], everything[slots, None]
    mouths = np.array([pocket.on_axis(table.ball_radius) for pocket in table.pockets])
    line = bearing(place, mouths)
    ghost = place - width * heading(line)
    near = distance(place, mouths) < OVER_THE_POCKET
    corner = np.array([pocket.jaws.kind != "middle" for pocket in table.pockets])
    along = (abs(place - mouths).min(axis=-1) < width) & corner
    in_sight = near | (abs(turned(line - bearing(white, ghost))) <= _FINEST_CUT)

    found = np.zeros((len(everything), len(POCKETS)), bool)
    ball, pocket = np.nonzero(in_sight)
    others = (np.arange(len(everything)) != slots[ball, None]) & (np.arange(len(everything)) > 0)
    to_the_ball = np.where(others, clearance(white, ghost[ball, pocket, None], everything), np.inf)
    room = np.where(others, clearance(place[ball], mouths[pocket, None], everything), np.inf)
    # Another ball near the pocket need not block the pot, which can go in off it.
    needed = np.where(distance(mouths[pocket, None], everything) < _BY_THE_POCKET, 0.3, 0.8)
    clear = (to_the_ball >= 0.5 * width).all(axis=1) & (room > needed * width).all(axis=1)
    kiss = (room < 1.6 * width).any(axis=1)
    found[slots[ball], pocket] = clear & ((near | along)[ball, pocket] | kiss)
    found[slots] |= distance(white, place) < width + NEARLY_TOUCHING
    return found
