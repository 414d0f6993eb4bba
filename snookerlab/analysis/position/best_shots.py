"""The best strokes for potting one ball and getting on the next."""

from __future__ import annotations

from dataclasses import replace

from snookerlab.analysis.asking import search_for
from snookerlab.analysis.position.pot_stroke import PotStroke
from snookerlab.analysis.ranking import MOST_OFFERED, Ranking
from snookerlab.common.checks import whole_number
from snookerlab.common.errors import SnookerError
from snookerlab.common.workers import AnyExecutor
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.players.player import Player
from snookerlab.rules.frame import Frame
from snookerlab.search.budgets import BEST_SHOTS
from snookerlab.search.in_hand import is_waiting, places_to_pot
from snookerlab.search.intents import Potting
from snookerlab.search.likely_pots import likely_pots
from snookerlab.search.look_ahead import LookAhead
from snookerlab.search.objectives import PotAndThen
from snookerlab.search.options import is_worth_offering, pot_contests
from snookerlab.search.pipeline import Search
from snookerlab.shots.aiming import chosen_pot, window
from snookerlab.shots.naming import named_pots, with_cannon
from snookerlab.shots.next_ball import next_after
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import Scene, as_scene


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
    count = whole_number(count, "count", 1, MOST_OFFERED)
    search, scene = search_for(BEST_SHOTS, player, opponent, seed, executor), as_scene(position)
    in_hand = is_waiting(position)
    if via is None:
        pots = pots_to_search(search, scene, ball, pocket, in_hand)
    else:
        pots = named_pots(scene, ball, pocket, via)
        pots = [pot for pot in pots if pot.is_possible and not pot.blockers()]
    # Of several balls on, the one that is to be cannoned is not the one to pot.
    pots = [pot for pot in pots if not _is_part_of(pot, cannon)] or pots
    offers = pot_strokes(search, [with_cannon(pot, cannon) for pot in pots], then, count, in_hand)
    offers = [offer for offer in offers if via or is_worth_offering(offer._stroke, 0)]
    if not offers:  # the look-up tables miss some pots, so try the named one directly
        pot = chosen_pot(position, ball, pocket, via)
        pot.check()
        offers = pot_strokes(search, [with_cannon(pot, cannon)], then, count, in_hand)
    if not offers:
        if cannon is not None and not pot.blockers():
            raise with_cannon(pot, cannon).no_cannon("no stroke that can be cued")
        pace = float(pot.comfortable_pace(scene.position["white"]))
        window(pot, Shot(0, pace))  # raises a more specific error if no aim pots the ball
        raise pot.not_on("no stroke that can be cued makes it fairly")
    return Ranking(tuple(offers[:count]))


def _is_part_of(pot: Pot, ball: str | None) -> bool:
    return str(ball).lower().replace(" ", "") in (pot.ball, pot.struck)


def pots_to_search(
    search: Search, scene: Scene, ball: str | None, pocket: str | None, in_hand: bool
) -> list[Pot]:
    """The likely pots, from each of the best few places if the white is in hand."""
    player, balls, places = search.unbiased[0], scene.candidates(ball), [scene.position]
    if in_hand:
        look_ahead = LookAhead.on(scene.position, player, balls)
        places = places_to_pot(scene.position, look_ahead, search.budget.places, pocket) or places
    scenes = (Scene(place, scene.state) for place in places)
    return [
        pot for each in scenes for pot in likely_pots(each, player, balls, search.budget, pocket)
    ]


def pot_strokes(
    search: Search, pots: list[Pot], then: str | None, count: int, in_hand: bool = False
) -> list[PotStroke]:
    """Up to `count` strokes for each pot, ranked by the chance of making it and the next pot."""
    intents, refusals = [], []
    for intent in map(Potting, pots):
        try:
            following = next_after(intent.scene, intent.pot.ball, then)
            intents.append(replace(intent, plays_misses=following.safe))
        except SnookerError as refusal:  # for example, `then` names the ball being potted
            refusals.append(refusal)
    if refusals and not intents:
        raise refusals[0]
    found = search.run(pot_contests(search, intents, in_hand), PotAndThen(then), count)
    return [PotStroke(stroke, then, in_hand) for stroke in found]
