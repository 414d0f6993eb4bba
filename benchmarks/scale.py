"""Ten million shots, streamed and reduced: their memory, and whether time is in proportion."""

import json
import resource
import sys
import time

import numpy as np
from harness import WORKLOADS, run, sized

import snookerlab as sl

SHOTS = sized((10**6, 10**7), tiny=(1000, 2000))


def pots(batch):
    return int((batch.pocket >= 0).sum())


def study(how, shots):
    position = sl.set_up("half black, high", among=sl.Position.opening())
    position = position if how == "22 balls, streamed" else WORKLOADS["two balls"][0]
    strokes = {
        "aim": np.linspace(-10, 36, shots // 1000)[:, None],
        "speed": np.linspace(0.5, 2.5, 1000),
    }
    options = {"reduce": pots} if "reduced" in how else {}
    if "Dask" in how:
        from distributed import Client

        options["executor"] = Client(n_workers=2, threads_per_worker=1, dashboard_address=None)
    list(sl.simulate_chunks(position, aim=np.arange(8), speed=1, chunk=1, **options))
    started = time.perf_counter()
    for _ in sl.simulate_chunks(position, **strokes, **options):
        pass
    taken = time.perf_counter() - started
    workers = options["executor"].run(peak).values() if "Dask" in how else []
    print(json.dumps([taken, peak() + sum(workers)]))


def peak():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (
        1 if sys.platform == "darwin" else 1024
    )


if __name__ == "__main__" and sys.argv[1:]:
    study(sys.argv[1], int(sys.argv[2]))
elif __name__ == "__main__":
    for how in ("two balls, reduced", "22 balls, streamed", "two balls, reduced on Dask"):
        (small, _), (large, memory) = (
            json.loads(run(sys.executable, __file__, how, str(shots))) for shots in SHOTS
        )
        print(
            f"{how}: {large:.0f} s, {large / small:.1f} times that of {SHOTS[0]:,}; "
            f"{memory / 1e6:.0f} MB"
        )
