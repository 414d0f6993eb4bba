"""Strokes on offer: their routes on the table, and a card for each."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase

from snookerlab.analysis.position.compare_routes import RouteComparison
from snookerlab.analysis.position.plan_break import BreakPlan
from snookerlab.common.text import capital, percent
from snookerlab.players.player import player_words
from snookerlab.plot.diagrams import draw_tip
from snookerlab.plot.fans import DASHES, draw_key
from snookerlab.plot.layout import halves, wrapped
from snookerlab.plot.paths import draw_object_paths, draw_result, draw_white_path, result_page
from snookerlab.plot.registry import page, picture
from snookerlab.plot.table import (
    LABELS,
    PATHS,
    TABLE_SIZE,
    close_in,
    draw_ball,
    draw_position,
    note,
)
from snookerlab.plot.theme import INK, Theme
from snookerlab.search.escape_search import Escape
from snookerlab.search.pot_search import PotStroke
from snookerlab.search.ranking import Offer, Ranking
from snookerlab.search.safety_search import Safety

_MOST_CARDS = 8
_SMALL_ACTION = 1.3  # m


def _style(index: int, theme: Theme) -> dict[str, Any]:
    return {"color": theme.strokes[index % len(theme.strokes)], "ls": DASHES[index % len(DASHES)]}


def _draw_route(offer: Offer, ax: Axes, theme: Theme, index: int, *, objects: bool) -> None:
    style, result = _style(index, theme), offer.result
    radius = result.position.table.ball_radius
    if objects:
        draw_object_paths(result, ax, theme)
    width, escape = 1.1 if index else 1.6, isinstance(offer, Escape)
    draw_white_path(
        result,
        ax,
        style["color"],
        ls=style["ls"],
        lw=0.4 if escape else width,
        label=str(index + 1),
    )
    if isinstance(offer, Escape) and result.contact:
        way_there = result.states(
            "white",
            np.union1d(
                np.linspace(0, result.contact.time, 200),
                [b.time for b in result.bounces if b.time < result.contact.time],
            ),
        )
        ax.plot(*way_there[:, :2].T, lw=width, zorder=PATHS, **style)
        ax.plot(*offer.aim_at, "D", color=style["color"], mec=INK, mew=0.5, ms=5, zorder=LABELS)
    note(
        ax,
        str(index + 1),
        np.add(result.path()[-1], 2.2 * radius),
        theme,
        color=style["color"],
        weight="bold",
    )


@picture(PotStroke, TABLE_SIZE)
@picture(Safety, TABLE_SIZE)
@picture(Escape, TABLE_SIZE)
def draw_offer(offer: Offer, ax: Axes, theme: Theme) -> None:
    draw_result(offer.result, ax, theme)
    if isinstance(offer, PotStroke):
        _draw_scatter(offer, ax, theme)
    ax.set_title(f"For {player_words(offer.player)}")


def _draw_scatter(stroke: PotStroke, ax: Axes, theme: Theme) -> None:
    ax.plot(
        *stroke._white_finals[:500].T,
        ".",
        ms=1.6,
        mew=0,
        alpha=0.6,
        color=theme.on_cloth,
        zorder=PATHS,
    )


@page(PotStroke, (8.6, 6.4))
@page(Safety, (8.6, 6.4))
@page(Escape, (8.6, 6.4))
def offer_page(offer: Offer, figure: FigureBase, theme: Theme) -> None:
    table, close = result_page(offer.result, figure, theme)
    table.set_title(f"For {player_words(offer.player)}")
    if isinstance(offer, PotStroke):
        for ax in (table, close):
            _draw_scatter(offer, ax, theme)


def _draw_routes(offers: Sequence[Offer], ax: Axes, theme: Theme, *, in_turn: bool) -> None:
    draw_position(offers[0].result.position, ax, theme)
    for index, offer in enumerate(offers):
        if not in_turn:
            draw_ball(ax, "white", offer.white, offer.result.position.table.ball_radius)
        _draw_route(offer, ax, theme, index, objects=in_turn or index == 0)


def _cards(offers: Sequence[Offer], figure: FigureBase, theme: Theme) -> None:
    rows = figure.subplots(max(min(len(offers), _MOST_CARDS), 3), 2, width_ratios=(1, 5))
    for index, (tip, words) in enumerate(rows):
        words.set_axis_off()
        if index >= len(offers):
            tip.set_axis_off()
            continue
        draw_tip(offers[index].shot, tip, theme)
        tip.set_xlabel(f"{offers[index].shot.speed:.2g} m/s")
        badge = {"boxstyle": "circle", "fc": theme.cushion, "ec": "none"}
        words.text(
            0.02,
            0.5,
            str(index + 1),
            color=_style(index, theme)["color"],
            bbox=badge,
            weight="bold",
            va="center",
        )
        words.text(
            0.09,
            0.5,
            wrapped(offers[index].words, 56),
            va="center",
            linespacing=1.35,
            fontsize=9.5,
        )


def _routes_and_cards(
    offers: Sequence[Offer], figure: FigureBase, theme: Theme, *, in_turn: bool
) -> None:
    """With a close-up above the cards, where the action is small and there is room for one."""
    offers = offers[:_MOST_CARDS]
    left, right = halves(figure, 1.6)
    _draw_routes(offers, left.add_subplot(), theme, in_turn=in_turn)
    paths = np.vstack([offer.result.path() for offer in offers])
    if len(offers) <= 4 and np.ptp(paths[:, 1]) < _SMALL_ACTION:
        grid = right.add_gridspec(2, 1, height_ratios=(1.15, 1))
        close, right = right.add_subfigure(grid[0]).add_subplot(), right.add_subfigure(grid[1])
        _draw_routes(offers, close, theme, in_turn=in_turn)
        close_in(close, offers[0].result.position.table, [paths], shape=1.5)
    _cards(offers, right, theme)


@picture(Ranking, TABLE_SIZE)
def draw_ranking(ranking: Ranking[Offer], ax: Axes, theme: Theme) -> None:
    _draw_routes(ranking, ax, theme, in_turn=False)
    ax.set_title(f"{ranking._question}, for {player_words(ranking[0].player)}", wrap=True)


@page(Ranking, (9.8, 7.2))
def ranking_page(ranking: Ranking[Offer], figure: FigureBase, theme: Theme) -> None:
    _routes_and_cards(ranking, figure, theme, in_turn=False)


@picture(BreakPlan, TABLE_SIZE)
def draw_plan(plan: BreakPlan, ax: Axes, theme: Theme) -> None:
    _draw_routes(plan.steps, ax, theme, in_turn=True)
    ax.set_title(
        f"Where the white stops after each pot, for {player_words(plan.steps[0].player)}", wrap=True
    )


@page(BreakPlan, (9.8, 7.2))
def plan_page(plan: BreakPlan, figure: FigureBase, theme: Theme) -> None:
    _routes_and_cards(plan.steps, figure, theme, in_turn=True)


@picture(RouteComparison, TABLE_SIZE)
def draw_comparison(comparison: RouteComparison, ax: Axes, theme: Theme) -> None:
    strokes = list(comparison.best.values())
    _draw_routes(strokes, ax, theme, in_turn=False)
    for line in ax.lines:
        if (label := str(line.get_label())).isdigit():
            name = list(comparison.best)[int(label) - 1]
            line.set_label(f"{label}: {name}, {percent(comparison.best[name].pot_and_position)}")
    draw_key(ax, theme, bbox_to_anchor=(0.5, 0.05))
    ax.set_title(f"For {player_words(strokes[0].player)}")


@page(RouteComparison, (8.4, 7.2))
def comparison_page(comparison: RouteComparison, figure: FigureBase, theme: Theme) -> None:
    count = len(comparison.best)
    axes = figure.subplots(1, count, squeeze=False)[0]
    for ax, (name, stroke) in zip(axes, comparison.best.items(), strict=True):
        draw_offer(stroke, ax, theme)
        heading = f"{capital(name)}. {stroke.words}"
        ax.set_title(wrapped(heading, 110 // max(count, 2)), fontsize=9 if count < 4 else 7)
