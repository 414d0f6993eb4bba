"""The chance of winning the frame from here."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from snookerlab.analysis.asking import search_for
from snookerlab.common.display import Shown
from snookerlab.common.progress import silently
from snookerlab.common.text import percent
from snookerlab.model.position import Position, has_a_pack
from snookerlab.physics.packing import ball_order
from snookerlab.players.player import Player, player_words
from snookerlab.rules import frame_count
from snookerlab.rules.frame import Frame, position_of, start_of, state_of
from snookerlab.search import budgets, options
from snookerlab.search.look_ahead import with_white_at
from snookerlab.search.pipeline import Search
from snookerlab.search.simple_pots import direct_chances
from snookerlab.search.value.frame_model import LEADS, frame_model
from snookerlab.search.value.turn import Players, Turn
from snookerlab.shots.scene import as_scene, frame_for

_SETTLED = 0.005  # no stroke is searched for when either player has less chance than this


@dataclass(frozen=True, eq=False, repr=False)
class WinChance(Shown):
    """The striker's chance of the frame, from `win_chance`.

    Attributes
    ----------
    frame : Frame
        The frame as it stands.
    player : Player
        The striker.
    opponent : Player
        Who they are playing.
    p : float
        The striker's chance, 0 to 1.
    on_the_score : float
        The same with nothing known of where the balls lie.

    Examples
    --------
    >>> chance = sl.win_chance(sl.Frame.start("wpbsa"), player="pro", opponent="club")
    >>> chance.p > 0.9
    True
    """

    frame: Frame
    player: Player
    opponent: Player
    p: float
    on_the_score: float

    def __float__(self) -> float:
        return self.p

    def _sentences(self) -> Sequence[str]:
        frame = self.frame
        lineup = start_of(frame).lineup
        if frame.winner is not None:
            return [f"The frame is over: {lineup.does(frame.winner, 'win')}."]
        said = [
            f"{lineup.does(frame.striker, 'win')} {percent(self.p)} of the time, "
            f"{standing_words(frame)}.",
            f"For {matchup_words(frame, (self.player, self.opponent))}.",
        ]
        if abs(self.p - self.on_the_score) >= 0.01:
            said.append(f"On the score alone it would be {percent(self.on_the_score)}.")
        return said

    def to_dataframe(self) -> pd.DataFrame:
        """The chance from the score alone, had the striker's lead been different.

        Returns
        -------
        DataFrame
            win, indexed by lead in points, as far either way as makes any difference.
        """
        wins = _turn(self.frame, (self.player, self.opponent)).by_lead()
        reach = abs(LEADS) <= max(self.frame.points_remaining + 20, abs(lead_of(self.frame)))
        return pd.DataFrame({"win": wins[reach]}, pd.Index(LEADS[reach], name="lead"))


def win_chance(
    frame: Frame | Position,
    *,
    player: Player | str | None = None,
    opponent: Player | str | None = None,
    score_only: bool = False,
) -> WinChance:
    """The striker's chance of winning the frame, if both players choose well from here on.

    It searches for the striker's best stroke, as `advise` does but more briefly. What the stroke
    leaves is judged from the score and the lie of every ball, by a value learned in self-play.

    Parameters
    ----------
    frame : Frame or Position
        Under any of the rule sets. A scorer's frame is judged by the score alone. A bare position
        is played by WPBSA rules, with the scores level.
    player : Player or str, optional
        The striker: a Player or a preset's name, "club" by default.
    opponent : Player or str, optional
        The player's equal by default.
    score_only : bool, default False
        Whether to ignore where the balls lie.

    Returns
    -------
    WinChance
        With the chance as `p`. In a finished frame that is 1 or 0.

    Examples
    --------
    >>> position = sl.set_up("straight pink").with_balls(black="spot")
    >>> ahead, behind = (
    ...     sl.Frame.start("wpbsa", position=position, scores=s) for s in ((50, 40), (40, 50))
    ... )
    >>> sl.win_chance(ahead).p > sl.win_chance(behind).p
    True
    """
    frame, search = frame_for(frame, None), search_for(budgets.CHANCE, player, opponent, 0, None)
    blind = chance_of_the_frame(frame, search.players, sees=False)
    p = blind if score_only else chance_of_the_frame(frame, search.players, search=search)
    return WinChance(frame, *search.players, p, blind)


def chance_of_the_frame(
    frame: Frame, players: Players, *, sees: bool = True, search: Search | None = None
) -> float:
    """The striker's chance. Without a `search` the value alone is read, which plays no strokes."""
    state, turn = state_of(frame), _turn(frame, players)
    if frame.over:
        return float(frame.winner == frame.striker)
    if frame_count.beyond_help(state) and not state.on_a_colour:
        return float(lead_of(frame) > 0)
    if sees and frame.position is not None and not _is_racked(frame):
        playing = _from_the_balls(frame, turn, players[0])
        if search and _SETTLED < playing < 1 - _SETTLED:
            playing = _after_the_best_stroke(frame, search)
    else:
        playing = turn.on_the_score()
    offered = [choice for choice in ("play_again", "replace") if choice in frame.choices]
    reply = search and search.for_the_opponent()
    theirs = (
        chance_of_the_frame(frame.decide(choice=choice), players[::-1], sees=sees, search=reply)
        for choice in offered
    )
    return max([playing, *(1 - chance for chance in theirs)])


def _after_the_best_stroke(frame: Frame, search: Search) -> float:
    scene = as_scene(frame)
    with silently():
        found = options.pots(search, scene)
        found += options.safeties(search.with_budget(budgets.CHANCE_SAFETY), scene)
    return max(stroke.win for stroke in found)


def _is_racked(frame: Frame) -> bool:
    """Whether the frame is yet to start, when the balls say nothing that the score does not."""
    return state_of(frame).at_the_break_off and has_a_pack(position_of(frame))


def _from_the_balls(frame: Frame, turn: Turn, player: Player) -> float:
    position = position_of(frame)
    white, pot = (np.nan, np.nan), np.nan
    if not frame.in_hand:
        white, weights = position["white"], turn.look_ahead.weights
        on = [ball for ball, weight in zip(ball_order(position), weights, strict=True) if weight]
        chances = direct_chances(position, player, on)
        pot = (chances.max(axis=1) * weights).max()
    return float(turn.chance(with_white_at(position, [white]), pot)[0])


def _turn(frame: Frame, players: Players) -> Turn:
    state = state_of(frame)
    return Turn(frame_model(frame.table, state, *players), state, frame.position)


def lead_of(frame: Frame) -> int:
    return frame.scores[frame.striker] - frame.scores[1 - frame.striker]


def standing_words(frame: Frame) -> str:
    """The striker's standing in words, such as "30 ahead with 35 left"."""
    lead = lead_of(frame)
    standing = f"{abs(lead)} {'ahead' if lead > 0 else 'behind'}" if lead else "level"
    return f"{standing} with {frame.points_remaining} left"


def matchup_words(frame: Frame, players: Players) -> str:
    rival = "an equal" if players[0] == players[1] else player_words(players[1])
    return f"{player_words(players[0])} against {rival} on the {frame.table.name} table"
