"""What release 30f59f2 saved holds today what it held then. Never edit or regenerate a sample."""

import json
import shutil
from pathlib import Path

import openpyxl
import pytest
from formats.contents import contents, opened, samples_in

import snookerlab as sl
from snookerlab.screens.listing import rows
from snookerlab.web.hall import Hall

SAMPLES = Path(__file__).parent / "1/30f59f2"
AS_RELEASED = json.loads(SAMPLES.with_suffix(".json").read_text(encoding="utf-8"))


def without_additions(now, then):
    """A later version may know more about a value, such as another of a player's errors.

    Only additions that are 0 or empty are dropped, so that any other shows as a difference.
    """
    if isinstance(now, dict) and isinstance(then, dict) and "white" not in then:
        kept = (key for key in now if key in then or now[key] not in (0, []))
        return {key: without_additions(now[key], then.get(key)) for key in kept}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [without_additions(*pair) for pair in zip(now, then, strict=True)]
    return now


def test_every_sample_is_pinned():
    assert samples_in(SAMPLES) == list(AS_RELEASED)


@pytest.mark.parametrize("name", AS_RELEASED)
def test_a_sample_opens_whole_and_survives_being_saved_again(name, tmp_path):
    value = opened(SAMPLES / name)
    assert without_additions(contents(value), AS_RELEASED[name]) == AS_RELEASED[name]
    value.save(tmp_path / "again.toml")
    assert contents(opened(tmp_path / "again.toml")) == contents(value)


def test_a_game_by_code_goes_on_from_any_of_its_codes():
    codes = [(SAMPLES / f"visit-{n}.code").read_text() for n in (1, 2, 3)]
    games = [sl.Game.load(SAMPLES / f"game-by-code-after-{n}.toml") for n in (1, 2, 3)]
    assert sl.Game.from_code(codes[0]).match == games[0].match
    assert games[0].receive(codes[1]).match == games[1].match
    assert games[1].receive(codes[2]).match == games[2].match


def test_a_served_folder_opens_with_its_token_its_screens_and_its_links(tmp_path):
    folder = shutil.copytree(SAMPLES / "served", tmp_path / "served")
    hall = Hall(folder, "http://127.0.0.1:8147/")
    assert hall.problems == []
    assert hall.token == (SAMPLES / "served/.keys/host").read_text()
    assert hall.screen("score", "served-score").match == opened(folder / "served-score.toml")
    assert hall.screen("game", "served-game").game == opened(folder / "served-game.toml")
    assert hall.screen("lab", "served-lab").position == opened(folder / "served-lab.toml")
    assert {row["name"] for row in rows(hall.shelf)} == {
        path.stem for path in folder.rglob("*.toml")
    }
    hall.close()
    (keys,) = SAMPLES.glob("served/.keys/*.json")
    for seat, key in enumerate(json.loads(keys.read_text())):
        screen, given = hall.opened_by(key)
        assert (screen.game, given) == (opened(SAMPLES / f"served/games/{keys.stem}.toml"), seat)
        assert "hint" not in screen.commands_for(seat)
    for path in (SAMPLES / "served").rglob("*.toml"):
        assert path.read_bytes() == (folder / path.relative_to(SAMPLES / "served")).read_bytes()


def test_a_blank_log_is_read_once_it_is_filled_in(tmp_path):
    book = openpyxl.load_workbook(SAMPLES / "blank-log.xlsx")
    book.active["A2"], book.active["C2"] = "2026-12-01", "40"
    book.save(tmp_path / "log.xlsx")
    text = (SAMPLES / "blank-log.csv").read_text(encoding="utf-8")
    filled = text.replace(",Line-up,,", "2026-12-01,Line-up,40,")
    (tmp_path / "log.csv").write_text(filled, encoding="utf-8")
    for name in ("log.xlsx", "log.csv"):
        entries = sl.read_log(tmp_path / name).entries
        assert entries[["routine", "score"]].to_numpy().tolist() == [["Line-up", 40]]
