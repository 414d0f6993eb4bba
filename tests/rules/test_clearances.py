"""Over random entered frames, the count agrees with what the referee awards for a clearance."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import snookerlab as sl
from snookerlab.rules.frame import state_of

COLOURS = ["yellow", "green", "brown", "blue", "pink", "black"]
PENALTY_BLACK = {"penalty": ("black", "top left"), "pockets": {"black": "top left"}}


def pot(frame, ball, **call):
    return frame.record(hit=ball, potted=[ball], **call)


def best_pot(frame):
    if frame.penalty_shot:
        return pot(frame, "black", **PENALTY_BLACK)
    return pot(frame, "black" if frame.on == "colour" or frame.free_ball else frame.on)


def safety(frame):
    return frame.record(hit="black" if frame.on == "colour" else frame.on)


def cleared_by(frame, side):
    """The frame once `side` has come to the table and potted all that it is allowed to."""
    while not frame.over and (frame.striker != side or state_of(frame).breaking_off):
        frame = safety(frame)
    while not frame.over:
        frame = best_pot(frame)
        if "C24" in frame.ruling.rules:
            break
    return frame


def any_entry(frame, rng):
    """Mostly pots, so that frames reach their end, among every kind of foul and choice."""
    if state_of(frame).lots_open:
        return frame.decide(lots=rng.randrange(2))
    offers = [choice for choice in frame.choices if choice in ("play_again", "replace")]
    if offers and rng.random() < 0.3:
        return frame.decide(choice=rng.choice(offers))
    colour = rng.choice(state_of(frame).colours)
    ball = colour if frame.on == "colour" or (frame.free_ball and rng.random() < 0.5) else frame.on
    snookered = frame.on != "black" and rng.random() < 0.6
    entries = [
        *[lambda: pot(frame, ball)] * 5,
        *[lambda: best_pot(frame)] * 2,
        lambda: frame.record(hit=ball, potted=[ball] + ["red"] * (frame.reds > 1)),
        lambda: frame.record(hit=ball),
        lambda: frame.record(hit=ball, potted=[ball, "white"], snookered=snookered),
        lambda: frame.record(hit=None, snookered=snookered, miss=frame.rules == "wpbsa"),
        lambda: frame.record(hit=colour, potted=[colour], snookered=snookered),
    ]
    return rng.choice(entries)()


def check_the_count(frame):
    for side in (0, 1):
        end = cleared_by(frame, side)
        # C23 stops the frame with the black still up, once it can change nothing.
        unplayed = 7 * ("C23" in end.ruling.rules)
        assert end.scores[side] - frame.scores[side] + unplayed == frame.points_left[side]
        if frame.scores[side] < frame.scores[1 - side]:
            loses = end.winner == 1 - side
            last_black = frame.on == "black" and frame.rules != "sinuca"
            assert bool(frame.snookers_needed) == (loses and not last_black)


@pytest.mark.parametrize("rules", ["club", "wpbsa", "sinuca"])
@settings(max_examples=10, derandomize=True, database=None, deadline=None)
@given(rng=st.randoms(use_true_random=True), start=st.integers(0, 40))
def test_the_points_left_are_what_a_perfect_clearance_scores(rules, rng, start):
    frame = sl.Frame.start(rules, reds=1 if rules == "sinuca" else 6, handicap=(0, start))
    while not frame.over:
        if not state_of(frame).lots_open:
            check_the_count(frame)
        before, frame = frame, any_entry(frame, rng)
        if frame.ruling.points and "C24" not in frame.ruling.rules:  # no other pot would do better
            assert frame.ruling.points + frame.points_remaining <= before.points_remaining
