"""Breaks entered as totals, marked safeties, and each player's figures."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import snookerlab as sl

COLOURS = ["yellow", "green", "brown", "blue", "pink", "black"]
START = sl.Frame.start("wpbsa", players=("Home", "Away"))


def potting(frame, balls):
    for ball in balls:
        frame = frame.record(potted=[ball])
    return frame


def test_a_pot_needs_no_word_of_what_was_struck():
    assert potting(START, ["red", "black", "red"]).scores == (9, 0)
    assert START.record(potted=["pink"]).scores == (0, 6)
    assert START.record(potted=["white"]).scores == (0, 4)
    with pytest.raises(sl.SnookerError, match="Say what happened"):
        START.record()


@given(st.lists(st.sampled_from(COLOURS), min_size=15, max_size=15), st.integers(1, 36), st.data())
def test_a_total_with_what_is_left_is_the_same_as_ball_by_ball(colours, pots, data):
    order = [ball for colour in colours for ball in ("red", colour)] + COLOURS
    first = data.draw(st.integers(0, pots - 1))
    before = potting(START, order[:first])
    truth = potting(before, order[first:pots])
    truth = truth if truth.over else truth.record(safety=True)
    leaving = truth.reds or truth.on or "nothing"
    total = before.record_break(truth.scores[0] - before.scores[0], leaving=leaving)
    for name in ("scores", "reds", "on", "winner", "highest_breaks", "points_left"):
        assert getattr(total, name) == getattr(truth, name)


def test_a_guess_is_owned_up_to_never_ends_the_frame_and_can_be_put_right(tmp_path):
    frame = START.record_break(24).record_break(41, then="safety").record_break(30)
    assert "taken to leave" in frame.words
    assert frame.scores == (54, 41)
    with pytest.raises(sl.SnookerError, match="only a guess"):
        frame.record(hit="blue" if frame.reds else "red")
    frame = frame.record_break(0, leaving=1, then="more").record_break(35)
    assert (frame.winner, frame.scores) == (1, (54, 76))
    frame.save(tmp_path / "frame.toml")
    assert sl.Frame.load(tmp_path / "frame.toml") == frame
    assert START.record_break(147).winner == 0


@pytest.mark.parametrize(
    "given",
    [{"points": 148}, {"points": 2, "leaving": 14}, {"points": 24, "leaving": 13}, {"points": -1}],
)
def test_an_impossible_total_is_refused(given):
    with pytest.raises(sl.SnookerError):
        START.record_break(given.pop("points"), **given)


def test_figures_add_up_over_frames_by_name(tmp_path):
    frame = START.record(hit="red").record(safety=True).record(hit="red")  # off, safe, a miss
    frame = potting(frame, ["red", "black"]).record(hit="red", safety=True)
    frame = frame.record(potted=["red"]).record(hit=None).record_break(24, leaving=10)
    frame.save(tmp_path / "frame.toml")
    other = sl.Frame.start(players=("Away", "Third")).record(hit="pink").decide(choice="concede")
    rows = sl.player_figures([sl.Frame.load(tmp_path / "frame.toml"), other]).to_dataframe()
    assert rows.loc["Home", ["pots", "misses", "safeties", "given_away"]].tolist() == [1, 1, 1, 7]
    assert rows.loc["Away", ["frames", "won", "points", "pots", "given_away"]].tolist() == [
        2,
        1,
        32,
        8,
        6,
    ]
    assert rows.safety_rate.tolist()[:2] == pytest.approx([1, 1 / 3])
    assert rows.breaks["Away"] == (24,)
    assert sl.review(frame).win_chances[-1] < 0.2
