"""The chance of a pot over aim and pace."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from snookerlab.analysis.potting.pot_chance import chance_of
from snookerlab.common.display import Shown, freeze, long_form
from snookerlab.common.errors import PotNotOnError
from snookerlab.common.geometry import Floats, bearing, turned
from snookerlab.common.text import capital, percent
from snookerlab.common.workers import AnyExecutor, Workers
from snookerlab.model.pace import pace_word
from snookerlab.model.position import Position
from snookerlab.model.shot import FASTEST, Shot
from snookerlab.model.vocabulary import tip_words
from snookerlab.physics.batch import play_many
from snookerlab.physics.result import Result, simulate
from snookerlab.players.player import Player, as_player, unbiased
from snookerlab.rules.frame import Frame
from snookerlab.search.in_hand import placed
from snookerlab.shots.aiming import across_the_ball, chosen_pot, raised
from snookerlab.shots.chance import chance_by_aim
from snookerlab.shots.pace import FULL_POWER
from snookerlab.shots.pot import Pot
from snookerlab.shots.stroke_words import (
    for_whom,
    in_off_words,
    is_a_swerve,
    miss_words,
    placing_words,
    push_words,
    raised_words,
)
from snookerlab.shots.window import Windows, find_windows

_SPEEDS = 36
_AIMS = 161
_FINEST_SCAN = 96
_STRAY = 8  # potting aims this many times their widest range away from it are not mapped
_A_FREAK = 0.0002  # m at the ball; a narrower way through a ball that is in the way is no pot
_LEVEL = 0.002  # chances within this share of the best count as tied with it


@dataclass(frozen=True, eq=False, repr=False)
class PotMap(Shown):
    """A pot's chance and outcome over aim and pace, from `pot_map`.

    Attributes
    ----------
    position : Position
        The balls before the stroke, with a white in hand where it is to be placed.
    ball : str
        The ball to be potted.
    pocket : str
        Its pocket, one of POCKETS.
    player : Player
        Whose chances these are.
    aim : ndarray
        The aims tried, in degrees counter-clockwise from +x.
    speed : ndarray
        The speeds tried, in m/s.
    chance : ndarray
        [speed, aim]: the player's chance, 0 to 1.
    outcome : ndarray of str
        [speed, aim]: what the stroke does without error. It is "pot", "in-off", "foul", "thick",
        "thin", "short", "jaws" or "blocked"; a straight pot misses "left" or "right". With
        `cannon`, a pot without it is "no cannon".
    window : ndarray
        For each speed, the least and greatest aim that drop the ball, or NaN.
    best : Shot
        The stroke with the highest chance, but for any bias: the player does not aim off for it.
    best_chance : float
        Its chance on fresh samples, bias and all.
    textbook : float
        The aim of the plain ghost ball, in degrees.
    result : Result
        What the best stroke does when played without error.

    Examples
    --------
    >>> pots = sl.pot_map(sl.set_up("three-quarter-ball black, high"))
    >>> pots.outcome.shape == (len(pots.speed), len(pots.aim))
    True
    """

    position: Position
    ball: str
    pocket: str
    player: Player
    aim: Floats
    speed: Floats
    chance: Floats
    outcome: NDArray[np.str_]
    window: Floats
    best: Shot
    best_chance: float
    textbook: float
    result: Result
    _in_off: float  # the best stroke's chance of potting the white as well
    _placed: bool
    # the best stroke's chance if the player had no bias; None if they have none
    _without_bias: float | None
    _pot: Pot

    def __post_init__(self) -> None:
        freeze(self)

    @property
    def metres_a_degree(self) -> float:
        """How far a degree of aim moves the white sideways at the object ball."""
        return across_the_ball(self._pot, 1)

    def _sentences(self) -> Sequence[str]:
        pot, best = self._pot, self.best
        width = float(np.ptp(self.window[np.argmin(abs(self.speed - best.speed))]))
        slowest = self.speed[~np.isnan(self.window[:, 0])][0]
        close = pot.beyond_the_textbook
        across = f", or {across_the_ball(pot, width) * 1000:.1f} mm at the ball"
        room = f"The window is {width:.2g}° wide{'' if close and pot.direct else across}."
        cannon = f", with the cannon on {pot.cannon_words}" if pot.cannon else ""
        if math.isnan(width):
            room = "There is next to no window."
        if not (self.outcome == "pot").any():
            room += " With this spin every pot is a foul."
        return (
            f"{capital(pot.described())}{cannon}: {percent(self.best_chance)}.",
            f"{room} Best is {pace_word(best.speed, pot.table)} ({best.speed:.2g} m/s), "
            f"{tip_words(best.side, best.top)}{raised_words(best)}, "
            f"{self._contact(pot) if close or is_a_swerve(best) else self._allowance(pot)}. "
            f"Nothing drops below {slowest:.2g} m/s.{in_off_words(self._in_off)} "
            f"{for_whom(self.player, self.position.table)}{self._lean}"
            f"{push_words(self.position, pot.struck)}"
            f"{placing_words(self.position) if self._placed else ''}",
        )

    @property
    def _lean(self) -> str:
        if self._without_bias is None:
            return ""
        cost = round(100 * self._without_bias) - round(100 * self.best_chance)
        if cost < 1:
            return " Their lean costs next to nothing here."
        return (
            f" Their lean costs {cost} point{'s' if cost > 1 else ''}: without it, "
            f"{percent(self._without_bias)}."
        )

    def _contact(self, pot: Pot) -> str:
        off = turned(self.best.aim - bearing(self.position["white"], pot.place))
        if abs(off) < 0.05:
            return "aimed full"
        if not pot.direct:
            across = (
                1000 * math.dist(self.position["white"], pot.place) * math.sin(math.radians(off))
            )
            way = "left" if off > 0 else "right"
            return f"aimed {abs(across):.1f} mm {way} of the centre of {pot.called(pot.struck)}"
        return f"aimed {abs(off):.2g}° {'left' if off > 0 else 'right'} of the line of centres"

    def _allowance(self, pot: Pot) -> str:
        off = turned(self.best.aim - self.textbook)
        across = abs(across_the_ball(pot, off)) * 1000
        if across < 0.05:
            return "aimed on the textbook line"
        return f"aimed {across:.1f} mm {miss_words(pot)[off > 0]} of the textbook line"

    def to_dataframe(self) -> pd.DataFrame:
        return long_form(
            {"speed": self.speed}, {"aim": self.aim}, chance=self.chance, outcome=self.outcome
        )


def pot_map(
    position: Position | Frame,
    ball: str | None = None,
    pocket: str | None = None,
    *,
    player: Player | str | None = None,
    side: float = 0.0,
    top: float = 0.0,
    seed: int = 0,
    executor: AnyExecutor | None = None,
    elevation: float = 0.0,
    via: str | None = None,
    cannon: str | None = None,
) -> PotMap:
    """The chance of a pot over aim and pace, with the spin held fixed.

    Parameters
    ----------
    position : Position or Frame
        The balls, or a frame, whose rules then apply. A white in hand is placed for the best,
        unless `Frame.with_white` has put it down.
    ball : str, optional
        The ball to pot; "red" takes the easiest red. By default, the easiest ball on.
    pocket : str, optional
        One of POCKETS, or a player's name for it; the easiest by default.
    player : Player or str, optional
        A Player or a preset's name, "club" by default.
    side, top : float, optional
        Tip offset, right and up, as a share of the miscue limit: one tip is 0.5, and side² + top²
        is at most 1. Plain ball by default.
    seed : int, optional
        0 or more. The same seed gives the same answer.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Does the work, with the same results. By default there is a thread for each core.
    elevation : float, optional
        The cue's angle to the cloth in degrees, 0 to 89, or more if a ball or cushion is behind.
    via : str, optional
        For a plant, the ball that is struck first; for a double, the cushion, as seen from baulk:
        "right cushion", "left cushion", "top cushion" or "baulk cushion".
    cannon : str, optional
        A ball that the white must go on to strike, or "pack" for any ball of a cluster.

    Returns
    -------
    PotMap
        With `chance[speed, aim]`, the window at each pace, and the best stroke.

    Raises
    ------
    PotNotOnError
        With the reason, if no aim or pace makes the pot.

    Examples
    --------
    >>> position = sl.set_up("three-quarter-ball black, high")
    >>> pots = sl.pot_map(position, "black", "top_right")
    >>> sl.simulate(position, pots.best).potted["black"]
    'top_right'
    """
    player, workers = as_player(player), Workers(None, executor)
    where, in_hand = placed(position, ball, pocket, player) if via is None else (position, False)
    pot = chosen_pot(where, ball, pocket, via, cannon, or_a_plant=True)
    position, white = pot.position, pot.position["white"]
    stroke = raised(pot, Shot(aim=0, speed=1, side=side, top=top, elevation=elevation))
    spin: dict[str, Any] = {"side": stroke.side, "top": stroke.top, "elevation": stroke.elevation}
    least = float(pot.dead_weight(white, side=stroke.side, top=stroke.top))
    speeds = np.geomspace(0.7 * least, np.clip(1.6 * least, FULL_POWER, FASTEST), _SPEEDS)

    exact = find_windows(pot, pot.dropped, workers, scan=64, speed=speeds, **spin)
    if not len(exact.stroke):
        raise pot.why_not(FASTEST, stroke.side, stroke.top)
    if pot.blockers() and across_the_ball(pot, np.max(exact.high - exact.low)) < _A_FREAK:
        blocked = pot.why_not(FASTEST, stroke.side, stroke.top)
        raise blocked if pocket else PotNotOnError(f"There is no pot. {blocked}")
    window = np.column_stack(exact.widest())
    textbook = float(turned(bearing(white, pot.ghost), np.nanmedian(window)))
    aims = _aim_axis(window, player)
    outcome = _outcomes(pot, workers, aims, speeds, window, spin)
    if pot.cannon and not (outcome == "pot").any():
        raise pot.no_cannon("no pace with this spin")

    detail: dict[str, Any] = {"scan": _scan_for(pot, exact, outcome), "halvings": 3}
    players = dict.fromkeys([player, unbiased(player)])
    chances = [
        chance_by_aim(pot, who, speeds, aims, seed, workers, **spin, **detail) for who in players
    ]
    # Players do not know their own bias, so the best stroke is chosen by the unbiased chances.
    row, column = _best_cell(chances[-1], outcome == "pot", window, aims)
    best = replace(stroke, aim=aims[column] % 360, speed=speeds[row])
    fresh = [chance_of(pot, best, who, seed + 1, workers) for who in players]
    grids = (aims, speeds, np.clip(chances[0], 0, 1), outcome, window)
    found = (best, fresh[0].p, textbook, simulate(position, best), fresh[0].in_off)
    without = fresh[1].p if fresh[1:] else None
    return PotMap(position, pot.ball, pot.pocket, player, *grids, *found, in_hand, without, pot)


def _scan_for(pot: Pot, exact: Windows, outcome: NDArray[np.str_]) -> int:
    """How many aims to scan, so that about four fall in even a narrow range of potting aims."""
    if np.isin(outcome, ("in-off", "foul", "no cannon")).any():
        return _FINEST_SCAN  # these outcomes can occupy very narrow ranges of aim
    narrower = np.quantile(exact.high - exact.low, 0.2)
    return int(np.clip(4 * exact.searched / max(narrower, 1e-9), 10, _FINEST_SCAN))


def _aim_axis(window: Floats, player: Player) -> Floats:
    """The aims to map: all those that pot at some pace, with a margin of misses either side."""
    widths = np.diff(window)[:, 0]
    width, widest = np.nanmax(widths), window[np.nanargmax(widths)]
    # Ignore potting aims far from the main range, which would stretch the axis too thin.
    window = window[abs(window.mean(axis=1) - widest.mean()) < _STRAY * width]
    low, high = window.min(), window.max()
    room = np.clip(1.5 * player.aim_sd, 0.7 * width, 3 * width)
    low, high = min(low, low - player.aim_bias), max(high, high - player.aim_bias)
    return np.linspace(low - room, high + room, _AIMS)


def _best_cell(
    chance: Floats, pots: NDArray[np.bool_], window: Floats, aims: Floats
) -> tuple[int, int]:
    """The (speed, aim) indices of the likeliest pot. Ties go to a slow one with room for error."""
    chance = np.where(pots, chance, -1) if pots.any() else chance
    level = chance >= chance.max() * (1 - _LEVEL)
    level &= np.arange(len(level))[:, None] <= level.any(axis=1).argmax() + _SPEEDS // 8
    room = np.minimum(aims - window[:, :1], window[:, 1:] - aims)
    row, column = np.unravel_index(
        np.where(level, np.nan_to_num(room, nan=-360), -720).argmax(), level.shape
    )
    return int(row), int(column)


def _outcomes(
    pot: Pot, workers: Workers, aims: Floats, speeds: Floats, window: Floats, spin: dict[str, Any]
) -> NDArray[np.str_]:
    """Name the error-free outcome of each [speed, aim], such as "pot", "thick" or "in-off"."""
    white = pot.position["white"]
    played = play_many(
        pot.position, workers, only_if=pot.question, aim=aims, speed=speeds[:, None], **spin
    )
    lines = np.array(pot.lines)[:, None, None]
    right, centre, left = pot.sight(white, lines, speed=speeds[:, None], **spin)["aim"]
    on_line, no_window = (aims - right) * (aims - left) < 0, np.isnan(window[:, :1])
    middle = np.where(no_window, centre, window.mean(axis=1, keepdims=True))
    summary = played.summary
    kissed = on_line & (summary["object_kisses"] > pot.route.kisses) & (summary["object_jaws"] == 0)
    too_small, too_large = miss_words(pot)
    cases = {
        "pot": pot.made(played),
        "no cannon": pot.fair(played),
        "in-off": pot.dropped(played) & (played.pocket[..., 0] >= 0),
        "foul": pot.dropped(played),
        "blocked": kissed | ((summary["first_hit"] >= 0) & (summary["first_hit"] != pot.slot)),
        "short": no_window
        & (speeds[:, None] < 1.1 * pot.dead_weight(white, side=spin["side"], top=spin["top"])),
        "jaws": no_window & on_line & pot.direct,
        too_small: aims < middle,
    }
    return np.select(list(cases.values()), list(cases), too_large)
