"""One pocket, fitted to a fitter's measurements, and why it plays unlike the others."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import permutations
from typing import Any

import numpy as np
import pandas as pd

from snookerlab.analysis.equipment.acceptance import mean_accepted
from snookerlab.analysis.equipment.likely_jaws import LikelyJaws, likely_jaws, sizes_of
from snookerlab.analysis.equipment.measurements import measurements_of, rolls_of
from snookerlab.common.checks import whole_number
from snookerlab.common.display import Shown
from snookerlab.common.errors import SnookerError
from snookerlab.common.text import capital, listed
from snookerlab.common.units import Length, inches_and_mm
from snookerlab.model.jaws import SIZE_WORDS, SIZES, Jaws, fault_in
from snookerlab.model.names import POCKETS, pocket_name, the_pocket
from snookerlab.model.pocket_widths import fall_in_words, with_throat
from snookerlab.model.table import Table, as_table

_THE_SAME = 0.0003  # m; a smaller difference in the width accepted is not worth a word


@dataclass(frozen=True, eq=False, repr=False)
class PocketFit(Shown):
    """A measured pocket beside the rest and the template, from `fit_pocket`.

    Attributes
    ----------
    table : Table
        The table with that pocket as fitted, for any `table=`, or to save.
    pocket : str
        One of POCKETS.
    jaws : Jaws
        Its fitted shape.
    others : Jaws
        The mean shape of the table's other pockets of its kind.
    template : Jaws
        The match table's pocket of its kind, scaled to this table's balls.

    Examples
    --------
    >>> fit = sl.fit_pocket("match", "top left", width="3 in at the fall")
    >>> bool(fit.accepts["top_left"] < fit.accepts["top_right"])
    True
    """

    table: Table
    pocket: str
    jaws: Jaws
    others: Jaws
    template: Jaws
    _sizes: pd.DataFrame
    _accepts: pd.Series
    _place_assumed: bool
    _unexplained: list[int]

    @property
    def accepts(self) -> pd.Series:
        """The metres accepted by each pocket, the `others` and the `template`, over all angles."""
        return self._accepts.copy()

    def to_dataframe(self) -> pd.DataFrame:
        """Each size, how well it is known, and what it does.

        Returns
        -------
        DataFrame
            Rows for the width at the fall, radius and fall in metres, and the undercut in degrees.
            `fitted` lies between `low` and `high` 19 times in 20, and `settled` says whether the
            measurements pin it down. `others` and `template` are the sizes that it is set beside.
            `gain` is its share of the metres accepted, less those that the others accept. There the
            width stands for moving the jaws apart, and each other size leaves the throat as it is.
            `doubt` is the most that the gain could change within the size's range.
        """
        return self._sizes.copy()

    def _sentences(self) -> Sequence[str]:
        accepts, sizes, jaws = 1000 * self._accepts, self._sizes, self.jaws
        others = "the other corners" if jaws.kind == "corner" else "the other middle"
        gain = self._accepts[self.pocket] - self._accepts["others"]
        beside = (
            f"as much as {others}"
            if abs(gain) < _THE_SAME
            else f"{1000 * abs(gain):.1f} mm {'more' if gain > 0 else 'less'} than {others}"
        )
        causes = sizes.gain[abs(sizes.gain) >= _THE_SAME / 3].sort_values(ascending=gain < 0)
        shares = [
            f"{1000 * each:+.1f} mm by the {SIZE_WORDS[size]}" for size, each in causes.items()
        ]
        if abs(gain) >= _THE_SAME and len(causes):
            main = causes.index[causes / causes.iloc[0] >= 0.5]
            beside += f", {'mostly' if sizes.settled[main].all() else 'probably'} from "
            beside += listed(f"its {SIZE_WORDS[size]}" for size in main)
        return (
            f"{capital(the_pocket(self.pocket))} accepts {beside}.",
            f"A ball's centre has a band of {accepts[self.pocket]:.1f} mm to go in by, over all "
            f"angles, against {accepts['others']:.1f} mm, and {accepts['template']:.1f} mm on the "
            "match table.",
            f"The band is changed {listed(shares)}." if shares else "",
            f"The pocket is {inches_and_mm(jaws.width)} wide at the fall and "
            f"{inches_and_mm(jaws.throat_width)} at the throat.",
            f"Its fall is {fall_in_words(jaws)}.",
            "A width with no place was taken to be at the fall." if self._place_assumed else "",
            self._unsettled(),
            self._odd_rolls(),
        )

    def _odd_rolls(self) -> str:
        if not (odd := self._unexplained):
            return ""
        which = listed(map(str, odd)) if len(odd) < 9 else f"{listed(map(str, odd[:8]))}, and more"
        return (
            f"The shape does not explain roll{'s' if odd[1:] else ''} {which}. Check how they were "
            "written down, and then look for dead rubber or a table that is not level."
        )

    def _unsettled(self) -> str:
        said = [
            f"the {SIZE_WORDS[size]} ({_range(size, row.low, row.high)}, which could change the "
            f"band by {1000 * row.doubt:.1f} mm)"
            for size, row in self._sizes[~self._sizes.settled].iterrows()
        ]
        return f"The measurements do not settle {listed(said)}." if said else ""


def _range(size: str, low: float, high: float) -> str:
    if size == "undercut":
        return f"{low:.0f}° to {high:.0f}°"
    return f"{1000 * low:.0f} to {1000 * high:.0f} mm"


def _accepted(table: Table, jaws: Jaws | None) -> float:
    return (
        mean_accepted(table, jaws) if jaws and not fault_in(jaws, table.ball_radius) else math.nan
    )


def _changed(jaws: Jaws, **sizes: Any) -> Jaws | None:
    """The jaws as a fitter would change them. Only the "width", of the throat, moves the rubber."""
    throat = sizes.pop("width", jaws.throat_width)
    return with_throat(replace(jaws, **sizes), throat)


def _gains(table: Table, before: Jaws, after: Jaws) -> pd.Series:
    """Each size's Shapley value: what changing it gains, averaged over every order of changing."""
    sizes = {size: getattr(after, size) for size in SIZES} | {"width": after.throat_width}

    @cache
    def accepted(changed: frozenset[str]) -> float:
        return _accepted(table, _changed(before, **{size: sizes[size] for size in changed}))

    orders = [
        {
            size: accepted(frozenset(order[: n + 1])) - accepted(frozenset(order[:n]))
            for n, size in enumerate(order)
        }
        for order in permutations(SIZES)
    ]
    # An order is left out if it passes through sizes that make no pocket.
    return pd.DataFrame(orders).dropna().mean()


def _doubts(table: Table, found: LikelyJaws) -> list[float]:
    """For each size, the most that the width accepted changes as it alone crosses its range."""
    fitted, doubts = _accepted(table, found.best), []
    lows, highs = [found.throats[0], *found.low[1:]], [found.throats[1], *found.high[1:]]
    for size, low, high in zip(SIZES, lows, highs, strict=True):
        tried = [_changed(found.best, **{size: each}) for each in np.linspace(low, high, 4)]
        changes = [abs(_accepted(table, each) - fitted) for each in tried]
        doubts.append(np.nanmax([0, *changes]))
    return doubts


def fit_pocket(
    table: Table | str,
    pocket: str,
    *,
    width: Length | Iterable[Length] | Mapping[str, Length] | None = None,
    radius: Length | None = None,
    fall: Length | None = None,
    undercut: float | str | None = None,
    rolled: Iterable[Sequence[Any]] | pd.DataFrame | None = None,
    within: Length = "1/32 in",
    seed: int = 0,
) -> PocketFit:
    """Fit one pocket's jaws to whatever was measured, and set it beside the others.

    A length is in metres, or is text such as "3 3/16 in". What the measurements do not settle stays
    near to what the table already has, and is given a range.

    Parameters
    ----------
    table : Table or str
        A Table or a preset's name. Its other pockets are what this one is compared with.
    pocket : str
        One of POCKETS, or a player's name for it.
    width : float, str, list or dict, optional
        Up to 30 widths, each "at the fall", "at the throat" or "where the curves start", as in
        ``["3.2 in at the fall", "79 mm at the throat"]`` or ``{"fall": "3.2 in"}``. One with no
        place is taken to be at the fall, and the result says so.
    radius : float or str, optional
        That of the curve that leaves the cushion.
    fall : float or str, optional
        How far the edge of the slate lies in front of the cushions' lines, towards the middle of
        the table. One that is behind them is negative, or text such as "1/4 in back".
    undercut : float or str, optional
        Degrees from upright, 0 to 45.
    rolled : list of tuples, or DataFrame, optional
        Up to 500 balls rolled along marked lines, each as (angle, offset, speed, dropped). The
        angle is in degrees counter-clockwise from straight in. The offset is how far the ball's
        line passes to the left of the fall's middle, or text such as "1/2 in right". The
        speed is "soft", "firm" or m/s at the mouth, and
        `dropped` is True or "in", or False or "out".
    within : float or str, default "1/32 in"
        How closely a width at the fall was measured, 0.05 to 5 mm. Other lengths count as rougher.
    seed : int, optional
        0 or more. The same seed gives the same answer.

    Returns
    -------
    PocketFit
        With the fitted `table`, and each size's range and effect.

    Raises
    ------
    SnookerError
        If nothing was measured, or no pocket has these measurements.

    Examples
    --------
    >>> widths = ["3 1/8 in at the fall", "3 1/16 in at the throat"]
    >>> sizes = sl.fit_pocket("match", "top left", width=widths, fall="3/4 in").to_dataframe()
    >>> sizes.settled["width"].item(), sizes.settled["undercut"].item()
    (True, False)
    """
    table, name = as_table(table), pocket_name(pocket)
    measured, rolls = measurements_of(width, radius, fall, undercut, within), rolls_of(rolled)
    if not measured and not rolls:
        raise SnookerError('Give something that was measured, such as width="3.2 in at the fall".')
    before = table.pockets[POCKETS.index(name)].jaws
    found = likely_jaws(table, before, measured, rolls, whole_number(seed, "seed", 0))
    fitted = table.with_pocket(name, **{size: getattr(found.best, size) for size in SIZES})
    alike = [p.jaws for p in table.pockets if p.jaws.kind == before.kind and p.name != name]
    others = Jaws(before.kind, *np.mean([sizes_of(each) for each in alike], axis=0).round(9))
    template = Jaws.template(before.kind, scale=table.ball_radius / Table().ball_radius)
    sizes = {
        "fitted": sizes_of(found.best),
        "low": found.low,
        "high": found.high,
        "settled": found.settled,
        "others": sizes_of(others),
        "template": sizes_of(template),
        "gain": _gains(table, others, found.best),
        "doubt": _doubts(table, found),
    }
    shapes = {p.name: p.jaws for p in fitted.pockets} | {"others": others, "template": template}
    accepted = {jaws: _accepted(table, jaws) for jaws in set(shapes.values())}
    return PocketFit(
        fitted,
        name,
        found.best,
        others,
        template,
        pd.DataFrame(sizes, SIZES),
        pd.Series({each: accepted[jaws] for each, jaws in shapes.items()}),
        any(each.has_no_place for each in measured),
        found.unexplained,
    )
