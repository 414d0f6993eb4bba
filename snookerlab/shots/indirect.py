"""Plants and doubles: pots in which the ball that is struck does not go straight to the pocket.

Each is a `Pot` whose `lines` are the directions for the struck ball that end in the pot. So
whatever aims or samples a pot can do the same for these.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snookerlab.common.errors import SnookerError
from snookerlab.common.geometry import Floats, Point, bearing, distance, heading, turned
from snookerlab.model.names import CUSHIONS, the_pocket
from snookerlab.model.position import Position
from snookerlab.model.table import Table
from snookerlab.physics.batch import play_many
from snookerlab.physics.packing import Played
from snookerlab.shots.lines import (
    DIRECTIONS,
    Lines,
    cushions_beside,
    cushions_leading_to,
    lines_among,
    run_per_speed_squared,
    run_to_pocket,
)
from snookerlab.shots.pot import MOST_THROW, Pot, Route

SIDES = ("top", "baulk", "left", "right")
_PACES = np.array([1.2, 1.8, 2.8])  # multiples of dead weight, the least pace that gets there
_ANY_KISSES = 255
_REBOUND = 14.0  # degrees either side of the mirror-angle line that are searched for a double
_CUT_SPIN = 1.0  # degrees by which the sidespin that a cut imparts may shift a double's line


@dataclass(frozen=True, kw_only=True)
class _Indirect(Pot):
    direct: ClassVar[bool] = False

    via: str

    @property
    def by(self) -> str | None:
        return f"{self.via} cushion" if self.via in SIDES else self.via

    @property
    def clear_lines(self) -> Lines | None:
        return self._lines

    @property
    def has_other_ways_in(self) -> bool:
        return False

    def _play_struck_ball(self, others: dict[str, Point], aims: Floats) -> Played:
        """Simulate the first object ball as if it were the white, on each aim at three speeds."""
        speeds = 1.4 * _PACES * math.sqrt(self.run / run_per_speed_squared(self.table))
        return play_many(
            Position(others, self.table),
            white=self.place,
            aim=aims,
            speed=np.clip(speeds, 0.5 * _PACES, 4 * _PACES**0.5)[:, None],
        )


@dataclass(frozen=True, kw_only=True)
class Plant(_Indirect):
    """A plant: the white strikes the ball `via`, which knocks `ball` in."""

    kind: ClassVar[str] = "plant"

    @property
    def struck(self) -> str:
        return self.via

    @property
    def words(self) -> str:
        return f"the plant of {self.called(self.via)} onto {super().words}"

    @property
    def _why_closed(self) -> str:
        return f"{self.called(self.via)} cannot send it there"

    @cached_property
    def _last_leg(self) -> Pot:
        """The second half of the plant: a direct pot with the struck ball acting as the white."""
        balls = {"white": self.place, self.ball: self.position[self.ball]}
        return Pot(Position(balls, self.table), self.ball, self.pocket)

    @cached_property
    def _lines(self) -> Lines | None:
        far, reach = self._last_leg, 2 * self.table.ball_radius
        share = min(reach / math.dist(self.place, far.place), 1)
        ahead, mouth = bearing(self.place, far.place), self.table.pockets[self.pocket_index]
        off = abs(turned(bearing(far.place, mouth.fall_centre) - ahead))
        off -= math.degrees(math.atan2(mouth.jaws.width, far.run))
        if off > math.degrees(math.acos(share)) + MOST_THROW or not far.is_open:
            return None
        aims = ahead + min(math.degrees(math.asin(share)), 70) * np.linspace(-1, 1, 2 * DIRECTIONS)
        played = self._play_struck_ball({self.ball: far.place}, aims)
        return lines_among(aims, far.dropped(played))

    @cached_property
    def run(self) -> float:
        """How far the struck ball must be able to roll, allowing for pace lost in the collision."""
        far = self._last_leg
        gap = float(distance(self.place, far.ghost))
        fullness = max(math.cos(math.radians(far.cut(self.place))), 0.3) if gap > 0.01 else 1
        return gap + far.run / ((0.9 - 0.42 * min(gap / 0.15, 1)) * fullness**2)

    @cached_property
    def route(self) -> Route:
        return Route(2 ** len(CUSHIONS) - 1, _ANY_KISSES, 0)

    def dropped(self, played: Played) -> NDArray[np.bool_]:
        return super().dropped(played) & (played.summary["object_kisses"] > 0)

    def _paths(self) -> list[tuple[Any, Any]]:
        far = self._last_leg
        return [(self.position["white"], self.ghost), *far._paths()]

    def check(self) -> None:
        if self.target_slot in self._must_stay_up:
            raise self.not_on(f"it is a foul to pot {self.called(self.ball)} that way")
        super().check()


@dataclass(frozen=True, kw_only=True)
class Double(_Indirect):
    """A double: the ball goes in off the cushion `via` ("top", "baulk", "left" or "right")."""

    kind: ClassVar[str] = "double"

    @property
    def words(self) -> str:
        return (
            f"the double of {self.called(self.ball)} off the {self.via} cushion to "
            f"{the_pocket(self.pocket)}"
        )

    @property
    def _why_closed(self) -> str:
        return "no line off that cushion takes it there"

    def line_from(self, white: ArrayLike, lines: Lines | None = None) -> Any:
        return self.lines.centre

    @cached_property
    def _cushions(self) -> int:
        return sum(1 << n for n, name in enumerate(CUSHIONS) if name.startswith(self.via))

    @cached_property
    def _bounce(self) -> Floats:
        """Where the ball meets the cushion, if it rebounds at the angle at which it arrives."""
        mouth = self.table.pockets[self.pocket_index]
        return rebound_point(self.table, np.array(self.place), np.array(mouth.origin), self.via)

    @cached_property
    def _lines(self) -> Lines | None:
        if self._cushions & cushions_beside(self.table, self.pocket):
            return None
        aims = bearing(self.place, self._bounce) + _REBOUND * np.linspace(-1, 1, DIRECTIONS)
        played = self._play_struck_ball({}, aims)
        touched = played.summary["white_cushions"]
        drops = (played.pocket[..., 0] == self.pocket_index) & (touched & self._cushions > 0)
        lines = lines_among(aims, drops & (touched | self.route.cushions == self.route.cushions))
        return lines and lines._replace(right=lines.right - _CUT_SPIN, left=lines.left + _CUT_SPIN)

    @cached_property
    def run(self) -> float:
        """How far the ball must be able to roll. The cushion slows it, so the return costs more."""
        back = run_to_pocket(self.table, (self._bounce[0], self._bounce[1]), self.pocket)
        return float(distance(self.place, self._bounce)) + 2.4 * back

    @cached_property
    def route(self) -> Route:
        return Route(cushions_leading_to(self.table, self.pocket) | self._cushions, 0, 0)

    def dropped(self, played: Played) -> NDArray[np.bool_]:
        return super().dropped(played) & (played.summary["object_cushions"] & self._cushions > 0)

    def _paths(self) -> list[tuple[Any, Any]]:
        bounce = self.place + distance(self.place, self._bounce) * heading(self.lines.centre)
        mouth = self.table.pockets[self.pocket_index].origin
        return [(self.position["white"], self.ghost), (self.place, bounce), (bounce, mouth)]


def rebound_point(table: Table, start: Floats, end: Floats, side: str) -> Floats:
    """The ball's centre at the cushion `side`, on a mirror-angle rebound from `start` to `end`.

    The cushion is moved back 1 mm, so that a ball frozen on it still has a direction to travel in.
    """
    axis, radius = int(side in ("top", "baulk")), table.ball_radius - 0.001
    wall = radius if side in ("left", "baulk") else (table.width, table.length)[axis] - radius
    before, after = abs(start[..., axis] - wall), abs(end[..., axis] - wall)
    point = start + (end - start) * (before / (before + after))[..., None]
    point[..., axis] = wall
    return point


def cushion_named(via: object) -> str | None:
    """The cushion that `via` names ("top", "baulk", "left" or "right"), or None if it is none."""
    words = via[:100].lower().replace("_", " ").split() if isinstance(via, str) else []
    aliases = {"bottom": "baulk", "black": "top", "green": "left", "yellow": "right"}
    if not {"cushion", "rail", *SIDES} & set(words):
        return None
    sides = {aliases.get(word, word) for word in words} & set(SIDES)
    if len(sides) != 1:
        raise SnookerError("Name the cushion as seen from baulk: top, baulk, left or right.")
    return sides.pop()


def by_way_of(pot: Pot, via: str) -> Pot:
    """The same ball and pocket, as a double if `via` is a cushion or a plant if it is a ball."""
    kind = Double if via in SIDES else Plant
    return kind(pot.position, pot.ball, pot.pocket, pot.state, cannon=pot.cannon, via=via)


def as_meant(pot: Pot, meant: Played) -> Pot:
    """`pot`, adjusted to the route that the error-free stroke `meant` takes to the pocket.

    It may become a plant or a double. It is unchanged if the ball does not drop in that pocket.
    """
    if meant.pocket[pot.target_slot] != pot.pocket_index:
        return pot
    summary, (cushions, kisses, before) = meant.summary, pot.route
    if summary["first_hit"] != pot.slot and not pot.dropped(meant):
        return by_way_of(pot, pot.balls[summary["first_hit"]])
    others = int(summary["object_cushions"]) & ~cushions
    sides = {name.split("_")[0] for n, name in enumerate(CUSHIONS) if others >> n & 1}
    if len(sides) == 1 and (double := by_way_of(pot, sides.pop())).dropped(meant):
        return double
    longer = Route(
        cushions | others,
        max(kisses, int(summary["object_kisses"])),
        max(before, int(summary["cushions_before"])),
    )
    return replace(pot, longer_route=longer)
