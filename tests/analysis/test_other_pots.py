"""Plants, doubles, swerves, cannons, shots to nothing and the raised cue."""

import math

import numpy as np
import pytest

import snookerlab as sl

PLANT = sl.Position({"white": (1.1, 2.3), "red1": (1.415, 3.1607), "red2": (1.45, 3.2)})
LOOSE_PLANT = sl.Position({"white": (1.1, 2.6), "red1": (1.36, 3.09), "red2": (1.45, 3.2)})
DOUBLE = sl.Position({"white": (0.9, 2.45), "pink": (1.62, 2.2)})
SWERVE = sl.Position({"white": (1.0, 2.3), "blue": (1.225, 2.62), "red1": (1.7, 3.48)})
HAMPERED = sl.Position(
    {"white": (1.2, 2.85), "pink": (1.45, 3.16), "red1": (1.16, 2.808), "red2": (1.13, 2.76)}
)
PACK = sl.Position.rack(15, seed=1).with_balls(white=(0.5, 1.55))


def share_potted(position, shot, ball, pocket, player):
    tries = sl.attempts(position, shot, player=player, count=4000, seed=7)
    dropped = tries.pocket[:, tries.balls.index(ball)] == sl.POCKETS.index(pocket)
    return (dropped & (tries.pocket[:, 0] < 0)).mean()


def test_a_dead_plant_is_nearly_certain_and_is_found_unasked():
    assert sl.pot_chance(PLANT, sl.Shot(71.2, 2), "red2", "top right").p > 0.95
    best = sl.best_shots(PLANT, count=1)[0]
    assert (best.kind, best.ball, best.via) == ("plant", "red2", "red1")
    assert sl.advise(PLANT.with_balls(black="spot"))[0].kind == "plant"


@pytest.mark.parametrize("player", ["club", "pro"])
@pytest.mark.parametrize(
    ("position", "ball", "pocket", "via", "kind"),
    [
        (LOOSE_PLANT, "red2", "top_right", "red1", "plant"),
        (DOUBLE, "pink", "middle_left", "right cushion", "double"),
        (SWERVE, "red1", "top_right", None, "pot"),
    ],
)
@pytest.mark.slow
def test_the_odds_are_those_of_playing_the_stroke(position, ball, pocket, via, kind, player):
    best = sl.best_shots(position, ball, pocket=pocket, via=via, player=player, count=1)[0]
    real = share_potted(position, best.shot, ball, pocket, player)
    assert best.kind == kind
    assert real > 0.05
    assert best.pot == pytest.approx(real, abs=0.03)
    quoted = sl.pot_chance(position, best.shot, ball, pocket, player=player)
    assert quoted.p == pytest.approx(real, abs=0.03)
    if via:
        pots = sl.pot_map(position, ball, pocket, via=via, player=player)
        real = share_potted(position, pots.best, ball, pocket, player)
        assert pots.best_chance == pytest.approx(real, abs=0.03)


def test_aim_takes_a_plant_or_a_double_by_the_way_that_is_named():
    plant = sl.simulate(LOOSE_PLANT, sl.aim(LOOSE_PLANT, "red2", "top right", via="red1"))
    assert (plant.first_hit, dict(plant.potted)) == ("red1", {"red2": "top_right"})
    double = sl.simulate(DOUBLE, sl.aim(DOUBLE, "pink", "left middle", via="right cushion"))
    assert double.potted["pink"] == "middle_left"
    assert double.path("pink")[:, 0].max() > DOUBLE.table.width - 0.03


@pytest.mark.parametrize("via", ["red2", "white", "green", "side cushion", "left cushion", 3])
def test_a_way_that_cannot_be_is_refused(via):
    with pytest.raises(sl.SnookerError):
        sl.aim(LOOSE_PLANT, "red2", "top right", via=via)


def test_a_cue_over_balls_is_raised_enough_to_clear_them_and_pays_for_it():
    over = sl.best_shots(HAMPERED, "pink", player="league", count=1)[0]
    clear = sl.best_shots(HAMPERED.with_balls(red1=None, red2=None), "pink", player="league")[0]
    reach = math.dist(HAMPERED["white"], HAMPERED["red1"])
    tip_height = 0.5 * over.shot.top  # in radii
    grazing = math.degrees(math.asin((1 - tip_height) * HAMPERED.table.ball_radius / reach))
    assert over.shot.elevation > grazing
    assert "cue raised" in over.words
    assert clear.shot.elevation == 0
    assert over.pot < clear.pot - 0.05


@pytest.mark.slow
def test_going_into_the_pack_frees_reds_and_gets_on_one():
    into = sl.best_shots(PACK, "blue", then="red", cannon="pack", player="pro", count=1)[0]
    moved = [ball for ball in PACK if "red" in ball and into.result.distance(ball) > 0.05]
    assert len(moved) >= 3
    assert into.loosens > 1
    assert into.pot >= into.cannon > 0.5
    assert into.position > 0.4
    assert "The white should meet" in into.words


def test_a_shot_to_nothing_leaves_less_after_a_miss():
    colours = sl.Position(sl.Table.preset().spots)
    long_red = colours.with_balls(white=(1.3, 1.4), red1=(1.25, 3.0))
    attack, careful = (
        sl.best_shots(long_red, "red1", then=then, player="league", count=1)[0]
        for then in ("black", "safe")
    )
    assert careful.leaves < 0.6 * attack.leaves
    assert np.isfinite(attack.to_dataframe().leaves).all()
