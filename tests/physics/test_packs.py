"""Contacts that overlap in time, against Hertz's law followed in tiny steps."""

import itertools
import math

import numpy as np
import pytest
from pytest import approx

import snookerlab as sl

BALL = 0.0525
ROLLS_A_BALL = 0.16  # m/s: 12 v² / 49 μg of slide and then (5v/7)² / 2a of roll make a ball's width
REDS = [f"red{n}" for n in range(1, 16)]


def rack(gap, seed):
    """A white touching the pink, a little off straight, and a pack whose gaps vary about `gap`."""
    rng, step = np.random.default_rng(seed), BALL + gap
    rows = [(n - row / 2, 1 + row * 0.75**0.5) for row in range(5) for n in range(row + 1)]
    reds = (0.889, 2.67675) + step * np.array(rows) + rng.uniform(-0.3, 0.3, (15, 2)) * gap
    off = rng.uniform(-0.1, 0.1)
    white = (0.889 + BALL * math.sin(off), 2.67675 - BALL * math.cos(off))
    return np.vstack([white, (0.889, 2.67675), reds])


def hertz(racks, speed, dt=1e-6):
    """Every ball's speed 4 ms after the blow. There is no friction, and the balls really move.

    The spring is that of a 284 µs contact at 1 m/s, and gives back 0.89² of its work.
    """
    stiffness = 5 / 8 * (2.9433 / 284e-6) ** 2.5
    pairs = np.array(list(itertools.combinations(range(17), 2)))
    one, other = pairs[np.hypot(*(racks[0, pairs[:, 0]] - racks[0, pairs[:, 1]]).T) < 1.2 * BALL].T
    signs = (np.arange(17)[:, None] == other) * 1.0 - (np.arange(17)[:, None] == one)
    places, velocities = racks[..., 0] + 1j * racks[..., 1], np.zeros(racks.shape[:2], complex)
    velocities[:, 0] = 1j * speed
    for _ in range(round(0.004 / dt)):
        apart = places[:, other] - places[:, one]
        way, squeezed = apart / abs(apart), np.maximum(BALL - abs(apart), 0)
        parting = ((velocities[:, other] - velocities[:, one]) * way.conj()).real > 0
        velocities += (
            dt * (stiffness * squeezed**1.5 * np.where(parting, 0.89**2, 1) * way) @ signs.T
        )
        places += dt * velocities
    return abs(velocities)


def simulated(places, speed):
    position = sl.Position(dict(zip(["white", "pink", *REDS], places, strict=True)))
    result = sl.simulate(position, sl.Shot(90, speed))
    return [np.hypot(*result.states(red, 0.004)[2:4]) for red in REDS]


def set_moving(gap, speed):
    racks = np.array([rack(gap, seed) for seed in range(24)])
    speeds = np.array([simulated(places, speed) for places in racks]), hertz(racks, speed)[:, 2:]
    return [(each > ROLLS_A_BALL).sum(axis=1).mean() for each in speeds]


@pytest.mark.parametrize("speed", [2.5, 3.5])
@pytest.mark.parametrize("gap", [2e-5, 5e-5, 1e-4, 2e-4, 3e-4])
@pytest.mark.slow
def test_as_many_reds_are_set_moving_as_by_hertzs_law(gap, speed):
    ours, reference = set_moving(gap, speed)
    assert ours == approx(reference, abs=1.5)


def off_the_blue(seed):
    """How many reds move a ball's width, when a half-ball blue at 5 m/s takes the pink fullest."""
    position = sl.set_up("half-ball blue, baulk side", among=sl.Position.rack(seed=seed))
    strokes = [sl.aim(position, "blue", speed=5, top=top) for top in np.linspace(-0.5, 0, 11)]
    splits = [sl.simulate(position, shot) for shot in strokes]

    def cut_on_the_pink(result):
        if result.struck[1:2] != ("pink",):
            return 90
        time = result.events.query("kind == 'ball'").time.iloc[1]
        x, y, vx, vy = result.states("white", time - 1e-7)[:4]
        to_pink = np.subtract(position["pink"], (x, y))
        return abs(np.angle(complex(*to_pink) / complex(vx, vy), deg=True))

    best = min(splits, key=cut_on_the_pink)
    assert cut_on_the_pink(best) < 10
    return sum(math.dist(best.final.get(red, (9, 9)), position[red]) > BALL for red in REDS)


@pytest.mark.slow
def test_a_power_shot_off_the_blue_opens_the_pack():
    assert np.mean([off_the_blue(seed) for seed in range(12)]) >= 5


@pytest.mark.parametrize("speed", [1, 2.5, 3.5, 6])
def test_a_symmetrical_hit_breaks_symmetrically(speed):
    position = sl.Position.opening().with_balls(white=(0.889, 2.2))
    final = sl.simulate(position, sl.Shot(90, speed)).final
    reds = np.array([final[red] for red in REDS if red in final])
    mirrored = reds * (-1, 1) + (1.778, 0)
    assert np.linalg.norm(reds[:, None] - mirrored, axis=-1).min(axis=1).max() < 0.0005


def test_a_ball_that_is_near_but_never_touched_changes_nothing():
    pair = sl.Position({"white": (0.889, 1), "blue": "spot"})
    beside = pair.with_balls(red1=(0.889 + BALL + 1e-4, 1.7845))
    alone, crowded = (sl.simulate(each, sl.Shot(90, 1)).final for each in (pair, beside))
    assert crowded == alone.with_balls(red1=beside["red1"])


@pytest.mark.parametrize("reds", [6, 10, 15])
def test_a_seeded_rack_has_small_uneven_gaps_and_is_a_break_off(reds):
    position = sl.Position.rack(reds, seed=3)
    gaps = np.array([math.dist(*pair) for pair in itertools.combinations(position.values(), 2)])
    gaps = gaps[gaps < 1.1 * BALL] - BALL
    assert 0 < gaps.min() < gaps.max() - 2e-5 < 8e-5
    assert position == sl.Position.rack(reds, seed=3) != sl.Position.rack(reds, seed=4)
    assert sl.Frame.start(position=position).in_hand


def test_each_frame_of_self_play_has_its_own_rack():
    frames = [sl.self_play((lambda _: "concede",) * 2, seed=seed) for seed in (1, 2)]
    assert frames[0].position == sl.Position.rack(6, table="hall", seed=1) != frames[1].position
