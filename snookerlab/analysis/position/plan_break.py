"""Planning a break several pots ahead."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from snookerlab.analysis.asking import search_for
from snookerlab.analysis.position.best_shots import pot_strokes, pots_to_search
from snookerlab.analysis.position.pot_stroke import PotStroke
from snookerlab.common.checks import whole_number
from snookerlab.common.display import Shown
from snookerlab.common.errors import PotNotOnError
from snookerlab.common.progress import progress
from snookerlab.common.text import capital, percent
from snookerlab.common.workers import AnyExecutor
from snookerlab.model.names import kind_of
from snookerlab.model.position import Position
from snookerlab.players.player import Player
from snookerlab.rules.frame import Frame
from snookerlab.rules.rule_sets import value_of
from snookerlab.search.budgets import IN_A_BREAK, PLANNING, QUICK
from snookerlab.search.in_hand import is_waiting
from snookerlab.search.intents import Potting
from snookerlab.search.pipeline import Search
from snookerlab.search.play_out import play_out, scene_after
from snookerlab.search.value.after_a_stroke import Value
from snookerlab.search.value.turn import Players
from snookerlab.shots.aiming import chosen_pot
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import Scene, as_scene, frame_for
from snookerlab.shots.stroke_words import for_whom, placing_words

MOST_POTS = 8
# The plans kept at each pot. Fewer are tried for the last, which the pot before has looked at.
_BEAM, _LAST_BEAM = 3, 2
_BALLS_TRIED = 3
_LEAVES_VALUED = 48  # a plan is ranked on this many of the positions that its last pot may leave


@dataclass(frozen=True, eq=False, repr=False)
class BreakPlan(Shown):
    """A line of pots, from `plan_break`.

    Attributes
    ----------
    steps : tuple of PotStroke
        Strokes as `best_shots` gives them, each from where the one before should stop.
    points : tuple of int
        What each step scores.
    chances : tuple of float
        The chance of getting as far as potting each step, 0 to 1, when the plan is played out:
        the same balls in order, with any red for a red, and each stroke chosen afresh from where
        the balls really stop.

    Examples
    --------
    >>> plan = sl.plan_break(sl.set_up("three-quarter-ball black, high"), pots=1)
    >>> plan.points, plan.expected <= 7
    ((7,), True)
    """

    steps: tuple[PotStroke, ...]
    points: tuple[int, ...]
    chances: tuple[float, ...]

    @property
    def expected(self) -> float:
        """The points to expect from the planned pots."""
        return sum(
            points * chance for points, chance in zip(self.points, self.chances, strict=True)
        )

    def _sentences(self) -> Sequence[str]:
        first = self.steps[0]
        return (
            f"{capital(', '.join(kind_of(step.ball) for step in self.steps))}: a break of "
            f"{sum(self.points)}, made {percent(self.chances[-1])} of the time.",
            f"It is worth {self.expected:.1f} points on average. "
            f"{for_whom(first.player, first.result.position.table)}"
            f"{placing_words(first.result.position) if first._placed else ''}",
        )

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each step, from 1.

        Returns
        -------
        DataFrame
            The columns of `Ranking.to_dataframe` for a pot, with points and this_far (`chances`).
        """
        index = pd.RangeIndex(1, len(self.steps) + 1, name="step")
        rows = pd.DataFrame([step._row() for step in self.steps], index)
        rows.insert(2, "points", self.points)
        rows.insert(3, "this_far", self.chances)
        return rows


class _Line(NamedTuple):
    """One of the plans that the beam search keeps."""

    plan: BreakPlan
    scenes: tuple[Scene, ...]  # the table and score before each pot, and after the last

    def win(self, players: Players) -> float:
        """The chance of winning the frame, over every way the plan can end: a miss or success."""
        misses = [Value(at, state, players).after_a_miss for at, state in self.scenes[:-1] if state]
        chances, last = self.plan.chances, self.plan.steps[-1]._stroke.attempts
        valued = last.potted & (np.cumsum(last.potted, axis=1) <= _LEAVES_VALUED)
        made = last.win_where(valued).mean() if valued.any() else misses[-1]
        return -np.diff([1, *chances]) @ misses + chances[-1] * made


def plan_break(
    position: Position | Frame,
    ball: str | None = None,
    *,
    pots: int = 3,
    player: Player | str | None = None,
    seed: int = 0,
    executor: AnyExecutor | None = None,
    opponent: Player | str | None = None,
) -> BreakPlan:
    """The line of pots with the best chance of the frame; once that is safe, the most points.

    Parameters
    ----------
    position : Position or Frame
        The balls, or a frame. A bare position is played by WPBSA rules. A white in hand is placed
        for the best, unless `Frame.with_white` has put it down.
    ball : str, optional
        The ball to start with, or "red" for any red; by default any ball on.
    pots : int, optional
        How many pots to look ahead, 1 to 8.
    player : Player or str, optional
        A Player or a preset's name, "club" by default.
    seed : int, optional
        0 or more. The same seed gives the same answer.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Does the work, with the same results. By default there is a thread for each core.
    opponent : Player or str, optional
        Who comes to the table after a miss; the player's equal by default.

    Returns
    -------
    BreakPlan
        Shorter than `pots` if the table runs out of them.

    Raises
    ------
    PotNotOnError
        If there is no first pot.

    Examples
    --------
    >>> position = sl.set_up("three-quarter-ball pink, high").with_balls(black="spot")
    >>> [step.ball for step in sl.plan_break(position, pots=2).steps]
    ['pink', 'black']
    """
    frame = frame_for(position, ball)
    search = search_for(QUICK, player, opponent, seed, executor)
    planning = replace(search, players=search.unbiased, budget=PLANNING)
    lines, best = [_Line(BreakPlan((), (), ()), (as_scene(frame),))], None
    with progress(whole_number(pots, "pots", 1, MOST_POTS), "pots") as done:
        for depth in range(pots):
            longer = []
            for line in lines[: _LAST_BEAM if depth == pots - 1 else _BEAM]:
                if depth:
                    ways = _next_pots(planning, line.scenes[-1])
                else:
                    ways = _first_pots(planning, frame, ball)
                in_hand = not depth and is_waiting(frame)
                longer += _extended(planning, line, ways, in_hand, last=depth == pots - 1)
            lines = sorted(longer, key=lambda line: -line.win(search.unbiased))[:_BEAM]
            best = lines[0] if lines else best
            done(1)
    if best is None:
        raise PotNotOnError("There is no pot, so no break to plan. Try best_safeties.")
    steps = [replace(s, _stroke=search.price(s._stroke.intent, s.shot)) for s in best.plan.steps]
    kinds = [kind_of(step.ball) for step in steps[1:]]
    played = play_out(search.with_budget(IN_A_BREAK), Potting(steps[0]._pot), steps[0].shot, kinds)
    return BreakPlan(tuple(steps), best.plan.points, tuple(each.chance for each in played))


def _first_pots(search: Search, frame: Frame, ball: str | None) -> list[Pot]:
    pots = pots_to_search(search, as_scene(frame), ball, None, is_waiting(frame))
    with suppress(PotNotOnError):  # the look-up tables miss some pots, so try directly too
        return pots or [chosen_pot(frame, ball, None)]
    return []


def _next_pots(search: Search, scene: Scene) -> list[Pot]:
    assert scene.state
    if scene.state.over or scene.state.in_hand:
        return []
    return pots_to_search(search, scene, None, None, in_hand=False)


def _extended(
    search: Search, line: _Line, pots: list[Pot], in_hand: bool, last: bool
) -> list[_Line]:
    """The plans made by adding one more pot, at the easiest balls and at the most valuable."""
    plan, scene, longer = line.plan, line.scenes[-1], []
    balls = list(dict.fromkeys(pot.ball for pot in pots))
    highest = sorted(balls[_BALLS_TRIED - 1 :], key=value_of)[-1:]
    for name in balls[: _BALLS_TRIED - 1] + highest:
        own = [pot for pot in pots if pot.ball == name][
            : 2 * search.budget.places if in_hand else 2
        ]
        # Alternative routes and next balls matter only to later steps, so the last step has none.
        thens, routes = ([None], 1) if last else (_worth_playing_for(scene, name), 3)
        for then in thens:
            for step in pot_strokes(search, own, then, routes, in_hand)[:routes]:
                after = scene_after(Potting(step._pot), step._stroke.attempts.strokes[0])
                assert after.state and scene.state
                me = scene.state.striker
                if points := after.state.scores[me] - scene.state.scores[me]:
                    chances = (*plan.chances, _chance_so_far(plan, step))
                    grown = BreakPlan((*plan.steps, step), (*plan.points, points), chances)
                    longer.append(_Line(grown, (*line.scenes, after)))
    return longer


def _worth_playing_for(scene: Scene, ball: str) -> list[str | None]:
    """The next balls to try for position on: None for any, and after a red each high colour."""
    if scene.state and kind_of(ball) == scene.state.on == "red":
        return [None, *(colour for colour in ("black", "pink", "blue") if colour in scene.position)]
    return [None]


def _chance_so_far(plan: BreakPlan, stroke: PotStroke) -> float:
    """Estimate the chance of making every pot up to this one, well enough to rank the plans."""
    if not plan.steps:
        return stroke.pot
    return plan.chances[-1] * min(stroke.pot, plan.steps[-1].position)
