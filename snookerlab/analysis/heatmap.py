"""What every map over the cloth shares: its grid of cells."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from scipy import ndimage

from snookerlab.common.checks import number
from snookerlab.common.display import Shown, freeze, long_form
from snookerlab.common.geometry import Floats, Point, distance
from snookerlab.common.units import Length, metres
from snookerlab.model.position import Position
from snookerlab.model.table import Table
from snookerlab.players.player import Player
from snookerlab.shots.stroke_words import for_whom

USUAL_CELL = 0.05
_HIGH_BANDS = ([0.4, 0.6, 0.8, 0.9], [0.35, 0.5, 0.65, 0.8], [0.25, 0.4, 0.55, 0.7])
_FINE = 180  # cells along the table in the high-resolution grid used for pictures and summaries


@dataclass(frozen=True, eq=False, repr=False)
class Heatmap(Shown):
    """A map over the cloth: `chance[y, x]` is for the cell centred at that `x` and `y`."""

    position: Position
    player: Player
    x: Floats
    y: Floats
    _fine: Floats = field(kw_only=True)

    if TYPE_CHECKING:  # `chance` is a field of most subclasses, but a property of FinishMap

        @property
        def chance(self) -> Floats: ...

    def __post_init__(self) -> None:
        freeze(self)

    def at(self, place: Any) -> float:
        """The chance in the cell that holds a place.

        Parameters
        ----------
        place : tuple or str
            (x, y) in metres, or words such as "pink spot".

        Returns
        -------
        float
            That cell of `chance`, which may be NaN.

        Raises
        ------
        SnookerError
            If the place is off the table.
        """
        return float(self.chance[self._cell(place)])

    def _cell(self, place: Any) -> tuple[int, int]:
        x, y = Position({"white": place}, self.position.table)["white"]
        return int(abs(self.y - y).argmin()), int(abs(self.x - x).argmin())

    @property
    def peak(self) -> Point:
        """The centre of the cell with the highest chance, as (x, y) in metres."""
        row, column = np.unravel_index(np.nan_to_num(self.chance).argmax(), self.chance.shape)
        return float(self.x[column]), float(self.y[row])

    @property
    def _for_whom(self) -> str:
        return for_whom(self.player, self.position.table)

    @property
    def shading(self) -> Floats:
        """The smoothed values that the picture shades, as [y, x] at a fixed high resolution."""
        return self._fine

    @property
    def overlays(self) -> dict[str, Floats]:
        """Anything else that the picture shows, by name, on the same grid as `shading`."""
        return {}

    @property
    def bands(self) -> dict[float, str]:
        """The contour levels at which the picture's shading steps up, lowest first, with labels."""
        return {level: f"{level:.0%}" for level in band_levels(self._fine.max())}

    def _layers(self) -> dict[str, Any]:
        return {}

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each cell.

        Returns
        -------
        DataFrame
            y and x in metres, chance, and a column for each other layer of the map.
        """
        return long_form({"y": self.y}, {"x": self.x}, chance=self.chance, **self._layers())


def cells(table: Table, cell: Length) -> tuple[Floats, Floats, Floats]:
    """Divide the cloth into cells at most `cell` wide; return their x, y and (y, x, 2) centres."""
    return _grid(table, number(metres(cell, "cell"), "cell in metres", 0.01, 0.5))


def fine_cells(table: Table) -> tuple[Floats, Floats, Floats]:
    return _grid(table, table.length / _FINE)


def _grid(table: Table, size: float) -> tuple[Floats, Floats, Floats]:
    x, y = (_centres(span, table.ball_radius, size) for span in (table.width, table.length))
    return x, y, np.stack(np.meshgrid(x, y), axis=-1)


def smoothed(values: Any, cells: float = 1.0) -> Floats:
    """Apply a Gaussian blur `cells` wide. A NaN, where a ball lies, is filled from around it."""
    known = ~np.isnan(values)
    total, weight = (
        ndimage.gaussian_filter(part, cells, mode="nearest")
        for part in (np.nan_to_num(values), known * 1.0)
    )
    return total / np.maximum(weight, 1e-9)


def band_levels(most: float) -> list[float]:
    """Choose round-number contour levels, far enough below the peak `most` to avoid its noise."""
    step = next((step for step in (0.1, 0.05, 0.02) if most > 3.2 * step), 0.01)
    usual = [round(step * n, 2) for n in range(1, 7) if step * n < 0.94 * most][-4:]
    return next((levels for levels in _HIGH_BANDS if levels[-1] < 0.94 * most), usual)


def _centres(span: float, radius: float, size: float) -> Floats:
    edges = np.linspace(radius, span - radius, math.ceil((span - 2 * radius) / size) + 1)
    return (edges[1:] + edges[:-1]) / 2


def cell_of(x: Floats, y: Floats, places: Floats) -> Any:
    """The flat index of the cell nearest each place."""
    column, row = (
        np.clip(np.rint((places[..., n] - axis[0]) / (axis[1] - axis[0])), 0, len(axis) - 1)
        for n, axis in enumerate((x, y))
    )
    return (row * len(x) + column).astype(int)


def ranked_density(table: Table, stops: Floats) -> Floats:
    """For each small cell of the cloth, the share of `stops` that lie where stops are no denser.

    So the contour at 0.1 encloses the densest 90% of the white's stopping places.
    """
    x, y, centres = fine_cells(table)
    if not len(stops):
        return np.zeros(centres.shape[:2])
    at = cell_of(x, y, stops)
    counts = np.bincount(at, minlength=len(x) * len(y)).reshape(centres.shape[:2])
    spread = np.median(distance(np.median(stops, axis=0), stops)) / (y[1] - y[0])
    density = smoothed(counts * 1.0, float(np.clip(0.9 * spread / len(stops) ** (1 / 6), 0.8, 5)))
    return np.searchsorted(np.sort(density.flat[at]), density, "right") / len(stops)
