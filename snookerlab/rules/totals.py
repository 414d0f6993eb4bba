"""A break entered as its total, and what it must have left on the table."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from snookerlab.common.checks import one_of, whole_number
from snookerlab.common.errors import SnookerError
from snookerlab.common.text import counted
from snookerlab.model.names import COLOURS, ball_name
from snookerlab.rules import frame_count
from snookerlab.rules.entries import Total, check_in_play
from snookerlab.rules.rule_sets import SINUCA, value_of
from snookerlab.rules.state import State

ENDINGS = ("miss", "safety", "more")
# The assumed mean and standard deviation of the value of the colour potted after a red.
_USUAL_COLOUR, _SPREAD = 5.4, 1.6
_DRIFT = 4  # earlier guesses at the reds left are usually out by no more than this

_Left = tuple[int, tuple[str, ...]]  # the number of reds, and the colours


class _Way(NamedTuple):
    oddness: float
    reds: int
    colours: tuple[str, ...]
    on_a_colour: bool
    pots: int


def checked_total(state: State, points: object, leaving: object, then: object) -> Total:
    check_in_play(state)
    if state.lots_open or state.breaking_off:
        raise SnookerError("Enter the lots, or Sinuca's break-off, before any break.")
    points, then = whole_number(points, "A break", 0, 200), one_of(then, ENDINGS, "ending")
    left = None if leaving is None else _left(state, leaving)
    find = _sinuca_ways if state.book == SINUCA else _snooker_ways
    ways = sorted(find(state, points, left))
    if not ways:
        leaves = "" if leaving is None else f" and leave {_leaving_words(*left or (0, ()))}"
        raise SnookerError(
            f"No break can be {points} from {_leaving_words(state.reds, state.colours)}{leaves}."
        )
    guessed = len({way[1:3] for way in ways}) > 1
    if guessed:  # the balls left are uncertain, so prefer an answer in which the frame goes on
        ways = [way for way in ways if way.reds or len(way.colours) > 1] or ways
    _, reds, colours, on_a_colour, pots = ways[0]
    return Total(points, reds, colours, on_a_colour, pots, guessed, then)


def _left(state: State, leaving: object) -> _Left:
    colours = COLOURS if state.count_is_a_guess else state.colours
    if not isinstance(leaving, str):
        return whole_number(leaving, "leaving (the reds left)", 0, state.pack), colours
    if leaving.strip().lower() == "nothing":
        return 0, ()
    on = one_of(ball_name(leaving), COLOURS, "colour that is on")
    return 0, tuple(colour for colour in colours if value_of(colour) >= value_of(on))


def _leaving_words(reds: int, colours: tuple[str, ...]) -> str:
    return counted(reds, "red") if reds else f"the {colours[0]} on" if colours else "nothing"


def _snooker_ways(state: State, points: int, left: _Left | None) -> list[_Way]:
    """List the sequences of pots that could score `points` and leave the balls `left`.

    It tries the simplest first: no reds potted together, and little change to an estimated count of
    the reds.
    """
    drifts = (_DRIFT, state.pack) if state.count_is_a_guess else (0,)
    for together, drift in product(range(state.pack + 1), drifts):
        ways = list(_ways(state, points, together, drift))
        if ways := [way for way in ways if left in (None, (way.reds, way.colours))]:
            break
    return ways


def _ways(state: State, points: int, together: int, drift: int) -> Iterator[_Way]:
    for reds in range(max(state.reds - drift, 0), min(state.reds + drift, state.pack) + 1):
        # If the balls left were only estimated, colours thought potted may still be there. A total
        # of 0 only corrects the count, so it may also find more colours gone.
        from_each = [COLOURS[first:] for first in range(1 if points else len(COLOURS))]
        for colours in {state.colours, *(from_each if drift else ())}:
            doubt = abs(reds - state.reds) + abs(len(colours) - len(state.colours))
            if not (reds and drift) or colours == COLOURS:
                for way in _ways_from(replace(state, reds=reds, colours=colours), points, together):
                    yield way._replace(oddness=way.oddness + 2 * doubt)


def _ways_from(state: State, points: int, together: int) -> Iterator[_Way]:
    """Yield each way for one break to score `points`, with the balls that it leaves.

    `together` reds dropped in the same stroke as another red, so earned no colour of their own.
    """
    values, due = [value_of(colour) for colour in state.colours], int(state.on_a_colour)
    for free, reds in product(range(1 + state.free_ball), range(state.reds + 1)):
        red_strokes = reds + free - together if state.reds else 0
        if together and red_strokes < 1:
            continue
        extra = free * (1 if state.reds else values[0])
        earned = due + red_strokes if values else due
        for taken in range(max(earned - 1, 0), earned + 1):
            on_the_colours = (reds, taken) == (state.reds, earned)
            for cleared in range(len(values) + 1 if on_the_colours else 1):
                rest = points - extra - reds - sum(values[:cleared])
                if taken * min(values, default=0) <= rest <= taken * max(values, default=0):
                    odd = (rest - _USUAL_COLOUR * taken) ** 2 / (_SPREAD**2 * max(taken, 1))
                    pots = free + reds - together + taken + cleared
                    left = state.colours[cleared:]
                    yield _Way(odd, state.reds - reds, left, taken < earned, pots)


def _sinuca_ways(state: State, points: int, left: _Left | None) -> list[_Way]:
    if left is None:
        raise SnookerError('A Sinuca total does not say which ball is on. Add leaving="blue", say.')
    gone = [value_of(colour) for colour in state.colours if colour not in left[1]]
    gone += [1] * (state.reds - left[0])
    most = min(frame_count.points_left(state)[state.striker], sum(gone) + 14 * len(gone) + 7)
    pots = len(gone) + round((points - sum(gone)) / _USUAL_COLOUR)
    return (
        [_Way(0, *left, False, pots)]
        if left[0] <= state.reds and sum(gone) <= points <= most
        else []
    )


def guess_words(total: Total) -> str:
    left = _leaving_words(total.reds, total.colours)
    return f"That is taken to leave {left}; say what is left to put it right."
