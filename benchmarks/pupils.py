"""Does a course of lessons show what it should? Made-up pupils are assessed and planned for.

Each has three visits of an hour a week. Their scores are simulated stroke by stroke, with good and
bad days and a knack for each exercise, and go through the plan's own log. Line-ups are drawn from
the fitted chance of each pot, since playing them all out would take hours.
"""

import argparse
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pandas as pd
from harness import sized

# isort: split
from made_up_pupil import MadeUpPupil, log_of
from scipy import stats

import snookerlab as sl
from snookerlab.players.presets import PRESETS
from snookerlab.training.lessons.measuring import information
from snookerlab.training.logbook.progress import SURE_OF_A_RISE

VISITS = 3
WEAKNESSES = ("long pots", "position", "safety", "a bias")
# The number of pupils of each kind, in every 200.
KINDS = {"improves": 60, "does not": 60} | dict.fromkeys(WEAKNESSES, 20)


def course(kind, seed):
    """What the pupil is told after the first lesson, after four weeks, and when the plan said."""
    rng = np.random.default_rng(seed)
    pupil = MadeUpPupil(rng.uniform(0.5, 2.5), 0.5 / 28 * (kind == "improves"), seed=seed)
    pupil = replace(pupil, weakness=kind if kind in WEAKNESSES else None)
    with tempfile.TemporaryDirectory() as folder:
        path, first = Path(folder) / "log.csv", sl.assessment(minutes=sized(45, tiny=20))
        rows = pupil.plays(first, days=[0])
        log = log_of(rows, first.drills, path)
        plan = sl.practice_plan(
            log, weeks=sized(4, tiny=1), minutes=sized(60, tiny=15), visits=VISITS
        )
        told = {"kind": kind, "standard": pupil.standard, "first": log.progress().weakness}
        drills = [*first.drills, *plan.drills]
        rows += pupil.plays(plan, days=visiting_days(0, len(plan.weeks)))
        log = log_of(rows, drills, path)
        month = log.progress()
        told |= {"month": month.trend, "weakness": month.weakness, "weeks": plan.weeks_to_tell}
        told["change"] = month.change.value
        told["error"] = (month.change.high - month.change.low) / 3.29
        told["held"] = month.standard.low < pupil.standard + 28 * pupil.gain < month.standard.high
        told["later"] = month.trend
        if kind not in WEAKNESSES and (more := sized(plan.weeks_to_tell - 4, tiny=0)) > 0:
            plan = sl.practice_plan(log, weeks=4, visits=VISITS)
            rows += pupil.plays(plan, days=visiting_days(4, min(more, 4)))
            told["later"] = log_of(rows, [*drills, *plan.drills], path).progress().trend
    return told


def visiting_days(after, weeks):
    return [7 * week + day for week in range(after, after + weeks) for day in (2, 5, 7)]


def best_case(preset):
    """The power of four weeks if every try were at the most telling test, with no bad days."""
    standard = list(PRESETS).index(preset)
    tests = sl.assessment(minutes=20, player=preset).drills
    most = max(information(task, standard) for drill in tests for task in drill.tasks)
    error = 28 / (most * 120 * np.var(days := visiting_days(0, 4)) * len(days)) ** 0.5
    return stats.norm.sf(stats.norm.ppf(SURE_OF_A_RISE) - 0.5 / error)


def report(rows):
    for kind in ("improves", "does not"):
        own = rows[rows.kind == kind]
        month, later = ((own[when] == "improving").mean() for when in ("month", "later"))
        print(
            f"{kind}, {len(own)} pupils: told so {month:.0%} after four weeks, and {later:.0%} "
            f"after the {own.weeks.min()} to {own.weeks.max()} weeks that their plans gave"
        )
    even = rows[~rows.kind.isin(WEAKNESSES)]
    print(f"The change has a standard error of {even.error.mean():.2f} standards")
    means = even.groupby("kind").change.mean()
    print(f"It averages {means['improves']:+.2f} and {means.get('does not', np.nan):+.2f}")
    print(f"The 90% range of the standard holds it for {even.held.mean():.0%}")
    print(f"With no weakness, one is named for {even.weakness.notna().mean():.0%}")
    for kind in WEAKNESSES:
        own = rows[rows.kind == kind]
        first, month = ((own[when] == kind).sum() for when in ("first", "weakness"))
        others = own.weakness[own.weakness != kind].fillna("none").value_counts().to_dict()
        named = f"named for {first} of {len(own)} at once, and {month} after four weeks"
        print(f"{kind}: {named} {others}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=1, help="each makes the drills afresh")
    parser.add_argument("--keep", type=Path, help="a CSV file for the results so far")
    asked = parser.parse_args()
    kinds = [kind for kind, count in KINDS.items() for _ in range(count * asked.pupils // 200)]
    kinds = np.random.default_rng(0).permutation(sized(kinds, tiny=["improves", "a bias"])).tolist()
    found = []
    with ProcessPoolExecutor(asked.workers, get_context("spawn")) as pool:
        for row in pool.map(course, kinds, range(asked.seed, asked.seed + len(kinds))):
            found.append(row)
            if asked.keep:
                pd.DataFrame(found).to_csv(asked.keep, index=False)
    for preset in sized(["club", "league"], tiny=["club"]):
        print(
            f"At best, four weeks could tell a {preset} player {best_case(preset):.0%} of the time"
        )
    report(pd.DataFrame(found))
