"""A table on which to play a game."""

from __future__ import annotations

from snookerlab.common import files
from snookerlab.common.display import Shown
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.play.game import Game
from snookerlab.screens.game_table import GameScreen
from snookerlab.widgets.base import ScreenWidget, kept_in


class GameTable(ScreenWidget):
    """A table on which to play the computer, a person at this screen, or a friend by code.

    Parameters
    ----------
    game : Game, optional
        The game to start with; by default `Game.start()`, against the normal computer.
    title : str, optional
        A heading over the table; none by default.
    keep : str or path-like, optional
        A file in which the game is saved after every move. If it is there already, that game is
        taken up in place of `game`, so running the cell again loses nothing.

    Examples
    --------
    >>> table = sl.GameTable(sl.Game.start("person", reds=6))
    >>> table.game.frame.reds
    6
    >>> table.close()
    """

    _screen: GameScreen

    def __init__(
        self, game: Game | None = None, *, title: str = "", keep: files.FilePath | None = None
    ) -> None:
        game, path = Game.start() if game is None else _checked(game), kept_in(keep)
        super().__init__(
            GameScreen(Game.load(path) if path and path.exists() else game, path), title
        )

    @property
    def game(self) -> Game:
        """The game as it now stands. Set it to take up another."""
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
