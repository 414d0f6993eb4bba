"""Controls for a drill's focus and level, with its sheet redrawn as they change."""

import html
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from snookerlab.common.errors import SnookerError
from snookerlab.common.progress import silently
from snookerlab.common.text import file_stem
from snookerlab.model.table import Table, as_table
from snookerlab.players.player import Player, as_player
from snookerlab.players.presets import PRESETS
from snookerlab.plot import sheets
from snookerlab.training.drills.drill import Drill
from snookerlab.training.drills.focus import FOCUSES, focus_name
from snookerlab.training.drills.generator import generate_drill
from snookerlab.widgets.controls import Downloads, with_a_still

_NARROW: dict[str, Any] = {"layout": {"width": "300px", "max_width": "95%"}}


class DrillLab(widgets.VBox):
    """Controls for a drill's focus, level and length, with its sheet redrawn as they change.

    Save PDF downloads the sheet, and writes it and the drill's file beside the notebook.

    Parameters
    ----------
    focus : str, optional
        The focus to start with: any that `generate_drill` takes.
    player : Player or str, optional
        A Player or a preset's name, "club" by default.
    table : Table or str, optional
        A Table or a preset's name, "match" by default.

    Examples
    --------
    >>> lab = sl.DrillLab("black")
    >>> lab.drill.focus
    'black'
    """

    def __init__(
        self,
        focus: str = "black",
        *,
        player: Player | str | None = None,
        table: Table | str | None = None,
    ) -> None:
        player, self._table, self._seed = as_player(player), as_table(table), 1
        players = {name: Player.preset(name) for name in PRESETS}
        players[player.name + ("′" if players.get(player.name, player) != player else "")] = player
        slider = {"continuous_update": False, **_NARROW}
        self._controls = {
            "focus": widgets.Dropdown(
                options=list(FOCUSES), value=focus_name(focus), description="Focus", **_NARROW
            ),
            "player": widgets.Dropdown(
                options=list(players.items()), value=player, description="Level", **_NARROW
            ),
            "success": widgets.IntSlider(60, min=20, max=90, description="Success, %", **slider),
            "minutes": widgets.IntSlider(
                20, min=5, max=60, step=5, description="Minutes", **slider
            ),
            "ladder": widgets.Checkbox(
                description="As a ladder", indent=False, layout={"width": "110px"}
            ),
        }
        for control in self._controls.values():
            control.observe(self._generate, "value")
        self._paper = widgets.Dropdown(options=["A4", "Letter"], layout={"width": "80px"})
        buttons = []
        for text, action in {
            "Other tasks": self._another,
            "Mirror": self._mirror,
            "Save PDF": self._save,
        }.items():
            buttons.append(widgets.Button(description=text, layout={"width": "110px"}))
            buttons[-1].on_click(action)
        self._message = widgets.HTML()
        self._picture = widgets.Image(format="png", layout={"max_width": "100%", "width": "860px"})
        bar = widgets.HBox(
            [*self._controls.values(), *buttons, self._paper], layout={"flex_flow": "row wrap"}
        )
        self._downloads = Downloads()
        super().__init__([bar, self._message, self._picture, self._downloads])
        self._generate()

    @property
    def drill(self) -> Drill:
        """The drill on show."""
        return self._drill

    def _say(self, text: object) -> None:
        self._message.value = f'<div role="status">{html.escape(str(text))}</div>'

    def _generate(self, _: Any = None) -> None:
        options = {name: control.value for name, control in self._controls.items()}
        options["success"] /= 100
        self._controls["minutes"].disabled = options["ladder"]
        if options["ladder"]:
            del options["minutes"]
        self._say("Working…")
        try:
            with silently():
                self._show(generate_drill(**options, table=self._table, seed=self._seed))
        except SnookerError as error:
            self._say(error)

    def _show(self, drill: Drill) -> None:
        self._drill, self._picture.value = drill, sheets.preview(drill)
        self._say(drill.words)

    def _another(self, _: Any) -> None:
        self._seed += 1
        self._generate()

    def _mirror(self, _: Any) -> None:
        self._show(self._drill.mirrored())

    def _save(self, _: Any) -> None:
        stem = file_stem(self._drill.name)
        try:
            self._drill.sheet(f"{stem}.pdf", paper=self._paper.value)
            self._drill.save(f"{stem}.toml")
        except (SnookerError, OSError) as error:
            self._say(error)
        else:
            self._downloads.offer(Path(f"{stem}.pdf"))
            self._say(
                f"A copy of {stem}.pdf is beside this notebook, with {stem}.toml for the log."
            )

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return with_a_still(self, self._picture.value, self._drill.words)
