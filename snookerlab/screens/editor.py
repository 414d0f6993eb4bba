"""A table on which to drag, add and remove balls."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from snookerlab.common.documents import FORMATS
from snookerlab.common.errors import SnookerError, errors_named_after
from snookerlab.common.units import metres, mm
from snookerlab.model.names import COLOURS
from snookerlab.model.position import Position, position_file, position_from_text
from snookerlab.model.table import Table, saved_preset
from snookerlab.plot import pages
from snookerlab.rules.rule_sets import SINUCA
from snookerlab.rules.spotting import rack, with_white_in_hand
from snookerlab.screens.history import History
from snookerlab.screens.kept_screen import Keeping, KeptScreen
from snookerlab.screens.messages import Message, places, table_message
from snookerlab.screens.screen import download, uploaded, uploaded_bytes, with_notice
from snookerlab.screens.tracing import Tracing
from snookerlab.training.routines import Routine, routines
from snookerlab.vision.reading import Reading, picture_of

SINUCA_RACK = "Sinuca"
_RACKS = {"15 reds": 15, "10 reds": 10, "6 reds": 6}
_OTHER_STARTS = (SINUCA_RACK, "Colours only", "White only")


class EditorScreen(KeptScreen):
    NAME = "editor"
    COMMANDS: tuple[str, ...] = (
        *("sync", "move", "place", "start", "undo", "redo", "paste", "load", "save", "export"),
        *("read", "picture", "corners", "turn", "drop_picture"),
    )

    def __init__(self, position: Position, keeping: Keeping | None = None) -> None:
        super().__init__(keeping)
        self.position = position
        self._tracing: Tracing | None = None
        self._guessed: Table | None = None  # the table size inferred from the last photo
        self._history: History[Any] = History(self._moment())
        starts = {"Rack": [*_RACKS, *_OTHER_STARTS], "Routine": list(routines())}
        self.publish(starts=starts, table=table_message(position.table), tracing=None)
        self._draw(False)

    def show(self, position: Position, *, dragging: bool = False) -> None:
        """Move the balls to `position`, as an edit of the current position and not a new one."""
        with self.changing():
            self._set_balls(position)
            self._changed(dragging)

    def _set_balls(self, position: Position) -> None:
        if position.table != self.position.table:
            self.publish(table=table_message(position.table))
            self._trace(None)
        self.position = position

    def _changed(self, dragging: bool = False, run: str | None = None) -> None:
        if not dragging:
            self._history.record(self._moment(), run)
        self._draw(dragging)

    def _draw(self, dragging: bool) -> None:
        self.publish(balls=places(self.position), canRedo=self._history.can_redo)
        if not dragging:
            self.publish(code=self._code())

    def _code(self) -> str:
        return self.position.code

    def _moment(self) -> Any:
        """A snapshot for the undo history: the balls, and any photo shown under them."""
        return self.position, self._tracing

    def _recall(self, moment: Any) -> None:
        self._set_balls(moment[0])
        self._trace(moment[1])
        self._draw(False)

    def _begin(
        self, position: Position, tracing: Tracing | None = None, routine: Routine | str = ""
    ) -> None:
        """Start editing a new position. `routine` is the rack or routine it came from, if any."""
        self._set_balls(position)
        self._trace(tracing)
        self._changed()

    def still(self) -> Any:
        """The object to draw when this screen is exported or shown as a static picture."""
        return self.position

    def do_move(self, ball: str, place: list | None, dragging: bool = False) -> None:
        self.show(self.position.with_balls(**{ball: place}), dragging=dragging)

    def do_place(self, ball: str, text: str) -> None:
        """Move a ball to a typed place: a description in words, or x and y (in mm by default)."""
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

    def do_undo(self) -> None:
        self._recall(self._history.undo())

    def do_redo(self) -> None:
        self._recall(self._history.redo())

    def do_start(self, name: str) -> Message | None:
        table = self.position.table
        if name in _RACKS:
            self._begin(Position.opening(_RACKS[name], table=table), routine=name)
        elif name == SINUCA_RACK:
            self._begin(rack(SINUCA, 1, table), routine=name)
        elif name in _OTHER_STARTS:
            spotted = dict.fromkeys(COLOURS if name == "Colours only" else (), "spot")
            self._begin(with_white_in_hand(Position(spotted, table)), routine=name)
        else:
            routine = Routine.preset(name, table=table)
            self._begin(routine.position, routine=routine)
            return {"note": routine.words}
        return None

    def do_paste(self, code: str) -> None:
        self._begin(Position.from_code(code))

    def do_load(self, name: str, content: str) -> Message:
        suffix = Path(name).suffix.lower()
        with errors_named_after(name):
            text, notice = uploaded(content)
            easing = self._load(text, suffix, None if suffix == ".toml" else self.position.table)
        return with_notice({"note": easing}, notice)

    def _load(self, text: str, suffix: str, table: Table | None) -> str:
        position, easing = position_from_text(text, suffix, table)
        self._begin(position)
        return easing

    def do_save(self) -> Message:
        return download("position.toml", position_file(self.position))

    def do_export(self) -> Message:
        picture = pages.rendered(self.still(), pages.as_theme("cloth"), "png", pages.PRINT_DPI)
        return download("position.png", picture)

    def trace(self, reading: Reading) -> None:
        """Show, under the balls, the photo from which their places were detected."""
        self._trace(Tracing(picture_of(reading), reading.position.table, reading))
        self._history = History(self._moment())

    def _trace(self, tracing: Tracing | None) -> None:
        if tracing is not self._tracing:
            self._tracing = tracing
            self.publish(tracing=tracing and self._version + 1)

    def _traced(self) -> Tracing:
        if not self._tracing:
            raise SnookerError("There is no picture now. Load or paste one.")
        return self._tracing

    def _take_up_reading(self, tracing: Tracing) -> Message:
        """Show the balls detected in a photo.

        Detecting them again in the same photo, with the table's corners moved, counts as an edit of
        the current position and not as a new one.
        """
        assert tracing.reading
        if self._tracing and self._tracing.reading and self._tracing.picture is tracing.picture:
            self._set_balls(tracing.reading.position)
            self._trace(tracing)
            self._changed()
        else:
            self._begin(tracing.reading.position, tracing)
        self._guessed = None if tracing.table else self.position.table
        return {"note": tracing.reading.words}

    def _chosen_table(self) -> Table | None:
        """The table on which to read a picture or film, or None to judge its size afresh."""
        usual = [saved_preset("match", version) for version in FORMATS]
        return None if self.position.table in (*usual, self._guessed) else self.position.table

    def do_read(self, name: str, content: str) -> Message:
        from snookerlab.vision.pictures import opened

        with errors_named_after(name):
            tracing = Tracing(opened(uploaded_bytes(content)), self._chosen_table())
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
        tracing = replace(self._traced(), turned=True)
        corners = [tracing.corners[(n - quarters) % 4] for n in range(4)]
        with errors_named_after("Not turned"):
            return self._take_up_reading(tracing.read(corners))

    def do_drop_picture(self) -> None:
        self._trace(None)
        self._changed()
