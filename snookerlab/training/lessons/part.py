"""One part of a visit to the table, and the making of its drill."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from snookerlab.common.progress import progress, silently
from snookerlab.common.workers import Workers
from snookerlab.model.table import Table
from snookerlab.players.player import Player
from snookerlab.training.drills.drill import MINUTES_A_TASK, TRIES, Drill
from snookerlab.training.drills.generator import generate_drill
from snookerlab.training.logbook.evidence import area_of
from snookerlab.training.routines import Routine


class Part(NamedTuple):
    """A routine or drill, for so many `slots`. A slot is the time that five tries take."""

    role: str  # "cueing", "test", "routine" or "work"
    exercise: Routine | Drill
    slots: int

    @property
    def minutes(self) -> float:
        return self.slots * MINUTES_A_TASK

    @property
    def title(self) -> str:
        return self.exercise.title if isinstance(self.exercise, Drill) else self.exercise.name

    @property
    def area(self) -> str:
        area = "cueing" if self.role == "cueing" else area_of(self.exercise)
        return "potting" if area in ("long pots", "") else area

    @property
    def is_timed(self) -> bool:
        """Whether it is played again and again for its minutes, with each score written down."""
        return isinstance(self.exercise, Routine) and self.exercise.scoring in ("break", "run")

    @property
    def out_of(self) -> int | None:
        if isinstance(self.exercise, Routine) and self.exercise.scoring != "made":
            return None if self.is_timed else self.exercise.out_of
        if self.role == "routine":  # it is played through once, by its own rules
            return self.exercise.out_of
        return TRIES * self.slots

    @property
    def pass_mark(self) -> int | None:
        exercise = self.exercise
        if not (exercise.pass_mark and exercise.out_of and self.out_of):
            return exercise.pass_mark
        share = (
            exercise.chance if isinstance(exercise, Drill) else exercise.pass_mark / exercise.out_of
        )
        return max(round(share * self.out_of), 1)

    @property
    def counts_sides(self) -> bool:
        """Whether the misses are counted to the left and right, which shows a bias."""
        if isinstance(self.exercise, Drill):
            return self.role == "test" and all(t._is_just_a_pot for t in self.exercise.tasks)
        return self.role == "cueing"


class Order(NamedTuple):
    """What `generate_drill` is to be asked for."""

    focus: str
    player: Player
    success: float
    tasks: int
    table: Table
    seed: int


@lru_cache(maxsize=512)
def _drill(order: Order) -> Drill:
    focus, player, success, count, table, seed = order
    with silently():
        return generate_drill(
            focus, player=player, success=success, count=count, table=table, seed=seed
        )


def drills_for(orders: Sequence[Order], workers: Workers) -> list[Drill]:
    """The drills are kept, so that pupils of about the same standard can share them."""
    drills = []
    with progress(len(orders), "drills") as done:
        for drill in workers.map(_drill, [(order,) for order in orders], len(orders)):
            drills.append(drill)
            done(1)
    return drills
