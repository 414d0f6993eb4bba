"""Tells apart two faults that miss a pot the same way: bad aim and unintended sidespin."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

import numpy as np
import pandas as pd
from scipy import optimize

from snookerlab.common.checks import number, one_of
from snookerlab.common.display import Shown
from snookerlab.common.geometry import bearing, turned
from snookerlab.common.units import distance_words
from snookerlab.model.pace import pace_scale, pace_word
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.table import Table
from snookerlab.physics.kernel.strike import MISCUE_LIMIT
from snookerlab.physics.packing import pack_position
from snookerlab.physics.result import Result, simulate
from snookerlab.players.attempts import strokes_from
from snookerlab.players.error_model import scatter_of, share_below
from snookerlab.players.player import Player, as_player
from snookerlab.shots.aiming import aimed, chosen_pot, window
from snookerlab.shots.described_pot import described_pot
from snookerlab.shots.pot import Pot
from snookerlab.shots.stroke_words import for_whom

# The assumed slope of a "level" cue over the rail, which makes side swerve a slow white a little.
_SLOPE = 3.0  # degrees
_FIRM, UP_AND_DOWN_PACE = 3.4, 3.0  # m/s on the club table


def up_and_down(table: Table, *, aim: float = 0.0, side: float = 0.0) -> Result:
    """Play the white from the brown spot up the table and back, aimed `aim` degrees left."""
    speed = UP_AND_DOWN_PACE * pace_scale(table)
    return simulate(
        Position({"white": "brown spot"}, table), Shot(90 + aim, speed, side, 0.3, _SLOPE)
    )


def comes_back(table: Table, **fault: float) -> float:
    """Metres right of the brown spot at which a white hit up the table returns to baulk."""
    result = up_and_down(table, **fault)
    bounce = result.bounces[0]
    x, y, vx, vy = result.states("white", bounce.time + 0.5)[:4]
    return float(x + vx / vy * (table.baulk_line - y) - table.width / 2)


@dataclass(frozen=True, eq=False, repr=False)
class FaultStudy(Shown):
    """An aiming fault beside unintended side, from `aim_or_side`.

    Attributes
    ----------
    position : Position
        The pot that is being missed.
    player : Player
        Who is missing it.
    aim_bias : float
        The degrees to the left of an aiming fault that would explain the misses.
    side_bias : float
        The unintended side that would instead, as a share of the miscue limit; right is positive.

    Examples
    --------
    >>> faults = sl.aim_or_side(misses="left")
    >>> faults.aim_bias < 0, faults.side_bias < 0
    (True, True)
    """

    position: Position
    player: Player
    aim_bias: float
    side_bias: float
    _rows: pd.DataFrame

    def _sentences(self) -> Sequence[str]:
        table, said = self.position.table, []
        off_centre = 1000 * abs(self.side_bias) * MISCUE_LIMIT * table.ball_radius
        names = {
            "aim": f"Aiming {abs(self.aim_bias):.2f}° {_way(-self.aim_bias)}",
            "side": f"Striking {off_centre:.1f} mm {_way(self.side_bias)} of centre",
        }
        for fault, rows in self._rows.groupby("fault", sort=False):
            misses = (
                f"{_aside(row.at_the_pocket)} at {row.pace} pace" for row in rows.itertuples()
            )
            said.append(
                f"{names[fault]} sends the ball {' and '.join(misses)}, and brings the white back "
                f"{_aside(rows.comes_back.iloc[0])}."
            )
        return (
            f"Play up and down the spots: unintended side brings the white back well to the "
            f"{_way(self.side_bias)}, and bad aim does not.",
            f"{' '.join(said)} Left and right are the striker's. {for_whom(self.player, table)}",
        )

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each fault and pace.

        Returns
        -------
        DataFrame
            fault, pace and speed; at_the_pocket, which is the metres by which the ball is sent to
            the striker's right; and comes_back, the same for the white in up and down the spots.
        """
        return self._rows.copy()


def _way(right: float) -> str:
    return "right" if right > 0 else "left"


def _aside(right: float) -> str:
    return f"{distance_words(abs(right))} {_way(right)}"


def aim_or_side(
    position: Position | None = None,
    *,
    misses: str = "left",
    share: float = 0.8,
    player: Player | str | None = None,
) -> FaultStudy:
    """What bad aim and unintended side would each do, for a pot mostly missed on one side.

    Give the results of its tests to `fit_player`, which says how much there is of each.

    Parameters
    ----------
    position : Position, optional
        Its easiest pot is studied. By default, the straight long blue.
    misses : {"left", "right"}, default "left"
        Where the object ball mostly goes, as the striker sees it.
    share : float, default 0.8
        The share of the misses that go there at a firm pace, 0.55 to 0.98.
    player : Player or str, optional
        A Player or a preset's name, "club" by default.

    Returns
    -------
    FaultStudy
        The size of each fault, its miss at two paces, and where it brings the white back.

    Raises
    ------
    PotNotOnError
        With the reason, if there is no pot.

    Examples
    --------
    >>> list(sl.aim_or_side(misses="right").to_dataframe().fault)
    ['aim', 'aim', 'side', 'side']
    """
    player, share = as_player(player), number(share, "share", 0.55, 0.98)
    sign = 1 if one_of(misses, ("left", "right"), "side of the misses") == "right" else -1
    pot = described_pot("long straight blue", None, None, None)
    pot = pot if position is None else chosen_pot(position, None, None)
    gentle = 1.15 * float(pot.dead_weight(pot.position["white"]))
    harder = max(_FIRM * pace_scale(pot.table), 1.5 * gentle)
    slow, firm = (aimed(pot, Shot(0, v, elevation=_SLOPE)) for v in (gentle, harder))
    stroke = strokes_from(pot.position, **asdict(firm)).reshape(1)
    errors = scatter_of(player, pack_position(pot.position), stroke)
    # A tip that strays sends the ball off line too, by as much as this many degrees of aim.
    from_the_tip = (
        errors.side[0] * _sent_right(pot, firm, side=0.02) / _sent_right(pot, firm, aim=0.02)
    )
    scatter = max(math.hypot(errors.aim[0], from_the_tip), 0.01)
    half = float(np.ptp(window(pot, firm))) / 2
    leans = np.linspace(0, 3 * scatter, 300)
    one, other = (share_below(player, (way * leans - half) / scatter) + 1e-300 for way in (1, -1))
    aim = sign * float(leans[abs(one / (one + other) - share).argmin()])
    wanted = _sent_right(pot, firm, aim=aim)
    side = optimize.minimize_scalar(
        lambda side: abs(_sent_right(pot, firm, side=side) - wanted), bounds=(-0.5, 0.5)
    ).x
    rows = [
        (
            name,
            pace_word(shot.speed, pot.table),
            shot.speed,
            _sent_right(pot, shot, **fault),
            comes_back(pot.table, **fault),
        )
        for name, fault in (("aim", {"aim": aim}), ("side", {"side": float(side)}))
        for shot in (slow, firm)
    ]
    table = pd.DataFrame(rows, columns=["fault", "pace", "speed", "at_the_pocket", "comes_back"])
    return FaultStudy(pot.position, player, aim, float(side), table)


def _sent_right(pot: Pot, shot: Shot, aim: float = 0.0, side: float = 0.0) -> float:
    """How far to the right a fault of aim or side sends the ball, in metres at the pocket."""

    def line(stroke: Shot) -> float:
        result = simulate(pot.position, stroke)
        velocity = (
            result.states(pot.ball, result.contact.time + 0.02)[2:4] if result.contact else (1, 0)
        )
        return float(bearing((0, 0), velocity))

    off = turned(line(shot) - line(replace(shot, aim=shot.aim + aim, side=side)))
    return math.radians(off) * pot.run
