"""The rules that depend on where the balls lie."""

import math

import numpy as np
import pytest
from pytest import approx

import snookerlab as sl
from snookerlab.rules import sightlines
from snookerlab.rules.spotting import respotted

SPOTS = dict(sl.Table.preset().spots)
R = 0.02625
NUDGE = sl.Shot(180, 0.01)  # strikes nothing


def frame_of(balls, rules="club", **options):
    return sl.Frame.start(rules, position=sl.Position(balls), **options)


def test_c17_a_snooker_needs_only_one_edge_hidden():
    # The path to the red's right edge passes 2R × 0.5 to the right of the line, halfway along.
    line = {"white": (0.5, 1), "red1": (0.5, 3)}
    assert frame_of(line | {"blue": (0.5 + 3 * R - 0.001, 2)}).snookered
    assert not frame_of(line | {"blue": (0.5 + 3 * R + 0.001, 2)}).snookered
    assert not frame_of(line | {"blue": (0.5, 3.06)}).snookered
    assert not frame_of(line | {"blue": (0.5, 0.94)}).snookered


def test_a_full_snooker_hides_both_edges_though_it_may_take_two_balls():
    # Halfway along, the paths to the red's edges are R either side of the line.
    white, red, potted = np.array([0.5, 1]), np.array([[0.5, 3]]), (np.nan, np.nan)
    in_the_way = [
        [(0.5 + R - 0.001, 2), potted],
        [(0.5 + R + 0.001, 2), potted],
        [(0.5 + 1.9 * R, 2), (0.5 - 1.9 * R, 2)],
        [(0.5 + 2.1 * R, 2), (0.5 - 2.1 * R, 2)],
    ]
    seen = sightlines.can_reach(np.array([white] * 4), np.array([red] * 4), np.array(in_the_way), R)
    assert seen.tolist() == [False, True, False, True]


def test_two_balls_put_anywhere_are_snookered_a_quarter_of_the_time_and_fully_a_tenth():
    """A ball hides an edge from a strip whose mean width is 6 R, and the whole from one of 2 R."""
    table, count = sl.Table.preset(), 4000
    white, red = np.random.default_rng(0).uniform(
        R, (table.width - R, table.length - R), (2, count, 2)
    )
    view = white, red[:, None], np.array([[*SPOTS.values()]] * count), R
    an_edge, the_whole = sightlines.snookered(*view).mean(), 1 - sightlines.can_reach(*view).mean()
    assert an_edge > 0.25
    assert the_whole == approx(an_edge / 3, abs=0.02)


def test_c17_every_ball_on_must_be_hidden_and_they_never_hide_each_other():
    hidden = {"white": (0.5, 1), "red1": (0.5, 3), "blue": (0.5, 2)}
    assert not frame_of(hidden | {"red2": (1.5, 3)}).snookered
    assert not frame_of(
        {"white": (0.5, 1), "red1": (0.5, 3), "red2": (0.5, 2), "blue": (1, 2)}
    ).snookered


@pytest.mark.parametrize("seed", range(40))
def test_c17_agrees_with_rolling_the_white_at_each_edge(seed):
    rng = np.random.default_rng(seed)
    position = sl.Position({"white": (0.9, 1), "red1": (0.9, 1.6)})
    blue = rng.uniform((0.76, 1.06), (1.04, 1.7))
    position = position.with_balls(
        blue=blue if position.has_room(blue, ball="blue") else (0.2, 0.2)
    )
    edge = math.degrees(math.asin(2 * R / 0.6)) - 1e-5
    batch = sl.simulate_many(position, aim=[90 - edge, 90 + edge], speed=1)
    assert sl.Frame.start(position=position).snookered == (batch.first_hit == 2).any()


def test_c18_a_foul_that_snookers_gives_a_free_ball_which_is_spotted():
    frame = frame_of(
        {"white": (1.2, 1.7845), "red1": (0.2, 1.7845), "blue": "spot", "black": "spot"}
    ).play(NUDGE)
    assert (frame.free_ball, frame.balls_on) == (True, ("red1", "blue", "black"))
    frame = frame.play(sl.aim(frame, "black", speed=3.5), nominated="black")
    assert (frame.scores, frame.on, frame.position["black"]) == ((0, 5), "colour", SPOTS["black"])


def spotted(balls, *returning):
    return respotted(sl.Position(balls), returning)


def reds_on(*colours):
    return {f"red{n}": SPOTS[colour] for n, colour in enumerate(colours, 1)}


def test_c20_own_spot_then_the_highest_free_one():
    assert spotted({}, "green")["green"] == SPOTS["green"]
    assert spotted(reds_on("green"), "green")["green"] == SPOTS["black"]
    assert spotted(reds_on("green", "black", "pink"), "green")["green"] == SPOTS["blue"]


def test_c20_a_ball_that_would_touch_covers_the_spot():
    x, y = SPOTS["blue"]
    assert spotted({"white": (x + 2 * R, y)}, "blue")["blue"] == SPOTS["black"]
    assert spotted({"white": (x + 2 * R + 1e-4, y)}, "blue")["blue"] == SPOTS["blue"]


def test_c20_with_every_spot_covered_it_goes_up_the_line_or_failing_that_down():
    covered = reds_on(*SPOTS)
    x, y = SPOTS["pink"]
    assert spotted(covered, "pink")["pink"] == approx((x, y + 2 * R), abs=2e-4)
    beside = covered | {"red7": (x + R, y + 0.08)}
    assert spotted(beside, "pink")["pink"] == approx((x, y + 0.08 + R * 3**0.5), abs=2e-4)
    full = covered | {f"red{7 + n}": (x, SPOTS["black"][1] + 0.09 * (n + 1)) for n in range(3)}
    assert spotted(full, "black")["black"] == approx((x, SPOTS["black"][1] - 2 * R), abs=2e-4)


def test_c21_own_spots_are_filled_first_and_then_by_value():
    position = spotted(reds_on("black", "yellow") | {"brown": "spot"}, "yellow", "black", "pink")
    assert [position[ball] for ball in ("pink", "black", "yellow")] == [
        SPOTS[c] for c in ("pink", "blue", "green")
    ]


def test_s1_and_s11_the_red_has_a_spot_that_no_colour_uses():
    spot = (1.3335, 2.67675)
    assert sl.Frame.start("sinuca", table="hall").position["red"] == spot
    assert spotted({}, "red1")["red1"] == spot
    position = spotted({"white": spot, "blue": "yellow spot"}, "red1", "yellow")
    assert (position["yellow"], position["red1"]) == (SPOTS["black"], SPOTS["pink"])
    crowded = {"white": "black spot"} | {c: "spot" for c in SPOTS if c != "black"}
    assert spotted(crowded, "black")["black"][0] == 0.889


def test_s10_a_red_potted_in_a_foul_comes_back():
    frame = frame_of({"white": (0.4, 0.4), "red1": (0.2, 0.2), "black": "spot"}, "sinuca").play(
        sl.Shot(225, 2, top=1)
    )
    assert (frame.scores, frame.in_hand, frame.position["red"]) == ((0, 7), True, (1.3335, 2.67675))


@pytest.mark.parametrize("table", ["match", "hall", "10ft", "6ft", "sinuca"])
@pytest.mark.parametrize(("rules", "reds"), [("club", 6), ("club", 10), ("sinuca", 1)])
def test_racks_on_any_table(table, rules, reds):
    frame = sl.Frame.start(rules, reds=reds, table=table)
    assert (len(frame.position), frame.in_hand) == (reds + 7, True)
    assert all(frame.position[colour] == spot for colour, spot in frame.table.spots.items())


IN_OFF = sl.Shot(225, 1)
WALL = {
    "pink": (0.862, 2.94),
    "black": (0.916, 2.94),
    "blue": (0.2, 2),
    "red1": (0.889, 3),
    "white": (0.2, 0.2),
}


def test_w5_a_free_ball_in_hand_needs_a_snooker_from_the_whole_d():
    assert frame_of(WALL, "wpbsa").play(IN_OFF).free_ball
    assert not frame_of(WALL, "club").play(IN_OFF).free_ball
    # The blue hides this red from where the white is first set down, but not from the green's end.
    partly = frame_of(
        {"white": (0.2, 0.2), "red1": (1.039, 3), "blue": (1.039, 1.5), "black": "spot"}, "wpbsa"
    )
    after = partly.play(IN_OFF)
    assert sl.Frame.start(position=after.position).snookered
    assert (after.in_hand, after.free_ball) == (True, False)


def test_w6_only_the_nearest_blocker_counts():
    def roll_up_to_the_blue(**others):
        balls = {"white": (0.889, 1.6), "red1": (0.889, 3), "blue": "spot", "black": (0.2, 3)}
        frame = frame_of(balls | others, "wpbsa").play(NUDGE)
        return frame.play(sl.Shot(90, 0.3), nominated="blue")

    assert "W6" in roll_up_to_the_blue().ruling.rules
    assert roll_up_to_the_blue().free_ball
    assert not roll_up_to_the_blue(red2=(1.5, 2), pink=(1.3, 1.91)).ruling.foul


TOUCHING_RED = {
    "white": (0.5, 2),
    "red1": (0.5, 2 + 2 * R),
    "red2": (1.5, 3),
    "pink": (0.5, 1.8),
    "black": "spot",
}


@pytest.mark.parametrize(
    ("rules", "options", "shot", "nominated", "conceded"),
    [
        ("wpbsa", {}, NUDGE, None, 0),
        ("wpbsa", {}, sl.Shot(270, 0.5), None, 0),  # away, and into the pink
        ("wpbsa", {}, sl.Shot(90, 0.5), None, 4),  # a push
        ("wpbsa", {}, sl.Shot(180, 1.5), None, 0),
        ("wpbsa", {"on": "colour"}, NUDGE, "black", 7),
        ("wpbsa", {"on": "colour"}, sl.Shot(270, 0.5), "pink", 0),
        ("club", {}, NUDGE, None, 4),  # C16: playing away is not contact
        ("club", {}, sl.Shot(90, 0.5), None, 0),
    ],
)
def test_w7_touching_a_red(rules, options, shot, nominated, conceded):
    frame = frame_of(TOUCHING_RED, rules, **options)
    assert frame.play(shot, nominated=nominated).scores == (0, conceded)
    batch = sl.simulate_many(frame.position, aim=shot.aim, speed=shot.speed)
    assert frame.judge(batch, nominated=nominated).conceded == conceded


def test_w7_touching_a_colour():
    balls = {"white": (0.5, 2), "pink": (0.5, 2 + 2 * R), "red1": (0.5, 1.8), "black": "spot"}
    assert frame_of(balls, "wpbsa").play(sl.Shot(90, 0.5)).scores == (0, 6)
    assert frame_of(balls, "wpbsa").play(NUDGE).scores == (0, 4)
    assert frame_of(balls, "wpbsa", on="colour").play(NUDGE, nominated="pink").scores == (0, 0)


def test_w7_coming_back_off_a_cushion_onto_the_ball_is_no_push():
    frame = frame_of({"white": (0.2, 1), "red1": (0.2 + 2 * R, 1), "black": "spot"}, "wpbsa").play(
        sl.Shot(180, 1)
    )
    assert (frame.last_stroke.first_hit, frame.scores) == ("red1", (0, 0))


def test_c9_a_colour_is_nominated_by_aim():
    frame = frame_of(
        {"white": (0.889, 1), "blue": "spot", "red1": (0.2, 3), "black": "spot"}, on="colour"
    )
    assert frame.play(sl.Shot(90, 0.1)).scores == (0, 5)
    assert frame.play(sl.Shot(90, 0.1), nominated="black").scores == (0, 7)
    assert frame.play(NUDGE).scores == (0, 7)


OPEN_RED = {"white": (0.5, 1), "red1": (0.5, 3), "black": "spot"}


@pytest.mark.parametrize(
    ("blue", "scores", "miss"),
    [
        ((1.5, 2), (0, 0), True),
        ((0.5 + 1.1 * R, 2), (0, 0), True),  # a sliver of the red can be reached
        ((0.5 + 0.9 * R, 2), (0, 0), False),
        ((1.5, 2), (21, 0), False),  # 20 are left, so snookers were needed
        ((1.5, 2), (0, 17), False),  # and now they are, because of the foul
        ((1.5, 2), (0, 16), True),
    ],
)
def test_w2_the_automatic_miss(blue, scores, miss):
    frame = frame_of(OPEN_RED | {"blue": blue}, "wpbsa", scores=scores).play(NUDGE)
    assert (frame.ruling.miss, "replace" in frame.choices) == (miss, miss)


def test_w3_and_w4_three_misses_at_a_full_ball_lose_the_frame_at_any_score():
    start = frame = frame_of(OPEN_RED, "wpbsa", scores=(0, 10))
    for _ in range(2):
        frame = frame.play(NUDGE).decide(choice="replace")
        assert frame.position == start.position
    assert frame.snookers_needed
    assert frame.play(NUDGE).winner == 1


def test_w4_does_not_count_misses_at_part_of_a_ball():
    frame = frame_of(OPEN_RED | {"blue": (0.5 + 1.5 * R, 2)}, "wpbsa")
    for _ in range(4):
        frame = frame.play(NUDGE).decide(choice="replace")
    assert (frame.scores, frame.over) == ((0, 16), False)


def test_c24_in_simulated_play_the_seed_draws_the_lots():
    position = sl.set_up("straight black")
    frames = [sl.Frame.start(position=position, scores=(0, 7), seed=seed) for seed in range(8)]
    level = [frame.play(sl.aim(frame, "black", top=-0.5)) for frame in frames]
    assert {frame.striker for frame in level} == {0, 1}
    assert all(f.in_hand and f.position["black"] == SPOTS["black"] and not f.over for f in level)
    assert [level[0].decide(lots=n).striker for n in (0, 1)] == [0, 1]
