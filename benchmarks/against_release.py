"""Processor time beside that of a release, in one run. The argument is its commit."""

import subprocess
import sys
import tempfile

import numpy as np
from harness import HERE

# Times each line that it is sent.
TIMER = """
import time, snookerlab as sl
from harness import HERE, open_table, workload
SCREENSHOT = HERE.parent / "data/pictures/frame.jpg"
two_balls, break_off = workload("two balls", 20_000), workload("break-off", 500)
frame = open_table()
def batch(work):
    sl.simulate_many(work[0], **work[1], threads=1)
for line in sys.stdin:
    started = time.process_time()
    exec(line)
    print(time.process_time() - started, flush=True)
"""
# What is timed, how often, and what stands for it in the release if that lacks it.
WORK = [
    ("batch(two_balls)", 100, None),
    ("batch(break_off)", 100, None),
    ("sl.advise(frame, player='league')", 5, "sl.best_shots(frame, player='league')"),
    ("sl.read_picture(SCREENSHOT)", 5, "sl.best_shots(frame, player='league')"),
]


def timer(checkout):
    script = f"import sys; sys.path[:0] = {[str(checkout), str(HERE)]!r}\n{TIMER}"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", script], text=True, **pipes)


def seconds(timer, line):
    print(line, file=timer.stdin, flush=True)
    return float(timer.stdout.readline())


if __name__ == "__main__":
    commit = sys.argv[1] if sys.argv[1:] else "7304116"
    with tempfile.TemporaryDirectory() as release:
        subprocess.run(["git", "clone", "-qn", HERE.parent, release], check=True)
        subprocess.run(["git", "-C", release, "checkout", "-q", commit], check=True)
        with timer(release) as then, timer(HERE.parent) as now:
            for work, turns, before in WORK:
                # Short turns, so that a slow spell falls on both alike.
                ratios = [seconds(now, work) / seconds(then, before or work) for _ in range(turns)]
                print(f"{work}: {np.median(ratios):.2f} times {before or 'that'} in {commit}")
