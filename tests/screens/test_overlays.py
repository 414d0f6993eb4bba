import threading

import pytest

import snookerlab as sl
from snookerlab.screens.overlays import HEATMAPS


@pytest.mark.parametrize("heat", list(HEATMAPS)[1:])
def test_each_heatmap_comes_and_the_slowest_comes_rough_first(heat):
    lab, seen = sl.ShotLab(sl.set_up("three-quarter black, high", table="6ft")), []
    lab.observe(lambda change: seen.append(change.new["rough"]), "_heat")
    lab._scene = lab._scene | {"heat": heat}
    lab._odds.wait()
    assert (seen, lab._status) == ([True] * (heat == "position") + [False], {})


def test_an_answer_for_a_position_that_has_gone_is_never_sent(black):
    lab, rough, sent = sl.ShotLab(black), threading.Event(), []
    lab.observe(lambda change: (sent.append(change.new), rough.set()), "_heat")
    lab._scene = lab._scene | {"heat": "position"}
    assert rough.wait(120)
    slow = lab._odds._thread
    lab._scene = lab._scene | {"heat": "none"}
    slow.join()
    assert [answer["rough"] for answer in sent] == [True]


def test_python_sets_the_shot_and_player_and_bad_values_are_refused(black):
    lab = sl.ShotLab(sl.Frame.start(position=black.with_balls(red1=(0.3, 1))))
    lab.shot, lab.player = sl.aim(black, "black"), sl.Player(aim_sd=0.01, name="club")
    lab._odds.wait()
    assert (lab._guide["fair"], lab._chance["figure"]) == (False, "100%")
    with pytest.raises(sl.SnookerError, match="Expected a Position"):
        lab.position = {"white": (1, 1)}
    lab.position = sl.Position({})
    assert "Put the white" in lab._guide["words"]
