"""Converts between a player's errors and their standard, from 0 (beginner) to 4 (pro).

Error comes from sighting, which matters as much close to the ball, and from cue delivery, which
matters more with distance. Each standard has a usual ratio of sighting error to delivery error. A
player's `tilt` is the logarithm of their own ratio divided by that usual one.
"""

from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from snookerlab.common.geometry import Floats
from snookerlab.players.player import Player, player_words
from snookerlab.players.presets import PRESETS, errors_on_the_scale, standard_of

SCATTERS = np.geomspace(0.008, 1.5, 241)  # the sizes of aim error modelled: SDs, in degrees
LOWEST, HIGHEST = -1, 5  # the standards that `Player.of_standard` takes
# the assumed distance in metres from white to ball at which players' accuracy is compared
USUAL_DISTANCE = 0.7
SQUIRT = 2.1  # degrees off line for each unit of unintended side, roughly


def _parts(aim_sd: Any, tip_sd: Any, sighting_sd: Any, distance: float) -> tuple[Any, Any]:
    """The SD of the white's direction in degrees, as two parts: from cue delivery and sighting."""
    return np.hypot(aim_sd, SQUIRT * tip_sd), np.degrees(sighting_sd / distance)


@cache
def _on_the_scale() -> Floats:
    errors = [errors_on_the_scale(scatter) for scatter in SCATTERS]
    return np.array([[each[e] for each in errors] for e in ("aim_sd", "tip_sd", "sighting_sd")])


def line_errors(distance: float) -> Floats:
    """The SD of the white's direction in degrees, for an object ball `distance` metres away.

    Row 0 is the part from cue delivery and row 1 from sighting, with a column for each size of aim
    error in `SCATTERS`.
    """
    aim, tip, sighting = _on_the_scale()
    return np.array(_parts(aim, tip, sighting, distance))


def tilted(tilts: Floats) -> Floats:
    """Multipliers for a player's delivery and sighting errors, which keep their total the same.

    Each of `tilts` multiplies the ratio of sighting to delivery error by exp(tilt). The axes are
    [delivery or sighting, size of aim error, tilt].
    """
    delivery, sighting = line_errors(USUAL_DISTANCE)[..., None]
    share = np.hypot(delivery, sighting) / np.hypot(delivery, sighting * np.exp(tilts))
    return np.array([share, share * np.exp(tilts)])


def player_with(
    scatter: float, aim_bias: float = 0.0, name: str = "the fitted player", tilt: float = 0.0
) -> Player:
    """The typical Player whose aim error has an SD of `scatter` degrees.

    A positive `tilt` moves error from cue delivery to sighting, and a negative one the other way.
    """
    errors: dict[str, Any] = errors_on_the_scale(scatter)
    player = Player(**errors, aim_bias=aim_bias, name=name)
    if not tilt:
        return player
    delivery, sighting = (np.interp(scatter, SCATTERS, by) for by in tilted(np.r_[tilt])[..., 0])
    return replace(
        player,
        aim_sd=round(player.aim_sd * delivery, 4),
        tip_sd=round(player.tip_sd * delivery, 5),
        sighting_sd=round(player.sighting_sd * sighting, 6),
    )


def standard_at(scatter: float) -> float:
    return float(np.clip(standard_of(scatter), LOWEST, HIGHEST))


def standard_of_player(player: Player) -> float:
    """The player's skill, from 0 (beginner) to 4 (pro), judged by their accuracy at 0.7 m."""
    own = np.hypot(*_parts(player.aim_sd, player.tip_sd, player.sighting_sd, USUAL_DISTANCE))
    scatter = np.interp(own, np.hypot(*line_errors(USUAL_DISTANCE)), SCATTERS)
    return round(standard_at(float(scatter)), 1) + 0.0


def standard_words(standard: float) -> str:
    """A skill level in words: "a club player", "someone between club and league standard", etc."""
    names, nearest = list(PRESETS), int(np.clip(round(standard), 0, len(PRESETS) - 1))
    if abs(standard - nearest) <= 0.25:
        return player_words(Player.preset(names[nearest]))
    if not 0 < standard < len(names) - 1:
        return "someone new to the game" if standard < 0 else "a top pro"
    return f"someone between {names[int(standard)]} and {names[int(standard) + 1]} standard"
