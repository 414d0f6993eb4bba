"""The chance of a pot by cut angle and distance."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from snookerlab.common.display import Shown, freeze, long_form
from snookerlab.common.geometry import Floats
from snookerlab.common.text import capital, percent
from snookerlab.common.units import INCH, feet_and_mm
from snookerlab.common.workers import AnyExecutor, Workers
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.vocabulary import CONTACTS, cut_for
from snookerlab.players.attempts import attempts
from snookerlab.players.errors import error_samples
from snookerlab.players.player import Player, as_player, player_words
from snookerlab.rules.frame import Frame
from snookerlab.shots.aiming import chosen_pot
from snookerlab.shots.described_pot import white_for
from snookerlab.shots.pot import Pot
from snookerlab.shots.window import find_windows

_CUTS = np.linspace(-75, 75, 31)
_STEP = 3 * INCH
_SAMPLES = 256


@dataclass(frozen=True, eq=False, repr=False)
class CutMap(Shown):
    """`chance[distance, cut]`, NaN where the white cannot lie.

    `distance` is between the centres of the balls. A positive `cut` sends the ball to the left.
    """

    position: Position
    ball: str
    pocket: str
    player: Player
    cut: Floats
    distance: Floats
    chance: Floats

    def __post_init__(self) -> None:
        freeze(self)

    @property
    def words(self) -> str:
        pot = Pot(self.position, self.ball, self.pocket)
        row = int(np.argmin(abs(self.distance - 18 * INCH)))
        figures = []
        for word in ("full", "half", "quarter"):
            cut = cut_for(CONTACTS[word])
            sides = [np.interp(c, self.cut, self.chance[row]) for c in (-cut, cut)]
            if not np.isnan(sides).all():
                name = "straight" if word == "full" else f"{word}-ball"
                figures.append(f"{percent(np.nanmean(sides))} {name}")
        return (
            f"{capital(pot.words)}, for {player_words(self.player)} on the "
            f"{self.position.table.name} "
            f"table. From {feet_and_mm(self.distance[row])}: "
            f"{', '.join(figures) or 'the white has no room'}."
        )

    def to_dataframe(self) -> pd.DataFrame:
        return long_form({"distance": self.distance}, {"cut": self.cut}, chance=self.chance)


def cut_map(
    position: Position | Frame,
    ball: str,
    pocket: str | None = None,
    *,
    player: Player | str | None = None,
    speed: float | None = None,
    side: float = 0.0,
    top: float = 0.0,
    seed: int = 0,
    executor: AnyExecutor | None = None,
) -> CutMap:
    """Move the white round the ball, re-aiming each time; the other balls stay where they are.

    With no `speed`, each pot is played comfortably above its own dead weight.
    """
    pot, player, workers = (
        chosen_pot(position, ball, pocket),
        as_player(player),
        Workers(None, executor),
    )
    position = pot.position
    stroke = Shot(aim=0, speed=1 if speed is None else speed, side=side, top=top)
    spin: dict[str, Any] = {"side": stroke.side, "top": stroke.top}
    distances = np.arange(2 * _STEP, min(position.table.length, 72 * INCH) + 1e-9, _STEP)
    places = white_for(pot, _CUTS, distances[:, None])
    room = position.has_room(places)
    whites = places[room]
    speeds = pot.comfortable_pace(whites, **spin) if speed is None else np.full(len(whites), speed)
    low, high = find_windows(pot, pot.dropped, workers, white=whites, speed=speeds, **spin).widest()
    on = ~np.isnan(low)
    aims, errors = (low + high)[on] / 2, error_samples(_SAMPLES, seed)
    played = attempts(
        position, player, errors, workers, white=whites[on], aim=aims, speed=speeds[on], **spin
    )
    made = np.zeros(len(whites))
    made[on] = pot.made(played).mean(axis=-1)
    chance = np.full(room.shape, np.nan)
    chance[room] = made
    rows = max(int(np.flatnonzero(room.any(axis=1)).max(initial=0)) + 1, 5)
    return CutMap(position, pot.ball, pot.pocket, player, _CUTS, distances[:rows], chance[:rows])
