"""Sinuca's choice: the free shot, or a penalty shot first."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from snookerlab.analysis.player import Player, as_played, as_player, slips, titled
from snookerlab.analysis.pot import Pot
from snookerlab.analysis.scene import as_frame, as_scene
from snookerlab.model.display import Shown
from snookerlab.model.errors import SnookerError
from snookerlab.model.names import POCKETS, capital, kind_of
from snookerlab.model.shot import Shot
from snookerlab.model.vocabulary import percent
from snookerlab.physics.batch import play_many
from snookerlab.physics.packing import awkwardness
from snookerlab.rules.entries import Call, Penalty
from snookerlab.rules.frame import Frame
from snookerlab.rules.observe import judge_played

_FIRST_SAMPLES, _LATER_SAMPLES = 2048, 128
_FOLLOWED = (12, 4)  # how many made pots are played on, at each depth
_MOST_OPTIONS = 4
_FINEST_CUT = 75


class Option(NamedTuple):
    """`net` is what this stroke scores less what it gives away; `sequence` adds those it owes."""

    kind: str
    ball: str
    pocket: str
    shot: Shot
    chance: float
    net: float
    sequence: float


@dataclass(frozen=True, eq=False, repr=False)
class PenaltyStudy(Shown):
    """`options` are the best free shot and the best few penalty shots, most profitable first."""

    frame: Frame
    player: Player
    options: tuple[Option, ...]

    @property
    def words(self) -> str:
        who = f"for {titled(self.player)} on the {self.frame.table.name} table"
        if not self.options:
            return f"No pot is on {who}: play safe."
        best: dict[str, Option] = {}
        for option in self.options:
            best.setdefault(option.kind, option)
        said = [
            f"{capital(kind)} shot, {Pot(self.frame._placed(), o.ball, o.pocket).words}: "
            f"{percent(o.chance)}, and {o.sequence:+.1f} points over the sequence."
            for kind, o in best.items()
        ]
        choice = f"the {self.options[0].kind} shot" if self.options[0].sequence > 0 else "safety"
        return " ".join([f"{capital(choice)} pays best {who}.", *said])

    def to_dataframe(self) -> pd.DataFrame:
        return pd.DataFrame(self.options, columns=Option._fields).drop(columns="shot")


def weigh_penalty(
    frame: Frame, *, player: Player | str | None = None, seed: int = 0
) -> PenaltyStudy:
    """The points to expect from each way of opening a Sinuca sequence, played to its bonus.

    Each pot is played plain at a comfortable pace, not for position, and what a miss leaves the
    opponent is not counted.
    """
    if not as_frame(frame).penalty_shot:
        raise SnookerError("No penalty shot is open here. It needs a Sinuca game, and see rule S8.")
    player, scene = as_player(player), as_scene(frame)
    tries = _Tries(player, seed)
    free = tries.ranked(frame, scene.balls_on, _FIRST_SAMPLES)[:1]
    balls = [ball for ball in scene.position if ball != "white"]
    penalties = tries.ranked(frame, balls, _FIRST_SAMPLES, penalty=True)[:_MOST_OPTIONS]
    options = [
        option._replace(sequence=tries.sequence(frame, option, made, 0))
        for option, made in free + penalties
    ]
    return PenaltyStudy(frame, player, tuple(sorted(options, key=lambda option: -option.sequence)))


class _Tries(NamedTuple):
    player: Player
    seed: int

    def ranked(
        self, frame: Frame, balls: list[str], samples: int, *, penalty: bool = False
    ) -> list[tuple[Option, list[Shot]]]:
        """Each pot that is on, best net first, with some of the strokes that made it."""
        scene = as_scene(frame)
        pots = (
            Pot(scene.position, ball, pocket, scene.state) for ball in balls for pocket in POCKETS
        )
        white = scene.position["white"]
        tried = [
            self._tried(frame, pot, samples, penalty)
            for pot in pots
            if pot.is_open and abs(pot.cut(white)) < _FINEST_CUT and not pot.blockers()
        ]
        return sorted((pair for pair in tried if pair[0].chance), key=lambda pair: -pair[0].net)

    def _tried(
        self, frame: Frame, pot: Pot, samples: int, penalty: bool
    ) -> tuple[Option, list[Shot]]:
        position, white = pot.position, pot.position["white"]
        speed = float(pot.comfortable_pace(white))
        aim = float(pot.sight(white, speed=speed)["aim"])
        awkward = awkwardness(position, white, aim)
        strokes = as_played(
            self.player, slips(samples, self.seed), awkward, aim=aim, speed=speed, side=0, top=0
        )
        played = play_many(position, **strokes)
        call = Call(penalty=Penalty(kind_of(pot.ball), pot.pocket)) if penalty else pot.call
        _, verdict = judge_played(frame._state, position, played, call)
        made = pot.dropped(played) & (verdict.points > 0)
        net = float((verdict.points * made - verdict.conceded).mean())
        kind = "penalty" if penalty else "free"
        option = Option(
            kind, pot.ball, pot.pocket, Shot(aim % 360, speed), float(made.mean()), net, net
        )
        chosen = np.flatnonzero(made)[: max(_FOLLOWED)]
        return option, [
            Shot(**{name: column[n] for name, column in strokes.items()}) for n in chosen
        ]

    def sequence(self, frame: Frame, option: Option, made: list[Shot], depth: int) -> float:
        """A penalty shot owes a free shot, which earns a bonus. A losing pot is not tried."""
        if frame.on == "colour":
            return option.net
        call: dict[str, Any] = (
            {"penalty": Penalty(option.ball, option.pocket)} if option.kind == "penalty" else {}
        )
        later = []
        for shot in made[: _FOLLOWED[depth]]:
            after = frame.play(shot, **call)
            best = (
                [] if after.over else self.ranked(after, list(after.balls_on), _LATER_SAMPLES)[:1]
            )
            later.append(max([0, *(self.sequence(after, *pair, depth + 1) for pair in best)]))
        return option.net + option.chance * float(np.mean(later))
