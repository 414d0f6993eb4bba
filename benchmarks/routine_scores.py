"""What the hard computer scores at the routines, with the presets' errors.

It fits `_LINE_UP` and `CONTROL_SHARE` in `training/fitting/break_odds.py`, and --write puts them
there. The share comes from players whose errors of control are about halved and doubled. With
--marks it gives the scores of a league player, to which the library's pass marks are set.
"""

import re
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from harness import destination, sized
from scipy import optimize, special

import snookerlab as sl
from snookerlab.players.presets import CONTROL, PRESETS
from snookerlab.training.fitting import break_odds
from snookerlab.training.fitting.scale import looseness_of, player_with

BREAKS = {"beginner": 60, "club": 60, "league": 50, "semi-pro": 30, "pro": 20}
BREAKS = sized(BREAKS, tiny={"club": 2, "league": 2})
UNEVEN_BREAKS = sized({"club": 60, "league": 50, "semi-pro": 30}, tiny={"club": 2})
ONE_OF_EACH_KIND = ("long blues", "colours", "three reds", "screw ladder")


def scores(routine, player, attempts, seed=1):
    computer = sl.Computer("hard", player=player)
    return sl.practise(routine, computer, attempts=attempts, seed=seed).score


def line_up_pots(preset, looseness, attempts):
    """Pots made and tried, the log of the aim error over a league player's, and the looseness."""
    aim = PRESETS[preset]
    player = player_with(aim, control=aim * np.exp(looseness))
    # Each preset has luck of its own, which it keeps as its control is changed.
    breaks = scores("line-up", player, attempts, 1000 * list(PRESETS).index(preset)).to_numpy()
    made, tried = break_odds.pots_in(breaks, 15)
    model = break_odds.line_up_chance(break_odds.break_scatter(aim, looseness))
    times = player.speed_sd / sl.Player.preset(preset).speed_sd
    who = f"{preset}, with {times:.1f} times the error of pace" if looseness else preset
    print(
        f"{who}: mean {breaks.mean():.1f}, {made} of {tried} pots against {model:.0%} in the model",
        flush=True,
    )
    return made, tried, np.log(aim / PRESETS["league"]), looseness


def logistic_fit(made, tried, *columns):
    """The intercept and slopes of a logistic regression, and their standard errors."""
    design = np.c_[np.ones(len(made)), *columns]

    def misfit(line):
        odds = design @ line
        return (tried * np.logaddexp(0, odds) - made * odds).sum()

    line = optimize.minimize(misfit, np.zeros(design.shape[1])).x
    chance = special.expit(design @ line)
    information = design.T * (tried * chance * (1 - chance)) @ design
    return line, np.sqrt(np.diag(np.linalg.pinv(information)))


def line_up():
    pro = sl.Player.preset("pro")
    doubled = looseness_of(replace(pro, **{error: 2 * getattr(pro, error) for error in CONTROL}))
    rows = [line_up_pots(preset, 0, attempts) for preset, attempts in BREAKS.items()]
    uneven = [
        line_up_pots(preset, looseness, attempts)
        for preset, attempts in UNEVEN_BREAKS.items()
        for looseness in (-doubled, doubled)
    ]
    (league, slope), _ = logistic_fit(*np.transpose(rows)[:3])
    (*_, control), errors = logistic_fit(*np.transpose(uneven))
    fitted = {"_LINE_UP": f"({league:.2f}, {slope:.2f})", "CONTROL_SHARE": f"{control / slope:.2f}"}
    path = Path(break_odds.__file__)
    source = path.read_text(encoding="utf-8")
    for name, value in fitted.items():
        print(f"{name} = {value}")
        source, found = re.subn(f"(?m)^{name} = .*", f"{name} = {value}", source)
        assert found == 1, name
    print(f"The share has a standard error of {errors[2] / abs(slope):.2f}")
    if "--write" in sys.argv:
        destination(path).write_text(source, encoding="utf-8")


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
