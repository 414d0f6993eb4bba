import signal
import threading

import numpy as np
import pytest
from films import LINE_UP, still_film
from photos import FRAME, photo

import snookerlab as sl
from snookerlab.common.progress import silently
from snookerlab.video import decoding, limits


@pytest.mark.parametrize(
    "content",
    [b"", b"date,routine,score\n", LINE_UP.read_bytes()[:200_000]],
    ids=["empty", "text", "cut short"],
)
def test_a_damaged_film_is_refused_by_name(tmp_path, content):
    (path := tmp_path / "visit.mp4").write_bytes(content)
    with pytest.raises(sl.SnookerError, match=r"visit\.mp4.*damaged"):
        sl.read_video(path)
    assert path.read_bytes() == content


def test_a_list_of_other_films_is_not_followed(tmp_path):
    (tmp_path / "other.mp4").write_bytes(LINE_UP.read_bytes())
    (path := tmp_path / "visit.mp4").write_text("ffconcat version 1.0\nfile other.mp4\n")
    with pytest.raises(sl.SnookerError, match="not a film"):
        sl.read_video(path)


def test_only_a_file_is_taken(tmp_path):
    with pytest.raises(FileNotFoundError):
        sl.read_video(tmp_path / "visit.mp4")
    with pytest.raises(sl.SnookerError, match="file name"):
        sl.read_video(0)


def test_part_of_a_table_is_refused(tmp_path):
    part = photo(FRAME).image.crop((0, 0, 1280, 480))
    with pytest.raises(sl.SnookerError, match="table"):
        sl.read_video(still_film(tmp_path / "part.mp4", part, count=2))


def test_a_film_of_something_else_is_refused_without_reading_it_all(tmp_path):
    path, shares = still_film(tmp_path / "wall.mp4", np.full((360, 640, 3), 120, "u1"), 600), [0]
    with silently(lambda share, _: shares.append(share)), pytest.raises(sl.SnookerError):
        sl.read_video(path)
    assert 0 < max(shares) < 0.15


def test_a_film_past_a_limit_is_refused_before_a_picture_is_decoded(tmp_path, monkeypatch):
    monkeypatch.delattr(decoding.Reel, "__iter__")
    blank = np.zeros((360, 640, 3), "u1")
    with pytest.raises(sl.SnookerError, match="limit of 60 minutes"):
        sl.read_video(still_film(tmp_path / "long.mp4", blank, 400, rate=0.1))
    with pytest.raises(sl.SnookerError, match="320 × 180 pixels"):
        sl.read_video(still_film(tmp_path / "small.mp4", blank[::2, ::2]))
    monkeypatch.setattr(limits, "LARGEST_FILM", 1e6)
    with pytest.raises(sl.SnookerError, match="over the limit"):
        sl.read_video(LINE_UP)


def test_ctrl_c_stops_it_and_leaves_nothing_running():
    before, shares = set(threading.enumerate()), []

    def interrupt(share, _):
        shares.append(share)
        if share > 0.1:
            signal.raise_signal(signal.SIGINT)

    with silently(interrupt), pytest.raises(KeyboardInterrupt):
        sl.read_video(LINE_UP)
    assert max(shares) < 0.2
    assert not [each for each in set(threading.enumerate()) - before if "film" in each.name]
