"""Pot chance over aim and pace, and over cut and distance."""

from typing import Any

import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase

from snookerlab.analysis.heatmap import band_levels, smoothed
from snookerlab.analysis.potting.cut_map import CutMap
from snookerlab.analysis.potting.pot_map import PotMap
from snookerlab.common.geometry import Floats, turned
from snookerlab.common.units import INCH, distance_words, in_metric
from snookerlab.model.names import POCKETS
from snookerlab.model.vocabulary import CONTACTS, cut_for
from snookerlab.plot.bands import draw_bands, roomiest
from snookerlab.plot.labels import label
from snookerlab.plot.layout import halves
from snookerlab.plot.paths import action, draw_result, draw_stroke
from snookerlab.plot.scales import aim_and_pace_axes
from snookerlab.plot.table import PATHS, close_in, crop
from snookerlab.plot.theme import Theme
from snookerlab.shots.described_pot import side_word
from snookerlab.shots.pot import Pot

_MISSES = {"thick": "too thick", "thin": "too thin", "short": "too slow", "jaws": "rattles"}
_MISSES |= {"left": "misses left", "right": "misses right"}
_MISSES |= {name: name for name in ("blocked", "in-off", "foul", "no cannon")}
_FRACTIONS = {"full": "full", "three-quarter": "¾", "half": "½", "quarter": "¼", "eighth": "⅛"}


def _draw_chance(ax: Axes, x: Floats, y: Floats, chance: Floats, theme: Theme) -> None:
    levels = band_levels(np.nanmax(chance, initial=0))
    ax.set_facecolor(theme.cloth)
    draw_bands(ax, x, y, chance, {level: f"{level:.0%}" for level in levels}, theme, weight="bold")


def draw_pot_map(pots: PotMap, ax: Axes, theme: Theme) -> None:
    ink = theme.on_cloth
    aim_and_pace_axes(ax, pots.position.table, pots.aim, pots.speed)
    best = turned(pots.best.aim, pots.textbook), pots.best.speed
    label(ax, "★", [best], theme, clear_of=None, fontsize=13)
    label(ax, "best", [best], theme, clear_of=0)
    _draw_chance(ax, pots.aim, pots.speed, smoothed(pots.chance, 0.8), theme)
    ax.plot(pots.window, pots.speed, color=ink, lw=1.1, zorder=PATHS, gid="path")
    ax.axvline(pots.textbook, color=ink, lw=0.7, ls=(0, (4, 3)), zorder=PATHS)
    small: dict[str, Any] = {"needed": False, "fontsize": 7.5, "style": "italic", "clear_of": 0}
    label(
        ax, "textbook line", [(pots.textbook, speed) for speed in pots.speed[2:8]], theme, **small
    )
    edge = np.c_[pots.window[:, 0], pots.speed][~np.isnan(pots.window[:, 0])]
    label(ax, "edge of the window", edge[-8:-2], theme, **small)
    for outcome, words in _MISSES.items():
        if (where := pots.outcome == outcome).mean() > 0.015:
            inside = roomiest(pots.aim, pots.speed, where)
            label(ax, words, inside, theme, clear_of=None, needed=False, fontsize=10)
    mm = 1000 * pots.metres_a_degree
    scale: Any = (lambda aim: (pots.textbook - aim) * mm, lambda off: pots.textbook - off / mm)
    above = ax.secondary_xaxis("top", functions=scale)
    above.set_xlabel("mm right of the textbook line, at the ball")


def pot_map_page(pots: PotMap, figure: FigureBase, theme: Theme) -> None:
    left, right = halves(figure, 1.55)
    stroke = left.subplot_mosaic(
        [["table", "table"], ["contact", "tip"]], height_ratios=(5.5, 1), width_ratios=(1.1, 1)
    )
    position, pocket = pots.position, pots.position.table.pockets[POCKETS.index(pots.pocket)]
    draw_result(pots.result, stroke["table"], theme, tip=False)
    wanted = [*action(pots.result), np.array([position["white"], pocket.origin])]
    close_in(stroke["table"], crop(position.table, wanted, 0.98), theme)
    draw_stroke(pots.result, stroke["contact"], stroke["tip"], theme)
    draw_pot_map(pots, right.add_subplot(), theme)


def draw_cut_map(cuts: CutMap, ax: Axes, theme: Theme) -> None:
    pot, no_room = Pot(cuts.position, cuts.ball, cuts.pocket), np.isnan(cuts.chance)
    _draw_chance(ax, cuts.cut, cuts.distance, smoothed(cuts.chance, 0.8), theme)
    if no_room.any():
        off = smoothed(no_room * 1.0, 0.8)
        ax.contourf(cuts.cut, cuts.distance, off, [0.5, 2], colors=theme.rail, zorder=PATHS)
        inside = roomiest(cuts.cut, cuts.distance, no_room)
        label(ax, "no room for the white", inside, theme, clear_of=None, needed=False)
    contacts = {
        sign * cut_for(CONTACTS[word]): mark
        for word, mark in _FRACTIONS.items()
        for sign in (-1, 1)
    }
    ax.secondary_xaxis("top").set_xticks(list(contacts), list(contacts.values()))
    ax.xaxis.set_major_formatter(lambda cut, _: f"{abs(cut):g}°")
    step = (0.25 if in_metric() else 12 * INCH) / (1 if cuts.distance[-1] > 1 else 2)
    ax.yaxis.set_major_locator(ticker.MultipleLocator(step))
    ax.yaxis.set_major_formatter(lambda away, _: distance_words(max(away, 0)))
    sides = side_word(pot, -1), side_word(pot, 1)
    ax.set_xlabel(f"← white {sides[0]}        cut angle        white {sides[1]} →")
    ax.set(ylabel="white to object ball", xlim=cuts.cut[[0, -1]], ylim=cuts.distance[[0, -1]])
