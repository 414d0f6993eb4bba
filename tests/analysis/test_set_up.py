import math

import pytest
from pytest import approx

import snookerlab as sl

NO_THROW = sl.Table.preset().with_physics(ball_friction=0)


@pytest.mark.parametrize(
    ("words", "ball", "pocket", "cut", "distance"),
    [
        (
            "three-quarter-ball black, high, white 18 inches away",
            "black",
            "top_right",
            14.48,
            0.4572,
        ),
        ("Three-quarter black, low", "black", "top_right", 14.48, 0.45),
        ('¾ ball pink to the top left, high, 20"', "pink", "top_left", 14.48, 0.508),
        ("half-ball blue, baulk side, 1 ft 6 in", "blue", "middle_right", 30, 0.4572),
        ("1/4 ball blue into the left middle, low, 1 1/2 ft", "blue", "middle_left", 48.59, 0.4572),
        ("20 degree yellow, low, 5 balls away", "yellow", "baulk_right", 20, 0.2625),
        ("straight green, 300mm", "green", "baulk_left", 0, 0.3),
    ],
)
def test_the_pot_is_as_described(words, ball, pocket, cut, distance):
    position = sl.set_up(words, table=NO_THROW)
    assert math.dist(position["white"], position[ball]) == approx(distance)
    result = sl.simulate(position, sl.aim(position, ball, pocket, speed=1.7))
    assert abs(result.contact.cut) == approx(cut, abs=0.4)


def test_high_is_the_baulk_side():
    high, straight, low = (
        sl.set_up(f"{w} black")["white"][1] for w in ("high half", "straight", "low half")
    )
    assert high < straight < low


def test_a_long_blue_is_from_the_baulk_line(long_blue):
    assert long_blue["white"] == approx((0.889 - 0.522, 0.737), abs=0.01)


def test_among_other_balls():
    position = sl.set_up(
        "straight red", among=sl.Position({"red1": (1, 3), "blue": "spot"}, "hall")
    )
    assert (list(position), position.table.name) == (["white", "red1", "blue"], "hall")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("half-ball black", "high .* or low"),
        ("half-ball blakc, high", "'blakc' is not understood"),
        ("black, high", "needs a ball and a contact"),
        ("straight black, 18", "'18' is not understood"),
        ("straight black, 6 ft away", "off the table"),
        ("straight black, 1 in away", "between the centres"),
        ("straight red", "no spot"),
        ("straight red", "among=sl.Position"),
        ("straight blue to the middle", "two middle pockets"),
        ("quarter-ball black, low, white on the baulk line", "baulk line"),
        ("half-ball black, high, white on the baulk line", "meets a side cushion"),
        ("straight blue, a few inches away", "'few inches' is not understood"),
    ],
)
def test_what_cannot_be_set_up(words, message):
    with pytest.raises(sl.SnookerError, match=message):
        sl.set_up(words)


def test_a_ball_may_have_its_sinuca_name():
    assert sl.set_up("half-ball preta, high") == sl.set_up("half-ball black, high")


@pytest.mark.parametrize(
    ("spoken", "written"),
    [
        ("half-ball black, high, two feet away", "half-ball black, high, 2 ft away"),
        ("half ball pink, low, white a foot away", "half ball pink, low, 12 in"),
        ("straight blue, ten inches", "straight blue, 10 in"),
        ("half a ball black, high, two feet", "half-ball black, high, 2 ft"),
        ("three quarters of a ball black, high", "three-quarter black, high"),
        ("black, a quarter of a ball, low", "quarter-ball black, low"),
        ("nearly straight black, low", "5 degree black, low"),
    ],
)
def test_a_pot_may_be_described_as_it_is_spoken(spoken, written):
    assert sl.set_up(spoken) == sl.set_up(written)
