"""One task of a drill: the balls, what counts, and the stroke that does it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from snookerlab.common.display import Shown
from snookerlab.common.text import percent
from snookerlab.model.names import REDS
from snookerlab.model.pace import pace_word
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.physics.packing import Played, ball_order
from snookerlab.physics.result import Result, simulate
from snookerlab.players.attempts import play_attempts
from snookerlab.players.player import Player, as_player
from snookerlab.players.samples import error_samples
from snookerlab.shots.indirect import by_way_of
from snookerlab.shots.naming import with_cannon
from snookerlab.shots.pot import Pot
from snookerlab.shots.stroke_words import aiming_point, side_words, stroke_words
from snookerlab.training.drills import task_words
from snookerlab.training.drills.in_a_row import chances_in_a_row
from snookerlab.training.drills.leaves import LEAVES, splits_the_pack
from snookerlab.training.drills.zone import Zone

_PROOF = 2048
_OTHER_SIDE = {"yellow": "green", "green": "yellow", "left": "right", "right": "left"}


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
    via : str or None
        The cushion of a double, or the ball struck first in a plant.
    cannon : str or None
        A ball that the white must go on to strike, or "pack" if it must split the reds.
    leave : str or None
        "nothing" if no easy pot may be left, or "snooker" if the red must be wholly hidden. With a
        pocket, the task is a shot to nothing, and a miss that leaves nothing counts.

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
    via: str | None = None
    cannon: str | None = None
    leave: str | None = None

    @cached_property
    def result(self) -> Result:
        """What `shot` does when played without error."""
        return simulate(self.position, self.shot)

    @property
    def _is_to_baulk(self) -> bool:
        return self.zone is not None and self.zone.is_a_band(self.position.table)

    @property
    def _is_just_a_pot(self) -> bool:
        """Whether the ball goes straight to its pocket, and nothing is asked of the white."""
        return bool(self.pocket) and not (self.zone or self.then or self.via or self.cannon)

    @property
    def _is_a_plain_pot(self) -> bool:
        return self._is_just_a_pot and not (self.shot.side or self.shot.top)

    @cached_property
    def _pot(self) -> Pot:
        pot = Pot(self.position, self.ball, self.pocket or "")
        return with_cannon(by_way_of(pot, self.via) if self.via else pot, self.cannon)

    def _hit_fairly(self, played: Played) -> NDArray[np.bool_]:
        """Whether each stroke strikes the ball, and pots nothing. In a safety any red will do."""
        order, hits = ball_order(self.position), played.summary["first_hits"]
        balls = REDS if self.leave and self.ball in REDS else [self.ball]
        allowed = sum(1 << slot for slot, ball in enumerate(order) if ball in balls)
        return (hits > 0) & (hits | allowed == allowed) & (played.pocket < 0).all(axis=-1)

    def _met(self, played: Played) -> NDArray[np.bool_]:
        potted = self._pot.made(played) if self.pocket else np.zeros(played.summary.shape, bool)
        met = np.array(potted if self.pocket and not self.leave else self._hit_fairly(played))
        if self.cushions is not None:
            met &= played.summary["cushions_before"] == self.cushions
        if self._is_to_baulk and not self.leave:
            slot = ball_order(self.position).index(self.ball)
            met &= played.final[..., slot, 1] > self.position.table.length / 2
        if self.leave:
            met[met] = LEAVES[self.leave](self.position, played.final[met])
        if self.cannon == "pack":
            met[met] = splits_the_pack(self.position, played.final[met])
        elif self.leave:
            met |= potted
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
            via=self.via and _OTHER_SIDE.get(self.via, self.via),
            pocket=self.pocket and f"{row}_{_OTHER_SIDE[side]}",
            zone=zone and zone._replace(left=across(zone.right), right=across(zone.left)),
        )

    @property
    def goal(self) -> str:
        """What counts as success."""
        return f"{task_words.goal_of(self)}."

    @property
    def setting_up(self) -> tuple[str, ...]:
        """Where everything goes, a sentence each."""
        return task_words.setting_up(self)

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
