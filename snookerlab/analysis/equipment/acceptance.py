"""The widths that pockets accept, over the usual angles and paces."""

import numpy as np
import pandas as pd

from snookerlab.model.cuts import SPECIMENS, cut_like, cuts_of
from snookerlab.model.jaws import Jaws
from snookerlab.model.table import Table
from snookerlab.shots.pocket_entry import widths

PACES = {"soft": 0.5, "firm": 3.0}  # m/s at the mouth
ANGLES = {"corner": np.linspace(0, 45, 19), "middle": np.linspace(0, 75, 26)}
_USUAL_ANGLES = {"corner": np.linspace(0, 40, 5), "middle": np.linspace(0, 60, 5)}


def window_curves(table: Table) -> pd.DataFrame:
    """The width that each cut of pocket accepts, by pace and angle."""
    rows = [
        (table.name, cut, pace, angle, width)
        for cut, jaws in cuts_of(table).items()
        for pace, speed in PACES.items()
        for angle, width in zip(
            ANGLES[jaws.kind],
            widths(cut_like(table, jaws), SPECIMENS[jaws.kind], ANGLES[jaws.kind], speed),
            strict=True,
        )
    ]
    return pd.DataFrame(rows, columns=["table", "pocket", "pace", "angle", "width"])


def mean_accepted(table: Table, jaws: Jaws) -> float:
    """The metres that such a pocket accepts on this table, averaged over angle and pace."""
    angles, speeds = _USUAL_ANGLES[jaws.kind], np.array([*PACES.values()])[:, None]
    return float(widths(cut_like(table, jaws), SPECIMENS[jaws.kind], angles, speeds).mean())
