"""Break drills, handouts and the sheets' QR codes."""

import numpy as np
import pytest
import zxingcpp
from PIL import Image
from pypdf import PdfReader

import snookerlab as sl
from snookerlab.training.drills.recommended import focus_of

LOG = """Date,Player,Routine,Score,Out of
03/02/25,Potter,round the black,30,40
03/02/25,Potter,snooker escapes,2,20
03/02/25,Tactician,round the black,6,40
03/02/25,Tactician,snooker escapes,19,20
"""


def text_of(path):
    return [page.extract_text() for page in PdfReader(path).pages]


@pytest.mark.slow
def test_a_break_drill_scores_what_it_says_when_played_stroke_by_stroke(tmp_path):
    drill = sl.generate_drill("break building", player="league", count=2)
    assert all(task.then for task in drill.tasks)
    scores = sl.practise(drill, sl.Computer("hard", player="league"), attempts=20).score
    assert scores.mean() / drill.out_of == pytest.approx(drill.chance, abs=0.1)
    assert drill.chance == pytest.approx(0.6, abs=0.08)
    drill.save(tmp_path / "drill.toml")
    assert sl.Drill.load(tmp_path / "drill.toml") == drill == sl.Drill.from_code(drill.code)


def test_whatever_the_log_recommends_makes_a_drill(tmp_path):
    assert all(focus_of(name) for name in sl.routines())
    assert focus_of("Line-up (10 reds)") == "break"
    assert focus_of("Screw drill 8XQ2") == "screw"
    (tmp_path / "log.csv").write_text(LOG)
    progress = sl.read_log(tmp_path / "log.csv").of("Tactician").progress(player="club")
    assert sl.generate_drill(progress.work_on, count=1) == sl.generate_drill(progress, count=1)


def test_the_qr_code_rebuilds_the_drill_from_a_picture_of_the_sheet(tmp_path):
    drill = sl.generate_drill("black")
    drill.sheet(tmp_path / "sheet.png")
    with Image.open(tmp_path / "sheet.png") as sheet:
        (found,) = zxingcpp.read_barcodes(
            sheet.resize(np.multiply(sheet.size, 0.8).astype(int).tolist())
        )
    assert sl.Drill.from_code(found.text) == drill


def test_a_handout_keeps_every_word_and_picture_in_order(black, tmp_path):
    many = " ".join(f"word{n}" for n in range(1200))
    items = [
        "# $First$ <b>",
        sl.pot_map(black),
        many,
        black.to_dataframe(),
        sl.Routine.preset("T"),
        "Last.",
    ]
    sl.handout(items, tmp_path / "lesson.pdf", title="The black", paper="letter")
    text = " ".join(text_of(tmp_path / "lesson.pdf"))
    places = [
        text.index(part) for part in ("The black", "$First$ <b>", "word1199", "Pass mark", "Last.")
    ]
    assert places == sorted(places)
    assert set(many.split()) <= set(text.split())
    assert "Nothing drops below" in text


@pytest.mark.parametrize(
    ("items", "name"), [([3], "a.pdf"), ([], "a.pdf"), (["x"], "a.png"), (["x"] * 101, "a.pdf")]
)
def test_a_bad_handout_is_refused_and_writes_nothing(items, name, tmp_path):
    with pytest.raises(sl.SnookerError):
        sl.handout(items, tmp_path / name)
    assert not list(tmp_path.iterdir())
