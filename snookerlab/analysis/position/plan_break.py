"""Planning a break several pots ahead."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from snookerlab.common.checks import whole_number
from snookerlab.common.display import Shown
from snookerlab.common.errors import PotNotOnError
from snookerlab.common.progress import progress
from snookerlab.common.text import capital, percent
from snookerlab.common.workers import AnyExecutor, Workers
from snookerlab.model.names import kind_of
from snookerlab.model.position import Position
from snookerlab.players.player import Player, as_player, unbiased
from snookerlab.rules.frame import Frame, position_of, state_of
from snookerlab.rules.rule_sets import value_of
from snookerlab.search.in_hand import placings
from snookerlab.search.likely_pots import likely_pots
from snookerlab.search.play_out import after_pot, chances_played_out
from snookerlab.search.position_play import QUICK
from snookerlab.search.pot_search import PotStroke, quoted_for, stroke_search
from snookerlab.search.value import Players, Value
from snookerlab.shots.aiming import chosen_pot
from snookerlab.shots.scene import as_scene, frame_for
from snookerlab.shots.stroke_words import for_whom, placing_words

MOST_POTS = 8
_BEAM = 5
_BALLS_TRIED = 3
_PLACES = 2  # that are tried for a white in hand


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

    @property
    def words(self) -> str:
        first = self.steps[0]
        return (
            f"{capital(', '.join(kind_of(step.ball) for step in self.steps))}: a break of "
            f"{sum(self.points)}, made {percent(self.chances[-1])} of the time. "
            f"It is worth {self.expected:.1f} points on average. "
            f"{for_whom(first.player, first.result.position.table)}"
            f"{placing_words(first.result.position) if first._placed else ''}"
        )

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each step, from 1.

        Returns
        -------
        DataFrame
            The columns of `Ranking.to_dataframe` for a pot, with points and this_far (`chances`).
        """
        index = pd.RangeIndex(1, len(self.steps) + 1, name="pot")
        rows = pd.DataFrame([step._row() for step in self.steps], index)
        rows.insert(2, "points", self.points)
        rows.insert(3, "this_far", self.chances)
        return rows.rename_axis("step")


class _Line(NamedTuple):
    plan: BreakPlan
    frames: tuple[Frame, ...]  # before each step, and after the last

    def win(self, players: Players) -> float:
        """The chance of the frame, over each place at which the line may end."""
        *turns, last = (
            Value(position_of(frame), state_of(frame), players).now for frame in self.frames
        )
        chances, following = self.plan.chances, self.plan.steps[-1].position
        ended = -np.diff([1, *chances]) @ [turn.miss for turn in turns]
        if last.settled:
            won = last.on_the_score()
            return ended + chances[-1] * (
                won if last.state.striker == turns[0].state.striker else 1 - won
            )
        # Even where potting does harm, whoever asks for a break wants to be on the next ball.
        gain = max(*last.gains.values(), 0.1 * last.stake)
        return ended + chances[-1] * (last.miss + following * gain)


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
    frame, player, workers = frame_for(position, ball), as_player(player), Workers(None, executor)
    rival = player if opponent is None else as_player(opponent)
    places, in_mind = placings(frame, ball, None, player, _PLACES), unbiased(player)
    lines = [_Line(BreakPlan((), (), ()), (start,)) for start in places or [frame]]
    best = None
    with progress(whole_number(pots, "pots", 1, MOST_POTS), "pots") as done:
        for depth in range(pots):
            asked = (None if depth else ball), depth == pots - 1
            longer = [
                new for line in lines for new in _extended(line, *asked, in_mind, seed, workers)
            ]
            lines = sorted(longer, key=lambda line: -line.win((in_mind, rival)))[:_BEAM]
            best = lines[0] if lines else best
            done(1)
    if best is None:
        raise PotNotOnError("There is no pot, so no break to plan. Try best_safeties.")
    steps = [quoted_for(player, step, QUICK, seed, workers, rival) for step in best.plan.steps]
    steps[0] = replace(steps[0], _placed=bool(places))
    chances = chances_played_out(best.frames[0], steps, player, seed, workers)
    return BreakPlan(tuple(steps), best.plan.points, chances)


def _extended(
    line: _Line, ball: str | None, last: bool, player: Player, seed: int, workers: Workers
) -> list[_Line]:
    plan, frame = line.plan, line.frames[-1]
    if frame.over or (plan.steps and frame.in_hand):
        return []
    scene = as_scene(frame)
    pots = likely_pots(scene, player, scene.candidates(ball))
    if not (pots or plan.steps):
        with suppress(PotNotOnError):  # the tables do not know every way in
            pots = [chosen_pot(frame, ball, None)]
    balls = list(dict.fromkeys(pot.ball for pot in pots))
    balls = (
        balls[: _BALLS_TRIED - 1]
        + sorted(balls[_BALLS_TRIED - 1 :], key=value_of, reverse=True)[:1]
    )
    longer = []
    for name in balls:
        own = [pot for pot in pots if pot.ball == name][:2]
        # Other routes and other next balls can be told apart only by the steps that follow.
        thens, routes = ([None], 1) if last else (_worth_playing_for(frame, name), 3)
        for then in thens:
            for stroke in stroke_search(scene, own, then, player, QUICK, routes, seed, workers):
                after = after_pot(frame, stroke._intent, stroke.shot)
                assert after.ruling
                if after.ruling.points:
                    grown = BreakPlan(
                        (*plan.steps, stroke),
                        (*plan.points, after.ruling.points),
                        (*plan.chances, _chance_so_far(plan, stroke)),
                    )
                    longer.append(_Line(grown, (*line.frames, after)))
    return longer


def _worth_playing_for(frame: Frame, ball: str) -> list[str | None]:
    """After a red, the easiest colour may not be the best, so the high ones are tried by name."""
    high = [colour for colour in ("black", "pink", "blue") if colour in position_of(frame)]
    return (
        [None, *high]
        if kind_of(ball) == "red" and frame.on == "red" and ball in frame.balls_on
        else [None]
    )


def _chance_so_far(plan: BreakPlan, stroke: PotStroke) -> float:
    """Roughly, to rank the lines: the last stroke's scatter limits this pot."""
    if not plan.steps:
        return stroke.pot
    return plan.chances[-1] * min(stroke.pot, plan.steps[-1].position)
