"""Draws recommended strokes: their paths on the table, and a panel that describes each."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase

from snookerlab.analysis.position.compare_routes import RouteComparison
from snookerlab.analysis.position.plan_break import BreakPlan
from snookerlab.analysis.position.pot_stroke import PotStroke
from snookerlab.analysis.ranking import Offer, Ranking
from snookerlab.analysis.safety.safety import Escape, Safety
from snookerlab.common.geometry import Floats
from snookerlab.common.text import capital, percent
from snookerlab.model.pace import pace_word
from snookerlab.plot.diagrams import draw_tip
from snookerlab.plot.fans import DASHES
from snookerlab.plot.layout import Inches, fitted, halves, wrapped
from snookerlab.plot.paths import (
    draw_object_paths,
    draw_result,
    draw_stops,
    draw_white_path,
    draw_zones,
    label_path,
    result_page,
)
from snookerlab.plot.table import (
    BALLS,
    PATHS,
    close_in,
    crop,
    draw_ball,
    draw_position,
)
from snookerlab.plot.theme import INK, Theme

_MOST_CARDS = 8
_CARDS_WIDTH, _TABLE_ROOM = 5.2, (5.2, 7.0)  # inches


def _colour(index: int, theme: Theme) -> str:
    return theme.strokes[index % len(theme.strokes)]


def _draw_route(offer: Offer, ax: Axes, theme: Theme, index: int, name: str) -> None:
    result, colour, dashes = offer.result, _colour(index, theme), DASHES[index % len(DASHES)]
    width = 1.1 if index else 1.6
    draw_white_path(result, ax, colour, ls=dashes, lw=0.4 if isinstance(offer, Escape) else width)
    if isinstance(offer, Escape) and result.contact:
        way_there = result.states(
            "white",
            np.union1d(
                np.linspace(0, result.contact.time, 200),
                [b.time for b in result.bounces if b.time < result.contact.time],
            ),
        )
        ax.plot(*way_there[:, :2].T, color=colour, ls=dashes, lw=width, zorder=PATHS)
        ax.plot(*offer.aim_at, "D", color=colour, mec=INK, mew=0.5, ms=5, zorder=BALLS)
    label_path(result, name, ax, theme, colour)


def draw_offer(offer: Offer, ax: Axes, theme: Theme) -> None:
    draw_result(offer.result, ax, theme)
    if isinstance(offer, PotStroke):
        draw_stops(offer.stops, offer.result.position.table, ax, theme)
    elif isinstance(offer, Safety):
        draw_zones(offer.zones, offer.result.position.table, ax, theme)


def offer_page(offer: Offer, figure: FigureBase, theme: Theme) -> None:
    whole, close = result_page(offer.result, figure, theme)
    if isinstance(offer, PotStroke):
        draw_stops(offer.stops, offer.result.position.table, close, theme)
    elif isinstance(offer, Safety):
        draw_zones(offer.zones, offer.result.position.table, whole, theme)


def _draw_routes(
    offers: Sequence[Offer], ax: Axes, theme: Theme, *, in_turn: bool, names: Sequence[str] = ()
) -> None:
    draw_position(offers[0].result.position, ax, theme)
    for index, offer in enumerate(offers):
        if not in_turn:
            draw_ball(ax, "white", offer.white, offer.result.position.table.ball_radius)
        if in_turn or index == 0:
            draw_object_paths(offer.result, ax, theme)
        _draw_route(offer, ax, theme, index, names[index] if names else str(index + 1))


def _cards(offers: Sequence[Offer], figure: FigureBase, theme: Theme) -> None:
    rows = figure.subplots(max(len(offers), 3), 2, width_ratios=(1, 5))
    for index, (tip, words) in enumerate(rows):
        words.set_axis_off()
        if index >= len(offers):
            tip.set_axis_off()
            continue
        shot, table = offers[index].shot, offers[index].result.position.table
        draw_tip(shot, tip, theme, table=table)
        tip.set_xlabel(pace_word(shot.speed, table))
        badge = {"boxstyle": "circle", "fc": theme.cushion, "ec": "none"}
        words.text(
            0.02,
            0.5,
            str(index + 1),
            color=_colour(index, theme),
            bbox=badge,
            weight="bold",
            va="center",
        )
        words.text(
            0.09,
            0.5,
            wrapped(offers[index].words, 54),
            va="center",
            linespacing=1.35,
            fontsize=8.8,
        )


def _offers_in(result: Ranking[Offer] | BreakPlan) -> Sequence[Offer]:
    return result.steps if isinstance(result, BreakPlan) else result


def _corners(offers: Sequence[Offer]) -> Floats:
    balls = [(o.result, ball) for o in offers for ball in ("white", o.result.first_hit or "white")]
    return crop(offers[0].result.position.table, [result.path(ball) for result, ball in balls])


def size_of(result: Ranking[Offer] | BreakPlan) -> Inches:
    offers = _offers_in(result)[:_MOST_CARDS]
    across, up = fitted(_corners(offers), *_TABLE_ROOM)
    return across + _CARDS_WIDTH, max(up, 1.2 * max(len(offers), 3))


def draw_ranking(result: Ranking[Offer] | BreakPlan, ax: Axes, theme: Theme) -> None:
    _draw_routes(_offers_in(result), ax, theme, in_turn=isinstance(result, BreakPlan))


def ranking_page(result: Ranking[Offer] | BreakPlan, figure: FigureBase, theme: Theme) -> None:
    offers = _offers_in(result)[:_MOST_CARDS]
    corners = _corners(offers)
    left, right = halves(figure, _CARDS_WIDTH / fitted(corners, *_TABLE_ROOM)[0])
    _draw_routes(offers, ax := left.add_subplot(), theme, in_turn=isinstance(result, BreakPlan))
    close_in(ax, corners, theme)
    _cards(offers, right, theme)


def draw_comparison(comparison: RouteComparison, ax: Axes, theme: Theme) -> None:
    names = [f"{wrapped(n, 20)}: {percent(s.pot_and_position)}" for n, s in comparison.best.items()]
    _draw_routes(list(comparison.best.values()), ax, theme, in_turn=False, names=names)


def comparison_page(comparison: RouteComparison, figure: FigureBase, theme: Theme) -> None:
    count = len(comparison.best)
    axes = figure.subplots(1, count, squeeze=False)[0]
    for ax, (name, stroke) in zip(axes, comparison.best.items(), strict=True):
        draw_offer(stroke, ax, theme)
        heading = f"{capital(name)}: {percent(stroke.pot_and_position)}"
        ax.set_title(
            wrapped(heading, 80 // max(count, 2)), weight="bold", size=11 if count < 4 else 8
        )
