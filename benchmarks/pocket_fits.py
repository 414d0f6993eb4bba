"""Are pockets cut at random recovered from their own measurements, within the stated ranges?"""

import argparse

import pandas as pd
from harness import sized

# isort: split
from made_up_jaws import SIZES, WAYS, trial

import snookerlab as sl


def trials(way, count):
    found = []
    for seed in range(1000, 1000 + count):
        try:
            found.append(trial(way, seed))
        except sl.SnookerError as refusal:
            print(f"{way}, seed {seed}: {refusal}")
    return pd.concat(found)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ways", nargs="*", default=sized(list(WAYS), tiny=["three widths"]))
    parser.add_argument("--pockets", type=int, default=sized(60, tiny=1))
    asked = parser.parse_args()
    for way in asked.ways:
        rows = trials(way, asked.pockets)
        held = rows.groupby(level=0).held.mean()[SIZES]
        out = (rows.fitted - rows.truth).abs().groupby(level=0).median()[SIZES] * [1e3, 1e3, 1e3, 1]
        each = [f"{size} {held[size]:.0%} (out by {out[size]:.1f})" for size in SIZES]
        print(f"{way}: {rows.held.mean():.0%} of ranges hold; {', '.join(each)}", flush=True)
