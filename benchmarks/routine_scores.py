"""What the hard computer scores at the routines, with the presets' errors.

It fits `_LINE_UP` and `CONTROL_SHARE` in `training/fitting/break_odds.py`, and --write puts them
there. The share comes from players whose errors of control are about halved and doubled. With
--marks it finds each preset's usual score at each of the library's routines, and --write puts those
and the league player's pass mark in the routines' files. Give numbers, such as 07, for only those.
"""

import re
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from harness import destination, sized
from scipy import optimize, special, stats

import snookerlab as sl
from snookerlab.players.presets import CONTROL, PRESETS
from snookerlab.training.fitting import break_odds, pass_marks
from snookerlab.training.fitting.scale import looseness_of, player_with

BREAKS = {"beginner": 60, "club": 60, "league": 50, "semi-pro": 30, "pro": 20}
BREAKS = sized(BREAKS, tiny={"club": 2, "league": 2})
UNEVEN_BREAKS = sized({"club": 60, "league": 50, "semi-pro": 30}, tiny={"club": 2})
FEWER_BREAKS = dict(zip(PRESETS, sized((40, 40, 40, 16, 12), tiny=[1] * 5), strict=True))
ROUTINES = Path(__file__).parents[1] / "data" / "routines"


def scores(routine, player, attempts, seed=1):
    computer = sl.Computer("hard", player=player)
    return sl.practise(routine, computer, attempts=attempts, seed=seed).score.to_numpy()


def line_up_pots(preset, looseness, attempts):
    """Pots made and tried, the log of the aim error over a league player's, and the looseness."""
    aim = PRESETS[preset]
    player = player_with(aim, control=aim * np.exp(looseness))
    # Each preset has luck of its own, which it keeps as its control is changed.
    breaks = scores("line-up", player, attempts, 1000 * list(PRESETS).index(preset))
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


def made_and_tried(routine, found):
    """The pots behind the scores at a break or a run."""
    if routine.scoring == "break":
        return break_odds.pots_in(found, pass_marks.reds_in(routine))
    return found.sum(), found.sum() + len(found)


def usual_scores(routine):
    """The presets' usual scores, and the means that they come from.

    Breaks vary so much, and a weak player clears the table so seldom, that those means are
    smoothed. The log odds of each pot are fitted as a straight line in those at the line-up.
    """
    clears, odds = pass_marks.is_a_clearance(routine), break_odds.line_up_odds([*PRESETS.values()])
    if not clears and routine.scoring not in ("break", "run"):
        means = [scores(routine, preset, sized(200, tiny=1)).mean() for preset in PRESETS]
        return np.maximum.accumulate(np.maximum(means, 0)), means
    counts = dict.fromkeys(PRESETS, 8) if clears else FEWER_BREAKS
    found = [scores(routine, preset, count) for preset, count in counts.items()]

    def usual(line):
        curve = pass_marks.average_scores(routine)
        return np.interp(line[0] + line[1] * odds, pass_marks.LOG_ODDS, curve)

    if clears:
        made, tried = np.sum(found, axis=1), np.size(found[0]) * routine.out_of
        line = optimize.fmin(
            lambda line: -stats.binom.logpmf(made, tried, usual(line) / routine.out_of).sum(),
            (0, 1),
            disp=False,
        )
    else:
        line, _ = logistic_fit(
            *np.transpose([made_and_tried(routine, each) for each in found]), odds
        )
    return np.maximum.accumulate(usual(line)), [each.mean() for each in found]


def marks():
    numbers = tuple(filter(str.isdigit, sys.argv))
    paths = [
        path for path in sorted(ROUTINES.glob("*.toml")) if path.name.startswith(numbers or "")
    ]
    for path in sized(paths, tiny=[path for path in paths if path.name[:2] in ("08", "12", "14")]):
        routine = sl.Routine.load(path)
        usual, means = usual_scores(routine)
        usual = [float(f"{score:.3g}") for score in usual]
        print(f"{routine.name}: usual {usual}, from {np.round(means, 1).tolist()}", flush=True)
        lines = f"pass_mark = {max(round(usual[2]), 1)}\nstandard = 2\nusual_scores = {usual}\n"
        old = r"pass_mark = .*\nstandard = 2\n(usual_scores = .*\n)?"
        text, count = re.subn(old, lines, path.read_text(encoding="utf-8"))
        assert count == 1, path
        if "--write" in sys.argv:
            destination(path).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    marks() if "--marks" in sys.argv else line_up()
