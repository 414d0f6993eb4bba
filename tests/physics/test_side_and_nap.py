"""What players see of side and of the nap."""

import numpy as np
import pytest
from audit import audit
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy.integrate import solve_ivp
from strategies import positions, shots, tables

import snookerlab as sl
from snookerlab.physics.kernel.cloth import side_after, side_before

R, DRAG, DECAY = 0.02625, 0.0127 * 9.81, 22 * 0.02625


def comes_back(speed, millimetres):
    """How far right of the brown spot the white crosses the baulk line again."""
    shot = sl.Shot(90, speed, side=millimetres / (500 * R))
    x, y = sl.simulate(sl.Position({"white": (0.889, 0.737)}), shot).path().T
    n = np.flatnonzero((y[:-1] >= 0.737) & (y[1:] < 0.737))[0]
    return np.interp(0.737, y[[n + 1, n]], x[[n + 1, n]]) - 0.889


@pytest.mark.parametrize("speed", [2.4, 2.8, 3.2, 3.6, 4])
def test_up_and_down_the_spots_comes_back_on_the_side_struck(speed):
    right = [comes_back(speed, off) for off in range(7)]
    assert right[0] == approx(0, abs=1e-9)
    assert (np.diff(right) > 0).all()
    assert comes_back(speed, -3) == approx(-right[3])


@settings(max_examples=30)
@given(st.floats(0.01, 4), st.floats(0.2, 3), st.floats(0, 0.95))
def test_the_decay_of_side_solves_its_law_and_can_be_undone(side, speed, share):
    def rate(t, spin):
        return -min(DECAY, 4 * DRAG * spin[0] / (speed - DRAG * t))

    seconds = share * speed / DRAG
    left = side_after(side, speed, seconds, DRAG, DECAY)
    assert left == approx(solve_ivp(rate, (0, seconds), [side], rtol=1e-9).y[0, -1], abs=1e-4)
    assert side_before(left, speed * (1 - share), speed, DRAG, DECAY) == approx(side)


def drift(plain, start, aim, speed, side):
    """To the striker's right, beside the same stroke with no nap, up to the first cushion."""
    ends = []
    for table in (plain.with_physics(nap=1), plain):
        result = sl.simulate(sl.Position({"white": start}, table), sl.Shot(aim, speed, side=side))
        ends.append(result.bounces[0].place)
    return np.subtract(*ends) @ (np.sin(np.radians(aim)), -np.cos(np.radians(aim)))


def test_side_drifts_an_inch_in_a_length_with_the_nap_and_the_other_way_against():
    table = sl.Table.preset("club")  # the cloth for which a nap of 1 was set
    assert drift(table, (0.889, 0.1), 90, 1.3, 0.5) == approx(0.0254, rel=0.15)
    assert drift(table, (0.889, 3.469), 270, 1.3, 0.5) == approx(-0.0254, rel=0.15)
    assert drift(table, (0.889, 0.1), 90, 1.3, -0.5) == approx(-0.0254, rel=0.15)
    assert abs(drift(table, (0.889, 0.1), 90, 4, 0.5)) < 0.001
    assert drift(table, (0.1, 1), 0, 1, 0.5) == approx(drift(table, (0.1, 1), 0, 1, 0), abs=0.002)


def test_the_same_nap_drifts_less_on_tournament_cloth():
    """The stroke runs as far as 1.3 m/s does on the club table. The figure is the manual's."""
    assert drift(sl.Table.preset(), (0.889, 0.1), 90, 1.07, 0.5) == approx(0.018, abs=0.001)


def test_the_slow_roll_sets_the_nap_and_a_saved_table_keeps_it(tmp_path):
    table = sl.my_table(lengths=4, drift="15 mm")
    pace = (2 * 9.81 * table.physics.rolling * 1.71) ** 0.5
    rolled = sl.simulate(sl.Position({"white": (R, 0.737)}, table), sl.Shot(0, pace, top=0.8))
    assert rolled.final["white"] == approx((1.74, 0.752), abs=0.005)
    assert rolled.final["white"][1] == approx(0.752, abs=0.0005)
    assert list(rolled.events.kind) == ["strike", "stop"]
    table.save(tmp_path / "home.toml")
    assert sl.Table.load(tmp_path / "home.toml") == table
    for slope in ("-5 mm", "4 in"):
        with pytest.raises(sl.SnookerError, match="not level"):
            sl.my_table(drift=slope)


@pytest.mark.parametrize("side", [0, 0.6])
@pytest.mark.parametrize(("white", "pink"), [((0.2, 0.6), (0.9, 1.1)), ((0.2, 3), (0.9, 2.5))])
def test_aiming_and_the_map_allow_for_the_nap(white, pink, side):
    plain = sl.Position({"white": white, "pink": pink})
    heavy = sl.Position(plain, plain.table.with_physics(nap=4))
    pot, stroke = ("pink", "middle_right"), {"speed": 1.5, "side": side}
    assert sl.simulate(heavy, sl.aim(heavy, *pot, **stroke)).potted == dict([pot])
    assert abs(sl.aim(heavy, *pot, **stroke).aim - sl.aim(plain, *pot, **stroke).aim) > 0.01
    found = sl.pot_map(heavy, *pot, side=side, player="pro")
    assert found.best_chance == approx(found.chance.max(), abs=0.03)
    assert found.best_chance > 0.8 * sl.pot_map(plain, *pot, side=side, player="pro").best_chance


@settings(max_examples=40)
@given(positions(tables.map(lambda table: table.with_physics(nap=5)), most=8), shots())
def test_the_heaviest_nap_keeps_the_laws(position, shot):
    audit(sl.simulate(position, shot))
