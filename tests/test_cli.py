import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from snookerlab.cli import main, notebooks
from snookerlab.common.bundled import bundled


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(
        main, list(map(str, arguments)), catch_exceptions=False
    )


@pytest.mark.parametrize(
    "path", sorted((bundled("data") / "positions").iterdir()), ids=lambda p: p.name
)
def test_report_on_each_sample(run, tmp_path, path):
    assert "window" in run("report", path).output
    assert (tmp_path / f"{path.stem}-report.png").read_bytes().startswith(b"\x89PNG")


def test_report_takes_a_picture_and_never_writes_over_it(run, tmp_path):
    content = (bundled("data") / "pictures/frame.jpg").read_bytes()
    (tmp_path / "TV.PNG").write_bytes(content)
    said = run("report", "TV.PNG", "--view", "tv").output
    assert "7 reds" in said
    assert "window" in said
    assert (tmp_path / "TV-report.png").read_bytes().startswith(b"\x89PNG")
    assert "Name another" in run("report", "TV.PNG", "-o", "./TV.PNG").output
    assert (tmp_path / "TV.PNG").read_bytes() == content
    assert "six reds" in run("report", "TV.PNG", "--reds", 6, "-o", "six.png").output


def test_report_takes_a_code_and_options(run, tmp_path, black):
    done = run(
        "report",
        black.code,
        "--ball",
        "Black",
        "--player",
        "pro",
        "--table",
        "tight",
        "-o",
        "b.pdf",
    )
    assert "a pro on the tight table" in done.output
    assert (tmp_path / "b.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.toml"], "missing.toml: No such file"),
        (["p.toml", "--pocket", "top left"], "over 90°"),
        (["p.toml", "-o", "map.doc"], ".png, .pdf or .svg"),
        (["p.toml", "--player", "ace"], "Unknown player"),
    ],
)
def test_report_fails_in_one_line(run, black, arguments, message):
    black.save("p.toml")
    done = run("report", *arguments)
    assert (done.exit_code, done.output.count("\n")) == (1, 1)
    assert message in done.output


@pytest.fixture
def started(monkeypatch):
    commands = []
    monkeypatch.setattr("os.execv", lambda _, command: commands.append(command))
    monkeypatch.setattr("snookerlab.cli.opening.compile_meanwhile", lambda: None)
    monkeypatch.setattr("subprocess.call", lambda command: commands.append(command) or 0)
    return commands


@pytest.mark.parametrize(
    ("typed", "folder"),
    [
        ("mine --no-browser", "mine"),
        ("--no-browser mine", "mine"),
        ("--port 8890 mine -y", "mine"),
        ("--port=8890 --debug mine --ip 127.0.0.1", "mine"),
        ("--no-browser --browser firefox", "my-snookerlab"),
    ],
)
def test_lab_hands_out_the_notebooks_and_passes_options_on(run, tmp_path, started, typed, folder):
    run("lab", *typed.split())
    assert [path.name for path in tmp_path.iterdir()] == [folder]
    assert (tmp_path / folder / "data/measured/README.md").is_file()
    options = [word for word in typed.split() if word != folder]
    assert started[0][-len(options) :] == options


@pytest.mark.parametrize(("command", "widget"), [("play", "GameTable"), ("lab", "ShotLab")])
def test_each_command_opens_its_own_notebook(run, tmp_path, started, command, widget):
    run(command, "mine")
    (address,) = [word for word in started[0] if "default_url" in word]
    assert f"sl.{widget}(" in (tmp_path / "mine" / address.rpartition("/")[2]).read_text("utf-8")


@pytest.mark.parametrize(
    ("encoding", "name", "printed"),
    [("cp1252", "Łukasz", rb"\u0141ukasz"), ("cp1251", "José", rb"Jos\xe9")],
)
@pytest.mark.slow
def test_a_report_is_printed_whatever_the_output_can_encode(tmp_path, encoding, name, printed):
    text = f"Date,Player,Routine,Score\n3 Feb 2025,{name},Long blues,4/10\n"
    (tmp_path / "log.csv").write_text(text, "utf-8")
    output = subprocess.check_output(
        [sys.executable, "-m", "snookerlab", "log", tmp_path / "log.csv"],
        env=os.environ | {"PYTHONIOENCODING": encoding},
    )
    assert printed in output
    assert b"Long blues" in output


def test_a_column_is_named_by_a_flag(run, tmp_path):
    (tmp_path / "log.csv").write_text("Date,Quem foi,Routine,Zz\n3 Feb 2025,Ann,Long blues,4/10\n")
    done = run("log", "log.csv", "--column", "player=Quem foi", "--column", "score=Zz")
    assert "\nAnn\n" in done.output
    assert "player=Socio" in run("log", "log.csv", "--column", "Zz").output


def test_report_says_which_balls_it_eased_and_finds_a_code_in_a_message(run, tmp_path, black):
    (tmp_path / "p.csv").write_text("ball,x (mm),y (mm)\nwhite,25,3000\nblack,889,3245\n")
    assert "p.csv: Eased the white into place" in run("report", "p.csv").output
    assert "window" in run("report", f"Try this one. {black.code}.").output


def test_an_upgrade_refreshes_untouched_notebooks_and_keeps_changed_ones(tmp_path, monkeypatch):
    source, folder = tmp_path / "new.ipynb", tmp_path / "mine"
    monkeypatch.setattr(notebooks, "_originals", lambda: {"a.ipynb": source, "b.ipynb": source})
    source.write_text('{"cells": [], "metadata": {"title": "first"}}')
    notebooks.copy_notebooks(folder)
    (folder / "a.ipynb").write_text("my work")
    source.write_text('{"cells": [], "metadata": {"title": "second"}}')
    for _ in range(2):
        assert notebooks.copy_notebooks(folder) == [folder / "a.ipynb"]
    assert (folder / "a.ipynb").read_text() == "my work"
    assert json.loads((folder / "b.ipynb").read_text()) == json.loads(source.read_text())


def test_a_renamed_notebook_goes_only_if_it_is_untouched(tmp_path, monkeypatch):
    source, folder = tmp_path / "new.ipynb", tmp_path / "mine"
    source.write_text('{"cells": [], "metadata": {}}')
    monkeypatch.setattr(notebooks, "_originals", lambda: {"a.ipynb": source, "b.ipynb": source})
    notebooks.copy_notebooks(folder)
    (folder / "a.ipynb").write_text("my work")
    (folder / "my copy.ipynb").write_bytes((folder / "b.ipynb").read_bytes())
    monkeypatch.setattr(notebooks, "_originals", lambda: {"c.ipynb": source})
    notebooks.copy_notebooks(folder)
    assert {path.name for path in folder.glob("*.ipynb")} == {"a.ipynb", "c.ipynb", "my copy.ipynb"}
    assert (folder / "a.ipynb").read_text() == "my work"


@pytest.mark.slow
def test_from_a_log_to_a_drill_and_back(run, tmp_path):
    sample = bundled("data") / "logs/made-up-log.csv"
    done = run("log", sample, "--save-player", "pupil.toml", "-o", "progress.png")
    assert "looks like 12/20" in done.output
    assert "Work next on" in done.output
    done = run("drills", "pink", "--player", "pupil.toml", "--count", 2)
    name = done.output.partition(":")[0]
    assert next(tmp_path.glob("pink-drill-*.pdf")).read_bytes().startswith(b"%PDF")
    (tmp_path / "log.csv").write_text(f"Date,Routine,Score\n3 Feb 2025,{name},6\n")
    said = run("log", "log.csv").output
    assert name in said
    assert "Potting the pink: 6/10" in said
    assert "the log itself" in run("log", "log.csv", "--save-player", "log.csv").output


def test_a_routine_sheet_and_a_blank_log(run, tmp_path):
    run("drills", "--routine", "line up", "--paper", "letter")
    assert (tmp_path / "line-up.pdf").exists()
    run("log", "new.xlsx", "--blank")
    assert "No scores yet" in run("log", "new.xlsx").output


def test_a_picture_whose_name_is_like_a_code_is_a_picture(run, tmp_path):
    (tmp_path / "POS1-final.JPG").write_bytes((bundled("data") / "pictures/frame.jpg").read_bytes())
    assert "7 reds" in run("report", "POS1-final.JPG").output


def test_printing_a_drill_again_says_what_was_not_used_or_written(run, tmp_path):
    run("drills", "pink", "--count", 1)
    said = run("drills", next(tmp_path.glob("*.toml")), "--count", 3, "--player", "pro").output
    assert "already made: --player, --count." in said
    assert "was there already" in said
