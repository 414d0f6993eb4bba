"""Weighs Sinuca's choice: play the ball on, or first try another ball at the risk of a foul."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from snookerlab.analysis.asking import search_for
from snookerlab.common.display import Shown
from snookerlab.common.errors import SnookerError
from snookerlab.common.text import capital, percent
from snookerlab.model.names import kind_of
from snookerlab.model.shot import Shot
from snookerlab.players.player import Player, player_words
from snookerlab.rules.entries import Call, Penalty
from snookerlab.rules.frame import Frame, position_of
from snookerlab.search import propose
from snookerlab.search.budgets import PLAIN_BALL
from snookerlab.search.intents import Potting
from snookerlab.search.likely_pots import likely_pots
from snookerlab.search.objectives import the_pot
from snookerlab.search.pipeline import Search
from snookerlab.search.play_out import play_out
from snookerlab.search.pricing import PricedStroke
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import as_frame, as_scene

_MOST_PENALTIES = 4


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

    def _sentences(self) -> Sequence[str]:
        who = f"for {player_words(self.player)} on the {self.frame.table.name} table"
        if not self.options:
            return [f"There is no pot {who}: play safe."]
        best: dict[str, Option] = {}
        for option in self.options:
            best.setdefault(option.kind, option)
        said = [
            f"{capital(kind)} shot, {Pot(position_of(self.frame), o.ball, o.pocket).words}: "
            f"{percent(o.chance)}, and {o.sequence:+.1f} points over the sequence."
            for kind, o in best.items()
        ]
        choice = f"the {self.options[0].kind} shot" if self.options[0].sequence > 0 else "safety"
        return [f"{capital(choice)} pays best {who}.", *said]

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
    search, scene = search_for(PLAIN_BALL, player, None, seed, None), as_scene(frame)
    balls = [ball for ball in scene.position if ball != "white"]
    pots = list(likely_pots(scene, search.unbiased[0], balls, PLAIN_BALL))
    free = [Potting(pot) for pot in pots if not pot.call.penalty]
    called = [
        Potting(pot, called=Call(penalty=Penalty(kind_of(pot.ball), pot.pocket))) for pot in pots
    ]
    # Potting the ball on ("free") earns one more pot, at any colour. Potting another ball first
    # ("penalty") is followed by both of those, so two more.
    options = [_option(search, stroke, "free", 1) for stroke in _by_net_points(search, free)[:1]]
    for stroke in _by_net_points(search, called)[:_MOST_PENALTIES]:
        options.append(_option(search, stroke, "penalty", 2))
    options.sort(key=lambda option: -option.sequence)
    return PenaltyStudy(frame, search.players[0], tuple(options))


def _by_net_points(search: Search, intents: list[Potting]) -> list[PricedStroke]:
    searches = (search.run([propose.pot_strokes(each, PLAIN_BALL)], the_pot) for each in intents)
    found = [stroke for strokes in searches for stroke in strokes if stroke.potted]
    return sorted(found, key=lambda stroke: -stroke.net_points)


def _option(search: Search, stroke: PricedStroke, kind: str, more_pots: int) -> Option:
    intent = stroke.intent
    assert isinstance(intent, Potting)
    briefly = search.with_budget(PLAIN_BALL._replace(attempts=128, pots=1))
    _, *later = play_out(briefly, intent, stroke.shot, [None] * more_pots, for_position=False)
    figures = stroke.potted, stroke.net_points, stroke.net_points + sum(p.net_points for p in later)
    return Option(kind, intent.pot.ball, intent.pot.pocket, stroke.shot, *figures)
