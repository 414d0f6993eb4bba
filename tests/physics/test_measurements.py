import math

import numpy as np
import pytest
from pytest import approx

import snookerlab as sl

MATCH = sl.Table.preset()
FROZEN = sl.Position(
    {"white": (0.889, MATCH.length - MATCH.ball_radius)}, MATCH.with_physics(end_mass_ratio=1e12)
)


def test_oblique_shots_two_to_five():
    assert sl.validate("oblique_speed").to_dataframe().error_share[2:].abs().max() < 0.065
    assert sl.validate("oblique_angle").to_dataframe().error[1:].abs().max() < 1.5


def test_square_on_cushion_rebound():
    errors = sl.validate("cushion_speed").to_dataframe().error
    assert len(errors) == 28
    assert math.sqrt((errors**2).mean()) < 0.06


def test_cushion_angles_follow_the_published_model():
    assert sl.validate("cushion_angle").to_dataframe().error.abs().max() < 1


def test_head_on_shots_pass_on_the_measured_share_of_speed():
    rows = sl.validate("head_on").to_dataframe()
    assert (rows.engine / rows.iloc[:, 0]).mean() == approx(0.942, abs=0.01)


def test_the_comparison_notices_a_wrong_table():
    dead = sl.Table.preset("club").with_physics(cushion_restitution=0.8)
    assert sl.validate("cushion_speed", table=dead).to_dataframe().error.abs().max() > 0.2


@pytest.mark.parametrize(
    "name", ["cushion_speed", "cushion_angle", "head_on", "oblique_speed", "oblique_angle"]
)
def test_the_papers_experiments_are_repeated_with_their_constants(name):
    physics = sl.validate(name).table.physics
    assert (physics.sliding, physics.rolling, physics.cushion_friction) == (0.212, 0.0127, 0.14)


@pytest.mark.parametrize("name", ["match", "tight", "generous"])
@pytest.mark.parametrize("speed", [0.2, 0.7])
def test_tournament_cloth_slows_a_rolling_ball_as_on_television(name, speed):
    result = sl.simulate(sl.Position({"white": (0.889, 0.1)}, name), sl.Shot(90, speed, top=0.8))
    assert 0.078 <= speed / result.duration <= 0.092
    assert 0.078 <= speed**2 / (2 * result.distance()) <= 0.092


def test_the_rolls_on_television_are_the_match_table_s_and_not_the_club_s():
    rows = sl.validate("television_roll").to_dataframe()
    assert len(rows) == 108
    assert rows.engine.between(0.082, 0.085).all()  # the interval of the measured median
    assert abs(rows.error.median()) < 0.002
    assert sl.validate("television_roll", table="club").to_dataframe().error.median() > 0.035


def test_settled_rebounds_keep_the_speed_that_they_do_on_television():
    rows = sl.validate("television_rebound_speed").to_dataframe()
    assert len(rows) == 39
    by_angle = rows.error.groupby(np.digitize(rows.iloc[:, 0], [30, 50])).median()
    assert list(by_angle) == approx([0, 0, 0], abs=0.03)


def test_settled_rebounds_are_as_much_narrower_than_television_as_the_manual_says():
    def error(table):
        return sl.validate("television_rebound_angle", table=table).to_dataframe().error.median()

    assert error(None) == approx(-3.5, abs=0.1)
    assert error(MATCH.with_physics(cushion_friction=0.07)) == approx(-0.6, abs=0.1)


def rebound_in_fine_steps(vx, vy, wx, wy, wz):
    """Mathavan's equations by Euler's method. x is along the cushion, y into it; spin is Rω."""
    s, c, dp, work, compressed = 0.4, math.sqrt(0.84), vy / 3000, 0.0, None
    while compressed is None or work > (1 - 0.98**2) * compressed:
        a = math.atan2(wx - s * vy, vx + s * wy - c * wz)
        b = math.atan2(vy + wx, vx - wy)
        cloth = 0.212 * (s + 0.14 * c * math.sin(a))
        work += c * vy * dp
        vx -= (0.14 * math.cos(a) + cloth * math.cos(b)) * dp
        vy -= (c - 0.14 * s * math.sin(a) + cloth * math.sin(b)) * dp
        wx -= 2.5 * (0.14 * math.sin(a) + cloth * math.sin(b)) * dp
        wy -= 2.5 * (0.14 * s * math.cos(a) - cloth * math.cos(b)) * dp
        wz += 2.5 * 0.14 * c * math.cos(a) * dp
        if compressed is None and vy <= 0:
            compressed = work
    return complex(vx, vy)


@pytest.mark.parametrize("seed", range(12))
def test_the_cushion_with_any_spin_matches_a_fine_integration(seed):
    rng = np.random.default_rng(seed)
    aim, (side, top) = rng.uniform(10, 170), rng.uniform(-0.7, 0.7, 2)
    x, y = math.cos(math.radians(aim)), math.sin(math.radians(aim))
    expected = rebound_in_fine_steps(x, y, -1.25 * top * y, 1.25 * top * x, 1.25 * side)
    found = complex(*sl.simulate(FROZEN, sl.Shot(aim, 1, side, top)).states("white", 0)[2:4])
    assert abs(np.angle(found / expected, deg=True)) < 0.5
    assert abs(found) == approx(abs(expected), abs=0.01)
