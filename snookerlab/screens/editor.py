"""A table on which to drag, add and remove balls."""

from collections import deque
from pathlib import Path
from typing import Any

from snookerlab.common.errors import SnookerError, errors_named_after
from snookerlab.common.units import metres, mm
from snookerlab.model.names import COLOURS
from snookerlab.model.position import Position, position_file, position_from_text
from snookerlab.model.table import Table
from snookerlab.plot import pages
from snookerlab.rules.rule_sets import SINUCA
from snookerlab.rules.spotting import rack, with_white_in_hand
from snookerlab.screens.messages import Message, places, table_message
from snookerlab.screens.screen import Screen, download, uploaded, uploaded_bytes
from snookerlab.screens.tracing import Tracing
from snookerlab.training.routines import Routine, routines
from snookerlab.vision.reading import Reading

_UNDO_STEPS = 200
_RACKS = {"15 reds": 15, "10 reds": 10, "6 reds": 6}
_OTHER_STARTS = ("Sinuca", "Colours only", "White only")


class EditorScreen(Screen):
    NAME = "editor"
    COMMANDS: tuple[str, ...] = (
        *("sync", "move", "place", "start", "undo", "paste", "load", "save", "export"),
        *("read", "picture", "corners", "turn", "drop_picture"),
    )

    def __init__(self, position: Position, keep: Path | None = None) -> None:
        super().__init__(keep)
        self.position = position
        self._history: deque[Any] = deque(maxlen=_UNDO_STEPS)
        self._tracing: Tracing | None = None
        self._steps = 0  # as the history's length, but counting those that it has forgotten
        self._traced_at = 0  # the step at which the picture came
        self._guessed: Table | None = None  # the table that the last picture suggested
        starts = {"Rack": [*_RACKS, *_OTHER_STARTS], "Routine": list(routines())}
        self.publish(starts=starts, table=table_message(position.table))
        self.show(position)

    def show(self, position: Position, *, dragging: bool = False) -> None:
        with self.changing():
            if not dragging:
                self.store(lambda: position_file(position))
            if position.table != self.position.table:
                self.publish(table=table_message(position.table))
                self._trace(None)
            self.position = position
            self.publish(balls=places(position))
            self._answer(dragging)
            if not dragging:
                self._remember()
                self.publish(code=position.code)

    def _remember(self) -> None:
        if not self._history or self._history[-1] != self._memory():
            self._history.append(self._memory())
            self._steps += 1

    def _take_up(self, position: Position, rules: str = "wpbsa") -> None:
        """A fresh position, which owes nothing to the last."""
        self._begin(position, rules)
        self._trace(None)

    def _begin(self, position: Position, rules: str = "wpbsa") -> None:
        self.show(position)

    def _answer(self, dragging: bool) -> None:
        """Whatever follows from where the balls lie."""

    def _memory(self) -> Any:
        return self.position

    def _recall(self, memory: Any) -> None:
        self.show(memory)

    def still(self) -> Any:
        """A result that shows the screen as a picture."""
        return self.position

    def do_move(self, ball: str, place: list | None, dragging: bool = False) -> None:
        self.show(self.position.with_balls(**{ball: place}), dragging=dragging)

    def do_place(self, ball: str, text: str) -> None:
        """A typed place: words, or x and y, which are millimetres unless they say otherwise."""
        parts = [part.strip() for part in text.split(";" if ";" in text else ",")]
        place: Any = text
        if len(parts) == 2 and not any(
            word in text.lower() for word in ("the ", "with", "cushion")
        ):
            place = [self._typed_length(part.replace(",", ".")) for part in parts]
            table, edge = self.position.table, self.position.table.ball_radius
            if not table.holds(place):
                raise SnookerError(
                    f"That is off the table. Keep x from {mm(edge)} to {mm(table.width - edge)}, "
                    f"and y from {mm(edge)} to {mm(table.length - edge)}."
                )
        self.show(self.position.with_balls(**{ball: place}))

    def _typed_length(self, text: str) -> float:
        try:
            ball = 2 * self.position.table.ball_radius
            return metres(f"{text} mm" if text[-1:].isdigit() else text, "", ball=ball)
        except SnookerError:
            raise SnookerError('Type x and y in mm, as "889, 2000" or "20 in, 6 ft".') from None

    def do_undo(self) -> Message | None:
        if len(self._history) < 2:
            return {"note": "There is nothing to undo."}
        self._history.pop()
        self._steps -= 1
        self._recall(self._history[-1])
        if self._steps < self._traced_at:
            self._trace(None)
        return None

    def do_start(self, name: str) -> Message | None:
        table = self.position.table
        if name in _RACKS:
            self._take_up(Position.opening(_RACKS[name], table=table))
        elif name == "Sinuca":
            self._take_up(rack(SINUCA, 1, table), "sinuca")
        elif name in _OTHER_STARTS:
            spotted = dict.fromkeys(COLOURS if name == "Colours only" else (), "spot")
            self._take_up(with_white_in_hand(Position(spotted, table)))
        else:
            routine = Routine.preset(name, table=table)
            self._take_up(routine.position)
            return {"note": routine.words}
        return None

    def do_paste(self, code: str) -> None:
        self._take_up(Position.from_code(code))

    def do_load(self, name: str, content: str) -> Message:
        suffix = Path(name).suffix.lower()
        with errors_named_after(name):
            table = None if suffix == ".toml" else self.position.table
            position, easing = position_from_text(uploaded(content), suffix, table)
        self._take_up(position)
        return {"note": easing}

    def do_save(self) -> Message:
        return download("position.toml", position_file(self.position))

    def do_export(self) -> Message:
        picture = pages.rendered(self.still(), pages.as_theme("cloth"), "png", pages.PRINT_DPI)
        return download("position.png", picture)

    def trace(self, reading: Reading) -> None:
        """Lay under the balls the picture that they were read from."""
        self._trace(Tracing(reading._picture, reading.position.table, reading))

    def _trace(self, tracing: Tracing | None) -> None:
        self._tracing, self._traced_at = tracing, self._steps
        self.publish(tracing=tracing and self._version + 1)

    def _traced(self) -> Tracing:
        if not self._tracing:
            raise SnookerError("There is no picture now. Load or paste one.")
        return self._tracing

    def _take_up_reading(self, tracing: Tracing) -> Message:
        assert tracing.reading
        self._begin(tracing.reading.position)
        self._trace(tracing)
        self._guessed = None if tracing.table else self.position.table
        return {"note": tracing.reading.words}

    def do_read(self, name: str, content: str) -> Message:
        from snookerlab.vision.pictures import opened

        table = self.position.table
        chosen = table not in (Table.preset("match"), self._guessed)
        with errors_named_after(name):
            tracing = Tracing(opened(uploaded_bytes(content)), table if chosen else None)
        try:
            with errors_named_after(name):
                read = tracing.read()
        except SnookerError as reason:
            self._trace(tracing)
            return {"error": str(reason), "unread": tracing.message()}
        return self._take_up_reading(read)

    def do_picture(self) -> Message:
        return {"picture": self._tracing and self._tracing.message()}

    def do_corners(self, corners: list) -> Message:
        tracing = self._traced()
        with errors_named_after("Not read"):
            return self._take_up_reading(tracing.read(corners))

    def do_turn(self, quarters: int) -> Message:
        tracing = self._traced()._replace(turned=True)
        corners = [tracing.corners[(n - quarters) % 4] for n in range(4)]
        with errors_named_after("Not turned"):
            return self._take_up_reading(tracing.read(corners))

    def do_drop_picture(self) -> None:
        self._trace(None)
