"""Where one stroke stops the white, given a player's errors."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np

from snookerlab.analysis.heatmap import USUAL_CELL, Heatmap, cell_of, cells, ranked_density
from snookerlab.common.geometry import Floats, distance
from snookerlab.common.text import percent
from snookerlab.common.units import Length, distance_words
from snookerlab.common.workers import AnyExecutor, Workers
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot, as_shot
from snookerlab.physics.result import Result, simulate
from snookerlab.players.attempts import play_attempts
from snookerlab.players.player import Player, as_player
from snookerlab.players.samples import error_samples
from snookerlab.rules.frame import Frame
from snookerlab.shots.scene import as_scene

_SCATTERED = 16_384


@dataclass(frozen=True, eq=False, repr=False)
class ScatterMap(Heatmap):
    """Where one stroke stops the white, from `scatter_map`.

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
    chance : ndarray
        [y, x]: the chance that the white stops in each cell. What is missing from the sum went
        in-off.
    shot : Shot
        The stroke that was meant.

    Examples
    --------
    >>> lag = sl.scatter_map(sl.Position({"white": "brown spot"}), sl.Shot(90, 1), cell=0.4)
    >>> print(lag.chance.sum().round(2))
    1.0
    """

    chance: Floats
    shot: Shot
    _stops: Floats

    @property
    def result(self) -> Result:
        """What the stroke does when played without error."""
        return simulate(self.position, self.shot)

    @property
    def bands(self) -> dict[float, str]:
        return {0.1: "9 in 10", 0.5: "half"} if len(self._stops) else {}

    def _sentences(self) -> Sequence[str]:
        in_off = 1 - len(self._stops) / _SCATTERED
        if not len(self._stops):
            return "The white always goes in-off.", self._for_whom
        apart = distance(np.median(self._stops, axis=0), self._stops)
        half, most = np.quantile(apart, [0.5, 0.9])
        return (
            f"Half the time the white stops within {distance_words(half)} of its usual place.",
            f"Nine times in ten it is within {distance_words(most)}. "
            f"In-off: {percent(in_off)}. {self._for_whom}",
        )


def scatter_map(
    position: Position | Frame,
    shot: Shot,
    *,
    player: Player | str | None = None,
    cell: Length = USUAL_CELL,
    seed: int = 0,
    executor: AnyExecutor | None = None,
) -> ScatterMap:
    """Where the white stops when the player means to play one stroke, whether it pots or not.

    Parameters
    ----------
    position : Position or Frame
        The balls, or a frame for its position.
    shot : Shot
        The stroke that is meant.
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
    ScatterMap
        With the share of the strokes that stop in each cell.

    Examples
    --------
    >>> position = sl.set_up("three-quarter-ball black, high")
    >>> stops = sl.scatter_map(position, sl.aim(position), cell="1 ft")
    >>> stops.chance.shape == (len(stops.y), len(stops.x))
    True
    """
    position, player, shot = as_scene(position).position, as_player(player), as_shot(shot)
    x, y, centres = cells(position.table, cell)
    played = play_attempts(
        position, player, error_samples(_SCATTERED, seed), Workers(None, executor), **asdict(shot)
    )
    stops = played.final[played.pocket[:, 0] < 0, 0]
    counts = np.bincount(cell_of(x, y, stops), minlength=len(x) * len(y))
    shares = counts.reshape(centres.shape[:2]) / _SCATTERED
    return ScatterMap(
        position, player, x, y, shares, shot, stops, _fine=ranked_density(position.table, stops)
    )
