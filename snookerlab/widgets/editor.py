"""A table on which to drag the balls."""

from typing import Any

import traitlets

from snookerlab.common.display import Shown
from snookerlab.model.position import Position, as_position
from snookerlab.screens.editor import EditorScreen
from snookerlab.screens.messages import Message
from snookerlab.vision.reading import Reading
from snookerlab.widgets.base import ScreenWidget


def first_table(given: Any) -> Any:
    if isinstance(given, Reading):
        return given.position
    return Position.opening() if given is None else given


class TableEditor(ScreenWidget):
    """A table on which to drag, add and remove balls.

    Parameters
    ----------
    position : Position or Reading, optional
        The balls to start with; the opening position by default. A reading brings its picture.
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

    position: Position = traitlets.Any()
    _screen: EditorScreen

    def __init__(self, position: Position | Reading | None = None, *, title: str = "") -> None:
        self._carry(EditorScreen(as_position(first_table(position))), position, title)

    def _carry(self, screen: EditorScreen, given: object, title: str) -> None:
        if isinstance(given, Reading):
            screen.trace(given)
        super().__init__(screen, title)
        self.position = screen.position

    @traitlets.validate("position")
    def _checked(self, proposal: Any) -> Position:
        return as_position(proposal.value)

    @traitlets.observe("position")
    def _position_set(self, change: Any) -> None:
        if change.new != self._screen.position:
            self._screen.show(change.new)

    def _tell(self, message: Message) -> None:
        super()._tell(message)
        try:
            self.position = self._screen.position
        except Exception as error:  # from a user's observer; Jupyter would hide it in its log
            self._screen.report(error)

    def _still(self) -> Shown:
        still: Shown = self._screen.still()
        return still
