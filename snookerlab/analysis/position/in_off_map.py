"""The risk of an in-off, by where the white is played from."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import spatial

from snookerlab.analysis.heatmap import (
    USUAL_CELL,
    Heatmap,
    band_levels,
    cells,
    fine_cells,
    smoothed,
)
from snookerlab.analysis.position.from_anywhere import (
    for_each_pocket,
    lie_of,
    likely_chances,
    one_of_each,
)
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.geometry import Floats
from snookerlab.common.text import capital, listed
from snookerlab.common.units import Length
from snookerlab.common.workers import ONE_THREAD, AnyExecutor, Workers
from snookerlab.model.ball_words import ball_words
from snookerlab.model.names import POCKETS, pocket_name, the_pocket
from snookerlab.model.pace import as_speed, pace_word
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.vocabulary import tip_words
from snookerlab.physics.batch import play_strokes
from snookerlab.physics.result import Result, simulate
from snookerlab.players.attempts import deliveries, play_attempts, strokes_from
from snookerlab.players.player import Player, as_player
from snookerlab.players.samples import NO_ERROR, error_samples
from snookerlab.rules.frame import Frame
from snookerlab.search.strokes import shot_of
from snookerlab.shots.aiming import aimed, windows
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import as_scene
from snookerlab.shots.window import find_windows

_FIRST_LOOK, _CLOSER_LOOK = 64, 768  # attempts per place: at first, and again where risky
_SLIGHT = 0.02  # a place with less risk than this is not simulated again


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

    chance: Floats
    ball: str
    by_pocket: Floats
    _stroke: Shot
    _given_pot: bool
    _pots: tuple[Pot, ...]  # one for each pocket that may be played to
    _fine_by_pocket: Floats

    def replay(self, place: Any) -> Result:
        """The in-off from a place, to draw or to give to `smallest_change`.

        Parameters
        ----------
        place : tuple or str
            (x, y) in metres, such as `peak`, or words such as "blue spot".

        Returns
        -------
        Result
            The stroke as meant if that goes in-off, or else the attempt nearest to it that does.

        Raises
        ------
        SnookerError
            If the ball will not go from there, or no attempt goes in-off.
        """
        position = self.position.with_balls(white=place)
        white = np.array([position["white"]])
        likely = likely_chances(position, self.ball, None, self.player, white)[:, 0]
        pot = replace(max(self._pots, key=lambda pot: likely[pot.pocket_index]), position=position)
        errors = np.c_[NO_ERROR, error_samples(4 * _CLOSER_LOOK, 0)]
        errors = errors[:, np.linalg.norm(errors, axis=0).argsort()]
        meant = strokes_from(position, **asdict(aimed(pot, self._stroke)))
        strokes = deliveries(position, self.player, meant, errors)
        played = play_strokes(position, strokes, ONE_THREAD)
        in_off = played.pocket[:, 0] >= 0
        for wanted in (in_off & pot.dropped(played), in_off & (not self._given_pot)):
            if wanted.any():
                return simulate(position, shot_of(strokes[wanted.argmax()]))
        raise SnookerError(f"The white does not go in-off from {place}. Try a place in a band.")

    @property
    def bands(self) -> dict[float, str]:
        levels = (0.1, 0.3, 0.6) if self._fine.max() > 0.2 else band_levels(self._fine.max())[-2:]
        return {level: f"{level:.0%}" for level in levels if level < self._fine.max()}

    def _sentences(self) -> Sequence[str]:
        shot, ball = self._stroke, ball_words(self.position, self.ball)
        stroke = f"{pace_word(shot.speed, self.position.table)}, {tip_words(shot.side, shot.top)}"
        if np.isnan(self.chance).all():
            return [f"{capital(ball)} will not go from anywhere ({stroke})."]
        if self._fine.max() < 0.01:
            return f"The white hardly ever goes in-off from {ball} ({stroke}).", self._for_whom
        shares = self._fine_by_pocket.sum(axis=(1, 2)) / self._fine_by_pocket.sum()
        worst = [the_pocket(POCKETS[n]) for n in np.flatnonzero(shares > 0.75 * shares.max())]
        where = (
            f"most in {listed(worst)}"
            if len(worst) < 3
            else f"about equally in {len(worst)} pockets"
        )
        counted = "when the ball drops" if self._given_pot else "pot or miss"
        return (
            f"Potting {ball}, the white goes in-off {where}.",
            f"Played from inside the bands, the risk ({counted}) is up to "
            f"{self._fine.max():.0%}. {capital(stroke)}. {self._for_whom}",
        )

    @property
    def overlays(self) -> dict[str, Floats]:
        return dict(zip(POCKETS, self._fine_by_pocket, strict=True))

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
    scene, player = as_scene(position), as_player(player)
    stroke = Shot(0, as_speed(speed, scene.position.table), side, top)
    if not isinstance(given_pot, bool):
        raise SnookerError(f"given_pot is True or False, not {quoted(given_pot)}.")
    position, ball = scene.position, scene.playable(ball)
    x, y, centres = cells(position.table, cell)
    pots = [Pot(position, ball, name, scene.state) for name in POCKETS]

    def played_to(whites: Floats) -> NDArray[np.bool_]:
        likely = likely_chances(position, ball, pocket, player, whites) * position.has_room(whites)
        return (np.arange(len(POCKETS))[:, None, None] == likely.argmax(axis=0)) & (likely > 0)

    def risks(whites: Floats, wanted: NDArray[np.bool_], attempts: int = _CLOSER_LOOK) -> Floats:
        options = (Workers(None, executor), player, stroke, given_pot, attempts, seed)
        return for_each_pocket(_in_offs_from, pots, wanted, whites, *options)

    chosen = played_to(centres)
    by_pocket = np.moveaxis(risks(centres, chosen).sum(axis=0), -1, 0)
    by_pocket = np.where(chosen.any(axis=0), by_pocket, np.nan)
    fine = fine_cells(position.table)[2]
    drawn = _between_places(pots, fine, played_to(fine), risks)
    allowed = tuple(pot for pot in pots if pocket is None or pot.pocket == pocket_name(pocket))
    found: Any = (by_pocket.sum(axis=0), ball, by_pocket, stroke, given_pot, allowed, drawn)
    return InOffMap(position, player, x, y, *found, _fine=drawn.sum(axis=0))


def _between_places(
    pots: list[Pot], fine: Floats, chosen: NDArray[np.bool_], risks: Callable[..., Floats]
) -> Floats:
    """Simulate the in-off risk from some of the places in `fine`, and interpolate the rest.

    The result is [pocket that the white enters, y, x]. The risk changes quickly with cut and slowly
    with distance, so cut is sampled more finely.
    """
    tried, drawn = np.zeros(chosen.shape, bool), np.zeros((*chosen.shape[1:], len(POCKETS)))
    lies = {
        n: lie_of(pots[n], fine[at], 1.3, 1.3)[:, :2] for n, at in enumerate(chosen) if at.any()
    }
    picks = {n: np.sort(one_of_each(lie, np.zeros(len(lie)))) for n, lie in lies.items()}
    for n, picked in picks.items():
        tried[n].flat[np.flatnonzero(chosen[n])[picked]] = True
    found = np.nan_to_num(risks(fine, tried, _CLOSER_LOOK // 3))
    for n, picked in picks.items():
        neighbours = spatial.KDTree(lies[n][picked])
        apart, near = neighbours.query(lies[n], range(1, min(len(picked), 8) + 1))
        weights = np.exp(-(apart**2 - apart[:, :1] ** 2) / 0.5)[..., None]
        drawn[chosen[n]] = (weights * found[n][tried[n]][near]).sum(axis=1) / weights.sum(axis=1)
    return np.array([smoothed(layer, 0.7) for layer in np.moveaxis(drawn, -1, 0)])


def _in_offs_from(
    pot: Pot, whites: Floats, player: Player, stroke: Shot, given_pot: bool, closer: int, seed: int
) -> Floats:
    """The chance of going in-off from each of `whites` into each pocket, as [white, pocket].

    A rough pass finds the risky places. Those are aimed again, because an in-off can split the
    potting window and so move its middle, and are then played with `closer` attempts.
    """

    def cueing(places: Floats) -> dict[str, Any]:
        tip = {"side": stroke.side, "top": stroke.top}
        raised = pot.least_elevation(places, **tip)
        return {"white": places, "speed": stroke.speed, "elevation": raised, **tip}

    def risks(places: Floats, ends: tuple[Floats, Floats], attempts: int, given: bool) -> Floats:
        aims, errors = np.mean(ends, axis=0), error_samples(attempts, seed)
        on, found = ~np.isnan(aims), np.full((len(places), len(POCKETS)), np.nan)
        played = play_attempts(
            pot.position, player, errors, ONE_THREAD, aim=aims[on], **cueing(places[on])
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
        found[risky] = risks(whites[risky], ends, closer, given_pot)
    return found
