"""Fits the presets below pro to the breaks of real frames, or with --check tries all on fresh ones.

The hard computer plays both sides, with the errors of the standard being tried. The frames of the
fit are those of fit_frames.py, so with --keep they are played once for both.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from frames import (
    FITTING_FRAMES,
    FITTING_SEED,
    FRESH_FRAMES,
    FRESH_SEED,
    GAMES,
    add_options,
    played,
)
from harness import destination, sized
from scipy import special
from stroke_totals import REAL as REAL_STROKES
from stroke_totals import totals

import snookerlab as sl
from snookerlab.players.presets import PRESETS
from snookerlab.training.fitting.break_odds import REAL_FRAMES

REAL = dict(zip(PRESETS, REAL_FRAMES, strict=True))
# For each preset that is fitted, the nearest one that plays on the same table.
NEIGHBOURS = {"semi-pro": "pro", "league": "club", "club": "league"}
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


def self_played(name, frames, seed, keep):
    player = sl.Player.preset(name)
    return played((player, player), GAMES[name], frames, seed, keep)


def fitted(name, rows):
    """The logarithm of a frame's highest break is taken to be a straight line in that of aim.

    A neighbouring preset's frames give the slope. The preset's own frames, shifted along that line,
    then speak for every scatter of aim near its own.
    """
    both = pd.concat([rows[name], rows[NEIGHBOURS[name]]])
    slope = np.polyfit(np.log(both.aim_sd), np.log(both.highest + 0.5), 1)[0]
    aim, highest = np.log(PRESETS[name]), np.log(rows[name].highest.to_numpy() + 0.5)
    tried = aim + np.linspace(-0.5, 0.5, 401)
    shifted, misfit = highest + slope * (tried[:, None] - aim), 0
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


def check(names, frames, keep, *, writing):
    for name in names:
        games = self_played(name, frames or sized(FRESH_FRAMES[name], tiny=2), FRESH_SEED, keep)
        rows = pd.DataFrame(map(row_of, games))
        print(f"{name}, {report(rows)}", flush=True)
        if writing:
            write(name, rows)
        if name == "pro":
            ours = totals(game.frame for game in games).round(3)
            print(ours.join(REAL_STROKES).to_string())
            if writing:
                ours.to_csv(destination(KEPT.with_name("strokes.csv")))


def fit(names, frames, keep):
    rows = {}
    for name in dict.fromkeys([*names, *map(NEIGHBOURS.get, names)]):
        count = frames or sized(FITTING_FRAMES[name], tiny=1)
        rows[name] = pd.DataFrame(map(row_of, self_played(name, count, FITTING_SEED, keep)))
        print(f"{name} at {PRESETS[name]:.4f}°, {report(rows[name])}", flush=True)
    for name in names:
        print(f"{name}: {fitted(name, rows):.4f}°")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*")
    parser.add_argument("--frames", type=int, help="for each preset")
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--write", action="store_true", help="the checked frames, for the notebook")
    add_options(parser)
    asked = parser.parse_args()
    if asked.check:
        names = asked.presets or sized(FRESH_FRAMES, tiny=["pro"])
        check(names, asked.frames, asked.keep, writing=asked.write)
    else:
        fit(asked.presets or sized(NEIGHBOURS, tiny=["semi-pro"]), asked.frames, asked.keep)
