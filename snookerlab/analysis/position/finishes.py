"""For each cell of the cloth, the simplest stroke that makes a pot and stops the white there."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy import stats

from snookerlab.analysis.heatmap import cell_of
from snookerlab.common.geometry import Floats, distance
from snookerlab.common.workers import ALL_CORES, Workers
from snookerlab.physics import packing
from snookerlab.physics.batch import play_many
from snookerlab.physics.packing import Records
from snookerlab.players.player import Player
from snookerlab.search.budgets import SIMPLE
from snookerlab.search.intents import Potting
from snookerlab.search.objectives import the_pot
from snookerlab.search.pipeline import Search
from snookerlab.search.strokes import MOST_SPIN, complexity, stroke_fields
from snookerlab.shots.pace import FULL_POWER
from snookerlab.shots.pot import Pot

_FEW, _MANY = 7, 15  # log2 of the number of strokes tried with left side, and again with right


@dataclass(eq=False)
class Finishes:
    """For each square of the cloth, the simplest stroke that pots and stops the white there.

    This is slow, so it is computed when first read.
    """

    pot: Pot
    player: Player
    centres: Floats
    seed: int
    _cells: tuple[Records, Floats] | None = None

    def any(self, workers: Workers) -> bool:
        return any(len(self._potting(count, workers)[0]) for count in (_FEW, _MANY))

    def cells(self, workers: Workers = ALL_CORES) -> tuple[Records, Floats]:
        """Each square's stroke and pot chance, as [y, x]; NaN where no stroke stops the white."""
        self._cells = self._cells or self._worked_out(workers)
        return self._cells

    def _worked_out(self, workers: Workers) -> tuple[Records, Floats]:
        centres, (strokes, places) = self.centres, self._potting(_MANY, workers)
        stops = cell_of(centres[0, :, 0], centres[:, 0, 1], places)
        off_centre = distance(places, centres.reshape(-1, 2)[stops])
        order = np.lexsort((off_centre, complexity(strokes) + 0.02 * strokes["speed"]))
        reached, first = np.unique(stops[order], return_index=True)
        simplest = np.full(centres.shape[:2], np.nan, strokes.dtype)
        simplest.reshape(-1)[reached] = chosen = strokes[order[first]]
        chance = np.full(simplest.shape, np.nan)
        search = Search((self.player,) * 2, SIMPLE._replace(attempts=64), workers, self.seed)
        chance.flat[reached] = search.scores(Potting(self.pot), chosen, the_pot)
        chance.flags.writeable = False
        return simplest, chance

    def _potting(self, count: int, workers: Workers) -> tuple[Records, Floats]:
        """The strokes that make the pot, and where each stops the white."""
        pot = self.pot
        strokes = Potting(pot).aimed(_every_stroke(pot, count))
        played = play_many(pot.position, workers, **stroke_fields(strokes))
        made = pot.made(played)
        return strokes[made], played.final[made, 0]


def _every_stroke(pot: Pot, count: int) -> Records:
    """2**count Sobol samples of pace and tip offset, each with left side and with right."""
    pace, reach, turn = stats.qmc.Sobol(3, rng=0).random_base2(count).T
    white = pot.position["white"]
    slowest = min(float(pot.dead_weight(white, top=MOST_SPIN)), FULL_POWER)
    offset, angle = MOST_SPIN * np.sqrt(reach), np.pi * turn
    return packing.pack_strokes(
        aim=0,
        speed=slowest + (FULL_POWER - slowest) * pace**1.3,
        side=offset * np.sin(angle) * [[1], [-1]],
        top=offset * np.cos(angle),
        elevation=0,
        x=white[0],
        y=white[1],
    ).reshape(-1)
