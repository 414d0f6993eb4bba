"""One task of a drill: the balls, what counts, and the stroke that does it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from snookerlab.common.display import Shown
from snookerlab.common.geometry import Floats, Point
from snookerlab.common.text import capital, counted, listed, percent
from snookerlab.common.units import distance_words
from snookerlab.model.ball_words import ball_words
from snookerlab.model.guides import by_eye
from snookerlab.model.names import COLOURS, REDS, kind_of, the_ball, the_pocket
from snookerlab.model.pace import pace_word
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.table import Table
from snookerlab.physics.packing import Played, ball_order
from snookerlab.physics.result import Result, simulate
from snookerlab.players.attempts import play_attempts
from snookerlab.players.player import Player, as_player
from snookerlab.players.samples import error_samples
from snookerlab.shots.pot import Pot
from snookerlab.shots.stroke_words import aiming_point, side_words, stroke_name, stroke_words
from snookerlab.training.drills.in_a_row import chances_in_a_row

# metres across and along the table of the sheet of paper on which the white must stop
A4 = (0.21, 0.297)
_PROOF = 2048
_OTHER_SIDE = {"yellow": "green", "green": "yellow", "left": "right", "right": "left"}


class Zone(NamedTuple):
    """The rectangle in which a task's white must stop, judged by its centre.

    Attributes
    ----------
    left : float
        Its least x, in metres from the left cushion.
    low : float
        Its least y, in metres from the baulk cushion.
    right : float
        Its greatest x.
    high : float
        Its greatest y.

    Examples
    --------
    >>> sl.Zone.sheet_at((1.0, 2.0))
    Zone(left=0.895, low=1.8515, right=1.105, high=2.1485)
    """

    left: Any
    low: Any
    right: Any
    high: Any

    @staticmethod
    def sheet_at(centre: Any) -> Zone:
        """The zone of an A4 sheet lying along the table.

        Parameters
        ----------
        centre : array_like
            The middle of the sheet as (x, y) in metres, or an array of such places.

        Returns
        -------
        Zone
            210 mm across and 297 mm along. For an array of places, its edges are arrays.
        """
        corners = np.round([np.subtract(centre, np.divide(A4, 2)), centre + np.divide(A4, 2)], 6)
        low, high = (
            np.moveaxis(corner, -1, 0) if corner.ndim > 1 else corner.tolist() for corner in corners
        )
        return Zone(*low, *high)

    @property
    def centre(self) -> Point:
        """Its middle, as (x, y) in metres."""
        return (self.left + self.right) / 2, (self.low + self.high) / 2

    def worth(self, finals: Floats) -> Floats:
        """Whether each of many strokes stops the white in the zone.

        Parameters
        ----------
        finals : ndarray
            [..., ball, 2]: where the balls stop, in metres, with the white first, as in
            `Batch.final`.

        Returns
        -------
        ndarray
            1.0 where it does, and 0.0 where it does not.
        """
        x, y = finals[..., 0, 0], finals[..., 0, 1]
        return ((self.left <= x) & (x <= self.right) & (self.low <= y) & (y <= self.high)) * 1.0

    def is_a_band(self, table: Table) -> bool:
        """Whether it runs the whole width of a table, as the zone of a safety does.

        Parameters
        ----------
        table : Table
            The table that it lies on.

        Returns
        -------
        bool
            False for a sheet.
        """
        return self.right - self.left >= table.width - 1e-6


@dataclass(frozen=True, repr=False)
class Task(Shown):
    """One of a drill's `tasks`: the balls, what counts, and the stroke that does it.

    Attributes
    ----------
    position : Position
        The balls as set up.
    shot : Shot
        A stroke that does the task when played without error.
    ball : str
        The ball to pot or strike.
    pocket : str or None
        Its pocket; None if the ball is to be struck, not potted.
    chance : float
        How often the drill's player would do it, 0 to 1.
    zone : Zone or None
        Where the white must stop, if that counts.
    cushions : int or None
        In an escape, how many cushions the white must take first.
    then : tuple of str
        In a small break, the balls to pot afterwards, in order. `shot` is the first stroke.

    Examples
    --------
    >>> task = sl.generate_drill("black", count=1).tasks[0]
    >>> task.result.potted["black"] == task.pocket
    True
    """

    position: Position
    shot: Shot
    ball: str
    pocket: str | None
    chance: float
    zone: Zone | None = None
    cushions: int | None = None
    then: tuple[str, ...] = ()

    @cached_property
    def result(self) -> Result:
        """What `shot` does when played without error."""
        return simulate(self.position, self.shot)

    @property
    def _is_to_baulk(self) -> bool:
        return self.zone is not None and self.zone.is_a_band(self.position.table)

    @property
    def _is_a_plain_pot(self) -> bool:
        return bool(self.pocket) and not (self.zone or self.then or self.shot.side or self.shot.top)

    @property
    def _pot(self) -> Pot:
        return Pot(self.position, self.ball, self.pocket or "")

    def _met(self, played: Played) -> NDArray[np.bool_]:
        if self.pocket:
            met = self._pot.made(played)
        else:
            slot, summary = ball_order(self.position).index(self.ball), played.summary
            met = (summary["first_hits"] == 1 << slot) & (played.pocket < 0).all(axis=-1)
            if self.cushions is not None:
                met &= summary["cushions_before"] == self.cushions
            if self._is_to_baulk:
                met &= played.final[..., slot, 1] > self.position.table.length / 2
        return met & (self.zone.worth(played.final) > 0) if self.zone else met

    def chance_for(self, player: Player | str, *, seed: int = 0) -> float:
        """How often any player would do it with this stroke, from a simulation of its own.

        Parameters
        ----------
        player : Player or str
            A Player or a preset's name.
        seed : int, optional
            0 or more. The same seed gives the same answer.

        Returns
        -------
        float
            The share of 2,048 tries, 0 to 1.
        """
        if self.then:
            return chances_in_a_row(self._pot, self.shot, self.then, as_player(player), seed)[-1]
        played = play_attempts(
            self.position, as_player(player), error_samples(_PROOF, seed), **asdict(self.shot)
        )
        return float(self._met(played).mean())

    def mirrored(self) -> Task:
        """The same task on the other side of the table.

        Returns
        -------
        Task
            With yellow and green exchanged, and `chance` as it was.
        """
        table, zone = self.position.table, self.zone

        def across(x: float) -> float:
            return round(table.width - x, 9)

        balls = {_OTHER_SIDE.get(b, b): (across(x), y) for b, (x, y) in self.position.items()}
        row, _, side = (self.pocket or "").partition("_")
        return replace(
            self,
            position=Position(balls, table),
            shot=replace(
                self.shot, aim=round((180 - self.shot.aim) % 360, 9), side=0 - self.shot.side
            ),
            ball=_OTHER_SIDE.get(self.ball, self.ball),
            then=tuple(_OTHER_SIDE.get(ball, ball) for ball in self.then),
            pocket=self.pocket and f"{row}_{_OTHER_SIDE[side]}",
            zone=zone and zone._replace(left=across(zone.right), right=across(zone.left)),
        )

    def _called(self, ball: str) -> str:
        reds = [name for name in (self.ball, *self.then) if name in REDS]
        if self.then and ball in reds and len(reds) > 1:
            return f"red {reds.index(ball) + 1}"
        return ball_words(self.position, ball, article="")

    @property
    def goal(self) -> str:
        """What counts as success."""
        return f"{self._goal}."

    @property
    def _goal(self) -> str:
        """The goal without its full stop, to stand inside another sentence."""
        ball, table = self._called(self.ball), self.position.table
        stop = ", and stop on the sheet" if self.zone else ""
        if self.then:
            return f"Pot {', '.join(map(kind_of, (self.ball, *self.then)))}, in order"
        if self.pocket:
            return f"{capital(ball)} to {the_pocket(self.pocket)}{stop}"
        if self.zone is None or not self._is_to_baulk:
            route = f" off {counted(self.cushions, 'cushion')}" if self.cushions else ""
            return f"Hit {the_ball(ball)}{route}{stop or ', and pot nothing'}"
        lines = {table.baulk_line: "in baulk", round(table.length / 2, 6): "below the blue"}
        stop = lines.get(
            self.zone.high, f"within {distance_words(self.zone.high)} of the baulk cushion"
        )
        return f"Leave the {ball} above the blue, and the white {stop}"

    @property
    def setting_up(self) -> tuple[str, ...]:
        """Where everything goes, a sentence each."""
        table = self.position.table
        spotted = [ball for ball, place in self.position.items() if table.spots.get(ball) == place]
        vacant = [ball for ball in self.position if ball in COLOURS and ball not in spotted]
        said = [
            f"{capital(self._called(ball))}: {by_eye(table, place, vacant)}."
            for ball, place in self.position.items()
            if ball not in spotted
        ]
        if spotted:
            names = "colours" if len(spotted) == len(COLOURS) else listed(spotted)
            said.insert(0, f"{capital(names)} on {'their spots' if spotted[1:] else 'its spot'}.")
        if self.zone and not self._is_to_baulk:
            said.append(f"Sheet: {by_eye(table, self.zone.centre, vacant)}.")
        return tuple(said)

    @property
    def stroke(self) -> str:
        """How to play it."""
        pace = pace_word(self.shot.speed, self.position.table)
        if self._is_a_plain_pot:
            # At short range a centre strike arrives with stun, but that matters only for position.
            return f"Plain ball, {pace}."
        if not self.cushions:
            return stroke_words(self.result)
        return f"Aim at {aiming_point(self.result)[1]}; {pace}{side_words(self.result)}."

    def _sentences(self) -> Sequence[str]:
        return self.goal, *self.setting_up, self.stroke, f"Expect {percent(self.chance)}."

    def to_dataframe(self) -> pd.DataFrame:
        """The task as one row.

        Returns
        -------
        DataFrame
            ball, pocket, chance, white_x and white_y in metres, the shot's fields, and in words
            goal, setting_up and stroke.
        """
        x, y = self.position["white"]
        row = {"ball": self.ball, "pocket": self.pocket, "chance": self.chance}
        words = {"goal": self.goal, "setting_up": " ".join(self.setting_up), "stroke": self.stroke}
        return pd.DataFrame([row | {"white_x": x, "white_y": y} | asdict(self.shot) | words])


def caption_of(task: Task) -> str:
    """The task's one-line caption on a printed drill: its goal, and a hint on the stroke."""
    if task.cushions:
        return f"{task.goal} Aim at {aiming_point(task.result)[1]}."
    if task._is_a_plain_pot:
        return f"{task.goal} {task.stroke}"
    name = stroke_name(task.result)
    return f"{task.goal} {capital(f'start with {name}' if task.then else name)}."
