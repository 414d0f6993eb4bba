import threading

import pytest

import snookerlab as sl
from snookerlab.screens.overlays import HEATMAPS


def answers(lab, key):
    seen = []
    lab._screen.subscribe(lambda told: key in told["state"] and seen.append(told["state"][key]))
    return seen


@pytest.mark.parametrize("heat", list(HEATMAPS)[1:])
@pytest.mark.slow
def test_each_heatmap_comes_and_the_slowest_come_rough_first(heat):
    lab = sl.ShotLab(sl.set_up("three-quarter black, high", table="6ft"))
    seen = answers(lab, "heat")
    lab._screen.do_choose("heat", heat)
    lab._screen.wait()
    assert [answer["rough"] for answer in seen] == [True] * (heat in ("pot", "position")) + [False]
    assert (lab._screen.state["busy"], "trouble" in lab._screen.state) == (False, False)


def test_an_answer_for_a_position_that_has_gone_is_never_sent(black):
    lab, rough = sl.ShotLab(black), threading.Event()
    screen, sent = lab._screen, answers(lab, "heat")
    screen.subscribe(lambda _: sent and rough.set())
    screen.do_choose("heat", "position")
    assert rough.wait(120)
    slow = screen._threads["odds"]._thread
    screen.do_choose("heat", "none")
    slow.join()
    assert [answer["rough"] for answer in sent] == [True]


def test_python_sets_the_shot_and_player_and_bad_values_are_refused(black):
    lab = sl.ShotLab(sl.Frame.start(position=black.with_balls(red1=(0.3, 1))))
    lab.shot, lab.player = sl.aim(black, "black"), sl.Player(aim_sd=0.01, name="club")
    lab._screen.wait()
    state = lab._screen.state
    assert (state["guide"]["fair"], state["chance"]["figure"]) == (False, "100%")
    with pytest.raises(sl.SnookerError, match="Expected a Position"):
        lab.position = {"white": (1, 1)}
    lab.position = sl.Position({})
    assert "Put the white" in state["guide"]["words"]


def test_an_observer_follows_the_browser_and_its_errors_are_shown(black):
    editor, seen = sl.TableEditor(black), []
    editor.observe(lambda change: seen.append(change.new) or 1 / 0, "position")
    editor._screen.handle({"do": "move", "with": {"ball": "white", "place": [1, 1]}}, editor._tell)
    assert seen == [black.with_balls(white=(1, 1))] == [editor.position]
    assert "ZeroDivisionError" in editor._screen.state["trouble"]["error"]


def test_the_labs_own_pot_gives_way_when_it_will_not_go_and_a_chosen_stroke_stays(black):
    lab = sl.ShotLab(black.with_balls(red1=(1.5, 0.4)))
    lab.position = lab.position.with_balls(white=(1.2, 0.7))
    lab._screen.do_choose("on", "red")
    assert lab.result.potted == {"red1": "baulk_right"}
    lab.shot = sl.Shot(10, 1)
    lab.position = black
    assert lab.shot == sl.Shot(10, 1)
    lab.close()
