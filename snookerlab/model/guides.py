"""Describes a place on the table by its distances from cushions, lines and spots.

A distance in balls is a gap, edge to edge: from the cushion, or from a ball lying on the line.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from snookerlab.common.geometry import Point
from snookerlab.common.units import distance_words
from snookerlab.model.names import COLOURS
from snookerlab.model.table import Table

_MOST_BALLS = 6.25  # a longer gap is given as a distance, not in ball widths
_EXACT = 0.001  # m; a ball this near a spot is described as on it
_ON_THE_LINE = 0.3  # a ball within this many ball widths of a line or cushion is described as on it


class Guide(NamedTuple):
    """Words that fix a ball's x or y, such as "2 balls off the left cushion".

    `to` is the nearest point of the cushion or line that it is measured from, and `spot` is the
    spot that the line runs through, if any.
    """

    words: str
    to: Point
    spot: Point | None
    lies_on: str = ""  # the name of the cushion or line that the ball is on, if any


class _Line(NamedTuple):
    at: float
    name: str  # the line's name in a sentence, such as "the black"
    on: str  # words such as "level with", for a ball on the line
    beside: tuple[str, str]  # words such as ("left of", "right of"), for a ball to either side
    spot: Point | None = None


_ACROSS, _ALONG = ("left of", "right of"), ("on the baulk side of", "on the top side of")


def _lines(table: Table, place: Point, vacant: Collection[str]) -> tuple[list[_Line], list[_Line]]:
    spots, centre = table.spots, table.width / 2
    names = {c: f"the {c} spot" if c in vacant else f"the {c}" for c in COLOURS}

    def cushion(at: float, side: str) -> _Line:
        return _Line(at, f"the {side} cushion", "on", ("off", "off"))

    nearest = min(("brown", "blue", "pink", "black"), key=lambda c: abs(spots[c][1] - place[1]))
    along = [cushion(0, "left"), cushion(table.width, "right")]
    along.append(_Line(centre, "the centre line", "on", _ACROSS, spots[nearest]))
    for c in ("green", "yellow") if in_sight_of_baulk(table, place[1]) else ():
        along.append(_Line(spots[c][0], names[c], "in line with", _ACROSS, spots[c]))
    baulk = table.baulk_line
    across = [cushion(0, "baulk"), cushion(table.length, "top")]
    across.append(_Line(baulk, "the baulk line", "on", _ALONG, (centre, baulk)))
    across += [_Line(spots[c][1], names[c], "level with", _ALONG, spots[c]) for c in COLOURS[3:]]
    return along, across


def in_sight_of_baulk(table: Table, y: float) -> bool:
    """Whether a ball at this `y` is near enough to the yellow and green to line up with them."""
    return y < table.baulk_line + 0.12 * table.length


def guides(table: Table, place: Point, vacant: Collection[str] = ()) -> tuple[Guide, Guide]:
    """Describe how to find a place's x and its y by eye. `vacant` colours are off their spots."""
    along, across = _lines(table, place, vacant)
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
        """Return a penalty for a gap that is not a whole number of balls, so is hard to judge."""
        return (abs(balls - round(balls)) > 0.02) * (8 if _ON_THE_LINE - 1 < balls < -0.25 else 4)

    line = min(lines, key=lambda line: gap(line) + trouble(gap(line)))
    to = (line.at, place[1]) if axis == 0 else (place[0], line.at)
    balls = gap(line)
    if balls < _ON_THE_LINE - bool(line.spot):
        lies_on = line.name if line.on == "on" else ""
        return Guide(f"{line.on} {line.name}", to, line.spot, lies_on)
    halves = round(2 * balls)
    if halves < 0:
        away = "half a ball, overlapping,"
    elif balls > _MOST_BALLS:
        away = distance_words(balls * ball)
    else:
        away = (
            f"{halves // 2 or ''}{'½' if halves % 2 else ''} ball{'s' if halves > 2 else ''}"
            if halves
            else "just"
        )
    way = line.beside[int(place[axis] > line.at)]
    return Guide(f"{away} {way} {line.name}", to, line.spot)


def by_eye(
    table: Table, place: Point, vacant: Collection[str] = (), *, as_noun: bool = False
) -> str:
    """A place in words, such as "level with the pink, 2 balls off the left cushion".

    With `as_noun` it is worded to follow a preposition: "the pink spot", not "on the pink spot".
    """
    for colour in COLOURS:
        if np.allclose(place, table.spots[colour], atol=_EXACT, rtol=0):
            return f"the {colour} spot" if as_noun else f"on the {colour} spot"
    x, y = guides(table, place, vacant)
    return f"{y.lies_on if as_noun and y.lies_on else y.words}, {x.words}"
