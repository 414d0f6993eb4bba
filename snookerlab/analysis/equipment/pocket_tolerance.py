"""What each size of a pocket is worth, and how closely it need be cut."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from snookerlab.analysis.equipment.acceptance import mean_accepted
from snookerlab.common.checks import number, whole_number
from snookerlab.common.display import Shown
from snookerlab.common.documents import section
from snookerlab.common.errors import SnookerError
from snookerlab.common.progress import progress
from snookerlab.common.text import capital, listed
from snookerlab.common.units import Length, degrees, inches_and_mm, metres
from snookerlab.model.cuts import cut_like
from snookerlab.model.jaws import KINDS, SIZE_WORDS, SIZES, Jaws
from snookerlab.model.names import POCKETS, pocket_name
from snookerlab.model.outline import kind_of_pocket
from snookerlab.model.pocket_widths import recut
from snookerlab.model.table import Table, as_table
from snookerlab.model.undercut import ON_THE_NOSE
from snookerlab.players.player import Player, as_player, player_words
from snookerlab.shots.standard_shots import standard_chances, standard_shots

# From here on, lengths are in millimetres and the undercut is in degrees.
_STEPS = {"width": 3.0, "radius": 10.0, "fall": 3.0, "undercut": 8.0}
_USUALLY_WITHIN = {"width": 1.0, "radius": 3.0, "fall": 1.0, "undercut": 3.0}  # assumed
_LOOSEST = {"width": 10.0, "radius": 30.0, "fall": 10.0, "undercut": 20.0}
ACCEPTS = {kind: f"mm that a {kind} accepts" for kind in KINDS}
# A difference of this many standard errors is found four times in five by a test at the 5% level.
SHOWS_UP = float(stats.norm.ppf(0.975) + stats.norm.ppf(0.8))


@dataclass(frozen=True, eq=False, repr=False)
class Tolerance(Shown):
    """What each size of a pocket is worth, and how closely to cut it, from `pocket_tolerance`.

    Attributes
    ----------
    table : Table
        The table before it was recut.
    player : Player
        Whose chances these are.
    season : int
        How many pots they try at each pocket in a season.

    Examples
    --------
    >>> tolerance = sl.pocket_tolerance()
    >>> list(tolerance.to_dataframe()), tolerance.matters_most
    (['width', 'radius', 'fall', 'undercut'], 'width')
    """

    table: Table
    player: Player
    season: int
    _within: pd.Series
    _usual: pd.Series
    _slopes: pd.DataFrame

    def to_dataframe(self) -> pd.DataFrame:
        """Percentage points of pot chance gained for each millimetre more, or degree of undercut.

        Returns
        -------
        DataFrame
            A row for each standard shot, under width, radius, fall and undercut; NaN for a size
            that could not be recut either way.
        """
        return self._slopes.drop(ACCEPTS.values(), errors="ignore")

    @property
    def spread(self) -> pd.DataFrame:
        """What each kind of pocket accepts in mm, and each shot's chance in per cent.

        `usual` is for the pocket as it is meant to be, and 19 in 20 of those cut within the
        tolerances lie from `low` to `high`. Then comes the most that each size alone can do.
        """
        errors = self._errors()
        changes = errors @ self._slopes.fillna(0).T
        low, high = (self._usual + changes.quantile(share) for share in (0.025, 0.975))
        ends = pd.DataFrame({"usual": self._usual, "low": low, "high": high}).clip(0, 100)
        return ends.join(self._slopes.abs() * errors.abs().max())

    @property
    def matters_most(self) -> str:
        """The size whose tolerance moves the standard shots most."""
        return str(self.spread.drop(ACCEPTS.values(), errors="ignore")[list(SIZES)].mean().idxmax())

    @property
    def tell_apart(self) -> pd.Series:
        """The least difference in each size between two pockets that a season's pots would show.

        It is in metres, and in degrees for the undercut. It is infinite if no such pocket exists.
        """
        chances = self._usual.drop(ACCEPTS.values(), errors="ignore") / 100
        points = 100 * SHOWS_UP * math.sqrt(2 * (chances * (1 - chances)).mean() / self.season)
        least = points / self.to_dataframe().mean().abs()
        least = least.where(least <= pd.Series([40, 100, 30, ON_THE_NOSE], SIZES), math.inf)
        return least / [1000, 1000, 1000, 1]

    def _errors(self) -> pd.DataFrame:
        """Errors of cutting, spread evenly over the tolerances."""
        evenly = 2 * stats.qmc.Sobol(len(SIZES), rng=0).random_base2(10) - 1
        errors = pd.DataFrame(evenly, columns=SIZES) * self._within
        # An undercut cannot be less than none, and does no more once the ball meets only the nose.
        meant = np.mean([pocket.jaws.undercut for pocket in self.table.pockets])
        cut = (meant + errors.undercut).clip(0, ON_THE_NOSE)
        return errors.assign(undercut=cut - min(meant, ON_THE_NOSE))

    def _sentences(self) -> Sequence[str]:
        spread, mean, apart = self.spread, self.to_dataframe().mean(), self.tell_apart
        reach = (spread.high - spread.low).drop(ACCEPTS.values(), errors="ignore")
        shot = spread.loc[reach.idxmax()]
        accepts = [
            f"a {kind} accepts {spread.low[row]:.1f} to {spread.high[row]:.1f} mm"
            for kind, row in ACCEPTS.items()
            if row in spread.index
        ]
        within = [f"{SIZE_WORDS[size]} {_amount(size, self._within[size])}" for size in SIZES]
        told = (
            f"two pockets whose widths differ by less than {inches_and_mm(apart.width)}"
            if math.isfinite(apart.width)
            else "two pockets of any widths"
        )
        return (
            f"The {SIZE_WORDS[self.matters_most]} matters most, for {player_words(self.player)} "
            f"on the {self.table.name} table.",
            f"Cut to within these ({', '.join(within)}), {listed(accepts)}.",
            f"“{capital(shot.name)}” varies most, from {shot.low:.0f}% to {shot.high:.0f}%.",
            f"A millimetre more width is worth {mean.width:+.1f} percentage points on average.",
            f"After a season of {self.season:,} pots at each, they could not tell apart {told}.",
        )


def _amount(size: str, amount: float) -> str:
    return f"{amount:.3g}°" if size == "undercut" else f"{amount:.3g} mm"


def pocket_tolerance(
    table: Table | str | None = None,
    *,
    pocket: str | None = None,
    player: Player | str | None = None,
    within: Mapping[str, Length] | None = None,
    season: int = 1000,
    seed: int = 0,
) -> Tolerance:
    """How much pockets vary when each size can be cut only so closely, and whether it shows.

    The pockets are recut a little each way, one size at a time, and the standard shots of
    `compare_tables` are replayed.

    Parameters
    ----------
    table : Table or str, optional
        A Table or a preset's name, "match" by default.
    pocket : str, optional
        One pocket to study, with only the shots to its kind. By default it is all six.
    player : Player or str, optional
        A Player or a preset's name, "club" by default.
    within : dict, optional
        How far out, either way, the "width", "radius" and "fall" may be cut, in metres or as text,
        and the "undercut" in degrees. Those left out are assumed to be 1 mm, 3 mm, 1 mm and 3°.
        The most are 10 mm, 30 mm, 10 mm and 20°.
    season : int, default 1000
        How many pots the player tries at each pocket in a season. The default is assumed, for
        about 200 frames.
    seed : int, optional
        0 or more. The same seed gives the same answer.

    Returns
    -------
    Tolerance
        With the `spread`, the size that `matters_most`, and what a player could `tell_apart`.

    Raises
    ------
    SnookerError
        If the pockets cannot take the standard shots.

    Examples
    --------
    >>> spread = sl.pocket_tolerance("match", within={"width": "1/16 in"}).spread
    >>> bool((spread.low < spread.high).all())
    True
    """
    table, player, slopes = as_table(table), as_player(player), {}
    tolerances, season = _tolerances(within or {}), whole_number(season, "season", 1)
    kinds = KINDS
    if pocket is not None:
        jaws = table.pockets[POCKETS.index(pocket_name(pocket))].jaws
        table, kinds = cut_like(table, jaws), (jaws.kind,)
    usual = _figures(table, player, whole_number(seed, "seed", 0))
    with progress(len(_STEPS), "sizes") as done:
        for size, step in _STEPS.items():
            (low, smaller), (high, larger) = (_recut(table, size, way * step) for way in (-1, 1))
            before, after = (
                usual if each is table else _figures(each, player, seed)
                for each in (smaller, larger)
            )
            slopes[size] = (after - before) / (high - low or math.nan)
            done(1)
    shots = standard_shots(table).items()
    rows = [ACCEPTS[kind] for kind in kinds]
    rows += [name for name, (pot, _) in shots if kind_of_pocket(pot.pocket) in kinds]
    return Tolerance(table, player, season, tolerances, usual[rows], pd.DataFrame(slopes).loc[rows])


def _tolerances(within: Mapping[str, Length]) -> pd.Series:
    given: dict[str, Any] = {
        size: degrees(amount, "undercut", 0, _LOOSEST[size])
        if size == "undercut"
        else 1000 * metres(amount, f"The tolerance of {size}")
        for size, amount in section(within, "within", SIZES).items()
    }
    for size, amount in given.items():
        unit = "degrees" if size == "undercut" else "mm (a bare number is metres)"
        number(amount, f"The tolerance of {size} in {unit}", 0, _LOOSEST[size])
    return pd.Series(_USUALLY_WITHIN | given, dtype=float)


def _figures(table: Table, player: Player, seed: int) -> pd.Series:
    """The millimetres that each kind of pocket accepts, and each standard shot's per cent."""
    accepted = {jaws: mean_accepted(table, jaws) for jaws in {p.jaws for p in table.pockets}}
    widths = {
        row: 1000 * np.mean([accepted[p.jaws] for p in table.pockets if p.jaws.kind == kind])
        for kind, row in ACCEPTS.items()
    }
    return pd.concat([pd.Series(widths), 100 * pd.Series(standard_chances(table, player, seed))])


def _recut(table: Table, size: str, change: float) -> tuple[float, Table]:
    """Add `change` to one size of every pocket, and return it and the new table.

    Returns 0 and the old table if such pockets cannot be built.
    """

    def changed(jaws: Jaws) -> Jaws:
        if size == "undercut":
            return replace(jaws, undercut=min(jaws.undercut, ON_THE_NOSE) + change)
        sizes: dict[str, Any] = {size: getattr(jaws, size) + change / 1000}
        if size == "width":
            return replace(jaws, **sizes)
        # The jaws stay where they are at the throat, so the width at the fall may change.
        return recut(jaws, f"{jaws.throat_width:.9f} m at the throat", **sizes)

    try:
        odd = tuple((name, changed(jaws)) for name, jaws in table.odd_pockets)
        corner, middle = changed(table.corner), changed(table.middle)
        return change, replace(table, corner=corner, middle=middle, odd_pockets=odd)
    except SnookerError:
        return 0.0, table
