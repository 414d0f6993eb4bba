import pytest

import snookerlab as sl

COLOURS = sl.Position(sl.Table.preset().spots)


@pytest.fixture(scope="module")
def looking_back():
    """Home pots a red, then turns down an easy black for a yellow at the far end, and misses."""
    position = sl.set_up(
        "half-ball red1, high, 1 ft", among=COLOURS.with_balls(red1=(1.5, 3.3), red2=(0.03, 2.2))
    )
    frame = sl.Frame.start("wpbsa", position=position, players=("Home", "Away"))
    frame = frame.play(sl.best_shots(frame, "red1", then="black")[0].shot)
    yellow = sl.aim(frame, "yellow", speed=4)
    frame = frame.play(sl.Shot(yellow.aim + 0.04, yellow.speed))
    return sl.review(frame)


def test_the_wild_choice_is_the_costliest(looking_back):
    rows = looking_back.to_dataframe()
    assert rows.kind.tolist() == ["pot", "pot"]
    assert rows.worked.tolist() == [True, False]
    worst = looking_back.costliest()[0]
    assert (worst.entry, worst.best.nominated) == (2, "black")
    assert rows.best_chance[2] > 0.5 > 0.15 > rows.chance[2]
    # Presets may be refitted, so the tighter limit is for a player whose errors are written out.
    fair = sl.Player(aim_sd=0.15, speed_sd=0.08, tip_sd=0.038, awkward_growth=0.8, power_growth=0.1)
    rows = sl.review(looking_back.frame, player=fair).to_dataframe()
    assert rows.best_chance[2] > 0.5 > 0.1 > rows.chance[2]
    assert looking_back.rates.loc["Home", ["pots", "pot_rate"]].tolist() == [2, 0.5]


def test_a_moment_opens_in_the_shot_lab_and_makes_a_drill(looking_back, tmp_path):
    moment = looking_back[2]
    lab = sl.ShotLab(moment.frame, shot=moment.shot)
    assert lab.result.first_hit == "yellow"
    lab.close()
    for each in looking_back:
        drill = each.drill()
        assert sl.Drill.from_code(drill.code) == drill
    assert [task.ball for task in moment.drill().tasks] == ["black", "black"]


def test_a_scorers_frame_has_rates_but_no_odds():
    frame = sl.Frame.start().record(hit="red", potted=["red"]).record(hit=None)
    looking_back = sl.review(frame)
    assert looking_back.rates.iloc[0][["strokes", "scoring", "fouls"]].tolist() == [2, 1, 1]
    assert "no odds" in looking_back.words
    assert sl.review(sl.Frame.start()).to_dataframe().empty


def test_a_scorers_entry_worked_only_if_it_scored():
    frame = sl.Frame.start().record(hit="red", potted=["red"]).record(hit="black")
    assert sl.review(frame).to_dataframe().worked.tolist() == [True, False]


def test_a_safety_works_unless_the_opponent_pots_from_it():
    frame = sl.Frame.start("wpbsa", reds=6)
    opening = sl.Computer("normal").choose(frame)
    frame = frame.play(opening.shot, white=opening.white)
    for potted, worked in (([], True), (["red"], False)):
        row = sl.review(frame.record(hit="red", potted=potted)).to_dataframe().loc[1]
        assert (row.kind, row.worked) == ("safety", worked)


def test_each_of_a_pair_has_their_own_rates():
    frame = sl.Frame.start(players=(("A", "B"), ("C", "D")), handicap=(0, 14))
    frame = frame.record(hit="red").record(hit=None).record(hit="red", potted=["red"])
    rates = sl.review(frame.record(hit="blue", potted=["blue"])).rates
    assert rates[["strokes", "fouls", "highest_break"]].T.to_dict("list") == {
        "A": [1, 0, 0],
        "B": [2, 0, 6],
        "C": [1, 1, 0],
        "D": [0, 0, 0],
    }


def test_each_of_a_pair_is_judged_at_their_own_standard(black):
    position = black.with_balls(pink=(0.3, 1))
    frame = sl.Frame.start("sinuca", position=position, players=(("A", "B"), ("C", "D")))
    for _ in range(3):
        frame = frame.play(sl.Shot(270, 0.01))
    looking_back = sl.review(frame, player=(("beginner", "pro"), ("club", "league")))
    assert [moment.player.name for moment in looking_back] == ["beginner", "club", "pro"]
    assert looking_back[3].words.startswith("Entry 3, B.")
    with pytest.raises(sl.SnookerError, match="not played in pairs"):
        sl.review(sl.Frame.start(), player=(("pro", "pro"), ("club", "club")))


@pytest.fixture(scope="module")
def near_a_pocket():
    """A long red, struck so that it passes the jaw and runs on."""
    position = COLOURS.with_balls(white=(0.35, 0.3), red1=(0.45, 2.3))
    frame = sl.Frame.start("wpbsa", position=position, players=("Home", "Away"))
    pot = sl.aim(frame, "red1", "top left", speed=2.5)
    return frame, sl.Shot(pot.aim - 0.08, pot.speed)


@pytest.mark.parametrize(
    ("meant", "kind", "counts"),
    [
        ({}, "unclear", [0, 0]),
        ({"safety": True}, "safety", [0, 1]),
        ({"pocket": "top left"}, "pot", [1, 0]),
    ],
)
def test_a_stroke_near_a_pocket_is_what_the_record_says_or_else_in_neither_rate(
    near_a_pocket, meant, kind, counts, tmp_path
):
    frame, shot = near_a_pocket
    frame.play(shot, **meant).save(tmp_path / "frame.toml")
    played = sl.Frame.load(tmp_path / "frame.toml")
    looking_back = sl.review(played)
    assert (played.scores, looking_back[1].kind) == ((0, 0), kind)
    assert looking_back.rates.loc["Home", ["pots", "safeties"]].tolist() == counts
    figures = sl.player_figures(played).to_dataframe()
    assert figures.loc["Home", ["misses", "safeties"]].tolist() == counts


def test_a_missed_easy_pot_needs_no_word_to_count(black):
    pot = sl.aim(black, "black")
    frame = sl.Frame.start("wpbsa", position=black).play(sl.Shot(pot.aim + 0.5, pot.speed))
    assert (frame.ruling.points, sl.review(frame)[1].kind) == (0, "pot")


def test_the_computer_records_what_it_meant_and_a_code_carries_it():
    computer, home = sl.Computer("normal"), sl.Game.start("person", seed=2, cueing="league")
    moves = []
    while len(moves) < 14:
        moves.append(computer.choose(home.frame))
        home = home.play(moves[-1])
    meant = [bool(move.pocket) for move in moves if move.shot]
    assert set(meant) == {True, False}
    assert [moment.kind == "pot" for moment in sl.review(home)] == meant
    sent = sl.Game.start("friend").play(sl.Move(sl.Shot(92, 2.5), pocket="top left"))
    assert sl.review(sl.Game.from_code(sent.code))[1].kind == "pot"


def test_a_stroke_is_not_both_a_pot_and_a_safety():
    with pytest.raises(sl.SnookerError, match="one of them"):
        sl.Frame.start().play(sl.Shot(92, 2.5), pocket="top left", safety=True)


def test_a_near_miss_at_a_named_pocket_is_not_taken_for_a_double():
    balls = {"white": (0.8403, 1.7891), "red1": (1.4906, 2.9531), "black": (1.4017, 3.1304)}
    frame = sl.Frame.start(position=sl.Position(balls, table="hall"))
    missed = frame.play(sl.Shot(60.79, 1.78, top=-0.11), pocket="top_right")
    assert missed.scores == (0, 0)
    (moment,) = sl.review(missed, player="league").costliest()
    assert "double" not in moment.words
    assert "The red to the top right pocket (medium" in moment.words


def test_a_miss_that_strays_on_to_the_line_of_a_double_is_still_the_easy_pot():
    balls = {"white": (0.5477, 2.5239), "red1": (1.5907, 3.5178), "black": (1.0364, 3.3573)}
    frame = sl.Frame.start(position=sl.Position(balls, table="hall"))
    missed = frame.play(sl.Shot(45.22, 1.5, side=0.1, top=-0.7), pocket="top_right")
    assert missed.scores == (0, 0)
    assert "The red to the top right pocket (medium" in sl.review(missed, player="league")[1].words


def test_a_missed_double_at_a_named_pocket_is_still_a_double():
    position = sl.Position({"white": (0.7, 1.5), "black": (1.5, 1.7)})
    double = sl.aim(position, "black", "left middle", via="right", speed=3)
    frame = sl.Frame.start("wpbsa", position=position)
    missed = frame.play(sl.Shot(double.aim + 0.25, double.speed), pocket="left middle")
    assert missed.scores == (0, 0)
    assert "The double" in sl.review(missed, player="league")[1].words
