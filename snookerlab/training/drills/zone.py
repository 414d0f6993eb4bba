"""The part of the cloth in which a task's white must stop."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from snookerlab.common.geometry import Floats, Point
from snookerlab.model.table import Table

# metres across and along the table of the sheet of paper on which the white must stop
A4 = (0.21, 0.297)


class Zone(NamedTuple):
    """The rectangle in which a task's white must stop, judged by its centre.

    Attributes
    ----------
    left : float
        Its least x, in metres from the left cushion.
    low : float
        Its least y, in metres from the baulk cushion.
    right : float
        Its greatest x.
    high : float
        Its greatest y.

    Examples
    --------
    >>> sl.Zone.sheet_at((1.0, 2.0))
    Zone(left=0.895, low=1.8515, right=1.105, high=2.1485)
    """

    left: Any
    low: Any
    right: Any
    high: Any

    @staticmethod
    def sheet_at(centre: Any) -> Zone:
        """The zone of an A4 sheet lying along the table.

        Parameters
        ----------
        centre : array_like
            The middle of the sheet as (x, y) in metres, or an array of such places.

        Returns
        -------
        Zone
            210 mm across and 297 mm along. For an array of places, its edges are arrays.
        """
        corners = np.round([np.subtract(centre, np.divide(A4, 2)), centre + np.divide(A4, 2)], 6)
        low, high = (
            np.moveaxis(corner, -1, 0) if corner.ndim > 1 else corner.tolist() for corner in corners
        )
        return Zone(*low, *high)

    @property
    def centre(self) -> Point:
        """Its middle, as (x, y) in metres."""
        return (self.left + self.right) / 2, (self.low + self.high) / 2

    def worth(self, finals: Floats) -> Floats:
        """Whether each of many strokes stops the white in the zone.

        Parameters
        ----------
        finals : ndarray
            [..., ball, 2]: where the balls stop, in metres, with the white first, as in
            `Batch.final`.

        Returns
        -------
        ndarray
            1.0 where it does, and 0.0 where it does not.
        """
        x, y = finals[..., 0, 0], finals[..., 0, 1]
        return ((self.left <= x) & (x <= self.right) & (self.low <= y) & (y <= self.high)) * 1.0

    def is_a_band(self, table: Table) -> bool:
        """Whether it runs the whole width of a table, as the zone of a safety does.

        Parameters
        ----------
        table : Table
            The table that it lies on.

        Returns
        -------
        bool
            False for a sheet.
        """
        return self.right - self.left >= table.width - 1e-6
