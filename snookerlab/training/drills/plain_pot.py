"""Builds the task of simply potting a ball, with no thought for position."""

from contextlib import suppress
from functools import lru_cache

from snookerlab.common.errors import PotNotOnError
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.physics.batch import play_many
from snookerlab.shots.aiming import aimed, chosen_pot
from snookerlab.shots.pace import FULL_POWER
from snookerlab.shots.pot import Pot
from snookerlab.training.drills.task import Task

_FIRMER = 1.25  # times the comfortable pace
_STUN = -0.5


@lru_cache(maxsize=256)
def plain_pot(given: Position | Pot) -> Task:
    """The task of making a pot simply, at a comfortable pace. For a Position, its easiest pot.

    It is played plain ball, unless the white might follow the ball in. Then it is stunned.
    """
    pot = given if isinstance(given, Pot) else chosen_pot(given, None, None)
    position = pot.position
    shot = aimed(pot, Shot(0, float(pot.comfortable_pace(position["white"]))))
    firmer = min(_FIRMER * shot.speed, FULL_POWER)
    played = play_many(position, aim=shot.aim, speed=[shot.speed, firmer])
    if (played.pocket[:, 0] == pot.pocket_index).any() and not shot.elevation:
        with suppress(PotNotOnError):
            shot = aimed(pot, Shot(0, firmer, top=_STUN))
    return Task(position, shot, pot.ball, pot.pocket, 0)
