from dataclasses import replace

import numpy as np
import pytest
from fit_coverage import coverage, played
from training.test_log import HEADING, read

import snookerlab as sl
from snookerlab.training.fitting.break_odds import REAL_FRAMES, pots_in


@pytest.mark.slow
def test_the_intervals_cover_the_truth_about_nine_times_in_ten():
    covered = coverage(150, biased=False).mean()
    assert 0.8 <= covered["standard"] <= 0.97
    assert covered["departed"] < 0.1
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


def test_long_pots_too_good_for_the_blacks_are_put_down_to_sighting():
    fit = sl.fit_player({"round the black": (60, 100), "long blues": (40, 100)})
    usual = sl.Player.of_standard(fit.standard.value)
    assert fit.consistent
    assert "look at the sighting" in fit.words
    assert fit.player.sighting_sd > usual.sighting_sd
    assert fit.player.aim_sd < usual.aim_sd
    assert fit.aim_sd.low < fit.player.aim_sd < fit.aim_sd.high
    computer = sl.Computer(player=fit.player)
    for routine, rate in {"round the black": 0.6, "long blues": 0.4}.items():
        scores = sl.practise(routine, computer, attempts=60)
        assert scores.score.sum() / scores.out_of.sum() == pytest.approx(rate, abs=0.08)
        assert fit.predict(routine).p == pytest.approx(rate, abs=0.06)


def test_a_few_counts_leave_the_player_on_the_scale():
    fit = sl.fit_player({"round the black": (6, 10), "long blues": (4, 10)})
    usual = sl.Player.of_standard(fit.standard.value)
    assert fit.player.sighting_sd == pytest.approx(usual.sighting_sd, rel=0.01)
    assert fit.player.aim_sd == pytest.approx(usual.aim_sd, rel=0.01)


@pytest.mark.parametrize(("preset", "standard", "attempts"), [("club", 1, 30), ("league", 2, 20)])
@pytest.mark.slow
def test_line_ups_that_were_played_out_find_the_standard(preset, standard, attempts):
    computer = sl.Computer("hard", player=preset)
    scores = sl.practise("line-up", computer, attempts=attempts, seed=5000).score
    found = sl.fit_player({"line-up": scores}).standard
    assert found.value == pytest.approx(standard, abs=0.8)
    few = sl.fit_player({"line-up": scores[:4]}).standard
    assert found.high - found.low < few.high - few.low


def test_line_ups_count_alike_typed_or_logged_and_a_clearance_is_no_miss():
    log = read(f'{HEADING}3/2/25,line up (10 reds),"24, 41, 8"\n,line up (no cushions),"1, 0, 1"')
    typed = sl.fit_player({"line-up (10 reds)": "24, 41, 8"})
    assert sl.fit_player(log).standard == typed.standard
    assert pots_in([0, 1, 8, 51], 3) == (0 + 1 + 3 + 12, 16 + 3)


def test_breaks_in_frames_find_the_standard_that_really_makes_them():
    for standard, shares in enumerate(REAL_FRAMES):
        for points, share in shares.items():
            own = round(share / 2 * 100_000)
            found = sl.fit_player({f"{points} break": (own, 100_000)}).standard
            assert found.value == pytest.approx(standard, abs=0.25)


def test_a_rate_of_breaks_can_be_given_in_words():
    fit = sl.fit_player("A 30 break one frame in five")
    assert fit.standard == sl.fit_player({"30 breaks": (4, 20)}).standard
    assert "between league and semi-pro" in fit.words
    assert fit.predict("century").p < fit.predict("50 break").p < fit.predict("30 break").p
    assert fit.predict("30 break").p == pytest.approx(0.2, abs=0.04)


@pytest.mark.parametrize("bias", [-0.12, 0.12])
def test_misses_by_side_reveal_a_steady_bias(black, bias):
    player = replace(sl.Player.preset("club"), aim_bias=bias)
    fit = sl.fit_player({black: played(black, player, 400, np.random.default_rng(1))})
    assert fit.player.aim_bias == pytest.approx(bias, abs=0.04)
    assert fit.player.aim_sd == pytest.approx(player.aim_sd, rel=0.2)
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
        ({"zig-zag": (3, 10)}, "more than single pots"),
        ({"line-up": (3, 10)}, "list the breaks"),
        ({"line-up": []}, "list the breaks"),
        ({"line-up": 30}, "list the breaks"),
        ({"line-up (3 reds)": [20, 60]}, "at most 51"),
        ({"5 break": (1, 5)}, "at least 20"),
        ({"30 break": (1, 5, 2, 2)}, "no misses to either side"),
        ("a 30 break six frames in five", "at most 5"),
        ("quite good", "or a rate such as"),
        ({"purples": (3, 10)}, "not understood"),
    ],
)
def test_bad_counts_are_refused(counts, message):
    with pytest.raises(sl.SnookerError, match=message):
        sl.fit_player(counts)
