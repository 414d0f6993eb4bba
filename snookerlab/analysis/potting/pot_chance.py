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
from snookerlab.players.attempts import attempts
from snookerlab.players.errors import error_samples
from snookerlab.players.player import Player, as_player, player_words
from snookerlab.rules.frame import Frame
from snookerlab.shots.pot import Pot

SAMPLES = 4096
MOST_SAMPLES = 1_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Chance(Shown):
    """`p` is the chance of the pot, and `low` to `high` a 95% interval for the sampling error.

    `in_off` is the chance that the ball drops and the white does too, which is no part of `p`.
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
    """
    pot, shot, player = Pot.named(position, ball, pocket), as_shot(shot), as_player(player)
    position = pot.position
    samples = whole_number(samples, "samples", 2, MOST_SAMPLES)
    meant = play_many(position, **asdict(shot))
    if meant.pocket[pot.slot] == POCKETS.index(pot.pocket):
        pot = pot.by_way_of(meant.summary)
    played = attempts(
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
