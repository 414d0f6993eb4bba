"""The best strokes for potting one ball and getting on the next."""

from __future__ import annotations

from snookerlab.common.checks import whole_number
from snookerlab.common.workers import AnyExecutor, Workers
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.players.player import Player, as_player
from snookerlab.rules.frame import Frame
from snookerlab.search.position_play import THOROUGH
from snookerlab.search.pot_search import PotStroke, likely_pots, stroke_search
from snookerlab.search.ranking import MOST_OFFERED, Ranking
from snookerlab.shots.aiming import chosen_pot, window
from snookerlab.shots.scene import as_scene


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
    """Up to `count` different strokes, by the chance of potting `ball` and then the next ball.

    `ball` may be "red", or None for any ball on. `then` is a ball, "red", "colour", or None for
    whatever would be on next. Raises PotNotOnError, with the reason, when there is no pot.
    """
    scene, player, workers = as_scene(position), as_player(player), Workers(None, executor)
    count = whole_number(count, "count", 1, MOST_OFFERED)
    pots = likely_pots(scene, player, scene.candidates(ball), pocket)
    offers = stroke_search(scene, pots, then, player, THOROUGH, count, seed, workers)
    if not offers:
        pot = chosen_pot(position, ball, pocket)
        window(pot, Shot(0, float(pot.comfortable_pace(scene.position["white"]))))
        offers = stroke_search(scene, [pot], then, player, THOROUGH, count, seed, workers)
        if not offers:
            raise pot.not_on("no stroke that can be cued makes it fairly")
    return Ranking("The best stroke", tuple(offers))
