"""The words that players use, going in and coming out."""

import math
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import snookerlab as sl
from snookerlab.model.ball_words import ball_words
from snookerlab.model.guides import by_eye, guides
from snookerlab.model.landmarks import easy_places

TABLE = sl.Table.preset()
COLOURS = sl.Position(TABLE.spots)


@pytest.mark.parametrize("table", ["match", "tight", "sinuca", "6ft"])
@pytest.mark.parametrize("pocket", sl.POCKETS)
def test_a_ball_is_placed_by_any_pocket(table, pocket):
    mouth = sl.Table.preset(table).pockets[sl.POCKETS.index(pocket)].origin
    ways = ("in the jaws of", "over", "6 in from")
    balls = [sl.Position({"red": f"{way} the {pocket}"}, table)["red1"] for way in ways]
    jaws, over, near = (math.dist(ball, mouth) for ball in balls)
    assert jaws < over < near == pytest.approx(0.152 + 0.026, abs=0.005)


def test_the_d_and_a_cushion_behind_a_ball_are_places():
    position = COLOURS.with_balls(white="in the D", red1="on the top cushion, behind the black")
    assert math.dist(position["white"], TABLE.spots["brown"]) < TABLE.d_radius
    assert position["white"][1] < TABLE.baulk_line
    assert position["red1"] == pytest.approx((TABLE.width / 2, TABLE.length - TABLE.ball_radius))
    assert (
        COLOURS.with_balls(red1="behind the black, on the top cushion")["red1"] == position["red1"]
    )


def test_a_thin_black_and_the_two_sides_of_the_blue():
    thin = sl.set_up("thin black")
    assert 48 < abs(sl.simulate(thin, sl.aim(thin, "black", "top right", speed=3)).contact.cut) < 62
    right, wrong = (sl.set_up(f"half-ball, {side} side of the blue") for side in ("right", "wrong"))
    assert right["white"][1] < right["blue"][1] < wrong["white"][1]
    assert sl.set_up("wrong side of the blue") == wrong == sl.set_up("half-ball blue, wrong side")


@pytest.mark.parametrize(
    ("given", "side"),
    [("1.5 mm", 1.5 / 13.125), ("-1.5 mm", -1.5 / 13.125), ("one tip left", -0.5), ("2 tips", 1)],
)
def test_side_is_given_in_millimetres_or_tips(given, side):
    assert sl.Shot(90, "firm", side=given).side == pytest.approx(side)


@pytest.mark.parametrize("given", ["", "lots", "20 mm", "-1 tip left", "one tip high"])
def test_other_side_is_refused(given):
    with pytest.raises(sl.SnookerError):
        sl.Shot(90, 2, side=given)


@pytest.mark.parametrize("away", ["1 ft", "3 ft"])
def test_a_stroke_by_name_arrives_as_named_from_any_distance(away):
    position = sl.set_up(f"straight pink, {away} away")
    rolls = [
        sl.simulate(position, sl.aim(position, stroke=name)).contact.roll
        for name in ("screw", "stun", "top")
    ]
    assert rolls[0] < -0.5 < -0.2 < rolls[1] < 0.2 < 0.6 < rolls[2]
    with pytest.raises(sl.PotNotOnError, match="cannot arrive with screw"):
        sl.aim(sl.set_up("long straight blue"), stroke="screw", speed="medium")


def test_reds_are_pointed_out_by_where_they_lie():
    reds = {"red1": "3 in left of the pink", "red2": "over the top right pocket"}
    position = COLOURS.with_balls(**reds, red3="level with the blue, 6 in off the left cushion")
    assert ball_words(position, "red1") == "the red by the pink"
    assert ball_words(position, "red2") == "the red over the top right pocket"
    assert ball_words(sl.Position.opening(), "red15") == "the end red on the right"


@given(st.integers(0, 10_000), st.integers(2, 15))
def test_no_two_loose_reds_get_the_same_words(seed, count):
    rng, position = np.random.default_rng(seed), COLOURS
    while len(position) < 6 + count:
        if position.has_room(place := rng.uniform(0.03, (1.75, 3.54)), gap=0.03):
            position = position.with_balls(**{f"red{len(position) - 5}": place})
    said = [ball_words(position, ball) for ball in position]
    assert len(set(said)) == len(said)


def test_sentences_have_no_ids_and_say_where_to_strike():
    balls = COLOURS.with_balls(red1="between pink and black", red2=(1.3, 2.9), white=(0.9, 2.4))
    best = sl.best_shots(balls, "red2", then="black", player="league")
    for result in (best, best[0].result, sl.advise(balls), sl.best_safeties(balls, count=1)):
        assert not re.search(r"(?i)red\d", result.words)
    assert best[0].ball == "red2"
    assert all(re.search("Strike |Plain ball", stroke.words) for stroke in best)


def test_not_on_is_for_the_rules_alone():
    frame = sl.Frame.start(
        position=COLOURS.with_balls(white="30 mm behind the brown", red1=(0.889, 1.2))
    )
    with pytest.raises(sl.PotNotOnError, match="The black is not on"):
        sl.aim(frame, "black")
    with pytest.raises(sl.PotNotOnError, match="will not go"):
        sl.aim(frame, "red", "top right")


def test_distances_are_in_feet_or_metric_by_choice():
    lag = sl.simulate(sl.Position({"white": "brown spot"}), sl.Shot(90, 0.7))
    assert re.search(r"\d ft", lag.words)
    try:
        sl.set_units("metric")
        assert f"{lag.distance():.2f} m" in lag.words
        assert " ft" not in lag.words
    finally:
        sl.set_units()


@pytest.mark.parametrize("table", ["match", "6ft"])
def test_an_easy_place_is_whole_balls_from_landmarks_that_are_near(table):
    table = sl.Table.preset(table)
    for place in map(tuple, easy_places(table)[0][::3]):
        words = by_eye(table, place)
        assert not re.search("½|overlapping| in |mm|below|above", words.replace(" in line", ""))
        assert place[1] < table.length / 2 or not re.search("yellow|green", words)
        assert all(
            math.dist(place, guide.to) < 16 * table.ball_radius for guide in guides(table, place)
        )


def test_a_place_may_be_given_as_it_is_spoken():
    def place(words):
        return sl.Position({"white": f"on the centre line, {words}"})["white"]

    assert place("half a foot off the black cushion") == place("6 in off the top cushion")
    with pytest.raises(sl.SnookerError, match="a few inches"):
        place("a few inches off the top cushion")
