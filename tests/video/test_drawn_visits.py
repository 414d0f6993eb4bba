"""Whole visits that the project draws, read back and set beside the strokes that were drawn."""

import struct
import tracemalloc

import cv2
import films
import numpy as np
import pandas as pd
import pytest

import snookerlab as sl
from snookerlab.common.geometry import distance
from snookerlab.video.decoding import Reel

SMALL = {"size": (960, 540)}
BLACK = sl.set_up("three-quarter-ball black, high", table="generous").with_balls(
    **dict.fromkeys(["yellow", "green", "brown", "blue", "pink"], "spot"), red1=(0.5, 2.3)
)


def played(position=BLACK, ball="black", turn=0.0, **cueing):
    shot = sl.aim(position, ball, **{"speed": 1.2} | cueing)
    return sl.simulate(position, sl.Shot(shot.aim + turn, shot.speed, shot.side, shot.top))


def read(folder, results, *details, **faults):
    visit = films.film(path := folder / "visit.mp4", results, *details, **SMALL | faults)
    return sl.read_video(path, "generous"), visit


@pytest.mark.slow
def test_visits_from_a_phones_angles_are_scored_and_measured(tmp_path):
    cases = zip(films.PHONES, [{"stored_at": 30}, {}, {"nudge": 4.0}, {"rate": 30}], strict=True)
    rows = []
    for seed, (view, faults) in enumerate(cases):
        frame, results = films.random_visit(seed)
        film, visit = read(tmp_path, results, view, seed=seed, size=(1280, 720), **faults)
        rows.append(films.beside_the_truth(film, visit))
        assert len(film.strokes) == len(results)
        assert film.frame().scores == frame.scores
        assert film.table.physics.rolling == pytest.approx(frame.table.physics.rolling, rel=0.05)
    rows = pd.concat(rows)
    assert rows.scored.all()
    assert rows.filter(like="held").stack().astype(float).mean() >= 0.9
    # A slow stroke with top rolls just as a firmer plain one does, so its pace can be further out.
    assert (rows.pace.abs() < 0.05).mean() > 0.8
    assert rows["speed held"].mean() >= 0.9


@pytest.mark.parametrize("how", ["thick", "thin"])
def test_a_miss_is_called_thick_or_thin_and_measured(tmp_path, how):
    potted = played()
    missed = next(
        each
        for each in (played(turn=turn) for turn in (-0.7, 0.7))
        if (abs(each.contact.cut) > abs(potted.contact.cut)) == (how == "thin")
    )
    (stroke,) = read(tmp_path, [missed])[0].strokes
    (x, y), (u, v) = (
        each.states("black", [each.contact.time + 0.1])[0, :2] - BLACK["black"]
        for each in (potted, missed)
    )
    run = distance(BLACK["black"], (BLACK.table.width, BLACK.table.length))
    off = run * abs(np.arctan2(y, x) - np.arctan2(v, u))
    assert stroke.missed == ("top_right", how, pytest.approx(off, abs=0.02))
    assert not stroke.potted
    assert not sl.simulate(stroke.before, stroke.shot).potted


def test_side_that_meets_no_cushion_is_unknown(tmp_path):
    gentle = sl.simulate(BLACK.with_balls(white=(0.889, 1.3)), sl.Shot(90, 0.55, side=0.5))
    (stroke,) = read(tmp_path, [gentle], "at the side")[0].strokes
    assert stroke.first_hit == "blue"
    assert np.isnan(stroke.errors["side"])
    assert np.isnan(stroke.to_dataframe().side.item())
    assert "cannot be told from the paths" in stroke.words


def test_no_stroke_is_made_up_from_balls_that_are_moving_after_a_cut(tmp_path):
    film, visit = read(tmp_path, [played()], cut=(0.8, 1.5))
    assert 0.8 < visit.starts[0] < 1.5
    assert film.strokes == ()
    assert any("already moving" in problem for problem in film.problems)
    with pytest.raises(sl.SnookerError, match="No stroke"):
        film.frame()


def test_a_ball_that_creeps_over_the_edge_is_potted(tmp_path):
    aim = played(speed=1).shot.aim
    strokes = (sl.simulate(BLACK, sl.Shot(aim, speed)) for speed in np.arange(0.8, 1.1, 0.001))
    slowest = next(each for each in strokes if each.potted)
    (stroke,) = read(tmp_path, [slowest])[0].strokes
    assert stroke.potted == {"black": "top_right"}


def test_a_colour_that_is_spotted_before_the_table_is_still_was_potted(tmp_path, monkeypatch):
    monkeypatch.setattr("snookerlab.video.watching._QUIET", 30.0)
    pictures_of = films.pictures_of

    def then_spotted(results, studio, rate):
        yield from pictures_of(results, studio, rate)
        left = dict(results[0].final)
        yield from films.respotting(studio, left, "black", np.array(BLACK["black"]), rate)

    monkeypatch.setattr(films, "pictures_of", then_spotted)
    (stroke,) = read(tmp_path, [played()])[0].strokes
    assert stroke.potted == {"black": "top_right"}


def test_a_film_that_is_stored_on_its_side_is_turned_upright(tmp_path):
    films.film(upright := tmp_path / "upright.mp4", [played()], **SMALL)
    path = tmp_path / "on its side ç.mp4"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"mp4v"), 25, (540, 960))
    for _, picture in Reel(upright):
        writer.write(cv2.rotate(picture, cv2.ROTATE_90_COUNTERCLOCKWISE))
    writer.release()
    # A phone marks this in the track header's matrix (ISO/IEC 14496-12).
    content = bytearray(path.read_bytes())
    matrix = content.index(b"tkhd") + 44
    struct.pack_into(">9i", content, matrix, 0, 1 << 16, 0, -1 << 16, 0, 0, 0, 0, 1 << 30)
    path.write_bytes(content)
    assert next(iter(Reel(path)))[1].shape == (540, 960, 3)
    assert [dict(each.potted) for each in sl.read_video(path).strokes] == [{"black": "top_right"}]


def test_a_variable_rate_leaves_the_pace_right(tmp_path, monkeypatch):
    every_picture, rng = Reel.__iter__, np.random.default_rng(0)
    monkeypatch.setattr(
        Reel, "__iter__", lambda reel: (each for each in every_picture(reel) if rng.random() < 0.6)
    )
    rows = films.beside_the_truth(*read(tmp_path, [played(speed=2)], rate=40))
    assert rows.scored.all()
    assert abs(rows.pace.item()) < 0.05


@pytest.mark.slow
def test_a_longer_film_takes_no_more_memory(tmp_path):
    peaks = []
    for strokes in (1, 1, 4):  # the first run loads what is needed
        films.film(path := tmp_path / "film.mp4", [played()] * strokes, **SMALL)
        tracemalloc.start()
        film = sl.read_video(path)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert len(film.strokes) == strokes
    assert peaks[2] < 1.2 * peaks[1]
