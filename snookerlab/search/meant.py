"""Guessing what a recorded stroke was meant to do."""

from __future__ import annotations

from dataclasses import asdict

from snookerlab.common.geometry import bearing, turned
from snookerlab.model.names import POCKETS, kind_of
from snookerlab.physics.packing import pack_position
from snookerlab.physics.result import Result
from snookerlab.players.attempts import strokes_from
from snookerlab.players.error_model import scatter_of
from snookerlab.players.player import Player
from snookerlab.rules.entries import Call
from snookerlab.rules.frame import Frame, state_of
from snookerlab.search.likely_pots import likely_pots
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import as_scene
from snookerlab.shots.stroke_words import cushions_taken

_NEAR_THE_LINE, _FINEST_CUT = 4, 75  # degrees
_NEAR_THE_AIM = 5  # times the player's scatter, which takes in most lapses
_NEARLY_ENOUGH = 0.8  # of dead weight


def what_was_meant(
    frame: Frame, result: Result, call: Call, player: Player
) -> tuple[str, Pot | None]:
    """The ball played at, and the pot if the stroke made one or was only a slip away from it."""
    scene, shot = as_scene(frame), result.shot
    position, named = scene.position, call.penalty.ball if call.penalty else call.nominated
    balls = [ball for ball in position if kind_of(ball) == named] or scene.balls_on

    def off_the_line(ball: str) -> float:
        return abs(turned(bearing(position["white"], position[ball]) - shot.aim))

    ball = result.first_hit if result.first_hit in balls else min(balls, key=off_the_line)
    if call.penalty:
        return ball, Pot(position, ball, call.penalty.pocket, scene.state)
    if state_of(frame).breaking_off:
        return ball, None
    pots = [Pot(position, ball, pocket, scene.state) for pocket in POCKETS]
    pots += [pot for pot in likely_pots(scene, player, balls) if pot not in pots]
    pots = [pot for pot in pots if pot.struck == ball]
    if made := next((pot for pot in pots if pot.dropped(result._played)[0]), None):
        return made.ball, made
    near = (pot for pot in pots if _a_slip_away(pot, result, player))
    return next(((pot.ball, pot) for pot in near), (ball, None))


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
    cueing = asdict(shot)
    aim = cueing.pop("aim")
    stroke = strokes_from(pot.position, aim=pot.sight(white, **cueing)["aim"], **cueing).reshape(1)
    scatter = scatter_of(player, pack_position(pot.position), stroke)
    return bool(abs(turned(stroke["aim"] - aim)) < _NEAR_THE_AIM * scatter.aim)
