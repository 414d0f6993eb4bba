"""Which pots are worth a search."""

from __future__ import annotations

import math

import numpy as np

from snookerlab.common.errors import PotNotOnError
from snookerlab.model.names import POCKETS, pocket_name
from snookerlab.physics.packing import ball_order
from snookerlab.players.player import Player, unbiased
from snookerlab.players.samples import error_samples
from snookerlab.search.look_ahead import LookAhead, with_white_at
from snookerlab.search.position_play import Grid, PositionPlay
from snookerlab.shots import other_ways
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import Scene

_PLAIN = Grid(4, (0,), (0,))
# A plant, double or swerve is looked at unasked given this chance, and this share of the best's.
_LEAST, _RIVAL = 0.1, 0.7
_MOST_PLAYED = 3


def pot_chances(
    scene: Scene, player: Player, balls: list[str], pocket: str | None = None
) -> dict[Pot, float]:
    """The pots worth a search, likeliest first, with their rough chances."""
    position, order, player = scene.position, ball_order(scene.position), unbiased(player)
    look_ahead = LookAhead.on(position, player, balls)
    chances = look_ahead.every_pot(with_white_at(position, position["white"]))
    for ball in balls:
        # Here throw decides the ball's line, of which the tables know too little.
        if Pot(position, ball, POCKETS[0]).nearly_touching(position["white"]):
            pots = (Pot(position, ball, name, scene.state) for name in POCKETS)
            chances[order.index(ball)] = [chance_by_trial(pot, player) for pot in pots]
    wanted = POCKETS if pocket is None else [pocket_name(pocket)]
    chances *= np.isin(POCKETS, wanted)
    found = {
        Pot(position, order[ball], POCKETS[index], scene.state): float(chances[ball, index])
        for ball, index in np.argwhere(chances >= max(0.15 * chances.max(), 1e-4))
    }
    least = max(_LEAST, _RIVAL * chances.max())
    rough = {
        glimpse.pot: _rough_chance(glimpse, player)
        for look in (other_ways.plants, other_ways.doubles, other_ways.swerves)
        for glimpse in look(scene, balls)
        if glimpse.pot.pocket in wanted
    }
    for pot in sorted(rough, key=lambda pot: -rough[pot])[:_MOST_PLAYED]:
        if rough[pot] >= least and (chance := chance_by_trial(pot, player)) >= least:
            found[pot] = chance
    return dict(sorted(found.items(), key=lambda item: -item[1]))


def _rough_chance(glimpse: other_ways.Glimpse, player: Player) -> float:
    scatter = math.hypot(math.radians(player.aim_sd) * glimpse.distance, player.sighting_sd, 1e-6)
    return math.erf(glimpse.margin / (scatter * math.sqrt(2)))


def chance_by_trial(pot: Pot, player: Player) -> float:
    """With the best of a few simple strokes."""
    try:
        pot.check()
    except PotNotOnError:
        return 0.0
    play = PositionPlay(pot, player, None)
    strokes = play.candidates(np.array([pot.position["white"]]), _PLAIN, fastest=2.5)[0]
    return float(play.chance(strokes, error_samples(32, 0)).max())


def likely_pots(
    scene: Scene, player: Player, balls: list[str], pocket: str | None = None
) -> list[Pot]:
    return list(pot_chances(scene, player, balls, pocket))
