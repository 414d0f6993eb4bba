"""Planning a break several pots ahead."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from snookerlab.common.checks import whole_number
from snookerlab.common.display import Shown
from snookerlab.common.errors import PotNotOnError
from snookerlab.common.progress import progress
from snookerlab.common.text import capital, percent
from snookerlab.common.workers import AnyExecutor, Workers
from snookerlab.model.names import kind_of
from snookerlab.model.position import Position
from snookerlab.players.player import Player, as_player, player_words
from snookerlab.rules.frame import Frame, position_of
from snookerlab.rules.rule_sets import value_of
from snookerlab.search.position_play import QUICK
from snookerlab.search.pot_search import PotStroke, likely_pots, stroke_search
from snookerlab.shots.scene import as_scene, frame_for

MOST_POTS = 8
_BEAM = 5
_BALLS_TRIED = 3
_TO_FOLLOW = 4.0  # points that being on a ball at the end of the plan is taken to be worth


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
        The chance of getting as far as potting each step, 0 to 1.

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
            f"{sum(self.points)}, made {percent(self.chances[-1])} of the time by "
            f"{player_words(first.player)} on the {first.result.position.table.name} table, for "
            f"{self.expected:.1f} points on average."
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
    frame: Frame

    @property
    def worth(self) -> float:
        plan = self.plan
        return plan.expected + _TO_FOLLOW * plan.chances[-1] * plan.steps[-1].position


def plan_break(
    position: Position | Frame,
    ball: str | None = None,
    *,
    pots: int = 3,
    player: Player | str | None = None,
    seed: int = 0,
    executor: AnyExecutor | None = None,
) -> BreakPlan:
    """The line of pots with the most points to expect.

    Parameters
    ----------
    position : Position or Frame
        The balls, or a frame. A bare position is played by WPBSA rules.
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
    lines = [_Line(BreakPlan((), (), ()), frame)]
    best = None
    with progress(whole_number(pots, "pots", 1, MOST_POTS), "pots") as done:
        for depth in range(pots):
            first = None if depth else ball
            longer = [
                new for line in lines for new in _extended(line, first, player, seed, workers)
            ]
            lines = sorted(longer, key=lambda line: -line.worth)[:_BEAM]
            best = lines[0].plan if lines else best
            done(1)
    if best is None:
        raise PotNotOnError("No pot is on, so there is no break to plan. Try best_safeties.")
    return best


def _extended(
    line: _Line, ball: str | None, player: Player, seed: int, workers: Workers
) -> list[_Line]:
    plan, frame = line
    if frame.over or (plan.steps and frame.in_hand):
        return []
    scene = as_scene(frame)
    pots = likely_pots(scene, player, scene.candidates(ball))
    balls = list(dict.fromkeys(pot.ball for pot in pots))
    balls = (
        balls[: _BALLS_TRIED - 1]
        + sorted(balls[_BALLS_TRIED - 1 :], key=value_of, reverse=True)[:1]
    )
    longer = []
    for name in balls:
        own = [pot for pot in pots if pot.ball == name][:2]
        for then in _worth_playing_for(frame, name):
            # Other routes leave other angles, which only the following steps can tell apart.
            for stroke in stroke_search(scene, own, then, player, QUICK, 3, seed, workers):
                nominated, penalty = scene.call_for(name, stroke.pocket)
                after = frame.play(
                    stroke.shot, nominated=nominated, penalty=penalty and penalty._asdict()
                )
                assert after.ruling
                if after.ruling.points:
                    grown = BreakPlan(
                        (*plan.steps, stroke),
                        (*plan.points, after.ruling.points),
                        (*plan.chances, _chance_so_far(plan, stroke)),
                    )
                    longer.append(_Line(grown, after))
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
    """The white will not stop just as planned, so the last stroke's scatter limits this pot."""
    if not plan.steps:
        return stroke.pot
    return plan.chances[-1] * min(stroke.pot, plan.steps[-1].position)
