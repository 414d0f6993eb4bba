"""Works out the points left to each side, and who needs snookers."""

import math

from snookerlab.common.text import counted
from snookerlab.rules.order_of_play import Lineup
from snookerlab.rules.rule_sets import GREATEST_PENALTY, LEAST_PENALTY, SINUCA, value_of
from snookerlab.rules.state import State


def points_left(state: State) -> tuple[int, int]:
    """Return the most that sides 0 and 1 could each score by clearing the table."""
    if state.over:
        return 0, 0
    values = [value_of(colour) for colour in state.colours]
    best = max(values, default=0)
    # Count the extra pots of the highest colour: one after each red, or in Sinuca, two for every
    # ball but the last (a called penalty shot before it and a bonus colour after it).
    spotted = 2 * (state.reds + len(values) - 1) if state.book == SINUCA else state.reds
    either = state.reds + sum(values) + best * spotted
    striker = either + _striker_only(state, best)
    return (either, striker) if state.striker else (striker, either)


def _striker_only(state: State, best: int) -> int:
    """Return how many more points the striker can clear than a player starting a new visit.

    The difference comes from a colour or free ball now due, and is negative straight after a Sinuca
    penalty pot. `best` is the value of the highest colour.
    """
    if state.on_a_colour:
        return best
    if state.owes_free_shot:
        return -best
    if state.free_ball and any(colour != state.on for colour in state.colours):
        return 1 + best if state.reds else value_of(state.colours[0])
    return 0


def trailer(state: State) -> int:
    """The side that is behind; if they are level, the striker's."""
    first, second = state.scores
    return state.striker if first == second else int(second < first)


def shortfall(state: State) -> int:
    """How far behind the trailing side would still be after a clearance."""
    gap = abs(state.scores[0] - state.scores[1])
    return 0 if state.over else max(gap - points_left(state)[trailer(state)], 0)


def beyond_help(state: State) -> bool:
    """Whether snookers cannot help: except in Sinuca, a foul on the last black ends the frame."""
    return shortfall(state) > 0 and state.black_alone and state.book != SINUCA


def snookers_needed(state: State) -> int:
    """How many of the cheapest fouls the trailing side needs in order to tie."""
    if beyond_help(state):
        return 0
    cheapest = max(value_of(state.lowest or "red"), LEAST_PENALTY)
    return math.ceil(shortfall(state) / (GREATEST_PENALTY if state.book == SINUCA else cheapest))


def snookers_for_the_striker(state: State) -> int:
    return snookers_needed(state) if trailer(state) == state.striker else 0


def left_words(state: State, lineup: Lineup) -> str:
    """The points left in words, such as "27 left" or "34 left for Home and 27 for Away"."""
    left, me, other = points_left(state), state.striker, 1 - state.striker
    if left[me] == left[other]:
        return f"{left[me]} left"
    return f"{left[me]} left for {lineup.sides[me]} and {left[other]} for {lineup.sides[other]}"


def needs_words(state: State, lineup: Lineup) -> str:
    """Words such as "Away needs two snookers"; empty while a clearance would do."""
    if not shortfall(state):
        return ""
    if beyond_help(state):
        return f"{lineup.sides[trailer(state)]} cannot catch up with only the black left"
    needed = "foul" if state.black_alone else "snooker"  # there is no ball to hide behind
    return f"{lineup.does(trailer(state), 'need')} {counted(snookers_needed(state), needed)}"
