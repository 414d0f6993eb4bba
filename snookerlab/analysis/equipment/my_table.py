"""A table from a tape measure and a count of lengths."""

import math
import warnings
from dataclasses import replace

import numpy as np
from scipy import optimize

from snookerlab.analysis.equipment.table_lengths import HARDEST, table_lengths
from snookerlab.common.checks import number
from snookerlab.common.errors import SnookerError, SnookerWarning
from snookerlab.common.units import INCH, Length, metres, mm
from snookerlab.model.constants import CLUB_CLOTH, GRAVITY, MOST_NAP, Physics
from snookerlab.model.pace import as_speed
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.table import Table, table_of_size
from snookerlab.physics.result import simulate

_LOSSES = (0.08, 2.3)  # the range of multipliers on cloth drag and cushion loss that is allowed
_TOLERANCE = 0.013  # m by which a full-size playing area may exceed the standard


def _with_losses(table: Table, scale: float) -> Table:
    """The table with `scale` times the club table's rolling drag, and cushions to go with it.

    The club and match tables have the same cushions, so between the two only the cloth changes.
    """
    measured, faster = CLUB_CLOTH, Physics().rolling / CLUB_CLOTH.rolling
    least, most = _LOSSES
    cushions = round(float(np.interp(scale, (least, faster, 1, most), (least, 1, 1, most))), 5)
    physics = Physics(
        rolling=round(measured.rolling * scale, 8),
        cushion_restitution=1 - (1 - measured.cushion_restitution) * cushions,
        cushion_softening=measured.cushion_softening * cushions,
    )
    return replace(table, physics=physics)


def my_table(
    *,
    length: Length = 3.569,
    width: Length = 1.778,
    ball: Length = 0.0525,
    corner: Length | None = None,
    middle: Length | None = None,
    lengths: float | None = None,
    speed: float = HARDEST,
    top: float = 0.0,
    drift: Length = 0.0,
    name: str = "home",
) -> Table:
    """A table from a tape measure and a stroke or two.

    Sizes are in metres, or text such as "5 ft 10 in". A size that is left out is as on the match
    table, scaled to fit. Without `lengths`, the cloth is the club table's.

    Parameters
    ----------
    length, width : float or str, optional
        The playing area between the cushion faces: 1 to 5 m long, and 0.5 to 2.5 m wide.
    ball : float or str, optional
        A ball's diameter, 0.03 to 0.07 m.
    corner, middle : float or str, optional
        The pockets' widths: wider than the ball, and at most 0.16 m. They are at the fall, unless
        the text says "at the throat" or "where the curves start".
    lengths : float, optional
        How far the white runs in the test of `table_lengths`, with this `speed` and `top`. The
        losses in cloth and cushions are scaled together to match it.
    speed : float, optional
        The test stroke's speed off the tip in m/s, above 0 and up to 15. The default is an assumed
        full power.
    top : float, optional
        Its tip offset above centre as a share of the miscue limit, -1 to 1.
    drift : float or str, optional
        For the nap. Roll a plain ball along the baulk line, from one cushion so that it just
        reaches the other, and measure how far it ends towards the black: 0 to about 50 mm.
    name : str, optional
        What to call the table, in up to 80 letters.

    Returns
    -------
    Table
        For any `table=`, or to save.

    Raises
    ------
    SnookerError
        If the pockets cannot be built, or no cloth and cushions run that many lengths. The message
        says what is possible.

    Warns
    -----
    SnookerWarning
        If the size looks like one that tables are sold by, which is measured over the cushions.

    Examples
    --------
    >>> table = sl.my_table(length="11 ft 8 in", width="5 ft 10 in", corner="3.5 in", lengths=4)
    >>> round(sl.table_lengths(table), 1)
    4.0
    """
    diameter = number(metres(ball, "ball"), "The ball's diameter in metres", 0.03, 0.07)
    table = table_of_size(name, metres(length, "length"), metres(width, "width"), diameter)
    table = table.with_pockets(corner=corner, middle=middle, name=name)
    _warn_of_an_outside_size(table)
    if lengths is not None:
        speed = as_speed(speed, table)
        table = _running(table, number(lengths, "lengths", 0, above=True), speed, top)
    return _napped(table, metres(drift, "drift"))


def _napped(table: Table, drift: float) -> Table:
    if not drift:
        return table
    across = table.width - 2 * table.ball_radius
    dead_weight = Shot(0, math.sqrt(2 * table.physics.rolling * GRAVITY * across * 0.99), top=0.8)

    def with_nap(nap: float) -> Table:
        return table.with_physics(nap=nap, name=table.name)

    def drifts(nap: float) -> float:
        start = Position({"white": (table.ball_radius, table.baulk_line)}, with_nap(nap))
        return simulate(start, dead_weight).final["white"][1] - table.baulk_line

    if not 0 < drift <= drifts(MOST_NAP):
        raise SnookerError(
            f"A nap drifts a ball 0 to {1000 * drifts(MOST_NAP):.0f} mm towards the black, not "
            f"{mm(drift)}. Any more, or any towards baulk, means that the table is not level."
        )
    return with_nap(round(optimize.brentq(lambda nap: drifts(nap) - drift, 0, MOST_NAP), 4))


def _running(table: Table, lengths: float, speed: float, top: float) -> Table:
    def run(log_scale: float) -> float:
        return table_lengths(_with_losses(table, math.exp(log_scale)), speed=speed, top=top)

    ends = [math.log(scale) for scale in _LOSSES]
    most, least = map(run, ends)
    if not least <= lengths <= most:
        raise SnookerError(
            f"No cloth and cushions run {lengths:g} lengths from a stroke of {speed:g} m/s on a "
            f"table this size: {math.ceil(least * 10) / 10:g} to {math.floor(most * 10) / 10:g} is "
            "possible. Count again, or give another speed=."
        )
    scale = math.exp(optimize.brentq(lambda log_scale: run(log_scale) - lengths, *ends))
    return _with_losses(table, round(scale, 6))


def _warn_of_an_outside_size(table: Table) -> None:
    """Warn if the size given looks like the table's nominal size, not its playing area."""
    feet, usual = table.length / (12 * INCH), Table.preset("match")
    if round(feet, 2) in range(6, 11):
        usual, size = Table.preset(f"{feet:.0f}ft"), f"{feet:.0f} ft"
    elif max(table.length - usual.length, table.width - usual.width) > _TOLERANCE:
        size = "12 ft"
    else:
        return
    warnings.warn(
        f"length and width are the playing area, between the cushion faces. You gave "
        f"{1000 * table.length:.0f} × {1000 * table.width:.0f} mm, but a table sold as {size} has "
        f"a playing area of about {1000 * usual.length:.0f} × {1000 * usual.width:.0f} mm. "
        f"Measure it, or use Table.preset({usual.name!r}).",
        SnookerWarning,
        stacklevel=3,
    )
