"""A place on the table as a coach would give it: "near the left cushion, level with the pink"."""

from __future__ import annotations

import math

from snookerlab.common.geometry import Point
from snookerlab.common.units import distance_words
from snookerlab.model.names import COLOURS, the_pocket
from snookerlab.model.position import Position
from snookerlab.model.table import Table

# Distances in ball widths: the most that counts as over a pocket, as beside a ball, and as tight to
# or near a cushion.
_OVER, _BESIDE, _TIGHT, _NEAR = 3.5, 3.5, 1.5, 4.5


def place_words(position: Position, ball: str) -> str:
    """Where a ball lies, closely enough to draw it. Left and right are as seen from baulk."""
    place, table = position[ball], position.table
    width = 2 * table.ball_radius
    for pocket in table.pockets:
        if math.dist(place, pocket.origin) < _OVER * width:
            return f"over {the_pocket(pocket.name)}"
    # A colour serves as a landmark only on its spot, where the listener knows it to be.
    for colour in COLOURS:
        on_its_spot = (
            colour in position and math.dist(position[colour], table.spots[colour]) < width
        )
        if on_its_spot and colour != ball and math.dist(place, position[colour]) < _BESIDE * width:
            return f"just {_side_words(place, position[colour])} the {colour}"
    across, along = _across_words(table, place[0]), _along_words(table, place[1])
    return f"{along}, {across}" if "cushion" in along else f"{across}, {along}"


def _side_words(place: Point, ball: Point) -> str:
    right, up = place[0] - ball[0], place[1] - ball[1]
    if abs(right) > abs(up):
        return "right of" if right > 0 else "left of"
    return "on the top side of" if up > 0 else "on the baulk side of"


def _cushion_words(table: Table, gap: float, cushion: str) -> str:
    closeness = "tight to" if gap < _TIGHT * 2 * table.ball_radius else "near"
    return f"{closeness} the {cushion} cushion"


def _across_words(table: Table, x: float) -> str:
    side, gap = ("left", x) if x < table.width / 2 else ("right", table.width - x)
    if gap < _NEAR * 2 * table.ball_radius:
        return _cushion_words(table, gap, side)
    off_centre = table.width / 2 - gap
    if off_centre < 0.06 * table.width:
        return "on the centre line"
    if gap < off_centre:
        return f"{distance_words(gap)} off the {side} cushion"
    return f"{distance_words(off_centre)} {side} of the centre line"


def _along_words(table: Table, y: float) -> str:
    end, gap = ("baulk", y) if y < table.length / 2 else ("top", table.length - y)
    if gap < _NEAR * 2 * table.ball_radius:
        return _cushion_words(table, gap, end)
    lines = {f"the {colour} spot": table.spots[colour][1] for colour in ("blue", "pink", "black")}
    lines["the baulk line"] = table.baulk_line
    name = min(lines, key=lambda line: abs(y - lines[line]))
    beyond = y - lines[name]
    if abs(beyond) < 0.03 * table.length:
        return f"level with {name}"
    return f"{distance_words(abs(beyond))} to the {'top' if beyond > 0 else 'baulk'} side of {name}"
