"""Works out whether a played stroke was a try at a pot or a safety, if the record does not say."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from snookerlab.common.geometry import bearing, turned
from snookerlab.model.names import POCKETS, kind_of
from snookerlab.model.shot import Shot
from snookerlab.physics.packing import pack_position
from snookerlab.physics.result import Result, played_of
from snookerlab.players.error_model import scatter_of
from snookerlab.players.player import Player
from snookerlab.rules.entries import Stroke
from snookerlab.rules.frame import Frame, state_of
from snookerlab.rules.state import State
from snookerlab.search.simple_pots import simple_chance
from snookerlab.search.strokes import as_strokes, cueing_of
from snookerlab.shots.indirect import SIDES, as_meant, by_way_of
from snookerlab.shots.pot import Pot
from snookerlab.shots.routes import cushions_taken
from snookerlab.shots.scene import as_scene

_AT_A_POCKET = 12  # a ball sent within this many degrees of a pocket may have been meant for it
_NEAR_THE_LINE, _FINEST_CUT = 4, 75  # degrees
_NEAR_THE_AIM = 5  # a miss within this many standard deviations of the potting aim is near
_NEARLY_ENOUGH = 0.8  # a try at a pot has at least this share of the pace that the pot needs
# A near miss counts as a try at the pot if its chance was over _EASY, or if it was over
# _WORTH_TRYING and the aim was within _ON_THE_AIM standard deviations. Otherwise it is unclear.
_EASY, _WORTH_TRYING, _ON_THE_AIM = 0.5, 0.3, 3
_NO_FLUKE = 0.1  # a plant or double that drops counts as intended if its chance was over this


class Meant(NamedTuple):
    """What a played stroke was for: `kind` is "pot", "safety" or "unclear".

    For an unclear stroke, `pot` is the pot that the player may have been trying.
    """

    kind: str
    ball: str
    pot: Pot | None


def pot_meant(result: Result, state: State | None = None, ball: str | None = None) -> Pot | None:
    """The pot that a stroke makes, or else the one that it sends a ball towards, if there is one.

    `ball` is the ball that it was played at, for a stroke that may have missed it altogether.
    """
    position, ball = result.position, ball or result.first_hit
    for potted in sorted(set(result.potted) - {"white"}, key=lambda each: (each != ball, each)):
        pot = Pot(position, potted, result.potted[potted], state)
        return as_meant(pot, played_of(result))
    return _pot_aimed_at(result, state, ball) if ball else None


def _pot_aimed_at(result: Result, state: State | None, ball: str) -> Pot | None:
    position, table = result.position, result.position.table
    white, place, pockets = position["white"], position[ball], table.pockets
    if result.contact and result.contact.ball == ball:
        line, widest = bearing(result.contact.ghost, place), _AT_A_POCKET
    else:  # the white missed the ball, so take it as a try at the thinnest cut on that side
        passed = np.sign(turned(bearing(white, place) - result.shot.aim))
        line, widest = result.shot.aim + _FINEST_CUT * passed, 3 * _AT_A_POCKET
    off = abs(turned(bearing(place, [pocket.fall_centre for pocket in pockets]) - line))
    return Pot(position, ball, POCKETS[off.argmin()], state) if off.min() < widest else None


def what_was_meant(frame: Frame, result: Result, stroke: Stroke, player: Player) -> Meant:
    """Decide whether `result`, a stroke played from `frame`, was meant as a pot or a safety."""
    scene, call = as_scene(frame), stroke.call
    position, named = scene.position, call.penalty.ball if call.penalty else call.nominated
    balls = [ball for ball in position if kind_of(ball) == named] or scene.balls_on

    def off_the_line(ball: str) -> float:
        return abs(turned(bearing(position["white"], position[ball]) - result.shot.aim))

    ball = result.first_hit if result.first_hit in balls else min(balls, key=off_the_line)
    if call.penalty:
        return Meant("pot", ball, Pot(position, ball, call.penalty.pocket, scene.state))
    if stroke.safety or state_of(frame).breaking_off:
        return Meant("safety", ball, None)
    pot = pot_meant(result, scene.state, ball)
    if pot and pot.ball in result.potted:
        as_named = pot.struck == ball and stroke.pocket in (None, pot.pocket)
        straight_in = pot.direct and pot.route == Pot(position, ball, pot.pocket).route
        if as_named and (stroke.pocket or straight_in or simple_chance(pot, player) > _NO_FLUKE):
            return Meant("pot", pot.ball, pot)
        pot = _pot_aimed_at(result, scene.state, ball)  # what went in was a fluke
    if stroke.pocket:
        pot = _way_to(Pot(position, ball, stroke.pocket, scene.state), balls, result, player)
        return Meant("pot", pot.ball if pot else ball, pot)
    if pot is None or not _is_a_near_miss(pot, result, player):
        return Meant("safety", ball, None)
    chance = simple_chance(pot, player)
    tempting = chance > _WORTH_TRYING or frame.on == "colour"
    clearly = chance > _EASY or (tempting and _off_the_aim(pot, result, player) < _ON_THE_AIM)
    return Meant("pot" if clearly else "unclear", pot.ball, pot)


def _way_to(direct: Pot, balls: list[str], result: Result, player: Player) -> Pot | None:
    """Of the direct pot, doubles and plants into one pocket, the easiest that suits the aim."""
    position, struck, pocket = direct.position, direct.ball, direct.pocket
    moved = [ball for ball in balls if ball != struck and result.distance(ball)]
    ways = [direct, *(by_way_of(direct, side) for side in SIDES)]
    ways += [by_way_of(Pot(position, ball, pocket, direct.state), struck) for ball in moved]
    possible = [pot for pot in ways if pot.is_open]
    if not possible:
        return None
    # A miss often strays on to the line of some hard double, so the nearest aim is not enough.
    nearest = min(possible, key=lambda pot: _degrees_off(pot, result.shot))
    near = [pot for pot in possible if _off_the_aim(pot, result, player) < _NEAR_THE_AIM]
    return max([nearest, *near], key=lambda pot: simple_chance(pot, player))


def _is_a_near_miss(pot: Pot, result: Result, player: Player) -> bool:
    shot, white, contact = result.shot, pot.position["white"], result.contact
    if not pot.is_open or abs(pot.cut(white)) > _FINEST_CUT or pot.blockers():
        return False
    if shot.speed < _NEARLY_ENOUGH * pot.dead_weight(white, side=shot.side, top=shot.top):
        return False
    direct = contact and contact.ball == pot.struck and not cushions_taken(result, before=True)
    if contact and direct and abs(pot.cut(white) - contact.cut) < _NEAR_THE_LINE:
        return True
    return _off_the_aim(pot, result, player) < _NEAR_THE_AIM


def _off_the_aim(pot: Pot, result: Result, player: Player) -> float:
    """How far the stroke was from the aim that pots the ball, in standard deviations of aim."""
    stroke = as_strokes(pot.position, result.shot)
    stroke["aim"] = pot.sight(pot.position["white"], **cueing_of(stroke))["aim"]
    scatter = np.maximum(scatter_of(player, pack_position(pot.position), stroke).aim, 1e-9)
    return (_degrees_off(pot, result.shot) / scatter).item()


def _degrees_off(pot: Pot, shot: Shot) -> float:
    true = pot.sight(pot.position["white"], **cueing_of(as_strokes(pot.position, shot)))["aim"]
    return abs(turned(true - shot.aim)).item()
