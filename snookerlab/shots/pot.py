"""One ball and one pocket: the line between them, what counts as the pot, and what prevents it."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snookerlab.common.errors import PotNotOnError
from snookerlab.common.geometry import Floats, Point, bearing, clearance, distance, heading, turned
from snookerlab.common.text import capital, listed
from snookerlab.model.ball_words import ball_words
from snookerlab.model.names import POCKETS, REDS, pocket_name, the_pocket
from snookerlab.model.position import TOUCHING, Position
from snookerlab.model.shot import FASTEST
from snookerlab.model.table import Table
from snookerlab.model.vocabulary import contact_word
from snookerlab.physics import packing
from snookerlab.physics.packing import Played, Records
from snookerlab.physics.sighting import NEARLY_TOUCHING, sight
from snookerlab.players.attempts import strokes_from
from snookerlab.players.cueing_room import least_elevation
from snookerlab.rules.entries import Call
from snookerlab.rules.frame import Frame
from snookerlab.rules.state import State
from snookerlab.rules.stroke_facts import judge_contacts
from snookerlab.shots.lines import (
    Lines,
    cushions_leading_to,
    potting_lines,
    run_per_speed_squared,
    run_to_pocket,
)
from snookerlab.shots.scene import Scene, as_scene

COMFORTABLE = 1.35  # times the least pace that reaches the pocket, so an underhit still gets there

TO_SPARE = 1.5  # the same for a player whose pace may be well out
WIDE = 3.0  # degrees; a ball that drops this far either side of its line is "over the pocket"
FINEST_USEFUL = 82.0  # degrees of cut; any finer hardly moves the ball

MOST_THROW = 7.0  # degrees
PACES = np.geomspace(0.1, FASTEST, 16)


class Route(NamedTuple):
    """The cushions and other balls that a pot is allowed to touch on the way to the pocket."""

    cushions: int  # a bit mask of the cushions that the object ball may touch
    kisses: int  # how many other balls it is meant to touch
    cushions_before: int  # how many cushions the white may touch before it reaches the ball


class Opening(NamedTuple):
    """The aims (degrees) and least speed that pot, found by trial where geometry finds none."""

    low: float
    high: float
    slowest: float


@dataclass(frozen=True)
class Pot:
    """The intention to pot one ball in one pocket.

    `place`, `slot` (the index in simulation arrays) and `lines` (the directions that pot) belong to
    the ball that the white strikes, which in a plant is not the ball potted.
    """

    kind: ClassVar[str] = "pot"
    direct: ClassVar[bool] = True

    position: Position
    ball: str
    pocket: str
    state: State | None = None  # the state of the frame, if any; a foul then counts as a failure
    longer_route: Route | None = None
    opening: Opening | None = None
    cannon: tuple[str, ...] = ()  # the white must go on to strike one of these
    swerved: bool = False  # whether the white has to be bent round a ball

    @staticmethod
    def named(where: Position | Frame, ball: str, pocket: str) -> Pot:
        """A pot from the names that a user gave, refused if the rules do not allow it."""
        scene = as_scene(where)
        return Pot(scene.position, scene.playable(ball), pocket_name(pocket), scene.state)

    @property
    def table(self) -> Table:
        return self.position.table

    @property
    def by(self) -> str | None:
        """The cushion of a double or the first ball of a plant; None for a direct pot."""
        return None

    @property
    def struck(self) -> str:
        return self.ball

    @property
    def place(self) -> Point:
        return self.position[self.struck]

    @property
    def pocket_index(self) -> int:
        return POCKETS.index(self.pocket)

    @property
    def words(self) -> str:
        return f"{self.called(self.ball)} to {the_pocket(self.pocket)}"

    def called(self, ball: str) -> str:
        return ball_words(self.position, ball)

    @cached_property
    def _lines(self) -> Lines | None:
        return potting_lines(self.table, self.place, self.pocket)

    @property
    def _why_closed(self) -> str:
        return "from there the jaws keep it out"

    @property
    def is_open(self) -> bool:
        """Whether the pocket takes the ball from there, on an otherwise empty table."""
        return self._lines is not None

    @property
    def lines(self) -> Lines:
        if self._lines is None:
            raise self.not_on(self._why_closed)
        return self._lines

    @cached_property
    def clear_lines(self) -> Lines | None:
        """The directions in which the ball drops with the other balls in place, or None."""
        end, reach = self.place + self.run * heading(self.lines.centre), 2 * self.table.ball_radius
        gaps = clearance(self.place, end, packing.places_in_order(self.position))
        near = tuple(
            (ball, self.position[ball])
            for ball, gap in zip(self.balls, gaps, strict=True)
            if gap < 1.8 * reach and ball not in ("white", self.ball)
        )
        return potting_lines(self.table, self.place, self.pocket, near) if near else self.lines

    @cached_property
    def ghost(self) -> Floats:
        """The ghost ball: the white's centre at contact, with no allowance for throw."""
        return self.place - 2 * self.table.ball_radius * heading(self.lines.centre)

    @cached_property
    def run(self) -> float:
        """The metres that the ball must travel to drop."""
        return run_to_pocket(self.table, self.place, self.pocket)

    def cut(self, white: ArrayLike) -> Floats:
        """The cut in degrees from each place of the white; positive sends the ball to the left."""
        return turned(self.lines.centre - bearing(white, self.ghost))

    def nearly_touching(self, white: ArrayLike) -> NDArray[np.bool_]:
        return distance(white, self.place) < 2 * self.table.ball_radius + NEARLY_TOUCHING

    @cached_property
    def over_the_pocket(self) -> bool:
        return self.lines.left - self.lines.right > 2 * WIDE

    @property
    def has_other_ways_in(self) -> bool:
        """Whether the ball may also be potted cushion first, off a jaw or by a second kiss."""
        return self.route.cushions_before > 0 or self.over_the_pocket

    @property
    def beyond_the_textbook(self) -> bool:
        """Whether ghost-ball aiming fails: an indirect pot, a very close ball or a cut over 90°."""
        white = self.position["white"]
        return bool(not self.direct or self.nearly_touching(white) or abs(self.cut(white)) > 90)

    def line_from(self, white: ArrayLike, lines: Lines | None = None) -> Any:
        """The direction in degrees that the ball takes when the aim is midway among those that pot.

        This is usually `lines.centre`. For a ball over the pocket it is a thicker contact, since
        the centre line may need too fine a cut.
        """
        right, centre, left = lines or self.lines
        half = 0.85 * min(centre - right, left - centre)
        if half < 0.85 * WIDE:
            return centre
        ahead, reach = bearing(white, self.place), 2 * self.table.ball_radius
        apart = np.maximum(distance(white, self.place) / reach, 1 + 1e-9)
        finest = math.radians(FINEST_USEFUL)
        widest, wanted = finest - np.arcsin(math.sin(finest) / apart), turned(centre - ahead)
        ends = np.clip(np.radians([wanted - half, wanted + half]), -widest, widest)
        aside = np.arctan2(np.sin(ends), apart - np.cos(ends)).mean(axis=0)
        line = ahead + np.degrees(np.arcsin(apart * np.sin(aside)) - aside)
        return centre + np.clip(turned(line - centre), -half, half)

    def described(self) -> str:
        """The pot as a player would name it, from where the white lies."""
        if self.beyond_the_textbook:
            return self.words
        cut = float(self.cut(self.position["white"]))
        contact = "straight" if abs(cut) < 2 else contact_word(cut)
        return f"{contact} {self.words.removeprefix('the ').removeprefix('a ')}"

    @cached_property
    def route(self) -> Route:
        radius, (x, y) = self.table.ball_radius, self.place
        on_a_cushion = min(x, y, self.table.width - x, self.table.length - y) < 2 * radius
        return self.longer_route or Route(
            cushions_leading_to(self.table, self.pocket), 0, int(on_a_cushion)
        )

    @cached_property
    def balls(self) -> tuple[str, ...]:
        return packing.ball_order(self.position)

    @cached_property
    def slot(self) -> int:
        return self.balls.index(self.struck)

    @cached_property
    def target_slot(self) -> int:
        return self.balls.index(self.ball)

    @cached_property
    def _may_be_struck_first(self) -> int:
        """A bit mask of the balls that the white may hit first: this one, or for a red any red."""
        if self.direct and self.ball in REDS:
            return sum(1 << slot for slot, ball in enumerate(self.balls) if ball in REDS)
        return 1 << self.slot

    @cached_property
    def question(self) -> tuple[int, ...]:
        """The balls and cushions this pot may touch, so the simulator can stop a miss early."""
        before = max(self.route.cushions_before, 1)
        return self.slot, self._may_be_struck_first, self.route.cushions, before

    def dropped(self, played: Played) -> NDArray[np.bool_]:
        """For each stroke, whether the white struck the ball and it dropped in the intended pocket.

        A kiss or a graze on the way is still a pot: the ball may touch others, and the white may
        brush a cushion or another red first. Coming round off a far cushion is a fluke.
        """
        summary, (slot, first_hits, cushions, before) = played.summary, self.question
        struck = summary["first_hits"] | summary["cannoned"]
        return (
            (played.pocket[..., self.target_slot] == self.pocket_index)
            & (summary["first_hits"] | first_hits == first_hits)
            & (struck & 1 << slot > 0)
            & ((summary["first_hit"] != slot) | (summary["object_cushions"] | cushions == cushions))
            & (summary["cushions_before"] <= before)
            & summary["ok"]
        )

    def fair(self, played: Played) -> NDArray[np.bool_]:
        """For each stroke, whether the ball dropped with no in-off and, in a frame, no foul."""
        return self.dropped(played) & (played.pocket[..., self._must_stay_up] < 0).all(axis=-1)

    def made(self, played: Played) -> NDArray[np.bool_]:
        """For each stroke, whether the ball was potted with no foul, and any wanted cannon made."""
        if not self.cannon:
            return self.fair(played)
        wanted = sum(1 << self.balls.index(ball) for ball in self.cannon)
        return self.fair(played) & (played.summary["cannoned"] & wanted > 0)

    @cached_property
    def _must_stay_up(self) -> NDArray[np.intp]:
        """The indices of the balls that would make the pot a foul if they dropped as well."""
        if self.state is None:
            return np.array([0])
        balls, pocket = len(self.balls), self.pocket_index
        each = packing.unplayed(balls, balls)
        each.pocket[:] = np.where(np.eye(balls), pocket, -1)
        each.pocket[:, self.target_slot], each.summary["first_hits"] = pocket, 1 << self.slot
        return np.flatnonzero(
            judge_contacts(self.state, self.position, each, self.call).points == 0
        )

    @cached_property
    def call(self) -> Call:
        return Scene(self.position, self.state).call_for(self.struck, self.pocket)

    def sight(self, white: ArrayLike, line: ArrayLike | None = None, **strokes: Any) -> Records:
        """The aims that send the ball along `line` (default: the best), ignoring other balls."""
        line = self.line_from(white) if line is None else line
        sights = sight(self.table, self.place, white, line, **strokes)
        sights["aim"] = turned(sights["aim"], bearing(white, self.place) % 360)
        if self.opening:
            sights["aim"] = (self.opening.low + self.opening.high) / 2
        return sights

    def aims_to_try(self, white: ArrayLike, margin: float, **strokes: Any) -> Floats:
        """The least and greatest aim that could pot, widened each side by the share `margin`."""
        lines = [*self.lines, *(self.clear_lines or ())]  # a kiss can add potting directions
        right, left = min(lines), max(lines)
        more, axes = margin * (left - right), max(np.ndim(each) for each in strokes.values())
        edges = np.reshape([right - more, left + more], (2, *[1] * max(axes, np.ndim(white) - 1)))
        within = math.radians(0.2 * more)  # the aims need not be exact, as the range is widened
        ends = np.sort(self.sight(white, edges, within=within, **strokes)["aim"], axis=0)
        if self.opening:
            ends[0], ends[1] = self.opening.low, self.opening.high
        elif (close := self.nearly_touching(white)).any():
            # From very close, throw can pot the ball from any contact, so search the whole ball.
            ahead = bearing(white, self.place) % 360
            ends[0] = np.where(close, ahead - 90, ends[0])
            ends[1] = np.where(close, ahead + 90, ends[1])
        return ends

    def least_elevation(self, white: ArrayLike, *, side: Any = 0.0, top: Any = 0.0) -> Floats:
        """For each place of the white, the degrees of cue elevation that clear what is behind."""
        aim = self.sight(white, speed=3.0, side=side, top=top)["aim"]
        strokes = strokes_from(self.position, white, aim=aim, side=side, top=top)
        return least_elevation(self.position, strokes)

    def dead_weight(self, white: ArrayLike, *, side: Any = 0.0, top: Any = 0.0) -> Floats:
        """For each place of the white, about the least speed that pots; FASTEST if none does."""
        places = np.asarray(white)[..., None, :]
        least = least_pace(
            self.table, self.sight(places, speed=PACES, side=side, top=top), self.run
        )
        return np.full_like(least, self.opening.slowest) if self.opening else least

    def tip_for(self, roll: float, speeds: Floats, side: float = 0.0) -> tuple[Floats, Floats]:
        """For each speed, the tip height whose spin at contact is nearest `roll`, and that spin."""
        tops = np.linspace(-1, 1, 91) * math.sqrt(max(0.9**2 - side**2, 0))
        spin: dict[str, Any] = {"speed": speeds[..., None], "side": side, "top": tops}
        rolls = self.sight(self.position["white"], **spin)["roll"]
        # Many tip heights arrive rolling, so break ties towards the one that a coach would name.
        best = (abs(rolls - roll) + 0.02 * abs(tops - 0.6 * roll)).argmin(axis=-1)
        return tops[best], np.take_along_axis(rolls, best[..., None], -1)[..., 0]

    def comfortable_pace(self, white: ArrayLike, *, side: float = 0.0, top: float = 0.0) -> Floats:
        """A pace that is well above dead weight, and firm enough for the white to hold its line."""
        reaches = TO_SPARE * self.dead_weight(white, side=side, top=top)
        return np.minimum(np.maximum(reaches, self.holds_its_line(white)), FASTEST)

    def holds_its_line(self, white: ArrayLike) -> Floats:
        """For each place of the white, the pace at which it gets there before it drifts much."""
        return np.interp(distance(white, self.ghost), (0.0, 2.2), (1.0, 3.7))

    def not_on(self, reason: str) -> PotNotOnError:
        return PotNotOnError(f"{capital(self.words)} will not go: {reason}.")

    def check(self) -> None:
        """Refuse a pot that no stroke could make."""
        white, reach = self.position["white"], 2 * self.table.ball_radius
        if math.dist(white, self.place) < reach + TOUCHING:
            raise self.not_on("the white is touching it and must be played away")
        if not self.is_open:
            raise self.not_on(self._why_closed)
        widest = math.degrees(math.acos(reach / math.dist(white, self.place)))
        widest += MOST_THROW * bool(self.nearly_touching(white))
        ahead = float(bearing(white, self.place))
        right, _, left = (turned(line - ahead) for line in self.lines)
        if min(abs(right), abs(left)) >= widest and not (right < 0 < left or self.opening):
            raise self.not_on(f"the cut is {abs(self.cut(white)):.0f}°, which is over 90°")

    @property
    def is_possible(self) -> bool:
        try:
            self.check()
        except PotNotOnError:
            return False
        return True

    def _paths(self) -> list[tuple[Any, Any]]:
        end = self.place + self.run * heading(self.lines.centre)
        return [(self.position["white"], self.ghost), (self.place, end)]

    @property
    def is_partly_hidden(self) -> bool:
        """Whether a ball lies across the white's line to the ghost ball."""
        places = packing.places_in_order(self.position)
        gaps = np.delete(clearance(places[0], self.ghost, places), [0, self.slot])
        return bool((gaps < 2 * self.table.ball_radius).any())

    def blockers(self) -> list[str]:
        """The balls on the white's line to the ghost ball, or from there to the pocket."""
        places = list(self.position.values())
        gaps = np.min([clearance(*path, places) for path in self._paths()], axis=0)
        return [
            ball
            for ball, gap in zip(self.position, gaps, strict=True)
            if gap < 2 * self.table.ball_radius and ball not in ("white", self.ball, self.struck)
        ]

    def why_not(self, speed: float, side: float, top: float) -> PotNotOnError:
        """The reason that no aim pots the ball with this stroke."""
        white = self.position["white"]
        if blockers := self.blockers():
            return self.not_on(
                f"it is blocked by {listed(dict.fromkeys(map(self.called, blockers)))}"
            )
        least = float(self.dead_weight(white, side=side, top=top))
        if speed < least * 1.03 < FASTEST:
            return self.not_on(
                f"{speed:g} m/s is too slow, as dead weight is about {least:.2f} m/s"
            )
        if not self.table.holds(self.ghost):
            return self.not_on("the cushion keeps the white from the point of contact")
        if abs(self.cut(white)) > 75:
            return self.not_on(f"a cut of {abs(self.cut(white)):.0f}° is too fine to get it there")
        return self.not_on("no aim makes it with this pace and spin")

    def no_cannon(self, how: str) -> PotNotOnError:
        return self.not_on(f"{how} pots it and cannons {self.cannon_words}")

    @property
    def cannon_words(self) -> str:
        return self.called(self.cannon[0]) if len(self.cannon) == 1 else "the pack"


def least_pace(table: Table, sights: Records, run: ArrayLike) -> Floats:
    """The white's speed that just sends the object ball `run` metres, by interpolation.

    `sights["object_speed"]` holds, along its last axis, the ball's speed for each white's speed in
    PACES.
    """
    rolls, needed = sights["object_speed"] ** 2, np.asarray(run) / run_per_speed_squared(table)
    # From very close a faster stroke may need a finer cut, so take the first pace that is enough.
    short = np.maximum.accumulate(rolls, axis=-1) < needed[..., None]
    upper = np.clip(short.sum(axis=-1, keepdims=True), 1, len(PACES) - 1)
    rolls = np.broadcast_to(rolls, (*upper.shape[:-1], len(PACES)))
    slow, fast = (np.take_along_axis(rolls, at, -1)[..., 0] for at in (upper - 1, upper))
    share = np.clip((needed - slow) / np.maximum(fast - slow, 1e-12), 0, 1)
    low, high = PACES[upper[..., 0] - 1] ** 2, PACES[upper[..., 0]] ** 2
    return np.sqrt(low + share * (high - low))
