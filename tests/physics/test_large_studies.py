import os
import subprocess
import sys
import threading
from concurrent.futures import CancelledError, Future
from pathlib import Path

import numpy as np
import pytest
from audit import any_strokes, scattered
from distributed import Client, LocalCluster

import snookerlab as sl
from snookerlab.common.workers import Workers
from snookerlab.physics import packing
from snookerlab.physics.batch import play_many
from snookerlab.shots.pot import Pot

pytestmark = pytest.mark.xdist_group("cluster")


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, processes=True, **options) as cluster, Client(cluster) as client:
        yield client


def test_chunks_join_up_to_the_whole_batch(black):
    whites = np.array([[[0.5, 3.0]], [[0.889, 3.245]], [[1.2, 2.9]]])
    strokes = {"aim": np.linspace(0, 360, 77), "speed": [[1], [2], [3]], "white": whites}
    whole = sl.simulate_many(black, **strokes)
    chunks = list(sl.simulate_chunks(black, **strokes, chunk=100))
    assert [chunk.shape for chunk in chunks] == [(100,), (100,), (31,)]
    assert np.concatenate([chunk.final for chunk in chunks]).tobytes() == whole.final.tobytes()
    counts = sl.simulate_chunks(black, **strokes, chunk=100, reduce=lambda batch: batch.ok.sum())
    assert sum(counts) == 2 * 77


def test_a_study_far_too_large_to_hold_begins_at_once_and_bad_input_is_refused_first(black):
    aims = np.linspace(0, 360, 10**6)
    assert next(sl.simulate_chunks(black, aim=aims, speed=1 + aims[:, None] / 99, chunk=9)).ok.all()
    with pytest.raises(sl.SnookerError, match="speed"):
        sl.simulate_chunks(black, aim=aims, speed=aims)


def test_giving_up_early_changes_no_verdict():
    rng = np.random.default_rng(0)
    position = sl.set_up("half-ball black, high", among=sl.Position.opening())
    pot, aim = Pot(position, "black", "top_right"), sl.aim(position, "black").aim
    strokes = any_strokes(rng, 20_000) | {"aim": aim + rng.normal(0, 1, 20_000)}
    whole, early = (play_many(position, only_if=asked, **strokes) for asked in (None, pot.question))
    made = pot.made(whole)
    assert made.sum() > 100
    assert (pot.made(early) == made).all()
    assert (pot.dropped(early) == pot.dropped(whole)).all()
    assert early.final[made].tobytes() == whole.final[made].tobytes()
    assert (early.summary["events"] <= whole.summary["events"]).all()
    strayed = whole.summary["object_cushions"] & ~np.uint8(pot.route.cushions) > 0
    strayed &= whole.summary["first_hit"] == pot.slot
    assert np.mean(early.summary["events"][strayed] < whole.summary["events"][strayed]) > 0.99


@pytest.mark.slow
def test_a_cluster_gives_what_threads_give(client, black):
    rng = np.random.default_rng(1)
    position, strokes = scattered(rng), any_strokes(rng, 3000)
    threaded = sl.simulate_many(position, **strokes).final.tobytes()
    for executor in (client, client.get_executor()):
        assert sl.simulate_many(position, **strokes, executor=executor).final.tobytes() == threaded
    small = {"rules": "sinuca", "table": "6ft"}
    studies = [
        lambda **how: sl.pot_map(black, **how).to_dataframe(),
        lambda **how: sl.position_map(black, "black", cell=0.2, **how).to_dataframe(),
        lambda **how: sl.best_safeties(black, count=1, **how).to_dataframe(),
        lambda **how: sl.practise("blacks", "easy", attempts=2, **how),
        lambda **how: sl.play_frames(("easy", "easy"), frames=2, **small, **how),
    ]
    for study in studies:
        assert study(executor=client).equals(study())


TRAINING = """
from pathlib import Path
from dask.distributed import Client
from learn_value import learn

with Client(n_workers=1, host="127.0.0.1", dashboard_address=None) as client:
    learn(Path("dask"), generations=1, pairs=1, executor=client)
learn(Path("threads"), generations=1, pairs=1)
"""


@pytest.mark.slow
def test_a_round_of_training_on_a_cluster_gives_what_threads_give(tmp_path):
    settings = {
        "TINY_RUN": str(tmp_path),
        "PYTHONPATH": str(Path(__file__).parents[2] / "benchmarks"),
    }
    subprocess.run(
        [sys.executable, "-c", TRAINING], cwd=tmp_path, env=os.environ | settings, check=True
    )
    for name in ("examples0.npz", "network0.npz"):
        with (
            np.load(tmp_path / "dask" / name) as one,
            np.load(tmp_path / "threads" / name) as other,
        ):
            assert one.files
            np.testing.assert_equal(dict(one), dict(other))


@pytest.mark.slow
def test_a_study_survives_the_loss_of_a_worker(client, black, tmp_path):
    here = os.getpid()

    def finals(batch):
        if batch.aim[0] == 3 and os.getpid() != here:
            try:
                (tmp_path / "killed").touch(exist_ok=False)
            except FileExistsError:
                return batch.final.tobytes()
            os._exit(1)
        return batch.final.tobytes()

    study = {"aim": np.arange(8)[:, None], "speed": np.linspace(1, 5, 500), "chunk": 500}
    expected = list(sl.simulate_chunks(black, **study, reduce=finals))
    assert list(sl.simulate_chunks(black, **study, reduce=finals, executor=client)) == expected
    assert (tmp_path / "killed").exists()


def test_abandoned_work_stops_on_the_threads_too(black):
    begun, ended = threading.Event(), Future()

    def job(interrupts):
        if interrupts:
            begun.wait(60)
            raise KeyboardInterrupt
        begun.set()
        try:
            for _ in range(100_000):
                sl.simulate_many(black, aim=[1, 2], speed=1)
        finally:
            ended.set_result(sys.exception())

    with pytest.raises(KeyboardInterrupt):
        list(Workers(2).map(job, [(True,), (False,)], 2))
    assert isinstance(ended.result(), CancelledError)
    assert sl.simulate_many(black, aim=np.arange(5000), speed=1, threads=2).ok.all()


def test_the_kernel_comes_up_for_air_in_a_run_of_long_pushes(monkeypatch):
    position = sl.Position.opening().with_balls(white="tight left of red11")
    strokes = {"aim": np.linspace(0, 1, 60), "speed": 0.5, "top": 1, "elevation": 85}
    asked = []
    monkeypatch.setattr(packing, "stop_if_abandoned", lambda: asked.append(True))
    batch = sl.simulate_many(position, **strokes, threads=1)
    assert len(asked) > 1
    alone = sl.simulate_many(position, **strokes | {"aim": 1})
    assert batch.final[-1].tobytes() == alone.final.tobytes()
