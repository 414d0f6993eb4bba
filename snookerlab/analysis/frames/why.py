"""Says in a sentence what a stroke is for, from what it changes in the chance of the frame."""

from __future__ import annotations

import numpy as np

from snookerlab.common.geometry import Floats, distance
from snookerlab.common.text import capital, counted, listed
from snookerlab.common.units import distance_words
from snookerlab.model.names import COLOURS, REDS, kind_of
from snookerlab.physics.packing import ball_order
from snookerlab.rules import frame_count
from snookerlab.rules.state import State
from snookerlab.search.look_ahead import reply_to
from snookerlab.search.options import is_a_shot_to_nothing
from snookerlab.search.pricing import PricedStroke
from snookerlab.search.value.reasons import Reasons, reasons_for
from snookerlab.shots.naming import packed_reds
from snookerlab.shots.stroke_words import chance_words, cover_words

_ATTEMPTS = 256  # the most that are looked at
_MATTERS = 0.025  # a share of the stake; a smaller effect is not worth a word
_OFTEN, _USUALLY = 0.25, 0.6  # a snooker that is laid less often than the first is not mentioned
_NO_POT, _ON_A_BALL = 0.25, 0.4  # the chances below which there is no real pot, for each purpose
_TIGHT, _FAR = 0.15, 0.4  # metres from a cushion, and a share of the table's length


def why_words(stroke: PricedStroke) -> str:
    after, finals = _as_meant(stroke)
    if after.over or after.lots_open:
        won = after.winner == stroke.attempts.value.state.striker
        return f"It {'ties' if not after.over else 'wins' if won else 'loses'} the frame."
    reasons = reasons_for(stroke.attempts.value, after, finals)
    purposes = _of_a_pot(stroke, after, finals) if stroke.pot else _of_a_safety(stroke, reasons)
    good = [(gain, name) for name, gain in reasons.moved.items() if gain > _MATTERS]
    if good:
        moved = _moved_words(stroke, max(good)[1])
        purposes.insert(0 if stroke.pot else len(purposes), moved)
    said = f"It {listed(purposes[:3] or ['hits the ball on'])}"
    if stroke.pot and reasons.stranded and min(reasons.stranded.values()) < -3 * _MATTERS:
        colour = min(reasons.stranded, key=reasons.stranded.__getitem__)
        if reasons.moved.get(colour, 0) <= _MATTERS:
            said += f", but leaves the {colour} tied up"
    return f"{capital(said)}."


def _as_meant(stroke: PricedStroke) -> tuple[State, Floats]:
    """The state after the stroke when it comes off, and the balls' places in such attempts."""
    attempts = stroke.attempts
    wanted = stroke.comes_off if stroke.comes_off.any() else ~stroke.comes_off
    after, which = max(attempts.outcomes(wanted), key=lambda outcome: outcome[1].sum())
    return after, attempts.played.final[wanted][which][:_ATTEMPTS]


def _of_a_pot(stroke: PricedStroke, after: State, finals: Floats) -> list[str]:
    value, said = stroke.attempts.value, []
    if after.striker != value.state.striker:
        return ["does not pot the ball"]
    if frame_count.shortfall(after) and not frame_count.shortfall(value.state):
        ahead = frame_count.trailer(after) != after.striker
        said.append(f"leaves {'the opponent' if ahead else 'you'} needing snookers")
    elif (needed := frame_count.snookers_for_the_striker(after)) and not after.reds:
        return [f"takes the points and keeps the table, with {counted(needed, 'snooker')} to get"]
    following = value.turn(after).look_ahead.after(finals)
    if (chance := following["chance"].mean()) > _ON_A_BALL:
        kinds = [
            kind_of(ball_order(stroke.position)[slot]) for slot in following["ball"] if slot > 0
        ]
        kind = max(dict.fromkeys(kinds), key=kinds.count)
        ball = "a red" if kind == "red" and after.reds > 1 else f"the {kind}"
        said.append(f"gets on {ball} for {chance_words(chance)}")
    if is_a_shot_to_nothing(stroke):
        said.append("takes the white safe in case of a miss")
    return said or ["takes the points, with no easy ball to follow"]


def _of_a_safety(stroke: PricedStroke, reasons: Reasons) -> list[str]:
    """The troubles that the stroke does leave, those that count for most first."""
    table, true = stroke.position.table, {}
    whites = stroke.stops["white"]
    gaps = np.minimum(whites, (table.width, table.length) - whites).min(axis=1)
    if stroke.snooker > _OFTEN:
        how_often = "usually" if stroke.snooker > _USUALLY else "often"
        true["snooker"] = f"{how_often} lays a snooker{cover_words(stroke.result)}"
    if len(gaps) and np.median(gaps) < _TIGHT:
        true["cushion"] = "cramps the cueing against a cushion"
    if stroke.distance > _FAR * table.length:
        true["distance"] = (
            f"puts {distance_words(stroke.distance)} between the white and the ball on"
        )
    if stroke.leaves < _NO_POT:
        true["no pot"] = "leaves no pot worth trying"
    ranked = sorted(true, key=lambda name: -reasons.white.get(name, 0))
    worth_a_word = ranked[:1] + [n for n in ranked[1:2] if reasons.white.get(n, 0) > _MATTERS]
    return [true[name] for name in worth_a_word] or [f"leaves {chance_words(stroke.leaves)}"]


def _moved_words(stroke: PricedStroke, name: str) -> str:
    """What moving a colour, or the reds, does for the striker."""
    position, result = stroke.position, stroke.result
    if name in COLOURS and stroke.pot:
        return f"brings the {name} into play"
    if stroke.pot:
        packed = sum(result.distance(red) > 0.05 for red in packed_reds(position))
        return "opens the pack" if packed > 2 else "frees a red"
    reply = reply_to(position, stroke.attempts.players[1])
    on = [ball for ball, weight in zip(ball_order(position), reply.weights, strict=True) if weight]
    ball = f"the {name if name in COLOURS else 'red'}"
    if name in COLOURS and name not in on:
        return f"moves {ball} to where it suits you"
    moved = [b for b in on if b in result.final and distance(position[b], result.final[b]) > 0.05]
    several = len(moved) > 1 and moved[0] in REDS
    return "moves the reds out of reach" if several else f"sends {ball} safe"
