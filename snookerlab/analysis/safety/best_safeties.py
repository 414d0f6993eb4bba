"""The safeties that leave the opponent least."""

from __future__ import annotations

import numpy as np

from snookerlab.common.checks import whole_number
from snookerlab.common.errors import SnookerError
from snookerlab.common.workers import AnyExecutor, Workers
from snookerlab.model.position import Position
from snookerlab.players.player import Player
from snookerlab.rules.frame import Frame
from snookerlab.search.ranking import MOST_OFFERED, Ranking
from snookerlab.search.safety_play import safety_play
from snookerlab.search.safety_search import Safety, safety_search


def best_safeties(
    position: Position | Frame,
    ball: str | None = None,
    *,
    player: Player | str | None = None,
    opponent: Player | str | None = None,
    count: int = 3,
    seed: int = 0,
    executor: AnyExecutor | None = None,
) -> Ranking[Safety]:
    """Up to `count` different strokes off `ball`, by default any ball on, that leave the least.

    The opponent is the player's equal unless given. A bare position is played by WPBSA rules.
    """
    count, workers = whole_number(count, "count", 1, MOST_OFFERED), Workers(None, executor)
    play = safety_play(position, ball, player, opponent)
    found = safety_search(play, np.array([play.position["white"]]), count, seed, workers)
    if not found:
        raise SnookerError("No ball on can be struck directly. Use escapes to find a way to one.")
    return Ranking("The best safety", tuple(found))
