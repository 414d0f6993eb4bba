import numpy as np
import pytest
from pytest import approx

import snookerlab as sl


def test_only_balls_that_are_on_are_offered(black):
    position = black.with_balls(red1=(0.3, 1.0))
    assert sl.pot_map(position).ball == "black"
    assert sl.pot_map(sl.Frame.start(position=position)).ball == "red1"
    assert sl.pot_map(sl.Frame.start(position=position, on="colour")).ball == "black"
    with pytest.raises(sl.PotNotOnError, match="black is not on: red is on"):
        sl.aim(sl.Frame.start(position=position), "black")


def test_a_pot_with_a_foul_is_a_failure():
    position = sl.set_up("half-ball blue to the right middle, high, 2 ft")
    shot = sl.aim(position, "blue", "middle_right", speed=1.6, top=0.8)
    assert sl.simulate(position, shot).potted["white"] == "top_right"
    position = position.with_balls(pink=(1.745, 3.536))  # now the white knocks this in instead
    frame, perfect = sl.Frame.start(position=position), sl.Player()
    assert list(sl.simulate(position, shot).potted) == ["blue", "pink"]
    assert [
        sl.pot_chance(at, shot, "blue", "middle_right", player=perfect).p
        for at in (position, frame)
    ] == [1, 0]
    assert "foul" in sl.pot_map(frame, "blue", "middle_right", top=0.8).outcome


def test_the_legality_map_is_what_the_referee_would_rule(black):
    frame = sl.Frame.start(position=black.with_balls(red1=(0.3, 1.0), pink="spot"), on="colour")
    legal = sl.legality_map(frame, towards="black", nominated="black")
    assert set(np.unique(legal.points - legal.conceded)) == {-7, 0, 7}
    for row in (
        legal.to_dataframe().groupby(["points", "conceded"]).sample(5, random_state=0).itertuples()
    ):
        assert frame.play(sl.Shot(row.aim, row.speed), nominated="black").scores == (
            row.points,
            row.conceded,
        )


@pytest.mark.slow
def test_a_penalty_shot_pays_only_a_player_who_will_make_it():
    colours = sl.Position(
        dict.fromkeys(["yellow", "green", "brown", "blue", "pink"], "spot") | {"red1": (1.4, 3.0)}
    )
    frame = sl.Frame.start("sinuca", position=sl.set_up("three-quarter black, high", among=colours))
    pro, beginner = (sl.weigh_penalty(frame, player=name).options for name in ("pro", "beginner"))
    assert (pro[0].kind, beginner[0].kind) == ("penalty", "free")
    risk = next(option for option in beginner if option.ball == "black")
    assert risk.net == approx(7 * risk.chance - 7 * (1 - risk.chance), abs=0.05)
