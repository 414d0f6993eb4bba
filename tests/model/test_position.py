import itertools
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from strategies import positions, tables

import snookerlab as sl
from snookerlab.model.names import pocket_name

TWO_BALLS = sl.Position({"white": (0.54, 3.02), "black": "spot"})


def test_players_names_and_lengths():
    position = sl.Position({"Cue Ball": ("18 in", "2 ft 6 in"), "RED 3": ("450 mm", "3½ ft")})
    assert dict(position) == {"white": (0.4572, 0.762), "red3": (0.45, 1.0668)}
    assert position["red"] == position["red3"]
    said = ["green pocket", "Top Right", "yellow-side middle", "left black pocket"]
    assert list(map(pocket_name, said)) == ["baulk_left", "top_right", "middle_right", "top_left"]


def test_with_balls_moves_adds_and_removes_on_a_copy():
    moved = TWO_BALLS.with_balls(black=None, pink="spot", white=(1, 1))
    assert dict(moved) == {"white": (1, 1), "pink": (0.889, 2.67675)}
    assert "black" in TWO_BALLS
    with pytest.raises(TypeError):
        TWO_BALLS["white"] = (1, 1)


@pytest.mark.parametrize("reds", [6, 10, 15])
def test_the_pack_is_tight_but_touches_nothing(reds):
    position = sl.Position.opening(reds)
    gaps = [math.dist(*pair) - 0.0525 for pair in itertools.combinations(position.values(), 2)]
    assert len(position) == reds + 7
    assert min(gaps) == approx(1e-4, abs=1e-6)
    assert math.dist(position["red1"], position["pink"]) == approx(0.0526)


@settings(max_examples=40)
@given(positions(tables | st.just(sl.Table.preset().with_pockets(corner=0.085))))
def test_files_and_codes_give_back_the_very_same_position(tmp_path_factory, position):
    position.save(path := tmp_path_factory.mktemp("saved") / "p.toml")
    assert sl.Position.load(path) == position
    assert sl.Position.from_code(f'"{position.code[:40]}\n{position.code[40:]}" ') == position


def test_a_damaged_code_is_never_taken_for_another_position():
    code = TWO_BALLS.code
    for n in range(len(code) - 1):
        for damaged in (code[:n], code[:n] + ("a" if code[n] != "a" else "b") + code[n + 1 :]):
            try:
                assert sl.Position.from_code(damaged) == TWO_BALLS
            except sl.SnookerError as error:
                assert "code" in str(error)


@pytest.mark.parametrize(
    "content",
    [
        b"ball,x,y\nwhite,0.54,3.02\nblack,0.889,3.245\n",
        b"\xef\xbb\xbfMy shot\r\n\r\nBall;X;Y\r\nWhite;0,54;3,02\r\nBlack;spot;\r\n;;\r\n",
        "y (mm)\tx (mm)\tName\n3020\t540\tcue ball\n3,245\t889\tblack".encode("utf-16"),
        b"white,54 cm,3020mm\nblack,0.889,3.245",
    ],
)
def test_csv_as_people_save_it(content, tmp_path):
    (tmp_path / "p.csv").write_bytes(content)
    assert sl.Position.load(tmp_path / "p.csv") == TWO_BALLS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "p.csv",
            "ball,x,y\nwhite,1,1\nblak,1,2",
            "line 3: Unknown ball 'blak'. Did you mean 'black'",
        ),
        ("p.csv", "ball,x,y\nwhite,1,", "line 2: y is empty"),
        ("p.csv", "ball,x,y\nwhite,21,118", "Put the unit in the heading"),
        ("p.toml", "format = 3", "upgrade"),
        ("p.toml", "format = 1\n[bals]", "Did you mean 'balls'"),
        ("p.toml", "format = 1\n[balls", "not valid TOML"),
        pytest.param("p.csv", "x" * 1_000_001, "limit of 1 MB", id="too large"),
    ],
)
def test_bad_files_name_their_fault(name, content, message, tmp_path):
    (tmp_path / name).write_text(content)
    with pytest.raises(sl.SnookerError, match=message):
        sl.Position.load(tmp_path / name)


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError("no space")

    TWO_BALLS.save(tmp_path / "p.toml")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match="no space"):
        sl.Position.opening().save(tmp_path / "p.toml")
    assert [sl.Position.load(path) for path in tmp_path.iterdir()] == [TWO_BALLS]


@pytest.mark.parametrize(
    ("balls", "message"),
    [
        ({"white": (0.889, 3.2), "black": "spot"}, "white and the black overlap by 7.5 mm"),
        ({"white": (0.01, 1)}, "off the table.*Keep x from"),
        ({"white": (0, 0)}, "over a pocket"),
        ({"purple": (1, 1)}, "Unknown ball 'purple'"),
        ({"white": (math.nan, 1)}, "x of white is nan"),
        ({"white": "spot"}, "Give \\(x, y\\)"),
        ({"white": (1, 1), "cue ball": (1, 2)}, "given twice"),
    ],
)
def test_bad_positions_are_refused(balls, message):
    with pytest.raises(sl.SnookerError, match=message):
        sl.Position(balls)


@pytest.mark.parametrize(
    ("stroke", "message"),
    [
        ({"side": 0.8, "top": 0.8}, "miscue"),
        ({"speed": 0}, "above 0"),
        ({"aim": math.inf}, "finite"),
    ],
)
def test_bad_shots_are_refused(stroke, message):
    with pytest.raises(sl.SnookerError, match=message):
        sl.Shot(**{"aim": 0, "speed": 1} | stroke)


@pytest.mark.parametrize(
    ("words", "place"),
    [
        ("between pink and black", (0.889, (2.67675 + 3.245) / 2)),
        ("30 mm behind the brown", (0.889, 0.737 - 0.0825)),
        ("tight behind the black", (0.889, 3.245 + 0.0525)),
        ("two balls to the left of red1", (1.2 - 3 * 0.0525, 2)),
        ("Level with the pink, 6 in off the left cushion", (0.02625 + 0.1524, 2.67675)),
        ("on the top cushion, in line with the red", (1.2, 3.569 - 0.02625)),
        ("on the baulk line, 1 ft from the right cushion", (1.778 - 0.3048 - 0.02625, 0.737)),
    ],
)
def test_places_in_words(words, place):
    assert sl.Position({"white": words, "red1": (1.2, 2)})["white"] == approx(place)


@pytest.mark.parametrize(
    ("balls", "message"),
    [
        ({"white": "level with the pink"}, "does not say how far across"),
        ({"white": "near the pink"}, "Placing the white: 'near the pink' is not a place"),
        ({"white": "tight behind red1", "red1": "tight behind the white"}, "no one place"),
        ({"white": "2 ft behind the black"}, "off the table"),
    ],
)
def test_places_that_cannot_be_found(balls, message):
    with pytest.raises(sl.SnookerError, match=message):
        sl.Position(balls)


def test_a_ball_is_not_in_its_own_way_under_another_name():
    assert TWO_BALLS.has_room((0.55, 3.02), ball="cue ball")
