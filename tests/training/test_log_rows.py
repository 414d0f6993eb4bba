"""Every row is a score under the right name, or is reported."""

import pytest
from training.test_log import played, read, scores, skipped

LIST = "Date,Player,Routine,Score\n13/02/2025,Ann,Long blues,4/10\n"
ANN = ("Ann", "Long blues", 4, 10)


def said_of(log, line):
    return " ".join(problem.message for problem in log.problems if line in problem.lines)


@pytest.mark.parametrize("name", ["Max", "Min", "Best", "Sum", "Melhor", "#7", "Max Power"])
def test_a_player_may_have_the_name_of_a_summary(name):
    log = read(f"{LIST},{name},Long blues,9/10\n,,Round the black,8/10")
    assert played(log) == [ANN, (name, "Long blues", 9, 10), (name, "Round the black", 8, 10)]


@pytest.mark.parametrize(
    "text",
    [
        f"{LIST},Max,,9/10",
        "Player,Date,Routine,Score\nAnn,13/2/25,Long blues,4\nMax,,Long blues,9",
        "Player,Routine,13/2/25\nAnn,Long blues,4\nMax,Long blues,9\nAverage,,6.5",
        "Date,Name,Long blues\n13/2/25,Ann,4\n,Max,9\n,Best,9",
        "Date,Routine,Ann,Max,Total\n13/2/25,Long blues,4/10,9/10,13/20",
    ],
)
def test_max_is_a_player_in_any_layout(text):
    assert played(read(text)) == [ANN, ("Max", "Long blues", 9, 10)]


@pytest.mark.parametrize("name", ["Highest break", "Maior tacada", "Total clearance", "#1 drill"])
def test_a_routine_may_have_the_name_of_a_summary(name):
    assert played(read(f"{LIST},,{name},45")) == [ANN, ("Ann", name, 45, 0)]
    for grid in (f"Routine,13/2/25\nColours,4\n{name},45", f"Date,Colours,{name}\n13/2/25,4,45"):
        assert played(read(grid))[1:] == [("", name, 45, 0)]


@pytest.mark.parametrize("number", ["#1", "# 1", "1"])
def test_numbered_rows(number):
    log = read(f"#,Date,Routine,Score\n{number},13/2/25,colours,4\n#2,,colours,5\nTotal,,,9")
    assert [row[2] for row in scores(log)] == [4, 5]


@pytest.mark.parametrize(
    "row",
    [
        "Best,,Long blues,6",
        "Max,,,6",
        "Weekly total,,,10",
        ",Average,,5",
        ",,Média,5",
        ",,Melhor,6",
        ",,Best score,6",
        "14/02/2025,,Total,10",
        ",,Long blues average,5",
        ",,,12",
        "# a new tip",
        "#14/02/2025,Ann,Long blues,9",
    ],
)
def test_a_summary_is_reported_and_not_counted(row):
    log = read(f"Date,Player,Routine,Score\n13/2/25,Ann,Long blues,4\n,Ann,,8\n{row}")
    assert played(log) == [ANN, ("Ann", "Long blues", 8, 10)]
    assert "not counted" in said_of(log, 4)


@pytest.mark.parametrize(
    "text",
    [
        f"{LIST},Bob,,\n,,Long blues,9",
        f"{LIST},Bob,Line up,24,41,8\n,,Long blues,9",
        "Player,Routine,13/2/25\nAnn,Long blues,4\nBob,Colours,\n,Long blues,9",
        "Player: Ann\nDate,Routine,Score\n13/2/25,Long blues,4\nPlayer: Bob\n,Long blues,9",
        "Ann\nDate,Routine,Score\n13/2/25,Long blues,4\n\nBob\nScore,Day,Drill\n9,,Long blues",
        "Routine,13/2/25\nAnn\nLong blues,4\nBob\nLong blues,9",
        "Aluno;Ann\nTreino;13/2/25\nLong blues;4\nAluno;Bob\nLong blues;9",
        "Ann,13/2/25,14/2/25\nLong blues,4,\nBob,13/2/25,14/2/25\nLong blues,,9",
    ],
)
def test_a_name_with_no_score_of_its_own_holds_for_the_rows_below(text):
    assert played(read(text)) == [ANN, ("Bob", "Long blues", 9, 10)]


@pytest.mark.parametrize("corner", ["Routine", ""])
def test_a_second_grid_has_its_own_dates(corner):
    log = read(f"{corner},3/2/25,14/2/25\nColours,4,5\n{corner},3/3/25,14/3/25\nColours,6,7")
    assert [(row[0][5:], row[2]) for row in scores(log)] == [
        *(("02-03", 4), ("02-14", 5)),
        *(("03-03", 6), ("03-14", 7)),
    ]


def test_a_summary_under_player_runs_on_like_a_name():
    log = read(f"{LIST},Average,Long blues,4\n,,Colours,5\n,Bob,Colours,6")
    assert [(row[0], row[2]) for row in played(log)] == [("Ann", 4), ("Bob", 6)]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Routine,Score\n3/2/25,Long blues,2\n,,3\n,,5",
        "Date,Routine,Score,Notes\n3/2/25,Long blues,2\n,colours,3,Date\n,blacks,5,Player",
        "Routine,3/2/25\nAiming\nLong blues,2\nCueing\nColours,3\nBlacks,5",
        ",3/2/25,Best,Average,Notes\nLong blues,2,2,2\nColours,3,3,3\nBlacks,5,5,5",
    ],
)
def test_scores_that_only_look_like_totals_headings_or_pupils(text):
    log = read(text)
    assert (log.entries.score.tolist(), log.players) == ([2, 3, 5], ("",))


def test_rows_that_hold_no_score_are_all_accounted_for():
    log = read(
        "Club log\n1/2/25,colours,3\nDate,Routine,Score,Notes\n13/2/25,colours,4\n"
        ",long blues,-\n,Bob,\n,,,rained off\n"
    )
    assert (len(log.entries), skipped(log)) == (1, [2, 7])
    for line, words in {1: "title", 5: "not played", 6: "names a player"}.items():
        assert words in said_of(log, line)


def test_two_spellings_of_a_player_are_not_joined_in_silence():
    log = read(f"{LIST},ANN,,5\n,Jose\u0301,,6\n,José,,7\n,Jose,,8\n,Ａｎｎ.,,9")
    assert log.players == ("Ann", "José", "Jose")
    assert all("same player" in said_of(log, line) for line in (3, 7))
