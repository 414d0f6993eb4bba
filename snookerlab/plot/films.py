"""Draws the paths that were seen in a film, alone or beside the fitted stroke and the best one."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase

from snookerlab.physics.result import simulate
from snookerlab.plot.layout import Inches, wrapped
from snookerlab.plot.paths import draw_path, draw_result
from snookerlab.plot.table import TABLE_SIZE, draw_outline, draw_position, draw_table
from snookerlab.plot.theme import Theme
from snookerlab.video.film import Film
from snookerlab.video.filmed_stroke import FilmedStroke, outcome_words, paths_of

_ACROSS, _MOST_DRAWN = 6, 24


def _draw_paths(stroke: FilmedStroke, ax: Axes, theme: Theme) -> None:
    for ball, path in paths_of(stroke).items():
        if ball == "white":
            draw_path(ax, path, colour := theme.path, gid="white")
        else:
            main = ball == stroke.first_hit or ball in stroke.potted
            style = {"lw": 1.4 if main else 0.7, "ls": "--" if theme.lettered else "-"}
            draw_path(ax, path, colour := theme.trail(ball), **style)
        if ball in stroke.after:
            draw_outline(ax, stroke.after[ball], stroke.before.table.ball_radius, colour)


def draw_stroke(stroke: FilmedStroke, ax: Axes, theme: Theme) -> None:
    draw_position(stroke.before, ax, theme)
    _draw_paths(stroke, ax, theme)


def stroke_page(stroke: FilmedStroke, figure: FigureBase, theme: Theme) -> None:
    others = {}
    if stroke.shot:
        others["As fitted"] = simulate(stroke.before, stroke.shot)
    if stroke.moment:
        others["The best on offer"] = stroke.moment.best_result
    filmed, *axes = figure.subplots(1, 1 + len(others), squeeze=False)[0]
    draw_stroke(stroke, filmed, theme)
    filmed.set_title("As filmed")
    for ax, (title, result) in zip(axes, others.items(), strict=True):
        draw_result(result, ax, theme)
        ax.set_title(title)


def stroke_size(stroke: FilmedStroke) -> Inches:
    return (9.6, 5.8) if stroke.moment else (7.4, 6.4)


def draw_film(film: Film, ax: Axes, theme: Theme) -> None:
    draw_table(film.table, ax, theme)
    for stroke in film.strokes[:1]:
        draw_position(stroke.before, ax, theme)
    for stroke in film.strokes:
        _draw_paths(stroke, ax, theme)


def _grid(film: Film) -> tuple[int, int]:
    count = min(len(film.strokes), _MOST_DRAWN)
    return math.ceil(count / _ACROSS), min(count, _ACROSS)


def film_page(film: Film, figure: FigureBase, theme: Theme) -> None:
    if not film.strokes:
        draw_film(film, figure.add_subplot(), theme)
        return
    axes = np.ravel(figure.subplots(*_grid(film), squeeze=False))
    for stroke, ax in zip(film.strokes, axes, strict=False):
        draw_stroke(stroke, ax, theme)
        ax.set_title(wrapped(f"At {stroke.start:.0f} s {outcome_words(stroke)}", 28), size=8)
    for ax in axes[len(film.strokes) :]:
        ax.set_axis_off()
    if len(film.strokes) > _MOST_DRAWN:
        figure.supxlabel(
            f"The first {_MOST_DRAWN} strokes. film.between() takes any others.", size=9
        )


def film_size(film: Film) -> Inches:
    rows, columns = _grid(film)
    return (max(1.9 * columns, 7.0), 4.1 * rows) if rows else TABLE_SIZE
