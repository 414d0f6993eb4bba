"""The least change of pace or tip that avoids an in-off or stops the white at a given place."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from snookerlab.common.display import Shown
from snookerlab.common.errors import PotNotOnError, SnookerError
from snookerlab.common.geometry import Floats, Point, distance
from snookerlab.common.text import capital, listed, percent
from snookerlab.common.units import distance_words
from snookerlab.common.workers import ALL_CORES
from snookerlab.model.position import Position, as_position
from snookerlab.model.shot import Shot, as_shot
from snookerlab.model.vocabulary import TIP, tips_word
from snookerlab.physics import packing
from snookerlab.physics.batch import play_many
from snookerlab.physics.packing import Records
from snookerlab.physics.result import Result, simulate
from snookerlab.players.attempts import play_attempts
from snookerlab.players.player import Player, as_player
from snookerlab.players.samples import error_samples
from snookerlab.search.intents import Potting
from snookerlab.search.meant import pot_meant
from snookerlab.search.strokes import MOST_SPIN, as_strokes, shot_of, stroke_fields
from snookerlab.shots.aiming import chosen_pot
from snookerlab.shots.pot import Pot
from snookerlab.shots.stroke_words import for_whom, strike_words

# The changes of pace (as a share), tip height and side that count as equally large.
_PACE, _TOP, _SIDE = 0.3, 0.3, 0.15
_SLIGHT_RISK = 0.05
_AT_ONCE = 256


class Risks(NamedTuple):
    pot: float
    in_off: float  # the chance of an in-off, given that the object ball drops


@dataclass(frozen=True, eq=False, repr=False)
class Change(Shown):
    """A stroke, and the nearest one that does the job, from `smallest_change`.

    Attributes
    ----------
    before : Result
        The stroke as it was given.
    after : Result
        The mended stroke, aimed afresh.
    player : Player
        Whose chances these are.

    Examples
    --------
    >>> alone = sl.Position({"white": "brown spot"})
    >>> lag = sl.smallest_change(alone, sl.Shot(90, 0.8), to="blue spot")
    >>> lag.shot.speed < 0.8
    True
    """

    before: Result
    after: Result
    player: Player
    _to: Point | None
    _risks: tuple[Risks, Risks] | None  # before and after; None if the stroke is not a pot

    @property
    def shot(self) -> Shot:
        """The stroke after the change."""
        return self.after.shot

    @property
    def _advice(self) -> str:
        was, now = self.before.shot, self.shot
        ratio, up, right = now.speed / was.speed, now.top - was.top, now.side - was.side
        pace = ""
        if abs(ratio - 1) > 0.005:
            pace = f"{abs(ratio - 1):.0%} {'softer' if ratio < 1 else 'harder'}"
        tip = [
            f"{tips_word(min(TIP / 2 * math.floor(2 * abs(change) / TIP + 0.25), 1))} "
            f"{ways[change > 0]}"
            for change, ways in ((up, ("lower", "higher")), (right, ("more left", "more right")))
            if abs(change) > 0.02
        ]
        if not tip:
            return (
                f"play the same shot, {pace}" if pace else "keep the pace and the tip as they are"
            )
        return f"strike {listed(tip)}{f', and {pace}' if pace else ', at the same pace'}"

    def _sentences(self) -> Sequence[str]:
        how = strike_words(self.shot, self.after.position.table)
        said = [f"{capital(self._advice)}.", f"That is: {how}."]
        if self._to and "white" in self.after.final:
            off = distance_words(math.dist(self._to, self.after.final["white"]))
            said.append(f"The white stops within {off} of its mark.")
        if self._risks:
            was, now = self._risks
            if max(was.in_off, now.in_off) >= 0.005:
                said.append(
                    f"When the ball drops, the in-off goes from {percent(was.in_off)} to "
                    f"{percent(now.in_off)}."
                )
            said.append(f"The pot goes from {percent(was.pot)} to {percent(now.pot)}.")
            said.append(for_whom(self.player, self.after.position.table))
        return said

    def to_dataframe(self) -> pd.DataFrame:
        """A row for the stroke before, and one for after.

        Returns
        -------
        DataFrame
            The shot's fields; and for a pot its chance, and in_off given that the ball drops.
        """
        rows = [asdict(result.shot) for result in (self.before, self.after)]
        for row, risks in zip(rows, self._risks or (), strict=False):
            row.update(risks._asdict())
        return pd.DataFrame(rows, pd.Index(["before", "after"], name="stroke"))


def smallest_change(
    position: Position,
    shot: Shot,
    *,
    to: Any = None,
    player: Player | str | None = None,
    seed: int = 0,
) -> Change:
    """The least change of pace or tip that avoids an in-off, or that stops the white at a place.

    A stroke that pots a ball is aimed afresh for each change. Any other keeps its aim.

    Parameters
    ----------
    position : Position
        The balls.
    shot : Shot
        The stroke to mend.
    to : tuple or str, optional
        Where the white should stop: (x, y) in metres, or words such as "blue spot". Without it, the
        stroke is taken as a pot whose risk of an in-off must come under 5%.
    player : Player or str, optional
        A Player or a preset's name, "club" by default.
    seed : int, optional
        0 or more. The same seed gives the same answer.

    Returns
    -------
    Change
        With the pot's chance and the risk of an in-off, before and after.

    Raises
    ------
    SnookerError
        If no pace or tip does it.

    Examples
    --------
    >>> position = sl.set_up("straight black")
    >>> follows_it_in = sl.aim(position, speed=3, top=0.8)
    >>> "white" in sl.smallest_change(position, follows_it_in).after.potted
    False
    """
    position, player = as_position(position), as_player(player)
    before = simulate(position, as_shot(shot))
    mark = None if to is None else Position({"white": to}, position.table)["white"]
    pot = pot_meant(before)
    if mark is not None:
        pot = pot if pot and pot.ball in before.potted else None
    elif not (pot and pot.is_possible):
        pot = chosen_pot(position, before.first_hit, None)
    strokes, sizes = _changes(before, pot, finely=mark is not None)
    played = play_many(position, **stroke_fields(strokes))
    fair = pot.made(played) if pot else played.pocket[:, 0] < 0
    strokes, sizes, stops = strokes[fair], sizes[fair], played.final[fair, 0]
    if mark is not None:
        off = distance(stops, mark) / (2 * position.table.ball_radius)
        if off.min(initial=np.inf) > 4:
            raise SnookerError(f"No pace or tip stops the white at {to}. See finish_map.")
        best = strokes[np.argmin(sizes + 0.35 * off)]
    else:
        assert pot
        best = _first_that_is_safe(pot, strokes, player, seed)
    after, risks = simulate(position, shot_of(best)), None
    if pot:
        both = np.concatenate([as_strokes(position, each.shot) for each in (before, after)])
        was, now = (
            Risks(*map(float, each)) for each in _risks(pot, both, player, 4096, seed + 1).T
        )
        risks = was, now
    return Change(before, after, player, mark, risks)


def _changes(before: Result, pot: Pot | None, *, finely: bool) -> tuple[Records, Floats]:
    """Variations on the stroke in `before`, and the size of each change, smallest first."""
    shot, (x, y) = before.shot, before.position["white"]
    paces = np.exp(np.linspace(-1, 0.8, 181 if finely else 19))
    tops = shot.top + np.arange(-14, 15)[:, None] * 0.125
    sides = shot.side + np.array([0, -0.25, 0.25, -0.5, 0.5])[: 3 if finely else 5, None, None]
    cueing = {"speed": np.minimum(shot.speed * paces, 7), "top": tops, "side": sides}
    strokes = packing.pack_strokes(**asdict(shot) | cueing, x=x, y=y).reshape(-1)
    reach = max(MOST_SPIN, math.hypot(shot.side, shot.top))
    strokes = strokes[np.hypot(strokes["side"], strokes["top"]) <= reach]
    strokes = Potting(pot).aimed(strokes) if pot else strokes
    sizes = abs(np.log(strokes["speed"] / shot.speed)) / _PACE
    sizes += abs(strokes["top"] - shot.top) / _TOP + abs(strokes["side"] - shot.side) / _SIDE
    order = np.argsort(sizes, kind="stable")
    return strokes[order], sizes[order]


def _risks(pot: Pot, strokes: Records, player: Player, attempts: int, seed: int) -> Floats:
    errors, meant = error_samples(attempts, seed), stroke_fields(strokes)
    played = play_attempts(pot.position, player, errors, ALL_CORES, **meant)
    dropped = pot.dropped(played)
    in_off = (dropped & (played.pocket[..., 0] >= 0)).sum(axis=-1) / dropped.sum(axis=-1).clip(1)
    return np.array([pot.made(played).mean(axis=-1), in_off])


def _first_that_is_safe(pot: Pot, strokes: Records, player: Player, seed: int) -> Records:
    """The first stroke that rarely goes in-off and still keeps most of the pot's chance."""
    wanted = None
    for start in range(0, len(strokes), _AT_ONCE):
        some = strokes[start : start + _AT_ONCE]
        chance, in_off = _risks(pot, some, player, 256, seed)
        wanted = wanted or 0.8 * chance[:16].max()
        # The first to pass on so few attempts may just have been lucky, so each is tried again.
        for n in np.flatnonzero((in_off < 0.6 * _SLIGHT_RISK) & (chance >= wanted)):
            if _risks(pot, some[n : n + 1], player, 4096, seed + 2)[1, 0] < 0.9 * _SLIGHT_RISK:
                return some[n]
    raise PotNotOnError(f"No pace or tip pots {pot.words} without the risk of an in-off.")
