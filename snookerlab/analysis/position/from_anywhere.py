"""Working out a pot from every place where the white might lie."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snookerlab.common.geometry import Floats, distance
from snookerlab.common.progress import progress
from snookerlab.common.workers import Workers
from snookerlab.model.names import POCKETS, pocket_name
from snookerlab.model.position import Position
from snookerlab.players.cueing_room import awkwardness
from snookerlab.players.player import Player, unbiased
from snookerlab.search.look_ahead import LookAhead, with_white_at
from snookerlab.shots.pot import Pot

# When places of the white are compared, a fully hampered bridge is this far from a free one, in
# units over which a stroke's outcome changes little.
AWKWARD_STEPS = 1.7
_CELLS_AT_ONCE = 64


def likely_chances(
    position: Position, ball: str, pocket: str | None, player: Player, whites: Floats
) -> Floats:
    """Look up the pot's chance as [pocket, y, x], to decide which places are worth simulating."""
    look_ahead, finals = (
        LookAhead.on(position, unbiased(player), [ball]),
        with_white_at(position, whites),
    )
    wanted = POCKETS if pocket is None else [pocket_name(pocket)]
    return np.array(
        [
            look_ahead.after(finals, name)["chance"]
            * (name in wanted and Pot(position, ball, name).is_open)
            for name in POCKETS
        ]
    )


def lie_of(pot: Pot, whites: Floats, degrees: float, ratio: float) -> Floats:
    """For each place of the white, the pot's cut, distance and awkwardness of cueing, as (n, 3).

    They are scaled so that a stroke's outcome changes little over one unit. A unit of cut is
    `degrees` for a straight pot and more for a thin one. A unit of distance multiplies it by
    `ratio`.
    """
    cut = pot.cut(whites)
    awkward = awkwardness(pot.position, whites, pot.lines.centre - cut)
    away = np.log(distance(whites, pot.place)) / np.log(ratio)
    return np.stack([40 * np.arcsinh(cut / 40) / degrees, away, AWKWARD_STEPS * awkward], axis=-1)


def one_of_each(lies: Floats, merit: Floats) -> NDArray[np.intp]:
    """Thin out the points `lies`: return the index of one for each unit cube that holds any.

    Points near the middle of their cube, and points with high `merit`, are preferred.
    """
    steps = np.rint(lies)
    order = np.argsort(((lies - steps) ** 2).sum(axis=1) - merit, kind="stable")
    return order[np.unique(steps[order], axis=0, return_index=True)[1]]


def for_each_pocket(
    work: Callable[..., Floats],
    pots: list[Pot],
    wanted: NDArray[np.bool_],
    centres: Floats,
    workers: Workers,
    *options: Any,
) -> Floats:
    """Call `work` on the places that `wanted[pocket, y, x]` selects, in parallel chunks.

    Returns its figures as [pocket, y, x, figure], with 0 at the other places.
    """
    chunks: list[tuple[Any, ...]] = [
        (index, *(axis[start : start + _CELLS_AT_ONCE] for axis in np.nonzero(mask)))
        for index, mask in enumerate(wanted)
        for start in range(0, int(mask.sum()), _CELLS_AT_ONCE)
    ]
    jobs = ((pots[index], centres[rows, columns], *options) for index, rows, columns in chunks)
    found = np.zeros((*wanted.shape, len(POCKETS)))
    with progress(int(wanted.sum()), "places") as done:
        for chunk, figures in zip(chunks, workers.map(work, jobs, len(chunks)), strict=True):
            found[(*chunk, slice(figures.shape[1]))] = figures
            done(len(figures))
    return found
