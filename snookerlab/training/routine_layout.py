"""Laying a routine out on a table of any size."""

import math
import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from snookerlab.common.checks import whole_number
from snookerlab.common.documents import section
from snookerlab.common.errors import SnookerError, errors_named_after, quoted
from snookerlab.common.geometry import Point
from snookerlab.common.text import capital, counted, plain_text
from snookerlab.common.units import LENGTH_PATTERN, metres
from snookerlab.model.guides import by_eye
from snookerlab.model.names import REDS, kind_of, the_pocket
from snookerlab.model.position import Position
from snookerlab.model.table import Table, table_from_data
from snookerlab.shots.described_pot import described_pot
from snookerlab.shots.pot import Pot

KEYS = ("table", "colours", "pack", "balls", "rows", "marks")
MOST_MARKS = 30
_ROOM = 0.002  # m between the reds of a row


def laid_out(layout: Mapping[str, Any], table: Table) -> tuple[Position | Pot, ...]:
    """The routine's set-ups on this table: one for each entry in "marks", or else just one.

    A set-up that names a ball and a pocket is a Pot, and any other is a Position.
    """
    fit = _Fit(layout, table)
    balls: dict[str, Any] = dict(table.spots) if layout.get("colours") else {}
    if "pack" in layout:
        balls |= _pack(whole_number(layout["pack"], "pack", 6, 15), table)
    position = Position(balls | fit.balls(layout.get("balls", {})), table)
    for number, row in enumerate(_listed(layout, "rows", len(REDS)), 1):
        with errors_named_after(f"row {number}"):
            position = _with_row(position, row, fit)
    positions: list[Position | Pot] = []
    for number, mark in enumerate(_listed(layout, "marks", MOST_MARKS), 1):
        with errors_named_after(f"mark {number}"):
            moved = fit.balls(mark)
            pot = moved.pop("pot", None)
            marked = position.with_balls(**moved)
            positions.append(marked if pot is None else described_pot(pot, None, marked, None))
    return tuple(positions) or (position,)


def in_words(layout: Mapping[str, Any], table: Table) -> list[str]:
    """How to lay the routine out by eye: a sentence for each ball, row of reds and set-up."""
    fit = _Fit(layout, table)

    def stage(*keys: str, **more: Any) -> Position:
        [position] = laid_out({k: layout[k] for k in ("table", *keys) if k in layout} | more, table)
        assert isinstance(position, Position)
        return position

    racked, placed = stage("colours", "pack"), stage("colours", "pack", "balls")
    said = ["Colours on their spots."] if layout.get("colours") else []
    said += [f"A pack of {sum(ball in REDS for ball in racked)} reds."] if "pack" in layout else []
    said += [
        f"{capital(kind_of(ball))}: {by_eye(table, placed[ball])}."
        for ball in placed
        if ball not in racked
    ]
    for row in layout.get("rows", []):
        before, placed = placed, _with_row(placed, row, fit)
        reds = [placed[ball] for ball in placed if ball not in before]
        start, end = fit.ends(row)
        ends = [_end_of_a_row(table, place) for place in (start, end)]
        spread = f"evenly between {ends[0]} and {ends[1]}"
        if "apart" in row and reds:
            spread = (
                f"{1000 * math.dist(start, reds[0]):.0f} mm apart, from {ends[0]} towards {ends[1]}"
            )
        if "zigzag" in row:
            spread += (
                f", {1000 * metres(row['zigzag'], 'zigzag') * fit.scale:.0f} mm to each side in "
                "turn"
            )
        said.append(f"{capital(counted(len(reds), 'red'))} {spread}.")
    for number, mark in enumerate(laid_out(layout, table) if layout.get("marks") else (), 1):
        position = mark.position if isinstance(mark, Pot) else mark
        moved = [
            f"{kind_of(b)} {by_eye(table, xy)}"
            for b, xy in position.items()
            if placed.get(b) != xy and not (isinstance(mark, Pot) and table.spots.get(b) == xy)
        ]
        pot = [mark.described()] if isinstance(mark, Pot) else []
        said.append(f"Mark {number}: {'; '.join(pot + moved)}.")
    return said


def _end_of_a_row(table: Table, place: Point) -> str:
    for pocket in table.pockets:
        if math.dist(place, pocket.origin) < 2 * table.ball_radius:
            return the_pocket(pocket.name)
    return by_eye(table, place, as_noun=True)


def _listed(layout: Mapping[str, Any], key: str, most: int) -> list[Any]:
    items = layout.get(key, [])
    if not isinstance(items, list) or len(items) > most:
        raise SnookerError(f"{key} must be at most {most} tables, each headed [[{key}]].")
    return items


class _Fit:
    """Carries lengths and places from the table that a routine was written for to another."""

    def __init__(self, layout: Mapping[str, Any], table: Table) -> None:
        self.written_for, self.table = table_from_data(layout.get("table", "match")), table
        self.scale = table.length / self.written_for.length

    def ends(self, row: Mapping[str, Any]) -> list[Point]:
        """The two places between which a row of reds runs."""
        return [
            Position({"white": self.place(row[k])}, self.table)["white"] for k in ("from", "to")
        ]

    def balls(self, balls: object) -> dict[str, Any]:
        if not isinstance(balls, Mapping):
            raise SnookerError(f"Expected balls and their places, not {quoted(balls)}.")
        return {name: self.place(place) for name, place in balls.items()}

    def place(self, place: Any) -> Any:
        if _sizes(self.written_for) == _sizes(self.table):
            return place
        if isinstance(place, str):
            return re.sub(rf"(?<![\w/]){LENGTH_PATTERN}", self._scaled, plain_text(place))
        old, new = self.written_for, self.table
        point = Position({"white": place}, old)["white"]
        for colour, spot in old.spots.items():
            if point == spot:
                return new.spots[colour]
        spans = [np.array([t.width, t.length]) - 2 * t.ball_radius for t in (old, new)]
        return new.ball_radius + np.subtract(point, old.ball_radius) * spans[1] / spans[0]

    def _scaled(self, match: re.Match[str]) -> str:
        if "ball" in match[0]:
            return match[0]
        return f"{metres(match[0], 'A length') * self.scale:.4f} m" + (
            " " if match[0].endswith(" ") else ""
        )


def _sizes(table: Table) -> tuple[object, ...]:
    """All that decides where a routine's balls go, which leaves out the cloth and the pockets."""
    return table.length, table.width, table.ball_radius, dict(table.spots)


def _pack(reds: int, table: Table) -> dict[str, Any]:
    """The pack asked for, or the largest smaller one that fits."""
    for size in sorted({reds, *(smaller for smaller in (6, 10) if smaller < reds)}, reverse=True):
        try:
            return dict(Position.opening(size, table=table).with_balls(white=None))
        except SnookerError:
            if size == 6 or size not in (10, 15):
                raise
    return {}


def _with_row(position: Position, row: object, fit: _Fit) -> Position:
    """Add a row of reds, spread evenly between two places or at the spacing given as "apart".

    Any that do not fit are left out.
    """
    given = section(row, "a row", ("from", "to", "reds", "apart", "zigzag"), ("from", "to", "reds"))
    start, end = np.array(fit.ends(given))
    length, least = math.dist(start, end), 2 * fit.table.ball_radius + _ROOM
    count = min(whole_number(given["reds"], "reds", 1, len(REDS)), max(int(length / least) - 1, 0))
    apart = length / (count + 1)
    if "apart" in given:
        apart = min(max(metres(given["apart"], "apart") * fit.scale, least), apart)
    aside = metres(given.get("zigzag", 0), "zigzag") * fit.scale
    for n in range(1, count + 1):
        ahead = (end - start) / length
        place = start + n * apart * ahead + (-1) ** n * aside * ahead[::-1] * [-1, 1]
        name = next((red for red in REDS if red not in position), None)
        if name is None:
            raise SnookerError(f"there are more than {len(REDS)} reds; take some off.")
        if position.has_room(place, ball=name):
            position = position.with_balls(**{name: place.round(6)})
    return position
