"""Which pots are worth a search."""

from __future__ import annotations

import math
from functools import lru_cache
from itertools import product

import numpy as np

from snookerlab.common.errors import PotNotOnError
from snookerlab.common.geometry import Floats, bearing, clearance, distance, heading, turned
from snookerlab.model.names import POCKETS, pocket_name
from snookerlab.physics.packing import Records, ball_order
from snookerlab.players.attempts import strokes_from
from snookerlab.players.player import Player, unbiased
from snookerlab.players.samples import error_samples
from snookerlab.search.look_ahead import LookAhead, with_white_at
from snookerlab.search.look_ahead_kernel import OVER_THE_POCKET
from snookerlab.search.position_play import Grid, PositionPlay
from snookerlab.shots import other_ways
from snookerlab.shots.pace import FULL_POWER
from snookerlab.shots.pot import COMFORTABLE, Pot
from snookerlab.shots.scene import Scene

_PLAIN = Grid(4, (0,), (0,))
# The simple strokes: plain ball, stun or top, each at a comfortable pace and a firmer one.
_TOPS, _PACES = np.array([0, -0.5, 0.7]), COMFORTABLE * np.array([[1], [1.5]])
_TABLES_ERROR = 0.5  # the most by which the tables are taken to underrate an awkward pot
_FINEST_CUT = 100  # degrees, as a ball on a cushion can be potted from a little beyond square
_BY_THE_POCKET = 0.2  # m
# A plant, double or swerve is looked at unasked given this chance, and this share of the best's.
_LEAST, _RIVAL = 0.1, 0.7
_MOST_PLAYED = 3


def direct_chances(scene: Scene, player: Player, balls: list[str]) -> Floats:
    """[ball, pocket]: the chance of each direct pot where the balls now lie.

    The look-up tables are right on average, but can be far out for one awkward pot. So any such
    pot that might be the best is played out.
    """
    position = scene.position
    look_ahead = LookAhead.on(position, player, balls)
    chances = look_ahead.every_pot(with_white_at(position, position["white"]))
    contending = chances + _TABLES_ERROR > chances.max()
    for ball, (index, pocket) in product(balls, enumerate(POCKETS)):
        pot = Pot(position, ball, pocket, scene.state)
        # From very close, throw decides the ball's line, and the tables may have it wholly wrong.
        close = pot.nearly_touching(position["white"])
        if close or (contending[pot.slot, index] and _is_awkward(pot)):
            chances[pot.slot, index] = chance_by_trial(pot, player)
    return chances


def _is_awkward(pot: Pot) -> bool:
    """Whether it is in sight, and over the pocket, along a cushion or may go in with a kiss."""
    position, table, (x, y) = pot.position, pot.table, pot.place
    white, reach = position["white"], 2 * table.ball_radius
    mouth = table.pockets[pot.pocket_index].on_axis(table.ball_radius)
    line = bearing(pot.place, mouth)
    ghost = pot.place - reach * heading(line)
    near = math.dist(pot.place, mouth) < OVER_THE_POCKET
    if not near and abs(turned(line - bearing(white, ghost))) > _FINEST_CUT:
        return False
    places = [at for ball, at in position.items() if ball not in ("white", pot.ball)]
    others = np.reshape(places, (-1, 2))
    if (clearance(white, ghost, others) < 0.5 * reach).any():
        return False
    # A ball close by the pocket can be struck quite thickly and still let the pot in.
    least = np.where(distance(mouth, others) < _BY_THE_POCKET, 0.3, 0.8) * reach
    room = clearance(pot.place, mouth, others)
    along = min(abs(x - mouth[0]), abs(y - mouth[1])) < reach and "middle" not in pot.pocket
    return bool((room > least).all() and (near or along or (room < 1.6 * reach).any()))


def pot_chances(
    scene: Scene, player: Player, balls: list[str], pocket: str | None = None
) -> dict[Pot, float]:
    """The pots worth a search, likeliest first, with their rough chances."""
    position, order, player = scene.position, ball_order(scene.position), unbiased(player)
    chances = direct_chances(scene, player, balls)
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


@lru_cache(maxsize=256)
def chance_by_trial(pot: Pot, player: Player) -> float:
    """With the best of a few simple strokes."""
    try:
        pot.check()
    except PotNotOnError:
        return 0.0
    in_mind = PositionPlay(pot, unbiased(player), None)
    strokes = _simple_strokes(in_mind)
    best = strokes[[in_mind.chance(strokes, error_samples(128, 0)).argmax()]]
    return min(float(PositionPlay(pot, player, None).chance(best, error_samples(256, 1))[0]), 1)


def _simple_strokes(play: PositionPlay) -> Records:
    pot, white = play.pot, np.array(play.pot.position["white"])
    if pot.swerved or not pot.direct:
        return play.candidates(white[None], _PLAIN, fastest=2.5)[0]
    speeds = np.minimum(_PACES * pot.dead_weight(white, top=_TOPS[:, None]), FULL_POWER)
    raised = pot.least_elevation(white, top=_TOPS)
    strokes = strokes_from(pot.position, aim=0, speed=speeds, top=_TOPS, elevation=raised).ravel()
    return play.centred(strokes, pot.made, scan=24, halvings=2)


def likely_pots(
    scene: Scene, player: Player, balls: list[str], pocket: str | None = None
) -> list[Pot]:
    return list(pot_chances(scene, player, balls, pocket))
