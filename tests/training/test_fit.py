from dataclasses import replace

import numpy as np
import pytest
from fitting import coverage, played

import snookerlab as sl


def test_the_intervals_cover_the_truth_about_nine_times_in_ten():
    covered = coverage(150, biased=False).mean()
    assert 0.8 <= covered["scatter"] <= 0.97
    assert 0.8 <= covered["prediction"] <= 0.97


def test_more_counts_narrow_the_prediction():
    few, many = (
        sl.fit_player({"blacks": (14 * n, 20 * n), "long blues": f"{3 * n}/{20 * n}"})
        for n in (1, 10)
    )
    few, many = few.predict("half-ball pink"), many.predict("half-ball pink")
    assert few.low < many.low < many.p < many.high < few.high
    assert many.high - many.low < 0.4 * (few.high - few.low)


def test_counts_that_no_one_player_would_make_are_flagged():
    assert sl.fit_player({"blacks": (14, 20), "long blues": (3, 10)}).consistent
    odd = sl.fit_player({"blacks": (6, 20), "long blues": (8, 10)})
    assert "cannot explain" in odd.words
    assert "cannot explain" in odd.predict("pink").words


@pytest.mark.parametrize("bias", [-0.12, 0.12])
def test_misses_by_side_reveal_a_steady_bias(black, bias):
    player = replace(sl.Player.preset("club"), aim_bias=bias)
    fit = sl.fit_player({black: played(black, player, 400, np.random.default_rng(1))})
    assert fit.player.aim_bias == pytest.approx(bias, abs=0.04)
    assert fit.player.aim_sd == pytest.approx(0.15, abs=0.03)
    assert f"sends the ball to the {'right' if bias > 0 else 'left'}" in fit.words


@pytest.mark.parametrize("made", [0, 20])
def test_all_or_nothing_still_gives_a_range(made):
    prediction = sl.fit_player({"blacks": (made, 20)}).predict("long blues")
    assert 0 <= prediction.low < prediction.high <= 1


@pytest.mark.parametrize(
    ("counts", "message"),
    [
        ({}, "Give a log"),
        ({"blacks": (21, 20)}, "at most 20"),
        ({"blacks": 0.7}, "a count is"),
        ({"blacks": (18, 20, 2, 2)}, "only 2 were missed"),
        ({"line-up": (3, 10)}, "more than single pots"),
        ({"purples": (3, 10)}, "not understood"),
    ],
)
def test_bad_counts_are_refused(counts, message):
    with pytest.raises(sl.SnookerError, match=message):
        sl.fit_player(counts)
