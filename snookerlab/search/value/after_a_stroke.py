"""The striker's chance of winning the frame once a stroke has been played and ruled on."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from snookerlab.common.geometry import Floats
from snookerlab.model.names import kind_of
from snookerlab.model.position import Position
from snookerlab.rules import frame_count, sightlines
from snookerlab.rules.assess import Facts, Verdict
from snookerlab.rules.entries import Call, Decision, Stroke
from snookerlab.rules.next_state import after_decision, after_potting, after_stroke
from snookerlab.rules.rule_sets import RED, WPBSA, kinds_in
from snookerlab.rules.state import State
from snookerlab.rules.umpire import kinds_on, on_and_others
from snookerlab.search.look_ahead import with_white_at
from snookerlab.search.value.frame_model import frame_model
from snookerlab.search.value.turn import Measured, Players, Turn
from snookerlab.shots.pot import Pot

Mask = NDArray[np.bool_]


class Value(NamedTuple):
    """Gives the striker's chance of winning the frame, before a stroke and after it."""

    position: Position
    state: State
    players: Players

    @property
    def now(self) -> Turn:
        return _turn(self, self.state)

    def turn(self, state: State) -> Turn:
        return _turn(self, state)

    def as_it_stands(self, state: State | None = None) -> Measured:
        """The balls where they lie now, for whoever is to play in `state`, or else the striker."""
        state = state or self.state
        white = (np.nan, np.nan) if state.in_hand else self.position["white"]
        return _turn(self, state).measured(with_white_at(self.position, [white]))

    @property
    def after_a_miss(self) -> float:
        """A rough chance of winning after a missed pot, for when the misses are not simulated."""
        return min(self.now.miss, 1 - float(_handed_over(self).chance()[0]))

    def ways_on(self, after: State, finals: Floats) -> list[Measured]:
        """The positions as the incoming player finds them.

        After a foul, those that they may hand back follow: as the balls lie, and then replaced.
        """
        ways = [_turn(self, after).measured(finals)]
        if after.may_play_again:
            again = after_decision(after, Decision(choice="play_again")).state
            ways.append(_turn(self, again).measured(finals))
        if after.replaced:
            ways.append(self.as_it_stands(after_decision(after, Decision(choice="replace")).state))
        return ways

    def of(self, after: State, finals: Floats) -> Floats:
        playing, *handed_back = self.ways_on(after, finals)
        chance = playing.chance()
        for way in handed_back:
            chance = np.maximum(chance, 1 - way.chance())
        return chance if after.striker == self.state.striker else 1 - chance

    def on_the_score(self, after: State) -> float:
        chance = _turn(self, after).on_the_score()
        return chance if after.striker == self.state.striker else 1 - chance

    def outcomes(
        self, call: Call, facts: Facts, verdict: Verdict, wanted: Mask
    ) -> Iterator[tuple[State, Mask]]:
        """Each state that the `wanted` attempts lead to, and which of those attempts do."""
        outcomes = verdict.points, verdict.conceded, verdict.fault > 0, verdict.made_contact
        key = 256 * facts.potted.astype(np.int64) + facts.reds_potted
        for part in outcomes:
            key = 256 * key + part
        key, places = key[wanted], np.flatnonzero(wanted)
        parts = np.broadcast_arrays(facts.potted, facts.reds_potted, *verdict)
        for outcome, first in zip(*np.unique(key, return_index=True), strict=True):
            potted, reds, *ruling = (part.flat[places[first]] for part in parts)
            yield _state_after(self, call, int(potted), int(reds), tuple(ruling)), key == outcome

    def after_potting(self, pot: Pot) -> State:
        return after_potting(self.state, kind_of(pot.ball), pot.pocket, pot.call)


@lru_cache(maxsize=16)
def _handed_over(value: Value) -> Measured:
    state = replace(value.state, striker=1 - value.state.striker, owes_free_shot=False)
    return value.as_it_stands(replace(state, on_a_colour=False, free_ball=False, in_hand=False))


@lru_cache(maxsize=256)
def _turn(value: Value, state: State) -> Turn:
    model = frame_model(value.position.table, value.state, *value.players)
    return Turn(model, state, value.position)


@lru_cache(maxsize=256)
def _state_after(
    value: Value, call: Call, potted: int, reds: int, ruling: tuple[Any, ...]
) -> State:
    (position, state, _), verdict = value, Verdict(*ruling)
    kinds = ("red",) * reds + kinds_in(potted & ~RED)
    miss = state.book == WPBSA and not verdict.made_contact
    if miss and not state.misses:  # "foul and a miss" is called only if a ball on was in sight
        balls = *on_and_others(position, kinds_on(state)), position.table.ball_radius
        in_view = bool(sightlines.can_reach(np.array(position["white"]), *balls))
        miss = in_view and not frame_count.shortfall(state)
    return after_stroke(state, Stroke(potted=kinds, call=call, miss=miss), verdict).state
