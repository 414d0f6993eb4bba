"""Ways out of a snooker."""

from __future__ import annotations

from collections.abc import Sequence

from snookerlab.common.checks import whole_number
from snookerlab.common.errors import SnookerError
from snookerlab.common.workers import AnyExecutor, Workers
from snookerlab.model.position import Position
from snookerlab.players.player import Player
from snookerlab.rules.frame import Frame
from snookerlab.search.escape_search import Escape, escape_search
from snookerlab.search.ranking import Ranking
from snookerlab.search.safety_play import safety_play

MOST_CUSHIONS = 4
MOST_ESCAPES = 20


def escapes(
    position: Position | Frame,
    ball: str | None = None,
    *,
    cushions: int | Sequence[int] = (1, 2, 3),
    player: Player | str | None = None,
    opponent: Player | str | None = None,
    count: int = 6,
    seed: int = 0,
    executor: AnyExecutor | None = None,
) -> Ranking[Escape]:
    """Routes off the cushions to a ball on, the likeliest hit first.

    The best route with each number of cushions is always among them, if `count` allows. The player
    is taken to know every rebound, so escapes are surer than on a real table.

    Parameters
    ----------
    position : Position or Frame
        The balls, or a frame. A bare position is played by WPBSA rules.
    ball : str, optional
        The ball to hit, or "red" for any red; by default any ball on.
    cushions : int or sequence of int, optional
        How many cushions the white may take on the way, each 0 to 4.
    player : Player or str, optional
        A Player or a preset's name, "club" by default.
    opponent : Player or str, optional
        Who plays the reply; the player's equal by default.
    count : int, optional
        The most routes to offer, 1 to 20.
    seed : int, optional
        0 or more. The same seed gives the same answer.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Does the work, with the same results. By default there is a thread for each core.

    Returns
    -------
    Ranking of Escape
        Each by a different route.

    Raises
    ------
    SnookerError
        If the ball is not on, or no route is found.

    Examples
    --------
    >>> snookered = sl.Position({"white": "brown spot", "black": "blue spot", "pink": "spot"})
    >>> best = sl.escapes(snookered, cushions=1, count=1)[0]
    >>> best.ball, len(best.route)
    ('pink', 1)
    """
    asked = list(cushions[: MOST_ESCAPES + 1]) if isinstance(cushions, Sequence) else [cushions]
    wanted = [whole_number(number, "cushions", 0, MOST_CUSHIONS) for number in asked]
    whole_number(len(wanted), "The length of cushions", 1, MOST_ESCAPES)
    count, workers = whole_number(count, "count", 1, MOST_ESCAPES), Workers(None, executor)
    found = escape_search(
        safety_play(position, ball, player, opponent), wanted, count, seed, workers
    )
    if not found:
        off = " or ".join(map(str, wanted))
        raise SnookerError(f"No route off {off} cushions was found. Try cushions=range(5).")
    return Ranking("The likeliest escape", tuple(found))
