"""The chance of the frame, and the advice that follows from it."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import snookerlab as sl
from snookerlab.shots.move import after_move

COLOURS = sl.Position(sl.Table.preset().spots)
LONG_RED = COLOURS.with_balls(white=(1.03, 0.5), red1=(1.3, 2.8))
SNOOKERED = COLOURS.with_balls(white="30 mm behind the brown", red1="two balls left of the pink")


def frame_at(position, scores=(0, 0), rules="wpbsa", **more):
    return sl.Frame.start(rules, position=position, scores=scores, **more)


def best_named(advice, name):
    return next(suggestion for suggestion in advice if suggestion.name == name)


@pytest.mark.parametrize("rules", ["club", "wpbsa", "sinuca"])
def test_equals_start_even_and_the_better_player_is_the_favourite(rules):
    frame = sl.Frame.start(rules, table="match" if rules != "sinuca" else None)
    assert sl.win_chance(frame, player="league").p == pytest.approx(0.5, abs=0.04)
    better = sl.win_chance(frame, player="league", opponent="club").p
    worse = sl.win_chance(frame, player="club", opponent="league").p
    assert better > 0.6
    assert better + worse == pytest.approx(1, abs=0.06)


@settings(max_examples=25)
@given(st.integers(0, 120), st.integers(0, 120), st.integers(1, 20), st.booleans())
def test_more_points_never_hurt(mine, theirs, more, score_only):
    fewer, extra = (
        sl.win_chance(frame_at(LONG_RED, (score, theirs)), score_only=score_only).p
        for score in (mine, mine + more)
    )
    assert 0 <= fewer <= extra + 1e-4 <= 1 + 1e-4


def test_a_sitter_on_a_deciding_black_wins_as_often_as_it_drops():
    position = sl.set_up("straight black, white 300 mm away")
    pot = sl.best_shots(position, player="league", count=1)[0].pot
    chance = sl.win_chance(frame_at(position, (50, 48)), player="league").p
    assert pot - 0.02 < chance < pot + 0.5 * (1 - pot) + 0.02


def test_a_frame_that_is_settled_has_no_doubt():
    position = sl.set_up("straight black")
    assert sl.win_chance(frame_at(position, (60, 40))).p == 1
    over = frame_at(LONG_RED, (60, 0)).decide(choice="concede")
    assert sl.win_chance(over).p == (over.winner == over.striker)
    with pytest.raises(sl.SnookerError, match="over"):
        sl.advise(over)


def test_a_scorers_frame_is_judged_by_the_score_and_cannot_be_advised():
    frames = [sl.Frame.start("wpbsa").record(hit="red").record(hit="red")]
    for ball in ["red", "black"] * 9:
        frames.append(frames[-1].record(hit=ball, potted=[ball]))
    chances = [sl.win_chance(frame, player="pro").p for frame in frames]
    assert all(before < after for before, after in pairwise(chances))
    assert chances[-1] > 0.95
    with pytest.raises(sl.SnookerError, match="no position"):
        sl.advise(frames[-1])


def test_the_position_counts():
    easy = sl.set_up("three-quarter red, high", among=COLOURS.with_balls(red1=(1.2, 3.1)))
    chances = [sl.win_chance(frame_at(p), player="pro") for p in (easy, LONG_RED, SNOOKERED)]
    assert chances[0].p > chances[1].p > chances[2].p
    assert len({chance.on_the_score for chance in chances}) == 1


def test_the_advice_on_a_long_pot_changes_with_the_score_alone():
    def advised(position, lead):
        return sl.advise(frame_at(position, (40 + lead, 40)), player="pro")[0]

    red = COLOURS.with_balls(white=(1.55, 1.05), red1=(1.35, 2.58))
    behind, ahead = advised(red, -34), advised(red, 30)
    assert behind.kind == ahead.kind == "pot"
    assert ahead.leaves < 0.8 * behind.leaves  # in front, it is played so that a miss leaves less
    pink = sl.Position({"white": (1.55, 0.48), "pink": (1.35, 2.58), "black": "spot"})
    assert advised(pink, 0).name != "the safety" == advised(pink, -16).name


def test_a_weaker_opponent_makes_a_miss_cheaper():
    def cost_of_a_miss(opponent):
        advice = sl.advise(frame_at(LONG_RED, (50, 40)), player="league", opponent=opponent)
        pot = best_named(advice, "the pot").to_dataframe().iloc[0]
        return pot.win_if_scored - pot.win_if_not

    assert cost_of_a_miss("beginner") < cost_of_a_miss("club") < cost_of_a_miss("pro")


def test_a_player_who_needs_a_snooker_plays_for_it_and_leaves_the_easy_pink():
    position = sl.Position({"white": (1.0, 2.3), "pink": (1.45, 3.1), "black": "spot"})
    needing = sl.advise(frame_at(position, (40, 58)), player="pro")
    assert needing[0].kind == "safety"
    assert needing.to_dataframe().snooker.iloc[0] > 0.2
    assert "needing one snooker" in needing.words
    hidden, seen = (
        sl.win_chance(
            frame_at(
                sl.Position({"white": (x, 3.4), "pink": (0.889, 0.03), "black": "spot"}), (58, 40)
            ),
            player="pro",
        ).p
        for x in (0.889, 0.3)
    )
    assert hidden < seen - 0.003
    assert sl.advise(frame_at(position, (50, 58)), player="pro")[0].kind == "pot"


def test_the_pack_is_opened_only_when_no_loose_red_is_left():
    def reds_moved(position):
        result = sl.advise(frame_at(position, on="colour"), player="pro")[0].result
        return sum(result.distance(ball) > 0.05 for ball in position if "red" in ball)

    packed = sl.Position.rack(15, seed=1).with_balls(white=(0.5, 1.55))
    loose = packed.with_balls(red11=(1.4, 2.6), red12=(1.3, 3.1), red15=(1.5, 2.95))
    assert reds_moved(packed) >= 4
    assert reds_moved(loose) <= 1


def test_a_snooker_gets_an_honest_escape_and_the_foul_gives_every_choice():
    frame = frame_at(SNOOKERED)
    advice = sl.advise(frame, player="league")
    assert advice[0].kind == "escape"
    assert all(suggestion.result.first_hit == "red1" for suggestion in advice)
    fouled = frame.play(sl.Shot(aim=90, speed=0.03))
    assert fouled.free_ball
    after = sl.advise(fouled, player="league")
    assert {s.move.choice for s in after if s.kind == "choice"} == {"play_again"}
    missed = frame_at(LONG_RED).play(sl.Shot(aim=270, speed=0.5))
    assert "replace" in {suggestion.move.choice for suggestion in sl.advise(missed)}
    assert any("free ball" in suggestion.words for suggestion in after)
    assert [s.win for s in after] == sorted((s.win for s in after), reverse=True)
    for suggestion in after:
        assert after_move(fouled, suggestion.move).ruling


def test_a_white_in_hand_is_placed_and_a_penalty_shot_is_called():
    in_hand = frame_at(LONG_RED.with_balls(white=None))
    best = sl.advise(in_hand, player="pro")[0]
    assert "Place the white" in best.words
    assert not after_move(in_hand, best.move).ruling.foul
    table = sl.Table.preset("sinuca")
    balls = sl.Position(table.spots, table).with_balls(red1=(0.03, 2.0))
    sinuca = frame_at(sl.set_up("straight black", among=balls), rules="sinuca")
    best = sl.advise(sinuca, player="pro")[0]
    assert best.name == "the penalty shot"
    assert after_move(sinuca, best.move).ruling.points == 7


def test_it_says_when_two_are_too_close_to_call():
    level = sl.advise(frame_at(LONG_RED.with_balls(white=(1.03, 0.12)), (0, 0)), player="club")
    assert level.too_close
    assert level.words.startswith("Too close to call")
    assert sl.advise(frame_at(LONG_RED, (0, 60)), player="club").too_close
    assert not sl.advise(sl.set_up("straight black"), player="pro").too_close


def test_the_same_seed_gives_the_same_advice():
    one, other = (sl.advise(LONG_RED, seed=3).to_dataframe() for _ in range(2))
    assert one.equals(other)


def test_a_lost_frame_is_not_called_close():
    position = sl.Position({"white": (1.0, 2.3), "pink": (1.45, 3.1), "black": "spot"})
    words = sl.advise(frame_at(position, (10, 58)), player="club").words
    assert words.startswith("The frame is all but lost.")
