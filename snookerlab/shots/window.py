"""Potting windows: for each of many strokes, the aims between which the ball goes in."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snookerlab.common.geometry import Floats, distance
from snookerlab.common.workers import ALL_CORES, Workers
from snookerlab.physics.batch import play_many
from snookerlab.physics.packing import Played
from snookerlab.players.error_model import share_below
from snookerlab.players.player import Player
from snookerlab.shots.pot import Pot

_MARGIN = 0.25  # of the ball's own window, searched beyond it on either side
_FLANK = 0.015  # m at the ball, searched beyond that if it has other ways in
_CLOSE_SCAN = 120  # aims at the least, when they span the whole of a ball that is nearly touching

_GOLDEN_RATIO = (1 + 5**0.5) / 2

Success = Callable[[Played], NDArray[np.bool_]]


class Windows(NamedTuple):
    """Runs of aims that succeed. A stroke may have none, or several with an in-off between."""

    strokes: int
    stroke: NDArray[np.intp]
    low: Floats
    high: Floats
    searched: float  # the usual width of the aims scanned

    def widest(self) -> tuple[Floats, Floats]:
        """The two ends of each stroke's widest run; NaN where it has none."""
        low, high = np.full((2, self.strokes), np.nan)
        order = np.argsort(self.high - self.low, kind="stable")
        low[self.stroke[order]], high[self.stroke[order]] = self.low[order], self.high[order]
        return low, high

    def chance(self, player: Player, aims: Floats, scatter: Floats) -> Floats:
        """(strokes, aims): how likely each aim is to land in a run, given the scatter of each."""
        spread, aims = np.maximum(scatter, 1e-12)[self.stroke], aims + player.aim_bias
        inside = share_below(player, (self.high[:, None] - aims) / spread)
        inside -= share_below(player, (self.low[:, None] - aims) / spread)
        total = np.zeros((self.strokes, len(aims)))
        strokes, firsts = np.unique(self.stroke, return_index=True)
        total[strokes] = np.add.reduceat(inside, firsts) if len(firsts) else 0
        return total


def find_windows(
    pot: Pot,
    success: Success,
    workers: Workers = ALL_CORES,
    *,
    white: ArrayLike | None = None,
    scan: int = 20,
    halvings: int = 4,
    across: Floats | None = None,
    **strokes: Any,
) -> Windows:
    """Scan the aims that could pot each broadcast stroke, then close in on every edge found.

    Where a pot's lines do not say where its windows are, `across` gives the aims to scan instead.
    """
    places = np.asarray(pot.position["white"] if white is None else white)
    x, y, *columns = (
        a.ravel() for a in np.broadcast_arrays(*np.moveaxis(places, -1, 0), *strokes.values())
    )
    places, flat = np.c_[x, y], dict(zip(strokes, columns, strict=True))

    def succeeds(which: Any, aim: Floats) -> NDArray[np.bool_]:
        chosen = {name: column[which] for name, column in flat.items()}
        return success(
            play_many(
                pot.position, workers, white=places[which], only_if=pot.question, aim=aim, **chosen
            )
        )

    ends = pot.aims_to_try(places, _MARGIN, **flat)
    scan = max(scan, _CLOSE_SCAN) if pot.nearly_touching(places).any() else scan
    aims = np.linspace(ends[0], ends[1], scan, axis=1)
    if pot.has_other_ways_in:
        flank = np.degrees(_FLANK / distance(places, pot.place))[:, None]
        beyond = flank * np.linspace(0, 1, min(scan, 24) + 1)[1:] ** 2
        aims = np.hstack([aims[:, :1] - beyond[:, ::-1], aims, aims[:, -1:] + beyond])
    if across is not None:
        # Bisection would shrink each thin slice of pots or in-offs to nothing. So the scan is
        # shifted for each stroke instead, by a low-discrepancy sequence, which has no such bias.
        shifts = np.arange(len(x))[:, None] * _GOLDEN_RATIO % 1
        aims, halvings = across + shifts * (across[1] - across[0]), 0
    good = succeeds(np.arange(len(x))[:, None], aims)

    # Edges alternate along each row: into a run, then out of it.
    stroke, after = np.nonzero(np.diff(good, axis=1, prepend=False, append=False))
    before_is_good = np.arange(len(stroke)) % 2 == 1
    last = aims.shape[1] - 1
    below, above = aims[stroke, np.maximum(after - 1, 0)], aims[stroke, np.minimum(after, last)]
    for _ in range(halvings):
        middle = (below + above) / 2
        like_below = succeeds(stroke, middle) == before_is_good
        below, above = np.where(like_below, middle, below), np.where(like_below, above, middle)
    edges = (below + above) / 2
    searched = float(np.median(np.ptp(ends, axis=0))) if len(x) else 0.0
    return Windows(len(x), stroke[::2], edges[::2], edges[1::2], searched)
