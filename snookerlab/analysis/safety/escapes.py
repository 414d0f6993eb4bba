"""Ways out of a snooker."""

from __future__ import annotations

from collections.abc import Sequence

from snookerlab.analysis.asking import search_for
from snookerlab.analysis.ranking import Ranking
from snookerlab.analysis.safety.safety import Escape
from snookerlab.common.checks import whole_number
from snookerlab.common.errors import SnookerError
from snookerlab.common.workers import AnyExecutor
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.physics.result import simulate
from snookerlab.players.player import Player
from snookerlab.rules.frame import Frame
from snookerlab.search import propose
from snookerlab.search.budgets import EACH_ROUTE
from snookerlab.search.intents import Intent
from snookerlab.search.objectives import the_hit
from snookerlab.search.strokes import shot_of
from snookerlab.shots.routes import cushions_taken
from snookerlab.shots.scene import as_scene, frame_for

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

    The best route with each number of cushions is always among them, if `count` allows.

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
    count = whole_number(count, "count", 1, MOST_ESCAPES)
    search = search_for(EACH_ROUTE, player, opponent, seed, executor)
    scene = as_scene(frame_for(position, ball))
    intents = propose.ways_to_hit(scene, scene.to_be_struck(ball))
    routes = propose.escape_strokes(intents, wanted, EACH_ROUTE, search.workers)
    by_route: dict[tuple[str, ...], tuple[Intent, Shot]] = {}
    left = search.optimise(routes, the_hit) if routes else None
    for stroke, source in zip(left.strokes, left.source, strict=True) if left else ():
        route = cushions_taken(simulate(scene.position, shot_of(stroke)), before=True)
        if len(route) in wanted and "jaw" not in route:
            by_route.setdefault(route, (routes[source].intent, shot_of(stroke)))
    if not by_route:
        off = " or ".join(map(str, wanted))
        raise SnookerError(f"No route off {off} cushions was found. Try cushions=range(5).")
    # Offer the best one-cushion route, the best two-cushion and so on, before any runner-up.
    found, lengths = list(by_route.values()), [len(route) for route in by_route]
    order = sorted(range(len(found)), key=lambda n: lengths[n] in lengths[:n])
    offered = [Escape(search.price(*found[n])) for n in order[:count]]
    return Ranking(tuple(sorted(offered, key=lambda escape: (-escape.hit, escape.leaves))))
