"""Do the estimates of a pot's chance, and a break plan's, agree with playing the strokes?"""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

import pandas as pd
from harness import sized

import snookerlab as sl

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))
from estimates import PLAYERS, errors_of, frames_from_play, plan_played_out, questions

LIMITS = {"pot_chance": 3, "pot_map": 3, "cut_map": 3, "search": 3, "look-up": 8}
LIMITS |= {"no pot: pot_map": 10, "no pot: best_shots": 10}


def pots(number, seed):
    asked = questions(number, seed)
    # A cut map costs as much as all the rest, so one position in nine has one.
    rows = [errors_of(question, cuts=index % 9 == 0) for index, question in enumerate(asked)]
    points = 100 * pd.DataFrame(rows, [question.kind for question in asked], list(LIMITS))
    size, over = points.abs(), points.abs() > pd.Series(LIMITS)
    figures = {"tried": size.count(), "mean": points.mean(), "mean size": size.mean()}
    figures |= {"worst": size.max(), "limit": LIMITS, "over it": over.sum()}
    print(pd.DataFrame(figures).round(1).to_string())
    print(points.assign(number=range(number))[over.any(axis=1).to_numpy()].round(1).to_string())


def plans(number, plays, seed):
    rows = []
    for frame in frames_from_play(seed, every=5):
        player = PLAYERS[len(rows) % len(PLAYERS)]
        with suppress(sl.PotNotOnError):
            if sl.plan_break(frame, pots=1, player=player).chances[0] > 0.6:
                plan = sl.plan_break(frame, pots=3, player=player)
                rows.append((plan.chances[-1], *plan_played_out(frame, plan, player, plays)))
        if len(rows) == number:
            break
    points = 100 * pd.DataFrame(rows, columns=["planned", "played out", "standard error"])
    gaps = points["planned"] - points["played out"]
    print(points.round(1).to_string())
    print(f"Planned less played out: mean {gaps.mean():.1f}, mean size {gaps.abs().mean():.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--pots", type=int, default=sized(100, tiny=4), help="positions for the estimates"
    )
    parser.add_argument(
        "--plans", type=int, default=sized(10, tiny=1), help="positions for break plans"
    )
    parser.add_argument("--plays", type=int, default=sized(20, tiny=1), help="of each plan")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    if asked.pots:
        pots(asked.pots, asked.seed)
    if asked.plans:
        plans(asked.plans, asked.plays, asked.seed)
