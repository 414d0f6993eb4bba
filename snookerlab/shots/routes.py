"""The white's route in a stroke, and whether two strokes differ."""

import math

import numpy as np

from snookerlab.model.names import POCKETS
from snookerlab.physics.result import Result

FULL_BALL = 7  # degrees; a smaller cut counts as a full-ball contact, neither left nor right


def _side_of(off: str) -> str:
    """A cushion as players name it: the two halves of a side are one cushion."""
    return "jaw" if off in POCKETS else off.split("_")[0]


def cushions_taken(result: Result, *, before: bool = False) -> tuple[str, ...]:
    """The cushions that the white hits after its first contact with a ball, or `before` it."""
    contact = result.contact.time if result.contact else math.inf
    return tuple(_side_of(b.off) for b in result.bounces if (b.time < contact) == before)


def cannons(result: Result) -> list[str]:
    """The other balls that the white goes on to strike."""
    return [ball for ball in result.struck if ball != result.first_hit]


def look_alike(one: Result, other: Result) -> bool:
    """Whether a coach would call two strokes the same.

    They must reach the same side of the same ball in the same way. Then it is enough that they are
    cued alike, or that the white goes on by the same route with the same kind of spin.
    """
    a, b = one.shot, other.shot
    apart = math.hypot(
        math.log(a.speed / b.speed) / 0.2, (a.top - b.top) / 0.25, (a.side - b.side) / 0.35
    )
    return _way_there(one) == _way_there(other) and (apart < 1 or _way_on(one) == _way_on(other))


def _way_there(result: Result) -> object:
    cut = result.contact.cut if result.contact else 0
    side = np.sign(cut) if abs(cut) > FULL_BALL else 0
    return result.first_hit, side, cushions_taken(result, before=True)


def _way_on(result: Result) -> object:
    screw_stun_or_roll = np.digitize(result.contact.roll if result.contact else 1, (-0.2, 0.6))
    return screw_stun_or_roll, cushions_taken(result), bool(cannons(result))
