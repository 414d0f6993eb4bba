"""Runs a search: narrows down the starting strokes, then measures the chances of the best."""

from __future__ import annotations

import math
from dataclasses import asdict, dataclass, replace
from functools import cache
from itertools import compress

import numpy as np

from snookerlab.common.geometry import Floats
from snookerlab.common.workers import ONE_THREAD, Workers
from snookerlab.model.shot import Shot
from snookerlab.physics.packing import Records
from snookerlab.physics.result import played_of, simulate
from snookerlab.players.player import unbiased
from snookerlab.players.samples import error_samples
from snookerlab.search import propose
from snookerlab.search.budgets import Budget
from snookerlab.search.intents import Intent, Potting
from snookerlab.search.objectives import Objective
from snookerlab.search.optimise import Survivors, optimise, score_strokes
from snookerlab.search.pricing import PricedStroke, price
from snookerlab.search.propose import Candidates
from snookerlab.search.strokes import complexity, places_of, shot_of
from snookerlab.search.value.turn import Players
from snookerlab.shots.routes import look_alike


@dataclass(frozen=True)
class Search:
    """A search for two players. The striker does not know of any bias in their own cueing, so
    `run` chooses strokes without it, and includes it only in the figures that it returns."""

    players: Players
    budget: Budget
    workers: Workers = ONE_THREAD
    seed: int = 0

    @property
    def unbiased(self) -> Players:
        return unbiased(self.players[0]), self.players[1]

    def with_budget(self, budget: Budget) -> Search:
        return replace(self, budget=budget)

    def for_the_opponent(self) -> Search:
        return replace(self, players=self.players[::-1])

    def run(
        self, candidates: list[Candidates], objective: Objective, count: int = 1
    ) -> list[PricedStroke]:
        """Up to `count` different strokes from each group of rivals, such as those for one pot.

        They are returned with their chances measured, best first by `objective`.
        """
        if not candidates:
            return []
        search = self.with_budget(self.budget.for_as_many_as(count))
        left, found = search.optimise(candidates, objective), []
        scored = cache(objective)
        for contest in np.unique(left.contest):
            finalists = self._finalists(candidates, left.only(left.contest == contest), count)
            found += _simplest_first(finalists, scored)[:count]
        if len(found) > 1:
            found.sort(key=lambda stroke: -scored(stroke.attempts).mean())
        if self.players == self.unbiased:
            return found
        return [self.price(stroke.intent, stroke.shot) for stroke in found]

    def optimise(self, candidates: list[Candidates], objective: Objective) -> Survivors:
        return optimise(candidates, objective, self.unbiased, self.budget, self.seed, self.workers)

    def price(self, intent: Intent, shot: Shot) -> PricedStroke:
        return price(intent, shot, self.players, self.budget.attempts, self.seed, self.workers)

    def best_from_each(self, intent: Potting, whites: Floats, objective: Objective) -> Records:
        """The best stroke for one pot from each place in `whites`, with no chances measured."""
        left = self.optimise([propose.pot_strokes(intent, self.budget, whites)], objective)
        return left.strokes[np.unique(left.contest, return_index=True)[1]]

    def scores(self, intent: Intent, strokes: Records, objective: Objective) -> Floats:
        """Each stroke's mean score by `objective`, simulated with errors not used in the search."""
        errors = error_samples(self.budget.attempts, self.seed + 1)
        return score_strokes(intent, strokes, errors, False, objective, self.players, self.workers)[
            0
        ]

    def _finalists(
        self, candidates: list[Candidates], left: Survivors, count: int
    ) -> list[PricedStroke]:
        """Measure the chances of the best few strokes in `left`, ignoring the player's bias.

        A stroke is skipped if it misses its pot even without error, or resembles a better one.
        Where several are compared, so is a safety that seldom goes the way that it would be drawn.
        """
        pricing, found = replace(self, players=self.unbiased), list[PricedStroke]()
        freaks: list[PricedStroke] = []
        for stroke, source in zip(left.strokes, left.source, strict=True):
            intent, white = candidates[source].intent, tuple(places_of(stroke))
            if white != intent.scene.position["white"]:
                intent = intent.played_from(intent.scene.position.with_balls(white=white))
            shot = shot_of(stroke)
            result = simulate(intent.scene.position, shot)
            # A safety or escape that fouls even without error was dropped earlier in the search.
            misses = isinstance(intent, Potting) and not intent.potted(played_of(result))
            if misses or any(look_alike(result, each.result) for each in found):
                continue
            priced = pricing.price(intent, shot)
            (freaks if self.budget.finalists > 1 and priced.is_a_freak else found).append(priced)
            if len(found) >= max(count, self.budget.finalists):
                break
        return found or freaks[:1]


def _simplest_first(strokes: list[PricedStroke], objective: Objective) -> list[PricedStroke]:
    """Rank the strokes, starting from the simplest that is within sampling error of the best."""
    if len(strokes) < 2:
        return strokes
    scores = np.vstack([objective(stroke.attempts) for stroke in strokes])
    order = np.argsort(-scores.mean(axis=1), kind="stable")
    # All strokes were simulated with the same errors, so compare them attempt by attempt.
    ranked, gaps = [strokes[n] for n in order], scores[order[0]] - scores[order]
    tied = compress(ranked, gaps.mean(axis=1) <= gaps.std(axis=1) / math.sqrt(gaps.shape[1]))
    simplest = min(tied, key=lambda stroke: float(complexity(asdict(stroke.shot))))
    return ranked[ranked.index(simplest) :]
