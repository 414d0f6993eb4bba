"""What makes the position after a stroke good or bad, found by asking the value "what if?".

Each effect is the chance of the frame that would be lost without it, as a share of the stake.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import stats

from snookerlab.common.geometry import Floats, distance
from snookerlab.model.names import COLOURS, REDS
from snookerlab.physics.packing import ball_order, places_in_order
from snookerlab.rules.state import State
from snookerlab.search.value.after_a_stroke import Value
from snookerlab.search.value.inputs import NAMES

_MOVED = 0.05  # m; a ball that runs less far than this has only been brushed


def _between(first: str, last: str) -> list[int]:
    return list(range(NAMES.index(first), NAMES.index(last) + 1))


# The inputs that speak of each way in which the white's place can trouble the next player.
_TROUBLES = {
    "no pot": _between("prior", "by_the_pack"),
    "snooker": _between("hidden", "edge_to_baulk"),
    "cushion": _between("white_on_a_cushion", "white_near_a_cushion")
    + _between("hampered_safety", "hampered_safety"),
    "distance": _between("white_in_baulk", "below_the_lowest")
    + _between("white_up_the_table", "white_aside"),
}


class Reasons(NamedTuple):
    moved: dict[str, float]  # by moving each colour, and "reds" for all of those
    stranded: dict[str, float]  # of each colour's being off its spot; below 0 if that is bad
    white: dict[str, float]  # of each of _TROUBLES, beside a white that stops anywhere at all


def reasons_for(value: Value, after: State, finals: Floats) -> Reasons:
    """`finals` holds the balls' places after attempts at a stroke that all lead to `after`."""
    position, stake = value.position, value.now.stake
    names, before = ball_order(position), places_in_order(position)
    worth = value.of(after, finals).mean()

    def without(slots: list[int], places: Floats) -> float:
        changed = finals.copy()
        changed[:, slots] = np.where(np.isnan(finals[:, slots]), np.nan, places)
        return float(worth - value.of(after, changed).mean()) / stake

    groups = {ball: [slot] for slot, ball in enumerate(names) if ball in COLOURS}
    spots = {ball: np.array(position.table.spots[ball]) for ball in groups}
    off_their_spots = [
        b for b in groups if (distance(finals[:, groups[b]], spots[b]) > _MOVED).any()
    ]
    stranded = {ball: without(groups[ball], spots[ball]) for ball in off_their_spots}
    groups["reds"] = [slot for slot, ball in enumerate(names) if ball in REDS]
    moved = {
        name: without(slots, before[slots])
        for name, slots in groups.items()
        if (distance(finals[:, slots], before[slots]) > _MOVED).any(axis=1).mean() > 0.5
    }
    keeps_the_table = after.striker == value.state.striker
    return Reasons(moved, stranded, {} if keeps_the_table else _troubles(value, after, finals))


def _troubles(value: Value, after: State, finals: Floats) -> dict[str, float]:
    table, anywhere = value.position.table, finals.copy()
    size = np.array([table.width, table.length]) - 2 * table.ball_radius
    anywhere[:, 0] = table.ball_radius + size * stats.qmc.Halton(2, rng=0).random(len(finals))
    left, usual = (value.ways_on(after, each)[0] for each in (finals, anywhere))
    found = {}
    for name, columns in _TROUBLES.items():
        inputs = left.inputs.copy()
        inputs[:, columns] = usual.inputs[:, columns]
        eased = left._replace(inputs=inputs, prior=usual.prior if name == "no pot" else left.prior)
        found[name] = float((eased.chance() - left.chance()).mean()) / value.now.stake
    return found
