"""A drill made of one stroke from a frame."""

from dataclasses import replace

import numpy as np

from snookerlab.common.errors import SnookerError
from snookerlab.common.geometry import clearance
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.physics.result import simulate
from snookerlab.players.player import Player
from snookerlab.shots.routes import cushions_taken
from snookerlab.training.drills.candidates import proved
from snookerlab.training.drills.drill import Drill
from snookerlab.training.drills.task import Task
from snookerlab.training.drills.zone import A4, Zone

_IN_THE_WAY = 3  # a ball within this many radii of the stroke's paths is kept in the drill


def drill_of(
    position: Position, shot: Shot, ball: str, pocket: str | None, player: Player
) -> Drill:
    """A drill of up to two tasks that practise one stroke.

    The first is just to make the pot or hit the ball. The second is also to stop the white where
    this stroke stops it.
    """
    result, table = simulate(position, shot), position.table
    paths = [result.path("white"), result.path(ball), np.array([position["white"], position[ball]])]

    def matters(name: str) -> bool:
        near = (clearance(p[:-1], p[1:], position[name]).min(initial=9) for p in paths)
        return min(near) < _IN_THE_WAY * table.ball_radius or result.distance(name) > 0

    kept = Position(
        {n: xy for n, xy in position.items() if table.spots.get(n) == xy or matters(n)}, table
    )
    cushions = None if pocket else len(cushions_taken(result, before=True)) or None
    tasks = [Task(kept, shot, ball, pocket, 0, cushions=cushions)]
    if "white" in result.final:
        half = np.divide(A4, 2)
        centre = np.clip(result.final["white"], half, (table.width, table.length) - half)
        tasks.append(replace(tasks[0], zone=Zone.sheet_at(centre.round(3))))
    tasks = [found for task in tasks for found in proved(task, player, 0)]
    if not tasks:
        raise SnookerError(
            "No stroke from there does what it sets out to, so there is no drill in it."
        )
    return Drill("replay", player, float(np.mean([task.chance for task in tasks])), tuple(tasks))
