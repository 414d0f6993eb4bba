"""Potting windows: for each of many strokes, the aims between which the ball goes in."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.constants import golden_ratio

from snookerlab.common.geometry import Floats, distance
from snookerlab.common.workers import ALL_CORES, Workers
from snookerlab.physics.batch import play_many
from snookerlab.physics.packing import Played
from snookerlab.players.error_model import share_below
from snookerlab.players.player import Player
from snookerlab.shots.pot import Pot

_MARGIN = 0.25  # the aims scanned extend this share beyond each end of those expected to pot
_FLANK = 0.015  # metres more to scan each side, if the ball may drop off a cushion, jaw or kiss
_CLOSE_SCAN = 120  # the fewest aims to scan when the white is nearly touching the ball

Success = Callable[[Played], NDArray[np.bool_]]


class Windows(NamedTuple):
    """Ranges of successful aims: range i runs from `low[i]` to `high[i]` for stroke `stroke[i]`.

    A stroke may have no range, or several with an in-off between them.
    """

    strokes: int
    stroke: NDArray[np.intp]
    low: Floats
    high: Floats
    searched: float  # the median width, in degrees, of the range of aims scanned

    def widest(self) -> tuple[Floats, Floats]:
        """The ends of each stroke's widest range of successful aims; NaN if it has none."""
        low, high = np.full((2, self.strokes), np.nan)
        order = np.argsort(self.high - self.low, kind="stable")
        low[self.stroke[order]], high[self.stroke[order]] = self.low[order], self.high[order]
        return low, high

    def chance(self, player: Player, aims: Floats, scatter: Floats) -> Floats:
        """The chance, by [stroke, aim], that `aims` still succeed with the player's `scatter`."""
        spread, aims = np.maximum(scatter, 1e-12)[self.stroke], aims[self.stroke]
        inside = share_below(player, (self.high[:, None] - aims) / spread)
        inside -= share_below(player, (self.low[:, None] - aims) / spread)
        total = np.zeros(scatter.shape)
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
    """For each stroke, find the runs of aims that succeed: scan, then bisect each edge.

    `across` gives each stroke's aims to scan, for a pot whose geometry does not predict them.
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
        # Bisection would lose very narrow ranges of pots or in-offs. Instead, shift each stroke's
        # scan by a different fraction of a step, so that such ranges are hit in fair proportion.
        shifts = np.arange(len(x))[:, None] * golden_ratio % 1
        aims, halvings = across + shifts * (across[:, 1:2] - across[:, :1]), 0
    good = succeeds(np.arange(len(x))[:, None], aims)

    # Along each stroke's scan, the edges alternate: the start of a run of good aims, then its end.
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
