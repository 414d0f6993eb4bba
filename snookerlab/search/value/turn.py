"""The chance that the player at the table wins the frame, wherever the balls lie."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from snookerlab.common.geometry import Floats
from snookerlab.model.names import COLOURS, kind_of
from snookerlab.model.pace import pace_scale
from snookerlab.model.position import Position
from snookerlab.model.table import Table
from snookerlab.model.undercut import room
from snookerlab.physics.packing import Records, ball_order
from snookerlab.players.player import Player
from snookerlab.rules import frame_count
from snookerlab.rules.rule_sets import WPBSA, value_of
from snookerlab.rules.state import State
from snookerlab.search.look_ahead import LookAhead
from snookerlab.search.value.frame_model import LEADS, WIDEST, FrameModel
from snookerlab.search.value.frame_rates import FOUL, SAFETY
from snookerlab.search.value.inputs import INPUTS, NAMES, ODDS, OF_THE_FRAME, ROLE
from snookerlab.search.value.network import Singles, network
from snookerlab.search.value.survey import survey

_LEAST_STAKE = 2e-5
# Near the last black one pot decides the frame, and the stake in log odds grows without limit. It
# is squashed to under this, so that it does not magnify the network's own errors.
_GREATEST_STAKE = 3.0
_A_RED_AND_A_COLOUR = 7  # the points that these usually make

Players = tuple[Player, Player]  # the striker, and the other


class Measured(NamedTuple):
    """Positions as the network sees them. Its output counts in stakes, and is added to `prior`."""

    inputs: Singles
    prior: Floats  # the chain's log odds of winning
    stake: Any

    def chance(self) -> Floats:
        return special.expit(self.prior + self.stake * network()(self.inputs))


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
        if state.breaking_off:
            values = self.stage.safe
        elif state.at_the_break_off:
            # On tour the player who breaks off wins 49.9% of frames, so it is taken not to matter.
            values = (self.stage.safe + 1 - self.stage.safe[::-1, ::-1]) / 2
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

    def chance(self, finals: Floats, pot: float = math.nan) -> Floats:
        """The striker's chance of winning from each arrangement in `finals`, shaped (n, balls, 2).

        A white at NaN is in hand. `pot` may give the best pot's chance times its ball's relative
        value; by default it is looked up.
        """
        return self.measured(finals, pot).chance()

    def measured(self, finals: Floats, pot: float = math.nan) -> Measured:
        if self.settled or self.state.breaking_off:
            prior = np.full(len(finals), special.logit(self.on_the_score()))
            return Measured(np.zeros((len(finals), len(NAMES)), np.float32), prior, 0.0)
        odds = np.array([(*self._odds, pot)], ODDS)
        rows, prior = survey(self.look_ahead, self._roles, odds, self._of_the_frame, finals)
        return Measured(rows.view(np.float32).reshape(-1, len(NAMES)), prior, self._odds[-1])

    @cached_property
    def _odds(self) -> tuple[float, ...]:
        """The fields of ODDS, but for the last."""
        (me, _, lead), stage = self.at, self.stage
        snookered = min(stage.graded[me, -1, lead], self.safe)
        gain = max(self.gains.values()) * self.model.rates.potting[me, stage.on]
        penalty = (0, 0) if stage.penalty is None else stage.penalty[me, [0, -1], lead]
        stake = _logit(self.worst + self.stake) - _logit(self.worst)
        stake = max(_GREATEST_STAKE * math.tanh(stake / _GREATEST_STAKE), _LEAST_STAKE)
        return self.safe, snookered, self.miss, gain, penalty[0], penalty[1] - penalty[0], stake

    @cached_property
    def _of_the_frame(self) -> Records:
        assert self.position
        state, me, table = self.state, self.state.striker, self.position.table
        safe, snookered, miss, *_, stake = self._odds
        snookers = min(frame_count.snookers_needed(state), 3) / 3
        trailing = frame_count.trailer(state) == me

        def beside_a_safety(chance: float) -> float:
            return min(max((_logit(chance) - _logit(safe)) / stake, -2), 2)

        figures = {
            "standing": math.tanh(_logit(safe) / 3),
            "stake": stake,
            "pot_gains": beside_a_safety(miss + max(self.gains.values())),
            "miss_costs": beside_a_safety(miss),
            "foul_costs": beside_a_safety(self.foul),
            "snooker_costs": beside_a_safety(snookered),
            "reds": state.reds / 15,
            "some_reds": min(state.reds, 4) / 4,
            "no_reds": not state.reds,
            "colours": len(state.colours) / len(COLOURS),
            "last_ball": state.black_alone,
            "on_a_colour": state.on_a_colour,
            "free_ball": state.free_ball,
            "sinuca": self.model.sinuca,
            "penalty_shot": state.may_call_penalty,
            "miss_rule": state.book == WPBSA and not snookers,
            "needs_snookers": snookers * trailing,
            "other_needs_snookers": snookers * (not trailing),
            "skill": self.model.rates.skill[me],
            "other_skill": self.model.rates.skill[1 - me],
            "touch": math.log(self.model.players[me].speed_sd + 1e-9),
            "pocket": _corners_in_balls(table),
            "cloth": pace_scale(table),
            "length": table.length,
        }
        row = np.zeros(len(NAMES), np.float32)
        row[: len(figures)] = [figures[name] for name in OF_THE_FRAME]
        return row.view(INPUTS)

    @cached_property
    def _roles(self) -> Records:
        state, kinds = self.state, [kind_of(ball) for ball in self._balls[1:]]
        left = [kind for kind in kinds if state.has(kind)]
        if state.on_a_colour:
            then = {state.lowest: 1.0}
        elif state.reds or self.model.sinuca:
            then = {c: (value_of(c) + 7) / 14 for c in state.colours if c != state.lowest}
        else:
            then = dict.fromkeys(state.colours[1:2], 1.0)
        lead = self.at[-1] - WIDEST
        needed, other_needs = self._needed(lead), self._needed(-lead)
        roles = [
            (
                on,
                then.get(kind, 0),
                kind == state.lowest,
                kind in left and not on,
                value_of(kind),
                kind in needed,
                kind in other_needs,
            )
            for kind, on in zip(kinds, self.look_ahead.weights[1:], strict=True)
        ]
        return np.array([(0,) * 7, *roles], ROLE)

    def _needed(self, lead: int) -> list[str]:
        """The colours that a player with this lead must pot in a clearance, to be sure to win."""
        lead += _A_RED_AND_A_COLOUR * self.state.reds
        left, needed = sum(map(value_of, self.state.colours)), []
        for colour in self.state.colours:
            if lead <= left:
                needed.append(colour)
            lead, left = lead + value_of(colour), left - value_of(colour)
        return needed


def _logit(chance: float) -> float:
    chance = min(max(chance, 1e-6), 1 - 1e-6)
    return math.log(chance / (1 - chance))


@lru_cache(maxsize=64)
def _corners_in_balls(table: Table) -> float:
    """The corners' mean width at the fall, with the room of any undercut, in balls."""
    corners, radius = [p.jaws for p in table.pockets if p.jaws.kind == "corner"], table.ball_radius
    return fmean(jaws.width + 2 * room(jaws, radius) for jaws in corners) / (2 * radius)
