"""What is done with a film once it is read. data/films/line-up.mp4 is drawn by films.py."""

from base64 import b64decode, b64encode

import pytest
from click.testing import CliRunner
from films import LINE_UP, line_up, outcome, short_line_up

import snookerlab as sl
from snookerlab.cli import main
from snookerlab.screens.filming import FilmLabScreen
from snookerlab.screens.lab_state import lab_state_for

pytestmark = pytest.mark.xdist_group("line-up film")


@pytest.fixture
def film():
    return line_up()


def test_the_visit_is_refereed_from_what_was_seen(film):
    assert list(map(outcome, film.strokes)) == list(map(outcome, short_line_up()))
    assert film.problems == ()
    assert list(film.strokes[0].tracks) == ["time", "ball", "x", "y"]
    for rules in ("wpbsa", "club"):
        frame = film.frame(rules, players=("Home", "Away"), scores=(0, 4))
        assert (frame.scores, frame.striker_name, frame.reds) == ((9, 4), "Away", 2)
    club = sl.Table.preset("club").physics.rolling
    assert film.table.physics.rolling == pytest.approx(club, rel=0.05)


def test_a_filmed_frame_is_saved_reopened_and_played_on(film, tmp_path):
    frame = film.corrected(3, first_hit=None).frame()
    frame.save(tmp_path / "frame.toml")
    again = sl.Frame.load(tmp_path / "frame.toml")
    assert again.to_dataframe().equals(frame.to_dataframe())
    assert [each.position for each in again.replay()] == [each.position for each in frame.replay()]
    assert again.replay()[1].position == film.strokes[1].before
    assert again.play(sl.Shot(270, 0.1)).ruling.foul


def test_a_review_judges_each_filmed_stroke(film):
    review = sl.review(film.frame())
    assert [moment.kind for moment in review] == ["pot"] * 4
    assert review.rates.pot_rate.iloc[0] == 0.75


def test_the_pot_that_lost_position_is_shown_beside_the_best(film):
    worst = film.lost_position("league")
    assert worst.start == film.strokes[2].start  # it was overhit
    assert worst.moment.best_result.final["white"][1] > worst.after["white"][1] + 0.3
    with pytest.raises(sl.SnookerError, match="No pot"):
        film.between(film.strokes[-1].start, 99).lost_position()


def test_attempts_are_rows_for_the_log_and_the_fit(film, tmp_path):
    film.attempts("line-up", date="2026-03-02").to_csv(tmp_path / "log.csv", index=False)
    log = sl.read_log(tmp_path / "log.csv")
    assert (log.entries.score.tolist(), len(log.problems)) == ([9], 0)
    assert sl.fit_player(log).standard == sl.fit_player({"line-up": [9]}).standard
    assert "unfinished" in film.between(0, film.strokes[1].start).attempts().notes.item()
    with pytest.raises(sl.SnookerError, match="cannot score"):
        film.attempts("safety to baulk")


def test_a_stroke_is_corrected_in_a_line(film):
    assert film.corrected(3, potted={"pink": "left middle"}).frame().scores == (15, 0)
    assert film.corrected(3, potted={"white": "top left"}).frame().scores == (9, 6)
    assert film.corrected(3, first_hit="red").frame().scores == (9, 7)
    assert len(film.corrected(3, remove=True).strokes) == 3
    assert film.frame().scores == (9, 0)
    with pytest.raises(sl.SnookerError, match="index"):
        film.corrected(4, remove=True)
    with pytest.raises(sl.SnookerError, match="not on the table"):
        film.corrected(0, potted={"red12": "top left"})


def test_the_command_reports_on_a_film(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = CliRunner().invoke(main, ["report", str(LINE_UP), "--table", "club"])
    assert "Four strokes, with three pots. The break is 9." in done.output
    assert "Position was worst after this pot. At 10.7 s" in done.output
    assert [each.name for each in tmp_path.iterdir()] == ["line-up-report.png"]
    assert "takes no --ball" in CliRunner().invoke(main, ["report", "a.mov", "--ball=red"]).output


def ask(screen, command, **arguments):
    screen.handle({"do": command, "with": arguments}, (said := []).append)
    return said[0]["reply"]


def test_the_shot_lab_steps_through_the_strokes(film, tmp_path):
    lab = sl.ShotLab(film, keep=False)
    assert (lab.film, lab.position, lab.shot) == (
        film,
        film.strokes[0].before,
        film.strokes[0].shot,
    )
    ask(lab._screen, "film_stroke", index=1)
    assert (lab.position, lab.result.potted) == (film.strokes[1].before, {"black": "top_right"})
    assert lab._screen.state["settings"]["on"] == "colour"
    saved = ask(lab._screen, "save_film")["download"]["content"]
    (tmp_path / "frame.toml").write_bytes(b64decode(saved))
    assert sl.Frame.load(tmp_path / "frame.toml").scores == (9, 0)
    lab.close()


@pytest.mark.parametrize("ending", ["refused", "stopped", "out of order", "closed"])
def test_a_film_that_is_sent_is_not_kept(black, tmp_path, monkeypatch, ending):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    screen = FilmLabScreen(lab_state_for(black, None, sl.Player.preset("club")))
    part = {"name": "visit.mp4", "size": 8, "content": b64encode(b"half").decode()}
    assert "error" not in ask(screen, "film_part", start=0, **part)
    assert list(tmp_path.iterdir())
    if ending == "refused":
        ask(screen, "film_part", start=4, **part)
        screen.wait()
        assert screen.state["trouble"]["error"].startswith("visit.mp4: this is not a film")
    elif ending == "out of order":
        assert "stopped on its way" in ask(screen, "film_part", start=3, **part)["error"]
    elif ending == "stopped":
        ask(screen, "drop_film")
    else:
        screen.close()
    assert not list(tmp_path.iterdir())
    assert (screen.state["filmProgress"], screen.position) == (None, black)
    screen.close()
