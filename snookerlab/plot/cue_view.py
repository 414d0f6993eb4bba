"""Draws a stroke in perspective, from the striker's eye."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Polygon, Rectangle

from snookerlab.analysis.potting.pot_chance import Chance
from snookerlab.analysis.potting.pot_map import PotMap
from snookerlab.common.errors import SnookerError
from snookerlab.common.geometry import Floats, distance, heading
from snookerlab.model.names import POCKETS
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.vocabulary import contact_word
from snookerlab.physics.kernel.strike import MISCUE_LIMIT
from snookerlab.physics.result import Result, simulate
from snookerlab.plot.perspective import NEAREST, Camera, at_height, markings, surfaces
from snookerlab.plot.theme import CHALK, INK, Theme, ball_colour

SIZE = (7.6, 4.0)  # inches
_ROOM, _WOOD = "#23282c", "#d9b577"
_ON_PAPER = {"cloth": "#edf4ed", "edge": "#a9b8ab", "cushion": "#cbd8cc", "rail": "#dcdcdc"}
_WIDEST = 1.2  # the tangent of the furthest angle to one side that the picture takes in
_SMALL = 0.16  # a ball that is under this share of the picture's height is also shown magnified
_TIP_RADIUS, _DRAWN_BACK = 0.005, 0.04  # m
_CLOTH, _LINES, _BALLS = 1, 2, 3  # z-order


def stroke_of(shown: Any) -> Result:
    """The stroke that a result is about: its own, or the best of those that it holds."""
    if isinstance(shown, PotMap):
        return simulate(shown.position, shown.best)
    if isinstance(shown, Chance):
        return simulate(shown.position, shown.shot)
    first = shown[0] if isinstance(shown, Sequence) and shown else shown
    stroke = first if isinstance(first, Result) else getattr(first, "result", None)
    if not isinstance(stroke, Result):
        raise SnookerError(
            f'view="cue" draws one stroke, and this {type(shown).__name__} has none. Use it on '
            "the result of simulate, or on a stroke that was suggested."
        )
    return stroke


def _draw_table(position: Position, camera: Camera, ax: Axes, theme: Theme) -> None:
    room = "white" if theme.lettered else _ROOM
    ax.add_artist(Rectangle((0, 0), 1, 1, transform=ax.transAxes, fc=room, lw=0))
    rim = Rectangle((0, 0), 1, 1, transform=ax.transAxes, fill=False, ec=theme.marking, lw=0.5)
    ax.add_artist(rim).set(zorder=_BALLS + 2, clip_on=False)
    palette: dict[str, Any] = theme._asdict() | (_ON_PAPER if theme.lettered else {})
    seen = [(palette[name], camera.outline(points)) for name, points in surfaces(position.table)]
    colours, outlines = zip(*(pair for pair in seen if len(pair[1])), strict=True)
    painted = PolyCollection(outlines, fc=colours, ec=colours, lw=0.3, zorder=_CLOTH)
    ax.add_collection(painted, autolim=False)
    for line in markings(position.table):
        ax.plot(*camera.outline(line, closed=False).T, color=theme.marking, lw=0.6, zorder=_LINES)


def _draw_balls(
    position: Position, ghost: Any, camera: Camera, ax: Axes, theme: Theme, *, white: bool
) -> None:
    radius = position.table.ball_radius
    balls = dict(position) | ({} if ghost is None else {"ghost": ghost})
    for ball in sorted(balls, key=lambda name: -math.dist(balls[name], camera.eye[:2])):
        depth = camera.local(at_height(balls[ball], radius))[0, 2]
        if depth < NEAREST + radius or (ball == "white" and not white):
            continue
        outline = camera.ball(balls[ball], radius)
        disc = Polygon(outline, ec=INK, lw=0.5, zorder=_BALLS, gid=ball)
        if ball == "ghost":
            disc.set(facecolor=(1, 1, 1, 0.55), edgecolor=theme.path, linestyle=(0, (3, 1.5)))
        else:
            disc.set_facecolor(ball_colour(ball))
        ax.add_artist(disc)
        if ball != "ghost" and not theme.lettered:
            shadow = at_height(balls[ball] + 0.9 * radius * heading(np.arange(0, 360, 15)), 0)
            ax.add_artist(Polygon(camera.outline(shadow), fc="black", alpha=0.3, zorder=_LINES))
            middle, size = outline.mean(axis=0), np.ptp(outline[:, 1])
            gleam = middle + size * np.array([-0.15, 0.25]) + 0.16 * (outline - middle)
            ax.add_artist(Polygon(gleam, fc="white", alpha=0.75, zorder=_BALLS))


def _draw_cue(position: Position, shot: Shot, camera: Camera, ax: Axes) -> None:
    radius, right = position.table.ball_radius, camera.axes[0]
    slope = math.tan(math.radians(max(shot.elevation, 4)))
    back, off_centre = np.r_[-heading(shot.aim), slope], MISCUE_LIMIT * radius
    tip = at_height(position["white"], radius + off_centre * shot.top)[0]
    tip += off_centre * shot.side * right + (radius + _DRAWN_BACK) * back
    # A raised cue would pass through the eye, so only its first stretch is drawn.
    for length, colour in ((min(0.4, 0.04 / slope), _WOOD), (0.006, CHALK)):
        ends = [tip + along * back + side * _TIP_RADIUS * right for along, side in _corners(length)]
        shaft = camera.outline(np.array(ends))
        ax.add_artist(Polygon(shaft, fc=colour, ec=INK, lw=0.3, zorder=_BALLS + 1))


def _corners(length: float) -> list[tuple[float, float]]:
    return [(0, -1), (0, 1), (length, 1 + length), (length, -1 - length)]


def _frame(ax: Axes, outlines: list[Floats], shape: float, margin: float) -> None:
    """Show all of these outlines, in a picture `shape` times as wide as it is high."""
    points = np.vstack(outlines)
    low, high = points.min(axis=0), points.max(axis=0)
    half = margin * max((high - low) / (shape, 1)) * np.array([shape, 1]) / 2
    across, up = np.transpose([(low + high) / 2 - half, (low + high) / 2 + half])
    ax.set(xlim=across, ylim=up, aspect="equal")
    ax.set_axis_off()


def draw_sighting(
    position: Position,
    shot: Shot,
    sights: Sequence[Any],
    ax: Axes,
    theme: Theme,
    shape: float,
    ghost: Any = None,
) -> Camera:
    """Draw the table from behind a stroke, with the white and each of `sights` in the picture."""
    camera, radius = Camera.behind(position["white"], shot.aim), position.table.ball_radius
    _draw_table(position, camera, ax, theme)
    _draw_balls(position, ghost, camera, ax, theme, white=True)
    _draw_cue(position, shot, camera, ax)
    ahead = position["white"] + 1.2 * heading(shot.aim)
    wanted = [camera.ball(position["white"], 1.3 * radius) - (0, 0.02), camera.ball(ahead, radius)]
    for place in sights:
        right, _, depth = camera.local(at_height(place, 0))[0]
        if abs(right) < _WIDEST * depth and depth > 0.3:
            wanted.append(camera.ball(place, 1.6 * radius))
    _frame(ax, wanted, shape, 1.14)
    return camera


def pocket_place(position: Position, pocket: str) -> Any:
    return position.table.pockets[POCKETS.index(pocket)].origin


def draw_cue_view(
    result: Result, ax: Axes, theme: Theme, shape: float = SIZE[0] / SIZE[1], *, small: bool = False
) -> None:
    """The balls, the ghost ball and the paths. Unless it is `small`, a far contact is enlarged."""
    position, contact = result.position, result.contact
    sights = [pocket_place(position, p) for ball, p in result.potted.items() if ball != "white"]
    sights += [contact.ghost, position[contact.ball]] if contact else []
    ghost = contact and contact.ghost
    camera = draw_sighting(position, result.shot, sights, ax, theme, shape, ghost)
    for ball in dict.fromkeys(["white", *filter(None, [result.first_hit]), *result.potted]):
        path, colour = result.path(ball), theme.path if ball == "white" else theme.trail(ball)
        if ball == "white" and contact:  # the white is followed only a little past the contact
            path = path[np.cumsum(np.r_[0, distance(path[:-1], path[1:])]) <= _run_to(result) + 0.3]
        line = camera.outline(at_height(path, 0), closed=False)
        ax.plot(*line.T, color=colour, lw=0.6 if small else 1, ls=(0, (4, 3)), zorder=_LINES)
    if contact and not small and not any(b.time < contact.time for b in result.bounces):
        _magnify(result, camera, ax, theme)


def _run_to(result: Result) -> float:
    """How far the white travels to its first contact."""
    assert result.contact
    path = result.path("white")
    path = path[: distance(path, result.contact.ghost).argmin() + 1]
    return float(distance(path[:-1], path[1:]).sum())


def _magnify(result: Result, camera: Camera, ax: Axes, theme: Theme) -> None:
    assert result.contact
    position, (ball, _, ghost, cut, *_) = result.position, result.contact
    both = [camera.ball(place, position.table.ball_radius) for place in (ghost, position[ball])]
    said = f"{contact_word(cut)}, a {abs(cut):.0f}° cut"
    ink: dict[str, Any] = {"color": theme.on_cloth, "size": 9, "ha": "center", "zorder": _BALLS + 2}
    left = 0.02 if np.mean(ax.get_xlim()) < 0 else 0.73  # in the corner away from the white
    if np.ptp(both[1][:, 1]) < _SMALL * np.ptp(ax.get_ylim()):
        inset = ax.inset_axes((left, 0.1, 0.25, 0.3))
        _draw_table(position, camera, inset, theme)
        _draw_balls(position, ghost, camera, inset, theme, white=False)
        _frame(inset, both, 1.6, 1.35)
    ax.text(left + 0.125, 0.04, said, transform=ax.transAxes, **ink)
