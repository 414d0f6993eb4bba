"""Playing out a break, with each stroke chosen afresh from where the balls really stop.

This is a particle filter. A few positions stand for all that could follow each pot. They are drawn
evenly from the attempts that made it, in order of how well each leaves the player.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from snookerlab.common.errors import SnookerError
from snookerlab.common.geometry import Floats
from snookerlab.common.workers import ONE_THREAD
from snookerlab.model.names import COLOURS, POCKETS, kind_of
from snookerlab.model.shot import Shot
from snookerlab.physics.packing import Records, ball_order
from snookerlab.physics.result import simulate
from snookerlab.players.samples import error_samples
from snookerlab.rules.assess import assess
from snookerlab.rules.next_state import after_stroke
from snookerlab.rules.rule_sets import value_of
from snookerlab.rules.spotting import respotted
from snookerlab.rules.umpire import umpired
from snookerlab.search import propose
from snookerlab.search.attempts import Attempts, attempt
from snookerlab.search.intents import Intent, Potting
from snookerlab.search.look_ahead import LookAhead
from snookerlab.search.objectives import Objective, PotAndThen, the_pot
from snookerlab.search.pipeline import Search
from snookerlab.search.strokes import as_strokes, places_of, shot_of
from snookerlab.shots.next_ball import next_after
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import Scene

_RIVAL = 0.6  # another pot is also searched if its chance is over this share of the easiest's


class Progress(NamedTuple):
    """The figures for one pot of a break, averaged over all the simulated breaks."""

    chance: float  # the chance of making this pot and all those before it
    net_points: float  # the mean points scored less those given away; 0 without a frame


def play_out(
    search: Search,
    first: Potting,
    shot: Shot,
    then: Sequence[str | None],
    *,
    particles: int = 32,
    for_position: bool = True,
) -> list[Progress]:
    """Simulate a break that opens with `shot`, and return each pot's chance and mean points.

    `then` lists the later pots. Each is a ball, "red" for any red, or None for any ball on.
    """
    strokes = as_strokes(first.scene.position, shot)
    errors = error_samples(min(16, particles) * search.budget.attempts, search.seed + 1)
    tried = [attempt(first, search.players, strokes, errors, search.workers, plainly=True)]
    share, found = 1.0, []  # `share` is the probability that each stroke in `tried` represents.
    for depth in range(len(then) + 1):
        chance = share * sum(each.potted.mean(axis=(1, 2)).sum() for each in tried)
        found.append(Progress(float(chance), float(share * sum(map(_net_points, tried)))))
        if depth < len(then):
            wanted, after = then[depth], then[depth + 1 : depth + 2] if for_position else ()
            scenes = _scenes_after(tried, wanted, particles) if chance else []
            stepping = replace(search, workers=ONE_THREAD, seed=search.seed + 16 * (depth + 1))
            jobs = [(stepping, *group, wanted, after) for group in _grouped(scenes)]
            answers = search.workers.map(_next_pots, jobs, len(jobs))
            tried, share = [each for answer in answers for each in answer], chance / particles
    return found


def _net_points(attempts: Attempts) -> float:
    """The sum of the strokes' mean points. A pot that loses points is not tried, so counts 0."""
    if attempts.intent.scene.state is None:
        return 0.0
    net = attempts.verdict.points * attempts.potted - attempts.verdict.conceded
    return float(net.mean(axis=(1, 2)).clip(0).sum())


def _objective(scene: Scene, ball: str, then: Sequence[str | None]) -> Objective:
    try:
        next_after(scene, ball, then[0])
    except (IndexError, SnookerError):  # no ball follows, or it has gone down by accident
        return the_pot
    return PotAndThen(then[0])


def _scenes_after(tried: list[Attempts], wanted: str | None, count: int) -> list[Scene]:
    """The positions after `count` of the attempts that potted, picked evenly from worst to best."""
    made, worth = [], []
    for each in tried:
        assert isinstance(each.intent, Potting)
        potted = each.potted[..., 0]
        made += [(each.intent, stroke) for stroke in each.struck[..., 0][potted]]
        worth.append(_objective(each.intent.scene, each.intent.pot.ball, [wanted])(each)[potted])
    order = np.argsort(np.concatenate(worth), kind="stable")
    drawn = order[((np.arange(count) + 0.5) * len(made) / count).astype(int)]
    return [scene_after(*made[index]) for index in drawn]


def scene_after(intent: Intent, stroke: Records) -> Scene:
    """The table after a stroke. The referee re-spots colours; with no frame, all come back."""
    position, state = intent.scene
    if tuple(white := places_of(stroke)) != position["white"]:
        position = position.with_balls(white=white)
    result = simulate(position, shot_of(stroke))
    if state is None:
        return Scene(respotted(result.final, [b for b in result.potted if b in COLOURS]))
    entry, position = umpired(state, result, intent.call)
    return Scene(position, after_stroke(state, entry, assess(state, entry.facts)).state)


def scenes_among(attempts: Attempts, which: NDArray[np.bool_], count: int) -> list[Scene]:
    """The positions after `count` of these attempts, picked evenly from the worst to the best."""
    struck = attempts.struck[which][np.argsort(attempts.win[which], kind="stable")]
    picks = (np.arange(count if len(struck) else 0) + 0.5) / count * len(struck)
    return [scene_after(attempts.intent, stroke) for stroke in struck[picks.astype(int)]]


def _grouped(scenes: list[Scene]) -> list[tuple[Scene, Floats]]:
    """Group the positions that differ only in the white's place, so each group is one search."""
    groups = defaultdict(list)
    for scene in scenes:
        if scene.state is None or (scene.state.current_break and not scene.state.over):
            balls = tuple(item for item in scene.position.items() if item[0] != "white")
            groups[balls, scene.state].append(scene)
    return [(own[0], np.array([s.position["white"] for s in own])) for own in groups.values()]


def _next_pots(
    search: Search, scene: Scene, whites: Floats, wanted: str | None, then: Sequence[str | None]
) -> list[Attempts]:
    """Find the best next pot from each place in `whites`, and return simulated attempts at it."""
    position, names = scene.position, ball_order(scene.position)
    may_pot = (
        names[1:] if wanted and scene.state and scene.state.may_call_penalty else scene.balls_on
    )
    balls = [ball for ball in may_pot if wanted in (None, ball, kind_of(ball))]
    look_ahead = LookAhead.on(position, search.unbiased[0], balls)
    places: dict[tuple[int, int], list[int]] = defaultdict(list)
    for index, white in enumerate(whites):
        chances = look_ahead.every_pot(position, white)
        ball = names[int((chances.max(axis=1) * [0, *map(value_of, names[1:])]).argmax())]
        chances[[kind_of(name) != kind_of(ball) for name in names]] = 0
        for best in np.argsort(-chances, axis=None, kind="stable")[: search.budget.pots]:
            if chances.flat[best] > _RIVAL * chances.max():
                places[divmod(int(best), len(POCKETS))].append(index)
    candidates = []
    for (slot, pocket), own in places.items():
        if (pot := Pot(position, names[slot], POCKETS[pocket], scene.state)).is_open:
            proposed = propose.pot_strokes(Potting(pot), search.budget, whites[own])
            candidates.append(proposed._replace(contests=np.array(own)[proposed.contests]))
    if not candidates:
        return []
    left = search.optimise(candidates, _objective(scene, pot.ball, then))
    best = left.only(np.unique(left.contest, return_index=True)[1])
    errors = error_samples(search.budget.attempts, search.seed + 1)
    return [
        attempt(candidates[n].intent, search.players, strokes, errors, plainly=True)
        for n in np.unique(best.source)
        for strokes in [best.strokes[best.source == n]]
    ]
