import numpy as np
import pytest
from pytest import approx

import snookerlab as sl


def test_a_result_tells_the_story(black):
    result = sl.simulate(black, sl.aim(black, "black", "top_right"))
    events = result.events
    assert (result.first_hit, result.potted, list(result.final)) == (
        "black",
        {"black": "top_right"},
        ["white"],
    )
    assert events.time.is_monotonic_increasing
    assert events.query("kind == 'ball'")[["ball", "other"]].to_numpy().tolist() == [
        ["white", "black"]
    ]
    assert events.query("kind == 'cushion'").other.tolist() == ["top"]
    assert list(result.at(0).index) == ["white", "black"]
    assert list(result.at(1e6).index) == ["white"]
    assert tuple(result.at(result.duration).loc["white"]) == (*result.final["white"], 0, 0, 0, 0, 0)
    assert result.contact.cut == approx(-14.5, abs=1.5)
    assert "three-quarter-ball" in result.words


def test_potted_balls_are_in_the_order_they_dropped():
    position = sl.Position({"white": (0.4, 0.4), "black": (0.2, 0.2)})
    assert list(sl.simulate(position, sl.Shot(225, 2, top=1)).potted) == ["black", "white"]


def test_the_distance_counts_a_screw_there_and_back():
    position = sl.Position({"white": (0.889, 1.5), "blue": "spot"})
    result = sl.simulate(position, sl.Shot(90, 1.4, top=-1))
    y = result.states("white", np.linspace(0, result.duration, 50_000))[:, 1]
    assert result.distance() == approx(np.abs(np.diff(y)).sum(), abs=1e-3)


def test_a_batch_broadcasts_and_keeps_its_inputs(black):
    aims = np.linspace(30, 36, 7)
    batch = sl.simulate_many(black, aim=aims[None, :], speed=np.array([1, 2, 3])[:, None])
    aims[:] = 0
    assert batch.final.shape == (3, 7, 2, 2)
    assert batch.pocket.shape == batch.first_hits.shape == (3, 7, 2)
    assert (batch.aim[2, 6], batch.speed[2, 6], batch.position) == (36, 3, black)
    assert (np.isnan(batch.final[..., 0]) == (batch.pocket >= 0)).all()
    assert batch.to_dataframe().first_hit.tolist() == ["black"] * 21
    with pytest.raises(ValueError, match="read-only"):
        batch.final[0] = 0


@pytest.mark.parametrize(("aim", "shape"), [(33, ()), ([], (0,))])
def test_batches_of_one_and_of_none(black, aim, shape):
    batch = sl.simulate_many(black, aim=aim, speed=2)
    assert batch.ok.shape == batch.first_hit.shape == shape
    assert batch.first_hits.shape == (*shape, 2)
    assert len(batch.to_dataframe()) == np.size(aim)


def test_a_white_that_cannot_be_placed_is_flagged():
    position = sl.Position({"black": "spot"})
    batch = sl.simulate_many(position, aim=90, speed=1.5, white=[(0.889, 3), (0.889, 3.24), (5, 1)])
    assert batch.ok.tolist() == [True, False, False]
    assert batch.first_hit.tolist() == [1, -1, -1]


def test_two_balls_struck_at_once():
    position = sl.Position({"white": (0.889, 1), "red1": (0.859, 2), "red2": (0.919, 2)})
    batch = sl.simulate_many(position, aim=[90, 90.1], speed=2)
    assert batch.first_hits.tolist() == [[False, True, True], [False, True, False]]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"aim": [1, np.nan]}, "aim is nan"),
        ({"speed": [1, 0]}, "speed.*above 0"),
        ({"speed": 16}, "at most 15"),
        ({"side": [0, 0.9], "top": 0.6}, "side=0.9 with top=0.6 is a miscue"),
        ({"elevation": 90}, "at most 89"),
        ({"aim": "left"}, "aim must be a number"),
        ({"aim": [1, 2], "speed": [1, 2, 3]}, "do not broadcast"),
        ({"white": [1, 2, 3]}, "last axis"),
        ({"white": [np.nan, 1]}, "white is nan"),
        ({"threads": 0}, "threads is 0"),
        (
            {"aim": np.zeros((100_000, 1)), "speed": np.ones(100_000)},
            "limit of 2 GB.*simulate_chunks",
        ),
    ],
)
def test_bad_batches_are_refused(black, given, message):
    with pytest.raises(sl.SnookerError, match=message):
        sl.simulate_many(black, **{"aim": 33, "speed": 2} | given)


def test_a_shot_needs_a_white():
    with pytest.raises(sl.SnookerError, match="white is not on the table"):
        sl.simulate(sl.Position({"black": "spot"}), sl.Shot(0, 1))
