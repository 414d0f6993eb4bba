"""What is too large is refused before any memory is asked for, and helpers fail in plain words."""

import io
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

import snookerlab as sl
from snookerlab.common import progress

ENDLESS = range(10**12)
DOWN, ACROSS = np.ones((10**6, 1)), np.ones(10**6)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda p: sl.simulate_chunks(p, aim=DOWN, speed=ACROSS, chunk=10**10), "smaller chunk"),
        (lambda p: sl.simulate_chunks(p, aim=0, speed=1, top=DOWN, side=ACROSS), "miscue"),
        (lambda p: sl.escapes(p, "black", cushions=ENDLESS), "at most 4"),
        (lambda p: sl.escapes(p, "black", cushions=[1] * 10**5), "length of cushions"),
        (lambda p: sl.simulate_many(p, aim=[ENDLESS], speed=1), "aim lists over"),
        (lambda p: sl.path_fan(p, sl.Shot(0, 1), top=ENDLESS), "top lists over"),
        (lambda p: sl.simulate(p, sl.Shot(0, 1)).states("white", ENDLESS), "times lists over"),
    ],
)
def test_too_much_is_refused(black, call, message):
    with pytest.raises(sl.SnookerError, match=message):
        call(black)


def test_a_large_chunk_of_a_small_study_is_no_fault(black):
    assert next(sl.simulate_chunks(black, aim=[1, 2], speed=1, chunk=10**10)).shape == (2,)


@pytest.mark.parametrize(
    "call",
    [
        lambda p, pool: list(sl.simulate_chunks(p, aim=1, speed=1, reduce=lambda _: 0, **pool)),
        lambda _, pool: sl.play_frames((lambda _: sl.Shot(0, 1), "easy"), frames=1, **pool),
    ],
)
def test_a_lambda_for_a_process_pool_is_explained(black, call):
    with ProcessPoolExecutor(1) as pool, pytest.raises(sl.SnookerError, match="with def"):
        call(black, {"executor": pool})


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(("setting", "shown"), [("", True), ("1", False), ("true", False)])
def test_progress_bars_can_be_switched_off(black, monkeypatch, setting, shown):
    monkeypatch.setenv("TQDM_DISABLE", setting)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr("sys.stderr", screen := Terminal())
    list(sl.simulate_chunks(black, aim=[1, 2, 3], speed=1, chunk=1))
    assert ("shots" in screen.getvalue()) == shown
