"""Sinuca's choice: the free shot, or a penalty shot first."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from snookerlab.common.display import Shown
from snookerlab.common.errors import SnookerError
from snookerlab.common.text import capital, percent
from snookerlab.common.workers import ALL_CORES
from snookerlab.model.names import POCKETS, kind_of
from snookerlab.model.shot import Shot
from snookerlab.physics.batch import play_strokes
from snookerlab.physics.result import Result, simulate
from snookerlab.players.attempts import deliveries, strokes_from
from snookerlab.players.player import Player, as_player, player_words
from snookerlab.players.samples import error_samples
from snookerlab.rules.entries import Call, Penalty
from snookerlab.rules.frame import Frame, position_of, state_of
from snookerlab.rules.rule_sets import value_of
from snookerlab.rules.stroke_facts import judge_played
from snookerlab.search.narrowing import shot_of
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import as_frame, as_scene

_FIRST_SAMPLES, _LATER_SAMPLES = 2048, 128
_FOLLOWED = (12, 4)  # how many made pots are played on, at each depth
_MOST_OPTIONS = 4
_FINEST_CUT = 75


class Option(NamedTuple):
    """One way to open a Sinuca sequence, from `PenaltyStudy.options`.

    Attributes
    ----------
    kind : str
        "free" or "penalty".
    ball : str
        The ball to be potted.
    pocket : str
        Its pocket, one of POCKETS.
    shot : Shot
        The stroke: plain ball, at a comfortable pace.
    chance : float
        The chance of the pot, 0 to 1.
    net : float
        The points that this stroke scores less those it gives away, on average.
    sequence : float
        `net`, with that of the strokes that follow it up to the bonus.

    Examples
    --------
    >>> position = sl.set_up("straight pink", table="sinuca").with_balls(black="spot")
    >>> options = sl.weigh_penalty(sl.Frame.start("sinuca", position=position)).options
    >>> [option.ball for option in options if option.kind == "free"]
    ['pink']
    """

    kind: str
    ball: str
    pocket: str
    shot: Shot
    chance: float
    net: float
    sequence: float


@dataclass(frozen=True, eq=False, repr=False)
class PenaltyStudy(Shown):
    """Sinuca's free shot beside the penalty shots, from `weigh_penalty`.

    Attributes
    ----------
    frame : Frame
        The frame before the stroke.
    player : Player
        Whose chances these are.
    options : tuple of Option
        The best free shot and up to four penalty shots, most profitable first; empty if no pot is
        on.

    Examples
    --------
    >>> position = sl.set_up("straight pink", table="sinuca").with_balls(black="spot")
    >>> study = sl.weigh_penalty(sl.Frame.start("sinuca", position=position))
    >>> list(study.to_dataframe())
    ['kind', 'ball', 'pocket', 'chance', 'net', 'sequence']
    """

    frame: Frame
    player: Player
    options: tuple[Option, ...]

    def _result(self, option: Option) -> Result:
        return simulate(position_of(self.frame), option.shot)

    @property
    def words(self) -> str:
        who = f"for {player_words(self.player)} on the {self.frame.table.name} table"
        if not self.options:
            return f"There is no pot {who}: play safe."
        best: dict[str, Option] = {}
        for option in self.options:
            best.setdefault(option.kind, option)
        said = [
            f"{capital(kind)} shot, {Pot(position_of(self.frame), o.ball, o.pocket).words}: "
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

    Parameters
    ----------
    frame : Frame
        A Sinuca frame whose `penalty_shot` is True.
    player : Player or str, optional
        A Player or a preset's name, "club" by default.
    seed : int, optional
        0 or more. The same seed gives the same answer.

    Returns
    -------
    PenaltyStudy
        With the options, most profitable first.

    Raises
    ------
    SnookerError
        If no penalty shot is open.

    Examples
    --------
    >>> position = sl.set_up("straight pink", table="sinuca").with_balls(black="spot")
    >>> study = sl.weigh_penalty(sl.Frame.start("sinuca", position=position))
    >>> study.options[0].sequence >= study.options[-1].sequence
    True
    """
    if not as_frame(frame).penalty_shot:
        raise SnookerError("No penalty shot is open here. It needs a Sinuca game, and see rule S8.")
    player = as_player(player)
    tries = _Tries(player, seed)
    free = tries.best(frame, _FIRST_SAMPLES)
    penalties = tries.penalties(frame)[:_MOST_OPTIONS]
    options = [
        option._replace(sequence=tries.sequence(frame, option, made, 0))
        for option, made in free + penalties
    ]
    return PenaltyStudy(frame, player, tuple(sorted(options, key=lambda option: -option.sequence)))


_Tried = tuple[Option, Iterator[Shot]]  # with the strokes that made it


def _net(tried: _Tried) -> float:
    return tried[0].net


def _pots_on(frame: Frame, ball: str) -> list[Pot]:
    scene = as_scene(frame)
    white = scene.position["white"]
    pots = (Pot(scene.position, ball, pocket, scene.state) for pocket in POCKETS)
    return [
        pot
        for pot in pots
        if pot.is_open and abs(pot.cut(white)) < _FINEST_CUT and not pot.blockers()
    ]


class _Tries(NamedTuple):
    player: Player
    seed: int

    def penalties(self, frame: Frame) -> list[_Tried]:
        """Each pot that could be called, best net first."""
        balls = [ball for ball in position_of(frame) if ball != "white"]
        tried = [
            self._tried(frame, pot, _FIRST_SAMPLES, penalty=True)
            for ball in balls
            for pot in _pots_on(frame, ball)
        ]
        return sorted((pair for pair in tried if pair[0].chance), key=_net, reverse=True)

    def best(self, frame: Frame, samples: int) -> list[_Tried]:
        """The best pot of a ball that is on, if there is one."""
        found: list[_Tried] = []
        for ball in sorted(frame.balls_on, key=value_of, reverse=True):
            if found and _net(found[0]) >= value_of(ball):
                break  # no cheaper ball can beat it
            tried = [self._tried(frame, pot, samples) for pot in _pots_on(frame, ball)]
            found += [pair for pair in tried if pair[0].chance]
            found.sort(key=_net, reverse=True)
        return found[:1]

    def _tried(self, frame: Frame, pot: Pot, samples: int, *, penalty: bool = False) -> _Tried:
        position, white = pot.position, pot.position["white"]
        speed = float(pot.comfortable_pace(white))
        aim = float(pot.sight(white, speed=speed)["aim"])
        errors = error_samples(samples, self.seed)
        meant = strokes_from(position, aim=aim, speed=speed)
        strokes = deliveries(position, self.player, meant, errors)
        played = play_strokes(position, strokes, ALL_CORES)
        call = Call(penalty=Penalty(kind_of(pot.ball), pot.pocket)) if penalty else pot.call
        _, verdict = judge_played(state_of(frame), position, played, call)
        made = pot.dropped(played) & (verdict.points > 0)
        net = float((verdict.points * made - verdict.conceded).mean())
        kind = "penalty" if penalty else "free"
        option = Option(
            kind, pot.ball, pot.pocket, Shot(aim % 360, speed), float(made.mean()), net, net
        )
        return option, map(shot_of, strokes[made])

    def sequence(self, frame: Frame, option: Option, made: Iterator[Shot], depth: int) -> float:
        """A penalty shot owes a free shot, which earns a bonus. A losing pot is not tried."""
        if frame.on == "colour":
            return option.net
        call: dict[str, Any] = (
            {"penalty": Penalty(option.ball, option.pocket)} if option.kind == "penalty" else {}
        )
        later = []
        for shot in islice(made, _FOLLOWED[depth]):
            after = frame.play(shot, **call)
            best = [] if after.over else self.best(after, _LATER_SAMPLES)
            later.append(max([0, *(self.sequence(after, *pair, depth + 1) for pair in best)]))
        return option.net + option.chance * float(np.mean(later))
