"""The engine against textbook results (Alciatore's technical proofs; see docs/physics.md)."""

import math

import numpy as np
import pytest
from pytest import approx

import snookerlab as sl

R, SLIDING = 0.02625, 0.212 * 9.81
ROLLING = {"match": 0.0086 * 9.81, "club": 0.0127 * 9.81}
START = (0.889, 0.4)
JUST_AFTER = 1e-8


@pytest.fixture(params=ROLLING)
def cloth(request):
    return request.param


@pytest.fixture
def table(cloth):
    """The match table, with each cloth in turn."""
    return sl.Table(physics=sl.Table.preset(cloth).physics)


@pytest.fixture
def ideal(table):
    return table.with_physics(ball_restitution=1, ball_friction=0)


def alone(speed, table, **stroke):
    return sl.simulate(sl.Position({"white": START}, table), sl.Shot(90, speed, **stroke))


def cut(degrees, speed, table, **stroke):
    """The white going up the table, touching a blue that it cuts to the left."""
    phi = math.radians(degrees)
    blue = (0.889 - 2 * R * math.sin(phi), 1 + 2 * R * math.cos(phi))
    position = sl.Position({"white": (0.889, 1), "blue": blue}, table)
    return sl.simulate(position, sl.Shot(90, speed, **stroke))


def rolls_at(result, ball="white"):
    return result.events.query("kind == 'roll' and ball == @ball").time.iloc[0]


def motion(result, ball, t):
    """Speed, and direction in degrees to the left of straight up the table."""
    state = result.at(t).loc[ball]
    return math.hypot(state.vx, state.vy), math.degrees(math.atan2(-state.vx, state.vy))


@pytest.mark.parametrize("top", [-1, -0.4, 0, 0.5, 1])
def test_five_sevenths_rule(top, table):
    result, spin = alone(2, table, top=top), 1.25 * top * 2
    assert rolls_at(result) == approx(2 * abs(2 - spin) / (7 * SLIDING))
    assert motion(result, "white", rolls_at(result))[0] == approx((5 * 2 + 2 * spin) / 7)


def test_distance_of_a_slide_from_no_spin(table):
    result = alone(2, table)
    assert result.at(rolls_at(result)).y.white - START[1] == approx(12 * 4 / (49 * SLIDING))


def test_a_rolling_ball_slows_steadily(cloth, table):
    result = alone(0.7, table, top=0.8)
    assert result.duration == approx(0.7 / ROLLING[cloth])
    assert result.distance() == approx(0.7**2 / (2 * ROLLING[cloth]))


def test_stun_distance(table):
    backspin = 1.25 * 0.6 * 2
    state = alone(2, table, top=-0.6).at(2 * backspin / (5 * SLIDING)).loc["white"]
    assert state.wx == approx(0, abs=1e-9)
    assert state.y - START[1] == approx(2 * backspin / (5 * SLIDING) * (2 - backspin / 5))


def test_a_ball_that_spins_on_the_spot_slows_at_the_measured_rate(table, ideal):
    assert alone(0.3, table, side=1).at(0).wz.white == approx(1.25 * 0.3 / R)
    position = sl.Position({"white": START, "blue": (START[0], START[1] + 2 * R)}, ideal)
    stunned = sl.simulate(
        sl.Position(position, ideal.with_physics(end_mass_ratio=1e12)), sl.Shot(90, 1, side=1)
    )
    assert stunned.at(1).wz.white == approx(1.25 / R - 22, rel=1e-3)
    assert stunned.final["white"] == approx(START)


@pytest.mark.parametrize("degrees", [5, 30, 70])
def test_ninety_degree_rule(degrees, ideal):
    result = cut(degrees, 1, ideal)
    assert motion(result, "blue", 0.3)[1] - motion(result, "white", 0.3)[1] == approx(90)


def test_ninety_degree_rule_with_losses(table):
    result = cut(30, 1, table.with_physics(ball_restitution=0.94, ball_friction=0.06))
    blue, white = motion(result, "blue", JUST_AFTER)[1], motion(result, "white", JUST_AFTER)[1]
    assert 30 - blue == approx(3.434, abs=1e-3)
    assert 60 + white == approx(3.307, abs=1e-3)
    assert blue - white == approx(83.259, abs=1e-3)


@pytest.mark.parametrize(
    ("degrees", "turn"), [(14.478, 27.626), (28.126, 33.749), (30, 33.67), (48.59, 27.267)]
)
def test_thirty_degree_rule_and_final_speeds(degrees, turn, ideal):
    result, phi = cut(degrees, 1, ideal, top=0.8), math.radians(degrees)
    speed, direction = motion(result, "white", rolls_at(result))
    assert -direction == approx(turn, abs=2e-3)
    assert speed == approx(5 / 7 * math.sqrt(1.8 * math.sin(phi) ** 2 + 0.16))
    assert motion(result, "blue", rolls_at(result, "blue"))[0] == approx(5 / 7 * math.cos(phi))


@pytest.mark.parametrize(
    ("speed", "top", "throws"),
    [
        (0.447, 0, [1.44, 4.72, 4.95, 4.62]),
        (1.341, 0, [1.44, 3.55, 2.77, 2.32]),
        (3.129, 0, [1.44, 1.70, 1.13, 0.89]),
        (0.447, 0.8, [0.76, 2.19, 3.09, 3.78]),
        (1.341, 0.8, [0.35, 1.00, 1.42, 1.74]),
        (3.129, 0.8, [0.13, 0.39, 0.55, 0.67]),
    ],
)
def test_throw(speed, top, throws, table):
    elastic = table.with_physics(ball_restitution=1)
    found = [
        phi - motion(cut(phi, speed, elastic, top=top), "blue", JUST_AFTER)[1]
        for phi in (10, 30, 45, 60)
    ]
    assert found == approx(throws, abs=0.006)


def test_gearing_side_cancels_throw(table):
    no_squirt = table.with_physics(end_mass_ratio=1e12)
    assert motion(cut(30, 1, no_squirt, side=0.5 / 1.25), "blue", JUST_AFTER)[1] == approx(30)


@pytest.mark.parametrize(("end_mass_ratio", "squirt"), [(20.2, 2.5), (29.2, 1.8)])
def test_squirt_is_away_from_the_side_struck(end_mass_ratio, squirt, table):
    result = alone(1, table.with_physics(end_mass_ratio=end_mass_ratio), side=2 * 0.453)
    assert motion(result, "white", 0)[1] == approx(squirt, abs=0.02)


@pytest.mark.parametrize("speed", [0.5, 1.5])
@pytest.mark.parametrize(
    ("side", "top", "elevation"), [(0.6, 0, 10), (-0.5, -0.4, 30), (0.7, 0.3, 45)]
)
def test_swerve_is_towards_the_side_struck_at_any_speed(speed, side, top, elevation, table):
    result = alone(
        speed, table.with_physics(end_mass_ratio=1e12), side=side, top=top, elevation=elevation
    )
    raised = math.radians(elevation)
    turn = math.atan(side / 2 * math.sin(raised) / (math.cos(raised) + top / 2))
    assert -motion(result, "white", rolls_at(result))[1] == approx(math.degrees(turn))


@pytest.mark.parametrize(("degrees", "allowed"), [(0, 0.083), (30, 0.073), (60, 0.043)])
def test_margin_for_error(degrees, allowed, ideal):
    radius, phi = 1.125 * 0.0254, math.radians(degrees)
    pool_balls = sl.Table(ball_radius=radius, physics=ideal.physics)
    blue = (0.889 - 2 * radius * math.sin(phi), 0.4 + 54 * 0.0254 + 2 * radius * math.cos(phi))
    position = sl.Position({"white": START, "blue": blue}, pool_balls)
    result = sl.simulate(position, sl.Shot(90 + allowed, 2, top=0.8))
    assert degrees - motion(result, "blue", result.contact.time)[1] == approx(2, abs=0.03)


@pytest.mark.parametrize(("pocket", "clear"), [("baulk_left", 0.0137), ("middle_left", 0.0155)])
def test_a_ball_near_the_axis_touches_neither_jaw(pocket, clear, table):
    mouth = table.pockets[sl.POCKETS.index(pocket)]
    axis = np.array(mouth.axis)
    aim = math.degrees(math.atan2(*-axis[::-1]))

    def kinds(offset):
        white = mouth.on_axis(0.4) + offset * np.array([-axis[1], axis[0]])
        return set(
            sl.simulate(sl.Position({"white": white}, table), sl.Shot(aim, 4, top=0.8)).events.kind
        )

    assert kinds(clear - 2e-4) == kinds(2e-4 - clear) == {"strike", "pocket"}
    assert "jaw" in kinds(clear + 3e-4) & kinds(-clear - 3e-4)
