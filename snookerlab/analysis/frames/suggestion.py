"""One thing that the striker might do, with its chances and its words."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from snookerlab.analysis.frames.moves import (
    kind_of_stroke,
    playing_words,
    purpose_words,
)
from snookerlab.analysis.frames.why import why_words
from snookerlab.common.display import Shown
from snookerlab.common.geometry import Floats
from snookerlab.common.text import percent
from snookerlab.physics.result import Result
from snookerlab.rules.frame import Frame
from snookerlab.search import options
from snookerlab.search.pricing import PricedStroke
from snookerlab.shots.move import Move
from snookerlab.shots.stroke_words import (
    A_REAL_RISK,
    chance_words,
    in_off_words,
    placing_words,
    rest_words,
)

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
    beside : Suggestion or None
        For a stroke given to `Advice.compare`, the best suggestion, which it is judged against.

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
    beside: Suggestion | None = None
    _verdict: tuple[str, ...] = ()  # the sentences that judge it beside the best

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

    @property
    def zones(self) -> dict[str, Floats]:
        """Where the white stops when the stroke comes off, and for a safety the ball struck too.

        Each ball has an (x, y) row for each attempt. A choice has no balls.
        """
        return self._stroke.stops if self._stroke and self.move.shot else {}

    @cached_property
    def why(self) -> str:
        """One sentence on what it is for, from what most changes the chance of the frame."""
        return why_words(self._stroke) if self._stroke and self.move.shot else self.reason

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
        said = f"On average it leaves {chance_words(stroke.leaves)}"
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
        purpose = purpose_words(self._stroke, chosen_by_hand=self.beside is not None)
        rest = rest_words(self._stroke.position, self.move.shot, self._stroke.attempts.players[0])
        return f"{purpose}.", f"{placing} {playing_words(self._stroke)}{rest}".strip()

    @property
    def instructions(self) -> str:
        """What to do, in words."""
        return " ".join(self._steps)

    def _sentences(self) -> Sequence[str]:
        if self.beside:
            return self._verdict
        why = self.why if self.move.shot else ""
        return *self._steps, why, self.reason, f"Chance of the frame: {percent(self.win)}."

    def _row(self) -> dict[str, Any]:
        stroke = self._stroke if self.move.shot else None
        row: dict[str, Any] = {"kind": self.kind, "name": self.name, "ball": stroke and stroke.ball}
        row |= {"pocket": self.move.pocket, "win": self.win}
        row |= {name: self._figure(name) for name in ("chance", "leaves", "snooker", "foul")}
        for name, scored in (("win_if_scored", True), ("win_if_not", False)):
            row[name] = stroke.win_if(scored=scored) if stroke else math.nan
        return row | {"why": self.why, "words": self.words}

    def to_dataframe(self) -> pd.DataFrame:
        """The suggestion as one row.

        Returns
        -------
        DataFrame
            The columns of `Advice.to_dataframe`.
        """
        return pd.DataFrame([self._row()])
