"""The last step of the search: measure a chosen stroke's chances by simulating it many times."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snookerlab.common.geometry import Floats, distance
from snookerlab.common.workers import Workers
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.physics.packing import Played, ball_order
from snookerlab.physics.result import Result, played_of, simulate
from snookerlab.players.samples import NO_ERROR, error_samples
from snookerlab.rules.entries import Call
from snookerlab.search.attempts import Attempts, attempt
from snookerlab.search.intents import Hitting, Intent, Potting
from snookerlab.search.strokes import as_strokes
from snookerlab.search.value.turn import Players
from snookerlab.shots.pot import Pot

_FEW_MISSES = 32
# A safety is a freak if under this share of its attempts end within this many metres of the plan.
_SELDOM, _AS_PLANNED = 0.1, 0.6


@dataclass(frozen=True, eq=False)
class PricedStroke:
    """A stroke found by a search, with its chances measured over many simulated attempts.

    The properties that depend on the rules, such as `foul` and `win`, need a frame's state.
    """

    shot: Shot
    attempts: Attempts
    # What a search of the next stroke added to the chance of the frame, by this one's result.
    more_if_scored: float = 0.0
    more_if_not: float = 0.0

    @property
    def intent(self) -> Intent:
        return self.attempts.intent

    @property
    def position(self) -> Position:
        """The position before the stroke, with the white at the place that it is played from."""
        return self.intent.scene.position

    @property
    def call(self) -> Call:
        return self.intent.call

    @property
    def in_hand(self) -> bool:
        state = self.intent.scene.state
        return state is not None and state.in_hand

    @property
    def pot(self) -> Pot | None:
        return self.intent.pot if isinstance(self.intent, Potting) else None

    @cached_property
    def result(self) -> Result:
        """The stroke played without error."""
        return simulate(self.position, self.shot)

    @property
    def played_away(self) -> bool:
        """Whether it is a safety from a touching ball, which needs no other contact."""
        return isinstance(self.intent, Hitting) and self.intent.touching is not None

    @property
    def ball(self) -> str:
        """The ball to be potted, or else the ball to be struck."""
        if isinstance(self.intent, Potting):
            return self.intent.pot.ball
        balls, hit = self.intent.balls, self.result.first_hit
        return self.intent.touching or (hit if hit in balls else balls[0])

    @property
    def works_as_meant(self) -> bool:
        """Whether the stroke, played with no error, makes its pot or (if a safety) is fair."""
        if self.pot:
            return bool(self.pot.made(played_of(self.result)))
        exact = attempt(self.intent, self.attempts.players, self.attempts.strokes, NO_ERROR)
        return not exact.verdict.fault.any()

    @property
    def played(self) -> Played:
        """Where the balls finished in each attempt."""
        return self.attempts.played.shaped((self.attempts.weights.size,))

    @cached_property
    def comes_off(self) -> NDArray[np.bool_]:
        """For each attempt, whether it makes the pot, or else is fair and scores nothing."""
        if self.pot:
            return self.attempts.potted
        return (self.attempts.verdict.fault == 0) & (self.attempts.verdict.points == 0)

    @property
    def stops(self) -> dict[str, Floats]:
        """Where the white stops when the stroke comes off, and for a safety the ball struck too."""
        finals, names = self.attempts.played.final[self.comes_off], ball_order(self.position)
        balls = ["white"] if self.pot or self.played_away else ["white", self.ball]
        return {ball: finals[:, names.index(ball)] for ball in balls}

    @property
    def is_a_freak(self) -> bool:
        """Whether it is a safety that does one thing without error and another in practice."""
        if not isinstance(self.intent, Hitting) or self.intent.escaping:
            return False
        final = self.result.final
        off = [distance(stops, final[ball]) for ball, stops in self.stops.items() if ball in final]
        return _mean(np.max(off, axis=0) < _AS_PLANNED) < _SELDOM

    @property
    def potted(self) -> float:
        """The chance of making the intended pot."""
        return _mean(self.attempts.potted)

    @property
    def in_off(self) -> float:
        return _mean(self.played.pocket[:, 0] >= 0)

    @cached_property
    def leaves(self) -> float:
        """The chance of the opponent's best pot, if the stroke does not pot."""
        attempts = self.attempts
        if isinstance(self.intent, Potting) and (~attempts.potted).sum() < _FEW_MISSES:
            # An easy pot has too few misses to go by, so some more are played.
            missing, errors = replace(self.intent, plays_misses=True), error_samples(128, 0)
            attempts = attempt(missing, attempts.players, attempts.strokes, errors)
        return float(attempts.left_by_a_miss[0])

    @property
    def in_baulk(self) -> float:
        return _mean(self.played.final[:, 0, 1] < self.position.table.baulk_line)

    @property
    def distance(self) -> float:
        """Metres from the white to the nearest ball on afterwards."""
        white, on, _ = self.attempts.for_the_opponent
        return _mean(np.nan_to_num(np.fmin.reduce(distance(white[..., None, :], on), axis=-1)))

    @property
    def scores(self) -> float:
        """The chance of scoring in any way, flukes included."""
        return _mean(self.attempts.verdict.points > 0)

    @property
    def net_points(self) -> float:
        """The points that the pot scores, less those given away."""
        verdict = self.attempts.verdict
        return _mean(verdict.points * self.attempts.potted - verdict.conceded)

    @property
    def hit(self) -> float:
        return _mean(self.attempts.verdict.made_contact)

    @property
    def foul(self) -> float:
        return _mean(self.attempts.verdict.fault > 0)

    @property
    def chance(self) -> float:
        """The chance of success: that a pot scores, or that a safety is fair and leaves no pot."""
        verdict = self.attempts.verdict
        if self.pot:
            return self.scores
        return _mean((verdict.fault == 0) * np.where(verdict.points, 1, 1 - self.attempts.leaves))

    @property
    def snooker(self) -> float:
        return _mean(self.attempts.snookers)

    @property
    def full_snooker(self) -> float:
        return _mean(self.attempts.full_snookers)

    @property
    def win(self) -> float:
        """The striker's chance of winning the frame after playing this stroke."""
        more = self.scores * self.more_if_scored + (1 - self.scores) * self.more_if_not
        return min(max(_mean(self.attempts.win) + more, 0), 1)

    @property
    def win_error(self) -> float:
        """The standard error of `win`."""
        return float(self.attempts.win.std() / self.attempts.win.size**0.5)

    def win_if(self, *, scored: bool) -> float:
        win = _mean(self.attempts.win[(self.attempts.verdict.points > 0) == scored])
        return float(np.clip(win + (self.more_if_scored if scored else self.more_if_not), 0, 1))


def _mean(figures: Any) -> float:
    return float(figures.mean()) if figures.size else np.nan


def price(
    intent: Intent, shot: Shot, players: Players, count: int, seed: int, workers: Workers
) -> PricedStroke:
    """Measure a stroke's chances over `count` attempts.

    The errors are new ones, as a stroke that won the search may have been lucky with the old.
    """
    stroke, errors = as_strokes(intent.scene.position, shot), error_samples(count, seed + 1)
    return PricedStroke(shot, attempt(intent, players, stroke, errors, workers, plainly=True))
