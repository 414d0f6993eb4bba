"""The model of a player's errors, shared by every estimated chance and every stroke played."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from snookerlab.common.geometry import Floats
from snookerlab.model.shot import FASTEST
from snookerlab.physics.packing import Layout, Records
from snookerlab.players.cueing_room import cueing
from snookerlab.players.demands import demands_of
from snookerlab.players.player import Player

EASY_PACE = 1.0  # m/s; error grows with pace above this
LAPSE = 3.0  # in an occasional lapse of concentration, the error of aim is this many times larger
# A thin cut is aimed outside the ball's outline, which is harder to judge from further away. The
# size of this effect is assumed: enough to make a straight long blue easier than a thin one to the
# middle.
_THIN_AND_FAR = 2.0  # the effect's coefficient in the variance of aim
_CLOSE, _FAR = 0.45, 1.2  # m from the white to the contact, between which the effect grows


class Scatter(NamedTuple):
    """Standard deviations of aim (in degrees) and of tip position, on an ordinary stroke."""

    aim: Any
    side: Any
    top: Any


def growth(player: Player, speed: ArrayLike, awkward: ArrayLike, rest: ArrayLike = 0) -> Floats:
    """The factor by which pace, an awkward bridge and the rest multiply errors of aim and tip."""
    power = 1 + player.power_growth * np.maximum(np.subtract(speed, EASY_PACE), 0)
    bridge = 1 + player.awkward_growth * np.asarray(awkward)
    return power * bridge * (1 + player.rest_growth * np.asarray(rest))


def scatter_of(
    player: Player, layout: Layout, strokes: Records, *, hampered: Any = None
) -> Scatter:
    """The standard deviations of the player's aim and tip for each intended stroke.

    `hampered`, if given, replaces the factor that an awkward bridge and the rest would contribute.
    """
    if hampered is None:
        room = cueing(layout, strokes, left_handed=player.left_handed)
        scale = growth(player, strokes["speed"], *room)
    else:
        scale = growth(player, strokes["speed"], 0) * hampered
    aim, tip = player.aim_sd * scale, player.tip_sd * scale
    if player.sighting_sd or player.allowance_sd or player.rebound_sd:
        asked = demands_of(layout, strokes)
        sighting = np.degrees(player.sighting_sd / asked["distance"])
        thin = np.sin(asked["cut"]) ** 2
        far = np.clip(asked["distance"] / _CLOSE, 1, _FAR / _CLOSE) ** 2 - 1
        aim = np.sqrt(
            aim**2
            + sighting**2 * (1 + thin + _THIN_AND_FAR * thin**2 * far)
            + (player.allowance_sd * asked["allowance"]) ** 2
            + player.rebound_sd**2 * (asked["cushions"] + asked["doubling"] ** 2)
        )
    return Scatter(aim, tip, np.hypot(tip, player.spin_sd))


def share_below(player: Player, errors: Any) -> Floats:
    """The CDF of the error of aim, in standard deviations: a normal with rare wider errors."""
    usual = special.ndtr(errors)
    return (
        usual + player.lapses * (special.ndtr(errors / LAPSE) - usual) if player.lapses else usual
    )


def with_lapses(player: Player, normal: Any) -> Floats:
    """Stretch the tails of standard normal errors, to include the player's rare wild strokes."""
    return np.interp(normal, *_lapse_quantiles(player.lapses)) if player.lapses else normal


@lru_cache(maxsize=64)
def _lapse_quantiles(lapses: float) -> tuple[Floats, Floats]:
    errors = np.linspace(-6 * LAPSE, 0, 600)
    normal = special.ndtri(share_below(Player(lapses=lapses), errors))
    return np.r_[normal, -normal[-2::-1]], np.r_[errors, -errors[-2::-1]]


def as_played(player: Player, meant: Records, scatter: Scatter, errors: Floats) -> Records:
    """The intended strokes plus errors, from standard normal rows for aim, speed, side and top."""
    side = meant["side"] + player.side_bias + scatter.side * errors[2]
    top = meant["top"] + scatter.top * errors[3]
    # A tip that strays past the miscue limit is taken to grip at the limit.
    reach = np.maximum(np.hypot(side, top), 1)
    played = np.empty(reach.shape, meant.dtype)
    played["x"], played["y"], played["elevation"] = meant["x"], meant["y"], meant["elevation"]
    played["aim"] = meant["aim"] + player.aim_bias + scatter.aim * with_lapses(player, errors[0])
    pace = np.maximum(1 + player.speed_sd * errors[1], 0.05)
    played["speed"] = np.minimum(meant["speed"] * pace, FASTEST)
    played["side"], played["top"] = side / reach, top / reach
    return played
