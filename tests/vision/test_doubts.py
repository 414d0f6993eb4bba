"""A picture is read rightly, or refused, or its reading says what is in doubt."""

import numpy as np
import pytest
from photos import FRAME, VIEWS, photo, pool_photo, scattered

import snookerlab as sl
from snookerlab.common.geometry import distance
from snookerlab.model.names import kind_of

COUNT = "Count the reds"
NINE_BALL, EIGHT_BALL = range(1, 10), range(1, 16)


def reds_of(position):
    return np.reshape([position[ball] for ball in position if kind_of(ball) == "red"], (-1, 2))


def only(*balls):
    return sl.Position({ball: FRAME[ball] for ball in balls})


def rack_from(view, **more):
    return photo(sl.Position.opening(), view, **more).saved()


def small_and_compressed(position, view, seed):
    return photo(position, view, seed=seed).scaled(0.5).saved(quality=25)


@pytest.mark.parametrize(
    ("numbers", "view", "more"),
    [
        (NINE_BALL, "corner", {"racked": True, "cloth": "burgundy"}),
        (NINE_BALL, "television", {"racked": True}),
        (NINE_BALL, "side", {}),
        (EIGHT_BALL, "side", {"racked": True, "seed": 501}),
        (EIGHT_BALL, "overhead", {"cloth": "blue"}),
        ([2, 4, 8, 11, 13], "top", {}),
        ([7, 8], "side", {"cloth": "burgundy"}),
    ],
)
def test_pool_is_refused(numbers, view, more):
    with pytest.raises(sl.SnookerError, match=r"pool (balls|table)"):
        sl.read_picture(pool_photo(numbers, view, **more).saved())


@pytest.mark.parametrize("cloth", ["burgundy", "blue"])
def test_snooker_on_a_cloth_of_another_colour_is_read(cloth):
    seen = sl.read_picture(photo(FRAME, "side", cloth=cloth).saved())
    assert set(seen.position) == set(FRAME)


def test_marking_the_corners_vouches_for_a_bare_blue_table():
    picture = photo(only("white", "red1"), "side", cloth="blue", marked=False)
    with pytest.raises(sl.SnookerError, match="mark its corners"):
        sl.read_picture(picture.saved())
    seen = sl.read_picture(picture.saved(), corners=picture.corners)
    assert set(seen.position) == set(seen.turned().position) == {"white", "red1"}


def test_reds_half_hidden_by_the_near_cushion_are_still_reds():
    top = FRAME.table.length - 0.028
    reds = {f"red{n}": (0.25 * n, top) for n in range(1, 7)}
    position = only("white", "yellow", "green", "brown", "blue", "pink", "black").with_balls(**reds)
    seen = sl.read_picture(photo(position, (180, 18, 2.3)).saved())
    assert set(seen.position) == set(position)


@pytest.mark.parametrize("seed", [2, 7, 13, 16])
def test_compressed_snooker_is_not_taken_for_pool(seed):
    position = scattered(200 + seed)
    seen = sl.read_picture(small_and_compressed(position, list(VIEWS)[seed % 7], seed))
    assert len(seen.position) >= 0.8 * len(position)


@pytest.mark.parametrize("view", ["overhead", "side"])
def test_a_dark_green_on_a_dark_cloth_is_the_green(view):
    position = only("white", "red1", "brown", "blue", "pink").with_balls(green=(1.3, 2.0))
    picture = photo(position, view, cloth="dark green", paint={"green": (10, 44, 20)})
    assert set(sl.read_picture(picture.saved()).position) == set(position)


@pytest.mark.parametrize(("ball", "paint"), [("green", (4, 42, 28)), ("blue", (8, 14, 48))])
def test_a_dark_ball_is_not_called_the_black_without_a_doubt(ball, paint):
    position = only("white", "red1", "brown", "pink").with_balls(**{ball: (1.3, 2.0)})
    seen = sl.read_picture(photo(position, "overhead", paint={ball: paint}).saved())
    assert ball in seen.position or "The black may be" in seen.words


@pytest.mark.parametrize("cloth", [None, "dark green"])
def test_the_black_is_still_the_black_with_no_green_on_the_table(cloth):
    position = only("white", "blue", "pink").with_balls(black=(1.3, 2.0))
    seen = sl.read_picture(photo(position, "side", cloth=cloth).exposed(0.8).saved())
    assert set(seen.position) == set(position)
    assert "may be" not in seen.words


@pytest.mark.parametrize("seed", [4, 9, 11, 19, 25, 27])
def test_the_reds_of_a_small_compressed_picture_are_right_or_in_doubt(seed):
    position = scattered(200 + seed)
    content = small_and_compressed(position, list(VIEWS)[seed % 7], seed)
    seen, count = sl.read_picture(content), len(reds_of(position))
    assert len(reds_of(seen.position)) == count or COUNT in seen.words
    told = sl.read_picture(content, reds=count)
    assert len(reds_of(told.position)) == count
    assert COUNT not in told.words


@pytest.mark.parametrize(
    ("view", "seed", "size"),
    [
        ((180, 16, 1), 21, (1920, 1080)),
        ((35, 12, 1), 5, (1280, 720)),
        ((0, 30, 1), 9, (1920, 1080)),
    ],
)
def test_a_rack_from_low_down_is_right_or_in_doubt(view, seed, size):
    seen = sl.read_picture(rack_from(view, seed=seed, size=size))
    assert len(reds_of(seen.position)) == 15 or COUNT in seen.words


def test_compression_does_not_turn_the_white_into_the_pink():
    seen = sl.read_picture(small_and_compressed(only("white", "black"), "television", 0))
    assert set(seen.position) == {"white", "black"}


@pytest.mark.parametrize("view", ["television", "overhead", "side"])
def test_a_clear_picture_needs_no_counting(view):
    assert sl.read_picture(photo(FRAME, view).saved()).problems == ()


@pytest.mark.parametrize("view", [(0, 18, 1), (90, 14, 1)])
def test_reds_that_a_rack_hides_are_put_in_the_rack(view):
    seen = sl.read_picture(rack_from(view), "match", reds=15)
    assert "guesswork" in seen.words
    assert set(seen.position) == set(seen.pixels) == set(sl.Position.opening())
    gaps = distance(reds_of(seen.position)[:, None], reds_of(sl.Position.opening())).min(axis=1)
    assert gaps.max() < 0.15
    assert len(reds_of(seen.turned().position)) == 15


def test_the_right_number_of_reds_changes_nothing():
    content = photo(FRAME).saved()
    told = sl.read_picture(content, reds=7)
    assert (told.position, told.problems) == (sl.read_picture(content).position, ())


@pytest.mark.parametrize("count", [0, 5, 9, 15])
def test_a_number_of_reds_that_the_picture_denies_is_obeyed_and_mentioned(count):
    seen = sl.read_picture(photo(FRAME).saved(), reds=count)
    assert len(reds_of(seen.position)) == count
    assert f"seems to show 7 reds, and you gave {count}" in seen.words
    for ball, place in seen.position.items():
        alike = [FRAME[other] for other in FRAME if kind_of(other) == kind_of(ball)]
        assert distance(place, alike).min() < 0.02 or seen.errors[ball] > 0.1
    assert seen.missing == ()


@pytest.mark.parametrize("count", [-1, 16, 2.5, "7", True])
def test_an_impossible_number_of_reds_is_refused(count):
    with pytest.raises(sl.SnookerError, match="reds"):
        sl.read_picture(b"", reds=count)
