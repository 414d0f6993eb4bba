"""Plants, doubles and swerves that look possible, by straight lines and rough pocket widths.

This only says which are worth playing out on the simulator.
"""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from snookerlab.common.geometry import Floats, bearing, clearance, distance, heading, turned
from snookerlab.model.names import POCKETS, REDS
from snookerlab.shots.indirect import SIDES, by_way_of, rebound_point
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import Scene

_ROOM = 0.022  # m by which a ball heading straight into a pocket may miss its middle and drop
_FINEST_CUT = 65  # degrees; finer cuts are not considered
_THROW = 3.0  # degrees by which throw can move a plant off the line through the two balls
_LEAST_GAP = 0.003  # m; a smaller gap between a plant's balls is rounded up to this
# A double and a swerve are given these shares of a direct pot's margin for error.
_DOUBLED, _SWERVED = 0.7, 0.3


class OtherWay(NamedTuple):
    pot: Pot
    margin: float  # m by which the white may be off line, either way, at the ball that it strikes
    distance: float  # m from the white to that contact


class _Sightlines:
    def __init__(self, scene: Scene) -> None:
        position, pockets = scene.position, scene.position.table.pockets
        self.scene, self.reach = scene, 2 * position.table.ball_radius
        self.names = [ball for ball in position if ball != "white"]
        self.places = np.reshape([position[ball] for ball in self.names], (-1, 2))
        self.white = np.array(position["white"])
        self.mouths = np.array([each.on_axis(each.jaws.fall - 0.015) for each in pockets])
        self.inwards = bearing(np.array([each.axis for each in pockets]), (0, 0))
        self.widest = np.array([60 if each.jaws.kind == "middle" else 52 for each in pockets])

    def pot(self, ball: int, pocket: int) -> Pot:
        return Pot(self.scene.position, self.names[ball], POCKETS[pocket], self.scene.state)

    def room(self, start: Floats, pocket: Any) -> Floats:
        """The metres by which a ball from `start` may miss the pocket's middle and still drop."""
        off = turned(bearing(start, self.mouths[pocket]) - self.inwards[pocket])
        return _ROOM * np.maximum(1 - (off / self.widest[pocket]) ** 2, 0)

    def in_the_way(self, start: Floats, end: Floats, *moving: Any, share: float = 1) -> Floats:
        """How many balls, other than `moving`, lie within `share` ball diameters of each path."""
        near = clearance(start[..., None, :], end[..., None, :], self.places) < share * self.reach
        for ball in moving:
            near &= np.arange(len(self.names)) != ball[..., None]
        return near.sum(axis=-1)

    def first_leg(self, ball: Any, line: Floats, angle: Floats) -> tuple[Floats, Floats]:
        """The white's place at contact to send each ball along `line`, and its margin for error.

        The margin is the metres sideways that keep the ball within `angle` radians of that line.
        """
        ghost = self.places[ball] - self.reach * heading(line)
        cut = turned(line - bearing(self.white, ghost))
        return ghost, self.reach * np.cos(np.radians(cut)) * angle * (abs(cut) < _FINEST_CUT)

    def ways(self, pots: Any, ghost: Floats, margin: Floats) -> list[OtherWay]:
        return [
            OtherWay(pots(n), float(margin[n]), float(distance(self.white, ghost[n])))
            for n in np.flatnonzero(margin > 0)
        ]


def _every(*axes: Any) -> list[Any]:
    return [grid.ravel() for grid in np.meshgrid(*(np.array(axis, int) for axis in axes))]


def other_ways(scene: Scene, balls: list[str]) -> list[OtherWay]:
    view = _Sightlines(scene)
    return _plants(view, balls) + _doubles(view, balls) + _swerves(view, balls)


def plants(scene: Scene, balls: list[str]) -> list[OtherWay]:
    return _plants(_Sightlines(scene), balls)


def _plants(view: _Sightlines, balls: list[str]) -> list[OtherWay]:
    """The plants that look possible, in which one red knocks in another from among `balls`."""
    on = view.scene.balls_on
    reds = [n for n, name in enumerate(view.names) if name in REDS and name in on]
    if len(reds) < 2:
        return []
    near, far, pocket = _every(reds, [n for n in reds if view.names[n] in balls], range(6))
    start, end, mouth = view.places[near], view.places[far], view.mouths[pocket]
    apart = np.maximum(distance(start, end) / view.reach, 1 + _LEAST_GAP / view.reach)
    off = turned(bearing(end, mouth) - bearing(start, end))
    angle = view.room(end, pocket) / distance(end, mouth)
    widest = 0.7 * np.degrees(np.arccos(1 / apart))
    keep = (near != far) & (angle > 0) & (abs(off) < widest + np.degrees(angle) + _THROW)
    near, far, pocket, start, end, mouth, apart, angle = (
        each[keep] for each in (near, far, pocket, start, end, mouth, apart, angle)
    )
    normal = np.radians(np.clip(off[keep], -widest[keep], widest[keep]))
    line = bearing(start, end) - np.degrees(np.arctan2(np.sin(normal), apart - np.cos(normal)))
    ghost, margin = view.first_leg(near, line, np.minimum(angle / (apart - 1), 0.5))
    blocked = view.in_the_way(view.white, ghost, near) + view.in_the_way(end, mouth, near, far)
    blocked += view.in_the_way(start, end, near, far, share=0.85)
    return view.ways(
        lambda n: by_way_of(view.pot(far[n], pocket[n]), view.names[near[n]]),
        ghost,
        margin * (blocked == 0),
    )


def _doubles(view: _Sightlines, balls: list[str]) -> list[OtherWay]:
    found, indices = [], [view.names.index(ball) for ball in balls]
    for side in SIDES:
        across = [n for n, name in enumerate(POCKETS) if side not in name]
        found += _doubles_off(view, side, *_every(indices, across))
    return found


def _doubles_off(view: _Sightlines, side: str, ball: Any, pocket: Any) -> list[OtherWay]:
    start, mouth = view.places[ball], view.mouths[pocket]
    bounce = rebound_point(view.scene.position.table, start, mouth, side)
    angle = view.room(bounce, pocket) / (distance(start, bounce) + distance(bounce, mouth))
    ghost, margin = view.first_leg(ball, bearing(start, bounce), _DOUBLED * angle)
    legs = ((view.white, ghost), (start, bounce), (bounce, mouth))
    blocked = sum(view.in_the_way(*leg, ball) for leg in legs)
    return view.ways(
        lambda n: by_way_of(view.pot(ball[n], pocket[n]), side), ghost, margin * (blocked == 0)
    )


def _swerves(view: _Sightlines, balls: list[str]) -> list[OtherWay]:
    """The pots that a swerve might make, where exactly one ball blocks the white's line."""
    ball, pocket = _every([view.names.index(name) for name in balls], range(6))
    start, mouth = view.places[ball], view.mouths[pocket]
    angle = view.room(start, pocket) / distance(start, mouth)
    ghost, margin = view.first_leg(ball, bearing(start, mouth), _SWERVED * np.minimum(angle, 0.5))
    possible = (view.in_the_way(view.white, ghost, ball) == 1) & (
        view.in_the_way(start, mouth, ball) == 0
    )
    return view.ways(
        lambda n: replace(view.pot(ball[n], pocket[n]), swerved=True), ghost, margin * possible
    )
