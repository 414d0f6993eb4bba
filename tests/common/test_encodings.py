"""Every reader says which encoding it took, unless the file is Unicode."""

import re
import warnings
from base64 import b64encode

import pytest
from training.test_log import read

import snookerlab as sl

LOG = "Date,Player,Routine,Score\n2025-02-03,{},Long blues,4/10\n"


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("cp1250", "Dvořák"), ("cp1252", "José"), ("cp1251", "Иван"), ("gbk", "王伟")],
)
@pytest.mark.parametrize("padding", [0, 40])
def test_a_log_names_the_encoding_that_it_was_read_in(encoding, name, padding):
    log = read(LOG.format(name) + "2025-02-04,Tom,Long blues,5/10\n" * padding, encoding)
    [problem] = log.problems
    taken = re.search(r"not in Unicode, and is read as (\S+)\.", problem.message)[1]
    assert log.players[0] == name.encode(encoding).decode(taken)
    assert repr(log.players[0]) in problem.message


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("ascii", "Tom"), *((e, "Dvořák") for e in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be"))],
)
def test_unicode_and_ascii_need_no_notice(tmp_path, encoding, name):
    assert read(LOG.format(name), encoding).problems == ()
    (tmp_path / "p.toml").write_text(f'format = 1\nname = "{name}"', encoding)
    with warnings.catch_warnings(action="error"):
        assert sl.Player.load(tmp_path / "p.toml").name == name


@pytest.mark.parametrize(
    ("kind", "name", "text"),
    [
        (sl.Player, "p.toml", 'format = 1\nname = "Dvořák"'),
        (sl.Table, "t.toml", 'format = 1\nname = "Dvořák"'),
        (sl.Position, "p.csv", "Dvořák\nball,x,y\nwhite,1,1"),
    ],
)
def test_other_files_warn(tmp_path, kind, name, text):
    (tmp_path / name).write_text(text, "cp1250")
    with pytest.warns(sl.SnookerWarning, match=f"{name}: .*read as Windows-125"):
        kind.load(tmp_path / name)


def test_a_screen_says_so_of_an_upload(tmp_path):
    sl.Match.start(players=("Dvořák", "Tom")).save(tmp_path / "match.toml")
    content = b64encode((tmp_path / "match.toml").read_text("utf-8").encode("cp1250")).decode()
    said = []
    request = {"do": "load", "with": {"name": "match.toml", "content": content}}
    sl.Scoreboard(keep=False)._screen.handle(request, said.append)
    assert "read as Windows-125" in said[0]["reply"]["note"]
