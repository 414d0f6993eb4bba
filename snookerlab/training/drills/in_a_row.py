"""Several pots in a set order, each stroke chosen from where the white really stops."""

from __future__ import annotations

from collections.abc import Sequence

from snookerlab.model.shot import Shot
from snookerlab.players.player import Player
from snookerlab.search.budgets import Budget, Round
from snookerlab.search.intents import Potting
from snookerlab.search.pipeline import Search
from snookerlab.search.play_out import play_out
from snookerlab.shots.pot import Pot

# The search settings for each stroke of a short practice break. They allow top and screw, not side.
SMALL_BREAK = Budget((Round(4, 4), Round(16, 1)), 6, (-0.8, -0.45, 0, 0.6), pots=1, attempts=32)


def chances_in_a_row(
    first: Pot, shot: Shot, then: Sequence[str], player: Player, seed: int
) -> list[float]:
    """The chance of getting as far as each pot of the break, and making it."""
    search = Search((player, player), SMALL_BREAK, seed=seed)
    return [each.chance for each in play_out(search, Potting(first), shot, then)]


def one_try(first: Pot, shot: Shot, then: Sequence[str], player: Player, seed: int) -> bool:
    search = Search((player, player), SMALL_BREAK._replace(attempts=1), seed=seed)
    return play_out(search, Potting(first), shot, then, particles=1)[-1].chance > 0
