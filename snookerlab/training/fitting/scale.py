"""Where any player stands on the scale of standard, and the one way of departing from it.

A player may owe more of their error to sighting, which matters as much close to, or more to
delivery, which grows with distance. Their `tilt` is the logarithm of that ratio beside the scale's.
"""

from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from snookerlab.common.geometry import Floats
from snookerlab.players.player import Player, player_words
from snookerlab.players.presets import PRESETS, errors_on_the_scale, standard_of

SCATTERS = np.geomspace(0.008, 1.5, 241)  # of aim, in degrees, for players on the scale
LOWEST, HIGHEST = -1, 5  # the standards that `Player.of_standard` takes
USUAL_DISTANCE = 0.7  # m from the white, at which players of one standard pot alike; assumed
SQUIRT = 2.1  # degrees off line for each unit of unintended side, roughly


def _parts(aim_sd: Any, tip_sd: Any, sighting_sd: Any, distance: float) -> tuple[Any, Any]:
    """The white's scatter of line in degrees: from delivery, and from sighting."""
    return np.hypot(aim_sd, SQUIRT * tip_sd), np.degrees(sighting_sd / distance)


@cache
def _on_the_scale() -> Floats:
    errors = [errors_on_the_scale(scatter) for scatter in SCATTERS]
    return np.array([[each[e] for each in errors] for e in ("aim_sd", "tip_sd", "sighting_sd")])


def line_errors(distance: float) -> Floats:
    """[delivery or sighting, scatter], in degrees."""
    aim, tip, sighting = _on_the_scale()
    return np.array(_parts(aim, tip, sighting, distance))


def tilted(tilts: Floats) -> Floats:
    """[delivery or sighting, scatter, tilt]: how many times its size on the scale each error is."""
    delivery, sighting = line_errors(USUAL_DISTANCE)[..., None]
    share = np.hypot(delivery, sighting) / np.hypot(delivery, sighting * np.exp(tilts))
    return np.array([share, share * np.exp(tilts)])


def player_with(
    scatter: float, aim_bias: float = 0.0, name: str = "the fitted player", tilt: float = 0.0
) -> Player:
    """The player at that place on the scale, or tilted away from it."""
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
    """The standard on the scale that matches this player's accuracy at the usual distance."""
    own = np.hypot(*_parts(player.aim_sd, player.tip_sd, player.sighting_sd, USUAL_DISTANCE))
    scatter = np.interp(own, np.hypot(*line_errors(USUAL_DISTANCE)), SCATTERS)
    return round(standard_at(float(scatter)), 1) + 0.0


def standard_words(standard: float) -> str:
    """Such as "a club player", or "someone between club and league standard"."""
    names, nearest = list(PRESETS), int(np.clip(round(standard), 0, len(PRESETS) - 1))
    if abs(standard - nearest) <= 0.25:
        return player_words(Player.preset(names[nearest]))
    if not 0 < standard < len(names) - 1:
        return "someone new to the game" if standard < 0 else "a top pro"
    return f"someone between {names[int(standard)]} and {names[int(standard) + 1]} standard"
