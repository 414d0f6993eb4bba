"""The chance of a pot, and of the next, by where the white is played from."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snookerlab.analysis.heatmap import USUAL_CELL, Heatmap, cells
from snookerlab.common.geometry import Floats, distance
from snookerlab.common.text import percent
from snookerlab.common.units import Length, feet_and_mm
from snookerlab.common.workers import ONE_THREAD, AnyExecutor, Workers
from snookerlab.model.names import POCKETS, the_ball, the_pocket
from snookerlab.model.position import Position
from snookerlab.model.vocabulary import contact_word
from snookerlab.players.cueing_room import awkwardness
from snookerlab.players.player import Player, as_player, unbiased
from snookerlab.players.samples import error_samples
from snookerlab.rules.frame import Frame
from snookerlab.search import narrowing
from snookerlab.search.from_anywhere import for_each_pocket, likely_chances
from snookerlab.search.look_ahead import LookAhead, NextBall, next_after
from snookerlab.search.position_play import Grid, PositionPlay
from snookerlab.shots.described_pot import side_word
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import as_scene

AWKWARD = 0.5  # flagged above this

_TO_POT = Grid(2, (0, -0.5), (0,))
_TO_POT_AT_ANY_PACE = Grid(5, (0, -0.5, -0.9), (0,))
_FOR_POSITION = Grid(7, (-0.85, -0.55, -0.25, 0.1, 0.7), (0, -0.55, 0.55))
_WORKING_ROOM = 0.2  # m from the ball; any nearer is no place to play for


@dataclass(frozen=True, eq=False, repr=False)
class PositionMap(Heatmap):
    """A pot's chance by where the white lies, from `position_map`.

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
        [y, x]: the chance of the pot, and of the next too if one was named. It is NaN where the
        white cannot lie, and 0 where there is no pot.
    ball : str
        The ball to be potted.
    pocket : ndarray of int
        [y, x]: the best pocket as an index into POCKETS, or -1 for none.
    blocked : ndarray of bool
        [y, x]: where a ball is in the way of every pot.
    awkward : ndarray of bool
        [y, x]: where a cushion or ball obstructs the bridge.

    Examples
    --------
    >>> places = sl.position_map(sl.Position({"black": "spot"}), "black", cell=0.5)
    >>> list(places.to_dataframe())
    ['y', 'x', 'chance', 'pocket', 'blocked', 'awkward']
    """

    ball: str
    pocket: NDArray[np.int8]
    blocked: NDArray[np.bool_]
    awkward: NDArray[np.bool_]
    _next: NextBall | None

    @property
    def words(self) -> str:
        goal = the_ball(self.ball) + (f" and then {self._next.words}" if self._next else "")
        centres = np.stack(np.meshgrid(self.x, self.y), axis=-1)
        away = distance(centres, self.position[self.ball])
        chance = np.where(away >= _WORKING_ROOM, np.nan_to_num(self.chance), 0)
        if not chance.any():
            return f"There is nowhere from which to pot {goal}."
        best = np.unravel_index(chance.argmax(), chance.shape)
        pot = Pot(self.position, self.ball, POCKETS[self.pocket[best]])
        cut = float(pot.cut(centres[best]))
        angle = (
            "straight"
            if abs(cut) < 4
            else f"{contact_word(cut)} ({abs(cut):.0f}°), {side_word(pot, cut)},"
        )
        area = (
            (chance > 0.75 * chance.max()).sum() * (self.x[1] - self.x[0]) * (self.y[1] - self.y[0])
        )
        return (
            f"To pot {goal}, the best place with room to cue is {angle} to "
            f"{the_pocket(pot.pocket)} from {feet_and_mm(away[best])}: {percent(chance.max())} "
            f"{self._for_whom}. About {area:.2f} m² of cloth keeps three quarters of that chance."
        )

    def _layers(self) -> dict[str, Any]:
        pockets = np.array([*POCKETS, ""])[self.pocket]
        return {"pocket": pockets, "blocked": self.blocked, "awkward": self.awkward}


def position_map(
    position: Position | Frame,
    ball: str,
    *,
    then: str | None = None,
    pocket: str | None = None,
    player: Player | str | None = None,
    cell: Length = USUAL_CELL,
    seed: int = 0,
    executor: AnyExecutor | None = None,
) -> PositionMap:
    """The chance of potting a ball from every place, in the best pocket or in one.

    Parameters
    ----------
    position : Position or Frame
        The balls, or a frame, whose rules then apply.
    ball : str
        The ball to pot. Among several reds, say which, as in "red3".
    then : str, optional
        The next ball: one ball, "red" or "colour". The chance is then that of both pots, by the
        best stroke from each place, which takes some seconds.
    pocket : str, optional
        One of POCKETS, or a player's name for it; by default the best from each place.
    player : Player or str, optional
        A Player or a preset's name, "club" by default.
    cell : float or str, optional
        The most that a cell may be across, 0.01 to 0.5 m, or text such as "4 in".
    seed : int, optional
        0 or more. The same seed gives the same answer.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Does the work, with the same results. By default there is a thread for each core.

    Returns
    -------
    PositionMap
        With `chance[y, x]`, the best pocket, and the blocked and awkward places.

    Raises
    ------
    PotNotOnError
        If a frame's rules do not let that ball be potted.
    SnookerError
        If `then` will not be on after the pot.

    Examples
    --------
    >>> places = sl.position_map(sl.Position({"black": "spot"}), "black", cell=0.5)
    >>> places.at(places.peak) > places.at("brown spot")
    True
    """
    scene, player, workers = as_scene(position), as_player(player), Workers(None, executor)
    position, ball = scene.position, scene.playable(ball)
    following = None if then is None else next_after(scene, ball, then)
    in_mind, look_ahead = (
        following.look_ahead(position, who) if following else None
        for who in (unbiased(player), player)
    )
    x, y, centres = cells(position.table, cell)
    room = position.has_room(centres)
    pots = [Pot(position, ball, name, scene.state) for name in POCKETS]
    likely = likely_chances(position, ball, pocket, player, centres) * room
    # A harder pocket can be the better one for position, but hardly ever for the pot alone.
    worth_trying = likely >= np.maximum((0.5 if then else 0.9) * likely.max(axis=0), 1e-4)
    plays = [PositionPlay(pot, unbiased(player), in_mind) for pot in pots]
    found = for_each_pocket(
        _best_from, plays, worth_trying, centres, workers, player, look_ahead, seed
    )
    hoped, chances = found[..., 0], found[..., 1]

    chosen = np.where(hoped.any(axis=0), hoped.argmax(axis=0), likely.argmax(axis=0))
    chance = np.where(room, np.take_along_axis(chances, chosen[None], axis=0)[0], np.nan)
    chosen = np.where(likely.any(axis=0), chosen, -1).astype(np.int8)
    awkward = np.zeros(room.shape, bool)
    for index in set(chosen[chosen >= 0].tolist()):
        pot, whites = pots[index], centres[chosen == index]
        awkward[chosen == index] = (
            awkwardness(position, whites, pot.lines.centre - pot.cut(whites)) > AWKWARD
        )
    alone = Position({ball: position[ball]}, position.table)
    blocked = (
        room
        & ~likely.any(axis=0)
        & likely_chances(alone, ball, pocket, player, centres).any(axis=0)
    )
    return PositionMap(position, player, x, y, chance, ball, chosen, blocked, awkward, following)


def _best_from(
    play: PositionPlay, whites: Floats, player: Player, look_ahead: LookAhead | None, seed: int
) -> Floats:
    """(whites, 2): the best stroke's chance as the player thinks it is, and as it is with bias."""
    if play.look_ahead is None:
        irregular = play.pot.has_other_ways_in
        grid, fastest = (_TO_POT_AT_ANY_PACE, 3.5) if irregular else (_TO_POT, 1.8)
        strokes = play.candidates(whites, grid, fastest=fastest)
        rounds = [(8, 3), (32, 1)] if irregular else [(8, 1)]
        strokes, _ = narrowing.best_few(play.score, strokes, rounds, seed, ONE_THREAD)
        errors = error_samples(128 if irregular else 64, seed + 1)
    else:
        strokes = play.candidates(whites, _FOR_POSITION)
        strokes, _ = narrowing.best_few(play.score, strokes, [(4, 10), (16, 2)], seed, ONE_THREAD)
        near = play.aimed(narrowing.neighbours(strokes, 0.14)).reshape(len(whites), -1)
        strokes, _ = narrowing.best_few(play.score, near, [(12, 3), (48, 1)], seed, ONE_THREAD)
        errors = error_samples(128, seed + 1)
    hoped = play.chance(strokes[:, 0], errors)
    if player == play.player:
        return np.c_[hoped, hoped]
    real = replace(play, player=player, look_ahead=look_ahead)
    return np.c_[hoped, real.chance(strokes[:, 0], errors)]
