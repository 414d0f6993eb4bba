"""Cheaply generated layouts that might make a task, and the simulation that checks one."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snookerlab.common.workers import Workers
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.table import Table
from snookerlab.physics.batch import play_many
from snookerlab.physics.packing import pack_position, pack_strokes
from snookerlab.players.cueing_room import cueing
from snookerlab.players.player import Player
from snookerlab.search.budgets import Budget
from snookerlab.search.pipeline import Search
from snookerlab.shots.aiming import aimed
from snookerlab.shots.pot import Pot
from snookerlab.training.drills.task import Task

_STRETCH = 0.5  # the furthest a player may have to reach, from 0 (with ease) to 1 (needs the rest)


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
    position: Position, whites: ArrayLike, aims: ArrayLike, hampered: float = 0.5
) -> NDArray[np.bool_]:
    """Whether each stroke needs no rest, and is no more awkward to bridge than `hampered`.

    It must suit either hand, because a sheet is also played in mirror image.
    """
    places, layout = np.asarray(whites), pack_position(position)
    strokes = pack_strokes(aim=aims, x=places[..., 0], y=places[..., 1])
    awkward, rest = np.maximum(cueing(layout, strokes), cueing(layout, strokes, left_handed=True))
    return (rest < _STRETCH) & (awkward <= hampered)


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
