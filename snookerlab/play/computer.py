"""A computer player: a way of choosing moves, and the errors with which it plays them."""

from __future__ import annotations

from collections.abc import Callable

from snookerlab.analysis.frames.moves import move_for
from snookerlab.common.checks import one_of, whole_number
from snookerlab.common.progress import silently
from snookerlab.common.workers import AnyExecutor, Workers
from snookerlab.model.shot import Shot
from snookerlab.play.tactics import LEVELS, chosen_move, pot_for_the_break, pot_in_order
from snookerlab.players.player import Player, as_player
from snookerlab.rules.frame import Frame
from snookerlab.search.pipeline import Search
from snookerlab.shots.move import Move, after_move, as_move, delivered
from snookerlab.shots.scene import as_frame, as_scene

Strategy = Callable[[Frame], Move | Shot | str]


class Computer:
    """A computer player: a way of choosing moves, and the errors with which it plays them.

    Parameters
    ----------
    strategy : {"easy", "normal", "hard"} or callable, default "normal"
        "easy" tries any pot, plain ball. "normal" plays whatever gives it the best chance of the
        frame. "hard" also uses side, and looks harder. Or give a function from a frame to a
        `Shot`, a `Move` or one of ``frame.choices``.
    player : Player or str, optional
        Its errors, or a preset's name. By default the three levels have those of "club", "league"
        and "pro", and a function has the club player's.

    Examples
    --------
    >>> sl.Computer("hard").player.name
    'pro'
    >>> def up_the_table(frame):
    ...     return sl.Shot(aim=92, speed=3)
    >>> sl.Computer(up_the_table, player="league").choose(sl.Frame.start()).shot.speed
    3.0
    """

    def __init__(
        self, strategy: str | Strategy = "normal", *, player: Player | str | None = None
    ) -> None:
        self._strategy = strategy if callable(strategy) else one_of(strategy, LEVELS, "level")
        usual = LEVELS[self._strategy].player if isinstance(self._strategy, str) else None
        self._player = as_player(usual if player is None else player)

    @property
    def player(self) -> Player:
        """The errors with which it plays."""
        return self._player

    @property
    def name(self) -> str:
        """Its level, or the name of its strategy function."""
        if isinstance(self._strategy, str):
            return self._strategy
        name = getattr(self._strategy, "__name__", "")
        return name[:60] if name.isidentifier() else "strategy"

    def __repr__(self) -> str:
        return f"Computer({self.name!r}, player={self.player.name!r})"

    def choose(
        self,
        frame: Frame,
        *,
        executor: AnyExecutor | None = None,
        opponent: Player | str | None = None,
    ) -> Move:
        """What it means to do, before its errors.

        Parameters
        ----------
        frame : Frame
            It plays for whichever side is due.
        executor : concurrent.futures.Executor or dask.distributed.Client, optional
            Does the work, with the same results. By default there is a thread for each core.
        opponent : Player or str, optional
            Who it is playing, which decides what a miss costs; its own equal by default.

        Returns
        -------
        Move
            A stroke or a choice. A level explains it in `words`.

        Raises
        ------
        SnookerError
            If the frame is over, or has no position because a scorer entered a stroke.
        """
        rival = self.player if opponent is None else as_player(opponent)
        return move_by(self, frame, Workers(None, executor), rival)

    def play(
        self,
        frame: Frame,
        *,
        seed: int = 0,
        executor: AnyExecutor | None = None,
        opponent: Player | str | None = None,
    ) -> Frame:
        """Choose one move and play it with its errors.

        Parameters
        ----------
        frame : Frame
            It plays for whichever side is due.
        seed : int, default 0
            0 or more. The errors are drawn from this, the frame's seed and its number of entries.
        executor : concurrent.futures.Executor or dask.distributed.Client, optional
            Does the work, with the same results. By default there is a thread for each core.
        opponent : Player or str, optional
            Who it is playing, which decides what a miss costs; its own equal by default.

        Returns
        -------
        Frame
            The frame after that stroke or choice.

        Raises
        ------
        SnookerError
            If the frame is over, or has no position because a scorer entered a stroke.
        """
        seed = whole_number(seed, "seed", 0)
        move = self.choose(frame, executor=executor, opponent=opponent)
        return after_move(frame, delivered(frame, move, self.player, seed))


def move_by(computer: Computer, frame: Frame, workers: Workers, opponent: Player) -> Move:
    as_scene(as_frame(frame))
    if not isinstance(computer._strategy, str):
        return as_move(computer._strategy(frame))
    level = LEVELS[computer._strategy]
    with silently():
        return chosen_move(level, Search((computer.player, opponent), level.budget, workers), frame)


def practice_move(
    computer: Computer, frame: Frame, workers: Workers, red: str | None = None
) -> Move | None:
    """The computer's move in solo practice. A built-in level plays its best pot, or gives None.

    `red` is the red that must be potted next, in a routine that sets their order.
    """
    if not isinstance(computer._strategy, str):
        return move_by(computer, frame, workers, computer.player)
    level = LEVELS[computer._strategy]
    with silently():
        search = Search((computer.player,) * 2, level.budget, workers)
        pot = pot_in_order(search, frame, red) if red else pot_for_the_break(level, search, frame)
    return move_for(pot) if pot else None


def as_computer(player: Computer | Strategy | str) -> Computer:
    return player if isinstance(player, Computer) else Computer(player)
