import json
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pytest
from audit import any_strokes, audit, scattered
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import positions, shots

import snookerlab as sl
from snookerlab.model.table import preset_names

HARD_SHOTS = json.loads((Path(__file__).parents[1] / "cases" / "hard-shots.json").read_text())


@pytest.mark.parametrize("cloth", ["match", "club"])
@pytest.mark.parametrize("case", HARD_SHOTS, ids=lambda case: case["name"])
def test_hard_shots(case, cloth):
    table = sl.Table(physics=sl.Table.preset(cloth).physics)
    result = sl.simulate(sl.Position(case["balls"], table), sl.Shot(**case["shot"]))
    audit(result)
    expected = case.get("expect", {})
    if "first_hit" in expected:
        assert result.first_hit == expected["first_hit"]
    if "potted" in expected:
        assert sorted(result.potted) == sorted(expected["potted"])


@settings(max_examples=150)
@given(positions(), shots())
def test_any_shot_keeps_the_laws(position, shot):
    audit(sl.simulate(position, shot))


@pytest.mark.parametrize("table", preset_names())
def test_random_shots_among_22_balls(table):
    rng = np.random.default_rng(preset_names().index(table))
    for _ in range(4):
        position = scattered(rng, table)
        for _ in range(5):
            audit(sl.simulate(position, sl.Shot(**any_strokes(rng))))
        assert sl.simulate_many(position, **any_strokes(rng, 500)).ok.all()


@pytest.mark.parametrize("case", HARD_SHOTS[:7], ids=lambda case: case["name"])
def test_neither_the_order_of_the_balls_nor_their_numbers_matter(case):
    shot, balls = sl.Shot(**case["shot"]), case["balls"]
    final = sl.simulate(sl.Position(balls), shot).final
    assert sl.simulate(sl.Position(dict(reversed(balls.items()))), shot).final == final
    reds = [name for name in balls if name.startswith("red")]
    renumbered = balls | {new: balls[old] for new, old in zip(reds, reversed(reds), strict=True)}
    assert sorted(sl.simulate(sl.Position(renumbered), shot).final.values()) == sorted(
        final.values()
    )


def test_threads_and_executors_change_nothing():
    rng = np.random.default_rng(1)
    position, strokes = scattered(rng), any_strokes(rng, 3000)
    one = sl.simulate_many(position, **strokes, threads=1)
    with (
        ThreadPoolExecutor(3) as threads,
        ProcessPoolExecutor(1, get_context("spawn")) as processes,
    ):
        for how in ({"threads": 5}, {"executor": threads}, {"executor": processes}):
            other = sl.simulate_many(position, **strokes, **how)
            assert other.final.tobytes() == one.final.tobytes()
            assert (other.first_hits == one.first_hits).all()


@settings(max_examples=30)
@given(positions(), st.lists(shots(), min_size=2, max_size=4))
def test_a_shot_alone_equals_the_same_shot_in_a_batch(position, strokes):
    columns = {name: [getattr(shot, name) for shot in strokes] for name in vars(strokes[0])}
    batch = sl.simulate_many(position, **columns)
    for shot, final in zip(strokes, batch.final, strict=True):
        alone = sl.simulate(position, shot).final
        places = [alone.get(ball, (np.nan, np.nan)) for ball in batch.balls]
        assert np.array_equal(places, final, equal_nan=True)


def test_a_shot_alone_equals_the_same_shot_in_a_long_batch_among_22_balls():
    rng = np.random.default_rng(2)
    position, strokes = scattered(rng), any_strokes(rng, 60)
    batch = sl.simulate_many(position, **strokes)
    for n, final in enumerate(batch.final):
        shot = sl.Shot(**{name: values[n] for name, values in strokes.items()})
        alone = sl.simulate(position, shot).final
        places = [alone.get(ball, (np.nan, np.nan)) for ball in batch.balls]
        assert np.array_equal(places, final, equal_nan=True)


def test_a_mirrored_shot_gives_the_mirrored_result(black):
    rng = np.random.default_rng(3)
    strokes = any_strokes(rng, 3000) | {
        "aim": rng.uniform(25, 39, 3000),
        "speed": rng.uniform(0.5, 5, 3000),
    }
    batch = sl.simulate_many(black, **strokes)
    mirror = sl.simulate_many(
        black.mirrored(), **strokes | {"aim": 180 - strokes["aim"], "side": -strokes["side"]}
    )
    np.testing.assert_allclose(mirror.final * [-1, 1] + [1.778, 0], batch.final, atol=1e-6)
    assert (batch.pocket >= 0).any()
    assert (np.where(batch.pocket < 0, -1, batch.pocket ^ 1) == mirror.pocket).all()


def test_the_event_limit_is_flagged(monkeypatch):
    monkeypatch.setattr("snookerlab.physics.packing.EVENT_LIMIT", 20)
    position = sl.Position.opening()
    batch = sl.simulate_many(position, aim=[90.3, 270], speed=[3, 0.2])
    assert batch.ok.tolist() == [False, True]
    assert np.isfinite(batch.final[batch.pocket < 0]).all()
    assert "event limit" in sl.simulate(position, sl.Shot(90.3, 3)).words
