"""Fits the presets to the breaks of real frames, or with --check tries them on fresh frames.

The hard computer plays both sides, with the errors of the standard being tried.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from frames import FRESH_SEED, GAMES, add_options, played
from harness import destination, sized
from scipy import special

import snookerlab as sl
from snookerlab.players.presets import PRESETS, errors_on_the_scale
from snookerlab.training.fitting.break_odds import REAL_FRAMES

REAL = dict(zip(PRESETS, REAL_FRAMES, strict=True))
FRAMES = {"pro": 200, "semi-pro": 100, "league": 200, "club": 200}
SPREAD = np.array([0.8, 1.25])  # about the present scatter of aim
FITTING_SEED = 1000
KEPT = Path(__file__).parents[1] / "data/simulated/frames.csv"


def row_of(game):
    frame, entries = game.frame, game.frame.to_dataframe().assign(tried=game.tried)
    visit = (entries.points == 0).cumsum()
    return {
        "aim_sd": game.players[0].aim_sd,
        "highest": max(frame.highest_breaks),
        "winner": frame.scores[frame.winner],
        "loser": frame.scores[1 - frame.winner],
        "breaks": entries.points.groupby(visit).sum().to_numpy(),
        "tried": entries.tried.sum(),
        "made": (entries.tried & (entries.points > 0)).sum(),
        "fouls": entries.foul.sum(),
    }


def self_played(name, player, frames, seed, keep):
    return pd.DataFrame(map(row_of, played((player, player), GAMES[name], frames, seed, keep)))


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
    winner, loser, breaks = rows.winner, rows.loser, np.concatenate([*rows.breaks])
    shares = ", ".join(f"{n}+ {(rows.highest >= n).mean():.1%}" for n in (30, 50, 100))
    goes_on = ", ".join(
        f"{(breaks >= n + 10).sum()} of {(breaks >= n).sum()} from {n}" for n in (30, 50)
    )
    return (
        f"{len(rows)} frames: {shares}; winner {winner.mean():.0f} ± {winner.std():.0f}, loser "
        f"{loser.mean():.0f} ± {loser.std():.0f}, on 0 in {(loser == 0).mean():.0%}; ten more in "
        f"{goes_on}; pots made {rows.made.sum() / rows.tried.sum():.0%}, "
        f"{rows.fouls.mean():.1f} fouls a frame"
    )


def write(name, rows):
    """Replace one preset's frames, so that each can be checked alone."""
    others = pd.read_csv(KEPT).query("preset != @name")
    own = rows.assign(preset=name)[others.columns]
    pd.concat([others, own]).to_csv(destination(KEPT), index=False)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", default=sized(list(FRAMES), tiny=["pro"]))
    parser.add_argument("--frames", type=int, help="for each preset")
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--write", action="store_true", help="the checked frames, for the notebook")
    add_options(parser)
    asked = parser.parse_args()
    for name in asked.presets:
        frames, runs = asked.frames or sized(FRAMES[name], tiny=2), []
        if asked.check:
            rows = self_played(name, sl.Player.preset(name), frames, FRESH_SEED, asked.keep)
            print(f"{name}, {report(rows)}", flush=True)
            if asked.write:
                write(name, rows)
            continue
        for n, aim_sd in enumerate(PRESETS[name] * SPREAD, 1):
            player = sl.Player(**errors_on_the_scale(aim_sd))
            runs.append(self_played(name, player, frames // 2, n * FITTING_SEED, asked.keep))
            print(f"{name} at {aim_sd:.4f}°, {report(runs[-1])}", flush=True)
        print(f"{name}: {fitted(name, pd.concat(runs)):.4f}°", flush=True)
