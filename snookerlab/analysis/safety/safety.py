"""A stroke that is not meant to pot: a safety or an escape."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from snookerlab.analysis.ranking import Offer
from snookerlab.common.geometry import Floats, Point
from snookerlab.common.text import capital, counted, percent
from snookerlab.model.ball_words import ball_words
from snookerlab.search.budgets import REPLY
from snookerlab.search.pipeline import Search
from snookerlab.search.pricing import PricedStroke
from snookerlab.search.snookers import escape_chance
from snookerlab.shots.routes import cushions_taken
from snookerlab.shots.stroke_words import (
    aiming_point,
    chance_words,
    contact_words,
    cover_words,
    finish_words,
    is_a_swerve,
    placing_words,
    strike_words,
    stroke_words,
)


def snooker_and_foul_words(safety: PricedStroke) -> str:
    """Most snookers leave an edge to hit, so the full ones are given too."""
    full = f" (a full one {percent(safety.full_snooker)})" if safety.snooker else ""
    return f"Snooker {percent(safety.snooker)}{full}, foul {percent(safety.foul)}."


class _NotAPot(Offer):
    @property
    def foul(self) -> float:
        """The chance of a foul of any kind, 0 to 1."""
        return self._stroke.foul

    @property
    def win(self) -> float:
        """The chance of winning the frame. With only a position, the scores are taken as level."""
        return self._stroke.win

    @property
    def zones(self) -> dict[str, Floats]:
        """Where the white and the ball struck stop: (x, y) rows for each, over fair attempts."""
        return self._stroke.stops

    def _row(self) -> dict[str, Any]:
        return super()._row() | {"win": self.win}


@dataclass(frozen=True, eq=False, repr=False)
class Safety(_NotAPot):
    """A stroke and what it leaves, from `best_safeties` or `break_offs`.

    Examples
    --------
    >>> position = sl.Position({"white": "blue spot", "black": "spot"})
    >>> sl.best_safeties(position, count=1)[0].snooker  # there is nothing to hide behind
    0.0
    """

    _escape: float | None = None  # measured only where a snooker was asked for

    @property
    def escape(self) -> float:
        """The opponent's chance of hitting a ball on, if the snooker is laid; 1 if it never is."""
        if self._escape is None:
            return escape_chance(Search(self._stroke.attempts.players, REPLY), self._stroke)
        return self._escape

    @property
    def snooker(self) -> float:
        """The chance of laying a snooker as the rules define one: hiding one edge is enough."""
        return self._stroke.snooker

    @property
    def full_snooker(self) -> float:
        """The chance of a snooker in which no part of any ball on can be hit directly."""
        return self._stroke.full_snooker

    @property
    def distance(self) -> float:
        """Metres from the white to the nearest ball on afterwards, on average."""
        return self._stroke.distance

    @property
    def in_baulk(self) -> float:
        """The chance that the white stops in baulk."""
        return self._stroke.in_baulk

    @property
    def route(self) -> tuple[str, ...]:
        """The cushions that the white takes after contact; all, if it leaves a touching ball."""
        before = cushions_taken(self.result, before=True) if self._stroke.played_away else ()
        return before + cushions_taken(self.result)

    def _sentences(self) -> Sequence[str]:
        result, away = self.result, self._stroke.played_away
        ball = ball_words(result.position, self.ball)
        if away or not result.contact:
            how = f"touching ball: play away from {ball}"
            aiming = f"Aim at {aiming_point(result)[1]}. "
        else:
            how, aiming = f"strike {ball} {contact_words(result)}", ""
        placing = placing_words(result.position) if self._stroke.in_hand else ""
        playing = f"{aiming}{stroke_words(result, away=away)}{placing} {finish_words(result)}"
        if self._escape is None:
            odds = snooker_and_foul_words(self._stroke)
            return f"{capital(how)}, which leaves {chance_words(self.leaves)}.", playing, odds
        laid = f"a snooker{cover_words(result)} {percent(self.snooker)} of the time"
        odds = f"They then hit it {percent(self._escape)} of the time. " if self.snooker else ""
        odds += f"You foul {percent(self.foul)} of the time, and win {percent(self.win)} of frames."
        return f"{capital(how)}, for {laid}.", playing, odds

    def _figures(self) -> dict[str, Any]:
        names = ("ball", "leaves", "snooker", "full_snooker", "foul", "distance", "in_baulk")
        figures = {name: getattr(self, name) for name in names}
        figures |= {} if self._escape is None else {"escape": self._escape}
        return figures | {"white_x": self.white[0]} if self._stroke.in_hand else figures


class Escape(_NotAPot):
    """A route off the cushions to a ball on, from `escapes`.

    Examples
    --------
    >>> snookered = sl.Position({"white": "brown spot", "black": "blue spot", "pink": "spot"})
    >>> escape = sl.escapes(snookered, cushions=1, count=1)[0]
    >>> sl.simulate(snookered, escape.shot).first_hit
    'pink'
    """

    @property
    def hit(self) -> float:
        """The chance of striking a ball on first, 0 to 1."""
        return self._stroke.hit

    @property
    def route(self) -> tuple[str, ...]:
        """The cushions that the white takes on its way to the ball."""
        return cushions_taken(self.result, before=True)

    @property
    def aim_at(self) -> Point:
        """Where the line of the cue meets the cushion, as (x, y) in metres."""
        return aiming_point(self.result)[0]

    def _sentences(self) -> Sequence[str]:
        way = f"{capital(counted(len(self.route), 'cushion'))} ({', '.join(self.route)})"
        if not self.route:
            way = "Swerve" if is_a_swerve(self.shot) else "Direct"
        how = strike_words(self.shot, self.result.position.table)
        return (
            f"{way} to {ball_words(self.result.position, self.ball)}: {percent(self.hit)} to hit.",
            f"Aim at {aiming_point(self.result)[1]}. {capital(how)}. "
            f"It leaves {chance_words(self.leaves)}.",
        )

    def _figures(self) -> dict[str, Any]:
        figures = {name: getattr(self, name) for name in ("ball", "hit", "foul", "leaves")}
        return figures | {"aim_at": aiming_point(self.result)[1]}
