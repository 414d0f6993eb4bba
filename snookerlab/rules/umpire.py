"""One simulated stroke, turned into an entry for the record and the position that it leaves."""

import math
from collections.abc import Collection, Iterable
from dataclasses import replace

import numpy as np

from snookerlab.common.geometry import Floats
from snookerlab.model.names import COLOURS, kind_of
from snookerlab.model.position import TOUCHING, Position
from snookerlab.physics.result import Result, played_of
from snookerlab.rules import frame_count, sightlines, spotting
from snookerlab.rules.assess import Facts, Verdict, snooker_behind_free_ball_is_foul
from snookerlab.rules.entries import Call, Stroke
from snookerlab.rules.next_state import after_stroke
from snookerlab.rules.rule_sets import SINUCA, WPBSA, kinds_in, value_of
from snookerlab.rules.state import State
from snookerlab.rules.stroke_facts import judge_played

# Spacing in metres of the places tried for a white in hand: inside the D, and round its edge. The
# edge gets more, since any clear line from inside the D also crosses it.
_D_STEP, _D_EDGE_STEP = 0.02, 0.0005


def kinds_on(state: State) -> tuple[str, ...]:
    """Return the colours that are on, such as ("red",), ignoring any free ball or penalty shot."""
    if state.over or state.lowest is None:
        return ()
    return state.colours if state.on_a_colour else (state.lowest,)


def balls_on(state: State, balls: Iterable[str]) -> list[str]:
    """Return those of `balls` that may be struck first, free balls included."""
    kinds = kinds_on(state) + (state.colours if state.free_ball else ())
    return [ball for ball in balls if kind_of(ball) in kinds]


def on_and_others(position: Position, kinds: Collection[str]) -> tuple[Floats, Floats]:
    objects = {ball: place for ball, place in position.items() if ball != "white"}
    places = np.reshape(list(objects.values()), (-1, 2))
    on = np.array([kind_of(ball) in kinds for ball in objects], bool)
    return places[on], places[~on]


def touching_balls(state: State, position: Position | None) -> list[str]:
    """Return the balls touching the white. Only WPBSA has a touching-ball rule; otherwise []."""
    if state.book != WPBSA or state.over or position is None:
        return []
    white, reach = position["white"], 2 * position.table.ball_radius + TOUCHING
    return [b for b, at in position.items() if b != "white" and math.dist(white, at) < reach]


def counts_as_struck(state: State, call: Call, touching: str) -> bool:
    """Whether playing away from this touching ball counts as striking the ball on."""
    return kind_of(touching) == (call.nominated or state.on)


def is_snookered(state: State, position: Position) -> bool:
    """Whether the white is snookered; if it is in hand, from every place in the D."""
    whites = np.array([position["white"]])
    balls = (*on_and_others(position, kinds_on(state)), position.table.ball_radius)
    if not sightlines.snookered(whites, *balls)[0]:
        return False
    if state.in_hand:
        whites = spotting.d_points(position.table, _D_STEP, _D_EDGE_STEP)
        whites = whites[position.has_room(whites)]
    return bool(sightlines.snookered(whites, *balls).all())


def umpired(state: State, result: Result, call: Call) -> tuple[Stroke, Position]:
    start = result.position
    played = played_of(result)
    facts, verdict = judge_played(state, start, played, call, aim=np.array(result.shot.aim))
    stroke = _as_entered(result, call, facts)
    after = after_stroke(state, stroke, verdict).state
    position = _left_by(state, after, result)
    # After a fair stroke with a free ball, `snookered` means "behind the free ball" and has been
    # worked out already, so it must not be overwritten.
    settled = snooker_behind_free_ball_is_foul(state) and verdict.free_ball and not verdict.foul
    if not (settled or after.over or after.breaking_off):
        stroke = replace(stroke, snookered=is_snookered(after, position))
    if state.book == WPBSA and not verdict.made_contact:
        # Recomputed now that `snookered` is known, as a free ball adds to the points left.
        after = after_stroke(state, stroke, verdict).state
        stroke = _with_miss_called(state, after, start, stroke, verdict)
    return stroke, position


def _as_entered(result: Result, call: Call, facts: Facts) -> Stroke:
    struck = tuple(map(kind_of, result.first_hits))
    deemed = kinds_in(int(facts.hit))
    nominated = kinds_in(int(facts.nominated))
    pushed = bool(facts.offence)
    only_red = sum(kind_of(ball) == "red" for ball in result.potted) == 1
    return Stroke(
        hit=struck if set(struck) == set(deemed) else deemed,
        potted=tuple(map(kind_of, result.potted)),
        pockets=tuple(
            (kind_of(b) if only_red else b, pocket) for b, pocket in result.potted.items()
        ),
        call=call._replace(nominated=nominated[0] if nominated else None),
        snookered=bool(facts.snookered),
        foul="push" if pushed else None,
        involved=max((k for k in struck if value_of(k) <= facts.offence), key=value_of)
        if pushed
        else None,
        shot=result.shot,
        white=result.position["white"],
    )


def _left_by(state: State, after: State, result: Result) -> Position:
    """The balls as they lie once the referee has spotted what comes back."""
    if after.breaking_off:
        return spotting.rack(state.book, state.pack, result.position.table)
    position = result.final
    if after.lots_open:
        position = Position({}, position.table)
    returning = [colour for colour in COLOURS if after.has(colour) and colour not in position]
    if state.book == SINUCA and after.reds:
        returning += [ball for ball in result.potted if kind_of(ball) == "red"]
    if returning:
        position = spotting.respotted(position, returning)
    return spotting.with_white_in_hand(position) if after.in_hand else position


def _with_miss_called(
    state: State, after: State, start: Position, stroke: Stroke, verdict: Verdict
) -> Stroke:
    """Return the stroke with `miss` set, judged only by what the white had a clear line to."""
    kinds = kinds_in(int(verdict.target)) if stroke.call.nominated else kinds_on(state)
    view = (np.array(start["white"]), *on_and_others(start, kinds))
    full_ball = sightlines.full_ball_is_open(*view, start.table)
    in_view = bool(sightlines.can_reach(*view, start.table.ball_radius))
    # A first miss is not called if a side needs snookers, or the foul ends or ties the frame.
    withheld = (
        frame_count.shortfall(state)
        or frame_count.shortfall(after)
        or after.over
        or after.lots_open
    )
    miss = (state.misses > 0 and full_ball) or (not withheld and in_view)
    return replace(stroke, miss=miss, full_ball=full_ball if miss else None)
