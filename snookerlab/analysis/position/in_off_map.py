"""The risk of an in-off, by where the white is played from."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from snookerlab.analysis.heatmap import USUAL_CELL, Heatmap, cells
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.geometry import Floats
from snookerlab.common.text import capital, percent
from snookerlab.common.units import Length
from snookerlab.common.workers import ONE_THREAD, AnyExecutor, Workers
from snookerlab.model.names import POCKETS, the_ball, the_pocket
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.vocabulary import pace_word, tip_words
from snookerlab.players.attempts import play_attempts
from snookerlab.players.player import Player, as_player
from snookerlab.players.samples import error_samples
from snookerlab.rules.frame import Frame
from snookerlab.search.from_anywhere import for_each_pocket, likely_chances
from snookerlab.search.position_play import PositionPlay
from snookerlab.shots.aiming import windows
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import as_scene
from snookerlab.shots.window import find_windows

_FIRST_LOOK, _CLOSER_LOOK = 64, 768  # attempts from each place, and from those with a risk
_SLIGHT = 0.02  # a risk that is not worth a closer look


@dataclass(frozen=True, eq=False, repr=False)
class InOffMap(Heatmap):
    """The risk of an in-off by where the white is played from, from `in_off_map`.

    Attributes
    ----------
    position : Position
        The balls as they were given.
    player : Player
        Whose chances these are.
    x : ndarray
        The cells' centres, in metres from the left cushion.
    y : ndarray
        The cells' centres, in metres from the baulk cushion.
    chance : ndarray
        [y, x]: the chance of going in-off; NaN where the white cannot lie, or where no aim pots
        the ball with this stroke.
    ball : str
        The ball to be potted.
    by_pocket : ndarray
        [pocket, y, x]: `chance` divided among the pockets that the white falls into, in the order
        of POCKETS.

    Examples
    --------
    >>> risk = sl.in_off_map(sl.Position({"black": "spot"}), "black", cell=0.5)
    >>> risk.by_pocket.shape == (6, len(risk.y), len(risk.x))
    True
    """

    ball: str
    by_pocket: Floats
    _stroke: Shot
    _given_pot: bool

    @property
    def words(self) -> str:
        shot = self._stroke
        stroke = f"{pace_word(shot.speed)}, {tip_words(shot.side, shot.top)}"
        said = f"Playing to pot {the_ball(self.ball)} ({stroke}), "
        said += "when it drops," if self._given_pot else "pot or miss,"
        if np.isnan(self.chance).all():
            return f"{capital(the_ball(self.ball))} is not on from anywhere ({stroke})."
        if not np.nanmax(self.chance):
            return f"{said} the white never goes in-off {self._for_whom}."
        shares = np.nansum(self.by_pocket, axis=(1, 2)) / np.nansum(self.chance)
        worst, mean = POCKETS[shares.argmax()], float(np.nanmean(self.chance))
        return (
            f"{said} the in-off risk {self._for_whom} averages {percent(mean)} "
            f"and reaches {percent(np.nanmax(self.chance))}. "
            f"{capital(the_pocket(worst))} takes {percent(shares.max())} of them."
        )

    def _layers(self) -> dict[str, Any]:
        return dict(zip(POCKETS, self.by_pocket, strict=True))


def in_off_map(
    position: Position | Frame,
    ball: str,
    pocket: str | None = None,
    *,
    player: Player | str | None = None,
    speed: float = 2.0,
    side: float = 0.0,
    top: float = 0.0,
    given_pot: bool = False,
    cell: Length = USUAL_CELL,
    seed: int = 0,
    executor: AnyExecutor | None = None,
) -> InOffMap:
    """The risk of an in-off, pot or miss, when one stroke is aimed to pot from every place.

    The stroke from each place is the one that `aim` gives.

    Parameters
    ----------
    position : Position or Frame
        The balls, or a frame, whose rules then apply.
    ball : str
        The ball to pot. Among several reds, say which, as in "red3".
    pocket : str, optional
        One of POCKETS, or a player's name for it; by default the best from each place.
    player : Player or str, optional
        A Player or a preset's name, "club" by default.
    speed : float, optional
        The white's speed off the tip in m/s, above 0 and up to 15.
    side, top : float, optional
        Tip offset, right and up, as a share of the miscue limit: one tip is 0.5, and side² + top²
        is at most 1. Plain ball by default.
    given_pot : bool, optional
        Count only the attempts that pot the ball. The risk is then ``in_off / (p + in_off)`` of
        `pot_chance`. By default the misses count too.
    cell : float or str, optional
        The most that a cell may be across, 0.01 to 0.5 m, or text such as "4 in".
    seed : int, optional
        0 or more. The same seed gives the same answer.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Does the work, with the same results. By default there is a thread for each core.

    Returns
    -------
    InOffMap
        With `chance[y, x]`, and the pockets that take the white.

    Raises
    ------
    PotNotOnError
        If a frame's rules do not let that ball be potted.

    Examples
    --------
    >>> risk = sl.in_off_map(sl.Position({"black": "spot"}), "black", top=0.5, cell=0.5)
    >>> 0 <= risk.at("pink spot") <= 1
    True
    """
    scene, player, stroke = as_scene(position), as_player(player), Shot(0, speed, side, top)
    if not isinstance(given_pot, bool):
        raise SnookerError(f"given_pot is True or False, not {quoted(given_pot)}.")
    position, ball = scene.position, scene.playable(ball)
    x, y, centres = cells(position.table, cell)
    likely = likely_chances(position, ball, pocket, player, centres) * position.has_room(centres)
    chosen = (np.arange(len(POCKETS))[:, None, None] == likely.argmax(axis=0)) & (likely > 0)
    plays = [PositionPlay(Pot(position, ball, name, scene.state), player, None) for name in POCKETS]
    risks = for_each_pocket(
        _in_offs_from, plays, chosen, centres, Workers(None, executor), stroke, given_pot, seed
    )
    by_pocket = np.where(chosen.any(axis=0), np.moveaxis(risks.sum(axis=0), -1, 0), np.nan)
    return InOffMap(
        position, player, x, y, by_pocket.sum(axis=0), ball, by_pocket, stroke, given_pot
    )


def _in_offs_from(
    play: PositionPlay, whites: Floats, stroke: Shot, given_pot: bool, seed: int
) -> Floats:
    """(whites, pockets). An in-off can split a window and so move the aim, which costs a rescan."""
    pot = play.pot

    def cueing(places: Floats) -> dict[str, Any]:
        tip = {"side": stroke.side, "top": stroke.top}
        raised = pot.least_elevation(places, **tip)
        return {"white": places, "speed": stroke.speed, "elevation": raised, **tip}

    def risks(places: Floats, ends: tuple[Floats, Floats], attempts: int, given: bool) -> Floats:
        aims, errors = np.mean(ends, axis=0), error_samples(attempts, seed)
        on, found = ~np.isnan(aims), np.full((len(places), len(POCKETS)), np.nan)
        played = play_attempts(
            pot.position, play.player, errors, ONE_THREAD, aim=aims[on], **cueing(places[on])
        )
        counted = (pot.dropped(played) | (not given))[..., None]
        in_off = counted & (played.pocket[..., :1] == np.arange(len(POCKETS)))
        found[on] = in_off.sum(axis=1) / np.maximum(counted.sum(axis=1), 1)
        return found

    rough = find_windows(pot, pot.dropped, ONE_THREAD, halvings=3, **cueing(whites)).widest()
    found = risks(whites, rough, _FIRST_LOOK, False)
    risky = found.sum(axis=1) > (0 if given_pot else _SLIGHT)
    if risky.any():
        ends = windows(pot, ONE_THREAD, **cueing(whites[risky]))
        found[risky] = risks(whites[risky], ends, _CLOSER_LOOK, given_pot)
    return found
