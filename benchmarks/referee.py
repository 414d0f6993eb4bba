"""Judging a batch beside simulating it, including the cases that need geometry."""

from functools import partial

import numpy as np
from harness import seconds, sized, workload

import snookerlab as sl

SWEEP = sized(100_000, tiny=100)
two_balls, at_the_black = workload("two balls", sized(200_000, tiny=200))
rack, break_offs = workload("break-off", sized(10_000, tiny=10))
all_round = {"aim": np.linspace(0, 360, SWEEP), "speed": 1.5}
behind_the_blue = rack.with_balls(white=(0.889, 1.72))

CASES = {
    "two balls": (sl.Frame.start(position=two_balls), at_the_black),
    "break-off": (sl.Frame.start("wpbsa", position=rack), break_offs),
    "a colour nominated by aim": (sl.Frame.start(position=behind_the_blue, on="colour"), all_round),
    "a WPBSA free ball": (
        sl.Frame.start("wpbsa", position=behind_the_blue).play(sl.Shot(0, 0.001)),
        all_round,
    ),
    "a Sinuca break-off": (
        sl.Frame.start("sinuca"),
        {"aim": np.linspace(81, 86, SWEEP), "speed": 2},
    ),
}

for name, (frame, strokes) in CASES.items():
    simulate = partial(sl.simulate_many, frame.position, **strokes)
    simulating, judging = seconds(simulate, partial(frame.judge, simulate()))
    print(f"{name}: judging takes {judging / simulating:.1%} of the time of simulating")
