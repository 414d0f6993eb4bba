"""A stroke that was seen on a real table, entered with the position that it left."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from snookerlab.common.geometry import distance
from snookerlab.model.names import COLOURS, REDS, kind_of
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.rules import spotting
from snookerlab.rules.assess import assess
from snookerlab.rules.entries import checked_stroke, with_intent
from snookerlab.rules.frame import Frame, position_of, snapshots_of, start_of, state_of
from snookerlab.rules.next_state import after_stroke
from snookerlab.rules.snapshots import after_a_stroke
from snookerlab.rules.state import State
from snookerlab.rules.umpire import is_snookered


def after_a_seen_stroke(
    frame: Frame,
    hit: str | None,
    potted: Mapping[str, str],
    shot: Shot | None,
    pocket: str | None,
    stopped: Position,
    then: Position | None,
) -> Frame:
    """The frame after a stroke that is judged by what was seen, whatever its `shot` would do.

    `pocket` is the one that it was meant for. `stopped` has the balls as they came to rest, and
    `then` as they were for the next stroke, if that is known.
    """
    state, snapshots = state_of(frame), snapshots_of(frame)
    free_ball = hit if state.free_ball and hit and kind_of(hit) != "red" else None
    stroke = checked_stroke(
        state, hit=hit, potted=list(potted), pockets=potted or None, nominated=free_ball
    )
    after = after_stroke(state, stroke, assess(state, stroke.facts)).state
    left = _as_the_rules_have_it(after, stopped if then is None else then, stopped)
    stroke = replace(
        with_intent(stroke, pocket if shot else None, False),
        seen=True,
        shot=shot,
        white=position_of(frame)["white"] if shot else None,
        snookered=not (after.over or free_ball) and is_snookered(after, left),
    )
    start = start_of(frame)
    return Frame(start, (*snapshots, after_a_stroke(start, snapshots[-1], stroke, left)))


def _as_the_rules_have_it(state: State, seen: Position, earlier: Position) -> Position:
    """The balls that were seen, less any that are down, and with any that must be on the table."""
    reds = [ball for ball in seen if ball in REDS][: state.reds]
    kept = {*reds, *state.colours, "white"}
    position = Position({ball: seen[ball] for ball in seen if ball in kept}, seen.table)
    spare = [name for name in REDS if name not in position][: state.reds - len(reds)]
    for name in spare:
        places = [
            earlier[b] for b in earlier if b in REDS and position.has_room(earlier[b], ball=name)
        ]
        position = (
            position.with_balls(**{name: places[0]})
            if places
            else spotting.respotted(position, [name])
        )
    unspotted = [ball for ball in COLOURS if ball in state.colours and ball not in position]
    position = spotting.respotted(position, unspotted)
    if "white" not in position:
        return spotting.with_white_in_hand(position)
    if state.in_hand and not spotting.in_the_d(position.table, position["white"]):
        inside = spotting.d_points(position.table, 0.01, 0.005)
        inside = inside[position.has_room(inside)]
        return position.with_balls(white=inside[np.argmin(distance(inside, position["white"]))])
    return position
