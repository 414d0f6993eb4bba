"""Values the position that a stroke leaves, as the chance of winning the frame from it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from snookerlab.common.geometry import Floats, distance
from snookerlab.model.names import COLOURS, REDS, kind_of
from snookerlab.model.position import Position
from snookerlab.physics.packing import ball_order
from snookerlab.players.player import Player
from snookerlab.rules import frame_count, sightlines
from snookerlab.rules.assess import Facts, Verdict
from snookerlab.rules.entries import Call, Decision, Stroke
from snookerlab.rules.next_state import after_decision, after_potting, after_stroke
from snookerlab.rules.rule_sets import RED, WPBSA, kinds_in
from snookerlab.rules.state import State
from snookerlab.rules.umpire import kinds_on, on_and_others
from snookerlab.search.frame_model import LEADS, WIDEST, FrameModel, frame_model, with_penalty
from snookerlab.search.frame_rates import FOUL, MISS, SAFETY, phase_of
from snookerlab.search.look_ahead import LookAhead, with_white_at
from snookerlab.shots.naming import open_reds
from snookerlab.shots.pot import Pot

NO_POT = 0.1  # a player whose best pot is likelier than this is not counted as snookered
# Safeties differ in value by about this share of what a pot gains. The figure is assumed.
_SAFETY_SPREAD = 0.12
_LEAST_STAKE = 2e-5

Players = tuple[Player, Player]  # the striker, and the other


@dataclass(frozen=True)
class Turn:
    """Gives the chance that the player at the table wins the frame, wherever the balls lie."""

    model: FrameModel
    state: State
    position: Position | None  # gives the balls that are on the table; their places are not used

    @cached_property
    def at(self) -> tuple[Any, ...]:
        """The index [striker, ..., lead] into the arrays of win chances, with the lead capped."""
        state, me = self.state, self.state.striker
        most = min(8 * state.reds + 27 * (1 + 3 * self.model.sinuca) + 40, WIDEST - 10)
        lead = min(max(state.scores[me] - state.scores[1 - me], -most), most)
        return me, ..., WIDEST + lead

    @cached_property
    def stage(self) -> Any:
        return self.model.stage(self.state)

    @property
    def settled(self) -> bool:
        """Whether the frame is over or awaits a re-spotted black, so the balls' places are moot."""
        return self.state.over or self.state.lots_open

    @cached_property
    def safe(self) -> float:
        """The striker's chance of winning the frame after playing an average safety."""
        return float(self.stage.safe[self.at])

    @cached_property
    def miss(self) -> float:
        return float(self.stage.miss[self.at])

    @cached_property
    def gains(self) -> dict[str, float]:
        """For each kind of ball on, how much more likely a win is after potting it than missing."""
        return {kind: float(pot[self.at]) - self.miss for kind, pot in self.stage.pots.items()}

    @property
    def left_by_a_miss(self) -> float:
        """The chance of the opponent's best pot after the usual miss."""
        me, rates = self.state.striker, self.model.rates
        on = phase_of(self.state.reds, len(self.state.colours))
        return float(rates.leaves[me, MISS, on, :-1] @ rates.chances[1 - me])

    @property
    def foul(self) -> float:
        """The striker's chance of winning the frame after committing an average foul."""
        return float(self.stage.foul[self.at])

    @cached_property
    def worst(self) -> float:
        """The striker's chance of winning the frame after leaving the opponent an easy pot."""
        me, _, lead = self.at
        opening = self.model.stage(replace(self.state, on_a_colour=False, free_ball=False))
        return float(1 - opening.graded[1 - me, -2, 2 * WIDEST - lead])

    @cached_property
    def stake(self) -> float:
        """How much likelier the striker is to win with an easy pot than after leaving one."""
        me, _, lead = self.at
        return max(float(self.stage.graded[me, -2, lead]) - self.worst, _LEAST_STAKE)

    def by_lead(self) -> Floats:
        """The striker's chance of winning at each possible lead, ignoring where the balls lie."""
        state, model = self.state, self.model
        if state.at_the_break_off:
            values = self.stage.safe
        elif state.snookered and not state.may_play_again:
            values = self.stage.graded[:, -1]
        elif state.current_break or state.on_a_colour:
            values = model.after_a_pot(self.stage)
        else:
            values = model.coming_in(self.stage, FOUL if state.may_play_again else SAFETY)
        return values[state.striker]

    def in_points(self, chance: float) -> float:
        """The lead that would give the striker this chance, on the score alone."""
        return float(np.interp(chance, np.maximum.accumulate(self.by_lead()), LEADS))

    def on_the_score(self) -> float:
        state = self.state
        if not self.settled:
            return float(self.by_lead()[self.at[-1]])
        ended, lead = self.model.ended[state.striker], self.at[-1]
        if state.over and (state.winner == state.striker) != (lead > WIDEST):  # a forfeit
            lead = WIDEST + (1 if state.winner == state.striker else -1)
        return float(ended[lead - (state.over and lead == WIDEST)])

    @cached_property
    def _balls(self) -> tuple[str, ...]:
        assert self.position
        return ball_order(self.position)

    @cached_property
    def look_ahead(self) -> LookAhead:
        assert self.position
        most = max(self.gains.values())
        weights = {
            ball: max(self.gains[kind_of(ball)] / most, 0.01) if most > 0 else 1.0
            for ball in self._balls
            if kind_of(ball) in self.gains
        }
        gone = next((b for b in self._balls if b in COLOURS and b not in self.state.colours), None)
        player = self.model.players[self.state.striker]
        return LookAhead.on(self.position, player, weights, stays_down=gone)

    @cached_property
    def _packed(self) -> list[int]:
        """The indices of the reds if fewer than three lie clear of the others; otherwise empty."""
        assert self.position
        reds = [slot for slot, ball in enumerate(self._balls) if ball in REDS]
        now = with_white_at(self.position, (0, 0))
        spare = len(reds) - self.state.reds  # those about to be potted
        tight = self.state.reds >= 3 and open_reds(now, reds, self.position.table) < 3 + spare
        return reds if tight else []

    def chance(self, finals: Floats, pot: Floats | None = None) -> Floats:
        """The striker's chance of winning from each arrangement in `finals`, shaped (n, balls, 2).

        It is the better of going for the best pot and playing safe. A white at NaN is in hand.
        `pot` may give each best pot's chance times its ball's relative value; by default it is
        looked up.
        """
        if self.settled or self.state.breaking_off:
            return np.full(len(finals), self.on_the_score())
        assert self.position
        me, rates, table = self.state.striker, self.model.rates, self.position.table
        pot = self.look_ahead.coming_in(finals)["worth"] if pot is None else pot
        worth = pot * rates.potting[me, self.stage.on]
        if self._packed:
            worth *= 1 - rates.crowding[me] * (
                3 - open_reds(finals, self._packed, table).clip(0, 3)
            )
        on = self.look_ahead.weights[1:] > 0
        white, balls = finals[:, 0], finals[:, 1:]
        nearest = np.fmin.reduce(distance(white[:, None], balls[:, on]), axis=-1, initial=np.nan)
        further = np.where(np.isnan(nearest), 0, nearest - rates.usual_distance[me])
        safe = self.safe - self.stake * rates.distance[me] * further
        hidden = pot < NO_POT
        if not self.state.on_a_colour and hidden.any():
            near = balls[hidden]
            hidden[hidden] = sightlines.snookered(
                white[hidden], near[:, on], near[:, ~on], table.ball_radius
            )
            safe[hidden] = self._snookered
        gain = max(self.gains.values())
        better = self.miss + worth * gain - safe
        # A smooth maximum of the pot and the safety, since the safety's value is uncertain.
        values = safe + (better + np.hypot(better, _SAFETY_SPREAD * gain)) / 2
        if self.stage.penalty is not None:
            penalty, shares = self.stage.penalty[self.at], rates.any_colour[me]
            values = with_penalty(values, penalty[:, None], shares[:, None], 0)
        return values

    @cached_property
    def _snookered(self) -> float:
        me, _, lead = self.at
        return min(self.stage.graded[me, -1, lead], self.safe)


class Value(NamedTuple):
    """Gives the striker's chance of winning the frame, before a stroke and after it."""

    position: Position
    state: State
    players: Players

    @property
    def now(self) -> Turn:
        return _turn(self, self.state)

    def of(self, after: State, finals: Floats) -> Floats:
        chance = _turn(self, after).chance(finals)
        if after.may_play_again:
            again = after_decision(after, Decision(choice="play_again")).state
            chance = np.maximum(chance, 1 - _turn(self, again).chance(finals))
        if after.replaced:
            again = after_decision(after, Decision(choice="replace")).state
            white = (np.nan, np.nan) if again.in_hand else self.position["white"]
            as_it_was = _turn(self, again).chance(with_white_at(self.position, [white]))
            chance = np.maximum(chance, 1 - as_it_was)
        return chance if after.striker == self.state.striker else 1 - chance

    def on_the_score(self, after: State) -> float:
        chance = _turn(self, after).on_the_score()
        return chance if after.striker == self.state.striker else 1 - chance

    def after(
        self, finals: Floats, call: Call, facts: Facts, verdict: Verdict, wanted: NDArray[np.bool_]
    ) -> Floats:
        """The striker's chance of winning after each `wanted` attempt, given the ruling on it."""
        # Attempts with the same outcome lead to the same state, and are valued together.
        outcomes = verdict.points, verdict.conceded, verdict.fault > 0, verdict.made_contact
        key = 256 * facts.potted.astype(np.int64) + facts.reds_potted
        for part in outcomes:
            key = 256 * key + part
        key, finals, places = key[wanted], finals[wanted], np.flatnonzero(wanted)
        parts = np.broadcast_arrays(facts.potted, facts.reds_potted, *verdict)
        values = np.empty(len(finals))
        for outcome, first in zip(*np.unique(key, return_index=True), strict=True):
            potted, reds, *ruling = (part.flat[places[first]] for part in parts)
            after = _state_after(self, call, int(potted), int(reds), tuple(ruling))
            values[key == outcome] = self.of(after, finals[key == outcome])
        return values

    def after_potting(self, pot: Pot) -> State:
        return after_potting(self.state, kind_of(pot.ball), pot.pocket, pot.call)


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
        in_view = sightlines.can_reach(np.array(position["white"]), *balls)
        miss = in_view and not frame_count.shortfall(state)
    return after_stroke(state, Stroke(potted=kinds, call=call, miss=miss), verdict).state
