"""Which column is the score, what kind of score it is, and what it may be compared with."""

import numpy as np
import pytest
from training.test_log import read, skipped
from training.test_log_scales import found, marks

import snookerlab as sl


def test_a_count_of_pots_beside_a_break_is_not_the_break():
    log = read("Date,Routine,Score,Potted,Missed\n2026-12-01,Line-up,40,10,1")
    assert found(log) == [(40, 0, "break")]
    assert "the count of pots beside it is not used" in repr(log.problems)


@pytest.mark.parametrize(
    ("heading", "routine", "cells", "meant"),
    [
        ("Potted,Attempted,Score", "T", "2,3,8", (8, 0, "break")),
        ("Pots,Break", "Line-up", "10,40", (40, 0, "break")),
        ("Balls potted,Highest break,Misses", "Line-up", "10,40,1", (40, 0, "break")),
        ("Score,Potted,Missed,Max score", "Line-up", "40,10,1,147", (40, 147, "break")),
        ("Acertos,Erros,Pontuação", "Linha", "10,1,40", (40, 0, "break")),
        ("Score,Made,Attempts", "Safety", "18,7,10", (18, 0, "points")),
        ("Score,Potted,Missed", "Progressive pot", "6,7,3", (6, 0, "level")),
        ("Score 1,Potted 1,Score 2,Potted 2", "Line-up", "40,10,,", (40, 0, "break")),
        ("Pots,Points", "Long blues", "4,20", (4, 10, "made")),
        ("Potted,Confidence score", "Doubles", "4/10,7", (4, 10, "made")),
        ("Score,Potted", "Colours", "3,42", (3, 10, "made")),
        # With no score, a count stays a count.
        ("Score,Potted,Missed", "Line-up", ",10,1", (10, 11, "made")),
        ("Potted,Missed", "Line-up", "10,1", (10, 11, "made")),
        ("Potted,Attempted", "Line-up", "30,35", (30, 35, "made")),
        ("Potted,Balls", "Line-up", "10,15", (10, 15, "made")),
        ("Attempts,Missed", "Line-up", "30,1", (29, 30, "made")),
    ],
)
def test_the_routine_chooses_between_a_score_and_a_count(heading, routine, cells, meant):
    assert found(marks(routine, cells, heading=heading)) == [meant]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Routine,Score,Potted,Missed\n3/2/25,Line-up,40,10,1\n,Long blues,20,4,16",
        "Routine,3/2/25,,\n,Potted,Missed,Score\nLine-up,10,1,40\nLong blues,4,16,20",
    ],
    ids=["list", "grid"],
)
def test_each_row_chooses_for_itself(text):
    assert found(read(text)) == [(40, 0, "break"), (4, 20, "made")]


def test_a_count_does_not_stand_in_for_an_empty_break():
    log = marks("Line-up", "40,10", ",7", heading="Score,Potted")
    assert (found(log), skipped(log)) == ([(40, 0, "break")], [3])


def test_breaks_under_a_heading_for_pots_are_reported():
    log = marks("Line-up", 24, heading="Potted")
    assert found(log) == [(24, 0, "break")]
    assert "the heading suggests pots" in repr(log.problems)


def test_ten_out_of_ten_is_not_ten_points():
    log = read("Date,Routine,Score\n3/2/25,Safety to baulk,10/10\n3/2/25,Long blues,2/10")
    assert found(log) == [(10, 10, "made"), (2, 10, "made")]
    assert "Safety to baulk out of 10 is read as a share" in repr(log.problems)
    for player in (None, "beginner", "pro"):
        assert log.progress(player=player).work_on == "Long blues"


@pytest.mark.parametrize(
    ("routine", "cell"),
    [("Safety", "8/10"), ("Safety", "20/60"), ("Escapes", "4/5"), ("Progressive pot", "6/20")],
)
def test_out_of_another_total_the_pass_mark_is_a_share_too(routine, cell):
    own, (score, total) = sl.Routine.preset(routine), map(int, cell.split("/"))
    [row] = marks(routine, cell).progress().to_dataframe().itertuples()
    assert (row.lately, row.pass_mark) == (score / total, own.pass_mark / own.out_of)


def test_two_scales_are_never_on_one_line():
    rows = marks("Safety", "20/30", 22, "7/10").progress().to_dataframe()
    assert rows[["kind", "attempts", "best"]].to_numpy().tolist() == [
        ["points", 2, 22],
        ["made", 10, 0.7],
    ]


def test_a_bare_score_follows_the_other_total():
    assert found(marks("Safety", "9/10", 8)) == [(9, 10, "made"), (8, 10, "made")]


@pytest.mark.parametrize(
    ("routine", "cell", "kind"),
    [
        ("Line-up", "40/147", "break"),
        ("Line-up (6 reds)", "40/75", "break"),
        ("Line-up", "25/30", "made"),
        ("Round the houses", "74/147", "break"),
        ("Round the houses", "74/100", "made"),
    ],
)
def test_a_break_is_out_of_a_maximum_break(routine, cell, kind):
    assert marks(routine, cell).entries.kind.tolist() == [kind]


@pytest.mark.parametrize(
    ("routine", "cell"), [("Line-up", "3/10"), ("Safety", 45), ("Round the houses", "74/147")]
)
def test_a_pass_mark_is_not_applied_to_scores_that_it_does_not_suit(routine, cell):
    progress = marks(routine, cell).progress()
    assert np.isnan(progress.to_dataframe().pass_mark[0])
    assert progress.work_on is None


@pytest.mark.parametrize("cell", ["10/10", "30"])
def test_full_marks_are_never_the_weakness(cell):
    log = read(f"Date,Routine,Score\n3/2/25,Safety,{cell}\n3/2/25,Long blues,9/10")
    assert log.progress(player="club").work_on == "Long blues"
    alone = marks("Safety", cell).progress()
    assert alone.work_on is None
    assert "full marks" in alone.reason
