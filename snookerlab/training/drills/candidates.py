"""Cheaply generated layouts that might make a task, and the simulation that checks one."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snookerlab.common.geometry import Floats, distance
from snookerlab.common.workers import Workers
from snookerlab.model.landmarks import easy_places
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.table import Table
from snookerlab.physics.batch import play_many
from snookerlab.physics.packing import pack_position, pack_strokes
from snookerlab.players.cueing_room import NEEDS_THE_REST, cueing
from snookerlab.players.player import Player
from snookerlab.search.budgets import Budget
from snookerlab.search.pipeline import Search
from snookerlab.shots.aiming import aimed
from snookerlab.shots.pot import Pot
from snookerlab.training.drills.focus import Focus
from snookerlab.training.drills.task import Task

TO_BE_SOLVED = Shot(0, 1)  # stands for a task's stroke until that is found
PACK_OF = 6  # reds, which are quick to set up again after each try


class Request(NamedTuple):
    focus: str
    table: Table
    player: Player
    success: float
    seed: int
    workers: Workers

    def search(self, budget: Budget) -> Search:
        return Search((self.player, self.player), budget, self.workers, self.seed)


class Candidate(NamedTuple):
    """A layout of balls that might become a drill's task, once `solve` finds a stroke for it.

    `estimate` is a rough chance of success, or NaN if there is none yet. `balls` is how many ball
    widths the player must measure out to set it up.
    """

    estimate: float
    # x and y of the white and of the object ball, used to avoid similar tasks
    places: tuple[float, ...]
    balls: float
    solve: Callable[[], list[Task]]
    oddness: float = 0.0  # a penalty for a layout that a coach would rather not set


def can_be_cued(
    position: Position,
    whites: ArrayLike,
    aims: ArrayLike,
    hampered: float = 0.5,
    *,
    with_the_rest: bool = False,
) -> NDArray[np.bool_]:
    """Whether each stroke needs the rest only if asked, and is no more awkward than `hampered`.

    It must suit either hand, because a sheet is also played in mirror image.
    """
    places, layout = np.asarray(whites), pack_position(position)
    strokes = pack_strokes(aim=aims, x=places[..., 0], y=places[..., 1])
    hands = [cueing(layout, strokes, left_handed=left) for left in (False, True)]
    awkward, rest = np.swapaxes(hands, 0, 1)
    return ((rest == 1 if with_the_rest else rest < NEEDS_THE_REST) & (awkward <= hampered)).all(0)


def whites_for(pot: Pot, focus: Focus, hampered: float = 0.5) -> tuple[Floats, Floats]:
    """The easily found places of the white that suit a pot and a focus, and the balls to count."""
    whites, counts = easy_places(pot.table)
    cut, far = pot.cut(whites), distance(whites, pot.place) / pot.table.length
    suits = pot.position.has_room(whites, gap=2 * pot.table.ball_radius)
    suits &= (focus.cut[0] <= abs(cut)) & (abs(cut) <= focus.cut[1])
    suits &= (focus.distance[0] <= far) & (far <= focus.distance[1])
    aims, rest = pot.lines.centre - cut, focus.with_the_rest
    suits &= can_be_cued(pot.position, whites, aims, hampered, with_the_rest=rest)
    return whites[suits], counts[suits]


def rounded(stroke: Any) -> Shot:
    """The stroke as a Shot, with its aim, speed and spin rounded for printing."""
    side, top = (
        np.trunc(20 * stroke[name] + 1e-6 * np.sign(stroke[name])) / 20 + 0
        for name in ("side", "top")
    )
    return Shot(
        round(stroke["aim"] % 360, 3), round(stroke["speed"], 2), side, top, stroke["elevation"]
    )


def aimed_and_rounded(pot: Pot, stroke: Any) -> Shot:
    """The stroke with its pace and spin rounded for printing, and then re-aimed to make the pot."""
    shot = aimed(pot, rounded(stroke))
    return replace(shot, aim=round(shot.aim, 3) % 360)


def proved(task: Task, player: Player, seed: int) -> list[Task]:
    """A list of the task with its chance simulated, or [] if its stroke fails even without error.

    A new seed is used, so that the chance is not measured on the errors the stroke was tuned for.
    """
    if not task._met(play_many(task.position, **asdict(task.shot))):
        return []
    return [replace(task, chance=round(task.chance_for(player, seed=seed + 1), 3))]
