"""A scale comes from all of a routine's scores, or not at all."""

import pytest
from training.test_log import read, skipped


def marks(routine, *cells, heading="Score"):
    rows = "".join(f"{day} Feb 2025,{routine},{cell}\n" for day, cell in enumerate(cells, 1))
    return read(f"Date,Routine,{heading}\n{rows}")


def found(log):
    return [(r.score, r.out_of, r.kind) for r in log.entries.fillna(0).itertuples()]


@pytest.mark.parametrize(
    ("routine", "cells"), [("Clearing the colours", (9, 27, 14, 5, 20)), ("long blues", (3, 11))]
)
def test_scores_that_do_not_all_fit_the_usual_scale_are_given_none(routine, cells):
    grid = read(
        f"Routine,{','.join(f'{n + 1} Feb 2025' for n in range(len(cells)))}\n"
        f"{routine},{','.join(map(str, cells))}"
    )
    for log in (marks(routine, *cells), grid):
        assert found(log) == [(cell, 0, "points") for cell in cells]
        assert f"a score of {max(cells)}" in repr(log.problems)
        assert log.progress().work_on is None


def test_a_bare_score_takes_the_total_that_the_others_agree_on():
    assert found(marks("long blues", "4/20", 5, 15, "50%"))[1:] == [
        *((5, 20, "made"), (15, 20, "made"), (10, 20, "made"))
    ]
    assert found(marks("long blues", "4/20", "4/15", 5))[2] == (5, 0, "points")


def test_a_one_among_shares_is_not_one_in_ten():
    assert skipped(marks("long blues", 0.4, 1, 0.7)) == [2, 3, 4]


@pytest.mark.parametrize(
    ("routine", "cells", "meant"),
    [
        ("Line-up", ["42,0"], [(42, 0, "break")]),
        ("Line-up", ["42,3", "2,3", "0,0"], [(42, 0, "break"), (2, 0, "break"), (0, 0, "break")]),
        ("Blacks", ["12,1"], [(12, 0, "run")]),
        ("Safety", ["18,10", "7,10"], [(18, 0, "points"), (7, 0, "points")]),
        ("Long blues", ["7,1", "1,1", "4,1"], [(7, 10, "made"), (1, 10, "made"), (4, 10, "made")]),
        ("Long blues", ["7/20,1"], [(7, 20, "made")]),
    ],
)
def test_attempts_may_count_goes_at_a_routine(routine, cells, meant):
    log = marks(routine, *cells, heading="Score,Attempts")
    assert found(log) == meant
    assert "attempts" in repr(log.problems)


def test_the_balls_in_a_line_up_are_not_its_scale():
    assert found(marks("Line-up", "8,10", heading="Score,Balls")) == [(8, 0, "break")]


def test_one_impossible_count_is_left_out():
    log = marks("long blues", "4,20", "21,20", "0,0", heading="Potted,Attempted")
    assert (found(log), skipped(log)) == ([(4, 20, "made")], [3, 4])


@pytest.mark.parametrize(
    "cell", ["4 em 20", "4 de 20", "4 acertos em 20", "4 out of 20", "4 out 20", "4 of 20 shots"]
)
def test_a_count_in_words(cell):
    log = marks("long blues", cell)
    assert (found(log), log.problems) == ([(4, 20, "made")], ())
