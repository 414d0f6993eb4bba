"""The chance that a player makes a pot with a given stroke."""

from __future__ import annotations

from dataclasses import asdict, dataclass

import pandas as pd
from scipy import stats

from snookerlab.common.checks import whole_number
from snookerlab.common.display import Shown, freeze
from snookerlab.common.geometry import Floats
from snookerlab.common.text import capital, percent
from snookerlab.common.workers import AnyExecutor, Workers
from snookerlab.model.names import POCKETS
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot, as_shot
from snookerlab.model.vocabulary import pace_word, tip_words
from snookerlab.physics.batch import play_many
from snookerlab.players.attempts import play_attempts
from snookerlab.players.player import Player, as_player, player_words
from snookerlab.players.samples import error_samples
from snookerlab.rules.frame import Frame
from snookerlab.shots.pot import Pot

SAMPLES = 4096
MOST_SAMPLES = 1_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Chance(Shown):
    """How often a player makes a pot with one stroke, from `pot_chance`. `float` of it is `p`.

    Attributes
    ----------
    position : Position
        The balls before the stroke.
    shot : Shot
        The stroke that was meant.
    ball : str
        The ball to be potted.
    pocket : str
        Its pocket, one of POCKETS.
    player : Player
        Whose chances these are.
    p : float
        The chance of the pot, 0 to 1.
    low : float
        The lower end of a 95% interval for the sampling error in `p`.
    high : float
        Its upper end.
    in_off : float
        The chance that the ball drops and the white does too, which is no part of `p`.
    samples : int
        How many strokes were played.

    Examples
    --------
    >>> position = sl.set_up("three-quarter-ball black, high")
    >>> chance = sl.pot_chance(position, sl.aim(position), "black", "top_right", samples=256)
    >>> chance.low <= float(chance) <= chance.high
    True
    """

    position: Position
    shot: Shot
    ball: str
    pocket: str
    player: Player
    p: float
    low: float
    high: float
    in_off: float
    samples: int
    _white_finals: Floats  # of the strokes that made the pot

    def __post_init__(self) -> None:
        freeze(self)

    def __float__(self) -> float:
        return self.p

    @property
    def words(self) -> str:
        shot, pot = self.shot, Pot(self.position, self.ball, self.pocket)
        in_off = f" Another {percent(self.in_off)} go in-off." if self.in_off >= 0.005 else ""
        return (
            f"{capital(player_words(self.player))} pots {pot.words} {percent(self.p)} of the time "
            f"({pace_word(shot.speed)}, {tip_words(shot.side, shot.top)}; "
            f"{self.position.table.name} table).{in_off}"
        )

    def to_dataframe(self) -> pd.DataFrame:
        figures = ("ball", "pocket", "p", "low", "high", "in_off", "samples")
        return pd.DataFrame([{name: getattr(self, name) for name in figures}])


def pot_chance(
    position: Position | Frame,
    shot: Shot,
    ball: str,
    pocket: str,
    *,
    player: Player | str | None = None,
    samples: int = SAMPLES,
    seed: int = 0,
    executor: AnyExecutor | None = None,
) -> Chance:
    """How often the player, meaning to play `shot`, pots the ball there with the white staying up.

    A fluke does not count. A double or a plant does, if it is what `shot` does without error.

    Parameters
    ----------
    position : Position or Frame
        The balls, or a frame, whose rules then apply.
    shot : Shot
        The stroke that is meant, as from `aim`.
    ball : str
        The ball to pot. Among several reds, say which, as in "red3".
    pocket : str
        One of POCKETS, or a player's name for it.
    player : Player or str, optional
        A Player or a preset's name, "club" by default.
    samples : int, optional
        How many strokes to play with the player's errors, 2 to 1,000,000.
    seed : int, optional
        0 or more. The same seed gives the same answer.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Does the work, with the same results. By default there is a thread for each core.

    Returns
    -------
    Chance
        `p`, with its sampling interval and the chance of an in-off.

    Raises
    ------
    PotNotOnError
        If a frame's rules do not let that ball be potted.

    Examples
    --------
    >>> position = sl.set_up("three-quarter-ball black, high")
    >>> shot = sl.aim(position, "black", "top_right")
    >>> pro = sl.pot_chance(position, shot, "black", "top_right", player="pro")
    >>> pro.p > sl.pot_chance(position, shot, "black", "top_right", player="beginner").p
    True
    """
    pot, shot, player = Pot.named(position, ball, pocket), as_shot(shot), as_player(player)
    position = pot.position
    samples = whole_number(samples, "samples", 2, MOST_SAMPLES)
    meant = play_many(position, **asdict(shot))
    if meant.pocket[pot.slot] == POCKETS.index(pot.pocket):
        pot = pot.by_way_of(meant.summary)
    played = play_attempts(
        position,
        player,
        error_samples(samples, seed),
        Workers(None, executor),
        only_if=pot.question,
        **asdict(shot),
    )
    made = pot.made(played)
    low, high = stats.binomtest(int(made.sum()), samples).proportion_ci(method="wilson")
    in_off = float((pot.dropped(played) & (played.pocket[..., 0] >= 0)).mean())
    figures = (float(made.mean()), float(low), float(high), in_off, samples)
    return Chance(position, shot, pot.ball, pot.pocket, player, *figures, played.final[made, 0])
