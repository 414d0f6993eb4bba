"""The presets' frames beside real ones.

The shares of frames were computed from CueTracker (Ron Florax), by way of
github.com/obrienjoey/snookerdb, with events from github.com/stephenbeese/Snooker-Data-Analysis and
github.com/PubohH/2025-Summer-Erdos-Elo-Project; and from Snooker Limburg's 2023-24 interclub pages,
by way of github.com/steffbeckers/snooker. The figures for strokes were computed from 96 frames of
the tour's official scoring feed, as archived at github.com/Nick007J/snooker-stats.
"""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from expected import not_yet
from scipy import stats

import snookerlab as sl

# `benchmarks/fit_presets.py --check --write` records these, as they take too long to play here.
RECORDED = Path(__file__).parents[2] / "data/simulated/frames.csv"
FRAMES = 20

# The real figure, and the range that the professional preset must reach.
STROKES = {
    "strokes": (49.3, 46, 54),
    "fair strokes that pot nothing": (18.1, 15, 22),
    "fouls": (1.1, 0.7, 1.5),
    "a visit opens with a pot": (0.26, 0.22, 0.30),
    "a colour follows the first red": (0.79, 0.75, 0.86),
    "the next ball goes in, well into a break": (0.90, 0.87, 0.92),
    "the colour after a red is the black": (0.46, 0.39, 0.51),
    "the colour after a red is the pink": (0.17, 0.13, 0.22),
    "the break-off ends in baulk": (0.94, 0.85, 1),
    "metres from the baulk cushion after it": (0.21, 0, 0.3),
}
REACHED = ["the next ball goes in, well into a break", "the colour after a red is the black"]


@pytest.mark.parametrize(
    ("preset", "frames", "percent"),
    [
        ("pro", "highest >= 50", 59),
        pytest.param("pro", "highest >= 100", 11.6, marks=not_yet("Its breaks end too soon.")),
        pytest.param("pro", "loser == 0", 20, marks=not_yet("Its breaks end too soon.")),
        ("semi-pro", "highest >= 50", 29),
        ("semi-pro", "highest >= 100", 2.5),
        ("semi-pro", "loser == 0", 8),
        ("league", "highest >= 30", 29),
        ("league", "highest >= 50", 5.7),
        ("league", "highest >= 100", 0.15),
        ("league", "loser == 0", 1.3),
        ("club", "highest >= 30", 4.4),
        ("club", "highest >= 50", 0.45),
        ("club", "loser == 0", 0.2),
    ],
)
def test_a_recorded_share_of_frames_is_within_chance_of_the_real_one(preset, frames, percent):
    own = pd.read_csv(RECORDED).query("preset == @preset")
    assert stats.binomtest(len(own.query(frames)), len(own), percent / 100).pvalue > 0.05


def observations(frame):
    """The values that one frame gives for each row of STROKES."""
    pairs = [(before, after) for before, after in pairwise(frame.replay()) if after.last_stroke]
    points = np.array([after.ruling.points for _, after in pairs])
    fouls = np.array([bool(after.ruling.foul) for _, after in pairs])
    so_far = np.array([before.current_break for before, _ in pairs])
    on_a_colour = np.array([before.on == "colour" for before, _ in pairs])
    potted, from_the_cushion = points > 0, pairs[0][1].position["white"][1]
    values = [
        [len(pairs)],
        [(~potted & ~fouls).sum()],
        [fouls.sum()],
        potted[1:][so_far[1:] == 0],
        potted[on_a_colour & (so_far == 1)],
        potted[so_far >= 16],
        points[on_a_colour & potted] == 7,
        points[on_a_colour & potted] == 6,
        [from_the_cushion < frame.table.baulk_line],
        [from_the_cushion],
    ]
    return dict(zip(STROKES, values, strict=True))


@pytest.fixture(scope="module")
def played():
    frames = [sl.self_play(("hard", "hard"), rules="wpbsa", seed=seed) for seed in range(FRAMES)]
    seen = [observations(frame) for frame in frames]
    return {row: np.concatenate([each[row] for each in seen]).astype(float) for row in STROKES}


@pytest.mark.slow
@pytest.mark.xdist_group("professional frames")
@pytest.mark.parametrize("row", REACHED)
def test_the_professional_builds_breaks_as_the_tour_does(played, row):
    _, low, high = STROKES[row]
    by_chance = 2 * stats.sem(played[row])
    assert low - by_chance <= played[row].mean() <= high + by_chance


@pytest.mark.slow
@pytest.mark.xdist_group("professional frames")
@not_yet("The professional pots hard balls too often, plays too little safety and seldom fouls.")
def test_the_professional_plays_frames_as_the_tour_does(played):
    """The rows are judged together, since in so few frames any one could be in range by luck."""
    missed = {}
    for row, (real, low, high) in STROKES.items():
        ours = np.median(played[row]) if row.startswith("metres") else played[row].mean()
        if not low <= ours <= high:
            missed[row] = f"{ours:.2f} against {real}"
    assert not missed, "; ".join(f"{row}: {figures}" for row, figures in missed.items())
