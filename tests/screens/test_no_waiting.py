"""A screen neither keeps its user waiting needlessly, nor refuses them for being overtaken."""

import pytest

import snookerlab as sl
from snookerlab.screens import lab_stroke
from snookerlab.screens.game_table import GameScreen
from snookerlab.screens.lab_state import lab_state_for
from snookerlab.screens.shot_lab import LabScreen
from snookerlab.shots import aiming

MISS = sl.Shot(270, 0.1)


def test_a_rack_is_searched_once_for_a_pot_and_not_for_flukes(black, monkeypatch):
    screen = LabScreen(lab_state_for(black, None, sl.Player.preset("club")))
    screen.close()
    screen.wait()
    searched = []

    def noting(where):
        searched.append(where)
        return aiming.easiest_plain_pot(where)

    monkeypatch.setattr(screen, "work", lambda *_: None)
    monkeypatch.setattr(lab_stroke, "easiest_plain_pot", noting)
    monkeypatch.setattr(aiming, "_grid_search", lambda _: pytest.fail("It looked for a fluke."))
    lab_stroke.easiest_stroke.cache_clear()
    screen.do_start("6 reds")
    assert len(searched) == 1
    assert screen.position == sl.Position.opening(6, table=black.table)


def test_undo_counts_when_the_computer_has_just_replied(monkeypatch):
    monkeypatch.setattr(sl.Computer, "choose", lambda *_, **__: sl.Move(MISS))
    screen = GameScreen(start := sl.Game.start("easy"))
    with screen.lock:
        stale = screen.turn
        screen.do_shoot(stale, {"shot": {"aim": 270, "speed": 0.1}})
        seen = screen.turn
    screen.wait()
    assert screen.turn != seen
    with pytest.raises(sl.SnookerError, match="earlier turn"):
        screen.do_undo(stale)
    screen.do_undo(seen)
    assert screen.game == start
    with pytest.raises(sl.SnookerError, match="earlier turn"):
        screen.do_undo(seen)
