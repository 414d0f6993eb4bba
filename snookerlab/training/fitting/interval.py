"""A fitted figure with its range."""

from typing import NamedTuple


class Interval(NamedTuple):
    """A fitted figure, with the range that holds the truth nine times in ten.

    Attributes
    ----------
    value : float
        The posterior median.
    low : float
        The lower end of the 90% range, in the same unit.
    high : float
        Its upper end.

    Examples
    --------
    >>> value, low, high = sl.fit_player({"straight black": (14, 20)}).aim_sd
    >>> low < value < high
    True
    """

    value: float
    low: float
    high: float


def range_words(standard: Interval) -> str:
    return f"(90% range {standard.low:z.1f} to {standard.high:z.1f})"
