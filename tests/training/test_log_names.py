"""Names of routines and balls, in any script."""

import pytest
from training.test_log import played, read, skipped

import snookerlab as sl


def routines(*names):
    log = read("Date;Routine;Score\n" + "".join(f"3/2/25;{name};4\n" for name in names))
    return log.entries.routine.tolist()


@pytest.mark.parametrize(
    "names",
    [
        ("पीली", "पूल"),
        ("สีดำ", "สูดำ"),
        ("பந்து", "பந்தி"),
        ("Level 1.5", "Level 15"),
        ("🔴 pots", "🔵 pots"),
        ("Side +", "Side"),
        ("Line-up", "Line-up B", "L line up"),
    ],
)
def test_different_routines_stay_apart(names):
    assert routines(*names) == list(names)


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("The T Line Up", "T"),
        ("The X Line Up", "X"),
        ("Y line-up drill", "Y"),
        ("Line up T", "T"),
        ("Zig Zag Lineup", "Zig-zag"),
        ("The Line Up", "Line-up"),
        ("preta", "Blacks off the spot"),
        ("Bolas pretas", "Blacks off the spot"),
    ],
)
def test_other_names_for_a_routine(name, meant):
    assert routines(name, f"{name} (6 reds)") == [meant] * 2
    assert sl.Routine.preset(name).name == meant


def test_balls_by_their_names_in_sinuca():
    named = sl.Position({"branca": (0.5, 1), "bola preta": "spot", "Vermelha 2": (1, 2)})
    assert named == sl.Position({"white": (0.5, 1), "black": "spot", "red2": (1, 2)})


def test_a_log_in_portuguese():
    log = read(
        "Data;Exercício;Acertos;Tentativas;Observações\n"
        "segunda-feira, 10 de março de 2025;Azuis longas;4;20;3 à esquerda, 1 à direita\n"
        "idem;Linha;24 e 41;;\n;Cores;faltou;;\nMédia;;4;20;\n;Melhor;4;;",
        "cp1252",
    )
    assert played(log) == [
        ("", "Long blues", 4, 20),
        ("", "Line-up", 24, 0),
        ("", "Line-up", 41, 0),
    ]
    assert log.entries.loc[0, ["left", "right"]].tolist() == [3, 1]
    assert not skipped(log)


@pytest.mark.parametrize(
    ("encoding", "player", "routine"),
    [
        ("cp1251", "Иван", "Long blues"),
        ("cp1251", "Мария Петрова", "Дальние удары"),
        ("gbk", "王伟", "长台练习"),
        ("gbk", "李小明", "Long blues"),
    ],
)
def test_names_in_older_encodings(encoding, player, routine):
    log = read(f"Date,Player,Routine,Score\n13/02/2025,{player},{routine},4/10\n", encoding)
    assert played(log) == [(player, routine, 4, 10)]
