"""A table on which to play a game."""

from __future__ import annotations

from snookerlab.common.display import Shown
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.play.game import Game
from snookerlab.screens.game_table import GAME, GameScreen
from snookerlab.widgets.base import ScreenWidget
from snookerlab.widgets.keeping import Keep, kept_as_asked


class GameTable(ScreenWidget):
    """A table on which to play the computer, a person at this screen, or a friend by code.

    Parameters
    ----------
    game : Game, optional
        The game to start with; by default `Game.start()`, against the normal computer.
    title : str, optional
        A heading over the table; none by default.
    keep : str, path-like or False, optional
        A file in which the game is saved after every move. If it is there already, that game
        is taken up in place of `game`, so running the cell again loses nothing. Starting another
        moves the last aside, to a name with the date. By default each game that is played gets a
        file in the folder "games"; with False, nothing is saved.

    Examples
    --------
    >>> table = sl.GameTable(sl.Game.start("person", reds=6))
    >>> table.game.frame.reds
    6
    >>> table.close()
    """

    _screen: GameScreen

    def __init__(self, game: Game | None = None, *, title: str = "", keep: Keep = None) -> None:
        given = Game.start() if game is None else _checked(game)
        super().__init__(GameScreen(*kept_as_asked(GAME, given, keep)), title)

    @property
    def game(self) -> Game:
        """The game as it now stands. Assign a Game to show that one instead."""
        return self._screen.game

    @game.setter
    def game(self, game: Game) -> None:
        self._screen.take_up(_checked(game))

    def _still(self) -> Shown:
        return self.game


def _checked(game: object) -> Game:
    if not isinstance(game, Game):
        raise SnookerError(f'Expected a Game, as from Game.start("normal"), not {quoted(game)}.')
    return game
