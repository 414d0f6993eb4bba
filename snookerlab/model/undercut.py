"""The room that an undercut jaw gives a ball. The derivation is in docs/physics.md."""

import math
from typing import NamedTuple

from snookerlab.common.geometry import Point
from snookerlab.model.jaws import Jaws

NOSE = 0.4  # how far the cushion's nose is above the ball's centre, in ball radii
ON_THE_NOSE = math.degrees(math.asin(NOSE))  # from this undercut on, a ball meets only the nose


class Curves(NamedTuple):
    """Two tangent arcs, described as in `Jaws`."""

    start: float
    radius: float
    second_centre: Point
    second_radius: float


def room(jaws: Jaws, ball_radius: float) -> float:
    """How much nearer to the jaw's outline a ball's centre can come than with no undercut."""
    tilt = math.radians(min(jaws.undercut, ON_THE_NOSE))
    return ball_radius * (1 - (1 - NOSE * math.sin(tilt)) / math.cos(tilt))


def curves_met(jaws: Jaws, ball_radius: float) -> Curves:
    """The upright jaw that would stop a ball where this one does.

    The second arc is set back by the whole of the room. The first is the one arc that joins it
    smoothly to the straight cushion, so the undercut grows from nothing along it.
    """
    back = room(jaws, ball_radius)
    sin, cos = math.sin(jaws.joint), math.cos(jaws.joint)
    earlier, (past, out) = back * sin / (1 - cos), jaws.second_centre
    return Curves(
        jaws.start + earlier,
        jaws.radius + back * cos / (1 - cos),
        (past + earlier, out),
        jaws.second_radius - back,
    )
