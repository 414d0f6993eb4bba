"""Looks a second stroke ahead where the value is least sure of that stroke."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from snookerlab.common.workers import ONE_THREAD
from snookerlab.search import options
from snookerlab.search.budgets import HARD
from snookerlab.search.pipeline import Search
from snookerlab.search.play_out import scenes_among
from snookerlab.search.pricing import PricedStroke
from snookerlab.search.snookers import surest_escapes
from snookerlab.shots.scene import Scene

_AFTER_A_PENALTY_SHOT, _AFTER_A_SNOOKER = 8, 4  # how many positions are searched
_USUALLY = 0.6  # the escape is searched for if a snooker is laid at least this often
# An escape must hit at least this share as often as the surest one. The value is too kind to a
# snooker that is put back after a miss, and would otherwise have the opponent hit and hope.
_NEARLY_AS_SURE = 0.8


def with_the_next_stroke(search: Search, stroke: PricedStroke) -> PricedStroke:
    """The stroke, valued by searching the next one, if it is a penalty shot or lays a snooker.

    A Sinuca penalty shot forces a stroke at the lowest ball, and a snooker forces an escape.
    """
    attempts = stroke.attempts
    if stroke.call.penalty:
        scenes = scenes_among(attempts, attempts.potted, _AFTER_A_PENALTY_SHOT)
        forced = [scene for scene in scenes if scene.state and scene.state.owes_free_shot]
        return replace(stroke, more_if_scored=_mean_gain(search, forced))
    if not stroke.pot and stroke.snooker >= _USUALLY:
        laid = scenes_among(attempts, attempts.snookers, _AFTER_A_SNOOKER)
        return replace(stroke, more_if_not=-stroke.snooker * _mean_gain(search, laid, reply=True))
    return stroke


def _mean_gain(search: Search, scenes: list[Scene], *, reply: bool = False) -> float:
    striker = search.for_the_opponent() if reply else search
    jobs = [(replace(striker, budget=HARD, workers=ONE_THREAD), scene, reply) for scene in scenes]
    return float(np.mean([*search.workers.map(_gain_by_searching, jobs, len(jobs))] or 0))


def _gain_by_searching(search: Search, scene: Scene, snookered: bool) -> float:
    found = options.pots(search, scene) + options.safeties(search, scene)
    if snookered:
        found += surest_escapes(search, scene)
        least = _NEARLY_AS_SURE * max(each.hit for each in found)
        found = [each for each in found if each.hit >= least]
    best = max(each.win for each in found)
    return best - float(options.value_for(search, scene).as_it_stands().chance()[0])
