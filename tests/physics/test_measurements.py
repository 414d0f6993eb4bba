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
    dead = MATCH.with_physics(cushion_restitution=0.8)
    assert sl.validate("cushion_speed", table=dead).to_dataframe().error.abs().max() > 0.2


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
