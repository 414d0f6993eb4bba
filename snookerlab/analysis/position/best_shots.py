"""The best strokes for potting one ball and getting on the next."""

from __future__ import annotations

from dataclasses import replace

from snookerlab.common.checks import whole_number
from snookerlab.common.workers import AnyExecutor, Workers
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.players.player import Player, as_player, unbiased
from snookerlab.rules.frame import Frame
from snookerlab.search.in_hand import placings
from snookerlab.search.position_play import QUICK, THOROUGH
from snookerlab.search.pot_search import PotStroke, likely_pots, stroke_search
from snookerlab.search.ranking import MOST_OFFERED, Ranking
from snookerlab.shots.aiming import chosen_pot, window
from snookerlab.shots.scene import as_scene

_PLACES = 3  # that are tried for a white in hand


def best_shots(
    position: Position | Frame,
    ball: str | None = None,
    *,
    then: str | None = None,
    pocket: str | None = None,
    player: Player | str | None = None,
    count: int = 3,
    seed: int = 0,
    executor: AnyExecutor | None = None,
) -> Ranking[PotStroke]:
    """The best few different strokes, by the chance of potting a ball and then the next.

    Parameters
    ----------
    position : Position or Frame
        The balls, or a frame, whose rules then apply. A white in hand is placed for the best,
        unless `Frame.with_white` has put it down.
    ball : str, optional
        The ball to pot, or "red" for any red; by default any ball on.
    then : str, optional
        The next ball: one ball, "red" or "colour". By default, whatever would be on next.
    pocket : str, optional
        One of POCKETS, or a player's name for it; any by default.
    player : Player or str, optional
        A Player or a preset's name, "club" by default.
    count : int, optional
        The most strokes to offer, 1 to 10.
    seed : int, optional
        0 or more. The same seed gives the same answer.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Does the work, with the same results. By default there is a thread for each core.

    Returns
    -------
    Ranking of PotStroke
        Best first. A simpler stroke wins a near tie. A bias lowers the odds, but has no say in
        the strokes or their order, since the player does not know of it.

    Raises
    ------
    PotNotOnError
        With the reason, if there is no pot.
    SnookerError
        If `then` will not be on after the pot.

    Examples
    --------
    >>> position = sl.set_up("three-quarter-ball pink, high").with_balls(black="spot")
    >>> best = sl.best_shots(position, "pink", then="black", pocket="top_right", count=1)[0]
    >>> best.result.potted["pink"]
    'top_right'
    """
    player, workers = as_player(player), Workers(None, executor)
    count = whole_number(count, "count", 1, MOST_OFFERED)

    def promise(frame: Frame) -> tuple[float, float]:
        scene, who = as_scene(frame), unbiased(player)
        pots = likely_pots(scene, who, scene.candidates(ball), pocket)
        found = stroke_search(scene, pots, then, who, QUICK, 1, seed, workers)
        return (found[0].pot_and_position, found[0].pot) if found else (0, 0)

    places = placings(position, ball, pocket, player, _PLACES)
    position = max(places, key=promise) if places else position
    scene = as_scene(position)
    pots = likely_pots(scene, player, scene.candidates(ball), pocket)
    offers = stroke_search(scene, pots, then, player, THOROUGH, count, seed, workers)
    if not offers:
        pot = chosen_pot(position, ball, pocket)
        pot.check()
        offers = stroke_search(scene, [pot], then, player, THOROUGH, count, seed, workers)
        if not offers:
            window(pot, Shot(0, float(pot.comfortable_pace(scene.position["white"]))))
            raise pot.not_on("no stroke that can be cued makes it fairly")
    return Ranking("The best stroke", tuple(replace(o, _placed=bool(places)) for o in offers))
