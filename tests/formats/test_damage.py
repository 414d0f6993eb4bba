import os

import pytest
from fuzz import PICTURES, READERS, SAVED, fuzz

import snookerlab as sl


@pytest.mark.parametrize("reader", READERS)
def test_damage_gives_a_value_or_a_clear_error(reader, tmp_path):
    _, refused, _ = fuzz(reader, 12 if reader in PICTURES else 100, tmp_path)
    assert refused


@pytest.mark.parametrize("mishap", [OSError("the disk is full"), KeyboardInterrupt()])
def test_a_failed_or_interrupted_save_leaves_the_old_file_whole(
    black, tmp_path, monkeypatch, mishap
):
    def fail(_):
        raise mishap

    drill = sl.generate_drill(count=1)
    values = [black, black.table, sl.Shot(1, 1), sl.Player(), sl.Frame.start(), sl.Match.start()]
    values += [sl.Game.start(), sl.Routine.preset("t"), drill]
    saves = [(value.save, "old.toml") for value in values]
    monkeypatch.setattr(os, "fsync", fail)
    for save, name in [*saves, (black.export, "old.png"), (drill.sheet, "old.pdf")]:
        (tmp_path / name).write_text("as it was")
        with pytest.raises(type(mishap)):
            save(tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["as it was"] * 3


def test_a_flag_that_is_not_true_or_false_does_not_crash_the_referee(tmp_path):
    text = (SAVED / "frame.toml").read_text()
    assert "full_ball = true" in text
    (tmp_path / "frame.toml").write_text(text.replace("full_ball = true", 'full_ball = ""'))
    assert sl.Frame.load(tmp_path / "frame.toml").scores == (1, 4)


def test_a_file_copied_from_a_web_page_reads_the_same(tmp_path):
    text = (SAVED / "shot.toml").read_text().replace(" ", "\N{NO-BREAK SPACE}")
    (tmp_path / "shot.toml").write_text(text, encoding="utf-8")
    assert sl.Shot.load(tmp_path / "shot.toml") == sl.Shot.load(SAVED / "shot.toml")
