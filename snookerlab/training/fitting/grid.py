"""The possible players that a fit chooses among, and the chance of a task for each of them."""

from typing import NamedTuple

import numpy as np
from scipy import special

from snookerlab.common.geometry import Floats
from snookerlab.training.drills.task import Task
from snookerlab.training.fitting.break_odds import break_scatter, small_break_chance
from snookerlab.training.fitting.scale import LOOSENESS, SCATTERS, USUAL_DISTANCE, line_errors
from snookerlab.training.fitting.shot_odds import BIASES, control_shift, tilted_odds

_TILTS = np.linspace(-2.5, 2.5, 21)


class Grid(NamedTuple):
    """Players of every aim error, who may also differ in three other ways.

    They may have a steady bias of aim, another balance of sighting to delivery error (a tilt), or
    control of another standard than their potting (a looseness). Every array here broadcasts to
    [aim error, bias, tilt, looseness], and a way in which they do not differ has the one value 0.

    Poor control also loses some single pots, by leaving the ball short. That is allowed for only if
    `zoned`, which says that tasks with a zone measure control directly. Breaks show it only by how
    they differ from single pots, so there the pots are taken to speak of potting alone.
    """

    biased: bool = False
    tilted: bool = False
    uneven: bool = False
    zoned: bool = False

    @property
    def scatters(self) -> Floats:
        return SCATTERS[:, None, None, None]

    @property
    def biases(self) -> Floats:
        """Steady errors of aim, as multiples of the SD of aim."""
        return (BIASES if self.biased else np.zeros(1))[:, None, None]

    @property
    def tilts(self) -> Floats:
        return (_TILTS if self.tilted else np.zeros(1))[:, None]

    @property
    def looseness(self) -> Floats:
        return LOOSENESS if self.uneven else np.zeros(1)

    @property
    def shape(self) -> tuple[int, ...]:
        return np.broadcast(self.scatters, self.biases, self.tilts, self.looseness).shape

    @property
    def break_scatters(self) -> Floats:
        """The aim error of the player on the scale who makes the same breaks as each of these.

        A bias counts as so much more scatter. Otherwise the breaks that it costs would be put down
        to poor position.
        """
        line = np.hypot(*line_errors(USUAL_DISTANCE))[:, None, None, None]
        worse = np.hypot(1, self.biases * self.scatters / line)
        return break_scatter(self.scatters * worse, self.looseness)

    def odds(self, task: Task) -> tuple[Floats, Floats]:
        """The chance of doing the task, and the chance that a miss goes right of the pocket."""
        if task.then:
            return small_break_chance(task, self.break_scatters), np.array(0.5)
        made, right = tilted_odds(task, self.biased, self.tilts.ravel())[..., None]
        if self.uneven and (task.zone or self.zoned):
            made = special.expit(special.logit(made) + control_shift(task)[:, None, None])
        return made, right
