"""The presets' frames beside real ones.

The shares of frames were computed from CueTracker (Ron Florax), by way of
github.com/obrienjoey/snookerdb, with events from github.com/stephenbeese/Snooker-Data-Analysis and
github.com/PubohH/2025-Summer-Erdos-Elo-Project; and from Snooker Limburg's 2023-24 interclub pages,
by way of github.com/steffbeckers/snooker. The figures for strokes were computed from 96 frames of
the tour's official scoring feed, as archived at github.com/Nick007J/snooker-stats.
"""

from itertools import pairwise
from pathlib import Path

import pandas as pd
import pytest
from scipy import stats
from stroke_totals import REAL, totals

import snookerlab as sl

# `benchmarks/fit_presets.py --check --write` records these, as they take too long to play here.
RECORDED = Path(__file__).parents[2] / "data/simulated/frames.csv"
FRAMES = 96  # as many as the real figures for strokes come from

REACHED = ["the next ball goes in, well into a break", "the colour after a red is the black"]
REACHED += ["a colour follows the first red", "the break-off ends in baulk"]


@pytest.mark.parametrize(
    ("preset", "frames", "percent"),
    [
        ("pro", "highest >= 50", 59),
        ("pro", "highest >= 100", 11.6),
        ("pro", "loser == 0", 20),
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


@pytest.mark.parametrize("row", REAL.index)
def test_a_recorded_total_of_the_professionals_strokes_would_pass_for_real(row):
    ours = pd.read_csv(RECORDED.with_name("strokes.csv"), index_col="figure").ours
    assert REAL.low[row] <= ours[row] <= REAL.high[row]


@pytest.fixture(scope="module")
def frames():
    return [sl.self_play(("hard", "hard"), rules="wpbsa", seed=seed) for seed in range(FRAMES)]


@pytest.fixture(scope="module")
def played(frames):
    return totals(frames)


@pytest.mark.slow
@pytest.mark.xdist_group("professional frames")
@pytest.mark.parametrize("row", REACHED)
def test_the_professional_builds_breaks_as_the_tour_does(played, row):
    by_chance = 2 * played.error[row]
    assert REAL.low[row] - by_chance <= played.ours[row] <= REAL.high[row] + by_chance


@pytest.mark.slow
@pytest.mark.xdist_group("professional frames")
def test_the_professionals_break_off_leaves_the_black_on_its_spot(frames):
    """On tour it was moved in one break-off of 20."""
    moved = sum(frame.replay()[1].last_stroke.distance("black") > 0.04 for frame in frames)
    assert stats.binomtest(moved, len(frames), 0.05, alternative="greater").pvalue > 0.05


@pytest.mark.slow
@pytest.mark.xdist_group("professional frames")
def test_the_professional_lays_snookers_on_one_ball_as_often_as_the_tour_does(frames):
    """With one red left or none, 106 of 311 fair strokes that potted nothing did so on tour."""
    laid = [
        after.snookered
        for frame in frames
        for before, after in pairwise(frame.replay())
        if after.last_stroke and before.reds <= 1 and not (after.ruling.points or after.ruling.foul)
    ]
    assert len(laid) > 100
    assert stats.fisher_exact([[sum(laid), len(laid) - sum(laid)], [106, 311 - 106]]).pvalue > 0.05


@pytest.mark.slow
@pytest.mark.xdist_group("professional frames")
def test_the_professional_plays_frames_as_the_tour_does(played):
    """The rows are judged together, since in so few frames any one could be in range by luck."""
    missed = played.join(REAL)[~played.ours.between(REAL.low, REAL.high)]
    assert missed.empty, missed.to_string()
