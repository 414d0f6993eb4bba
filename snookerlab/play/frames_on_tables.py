"""The same frames played on several tables, and how their breaks and lengths differ."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import stats

from snookerlab.analysis.equipment.pocket_tolerance import SHOWS_UP
from snookerlab.common.text import capital
from snookerlab.common.workers import AnyExecutor
from snookerlab.model.table import Table
from snookerlab.play.computer import Computer
from snookerlab.play.self_play import play_frames
from snookerlab.players.player import Player

MEASURES = ("mean break", "highest break", "strokes", "minutes")
# Seconds for a stroke within a break and for any other. The first pair were timed on the tour, from
# its scoring feed (docs/accuracy.md). No timing of amateurs was found, so theirs are assumed.
TOUR_SECONDS, AMATEUR_SECONDS = (22.0, 29.0), (20.0, 20.0)
WORTH_KNOWING = 0.1  # enough frames are those that would show a change of this share


def frames_on(
    table: Table,
    player: Player,
    frames: int,
    reds: int,
    seconds: Sequence[float],
    seed: int,
    executor: AnyExecutor | None,
) -> pd.DataFrame:
    """Each frame's MEASURES, between two of this player who choose as the hard computer does."""
    computer = Computer("hard", player=player)
    card = play_frames(
        (computer, computer), frames=frames, reds=reds, table=table, seed=seed, executor=executor
    )
    breaks, strokes = card.breaks_0 + card.breaks_1, card.strokes_0 + card.strokes_1
    # Every stroke that follows a pot is within a break.
    in_a_break = card.pots_made_0 + card.pots_made_1
    measures = {
        "mean break": breaks.map(lambda made: np.mean(made or 0)),
        "highest break": card[["highest_break_0", "highest_break_1"]].max(axis=1),
        "strokes": strokes,
        "minutes": (seconds[0] * in_a_break + seconds[1] * (strokes - in_a_break)) / 60,
    }
    return pd.DataFrame({"table": table.name, "seed": card.seed, **measures}).reset_index()


def set_side_by_side(frames: pd.DataFrame) -> pd.DataFrame:
    """Each measure on each table, and its change from the first table by a paired t-test."""
    rows = {}
    for measure in MEASURES:
        by_table = frames.pivot(index="seed", columns="table", values=measure)
        first = by_table[frames.table.iloc[0]]
        for name in frames.table.unique():
            own, change = by_table[name], by_table[name] - first
            rows[measure, name] = {
                "mean": own.mean(),
                "error": own.sem(),
                "change": change.mean(),
                "change_error": change.sem(),
                "margin": stats.t.ppf(0.975, len(own) - 1) * change.sem(),
                "frames_needed": _frames_needed(change.std(), WORTH_KNOWING * first.mean()),
            }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis(["measure", "table"])


def _frames_needed(scatter: float, change: float) -> int:
    """How many frames show this change four times in five, in a test at the 5% level."""
    # The two more frames allow for the scatter itself being estimated (Guenther's correction).
    return math.ceil((SHOWS_UP * scatter / change) ** 2) + 2 if scatter and change else 0


def changes_in_words(in_play: pd.DataFrame, table: str, frames: int) -> list[str]:
    """How frames on `table` differ from those on the first: a headline, and then each measure."""
    first, own = in_play.groupby("measure").first(), in_play.xs(table, level="table")
    clear = own.change.abs() > own.margin
    too_few = ~clear & (own.frames_needed > frames)

    def verdict(measure: str, what: str, less: str, more: str) -> str:
        if not clear[measure]:
            unclear = (
                f"{frames} frames are too few to tell" if too_few[measure] else "little change"
            )
            return f"{what}: {unclear}"
        share = own.change[measure] / first["mean"][measure]
        return f"{what}: {abs(share):.0%} {more if share > 0 else less}"

    def figures(measure: str) -> str:
        row = own.loc[measure]
        said = f"{capital(measure)}: {first['mean'][measure]:.1f}, then {row['mean']:.1f}"
        said += f" ({row.change:+.1f} ± {row.margin:.1f})"
        if too_few[measure]:
            return f"{said}; too few frames, and about {row.frames_needed:,.0f} would do."
        return f"{said}." if clear[measure] else f"{said}; no clear change."

    breaks = verdict("mean break", "Breaks", "lower", "higher")
    length = verdict("minutes", "The length of a frame", "shorter", "longer")
    neither = f"{frames} frames are too few to tell how breaks or the length of a frame change."
    return [
        neither if too_few[["mean break", "minutes"]].all() else f"{breaks}. {length}.",
        f"That is from “{in_play.index[0][1]}” to “{table}”, over {frames} frames on each, with "
        "95% ranges.",
        *map(figures, MEASURES),
        "Enough frames are those that would show a change of a tenth." if too_few.any() else "",
    ]
