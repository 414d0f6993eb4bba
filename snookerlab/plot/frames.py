"""Frames and matches: the progress of the score, the score card, and what strokes would cost."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure, FigureBase
from matplotlib.transforms import Bbox

from snookerlab.analysis.frames.legality_map import LegalityMap
from snookerlab.analysis.frames.weigh_penalty import PenaltyStudy
from snookerlab.common.geometry import bearing, heading, turned
from snookerlab.common.text import capital, percent
from snookerlab.model.names import kind_of, the_pocket
from snookerlab.physics.result import simulate
from snookerlab.players.player import player_words
from snookerlab.plot.charts import LINE_COLOURS, grouped_bars, tidy
from snookerlab.plot.labels import label
from snookerlab.plot.layout import halves, wrapped
from snookerlab.plot.paths import draw_object_paths, draw_white_path
from snookerlab.plot.scales import aim_and_pace_axes
from snookerlab.plot.table import PATHS, draw_position
from snookerlab.plot.theme import FAINT, INK, Theme, ball_colour
from snookerlab.rules import frame_count
from snookerlab.rules.frame import Frame, position_of, snapshots_of, start_of, state_of
from snookerlab.rules.judgement import Judgement
from snookerlab.rules.match import Match, highest_breaks_by

_GAIN_AND_LOSS = "RdBu"
_WITH_A_TABLE = (1, 2.1)
_CARD_COLUMNS = (0.16, 0.42, 0.42)
_CARD_LETTERS = 31  # the most letters on a line of a player's column
_NOTE_LETTERS, _KEY_LETTERS = 88, 58
_LINE_INCHES, _CARD_INCHES = 0.16, 2.0  # the height of a line, and of the card before it grows


def _best_break(frame: Frame, side: int) -> str:
    best = frame.highest_breaks[side]
    if not (best and start_of(frame).lineup.in_pairs):
        return str(best)
    return f"{best} by {highest_breaks_by(frame)[side]}"


def draw_scores(frame: Frame, ax: Axes, theme: Theme) -> None:
    snapshots = snapshots_of(frame)
    scores = np.array([snapshot.state.scores for snapshot in snapshots])
    entries = np.arange(len(snapshots))
    for player, name in enumerate(frame.sides):
        notes = f"best break {_best_break(frame, player)}"
        if frame.handicap[player]:
            notes = f"handicap {frame.handicap[player]}, {notes}"
        key = wrapped(f"{name}: {frame.scores[player]} ({notes})", _KEY_LETTERS)
        colour, dashes = LINE_COLOURS[player], ("-", "--")[player]
        ax.step(entries, scores[:, player], where="post", color=colour, ls=dashes, label=f" {key}")
    for entry, (_, _, _, ruling) in enumerate(snapshots):
        if ruling and ruling.foul:
            ax.plot(entry, scores[entry, 1 - ruling.player], "x", color=INK, ms=5, mew=0.9)
    reach = scores.min(axis=1) + [
        frame_count.points_left(snapshot.state)[frame_count.trailer(snapshot.state)]
        for snapshot in snapshots
    ]
    ax.step(
        entries,
        reach,
        where="post",
        color=FAINT,
        lw=0.9,
        ls=":",
        label="the most that the trailer can reach",
    )
    ax.xaxis.set_major_locator(ticker.MaxNLocator(integer=True))
    ax.set(xlabel="strokes and decisions (× marks points from a foul)", ylabel="points")
    ax.set(xlim=(0, max(entries[-1], 5) * 1.02), ylim=(0, None))
    ax.set_title(f"{capital(state_of(frame).book.title)}, {frame.table.name} table")
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.16))
    tidy(ax)


def frame_page(frame: Frame, figure: FigureBase, theme: Theme) -> None:
    if frame.position is None:
        draw_scores(frame, figure.add_subplot(), theme)
        return
    left, right = halves(figure, 1.75)
    table = left.add_subplot()
    draw_position(frame.position, table, theme)
    if stroke := frame.last_stroke:
        draw_object_paths(stroke, table, theme)
        draw_white_path(stroke, table, theme.on_cloth, lw=0.9)
    draw_scores(frame, right.add_subplot(), theme)


def _card_rows(match: Match) -> list[list[str]]:
    lineup, heads = start_of(match.frame).lineup, []
    for side, points in enumerate(match.frame.handicap):
        joint = " & " if len(lineup.sides[side]) <= _CARD_LETTERS else " &\n"
        names = joint.join(wrapped(name, _CARD_LETTERS) for name in lineup.members(side))
        heads.append(names + (f"\n(handicap {points})" if points else ""))
    rows = [["frame", *heads]]
    for number, frame in enumerate(match.frames, 1):
        figures = (f"{frame.scores[side]} ({_best_break(frame, side)})" for side in (0, 1))
        rows.append([str(number), *(wrapped(text, _CARD_LETTERS) for text in figures)])
    return [*rows, ["frames won", *map(str, match.frames_won)]]


def _row_heights(rows: list[list[str]]) -> list[float]:
    """Each row's height in lines of text, including padding above and below."""
    return [max(cell.count("\n") for cell in row) + 1.9 for row in rows]


def _count_in_play(match: Match) -> str:
    if match.over:
        return ""
    frame = match.frame
    state, lineup = state_of(frame), start_of(frame).lineup
    left, needs = frame_count.left_words(state, lineup), frame_count.needs_words(state, lineup)
    said = (f"Frame {len(match.frames)}: {frame.striker_name} to play, with {left}", needs)
    return "\n".join(wrapped(f"{sentence}.", _NOTE_LETTERS) for sentence in said if sentence)


def draw_score_card(match: Match, ax: Axes, theme: Theme) -> None:
    """Draw a table of each frame's points and highest breaks, with the winner's in bold."""
    rows = _card_rows(match)
    card = ax.table(
        rows, cellLoc="center", colWidths=_CARD_COLUMNS, bbox=Bbox.unit(), edges="horizontal"
    )
    card.auto_set_font_size(False)
    heights = _row_heights(rows)
    for (row, _), cell in card.get_celld().items():
        cell.set_height(heights[row])
    for number, frame in enumerate(match.frames, 1):
        if frame.winner is not None:
            card[number, frame.winner + 1].set_text_props(weight="bold")
    note = _count_in_play(match)
    ax.annotate(note, (0, 0), (0, -8), "axes fraction", "offset points", va="top")
    ax.set_title(f"{capital(state_of(match.frame).book.title)}: points (highest break)")
    ax.set_axis_off()


def match_page(match: Match, figure: FigureBase, theme: Theme) -> None:
    """Draw the match's score card, making the figure taller for long names or many frames."""
    lines = sum(_row_heights(_card_rows(match))) + len(_count_in_play(match).splitlines())
    if isinstance(figure, Figure):
        figure.set_figheight(figure.get_figheight() + max(_LINE_INCHES * lines - _CARD_INCHES, 0))
    draw_score_card(match, figure.add_subplot(), theme)


def draw_judgement(judged: Judgement, ax: Axes, theme: Theme) -> None:
    net, counts = np.unique(judged.points - judged.conceded, return_counts=True)
    ax.bar(net, counts / max(counts.sum(), 1), color=np.where(net < 0, *LINE_COLOURS[1::-1]))
    ax.xaxis.set_major_locator(ticker.MaxNLocator(integer=True))
    ax.yaxis.set_major_formatter(ticker.PercentFormatter(1))
    ax.set(xlabel="points scored, or given away", ylabel="share of strokes")
    tidy(ax)


def draw_legality(legal: LegalityMap, ax: Axes, theme: Theme) -> None:
    position, net = position_of(legal.frame), legal.points - legal.conceded
    # Give every scoring stroke the same strong colour, so that one point stands out from none.
    shade = np.where(net > 0, 6, net)
    mesh = ax.pcolormesh(
        legal.aim, legal.speed, shade, cmap=_GAIN_AND_LOSS, vmin=-8, vmax=8, rasterized=True
    )
    key = ax.figure.colorbar(
        mesh, ax=ax, pad=0.02, boundaries=range(7), values=[-7, -6, -5, -4, 0, 6]
    )
    key.set_ticks(
        [band + 0.5 for band in range(6)],
        labels=["foul 7", "foul 6", "foul 5", "foul 4", "no cost", "scores"],
    )
    aim_and_pace_axes(ax, position.table, legal.aim, legal.speed)
    for ball, place in position.items():
        aim = turned(float(bearing(position["white"], place)), legal.aim.mean())
        if ball != "white" and legal.aim[0] <= aim <= legal.aim[-1]:
            marker: dict[str, Any] = {
                "mfc": ball_colour(ball),
                "mec": INK,
                "mew": 0.5,
                "clip_on": False,
            }
            ax.plot(aim, 1.025, "o", transform=ax.get_xaxis_transform(), **marker)
    ax.set_title(
        f"{legal.frame.table.name} table; the dots are the directions of the balls", pad=16
    )


def legality_page(legal: LegalityMap, figure: FigureBase, theme: Theme) -> None:
    table, chart = figure.subplots(1, 2, width_ratios=_WITH_A_TABLE)
    position = position_of(legal.frame)
    draw_position(position, table, theme)
    white = np.array(position["white"])
    for aim in legal.aim[[0, -1]] if legal.towards else (0, 90, 180, 270):
        reach = 0.3 + (np.hypot(*(position[legal.towards] - white)) if legal.towards else 0)
        end = white + reach * heading(aim)
        table.plot(*np.c_[white, end], color=theme.on_cloth, lw=0.6, zorder=PATHS)
        if not legal.towards:
            label(table, f"{aim}°", end, theme, clear_of=0, needed=False)
    draw_legality(legal, chart, theme)


def draw_penalties(study: PenaltyStudy, ax: Axes, theme: Theme) -> None:
    options = study.options
    names = [
        f"{o.kind}: {kind_of(o.ball)}, {percent(o.chance)}\n{the_pocket(o.pocket)}" for o in options
    ]
    points = [(o.net, o.sequence) for o in options]
    rows = pd.DataFrame(points, names, ["this stroke", "through to the bonus"], float)
    grouped_bars(ax, rows, ("#a9c8e8", LINE_COLOURS[0]), 0.38)
    ax.set(
        xlabel="expected points, less fouls",
        title=f"{capital(player_words(study.player))}, {study.frame.table.name} table",
    )
    ax.legend(loc="best")


def penalty_page(study: PenaltyStudy, figure: FigureBase, theme: Theme) -> None:
    table, chart = figure.subplots(1, 2, width_ratios=(1, 1.6))
    position = position_of(study.frame)
    draw_position(position, table, theme)
    for kind in ("free", "penalty"):
        for option in [option for option in study.options if option.kind == kind][:1]:
            result = simulate(position, option.shot)
            draw_object_paths(result, table, theme)
            draw_white_path(result, table, theme.strokes[kind == "penalty"], lw=0.9)
    draw_penalties(study, chart, theme)
