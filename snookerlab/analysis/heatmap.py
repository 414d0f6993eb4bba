"""What every map over the cloth shares: its grid of cells."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from snookerlab.common.checks import number
from snookerlab.common.display import Shown, freeze, long_form
from snookerlab.common.geometry import Floats, Point
from snookerlab.common.units import Length, metres
from snookerlab.model.position import Position
from snookerlab.model.table import Table
from snookerlab.players.player import Player, player_words

USUAL_CELL = 0.05


@dataclass(frozen=True, eq=False, repr=False)
class Heatmap(Shown):
    """`chance[y, x]` for the cell centred at each `x` and `y`."""

    position: Position
    player: Player
    x: Floats
    y: Floats
    chance: Floats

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
        return f"for {player_words(self.player)} on the {self.position.table.name} table"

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
    """x, y and the (y, x, 2) centres of cells at most `cell` wide, tiling where a ball can lie."""
    size = number(metres(cell, "cell"), "cell in metres", 0.01, 0.5)
    x, y = (_centres(span, table.ball_radius, size) for span in (table.width, table.length))
    return x, y, np.stack(np.meshgrid(x, y), axis=-1)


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
