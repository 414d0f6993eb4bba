"""The calls that share the search agree, and it can reach the strokes that players use."""

import numpy as np
import pytest
from pytest import approx

import snookerlab as sl
from snookerlab.search import propose
from snookerlab.search.budgets import THOROUGH
from snookerlab.search.in_hand import places_to_play_safe
from snookerlab.search.pipeline import Search
from snookerlab.shots.routes import cushions_taken
from snookerlab.shots.scene import as_scene

COLOURS = sl.Position(sl.Table.preset().spots)
PRO = sl.Player.preset("pro")
SAFETIES = {
    "a red on the top cushion": ("red", {"white": (0.4, 0.5), "red1": (0.6, 3.54)}),
    "a red on a side cushion": ("red", {"white": (1.3, 0.3), "red1": (0.03, 2.6)}),
    "behind the brown": ("colour", {"white": (0.889, 0.58), "red1": (0.889, 2.95)}),
}


def first(advice, kind):
    return next(each for each in advice if each.kind == kind)


@pytest.mark.parametrize("name", SAFETIES)
def test_advise_and_best_safeties_find_equally_good_safeties(name):
    on, balls = SAFETIES[name]
    frame = sl.Frame.start("wpbsa", position=COLOURS.with_balls(**balls), on=on)
    advised = first(sl.advise(frame, player=PRO), "safety")
    assert advised.win == approx(sl.best_safeties(frame, player=PRO)[0].win, abs=0.01)


@pytest.mark.parametrize("pot", ["half-ball black, high", "three-quarter pink, low"])
def test_best_shots_and_a_plan_agree_on_the_first_two_pots(pot):
    ball = pot.split()[1].rstrip(",")
    position = sl.set_up(pot).with_balls(red1=(0.5, 2.9))
    best = sl.best_shots(position, ball, then="red", player=PRO)[0]
    plan = sl.plan_break(position, ball, pots=2, player=PRO)
    assert plan.chances[1] == approx(best.pot_and_position, abs=0.03)


def test_a_seed_changes_the_stroke_by_no_more_than_sampling_error():
    position = sl.set_up("half-ball blue, top side").with_balls(pink="spot")
    found = [sl.best_shots(position, "blue", then="pink", seed=seed)[0] for seed in range(3)]
    assert np.ptp([each.pot_and_position for each in found]) < 0.03


def near_the_baulk_cushion(attempts):
    white = attempts.played.final[..., 0, 1]
    return attempts.expected((attempts.verdict.fault == 0) & (white < 0.45))


@pytest.mark.slow
def test_it_can_find_the_break_off_with_running_side_that_goes_round_the_blue():
    frame = sl.Frame.start("wpbsa", seed=1)
    scene, search = as_scene(frame), Search((PRO, PRO), THOROUGH)
    (intent,) = propose.ways_to_hit(scene, scene.balls_on)
    usual = search.price(
        intent.played_from(scene.position.with_balls(white=(1.04, 0.737))),
        sl.Shot(89.66, 3, side=0.6, top=0.2),
    )
    (start,) = propose.safety_strokes([intent], THOROUGH, places_to_play_safe(scene.position), 0)
    found = search.run([start._replace(in_hand=True)], near_the_baulk_cushion, count=12)

    def mirrored(stroke):
        return stroke.position["white"][0] < frame.table.width / 2

    def route(stroke):
        other = {"left": "right", "right": "left"} if mirrored(stroke) else {}
        return [other.get(cushion, cushion) for cushion in cushions_taken(stroke.result)][:3]

    alike = [each for each in found if route(each) == route(usual)]
    assert route(usual) == ["top", "right", "left"]
    assert alike[0].shot.side * (-1 if mirrored(alike[0]) else 1) > 0.2
    assert near_the_baulk_cushion(alike[0].attempts).mean() >= (
        near_the_baulk_cushion(usual.attempts).mean() - 0.02
    )
