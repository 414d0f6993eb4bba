"""A file is replaced only by one of its own kind, and never by the command that reads it."""

import itertools
from pathlib import Path

import pytest
from click.testing import CliRunner

import snookerlab as sl
from snookerlab.cli import main
from snookerlab.common.bundled import bundled

SAMPLES = Path(__file__).parents[1] / "formats" / "1"
KINDS = [
    sl.Table,
    sl.Position,
    sl.Shot,
    sl.Player,
    sl.Routine,
    sl.Drill,
    sl.Frame,
    sl.Match,
    sl.Game,
]
LOG = "Date,Routine,Score\n3 Feb 2025,Long blues,4/10\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("log.csv").write_text(LOG)
    return lambda line: CliRunner().invoke(main, line.split(), catch_exceptions=False)


def files_here():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_each_kind_replaces_its_own_and_no_other(tmp_path):
    names = [kind.__name__.lower() for kind in KINDS]
    values = {n: kind.load(SAMPLES / f"{n}.toml") for n, kind in zip(names, KINDS, strict=True)}
    for old, new in itertools.product(names, repeat=2):
        path, before = tmp_path / "mine.toml", (SAMPLES / f"{old}.toml").read_bytes() + b"# mine"
        path.write_bytes(before)
        if old == new:
            values[new].save(path)
        else:
            with pytest.raises(sl.SnookerError, match=f"it holds a {old}, not a {new}"):
                values[new].save(path)
        assert (path.read_bytes() == before) == (old != new)


@pytest.mark.parametrize(
    "content",
    [
        b'format = 1\npreset = "match"\ncorner = { width = "3.5 in" }',
        'format = 1\r\nkind = "Table"\r\nlength = '.encode("utf-16"),
        LOG.encode(),
        b"[project]\nname = 'mine'",
        b"PK\3\4\0\0",
    ],
    ids=["table by hand", "damaged table", "log", "other TOML", "workbook"],
)
def test_a_file_that_snookerlab_did_not_save_is_kept_too(tmp_path, content):
    (tmp_path / "mine").write_bytes(content)
    with pytest.raises(sl.SnookerError, match="not a player"):
        sl.Player().save(tmp_path / "mine")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [content]


@pytest.mark.parametrize(
    "text", ["", 'format = 1\npreset = "tight"', 'format = 1\nkind = "table"\nlength = ']
)
def test_an_empty_file_or_a_table_by_hand_or_damaged_gives_way_to_a_table(tmp_path, text):
    (tmp_path / "mine.toml").write_text(text)
    sl.Table().save(tmp_path / "mine.toml")
    assert sl.Table.load(tmp_path / "mine.toml") == sl.Table()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("log log.csv --table mine.toml --save-player mine.toml", "is the table itself"),
        ("log log.csv -o new.png --save-player mine.toml", "it holds a table, not a player"),
        ("log log.csv --save-player ./log.csv", "is the log itself"),
        ("log log.csv -o both.png --save-player both.png", "already named for the picture"),
        ("log log.csv -o photo.png", "not a picture or sheet that snookerlab drew"),
        ("report balls.csv --table table.svg -o table.svg", "is the table itself"),
        ("drills --routine t -o photo.png", "not a picture or sheet that snookerlab drew"),
        ("plan club -o plans", "not a picture or sheet that snookerlab drew"),
    ],
)
def test_a_command_that_would_destroy_a_file_writes_nothing(run, line, cause):
    for name in ("mine.toml", "table.svg"):
        sl.Table.preset("tight").save(name)
    Path("balls.csv").write_text("ball,x,y\nwhite,0.54,3.02\nblack,spot,")
    Path("photo.png").write_bytes((bundled("data") / "pictures/frame.jpg").read_bytes())
    Path("plans/club").mkdir(parents=True)
    Path("plans/club/plan.pdf").write_bytes(b"%PDF-1.4 my own notes")
    before, done = files_here(), run(line)
    assert (done.exit_code, files_here()) == (1, before)
    assert cause in done.output


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("log log.csv --save-player pupil.toml", "pupil.toml"),
        ("log log.csv -o progress.svg", "progress.svg"),
        ("drills --routine t", "t.pdf"),
        ("drills --routine t -o t.png", "t.png"),
        ("drills pink --count 1 -o pink.pdf", "pink.pdf"),
        ("report balls.csv", "balls-report.png"),
    ],
)
def test_a_command_says_when_it_replaces_its_own_output(run, line, name):
    Path("balls.csv").write_text("ball,x,y\nwhite,0.54,3.02\nblack,spot,")
    first, second = run(line).output, run(line).output
    assert f"Wrote {name}" in first
    assert "Replaced" not in first
    assert f"Replaced {name}" in second
