"""Whole frames of random strokes, with `judge` checked against `play` at each."""

from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import snookerlab as sl
from snookerlab.common.geometry import bearing
from snookerlab.rules.frame import state_of
from snookerlab.rules.spotting import d_points

COLOURS = ["yellow", "green", "brown", "blue", "pink", "black"]


def random_stroke(frame, rng):
    """Of a few wild strokes, one that scores if any does, so that frames get somewhere."""
    position, call = frame.position, {}
    if frame.penalty_shot and rng.random() < 0.1:
        call["penalty"] = {"ball": rng.choice(list(position)[1:]), "pocket": rng.choice(sl.POCKETS)}
    elif (frame.on == "colour" or frame.free_ball) and rng.random() < 0.5:
        call["nominated"] = rng.choice(frame.balls_on)
    targets = np.array([position[ball] for ball in rng.choice(frame.balls_on, 24)])
    aims = bearing(position["white"], targets) + rng.normal(0, 2, 24)
    batch = sl.simulate_many(
        position, aim=aims, speed=rng.uniform(0.3, 6, 24), side=rng.uniform(-0.5, 0.5)
    )
    judged = frame.judge(batch, **call)
    n = judged.points.argmax() if rng.random() < 0.6 else 0
    verdict = (judged.points[n], judged.conceded[n], judged.foul[n], judged.keeps_table[n])
    return sl.Shot(batch.aim[n], batch.speed[n], batch.side[n]), call, verdict


def random_frame(rules, reds, table, seed):
    rng, frame = (
        np.random.default_rng(seed),
        sl.Frame.start(rules, reds=reds, table=table, seed=seed),
    )
    for _ in range(3000):
        offers = [choice for choice in frame.choices if choice in ("play_again", "replace")]
        if offers and rng.random() < 0.3:
            frame = frame.decide(choice=rng.choice(offers))
        if frame.in_hand:
            places = d_points(frame.table, 0.05, 0.05)
            frame = frame.with_white(rng.choice(places[frame.position.has_room(places)]))
        shot, call, verdict = random_stroke(frame, rng)
        before, me, frame = frame, frame.striker, frame.play(shot, **call)
        gained = np.subtract(frame.scores, before.scores)
        assert (gained[me], gained[1 - me], frame.ruling.foul) == verdict[:3]
        assert state_of(frame).lots_open or (frame.striker == me) == verdict[3]
        if frame.over:
            return frame
        # A Position cannot hold overlapping balls, so what is left to check is that none is lost.
        gone = [c for c in COLOURS if c in before.position and c not in frame.position]
        assert not gone or (gone == [before.on] and frame.ruling.points)
        assert sum(ball.startswith("red") for ball in frame.position) == frame.reds
    pytest.fail("the frame did not end")


@settings(max_examples=3, phases=[Phase.generate])  # a smaller seed is no simpler a frame
@given(seed=st.integers(0, 2**32))
@pytest.mark.parametrize(
    ("rules", "reds", "table"),
    [
        ("club", 6, None),
        ("club", 10, "6ft"),
        ("wpbsa", 15, None),
        ("wpbsa", 6, "6ft"),
        ("sinuca", 1, None),
    ],
)
def test_random_frames_end_and_reopen_without_physics(rules, reds, table, tmp_path_factory, seed):
    frame = random_frame(rules, reds, table, seed)
    frame.save(path := tmp_path_factory.mktemp("frame") / "frame.toml")
    with patch("snookerlab.physics.packing._play_compiled", None):
        reopened = sl.Frame.load(path)
    assert reopened == frame
    assert [f.scores for f in reopened.replay()][1:] == list(
        frame.to_dataframe()[["score_0", "score_1"]].itertuples(index=False, name=None)
    )


@pytest.mark.parametrize("rules", ["wpbsa", "sinuca"])
def test_judge_sees_unlawful_snookers_as_play_does(rules):
    frame, strokes = sl.Frame.start(rules), {"aim": np.linspace(81, 86, 150), "speed": 1.9}
    if rules == "wpbsa":
        position = sl.Position(
            {"white": (0.889, 1.6), "red1": (0.889, 3), "blue": "spot", "black": (0.2, 3)}
        )
        frame = sl.Frame.start(rules, position=position).play(sl.Shot(180, 0.01))
        strokes = {"aim": np.linspace(72, 108, 150), "speed": 0.4}
    batch = sl.simulate_many(frame.position, **strokes)
    judged = frame.judge(batch)
    after = [frame.play(sl.Shot(aim, strokes["speed"])) for aim in strokes["aim"]]
    assert any("snookered" in f.ruling.words for f in after)
    assert judged.keeps_table.tolist() == [f.striker == frame.striker for f in after]
    assert judged.conceded.tolist() == [f.ruling.conceded for f in after]
