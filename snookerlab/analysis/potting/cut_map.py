"""The chance of a pot by cut angle and distance."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from snookerlab.common.display import Shown, freeze, long_form
from snookerlab.common.geometry import Floats
from snookerlab.common.text import capital, percent
from snookerlab.common.units import INCH, distance_words
from snookerlab.common.workers import AnyExecutor, Workers
from snookerlab.model.pace import as_speed
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.vocabulary import CONTACTS, cut_for
from snookerlab.players.attempts import play_attempts
from snookerlab.players.player import Player, as_player
from snookerlab.players.samples import error_samples
from snookerlab.rules.frame import Frame
from snookerlab.search.in_hand import placed
from snookerlab.shots.aiming import chosen_pot, windows
from snookerlab.shots.described_pot import white_for
from snookerlab.shots.pot import Pot
from snookerlab.shots.stroke_words import for_whom

_CUTS = np.linspace(-75, 75, 31)
_STEP = 3 * INCH
_SAMPLES = 256


@dataclass(frozen=True, eq=False, repr=False)
class CutMap(Shown):
    """A pot's chance by cut angle and distance, from `cut_map`.

    Attributes
    ----------
    position : Position
        The balls as they were given.
    ball : str
        The ball to be potted.
    pocket : str
        Its pocket, one of POCKETS.
    player : Player
        Whose chances these are.
    cut : ndarray
        Degrees, -75 to 75. A positive cut sends the ball to the left.
    distance : ndarray
        Metres between the centres of the balls, in steps of 3 in from 6 in to at most 6 ft.
    chance : ndarray
        [distance, cut], 0 to 1; NaN where the white cannot lie.

    Examples
    --------
    >>> cuts = sl.cut_map(sl.set_up("straight black"), "black")
    >>> cuts.chance.shape == (len(cuts.distance), len(cuts.cut))
    True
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

    def _sentences(self) -> Sequence[str]:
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
            f"{capital(pot.words)} from {distance_words(self.distance[row])}: "
            f"{', '.join(figures) or 'the white has no room'}.",
            for_whom(self.player, self.position.table),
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
    """The chance of a pot by cut angle and distance.

    The white is moved round the ball and re-aimed each time, as by `aim`. The other balls stay
    where they are.

    Parameters
    ----------
    position : Position or Frame
        The balls, or a frame, whose rules then apply.
    ball : str
        The ball to pot; "red" takes the easiest red.
    pocket : str, optional
        One of POCKETS, or a player's name for it; the easiest by default.
    player : Player or str, optional
        A Player or a preset's name, "club" by default.
    speed : float, optional
        The white's speed off the tip in m/s, above 0 and up to 15. By default each pot is played
        comfortably above its own dead weight.
    side, top : float, optional
        Tip offset, right and up, as a share of the miscue limit: one tip is 0.5, and side² + top²
        is at most 1. Plain ball by default.
    seed : int, optional
        0 or more. The same seed gives the same answer.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Does the work, with the same results. By default there is a thread for each core.

    Returns
    -------
    CutMap
        With `chance[distance, cut]`.

    Raises
    ------
    PotNotOnError
        With the reason, if the pot is not on.

    Examples
    --------
    >>> cuts = sl.cut_map(sl.set_up("straight black"), "black", "top_right")
    >>> list(cuts.to_dataframe())
    ['distance', 'cut', 'chance']
    """
    player, workers = as_player(player), Workers(None, executor)
    pot = replace(chosen_pot(placed(position, ball, pocket, player)[0], ball, pocket), opening=None)
    position = pot.position
    speed = None if speed is None else as_speed(speed, pot.table)
    stroke = Shot(aim=0, speed=1 if speed is None else speed, side=side, top=top)
    spin: dict[str, Any] = {"side": stroke.side, "top": stroke.top}
    distances = np.arange(2 * _STEP, min(position.table.length, 72 * INCH) + 1e-9, _STEP)
    places = white_for(pot, _CUTS, distances[:, None])
    room = position.has_room(places)
    whites = places[room]
    speeds = pot.comfortable_pace(whites, **spin) if speed is None else np.full(len(whites), speed)
    raised = pot.least_elevation(whites, **spin)
    low, high = windows(pot, workers, white=whites, speed=speeds, elevation=raised, **spin)
    on = ~np.isnan(low)
    spin["elevation"] = raised[on]
    aims, errors = (low + high)[on] / 2, error_samples(_SAMPLES, seed)
    played = play_attempts(
        position, player, errors, workers, white=whites[on], aim=aims, speed=speeds[on], **spin
    )
    made = np.zeros(len(whites))
    made[on] = pot.made(played).mean(axis=-1)
    chance = np.full(room.shape, np.nan)
    chance[room] = made
    rows = max(int(np.flatnonzero(room.any(axis=1)).max(initial=0)) + 1, 5)
    return CutMap(position, pot.ball, pot.pocket, player, _CUTS, distances[:rows], chance[:rows])
