from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from scipy.stats import iqr

import snookerlab as sl
from snookerlab.common.workers import ONE_THREAD
from snookerlab.play.self_play import turns

COLOURS = sl.Position(sl.Table.preset().spots)
HARD, EASY = sl.Computer("hard"), sl.Computer("easy")
SNOOKER = COLOURS.with_balls(white="30 mm behind the brown", red1="two balls left of the pink")


def as_meant(frame, move):
    return frame.play(move.shot, nominated=move.nominated, penalty=move.penalty, white=move.white)


@pytest.mark.parametrize(
    ("rules", "players"),
    [("club", ("hard", "easy")), ("wpbsa", ("easy", "normal")), ("sinuca", ("normal", "hard"))],
)
@pytest.mark.slow
def test_a_frame_is_played_to_its_end(rules, players, tmp_path):
    frame = sl.self_play(players, rules=rules, reds=1 if rules == "sinuca" else 6)
    assert frame.over
    assert "C26" not in frame.ruling.rules
    frame.save(tmp_path / "frame.toml")
    assert sl.Frame.load(tmp_path / "frame.toml") == frame


@pytest.mark.parametrize(
    ("level", "preset"), [("easy", "club"), ("normal", "league"), ("hard", "pro")]
)
def test_strokes_suffer_the_error_of_the_preset(black, level, preset):
    player = sl.Player.preset(preset)
    assert sl.Computer(level).player == player
    computer, frame = (
        sl.Computer(lambda _: sl.Shot(33, 1), player=player),
        sl.Frame.start(position=black),
    )
    shots = [computer.play(frame, seed=seed).last_stroke.shot for seed in range(150)]
    tries = sl.attempts(frame, sl.Shot(33, 1), player=player)
    assert iqr([shot.aim for shot in shots]) == pytest.approx(iqr(tries.aim), rel=0.2)
    assert np.std([shot.speed for shot in shots]) == pytest.approx(player.speed_sd, rel=0.2)


def test_strokes_scatter_by_the_error_of_aim_that_was_given(black):
    computer = sl.Computer(lambda _: sl.Shot(33, 1), player=sl.Player(aim_sd=0.15))
    frame = sl.Frame.start(position=black)
    aims = [computer.play(frame, seed=seed).last_stroke.shot.aim for seed in range(150)]
    assert np.std(aims) == pytest.approx(0.15, rel=0.2)


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
@pytest.mark.parametrize("rules", ["club", "sinuca"])
@pytest.mark.slow
def test_the_break_off_is_fair_and_leaves_little(level, rules):
    frame = sl.Frame.start(rules)
    after = as_meant(frame, sl.Computer(level).choose(frame))
    assert (after.striker, after.scores) == (1, (0, 0))
    try:
        assert sl.pot_map(after, "red", player="club").best_chance < 0.25
    except sl.PotNotOnError as reason:
        assert "There is no pot" in str(reason)


@pytest.mark.parametrize("computer", [EASY, HARD], ids=repr)
def test_it_escapes_from_a_snooker(computer):
    frame = sl.Frame.start(position=SNOOKER)
    move = computer.choose(frame)
    assert move.words.startswith("Escape")
    assert not as_meant(frame, move).ruling.foul


@pytest.mark.parametrize("computer", [EASY, HARD], ids=repr)
def test_after_a_foul_it_takes_a_free_ball_or_hands_the_table_back(computer):
    open_blue = COLOURS.with_balls(white=(0.45, 1.74), red1=(1.5, 1.85))
    frame = sl.Frame.start(position=open_blue).play(sl.Shot(0, 0.05))
    move = computer.choose(frame)
    assert (frame.free_ball, move.nominated) == (True, "blue")
    assert as_meant(frame, move).ruling.points == 1
    hidden = sl.Position({"white": (0.03, 2.9), "black": (0.03, 2.83), "pink": (0.03, 0.9)})
    frame = sl.Frame.start("sinuca", position=hidden).play(sl.Shot(90, 0.01))
    assert computer.choose(frame).choice == "play_again"


def test_in_hand_it_finds_the_place_from_which_to_pot():
    frame = sl.Frame.start(position=COLOURS.with_balls(red1=(0.3, 0.3)))
    move = HARD.choose(frame)
    assert move.white != frame.position["white"]
    assert as_meant(frame, move).ruling.points == 1


# Off two cushions, as from the wrong side, real professionals often leave under a 90% pot.
@pytest.mark.parametrize(("side", "least"), [("baulk side", 0.9), ("top side", 0.8)])
def test_hard_plays_for_position_and_easy_does_not(side, least):
    position = sl.set_up(f"half-ball blue, {side}, 1 ft away", among=COLOURS)
    frame = sl.Frame.start(position=position.with_balls(yellow=None, green=None, brown=None))
    hard, easy = (as_meant(frame, computer.choose(frame)) for computer in (HARD, EASY))
    assert hard.ruling.points == easy.ruling.points == 5
    assert sl.pot_map(hard, "pink", player="pro").best_chance > least
    assert (easy.last_stroke.shot.top, easy.last_stroke.shot.side) == (0, 0)


def test_hard_opens_the_pack_off_the_black():
    position = sl.set_up("three-quarter black, low", among=sl.Position.opening(10))
    frame = sl.Frame.start("wpbsa", position=position, on="colour")
    after = as_meant(frame, HARD.choose(frame))
    assert after.ruling.points == 7
    assert any(ball.startswith("red") for ball in after.last_stroke.struck)


def test_hard_pots_when_ahead_lays_a_snooker_when_it_must_and_concedes_when_it_is_hopeless():
    position = sl.set_up("three-quarter yellow, left, 1 ft away", among=COLOURS)

    def trailing_by(points):
        frame = sl.Frame.start(position=position, scores=(0, points))
        return frame, HARD.choose(frame)

    assert as_meant(*trailing_by(20)).ruling.points == 2
    after = trailing_by(30)[0]
    while after.striker == 0:  # it may bank the small colours first
        after = as_meant(after, HARD.choose(after))
    assert {"pink", "black"} <= set(after.position)
    assert (after.scores[1], after.snookers_needed, after.snookered) == (30, 1, True)
    assert trailing_by(60)[1].choice == "concede"


@pytest.mark.parametrize("behind", [40, 46])
def test_hard_takes_a_free_ball_that_it_cannot_do_without(behind):
    open_blue = COLOURS.with_balls(white=(0.45, 1.74), red1=(1.5, 1.85))
    frame = sl.Frame.start(position=open_blue, scores=(behind + 4, 0)).play(sl.Shot(0, 0.05))
    after = as_meant(frame, HARD.choose(frame))
    assert (after.ruling.points, after.reds) == (1, 1)


def test_hard_does_not_concede_on_a_count_that_leaves_out_its_free_ball():
    open_blue = COLOURS.with_balls(white=(0.45, 1.74), red1=(1.5, 1.85))
    frame = sl.Frame.start(position=open_blue, scores=(54, 0)).play(sl.Shot(0, 0.05))
    assert HARD.choose(frame).nominated == "blue"


def test_nobody_plays_for_a_snooker_on_the_last_black(black):
    def trailing_by(points, computer):
        return computer.choose(sl.Frame.start(position=black, scores=(0, points)))

    assert trailing_by(7, HARD).pocket
    assert trailing_by(10, HARD).choice == "concede"
    assert trailing_by(10, sl.Computer("normal")).pocket


def test_a_handicap_does_not_change_the_break_off():
    assert EASY.choose(sl.Frame.start(handicap=(0, 14))) == EASY.choose(sl.Frame.start())


def test_pairs_of_computers_each_play_their_own_visits():
    seen = []

    def soft(frame):
        seen.append(frame.striker_name)
        return sl.Shot(270, 0.01)

    def quitter(frame):
        return "concede" if frame.scores != frame.handicap else soft(frame)

    pairs = ((soft, quitter), (soft, soft))
    frame = sl.self_play(pairs, handicap=(0, 14))
    assert frame.to_dataframe().player.tolist() == ["Soft 0", "Soft 2", "Quitter"]
    assert (frame.scores, frame.winner) == ((4, 18), 1)
    seen.clear()
    rows = sl.play_frames(pairs, frames=3, handicap=(0, 14))
    assert seen == ["Soft 0", "Soft 2", "Soft 2", "Quitter", "Soft 3", "Soft 0", "Soft 2"]
    assert rows.broke_off.tolist() == [0, 1, 0]
    assert (rows.score_1.tolist(), rows.break_by_0.tolist()) == ([18, 14, 22], [""] * 3)
    with pytest.raises(sl.SnookerError, match="or two pairs"):
        sl.self_play((("easy", "easy"), "hard"))


@pytest.mark.parametrize("moved", [{}, {"red1": (0.2, 2.2)}], ids=["as racked", "red in full view"])
def test_a_penalty_shot_is_taken_only_when_it_pays(moved):
    rack = sl.Frame.start("sinuca").position.with_balls(**moved)

    def called(words, computer):
        frame = sl.Frame.start("sinuca", position=sl.set_up(words, among=rack))
        return computer.choose(frame).penalty

    assert called("three-quarter black, high, 1 ft away", HARD)["ball"] == "black"
    assert called("straight blue to the top left, on the baulk line", EASY) is None


@pytest.mark.slow
def test_runs_repeat_whoever_does_the_work():
    options = {"frames": 2, "rules": "sinuca", "table": "6ft"}
    alone = sl.play_frames(("easy", "easy"), **options)
    with ThreadPoolExecutor(2) as pool:
        assert alone.equals(sl.play_frames(("easy", "easy"), **options, executor=pool))
    assert alone.broke_off.tolist() == [0, 1]
    assert alone.highest_break_0.tolist() == [max(breaks, default=0) for breaks in alone.breaks_0]


def test_a_strategy_of_ones_own():
    frame = sl.self_play((lambda _: "concede", "easy"))
    assert (frame.winner, frame.players) == (1, ("Strategy", "Easy"))
    with pytest.raises(sl.SnookerError, match="A move is a Shot"):
        sl.self_play((lambda _: None, "easy"))


@pytest.fixture(scope="module")
def three_reds():
    """The hard computer's breaks, out of 51."""
    return sl.practise("three reds", "hard", attempts=100).score


@pytest.mark.slow
@pytest.mark.xdist_group("three reds")
def test_hard_can_make_over_40_from_three_reds(three_reds):
    assert three_reds.max() > 40


@pytest.mark.slow
@pytest.mark.xdist_group("three reds")
def test_hard_makes_over_40_from_three_reds_one_time_in_two(three_reds):
    assert (three_reds > 40).mean() >= 0.5


def test_computers_that_only_tap_at_the_pack_are_given_a_re_rack():
    rack = sl.Position.rack(15, seed=1)
    beside = rack.with_balls(white=np.add(rack["red15"], (0.07, 0)))
    frame = sl.Frame.start("wpbsa", position=beside)
    tapper = sl.Computer(lambda _: sl.Shot(180, 0.1), player=sl.Player())
    played = islice(turns(frame, dict.fromkeys(frame.sides, tapper), ONE_THREAD), 17)
    *taps, (last, after) = played
    assert {move.choice for move, _ in taps} == {None}
    assert (last.choice, after.scores, after.in_hand) == ("stalemate", (0, 0), True)


def test_the_computer_at_practice():
    assert sl.practise("three reds", "hard", attempts=6).score.max() > 30
    blues = sl.practise("long blues", "hard", attempts=40)
    assert 5.5 < blues.score.mean() < 7.5  # a professional pots 55 to 75% of them
    runs = sl.practise("blacks", "easy", attempts=40).score
    assert runs.between(0, 20).all()
    assert 0.4 < runs.mean() < 1.9  # a club player pots 45 to 65% of first blacks, and fewer after
    with pytest.raises(sl.SnookerError, match="cannot play it"):
        sl.practise(replace(sl.Routine.preset("screw ladder"), play=""))
