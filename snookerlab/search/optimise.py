"""Narrows many starting strokes down to the best: successive halving with pattern search.

Each round simulates every remaining stroke with a few more errors, and drops the worst. A round
with a `step` first adds variants of each stroke in pace, spin, aim and the white's place. All
strokes get the same errors (common random numbers), so that luck does not decide between them.
"""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

from snookerlab.common.geometry import Floats
from snookerlab.common.workers import Workers
from snookerlab.physics.packing import Records
from snookerlab.players.cueing_room import least_elevation
from snookerlab.players.samples import NO_ERROR, error_samples
from snookerlab.rules import spotting
from snookerlab.search.attempts import attempt
from snookerlab.search.budgets import Budget, Round
from snookerlab.search.in_hand import ROOM
from snookerlab.search.intents import Hitting, Intent, Potting
from snookerlab.search.objectives import Objective
from snookerlab.search.propose import Candidates, ranks_within
from snookerlab.search.strokes import complexity, places_of
from snookerlab.search.value.turn import Players

_SHOTS_A_JOB = 2048
# Unit steps for varying a stroke. The six columns are the change in log speed, top, side, the point
# of contact (metres across the ball), and the white's x and y (metres).
_PACE, _TOP, _SIDE, _CONTACT, _X, _Y = np.diag([0.7, 1, 1.5, 0.035, 0.35, 0.35])


class Survivors(NamedTuple):
    """The strokes still in the search. Each field is an array with an entry for each stroke."""

    strokes: Records
    source: Any  # the index of the `Candidates` that the stroke came from
    contest: Any
    score: Floats
    family: Any  # an id shared by strokes with the same route and the same kind of spin

    def only(self, which: Any) -> Survivors:
        return Survivors(*(field[which] for field in self))


def optimise(
    candidates: list[Candidates],
    objective: Objective,
    players: Players,
    budget: Budget,
    seed: int,
    workers: Workers,
) -> Survivors:
    """Run the budget's rounds of simulating and dropping strokes; return the rest, best first."""
    strokes = np.concatenate([each.strokes for each in candidates])
    source = np.repeat(np.arange(len(candidates)), [len(each.strokes) for each in candidates])
    contest = np.concatenate([each.contests for each in candidates])
    left = Survivors(strokes, source, contest, np.zeros(len(strokes)), 0 * source)
    met = 0  # how many attempts at each stroke the current scores are averaged over
    for number, round_ in enumerate(budget.rounds):
        before = len(left.strokes)
        if round_.step or round_.centre:
            left = _with_neighbours(left, candidates, round_, budget)
        fresh = not number or len(left.strokes) > before
        errors = error_samples(round_.errors, seed + 2 + number) if round_.errors else NO_ERROR
        score, family = np.empty(len(left.strokes)), left.family.copy()
        for index in np.unique(left.source):
            own, intent = left.source == index, candidates[index].intent
            found = score_strokes(
                intent, left.strokes[own], errors, fresh, objective, players, workers
            )
            score[own], family[own] = found[0], found[1] if fresh else family[own]
        score -= complexity(left.strokes) * abs(score)
        if not fresh and met:
            score = (met * left.score + round_.errors * score) / (met + round_.errors)
        met = round_.errors if fresh else met + round_.errors
        left = _leaders(left._replace(score=score, family=family), round_, budget)
        if not len(left.strokes):
            break
    return left


def score_strokes(
    intent: Intent,
    strokes: Records,
    errors: Floats,
    fresh: bool,
    objective: Objective,
    players: Players,
    workers: Workers,
) -> Floats:
    """Two rows: each stroke's mean score, and an id for its route and kind of spin.

    The strokes are simulated in chunks, which are divided among the workers.
    """
    size = max(_SHOTS_A_JOB // errors.shape[1], 1)
    parts = [strokes[start : start + size] for start in range(0, max(len(strokes), 1), size)]
    jobs = ((intent, part, errors, fresh, objective, players) for part in parts)
    return np.concatenate(list(workers.map(_score_some, jobs, len(parts))), axis=1)


def _score_some(
    intent: Intent,
    strokes: Records,
    errors: Floats,
    fresh: bool,
    objective: Objective,
    players: Players,
) -> Floats:
    """Two rows: each stroke's mean score, and an id for its route and kind of spin.

    The id is valid only with `fresh`, which adds an error-free attempt to read the route from.
    """
    count = errors.shape[1]
    if fresh and errors.any():
        errors = np.hstack([NO_ERROR, errors])
    attempts = attempt(intent, players, strokes, errors)
    score = objective(attempts)[:, -count:].mean(axis=1)
    if fresh and isinstance(intent, Hitting):
        # A foul can pay, but the rules ask for a real attempt, so none may be played on purpose.
        score[attempts.verdict.fault[:, 0, 0] > 0] = -np.inf
    meant = attempts.played.summary[:, 0, 0]
    parts = meant["white_cushions"], meant["first_hit"] + 1, meant["cannons"].clip(max=1)
    spin = np.digitize(strokes["top"], (-0.65, -0.15, 0.2))
    return np.array([score, np.ravel_multi_index((*parts, spin), (64, 32, 2, 4))])


def _leaders(left: Survivors, round_: Round, budget: Budget) -> Survivors:
    """Keep the round's best strokes of each group of rivals (`contest`), best first.

    A group far behind the best score is dropped. Each combination of route and spin (`family`) has
    a quota, so that the strokes kept are varied.
    """
    left, keep = left.only(left.score > -np.inf), round_.keep
    within_family = ranks_within(left.contest << 16 | left.family, left.score)
    leading = np.sort(left.score[within_family == 0])[-budget.leaders :].min(initial=1e9)
    if budget.families > 1:
        within_quota = within_family < math.ceil(keep / budget.families)
        # The top `keep // 3` are exempt from the quota, as a few attempts cannot rank them.
        left = left.only(within_quota | (ranks_within(left.contest, left.score) < keep // 3))
    ranks, lead = ranks_within(left.contest, left.score), max(leading, -1)
    near_the_lead = left.score >= lead - min(budget.margin, round_.margin) * abs(lead)
    in_the_race = np.isin(left.contest, left.contest[near_the_lead])
    kept = np.flatnonzero((ranks < keep) & in_the_race)
    return left.only(kept[np.argsort(-left.score[kept], kind="stable")])


def _with_neighbours(
    left: Survivors, candidates: list[Candidates], round_: Round, budget: Budget
) -> Survivors:
    parts = [left]
    for index in np.unique(left.source):
        own, intent = left.only(left.source == index), candidates[index].intent
        if round_.step:
            steps = round_.step * _directions(candidates[index], budget)
            own = own.only(np.repeat(np.arange(len(own.strokes)), len(steps)))
            steps = np.resize(steps, (len(own.strokes), steps.shape[1]))
            parts.append(own._replace(strokes=_moved(intent, own.strokes, steps)))
        elif isinstance(intent, Potting):
            parts.append(
                own._replace(strokes=intent.centred(own.strokes, intent.pot.made, scan=24))
            )
    return Survivors(*map(np.concatenate, zip(*parts, strict=True)))


def _directions(candidates: Candidates, budget: Budget) -> Floats:
    ways = [_PACE]
    if len(budget.tops) > 1:
        ways += [_TOP, _PACE - _TOP]  # a harder, lower stroke arrives with much the same spin
    if len(budget.sides) > 1:
        ways.append(_SIDE)
    if isinstance(candidates.intent, Hitting):
        ways.append(_CONTACT)
    if candidates.in_hand:
        ways += [_X, _Y]
    return np.vstack([ways, np.negative(ways)])


def _moved(intent: Intent, strokes: Records, steps: Floats) -> Records:
    position, moved = intent.scene.position, strokes.copy()
    pace, top, side, contact, *across = steps.T
    moved["speed"] *= np.exp(pace)
    moved["top"] += top
    moved["side"] += side
    # Level a cue that was raised only to clear an obstacle; `aimed` raises it again as needed.
    moved["elevation"] *= strokes["elevation"] > least_elevation(position, strokes)
    if np.any(across):
        places = places_of(strokes) + np.transpose(across)
        allowed = spotting.in_the_d(position.table, places) & position.has_room(places, gap=ROOM)
        moved["x"][allowed], moved["y"][allowed] = places[allowed].T
    if isinstance(intent, Potting):
        return intent.aimed(moved)
    moved["aim"] += np.degrees(contact / intent.reach(strokes).clip(0.2))
    return intent.aimed(moved, strokes)
