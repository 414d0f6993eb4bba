"""Sliders that reshape the pockets, with plots of their outline and of the margin for a pot."""

import html
from typing import Any

import ipywidgets as widgets
import pandas as pd

from snookerlab.analysis.equipment.acceptance import window_curves
from snookerlab.common.errors import SnookerError
from snookerlab.common.text import capital
from snookerlab.common.units import INCH
from snookerlab.model.jaws import KINDS, LIMITS, MOST_UNDERCUT, SIZE_WORDS, SIZES, Jaws
from snookerlab.model.names import POCKETS
from snookerlab.model.table import Table, as_table
from snookerlab.plot import pages
from snookerlab.plot.jaws import cut_name, draw_jaws_and_windows
from snookerlab.widgets.controls import with_a_still

_UNITS = {"mm": (0.001, 1), "inches": (INCH, 2)}  # its length in metres, and the decimals shown
_LABELS = SIZE_WORDS | {"width": "width at the fall"}


class JawLab(widgets.VBox):
    """Sliders to recut a table's pockets, with the outline and its window redrawn as they move.

    Choose the corners, the middles or one pocket, and set its width, jaw radius, fall and undercut,
    in millimetres or inches. Reset goes back to the table as it was given.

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
        choices = [(capital(cut_name(cut)), cut) for cut in (*KINDS, *POCKETS)]
        self._pocket = widgets.Dropdown(options=choices, layout={"width": "170px"})
        self._unit = widgets.Dropdown(options=list(_UNITS), layout={"width": "90px"})
        self._reset = widgets.Button(description="Reset", layout={"width": "70px"})
        self._labels = {size: widgets.Label() for size in SIZES}
        self._sliders = {
            size: widgets.FloatSlider(continuous_update=False, layout={"width": "98%"})
            for size in SIZES
        }
        self._message = widgets.HTML()
        self._picture = widgets.Image(format="png", layout={"max_width": "100%", "width": "860px"})
        # Each label stands over its slider, which would be left no room beside it on a phone.
        room, wrapping = {"flex": "1 1 270px", "min_width": "240px"}, {"flex_flow": "row wrap"}
        rows = [widgets.VBox([self._labels[s], self._sliders[s]], layout=room) for s in SIZES]
        choosing = widgets.HBox([self._pocket, self._unit, self._reset], layout=wrapping)
        sizes = widgets.HBox(rows, layout=wrapping)
        super().__init__([choosing, sizes, self._message, self._picture])
        for menu in (self._pocket, self._unit):
            menu.observe(lambda _: self._set_the_sliders(), "value")
        for slider in self._sliders.values():
            slider.observe(self._recut, "value")
        self._reset.on_click(lambda _: self._start_again())
        self._start_again()

    @property
    def table(self) -> Table:
        """The table with the sliders' pocket sizes, or with the last sizes that were valid."""
        return self._table

    def _start_again(self) -> None:
        self._table = self._original
        self._set_the_sliders()
        self._redraw()

    def _jaws(self) -> Jaws:
        cut = self._pocket.value
        if cut in KINDS:
            return getattr(self._table, cut)
        return self._table.pockets[POCKETS.index(cut)].jaws

    def _set_the_sliders(self) -> None:
        self._listening = False
        for size, slider in self._sliders.items():
            is_an_angle = size == "undercut"
            unit, decimals = (1, 0) if is_an_angle else _UNITS[self._unit.value]
            low, high = LIMITS.get(size, (0, MOST_UNDERCUT))
            with slider.hold_trait_notifications():
                slider.min, slider.max = round(low / unit, decimals), round(high / unit, decimals)
                slider.step, slider.readout_format = 10**-decimals, f".{decimals}f"
                slider.value = getattr(self._jaws(), size) / unit
            unit_name = "degrees" if is_an_angle else self._unit.value
            self._labels[size].value = f"{_LABELS[size]}, {unit_name}"
        self._shown = {size: slider.value for size, slider in self._sliders.items()}
        self._message.value, self._listening = html.escape(self._table.words), True

    def _recut(self, _: Any) -> None:
        if not self._listening:
            return
        # Only sliders that have moved count, so that a pocket cut on its own keeps its other sizes.
        unit, cut = _UNITS[self._unit.value][0], self._pocket.value
        now = {size: slider.value for size, slider in self._sliders.items()}
        sizes: dict[str, Any] = {
            size: value if size == "undercut" else round(value * unit, 7)
            for size, value in now.items()
            if value != self._shown[size]
        }
        name = f"recut {self._original.name[:70]}"
        try:
            if cut in KINDS:
                named = {cut if s == "width" else f"{cut}_{s}": value for s, value in sizes.items()}
                self._table = self._table.with_pockets(**named, name=name)
            else:
                self._table = self._table.with_pocket(cut, **sizes, name=name)
        except SnookerError as error:
            refusal = html.escape(str(error))
            self._message.value = f'<div role="alert" style="color: #d1495b">{refusal}</div>'
        else:
            self._shown = now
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
