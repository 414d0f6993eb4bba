"""What the hard computer scores at the routines, with the presets' errors.

It fits the two constants of the line-up in `training/fitting/break_odds.py`. With --marks it gives
the scores of a league player, to which the library's pass marks are set.
"""

import sys

import numpy as np
from harness import sized
from scipy import optimize, special

import snookerlab as sl
from snookerlab.players.presets import PRESETS
from snookerlab.training.fitting.break_odds import line_up_odds, pots_in

BREAKS = {"beginner": 60, "club": 60, "league": 50, "semi-pro": 30, "pro": 20}
BREAKS = sized(BREAKS, tiny={"club": 2, "league": 2})
ONE_OF_EACH_KIND = ("long blues", "colours", "three reds", "screw ladder")


def scores(routine, preset, attempts):
    return sl.practise(routine, sl.Computer("hard", player=preset), attempts=attempts).score


def line_up():
    counts = []
    for preset, attempts in BREAKS.items():
        breaks = scores("line-up", preset, attempts).to_numpy()
        counts.append(pots_in(breaks, 15))
        print(
            f"{preset}: mean {breaks.mean():.1f}, {counts[-1][0]} of {counts[-1][1]} pots against "
            f"{special.expit(line_up_odds(PRESETS[preset])):.0%} in the model",
            flush=True,
        )
    made, tried = np.transpose(counts)
    logs = np.log([PRESETS[preset] / 0.05 for preset in BREAKS])

    def misfit(line):
        odds = line[0] + line[1] * logs
        return (tried * np.logaddexp(0, odds) - made * odds).sum()

    print("_LINE_UP =", optimize.minimize(misfit, (1, -1)).x.round(2))


def marks():
    for routine in sized(sl.routines().values(), tiny=map(sl.Routine.preset, ONE_OF_EACH_KIND)):
        name, cleared = routine.name, routine.scoring == "made" and not routine.plain_pots
        attempts = 4 if cleared else 100 if routine.plain_pots else 20
        try:
            found = scores(routine, "league", sized(attempts, tiny=2))
        except sl.SnookerError:
            print(f"{name}: mark {routine.pass_mark}, which the computer cannot play")
            continue
        print(
            f"{name}: mark {routine.pass_mark}, {found.mean():.1f} ± {found.sem():.1f}", flush=True
        )


if __name__ == "__main__":
    marks() if "--marks" in sys.argv else line_up()
