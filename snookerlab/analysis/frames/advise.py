"""What to play: every kind of stroke and choice, on one scale."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, overload

import pandas as pd

from snookerlab.analysis.frames.win_chance import matchup_words, standing_words
from snookerlab.common.checks import whole_number
from snookerlab.common.display import Shown
from snookerlab.common.progress import progress, silently
from snookerlab.common.text import capital, counted, percent
from snookerlab.common.workers import AnyExecutor, Workers
from snookerlab.model.position import Position
from snookerlab.physics.result import Result
from snookerlab.players.player import Player, as_player
from snookerlab.rules import frame_count
from snookerlab.rules.frame import Frame, state_of
from snookerlab.search.appraisal import Appraisal, move_for
from snookerlab.search.options import CHOICE_WORDS, EXPERT, Options
from snookerlab.shots.move import Move
from snookerlab.shots.scene import as_scene, frame_for
from snookerlab.shots.stroke_words import A_REAL_RISK, chance_words, in_off_words, placing_words

_DEPTH = EXPERT._replace(
    pots=4, rival=0.25, finished=3, close=0.3, safeties=720, kept=2, attempts=1024
)
_MODEL_DOUBT = 0.03  # of the stake: the least edge that is trusted, whatever the sampling; assumed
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
    _stroke: Appraisal | None  # for a choice, the opponent's best answer to it

    @property
    def kind(self) -> str:
        """One of "pot", "plant", "double", "safety", "escape" and "choice"."""
        return self._stroke.kind if self._stroke and self.move.shot else "choice"

    @property
    def name(self) -> str:
        """What a player would call it, which tells a shot to nothing or penalty shot from a pot."""
        if self.move.choice or not self._stroke:
            return _CHOICE_NAMES[str(self.move.choice)]
        if self._stroke.to_nothing:
            return "the shot to nothing"
        return "the penalty shot" if self.move.penalty else f"the {self.kind}"

    @property
    def result(self) -> Result | None:
        """What the stroke does when played without error; None for a choice."""
        return self._stroke.result if self._stroke and self.move.shot else None

    @property
    def chance(self) -> float:
        """Of scoring with a pot, or else of a fair stroke that leaves none; NaN for a choice."""
        return self._figure("chance")

    @property
    def leaves(self) -> float:
        """The opponent's chance of their best pot, if the stroke does not score."""
        return self._figure("leaves")

    def _figure(self, name: str) -> float:
        return getattr(self._stroke, name) if self.move.shot else math.nan

    @property
    def _reason(self) -> str:
        stroke = self._stroke
        if stroke is None:
            return "The opponent cannot catch up."
        if self.move.choice:
            if stroke.pot:
                return f"The best they have is {chance_words(stroke.chance)}."
            fouls = f", and they foul {percent(stroke.foul)} of the time"
            return (
                f"The best they have is {_a(stroke.kind)}{fouls * (stroke.foul > _WORTH_A_WORD)}."
            )
        if stroke.pot:
            return self._pot_reason(stroke)
        said = f"It leaves {chance_words(stroke.leaves)}"
        if stroke.snooker > _WORTH_A_WORD:
            said += f", with a snooker {percent(stroke.snooker)} of the time"
        if stroke.foul > _WORTH_A_WORD:
            said += f", and is a foul {percent(stroke.foul)} of the time"
        return f"{said}."

    def _pot_reason(self, stroke: Appraisal) -> str:
        said = f"It goes in {percent(stroke.chance)} of the time"
        if stroke.flukes > A_REAL_RISK:
            meant = percent(stroke.chance - stroke.flukes)
            said = f"It scores {percent(stroke.chance)} of the time ({meant} without a fluke)"
        said += f", which makes the frame {percent(stroke.win_if_scored)}"
        if stroke.chance <= 0.99 and not math.isnan(stroke.leaves):
            foul = " is a foul," if self.move.penalty else ""
            left = chance_words(stroke.leaves)
            said += f"; a miss{foul} leaves {left}, and makes it {percent(stroke.win_if_not)}"
        said += f".{in_off_words(stroke.in_off)}"
        if stroke.foul - stroke.in_off > A_REAL_RISK and not self.move.penalty:
            said += f" In all, it is a foul {percent(stroke.foul)} of the time."
        return said

    @property
    def _doing(self) -> str:
        result = self.result
        placing = placing_words(result.position) if result and self.move.white else ""
        return self.move.words + placing

    @property
    def words(self) -> str:
        return f"{self._doing} {self._reason} Chance of the frame: {percent(self.win)}."

    def _row(self) -> dict[str, Any]:
        stroke = self._stroke if self.move.shot else None
        row: dict[str, Any] = {"kind": self.kind, "name": self.name, "ball": stroke and stroke.ball}
        row |= {"pocket": self.move.pocket, "win": self.win}
        figures = ("chance", "leaves", "snooker", "foul", "win_if_scored", "win_if_not")
        return row | {name: self._figure(name) for name in figures} | {"words": self.words}

    def to_dataframe(self) -> pd.DataFrame:
        """The suggestion as one row.

        Returns
        -------
        DataFrame
            The columns of `Advice.to_dataframe`.
        """
        return pd.DataFrame([self._row()])


def _a(kind: str) -> str:
    return f"{'an' if kind == 'escape' else 'a'} {kind}"


@dataclass(frozen=True, eq=False, repr=False)
class Advice(Shown, Sequence[Suggestion]):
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
    _suggestions: tuple[Suggestion, ...]
    _stake: float

    @overload
    def __getitem__(self, index: int) -> Suggestion: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Suggestion, ...]: ...
    def __getitem__(self, index: int | slice) -> Suggestion | tuple[Suggestion, ...]:
        return self._suggestions[index]

    def __len__(self) -> int:
        return len(self._suggestions)

    @property
    def _rival(self) -> Suggestion | None:
        """The best of another sort."""
        return next((other for other in self if other.name != self[0].name), None)

    @property
    def too_close(self) -> bool:
        """Whether the best and the best of another sort are within the doubt of their figures."""
        best, rival = self[0], self._rival
        if rival is None or best._stroke is None or rival._stroke is None:
            return False
        doubt = 2 * math.hypot(best._stroke.error, rival._stroke.error)
        alike = percent(best.win) == percent(rival.win)
        return alike or best.win - rival.win < max(doubt, _MODEL_DOUBT * self._stake)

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
        needed = frame.snookers_needed * (frame_count.trailer(state) == frame.striker)
        needs = f" and needing {counted(needed, 'snooker')}" if needed else ""
        players = matchup_words(frame, (self.player, self.opponent))
        return f"For {players}, {standing_words(frame)}{needs}."

    @property
    def words(self) -> str:
        return f"{self._verdict} {self[0]._doing} {self[0]._reason} {self._assumed}"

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
    frame, player = frame_for(frame, None), as_player(player)
    as_scene(frame)
    players = player, player if opponent is None else as_player(opponent)
    options = Options(_DEPTH, players, Workers(None, executor), whole_number(seed, "seed", 0))
    passes = [choice for choice in ("play_again", "replace") if choice in frame.choices]
    found = []
    with progress(2 + len(passes), "searches") as done:
        for search in (options.pots, options.safeties):
            with silently():
                found += [Suggestion(frame, move_for(s), s.win, s) for s in search(frame)]
            done(1)
        for choice in passes:
            with silently():
                found.append(_passed(options, frame, choice))
            done(1)
    if "claim" in frame.choices:
        found.append(Suggestion(frame, Move(choice="claim", words=CHOICE_WORDS["claim"]), 1, None))
    ranked = {s.move.words: s for s in sorted(found, key=lambda s: s.win)}.values()
    best_first = tuple(sorted(ranked, key=lambda s: -s.win))
    return Advice(frame, *players, best_first, options.value(frame).now.stake)


def _passed(options: Options, frame: Frame, choice: str) -> Suggestion:
    other, theirs = options.for_the_other(), frame.decide(choice=choice)
    answer = max(other.pots(theirs) + other.safeties(theirs), key=lambda stroke: stroke.win)
    return Suggestion(
        frame, Move(choice=choice, words=CHOICE_WORDS[choice]), 1 - answer.win, answer
    )
