"""Converts between a player's errors and their standard, from 0 (beginner) to 4 (pro).

Error comes from sighting, which matters as much close to the ball, and from cue delivery, which
matters more with distance. Each standard has a usual ratio of sighting error to delivery error. A
player's `tilt` is the logarithm of their own ratio divided by that usual one.

Control of the white has a standard of its own. A player's `looseness` is the logarithm of the aim
error that goes with their control on the scale, divided by their own aim error. It is 0 for a
player on the scale, and positive where their position is worse than their potting.
"""

from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import cache
from typing import Any

import numpy as np

from snookerlab.common.geometry import Floats
from snookerlab.players.error_model import SQUIRT
from snookerlab.players.player import Player, player_words
from snookerlab.players.presets import CONTROL, PRESETS, errors_on_the_scale, standard_of

SCATTERS = np.geomspace(0.005, 1.0, 241)  # the sizes of aim error modelled: SDs, in degrees
LOOSENESS: Floats = 0.15 * np.arange(-20.0, 21.0)  # the values modelled, with 0 in the middle
UNNAMED = "the pupil"
LOWEST, HIGHEST = -1, 5  # the standards that `Player.of_standard` takes
# the assumed distance in metres from white to ball at which players' accuracy is compared
USUAL_DISTANCE = 0.7
# Metres of error at the contact for each radian of `cut_sd`: a ball's width times the sine and
# cosine of a usual cut, taken to be 22°, times the root of the 0.25 m by which it is a long one.
_USUAL_CUT = 0.009
_MOST_CUT_SD = 20.0  # degrees; the most that a Player takes


def _parts(errors: Mapping[str, Any], distance: float) -> tuple[Any, Any]:
    """The SD of the white's direction in degrees, as two parts: from cue delivery and sighting.

    Misjudging a cut is sighting. Drift is the table's doing, so it is in neither part.
    """
    contact = np.hypot(errors["sighting_sd"], _USUAL_CUT * np.radians(errors["cut_sd"]))
    return np.hypot(errors["aim_sd"], SQUIRT * errors["tip_sd"]), np.degrees(contact / distance)


@cache
def _on_the_scale() -> dict[str, Floats]:
    errors = [errors_on_the_scale(scatter) for scatter in SCATTERS]
    return {error: np.array([each[error] for each in errors]) for error in errors[0]}


def line_errors(distance: float) -> Floats:
    """The SD of the white's direction in degrees, for an object ball `distance` metres away.

    Row 0 is the part from cue delivery and row 1 from sighting, with a column for each size of aim
    error in `SCATTERS`.
    """
    return np.array(_parts(_on_the_scale(), distance))


def tilted(tilts: Floats) -> Floats:
    """Multipliers for a player's delivery and sighting errors, which keep their total the same.

    Each of `tilts` multiplies the ratio of sighting to delivery error by exp(tilt). The axes are
    [delivery or sighting, size of aim error, tilt].
    """
    delivery, sighting = line_errors(USUAL_DISTANCE)[..., None]
    share = np.hypot(delivery, sighting) / np.hypot(delivery, sighting * np.exp(tilts))
    return np.array([share, share * np.exp(tilts)])


def player_with(
    scatter: float,
    aim_bias: float = 0.0,
    name: str = UNNAMED,
    tilt: float = 0.0,
    control: float | None = None,
) -> Player:
    """The typical Player whose aim error has an SD of `scatter` degrees.

    A positive `tilt` moves error from cue delivery to sighting, and a negative one the other way.
    If `control` is given, they control the white as well as the typical player with that aim error.
    """
    errors: dict[str, Any] = errors_on_the_scale(scatter)
    if control is not None:
        errors |= {error: errors_on_the_scale(control)[error] for error in CONTROL}
    player = Player(**errors, aim_bias=aim_bias, name=name)
    if not tilt:
        return player
    delivery, sighting = (np.interp(scatter, SCATTERS, by) for by in tilted(np.r_[tilt])[..., 0])
    return replace(
        player,
        aim_sd=round(player.aim_sd * delivery, 4),
        tip_sd=round(player.tip_sd * delivery, 5),
        sighting_sd=round(player.sighting_sd * sighting, 6),
        cut_sd=round(min(player.cut_sd * sighting, _MOST_CUT_SD), 4),
    )


def standard_at(scatter: float) -> float:
    return float(np.clip(standard_of(scatter), LOWEST, HIGHEST))


def potting_scatter(player: Player) -> float:
    """The aim error of the player on the scale who is as accurate as this one at 0.7 m."""
    own = np.hypot(*_parts(asdict(player), USUAL_DISTANCE))
    return float(np.interp(own, np.hypot(*line_errors(USUAL_DISTANCE)), SCATTERS))


def looseness_of(player: Player) -> float:
    """How much worse the player's control is than their potting, as the module describes.

    It is judged by the geometric mean of the errors of control that they have. One who was built
    with none of them is taken to be even.
    """
    given = [error for error in CONTROL if getattr(player, error) and _on_the_scale()[error].all()]
    if not given:
        return 0.0
    own = np.log([getattr(player, error) for error in given]).mean()
    usual = np.log([_on_the_scale()[error] for error in given]).mean(axis=0)
    return float(np.log(np.interp(own, usual, SCATTERS) / potting_scatter(player)))


def standard_of_player(player: Player) -> float:
    """The standard of the player's potting, from 0 (beginner) to 4 (pro)."""
    return round(standard_at(potting_scatter(player)), 1) + 0.0


def standard_words(standard: float) -> str:
    """A skill level in words: "a club player", "someone between club and league standard", etc."""
    names, nearest = list(PRESETS), int(np.clip(round(standard), 0, len(PRESETS) - 1))
    if abs(standard - nearest) <= 0.25:
        return player_words(Player.preset(names[nearest]))
    if not 0 < standard < len(names) - 1:
        return "someone new to the game" if standard < 0 else "a top pro"
    return f"someone between {names[int(standard)]} and {names[int(standard) + 1]} standard"
