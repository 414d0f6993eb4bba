"""Counts that are worse or better than anyone on the scale would make."""

import pytest

import snookerlab as sl


def test_no_black_in_a_thousand_is_off_the_scale():
    fit = sl.fit_player({"blacks": (0, 1000)})
    prediction = fit.predict("blacks")
    assert not fit.consistent
    assert "off the scale, below" in fit.words
    assert "off the scale, below" in prediction.words
    assert "at most" in prediction.words
    assert "between" not in prediction.words
    assert prediction.low == 0 < prediction.high


@pytest.mark.parametrize(
    ("counts", "end"),
    [
        ({"blacks": (1000, 1000)}, "above"),
        ({"long blues": (1000, 1000)}, "above"),
        ({"line-up": [147] * 20}, "above"),
        ({"century": (100, 100)}, "above"),
        ({"line-up": [0] * 50}, "below"),
        ({"blacks": (0, 1000), "long blues": (0, 1000)}, "below"),
    ],
)
def test_either_end_is_named_and_the_range_holds_what_was_counted(counts, end):
    fit = sl.fit_player(counts)
    rows = fit.to_dataframe()
    assert not fit.consistent
    assert rows.rate.between(rows.low, rows.high).all()
    for words in (fit.words, fit.predict("50 break").words):
        assert f"off the scale, {end}" in words
        assert "cannot explain" not in words


def test_a_rate_that_is_off_the_scale_but_well_measured_keeps_its_range():
    prediction = sl.fit_player({"blacks": (100, 1000)}).predict("blacks")
    assert "off the scale" in prediction.words
    assert 0.08 < prediction.low < 0.1 < prediction.high < 0.12


@pytest.mark.parametrize("count", [(0, 5), (5, 5), (700, 1000)])
def test_a_short_run_of_luck_is_not_off_the_scale(count):
    fit = sl.fit_player({"blacks": count})
    assert fit.consistent
    assert "off the scale" not in fit.words


def test_a_range_too_narrow_to_show_is_left_out():
    assert "between" not in sl.fit_player({"blacks": (700_000, 1_000_000)}).predict("blacks").words
