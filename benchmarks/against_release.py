"""The engine's time beside that of a release, in one run. The argument is its commit."""

import subprocess
import sys
import tempfile

import numpy as np
from harness import HERE

# Times one batch for each line that it is sent.
TIMER = """
import time, snookerlab as sl
from harness import workload
for line in sys.stdin:
    name, shots = line.rsplit(maxsplit=1)
    position, strokes = workload(name, int(shots))
    started = time.thread_time()
    sl.simulate_many(position, **strokes, threads=1)
    print(time.thread_time() - started, flush=True)
"""


def timer(checkout):
    script = f"import sys; sys.path[:0] = {[str(checkout), str(HERE)]!r}\n{TIMER}"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", script], text=True, **pipes)


def seconds(timer, name, shots):
    print(name, shots, file=timer.stdin, flush=True)
    return float(timer.stdout.readline())


if __name__ == "__main__":
    commit = sys.argv[1] if sys.argv[1:] else "7304116"
    with tempfile.TemporaryDirectory() as release:
        subprocess.run(["git", "clone", "-qn", HERE.parent, release], check=True)
        subprocess.run(["git", "-C", release, "checkout", "-q", commit], check=True)
        with timer(release) as then, timer(HERE.parent) as now:
            for work in (("two balls", 20_000), ("break-off", 500)):
                # Short turns, so that a slow spell falls on both alike.
                ratios = [seconds(now, *work) / seconds(then, *work) for _ in range(100)]
                print(f"{work[0]}: {np.median(ratios):.2f} times as long as in {commit}")
