import pytest
from pytest import approx

import snookerlab as sl


@pytest.mark.parametrize("table", ["match", "hall", "10ft", "6ft", "sinuca"])
def test_all_twenty_fit_every_table(table):
    routines = sl.routines(table=table)
    assert len(routines) == 20
    for routine in routines.values():
        assert routine.rules and routine.variations
        assert all(
            "white" in position and position.table.name == table for position in routine.positions
        )


def test_the_line_up_and_the_t_are_as_coaches_lay_them():
    line = sl.Routine.preset("line up").position
    ys = [y for ball, (x, y) in line.items() if ball.startswith("red") and x == 0.889]
    zones = [(3.245, 3.569), (2.677, 3.245), (1.785, 2.676), (0.737, 1.784)]
    assert [sum(low < y < high for y in ys) for low, high in zones] == [2, 5, 6, 2]
    arms = sorted(
        x for x, y in sl.Routine.preset("the T").position.values() if y == approx(2.67675)
    )
    assert arms == approx([0.889 + 0.13 * n for n in range(-5, 6)])


def test_a_routine_made_from_a_position_saves_and_fits_other_tables(black, tmp_path):
    mine = sl.Routine.from_position(black, "My black", rules="Ten tries.", out_of=10)
    mine.save(tmp_path / "mine.toml")
    assert sl.Routine.load(tmp_path / "mine.toml") == mine
    assert mine.position == black
    small = sl.routines(tmp_path, table="6ft")["My black"].position
    assert small["black"] == small.table.spots["black"]
    assert small["white"][0] / 0.864 == approx(black["white"][0] / 1.778, abs=0.01)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('scoring = "vibes"', "Unknown scoring"),
        ('[[rows]]\nfrom = "pink spot"\nreds = 3', "row 1: a row has no 'to'"),
        ('[[marks]]\npot = "half black"', "mark 1: A cut on the black has two sides"),
    ],
)
def test_a_faulty_routine_names_its_file_and_fault(body, message, tmp_path):
    (tmp_path / "r.toml").write_text(f'format = 1\nname = "R"\n{body}')
    with pytest.raises(sl.SnookerError, match=f"r.toml: .*{message}"):
        sl.Routine.load(tmp_path / "r.toml")


def test_a_routine_takes_a_table_by_name():
    assert sl.Routine(name="Mine", table="10ft").table == sl.Table.preset("10ft")


def test_the_librarys_own_marks_are_one_players_scores():
    routines = sl.routines().values()
    assert {routine.standard for routine in routines} == {2}
    pots = [r for r in routines if r.plain_pots and r.scoring == "made"]
    fit = sl.fit_player({r: (3 * r.pass_mark, 3 * r.out_of) for r in pots})
    assert fit.consistent
    assert "look at the" not in fit.words
    assert fit.standard.value == approx(2, abs=0.6)
    line_up = [sl.Routine.preset("line-up").pass_mark] * 30
    assert sl.fit_player({"line-up": line_up}).standard.value == approx(2, abs=0.6)


def test_every_mark_rises_with_the_standard_and_can_be_reached():
    for routine in sl.routines().values():
        marks = [routine.for_player(who).pass_mark for who in ("beginner", "club", "league", "pro")]
        assert marks == sorted(marks)
        assert marks[2] == routine.pass_mark
        assert marks[-1] <= (routine.out_of or 100)
        assert marks[0] < marks[-1]


@pytest.mark.parametrize("player", ["beginner", "pro", sl.Player.of_standard(1.4)])
def test_a_players_mark_is_about_what_they_score(player):
    routine = sl.Routine.preset("round the black").for_player(player)
    scores = sl.practise(routine, sl.Computer(player=player), attempts=30).score
    assert routine.pass_mark == approx(scores.mean(), abs=2.5)


def test_a_mark_says_whom_it_suits_and_a_coachs_own_is_left_alone(black, tmp_path):
    routine = sl.Routine.preset("round the black").for_player("beginner")
    assert routine.words.endswith("out of 20, for a beginner.")
    routine.save(tmp_path / "easy.toml")
    assert sl.Routine.load(tmp_path / "easy.toml") == routine
    mine = sl.Routine.from_position(black, "Mine", out_of=10, pass_mark=7)
    assert mine.for_player("beginner") == mine
    bare = sl.Routine(name="Bare", out_of=10, pass_mark=5, standard=1)
    assert bare.for_player("pro").pass_mark > 5


@pytest.mark.parametrize("name", ["spots", "screw ladder", "progressive", "safety", "escapes"])
def test_a_routine_with_rules_of_its_own_scores_what_its_file_says(name):
    routine = sl.Routine.preset(name)
    scores = sl.practise(routine, sl.Computer(player="league"), attempts=40, seed=1000).score
    assert scores.mean() == approx(routine.usual_scores[2], abs=0.08 * routine.out_of)
    assert scores.between(0, routine.out_of).all()


def test_the_zig_zag_ends_when_a_red_is_potted_out_of_order():
    def the_second_red_first(frame):
        if "red2" in frame.position:
            return sl.aim(frame, "red2", "top right", top=-0.5)
        return sl.Computer("normal", player=sl.Player()).choose(frame)

    balls = sl.Position(
        {"white": (1.3, 3.0), "red1": (0.3, 1.0), "red2": (1.6, 3.35), "black": "spot"}
    )
    anyhow = sl.Routine.from_position(balls, "Mine", scoring="break")
    in_order = sl.Routine.from_position(balls, "Mine", scoring="break", play="reds in order")
    strategy = sl.Computer(the_second_red_first, player=sl.Player())
    assert sl.practise(anyhow, strategy, attempts=1).score[1] > 0
    assert sl.practise(in_order, strategy, attempts=1).score[1] == 0
    assert (
        sl.practise("zig-zag", sl.Computer("normal", player=sl.Player()), attempts=1).score[1] > 8
    )


def test_a_mark_that_is_rarely_reached_says_so():
    colours = sl.Routine.preset("colours")
    passes = [
        colours.for_player(who).words.split(". ")[-1] for who in ("beginner", "club", "league")
    ]
    assert len(set(passes)) == 3
    assert passes[0].startswith("Expect a clearance hardly ever, for a beginner, so count")
    assert sl.Routine.preset("line-up").for_player("pro").pass_mark > 50
