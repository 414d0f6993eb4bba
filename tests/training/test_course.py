"""Assess, plan and measure, as a coach would: through the files that are handed over."""

from datetime import date, timedelta

import numpy as np
import openpyxl
import pytest
from click.testing import CliRunner
from covered import words_over_balls
from made_up_pupil import MadeUpPupil
from pypdf import PdfReader
from training.test_lessons import LOG, text_of
from training.test_log import HEADING, read

import snookerlab as sl
from snookerlab.cli import main
from snookerlab.plot.plans import plan_pages

# These share their drills, which are kept once made.
pytestmark = pytest.mark.xdist_group("course")


def fill_in(folder, rows):
    """Type (date, name, score, out of, left, right) into the rows that the log has ready."""
    book = openpyxl.load_workbook(folder / "log.xlsx")
    blanks = list(book.active.iter_rows(min_row=2))
    assert [cells[1].value for cells in blanks] == [row[1] for row in rows]
    for cells, (day, _, score, _, left, right) in zip(blanks, rows, strict=True):
        for column, value in ((0, f"{day:%d/%m/%Y}"), (2, score), (4, left), (5, right)):
            cells[column].value = str(value)
    book.save(folder / "log.xlsx")
    log = sl.read_log(folder / "log.xlsx")
    assert "Every row was understood" in log.words
    assert not [problem for problem in log.problems if "not a known routine" in problem.message]
    return log


@pytest.mark.slow
def test_a_left_hander_with_a_bias_is_assessed_planned_for_and_seen_to_improve(tmp_path):
    said = CliRunner().invoke(main, ["assess", "--left-handed", "-o", str(tmp_path / "first")])
    assert "7 tests in about 45 minutes" in said.output
    lesson = sl.assessment(minutes=45, left_handed=True)
    first = fill_in(tmp_path / "first", MadeUpPupil(1.5, weakness="a bias").plays(lesson, [0]))
    fit = sl.fit_player(first)
    assert first.left_handed
    assert fit.player.left_handed
    assert fit.aim_bias.low > 0
    assert fit.side_bias.low < 0 < fit.side_bias.high

    plan = sl.practice_plan(first, weeks=4, minutes=60)
    assert "(left-handed)" in plan.words
    assert "The misses lean to one side" in plan.words
    assert "The aim seems to drift to the left" in plan.words
    assert f"after about {plan.weeks_to_tell} weeks" in plan.words
    rows = plan.to_dataframe()
    assert rows.groupby("week").minutes.sum().tolist() == [60] * 4
    assert set(rows.groupby("week").name.first()) == {"Up and down the spots"}
    assert rows[rows.role == "test"].name.value_counts().tolist() == [4] * 4
    assert rows.name.value_counts()[["Line-up", "Long blues"]].tolist() == [4, 4]
    chances = rows[rows.role == "work"].groupby("week").chance.mean()
    assert chances[1] > chances[4] + 0.08
    assert not any(task.then for drill in plan.drills for task in drill.tasks)

    plan.save(tmp_path / "month")
    assert len(PdfReader(tmp_path / "month/plan.pdf").pages) == 6
    assert [words_over_balls(page)[0] for page in plan_pages(plan)[:3]] == [[]] * 3
    scores = []
    for row in rows.itertuples():
        share = 0.6 + 0.07 * (row.week - 1)
        score = round(40 * share) if row.name == "Line-up" else round(share * row.out_of)
        scores.append((date(2026, 1, 6) + timedelta(7 * row.week), row.name, score, "", "", ""))
    month = fill_in(tmp_path / "month", scores)
    assert len(month.entries) == len(first.entries) + len(rows)
    assert month.left_handed
    progress = month.progress()
    assert progress.trend == "improving"
    assert "too few" not in progress.words
    assert progress.change.low > 0
    assert list(progress.areas) == ["potting", "position", "safety"]

    after = sl.practice_plan(month, weeks=1, minutes=30)
    assert "this plan moves on" in after.words
    work = after.to_dataframe().query("role == 'work'")
    assert set(work.name).isdisjoint(rows.name)
    assert after.weeks[0][-1].focus not in [drill.focus for drill in plan.drills]
    assert after.weeks[0][4].chance_for("club") < plan.weeks[0][4].chance_for("club")


@pytest.mark.slow
def test_each_pupil_gets_a_plan_for_their_weakness_whose_blank_log_reads_back(tmp_path):
    (tmp_path / "log.csv").write_text(LOG)
    command = [
        "plan",
        str(tmp_path / "log.csv"),
        "--weeks",
        "1",
        "--minutes",
        "20",
        "-o",
        str(tmp_path),
    ]
    said = CliRunner().invoke(main, command, catch_exceptions=False).output
    assert "for Potter, with most time on safety" in said
    assert "for Tactician, with most time on potting" in said
    pages, folder = text_of(tmp_path / "potter/plan.pdf"), tmp_path / "potter"
    drills = [sl.Drill.load(path) for path in folder.glob("*.toml")]
    assert len(drills) == 4
    assert all(drill.name in pages[-1] and drill.title in pages[-1] for drill in drills)
    assert all(f"{letter}1. " in " ".join(pages[1:]) for letter in "ABCD")
    assert "dotted" in pages[0]
    assert not any("{" in page for page in pages)
    carried = sl.read_log(folder / "log.xlsx")
    assert "Every row was understood" in carried.words
    same = ["date", "routine", "score", "out_of", "kind", "player"]
    assert carried.entries[same].equals(
        sl.read_log(tmp_path / "log.csv").of("Potter").entries[same]
    )
    assert "may hold scores" in CliRunner().invoke(main, command).output


def test_a_longer_visit_is_filled_and_shows_a_change_sooner():
    plans = [sl.practice_plan(weeks=1, minutes=15, visits=visits) for visits in (1, 6)]
    assert plans[0].to_dataframe().minutes.sum() == 15
    assert plans[0].weeks_to_tell > 1.5 * plans[1].weeks_to_tell


def scores_at(standards, rng, safety=0.0):
    """A row a day of three routines, each scored as its usual scores say for that standard."""
    rows = []
    for day, standard in enumerate(standards):
        for name, lag in (("round the black", 0), ("long blues", 0), ("safety to baulk", safety)):
            routine = sl.Routine.preset(name)
            share = np.interp(standard - lag, range(5), routine.usual_scores) / routine.out_of
            when = date(2026, 1, 1) + timedelta(2 * day)
            rows += [f"{when},{name},{rng.binomial(routine.out_of, share)}\n" for _ in range(4)]
    return read(HEADING + "".join(rows)).progress()


def test_the_pooled_standard_follows_the_truth_and_luck_is_seldom_called_a_rise():
    rng = np.random.default_rng(0)
    flat = [scores_at(np.full(12, 1.5), rng) for _ in range(20)]
    assert sum(each.trend == "improving" for each in flat) <= 4
    assert sum(each.standard.low < 1.5 < each.standard.high for each in flat) >= 17
    # A weakness that is only 90% likely is hedged as "the likeliest", and luck gives more of those.
    assert sum("The weakness" not in each.words for each in flat) >= 18
    assert [each.weakness for each in flat].count(None) >= 14
    rising = scores_at(np.linspace(1, 2.5, 12), rng)
    assert rising.trend == "improving"
    assert rising.over_time.standard.to_numpy() == pytest.approx(np.linspace(1, 2.5, 12), abs=0.4)
    assert scores_at(np.linspace(2.5, 1, 12), rng).trend == "slipping"
    assert scores_at(np.full(12, 2.5), rng, safety=2).weakness == "safety"


def test_routines_of_ones_own_show_a_rise_but_no_standard():
    rows = [f"{day}/3/25,my {name},{5 + day}/20\n" for day in range(1, 13) for name in "ab"]
    progress = read(HEADING + "".join(rows)).progress()
    assert (progress.trend, progress.standard, progress.areas) == ("improving", None, {})
    assert progress._repr_mimebundle_()["image/png"]


@pytest.mark.parametrize(
    ("text", "left_handers"),
    [
        ("Date,Routine,Score,Notes\n3/2/25,long blues,4/10,She is Left-handed", [""]),
        ("Left-handed pupil\nDate,Routine,Score\n3/2/25,long blues,4/10", [""]),
        ("Data;Treino;Acertos;Obs\n3/2/25;azul longa;4/10;canhota", [""]),
        ("Date,Player,Hand,Routine,Score\n3/2/25,A,L,blacks,4\n3/2/25,B,right,blacks,4", ["A"]),
        ("Date,Player,Left-handed,Routine,Score\n3/2/25,A,no,blacks,4\n,B,yes,blacks,4", ["B"]),
        ("Date,Player,Routine,Score,Notes\n3/2/25,A,blacks,4,\n,B,blacks,4,left hander", ["B"]),
        ("Date,Routine,Score\n3/2/25,long blues (left-handed),4/10", []),
        ("Date,Routine,Score,Notes\n3/2/25,long blues,4/10,missed the left-hand pocket", []),
    ],
)
def test_a_log_says_who_is_left_handed(text, left_handers):
    log = read(text)
    assert [name for name in log.players if log.of(name).left_handed] == left_handers


def test_misses_counted_up_and_down_the_spots_show_unintended_side():
    heading = "Date,Routine,Score,Out of,Left,Right\n3/2/25,long blues,4,40,6,30\n"
    crooked = sl.fit_player(read(f"{heading},spots,6,30,1,23"))
    assert crooked.side_bias.low > 0
    assert "right of centre" in crooked.words
    straight = sl.fit_player(read(f"{heading},spots,22,30,4,4"))
    assert straight.side_bias.low < 0 < straight.side_bias.high
    assert straight.aim_bias.low > 0
