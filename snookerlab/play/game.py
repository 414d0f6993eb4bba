"""A game in progress: the match, and whether a person, friend or computer plays each side."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

import pandas as pd

from snookerlab.common import files
from snookerlab.common.checks import one_of
from snookerlab.common.display import Shown, sentences_of
from snookerlab.common.documents import document, section, write_document
from snookerlab.common.errors import SnookerError, errors_named_after, quoted
from snookerlab.common.workers import AnyExecutor
from snookerlab.model.migration import read_document
from snookerlab.model.shot import Shot
from snookerlab.model.table import Table
from snookerlab.play import visit_codes
from snookerlab.play.computer import Computer
from snookerlab.play.tactics import LEVELS
from snookerlab.players.player import Player, as_player, player_from_data
from snookerlab.rules import record
from snookerlab.rules.frame import Frame
from snookerlab.rules.match import Match, match_from_data, match_to_data
from snookerlab.rules.order_of_play import GivenPlayers
from snookerlab.shots.move import Move, as_move, delivered

HERE, FRIEND = "person", "friend"
SEATS = (*LEVELS, HERE, FRIEND)


@dataclass(frozen=True, repr=False)
class Game(Shown):
    """A match and who sits in each seat, made by `Game.start`, `from_code` or `load`.

    Every call that moves it on returns a new game. `GameTable` plays one in a notebook.

    Attributes
    ----------
    match : Match
        The frames so far.
    seats : (str, str)
        For each side, "person" (at this screen), "friend" (elsewhere) or a computer's level.
    cueing : Player or None
        The errors that people's strokes suffer. With None, they go exactly as aimed.

    Examples
    --------
    >>> game = sl.Game.start("easy").play(sl.Shot(aim=270, speed=0.2))
    >>> game.frame.scores, game.turn
    ((0, 4), 'easy')
    >>> game.undo().turn
    'person'
    """

    match: Match
    seats: tuple[str, str]
    cueing: Player | None = None

    @staticmethod
    def start(
        opponent: str = "normal",
        *,
        rules: str = "club",
        reds: int | None = None,
        table: Table | str | None = None,
        best_of: int = 1,
        players: GivenPlayers | None = None,
        cueing: Player | str | None = None,
        seed: int = 0,
        handicap: Sequence[int] = (0, 0),
    ) -> Game:
        """Begin a game in which you break off.

        Parameters
        ----------
        opponent : {"easy", "normal", "hard", "person", "friend"}, default "normal"
            A computer's level, a person at this screen, or a friend elsewhere who plays by `code`.
        rules : {"club", "wpbsa", "sinuca"}, default "club"
            The rule set (docs/rules.md).
        reds : {6, 10, 15}, optional
            By default 6 under club rules and 15 under WPBSA rules. Sinuca always has 1.
        table : Table or str, optional
            A table or a preset's name. By default "hall" under club rules, "match" under WPBSA
            rules and "sinuca" for Sinuca.
        best_of : int, default 1
            The number of frames: 1 or 3, or under WPBSA rules 1 to 199.
        players : sequence, optional
            Two names or two pairs, yours first, as in `Match.start`. A pair shares a seat. By
            default "Player" meets the computer, or "Home" meets "Away".
        cueing : Player or str, optional
            Errors for people's strokes, or a preset's name. By default there are none.
        seed : int, default 0
            0 or more. It draws everyone's errors, and the lots for a re-spotted black.
        handicap : (int, int), default (0, 0)
            The score at which every frame opens, re-racks included: 0 to 10,000 for each side.

        Returns
        -------
        Game
        """
        opponent = one_of(opponent, SEATS, "opponent")
        usual = ("Player", f"Computer ({opponent})") if opponent in LEVELS else ("Home", "Away")
        match = Match.start(
            rules,
            best_of=best_of,
            reds=reds,
            table=table,
            seed=seed,
            players=usual if players is None else players,
            handicap=handicap,
        )
        return Game(match, (HERE, opponent), None if cueing is None else as_player(cueing))

    @property
    def frame(self) -> Frame:
        """The frame in play, or the last one."""
        return self.match.frame

    @property
    def turn(self) -> str | None:
        """Who plays next: "person", "friend" or a computer level; None once the match is over."""
        return None if self.match.over else self.seats[self.frame.striker]

    def play(self, move: Move | Shot | str) -> Game:
        """Make a move for the person at this screen.

        Parameters
        ----------
        move : Shot, Move or str
            A stroke; a `Move`, to nominate, call a penalty shot or place the white as well; or one
            of ``game.frame.choices``.

        Returns
        -------
        Game
            After that one move. The computer does not reply until `computer_plays`.

        Raises
        ------
        SnookerError
            If it is not a person's turn, or the move is not allowed.
        """
        check_turn(self, HERE)
        move = as_move(move)
        return self._after(delivered(self.frame, move, self.cueing, 0) if self.cueing else move)

    def computer_plays(self, *, executor: AnyExecutor | None = None) -> Game:
        """Have the computer make one move.

        Parameters
        ----------
        executor : concurrent.futures.Executor or dask.distributed.Client, optional
            Does the work, with the same results. By default there is a thread for each core.

        Returns
        -------
        Game
            After that move. For a whole visit, repeat while `turn` is the computer's level.

        Raises
        ------
        SnookerError
            If it is not the computer's turn.
        """
        check_turn(self, *LEVELS)
        computer = Computer(str(self.turn))
        move = computer.choose(self.frame, executor=executor, opponent=as_player(self.cueing))
        return self._after(delivered(self.frame, move, computer.player, 0))

    def _after(self, move: Move) -> Game:
        return replace(
            self, match=self.match.with_frame(visit_codes.after_rounded_move(self.frame, move))
        )

    def undo(self) -> Game:
        """Go back to before the last move that a person made.

        Returns
        -------
        Game
            Without that move, or any reply to it.

        Raises
        ------
        SnookerError
            If there is nothing to undo, or the game is with a friend elsewhere.
        """
        if FRIEND in self.seats:
            raise SnookerError("A stroke cannot be taken back in a game with a friend elsewhere.")
        frames = self.match.frames
        for index in reversed(range(len(frames))):
            for earlier in reversed(frames[index].replay()[:-1]):
                if self.seats[earlier.striker] == HERE:
                    return replace(
                        self, match=Match(self.match.best_of, (*frames[:index], earlier))
                    )
        raise SnookerError("There is nothing to undo.")

    @property
    def code(self) -> str:
        """Your finished visit as text to send to a friend. The first code also sets up the game."""
        if FRIEND not in self.seats:
            raise SnookerError('Codes are for a game started with opponent="friend".')
        if self.turn == HERE:
            raise SnookerError("Finish your visit first: the code comes when the turn passes.")
        return visit_codes.code_for(self.match, self.seats.index(HERE), self.cueing)

    @staticmethod
    def from_code(text: str) -> Game:
        """Join a friend's game.

        Parameters
        ----------
        text : str
            Their first `code`, which begins "VIS", or a message that holds it.

        Returns
        -------
        Game
            After their opening visit, with you as side 1.

        Raises
        ------
        SnookerError
            If the code is damaged, or is a later one, which goes to `receive`.

        Examples
        --------
        >>> home = sl.Game.start("friend").play(sl.Shot(aim=270, speed=0.2))
        >>> away = sl.Game.from_code(home.code).play("concede")
        >>> home.receive(away.code).match.winner
        0
        """
        match, cueing = visit_codes.opened(text)
        return Game(match, (FRIEND, HERE), cueing).receive(text)

    def receive(self, code: str) -> Game:
        """Take in your friend's visit.

        Parameters
        ----------
        code : str
            Their latest `code`, or a message that holds it.

        Returns
        -------
        Game
            With each stroke's outcome as it was on their table.

        Raises
        ------
        SnookerError
            If the code is damaged, out of order or from another game, or this game has no friend.
        """
        if FRIEND not in self.seats:
            raise SnookerError(
                "This game has no friend elsewhere. To join one, use Game.from_code."
            )
        return replace(self, match=visit_codes.received(self.match, self.seats.index(FRIEND), code))

    def _sentences(self) -> Sequence[str]:
        return sentences_of(self.match if self.match.over else self.frame)

    def to_dataframe(self) -> pd.DataFrame:
        """The score card.

        Returns
        -------
        pandas.DataFrame
            A row for each frame, as from `Match.to_dataframe`.
        """
        return self.match.to_dataframe()

    def save(self, path: files.FilePath) -> None:
        """Write the seats, the cueing and the whole match as TOML.

        Parameters
        ----------
        path : str or path-like
            In a folder that exists. A game already there is replaced, but no other file.
        """
        write_document(path, "game", game_file(self))

    @staticmethod
    def load(path: files.FilePath) -> Game:
        """Resume a saved game.

        Parameters
        ----------
        path : str or path-like
            A TOML file of up to 20 MB, as `save` writes.

        Returns
        -------
        Game

        Raises
        ------
        SnookerError
            If the file is not a game, or has an entry that cannot have happened.
        """
        with errors_named_after(path):
            return game_from_text(files.read_text(path, limit=record.LARGEST_RECORD))


def game_file(game: Game) -> bytes:
    cueing = {"cueing": asdict(game.cueing)} if game.cueing else {}
    return document("game", {"seats": game.seats, **cueing, "match": match_to_data(game.match)})


def game_from_text(text: str) -> Game:
    body = read_document(text, "game")
    given = section(body, "the game", ("seats", "cueing", "match"), ("seats", "match"))
    seats = given["seats"]
    if not isinstance(seats, list) or len(seats) != 2 or HERE not in seats:
        raise SnookerError(f"seats must be a pair with a {HERE!r} in it, not {quoted(seats)}.")
    one, other = (one_of(seat, SEATS, "seat") for seat in seats)
    cueing = player_from_data(given["cueing"]) if "cueing" in given else None
    return Game(match_from_data(given["match"]), (one, other), cueing)


def check_turn(game: Game, *seats: str) -> None:
    if game.turn is None:
        raise SnookerError("The match is over, so nothing more can be played or decided.")
    if game.turn not in seats:
        wait = " Paste their code." if game.turn == FRIEND else ""
        raise SnookerError(f"It is the turn of {game.frame.striker_name}.{wait}")
