"""Compares one stroke of a frame with the best stroke that was available."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter

import pandas as pd

from snookerlab.analysis.frames.moves import kind_of_stroke, move_for, purpose_words
from snookerlab.analysis.frames.own_stroke import readings_of
from snookerlab.common.display import Shown
from snookerlab.common.text import percent
from snookerlab.model.pace import pace_word
from snookerlab.model.shot import Shot
from snookerlab.model.vocabulary import tip_words
from snookerlab.physics.result import Result, simulate
from snookerlab.play.tactics import BEST_PLAY, best_stroke
from snookerlab.players.player import Player, player_words
from snookerlab.rules.entries import Stroke
from snookerlab.rules.frame import Frame, position_of, state_of
from snookerlab.search import options
from snookerlab.search.pipeline import Search
from snookerlab.search.pricing import PricedStroke
from snookerlab.shots.move import Move
from snookerlab.shots.scene import as_scene
from snookerlab.training.drills.drill import Drill
from snookerlab.training.drills.from_a_stroke import drill_of

COSTS = ("cost", "win", "lost_by_choice", "lost_by_execution")
_OBVIOUS = 0.9  # a last ball that is as likely as this to go in leaves nothing to choose
_OPEN = 0.02  # a frame is open while each player has at least this chance of it
TRIFLING = 0.01  # a smaller change in the chance of the frame is not worth reporting


@dataclass(frozen=True, eq=False, repr=False)
class Moment(Shown):
    """One stroke of a frame beside the best that was on offer, from a `Review`.

    Attributes
    ----------
    entry : int
        Its number in the frame's history, from 1.
    frame : Frame
        The frame as it stood before, with the white where it was played from.
    shot : Shot
        The stroke that was played.
    player : Player
        The standard by which it is judged.
    win : float
        The striker's chance of the frame with the best stroke on offer, 0 to 1.
    lost_by_choice : float
        How much of that the choice gave up, however it was then played; 0 or more.
    lost_by_execution : float
        How much more was lost by where the balls went. It is below 0 for a stroke that came off
        better than it does on average, as most pots that go in do.
    cost : float
        `lost_by_choice` as the points of lead that are worth as much; 0 or more.

    Examples
    --------
    >>> position = sl.set_up("three-quarter-ball black, high")
    >>> frame = sl.Frame.start("wpbsa", position=position).play(sl.aim(position))
    >>> moment = sl.review(frame)[1]
    >>> moment.kind, moment.cost >= 0
    ('pot', True)
    """

    entry: int
    frame: Frame
    shot: Shot
    player: Player
    win: float
    lost_by_choice: float
    lost_by_execution: float
    cost: float
    _chosen: PricedStroke
    _best: PricedStroke
    _intent: str

    @property
    def best(self) -> Move:
        """The best move on offer, which is the one chosen if nothing better was found."""
        return move_for(self._best)

    @property
    def result(self) -> Result:
        """What the stroke that was played did."""
        return simulate(position_of(self.frame), self.shot)

    @property
    def best_result(self) -> Result:
        """What the best stroke does when played without error."""
        return self._best.result

    @property
    def kind(self) -> str:
        """What the stroke was: "pot", "safety", "escape", or "unclear" if it may be either."""
        return kind_of_stroke(self._chosen) if self._intent == "safety" else self._intent

    @property
    def real_choice(self) -> bool:
        """Whether the frame was still open, and the stroke was not the pot of the last ball."""
        last_ball = state_of(self.frame).on_last_ball and self._best.potted > _OBVIOUS
        return _OPEN < self.win < 1 - _OPEN and not last_ball

    def drill(self) -> Drill:
        """The best stroke as tasks to practise, with only the balls that matter.

        Returns
        -------
        Drill
            First the pot or the hit alone, then with the white to stop where that stroke stops it.

        Raises
        ------
        SnookerError
            If the stroke does neither task when played without error.
        """
        best = self._best
        return drill_of(best.position, best.shot, best.ball, self.best.pocket, self.player)

    def _sentences(self) -> Sequence[str]:
        def told(stroke: PricedStroke) -> str:
            what = "to pot" if stroke.pot else "to be safe"
            meant, shot = purpose_words(stroke, chosen_by_hand=stroke is self._chosen), stroke.shot
            how = (
                f"{pace_word(shot.speed, stroke.position.table)}, {tip_words(shot.side, shot.top)}"
            )
            return f"{meant} ({how}: {percent(stroke.chance)} {what})."

        said = told(self._chosen)
        if self.kind == "unclear":
            said += " It may have been a pot or a safety, so it is judged as the better of them."
        who, meant = player_words(self.player), self.win - self.lost_by_choice
        if self.lost_by_choice < TRIFLING:
            said += f" Nothing much better was on for {who}."
        else:
            said += (
                f" Better for {who}, with {percent(self.win)} of the frame against "
                f"{percent(meant)}: {told(self._best)}"
            )
        if self.lost_by_execution >= 5 * TRIFLING:
            after = percent(meant - self.lost_by_execution)
            said += f" As it was played, the frame fell from {percent(meant)} to {after}."
        return f"Entry {self.entry}, {self.frame.striker_name}.", said

    def to_dataframe(self) -> pd.DataFrame:
        """The stroke as one row, by entry.

        Returns
        -------
        DataFrame
            kind, ball, pocket, chance (of the pot, or else of being safe), best in words,
            best_chance, cost, win, lost_by_choice and lost_by_execution.
        """
        chosen, best = self._chosen, self._best
        row = {
            "kind": self.kind,
            "ball": chosen.ball,
            "pocket": chosen.pot and chosen.pot.pocket,
            "chance": chosen.chance,
        }
        row |= {"best": self.best.words, "best_chance": best.chance}
        row |= {name: getattr(self, name) for name in COSTS}
        return pd.DataFrame([row], pd.Index([self.entry], name="entry"))


def moment_of(entry: int, before: Frame, stroke: Stroke, search: Search, left: float) -> Moment:
    """Judge one stroke. `left` is the striker's chance of the frame once the balls had stopped."""
    assert stroke.shot
    frame, player = before.with_white(stroke.white), search.players[0]
    kind, readings = readings_of(search, before, stroke)
    # A stroke that could have been a pot or a safety is judged as whichever is better.
    nearby = ((options.best_nearby(search, each).win, each) for each in readings)
    meant, chosen = max(nearby, key=itemgetter(0))
    best = best_stroke(BEST_PLAY, search, before)
    win, now = max(meant, best.win), options.value_for(search, as_scene(before)).now
    cost = min(now.in_points(win) - now.in_points(meant), 2.0 * before.points_remaining)
    figures = win, win - meant, meant - left, cost
    best = best if best.win > meant else chosen
    return Moment(entry, frame, stroke.shot, player, *figures, chosen, best, kind)


def lost_in_position(moment: Moment) -> float:
    """For a pot that went in, the chance of the frame that better position would have added."""
    left = moment.win - moment.lost_by_choice - moment.lost_by_execution
    pots = [each.win_if(scored=True) for each in (moment._chosen, moment._best) if each.scores]
    return max(pots, default=left) - left
