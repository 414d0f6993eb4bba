"""A stroke that is not meant to pot: a safety or an escape."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from snookerlab.analysis.ranking import Offer
from snookerlab.common.geometry import Point
from snookerlab.common.text import capital, counted, percent
from snookerlab.model.ball_words import ball_words
from snookerlab.model.vocabulary import contact_word
from snookerlab.shots.routes import cushions_taken
from snookerlab.shots.stroke_words import (
    aiming_point,
    chance_words,
    edge_words,
    is_a_swerve,
    placing_words,
    strike_words,
    stroke_words,
)


class _NotAPot(Offer):
    @property
    def foul(self) -> float:
        """The chance of a foul of any kind, 0 to 1."""
        return self._stroke.foul

    @property
    def win(self) -> float:
        """The chance of winning the frame. With only a position, the scores are taken as level."""
        return self._stroke.win

    def _row(self) -> dict[str, Any]:
        return super()._row() | {"win": self.win}


class Safety(_NotAPot):
    """A stroke and what it leaves, from `best_safeties` or `break_offs`.

    Examples
    --------
    >>> position = sl.Position({"white": "blue spot", "black": "spot"})
    >>> sl.best_safeties(position, count=1)[0].snooker  # there is nothing to hide behind
    0.0
    """

    @property
    def snooker(self) -> float:
        """The chance of laying a snooker."""
        return self._stroke.snooker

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
            cut = result.contact.cut
            how, aiming = f"strike {ball} {contact_word(cut)}{edge_words(cut)}", ""
        placing = placing_words(result.position) if self._stroke.in_hand else ""
        return (
            f"{capital(how)}, which leaves {chance_words(self.leaves)}.",
            f"{aiming}{stroke_words(result, away=away)}{placing} "
            f"Snooker {percent(self.snooker)}, foul {percent(self.foul)}.",
        )

    def _figures(self) -> dict[str, Any]:
        names = ("ball", "leaves", "snooker", "foul", "distance", "in_baulk")
        figures = {name: getattr(self, name) for name in names}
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
