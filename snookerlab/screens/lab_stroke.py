"""The stroke that is lined up in the shot lab, and how it is re-aimed as the balls move."""

from __future__ import annotations

from dataclasses import asdict, replace
from functools import lru_cache
from typing import NamedTuple

from snookerlab.common.checks import one_of
from snookerlab.common.documents import section
from snookerlab.common.errors import PotNotOnError
from snookerlab.common.geometry import bearing
from snookerlab.model.names import BALLS, COLOURS, POCKETS, ball_name
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot, shot_from_data
from snookerlab.rules.frame import Frame
from snookerlab.screens.messages import Message, pair
from snookerlab.shots.aiming import aimed, easiest_plain_pot
from snookerlab.shots.pace import FULL_POWER
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import as_scene

_PACES = (1, 1.3, 0.85, 1.7, 2.3)  # multiples of a comfortable pace, in the order tried


class LinedUp(NamedTuple):
    shot: Shot
    pot: tuple[str, str] | None = None  # the ball to pot, and the pocket
    follow: bool = False  # whether to re-aim at `pot` when the balls, pace or spin change
    nominated: str | None = None
    offered: bool = False  # true if chosen automatically, so it may be replaced when balls move

    def pot_on(self, position: Position) -> Pot | None:
        if self.pot and self.pot[0] in position and "white" in position:
            return Pot(position, *self.pot)
        return None

    def on(self, position: Position) -> tuple[Shot, str]:
        """The shot, re-aimed at its pot if `follow` is set, and why that pot fails ("" if not)."""
        pot = self.pot_on(position)
        return _aimed_at(pot, self.shot) if pot and self.follow else (self.shot, "")

    def to_data(self) -> Message:
        data = self._asdict() | {"shot": asdict(self.shot)}
        return {key: value for key, value in data.items() if value is not None}


def stroke_from_data(data: object) -> LinedUp:
    given = section(data, "a stroke", LinedUp._fields, ("shot",))
    nominated = given.get("nominated")
    return LinedUp(
        shot_from_data(given["shot"], "a shot"),
        pot_from(given.get("pot")),
        given.get("follow") is True,
        None if nominated is None else one_of(nominated, ("red", *COLOURS), "nominated ball"),
        given.get("offered") is True,
    )


def pot_from(given: object) -> tuple[str, str] | None:
    if given is None:
        return None
    ball, pocket = pair(given, "A pot")
    return one_of(ball_name(ball), BALLS[1:], "ball to pot"), one_of(pocket, POCKETS, "pocket")


@lru_cache(maxsize=16)
def easiest_stroke(where: Position | Frame) -> LinedUp:
    """The easiest pot, or else a stroke at a ball that is on."""
    scene = as_scene(where)
    if "white" not in scene.position or not scene.balls_on:
        return LinedUp(Shot(90, 2), offered=True)
    try:
        pot = easiest_plain_pot(where)
    except PotNotOnError:
        aim = float(bearing(scene.position["white"], scene.position[scene.balls_on[-1]])) % 360
        return LinedUp(Shot(aim, 2), offered=True)
    return following(pot, Shot(90, 2))._replace(offered=True)


def following(pot: Pot, shot: Shot) -> LinedUp:
    """A stroke that stays aimed at `pot`, with the spin of `shot` and a pace that suits the pot."""
    if pot.is_open:
        white = pot.position["white"]
        usual = float(pot.comfortable_pace(white, side=shot.side, top=shot.top))
        shots = [replace(shot, speed=round(min(usual * k, FULL_POWER), 1)) for k in _PACES]
        shot = next((each for each in shots if not _aimed_at(pot, each)[1]), shots[0])
    return LinedUp(shot, (pot.ball, pot.pocket), follow=True)


@lru_cache(maxsize=16)
def _aimed_at(pot: Pot, shot: Shot) -> tuple[Shot, str]:
    """The shot re-aimed to make the pot, and ""; or else the nearest attempt, and why it fails."""
    try:
        return aimed(pot, shot, finely=False), ""
    except PotNotOnError as reason:
        white = pot.position["white"]
        spin = {name: getattr(shot, name) for name in ("speed", "side", "top", "elevation")}
        aim = pot.sight(white, **spin)["aim"] if pot.is_open else bearing(white, pot.place)
        return replace(shot, aim=float(aim) % 360), str(reason)
