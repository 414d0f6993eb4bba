"""Turning a stroke to the middle of its window, and choosing the easiest pot."""

import math
from dataclasses import replace

import numpy as np

from snookerlab.common.errors import PotNotOnError
from snookerlab.model.names import POCKETS, pocket_name
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.rules.frame import Frame
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import as_scene
from snookerlab.shots.window import find_windows


def aimed(pot: Pot, stroke: Shot, *, finely: bool = True) -> Shot:
    """`stroke`, turned to the middle of its window."""
    low, high = window(pot, stroke, finely=finely)
    return replace(stroke, aim=(low + high) / 2 % 360)


def window(pot: Pot, stroke: Shot, *, finely: bool = True) -> tuple[float, float]:
    """The ends of the widest run of aims that pot the ball with a stroke's pace and spin."""
    pot.check()
    for success in (pot.made, pot.dropped):
        low, high = find_windows(
            pot,
            success,
            scan=128 if finely else 48,
            halvings=8 if finely else 0,
            speed=stroke.speed,
            side=stroke.side,
            top=stroke.top,
            elevation=stroke.elevation,
        ).widest()
        if not np.isnan(low[0]):
            return float(low[0]), float(high[0])
    raise pot.why_not(stroke.speed, stroke.side, stroke.top)


def chosen_pot(where: Position | Frame, ball: str | None, pocket: str | None) -> Pot:
    """The pot that a user named. Whatever they left open, which red included, is the easiest."""
    scene = as_scene(where)
    balls = scene.candidates(ball)
    if pocket is not None and len(balls) == 1:
        return Pot.named(where, balls[0], pocket)
    pockets = POCKETS if pocket is None else [pocket_name(pocket)]
    return _easiest([Pot(scene.position, b, p, scene.state) for b in balls for p in pockets])


def _easiest(pots: list[Pot]) -> Pot:
    """The one with the widest window at a comfortable pace."""
    widths, reasons = {}, []
    open_pots = (pot for pot in pots if pot.is_open)
    for pot in sorted(open_pots, key=lambda pot: abs(pot.cut(pot.position["white"]))):
        try:
            low, high = window(pot, Shot(0, float(pot.comfortable_pace(pot.position["white"]))))
            widths[pot] = high - low
        except PotNotOnError as reason:
            reasons.append(str(reason))
    if not widths:
        raise PotNotOnError(" ".join(["No pot is on.", *reasons[:1]]))
    return max(widths, key=widths.__getitem__)


def across_the_ball(pot: Pot, degrees: float) -> float:
    """A change of aim as the distance by which it moves the white sideways at the ball."""
    return math.radians(degrees) * math.dist(pot.position["white"], pot.ghost)
