"""A computer player: a way of choosing moves, and the errors with which it plays them."""

from __future__ import annotations

from collections.abc import Callable

from snookerlab.common.checks import one_of, whole_number
from snookerlab.common.progress import silently
from snookerlab.common.workers import AnyExecutor, Workers
from snookerlab.model.shot import Shot
from snookerlab.play.move import Move, after_move, as_move, delivered
from snookerlab.play.tactics import LEVELS, Tactics
from snookerlab.players.player import Player, as_player
from snookerlab.rules.frame import Frame
from snookerlab.shots.scene import as_frame, as_scene

Strategy = Callable[[Frame], Move | Shot | str]


class Computer:
    """`strategy` is "easy", "normal", "hard", or a function from a frame to a shot or a move.

    The levels have the errors of the club, league and pro presets, and a function has the club
    player's, unless `player` says otherwise.
    """

    def __init__(
        self, strategy: str | Strategy = "normal", *, player: Player | str | None = None
    ) -> None:
        self._strategy = strategy if callable(strategy) else one_of(strategy, LEVELS, "level")
        usual = LEVELS[self._strategy].player if isinstance(self._strategy, str) else None
        self._player = as_player(usual if player is None else player)

    @property
    def player(self) -> Player:
        return self._player

    @property
    def name(self) -> str:
        if isinstance(self._strategy, str):
            return self._strategy
        name = getattr(self._strategy, "__name__", "")
        return name[:60] if name.isidentifier() else "strategy"

    def __repr__(self) -> str:
        return f"Computer({self.name!r}, player={self.player.name!r})"

    def choose(self, frame: Frame, *, executor: AnyExecutor | None = None) -> Move:
        """What it means to do."""
        return self._choose(frame, Workers(None, executor))

    def play(self, frame: Frame, *, seed: int = 0, executor: AnyExecutor | None = None) -> Frame:
        """The frame after one move, played with its errors."""
        seed = whole_number(seed, "seed", 0)
        return after_move(
            frame, delivered(frame, self.choose(frame, executor=executor), self.player, seed)
        )

    def _choose(self, frame: Frame, workers: Workers) -> Move:
        as_scene(as_frame(frame))
        if not isinstance(self._strategy, str):
            return as_move(self._strategy(frame))
        with silently():
            return Tactics(LEVELS[self._strategy], self.player, workers).move(frame)


def as_computer(player: Computer | Strategy | str) -> Computer:
    return player if isinstance(player, Computer) else Computer(player)
