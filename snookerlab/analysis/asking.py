"""Builds a `Search` from the arguments of a public call."""

from __future__ import annotations

from snookerlab.common.checks import whole_number
from snookerlab.common.workers import AnyExecutor, Workers
from snookerlab.players.player import Player, as_player
from snookerlab.search.budgets import Budget
from snookerlab.search.pipeline import Search


def search_for(
    budget: Budget,
    player: Player | str | None,
    opponent: Player | str | None,
    seed: int,
    executor: AnyExecutor | None,
) -> Search:
    striker = as_player(player)
    players = striker, striker if opponent is None else as_player(opponent)
    return Search(players, budget, Workers(None, executor), whole_number(seed, "seed", 0))
