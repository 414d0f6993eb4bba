"""Steady maps, a stroke on two tables, the smallest change, and aim against side."""

import math

import numpy as np
import pytest
from scipy import ndimage

import snookerlab as sl

COLOURS = sl.Position(sl.Table.preset().spots)
BLACK = sl.set_up(
    "three-quarter black, high", among=COLOURS.with_balls(red1="between pink and black")
)
MAPS = {
    "position": lambda **how: sl.position_map(BLACK, "black", **how),
    "next ball": lambda **how: sl.position_map(
        BLACK, "black", then="red", pocket="top_right", **how
    ),
    "finish": lambda **how: sl.finish_map(BLACK, "black", then="red", **how),
    "scatter": lambda **how: sl.scatter_map(BLACK, sl.aim(BLACK, "black"), **how),
    "in-off": lambda **how: sl.in_off_map(BLACK, "black", "top_right", speed=3, top=0.6, **how),
}


@pytest.mark.parametrize("make", MAPS.values(), ids=MAPS)
@pytest.mark.slow
def test_a_map_hardly_moves_with_the_seed_and_its_picture_not_at_all_with_the_cell(make):
    one, other, coarse = make(cell=0.12), make(cell=0.12, seed=1), make(cell=0.4)
    lit = np.nan_to_num(one.chance) > 0.02
    assert abs(one.chance - other.chance)[lit].mean() < 0.03
    assert one.words == coarse.words
    assert np.array_equal(one._fine, coarse._fine)


def test_a_position_map_is_the_same_wherever_the_white_now_lies():
    balls = sl.Position({"blue": "spot", "pink": "spot", "red1": (0.6, 1.78)})
    hidden, clear = (
        sl.position_map(sl.Frame.start(position=at, on="colour"), "blue", pocket="right middle")
        for at in (balls.with_balls(white=(0.3, 1.78)), balls.with_balls(white=(0.5, 1.3)))
    )
    np.testing.assert_array_equal(hidden.chance, clear.chance)


@pytest.mark.slow
def test_the_position_map_for_the_next_ball_agrees_with_a_search_from_each_place():
    found = sl.position_map(BLACK, "black", then="red", pocket="top_right", player="league")
    rng, errors = np.random.default_rng(0), []
    for row, column in rng.permutation(np.argwhere(np.nan_to_num(found.chance) > 0.15))[:8]:
        there = BLACK.with_balls(white=(found.x[column], found.y[row]))
        best = sl.best_shots(there, "black", then="red", pocket="top_right", player="league")[0]
        errors.append(found.chance[row, column] - best.pot_and_position)
    assert np.mean(np.abs(errors)) < 0.04


def test_tracks_are_where_the_white_really_stops_and_the_zone_is_for_one_ball():
    found = sl.finish_map(BLACK, "black", then="red", cell=0.4)
    assert set(found.tracks.stroke) == {"top", "stun", "screw"}
    for row in found.tracks[::40].itertuples():
        result = sl.simulate(BLACK, sl.aim(BLACK, "black", speed=row.speed, top=row.top))
        assert math.dist(result.final["white"], (row.x, row.y)) < 0.08
    red = sl.set_up("half-ball red, high", among=COLOURS.with_balls(red1=(1.3, 3.1)))
    zone = sl.finish_map(red, "red", then="colour", cell=0.4)._fine
    assert ndimage.label(zone > 0)[1] == 1
    assert (zone > 0).mean() < 0.2


def test_a_place_in_a_band_replays_as_an_in_off_which_a_small_change_mends():
    risk = sl.in_off_map(COLOURS, "pink", "top_right", top=-0.4, given_pot=True, cell=0.1)
    in_off = risk.replay(risk.peak)
    assert set(in_off.potted) == {"pink", "white"}
    change = sl.smallest_change(in_off.position, in_off.shot)
    assert set(change.after.potted) == {"pink"}
    before, after = (
        sl.pot_chance(in_off.position, shot, "pink", "top_right", seed=5)
        for shot in (in_off.shot, change.shot)
    )
    assert (
        after.in_off / (after.p + after.in_off)
        < 0.06
        < 0.15
        < before.in_off / (before.p + before.in_off)
    )
    assert change.to_dataframe().pot.tolist() == pytest.approx([before.p, after.p], abs=0.03)
    with pytest.raises(sl.SnookerError, match="does not go in-off"):
        risk.replay((0.3, 1.8))


def test_a_faster_table_wants_the_same_lag_softer_by_the_root_of_its_drag():
    club, venue = sl.my_table(lengths=4, name="club"), sl.my_table(lengths=5, name="venue")
    rolling = sl.Shot(90, 0.3, top=0.8)
    found = sl.compare_stroke(sl.Position({"white": "brown spot"}), rolling, (club, venue))
    slower, faster = (table.physics.rolling * 9.81 for table in (club, venue))
    assert found.overrun == pytest.approx(0.045 * (1 / faster - 1 / slower), rel=0.01)
    assert found.change.shot.speed == pytest.approx(0.3 * (faster / slower) ** 0.5, rel=0.02)
    assert "the same shot" in found.words
    assert "softer" in found.words
    assert "cannot separate the cloth from the cushions" in found.words
    with pytest.raises(sl.SnookerError, match="differ in size"):
        sl.compare_stroke(BLACK, rolling, ("match", "6ft"))


@pytest.mark.parametrize(("misses", "way"), [("left", -1), ("right", 1)])
def test_aim_and_side_miss_alike_and_come_back_apart(misses, way):
    study = sl.aim_or_side(misses=misses)
    rows = study.to_dataframe().set_index("fault")
    assert (way * rows.at_the_pocket > 0).all()
    assert (way * rows.comes_back["side"] > 0.05).all()
    assert (abs(rows.comes_back["aim"]) < 0.02).all()
    blue = study.position
    player = sl.Player(**vars(sl.Player.preset("club")) | {"aim_bias": study.aim_bias})
    firm = sl.aim(blue, "blue", "top_right", speed=rows.speed.max())
    missed = sl.pot_chance(blue, firm, "blue", "top_right", player=player).misses
    # Struck on one side, the ball goes to the other.
    assert missed[misses] / (missed["left"] + missed["right"]) == pytest.approx(0.2, abs=0.06)


@pytest.mark.parametrize("fault", [{"aim_bias": -0.15}, {"side_bias": -0.07}])
def test_the_fit_finds_which_fault_a_simulated_pupil_has(fault):
    pupil = sl.Player(**vars(sl.Player.preset("league")) | fault)
    blue, spots = sl.set_up("long straight blue"), sl.Position({"white": "brown spot"})
    chance = sl.pot_chance(blue, sl.aim(blue), "blue", "top_right", player=pupil)
    left, right = (int(80 * (1 - chance.p) * chance.misses[side]) for side in ("right", "left"))
    tries = sl.attempts(spots, sl.Shot(90, 3, top=0.3), player=pupil, count=30)
    returns = []
    for aim, side in zip(tries.aim, tries.side, strict=True):
        back = sl.simulate(spots, sl.Shot(aim, 3, side, 0.3))
        (x, y), (end_x, end_y) = back.bounces[0].place, back.bounces[1].place
        returns.append(x + (end_x - x) * (y - 0.737) / (y - end_y) - 0.889)
    counts = {"long blues": (int(80 * chance.p), 80, left, right)}
    assert "cannot tell" in sl.fit_player(counts).words
    fit = sl.fit_player(counts | {"up and down the spots": returns})
    assert fit.side_bias.value == pytest.approx(pupil.side_bias, abs=0.025)
    assert fit.aim_bias.low < pupil.aim_bias < fit.aim_bias.high
