"""Infers the years of a log's dates that lack one, so that they fall in the order written."""

from calendar import isleap
from collections import Counter
from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

LEAP_YEAR = 2000  # stands in for a missing year, since it has every day
# Days are counted as if every month had 31, so that a whole year's shift keeps the day and month.
_YEAR = 12 * 31
# A date up to this many days before the previous row's is taken as entered late, not as falling in
# the next year. The second limit applies across New Year.
_LATE, _LATE_OVER_NEW_YEAR = 93, 21


class Dated(NamedTuple):
    day: date
    has_year: bool
    player: str
    routine: str


def _count(day: date) -> int:
    return day.year * _YEAR + (day.month - 1) * 31 + day.day - 1


def years_in_order(dates: Sequence[Dated], today: date) -> list[int]:
    """A year for each date, continuing from those that have one.

    If none has a year, the latest years that put no date in the future are chosen.
    """
    if not dates:
        return []
    days, now, starts = [_count(d.day) for d in dates], _count(today), _fresh_starts(dates)
    steps = [(a, b) for n, (a, b) in enumerate(pairwise(days), 1) if n not in starts]
    way = -1 if _newest_first(steps) else 1
    first = next((n for n, dated in enumerate(dates) if dated.has_year), 0)
    anchored = dates[first].has_year
    for order, sign in ((range(first, len(days)), way), (range(first, -1, -1), -way)):
        low = high = days[first]
        seen = {low}
        for before, n in pairwise(order):
            if not dates[n].has_year:
                day = _next(days[before], days[n], sign)
                among = _among(days[n], low, high)
                # A new player's or routine's rows either cover the same weeks again or continue in
                # order.
                if max(before, n) in starts and low - 31 <= among <= high + 31:
                    runs_on = abs(day - days[before]) <= 31 and among not in seen
                    day = day if runs_on and dates[n].player == dates[before].player else among
                days[n] = day - _YEAR * (anchored and day > now)
            low, high = min(low, days[n]), max(high, days[n])
            seen.add(days[n])
    years = [day // _YEAR for day in days]
    if anchored:
        return years
    latest = (now - max(days)) // _YEAR
    leap = {y for y, d in zip(years, dates, strict=True) if (d.day.month, d.day.day) == (2, 29)}
    shifts = (n for n in range(latest, latest - 4, -1) if all(isleap(y + n) for y in leap))
    shift = next(shifts, latest)
    return [year + shift for year in years]


def _fresh_starts(dates: Sequence[Dated]) -> set[int]:
    """The indexes at which a log sorted by player or by routine moves on to the next one."""
    runs = [(dated.player, dated.routine) for dated in dates]
    sizes, last = Counter(runs), {run: n for n, run in enumerate(runs)}
    first = {run: n for n, run in reversed(list(enumerate(runs)))}
    return {
        n
        for n, (old, new) in enumerate(pairwise(runs), 1)
        if first[new] == n and last[old] == n - 1 and (old[0] != new[0] or sizes[old] > 1)
    }


def _newest_first(steps: list[tuple[int, int]]) -> bool:
    steps = [(a % _YEAR, b % _YEAR) for a, b in steps if (a - b) % _YEAR]
    back = [(a - b) % _YEAR for a, b in steps]
    if len(steps) < 2 or 2 * sum(back) >= _YEAR * len(steps):
        return False
    return max(back) <= _LATE or 2 * sum(b < a for a, b in steps) > len(steps)


def _next(before: int, day: int, way: int) -> int:
    """Shift `day` by whole years so that it follows `before`, or precedes it if `way` is -1."""
    onward = before + way * (way * (day - before) % _YEAR)
    late = onward - way * _YEAR
    allowed = _LATE if late // _YEAR == before // _YEAR else _LATE_OVER_NEW_YEAR
    return late if abs(late - before) <= allowed else onward


def _among(day: int, low: int, high: int) -> int:
    """Shift `day` by whole years to lie between `low` and `high`, or as near to them as it can."""
    later = low + (day - low) % _YEAR
    return min(later, later - _YEAR, key=lambda day: max(low - day, day - high))
