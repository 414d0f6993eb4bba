"""A table on which to drag the balls."""

from collections import deque
from pathlib import Path
from typing import Any

import traitlets

from snookerlab.common import files
from snookerlab.common.display import Shown
from snookerlab.common.errors import errors_named_after
from snookerlab.model.names import COLOURS
from snookerlab.model.position import Position, as_position, position_file, position_from_text
from snookerlab.plot import pages
from snookerlab.rules.rule_sets import SINUCA
from snookerlab.rules.spotting import rack, with_white_in_hand
from snookerlab.screens.messages import table_message
from snookerlab.screens.scripts import script
from snookerlab.training.routines import Routine, routines
from snookerlab.widgets.base import TableWidget

_UNDO_STEPS = 200
_RACKS = {"15 reds": 15, "10 reds": 10, "6 reds": 6}


class TableEditor(TableWidget):
    """A table on which to drag, add and remove balls.

    Parameters
    ----------
    position : Position, optional
        The balls to start with; the opening position by default.
    title : str, optional
        A heading over the table; none by default.

    Attributes
    ----------
    position : Position
        The balls as they now lie. It reads and writes from Python, and `observe(handler,
        "position")` follows it.

    Examples
    --------
    >>> editor = sl.TableEditor(sl.set_up("half-ball blue, high"), title="Last night's blue")
    >>> editor.position = editor.position.with_balls(pink="spot")
    >>> sorted(editor.position)
    ['blue', 'pink', 'white']
    """

    _esm = script("dom", "placing", "cloth", "editing", "editor")

    position: Position = traitlets.Any()
    # All that the browser can change, in one trait so that it never arrives half updated.
    _scene = traitlets.Dict().tag(sync=True)
    _starts = traitlets.Dict().tag(sync=True)
    _code = traitlets.Unicode().tag(sync=True)

    def __init__(self, position: Position | None = None, *, title: str = "") -> None:
        super().__init__(title=title)
        self._settled: deque[Position] = deque(maxlen=_UNDO_STEPS)
        self._starts = {
            "Rack": [*_RACKS, "Sinuca", "Colours only", "White only"],
            "Routine": list(routines()),
        }
        self.position = Position.opening() if position is None else position

    @traitlets.validate("position")
    def _checked(self, proposal: Any) -> Position:
        return as_position(proposal.value)

    @traitlets.observe("position")
    def _position_changed(self, change: Any) -> None:
        position = change.new
        with self.hold_sync():
            if change.old is None or change.old.table != position.table:
                self._table = table_message(position.table)
            if _places(position) != self._scene.get("balls"):
                self._scene = self._scene | {"balls": _places(position), "dragging": False}
            elif change.old is not None and change.old.table != position.table:
                self._scene_changed(None)

    @traitlets.observe("_scene")
    def _scene_changed(self, _: Any) -> None:
        with self._showing_errors():
            if self._scene["balls"] != _places(self.position):
                self.position = Position(self._scene["balls"], self.position.table)
            if not self._scene["dragging"] and self.position not in list(self._settled)[-1:]:
                self._settled.append(self.position)
            self._answer()
        if self._settled:
            self._code = self._settled[-1].code  # last, so as not to hold up the paths

    def _answer(self) -> None:
        """Whatever follows from a new scene."""

    def _still(self) -> Shown:
        return self.position

    def _do_undo(self) -> None:
        if len(self._settled) < 2:
            self._status = {"text": "There is nothing to undo."}
            return
        self._settled.pop()
        self.position = self._settled[-1]

    def _do_place(self, ball: str, text: str) -> None:
        """A typed place: words, or x and y, which are millimetres unless they say otherwise."""
        parts = [part.strip() for part in text.split(";" if ";" in text else ",")]
        place: Any = text
        if len(parts) == 2 and not any(
            word in text.lower() for word in ("the ", "with", "cushion")
        ):
            parts = [part.replace(",", ".") for part in parts]
            place = [f"{part} mm" if part[-1:].isdigit() else part for part in parts]
        self.position = self.position.with_balls(**{ball: place})

    def _do_start(self, name: str) -> None:
        table = self.position.table
        if name in _RACKS:
            self.position = Position.opening(_RACKS[name], table=table)
        elif name == "Sinuca":
            self.position = rack(SINUCA, 1, table)
        elif name in self._starts["Rack"]:
            spotted = dict.fromkeys(COLOURS if name == "Colours only" else (), "spot")
            self.position = with_white_in_hand(Position(spotted, table))
        else:
            routine = Routine.preset(name, table=table)
            self.position = routine.position
            self._status = {"text": routine.words}

    def _do_paste(self, code: str) -> None:
        self.position = Position.from_code(code)

    def _do_load(self, content: bytes, name: str) -> None:
        suffix = Path(name).suffix.lower()
        with errors_named_after(name):
            table = None if suffix == ".toml" else self.position.table
            self.position, easing = position_from_text(files.decoded(content), suffix, table)
        self._status = {"text": easing}

    def _do_save(self) -> None:
        self._download("position.toml", position_file(self.position))

    def _do_export(self) -> None:
        self._download(
            "position.png",
            pages.rendered(self._still(), pages.as_theme("cloth"), "png", pages.PRINT_DPI),
        )


def _places(position: Position) -> dict[str, list[float]]:
    return {ball: list(place) for ball, place in position.items()}
