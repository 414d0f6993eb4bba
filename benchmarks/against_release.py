"""Processor time beside that of a release, in one run."""

import argparse
import subprocess
import tempfile

import numpy as np
from harness import HERE, RELEASE, checkout_of, python, run, sized

import snookerlab as sl

# Times each line that it is sent.
TIMER = """
import time, snookerlab as sl
from harness import HERE, open_table, workload
SCREENSHOT = HERE.parent / "data/pictures/frame.jpg"
two_balls, break_off = workload("two balls", 20_000), workload("break-off", 500)
frame = open_table()
black = sl.set_up("three-quarter black, high", among=frame.position)
def batch(work):
    sl.simulate_many(work[0], **work[1], threads=1)
for line in sys.stdin:
    started = time.process_time()
    exec(line)
    print(time.process_time() - started, flush=True)
"""
# What is timed, and how often.
WORK = [
    ("batch(two_balls)", 50),
    ("batch(break_off)", 50),
    ("sl.pot_map(black, 'black')", 9),
    ("sl.position_map(black, 'black', then='red')", 3),
    ("sl.position_map(black, 'blue', then='red')", 3),
    ("sl.position_map(black, 'black')", 5),
    ("sl.best_shots(black, 'black', then='red')", 5),
    ("sl.best_shots(frame)", 5),
    ("sl.finish_map(black, 'black', then='red')", 5),
    ("sl.finish_map(black, 'black', then='red').chance", 5),
    ("sl.plan_break(frame)", 3),
    ("sl.advise(frame, player='league')", 5),
    ("sl.read_picture(SCREENSHOT)", 5),
]
# Each in a new process, whose cache starts empty. These go by the clock, as two processes compile.
STARTS = [
    "import snookerlab as sl; sl.advise(sl.set_up('three-quarter black, high'))",
    "import snookerlab",
    "from snookerlab import simulate",
    "from snookerlab import *",
]


def timer(checkout):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(python(checkout, TIMER), text=True, **pipes)


def seconds(timer, line):
    print(line, file=timer.stdin, flush=True)
    return float(timer.stdout.readline())


def report(work, pairs):
    now, then = np.transpose(pairs)
    print(
        f"{work}: {np.median(now):.3f} s, {np.median(now / then):.2f} of the release's", flush=True
    )


def answers(now, then, wanted):
    for work, turns in WORK:
        if wanted in work:
            # Short turns, so that a slow spell falls on both alike. The first fills the caches.
            rounds = range(sized(turns + 1, tiny=1))
            pairs = [(seconds(now, work), seconds(then, work)) for _ in rounds]
            report(work, pairs[-turns:])


def decisions(now, then, saved):
    """Both choose a stroke at each turn of a frame that the release played."""
    game = f"('normal', 'normal'), rules='wpbsa', reds={sized(15, tiny=6)}"
    seconds(then, f"sl.self_play({game}).save({saved!r})")
    for each in (now, then):
        seconds(each, f"turns, hard = sl.Frame.load({saved!r}).replay(), sl.Computer('hard')")
    lines = [f"hard.choose(turns[{n}])" for n in range(len(sl.Frame.load(saved).replay()) - 1)]
    lines = sized(lines, tiny=lines[:2])
    medians = np.median([(seconds(now, line), seconds(then, line)) for line in lines], axis=0)
    report(f"the median of {len(lines)} hard decisions", [medians])


def frames(now, then):
    """Each plays frames of its own, from the same seeds."""
    game = f"('hard', 'hard'), rules='wpbsa', reds={sized(15, tiny=6)}"
    lines = [f"sl.self_play({game}, seed={seed})" for seed in range(sized(41, tiny=1))]
    pairs = [(seconds(now, line), seconds(then, line)) for line in lines]
    timed = pairs[1:] or pairs  # the first fills the caches
    report(f"a frame of self-play, the mean of {len(timed)}", [np.mean(timed, axis=0)])


def start(checkout, script):
    with tempfile.TemporaryDirectory() as empty:
        timed = f"import time; began = time.time()\n{script}\nprint(time.time() - began)"
        return float(run(*python(checkout, timed), NUMBA_CACHE_DIR=empty))


def starts(release):
    for script in sized(STARTS, tiny=STARTS[1:]):
        turns = range(sized(3, tiny=1))
        report(script, [(start(HERE.parent, script), start(release, script)) for _ in turns])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "only", nargs="?", default="", help="part of a call; decisions, self-play or import"
    )
    parser.add_argument("--commit", default=RELEASE)
    asked = parser.parse_args()
    with checkout_of(asked.commit) as release:
        with timer(HERE.parent) as now, timer(release) as then:
            answers(now, then, asked.only)
            if asked.only in "decisions":
                decisions(now, then, f"{release}/frame.toml")
            if asked.only in "self-play":
                frames(now, then)
        if asked.only in "import":
            starts(release)
