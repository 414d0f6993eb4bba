"""Where to aim to pot a ball."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from snookerlab.common.checks import one_of
from snookerlab.common.errors import PotNotOnError, SnookerError
from snookerlab.model.pace import as_speed
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.vocabulary import NAMED_STROKES, named_stroke, stroke_word
from snookerlab.rules.frame import Frame
from snookerlab.shots.aiming import aimed, chosen_pot
from snookerlab.shots.pot import Pot
from snookerlab.shots.scene import as_scene


class _Unasked(float):
    """Marks a default value, to tell it from the same number passed by the caller."""


_USUAL = _Unasked(2.0)  # m/s
_PACES = (2.0, 2.5, 1.6, 3.0, 1.3, 3.6, 1.0, 4.3, 5.0, 6.0)


def aim(
    position: Position | Frame,
    ball: str | None = None,
    pocket: str | None = None,
    *,
    speed: float = _USUAL,
    side: float = 0.0,
    top: float = 0.0,
    elevation: float = 0.0,
    via: str | None = None,
    cannon: str | None = None,
    stroke: str | None = None,
) -> Shot:
    """The stroke in the middle of the real potting window, allowing for throw, squirt and swerve.

    Where every aim that pots goes in-off, it still pots. One red is planted onto another unasked,
    if that is the easiest pot.

    Parameters
    ----------
    position : Position or Frame
        The balls, or a frame, whose rules then apply. A white in hand is played from where it
        waits, since a stroke alone cannot say where to put it.
    ball : str, optional
        The ball to pot; "red" takes the easiest red. By default, the easiest ball on.
    pocket : str, optional
        One of POCKETS, or a player's name for it; the easiest by default.
    speed : float, optional
        The white's speed off the tip in m/s, above 0 and up to 15. By default 2, or for a plant,
        double or cannon that 2 does not make, the nearest pace that does. "soft", "medium",
        "firm" and "power" will do, and follow the table.
    side, top : float, optional
        Tip offset, right and up, as a share of the miscue limit: one tip is 0.5, and side² + top²
        is at most 1. Plain ball by default.
    elevation : float, optional
        The cue's angle to the cloth in degrees, 0 (level) to 89. With side, that is a swerve. The
        cue is raised further if it must be, to clear a ball or a cushion.
    via : str, optional
        For a plant, the ball that is struck first; for a double, the cushion, as seen from baulk:
        "right cushion", "left cushion", "top cushion" or "baulk cushion".
    cannon : str, optional
        A ball that the white must go on to strike, or "pack" for any ball of a cluster.
    stroke : str, optional
        In place of `top`, the spin that is to arrive: "run-through" (or "top"), "stun run-through",
        "stun", "stun-screw", "screw" or "deep screw". The tip is found for this distance and pace.

    Returns
    -------
    Shot
        With that pace and spin, and the aim found.

    Raises
    ------
    PotNotOnError
        With the reason, if no aim pots the ball.

    Examples
    --------
    >>> position = sl.set_up("three-quarter-ball black, high")
    >>> shot = sl.aim(position, "black", "top_right", speed=2.5)
    >>> sl.simulate(position, shot).potted["black"]
    'top_right'
    """
    table = as_scene(position).position.table
    shot = Shot(aim=0, speed=as_speed(speed, table), side=side, top=top, elevation=elevation)
    if stroke is not None and (top or not named_stroke(stroke)):
        one_of(stroke, NAMED_STROKES, "stroke")
        raise SnookerError("A stroke's name says how high to strike. Give stroke or top, not both.")
    name = named_stroke(stroke or top)
    try:
        pot = chosen_pot(position, ball, pocket, via, cannon, or_a_plant=True)
        if isinstance(speed, _Unasked) and (name or pot.cannon or not pot.direct):
            for pace in _PACES:
                with suppress(PotNotOnError):
                    return aimed(pot, _played_as(name, pot, replace(shot, speed=pace)))
        return aimed(pot, _played_as(name, pot, shot))
    except PotNotOnError as reason:
        if isinstance(position, Frame) and position.in_hand:
            raise PotNotOnError(
                f"{reason} That is from where the white lies, and it is in hand: move it with "
                "with_white, or ask pot_map for the best place."
            ) from None
        raise


def _played_as(name: str | None, pot: Pot, shot: Shot) -> Shot:
    if name is None:
        return shot
    pot.check()
    top, roll = pot.tip_for(NAMED_STROKES[name][0], np.array(shot.speed), shot.side)
    if stroke_word(float(roll)) != name:
        raise pot.not_on(f"at {shot.speed:g} m/s the white cannot arrive with {name}")
    return replace(shot, top=round(float(top), 3))
