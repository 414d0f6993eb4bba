"""Everything that the rules need to know of a frame between strokes, except where the balls lie."""

from __future__ import annotations

import math
from dataclasses import dataclass

from snookerlab.model.names import COLOURS
from snookerlab.rules.books import (
    GREATEST_PENALTY,
    LEAST_PENALTY,
    SINUCA,
    RuleBook,
    value_of,
)


@dataclass(frozen=True, kw_only=True)
class State:
    book: RuleBook
    pack: int  # how many reds a fresh rack has
    reds: int
    colours: tuple[str, ...] = COLOURS
    opener: int = 0
    striker: int = 0
    scores: tuple[int, int] = (0, 0)
    current_break: int = 0
    highest_breaks: tuple[int, int] = (0, 0)
    strokes: int = 0
    winner: int | None = None

    on_a_colour: bool = False  # a free choice: after a red, or the Sinuca bonus
    in_hand: bool = False
    free_ball: bool = False
    snookered: bool = False
    may_play_again: bool = False
    respotted_black: bool = False
    lots_open: bool = False

    replaced: State | None = None  # what "replace" brings back, after a miss
    misses: int = 0  # those already made from this very position, which count towards W4

    failed_break_offs: int | None = None  # None once a Sinuca game is under way
    owes_free_shot: bool = False  # straight after a penalty pot

    @property
    def over(self) -> bool:
        return self.winner is not None

    @property
    def lowest(self) -> str | None:
        return "red" if self.reds else next(iter(self.colours), None)

    @property
    def on(self) -> str | None:
        return "colour" if self.on_a_colour else self.lowest

    @property
    def on_last_ball(self) -> bool:
        return not self.reds and len(self.colours) == 1 and not self.on_a_colour

    @property
    def breaking_off(self) -> bool:
        return self.failed_break_offs is not None

    @property
    def may_call_penalty(self) -> bool:
        """S8."""
        void = self.breaking_off or self.on_a_colour or self.owes_free_shot or self.on_last_ball
        return self.book == SINUCA and not (void or self.over)

    def has(self, kind: str) -> bool:
        return kind == "white" or (self.reds > 0 if kind == "red" else kind in self.colours)

    @property
    def points_remaining(self) -> int:
        """C29, and in Sinuca the most that S5 to S8 allow."""
        if self.over:
            return 0
        values = [value_of(colour) for colour in self.colours]
        best = max(values, default=0)
        total = sum(values) + self.reds + best * self.on_a_colour
        if self.book != SINUCA:
            return total + best * self.reds
        before_the_last = max(self.reds + len(values) - 1, 0)
        return total + best * (2 * before_the_last - self.owes_free_shot)

    @property
    def snookers_needed(self) -> int:
        """How many of the cheapest fouls the trailing player needs in order to tie."""
        short = abs(self.scores[0] - self.scores[1]) - self.points_remaining
        if short <= 0 or self.over:
            return 0
        cheapest = max(value_of(self.lowest or "red"), LEAST_PENALTY)
        return math.ceil(short / (GREATEST_PENALTY if self.book == SINUCA else cheapest))
