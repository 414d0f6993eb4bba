"""What a stroke is chosen for.

An objective takes a batch of attempts and gives a score for each [stroke, error]. A stroke's score
is the mean of its row. Scores run from about 0 to about 1, and higher is better.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from snookerlab.common.geometry import Floats
from snookerlab.search import habits
from snookerlab.search.attempts import Attempts
from snookerlab.search.intents import Hitting, Potting
from snookerlab.search.look_ahead import looking_for
from snookerlab.shots.next_ball import next_after

Objective = Callable[[Attempts], Floats]

_TIE_BREAK = 1e-6  # added to the next pot's chance, so that the surest pot wins if that is 0
_WEIGHT_OF_THE_LEAVE = 0.25  # how much the frame counts, beside 1 for the hit or the snooker


def the_pot(attempts: Attempts) -> Floats:
    return attempts.expected(attempts.potted)


@dataclass(frozen=True)
class PotAndThen:
    """Scores a stroke by the chance of making both this pot and the next.

    `then` names the next ball, or is None for any ball on, or "safe" to leave little after a miss.
    """

    then: str | None

    def __call__(self, attempts: Attempts) -> Floats:
        intent, potted = attempts.intent, attempts.potted
        assert isinstance(intent, Potting)
        wanted = next_after(intent.scene, intent.pot.ball, self.then)
        if wanted.safe:
            return the_pot(attempts) * (1 - attempts.left_by_a_miss[:, None])
        if not wanted.balls:
            return the_pot(attempts)
        look_ahead = looking_for(wanted, intent.pot.position, attempts.players[0])
        on_next = np.zeros(potted.shape)
        on_next[potted] = look_ahead.worth(attempts.played.final[potted]) + _TIE_BREAK
        return attempts.expected(on_next)


def the_frame(attempts: Attempts, *, wary: bool = False) -> Floats:
    """Score by the chance of winning the frame, rescaled to vary about as much at any lead.

    The result is about 0 for leaving the opponent an easy pot, and 1 for having one oneself.
    """
    intent, value, potted = attempts.intent, attempts.value, attempts.potted
    now = value.now
    miss = now.foul if intent.call.penalty else value.after_a_miss
    win, mostly_flukes = np.full(potted.shape, miss), np.zeros((len(potted), 1))
    if isinstance(intent, Hitting) or intent.plays_misses:
        scored, foul = attempts.verdict.points > 0, attempts.verdict.fault > 0
        # To save time, the position after a foul is valued only for escapes, which often foul.
        escaping = isinstance(intent, Hitting) and intent.escaping
        looked_at = ~scored if escaping else ~scored & ~foul
        win[looked_at] = attempts.win_where(looked_at)
        by_habit = habits.for_distance(attempts) + habits.for_going_round_the_blue(attempts)
        if wary:
            by_habit += habits.against_leaving_a_pot(attempts)
        win += now.stake * (by_habit + habits.for_an_open_table(attempts)) * ~foul
        # Nobody plays for a fluke, so it counts for no more than the stroke's other attempts do.
        others = np.average(win, axis=(1, 2), weights=looked_at + 1e-9, keepdims=True)
        after_a_foul = np.minimum(others - max(now.safe - now.foul, 0), now.foul)
        win = np.where(looked_at, win, np.where(foul, after_a_foul, others))
        mostly_flukes = attempts.expected(scored & ~potted).mean(axis=1, keepdims=True) > 0.5
    if isinstance(intent, Potting):
        after = value.after_potting(intent.pot)
        # A pot can lower the chance of winning, as when snookers are needed. The search must still
        # look for the best way to make it, and not for a way to miss, so the harm is added back.
        harm = now.safe - value.on_the_score(after)
        finals = attempts.played.final[potted]
        if after.on_a_colour:
            left = value.turn(after).measured(finals)
            win[potted] = left.chance() + now.stake * habits.for_the_next_colour(left, wary=wary)
        else:
            win[potted] = value.of(after, finals)
        win[potted] += max(harm, 0) + now.stake * habits.against_a_cannon(attempts)[potted]
    return (miss + attempts.expected(win - miss) - now.worst) / now.stake - mostly_flukes


def the_frame_warily(attempts: Attempts) -> Floats:
    """Score a pot as `the_frame` does, with the habits of a wary player as well."""
    return the_frame(attempts, wary=True)


def a_hard_snooker(attempts: Attempts) -> Floats:
    """Score by the chance of laying a snooker, with each counted by how much it is worth."""
    now, worth = attempts.value.now, np.zeros(attempts.weights.shape)
    worth[attempts.snookers] = (attempts.win_where(attempts.snookers) - now.worst) / now.stake
    return attempts.expected(worth.clip(0)) + _WEIGHT_OF_THE_LEAVE * the_frame(attempts)


def the_hit(attempts: Attempts) -> Floats:
    """Score by the chance of hitting a ball on, plus a little for the chance of then winning."""
    hit = attempts.expected(attempts.verdict.made_contact)
    return hit + _WEIGHT_OF_THE_LEAVE * the_frame(attempts)


def no_foul(attempts: Attempts) -> Floats:
    return attempts.expected(attempts.verdict.fault == 0)
