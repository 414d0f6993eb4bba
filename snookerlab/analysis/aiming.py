"""Where to aim to pot a ball."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from snookerlab.analysis.pot import Pot, object_ball
from snookerlab.analysis.window import find_windows
from snookerlab.model.errors import PotNotOnError
from snookerlab.model.names import POCKETS, pocket_name
from snookerlab.model.position import Position, as_position
from snookerlab.model.shot import Shot


def aim(
    position: Position,
    ball: str,
    pocket: str | None = None,
    *,
    speed: float = 2.0,
    side: float = 0.0,
    top: float = 0.0,
    elevation: float = 0.0,
) -> Shot:
    """The stroke in the middle of the real potting window, allowing for throw, squirt and swerve.

    With no pocket it takes the easiest. Where every aim that pots goes in-off, it still pots.
    Raises PotNotOnError, with the reason, when none does.
    """
    stroke = Shot(aim=0, speed=speed, side=side, top=top, elevation=elevation)
    return aimed(chosen_pot(position, ball, pocket), stroke)


def aimed(pot: Pot, stroke: Shot) -> Shot:
    """`stroke`, turned to the middle of its window."""
    low, high = window(pot, stroke)
    return replace(stroke, aim=(low + high) / 2 % 360)


def window(pot: Pot, stroke: Shot) -> tuple[float, float]:
    """The ends of the widest run of aims that pot the ball with a stroke's pace and spin."""
    pot.check()
    for success in (pot.made, pot.dropped):
        low, high = find_windows(
            pot,
            success,
            scan=128,
            halvings=8,
            speed=stroke.speed,
            side=stroke.side,
            top=stroke.top,
            elevation=stroke.elevation,
        ).widest()
        if not np.isnan(low[0]):
            return float(low[0]), float(high[0])
    raise pot.why_not(stroke.speed, stroke.side, stroke.top)


def chosen_pot(position: Position, ball: str, pocket: str | None) -> Pot:
    """The pot that a user named, into the easiest pocket if they named none."""
    if pocket is None:
        return easiest_pot(position, [object_ball(position, ball)])
    return Pot.named(position, ball, pocket)


def easiest_pot(
    position: Position, balls: Iterable[str] | None = None, *, pocket: str | None = None
) -> Pot:
    """Of these balls, by default all, the pot with the widest window at a comfortable pace."""
    white = as_position(position)["white"]
    balls = [name for name in position if name != "white"] if balls is None else list(balls)
    pockets = POCKETS if pocket is None else [pocket_name(pocket)]
    pots = [Pot(position, ball, pocket) for ball in balls for pocket in pockets]
    widths, reasons = {}, []
    for pot in sorted((pot for pot in pots if pot.is_open), key=lambda pot: abs(pot.cut(white))):
        try:
            low, high = window(pot, Shot(0, float(pot.comfortable_pace(white))))
            widths[pot] = high - low
        except PotNotOnError as reason:
            reasons.append(str(reason))
    if not widths:
        raise PotNotOnError(" ".join(["No pot is on.", *reasons[:1]]))
    return max(widths, key=widths.__getitem__)


def across_the_ball(pot: Pot, degrees: float) -> float:
    """A change of aim as the distance by which it moves the white sideways at the ball."""
    return math.radians(degrees) * math.dist(pot.position["white"], pot.ghost)
