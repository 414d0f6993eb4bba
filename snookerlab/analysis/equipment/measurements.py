"""A fitter's measurements of one pocket, read as they were written down."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from snookerlab.analysis.equipment.acceptance import PACES
from snookerlab.common.checks import number, one_of
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.units import degrees, metres
from snookerlab.model.jaws import MOST_UNDERCUT
from snookerlab.model.pocket_widths import (
    AT_THE_FALL,
    AT_THE_START,
    AT_THE_THROAT,
    place_named,
    stated_width,
)

MOST_WIDTHS, MOST_ROLLS = 30, 500
# How many times less exactly each is measured than a width at the fall (assumed). It is hard to see
# where a curve starts, and a radius is only matched against a gauge.
_ROUGHNESS = {AT_THE_FALL: 1, AT_THE_THROAT: 1, AT_THE_START: 6, "radius": 6, "fall": 2}
_UNDERCUT_ERROR = 1.0  # degrees, as a standard deviation (assumed)
_ROLL_COLUMNS = ["angle", "offset", "speed", "dropped"]
_DROPPED = {"in": True, "out": False, "yes": True, "no": False, "true": True, "false": False}


class Measurement(NamedTuple):
    of: str  # one of the PLACES of a width, or "radius", "fall" or "undercut"
    value: float  # metres, or degrees for the undercut
    error: float  # its standard deviation
    has_no_place: bool = False


class Roll(NamedTuple):
    angle: float
    offset: float
    speed: float
    dropped: bool


def measurements_of(
    width: Any, radius: Any, fall: Any, undercut: Any, within: Any
) -> list[Measurement]:
    error = number(metres(within, "within"), "within, in metres,", 0.00005, 0.005) / 2
    found = []
    for across, place in _widths(width):
        number(across, "A pocket's width in metres (bare numbers are metres)", 0.03, 0.6)
        at = place or AT_THE_FALL
        found.append(Measurement(at, across, error * _ROUGHNESS[at], has_no_place=not place))
    for name, given in (("radius", radius), ("fall", fall)):
        if given is not None:
            size = number(_signed(given, name, "forward|in front", "back|behind"), name, -0.05, 0.2)
            found.append(Measurement(name, size, error * _ROUGHNESS[name]))
    if undercut is not None:
        angle = degrees(undercut, "undercut", 0, MOST_UNDERCUT)
        found.append(Measurement("undercut", angle, _UNDERCUT_ERROR))
    return found


def _signed(length: Any, what: str, plus: str, minus: str) -> float:
    """A length that may have its direction in words, as in "1/4 in back"."""
    if isinstance(length, str):
        for words, sign in ((plus, 1), (minus, -1)):
            if said := re.search(rf"\s(?:to the )?(?:{words})\b", length, re.IGNORECASE):
                return sign * abs(metres(length[: said.start()], what))
    return metres(length, what)


def _widths(given: Any) -> list[tuple[float, str | None]]:
    if given is None:
        return []
    if isinstance(given, Mapping):
        places = _at_most(given, MOST_WIDTHS, "widths")
        return [(metres(given[place], "width"), place_named(place)) for place in places]
    several = isinstance(given, Iterable) and not isinstance(given, str)
    listed = _at_most(given if several else [given], MOST_WIDTHS, "widths")
    return [stated_width(each, "width") for each in listed]


def rolls_of(rolled: Any) -> list[Roll]:
    if rolled is None:
        return []
    if isinstance(rolled, pd.DataFrame):
        rolled = rolled.rename(columns=lambda name: str(name).strip().lower())
        if missing := [name for name in _ROLL_COLUMNS if name not in rolled]:
            raise SnookerError(
                f"rolled has no column {missing[0]!r}. It needs {', '.join(_ROLL_COLUMNS)}."
            )
        rolled = rolled[_ROLL_COLUMNS].itertuples(index=False)
    if isinstance(rolled, str) or not isinstance(rolled, Iterable):
        raise SnookerError(f"rolled is a list of rows, or a DataFrame, not {quoted(rolled)}.")
    return [_roll(row, n) for n, row in enumerate(_at_most(rolled, MOST_ROLLS, "rolls"), 1)]


def _roll(row: Any, n: int) -> Roll:
    if not isinstance(row, tuple | list) or len(row) != len(_ROLL_COLUMNS):
        raise SnookerError(
            f"Roll {n} is {quoted(row)}. Give its angle, offset, speed and whether it dropped, as "
            'in (20, "15 mm", "soft", "in").'
        )
    angle, offset, speed, dropped = row
    if isinstance(speed, str):
        speed = PACES[one_of(speed, PACES, f"speed in roll {n},")]
    if not isinstance(dropped, bool | np.bool_):
        dropped = _DROPPED[one_of(dropped, _DROPPED, f"result in roll {n},")]
    return Roll(
        degrees(angle, f"The angle of roll {n}", -80, 80),
        number(
            _signed(offset, f"Roll {n}'s offset", "left", "right"),
            f"Roll {n}'s offset in m",
            -0.15,
            0.15,
        ),
        number(speed, f"The speed of roll {n}, in m/s,", 0.05, 12),
        bool(dropped),
    )


def _at_most(items: Iterable[Any], most: int, what: str) -> list[Any]:
    if len(listed := list(islice(items, most + 1))) > most:
        raise SnookerError(f"Give at most {most} {what}.")
    return listed
