"""Tables, paths and maps in the form that the browser draws. Lengths stay in metres."""

import io
from base64 import b64encode
from typing import Any

import matplotlib as mpl
import numpy as np
from PIL import Image
from scipy import ndimage

from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.geometry import Floats, distance
from snookerlab.model.names import BALLS, the_pocket
from snookerlab.model.pace import pace_limits
from snookerlab.model.position import Position
from snookerlab.model.shot import FASTEST
from snookerlab.model.table import Table
from snookerlab.physics.kernel import records
from snookerlab.physics.packing import ball_order
from snookerlab.physics.result import Result, log_of
from snookerlab.plot import perspective
from snookerlab.plot.table import RAIL, cushion_polygon, pocket_polygon
from snookerlab.plot.theme import as_theme, ball_colour, ball_letter

Message = dict[str, Any]
_TAIL = 0.35  # metres of each ball's path drawn after the contact, when paths are cut short


def table_message(table: Table) -> Message:
    """The table for the browser. Its curves have few points, since a notebook saves them all."""
    return {
        "key": str(hash(table)),
        "name": table.name,
        "width": table.width,
        "length": table.length,
        "radius": table.ball_radius,
        "rail": RAIL,
        "baulkLine": table.baulk_line,
        "dRadius": table.d_radius,
        "spots": dict(table.spots),
        # The last word has no limit, and JSON has no infinity.
        "paces": [[word, min(most, FASTEST)] for word, most in pace_limits(table).items()],
        "cushions": [cushion_polygon(each, 14).round(5).tolist() for each in table.cushions],
        "pockets": [
            {
                "name": p.name,
                "words": the_pocket(p.name),
                "centre": p.fall_centre,
                "mouth": list(map(float, p.on_axis(table.ball_radius / 2))),
                "radius": p.jaws.fall_radius,
                "hole": pocket_polygon(p)[::2].round(4).tolist(),
            }
            for p in table.pockets
        ],
        "scene": {
            "eye": [perspective.EYE_BEHIND, perspective.EYE_HEIGHT, perspective.LOOKING_DOWN],
            "nearest": perspective.NEAREST,
            "surfaces": [
                [name, each.round(3).tolist()] for name, each in perspective.surfaces(table)
            ],
            "markings": [line.round(4).tolist() for line in perspective.markings(table)],
        },
        "colours": as_theme("cloth")._asdict(),
        "looks": {
            ball: {"colour": ball_colour(ball), "letter": ball_letter(ball)} for ball in BALLS
        },
    }


def places(position: Position) -> dict[str, list[float]]:
    return {ball: list(place) for ball, place in position.items()}


def pair(value: object, what: str) -> tuple[Any, Any]:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise SnookerError(f"{what} must be a list of two, not {quoted(value)}.")
    return value[0], value[1]


def guide_message(result: Result, *, short: bool = False) -> Message:
    """The paths of the white and of the ball that it strikes; if `short`, only how they set off."""
    balls, contact = ["white", *filter(None, [result.first_hit])], result.contact
    paths = {ball: result.path(ball) for ball in balls}
    if short and contact:
        before = _lengths(paths["white"])[distance(paths["white"], contact.ghost).argmin()]
        paths = {
            ball: _start_of(path, _TAIL + before * (ball == "white"))
            for ball, path in paths.items()
        }
    return {
        "paths": {ball: path.round(4).tolist() for ball, path in paths.items()},
        "stops": [] if short else [ball for ball in balls if ball not in result.potted],
        "hit": result.first_hit,
        "ghost": contact and contact.ghost,
    }


def _lengths(path: Floats) -> Floats:
    return np.r_[0, np.cumsum(distance(path[:-1], path[1:]))]


def _start_of(path: Floats, length: float) -> Floats:
    lengths = _lengths(path)
    return np.vstack(
        [path[lengths < length], [np.interp(length, lengths, axis) for axis in path.T]]
    )


def trajectory_message(result: Result) -> Message:
    """The motion of each ball, for the browser to animate.

    It is split into `legs` of constant acceleration, each given as [t, x, y, vx, vy, ax, ay].
    """
    log, legs, drops = log_of(result), {}, {}
    for slot, ball in enumerate(ball_order(result.position)):
        rows = log[log["ball"] == slot]
        legs[ball] = [
            [round(v, 6) for v in leg]
            for leg in rows[["t", "x", "y", "vx", "vy", "ax", "ay"]].tolist()
        ]
        if len(rows) and rows["event"][-1] == records.POCKET:
            drops[ball] = float(rows["t"][-1])
    return {
        "start": dict(result.position),
        "legs": legs,
        "drops": drops,
        "duration": float(log["t"][-1]),
    }


def image_message(values: Floats, bands: dict[float, str]) -> Message:
    """A heatmap as a translucent PNG, with its legend. The first row of `values` is the top.

    `bands` maps the value at which each shade begins to its label.
    """
    theme, large = (
        as_theme("cloth"),
        ndimage.zoom(values, 4, order=1, mode="nearest", grid_mode=True),
    )
    opacities = 1 - (1 - theme.coat) ** np.arange(len(bands) + 1)
    coats = mpl.colors.to_rgba_array([theme.light] * len(opacities), opacities)
    picture = Image.fromarray(np.digitize(large, list(bands)).astype(np.uint8))
    picture.putpalette((255 * coats).astype(np.uint8).tobytes(), "RGBA")
    picture.save(buffer := io.BytesIO(), "PNG")
    colours = [mpl.colors.to_hex(coat, keep_alpha=True) for coat in coats[1:]]
    return {
        "image": f"data:image/png;base64,{b64encode(buffer.getvalue()).decode()}",
        "key": list(zip(bands.values(), colours, strict=True)),
    }
