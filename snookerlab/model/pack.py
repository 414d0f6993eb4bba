"""Where the reds of a pack lie."""

import numpy as np

from snookerlab.common.checks import whole_number
from snookerlab.common.errors import SnookerError
from snookerlab.common.geometry import Point, heading
from snookerlab.model.names import REDS
from snookerlab.model.table import Table

RACK_GAP = 0.0001  # m; the assumed gap between the reds of a pack, and from its apex to the pink
# Assumed smallest and largest gap (m) in a hand-set pack of balls that differ by ±0.05 mm.
USUAL_GAPS = (0.000001, 0.0001)
PACK_ROWS = {6: 3, 10: 4, 15: 5}


def pack_places(reds: int, table: Table, seed: int | None = None) -> dict[str, Point]:
    """Each red's place in the pack. With a seed the gaps are uneven; without one they are equal."""
    if whole_number(reds, "reds", 0) not in PACK_ROWS:
        raise SnookerError(f"A pack has 6, 10 or 15 reds, not {reds}.")
    step = 2 * table.ball_radius + (RACK_GAP if seed is None else sum(USUAL_GAPS) / 2)
    x, y = table.spots["pink"]
    places = np.array(
        [
            (x + (place - row / 2) * step, y + step + row * step * 0.75**0.5)
            for row in range(PACK_ROWS[reds])
            for place in range(row + 1)
        ]
    )
    if seed is not None:
        reach, turn = np.random.default_rng(whole_number(seed, "seed", 0)).random((2, reds))
        places += np.ptp(USUAL_GAPS) / 4 * np.sqrt(reach)[:, None] * heading(360 * turn)
    return {
        red: (round(x, 7), round(y, 7)) for red, (x, y) in zip(REDS, places.tolist(), strict=False)
    }
