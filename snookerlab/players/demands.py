"""What a stroke asks of a player, found by playing it without error as far as its first contact."""

from typing import Any, NamedTuple

import numpy as np

from snookerlab.common.geometry import Floats, turned
from snookerlab.physics import packing
from snookerlab.physics.kernel.records import FIRST_CONTACT, POT_ROUTE
from snookerlab.physics.packing import Layout, Played, Records

_TO_THE_CONTACT = np.array([(FIRST_CONTACT, 0, 0, 0)], POT_ROUTE)
_BRUSH = 0.02  # m off the line of the cue
_NEAREST = 0.03  # m; a contact any nearer is no harder to sight
_BY_A_POCKET, _GLANCING = 0.15, 0.35  # m, and a sine; in either case a ball is meant for the pocket
_ON_THE_TABLE = 4.0  # m; beyond that is open cloth


class Demands(NamedTuple):
    """A stroke that strikes no ball has no contact to sight and no rebound to judge."""

    distance: Any  # m from the white to its contact; infinite with none
    cut: Any  # radians
    cushions: Any  # before the contact
    allowance: Any  # degrees of aim for squirt, swerve and throw, summed as independent errors
    doubling: Any  # degrees of aim for one of the ball's line, if that is into a cushion; else 0


def to_first_contact(layout: Layout, strokes: Records) -> Played:
    played = packing.play(layout._replace(question=_TO_THE_CONTACT), strokes.reshape(-1))
    return played.shaped(strokes.shape)


def demands_of(layout: Layout, strokes: Records) -> Demands:
    played, table = to_first_contact(layout, strokes), layout.table[0]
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
    slot = np.maximum(summary["first_hit"], 0)[..., None, None].astype(int)
    ball = np.take_along_axis(played.final, slot, axis=-2)[..., 0, :]
    gearing = 2 * table["radius"] * np.cos(summary["cut"]) / distance
    doubling = gearing * _into_a_cushion(table, ball, ball - played.final[..., 0, :])
    return Demands(distance, summary["cut"], cushions, allowance, doubling)


def _into_a_cushion(table: Any, ball: Floats, line: Floats) -> Any:
    """Whether each ball is sent across at a cushion, and not at a pocket."""
    size, line = np.array([table["width"], table["length"]]), line / (2 * table["radius"])
    with np.errstate(divide="ignore", invalid="ignore"):
        runs = abs((np.where(line > 0, size, 0) - ball) / line)
        run, sideways = runs.min(axis=-1), runs[..., 0] < runs[..., 1]
        x, y = np.moveaxis(ball + run[..., None] * line, -1, 0)
    along, apart = np.where(sideways, y, x), np.where(sideways, size[1] / 2, size[0])
    from_a_pocket = abs(along - apart * np.round(along / apart))
    squarely = abs(np.where(sideways, line[..., 0], line[..., 1])) > _GLANCING
    return squarely & (from_a_pocket > _BY_A_POCKET) & (run < _ON_THE_TABLE)
