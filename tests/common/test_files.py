import errno
import itertools
import math
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import snookerlab as sl
from snookerlab.common import files
from snookerlab.common.documents import document, parse_document

NAMES = st.text(st.characters(exclude_categories=["Cc", "Cs", "Zl", "Zp"]), min_size=1, max_size=80)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(NAMES | st.sampled_from(["Ã©", "a." * 40, '"""', "<meta charset=cp1251>é"]))
def test_no_guess_alters_a_saved_name(name):
    saved = document("player", {"name": name})
    assert parse_document(files.decoded(saved).text, "player") == {"name": name}


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["José", "Conceição", "O’Brien", "Søren"])
@pytest.mark.filterwarnings("ignore:.*not in Unicode")
def test_a_file_saved_again_by_an_editor_reads_the_same(tmp_path, encoding, name):
    (tmp_path / "p.toml").write_text(f'format = 1\r\nname = "{name}"\r\n', encoding)
    assert sl.Player.load(tmp_path / "p.toml").name == name


def test_text_that_begins_like_a_picture_is_still_text():
    assert files.decoded("BM club, José".encode()).text == "BM club, José"


@pytest.mark.parametrize(
    "line",
    [
        "a." * 40_000 + "a = 1",
        "[" + '"a,=".' * 40_000 + "a]",
        "x = {s = '#', " + "a . " * 40_000 + "a = 1}",
    ],
    ids=["bare", "quoted", "inline"],
)
def test_an_endless_key_is_refused(tmp_path, line):
    (tmp_path / "p.toml").write_text(f"format = 1\n{line}\n")
    with pytest.raises(sl.SnookerError, match="limit of 16 dotted parts"):
        sl.Position.load(tmp_path / "p.toml")


@pytest.mark.parametrize(("method", "name"), [("save", "mine.toml"), ("export", "mine.svg")])
def test_a_read_only_file_is_not_replaced(black, tmp_path, method, name):
    (tmp_path / name).write_text("kept")
    (tmp_path / name).chmod(0o444)
    with pytest.raises(sl.SnookerError, match=f"{name}: it is read-only"):
        getattr(black, method)(tmp_path / name)
    assert (tmp_path / name).read_text() == "kept"


@pytest.mark.parametrize(
    ("step", "fault"),
    [("open", errno.EACCES), ("replace", errno.EACCES), ("open", errno.EROFS)],
    ids=["read-only folder", "open elsewhere", "read-only disk"],
)
def test_a_refused_save_names_the_users_file(black, tmp_path, monkeypatch, step, fault):
    def refuse(path, *_):
        raise OSError(fault, "No", str(path))

    monkeypatch.setattr(Path, step, refuse)
    with pytest.raises(OSError, match=r"mine\.toml") as refusal:
        black.save(tmp_path / "mine.toml")
    assert ".tmp" not in str(refusal.value)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "message",
    ["here you go: {}{}", "{}{} what would you play?", "> Olá!\n> {}\n> {}\n> até logo", "({}{})"],
)
def test_a_code_is_found_in_a_message(black, message):
    game = sl.Game.start("friend").play(sl.Shot(270, 0.1))
    for value in (black, game):
        pasted = message.format(value.code[:30], value.code[30:])
        assert type(value).from_code(pasted).to_dataframe().equals(value.to_dataframe())


def test_of_two_codes_neither_is_chosen(black):
    with pytest.raises(sl.SnookerError, match="2 position codes"):
        sl.Position.from_code(f"{black.code} or {black.mirrored().code}")


def measured(tmp_path, balls):
    rows = [f"{ball},{1000 * x:.0f},{1000 * y:.0f}" for ball, (x, y) in balls.items()]
    (tmp_path / "p.csv").write_text("\n".join(["ball,x (mm),y (mm)", *rows]))
    return sl.Position.load(tmp_path / "p.csv")


@pytest.mark.parametrize("reds", [6, 15])
def test_a_rack_in_whole_millimetres_is_eased_into_place(tmp_path, reds):
    rack = sl.Position.opening(reds)
    with pytest.warns(UserWarning, match="Eased .*red2"):
        position = measured(tmp_path, rack)
    assert max(math.dist(position[ball], rack[ball]) for ball in rack) < 0.0012
    assert min(itertools.starmap(math.dist, itertools.combinations(position.values(), 2))) > 0.05249
    assert position["black"] == rack["black"]


@pytest.mark.parametrize(
    ("balls", "words", "white"),
    [
        ({"white": (1, 1), "pink": (1, 1.051)}, "white and the pink .* 0.75 mm", (1, 0.99925)),
        ({"white": (0.025, 1), "pink": (1, 1)}, "white into place, by 1.[23] mm", (0.02625, 1)),
        ({"white": (1, 3.491), "pink": (1, 3.543)}, "up to 0.75 mm", (1, 3.49025)),
    ],
)
def test_balls_are_moved_as_little_as_will_do(tmp_path, balls, words, white):
    with pytest.warns(UserWarning, match=words):
        assert measured(tmp_path, balls)["white"] == pytest.approx(white, abs=1e-6)


def test_a_file_written_by_hand_is_eased_out_of_a_jaw(tmp_path):
    jaw = sl.Table.preset().cushions[0].face()[20]
    x, y = map(float, jaw - (0, 0.0262))
    (tmp_path / "p.toml").write_text(f"format = 1\n[balls]\nred1 = [{x}, {y}]")
    with pytest.warns(UserWarning, match="Eased red1"):
        assert math.dist(sl.Position.load(tmp_path / "p.toml")["red1"], (x, y)) < 0.003


@pytest.mark.parametrize(
    ("balls", "message"),
    [({"white": (1, 1), "pink": (1, 1.049)}, "overlap by 3.5"), ({"white": (0.023, 1)}, "cushion")],
)
def test_more_than_a_slip_of_the_tape_is_refused(tmp_path, balls, message):
    with pytest.raises(sl.SnookerError, match=message):
        measured(tmp_path, balls)


def test_a_ball_that_is_absurdly_far_off_the_table_is_refused(tmp_path):
    (tmp_path / "p.toml").write_text("format = 1\n[balls]\nwhite = [1e200, 1]\nred1 = [1, 2]")
    with pytest.raises(sl.SnookerError, match="white"):
        sl.Position.load(tmp_path / "p.toml")
