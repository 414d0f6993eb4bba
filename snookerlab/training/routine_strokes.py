"""Routines that repeat one set stroke and give it points: the best stroke, and what it scores."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from snookerlab.common.errors import SnookerError
from snookerlab.common.geometry import Floats, heading
from snookerlab.common.workers import ONE_THREAD
from snookerlab.model.position import Position
from snookerlab.physics.packing import Records
from snookerlab.players.player import Player
from snookerlab.players.samples import NO_ERROR
from snookerlab.search import propose
from snookerlab.search.attempts import Attempts, attempt
from snookerlab.search.budgets import HARD_SAFETY, QUICK, THOROUGH, Budget
from snookerlab.search.intents import Intent, Potting
from snookerlab.search.pipeline import Search
from snookerlab.search.propose import Candidates
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import as_scene, frame_for
from snookerlab.training.drills.leaves import leaves_nothing
from snookerlab.training.routines import Routine, pots_of

# These are the figures in the rules of the library's routines, in metres on a full-size table.
_SCREWS, _GIVE_OR_TAKE, _NEAR_THE_CUSHION = (0.15, 0.3, 0.45, 0.6), 0.075, 0.3
_POINTS_TRIES = 10

Score = Callable[[Attempts], Floats]  # the points that each attempt earns


class SetStroke(NamedTuple):
    intent: Intent
    stroke: Records
    score: Score


def _fair_and_safe(attempts: Attempts) -> tuple[Floats, Floats]:
    fair = attempts.verdict.fault == 0
    return fair, fair & leaves_nothing(attempts.intent.scene.position, attempts.played.final)


def _from_baulk(attempts: Attempts) -> Floats:
    return attempts.played.final[..., 0, 1]


def _break_off(attempts: Attempts) -> Floats:
    (fair, safe), table = _fair_and_safe(attempts), attempts.intent.scene.position.table
    lines = np.array([_NEAR_THE_CUSHION, table.baulk_line])
    return safe * (_from_baulk(attempts)[..., None] < lines).sum(axis=-1) - 2.0 * (1 - fair)


def _safety(attempts: Attempts) -> Floats:
    in_baulk = _from_baulk(attempts) < attempts.intent.scene.position.table.baulk_line
    return np.where(attempts.snookers, 3.0, _fair_and_safe(attempts)[1] * (1 + in_baulk))


def _escape(attempts: Attempts) -> Floats:
    named_route = np.isin(attempts.played.summary["cushions_before"], (1, 2))
    return named_route * np.sum(_fair_and_safe(attempts), axis=0, dtype=float)


def _screw(pot: Pot, wanted: float, attempts: Attempts) -> Floats:
    back = (pot.ghost - attempts.played.final[..., 0, :]) @ heading(pot.lines.centre)
    return (attempts.potted & (abs(back - wanted) <= _GIVE_OR_TAKE)).astype(float)


def _best(
    proposed: list[Candidates], score: Score, budget: Budget, routine: Routine, player: Player
) -> SetStroke:
    if not proposed:
        raise SnookerError(f"No stroke was found that plays {routine.name} by its rules.")
    search = Search((player, player), budget._replace(margin=1e9))
    left = search.optimise(proposed, lambda attempts: attempts.expected(score(attempts)))
    best = int(left.score.argmax())
    return SetStroke(proposed[left.source[best]].intent, left.strokes[best : best + 1], score)


def _hitting(position: Position, routine: Routine, player: Player) -> SetStroke:
    scene, budget = (
        as_scene(frame_for(position, None)),
        THOROUGH._replace(rounds=HARD_SAFETY.rounds),
    )
    intents = propose.ways_to_hit(scene, scene.balls_on)
    if routine.play == "escape":
        budget = QUICK._replace(rounds=QUICK.rounds[:-1])
        proposed = propose.escape_strokes(intents, [1, 2], budget, ONE_THREAD)
    else:
        budget = budget.widened()._replace(safeties=budget.safeties)
        proposed = propose.safety_strokes(intents, budget, np.array([position["white"]]), 0)
    score = {"escape": _escape, "safety": _safety, "break-off": _break_off}[routine.play]
    return _best(proposed, score, budget, routine, player)


@lru_cache(maxsize=256)
def set_strokes(routine: Routine, player: Player) -> list[SetStroke]:
    """The player's best stroke for each part of the routine."""
    if routine.play != "screw back":
        return [_hitting(position, routine, player) for position in routine.positions]
    if not (pots := pots_of(routine)):
        raise SnookerError(f"{routine.name} names no pot to screw back from.")
    budget = QUICK._replace(tops=(-0.85, -0.7, -0.55), sides=(0,), paces=16, fastest=12)
    proposed = [propose.pot_strokes(Potting(pots[0]), budget)]
    return [
        _best(proposed, partial(_screw, pots[0], far), budget, routine, player) for far in _SCREWS
    ]


def score_once(routine: Routine, player: Player, rng: np.random.Generator) -> int:
    """The score for playing the routine through, with its parts taken in turn."""
    strokes, total = set_strokes(routine, player), 0.0
    tries = (routine.scoring == "made" and routine.out_of) or _POINTS_TRIES
    for number, (intent, stroke, score) in enumerate(strokes[:tries]):
        errors = rng.normal(size=(len(NO_ERROR), len(range(number, tries, len(strokes)))))
        total += score(attempt(intent, (player, player), stroke, errors, plainly=True)).sum()
    return round(total)
