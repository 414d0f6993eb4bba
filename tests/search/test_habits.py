"""The habits that settle strokes of nearly equal value."""

import snookerlab as sl
from snookerlab.search import habits
from snookerlab.search.value.after_a_stroke import Value
from snookerlab.shots.scene import as_scene

PRO = sl.Player.preset("pro")
ONE_RED = sl.Position(sl.Table.preset().spots).with_balls(red1=(1.5, 2.2))


def liking(words):
    frame = sl.Frame.start("wpbsa", position=sl.set_up(words, among=ONE_RED), on="colour")
    return habits.for_getting_on_the_black(Value(*as_scene(frame), (PRO, PRO)).as_it_stands())


def test_position_on_the_black_is_liked_and_position_on_the_blue_is_not():
    assert liking("three-quarter black, low, 300 mm") > 0.05
    assert liking("straight blue to the right middle, 300 mm") == 0
