"""The notebook widget for setting up a position, aiming a stroke and seeing its odds."""

from __future__ import annotations

from snookerlab.model.position import Position
from snookerlab.model.shot import Shot, as_shot
from snookerlab.physics.result import Result, simulate
from snookerlab.players.player import Player, as_player
from snookerlab.rules.frame import Frame
from snookerlab.screens.filming import FilmLabScreen, lined_up_as_filmed
from snookerlab.screens.lab_state import POSITION, lab_state_for
from snookerlab.screens.lab_stroke import LinedUp
from snookerlab.video.film import Film, stroke_at
from snookerlab.vision.reading import Reading
from snookerlab.widgets.editor import TableEditor, first_table
from snookerlab.widgets.keeping import Keep, kept_as_asked


class ShotLab(TableEditor):
    """Set up a position, aim, and watch the odds change.

    `position`, `shot` and `player` read and write from Python.

    Parameters
    ----------
    position : Position, Frame, Reading or Film, optional
        The balls to start with; the opening position by default. A frame brings its rules, score
        and ball on, a reading its picture, and a film its strokes to step through.
    shot : Shot, optional
        The stroke to line up. By default it is the easiest pot, if there is one, and stays aimed as
        the balls move.
    player : Player or str, optional
        A Player or a preset's name, "club" by default.
    title : str, optional
        A heading over the table; none by default.
    keep : str, path-like or False, optional
        A file in which the position, score and stroke are saved after every change. If it is there
        already it is taken up in place of those given, so running the cell again loses nothing. By
        default each position that is changed gets a file in the folder "positions"; with False,
        nothing is saved.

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

    _screen: FilmLabScreen

    def __init__(
        self,
        position: Position | Frame | Reading | Film | None = None,
        *,
        shot: Shot | None = None,
        player: Player | str | None = None,
        title: str = "",
        keep: Keep = None,
    ) -> None:
        shot = None if shot is None else as_shot(shot)
        filmed = stroke_at(position, 0) if isinstance(position, Film) else None
        table = first_table(filmed.before if filmed else position)
        given = lab_state_for(table, shot, as_player(player))
        if filmed and not shot:
            given = lined_up_as_filmed(filmed, given)
        state, keeping = kept_as_asked(POSITION, given, keep)
        screen = FilmLabScreen(state, keeping)
        if isinstance(position, Film):
            screen.show_film(position)
        self._carry(screen, position if state is given else None, title)

    @property
    def film(self) -> Film | None:
        """The film that was given, or loaded on the screen."""
        return self._screen.film

    @property
    def shot(self) -> Shot:
        """The stroke lined up. Setting it turns off the automatic re-aiming at a chosen pot."""
        return self._screen.lab.shot

    @shot.setter
    def shot(self, shot: Shot) -> None:
        self._screen.set(stroke=LinedUp(as_shot(shot), self._screen.lab.stroke.pot))

    @property
    def player(self) -> Player:
        """Whose odds are shown. Set it to a Player or a preset's name."""
        return self._screen.lab.player

    @player.setter
    def player(self, player: Player | str) -> None:
        self._screen.set(player=as_player(player))

    @property
    def result(self) -> Result:
        """What the shot does when played without error."""
        return simulate(self.position, self.shot)
