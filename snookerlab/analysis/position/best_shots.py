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
from snookerlab.search.likely_pots import chance_by_trial, likely_pots
from snookerlab.search.position_play import QUICK, THOROUGH, Effort
from snookerlab.search.pot_search import PotStroke, stroke_search
from snookerlab.search.ranking import MOST_OFFERED, Ranking
from snookerlab.shots.aiming import chosen_pot, window
from snookerlab.shots.naming import named_pots, with_cannon
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import Scene, as_scene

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
    via: str | None = None,
    cannon: str | None = None,
    opponent: Player | str | None = None,
) -> Ranking[PotStroke]:
    """The best few different strokes, by the chance of potting a ball and then the next.

    A plant of one red onto another, a double or a swerve is offered unasked, if its chance is 10%
    or more and it rivals the best plain pot.

    Parameters
    ----------
    position : Position or Frame
        The balls, or a frame, whose rules then apply. A white in hand is placed for the best,
        unless `Frame.with_white` has put it down.
    ball : str, optional
        The ball to pot, or "red" for any red; by default any ball on.
    then : str, optional
        The next ball: one ball, "red" or "colour". By default, whatever would be on next.
        "safe" is a shot to nothing, ranked by the pot's chance and by how little a miss leaves.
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
    via : str, optional
        For a plant, the ball that is struck first; for a double, the cushion, as seen from baulk:
        "right cushion", "left cushion", "top cushion" or "baulk cushion".
    cannon : str, optional
        A ball that the white must go on to strike, or "pack" for any ball of a cluster.
    opponent : Player or str, optional
        Who comes to the table after a miss; the player's equal by default.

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

    rival = player if opponent is None else as_player(opponent)

    def search(scene: Scene, pots: list[Pot], effort: Effort, most: int) -> list[PotStroke]:
        pots = [pot for pot in pots if cannon is None or not _takes_part(pot, cannon)] or pots
        pots = [with_cannon(pot, cannon) for pot in pots]
        who = unbiased(player) if effort == QUICK else player
        return stroke_search(scene, pots, then, who, effort, most, seed, workers, rival)

    def likely(scene: Scene) -> list[Pot]:
        if via is None:
            return likely_pots(scene, player, scene.candidates(ball), pocket)
        pots = [pot for pot in named_pots(scene, ball, pocket, via) if pot.is_open]
        chances = {
            pot: chance_by_trial(pot, unbiased(player)) for pot in pots if not pot.blockers()
        }
        return sorted(filter(chances.get, chances), key=lambda pot: -chances[pot])

    def promise(frame: Frame) -> tuple[float, float]:
        found = search(as_scene(frame), likely(as_scene(frame)), QUICK, 1)
        return (found[0].pot_and_position, found[0].pot) if found else (0, 0)

    places = placings(position, ball, pocket, player, _PLACES)
    position = max(places, key=promise) if places else position
    scene = as_scene(position)
    offers = search(scene, likely(scene), THOROUGH, count)
    if not offers:
        pot = chosen_pot(position, ball, pocket, via)
        pot.check()
        offers = search(scene, [pot], THOROUGH, count)
        if not offers:
            if cannon is not None and not pot.blockers():
                raise with_cannon(pot, cannon).no_cannon("no stroke that can be cued")
            window(pot, Shot(0, float(pot.comfortable_pace(scene.position["white"]))))
            raise pot.not_on("no stroke that can be cued makes it fairly")
    return Ranking("The best stroke", tuple(replace(o, _placed=bool(places)) for o in offers))


def _takes_part(pot: Pot, cannon: str) -> bool:
    """Of several balls on, the one to be developed is not the one to pot."""
    return str(cannon).lower().replace(" ", "") in (pot.ball, pot.struck)
