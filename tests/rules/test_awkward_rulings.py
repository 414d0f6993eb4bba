"""Jaws in the way, fouls before the stroke, touching balls, and reds that drop together."""

import random

import pytest

import snookerlab as sl

SPOTS = sl.Position(sl.Table.preset().spots)


def after_three_failures(white, red, shot):
    frame = sl.Frame.start("wpbsa", position=SPOTS.with_balls(white=white, red1=red))
    calls = []
    for _ in range(3):
        frame = frame.play(shot)
        calls.append(frame.ruling)
        frame = frame if frame.over else frame.decide(choice="replace")
    return frame, calls


@pytest.mark.parametrize(
    ("white", "red", "shot"),
    [
        ((0.012, 1.7845), (0.02725, 2.9), sl.Shot(10, 0.4)),  # the white is in a middle pocket
        ((1.7517, 0.9), (1.768, 1.7845), sl.Shot(170, 0.4)),  # the red is
        ((1.766, 1.7845), (1.72, 0.5), sl.Shot(170, 0.4)),  # and here it is off the cushion
    ],
)
def test_a_jaw_in_the_way_is_no_full_ball(white, red, shot):
    frame, calls = after_three_failures(white, red, shot)
    assert not frame.over
    assert not [call for call in calls if "W4" in call.rules or "warned" in call.words]


@pytest.mark.parametrize(
    ("white", "red"), [((0.02625, 1.0), (0.02625, 2.9)), ((0.012, 1.7845), (1.2, 2.2))]
)
def test_a_full_ball_along_a_cushion_or_out_of_a_jaw_is_open(white, red):
    frame, calls = after_three_failures(white, red, sl.Shot(355, 0.2))
    assert "warned" in calls[1].words
    assert (frame.winner, "W4" in frame.ruling.rules) == (1, True)


def replaced(misses, frame=None):
    frame = frame or sl.Frame.start("wpbsa")
    for _ in range(misses):
        frame = frame.record(hit=None, miss=True).decide(choice="replace")
    return frame


@pytest.mark.parametrize(
    ("foul", "costs"), [({"foul": "touch", "involved": "blue"}, 5), ({"foul": "measuring"}, 7)]
)
def test_a_foul_while_preparing_to_play_again_leaves_the_warning_standing(foul, costs, tmp_path):
    fouled = replaced(2).record(hit=None, **foul)
    assert (fouled.over, fouled.ruling.miss, fouled.scores) == (False, False, (0, 8 + costs))
    assert "warned" in fouled.ruling.words
    third = fouled.decide(choice="replace").record(hit=None, miss=True)
    assert (third.winner, "W4" in third.ruling.rules) == (1, True)
    third.save(tmp_path / "frame.toml")
    assert sl.Frame.load(tmp_path / "frame.toml") == third


def test_such_a_foul_is_not_counted_as_a_miss():
    once = replaced(1).record(hit=None, foul="touch").decide(choice="replace")
    second = once.record(hit=None, miss=True)
    assert not second.over
    assert "warned" in second.ruling.words


def test_the_balls_go_back_after_such_a_foul_only_if_they_had_been_replaced():
    snookered = sl.Frame.start("wpbsa").record(hit="red", snookered=True)
    assert "replace" in replaced(1, snookered).record(hit=None, foul="touch").choices
    assert "replace" not in snookered.record(hit=None, foul="touch").choices
    assert "replace" not in replaced(2).record(hit="red", foul="touch").choices
    played_on = replaced(2).record(hit="red").record(hit="red")
    assert "replace" not in played_on.record(hit=None, foul="touch").choices


@pytest.mark.parametrize(
    ("points", "leaving", "reds"), [(2, None, 13), (3, 12, 12), (10, 12, 12), (6, 11, 11)]
)
def test_a_break_may_have_several_reds_in_one_stroke(points, leaving, reds):
    frame = sl.Frame.start("wpbsa").record_break(points, leaving=leaving)
    assert (frame.scores, frame.reds) == ((points, 0), reds)


@pytest.mark.parametrize(("points", "leaving"), [(2, 14), (2, 12), (17, 13), (148, None)])
def test_an_impossible_break_is_still_refused(points, leaving):
    with pytest.raises(sl.SnookerError, match="No break can be"):
        sl.Frame.start("wpbsa").record_break(points, leaving=leaving)


@pytest.mark.parametrize("seed", range(60))
def test_any_break_that_the_referee_allows_can_be_entered_as_its_total(seed):
    rng = random.Random(seed)
    before = sl.Frame.start("wpbsa", reds=6).record(hit="red", potted=["red"] * rng.randint(1, 6))
    before = before.record(hit="black")
    if rng.random() < 0.5:
        before = before.record(hit=None, snookered=True)
    frame = before
    for _ in range(rng.randint(1, 14)):
        reds = ["red"] * rng.randint(0 if frame.free_ball else 1, max(min(frame.reds, 3), 1))
        potted = {"red": reds, "colour": [rng.choice(["yellow", "blue", "black"])]}
        balls = potted.get(frame.on, [frame.on])
        frame = frame.record(
            potted=["pink", *balls] if frame.free_ball else balls,
            **({"hit": "pink"} if frame.free_ball else {}),
        )
        if frame.over:
            return
        if frame.on != "colour" or frame.reds:
            leaving = frame.reds or frame.on
            entered = before.record_break(frame.current_break, leaving=leaving)
            assert (entered.scores, entered.reds) == (frame.scores, frame.reds)


@pytest.mark.parametrize(
    ("ball", "on", "said"),
    [
        ("red1", None, "away from the red, which counts as striking it."),
        ("blue", None, "away from the blue, and must still strike a ball on."),
        ("blue", "colour", "counts as striking it if it is nominated."),
    ],
)
def test_the_frame_says_when_the_white_is_touching(ball, on, said):
    position = SPOTS.with_balls(white=(1.3, 3.0), red2=(0.4, 3.0), **{ball: (1.3525, 3.0)})
    frame = sl.Frame.start("wpbsa", position=position, on=on)
    assert "Touching ball" in frame.words
    assert said in frame.words
    assert "Touching" not in sl.Frame.start("club", position=position, on=on).words  # C16


def test_the_referee_calls_a_touching_ball_when_it_is_put_back():
    position = SPOTS.with_balls(white=(1.3, 3.0), red1=(0.4, 3.0), blue=(1.3525, 3.0))
    missed = sl.Frame.start("wpbsa", position=position).play(sl.Shot(250, 0.2))
    assert "Touching" not in missed.words
    again = missed.decide(choice="replace")
    assert ("W7" in again.ruling.rules, again.words.count("Touching ball")) == (True, 1)
