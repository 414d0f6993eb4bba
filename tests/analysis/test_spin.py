import numpy as np
import pytest

import snookerlab as sl
from snookerlab.shots.stroke_words import contact_words


def test_running_side_adds_pace_off_the_cushion_on_either_side_of_the_table(black):
    for position, pocket, running in (
        (black, "top_right", "right"),
        (black.mirrored(), "top_left", "left"),
    ):
        found = sl.compare_side(position, "black", pocket)
        assert found.running == running
        assert all(result.potted == {"black": pocket} for result in found.results.values())
        assert found.results["running"].distance() > found.results["check"].distance() + 0.2
        assert (found.correction("running") > 0) == (running == "right")
        assert found.chances["plain"] > max(found.chances["running"], found.chances["check"])


def test_with_no_cushion_there_is_no_running_side():
    found = sl.compare_side(sl.set_up("straight blue, 1 ft"), "blue", speed=1.5, top=-0.6)
    assert (found.running, list(found.results)) == (None, ["plain", "right", "left"])


def test_a_fan_is_re_aimed_unless_told_otherwise(black):
    shot = sl.aim(black, "black")
    assert all("black" in r.potted for r in sl.path_fan(black, shot, side=[-1, 0, 1]).results)
    fixed = sl.path_fan(black, shot, side=[-1, 0, 1], reaim=False)
    assert ["black" in r.potted for r in fixed.results] == [False, True, False]
    with pytest.raises(sl.SnookerError, match="Vary one"):
        sl.path_fan(black, shot, side=[0], top=[0])


def test_a_stroke_that_goes_in_off_says_why_its_chance_is_low():
    sides = sl.compare_side(sl.set_up("half-ball blue, baulk side"), "blue", top=0.4, speed=2.2)
    in_offs = sum("white" in result.potted for result in sides.results.values())
    assert sides.words.count("goes in-off") == in_offs > 0


def test_too_much_side_is_refused_in_tips(black):
    with pytest.raises(sl.SnookerError, match=r"tips=2: side=1 with top=0\.4 is a miscue"):
        sl.compare_side(black, "black", tips=2, top=0.4)


def test_a_full_ball_has_no_side():
    balls = sl.Position({"white": (0.889, 1.3), "blue": "spot"})
    results = (sl.simulate(balls, sl.Shot(aim, 1)) for aim in np.linspace(90.7, 91.1, 60))
    assert set(map(contact_words, results)) == {"full-ball", "three-quarter-ball on its left"}
