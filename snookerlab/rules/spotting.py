"""Putting balls on the table: the rack, the white in the D, and colours on their spots."""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from snookerlab.common.errors import SnookerError
from snookerlab.common.geometry import Floats, Point, distance, heading
from snookerlab.model.names import COLOURS
from snookerlab.model.pack import RACK_GAP
from snookerlab.model.position import TOUCHING, Position, break_off_place
from snookerlab.model.table import OVERLAP, Table
from snookerlab.rules.rule_sets import SINUCA, RuleBook, value_of


def rack(book: RuleBook, reds: int, table: Table) -> Position:
    """Return the balls as set up for a new frame under these rules."""
    if book != SINUCA:
        return Position.opening(reds, table=table)
    return Position(
        {"white": break_off_place(table), "red1": _spot(table, "red1"), **table.spots}, table
    )


def _spot(table: Table, ball: str) -> Point:
    return table.spots.get(ball) or (round(0.75 * table.width, 9), table.spots["pink"][1])


def in_the_d(table: Table, points: ArrayLike) -> NDArray[np.bool_]:
    """Whether each point is in the D, boundary included."""
    points = np.asarray(points)
    within = distance(table.spots["brown"], points) <= table.d_radius + OVERLAP
    return within & (points[..., 1] <= table.baulk_line + OVERLAP)


@lru_cache(maxsize=16)
def d_points(table: Table, step: float, edge_step: float) -> Floats:
    """Points over the D, `step` apart, and round its edge, `edge_step` apart."""
    radius, centre = table.d_radius, np.array(table.spots["brown"])

    def across(spacing: float) -> Floats:
        return np.linspace(-radius, radius, 2 * math.ceil(radius / spacing) + 1)

    inside = centre + np.stack(np.meshgrid(across(step), across(step)), axis=-1).reshape(-1, 2)
    arc = centre + radius * heading(
        np.linspace(180, 360, math.ceil(math.pi * radius / edge_step) + 1)
    )
    line = centre + across(edge_step)[:, None] * [1, 0]
    return np.unique(np.vstack([inside[in_the_d(table, inside)], arc, line]).round(9), axis=0)


def with_white_in_hand(position: Position) -> Position:
    """The white set down at the usual place in the D, or the nearest one with room."""
    usual = break_off_place(position.table)
    for places in (np.array([usual]), d_points(position.table, 0.01, 0.01)):
        free = places[position.has_room(places, gap=RACK_GAP)]
        if len(free):
            return position.with_balls(white=free[distance(usual, free).argmin()])
    raise SnookerError("There is no room for the white in the D.")


def respotted(position: Position, balls: Iterable[str]) -> Position:
    """Return the position with these potted balls put back on the table.

    Each goes on its own spot if that is free. The rest, highest first, take the highest free spot,
    or else go as near their own as they fit.
    """
    table, placed = position.table, dict(position)
    displaced = []
    for ball in sorted(balls, key=value_of, reverse=True):
        if _covered(table, placed, _spot(table, ball)):
            displaced.append(ball)
        else:
            placed[ball] = _spot(table, ball)
    for ball in displaced:
        spots = (table.spots[colour] for colour in reversed(COLOURS))
        free = next((spot for spot in spots if not _covered(table, placed, spot)), None)
        placed[ball] = free or _nearest_on_the_line(table, placed, _spot(table, ball))
    return Position(placed, table)


def _covered(table: Table, placed: Mapping[str, Point], place: Point) -> bool:
    reach = 2 * table.ball_radius + TOUCHING
    return any(math.dist(place, other) < reach for other in placed.values())


def _nearest_on_the_line(table: Table, placed: Mapping[str, Point], spot: Point) -> Point:
    """Return the free place nearest `spot` on the line through it along the table.

    Places towards the top cushion are tried first. Each is just clear of a ball on that line.
    """
    (x, y), radius = spot, table.ball_radius
    reach = 2 * radius + RACK_GAP
    across = [
        (oy, math.sqrt(reach**2 - (ox - x) ** 2))
        for ox, oy in placed.values()
        if abs(ox - x) < reach
    ]
    above = sorted(oy + half for oy, half in across if y < oy + half <= table.length - radius)
    below = sorted((oy - half for oy, half in across if radius <= oy - half < y), reverse=True)
    for place in ((x, height) for height in above + below):
        if not _covered(table, placed, place):
            return place
    raise SnookerError("There is no room to spot the ball anywhere on the line of its spot.")


def check_white(position: Position, places: ArrayLike, *, in_hand: bool) -> None:
    """Refuse a white that has been moved when it is not in hand, or set down outside the D."""
    table, places = position.table, np.reshape(places, (-1, 2))
    if not in_hand and (distance(position["white"], places) > OVERLAP).any():
        raise SnookerError("The white is not in hand, so it must be played from where it lies.")
    if in_hand and not (inside := in_the_d(table, places)).all():
        (x, y), (centre, line) = places[~inside][0], table.spots["brown"]
        raise SnookerError(
            f"The white at ({x:g}, {y:g}) is outside the D. Keep it within {table.d_radius:g} m "
            f"of ({centre:g}, {line:g}), on or behind the baulk line."
        )
