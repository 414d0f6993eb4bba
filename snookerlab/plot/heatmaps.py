"""Draws heatmaps over the table."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from scipy import ndimage

from snookerlab.analysis.equipment.difference_map import DifferenceMap
from snookerlab.analysis.heatmap import Heatmap, fine_cells, smoothed
from snookerlab.analysis.position.finish_map import FinishMap
from snookerlab.analysis.position.in_off_map import InOffMap
from snookerlab.analysis.position.position_map import PositionMap
from snookerlab.analysis.position.scatter_map import ScatterMap
from snookerlab.common.geometry import Floats, distance
from snookerlab.model.names import the_pocket
from snookerlab.plot.bands import draw_bands, roomiest
from snookerlab.plot.diagrams import draw_badge
from snookerlab.plot.labels import keep_off_path, label
from snookerlab.plot.layout import Inches, fitted
from snookerlab.plot.paths import draw_object_paths, draw_path, draw_result, draw_white_path
from snookerlab.plot.table import (
    HEAT,
    MARKS,
    close_in,
    crop,
    draw_balls,
    draw_outline,
    draw_table,
    has_a_table,
    pocket_polygon,
)
from snookerlab.plot.theme import INK, Theme
from snookerlab.shots.described_pot import side_word, white_for
from snookerlab.shots.pot import Pot

_WIDEST, _TALLEST = 6.4, 8.0  # inches
_WORTH_A_LABEL = 25  # a region is labelled only if it covers about this many of the map's cells
_TRACKS = {"top": 1, "stun": 0, "screw": 2}  # each stroke's colour, as an index in `Theme.strokes`


def _corners(found: Heatmap) -> Floats:
    """Two corners of the part of the table to show: the shading, and the key balls and paths."""
    table = found.position.table
    points: list[Any] = [fine_cells(table)[2][abs(found.shading) >= min(found.bands, default=9)]]
    if isinstance(found, ScatterMap):
        points.append(found.result.path())
    elif isinstance(found, FinishMap):
        pocket = table.pockets[Pot(found.position, found.ball, found.pocket).pocket_index]
        points += [found.tracks[["x", "y"]], found.position["white"], pocket.origin]
        points += [found.stroke.result.path()] if found.stroke else []
    if isinstance(found, PositionMap | FinishMap | InOffMap):
        points.append(found.position[found.ball])
    if isinstance(found, InOffMap):
        fed = [risk.max() >= min(found.bands, default=0) for risk in found.overlays.values()]
        points += [pocket.origin for pocket, it in zip(table.pockets, fed, strict=True) if it]
    if isinstance(found, DifferenceMap):
        points.append([(0, 0), (table.width, table.length)])
    return crop(table, points)


def size_of(found: Heatmap) -> Inches:
    return fitted(_corners(found), _WIDEST, _TALLEST)


def _lay_table(found: Heatmap, ax: Axes, theme: Theme) -> tuple[Floats, Floats]:
    if not has_a_table(ax):
        draw_table(found.position.table, ax, theme)
        close_in(ax, _corners(found), theme)
    return fine_cells(found.position.table)[:2]


def _draw_fine(
    found: Heatmap, ax: Axes, values: Floats, bands: dict[float, str], theme: Theme
) -> None:
    """Shade `values` by contour, padded out to the cushions, which a ball's centre cannot reach."""
    table, (x, y) = found.position.table, _lay_table(found, ax, theme)
    x, y = np.r_[0, x, table.width], np.r_[0, y, table.length]
    draw_bands(ax, x, y, np.pad(values, 1, "edge"), bands, theme, weight="bold")


def _draw_the_rest(found: Heatmap, ax: Axes, theme: Theme) -> None:
    """Dot the places from which the player needs the rest."""
    x, y, _ = fine_cells(found.position.table)
    rest = smoothed(found.overlays.get("rest", np.zeros((len(y), len(x)))) * 1.0, 1.0)
    if rest.max() <= 0.5:
        return
    dotted = ax.contourf(x, y, rest, [0.5, 2], colors="none", hatches=["..."], zorder=HEAT + 0.1)
    dotted.set(edgecolor=INK, linewidth=0, gid="rest")
    ax.contour(x, y, rest, [0.5], colors=INK, linewidths=0.5, zorder=HEAT + 0.1)
    style: dict[str, Any] = {"needed": False, "fontsize": 8, "style": "italic", "weight": "bold"}
    label(ax, "needs the rest", roomiest(x, y, rest > 0.5), theme, clear_of=0, **style)


def draw_position_map(found: PositionMap, ax: Axes, theme: Theme) -> None:
    _draw_fine(found, ax, found.shading, found.bands, theme)
    draw_balls(found.position.with_balls(white=None), ax, theme)
    if found.best_pocket is None or found.best_place is None:
        return
    draw_outline(ax, found.best_place, found.position.table.ball_radius, INK)
    label(ax, "best", found.best_place, theme, weight="bold")
    _draw_the_rest(found, ax, theme)
    pot = Pot(found.position, found.ball, found.best_pocket)
    x, y, _ = fine_cells(pot.table)
    reaches = np.linspace(0.14, 0.22, 6) * pot.table.length
    line = np.array([pot.table.pockets[pot.pocket_index].origin, white_for(pot, 0, reaches[2])])
    draw_path(ax, line, theme.on_cloth, lw=0.7, ls=(0, (4, 3)))
    for cut in (0, -22, 22):
        words, places = side_word(pot, cut) if cut else "straight", white_for(pot, cut, reaches)
        inside = places[pot.table.holds(places)]
        label(ax, words, inside, theme, clear_of=None, needed=False, style="italic")
    lit = smoothed(found.shading, 6) >= 0.7 * min(found.bands, default=1)
    awkward = smoothed(found.overlays["awkward"] * lit * 1.0, 1.5)
    if awkward.max() > 0.5:
        hatched = ax.contourf(x, y, awkward, [0.5, 2], colors="none", hatches=["////"], zorder=HEAT)
        hatched.set(edgecolor=theme.marking if theme.lettered else theme.edge, linewidth=0)
    for words, where in (("blocked", found.overlays["blocked"] & lit), ("awkward", awkward > 0.5)):
        if where.sum() > _WORTH_A_LABEL:
            style: dict[str, Any] = {"needed": False, "fontsize": 7.5, "style": "italic"}
            label(ax, words, roomiest(x, y, where), theme, clear_of=None, **style)


def draw_finish_map(found: FinishMap, ax: Axes, theme: Theme) -> None:
    _draw_fine(found, ax, found.shading, found.bands, theme)
    draw_balls(found.position, ax, theme)
    _draw_the_rest(found, ax, theme)
    pot = Pot(found.position, found.ball, found.pocket)
    if found.stroke:
        draw_object_paths(found.stroke.result, ax, theme)
        draw_white_path(found.stroke.result, ax, theme.path, lw=0.9, ls=(0, (3, 2)))
        draw_badge(found.stroke.shot, found.position, ax, theme, theme.path)
    else:
        draw_path(ax, np.array([found.position["white"], pot.ghost]), theme.path, lw=0.9)
        pocket = pot.table.pockets[pot.pocket_index].origin
        draw_path(ax, np.array([pot.place, pocket]), theme.trail(pot.ball))
    for name, track in found.tracks.groupby("stroke", sort=False):
        colour, places = theme.strokes[_TRACKS[name]], track[["x", "y"]].to_numpy()
        for _, leg in track.groupby("leg"):
            for width, alpha in ((8, 0.3), (1.5, 1)):
                draw_path(
                    ax, leg[["x", "y"]].to_numpy(), colour, lw=width, alpha=alpha, gid="white"
                )
        label(ax, name, places[::-1][:12], theme, color=colour, weight="bold", fontsize=11)
        for pace, own in track.groupby("pace", sort=False):
            middle = own[["x", "y"]].to_numpy()[len(own) // 2][None]
            if len(own) > 8:
                draw_path(ax, middle, colour, marker="o", ms=4)
                label(
                    ax,
                    pace,
                    middle,
                    theme,
                    clear_of=0.012,
                    needed=False,
                    color=colour,
                    fontsize=7.5,
                )


def draw_scatter_map(found: ScatterMap, ax: Axes, theme: Theme) -> None:
    _draw_fine(found, ax, found.shading, found.bands, theme)
    draw_result(found.result, ax, theme)


def draw_in_off_map(found: InOffMap, ax: Axes, theme: Theme) -> None:
    """Shade the places that risk an in-off, with a colour for each pocket, and ring that pocket."""
    _lay_table(found, ax, theme)
    table = found.position.table
    levels = list(found.bands)
    for pocket, risk, colour in zip(
        table.pockets, found.overlays.values(), theme.strokes, strict=True
    ):
        if not levels or (inside := risk >= levels[0]).sum() < 4:
            continue
        own = theme._replace(light=colour, coat=0.55)
        _draw_fine(found, ax, risk, dict.fromkeys(levels, ""), own)
        ring = pocket_polygon(pocket, 0.008)
        ax.add_patch(Polygon(ring, fill=False, ec=colour, lw=2.5, zorder=MARKS))
        patches, count = ndimage.label(inside)
        for patch in (patches == n for n in range(1, count + 1)):
            if patch.sum() >= _WORTH_A_LABEL:
                places = fine_cells(table)[2][patch]
                outermost = places[np.argsort(-distance(places, found.position[found.ball]))[:40:8]]
                words = f"into {the_pocket(pocket.name)}"
                words += f"\nup to {risk[patch].max():.0%}"
                style: dict[str, Any] = {"color": colour, "weight": "bold", "fontsize": 8}
                label(ax, words, outermost, theme, clear_of=0, needed=False, **style)
        keep_off_path(ax, fine_cells(table)[2][inside][:: inside.sum() // 150 + 1], joined=False)
    draw_balls(found.position.with_balls(white=None), ax, theme)


def draw_difference(found: DifferenceMap, ax: Axes, theme: Theme) -> None:
    for sign, mark, colour in (
        (1, "+", theme.light),
        (-1, "−", "#c9452f" if theme.lettered else "#04140c"),
    ):
        bands = {level: mark + words for level, words in found.bands.items()}
        _draw_fine(found, ax, sign * found.shading, bands, theme._replace(light=colour))
