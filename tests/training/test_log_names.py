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


def test_an_apps_name_for_the_line_up():
    log = read(
        "date,routine,score,max_score\n"
        "2025-02-03,The Snooker Line Up,74,147\n2025-02-03,Long blues,2,10"
    )
    assert log.entries.loc[0, ["routine", "score", "kind", "variation"]].tolist() == [
        *("Line-up", 74, "break", "")
    ]
    assert log.progress().work_on == "Long blues"


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("The Snooker Line Up", "Line-up"),
        ("SnookerLineUpDrill", "Line-up"),
        ("lineupdrill", "Line-up"),
        ("3 reds & colours", "Three reds and colours"),
        ("Classic lineup routine", "Line-up"),
        ("The Snooker T Lineup", "T"),
        ("Blues, long", "Long blues"),
        ("Practice: straight long reds", "Long straight reds"),
        ("Clearance of the colours", "Colours clearance"),
        ("Baulk safety shots", "Safety to baulk"),
        ("Snookers practice", "Snooker escapes"),
    ],
)
def test_a_name_is_known_by_its_words(name, meant):
    assert routines(name, f"{name} (6 reds)") == [meant] * 2
    assert sl.Routine.preset(name).name == meant


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("Mini line-up", ("Line-up", "mini")),
        ("Ronnie's lineup (6 reds)", ("Line-up", "ronnie, 6 reds")),
        ("Round the black challenge", ("Round the black", "challenge")),
        ("The Snooker Line Upp", ("Line-up", "")),
    ],
)
def test_other_words_in_a_name_are_a_variation(name, meant):
    log = read(f"Date;Routine;Score\n3/2/25;{name};4")
    assert tuple(log.entries.loc[0, ["routine", "variation"]]) == meant
    assert f"is taken to be {meant[0]}" in repr(log.problems)


@pytest.mark.parametrize(
    "name",
    [
        "Cross double",
        "Black to pink to blue",
        "6 reds and colours",
        "Line-up 2",
        "Laying snookers",
        "Snooker practice",
    ],
)
def test_a_word_in_common_does_not_make_a_routine(name):
    assert routines(name) == [name]


@pytest.mark.parametrize(
    ("name", "fits"),
    [
        ("Line up and long blues", "Line-up or Long blues"),
        ("Long reds and blues", "Long blues or Long straight reds"),
        ("Safety escapes", "Safety to baulk or Snooker escapes"),
        ("long pots", "Long blues or Long pinks"),
    ],
)
def test_a_name_that_fits_two_routines_is_reported_and_filed_under_neither(name, fits):
    own = sl.Routine(name="Long pinks", aliases=("long pots",))
    log = read(f"Date;Routine;Score\n3/2/25;{name};4/10", routines=[own])
    assert played(log) == [("", name, 4, 10)]
    assert f"could be {fits}" in repr(log.problems)


def test_a_routines_own_name_comes_before_anothers_alias():
    log = read("Date;Routine;Score\n3/2/25;safety;4/10", routines=[sl.Routine(name="Safety")])
    assert played(log) == [("", "Safety", 4, 10)]
