"""A stroke that pots a ball and plays for the next."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from snookerlab.analysis.ranking import Offer
from snookerlab.common.geometry import Floats
from snookerlab.common.text import capital, percent
from snookerlab.model.names import REDS
from snookerlab.search.look_ahead import looking_for, with_white_at
from snookerlab.shots.naming import open_reds
from snookerlab.shots.next_ball import NextBall, next_after
from snookerlab.shots.pot import Pot
from snookerlab.shots.stroke_words import (
    cannon_contact_words,
    chance_words,
    in_off_words,
    placing_words,
    push_words,
    rest_words,
    stroke_words,
)


@dataclass(frozen=True, eq=False, repr=False)
class PotStroke(Offer):
    """A stroke that pots a ball and plays for the next, from `best_shots` or `plan_break`.

    Examples
    --------
    >>> position = sl.set_up("three-quarter-ball pink, high").with_balls(black="spot")
    >>> stroke = sl.best_shots(position, "pink", pocket="top_right", count=1)[0]
    >>> stroke.pot_and_position <= stroke.pot
    True
    """

    _then: str | None
    _placed: bool = False  # whether the white was in hand

    @property
    def _pot(self) -> Pot:
        assert self._stroke.pot
        return self._stroke.pot

    @cached_property
    def _next(self) -> NextBall:
        return next_after(self._stroke.intent.scene, self.ball, self._then)

    @cached_property
    def _finals(self) -> Floats:
        """Where the balls stop, in each attempt that makes the pot."""
        played = self._stroke.played
        return played.final[self._pot.fair(played)]

    @property
    def pocket(self) -> str:
        """The ball's pocket, one of POCKETS."""
        return self._pot.pocket

    @property
    def kind(self) -> str:
        """How the ball is potted: "pot", "plant" or "double"."""
        return self._pot.kind

    @property
    def via(self) -> str | None:
        """The ball struck first in a plant, or the cushion of a double, as `aim` takes them."""
        return self._pot.by

    @property
    def pot(self) -> float:
        """The chance of this pot, 0 to 1."""
        return len(self._finals) / len(self._stroke.played.final)

    @cached_property
    def position(self) -> float:
        """The chance of the next pot, given that this one is made."""
        if not (self._next.balls and self.pot):
            return float(self.pot > 0)
        look_ahead = looking_for(self._next, self._pot.position, self.player)
        return float(look_ahead.worth(self._finals).mean())

    @property
    def pot_and_position(self) -> float:
        """The chance of this pot and the next one as well; the same as `pot` if no ball follows."""
        return self.pot * self.position

    @property
    def cannon(self) -> float:
        """The chance of this pot with the cannon that was asked for; `pot` if none was."""
        return self._stroke.potted

    @property
    def loosens(self) -> float:
        """How many more reds are in the open after the pot, on average."""
        pot = self._pot
        reds = [slot for slot, ball in enumerate(pot.balls) if ball in REDS and ball != pot.ball]
        before = with_white_at(pot.position, [self.white])
        now, *after = open_reds(np.vstack([before, self._finals[:256]]), reds, pot.table)
        return float(np.mean(after) - now) if after else 0.0

    @property
    def stops(self) -> Floats:
        """[attempt, 2]: where the white stops when the pot is made, in metres."""
        return self._finals[:, 0].copy()

    def _sentences(self) -> Sequence[str]:
        pot, odds = self._pot, f"{percent(self.pot)} to pot"
        if self._next.balls:
            odds += (
                f", and {percent(self.pot_and_position)} with {self._next.words(pot.position)} too"
            )
        cannon = ""
        if pot.cannon:
            cannon = (
                f" {cannon_contact_words(self.result, pot.cannon)} The pot comes with the cannon "
                f"{percent(self.cannon)} of the time"
            )
            cannon += f", and frees {self.loosens:.1f} reds." if self.loosens >= 0.05 else "."
        return (
            f"{capital(pot.words)}: {odds}.",
            f"{stroke_words(self.result)}{rest_words(pot.position, self.shot, self.player)}"
            f"{cannon} A miss leaves "
            f"{chance_words(self.leaves)}.{in_off_words(self._stroke.in_off)}"
            f"{push_words(pot.position, pot.struck)}"
            f"{placing_words(pot.position) if self._placed else ''}",
        )

    def _figures(self) -> dict[str, Any]:
        names = ("ball", "pocket", "pot", "position", "pot_and_position")
        return {name: getattr(self, name) for name in names}

    def _row(self) -> dict[str, Any]:
        names = ("kind", "via", "leaves", "cannon", "loosens")
        return super()._row() | {name: getattr(self, name) for name in names}
