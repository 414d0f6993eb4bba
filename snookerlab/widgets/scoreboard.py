"""A scoreboard for a real table."""

from __future__ import annotations

from snookerlab.common.display import Shown
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.rules.match import Match
from snookerlab.screens.scoreboard import MATCH, ScoreScreen, usual_match
from snookerlab.widgets.base import ScreenWidget
from snookerlab.widgets.keeping import Keep, kept_as_asked


class Scoreboard(ScreenWidget):
    """Big buttons for scoring a match at a real table, with each player's figures.

    Parameters
    ----------
    match : Match, optional
        The match to score; by default a frame of WPBSA snooker between Home and Away.
    title : str, optional
        A heading over the board; none by default.
    keep : str, path-like or False, optional
        A file in which the match is saved after every entry. If it is there already, that match
        is taken up in place of `match`, so running the cell again loses nothing. Starting another
        moves the last aside, to a name with the date. By default each match that is scored gets a
        file in the folder "matches"; with False, nothing is saved.

    Examples
    --------
    >>> board = sl.Scoreboard(sl.Match.start(handicap=(0, 14)))
    >>> board.match.frame.scores
    (0, 14)
    """

    _screen: ScoreScreen

    def __init__(self, match: Match | None = None, *, title: str = "", keep: Keep = None) -> None:
        given = usual_match() if match is None else _checked(match)
        super().__init__(ScoreScreen(*kept_as_asked(MATCH, given, keep)), title)

    @property
    def match(self) -> Match:
        """The match as it now stands. Assign a Match to score that one instead."""
        return self._screen.match

    @match.setter
    def match(self, match: Match) -> None:
        self._screen.take_up(_checked(match))

    def _still(self) -> Shown:
        return self.match


def _checked(match: object) -> Match:
    if not isinstance(match, Match):
        raise SnookerError(f'Expected a Match, as from Match.start("wpbsa"), not {quoted(match)}.')
    return match
