"""The model of a player's errors, shared by every estimated chance and every stroke played."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from snookerlab.common.geometry import Floats, turned
from snookerlab.model.constants import GRAVITY
from snookerlab.model.shot import FASTEST
from snookerlab.physics.packing import Layout, Records
from snookerlab.physics.sighting import sights_for
from snookerlab.players.cueing_room import cueing
from snookerlab.players.demands import NEAREST, demands_of
from snookerlab.players.player import Player
from snookerlab.players.samples import AIM, CHOSEN_SIDE, SIDE, SPEED, TOP

EASY_PACE = 1.0  # m/s; error grows with pace above this
CRAWL = 1.5  # m/s; below this, error grows as the stroke gets slower
SQUIRT = 2.1  # degrees off line for each unit of unintended side, roughly
LAPSE = 3.0  # in an occasional lapse of concentration, the error of aim is this many times larger
# A thin cut is aimed outside the ball's outline, which is harder to judge from further away. The
# size of this effect is assumed: enough to make a straight long blue easier than a thin one to the
# middle.
_THIN_AND_FAR = 2.0  # the effect's coefficient in the variance of aim
_CLOSE, _FAR = 0.45, 1.2  # m from the white to the contact, between which the effect grows
# In a safety a player has no pot to think of, and this share of the errors in judging rebounds is
# left. So it is of the error in allowing for side, in the natural safety off a pack that they have
# rehearsed. It was fitted to where the tour's safeties and break-offs stop.
_IN_A_SAFETY = 0.2
_SIGHTED = 1e-4  # radians; how nearly a new aim must keep the object ball on its line


class Scatter(NamedTuple):
    """The standard deviations of a player's errors on an ordinary stroke."""

    aim: Any  # degrees
    pace: Any  # a share of the speed
    side: Any
    top: Any
    chosen_side: Any  # the side that they put on through misjudging a rebound
    demands: Records  # what was found to make each stroke hard


def _crawl(player: Player, speed: ArrayLike) -> Floats:
    return 1 + player.crawl_growth * np.maximum(1 - np.divide(speed, CRAWL), 0)


def growth(player: Player, speed: ArrayLike, awkward: ArrayLike, rest: ArrayLike = 0) -> Floats:
    """The factor by which pace, an awkward bridge and the rest multiply errors of aim and tip."""
    power = 1 + player.power_growth * np.maximum(np.subtract(speed, EASY_PACE), 0)
    bridge = 1 + player.awkward_growth * np.asarray(awkward)
    return power * _crawl(player, speed) * bridge * (1 + player.rest_growth * np.asarray(rest))


def scatter_of(
    player: Player, layout: Layout, strokes: Records, *, hampered: Any = None, run: Any = None
) -> Scatter:
    """The standard deviations of the player's errors for each intended stroke.

    For strokes on open cloth, `hampered` gives the factor that an awkward bridge and the rest would
    contribute, and `run` the metres from the object ball to its pocket.
    """
    if hampered is None:
        room = cueing(layout, strokes, left_handed=player.left_handed)
        scale = growth(player, strokes["speed"], *room)
    else:
        scale = growth(player, strokes["speed"], 0) * hampered
    asked = demands_of(layout, strokes)
    if run is not None:
        asked["run"] = run
    allowed = np.where(asked["rehearsed"], _IN_A_SAFETY, 1)
    judged = np.where(asked["doubled"] + asked["planted"], _IN_A_SAFETY, 1)
    aim = np.sqrt(
        (player.aim_sd * scale) ** 2
        + _seeing_variance(player, asked)
        + _drift_variance(player, layout, asked)
        + (player.allowance_sd * allowed * asked["allowance"]) ** 2
        + player.rebound_sd**2 * (asked["cushions"] + asked["doubled"] * asked["gearing"] ** 2)
    )
    tip = player.tip_sd * scale
    # Each cushion is misjudged on its own, so the errors grow as the root of their number. Pace has
    # to suit both balls, and side only the white.
    rebounds = np.sqrt(asked["white_rebounds"] + asked["ball_rebounds"])
    touch = player.speed_sd * _crawl(player, strokes["speed"])
    pace = np.hypot(touch, player.rebound_pace_sd * judged * rebounds)
    chosen_side = player.rebound_side_sd * judged * np.sqrt(asked["white_rebounds"])
    return Scatter(aim, pace, tip, np.hypot(tip, player.spin_sd), chosen_side, asked)


def _seeing_variance(player: Player, asked: Records) -> Floats:
    """The variance of aim, in square degrees, that comes of not seeing the right contact."""
    sighting = np.degrees(player.sighting_sd / asked["distance"])
    thin = np.sin(asked["cut"]) ** 2
    far = np.clip(asked["distance"] / _CLOSE, 1, _FAR / _CLOSE) ** 2 - 1
    beyond_close = np.where(asked["gearing"], asked["distance"] - _CLOSE, 0).clip(0)
    long_cut = player.cut_sd**2 * thin * beyond_close
    line = long_cut + player.indirect_sd**2 * np.maximum(asked["doubled"], asked["planted"])
    return sighting**2 * (1 + thin + _THIN_AND_FAR * thin**2 * far) + line * asked["gearing"] ** 2


def _drift_variance(player: Player, layout: Layout, asked: Records) -> Floats:
    """The variance of aim, in square degrees, that would miss by as much as the two balls drift.

    A slope pulls a rolling ball sideways with a steady acceleration, so the drift grows as the
    square of the time taken.
    """
    slowing, speed = layout.table["rolling"][0], asked["ball_speed"]
    arrival = np.sqrt(np.maximum(speed**2 - 2 * slowing * asked["run"], 0))
    seconds = (speed - arrival) / slowing
    # Each ball is turned off line by half the pull, times its seconds squared over its metres.
    white = asked["seconds"] ** 2 / asked["distance"]
    ball = 2 * seconds / (speed + arrival + 1e-12)
    pull = 5 / 7 * GRAVITY * player.drift_sd
    return np.degrees(pull / 2) ** 2 * (white**2 + (ball * asked["gearing"]) ** 2)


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


def as_played(
    player: Player, layout: Layout, meant: Records, scatter: Scatter, errors: Floats
) -> Records:
    """The intended strokes plus errors, from standard normal samples as `error_samples` gives."""
    more_side = scatter.chosen_side * errors[CHOSEN_SIDE]
    chosen = _with_chosen_side(layout, meant, scatter.demands, more_side)
    side = chosen["side"] + player.side_bias + scatter.side * errors[SIDE]
    top = meant["top"] + scatter.top * errors[TOP]
    # A tip that strays past the miscue limit is taken to grip at the limit.
    reach = np.maximum(np.hypot(side, top), 1)
    played = np.empty(reach.shape, meant.dtype)
    played["x"], played["y"], played["elevation"] = meant["x"], meant["y"], meant["elevation"]
    played["aim"] = chosen["aim"] + player.aim_bias + scatter.aim * with_lapses(player, errors[AIM])
    pace = np.maximum(1 + scatter.pace * errors[SPEED], 0.05)
    played["speed"] = np.minimum(meant["speed"] * pace, FASTEST)
    played["side"], played["top"] = side / reach, top / reach
    return played


def _with_chosen_side(layout: Layout, meant: Records, asked: Records, more: Floats) -> Records:
    """The strokes with `more` side, each aimed afresh so as to send the object ball the same way.

    A player who misjudges a rebound chooses the wrong amount of side, and aims to allow for what
    they chose. So this moves the white's route without costing the pot.
    """
    # A stroke off a cushion has its own error of aim, and from very close there is no room to
    # allow for side.
    more = more * (np.isfinite(asked["distance"]) & (asked["distance"] > NEAREST))
    if not more.any():
        return meant
    widest = np.sqrt(np.maximum(1 - meant["top"] ** 2, 0))
    side = np.clip(meant["side"] + more, -widest, widest)
    # Sighting takes the wanted line in place of the aim, and here the object ball is at the origin.
    sighted = meant.copy()
    sighted["x"] -= asked["ball_x"]
    sighted["y"] -= asked["ball_y"]
    sighted["aim"] = asked["line"]
    changed = np.broadcast_to(sighted, more.shape)[more != 0]
    changed["side"] = side[more != 0]
    before = np.broadcast_to(sights_for(layout.table, sighted, (0, 0), _SIGHTED)["aim"], more.shape)
    after = sights_for(layout.table, changed, (0, 0), _SIGHTED)["aim"]
    chosen = np.broadcast_to(meant, more.shape).copy()
    chosen["side"] = side
    chosen["aim"][more != 0] += turned(after - before[more != 0])
    return chosen
