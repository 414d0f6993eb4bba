"""Looks a second stroke ahead where the rules force that stroke."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from snookerlab.common.workers import ONE_THREAD
from snookerlab.search import options
from snookerlab.search.budgets import HARD
from snookerlab.search.pipeline import Search
from snookerlab.search.play_out import scenes_among
from snookerlab.search.pricing import PricedStroke
from snookerlab.shots.scene import Scene

_POSITIONS = 8


def with_the_forced_stroke(search: Search, stroke: PricedStroke) -> PricedStroke:
    """A Sinuca penalty shot, valued by searching the stroke at the lowest ball that must follow."""
    if not stroke.call.penalty:
        return stroke
    following = replace(search, budget=HARD, workers=ONE_THREAD)
    scenes = scenes_among(stroke.attempts, stroke.attempts.potted, _POSITIONS)
    jobs = [(following, scene) for scene in scenes if scene.state and scene.state.owes_free_shot]
    gains = [*search.workers.map(_gain_by_searching, jobs, len(jobs))]
    return replace(stroke, found_later=float(np.mean(gains))) if gains else stroke


def _gain_by_searching(search: Search, scene: Scene) -> float:
    best = max(
        each.win for each in (*options.pots(search, scene), *options.safeties(search, scene))
    )
    return best - float(options.value_for(search, scene).as_it_stands().chance()[0])
