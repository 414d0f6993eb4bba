"""Decides whether strokes are fouls, and what they score or concede. It works on arrays."""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from snookerlab.rules.rule_sets import (
    BREAK_OFF_TRIES,
    GREATEST_PENALTY,
    LEAST_PENALTY,
    RED,
    SINUCA,
    WHITE,
    WPBSA,
    mask_of,
)
from snookerlab.rules.state import State

# Look-up tables indexed by a bit mask of balls, in which bit n is the ball worth n. They give the
# highest value in the mask, and the mask itself if it is exactly one colour (otherwise 0).
HIGHEST_VALUE = np.array([max(mask.bit_length() - 1, 0) for mask in range(256)], np.int8)
_SINGLE_COLOUR = np.array([m * (m > RED and m.bit_count() == 1) for m in range(256)], np.uint8)


class Fault(IntEnum):
    """What was wrong with a stroke. Of several, the first here is the one that is called."""

    NONE = 0
    OFFENCE = 1
    NO_CONTACT = 2
    NOT_NOMINATED = 3
    WRONG_BALL_FIRST = 4
    WRONG_BALL_POTTED = 5
    IN_OFF = 6
    PENALTY_MISSED = 7
    BEHIND_FREE_BALL = 8
    POTTED_AT_BREAK_OFF = 9
    SNOOKER_AT_BREAK_OFF = 10


class Facts(NamedTuple):
    """What was declared and what happened in a stroke. Balls are bit masks: bit n is worth n."""

    hit: Any
    potted: Any
    reds_potted: Any
    nominated: Any = 0
    penalty_ball: int = 0
    in_called_pocket: Any = False
    snookered: Any = False  # with a free ball, only a snooker behind that ball counts
    offence: Any = 0  # the least penalty for a foul such as a push or a jump shot; 0 if none


class Verdict(NamedTuple):
    fault: NDArray[np.int8]
    foul: NDArray[np.bool_]
    points: NDArray[np.int16]
    conceded: NDArray[np.int16]
    keeps_table: NDArray[np.bool_]
    target: NDArray[np.uint8]  # the ball that had to be struck first, as a bit mask; 0 if none
    free_ball: NDArray[np.uint8]
    made_contact: NDArray[np.bool_]


def assess(state: State, facts: Facts) -> Verdict:
    hit, potted, nominated = (
        np.asarray(m, np.uint8) for m in (facts.hit, facts.potted, facts.nominated)
    )
    on, free = _ball_on(state, facts.penalty_ball, hit, nominated)
    target, allowed = np.where(free > 0, free, on), on | free
    wrongly_hit, wrongly_potted = hit & ~allowed, potted & ~(allowed | WHITE)
    made_contact = (hit & target > 0) & (wrongly_hit == 0)
    down = potted & allowed > 0
    snookered = np.asarray(facts.snookered)

    faults = {
        Fault.OFFENCE: np.asarray(facts.offence) > 0,
        Fault.NO_CONTACT: hit == 0,
        Fault.NOT_NOMINATED: on == 0,
        Fault.WRONG_BALL_FIRST: ~made_contact,
        Fault.WRONG_BALL_POTTED: wrongly_potted > 0,
        Fault.IN_OFF: potted & WHITE > 0,
    }
    if facts.penalty_ball:
        faults[Fault.PENALTY_MISSED] = ~(down & facts.in_called_pocket)
    if snooker_behind_free_ball_is_foul(state):
        faults[Fault.BEHIND_FREE_BALL] = (free > 0) & ~down & snookered
    if state.breaking_off:
        faults |= {Fault.POTTED_AT_BREAK_OFF: down, Fault.SNOOKER_AT_BREAK_OFF: snookered}
    fault = np.zeros((), np.int8)
    for kind, found in reversed(faults.items()):
        fault = np.where(found, np.int8(kind), fault)
    failed = fault != Fault.NONE

    # On reds, a potted free ball adds 1 to the reds potted. On a colour, the value is scored once
    # even if both the free ball and the colour drop.
    earned = np.where(on == RED, facts.reds_potted + (potted & free > 0), HIGHEST_VALUE[on] * down)
    points = np.where(failed, 0, earned).astype(np.int16)
    penalty = np.maximum(HIGHEST_VALUE[on | wrongly_hit | wrongly_potted], facts.offence).clip(
        LEAST_PENALTY
    )
    penalty = np.where((on == 0) | (state.book == SINUCA), GREATEST_PENALTY, penalty)
    retaken = failed & (state.breaking_off and state.failed_break_offs != BREAK_OFF_TRIES - 1)
    foul = failed & ~retaken
    conceded = (penalty * foul).astype(np.int16)
    return Verdict(
        fault, foul, points, conceded, (points > 0) | retaken, target, free, made_contact
    )


def snooker_behind_free_ball_is_foul(state: State) -> bool:
    """Whether snookering behind the free ball is now a foul: in WPBSA, with 3+ balls left."""
    return state.book == WPBSA and state.free_ball and state.reds + len(state.colours) > 2


def _ball_on(
    state: State, penalty_ball: int, hit: NDArray[np.uint8], nominated: NDArray[np.uint8]
) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Return the ball on and the free ball, as bit masks (0 for none).

    If the striker has a choice and nominated nothing, a single colour struck first is the choice.
    """
    no_ball = np.zeros((), np.uint8)
    if penalty_ball:
        return np.array(penalty_ball, np.uint8), no_ball
    if state.on_a_colour:
        return np.where(nominated > 0, nominated, _SINGLE_COLOUR[hit]), no_ball
    on = np.array(mask_of([state.lowest or "red"]), np.uint8)
    if not state.free_ball:
        return on, no_ball
    return on, np.where(nominated > 0, nominated & ~on, _SINGLE_COLOUR[hit & ~on])
