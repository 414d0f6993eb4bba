"""The chance that a player makes a pot with a given stroke."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from types import MappingProxyType

import pandas as pd
from scipy import stats

from snookerlab.common.checks import whole_number
from snookerlab.common.display import Shown, freeze
from snookerlab.common.geometry import Floats
from snookerlab.common.text import capital, percent
from snookerlab.common.workers import AnyExecutor, Workers
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot, as_shot
from snookerlab.physics.batch import play_many, play_strokes
from snookerlab.players.attempts import deliveries, strokes_from
from snookerlab.players.player import Player, as_player, player_words
from snookerlab.players.samples import error_samples
from snookerlab.rules.frame import Frame
from snookerlab.shots.aiming import chosen_pot
from snookerlab.shots.indirect import as_meant
from snookerlab.shots.misses import Misses, misses_of, misses_words
from snookerlab.shots.naming import with_cannon
from snookerlab.shots.pot import Pot
from snookerlab.shots.stroke_words import push_words, strike_words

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
    _white_finals: Floats  # where the white stopped in each attempt that made the pot
    _misses: Misses
    _pot: Pot

    def __post_init__(self) -> None:
        freeze(self)

    def __float__(self) -> float:
        return self.p

    @property
    def misses(self) -> Mapping[str, float]:
        """How the failures divide, as shares that add up to 1, or all 0 if there are none.

        The keys are "thick" and "thin" (for a straight pot, struck "left" and "right"), "short",
        "in-off" and "other": a foul, a ball in the way, or a pocket that takes none at that pace.
        """
        return MappingProxyType(self._misses.shares)

    @property
    def missed_by(self) -> Mapping[str, float]:
        """The average size in metres of the first three kinds of `misses`, or NaN with none.

        That is across the object ball from the contact that pots it, or short of the pocket.
        """
        return MappingProxyType(self._misses.by)

    @property
    def stops(self) -> Floats:
        """[attempt, 2]: where the white stops when the pot is made, in metres."""
        return self._white_finals.copy()

    def _sentences(self) -> Sequence[str]:
        shot, pot, table = self.shot, self._pot, self.position.table
        in_off = f" Another {percent(self.in_off)} go in-off." if self.in_off >= 0.005 else ""
        cannon = f", with the cannon on {pot.cannon_words}" if pot.cannon else ""
        return (
            f"{capital(pot.words)}{cannon}: {percent(self.p)} for {player_words(self.player)}.",
            f"{capital(strike_words(shot, table))}, on the {table.name} table.{in_off}"
            f"{misses_words(*self._misses) if self.p < 0.995 else ''}"
            f"{push_words(self.position, pot.struck)}",
        )

    def to_dataframe(self) -> pd.DataFrame:
        """The figures as one row.

        Returns
        -------
        DataFrame
            ball, pocket, p, low, high, in_off and samples; then `misses`, as in miss_thick, and
            `missed_by`, as in thick_by.
        """
        figures = ("ball", "pocket", "p", "low", "high", "in_off", "samples")
        row = {name: getattr(self, name) for name in figures}
        row |= {f"miss_{name.replace('-', '_')}": share for name, share in self.misses.items()}
        return pd.DataFrame([row | {f"{name}_by": size for name, size in self.missed_by.items()}])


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
    via: str | None = None,
    cannon: str | None = None,
) -> Chance:
    """How often the player, meaning to play `shot`, pots the ball there with the white staying up.

    A fluke does not count. A double or a plant does, if `via` names it or it is what
    `shot` does without error. With `cannon`, the pot counts only together with that.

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
    via : str, optional
        For a plant, the ball that is struck first; for a double, the cushion, as seen from baulk:
        "right cushion", "left cushion", "top cushion" or "baulk cushion".
    cannon : str, optional
        A ball that the white must go on to strike, or "pack" for any ball of a cluster.

    Returns
    -------
    Chance
        `p`, with its sampling interval, the chance of an in-off and how the misses divide.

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
    samples = whole_number(samples, "samples", 2, MOST_SAMPLES)
    if via is None:
        pot = as_meant(pot, play_many(pot.position, **asdict(shot)))
    else:
        pot = chosen_pot(position, pot.ball, pot.pocket, via)
    return chance_of(with_cannon(pot, cannon), shot, player, seed, Workers(None, executor), samples)


def chance_of(
    pot: Pot, shot: Shot, player: Player, seed: int, workers: Workers, samples: int = SAMPLES
) -> Chance:
    position = pot.position
    drops = bool(pot.dropped(play_many(position, **asdict(shot))))
    stroke = strokes_from(position, **asdict(shot))
    strokes = deliveries(position, player, stroke, error_samples(samples, seed))
    played = play_strokes(position, strokes, workers, pot.question)
    made = pot.made(played)
    low, high = stats.binomtest(int(made.sum()), samples).proportion_ci(method="wilson")
    in_off = float((pot.dropped(played) & (played.pocket[..., 0] >= 0)).mean())
    figures = (float(made.mean()), float(low), float(high), in_off, samples)
    found = played.final[made, 0], misses_of(pot, stroke, strokes, played, drops=drops)
    return Chance(position, shot, pot.ball, pot.pocket, player, *figures, *found, pot)
