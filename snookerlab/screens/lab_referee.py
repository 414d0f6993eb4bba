"""Applies the rules to a stroke in the shot lab: nominations before it, and the ruling after."""

from __future__ import annotations

from dataclasses import asdict

from snookerlab.common.text import capital
from snookerlab.model.ball_words import ball_words
from snookerlab.model.names import COLOURS, kind_of
from snookerlab.physics.result import Result, simulate
from snookerlab.rules.frame import Frame, position_of, snapshots_of
from snookerlab.screens.card import on_words, short_call
from snookerlab.screens.lab_state import LabState
from snookerlab.screens.messages import Message, guide_message, places
from snookerlab.screens.standing import (
    ANY_BALL,
    RESPOTTED,
    Standing,
)
from snookerlab.search.meant import pot_meant

PotNames = tuple[str, str] | None  # a ball and a pocket


def penalty_called(lab: LabState, pot: PotNames) -> Message | None:
    """The ball and pocket to declare if this pot is a penalty shot, or else None.

    In Sinuca (Brazilian snooker), a penalty shot is a declared attempt at a ball that is not on.
    """
    if lab.standing.rules != "sinuca" or not pot or lab.standing.allows(pot[0]):
        return None
    called = {"ball": kind_of(pot[0]), "pocket": pot[1]}
    return called if lab.standing.frame(lab.position).penalty_shot else None


def nominated_ball(lab: LabState) -> str | None:
    frame, ball = lab.frame, lab.stroke.nominated
    naming = frame and (frame.on == "colour" or frame.free_ball)
    return ball if naming and ball in lab.position else None


def played_on(lab: LabState, pot: PotNames, result: Result) -> tuple[LabState, str]:
    """The shot lab's state after the stroke is played, and the referee's call in words."""
    standing = lab.standing
    if len(lab.position) == 1:
        return lab._replace(position=result.final) if "white" in result.final else lab, ""
    before, named = standing.frame(lab.position, result.first_hit), nominated_ball(lab)
    if before.free_ball and not named and result.first_hit in COLOURS:
        named = result.first_hit
    after = before.play(result.shot, penalty=penalty_called(lab, pot), nominated=named)
    if standing.on == RESPOTTED:
        run = standing.current_break + 1 if after.ruling and after.ruling.points else 0
        call = f"Potted and re-spotted: {run} in a row." if run else "That ends the run."
        standing = standing._replace(current_break=run)
    else:
        call, standing = short_call(after, *snapshots_of(after)[-2:]), Standing.of(after)
    return lab._replace(position=position_of(after), standing=standing), call


def lab_guide(lab: LabState, dragging: bool) -> Message:
    """The current stroke's ball paths to draw, its pot, and whether its first hit is legal."""
    position, standing, stroke = lab[:3]
    result, pot = simulate(position, lab.shot), stroke.pot if stroke.pot_on(position) else None
    if not (stroke.follow and pot) and (guess := pot_meant(result)):
        pot = guess.ball, guess.pocket
    hit, words = result.first_hit, "" if dragging else result.words
    fair = hit is not None and (standing.allows(hit) or bool(penalty_called(lab, pot)))
    if hit and not fair:
        words = f"{capital(ball_words(position, hit))} is not on."
    drawn_for = {"shot": asdict(lab.shot), "balls": places(position)}
    return guide_message(result) | {"pot": pot, "fair": fair, "words": words, "for": drawn_for}


def standing_words(standing: Standing, frame: Frame | None) -> str:
    if frame is None:
        return ""
    if standing.on == RESPOTTED:
        return "Practice: a colour is on, and comes back"
    return f"{frame.striker_name} may play any ball" if standing.on == ANY_BALL else on_words(frame)
