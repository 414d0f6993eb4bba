"""Builds the task of simply potting a ball, with no spin and no thought for position."""

from functools import lru_cache

from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.shots.aiming import aimed, chosen_pot
from snookerlab.shots.pot import Pot
from snookerlab.training.drills.task import Task


@lru_cache(maxsize=256)
def plain_pot(given: Position | Pot) -> Task:
    """The task of making a pot with no spin at an easy pace. For a Position, its easiest pot."""
    pot = given if isinstance(given, Pot) else chosen_pot(given, None, None)
    position = pot.position
    shot = aimed(pot, Shot(0, float(pot.comfortable_pace(position["white"]))))
    return Task(position, shot, pot.ball, pot.pocket, 0)
