"""Checks on arguments, which refuse a bad one by name."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.geometry import Floats
from snookerlab.common.text import suggestion

_LONGEST_LABEL = 80
_LABEL = re.compile(rf"[^\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]{{1,{_LONGEST_LABEL}}}")


def number(
    value: object,
    what: str,
    low: float = -math.inf,
    high: float = math.inf,
    *,
    above: bool = False,
) -> float:
    """`value` as a finite float from `low` (or, with `above`, over it) to `high`."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise SnookerError(f"{what} must be a number, not {quoted(value)}.")
    try:
        amount = float(value)
    except OverflowError:
        amount = math.inf
    if not math.isfinite(amount):
        raise SnookerError(f"{what} is {amount}; give a finite number (not NaN or infinity).")
    if amount < low or amount > high or (above and amount == low):
        floor = f"above {low:g}" if above else f"at least {low:g}"
        ceiling = f" and at most {high:g}" if math.isfinite(high) else ""
        raise SnookerError(f"{what} is {amount:g}; it must be {floor}{ceiling}.")
    return amount


def whole_number(value: object, what: str, low: int, high: float = math.inf) -> int:
    """`value` as an int from `low` to `high`."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise SnookerError(f"{what} must be a whole number, not {quoted(value)}.")
    number(value, what, low, high)
    return int(value)


def label(value: object, what: str) -> str:
    """A name that a user chose, short enough to print on a picture."""
    if not isinstance(value, str) or not _LABEL.fullmatch(value):
        raise SnookerError(
            f"{what} is one line of 1 to {_LONGEST_LABEL} letters, not {quoted(value)}."
        )
    return value


def one_of(name: object, known: Iterable[str], what: str) -> str:
    """`name` in lower case, if it is among the `known` ones."""
    known = list(known)
    if isinstance(name, str) and name.strip().lower() in known:
        return name.strip().lower()
    raise SnookerError(
        f"Unknown {what} {quoted(name)}.{suggestion(name, known)} Choose from {', '.join(known)}."
    )


_MOST_LISTED = 50_000_000


def numbers(values: ArrayLike, what: str) -> Floats:
    """`values` as an array of floats."""
    count, part = 1, values
    while isinstance(part, list | tuple | range) and part:
        count, part = count * len(part[: _MOST_LISTED + 1]), part[0]
        if count > _MOST_LISTED:
            raise SnookerError(f"{what} lists over {_MOST_LISTED:,} numbers. Give a NumPy array.")
    try:
        array = np.asarray(values)
    except ValueError:
        array = np.asarray(None)
    if array.dtype.kind not in "iuf":
        raise SnookerError(f"{what} must be a number or an array of numbers, not {quoted(values)}.")
    return array


def check_range(values: ArrayLike, what: str, *limits: float, above: bool = False) -> None:
    """Refuse an array with any value that `number` would refuse."""
    array = np.asarray(values)
    if array.size:
        for extreme in (array.min(), array.max()):
            number(extreme, what, *limits, above=above)
