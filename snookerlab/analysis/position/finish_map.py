"""Where the white can finish after a pot."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import ndimage

from snookerlab.analysis.heatmap import USUAL_CELL, Heatmap, cells, fine_cells, smoothed
from snookerlab.analysis.position.best_shots import pot_strokes
from snookerlab.analysis.position.finishes import Finishes
from snookerlab.analysis.position.pot_stroke import PotStroke
from snookerlab.analysis.position.tracks import tracks_of
from snookerlab.common.checks import whole_number
from snookerlab.common.errors import SnookerError
from snookerlab.common.geometry import Floats, bearing, distance
from snookerlab.common.text import capital, listed, percent
from snookerlab.common.units import Length
from snookerlab.common.workers import AnyExecutor, Workers
from snookerlab.model.names import the_pocket
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.physics.packing import Records, places_in_order
from snookerlab.physics.result import played_of
from snookerlab.players.cueing_room import needs_the_rest
from snookerlab.players.player import Player, as_player
from snookerlab.rules.frame import Frame
from snookerlab.search.budgets import QUICK
from snookerlab.search.in_hand import placed
from snookerlab.search.look_ahead import looking_for, with_white_at
from snookerlab.search.pipeline import Search
from snookerlab.search.strokes import shot_of, stroke_fields
from snookerlab.shots.aiming import chosen_pot
from snookerlab.shots.next_ball import NextBall, next_after
from snookerlab.shots.pace import FULL_POWER
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import as_scene
from snookerlab.shots.stroke_words import hand_words, placing_words, stroke_name, stroke_words

# The zone to play for is where the next pot's chance is at least WELL_ON times the best chance
# found within _NEARBY table lengths of where the best stroke stops the white.
WELL_ON = 0.7

_NEARBY = 0.08


@dataclass(frozen=True, eq=False, repr=False)
class FinishMap(Heatmap):
    """Where the white can stop after a pot, from `finish_map`.

    Attributes
    ----------
    position : Position
        The balls before the stroke.
    player : Player
        Whose chances these are.
    x : ndarray
        The cells' centres, in metres from the left cushion.
    y : ndarray
        The cells' centres, in metres from the baulk cushion.
    ball : str
        The ball to be potted.
    pocket : str
        Its pocket, one of POCKETS.
    on : ndarray or None
        [y, x]: the chance of the next ball from every cell, if one was named.
    stroke : PotStroke or None
        The best stroke for the next ball, if one was named.

    Examples
    --------
    >>> position = sl.set_up("three-quarter-ball black, high")
    >>> finishes = sl.finish_map(position, "black", cell=0.4)
    >>> sl.simulate(position, finishes.shot_to(finishes.peak)).potted["black"]
    'top_right'
    """

    ball: str
    pocket: str
    on: Floats | None
    _by_cell: Finishes
    _next: NextBall | None
    _placed: bool
    _tracks: pd.DataFrame
    stroke: PotStroke | None

    @property
    def chance(self) -> Floats:
        """[y, x]: the pot's chance with the simplest stroke that stops the white there, or NaN.

        It is worked out when first read, which takes about a second.
        """
        return self._by_cell.cells()[1]

    @property
    def tracks(self) -> pd.DataFrame:
        """Where top, stun and screw stop the white as pace rises: a row for each stroke played."""
        return self._tracks.copy()

    def shot_to(self, place: Any) -> Shot:
        """The simplest stroke that pots the ball and stops the white in the cell at a place.

        Parameters
        ----------
        place : tuple or str
            (x, y) in metres, or words such as "pink spot".

        Returns
        -------
        Shot
            To play from `position`.

        Raises
        ------
        SnookerError
            If no stroke was found that stops there.
        """
        if np.isnan(self.at(place)):
            raise SnookerError(f"No stroke was found that makes the pot and stops at {place}.")
        return shot_of(self._by_cell.cells()[0][self._cell(place)])

    @property
    def bands(self) -> dict[float, str]:
        if not self._fine.any() or self._next is None:
            return {}
        return {WELL_ON * self._fine.max(): f"on {self._next.words(self.position)}"}

    def _sentences(self) -> Sequence[str]:
        placing = placing_words(self.position) if self._placed else ""
        return *self._finishes, self._for_whom, placing

    @property
    def _finishes(self) -> tuple[str, ...]:
        pot, table = Pot(self.position, self.ball, self.pocket), self.position.table
        if self._next and self.stroke and self.bands:
            best, stroke = self.stroke, stroke_words(self.stroke.result)
            goal = self._next.words(self.position)
            return (
                f"For {goal}, play {pot.called(self.ball)} with "
                f"{stroke_name(best.result)}: {percent(best.pot_and_position)} for both pots.",
                f"{stroke} In the zone, {goal} is {percent(min(self.bands))} or better.",
                self._rest_words,
            )
        marks = {f"the {colour} spot": spot for colour, spot in table.spots.items()}
        marks |= {the_pocket(pocket.name): pocket.origin for pocket in table.pockets}
        ends = [
            f"{end.stroke} towards {min(marks, key=lambda m: math.dist(marks[m], (end.x, end.y)))}"
            for end in self._tracks.groupby("stroke", sort=False).tail(1).itertuples()
        ]
        said = f"More pace sends the white with {listed(ends)}." if ends else "The white cannons."
        none = f" No stroke gets on {self._next.words(self.position)}." if self._next else ""
        return said, f"{capital(pot.described())}.", none

    @cached_property
    def overlays(self) -> dict[str, Any]:
        """Where, in the zone, the next pot needs the rest."""
        if not (self._next and self.bands):
            return {}
        pot, inside = Pot(self.position, self.ball, self.pocket), self._fine >= min(self.bands)
        whites, rest = fine_cells(pot.table)[2][inside], np.zeros(inside.shape, bool)
        best = _next_pots(pot, self._next, self.player, whites)
        aims = bearing(whites, places_in_order(pot.position)[best["ball"]])
        left = self.player.left_handed
        rest[inside] = (best["ball"] >= 0) & needs_the_rest(
            pot.position, whites, aims, left_handed=left
        )
        return {"rest": rest}

    @property
    def _rest_words(self) -> str:
        share = self.overlays["rest"].sum() / (self._fine >= min(self.bands)).sum()
        where = "all over the zone" if share > 0.95 else "in the dotted part of the zone"
        return f"{capital(hand_words(self.player))} needs the rest {where}." if share > 0.03 else ""

    def _layers(self) -> dict[str, Any]:
        layers = stroke_fields(self._by_cell.cells()[0])
        return layers if self.on is None else {"on": self.on} | layers


def finish_map(
    position: Position | Frame,
    ball: str,
    pocket: str | None = None,
    *,
    then: str | None = None,
    player: Player | str | None = None,
    cell: Length = USUAL_CELL,
    seed: int = 0,
    executor: AnyExecutor | None = None,
) -> FinishMap:
    """Where the white can stop, given the pot, over all pace and spin.

    Parameters
    ----------
    position : Position or Frame
        The balls, or a frame, whose rules then apply. A white in hand is placed for the best,
        unless `Frame.with_white` has put it down.
    ball : str
        The ball to pot; "red" takes the easiest red.
    pocket : str, optional
        One of POCKETS, or a player's name for it; the easiest by default.
    then : str, optional
        The next ball: one ball, "red" or "colour". The picture then shows the best stroke, and
        the zone to play for.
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
    FinishMap
        With the pot's chance for each finish, and the stroke that gets there.

    Raises
    ------
    PotNotOnError
        With the reason, if the pot is not on.
    SnookerError
        If `then` will not be on after the pot.

    Examples
    --------
    >>> position = sl.set_up("three-quarter-ball pink, high").with_balls(black="spot")
    >>> finishes = sl.finish_map(position, "pink", "top_right", then="black", cell=0.4)
    >>> finishes.on.shape == finishes.chance.shape
    True
    """
    player, workers = as_player(player), Workers(None, executor)
    position, in_hand = placed(position, ball, pocket, player)
    pot = chosen_pot(position, ball, pocket)
    following = None if then is None else next_after(as_scene(position), pot.ball, then)
    x, y, centres = cells(pot.table, cell)
    pot.check()
    seed = whole_number(seed, "seed", 0)
    finishes = Finishes(pot, player, centres, seed)
    if not finishes.any(workers):
        raise pot.why_not(FULL_POWER, 0, 0)
    if executor is not None:  # compute the cells now, as the caller may shut the executor down
        finishes.cells(workers)
    on, best, zone = None, None, np.zeros(fine_cells(pot.table)[2].shape[:2])
    if following and following.balls:
        on = _on_from(pot, following, player, centres)
        for best in pot_strokes(Search((player, player), QUICK, workers, seed), [pot], then, 1):
            zone = _zone(pot, following, player, best)
    found: Any = (pot.ball, pot.pocket, on, finishes, following, in_hand)
    found += (tracks_of(pot), best)
    return FinishMap(pot.position, player, x, y, *found, _fine=zone)


def _zone(pot: Pot, following: NextBall, player: Player, best: PotStroke) -> Floats:
    """A [y, x] map of the next pot's chance, in the area where `best` stops the white.

    The map is 0 outside the connected patch of good positions nearest that stopping place.
    """
    fine = fine_cells(pot.table)[2]
    slot = looking_for(following, pot.position, player).after(played_of(best.result).final)["ball"]
    if slot < 0 or best.position < 0.01:
        return np.zeros(fine.shape[:2])
    on = smoothed(_on_from(pot, following._replace(balls=(pot.balls[slot],)), player, fine), 1.5)
    away = distance(fine, best.result.final["white"])
    on = np.minimum(on, on[away < _NEARBY * pot.table.length].max())
    patches = ndimage.label(on >= WELL_ON * on.max())[0]
    nearest = patches.flat[np.where(patches > 0, away, np.inf).argmin()]
    return on * ndimage.binary_dilation(patches == nearest, iterations=2)


def _next_pots(pot: Pot, following: NextBall, player: Player, whites: Floats) -> Records:
    """The best next pot from each of `whites`, if only the potted ball has moved."""
    finals = with_white_at(pot.position, whites)
    finals[..., pot.slot, :] = np.nan
    return looking_for(following, pot.position, player).after(finals)


def _on_from(pot: Pot, following: NextBall, player: Player, whites: Floats) -> Floats:
    room = pot.position.with_balls(**{pot.ball: None}).has_room(whites)
    return np.where(room, _next_pots(pot, following, player, whites)["chance"], np.nan)
