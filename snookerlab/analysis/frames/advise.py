"""Advice on what to play: pots, safeties and choices, ranked by the chance of winning."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from snookerlab.analysis.asking import search_for
from snookerlab.analysis.frames.moves import (
    CHOICE_WORDS,
    kind_of_stroke,
    move_for,
    playing_words,
    purpose_words,
)
from snookerlab.analysis.frames.win_chance import matchup_words, standing_words
from snookerlab.analysis.ranking import BestFirst
from snookerlab.common.display import Shown
from snookerlab.common.progress import progress, silently
from snookerlab.common.text import capital, counted, percent
from snookerlab.common.workers import AnyExecutor
from snookerlab.model.position import Position
from snookerlab.physics.result import Result
from snookerlab.players.player import Player
from snookerlab.rules import frame_count
from snookerlab.rules.frame import Frame, state_of
from snookerlab.search import options
from snookerlab.search.budgets import ADVICE, THOROUGH
from snookerlab.search.pipeline import Search
from snookerlab.search.pricing import PricedStroke
from snookerlab.shots.move import Move
from snookerlab.shots.scene import as_scene, frame_for
from snookerlab.shots.stroke_words import A_REAL_RISK, chance_words, in_off_words, placing_words

# Two strokes are too close to call if their winning chances differ by less than this share of the
# gap between having an easy pot and leaving the opponent one. The figure is assumed.
_LEAST_EDGE = 0.03
_SAFETIES = 2  # how many safeties are offered
_ALL_BUT_LOST = 0.005
_WORTH_A_WORD = 0.05
_CHOICE_NAMES = {
    "play_again": "making the opponent play again",
    "replace": "having the balls replaced",
    "claim": "claiming the frame",
}


@dataclass(frozen=True, eq=False, repr=False)
class Suggestion(Shown):
    """One thing that the striker might do, from an `Advice`.

    Attributes
    ----------
    frame : Frame
        The frame as it stands.
    move : Move
        What to do, as `Game.play` takes it, with the place for a white in hand.
    win : float
        The striker's chance of the frame if they choose this, 0 to 1.

    Examples
    --------
    >>> best = sl.advise(sl.set_up("straight black"), player="pro")[0]
    >>> best.kind, best.chance > 0.9
    ('pot', True)
    """

    frame: Frame
    move: Move
    win: float
    _stroke: PricedStroke | None  # if the move hands the table back, the opponent's best stroke

    @property
    def kind(self) -> str:
        """One of "pot", "plant", "double", "safety", "escape" and "choice"."""
        return kind_of_stroke(self._stroke) if self._stroke and self.move.shot else "choice"

    @property
    def name(self) -> str:
        """What a player would call it, which tells a shot to nothing or penalty shot from a pot."""
        if self.move.choice or not self._stroke:
            return _CHOICE_NAMES[str(self.move.choice)]
        if options.is_a_shot_to_nothing(self._stroke):
            return "the shot to nothing"
        return "the penalty shot" if self.move.penalty else f"the {self.kind}"

    @property
    def result(self) -> Result | None:
        """What the stroke does when played without error; None for a choice."""
        return self._stroke.result if self._stroke and self.move.shot else None

    @property
    def chance(self) -> float:
        """The chance that a pot scores, or a safety is fair and leaves no pot; NaN for a choice."""
        return self._figure("chance")

    @property
    def leaves(self) -> float:
        """The opponent's chance of their best pot, if the stroke does not score."""
        return self._figure("leaves")

    def _figure(self, name: str) -> float:
        return getattr(self._stroke, name) if self.move.shot else math.nan

    @property
    def reason(self) -> str:
        """What it is likely to lead to, in words."""
        stroke = self._stroke
        if stroke is None:
            return "The opponent cannot catch up."
        if self.move.choice:
            if stroke.pot:
                return f"The best they have is {chance_words(stroke.chance)}."
            kind = kind_of_stroke(stroke)
            said = f"The best they have is {'an' if kind == 'escape' else 'a'} {kind}"
            if stroke.foul > _WORTH_A_WORD:
                said += f", and they foul {percent(stroke.foul)} of the time"
            return f"{said}."
        if stroke.pot:
            return self._pot_reason(stroke)
        said = f"It leaves {chance_words(stroke.leaves)}"
        if stroke.snooker > _WORTH_A_WORD:
            said += f", with a snooker {percent(stroke.snooker)} of the time"
        if stroke.foul > _WORTH_A_WORD:
            said += f", and is a foul {percent(stroke.foul)} of the time"
        return f"{said}."

    def _pot_reason(self, stroke: PricedStroke) -> str:
        said = f"It goes in {percent(stroke.chance)} of the time"
        if stroke.chance - stroke.potted > A_REAL_RISK:
            meant = percent(stroke.potted)
            said = f"It scores {percent(stroke.chance)} of the time ({meant} without a fluke)"
        said += f", which makes the frame {percent(stroke.win_if(scored=True))}"
        if stroke.chance <= 0.99:
            foul = " is a foul," if self.move.penalty else ""
            left = chance_words(stroke.leaves)
            missed = percent(stroke.win_if(scored=False))
            said += f"; a miss{foul} leaves {left}, and makes it {missed}"
        said += f".{in_off_words(stroke.in_off)}"
        if stroke.foul - stroke.in_off > A_REAL_RISK and not self.move.penalty:
            said += f" In all, it is a foul {percent(stroke.foul)} of the time."
        return said

    @property
    def _steps(self) -> tuple[str, ...]:
        if not (self._stroke and self.move.shot):
            return (self.move.words,)
        placing = placing_words(self._stroke.position) if self.move.white else ""
        return f"{purpose_words(self._stroke)}.", playing_words(self._stroke) + placing

    @property
    def instructions(self) -> str:
        """What to do, in words."""
        return " ".join(self._steps)

    def _sentences(self) -> Sequence[str]:
        return *self._steps, self.reason, f"Chance of the frame: {percent(self.win)}."

    def _row(self) -> dict[str, Any]:
        stroke = self._stroke if self.move.shot else None
        row: dict[str, Any] = {"kind": self.kind, "name": self.name, "ball": stroke and stroke.ball}
        row |= {"pocket": self.move.pocket, "win": self.win}
        row |= {name: self._figure(name) for name in ("chance", "leaves", "snooker", "foul")}
        for name, scored in (("win_if_scored", True), ("win_if_not", False)):
            row[name] = stroke.win_if(scored=scored) if stroke else math.nan
        return row | {"words": self.words}

    def to_dataframe(self) -> pd.DataFrame:
        """The suggestion as one row.

        Returns
        -------
        DataFrame
            The columns of `Advice.to_dataframe`.
        """
        return pd.DataFrame([self._row()])


@dataclass(frozen=True, eq=False, repr=False)
class Advice(BestFirst[Suggestion]):
    """Suggestions by the chance of the frame, best first, to index, slice or loop over.

    Attributes
    ----------
    frame : Frame
        The frame as it stands.
    player : Player
        The striker.
    opponent : Player
        Who they are playing.

    Examples
    --------
    >>> advice = sl.advise(sl.set_up("straight black"), player="pro")
    >>> advice[0].win > advice[-1].win, advice.too_close
    (True, False)
    """

    frame: Frame
    player: Player
    opponent: Player
    _stake: float

    @property
    def _rival(self) -> Suggestion | None:
        """The best suggestion of another kind than the top one, as a safety is to a pot."""
        return next((other for other in self if other.name != self[0].name), None)

    @property
    def too_close(self) -> bool:
        """Whether the top suggestion and the best of another kind are too close to tell apart."""
        best, rival = self[0], self._rival
        if rival is None or best._stroke is None or rival._stroke is None:
            return False
        error = 2 * math.hypot(best._stroke.win_error, rival._stroke.win_error)
        alike = percent(best.win) == percent(rival.win)
        return alike or best.win - rival.win < max(error, _LEAST_EDGE * self._stake)

    @property
    def _verdict(self) -> str:
        best, rival = self[0], self._rival
        if rival is None:
            return f"{capital(best.name)} wins the frame {percent(best.win)} of the time."
        if best.win < _ALL_BUT_LOST:
            return f"The frame is all but lost. The best hope is {best.name}: {percent(best.win)}."
        if self.too_close:
            return (
                f"Too close to call: {best.name} wins the frame {percent(best.win)} of the time, "
                f"and {rival.name} {percent(rival.win)}."
            )
        return (
            f"{capital(best.name)} is best: it wins the frame {percent(best.win)} of the time, "
            f"against {percent(rival.win)} for {rival.name}."
        )

    @property
    def _assumed(self) -> str:
        frame, state = self.frame, state_of(self.frame)
        needed = frame_count.snookers_for_the_striker(state)
        needs = f" and needing {counted(needed, 'snooker')}" if needed else ""
        players = matchup_words(frame, (self.player, self.opponent))
        return f"For {players}, {standing_words(frame)}{needs}."

    def _sentences(self) -> Sequence[str]:
        return self._verdict, self[0].instructions, self[0].reason, self._assumed

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each suggestion, by rank from 1.

        Returns
        -------
        DataFrame
            kind, name, ball and pocket; win; the chance, what it leaves, and the chances of a
            snooker and a foul; win_if_scored and win_if_not; and words.
        """
        index = pd.RangeIndex(1, len(self) + 1, name="rank")
        return pd.DataFrame([suggestion._row() for suggestion in self], index)


def advise(
    frame: Frame | Position,
    *,
    player: Player | str | None = None,
    opponent: Player | str | None = None,
    seed: int = 0,
    executor: AnyExecutor | None = None,
) -> Advice:
    """What to play, by the chance of winning the frame.

    It weighs pots, plants, doubles, shots to nothing, safeties and escapes, with the place for a
    white in hand, a free ball, a Sinuca penalty shot, and making the opponent play again.

    Parameters
    ----------
    frame : Frame or Position
        Under any of the rule sets. A bare position is played by WPBSA rules, with the scores level.
    player : Player or str, optional
        The striker: a Player or a preset's name, "club" by default.
    opponent : Player or str, optional
        The player's equal by default.
    seed : int, optional
        0 or more. The same seed gives the same answer.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Does the work, with the same results. By default there is a thread for each core.

    Returns
    -------
    Advice
        Best first, with at least one stroke.

    Raises
    ------
    SnookerError
        If the frame is over, or has no position because a scorer entered a stroke.

    Examples
    --------
    >>> position = sl.set_up("straight pink").with_balls(black="spot")
    >>> frame = sl.Frame.start("wpbsa", position=position, scores=(40, 45))
    >>> sl.advise(frame, player="pro", opponent="club")[0].move.pocket
    'top_right'
    """
    frame = frame_for(frame, None)
    search = search_for(THOROUGH, player, opponent, seed, executor)
    passes = [choice for choice in ("play_again", "replace") if choice in frame.choices]
    with progress(1 + len(passes), "searches") as done:
        found = [Suggestion(frame, move_for(s), s.win, s) for s in _strokes(search, frame)]
        for choice in passes:
            done(1)
            theirs = _strokes(search.for_the_opponent(), frame.decide(choice=choice))
            answer = max(theirs, key=lambda stroke: stroke.win)
            move = Move(choice=choice, words=CHOICE_WORDS[choice])
            found.append(Suggestion(frame, move, 1 - answer.win, answer))
    if "claim" in frame.choices:
        found.append(Suggestion(frame, Move(choice="claim", words=CHOICE_WORDS["claim"]), 1, None))
    # If two suggestions have the same description, keep only the better one.
    different = {s.move.words: s for s in sorted(found, key=lambda s: s.win)}.values()
    best_first = tuple(sorted(different, key=lambda s: -s.win))
    stake = options.value_for(search, as_scene(frame)).now.stake
    return Advice(best_first, frame, *search.players, stake)


def _strokes(search: Search, frame: Frame) -> list[PricedStroke]:
    scene = as_scene(frame)
    with silently():
        pots = options.pots(search.with_budget(ADVICE), scene)
        return pots + options.safeties(search, scene, _SAFETIES)
