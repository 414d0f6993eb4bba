"""Layouts that might make a task, cheap to come by, and the proof that one does."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snookerlab.common.geometry import Floats, heading
from snookerlab.common.workers import Workers
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.table import Table
from snookerlab.physics.batch import play_many
from snookerlab.players.cueing_room import awkwardness
from snookerlab.players.player import Player
from snookerlab.training.drills.task import Task

_REACH = 1.3  # m from the cushion behind the cue, beyond which a rest is needed; assumed


class Request(NamedTuple):
    focus: str
    table: Table
    player: Player
    success: float
    seed: int
    workers: Workers


class Candidate(NamedTuple):
    """`estimate` is NaN where only solving will tell. `balls` are counted to set it up."""

    estimate: float
    places: tuple[float, ...]  # the white's and the ball's, for keeping tasks apart
    balls: float
    solve: Callable[[], list[Task]]


def can_be_cued(position: Position, whites: ArrayLike, aims: ArrayLike) -> NDArray[np.bool_]:
    """Whether each stroke can be reached without a rest, and has some room for the bridge."""
    table, whites, ahead = position.table, np.asarray(whites), heading(aims)
    behind: Floats = np.where(ahead > 0, whites, np.subtract((table.width, table.length), whites))
    reached = (behind / np.maximum(abs(ahead), 1e-9)).min(axis=-1) <= _REACH
    return reached & (awkwardness(position, whites, aims) < 0.5)


def rounded(stroke: Any) -> Shot:
    """A stroke in figures that are fit to print."""
    side, top = (
        np.trunc(20 * stroke[name] + 1e-6 * np.sign(stroke[name])) / 20 + 0
        for name in ("side", "top")
    )
    return Shot(round(stroke["aim"] % 360, 3), round(stroke["speed"], 2), side, top)


def proved(task: Task, player: Player, seed: int) -> list[Task]:
    """The task with its chance on fresh errors; or nothing, if its stroke does not do it."""
    if not task._met(play_many(task.position, **asdict(task.shot))):
        return []
    return [replace(task, chance=round(task.chance_for(player, seed=seed + 1), 3))]
