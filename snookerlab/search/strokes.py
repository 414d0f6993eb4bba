"""Helpers that read arrays of strokes, and limit them to what a player can really cue."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

import numpy as np

from snookerlab.common.geometry import Floats
from snookerlab.model.position import Position
from snookerlab.model.shot import FASTEST, Shot
from snookerlab.physics.packing import Records
from snookerlab.players.attempts import strokes_from
from snookerlab.players.cueing_room import HIGH_TIP, awkwardness, least_elevation

# The tip offset is capped at this share of the miscue limit, to leave room for a cueing error.
MOST_SPIN = 0.92
_FORCED = 2.6  # m/s; players hit harder than this only for a clear gain


def complexity(strokes: Any) -> Floats:
    """The share of its search score that a stroke loses for using spin, pace and a raised cue.

    This makes the search prefer simple strokes. The coefficients are assumed, not measured.
    """
    spin = np.hypot(strokes["side"], strokes["top"])
    pace = 0.005 * strokes["speed"] + 0.02 * np.maximum(np.subtract(strokes["speed"], _FORCED), 0)
    return 0.015 * spin + pace + 0.0005 * strokes["elevation"]


def make_cueable(position: Position, strokes: Records) -> None:
    """Change `strokes` in place so that a player could cue them without a miscue or a jump.

    With a cushion or ball close behind the white, the tip is moved up and the cue is raised.
    """
    awkward = awkwardness(position, places_of(strokes), strokes["aim"])
    lowest = -MOST_SPIN + (HIGH_TIP + MOST_SPIN) * awkward
    strokes["top"] = np.clip(strokes["top"], lowest, MOST_SPIN)
    widest = np.sqrt(MOST_SPIN**2 - strokes["top"] ** 2)
    strokes["side"] = np.clip(strokes["side"], -widest, widest)
    strokes["elevation"] = np.maximum(strokes["elevation"], least_elevation(position, strokes))
    # A real white that is struck down and hard would jump. These speeds are assumed.
    hardest = np.interp(strokes["elevation"], (12, 36), (6, 2.4), left=FASTEST)
    strokes["speed"] = np.minimum(strokes["speed"], hardest)


def places_of(strokes: Records) -> Floats:
    return np.stack([strokes["x"], strokes["y"]], axis=-1)


def cueing_of(strokes: Records) -> dict[str, Any]:
    return {name: strokes[name] for name in ("speed", "side", "top", "elevation")}


def stroke_fields(strokes: Records) -> dict[str, Any]:
    return {"aim": strokes["aim"], **cueing_of(strokes)}


def shot_of(stroke: Any) -> Shot:
    return Shot(stroke["aim"] % 360, **cueing_of(stroke))


def as_strokes(position: Position, shot: Shot) -> Records:
    return strokes_from(position, **asdict(shot)).reshape(1)
