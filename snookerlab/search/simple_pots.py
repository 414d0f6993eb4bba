"""The chance of a pot that is played simply, with no thought of position."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from snookerlab.common.geometry import Floats
from snookerlab.model.names import POCKETS
from snookerlab.model.position import Position
from snookerlab.physics.packing import ball_order
from snookerlab.players.player import Player
from snookerlab.search.budgets import SIMPLE, THOROUGH
from snookerlab.search.intents import Potting
from snookerlab.search.likely_pots import awkward_pots
from snookerlab.search.look_ahead import LookAhead
from snookerlab.search.objectives import the_pot
from snookerlab.search.pipeline import Search
from snookerlab.search.strokes import shot_of
from snookerlab.shots.pot import Pot


@lru_cache(maxsize=256)
def simple_chance(pot: Pot, player: Player) -> float:
    if not pot.is_possible:
        return 0.0
    # The best aim may lie between two narrow ways in, so it need not pot when played exactly.
    search, intent = Search((player, player), SIMPLE), Potting(pot)
    (best,) = search.best_from_each(intent, np.array([pot.position["white"]]), the_pot)
    return search.price(intent, shot_of(best)).potted


def direct_chances(position: Position, player: Player, balls: list[str]) -> Floats:
    """The chance of each direct pot, as [ball, pocket], mostly read from look-up tables.

    A pot that the tables judge badly, such as one along a cushion, is simulated if it may be best.
    """
    chances = LookAhead.on(position, player, balls).every_pot(position)
    doubtful = awkward_pots(position, balls) & (chances + THOROUGH.awkward_bonus > chances.max())
    for slot, index in np.argwhere(doubtful):
        pot = Pot(position, ball_order(position)[slot], POCKETS[index])
        chances[slot, index] = simple_chance(pot, player)
    return chances
