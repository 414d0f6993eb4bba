"""The chance of a pot, and of the next, by where the white is played from."""

from __future__ import annotations

from dataclasses import dataclass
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
from snookerlab.players.errors import error_samples
from snookerlab.players.player import Player, as_player
from snookerlab.rules.frame import Frame
from snookerlab.search import narrowing
from snookerlab.search.from_anywhere import for_each_pocket, likely_chances
from snookerlab.search.look_ahead import NextBall, next_after
from snookerlab.search.position_play import Grid, PositionPlay
from snookerlab.shots.described_pot import side_word
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import as_scene

AWKWARD = 0.5  # flagged above this

_TO_POT = Grid(2, (0, -0.5), (0,))
_FOR_POSITION = Grid(7, (-0.85, -0.55, -0.25, 0.1, 0.7), (0, -0.55, 0.55))
_WORKING_ROOM = 0.2  # m from the ball; any nearer is no place to play for


@dataclass(frozen=True, eq=False, repr=False)
class PositionMap(Heatmap):
    """By where the white lies: NaN where it cannot, and 0 where there is no pot.

    `pocket` is an index into POCKETS or -1. `blocked` marks where a ball is in the way of every
    pot, and `awkward` where a cushion or ball obstructs the bridge.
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
    """The chance of potting `ball` from every place, in the best pocket or in one.

    With `then` (a ball, "red" or "colour") it is the chance of the next pot as well, by the best
    stroke from each place. That takes some seconds.
    """
    scene, player, workers = as_scene(position), as_player(player), Workers(None, executor)
    position, ball = scene.position, scene.playable(ball)
    following = None if then is None else next_after(scene, ball, then)
    look_ahead = following.look_ahead(position, player) if following else None
    x, y, centres = cells(position.table, cell)
    room = position.has_room(centres)
    pots = [Pot(position, ball, name, scene.state) for name in POCKETS]
    likely = likely_chances(position, ball, pocket, player, centres) * room
    # A harder pocket can be the better one for position, but hardly ever for the pot alone.
    worth_trying = likely >= np.maximum((0.5 if then else 0.9) * likely.max(axis=0), 1e-4)
    plays = [PositionPlay(pot, player, look_ahead) for pot in pots]
    chances = for_each_pocket(_best_from, plays, worth_trying, centres, workers, seed)[..., 0]

    chance = np.where(room, chances.max(axis=0), np.nan)
    chosen = np.where(chances.any(axis=0), chances.argmax(axis=0), likely.argmax(axis=0))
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


def _best_from(play: PositionPlay, whites: Floats, seed: int) -> Floats:
    if play.look_ahead is None:
        strokes = play.candidates(whites, _TO_POT, fastest=1.8)
        strokes, _ = narrowing.best_few(play.score, strokes, [(8, 1)], seed, ONE_THREAD)
        return play.chance(strokes[:, 0], error_samples(64, seed + 1))[:, None]
    strokes = play.candidates(whites, _FOR_POSITION)
    strokes, _ = narrowing.best_few(play.score, strokes, [(4, 10), (16, 2)], seed, ONE_THREAD)
    near = play.aimed(narrowing.neighbours(strokes, 0.14)).reshape(len(whites), -1)
    strokes, _ = narrowing.best_few(play.score, near, [(12, 3), (48, 1)], seed, ONE_THREAD)
    return play.chance(strokes[:, 0], error_samples(128, seed + 1))[:, None]
