"""A table's pockets, measured."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from snookerlab.common import files
from snookerlab.common.display import Shown
from snookerlab.common.text import capital
from snookerlab.common.units import mm
from snookerlab.model.cuts import cuts_of
from snookerlab.model.names import the_pocket
from snookerlab.model.pocket_widths import PLACES, gap
from snookerlab.model.table import Table, as_table


@dataclass(frozen=True, eq=False, repr=False)
class PocketSizes(Shown):
    """A dimensioned drawing of a table's pockets, from `pocket_sizes`.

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
            *(
                f"{capital(the_pocket(name))} is cut on its own, to {mm(jaws.width)}."
                for name, jaws in table.odd_pockets
            ),
            "Widths that are quoted without saying where cannot be compared.",
        )

    def to_dataframe(self) -> pd.DataFrame:
        """The pockets' sizes, in metres.

        Returns
        -------
        DataFrame
            A column for the corner, one for the middle, and one for each pocket that is cut on its
            own. The rows are the gap where the curves start, at the fall and at the throat, the jaw
            radius, the fall, and the undercut in degrees.
        """
        return pd.DataFrame(
            {
                cut: {f"gap {place}": gap(jaws, place)[1] for place in PLACES}
                | {"jaw radius": jaws.radius, "fall": jaws.fall, "undercut": jaws.undercut}
                for cut, jaws in cuts_of(self.table).items()
            }
        )

    def templates(self, path: files.FilePath, *, paper: str = "A4") -> None:
        """Write a full-size drawing of each shape of pocket, to cut out and lay in it.

        Each page has rulers to check the printer, and a section through the jaw.

        Parameters
        ----------
        path : str or path-like
            It must end in .pdf. A file already there is replaced.
        paper : {"A4", "Letter"}, default "A4"
            The size of the pages. Print them at actual size.

        Raises
        ------
        SnookerError
            If the file cannot be written.

        Examples
        --------
        >>> sl.pocket_sizes("tight").templates("pockets.pdf")
        """
        from snookerlab.plot import templates

        templates.write_templates(self.table, path, paper)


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
