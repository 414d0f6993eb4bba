"""The table editor, with a cue."""

from __future__ import annotations

from snookerlab.model.position import Position
from snookerlab.model.shot import Shot, as_shot
from snookerlab.physics.result import Result, simulate
from snookerlab.players.player import Player, as_player
from snookerlab.rules.frame import Frame
from snookerlab.screens.shot_lab import LabScreen
from snookerlab.vision.reading import Reading
from snookerlab.widgets.editor import TableEditor, first_table


class ShotLab(TableEditor):
    """Set up a position, aim, and watch the odds change.

    `position`, `shot` and `player` read and write from Python.

    Parameters
    ----------
    position : Position, Frame or Reading, optional
        The balls to start with; the opening position by default. A frame brings its rules, score
        and ball on, and a reading its picture.
    shot : Shot, optional
        The stroke to line up. By default it is the easiest pot, if there is one, and stays aimed as
        the balls move.
    player : Player or str, optional
        A Player or a preset's name, "club" by default.
    title : str, optional
        A heading over the table; none by default.

    Attributes
    ----------
    position : Position
        The balls as they now lie. `observe(handler, "position")` follows it.

    Examples
    --------
    >>> lab = sl.ShotLab(sl.set_up("three-quarter-ball black, high"))
    >>> lab.result.potted["black"]
    'top_right'
    >>> lab.close()
    """

    _screen: LabScreen

    def __init__(
        self,
        position: Position | Frame | Reading | None = None,
        *,
        shot: Shot | None = None,
        player: Player | str | None = None,
        title: str = "",
    ) -> None:
        shot = None if shot is None else as_shot(shot)
        self._carry(LabScreen(first_table(position), shot, as_player(player)), position, title)

    @property
    def shot(self) -> Shot:
        """The stroke lined up. Setting it stops the cue from following a pot."""
        return self._screen.shot

    @shot.setter
    def shot(self, shot: Shot) -> None:
        self._screen.set_shot(as_shot(shot))

    @property
    def player(self) -> Player:
        """Whose odds are shown. Set it to a Player or a preset's name."""
        return self._screen.player

    @player.setter
    def player(self, player: Player | str) -> None:
        self._screen.set_player(as_player(player))

    @property
    def result(self) -> Result:
        """What the shot does when played without error."""
        return simulate(self.position, self.shot)
