"""Odds and advice in awkward positions, held to the referee's rulings on `sl.attempts`."""

import awkward
import numpy as np
import pytest
from pytest import approx

import snookerlab as sl
from snookerlab.model.ball_words import ball_words
from snookerlab.players.samples import error_samples
from snookerlab.search.simple_pots import direct_chances

HALL = sl.Table.preset("hall")
SPOTS = sl.Position(sl.Table.preset().spots)
PAST_THE_BLACK = sl.Position(HALL.spots, HALL).with_balls(
    white=(0.62, 0.10), red1=(1.0, 0.06), black=(1.7505, 0.0865)
)
PAST_THE_PINK = SPOTS.with_balls(white=(0.8, 2.7), red1=(0.45, 3.1), pink=(0.128, 3.51))
ALONG_THE_WHOLE_CUSHION = SPOTS.with_balls(white=(0.04, 0.9), red1=(0.0275, 1.2))
WALLED_IN = sl.Position(
    {
        "white": (1.7527, 0.0286),
        "red1": (0.0152, 3.5333),
        "yellow": (1.6585, 3.2703),
        "green": (0.1384, 3.3191),
        "brown": (1.5292, 1.4616),
        "blue": (1.7568, 1.7729),
        "pink": (0.0329, 1.7881),
        "black": (1.0897, 1.5615),
    },
    HALL,
)


def scores(frame, shot, player):
    return (awkward.refereed(frame, shot, player)[0].points > 0).mean()


@pytest.mark.parametrize(
    ("position", "player", "least"),
    [
        (PAST_THE_BLACK, "club", 0.7),
        (PAST_THE_PINK, "league", 0.3),
        (ALONG_THE_WHOLE_CUSHION, "pro", 0.2),
    ],
    ids=["a kiss on the black", "a kiss on the pink", "a graze of the far cushion"],
)
def test_a_kiss_or_a_graze_is_still_a_pot_in_every_estimate(position, player, least):
    frame = sl.Frame.start("club", position=position)
    pots, best = sl.pot_map(frame, player=player), sl.best_shots(frame, player=player, count=1)[0]
    real = scores(frame, pots.best, player)
    chance = sl.pot_chance(frame, pots.best, "red1", pots.pocket, player=player)
    assert real > least
    assert (pots.best_chance, pots.chance.max(), chance.p) == approx((real,) * 3, abs=0.03)
    assert best.pot == approx(scores(frame, best.shot, player), abs=0.03)
    looked_up = direct_chances(position, sl.Player.preset(player), ["red1"]).max()
    # A look-up stands for the best simple stroke, which may have top or stun.
    spun = (sl.pot_map(frame, player=player, top=top).best for top in (-0.5, 0.7))
    assert looked_up == approx(max(real, *(scores(frame, s, player) for s in spun)), abs=0.08)


def test_advice_gives_the_pot_past_the_black_as_it_scores():
    frame = sl.Frame.start("club", position=PAST_THE_BLACK)
    best = sl.advise(frame, player="club")[0]
    assert best.chance == approx(scores(frame, best.move.shot, "club"), abs=0.03)
    assert best.chance > 0.7


def test_a_red_that_is_brushed_on_the_way_to_another_does_not_spoil_the_pot():
    position = sl.Position({"white": (1.0, 2.791), "red1": (0.06, 3.509)})
    shot = sl.aim(position, "red1", "top left", speed=2)
    line = np.radians(shot.aim)
    beside = position["white"] + np.array([[1.05, 0.0523]]) @ [
        [np.cos(line), np.sin(line)],
        [-np.sin(line), np.cos(line)],
    ]
    frame = sl.Frame.start("wpbsa", position=position.with_balls(red2=beside[0]))
    judged, tries = awkward.refereed(frame, shot, "pro")
    assert ((tries.first_hit == tries.balls.index("red2")) & (judged.points > 0)).mean() > 0.2
    stated = sl.pot_chance(frame, shot, "red1", "top left", player="pro").p
    assert stated == approx((judged.points > 0).mean(), abs=0.03)


@pytest.mark.parametrize(("rules", "mirrored"), [("club", False), ("wpbsa", True)])
def test_a_real_attempt_comes_before_a_foul_that_would_pay(rules, mirrored):
    position = WALLED_IN.mirrored() if mirrored else WALLED_IN
    frame = sl.Frame.start(rules, position=position, scores=(41, 18))
    advice = sl.advise(frame, player="club")
    assert {suggestion.result.first_hit for suggestion in advice} == {"red1"}
    assert advice[0].kind == "escape"
    assert not frame.play(sl.Computer("easy").choose(frame).shot).ruling.foul


def test_with_no_way_to_the_ball_the_advice_says_so():
    ring = np.radians(np.arange(6) * 60)
    around = (0.889, 2.0) + 0.054 * np.c_[np.cos(ring), np.sin(ring)]
    balls = dict(zip(SPOTS, around, strict=True)) | {"red1": (0.889, 2.0), "white": (0.5, 0.5)}
    advice = sl.advise(sl.Frame.start("wpbsa", position=sl.Position(balls)))
    assert "No way to the red was found" in advice.words
    assert advice[0].kind == "escape"


def test_a_pot_with_a_real_risk_of_an_in_off_says_so():
    warned = []
    for seed in (63, 13):
        frame, player = awkward.awkward_frame(seed), awkward.PLAYERS[seed % 5]
        for each in sl.advise(frame, player=player):
            tries = sl.attempts(frame.position, each.move.shot, player=player)
            in_off = (tries.pocket[:, 0] >= 0).mean()
            if each.move.pocket and abs(in_off - 0.03) > 0.015:
                warned.append("goes in-off" in each.words)
                assert warned[-1] == (in_off > 0.03)
    assert set(warned) == {True, False}


@pytest.mark.parametrize(
    ("ball", "on", "white"), [("red1", None, (1.3, 3.0)), ("pink", "colour", (1.3525, 2.9475))]
)
def test_from_a_touching_ball_the_advice_is_to_play_away_and_counts_the_cushions(ball, on, white):
    position = SPOTS.with_balls(**{"white": white, "red1": (0.4, 3.0), ball: (1.3525, 3.0)})
    frame = sl.Frame.start("wpbsa", position=position, on=on)
    advised = next(each for each in sl.advise(frame) if each.kind == "safety")
    for stroke in (advised, sl.best_safeties(frame, count=1)[0]):
        cushions = len(stroke.result.bounces)
        said = ["No cushion", "Off one cushion", "Off two", "Off three", "Off four"][cushions]
        assert f"play away from the {ball.rstrip('1')}" in stroke.words
        assert said in stroke.words
    assert len(stroke.route) == cushions
    assert not frame.play(advised.move.shot, nominated=advised.move.nominated).ruling.foul


def test_an_escape_to_a_colour_is_priced_with_that_colour_nominated():
    frame = awkward.awkward_frame(13)
    assert frame.on == "colour"
    for escape in sl.escapes(frame, player="beginner", count=2):
        judged, _ = awkward.refereed(frame, escape.shot, "beginner", nominated=escape.ball)
        assert escape.foul == approx(judged.foul.mean(), abs=0.03)


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 48, 12))
def test_stated_odds_are_the_referees_in_awkward_frames(first):
    for seed in range(first, first + 12):
        claims, needless_foul = awkward.checked(seed)
        assert not needless_foul, seed
        assert [claim for claim in claims if abs(claim.stated - claim.refereed) > 0.05] == [], seed


@pytest.mark.parametrize("count", [2, 4, 6, 12])
@pytest.mark.parametrize("seed", range(3))
def test_even_a_few_errors_have_their_full_size(count, seed):
    errors = error_samples(count, seed)
    assert errors.mean(axis=1) == approx(np.zeros(5), abs=1e-9)
    assert errors.std(axis=1) == approx(np.ones(5))


def test_a_single_attempt_has_an_error(black):
    shot = sl.aim(black)
    aims = [sl.attempts(black, shot, count=1, seed=seed).aim[0] for seed in range(200)]
    assert np.std(aims) == approx(sl.attempts(black, shot).aim.std(), rel=0.25)


@pytest.mark.parametrize("routine", ["line-up", "t", "cross", "x", "y", "zig-zag"])
def test_each_red_of_a_routine_has_words_of_its_own_that_suit_any_view(routine):
    position = sl.Routine.preset(routine).position
    words = [ball_words(position, ball) for ball in position if ball.startswith("red")]
    assert len(set(words)) == len(words)
    assert not [each for each in words if each.endswith(("left", "right"))]


@pytest.mark.parametrize(
    ("axis", "starts"), [(1, ("baulk end", "black end")), (0, ("green side", "yellow side"))]
)
def test_reds_on_one_line_are_counted_along_it(axis, starts):
    places = np.full((7, 2), 1.0)
    places[:, axis] = 0.55 + 0.11 * np.arange(7)
    position = sl.Position({f"red{n + 1}": place for n, place in enumerate(places)})
    assert ball_words(position, "red3") == f"the third red from the {starts[0]}"
    assert ball_words(position, "red6") == f"the second red from the {starts[1]}"
