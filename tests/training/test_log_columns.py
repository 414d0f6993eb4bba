"""Headings are known by their words, and a column that is not used is reported."""

import pytest
from training.test_log import played, read, scores, skipped

import snookerlab as sl

PUPILS = "Data;{};Exercício;Resultado\n13/02/2025;Ana;Long blues;4\n13/02/2025;Rui;Long blues;9"
BOTH = [("Ana", "Long blues", 4, 10), ("Rui", "Long blues", 9, 10)]


@pytest.mark.parametrize(
    "heading",
    ["Nome", "Member", "Nome do aluno", "Pupil's name", "playername", "user_id", "JOGADORA"],
)
def test_a_column_of_names(heading):
    assert played(read(PUPILS.format(heading))) == BOTH


def test_names_are_preferred_to_codes_and_surnames_keep_players_apart():
    log = read(
        "playerId,Coach name,First name,Last name,Date,drillId,drillName,Score\n"
        "1,Pat,Ann,Lee,13/2/25,7,X,4\n2,Pat,Ann,Roy,13/2/25,7,X,5"
    )
    assert [row[:2] for row in played(log)] == [("Ann Lee", "X"), ("Ann Roy", "X")]


@pytest.mark.parametrize(
    "heading",
    [
        "createdAt,routineName,score,attempts",
        "session_date,drill_name,score_value,attempt_count",
        "Date/Time,Exercise,Balls potted,Balls attempted",
        "Date played,Name,Successful attempts,Attempts made",
        "Timestamp,Which routine?,Your score,maxScore",
        "Data,Exercício,Acertos,Tentativas",
        "Dia,Treino,Pontuação,Nº de tentativas",
        "Data do treino,Nome do exercício,Bolas encaçapadas,Total de bolas",
        *(f"Date,Routine,Potted,{t}" for t in ("Attempted", "No. of attempts", "Balls", "# shots")),
    ],
)
def test_headings_by_their_words(heading):
    log = read(f"{heading}\n2025-02-03T19:30:00.000Z,Long blues,4,20")
    assert scores(log) == [("2025-02-03", "Long blues", 4, 20)]
    assert "not used" not in repr(log.problems)


@pytest.mark.parametrize(
    "text",
    [
        "Date,Routine,Potted,Missed\n3/2/25,Long blues,4,16",
        "Data,Treino,Erros,Acertos\n3/2/25,Long blues,16,4",
        "Date,Routine,Attempts,Missed\n3/2/25,Long blues,20,16",
        "Date,Routine,Score (out of 20)\n3/2/25,Long blues,4",
        "Date,Routine,Score %,Shots\n3/2/25,Long blues,20,20",
        "Date,Routine,Score,Potted,Attempted\n3/2/25,Long blues,20,4,20",
        "Day,Month,Year,Routine,Score\n3,2,2025,Long blues,4/20",
        "Dia,Data,Treino,Placar\nsegunda,3/2/25,Long blues,4 em 20",
        "Routine,3/2/25\nLong blues (out of 20),4",
        "Routine,Attempts,3/2/25\nLong blues,20,4",
        "Routine,3/2/25,,4/2/25,\n,Made,Tried,Made,Tried\nLong blues,4,20,,",
        "Date,Long blues /20\n3/2/25,4",
        "Date,Long blues\nOut of,20\n3/2/25,4",
        ",Long blues,\n,Potted,Missed\n3/2/25,4,16",
    ],
)
def test_four_of_twenty_however_it_is_laid_out(text):
    log = read(text)
    assert (scores(log), skipped(log)) == ([("2025-02-03", "Long blues", 4, 20)], [])


@pytest.mark.parametrize(
    ("headings", "cells", "meant"),
    [
        ("Score 1,Score 2,Total", "4,6,10", [(4, 10), (6, 10)]),
        ("1st try,2nd try,3rd try", "4,,6", [(4, 10), (6, 10)]),
        ("Made 1,Tried 1,Made 2,Tried 2", "4,20,6,15", [(4, 20), (6, 15)]),
        ("Shot 1,Shot 2,Shot 3,Shot 4", "1,0,1,1", [(3, 4)]),
        ("Attempt no,Shot,Score", "5,stun,4", [(4, 10)]),
        ("routineId,Score,Score", "12,4,5", [(4, 10)]),
        ("Score,Break", ",7", [(7, 10)]),
        ("Score,Ball,Missed", "4,blue,thick", [(4, 10)]),
    ],
)
def test_several_columns_of_scores(headings, cells, meant):
    log = read(f"Date,Routine,{headings}\n3/2/25,Long blues,{cells}")
    assert [row[2:] for row in scores(log)] == meant


@pytest.mark.parametrize(
    ("text", "column"),
    [
        (PUPILS.format("Socio"), "'Socio'"),
        (PUPILS.format(""), "column 2"),
        (PUPILS.format("Resultado anterior"), "'Resultado anterior'"),
        ("Socio,Routine,3/2/25,4/2/25\nAna,Long blues,4,9", "'Socio'"),
        ("Routine,Pass mark,3/2/25,4/2/25\nLong blues,5,4,9", "'Pass mark'"),
        ("Date,Socio,Long blues\n3/2/25,Ana,4\n3/2/25,Rui,9", "'Socio'"),
    ],
)
def test_a_column_that_is_not_used_is_reported(text, column):
    log = read(text)
    assert log.entries.score.tolist() == [4, 9]
    assert f"{column} is not used" in repr(log.problems)
    assert column in log.words


@pytest.mark.parametrize(
    "columns", [{"player": "Socio"}, {"Socio": "player"}, {"Player": " sócio"}]
)
def test_columns_names_any_other_heading(columns):
    assert played(read(PUPILS.format("Socio"), columns=columns)) == BOTH
    for grid in (
        "Socio,Routine,3/2/25\nAna,Long blues,4\nRui,Long blues,9",
        "Date,Socio,Long blues\n3/2/25,Ana,4\n3/2/25,Rui,9",
    ):
        assert played(read(grid, columns=columns)) == BOTH


def test_columns_overrules_the_vocabulary_in_any_script():
    named = {
        "date": "日期",
        "routine": "练习",
        "score": "得分",
        "out of": "次数",
        "Table": "player",
    }
    log = read("日期;练习;得分;次数;Table;Score\n2025年2月3日;长台;4;20;伟;99", columns=named)
    assert played(log) == [("伟", "长台", 4, 20)]


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"playr": "Socio"}, "'playr' is not something.*Did you mean 'player'"),
        ({"Socio": "pupil"}, "'pupil' is not something"),
        ({"player": "Aluno"}, "no column is headed 'Aluno'.*'Socio'"),
        ({"player": "Ana"}, "no column is headed 'Ana'"),
        ({"player": "Socio", "notes": "Socio"}, "given twice"),
        ({"player": 2}, "columns takes"),
        ("Socio", "columns takes"),
    ],
)
def test_faulty_columns_are_refused(columns, cause):
    with pytest.raises(sl.SnookerError, match=cause):
        read(PUPILS.format("Socio"), columns=columns)


def test_a_missing_heading_is_named():
    with pytest.raises(sl.SnookerError, match=r"line 1 has no Score.*columns="):
        read("Date;Routine;Wynik;Ile\n3/2/25;colours;4;20")
