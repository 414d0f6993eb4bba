"""Reads films of whole visits that the project draws, from a phone's angles, beside the truth.

With --speed it times a film at 720p instead, and one ten times as long.
"""

import argparse
import tempfile
import time
import tracemalloc
from pathlib import Path

import pandas as pd
from harness import sized

# isort: split
import films

import snookerlab as sl

FAULTS = [{}, {"stored_at": 30}, {"nudge": 4.0}, {"rate": 30}, {"size": (720, 1280)}]


def accuracy(path, seeds):
    rows, cloths, whole = [], [], 0
    for seed in seeds:
        frame, results = films.random_visit(seed, sized(4, tiny=1))
        view, faults = list(films.PHONES)[seed % 4], FAULTS[seed % len(FAULTS)]
        if "size" in faults:  # a phone that is held upright must stand at an end
            view = list(films.PHONES)[seed % 2]
        visit = films.film(path, results, view, seed=seed, **faults)
        seen = sl.read_video(path, "generous")
        rows.append(own := films.beside_the_truth(seen, visit))
        cloths.append(seen.table.physics.rolling / frame.table.physics.rolling - 1)
        right = own.scored.all() and len(seen.strokes) == len(results)
        whole += right and seen.frame().scores == frame.scores
        print(
            f"{seed}, {view}, {faults}: {own.scored.sum()} of {len(own)} right, "
            f"{len(seen.strokes)} seen, cloth {cloths[-1]:+.1%}",
            flush=True,
        )
    rows = pd.concat(rows)
    held = rows.filter(like="held").astype(float)
    print(
        "Ranges that hold:",
        ", ".join(f"{n[:-5]} {held[n].mean():.0%} of {held[n].count()}" for n in held),
    )
    print(
        f"{whole} of {len(cloths)} visits and {rows.scored.sum()} of {len(rows)} strokes are "
        f"scored exactly; pace is within 5% in {(rows.pace.abs() < 0.05).sum()}, and the cloth in "
        f"{sum(abs(each) < 0.05 for each in cloths)} visits"
    )


def speed(path):
    results = films.random_visit(0, sized(4, tiny=1))[1]
    for times in sized((1, 1, 10), tiny=[1]):  # the first run loads what is needed
        films.film(path, results * times, "television", rate=30)
        started = time.perf_counter()
        seen = sl.read_video(path)
        took = time.perf_counter() - started
        tracemalloc.start()
        sl.read_video(path)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(
            f"{seen.seconds:.0f} s of film: read {seen.seconds / took:.1f} times as fast as it "
            f"plays, in {peak / 1e6:.0f} MB",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=sized(20, tiny=1))
    parser.add_argument("--seed", type=int, default=100)
    parser.add_argument("--speed", action="store_true")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        film = Path(folder) / "visit.mp4"
        speed(film) if asked.speed else accuracy(film, range(asked.seed, asked.seed + asked.visits))
