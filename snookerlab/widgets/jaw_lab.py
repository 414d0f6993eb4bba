"""Sliders that reshape the pockets, with plots of their outline and of the margin for a pot."""

import html
from typing import Any

import ipywidgets as widgets
import pandas as pd

from snookerlab.analysis.equipment.compare_tables import window_curves
from snookerlab.common.errors import SnookerError
from snookerlab.model.jaws import LIMITS
from snookerlab.model.table import Table, as_table
from snookerlab.plot import pages
from snookerlab.plot.jaws import draw_jaws_and_windows
from snookerlab.widgets.controls import with_a_still

_LABELS = {"width": "width", "radius": "jaw radius", "fall": "fall"}


class JawLab(widgets.VBox):
    """Sliders to recut a table's pockets, with the outline and its window redrawn as they move.

    Corners and middles each have a width, a jaw radius and a fall, in millimetres.

    Parameters
    ----------
    table : Table or str, optional
        A Table or a preset's name, "match" by default.

    Examples
    --------
    >>> sl.JawLab("tight").table.name
    'tight'
    """

    def __init__(self, table: Table | str | None = None) -> None:
        self._original = self._table = as_table(table)
        self._original_windows = window_curves(self._original)
        self._sliders = {
            (kind, size): self._slider(kind, size)
            for kind in ("corner", "middle")
            for size in LIMITS
        }
        self._message = widgets.HTML()
        self._picture = widgets.Image(format="png", layout={"max_width": "100%", "width": "860px"})
        # Each label stands over its slider, which would be left no room beside it on a phone.
        rows = [
            widgets.VBox(
                [widgets.Label(f"{kind} {_LABELS[size]}, mm"), slider],
                layout={"flex": "1 1 270px", "min_width": "240px"},
            )
            for (kind, size), slider in self._sliders.items()
        ]
        controls = widgets.HBox(rows, layout={"flex_flow": "row wrap"})
        super().__init__([controls, self._message, self._picture])
        self._redraw()

    @property
    def table(self) -> Table:
        """The table with the sliders' pocket sizes, or with the last sizes that were valid."""
        return self._table

    def _slider(self, kind: str, size: str) -> widgets.FloatSlider:
        value = 1000 * getattr(getattr(self._original, kind), size)
        low, high = (1000 * limit for limit in LIMITS[size])
        slider = widgets.FloatSlider(
            value,
            min=min(low, value),
            max=max(high, value),
            step=0.1,
            readout_format=".1f",
            continuous_update=False,
            layout={"width": "98%"},
        )
        slider.observe(self._recut, "value")
        return slider

    def _recut(self, _: Any) -> None:
        sizes: dict[str, Any] = {
            kind if size == "width" else f"{kind}_{size}": round(slider.value / 1000, 7)
            for (kind, size), slider in self._sliders.items()
        }
        try:
            self._table = self._original.with_pockets(
                **sizes, name=f"recut {self._original.name[:70]}"
            )
        except SnookerError as error:
            refusal = html.escape(str(error))
            self._message.value = f'<div role="alert" style="color: #d1495b">{refusal}</div>'
        else:
            self._redraw()

    def _redraw(self) -> None:
        tables, windows = [self._original], self._original_windows
        if self._table is not self._original:
            tables, windows = (
                [*tables, self._table],
                pd.concat([windows, window_curves(self._table)]),
            )
        self._message.value = html.escape(self._table.words)
        self._picture.value = pages.figure_png(
            lambda figure: draw_jaws_and_windows(tables, windows, figure), (9, 6)
        )

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return with_a_still(self, self._picture.value, self._table.words)
