"""The habits that settle strokes of nearly equal value."""

import numpy as np

import snookerlab as sl
from snookerlab.common.geometry import bearing
from snookerlab.search import habits
from snookerlab.search.budgets import HARD
from snookerlab.search.pipeline import Search
from snookerlab.search.propose import ways_to_hit
from snookerlab.search.value.after_a_stroke import Value
from snookerlab.shots.scene import as_scene

PRO = sl.Player.preset("pro")
ONE_RED = sl.Position(sl.Table.preset().spots).with_balls(red1=(1.5, 2.2))


def liking(words, *, wary=False):
    frame = sl.Frame.start("wpbsa", position=sl.set_up(words, among=ONE_RED), on="colour")
    left = Value(*as_scene(frame), (PRO, PRO)).as_it_stands()
    return habits.for_the_next_colour(left, wary=wary)


def test_position_on_the_black_is_liked_and_position_on_the_blue_is_not():
    assert liking("three-quarter black, low, 300 mm") > 0.05
    assert liking("straight blue to the right middle, 300 mm") == 0


def test_only_a_wary_player_keeps_away_from_the_pink():
    on_the_pink = "straight pink to the top right, 300 mm"
    assert liking(on_the_pink, wary=True) < -0.05
    assert liking(on_the_pink) == 0


def attempts_at(frame, shot):
    scene = as_scene(frame)
    return Search((PRO, PRO), HARD).price(ways_to_hit(scene, scene.balls_on)[0], shot).attempts


def test_leaving_a_ball_over_the_pocket_is_feared_and_leaving_it_on_a_cushion_is_not():
    def fear(white, red):
        frame = sl.Frame.start("wpbsa", position=ONE_RED.with_balls(white=white, red1=red))
        tap = sl.Shot(bearing(white, red), speed=0.25)
        return habits.against_leaving_a_pot(attempts_at(frame, tap)).mean()

    assert fear((1.4, 3.19), (1.55, 3.34)) < -0.3
    assert fear((1.55, 2.6), (1.75, 2.6)) > -0.02


def spoiling(frame, shot):
    return np.mean(habits.for_an_open_table(attempts_at(frame, shot)))


def test_a_break_off_off_the_second_row_from_the_back_is_disliked_for_moving_the_black():
    frame = sl.Frame.start("wpbsa").with_white((0.962, 0.737))
    off_the_end_red = sl.Shot(aim=86.75, speed=2.7, side=0.75)
    off_the_next = sl.Shot(aim=87.35, speed=2.7, side=0.75)
    assert spoiling(frame, off_the_next) < -0.1 < -0.02 < spoiling(frame, off_the_end_red)
