"""What a stroke asks of a player, found by playing it without error as far as its first contact."""

from typing import Any, NamedTuple

import numpy as np

from snookerlab.common.geometry import turned
from snookerlab.physics import packing
from snookerlab.physics.kernel.records import FIRST_CONTACT, POT_ROUTE
from snookerlab.physics.packing import Layout, Records

_TO_THE_CONTACT = np.array([(FIRST_CONTACT, 0, 0, 0)], POT_ROUTE)
_BRUSH = 0.02  # m off the line of the cue
_NEAREST = 0.03  # m; a contact any nearer is no harder to sight


class Demands(NamedTuple):
    """A stroke that strikes no ball has no contact to sight and no rebound to judge."""

    distance: Any  # m from the white to its contact; infinite with none
    cut: Any  # radians
    cushions: Any  # before the contact
    allowance: Any  # degrees of aim for squirt, swerve and throw, summed as independent errors


def demands_of(layout: Layout, strokes: Records) -> Demands:
    played = packing.play(layout._replace(question=_TO_THE_CONTACT), strokes.reshape(-1))
    played, table = played.shaped(strokes.shape), layout.table[0]
    summary, struck = played.summary, played.summary["first_hit"] >= 0
    x, y = played.final[..., 0, 0] - strokes["x"], played.final[..., 0, 1] - strokes["y"]
    cushions = summary["cushions_before"] * struck
    if cushions.any():  # a cushion brushed just before the ball is no rebound to judge
        aim = np.radians(strokes["aim"])
        ahead, aside = x * np.cos(aim) + y * np.sin(aim), y * np.cos(aim) - x * np.sin(aim)
        cushions *= (cushions > 1) | (abs(aside) > _BRUSH) | (ahead < 0)
    direct = struck & (cushions == 0)
    distance = np.where(direct, np.maximum(np.hypot(x, y), _NEAREST), np.inf)

    side, top = 0.5 * strokes["side"], 0.5 * strokes["top"]
    depth = np.maximum(1 - side**2 - top**2, 0)
    squirt = np.degrees(2.5 * side * np.sqrt(depth) / (1 + table["end_mass_ratio"] + 2.5 * depth))
    throw = np.degrees(summary["throw"] * 2 * table["radius"] * np.cos(summary["cut"]) / distance)
    allowance = np.hypot(squirt, throw)
    if strokes["elevation"].any() or table["nap"]:
        bend = turned(np.degrees(np.arctan2(y, x)) - strokes["aim"] - squirt)
        allowance = np.hypot(allowance, np.where(direct & (distance > _NEAREST), bend, 0))
    return Demands(distance, summary["cut"], cushions, allowance)
