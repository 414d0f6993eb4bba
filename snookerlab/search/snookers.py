"""How hard the snookers that a safety lays are to get out of."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from snookerlab.common.workers import ONE_THREAD
from snookerlab.players.samples import NO_ERROR
from snookerlab.search import propose
from snookerlab.search.attempts import attempt
from snookerlab.search.budgets import REPLY
from snookerlab.search.objectives import the_hit
from snookerlab.search.pipeline import Search
from snookerlab.search.play_out import scenes_among
from snookerlab.search.pricing import PricedStroke
from snookerlab.shots.scene import Scene

_SNOOKERS_TRIED = 12
_CUSHIONS = [0, 1, 2, 3]


def lays_one_as_meant(stroke: PricedStroke) -> bool:
    players, strokes = stroke.attempts.players, stroke.attempts.strokes
    return bool(attempt(stroke.intent, players, strokes, NO_ERROR).snookers.all())


def escape_chance(search: Search, stroke: PricedStroke) -> float:
    """The opponent's chance of hitting a ball on, once this stroke has laid a snooker.

    A few of the snookers are drawn evenly, from the easiest to the hardest by their value, and the
    best escape from each is searched for and played. The chance is 1 if none is ever laid.
    """
    reply = replace(search.for_the_opponent(), workers=ONE_THREAD)
    laid = scenes_among(stroke.attempts, stroke.attempts.snookers, _SNOOKERS_TRIED)
    hits = [*search.workers.map(_best_hit, [(reply, scene) for scene in laid], len(laid))]
    return float(np.mean(hits)) if hits else 1.0


def _best_hit(search: Search, scene: Scene) -> float:
    return max((each.hit for each in surest_escapes(search, scene)), default=0.0)


def surest_escapes(search: Search, scene: Scene) -> list[PricedStroke]:
    """The surest way to hit a ball on that a short search finds, as a list of one or none."""
    intents = propose.ways_to_hit(scene, scene.balls_on)
    routes = propose.escape_strokes(intents, _CUSHIONS, REPLY, search.workers)
    together = [each._replace(contests=0 * each.contests) for each in routes]
    return search.with_budget(REPLY).run(together, the_hit)
