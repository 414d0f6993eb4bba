"""The chance of winning the frame from the score, by backward induction from the last black.

Before each stroke the striker either is snookered or has a pot in one of nine classes of difficulty
("grades"), and takes the better of going for it and playing safe. `frame_rates` gives the odds of
what follows. Arrays hold the striker's chance, indexed [striker, ..., their lead].
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from snookerlab.common.geometry import Floats
from snookerlab.model.names import COLOURS
from snookerlab.model.table import Table
from snookerlab.players.player import Player
from snookerlab.rules.rule_sets import GREATEST_PENALTY, LEAST_PENALTY, SINUCA, value_of
from snookerlab.rules.state import State
from snookerlab.search.value.frame_rates import (
    COLOUR,
    ESCAPE,
    FOUL,
    GRADES,
    MISS,
    POT,
    SAFETY,
    Rates,
    phase_of,
    rates_for,
)

WIDEST = 200  # the largest lead, in points; a larger one counts as this
LEADS = np.arange(-WIDEST, WIDEST + 1)
# The winning margin adds a little to the value, so that a player goes on potting in a won frame.
_MARGIN_WEIGHT = 0.001
_TOLERANCE, _MOST_ITERATIONS = 2e-7, 400

Colours = tuple[str, ...]


class Stage(NamedTuple):
    """The striker's chances of winning, by [striker, lead], with one set of balls on the table.

    `safe`, `miss` and `foul` are the chances after a stroke of that kind.
    """

    on: int
    graded: Floats  # before the stroke, by [striker, how easy the best pot is, lead]
    safe: Floats
    miss: Floats
    foul: Floats
    pots: dict[str, Floats]  # after potting each kind of ball
    # Under Sinuca rules, the chances when trying a ball that is not on (a penalty shot), by
    # [striker, how easy the easiest colour is, lead].
    penalty: Floats | None = None


def ahead(values: Floats, points: int) -> Floats:
    """Shift an array indexed by lead, to give its values once the striker scores `points` more."""
    return values[..., np.clip(np.arange(len(LEADS)) + points, 0, len(LEADS) - 1)]


def _handed_over(values: Floats) -> Floats:
    """Turn the incoming player's chances into those of the player who has just played."""
    return 1 - values[::-1, ..., ::-1]


def _weighted_mean(shares: Floats, values: Floats) -> Floats:
    return (shares[:, None] @ values)[:, 0]


class FrameModel:
    """Two players' chances of winning at any lead, solved on demand for each set of balls left."""

    def __init__(self, table: Table, players: tuple[Player, Player], sinuca: bool) -> None:
        self.players, self.sinuca = players, sinuca
        self.rates = Rates(
            *map(np.array, zip(*(rates_for(table, p) for p in players), strict=True))
        )
        self._stages: dict[tuple[int, Colours, bool], Stage] = {}
        skill = self.rates.skill[:, None] + 1e-6
        # At level scores the black is re-spotted, and each player wins in proportion to their
        # skill.
        won = np.where(LEADS == 0, skill / skill.sum(), LEADS > 0)
        self.ended = (1 - 2 * _MARGIN_WEIGHT) * won + _MARGIN_WEIGHT * (1 + LEADS / WIDEST)

    def stage(self, state: State) -> Stage:
        reds, colours = state.reds, state.colours
        if state.on_a_colour:
            return self._on_a_colour(reds, colours)
        stage = self._opening(reds, colours)
        if state.free_ball:
            after = self._on_a_colour(reds, colours) if reds else stage
            pot = ahead(self.after_a_pot(after), value_of(str(state.lowest)))
            return stage._replace(pots=dict.fromkeys(colours, pot) | stage.pots)
        return (
            self._without_penalty_shot(stage)
            if self.sinuca and not state.may_call_penalty
            else stage
        )

    def after_a_pot(self, stage: Stage) -> Floats:
        on_the_ball = _weighted_mean(self.rates.leaves[:, POT, stage.on], stage.graded)
        if stage.penalty is None:
            return on_the_ball
        # In Sinuca a player may play for position on a colour, to call it as a penalty shot.
        on_a_colour = np.maximum(stage.penalty, stage.graded[:, :1])
        shares = self.rates.leaves[:, POT, COLOUR, :-1]
        shares = shares / shares.sum(axis=1, keepdims=True)
        return np.maximum(on_the_ball, _weighted_mean(shares, on_a_colour))

    def coming_in(self, stage: Stage, stroke: int) -> Floats:
        """The incoming player's chances of winning, averaged over what the last stroke may leave.

        `stroke` is the kind of that stroke, such as SAFETY or FOUL.
        """
        return _weighted_mean(self.rates.leaves[::-1, stroke, stage.on], stage.graded)

    def _best_choice(
        self, on: int, safe: Floats, miss: Floats, pot: Floats, escape: Floats
    ) -> Floats:
        made = self.rates.chances * self.rates.potting[:, on, None]
        graded = np.empty((2, GRADES + 1, len(LEADS)))
        going_for_it = miss[:, None] + made[..., None] * (pot - miss)[:, None]
        np.maximum(going_for_it, safe[:, None], out=graded[:, :-1])
        graded[:, -1] = escape
        return graded

    def _opening(self, reds: int, colours: Colours) -> Stage:
        if (reds, colours, False) not in self._stages:
            self._stages[reds, colours, False] = self._exchanges(reds, colours)
        return self._stages[reds, colours, False]

    def _potted(self, reds: int, colours: Colours) -> Floats:
        """The chances of winning after potting the ball on, before its points are added."""
        earns_a_colour = reds > 0 or self.sinuca
        reds, colours = (reds - 1, colours) if reds else (0, colours[1:])
        if not (reds or colours):
            return self.ended
        following = self._on_a_colour if colours and earns_a_colour else self._opening
        return self.after_a_pot(following(reds, colours))

    def _exchanges(self, reds: int, colours: Colours) -> Stage:
        """Both players' chances of winning with these balls left, found by value iteration.

        Iteration is needed because a miss or a safety hands the same balls to the other player.
        """
        kind, rates = "red" if reds else colours[0], self.rates
        on, alone = phase_of(reds, len(colours)), reds + len(colours) == 1
        cost = GREATEST_PENALTY if self.sinuca else max(value_of(kind), LEAST_PENALTY)
        last = alone and not reds and not self.sinuca  # only the black is left
        leaves, fouls = rates.leaves[:, :POT, on].copy(), rates.fouls[:, :, on, None]
        if alone:
            leaves[..., 0] += leaves[..., -1]
            leaves[..., -1] = 0
        pot = ahead(self._potted(reds, colours), value_of(kind))
        over = last & (abs(LEADS) > value_of(kind))
        graded = np.repeat(pot[:, None], GRADES + 1, axis=1)
        for _ in range(_MOST_ITERATIONS):
            left = leaves @ _handed_over(graded)
            fouled = ahead(self.ended if last else left[:, FOUL], -cost)
            left = left[:, :FOUL] + fouls * (fouled[:, None] - left[:, :FOUL])
            safe, miss, before = left[:, SAFETY], left[:, MISS], graded
            graded = self._best_choice(on, safe, miss, pot, left[:, ESCAPE])
            penalty = (
                self._penalty(on, graded, fouled, colours) if self.sinuca and not alone else None
            )
            if penalty is not None:
                graded = with_penalty(
                    graded, penalty[:, :, None], rates.any_colour[..., None, None], 1
                )
            if last:
                graded = np.where(over, self.ended[:, None], graded)
            graded = 0.85 * graded + 0.15 * before  # damping, without which it oscillates
            if abs(graded - before).max() < _TOLERANCE:
                break
        return Stage(on, graded, safe, miss, fouled, {kind: pot}, penalty)

    def _penalty(self, on: int, free: Floats, fouled: Floats, colours: Colours) -> Floats:
        """The chances of winning by trying a ball not on, as Sinuca allows; a miss is a foul."""
        owing = _weighted_mean(self.rates.leaves[:, POT, on], free)
        pot = self._by_colour({colour: ahead(owing, value_of(colour)) for colour in colours})
        made = self.rates.chances * self.rates.potting[:, COLOUR, None]
        return fouled[:, None] + made[..., None] * (pot - fouled)[:, None]

    def _without_penalty_shot(self, stage: Stage) -> Stage:
        (pot,), escape = stage.pots.values(), stage.graded[:, -1]
        graded = self._best_choice(
            stage.on, stage.safe, stage.miss, pot, np.minimum(escape, stage.safe)
        )
        return stage._replace(graded=graded, penalty=None)

    def _by_colour(self, pots: dict[str, Floats]) -> Floats:
        shares = self.rates.colours[:, [COLOURS.index(colour) for colour in pots]]
        return _weighted_mean(
            shares / shares.sum(axis=1, keepdims=True), np.stack(list(pots.values()), 1)
        )

    def _on_a_colour(self, reds: int, colours: Colours) -> Stage:
        if (reds, colours, True) not in self._stages:
            after = self._opening(reds, colours)
            usual, stuck, pots = self.after_a_pot(after), after.graded[:, 0], {}
            for colour in colours:
                follows = self.rates.follows[:, COLOURS.index(colour), None] if reds else 1
                pots[colour] = ahead(stuck + follows * (usual - stuck), value_of(colour))
            escape = np.minimum(after.graded[:, -1], after.safe)
            graded = self._best_choice(
                COLOUR, after.safe, after.miss, self._by_colour(pots), escape
            )
            stage = Stage(COLOUR, graded, after.safe, after.miss, after.foul, pots)
            self._stages[reds, colours, True] = stage
        return self._stages[reds, colours, True]


def with_penalty(free: Floats, penalty: Floats, shares: Floats, axis: int) -> Floats:
    """The better of playing the ball on (`free`) and trying another ball (`penalty`), in Sinuca.

    The result is averaged over how easy that other ball is, with the probabilities in `shares`.
    """
    return (shares * np.maximum(np.expand_dims(free, axis), penalty)).sum(axis)


@lru_cache(maxsize=16)
def _model(table: Table, players: tuple[Player, Player], sinuca: bool) -> FrameModel:
    return FrameModel(table, players, sinuca)


def frame_model(table: Table, state: State, player: Player, opponent: Player) -> FrameModel:
    """The cached win-chance model for these players. `player` is the one now at the table."""
    players = (opponent, player) if state.striker else (player, opponent)
    return _model(table, players, state.book == SINUCA)
