"""Fits the presets to the breaks of real frames, or with --check tries them on fresh frames.

The hard computer plays both sides, with the errors of the standard being tried.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pandas as pd
from scipy import special

import snookerlab as sl
from snookerlab.players.presets import PRESETS, errors_on_the_scale
from snookerlab.training.fitting.break_odds import REAL_FRAMES

REAL = dict(zip(PRESETS, REAL_FRAMES, strict=True))
# The leagues' pockets are not known, and are assumed to be generous.
PROFESSIONAL, AMATEUR = {"rules": "wpbsa", "table": "match"}, {"rules": "club", "table": "generous"}
GAMES = {"pro": PROFESSIONAL, "semi-pro": PROFESSIONAL, "league": AMATEUR, "club": AMATEUR}
SPREAD = np.array([0.8, 1.25])  # about the present scatter of aim
FITTING_SEED, FRESH_SEED = 1000, 900_000


def played(name, aim_sd, frames, seed, pool):
    computer = sl.Computer("hard", player=sl.Player(**errors_on_the_scale(aim_sd)))
    options = GAMES[name] | {"reds": 15}
    rows = sl.play_frames((computer, computer), frames=frames, seed=seed, executor=pool, **options)
    return rows.assign(
        aim_sd=aim_sd, highest=rows[["highest_break_0", "highest_break_1"]].max(axis=1)
    )


def fitted(name, rows):
    """The logarithm of a frame's highest break is taken to be a straight line in that of aim.

    So every frame, shifted along that line, speaks for every scatter of aim near its own.
    """
    aims, highest = np.log(rows.aim_sd.to_numpy()), np.log(rows.highest.to_numpy().clip(1) + 0.5)
    slope = np.polyfit(aims, highest, 1)[0]
    tried = np.linspace(aims.min() - 0.3, aims.max() + 0.3, 400)
    shifted, misfit = highest + slope * (tried[:, None] - aims), 0
    for points, real in REAL[name].items():
        share = special.ndtr((shifted - np.log(points)) / 0.08).mean(axis=1)
        misfit += (share - real) ** 2
    return np.exp(tried[misfit.argmin()])


def report(rows):
    scores = rows[["score_0", "score_1"]].to_numpy()
    winner, loser = (scores[range(len(rows)), side] for side in (rows.winner, 1 - rows.winner))
    breaks = np.concatenate([*rows.breaks_0, *rows.breaks_1])
    total = rows.filter(regex="^(pots|fouls)").sum().groupby(lambda column: column[:-2]).sum()
    shares = ", ".join(f"{n}+ {(rows.highest >= n).mean():.1%}" for n in (30, 50, 100))
    goes_on = ", ".join(
        f"{(breaks >= n + 10).sum()} of {(breaks >= n).sum()} from {n}" for n in (30, 50)
    )
    return (
        f"{len(rows)} frames: {shares}; winner {winner.mean():.0f} ± {winner.std():.0f}, loser "
        f"{loser.mean():.0f} ± {loser.std():.0f}, on 0 in {(loser == 0).mean():.0%}; ten more in "
        f"{goes_on}; pots made {total.pots_made / total.pots_tried:.0%}, "
        f"{total.fouls / len(rows):.1f} fouls a frame"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", default=list(GAMES))
    parser.add_argument("--frames", type=int, default=200, help="for each preset")
    parser.add_argument("--check", action="store_true")
    asked = parser.parse_args()
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for name in asked.presets:
            if asked.check:
                rows = played(name, PRESETS[name], asked.frames, FRESH_SEED, pool)
                print(f"{name}, {report(rows)}", flush=True)
                continue
            runs = []
            for n, aim_sd in enumerate(PRESETS[name] * SPREAD, 1):
                runs.append(played(name, aim_sd, asked.frames // 2, n * FITTING_SEED, pool))
                print(f"{name} at {aim_sd:.4f}°, {report(runs[-1])}", flush=True)
            print(f"{name}: {fitted(name, pd.concat(runs)):.4f}°", flush=True)
