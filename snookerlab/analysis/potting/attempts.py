"""One stroke, as a player would really play it."""

from dataclasses import asdict
from typing import Any

from snookerlab.common.checks import whole_number
from snookerlab.common.workers import AnyExecutor
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot, as_shot
from snookerlab.physics.batch import Batch, simulate_many
from snookerlab.players.attempts import deliveries, strokes_from
from snookerlab.players.player import Player, as_player
from snookerlab.players.samples import error_samples
from snookerlab.rules.frame import Frame
from snookerlab.shots.scene import as_scene

MOST_ATTEMPTS = 1_000_000


def attempts(
    position: Position | Frame,
    shot: Shot,
    *,
    player: Player | str | None = None,
    count: int = 1000,
    seed: int = 0,
    executor: AnyExecutor | None = None,
) -> Batch:
    """A player's attempts at one stroke, with their errors spread evenly.

    Parameters
    ----------
    position : Position or Frame
        The balls, with the white among them.
    shot : Shot
        The stroke that is meant. Its distance, cut, spin, cushions and cueing size the errors.
    player : Player or str, optional
        A Player or a preset's name, "club" by default.
    count : int, optional
        How many attempts, 1 to 1,000,000.
    seed : int, optional
        0 or more. The same seed gives the same answer.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Does the work, with the same results. By default there is a thread for each core.

    Returns
    -------
    Batch
        Its `aim`, `speed`, `side` and `top` are the strokes as played.

    Examples
    --------
    >>> position = sl.set_up("three-quarter-ball black, high")
    >>> tries = sl.attempts(position, sl.aim(position, "black"), player="league", count=200)
    >>> tries.shape, bool(tries.aim.std() > 0)
    ((200,), True)
    """
    position, meant = as_scene(position).position, asdict(as_shot(shot))
    errors = error_samples(whole_number(count, "count", 1, MOST_ATTEMPTS), seed)
    strokes = deliveries(position, as_player(player), strokes_from(position, **meant), errors)
    played: dict[str, Any] = {name: strokes[name] for name in meant}
    return simulate_many(position, **played, executor=executor)
