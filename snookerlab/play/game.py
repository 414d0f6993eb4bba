"""A game in progress: the match, and who sits in each seat. It knows nothing of any widget."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

import pandas as pd

from snookerlab.common import files
from snookerlab.common.checks import one_of
from snookerlab.common.display import Shown
from snookerlab.common.documents import document, parse_document, section
from snookerlab.common.errors import SnookerError, errors_named_after, quoted
from snookerlab.common.workers import AnyExecutor
from snookerlab.model.shot import Shot
from snookerlab.model.table import Table
from snookerlab.play import by_code
from snookerlab.play.computer import Computer
from snookerlab.play.move import Move, as_move, delivered
from snookerlab.play.tactics import LEVELS
from snookerlab.players.player import Player, as_player, player_from_data
from snookerlab.rules import record
from snookerlab.rules.frame import Frame
from snookerlab.rules.lineup import GivenPlayers
from snookerlab.rules.match import Match, match_from_data, match_to_data

HERE, FRIEND = "person", "friend"
SEATS = (*LEVELS, HERE, FRIEND)


@dataclass(frozen=True, repr=False)
class Game(Shown):
    """Each of `seats` is "person" (at this screen), "friend" (elsewhere) or a computer's level.

    People's strokes suffer the errors of `cueing`, or none if it is None.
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
        """You break off, against "easy", "normal", "hard", a "person" here or a "friend" away.

        `players` and `handicap` are as in `Match.start`. A pair shares a seat.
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
        return self.match.frame

    @property
    def turn(self) -> str | None:
        """The seat that is due to play; None once the match is over."""
        return None if self.match.over else self.seats[self.frame.striker]

    def play(self, move: Move | Shot | str) -> Game:
        """A person's shot, move or choice."""
        self._check_turn(HERE)
        move = as_move(move)
        return self._after(delivered(self.frame, move, self.cueing, 0) if self.cueing else move)

    def computer_plays(self, *, executor: AnyExecutor | None = None) -> Game:
        """One move by the computer."""
        self._check_turn(*LEVELS)
        computer = Computer(str(self.turn))
        move = computer.choose(self.frame, executor=executor)
        return self._after(delivered(self.frame, move, computer.player, 0))

    def _check_turn(self, *seats: str) -> None:
        if self.turn is None:
            raise SnookerError("The match is over, so nothing more can be played or decided.")
        if self.turn not in seats:
            wait = " Paste their code." * (self.turn == FRIEND)
            raise SnookerError(f"It is the turn of {self.frame.striker_name}.{wait}")

    def _after(self, move: Move) -> Game:
        return replace(self, match=self.match.with_frame(by_code.made_briefly(self.frame, move)))

    def undo(self) -> Game:
        """Back to before the last move that a person made."""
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
        """Your last visit, for a friend. The first code sets the game up for them too."""
        if FRIEND not in self.seats:
            raise SnookerError('Codes are for a game started with opponent="friend".')
        if self.turn == HERE:
            raise SnookerError("Finish your visit first: the code comes when the turn passes.")
        return by_code.code_for(self.match, self.seats.index(HERE), self.cueing)

    @staticmethod
    def from_code(text: str) -> Game:
        """Join a friend's game, from their first code."""
        match, cueing = by_code.opened(text)
        return Game(match, (FRIEND, HERE), cueing).receive(text)

    def receive(self, code: str) -> Game:
        """The game after your friend's visit."""
        if FRIEND not in self.seats:
            raise SnookerError(
                "This game has no friend elsewhere. To join one, use Game.from_code."
            )
        return replace(self, match=by_code.received(self.match, self.seats.index(FRIEND), code))

    @property
    def words(self) -> str:
        return self.match.words if self.match.over else self.frame.words

    def to_dataframe(self) -> pd.DataFrame:
        """The score card."""
        return self.match.to_dataframe()

    def save(self, path: files.FilePath) -> None:
        files.write_whole(path, game_file(self))

    @staticmethod
    def load(path: files.FilePath) -> Game:
        with errors_named_after(path):
            return game_from_text(files.read_text(path, limit=record.LARGEST_RECORD))


def game_file(game: Game) -> bytes:
    cueing = {"cueing": asdict(game.cueing)} if game.cueing else {}
    return document("game", {"seats": game.seats, **cueing, "match": match_to_data(game.match)})


def game_from_text(text: str) -> Game:
    body = parse_document(text, "game")
    given = section(body, "the game", ("seats", "cueing", "match"), ("seats", "match"))
    seats = given["seats"]
    if not isinstance(seats, list) or len(seats) != 2 or HERE not in seats:
        raise SnookerError(f"seats must be a pair with a {HERE!r} in it, not {quoted(seats)}.")
    one, other = (one_of(seat, SEATS, "seat") for seat in seats)
    cueing = player_from_data(given["cueing"]) if "cueing" in given else None
    return Game(match_from_data(given["match"]), (one, other), cueing)
