"""The search's inner loop: many strokes, each played with many errors, in one batch."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from snookerlab.common.geometry import Floats
from snookerlab.common.workers import ONE_THREAD, Workers
from snookerlab.model.position import Position, has_a_pack
from snookerlab.model.table import Table
from snookerlab.physics.batch import play_strokes
from snookerlab.physics.packing import Played, Records, ball_order
from snookerlab.rules import sightlines
from snookerlab.rules.assess import Facts, Verdict
from snookerlab.rules.state import State
from snookerlab.rules.stroke_facts import judge_played
from snookerlab.search.intents import Intent, plain_samples
from snookerlab.search.look_ahead import reply_to
from snookerlab.search.strokes import places_of
from snookerlab.search.value.after_a_stroke import Value
from snookerlab.search.value.turn import Players

_OTHER_RACKS = 7


@dataclass(frozen=True, eq=False)
class Attempts:
    """The outcome of playing each of many strokes with many samples of the player's errors.

    Arrays are indexed [stroke, error, stratum]. For a pot, stratum 0 holds the aims that could pot
    and stratum 1, if present, holds the rest. Other strokes have a single stratum.
    """

    intent: Intent
    players: Players
    strokes: Records  # the intended strokes, before any error
    struck: Records  # the same strokes with the player's errors added
    # The probability of each stratum. If they sum to under 1, the rest is misses not simulated.
    weights: Floats
    played: Played

    @property
    def value(self) -> Value:
        position, state = self.intent.scene
        assert state
        return Value(position, state, self.players)

    @cached_property
    def _ruling(self) -> tuple[Facts, Verdict]:
        position, state, _ = self.value
        whites = places_of(self.strokes)[:, None, None]
        return judge_played(state, position, self.played, self.intent.call, white=whites)

    @property
    def verdict(self) -> Verdict:
        return self._ruling[1]

    @cached_property
    def potted(self) -> NDArray[np.bool_]:
        """For each attempt, whether the intended pot was made."""
        return self.intent.potted(self.played)

    @cached_property
    def win(self) -> Floats:
        """For each attempt, the striker's chance of going on to win the frame."""
        return self.win_where(np.ones(self.weights.shape, bool)).reshape(self.weights.shape)

    def win_where(self, wanted: NDArray[np.bool_]) -> Floats:
        finals = self.played.final[wanted]
        wins = np.empty(len(finals))
        for after, which in self.outcomes(wanted):
            wins[which] = self.value.of(after, finals[which])
        return wins

    def outcomes(self, wanted: NDArray[np.bool_]) -> Iterator[tuple[State, NDArray[np.bool_]]]:
        return self.value.outcomes(self.intent.call, *self._ruling, wanted)

    @cached_property
    def leaves(self) -> Floats:
        """The chance of the opponent's best pot, if they were to play next."""
        reply = reply_to(self.intent.scene.position, self.players[1])
        return reply.coming_in(self.played.final)["chance"]

    @property
    def left_by_a_miss(self) -> Floats:
        """For each stroke, the mean chance of the opponent's best pot after it fails to pot.

        If no attempt missed, the mean is over all of them.
        """
        weights = self.weights * (~self.potted + 1e-9) + 1e-30
        return np.average(self.leaves, axis=(1, 2), weights=weights)

    @property
    def for_the_opponent(self) -> tuple[Floats, Floats, Floats]:
        """The final places of the white, of the balls that the opponent is on, and of the rest."""
        on = reply_to(self.intent.scene.position, self.players[1]).weights[1:] > 0
        white, balls = self.played.final[..., 0, :], self.played.final[..., 1:, :]
        return white, balls[..., on, :], balls[..., ~on, :]

    @cached_property
    def snookers(self) -> NDArray[np.bool_]:
        """Whether the stroke is fair, scores nothing and leaves the opponent snookered."""
        found = (self.verdict.fault == 0) & (self.verdict.points == 0)
        white, on, others = (balls[found] for balls in self.for_the_opponent)
        radius = self.intent.scene.position.table.ball_radius
        found[found] = sightlines.snookered(white, on, others, radius)
        return found

    @cached_property
    def full_snookers(self) -> NDArray[np.bool_]:
        """Whether it lays a snooker in which no part of any ball on can be hit directly."""
        found = self.snookers.copy()
        white, on, others = (balls[found] for balls in self.for_the_opponent)
        radius = self.intent.scene.position.table.ball_radius
        found[found] = ~sightlines.can_reach(white, on, others, radius)
        return found

    def expected(self, figure: Floats | NDArray[np.bool_]) -> Floats:
        """Sum a per-attempt figure over its last axis, weighted by probability: [stroke, error]."""
        return (self.weights * figure).sum(axis=-1)


def attempt(
    intent: Intent,
    players: Players,
    strokes: Records,
    errors: Floats,
    workers: Workers = ONE_THREAD,
    *,
    plainly: bool = False,
) -> Attempts:
    """Simulate each stroke once with each sample of the player's errors.

    A pot's aims are normally sampled mostly from those that could pot, and weighted to match. With
    `plainly`, the errors are used as they are and every attempt counts equally.
    """
    position, player = intent.scene.position, players[0]
    if plainly:
        struck, weights = plain_samples(position, player, strokes, errors)
    else:
        struck, weights = intent.sampled(player, strokes, errors)
    if not has_a_pack(position):
        played = play_strokes(position, struck, workers)
    else:
        # A player cannot see the tiny gaps between freshly racked reds, so the attempts are divided
        # among several random racks.
        racks = [position, *_racks(ball_order(position), position.table)][: struck.shape[1]]
        shares = np.array_split(struck, len(racks), axis=1)
        parts = [play_strokes(*each, workers) for each in zip(racks, shares, strict=True)]
        played = Played(*(np.concatenate(each, axis=1) for each in zip(*parts, strict=True)))
    return Attempts(intent, players, strokes, struck, weights, played)


@lru_cache(maxsize=8)
def _racks(balls: tuple[str, ...], table: Table) -> list[Position]:
    reds = len(balls) - 1 - len(table.spots)
    return [Position.rack(reds, table=table, seed=seed) for seed in range(_OTHER_RACKS)]
