"""A preset's name, or a table left out, means what it did in the format of the file or code."""

import json
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
import tomli_w
from formats.contents import contents, opened, samples_in
from formats.test_release_samples import without_additions

import snookerlab as sl
from snookerlab.common.bundled import bundled
from snookerlab.model.table import preset_names

FORMAT_1, FORMAT_2 = Path(__file__).parent / "1/30f59f2", Path(__file__).parent / "2"
AS_SAVED = json.loads((FORMAT_2 / "contents.json").read_text(encoding="utf-8"))
OLD_MATCH = sl.Table.load(FORMAT_1 / "table-preset.toml")
ROLLING = {1: 0.0127, 2: 0.0086}
BALLS = '[balls]\nwhite = [0.5, 3]\nblack = "spot"'


@pytest.fixture
def written(tmp_path):
    def write(version, text):
        (tmp_path / "by-hand.toml").write_text(f"format = {version}\n{text}")
        return tmp_path / "by-hand.toml"

    return write


def test_every_sample_of_format_2_is_pinned_and_every_preset_has_one():
    assert samples_in(FORMAT_2) == list(AS_SAVED)
    assert {f"position-on-{name}.code" for name in preset_names()} <= set(AS_SAVED)


@pytest.mark.parametrize("name", AS_SAVED)
def test_a_sample_of_format_2_opens_whole_and_survives_being_saved_again(name, tmp_path):
    """If a change to a preset fails this, it needs a new format: see `saved_preset`."""
    value = opened(FORMAT_2 / name)
    assert without_additions(contents(value), AS_SAVED[name]) == AS_SAVED[name]
    value.save(tmp_path / "again.toml")
    assert contents(opened(tmp_path / "again.toml")) == contents(value)


def test_a_game_by_code_of_format_2_goes_on():
    game = sl.Game.from_code((FORMAT_2 / "visit.code").read_text())
    home = sl.Game.load(FORMAT_2 / "game.toml")
    assert game.match == home.match
    assert home.receive((FORMAT_2 / "reply.code").read_text()).frame.scores == (4, 4)


@pytest.mark.parametrize("version", ROLLING)
@pytest.mark.parametrize(
    ("table", "name"),
    [
        ("", "match"),
        ('table = "tight"', "tight"),
        ('table = { preset = "generous" }', "generous"),
        ('table = { preset = "match", corner = { width = "3.5 in" } }', "altered match"),
        ('table = { name = "club", physics = { sliding = 0.2 } }', "club"),
    ],
)
@pytest.mark.parametrize(("kind", "head"), [(sl.Position, ""), (sl.Routine, 'name = "R"')])
def test_a_file_written_by_hand_has_the_cloth_of_its_format_and_keeps_it(
    written, tmp_path, version, table, name, kind, head
):
    value = kind.load(written(version, f"{head}\n{table}\n{BALLS}"))
    assert (value.table.name, value.table.physics.rolling) == (name, ROLLING[version])
    value.save(tmp_path / "again.toml")
    assert kind.load(tmp_path / "again.toml") == value


@pytest.mark.parametrize(
    ("version", "rolling", "name"),
    [(1, 0.0127, "match"), (1, 0.0086, "altered match"), (2, 0.0127, "altered match")],
)
def test_a_table_is_called_altered_if_it_differs_from_the_preset_of_its_format(
    written, version, rolling, name
):
    table = sl.Table.load(written(version, f"physics.rolling = {rolling}"))
    assert (table.name, table.physics.rolling) == (name, rolling)


def test_a_routine_without_balls_keeps_its_table(written, tmp_path):
    routine = sl.Routine.load(written(1, 'name = "R"'))
    assert routine == sl.Routine(name="R", table=OLD_MATCH)
    routine.save(tmp_path / "again.toml")
    assert sl.Routine.load(tmp_path / "again.toml") == routine


def test_an_old_routine_is_laid_out_exactly_the_same_on_today_s_cloth():
    routine = sl.Routine.load(FORMAT_1 / "routine.toml")
    same_size = replace(routine.table, physics=sl.Physics())
    assert list(map(dict, routine.on(same_size).positions)) == list(map(dict, routine.positions))


@pytest.mark.parametrize(
    ("name", "frames"),
    [
        ("frame-scored-pairs", lambda body: [body]),
        ("drill-safety", lambda body: [body]),
        ("match", lambda body: body["frames"]),
        ("game-by-code-after-1", lambda body: body["match"]["frames"]),
    ],
)
def test_a_record_that_names_its_table_has_the_old_one(name, frames, tmp_path):
    body = tomllib.loads((FORMAT_1 / f"{name}.toml").read_text(encoding="utf-8"))
    for frame in frames(body):
        frame["table"] = "match"
    (tmp_path / "named.toml").write_text(tomli_w.dumps(body), encoding="utf-8")
    value = opened(tmp_path / "named.toml")
    assert getattr(value, "frame", value).table == OLD_MATCH


@pytest.mark.parametrize("name", [name for name in samples_in(FORMAT_1) if ".code" in name])
def test_an_old_code_keeps_its_table_when_it_is_sent_on(name):
    value = opened(FORMAT_1 / name)
    assert type(value).from_code(value.code) == value


def test_a_game_by_code_goes_on_with_today_s_codes_on_its_old_table():
    away = sl.Game.from_code((FORMAT_1 / "visit-1.code").read_text())
    assert away.frame.table.physics.rolling == 0.0127
    home = sl.Game(away.match, away.seats[::-1], away.cueing)
    assert home.code.startswith("VIS2-")
    assert sl.Game.from_code(home.code) == away
    replied = away.play("concede")
    assert home.receive(replied.code).match == replied.match


def test_a_pace_saved_by_name_keeps_its_speed(written):
    assert sl.Shot.load(written(1, 'aim = 90\nspeed = "firm"')).speed == 2.7
    assert sl.Shot.load(written(2, 'aim = 90\nspeed = "firm"')) == sl.Shot(90, "firm")


def test_a_faulty_table_of_an_old_file_is_refused_as_any_other(written):
    with pytest.raises(sl.SnookerError, match="Did you mean 'tight'"):
        sl.Position.load(written(1, f'table = "tigt"\n{BALLS}'))


def test_an_old_preset_says_that_it_is_not_today_s():
    assert "of an earlier snookerlab" in OLD_MATCH.words
    for table in (sl.Table.preset(), opened(FORMAT_1 / "position-on-hall.code").table):
        assert "earlier" not in table.words


def test_the_bundled_files_follow_today_s_match_table():
    routines = [sl.Routine.load(path) for path in (bundled("data") / "routines").glob("*.toml")]
    positions = [sl.Position.load(path) for path in (bundled("data") / "positions").iterdir()]
    assert {value.table for value in routines + positions} == {sl.Table.preset()}
