"""A pot as it is played when nothing else matters."""

from functools import lru_cache

from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.shots.aiming import aimed, chosen_pot
from snookerlab.shots.pot import Pot
from snookerlab.training.drills.task import Task


@lru_cache(maxsize=256)
def plain_pot(given: Position | Pot) -> Task:
    """Plain ball, at a comfortable pace. In a position, it is the easiest pot."""
    pot = given if isinstance(given, Pot) else chosen_pot(given, None, None)
    position = pot.position
    shot = aimed(pot, Shot(0, float(pot.comfortable_pace(position["white"]))))
    return Task(position, shot, pot.ball, pot.pocket, 0)
