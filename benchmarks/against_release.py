"""The engine's time beside that of a release, in one run. The argument is its commit."""

import subprocess
import sys
import tempfile

import numpy as np
from harness import HERE, run

TIMING = """
import time, snookerlab as sl
from harness import workload
for name, shots in (("two balls", 100_000), ("break-off", 3000)):
    position, strokes = workload(name, shots)
    times = []
    for _ in range(6):
        started = time.process_time()
        sl.simulate_many(position, **strokes, threads=1)
        times.append((time.process_time() - started) / shots)
    print(min(times), end=" ")
"""


def seconds_a_shot(checkout):
    script = f"import sys; sys.path[:0] = {[str(checkout), str(HERE)]!r}\n{TIMING}"
    return [float(word) for word in run(sys.executable, "-c", script).split()]


if __name__ == "__main__":
    commit = sys.argv[1] if sys.argv[1:] else "7304116"
    with tempfile.TemporaryDirectory() as release:
        subprocess.run(["git", "clone", "-qn", HERE.parent, release], check=True)
        subprocess.run(["git", "-C", release, "checkout", "-q", commit], check=True)
        rounds = [[seconds_a_shot(release), seconds_a_shot(HERE.parent)] for _ in range(5)]
    for name, (then, now) in zip(("two balls", "break-off"), np.min(rounds, axis=0).T, strict=True):
        print(f"{name}: {1e6 * now:.1f} µs a shot, {now / then:.2f} times that of {commit}")
