"""The computer's levels: matches, the line-up, and the cost of a decision. Name any to run it."""

import sys
from concurrent.futures import ProcessPoolExecutor
from timeit import timeit

import numpy as np
from harness import pooltool, sized

import snookerlab as sl

MATCHES = [("hard", "normal"), ("normal", "easy"), ("hard", "hard")]


def matches(pool):
    for players in sized(MATCHES, tiny=MATCHES[:1]):
        rows = sl.play_frames(players, frames=sized(60, tiny=1), executor=pool)
        print(f"{players}: the first wins {(rows.winner == 0).sum()} of {len(rows)}")
        print(f"  ended by {rows.ended_by.value_counts().to_dict()}")
        for n, level in enumerate(players):
            total = rows.filter(regex=f"(strokes|fouls|pots_.*)_{n}").sum().to_numpy()
            # A side may be beaten without trying a pot or making a break.
            breaks = np.concatenate([*rows[f"breaks_{n}"]])
            middle = np.percentile(breaks, [50, 90, 100]).round() if breaks.size else "none"
            print(
                f"  {level}: fouls {total[1]} in {total[0]} strokes, pots {total[3]} of "
                f"{total[2]}; breaks at 50, 90, 100%: {middle}",
                flush=True,
            )


def line_up(pool):
    for level in sized(("easy", "normal", "hard"), tiny=["easy"]):
        scores = sl.practise("line-up", level, attempts=sized(40, tiny=2), executor=pool).score
        print(
            f"line-up, {level}: mean {scores.mean():.1f}; at 10, 50, 90, 100%: "
            f"{np.percentile(scores, [10, 50, 90, 100]).round()}; "
            f"{(scores >= 100).sum()} centuries",
            flush=True,
        )


def decisions(_):
    hard, seeds = sl.Computer("hard"), sized((1, 2), tiny=[1])
    for reds in sized((6, 15), tiny=[6]):
        frames = [sl.self_play(("hard", "normal"), reds=reds, seed=seed) for seed in seeds]
        moments = [moment for frame in frames for moment in frame.replay()[:-1]]
        times = [
            timeit(lambda at=at: hard.choose(at), number=1)
            for at in sized(moments, tiny=moments[:2])
        ]
        unit = pooltool("two balls", 400)["per_shot"]
        print(
            f"{reds} reds, {len(times)} decisions: median {np.median(times):.2f} s, or "
            f"{np.median(times) / unit:.0f} pooltool shots; slowest {max(times):.1f} s"
        )


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        for part in (matches, line_up, decisions):
            if part.__name__ in sys.argv or not sys.argv[1:]:
                part(pool)
