"""The safeties that leave the opponent least."""

from __future__ import annotations

from snookerlab.analysis.asking import search_for
from snookerlab.analysis.ranking import MOST_OFFERED, Ranking
from snookerlab.analysis.safety.safety import Safety
from snookerlab.common.checks import whole_number
from snookerlab.common.errors import SnookerError
from snookerlab.common.workers import AnyExecutor
from snookerlab.model.position import Position
from snookerlab.players.player import Player
from snookerlab.rules.frame import Frame
from snookerlab.search.budgets import THOROUGH
from snookerlab.search.in_hand import is_waiting
from snookerlab.search.objectives import a_hard_snooker, the_frame
from snookerlab.search.options import direct_safeties
from snookerlab.search.second_stroke import with_the_next_stroke
from snookerlab.search.snookers import escape_chance, lays_one_as_meant
from snookerlab.shots.scene import as_scene, frame_for

_SNOOKERS_TRIED = 5  # the least number of safeties against which the escapes are searched


def best_safeties(
    position: Position | Frame,
    ball: str | None = None,
    *,
    player: Player | str | None = None,
    opponent: Player | str | None = None,
    count: int = 3,
    snooker: bool = False,
    seed: int = 0,
    executor: AnyExecutor | None = None,
) -> Ranking[Safety]:
    """The few different safeties with the best chance of the frame.

    That weighs all that the stroke leaves, as `win_chance` does.
    So in a frame the score matters: a player who needs a snooker will risk more for one.

    Parameters
    ----------
    position : Position or Frame
        The balls, or a frame. A bare position is played by WPBSA rules. A white in hand is placed
        for the best, unless `Frame.with_white` has put it down.
    ball : str, optional
        The ball to strike, or "red" for any red; by default any ball on.
    player : Player or str, optional
        A Player or a preset's name, "club" by default.
    opponent : Player or str, optional
        Who plays the reply; the player's equal by default.
    count : int, optional
        The most strokes to offer, 1 to 10.
    snooker : bool, default False
        Play for a snooker. The strokes are then ranked by the chance that the opponent fouls, which
        is `snooker` times 1 less `escape`.
    seed : int, optional
        0 or more. The same seed gives the same answer.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Does the work, with the same results. By default there is a thread for each core.

    Returns
    -------
    Ranking of Safety
        Best first.

    Raises
    ------
    SnookerError
        If the ball is not on, or none can be struck directly; for that, use `escapes`.

    Examples
    --------
    >>> position = sl.Position({"white": "blue spot", "black": "spot"})
    >>> sl.best_safeties(position, opponent="pro", count=1)[0].ball
    'black'
    """
    count, frame = whole_number(count, "count", 1, MOST_OFFERED), frame_for(position, ball)
    search, scene = search_for(THOROUGH, player, opponent, seed, executor), as_scene(frame)
    objective, tried = (
        (a_hard_snooker, max(count, _SNOOKERS_TRIED)) if snooker else (the_frame, count)
    )
    balls = scene.to_be_struck(ball)
    found = direct_safeties(search, scene, balls, tried, is_waiting(frame), objective)
    if not found:
        raise SnookerError("No ball on can be struck directly. Use escapes to find a way to one.")
    if not snooker:
        found = [with_the_next_stroke(search, stroke) for stroke in found]
        return Ranking(tuple(sorted(map(Safety, found), key=lambda safety: -safety.win)))
    # A stroke that snookers only when it goes wrong has no ball to hide behind.
    found = [*filter(lays_one_as_meant, found)] or found
    laid = [Safety(stroke, escape_chance(search, stroke)) for stroke in found]
    laid.sort(key=lambda safety: (-safety.snooker * (1 - safety.escape), -safety.win))
    return Ranking(tuple(laid[:count]))
