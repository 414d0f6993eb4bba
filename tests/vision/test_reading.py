import io
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
from photos import FRAME, VIEWS, photo, scattered
from PIL import Image
from scipy.optimize import linear_sum_assignment

import snookerlab as sl
from snookerlab.common.geometry import distance
from snookerlab.model.easing_apart import pushed_apart
from snookerlab.model.names import kind_of

GUESS = "Which end is baulk is a guess"


def paired(seen, drawn, scale=1):
    """Each ball that was read, with the true one at that place in the picture."""
    ours, true = list(seen.pixels), list(drawn.pixels)
    pixels = np.array(list(seen.pixels.values())) / scale
    gaps = distance(pixels[:, None], list(drawn.pixels.values())).clip(None, 5)
    pairs = zip(*linear_sum_assignment(gaps), strict=True)
    return [(ours[a], true[b]) for a, b in pairs if gaps[a, b] < 5]


def assert_is(seen, position, drawn, within=0.02, scale=1):
    pairs = paired(seen, drawn, scale)
    assert len(pairs) == len(position) == len(seen.position)
    for ours, true in pairs:
        assert kind_of(ours) == kind_of(true)
        assert distance(seen.position[ours], position[true]) < within


@pytest.fixture(scope="module")
def drawn():
    return photo(FRAME, "corner", seed=1)


@pytest.mark.parametrize("seeds", [range(21), pytest.param(range(21, 140), marks=pytest.mark.slow)])
def test_tables_from_every_side_in_blur_and_uneven_light(seeds):
    balls, false, named, covered, ratios = 0, 0, [], [], []
    for seed in seeds:
        rng, position = np.random.default_rng(seed), scattered(seed)
        view = np.add(list(VIEWS.values())[seed % 7], [rng.uniform(-12, 12), -rng.uniform(0, 8), 0])
        spoiling = {"blur": rng.uniform(0.5, 1.4), "uneven": rng.uniform(0.1, 0.3)}
        picture = photo(position, tuple(view), seed=seed, **spoiling)
        seen = sl.read_picture(picture.saved(), "match")
        if distance(seen.corners[0], picture.corners[0]) > 50:
            assert GUESS in seen.words
            seen = seen.turned()
        pairs = paired(seen, picture)
        balls, false = balls + len(position), false + len(seen.position) - len(pairs)
        named += [kind_of(ours) == kind_of(true) for ours, true in pairs]
        ratios += [distance(seen.position[a], position[b]) / seen.errors[a] for a, b in pairs]
    covered = np.mean(np.array(ratios) < 1)
    print(f"{len(named)} of {balls}, {np.mean(named):.1%} named, {false} false, {covered:.1%}")
    assert len(named) > 0.95 * balls
    assert np.mean(named) > 0.97
    assert false < 0.3 * len(seeds)
    assert covered > 0.85
    assert np.quantile(ratios, 0.9) > 0.3  # nor are the errors stated far too large


@pytest.mark.parametrize("view", ["overhead", "top", "side"])
def test_with_no_markings_and_no_spotted_ball_the_way_round_is_in_doubt(view):
    position = sl.Position({"white": (0.5, 1.5), "black": (1.3, 2.2)})
    picture = photo(position, view, marked=False)
    seen = sl.read_picture(picture.saved())
    assert GUESS in seen.problems[0]
    assert seen.missing == ("yellow", "green", "brown", "blue", "pink")
    ways = [seen, seen.turned()]
    right = min(ways, key=lambda way: distance(way.corners[0], picture.corners[0]))
    assert_is(right, position, picture, within=0.03)
    assert GUESS not in ways[1].words


def test_a_whole_rack_is_split_into_fifteen_reds():
    position = sl.Position.opening()
    picture = photo(position, "television", size=(1920, 1080))
    assert_is(sl.read_picture(picture.saved()), position, picture, within=0.03)


def test_a_pack_seen_from_low_down_is_said_to_need_counting():
    assert "Count the reds" in sl.read_picture(photo(sl.Position.opening(), "baulk").saved()).words


def test_a_small_table_is_known_by_the_size_of_its_balls():
    picture = photo(scattered(3, "6ft"), "side").saved()
    assert "small table" in sl.read_picture(picture).words
    assert "times as wide" in sl.read_picture(picture, "match").words
    assert sl.read_picture(picture, "6ft").problems == ()


def test_an_arm_over_the_table_is_mentioned_and_is_no_ball():
    picture = photo(FRAME, arm=[(-0.4, 1.0), (0.6, 1.3)])
    seen = sl.read_picture(picture.saved())
    assert "hides part of the table" in seen.words
    assert_is(seen, FRAME, picture)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_each_format_is_read_the_right_way_up(drawn, kind, tmp_path):
    import snookerlab.vision.pictures  # noqa: F401  it teaches Pillow HEIC

    exif = Image.Exif()
    exif[0x0112] = 6  # to be turned clockwise
    sideways = drawn._replace(image=drawn.image.transpose(Image.Transpose.ROTATE_90))
    (path := tmp_path / "any name").write_bytes(sideways.saved(kind, exif=exif.tobytes()))
    assert_is(sl.read_picture(path), FRAME, drawn)


def test_a_mistyped_tag_does_not_stop_a_picture_being_turned(drawn):
    exif = Image.Exif()
    exif[0x0112], exif[0x011A] = 6, 72.0
    # The resolution is said to be text, which is type 2, where it is a fraction, which is type 5.
    mistyped = exif.tobytes().replace(b"\x01\x1a\x00\x05", b"\x01\x1a\x00\x02")
    assert mistyped != exif.tobytes()
    sideways = drawn._replace(image=drawn.image.transpose(Image.Transpose.ROTATE_90))
    assert_is(sl.read_picture(sideways.saved("JPEG", exif=mistyped)), FRAME, drawn)


def test_a_large_picture_keeps_its_own_pixels(drawn):
    large = drawn._replace(image=drawn.image.resize((3840, 2160)))
    seen = sl.read_picture(large.saved())
    assert_is(seen, FRAME, drawn, scale=3)
    assert_is(sl.read_picture(large.saved(), corners=seen.corners), FRAME, drawn, scale=3)
    assert list(seen.to_dataframe().loc["pink", ["pixel_x", "pixel_y"]]) == [*seen.pixels["pink"]]


def test_corners_in_any_order_take_over_when_a_cushion_is_out_of_the_picture():
    whole = photo(FRAME, "overhead")
    cut = whole._replace(image=whole.image.crop((0, 0, 1280, int(whole.corners[:, 1].max()) - 12)))
    with pytest.raises(sl.SnookerError, match="mark the corners"):
        sl.read_picture(cut.saved())
    seen = sl.read_picture(cut.saved(), corners=whole.corners[[2, 0, 1, 3]])
    assert_is(seen, FRAME, whole)
    assert "out of the picture" in seen.words


@pytest.mark.parametrize(
    "corners",
    [
        [(0, 0)] * 4,
        [(1, 2)] * 3,
        "abcd",
        [(0, 0), (1200, 0), (600, 360), (0, 700)],
        [(np.nan, 0), (9, 9), (5, 0), (0, 5)],
        [(2000, 0), (9000, 0), (9000, 9000), (2000, 9000)],
    ],
)
def test_corners_that_make_no_table_are_refused(drawn, corners):
    with pytest.raises(sl.SnookerError, match="corners"):
        sl.read_picture(drawn.saved(), corners=corners)


def test_pictures_of_other_things_are_refused_with_the_reason(drawn):
    yellows = {f"red{n}": (250, 210, 25) for n in range(1, 5)} | {"red5": (110, 30, 150)}
    wall = io.BytesIO()
    Image.new("RGB", (640, 480), "tan").save(wall, "PNG")
    for content, reason in [
        (photo(FRAME, fill=2.2).saved(), "close-up"),
        (photo(FRAME, "overhead", paint=yellows).saved(), "pool balls"),
        (photo(sl.Position({})).saved(), "no balls"),
        (wall.getvalue(), "no table"),
        (drawn._replace(image=drawn.image.convert("L")).saved(), "no colour"),
    ]:
        with pytest.raises(sl.SnookerError, match=reason):
            sl.read_picture(content)


def claiming(width, height):
    """A small PNG whose header gives this size."""
    Image.new("RGB", (8, 8)).save(content := io.BytesIO(), "PNG")
    png = content.getvalue()
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def test_damaged_and_enormous_files_are_refused(drawn):
    for content, reason in [
        (b"", "not a JPEG"),
        (b"ball,x,y", "not a JPEG"),
        (drawn.saved("GIF"), "not a JPEG"),
        (drawn.saved()[:20_000], "cut short"),
        (drawn.saved("PNG")[:20_000], "cut short"),
        (claiming(9_000, 9_000), "million pixels"),
        (claiming(90_000, 90_000), "million pixels"),
        (claiming(8, 8), "too small"),
        (bytes(30_000_001), "30 MB"),
        (5, "file name or its bytes"),
    ]:
        with pytest.raises(sl.SnookerError, match=reason):
            sl.read_picture(content)


@pytest.mark.parametrize("seed", range(8))
def test_a_heap_of_balls_is_pushed_into_a_legal_position(seed):
    rng, table = np.random.default_rng(seed), sl.Table.preset("match")
    heap = rng.normal(rng.choice([0.0, 0.9], 2), 0.05, (15, 2))
    places = pushed_apart(heap, rng.uniform(0.01, 0.04, 15), table)
    assert len(sl.Position({f"red{n}": place for n, place in enumerate(places, 1)})) == 15
    assert distance(places, heap).max() < 0.3


def test_the_vision_library_loads_only_for_a_picture():
    script = (
        "import sys, snookerlab as sl; sl.TableEditor(); import snookerlab.cli; "
        "sys.exit(any(name in sys.modules for name in ('cv2', 'pillow_heif')))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
