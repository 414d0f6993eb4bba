"""Pot chance over aim and pace, and over cut and distance."""

from typing import Any

import numpy as np
from matplotlib import patheffects, ticker
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import FigureBase
from matplotlib.patches import Patch

from snookerlab.analysis.potting.cut_map import CutMap
from snookerlab.analysis.potting.pot_map import PotMap
from snookerlab.common.geometry import turned
from snookerlab.common.text import capital
from snookerlab.common.units import INCH
from snookerlab.model.names import the_ball
from snookerlab.model.vocabulary import CONTACTS, cut_for
from snookerlab.players.player import player_words
from snookerlab.plot.layout import halves
from snookerlab.plot.paths import draw_result, draw_stroke
from snookerlab.plot.registry import page, picture
from snookerlab.plot.scales import aim_and_pace_axes, chance_bar, chance_colours
from snookerlab.plot.theme import INK, Theme
from snookerlab.shots.aiming import across_the_ball
from snookerlab.shots.described_pot import side_word
from snookerlab.shots.pot import Pot
from snookerlab.shots.stroke_words import miss_words

HALO = [patheffects.withStroke(linewidth=2, foreground=INK)]

# They differ in lightness as well as hue, so that they survive a black-and-white printer.
_OUTCOMES = {
    "pot": "#14663b",
    "no cannon": "#8fc7a4",
    "in-off": "#d1495b",
    "foul": "#e8853a",
    "thick": "#f3d9a4",
    "thin": "#a9c8e8",
    "left": "#f3d9a4",
    "right": "#a9c8e8",
    "short": "#f1f1f1",
    "jaws": "#9a86b8",
    "blocked": "#555b61",
}
_FRACTIONS = {"full": "full", "three-quarter": "¾", "half": "½", "quarter": "¼", "eighth": "⅛"}


def _mark_best(pots: PotMap, ax: Axes, line_colour: str) -> None:
    aim_and_pace_axes(ax, pots.position.table, pots.aim, pots.speed)
    ax.axvline(pots.textbook, color=line_colour, lw=0.9, ls="--", label="textbook line")
    best = turned(pots.best.aim, pots.textbook), pots.best.speed
    ax.plot(*best, "*", ms=13, mfc="white", mec=INK, mew=0.8, label="best stroke", clip_on=False)


@picture(PotMap, (6.6, 4.2))
def draw_pot_map(pots: PotMap, ax: Axes, theme: Theme) -> None:
    pot = pots._pot
    mesh = ax.pcolormesh(
        pots.aim, pots.speed, pots.chance, shading="gouraud", **chance_colours(pots.chance)
    )
    chance_bar(mesh, ax)
    ax.plot(pots.window, pots.speed, color="#7fe3ff", lw=1)
    _mark_best(pots, ax, "white")
    for word, x, align in zip(miss_words(pot), (0.98, 0.02), ("right", "left"), strict=True):
        ax.text(
            x,
            0.96,
            word,
            transform=ax.transAxes,
            ha=align,
            va="top",
            color="white",
            fontsize=11,
            path_effects=HALO,
        )
    mm = 1000 * across_the_ball(pot, 1)
    scale: Any = (lambda aim: (pots.textbook - aim) * mm, lambda off: pots.textbook - off / mm)
    ax.secondary_xaxis("top", functions=scale).set_xlabel(
        f"mm right of the textbook line, at {the_ball(pot.struck)}"
    )
    ax.set_title(
        f"Chance for {player_words(pots.player)}, {pots.position.table.name} table; window outlined"
    )


def draw_outcomes(pots: PotMap, ax: Axes) -> None:
    seen = [name for name in _OUTCOMES if (pots.outcome == name).any()]
    codes = np.select([pots.outcome == name for name in seen], list(range(len(seen))))
    colours = ListedColormap([_OUTCOMES[name] for name in seen])
    ax.pcolormesh(
        pots.aim, pots.speed, codes, cmap=colours, vmin=-0.5, vmax=len(seen) - 0.5, rasterized=True
    )
    _mark_best(pots, ax, INK)
    patches = [Patch(fc=_OUTCOMES[name], ec=INK, lw=0.4, label=name) for name in seen]
    handles = patches + ax.get_legend_handles_labels()[0]
    ax.figure.legend(
        handles=handles,
        loc="outside lower right",
        ncols=len(handles),
        fontsize=8,
        columnspacing=1,
        handlelength=1.4,
    )
    ax.set_title("What each stroke does when played without error")


@page(PotMap, (10.6, 7.2))
def pot_map_page(pots: PotMap, figure: FigureBase, theme: Theme) -> None:
    left, right = halves(figure, 2.15)
    stroke = left.subplot_mosaic(
        [["table", "table"], ["contact", "tip"]], height_ratios=(7, 1), width_ratios=(1.3, 1)
    )
    draw_result(pots._played, stroke["table"], theme)
    draw_stroke(pots._played, stroke["contact"], stroke["tip"], theme)
    chance, outcome = right.subplots(2, height_ratios=(1.3, 1))
    draw_pot_map(pots, chance, theme)
    draw_outcomes(pots, outcome)


@picture(CutMap, (7.6, 4.4))
def draw_cut_map(cuts: CutMap, ax: Axes, theme: Theme) -> None:
    pot, inches = Pot(cuts.position, cuts.ball, cuts.pocket), cuts.distance / INCH
    ax.set_facecolor("#dfe2e4")
    chance_bar(ax.pcolormesh(cuts.cut, inches, cuts.chance, **chance_colours(cuts.chance)), ax)
    contacts = {
        sign * cut_for(CONTACTS[word]): mark
        for word, mark in _FRACTIONS.items()
        for sign in (-1, 1)
    }
    ax.secondary_xaxis("top").set_xticks(list(contacts), list(contacts.values()))
    ax.xaxis.set_major_formatter(lambda cut, _: f"{abs(cut):g}°")
    ax.yaxis.set_major_locator(ticker.MultipleLocator(12 if inches[-1] > 40 else 6))
    ax.yaxis.set_major_formatter(lambda n, _: f"{n:g} in ({n * INCH * 1000:.0f} mm)")
    sides = side_word(pot, -1), side_word(pot, 1)
    ax.set_xlabel(f"← white {sides[0]}        cut angle        white {sides[1]} →")
    ax.set_ylabel("white to object ball")
    ax.set_title(
        f"{capital(player_words(cuts.player))}, {cuts.position.table.name} table. Grey: no room."
    )
