"""Estimates, from look-up tables, the chance of the next pot wherever the balls stop."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snookerlab.common.geometry import Floats
from snookerlab.model.names import COLOURS, POCKETS
from snookerlab.model.position import Position
from snookerlab.physics.loader import plain
from snookerlab.physics.packing import Records, ball_order, pack_table, places_in_order
from snookerlab.players.player import Player
from snookerlab.rules.rule_sets import value_of
from snookerlab.search.look_ahead_kernel import look_compiled
from snookerlab.search.pot_lookup import pot_tables_for
from snookerlab.search.pot_lookup_grid import BEST_POT, WAY_IN
from snookerlab.shots.next_ball import NextBall

# A white in hand is tried at these fractions of the way from the green spot to the yellow spot.
_IN_THE_D = np.array([[0.1], [0.35], [0.65], [0.9]])


class LookAhead(NamedTuple):
    """Finds one player's best pot in any arrangement of the balls, by table look-up.

    The best pot has the highest chance times its ball's entry in `weights`; 0 excludes a ball.
    """

    table: Records
    odds: Records
    homes: NDArray[np.int64]
    weights: Floats

    @staticmethod
    def on(
        position: Position,
        player: Player,
        balls: Mapping[str, float] | Collection[str],
        *,
        stays_down: str | None = None,
    ) -> LookAhead:
        """Build a look-up for pots on `balls`: names, or a mapping of name to relative value.

        Potted colours are re-spotted first, except for the one named by `stays_down`.
        """
        order = ball_order(position)
        weight = balls if isinstance(balls, Mapping) else dict.fromkeys(balls, 1.0)
        homes = [COLOURS.index(b) if b in COLOURS and b != stays_down else -1 for b in order]
        weights = np.array([weight.get(ball, 0.0) for ball in order], float)
        table = position.table
        return LookAhead(
            pack_table(table), pot_tables_for(table, player), np.array(homes, np.int64), weights
        )

    def after(self, finals: Floats, pocket: str | None = None) -> Records:
        """The best pot in each (..., balls, 2) arrangement, into any pocket or into one."""
        return self._look(finals, pocket, np.empty((0, len(POCKETS))))

    def coming_in(self, finals: Floats) -> Records:
        """The incoming player's best pot in each arrangement, from the D after an in-off."""
        best, in_off = self.after(finals), np.isnan(finals[..., 0, 0])
        if in_off.any():
            in_hand = np.repeat(finals[in_off][:, None], len(_IN_THE_D), axis=1)
            yellow, green = self.odds["spots"][0, :2]
            in_hand[:, :, 0] = green + _IN_THE_D * (yellow - green)
            pots = self.after(in_hand)
            best[in_off] = pots[np.arange(len(pots)), pots["worth"].argmax(axis=1)]
        return best

    def every_pot(self, position: Position, white: ArrayLike | None = None) -> Floats:
        """The chance of each pot as [ball, pocket], with the white where it lies or at `white`."""
        final = with_white_at(position, position["white"] if white is None else white)
        chances = np.zeros((len(final), len(POCKETS)))
        self._look(final, None, chances)
        return chances

    def _look(self, finals: Floats, pocket: str | None, every: Floats) -> Records:
        balls = finals.shape[-2]
        flat = finals.reshape(-1, balls, 2)
        pockets = 2 ** len(POCKETS) - 1 if pocket is None else 1 << POCKETS.index(pocket)
        arrays = (self.table, self.odds, flat, self.homes, self.weights)
        found = np.empty(len(flat), BEST_POT)
        memory = np.empty((balls, 2)), np.zeros((balls, len(POCKETS)), WAY_IN)
        look_compiled(*map(plain, arrays), pockets, *memory, found, every)
        return found.reshape(finals.shape[:-2])

    def worth(self, finals: Floats) -> Floats:
        return self.after(finals)["worth"]


def with_white_at(position: Position, whites: ArrayLike) -> Floats:
    """Copies of the balls' places, shaped (..., balls, 2), with the white at each of `whites`."""
    whites = np.asarray(whites, float)
    finals = np.tile(places_in_order(position), (*whites.shape[:-1], 1, 1))
    finals[..., 0, :] = whites
    return finals


def looking_for(wanted: NextBall, position: Position, player: Player) -> LookAhead:
    return LookAhead.on(position, player, wanted.balls, stays_down=wanted.stays_down)


def reply_to(position: Position, opponent: Player) -> LookAhead:
    """The look-up for the opponent's next pot: on any red, or on the lowest colour if none."""
    balls = ball_order(position)[1:]
    lowest = min(map(value_of, balls), default=0)
    return LookAhead.on(position, opponent, [ball for ball in balls if value_of(ball) == lowest])
