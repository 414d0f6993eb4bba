"""The three rule sets, and the values of the balls."""

from collections.abc import Iterable
from typing import NamedTuple

from snookerlab.common.checks import one_of
from snookerlab.model.names import COLOURS, kind_of

# A ball's index in KINDS is its value. A set of balls is a bit mask, with bit n for the ball worth
# n.
KINDS = ("white", "red", *COLOURS)
WHITE, RED = 1, 2
LEAST_PENALTY, GREATEST_PENALTY = 4, 7
BREAK_OFF_TRIES = 3  # attempts that a Sinuca player has at a legal break-off
MISSES_THAT_LOSE = 3  # misses from one position, with a full-ball hit open, that lose the frame
STROKE_CAPS = {6: 240, 10: 320, 15: 420}  # the most strokes in a club frame, by number of reds


class RuleBook(NamedTuple):
    name: str
    title: str
    table: str  # the name of the preset table that is used by default
    packs: tuple[int, ...]  # the numbers of reds allowed; the first is the default


CLUB = RuleBook("club", "club snooker", "hall", (6, 10, 15))
WPBSA = RuleBook("wpbsa", "WPBSA snooker", "match", (15, 10, 6))
SINUCA = RuleBook("sinuca", "Sinuca Brasileira", "sinuca", (1,))
_BOOKS = {book.name: book for book in (CLUB, WPBSA, SINUCA)}


class Offence(NamedTuple):
    """A foul in how a stroke is made, such as a push or a jump shot.

    It costs the highest of `least`, the value of the ball on and that of any ball involved.
    """

    words: str
    least: int = LEAST_PENALTY
    involves_a_ball: bool = False
    needs_no_stroke: bool = False  # it can be made while preparing to play


OFFENCES = {
    "jump": Offence("a jump shot"),
    "double_hit": Offence("the white was struck twice"),
    "feet": Offence("both feet were off the floor"),
    "out_of_turn": Offence("playing out of turn"),
    "outside_d": Offence("playing from outside the D"),
    "push": Offence("a push stroke", involves_a_ball=True),
    "touch": Offence("a ball was touched", involves_a_ball=True, needs_no_stroke=True),
    "moving": Offence("playing before the balls had stopped", involves_a_ball=True),
    "off_table": Offence("a ball was forced off the table", involves_a_ball=True),
    "two_reds": Offence("playing at reds in successive strokes", GREATEST_PENALTY),
    "no_nomination": Offence("failing to nominate when asked", GREATEST_PENALTY),
    "wrong_cue_ball": Offence("cueing a ball other than the white", GREATEST_PENALTY),
    "measuring": Offence("measuring with an object", GREATEST_PENALTY, needs_no_stroke=True),
    "using_a_ball": Offence(
        "using a ball that is off the table", GREATEST_PENALTY, needs_no_stroke=True
    ),
}


def rule_book(name: object) -> RuleBook:
    return _BOOKS[one_of(name, _BOOKS, "rule set")]


def value_of(ball: str) -> int:
    return KINDS.index(kind_of(ball))


def mask_of(balls: Iterable[str]) -> int:
    return sum({1 << value_of(ball) for ball in balls})


def kinds_in(mask: int) -> tuple[str, ...]:
    return tuple(kind for value, kind in enumerate(KINDS) if mask >> value & 1)
