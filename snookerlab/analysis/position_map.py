"""Maps over where the white might be played from."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snookerlab.analysis import search
from snookerlab.analysis.chance import attempts
from snookerlab.analysis.heatmap import USUAL_CELL, Heatmap, cells
from snookerlab.analysis.outlook import Next, Outlook, next_after, with_white_at
from snookerlab.analysis.player import Player, as_player, slips
from snookerlab.analysis.position_play import Grid, PositionPlay
from snookerlab.analysis.pot import Pot
from snookerlab.analysis.scene import as_scene
from snookerlab.analysis.set_up import side_word
from snookerlab.common.geometry import Floats, distance
from snookerlab.common.progress import progress
from snookerlab.common.text import capital, percent
from snookerlab.common.units import Length, feet_and_mm
from snookerlab.common.workers import ONE_THREAD, Workers
from snookerlab.model.names import POCKETS, pocket_name, the_ball, the_pocket
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.vocabulary import contact_word, pace_word, tip_words
from snookerlab.physics.packing import awkwardness
from snookerlab.rules.frame import Frame

AWKWARD = 0.5  # flagged above this

_TO_POT = Grid(2, (0, -0.5), (0,))
_FOR_POSITION = Grid(7, (-0.85, -0.55, -0.25, 0.1, 0.7), (0, -0.55, 0.55))
_CELLS_AT_ONCE = 64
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
    _next: Next | None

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
    executor: Executor | None = None,
) -> PositionMap:
    """The chance of potting `ball` from every place, in the best pocket or in one.

    With `then` (a ball, "red" or "colour") it is the chance of the next pot as well, by the best
    stroke from each place. That takes some seconds.
    """
    scene, player, workers = as_scene(position), as_player(player), Workers(None, executor)
    position, ball = scene.position, scene.playable(ball)
    following = None if then is None else next_after(scene, ball, then)
    outlook = following.outlook(position, player) if following else None
    x, y, centres = cells(position.table, cell)
    room = position.has_room(centres)
    pots = [Pot(position, ball, name, scene.state) for name in POCKETS]
    likely = _likely(position, ball, pocket, player, centres) * room
    # A harder pocket can be the better one for position, but hardly ever for the pot alone.
    worth_trying = likely >= np.maximum((0.5 if then else 0.9) * likely.max(axis=0), 1e-4)
    plays = [PositionPlay(pot, player, outlook) for pot in pots]
    chances = _by_pocket(_best_from, plays, worth_trying, centres, workers, seed)[..., 0]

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
    blocked = room & ~likely.any(axis=0) & _likely(alone, ball, pocket, player, centres).any(axis=0)
    return PositionMap(position, player, x, y, chance, ball, chosen, blocked, awkward, following)


def _likely(
    position: Position, ball: str, pocket: str | None, player: Player, whites: Floats
) -> Floats:
    """(pockets, y, x): the chance by the look-up tables, which says what is worth simulating."""
    outlook, finals = Outlook.on(position, player, [ball]), with_white_at(position, whites)
    wanted = POCKETS if pocket is None else [pocket_name(pocket)]
    return np.array(
        [
            outlook.after(finals, name)["chance"]
            * (name in wanted and Pot(position, ball, name).is_open)
            for name in POCKETS
        ]
    )


def _by_pocket(
    work: Callable[..., Floats],
    plays: list[PositionPlay],
    wanted: NDArray[np.bool_],
    centres: Floats,
    workers: Workers,
    *options: Any,
) -> Floats:
    """(pockets, y, x, figures): `work` done on each wanted cell, a few cells to a job."""
    chunks: list[tuple[Any, ...]] = [
        (index, *(axis[start : start + _CELLS_AT_ONCE] for axis in np.nonzero(mask)))
        for index, mask in enumerate(wanted)
        for start in range(0, int(mask.sum()), _CELLS_AT_ONCE)
    ]
    jobs = ((plays[index], centres[rows, columns], *options) for index, rows, columns in chunks)
    found = np.zeros((*wanted.shape, len(POCKETS)))
    with progress(int(wanted.sum()), "places") as done:
        for chunk, figures in zip(chunks, workers.map(work, jobs, len(chunks)), strict=True):
            found[(*chunk, slice(figures.shape[1]))] = figures
            done(len(figures))
    return found


def _best_from(play: PositionPlay, whites: Floats, seed: int) -> Floats:
    if play.outlook is None:
        strokes = play.candidates(whites, _TO_POT, fastest=1.8)
        strokes, _ = search.narrowed(play.score, strokes, [(8, 1)], seed, ONE_THREAD)
        return play.chance(strokes[:, 0], slips(64, seed + 1))[:, None]
    strokes = play.candidates(whites, _FOR_POSITION)
    strokes, _ = search.narrowed(play.score, strokes, [(4, 10), (16, 2)], seed, ONE_THREAD)
    near = play.aimed(search.neighbours(strokes, 0.14)).reshape(len(whites), -1)
    strokes, _ = search.narrowed(play.score, near, [(12, 3), (48, 1)], seed, ONE_THREAD)
    return play.chance(strokes[:, 0], slips(128, seed + 1))[:, None]


@dataclass(frozen=True, eq=False, repr=False)
class InOffMap(Heatmap):
    """The chance of going in-off from each place; NaN where the white cannot lie or has no pot.

    `by_pocket[pocket, y, x]` divides it among the pockets that the white falls into.
    """

    ball: str
    by_pocket: Floats
    _stroke: Shot

    @property
    def words(self) -> str:
        shot = self._stroke
        stroke = f"{pace_word(shot.speed)}, {tip_words(shot.side, shot.top)}"
        said = f"Playing to pot {the_ball(self.ball)} ({stroke}),"
        if np.isnan(self.chance).all():
            return f"{capital(the_ball(self.ball))} is not on from anywhere."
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
    cell: Length = USUAL_CELL,
    seed: int = 0,
    executor: Executor | None = None,
) -> InOffMap:
    """The risk of an in-off, pot or miss, when this stroke is aimed to pot from every place."""
    scene, player, stroke = as_scene(position), as_player(player), Shot(0, speed, side, top)
    position, ball = scene.position, scene.playable(ball)
    x, y, centres = cells(position.table, cell)
    likely = _likely(position, ball, pocket, player, centres) * position.has_room(centres)
    chosen = (np.arange(len(POCKETS))[:, None, None] == likely.argmax(axis=0)) & (likely > 0)
    plays = [PositionPlay(Pot(position, ball, name), player, None) for name in POCKETS]
    risks = _by_pocket(_in_offs_from, plays, chosen, centres, Workers(None, executor), stroke, seed)
    by_pocket = np.where(chosen.any(axis=0), np.moveaxis(risks.sum(axis=0), -1, 0), np.nan)
    return InOffMap(position, player, x, y, by_pocket.sum(axis=0), ball, by_pocket, stroke)


def _in_offs_from(play: PositionPlay, whites: Floats, stroke: Shot, seed: int) -> Floats:
    pot = play.pot
    spin: dict[str, Any] = {"speed": stroke.speed, "side": stroke.side, "top": stroke.top}
    aims = pot.sight(whites, (pot.clear_lines or pot.lines).centre, **spin)["aim"]
    played = attempts(
        pot.position, play.player, slips(96, seed), ONE_THREAD, white=whites, aim=aims, **spin
    )
    return (played.pocket[..., :1] == np.arange(len(POCKETS))).mean(axis=1)
