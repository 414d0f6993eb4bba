"""The best break-off from each of several places in the D."""

from __future__ import annotations

import numpy as np

from snookerlab.analysis.asking import search_for
from snookerlab.analysis.ranking import Ranking
from snookerlab.analysis.safety.safety import Safety
from snookerlab.common.errors import SnookerError
from snookerlab.common.progress import progress
from snookerlab.common.workers import AnyExecutor
from snookerlab.players.player import Player
from snookerlab.rules.frame import Frame
from snookerlab.search.budgets import THOROUGH
from snookerlab.search.options import direct_safeties
from snookerlab.shots.scene import as_frame, as_scene


def break_offs(
    frame: Frame,
    *,
    player: Player | str | None = None,
    opponent: Player | str | None = None,
    seed: int = 0,
    executor: AnyExecutor | None = None,
) -> Ranking[Safety]:
    """The best safety from each of three places on the baulk line, for a white in hand.

    They lie on the yellow's side, which a rack mirrors, and in Sinuca on the green's side as well.

    Parameters
    ----------
    frame : Frame
        A frame with the white in hand, as from `Frame.start()`.
    player : Player or str, optional
        A Player or a preset's name, "club" by default.
    opponent : Player or str, optional
        Who plays the reply; the player's equal by default.
    seed : int, optional
        0 or more. The same seed gives the same answer.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Does the work, with the same results. By default there is a thread for each core.

    Returns
    -------
    Ranking of Safety
        Best first, as in `best_safeties`. Each one's `white` is where to play it from.

    Raises
    ------
    SnookerError
        If the white is not in hand, or no ball on can be struck directly.

    Examples
    --------
    >>> frame = sl.Frame.start("wpbsa", position=sl.Position({"black": "spot"}))
    >>> [stroke.white[1] == frame.table.baulk_line for stroke in sl.break_offs(frame)]
    [True, True, True]
    """
    if not as_frame(frame).in_hand:
        raise SnookerError(
            "The white is not in hand. Use best_safeties to play from where it lies."
        )
    search, table = search_for(THOROUGH, player, opponent, seed, executor), frame.table
    shares = [0.25, 0.5, 0.75, -0.25, -0.5, -0.75] if frame.rules == "sinuca" else [0.25, 0.5, 0.75]
    whites = table.spots["brown"] + np.outer(shares, [table.d_radius, 0])
    whites, found = whites[as_scene(frame).position.has_room(whites)], []
    with progress(len(whites), "places") as done:
        for white in whites:
            scene = as_scene(frame.with_white(white))
            found += direct_safeties(search, scene, scene.balls_on, 1, in_hand=False)
            done(1)
    if not found:
        raise SnookerError("No ball on can be struck directly from there. Use escapes.")
    return Ranking(tuple(sorted(map(Safety, found), key=lambda safety: -safety.win)))
