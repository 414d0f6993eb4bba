"""The chance of a pot, and of the next, by where the white is played from."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import interpolate

from snookerlab.analysis.heatmap import USUAL_CELL, Heatmap, cells, fine_cells, smoothed
from snookerlab.analysis.position.from_anywhere import (
    AWKWARD_STEPS,
    for_each_pocket,
    lie_of,
    likely_chances,
    one_of_each,
)
from snookerlab.common.geometry import Floats, Point, distance
from snookerlab.common.text import capital, percent
from snookerlab.common.units import Length, distance_words
from snookerlab.common.workers import AnyExecutor, Workers
from snookerlab.model.ball_words import ball_words
from snookerlab.model.names import POCKETS, the_pocket
from snookerlab.model.position import Position
from snookerlab.model.vocabulary import contact_word
from snookerlab.players.cueing_room import needs_the_rest
from snookerlab.players.player import Player, as_player, unbiased
from snookerlab.rules.frame import Frame
from snookerlab.search.budgets import EACH_PLACE, Budget, Round
from snookerlab.search.intents import Potting
from snookerlab.search.objectives import PotAndThen, the_pot
from snookerlab.search.pipeline import Search
from snookerlab.shots.described_pot import side_word
from snookerlab.shots.next_ball import NextBall, next_after
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import Scene, as_scene
from snookerlab.shots.stroke_words import hand_words

AWKWARD = 0.5  # the map flags a place where the bridge is more hampered than this, from 0 to 1

_TO_POT = Budget((Round(32, 1),), 2, (0, -0.5), fastest=2.2)
_TO_POT_AT_ANY_PACE = Budget((Round(8, 3), Round(32, 1)), 5, (0, -0.5, -0.9), fastest=3.5)
_FAINT = 0.2  # places with less than this share of the best chance are sampled more sparsely
_FLOOR = 0.02  # added to both chances in a ratio, to keep it stable when they are near zero
_WORKING_ROOM = 0.2  # m; a place nearer the ball than this is never named as the best


class _Places(NamedTuple):
    chance: Floats
    pocket: NDArray[np.int8]
    blocked: NDArray[np.bool_]
    awkward: NDArray[np.bool_]
    rest: NDArray[np.bool_]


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
    rest : ndarray of bool
        [y, x]: where the pot needs the rest, for this player's hand.

    Examples
    --------
    >>> places = sl.position_map(sl.Position({"black": "spot"}), "black", cell=0.5)
    >>> list(places.to_dataframe())
    ['y', 'x', 'chance', 'pocket', 'blocked', 'awkward', 'rest']
    """

    chance: Floats
    ball: str
    pocket: NDArray[np.int8]
    blocked: NDArray[np.bool_]
    awkward: NDArray[np.bool_]
    rest: NDArray[np.bool_]
    _next: NextBall | None
    _places: _Places  # the same figures at the higher resolution used for drawing

    def _best_among(self, allowed: Any) -> tuple[Pot, Floats, float, bool] | None:
        """The best place that is not too near the ball: (pot, place, chance, needs the rest)."""
        centres, places = fine_cells(self.position.table)[2], self._places
        roomy = distance(centres, self.position[self.ball]) >= _WORKING_ROOM
        chance = np.where(allowed & roomy & (places.pocket >= 0), smoothed(self._fine, 2), 0)
        if not chance.any():
            return None
        # Of two mirrored places, the one for the pocket on the player's own side is named.
        own_side = places.pocket % 2 != self.player.left_handed
        at = np.unravel_index((chance * (1 + 0.03 * own_side)).argmax(), chance.shape)
        pot = Pot(self.position, self.ball, POCKETS[places.pocket[at]])
        return pot, centres[at], float(self._fine[at]), bool(places.rest[at])

    @cached_property
    def _best(self) -> tuple[Pot, Floats, float, bool] | None:
        return self._best_among(True)

    def _sentences(self) -> Sequence[str]:
        ball = ball_words(self.position, self.ball)
        goal = ball + (f" and then {self._next.words(self.position)}" if self._next else "")
        if self._best is None:
            return [f"There is nowhere from which to pot {goal}."]
        pot, place, chance, _ = self._best
        return (
            f"For {goal}, leave the white {_angle_words(pot, place)}: {percent(chance)}.",
            f"That is to {the_pocket(pot.pocket)}, from "
            f"{distance_words(math.dist(place, pot.place))}.",
            self._rest_words,
            f"Each band gives the chance from there. {self._for_whom}",
        )

    @property
    def _rest_words(self) -> str:
        assert self._best
        places, who = self._places, capital(hand_words(self.player))
        needed = self.overlays["rest"]
        if self._best[3]:
            other = self._best_among(~places.rest)
            if other is None:
                return f"{who} needs the rest wherever the white lies."
            pot, place, chance, _ = other
            return (
                f"{who} needs the rest there, and in all the dotted area. To do without it, leave "
                f"the white {_angle_words(pot, place)} to {the_pocket(pot.pocket)}, from "
                f"{distance_words(math.dist(place, pot.place))}: {percent(chance)}."
            )
        if not needed.any():
            return f"{who} does not need the rest in any of the bands."
        index = np.bincount(places.pocket[needed]).argmax()
        pot = Pot(self.position, self.ball, POCKETS[index])
        cuts = pot.cut(fine_cells(pot.table)[2][needed & (places.pocket == index)])
        return (
            f"{who} can reach that, but needs the rest in the dotted area: most of all when "
            f"{side_word(pot, float(np.median(cuts)))} on it for {the_pocket(pot.pocket)}."
        )

    @property
    def best_pocket(self) -> str | None:
        """The pocket for the best place to be; None if the ball will not go from anywhere."""
        return self._best[0].pocket if self._best else None

    @property
    def best_place(self) -> Point | None:
        """The place that the words advise, as (x, y) in metres: the best with room to cue."""
        return (float(self._best[1][0]), float(self._best[1][1])) if self._best else None

    @property
    def overlays(self) -> dict[str, Any]:
        places, in_a_band = self._places, self._fine >= min(self.bands, default=1)
        return {
            "blocked": places.blocked,
            "awkward": places.awkward,
            "rest": places.rest & in_a_band,
        }

    def _layers(self) -> dict[str, Any]:
        pockets = np.array([*POCKETS, ""])[self.pocket]
        return {
            "pocket": pockets,
            "blocked": self.blocked,
            "awkward": self.awkward,
            "rest": self.rest,
        }


def _angle_words(pot: Pot, white: Floats) -> str:
    cut = float(pot.cut(white))
    return "straight" if abs(cut) < 6 else f"{contact_word(cut)}, {side_word(pot, cut)}"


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
        best stroke from each place.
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
        With `chance[y, x]`, the best pocket, and the places that are blocked, are awkward or need
        the rest.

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
    then = then if following and following.balls else None
    study = _Study(scene, ball, pocket, player, then)
    fine = fine_cells(position.table)[2]
    likely = study.likely(fine)
    shares = study.shares(fine, likely, seed, workers)
    x, y, centres = cells(position.table, cell)
    chance, *layers = study.places(centres, study.likely(centres), shares)
    drawn = study.places(fine, likely, shares)
    found: Any = (chance, ball, *layers, following, drawn)
    return PositionMap(position, player, x, y, *found, _fine=smoothed(drawn.chance))


class _Study(NamedTuple):
    """Estimates a pot's chance from every place, by correcting the look-up tables.

    Strokes are searched for from a few hundred places. The ratio of their chance to the tables'
    is then interpolated to the other places, by cut, distance and room to cue.
    """

    scene: Scene
    ball: str
    pocket: str | None
    player: Player
    then: str | None

    @property
    def pots(self) -> list[Pot]:
        # Where the white lies now must have no say in how the pot is tried from other places.
        position = self.scene.position.with_balls(white=None)
        return [Pot(position, self.ball, name, self.scene.state) for name in POCKETS]

    def likely(self, whites: Floats, *, alone: bool = False) -> Floats:
        position = self.scene.position
        balls = Position({self.ball: position[self.ball]}, position.table) if alone else position
        chances = likely_chances(balls, self.ball, self.pocket, self.player, whites)
        return chances * position.has_room(whites)

    def _worth_trying(self, likely: Floats) -> NDArray[np.bool_]:
        # Keep the pockets whose chance is near the best. Allow more if a next ball is wanted, as a
        # harder pocket can give better position.
        return likely >= np.maximum((0.6 if self.then else 0.9) * likely.max(axis=0), 1e-4)

    def _lie(self, pot: Pot, whites: Floats) -> Floats:
        return lie_of(pot, whites, *((6.5, 2.0) if self.then else (7.0, 2.1)))

    def shares(self, fine: Floats, likely: Floats, seed: int, workers: Workers) -> dict[int, Any]:
        """For each pocket, an interpolator for the ratio of simulated to looked-up pot chance.

        It gives two ratios: without the player's aiming bias, and with it.
        """
        pots = self.pots
        clear = likely / np.maximum(self.likely(fine, alone=True), 1e-9)
        tried = np.zeros(likely.shape, bool)
        for index, wanted in enumerate(self._worth_trying(likely)):
            if wanted.any():
                lies = self._lie(pots[index], fine[wanted])
                lies /= np.where(likely[index][wanted] < _FAINT * likely.max(), 2.5, 1)[:, None]
                chosen = np.flatnonzero(wanted)[one_of_each(lies, 3 * clear[index][wanted])]
                tried[index].flat[chosen] = True
        found = for_each_pocket(
            _best_from, pots, tried, fine, workers, self.player, self.then, seed
        )
        return {
            index: interpolate.RBFInterpolator(
                self._lie(pots[index], fine[at]),
                (found[index][at][:, :2] + _FLOOR) / (likely[index][at][:, None] + _FLOOR),
                kernel="linear",
                smoothing=(0.5 if self.then else 0.15) / clear[index][at].clip(0.05, 1) ** 2,
            )
            for index, at in enumerate(tried)
            if at.any()
        }

    def places(self, whites: Floats, likely: Floats, shares: dict[int, Any]) -> _Places:
        position, pots, found = self.scene.position, self.pots, np.zeros((*likely.shape, 2))
        worth_trying, awkward = self._worth_trying(likely), np.zeros(likely.shape, bool)
        for index, share in shares.items():
            if (at := worth_trying[index]).any():
                lies, looked_up = self._lie(pots[index], whites[at]), likely[index][at][:, None]
                found[index][at] = (share(lies) * (looked_up + _FLOOR) - _FLOOR).clip(0, 1)
                awkward[index][at] = lies[:, 2] > AWKWARD_STEPS * AWKWARD
        hoped, room, on = found[..., 0], position.has_room(whites), likely.any(axis=0)
        chosen = np.where(hoped.any(axis=0), hoped.argmax(axis=0), likely.argmax(axis=0))[None]
        aims = np.array(
            [pot.lines.centre - pot.cut(whites) if pot.is_open else 0 * room for pot in pots]
        )
        aim, left = np.take_along_axis(aims, chosen, axis=0)[0], self.player.left_handed
        return _Places(
            np.where(room, np.take_along_axis(found[..., 1], chosen, axis=0)[0], np.nan),
            np.where(on, chosen[0], -1).astype(np.int8),
            np.asarray(~on & self.likely(whites, alone=True).any(axis=0)),
            np.take_along_axis(awkward, chosen, axis=0)[0],
            on & needs_the_rest(position, whites, aim, left_handed=left),
        )


def _best_from(pot: Pot, whites: Floats, player: Player, then: str | None, seed: int) -> Floats:
    """The best stroke's chance from each of `whites`, without and with the player's bias."""
    budget = EACH_PLACE if then else _TO_POT_AT_ANY_PACE if pot.has_other_ways_in else _TO_POT
    intent, objective = Potting(pot), PotAndThen(then) if then else the_pot
    strokes = Search((player, player), budget, seed=seed).best_from_each(intent, whites, objective)
    chances = {
        who: Search((who, who), budget, seed=seed).scores(intent, strokes, objective)
        for who in {unbiased(player), player}
    }
    return np.c_[chances[unbiased(player)], chances[player]]
