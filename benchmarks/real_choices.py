"""Puts the hard computer in real positions, and sets what it does beside what the players did.

With --values, it sets `win_chance` beside the best that `advise` finds there instead.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pandas as pd
from fit_pro import HARD, PRO, played_at
from real_strokes import real_strokes, split

import snookerlab as sl
from snookerlab.common.geometry import distance
from snookerlab.play.tactics import BEST_PLAY, best_stroke
from snookerlab.search.pipeline import Search

NEAR = 0.3  # m
MANY_REDS = 6
OPEN = 0.05  # a frame is open while each player has at least this chance of it


def as_the_computer(stroke):
    """What the computer's choice does in 128 attempts, with the professional's errors."""
    best = best_stroke(HARD, Search((PRO, PRO), HARD.budget), stroke.frame)
    again = Search((PRO, PRO), HARD.budget._replace(attempts=128), seed=1)
    ours, after = again.price(best.intent, best.shot), stroke.after
    row = {"in_a_break": stroke.in_a_break, "ours": ours.scores, "real": stroke.points > 0}
    if after and not (ours.pot or stroke.points) and stroke.frame.reds >= MANY_REDS:
        row |= {
            "in_baulk": ours.in_baulk,
            "real_in_baulk": after["white"][1] < after.table.baulk_line,
        }
    if after and not (ours.pot or stroke.points) and stroke.frame.reds <= 1:
        real = sl.Frame.start("wpbsa", position=after).snookered
        row |= {"snooker": ours.snooker, "real_snooker": real}
    if after and ours.pot and stroke.points and stroke.in_a_break:
        row["same_ball"] = ours.ball in played_at(stroke)
        if row["same_ball"] and "white" in ours.result.final:
            row["near"] = distance(ours.result.final["white"], after["white"]) < NEAR
    if not stroke.in_a_break:
        bold = best_stroke(BEST_PLAY, Search((PRO, PRO), HARD.budget), stroke.frame)
        row["given_up"] = again.price(bold.intent, bold.shot).win - ours.win
    return row


def check(name, rows):
    opening, later = (rows[rows.in_a_break == within].mean() for within in (0, 1))
    print(
        f"{name}, {len(rows)} strokes: a visit opens with a pot {opening.ours:.1%} "
        f"(real {opening.real:.1%}); in a break {later.ours:.1%} (real {later.real:.1%}); "
        f"Brier score {((rows.ours - rows.real) ** 2).mean():.4f}\n"
        f"  Of {rows.in_baulk.count()} safeties by both, {rows.in_baulk.mean():.1%} end in baulk "
        f"(real {rows.real_in_baulk.mean():.1%}). In a break it takes the same ball "
        f"{rows.same_ball.mean():.1%}, and stops near the real white in {rows.near.mean():.1%} "
        f"of {rows.near.count()}\n"
        f"  Of {rows.snooker.count()} safeties by both at one ball, {rows.snooker.mean():.1%} lay "
        f"a snooker (real {rows.real_snooker.mean():.1%})\n"
        f"  Wariness gives up {100 * rows.given_up.mean():.2f} ± {100 * rows.given_up.sem():.2f} "
        "points of the chance of the frame at the start of a visit",
        flush=True,
    )


def check_choices(strokes):
    columns = ["in_a_break", "ours", "real", "in_baulk", "real_in_baulk", "same_ball", "near"]
    columns += ["snooker", "real_snooker", "given_up"]
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        parts = [
            pd.DataFrame(
                pool.map(as_the_computer, part, chunksize=16), columns=columns, dtype=float
            )
            for part in split(strokes)
        ]
    for name, rows in zip(
        ("Fitted on", "Held out", "All"), (*parts, pd.concat(parts)), strict=True
    ):
        check(name, rows)


def check_values(strokes):
    chances = [(each.frame, sl.win_chance(each.frame, player=PRO).p) for each in strokes]
    gaps = [p - sl.advise(frame, player=PRO)[0].win for frame, p in chances if OPEN < p < 1 - OPEN]
    print(
        f"In {len(gaps)} open frames, win_chance less advise's best is {100 * np.mean(gaps):+.2f} "
        f"points on average, and {100 * np.sqrt(np.mean(np.square(gaps))):.2f} RMS"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", help="the real strokes, a line of JSON for each")
    parser.add_argument("--every", type=int, default=1, help="use one stroke in this many")
    parser.add_argument("--values", action="store_true")
    asked = parser.parse_args()
    (check_values if asked.values else check_choices)(real_strokes(asked.path)[:: asked.every])
