"""The search for a stroke: try many, drop the worst, and try the rest harder.

Every candidate meets the same errors, so that luck does not decide between them. The odds that
are quoted come afterwards, from fresh errors.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from snookerlab.common.geometry import Floats
from snookerlab.common.workers import Workers
from snookerlab.model.position import Position
from snookerlab.model.shot import FASTEST, Shot
from snookerlab.physics.packing import Records
from snookerlab.players.cueing_room import HIGH_TIP, awkwardness, least_elevation
from snookerlab.players.samples import NO_ERROR, error_samples

# Flat STROKE records and errors in; a score for each stroke out.
Scorer = Callable[[Records, Floats], Floats]
Rounds = Sequence[
    tuple[int, int]
]  # errors for each candidate (0 plays it exactly), and how many go on

MOST_SPIN = 0.92  # of the miscue limit, so that an ordinary error still grips
SWERVE_SIDES, SWERVE_ELEVATIONS = (-0.8, 0.8), (20.0, 32.0, 45.0)
_FAMILIES = 6
_CHUNK = 4096  # shots


def score_all(score: Scorer, strokes: Records, errors: Floats, workers: Workers) -> Any:
    """`score` over strokes of any shape, shared out in chunks."""
    flat = strokes.reshape(-1)
    step = max(_CHUNK // errors.shape[1], 1)
    starts = range(0, max(len(flat), 1), step)
    jobs = ((flat[start : start + step], errors) for start in starts)
    found = np.concatenate(list(workers.map(score, jobs, len(starts))))
    return found.reshape(strokes.shape + found.shape[1:])


def complexity(strokes: Any) -> Floats:
    """The share of its odds that a stroke gives up, so that the simplest wins a near tie."""
    spin = np.hypot(strokes["side"], strokes["top"])
    return 0.015 * spin + 0.005 * strokes["speed"] + 0.0005 * strokes["elevation"]


def best_few(
    score: Scorer, strokes: Records, rounds: Rounds, seed: int, workers: Workers
) -> tuple[Records, Floats]:
    """The best few along the last axis, best first, with their scores."""
    for count, keep in rounds:
        errors = error_samples(count, seed) if count else NO_ERROR
        scores = score_all(score, strokes, errors, workers)
        order = np.argsort(-scores, axis=-1, kind="stable")[..., :keep]
        strokes, scores = (np.take_along_axis(a, order, axis=-1) for a in (strokes, scores))
    return strokes, scores


def best_of_each_family(
    score: Scorer, strokes: Records, families: Any, rounds: Rounds, seed: int, workers: Workers
) -> Records:
    """As `best_few`, for flat strokes, but no one family may crowd out the others."""
    for count, keep in rounds:
        scores = score_all(score, strokes, error_samples(count, seed), workers)
        kept = leaders(scores, families, keep)
        strokes, families = strokes[kept], families[kept]
    return strokes


def leaders(scores: Floats, families: Any, keep: int) -> Any:
    """The places of the best, in order, with no more than a fair share from any family."""
    order = np.argsort(-scores, kind="stable")
    rank = pd.Series(order).groupby(families[order]).cumcount().to_numpy()
    return order[rank < max(keep // _FAMILIES, 1)][:keep]


def neighbours(strokes: Records, size: float) -> Records:
    """(..., 9): each stroke as it is, and with its pace, top and side nudged by about `size`."""
    nudges = np.array([(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1), (1, -1, 0)], float)
    speed, top, side = size * np.vstack([nudges, -nudges[1:]]).T
    near = np.repeat(strokes[..., None], len(speed), axis=-1)
    near["speed"] *= np.exp(0.7 * speed)
    near["top"] += top
    near["side"] += 1.5 * side
    return near


def cueable(position: Position, strokes: Records) -> None:
    """Keep the tip within the limit, and high if the bridge is obstructed, and raise the cue."""
    awkward = awkwardness(position, places_of(strokes), strokes["aim"])
    lowest = -MOST_SPIN + (HIGH_TIP + MOST_SPIN) * awkward
    strokes["top"] = np.clip(strokes["top"], lowest, MOST_SPIN)
    widest = np.sqrt(MOST_SPIN**2 - strokes["top"] ** 2)
    strokes["side"] = np.clip(strokes["side"], -widest, widest)
    strokes["elevation"] = np.maximum(strokes["elevation"], least_elevation(position, strokes))
    # Assumed: struck down and hard, a real white would jump.
    hardest = np.interp(strokes["elevation"], (12, 36), (6, 2.4), left=FASTEST)
    strokes["speed"] = np.minimum(strokes["speed"], hardest)


def places_of(strokes: Records) -> Floats:
    return np.stack([strokes["x"], strokes["y"]], axis=-1)


def cueing_of(strokes: Records) -> dict[str, Any]:
    """All of a stroke but its aim."""
    return {name: strokes[name] for name in ("speed", "side", "top", "elevation")}


def stroke_fields(strokes: Records) -> dict[str, Any]:
    return {"aim": strokes["aim"], **cueing_of(strokes)}


def shot_of(stroke: Any) -> Shot:
    return Shot(stroke["aim"] % 360, **cueing_of(stroke))
