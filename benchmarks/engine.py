"""The engine beside pooltool 0.6.0: speed, threads, first compile and memory."""

import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import numpy as np
from harness import HERE, WORKLOADS, pooltool, run, seconds, sized, workload

import snookerlab as sl
from snookerlab.shots.lines import potting_lines

ROUNDS = range(sized(3, tiny=1))
FIRST_SHOT = """
import time, snookerlab as sl
started = time.perf_counter()
sl.simulate(sl.Position.opening(), sl.Shot(90.3, 3))
print(time.perf_counter() - started)
"""
MANY = sized(1_000_000, tiny=100)
PEAK_MEMORY = f"""
import resource, sys, snookerlab as sl
from harness import workload
position, strokes = workload("break-off", {MANY})
assert sl.simulate_many(position, **strokes).first_hits.shape == ({MANY}, 22)
unit = 1 if sys.platform == "darwin" else 1024
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit)
"""


def play(name, shots, threads):
    position, strokes = workload(name, shots)
    sl.simulate_many(position, **strokes, threads=threads)


def in_two_processes(pool, name, shots):
    """Sharing nothing, these show what the machine's second core is worth in this run."""
    list(pool.map(play, [name] * 2, [shots // 2] * 2, [1] * 2))


def rates(pool):
    """Of three runs, the one that is least in our favour is given."""
    for name, shots, theirs in (("two balls", 500_000, 600), ("break-off", 16_000, 30)):
        ours = sized(shots, tiny=100)
        runs = [partial(play, name, ours, threads) for threads in (1, 2)]
        runs.append(partial(in_two_processes, pool, name, ours))
        rounds = [(pooltool(name, theirs)["per_shot"], *seconds(*runs) / ours) for _ in ROUNDS]
        peer, one, two, apart = min(rounds, key=lambda each: each[0] / each[1])
        print(
            f"{name}: pooltool {1 / peer:,.1f} shots/s; one thread {1 / one:,.0f} "
            f"({peer / one:,.0f} times); two threads {one / two:.2f} times one, "
            f"and two processes {one / apart:.2f}"
        )


def pot_map():
    potting_lines.cache_clear()  # as for a ball that has not been asked about before
    sl.pot_map(WORKLOADS["two balls"][0], "black", "top right")


def a_map():
    pot_map()
    maps, shots = np.transpose(
        [(*seconds(pot_map, repeats=9), pooltool("two balls", 200)["per_shot"]) for _ in ROUNDS]
    )
    print(f"a pot map: {np.median(maps):.3f} s, or {np.median(maps / shots):.1f} pooltool shots")


def compiling_and_memory():
    with tempfile.TemporaryDirectory() as empty:
        cache = sized({"NUMBA_CACHE_DIR": empty}, tiny={})  # both are slow to compile
        peer = pooltool("two balls", 1, **cache)["first_shot"]
        cold, warm = (float(run(sys.executable, "-c", FIRST_SHOT, **cache)) for _ in "12")
    print(
        f"first shot: pooltool {peer:.1f} s; snookerlab {cold:.1f} s, then {warm:.1f} s once cached"
    )
    peak = int(run(sys.executable, "-c", PEAK_MEMORY, PYTHONPATH=str(HERE)))
    print(f"{MANY:,} break-offs: {peak / 1e6:,.0f} MB at the peak, for the whole process")


if __name__ == "__main__":
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        rates(pool)
    a_map()
    if "--quick" not in sys.argv:
        compiling_and_memory()
