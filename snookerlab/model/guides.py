"""How to find a place by eye: across from one landmark, and along from another.

So many balls is a gap, edge to edge: from the cushion, or from a ball lying on the line.
"""

from __future__ import annotations

import re
from typing import NamedTuple

import numpy as np

from snookerlab.common.geometry import Point
from snookerlab.common.units import distance_words
from snookerlab.model.names import COLOURS
from snookerlab.model.table import Table

_MOST_BALLS = 6.25  # that are worth counting
_EXACT = 0.001  # m
_ON_THE_LINE = 0.3  # balls


class Guide(NamedTuple):
    """`to` is the nearest point of a cushion, or of a line that runs through `spot`."""

    words: str
    to: Point
    spot: Point | None

    @property
    def label(self) -> str:
        """As short as a diagram wants it."""
        words = re.sub(r"\bon the (\w+ side)", r"\1", self.words).replace(
            "midway between", "midway"
        )
        return words.replace("the ", "").replace(" of centre line", " of centre")


class _Line(NamedTuple):
    at: float
    on: str  # the words for a ball that lies on it
    beside: tuple[str, str]  # and for one to either side, around the gap
    spot: Point | None = None


def _cushion(at: float, name: str) -> _Line:
    return _Line(at, f"on the {name} cushion", (f"{{}} off the {name} cushion",) * 2)


def _lines(table: Table, place: Point) -> tuple[list[_Line], list[_Line]]:
    spots, centre = table.spots, table.width / 2
    nearest = min(("brown", "blue", "pink", "black"), key=lambda c: abs(spots[c][1] - place[1]))
    along = [_cushion(0, "left"), _cushion(table.width, "right")]
    sides = ("{} left of the centre line", "{} right of the centre line")
    along.append(_Line(centre, "on the centre line", sides, spots[nearest]))
    for c in ("green", "yellow") if in_sight_of_baulk(table, place[1]) else ():
        sides = (f"{{}} left of the {c}", f"{{}} right of the {c}")
        along.append(_Line(spots[c][0], f"in line with the {c}", sides, spots[c]))

    def level(y: float, on: str, name: str) -> _Line:
        ways = (f"{{}} on the baulk side of {name}", f"{{}} on the top side of {name}")
        return _Line(y, on, ways, (centre, y))

    across = [_cushion(0, "baulk"), _cushion(table.length, "top")]
    across.append(level(table.baulk_line, "on the baulk line", "the baulk line"))
    across += [level(spots[c][1], f"level with the {c}", f"the {c}") for c in COLOURS[3:]]
    return along, across


def in_sight_of_baulk(table: Table, y: float) -> bool:
    """Whether the yellow and green are near enough to line a ball up with."""
    return y < table.baulk_line + 0.12 * table.length


def guides(table: Table, place: Point) -> tuple[Guide, Guide]:
    """The one that fixes x, and the one that fixes y."""
    along, across = _lines(table, place)
    return _guide(table, place, 0, along), _midway(table, place) or _guide(table, place, 1, across)


def _midway(table: Table, place: Point) -> Guide | None:
    for one, other in (("brown", "blue"), ("blue", "pink"), ("pink", "black")):
        middle = table.width / 2, (table.spots[one][1] + table.spots[other][1]) / 2
        if abs(place[1] - middle[1]) < 2 * table.ball_radius * _ON_THE_LINE:
            words = f"midway between {one} and {other}"
            return Guide(words, (place[0], middle[1]), middle)
    return None


def _guide(table: Table, place: Point, axis: int, lines: list[_Line]) -> Guide:
    ball = 2 * table.ball_radius

    def gap(line: _Line) -> float:
        return abs(place[axis] - line.at) / ball - (1 if line.spot else 0.5)

    def trouble(balls: float) -> float:
        """A whole number of balls from a further line is easier than a fraction from a nearer."""
        return (abs(balls - round(balls)) > 0.02) * (8 if _ON_THE_LINE - 1 < balls < -0.25 else 4)

    line = min(lines, key=lambda line: gap(line) + trouble(gap(line)))
    to = (line.at, place[1]) if axis == 0 else (place[0], line.at)
    balls = gap(line)
    if balls < _ON_THE_LINE - bool(line.spot):
        return Guide(line.on, to, line.spot)
    halves = round(2 * balls)
    if halves < 0:
        away = "half a ball, overlapping,"
    elif balls > _MOST_BALLS:
        away = distance_words(balls * ball)
    else:
        away = (
            f"{halves // 2 or ''}{'½' * (halves % 2)} ball{'s' * (halves > 2)}"
            if halves
            else "just"
        )
    return Guide(line.beside[int(place[axis] > line.at)].format(away), to, line.spot)


def by_eye(table: Table, place: Point) -> str:
    """Such as "level with the pink, 2 balls off the left cushion"."""
    for colour in COLOURS:
        if np.allclose(place, table.spots[colour], atol=_EXACT, rtol=0):
            return f"on the {colour} spot"
    x, y = guides(table, place)
    return f"{y.words}, {x.words}"
