"""A table's pockets, measured."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from snookerlab.common.display import Shown
from snookerlab.common.units import mm
from snookerlab.model.jaws import Jaws
from snookerlab.model.table import Table, as_table


def gaps(jaws: Jaws) -> dict[str, tuple[float, float]]:
    """For each named place in a pocket, its distance along the pocket's axis and the gap there."""
    turns = {
        "where the curves start": 0.0,
        "at the fall": jaws.crossing_turn,
        "at the throat": jaws.axis,
    }
    return {name: (jaws.across(turn)[0], 2 * jaws.across(turn)[1]) for name, turn in turns.items()}


@dataclass(frozen=True, eq=False, repr=False)
class PocketSizes(Shown):
    """A dimensioned drawing of a table's corner and middle pockets, from `pocket_sizes`.

    Attributes
    ----------
    table : Table
        The table drawn.

    Examples
    --------
    >>> list(sl.pocket_sizes("tight").to_dataframe())
    ['corner', 'middle']
    """

    table: Table

    def _sentences(self) -> Sequence[str]:
        table = self.table
        return (
            f"On the {table.name} table the corners are {mm(table.corner.width)} and the middles "
            f"{mm(table.middle.width)}, measured where the jaws cross the fall.",
            "Widths that are quoted without saying where cannot be compared.",
        )

    def to_dataframe(self) -> pd.DataFrame:
        """The pockets' sizes, in metres.

        Returns
        -------
        DataFrame
            A column for the corner and one for the middle. The rows are the gap where the curves
            start, at the fall and at the throat, the jaw radius, and the fall.
        """
        return pd.DataFrame(
            {
                jaws.kind: {f"gap {name}": gap for name, (_, gap) in gaps(jaws).items()}
                | {"jaw radius": jaws.radius, "fall": jaws.fall}
                for jaws in (self.table.corner, self.table.middle)
            }
        )


def pocket_sizes(table: Table | str | None = None) -> PocketSizes:
    """The pockets drawn with their widths, and where each is measured.

    Parameters
    ----------
    table : Table or str, optional
        A Table or a preset's name, "match" by default.

    Returns
    -------
    PocketSizes
        The drawing, with the figures in `to_dataframe`.

    Examples
    --------
    >>> sizes = sl.pocket_sizes(sl.my_table(corner="86 mm")).to_dataframe()
    >>> print(round(sizes.loc["gap at the fall", "corner"], 3))
    0.086
    """
    return PocketSizes(as_table(table))
