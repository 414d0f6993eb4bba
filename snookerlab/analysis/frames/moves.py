"""Turns a stroke that the search found into a `Move`, with a name and a description."""

from __future__ import annotations

from snookerlab.common.text import capital, counted
from snookerlab.model.ball_words import ball_words
from snookerlab.rules.umpire import is_snookered
from snookerlab.search.options import is_a_shot_to_nothing
from snookerlab.search.pricing import PricedStroke
from snookerlab.shots.move import Move
from snookerlab.shots.routes import cushions_taken
from snookerlab.shots.stroke_words import (
    aiming_point,
    contact_words,
    finish_words,
    is_a_swerve,
    strike_words,
    stroke_words,
)

CHOICE_WORDS = {
    "play_again": "Make the opponent play again.",
    "replace": "Have the balls replaced.",
    "claim": "Claim the frame.",
}


def kind_of_stroke(stroke: PricedStroke) -> str:
    """One of "pot", "plant", "double", "safety" and "escape"."""
    state = stroke.intent.scene.state
    assert state
    if stroke.pot or stroke.played_away:
        return stroke.pot.kind if stroke.pot else "safety"
    if cushions_taken(stroke.result, before=True) and stroke.works_as_meant:
        return "escape"
    # A swerve, or a stroke that fouls even without error, is an escape only from a snooker.
    if is_a_swerve(stroke.shot) or not stroke.works_as_meant:
        return "escape" if is_snookered(state, stroke.position) else "safety"
    return "safety"


def _is_a_last_resort(stroke: PricedStroke) -> bool:
    return not stroke.pot and stroke.foul > 0.5 and not stroke.works_as_meant


def purpose_words(stroke: PricedStroke, *, chosen_by_hand: bool = False) -> str:
    """What the stroke is for, in words such as "Safety off the pink"."""
    state, ball = stroke.intent.scene.state, ball_words(stroke.position, stroke.ball)
    route = cushions_taken(stroke.result, before=True)
    if stroke.pot:
        said = stroke.pot.words
        said = f"shot to nothing, {said}" if is_a_shot_to_nothing(stroke) else said
        said = f"penalty shot, {said}" if stroke.call.penalty else said
    elif stroke.played_away:
        said = f"touching ball: play away from {ball}"
    elif not chosen_by_hand and _is_a_last_resort(stroke):
        said = f"no way to {ball} was found, so a foul is all but certain"
    elif route and stroke.result.contact:
        said = f"escape to {ball}, off {counted(len(route), 'cushion')}"
    else:
        said = f"{'escape to' if kind_of_stroke(stroke) == 'escape' else 'safety off'} {ball}"
    free = state and state.free_ball and stroke.call.nominated not in (None, state.on)
    return capital(f"{said}, as the free ball" if free else said)


def playing_words(stroke: PricedStroke) -> str:
    """How to play the stroke: the contact or the aim, the cueing, and where the balls should go."""
    result, table = stroke.result, stroke.position.table
    if _is_a_last_resort(stroke):
        return f"Play towards it, hard enough to reach it: {strike_words(stroke.shot, table)}."
    how = stroke_words(result, away=stroke.played_away)
    if stroke.played_away or not result.contact:
        how = f"Aim at {aiming_point(result)[1]}. {how}"
    elif not stroke.pot and cushions_taken(result, before=True):
        how = f"Aim at {aiming_point(result)[1]}. {capital(strike_words(stroke.shot, table))}."
    elif not stroke.pot:
        how = f"Hit it {contact_words(result)}. {how}"
    return f"{how} {finish_words(result)}".rstrip()


def move_for(stroke: PricedStroke) -> Move:
    nominated, penalty = stroke.call
    return Move(
        stroke.shot,
        nominated,
        penalty and penalty._asdict(),
        stroke.position["white"] if stroke.in_hand else None,
        pocket=stroke.pot.pocket if stroke.pot else None,
        words=f"{purpose_words(stroke)}. {playing_words(stroke)}",
        safety=stroke.pot is None,
    )
