"""What a recorded stroke was meant to do: as the record says, or else by a guess."""

from __future__ import annotations

from dataclasses import asdict
from typing import NamedTuple

import numpy as np

from snookerlab.common.geometry import bearing, turned
from snookerlab.model.names import POCKETS, kind_of
from snookerlab.physics.packing import pack_position
from snookerlab.physics.result import Result
from snookerlab.players.attempts import strokes_from
from snookerlab.players.error_model import scatter_of
from snookerlab.players.player import Player
from snookerlab.rules.entries import Stroke
from snookerlab.rules.frame import Frame, state_of
from snookerlab.search.likely_pots import chance_by_trial, likely_pots
from snookerlab.shots.indirect import SIDES, by_way_of
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import as_scene
from snookerlab.shots.stroke_words import cushions_taken

_NEAR_THE_LINE, _FINEST_CUT = 4, 75  # degrees
_NEAR_THE_AIM = 5  # times the player's scatter, which takes in most lapses
_NEARLY_ENOUGH = 0.8  # of dead weight
# A stroke near a pot was a try at it if the pot was easy, or if it was worth trying and the aim was
# this close. They are set so that the computer's safeties are not taken for pots.
_EASY, _WORTH_TRYING, _ON_THE_AIM = 0.5, 0.3, 3


class Intent(NamedTuple):
    """`kind` is "pot", "safety" or "unclear". An unclear stroke has the pot it may have been."""

    kind: str
    ball: str
    pot: Pot | None


def what_was_meant(frame: Frame, result: Result, stroke: Stroke, player: Player) -> Intent:
    """`result` is the stroke as it was played from `frame`."""
    scene, call = as_scene(frame), stroke.call
    position, named = scene.position, call.penalty.ball if call.penalty else call.nominated
    balls = [ball for ball in position if kind_of(ball) == named] or scene.balls_on

    def off_the_line(ball: str) -> float:
        return abs(turned(bearing(position["white"], position[ball]) - result.shot.aim))

    ball = result.first_hit if result.first_hit in balls else min(balls, key=off_the_line)
    if call.penalty:
        return Intent("pot", ball, Pot(position, ball, call.penalty.pocket, scene.state))
    if stroke.safety or state_of(frame).breaking_off:
        return Intent("safety", ball, None)
    pots = [Pot(position, ball, pocket, scene.state) for pocket in POCKETS]
    pots += [pot for pot in likely_pots(scene, player, balls) if pot not in pots]
    pots = [pot for pot in pots if pot.struck == ball and stroke.pocket in (None, pot.pocket)]
    if made := next((pot for pot in pots if pot.dropped(result._played)[0]), None):
        return Intent("pot", made.ball, made)
    if stroke.pocket:
        pots += [by_way_of(pots[0], side) for side in SIDES]
        possible = [pot for pot in pots if pot.is_open]
        pot = min(possible, key=lambda pot: _off_the_aim(pot, result, player), default=None)
        return Intent("pot", pot.ball if pot else ball, pot)
    pot = next((pot for pot in pots if _a_slip_away(pot, result, player)), None)
    if pot is None:
        return Intent("safety", ball, None)
    chance = chance_by_trial(pot, player)
    tempting = chance > _WORTH_TRYING or frame.on == "colour"
    clearly = chance > _EASY or (tempting and _off_the_aim(pot, result, player) < _ON_THE_AIM)
    return Intent("pot" if clearly else "unclear", pot.ball, pot)


def _a_slip_away(pot: Pot, result: Result, player: Player) -> bool:
    shot, white = result.shot, pot.position["white"]
    if not pot.is_open or abs(pot.cut(white)) > _FINEST_CUT or (pot.blockers() and not pot.swerved):
        return False
    if shot.speed < _NEARLY_ENOUGH * pot.dead_weight(white, side=shot.side, top=shot.top):
        return False
    straight_at_it = result.first_hit == pot.struck and not cushions_taken(result, before=True)
    if (
        result.contact
        and straight_at_it
        and abs(pot.cut(white) - result.contact.cut) < _NEAR_THE_LINE
    ):
        return True
    return _off_the_aim(pot, result, player) < _NEAR_THE_AIM


def _off_the_aim(pot: Pot, result: Result, player: Player) -> float:
    """How far the stroke was from the aim that pots the ball, in the player's scatters."""
    cueing = asdict(result.shot)
    aim = cueing.pop("aim")
    true = pot.sight(pot.position["white"], **cueing)["aim"]
    stroke = strokes_from(pot.position, aim=true, **cueing).reshape(1)
    scatter = np.maximum(scatter_of(player, pack_position(pot.position), stroke).aim, 1e-9)
    return (abs(turned(stroke["aim"] - aim)) / scatter).item()
