"""The shape of a pocket: two tangent arcs for each jaw, and the fall (the slate's round edge)."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from snookerlab.common.checks import one_of
from snookerlab.common.errors import SnookerError
from snookerlab.common.geometry import Point
from snookerlab.common.units import degrees, metres, mm


class _Template(NamedTuple):
    width: float
    radius: float
    fall: float
    second_radius: float
    joint: float  # how far the first arc turns, in degrees
    fall_radius: float
    axis: float  # the angle between the pocket's axis and the cushion, in degrees


# Pocket sizes in metres. They approximate the official templates, and come from an unofficial set
# of drawings, reported second-hand (docs/physics.md).
_TEMPLATES = {
    "corner": _Template(0.0813, 0.0762, 0.02155, 0.1143, 28.61, 0.0889, 45),
    "middle": _Template(0.0982, 0.079375, 0.0016, 0.05319, 36.0, 0.05319, 90),
}
KINDS = tuple(_TEMPLATES)
LIMITS = {"width": (0.03, 0.16), "radius": (0.01, 0.2), "fall": (-0.05, 0.05)}
MOST_UNDERCUT = 45.0  # degrees
SIZES = (*LIMITS, "undercut")
SIZE_WORDS = {"width": "width", "radius": "jaw radius", "fall": "fall", "undercut": "undercut"}
_CLEARANCE = 0.001  # m; the narrowest part of a pocket must be this much wider than the ball


@dataclass(frozen=True)
class Jaws:
    """The shape of a pocket, as held in `table.corner`, `table.middle` and each of `table.pockets`.

    Change it with `Table.with_pockets` or `Table.with_pocket`. Seen from above, each jaw is two
    tangent curves. Points on a jaw are (past, out), in metres: along the cushion past the end of
    its straight part, and out from its face onto the table.

    Attributes
    ----------
    kind : {"corner", "middle"}
        Which pockets have this shape.
    width : float
        The gap where the jaws cross the fall, in metres.
    radius : float
        That of the curve that leaves the cushion, in metres. The second curve keeps the template's
        proportion to it.
    fall : float
        How far the edge of the slate lies out onto the table from where the cushion lines meet, in
        metres.
    undercut : float
        How far the jaw's face is cut back below its nose, in degrees from upright.

    Examples
    --------
    >>> jaws = sl.Table.preset().with_pockets(corner="3.5 in").corner
    >>> jaws.kind, jaws.width
    ('corner', 0.0889)
    """

    kind: str
    width: float
    radius: float
    fall: float
    undercut: float = 0.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "kind", one_of(self.kind, _TEMPLATES, "kind of pocket"))
        for name in LIMITS:
            object.__setattr__(self, name, metres(getattr(self, name), f"{self.kind} {name}"))
        undercut = degrees(self.undercut, f"{self.kind} undercut", 0, MOST_UNDERCUT)
        object.__setattr__(self, "undercut", undercut)

    @classmethod
    def template(cls, kind: str, *, scale: float = 1.0) -> "Jaws":
        """The pocket of the match table, or a scaled copy of it.

        Parameters
        ----------
        kind : {"corner", "middle"}
            Which pocket.
        scale : float, default 1
            Multiplies the width, radius and fall.

        Returns
        -------
        Jaws
        """
        kind = one_of(kind, _TEMPLATES, "kind of pocket")
        return cls(kind, *(round(size * scale, 6) for size in _TEMPLATES[kind][:3]))

    @property
    def axis(self) -> float:
        """The angle between the pocket's axis and the cushion, in radians."""
        return math.radians(_TEMPLATES[self.kind].axis)

    @property
    def joint(self) -> float:
        """The angle that the jaw has curved through where its second arc begins, in radians."""
        return math.radians(_TEMPLATES[self.kind].joint)

    @property
    def second_radius(self) -> float:
        """The radius of the curve deeper in the pocket, in metres."""
        template = _TEMPLATES[self.kind]
        return template.second_radius * self.radius / template.radius

    @property
    def second_centre(self) -> Point:
        """The second arc's centre, in metres past the straight cushion's end and out from it."""
        shift = self.radius - self.second_radius
        return shift * math.sin(self.joint), shift * math.cos(self.joint) - self.radius

    @property
    def fall_radius(self) -> float:
        """The radius of the slate's round edge, in metres."""
        template = _TEMPLATES[self.kind]
        return template.fall_radius * self.width / template.width

    def point(self, turn: float) -> Point:
        """A point of the jaw, measured from the cushion.

        Parameters
        ----------
        turn : float
            How far the jaw has turned there, in radians, from 0 at the cushion to `last_turn`.

        Returns
        -------
        past, out : float
            Metres past the end of the straight cushion, and out from its face (so 0 or less).
        """
        if turn <= self.joint:
            return self.radius * math.sin(turn), self.radius * (math.cos(turn) - 1)
        past, out = self.second_centre
        return past + self.second_radius * math.sin(turn), out + self.second_radius * math.cos(turn)

    @cached_property
    def _crossing(self) -> Point:
        """Where a jaw meets the slate's edge, as metres along the cushion and out from it."""
        half = self.width / 2
        forward = self.fall - self.fall_radius + math.sqrt(self.fall_radius**2 - half**2)
        sin, cos = math.sin(self.axis), math.cos(self.axis)
        return forward * cos + half * sin, forward * sin - half * cos

    @cached_property
    def crossing_turn(self) -> float:
        """The angle the jaw has curved through at the slate's edge, in radians; NaN if never."""
        out = self._crossing[1]
        if not self.second_centre[1] <= out < 0:
            return math.nan
        if out >= self.point(self.joint)[1]:
            return math.acos(1 + out / self.radius)
        return math.acos((out - self.second_centre[1]) / self.second_radius)

    @cached_property
    def start(self) -> float:
        """How far from the pocket, in metres along the cushion, the straight part ends."""
        return self._crossing[0] + self.point(self.crossing_turn)[0]

    @property
    def last_turn(self) -> float:
        """The angle in radians that the jaw has curved through at its far end.

        It ends at the pocket's narrowest point, or at the slate's edge if that is deeper.
        """
        return max(self.axis, self.crossing_turn)

    def across(self, turn: float) -> Point:
        """A point of the jaw, measured from the pocket's axis.

        Parameters
        ----------
        turn : float
            How far the jaw has turned there, in radians, from 0 at the cushion to `last_turn`.

        Returns
        -------
        out, aside : float
            Metres out along the axis from where the cushion lines meet, and aside from it.
        """
        past, out = self.point(turn)
        sin, cos = math.sin(self.axis), math.cos(self.axis)
        return (self.start - past) * cos + out * sin, (self.start - past) * sin - out * cos

    @property
    def throat_width(self) -> float:
        """The narrowest gap between the jaws, in metres."""
        return 2 * self.across(self.axis)[1]

    @property
    def throat(self) -> float:
        """The point on the pocket's axis, in metres, past which a ball is potted at any speed."""
        return max(self.across(self.last_turn)[0], self.fall - 1.5 * self.fall_radius)

    def check(self, ball_radius: float) -> None:
        """Refuse a pocket that cannot be built or cannot take the ball.

        Parameters
        ----------
        ball_radius : float
            In metres. The ball needs 1 mm to spare in the throat.

        Raises
        ------
        SnookerError
            With the sizes that would do.
        """
        fault = fault_in(self, ball_radius)
        if fault is None:
            return
        allowed = []
        for name, (low, high) in LIMITS.items():
            sizes = np.arange(round(low * 2000), round(high * 2000) + 1) / 2000
            good = [s for s in sizes if not fault_in(replace(self, **{name: s}), ball_radius)]
            if good:
                allowed.append(f"a {name} of {mm(good[0])} to {mm(good[-1])}")
        remedy = (
            " or ".join(allowed) or f"sizes nearer to {sizes_in_words(Jaws.template(self.kind))}"
        )
        in_millimetres = max(self.width, self.radius, abs(self.fall)) > 1
        hint = " Bare numbers are metres." if in_millimetres else ""
        raise SnookerError(
            f"The {self.kind} pocket ({sizes_in_words(self)}) {fault}. "
            f"For a {mm(2 * ball_radius)} ball, use {remedy}.{hint}"
        )


def fault_in(jaws: Jaws, ball_radius: float) -> str | None:
    """Why such a pocket cannot be built or cannot take the ball, or None if it can."""
    if jaws.width < 2 * ball_radius:
        return "is narrower than the ball"
    for name, (low, high) in LIMITS.items():
        if not low <= getattr(jaws, name) <= high:
            return f"has its {name} out of range"
    if math.isnan(jaws.crossing_turn):
        return "has jaws that cannot be joined to the fall"
    if jaws.throat_width < 2 * ball_radius + _CLEARANCE:
        return "is narrower than the ball at its throat"
    if jaws.fall * math.sin(jaws.axis) > ball_radius - _CLEARANCE:
        return "has its fall under a ball that lies on the cushion"
    return None


def sizes_in_words(jaws: Jaws) -> str:
    undercut = f", undercut {jaws.undercut:.3g}°" if jaws.undercut else ""
    return f"width {mm(jaws.width)}, radius {mm(jaws.radius)}, fall {mm(jaws.fall)}{undercut}"
