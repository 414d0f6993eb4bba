"""From the balls and places that a user gives, to each ball's name and (x, y)."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from snookerlab.common.errors import SnookerError, errors_named_after, quoted
from snookerlab.common.geometry import Point
from snookerlab.common.text import capital
from snookerlab.common.units import metres
from snookerlab.model.names import BALLS, COLOURS, REDS, ball_name, the_ball
from snookerlab.model.places import described_place
from snookerlab.model.table import Table


def ball_places(balls: Mapping[str, Any], table: Table) -> dict[str, Point]:
    if not isinstance(balls, Mapping):
        raise SnookerError(
            'A position is a mapping such as {"white": (0.54, 3.02), "black": "spot"}, '
            f"not {quoted(balls)}."
        )
    given = by_ball_name(balls)
    if "red" in given:
        given[_free_red(given)] = given.pop("red")
    return {name: _point(name, given, table) for name in BALLS if name in given}


def by_ball_name(balls: Mapping[str, Any]) -> dict[str, Any]:
    named = {}
    for given, place in balls.items():
        name = ball_name(given)
        if name in named:
            raise SnookerError(f"{capital(the_ball(name))} is given twice; keep one.")
        named[name] = place
    return named


def _free_red(taken: Mapping[str, Any]) -> str:
    for name in REDS:
        if name not in taken:
            return name
    raise SnookerError(f"There are more than {len(REDS)} reds; take one off.")


def _point(
    ball: str, given: Mapping[str, Any], table: Table, asking: tuple[str, ...] = ()
) -> Point:
    """Where a ball is. `asking` lists the balls being placed relative to it, to detect cycles."""
    place = given[ball]
    if _is_a_pair(place):
        x, y = place
        size = 2 * table.ball_radius
        return metres(x, f"x of {ball}", ball=size), metres(y, f"y of {ball}", ball=size)
    if not isinstance(place, str) or (place.strip().lower() == "spot" and ball not in COLOURS):
        raise SnookerError(
            f'{capital(the_ball(ball))} is at {quoted(place)}. Give (x, y), "spot" for a colour, '
            'or words such as "between pink and black".'
        )
    if place.strip().lower() == "spot":
        return table.spots[ball]

    def find(other: str, spot: bool) -> Point:
        name, reds = ball_name(other), [red for red in given if red in REDS and red != ball]
        name = reds[0] if name == "red" and len(reds) == 1 else name
        if name in COLOURS and (spot or name not in given or name == ball):
            return table.spots[name]
        if spot or name not in given or name in (ball, *asking):
            raise SnookerError(
                f"the {other}{' spot' if spot else ''} has no one place to measure from."
            )
        return _point(name, given, table, (*asking, ball))

    with errors_named_after(f"Placing {the_ball(ball)}"):
        return described_place(place, table, find)


def _is_a_pair(place: Any) -> bool:
    if isinstance(place, np.ndarray | pd.Series):
        return place.shape == (2,)
    return isinstance(place, tuple | list) and len(place) == 2
