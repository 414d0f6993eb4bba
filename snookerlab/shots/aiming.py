"""Aiming a stroke at the middle of its window (the aims that pot), and choosing the easiest pot."""

import math
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from snookerlab.common.errors import PotNotOnError
from snookerlab.common.geometry import Floats, bearing
from snookerlab.common.workers import ALL_CORES, Workers
from snookerlab.model.names import REDS
from snookerlab.model.position import TOUCHING, Position
from snookerlab.model.shot import FASTEST, Shot
from snookerlab.physics.batch import play_many
from snookerlab.rules.frame import Frame
from snookerlab.shots.naming import named_pots, with_cannon
from snookerlab.shots.other_ways import plants
from snookerlab.shots.pot import Opening, Pot
from snookerlab.shots.scene import as_scene
from snookerlab.shots.window import find_windows

# The speeds tried, as multiples of one that gets the ball to the pocket with a little to spare.
_PACES = np.array([1, 0.85, 1.3, 1.7, 2.3, 3.2])
_TRIAL_SPEEDS = np.geomspace(0.5, 6, 12)
_MOST_PLANTS = 3
_TRIAL_AIMS = 600
_UNUSABLE_WIDTH = 0.01  # degrees; a range of potting aims any narrower is too small to use
_TRIAL_WIDTH = 2.0  # ball diameters either side of the object ball that the trial aims cover


def aimed(pot: Pot, stroke: Shot, *, finely: bool = True) -> Shot:
    """`stroke`, re-aimed at the middle of the aims that pot, with the cue raised if it must be."""
    stroke = raised(pot, stroke)
    low, high = window(pot, stroke, finely=finely)
    return replace(stroke, aim=(low + high) / 2 % 360)


def raised(pot: Pot, stroke: Shot) -> Shot:
    pot.check()
    least = pot.least_elevation(pot.position["white"], side=stroke.side, top=stroke.top)
    return replace(stroke, elevation=max(stroke.elevation, float(least)))


def window(pot: Pot, stroke: Shot, *, finely: bool = True) -> tuple[float, float]:
    """The ends of the widest range of aims that pot the ball with a stroke's pace and spin."""
    pot.check()
    spin: dict[str, Any] = {
        name: getattr(stroke, name) for name in ("speed", "side", "top", "elevation")
    }
    (low,), (high,) = windows(pot, finely=finely, **spin)
    if np.isnan(low):
        raise pot.why_not(stroke.speed, stroke.side, stroke.top)
    if pot.cannon and not pot.made(play_many(pot.position, aim=(low + high) / 2, **spin)):
        raise pot.no_cannon("no aim with this pace and spin")
    return float(low), float(high)


def windows(
    pot: Pot,
    workers: Workers = ALL_CORES,
    *,
    white: Floats | None = None,
    finely: bool = True,
    **strokes: Any,
) -> tuple[Floats, Floats]:
    """For each stroke, the two ends of the widest range of aims that pot; NaN if there is none.

    Where no aim makes the pot fairly, aims that drop the ball with a foul or no cannon are used.
    """
    detail: dict[str, Any] = {"scan": 128, "halvings": 8} if finely else {"scan": 48, "halvings": 0}
    ends = np.array(find_windows(pot, pot.made, workers, white=white, **detail, **strokes).widest())
    if (none := np.isnan(ends[0])).any():
        rest: dict[str, Any] = {
            name: np.broadcast_to(each, none.shape)[none] for name, each in strokes.items()
        }
        places = None if white is None else white[none]
        ends[:, none] = find_windows(
            pot, pot.dropped, workers, white=places, **detail, **rest
        ).widest()
    return ends[0], ends[1]


def chosen_pot(
    where: Position | Frame,
    ball: str | None,
    pocket: str | None,
    via: str | None = None,
    cannon: str | None = None,
    *,
    or_a_plant: bool = False,
) -> Pot:
    """The pot that a user named. If several balls or pockets fit, the easiest pot is chosen."""
    scene = as_scene(where)
    pots = named_pots(scene, ball, pocket, via)
    if or_a_plant and via is None and (len(pots) > 1 or not pots[0].is_open or pots[0].blockers()):
        seen = sorted(plants(scene, scene.candidates(ball)), key=lambda plant: -plant.margin)
        wanted = {pot.pocket for pot in pots}
        pots += [plant.pot for plant in seen if plant.pot.pocket in wanted][:_MOST_PLANTS]
    if len(pots) > 1:
        return with_cannon(_easiest(pots), cannon)
    (pot,) = pots
    if "white" in pot.position and pot.is_open and _may_go_in_otherwise(pot):
        with suppress(PotNotOnError):  # the caller may refuse the pot or move the white
            pot = _easiest(pots)
    return with_cannon(pot, cannon)


def easiest_plain_pot(where: Position | Frame) -> Pot:
    """The easiest pot at any ball that is on, without the search for flukes.

    That search takes many seconds at a pack of reds, which is too long for a screen to wait.
    """
    return _easiest(named_pots(as_scene(where), None, None, None), or_a_fluke=False)


def _may_go_in_otherwise(pot: Pot) -> bool:
    """Whether aims off the usual line may pot it. A hidden red may go in off another red."""
    return pot.has_other_ways_in or (pot.direct and pot.ball in REDS and pot.is_partly_hidden)


def _easiest(pots: list[Pot], *, or_a_fluke: bool = True) -> Pot:
    """The pot with the widest range of potting aims, after a discount for thin cuts."""
    pots = sorted(
        (pot for pot in pots if pot.is_open), key=lambda pot: abs(pot.cut(pot.position["white"]))
    )
    widths, reasons = {}, []
    for pot in pots:
        try:
            widths[pot] = _window_width(pot) * _ease_of_sighting(pot)
        except PotNotOnError as reason:
            reasons.append(str(reason))
    if or_a_fluke and max(widths.values(), default=0) < _UNUSABLE_WIDTH:
        widths |= dict(filter(None, map(_grid_search, pots)))
    if not widths:
        raise PotNotOnError(" ".join(["There is no pot.", *reasons[:1]]))
    return max(widths, key=widths.__getitem__)


def _ease_of_sighting(pot: Pot) -> float:
    cut = min(abs(float(pot.cut(pot.position["white"]))), 90)
    return 1 - 0.55 * math.sin(math.radians(cut)) ** 4


def _window_width(pot: Pot) -> float:
    """The width in degrees of the aims that pot, trying other speeds if the usual one fails."""
    pot.check()
    white = pot.position["white"]
    comfortable = float(pot.comfortable_pace(white))
    irregular = pot.has_other_ways_in or pot.beyond_the_textbook
    speeds = np.minimum(comfortable * _PACES, FASTEST)
    for tried in (speeds,) if irregular else (speeds[:1], speeds[1:]):
        low, high = windows(pot, speed=tried)
        if not np.isnan(low).all():
            return float(np.nanmax(high - low))
    raise pot.why_not(comfortable, 0, 0)


def _grid_search(pot: Pot) -> tuple[Pot, float] | None:
    """Grid search over aim and speed, for a pot that the ghost-ball geometry does not find.

    Returns the pot with its widest run of aims attached and that run's width in degrees, or None.
    """
    white, reach = pot.position["white"], 2 * pot.table.ball_radius
    apart = math.dist(white, pot.place)
    if not (_may_go_in_otherwise(pot) or pot.nearly_touching(white)) or apart < reach + TOUCHING:
        return None
    spread = math.degrees(math.asin(min(_TRIAL_WIDTH * reach / apart, 1)))
    aims, step = np.linspace(-spread, spread, _TRIAL_AIMS, retstep=True)
    aims = aims + bearing(white, pot.place) % 360
    made = pot.made(
        play_many(pot.position, only_if=pot.question, aim=aims, speed=_TRIAL_SPEEDS[:, None])
    )
    edges = np.nonzero(np.diff(made, axis=1, prepend=False, append=False))[1]
    runs = edges[1::2] - edges[::2]
    if runs.max(initial=0) < 2:
        return None
    best = int(runs.argmax())
    first, last = edges[2 * best], edges[2 * best + 1] - 1
    slowest = _TRIAL_SPEEDS[made[:, first : last + 1].any(axis=1).argmax()]
    width = float(runs[best] * step)
    opening = Opening(float(aims[first]) - width / 2, float(aims[last]) + width / 2, float(slowest))
    return replace(pot, opening=opening), width


def across_the_ball(pot: Pot, degrees: float) -> float:
    """The metres by which this change of aim moves the white sideways at the object ball."""
    return math.radians(degrees) * math.dist(pot.position["white"], pot.ghost)
