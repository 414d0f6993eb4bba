"""A table's cloth and cushions, from what every stroke says of them."""

from typing import NamedTuple

import numpy as np

from snookerlab.common.geometry import Floats
from snookerlab.model.table import Table
from snookerlab.video.fitting import CLOTH, PRIOR, Fitted

WELL_FITTED = 0.04  # m; a stroke that is fitted worse than this is not trusted
# How far the three constants seem to differ from stroke to stroke on one table (assumed).
_BETWEEN_STROKES = np.diag(np.array([0.03, 0.015, 0.025]) ** 2)
_CALIBRATION = 0.015  # the share by which the picture's scale may be out (assumed)


class Cloth(NamedTuple):
    table: Table
    strokes: int  # how many it rests on
    rolling_error: float  # the standard deviation of the rolling drag, as a share of it


def cloth_from(fits: list[Fitted], table: Table) -> Cloth:
    """Pool the strokes' estimates, each weighted by its precision (a random-effects mean)."""
    fits = [each for each in fits if each.misfit < WELL_FITTED]
    if not fits:
        return Cloth(table, 0, float("nan"))
    prior = np.diag(PRIOR[CLOTH] ** -2)
    information, pull = prior.copy(), np.zeros(3)
    for fit in fits:
        precision = np.linalg.inv(fit.covariance[np.ix_(CLOTH, CLOTH)])
        # Each fit has the prior in it, which must count only once.
        own = precision - prior
        widening = np.linalg.inv(np.eye(3) + own @ _BETWEEN_STROKES)
        information += widening @ own
        pull += widening @ precision @ fit.unknowns[CLOTH]
    covariance = np.linalg.inv(information)
    error = float(np.hypot(np.sqrt(covariance[0, 0]), _CALIBRATION))
    return Cloth(_with_changes(table, covariance @ pull), len(fits), error)


def _with_changes(table: Table, changes: Floats) -> Table:
    physics = table.physics
    return table.with_physics(
        name=f"filmed {table.name.removeprefix('filmed ')}"[:80],
        rolling=round(float(np.clip(physics.rolling * np.exp(changes[0]), 0.001, 0.1)), 6),
        cushion_restitution=round(
            float(np.clip(physics.cushion_restitution + changes[1], 0.3, 1)), 4
        ),
        cushion_friction=round(float(np.clip(physics.cushion_friction + changes[2], 0, 0.5)), 4),
    )
