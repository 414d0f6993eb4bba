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
