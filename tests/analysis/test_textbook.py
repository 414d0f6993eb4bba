"""Advice beside a coach's: the textbook positions, and words that a stroke can be played from."""

import math
import re
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from expected import not_yet
from pytest import approx
from textbook import agrees, frame_of, settled_cases

import snookerlab as sl
from snookerlab.model.place_words import place_words
from snookerlab.shots.move import after_move
from snookerlab.shots.routes import look_alike
from snookerlab.shots.stroke_words import cueing_words, running_side

COLOURS = sl.Position(sl.Table.preset().spots)
UNDERVALUED = not_yet("The value finds baulk, and opening the balls, worth too little.")


@cache
def advice_for(name, player="pro"):
    return sl.advise(frame_of(name), player=player)


def as_played(frame, shot, player, count):
    tries = sl.attempts(frame, shot, player=player, count=count)
    return map(sl.Shot, tries.aim, tries.speed, tries.side, tries.top, tries.elevation)


@pytest.mark.slow
@pytest.mark.parametrize("player", [pytest.param("league", marks=UNDERVALUED), "pro"])
def test_the_first_suggestion_is_the_coachs_in_most_textbook_positions(player):
    names = settled_cases(player)
    differs = [name for name in names if not agrees(name, player)[0]]
    assert len(differs) <= 0.15 * len(names), differs


@pytest.mark.slow
def test_a_roll_up_is_priced_as_the_opponents_own_advice_prices_what_it_leaves():
    frame = frame_of("roll_up")
    roll_up = sl.best_safeties(frame, "brown", player="pro", count=1)[0]
    left = [
        frame.play(shot, nominated="brown") for shot in as_played(frame, roll_up.shot, "pro", 8)
    ]
    replies = [sl.advise(each, player="pro")[0].win for each in left]
    assert roll_up.snooker > 0.8
    assert roll_up.win == approx(1 - np.mean(replies), abs=0.05)


@pytest.mark.slow
def test_a_break_off_is_played_with_running_side_and_goes_round_the_blue():
    best = sl.break_offs(sl.Frame.start("wpbsa"), player="pro")[0]
    assert running_side(best.result) * best.shot.side > 0.1
    assert best.result.final["white"][0] < best.result.position.table.width / 2 < best.white[0]
    assert best.in_baulk > 0.8
    assert best.result.distance("black") == 0


def test_a_shot_to_nothing_takes_the_white_safe_and_is_never_the_last_black():
    last_black = sl.Position({"white": (0.6, 0.5), "black": (1.3, 2.9)})
    assert "the shot to nothing" not in [each.name for each in sl.advise(last_black, player="pro")]
    long_red = COLOURS.with_balls(white=(1.55, 1.05), red1=(1.35, 2.58))
    ahead = sl.advise(sl.Frame.start("wpbsa", position=long_red, scores=(70, 40)), player="pro")
    offered = (*ahead, *advice_for("shot_to_nothing"))
    named = [each for each in offered if each.name == "the shot to nothing"]
    assert named
    for suggestion in named:
        assert suggestion.result.final["white"][1] < COLOURS.table.length / 2


def test_a_safety_says_how_thick_which_side_and_where_each_ball_goes():
    best = advice_for("respotted_black")[0]
    assert re.search(r"Hit it ([\w-]+-ball|very fine)( on its (left|right))?\.", best.instructions)
    assert ("on its right" in best.instructions) == (best.result.contact.cut >= 7)
    for ball in ("white", "black"):
        assert place_words(best.result.final, ball) in best.instructions
        low, high = np.quantile(best.zones[ball], [0.05, 0.95], axis=0)
        assert (np.clip(best.result.final[ball], low, high) == best.result.final[ball]).all()


def test_a_safety_is_not_drawn_with_a_double_kiss_that_seldom_happens():
    position = COLOURS.with_balls(white=(1.25, 1.35), red1=(1.7, 2.55))
    for safety in sl.best_safeties(position, player="league"):
        for ball, stops in safety.zones.items():
            assert (np.hypot(*(stops - safety.result.final[ball]).T) < 0.6).mean() > 0.1


@pytest.mark.parametrize(
    ("place", "words"),
    [
        ((0.9, 0.04), "tight to the baulk cushion, on the centre line"),
        ((0.15, 2.7), "near the left cushion, level with the pink spot"),
        ((0.88, 0.65), "just on the baulk side of the brown"),
        ((1.7, 3.48), "over the top right pocket"),
        ((1.194, 2.089), "12 in right of the centre line, 12 in to the top side of the blue spot"),
        ((0.305, 0.74), "12 in off the left cushion, level with the baulk line"),
    ],
)
def test_a_place_is_given_by_landmarks(place, words):
    assert place_words(COLOURS.with_balls(white=place), "white") == words


def test_the_cueing_comes_before_what_it_does_and_side_is_named_only_if_it_can_be_seen():
    position = sl.Position({"white": (0.55, 1.3), "blue": "spot"})

    def said(**cueing):
        return cueing_words(sl.simulate(position, sl.aim(position, "blue", "top right", **cueing)))

    low = said(speed=2.5, top=-0.5)
    assert low.startswith("Strike one tip at 6 o'clock, firm, so it arrives as a stun")
    assert "side" not in said(speed=2.5, top=0.7, side=0.06)
    assert re.search("(running|check) side", said(speed=2.5, top=0.5, side=0.5))


@pytest.mark.parametrize("name", ["shot_to_nothing", "respotted_black", "frame_ball"])
def test_only_different_strokes_are_offered(name):
    for one, other in combinations([each.result for each in advice_for(name)], 2):
        if (one.first_hit, one.potted) == (other.first_hit, other.potted):
            assert not look_alike(one, other)
            assert max(math.dist(one.final[b], other.final[b]) for b in one.final) > 0.2


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("pack_off_blue", "opens the pack"),
        ("develop_black", "black (tied up|into play)"),
        ("frame_ball", "leaves the opponent needing snookers"),
        ("line_up_second", "gets on a red"),
        ("respotted_black", "between the white and the ball on|no pot worth trying"),
    ],
)
def test_why_names_what_the_stroke_changes(name, words):
    why = advice_for(name)[0].why
    assert re.search(words, why), why
    assert why.count(".") == 1


@pytest.mark.slow
def test_a_player_who_needs_a_snooker_is_shown_one_and_told_whether_to_play_on():
    frame = frame_of("one_snooker_blue")
    found = sl.best_safeties(frame, snooker=True, player="league")
    laid, fouls = found[0], [each.snooker * (1 - each.escape) for each in found]
    assert fouls == sorted(fouls, reverse=True)
    assert laid.snooker > 0.15
    assert re.search("for a snooker behind the (pink|black)", laid.words)
    assert set(laid.zones) == {"white", "blue"}
    left = [frame.play(shot) for shot in as_played(frame, laid.shot, "league", 160)]
    snookers = [each for each in left if each.snookered and not each.ruling.foul]
    assert len(snookers) / len(left) == approx(laid.snooker, abs=0.12)
    escapes = [
        sl.escapes(each, cushions=range(3), player="league")[0].hit for each in snookers[:24]
    ]
    assert laid.escape == approx(np.mean(escapes), abs=0.1)
    assert "It is worth playing on" in advice_for("one_snooker_blue", "league").words
    hopeless = sl.Frame.start("wpbsa", position=frame.position, scores=(10, 61))
    assert "not worth playing on" in sl.advise(hopeless, player="league").words


def test_a_pupils_stroke_is_set_beside_the_best_with_its_fault_named(tmp_path):
    advice = advice_for("brown_to_blue", "league")
    frame, best = advice.frame, advice[0]
    same = advice.compare(best.move.shot)
    assert same.words.startswith("Nothing is wrong with it")
    assert same.win == approx(best.win, abs=0.01)
    smashed = advice.compare(sl.aim(frame, "brown", best.move.pocket, speed=5.5))
    assert smashed.win < best.win - 0.03
    assert re.search("It goes in|loses position|in-off", smashed.words)
    shot = best.move.shot
    off_line = sl.Shot(shot.aim + 0.8, shot.speed, shot.side, shot.top)
    assert (
        "The fault is the aim" in advice.compare(sl.Move(off_line, pocket=best.move.pocket)).words
    )
    foul = advice.compare(sl.Shot(aim=180, speed=0.3))
    assert "It is a foul 100% of the time" in foul.words
    assert after_move(frame, foul.move).ruling.foul
    smashed.export(tmp_path / "verdict.pdf", theme="print")
    assert b"/Count 1" in (tmp_path / "verdict.pdf").read_bytes()
    with pytest.raises(sl.SnookerError, match="Give a stroke"):
        advice.compare(sl.Move(choice="concede"))


def test_a_review_rates_the_choice_whatever_the_luck():
    frame = frame_of("brown_to_blue")
    good = advice_for("brown_to_blue", "league")[0].move

    def rated(shot):
        rates = sl.review(frame.play(shot, pocket=good.pocket), player="league").rates.iloc[0]
        assert rates.choices == 1
        return rates.lost_per_choice

    shot = good.shot
    missed = sl.Shot(shot.aim + 0.8, shot.speed, shot.side, shot.top)
    smashed_in = sl.aim(frame, "brown", good.pocket, speed=5.5)
    assert not frame.play(missed).ruling.points
    assert frame.play(smashed_in).ruling.points
    assert rated(missed) == approx(rated(shot), abs=0.005)
    assert rated(smashed_in) > rated(missed) + 0.02
