from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy.stats import norm

import snookerlab as sl


def pots(position, ball, pocket, **strokes):
    batch = sl.simulate_many(position, **strokes)
    slot = batch.balls.index(ball)
    dropped = batch.pocket[..., slot] == sl.POCKETS.index(pocket)
    return dropped & (batch.first_hit == slot) & (batch.pocket[..., 0] < 0)


def monte_carlo(position, ball, pocket, player, aim, speed, side=0, top=0):
    """The documented errors of delivery, drawn with plain pseudo-random numbers."""
    z = np.random.default_rng(5).normal(size=(4, 10_000))
    growth = 1 + player.power_growth * max(speed - 1, 0)
    return pots(
        position,
        ball,
        pocket,
        aim=aim + player.aim_bias + player.aim_sd * growth * z[0],
        speed=speed * (1 + player.speed_sd * z[1]),
        side=side + player.side_bias + player.tip_sd * growth * z[2],
        top=top + player.tip_sd * growth * z[3],
    ).mean()


@pytest.mark.parametrize(
    "stroke",
    [{}, {"side": 0.9}, {"side": -0.6, "top": -0.6, "speed": 4}, {"side": 0.7, "elevation": 15}],
)
def test_aim_is_the_middle_of_the_real_window(black, stroke):
    shot = sl.aim(black, "black", "top_right", **stroke)
    offsets = np.linspace(-0.5, 0.5, 1001)
    made = offsets[pots(black, "black", "top_right", **vars(shot) | {"aim": shot.aim + offsets})]
    if shot.speed >= 4:  # so firm a stroke can rattle in from outside the window
        made = max(np.split(made, np.flatnonzero(np.diff(made) > 0.0015) + 1), key=len)
    assert made.min() == approx(-made.max(), abs=0.005)
    assert made.max() > 0.1


@pytest.mark.parametrize("pocket", sl.POCKETS)
def test_aim_pots_into_every_pocket(pocket):
    position = sl.set_up("half-ball blue, high, 2 ft", pocket=pocket)
    assert sl.simulate(position, sl.aim(position, "blue", pocket, speed=3)).potted["blue"] == pocket


def test_a_ball_on_the_cushion_and_one_in_the_jaws():
    for red in ((1.4, 3.569 - 0.02625), (1.745, 3.536)):
        position = sl.Position({"white": (1.0, 3.3), "red1": red})
        assert (
            sl.simulate(position, sl.aim(position, "red", speed=1.3)).potted["red1"] == "top_right"
        )


BIASED = sl.Player(aim_sd=0.05, speed_sd=0.1, tip_sd=0.05, aim_bias=0.04, side_bias=0.03)


def attempted(position, ball, pocket, player, aim, speed):
    tries = sl.attempts(position, sl.Shot(aim, speed), player=player, count=4000, seed=7)
    strokes = {name: getattr(tries, name) for name in ("aim", "speed", "side", "top")}
    return pots(position, ball, pocket, **strokes).mean()


HAND_BUILT = sl.Player(aim_sd=0.15, speed_sd=0.08, tip_sd=0.038, power_growth=0.1)


@pytest.mark.parametrize(
    ("player", "played"),
    [
        (sl.Player.preset("club"), attempted),
        (sl.Player.preset("pro"), attempted),
        (HAND_BUILT, monte_carlo),
        (BIASED, monte_carlo),
    ],
    ids=["club", "pro", "hand-built", "biased"],
)
@pytest.mark.parametrize(("fixture", "ball"), [("black", "black"), ("long_blue", "blue")])
def test_the_map_agrees_with_playing_the_strokes(fixture, ball, player, played, request):
    position = request.getfixturevalue(fixture)
    found = sl.pot_map(position, ball, "top_right", player=player)
    best = np.unravel_index(found.chance.argmax(), found.chance.shape)
    for row, column in (best, (best[0], best[1] + 12), (6, 60), (9, 80), (20, 70), (33, 85)):
        truth = played(position, ball, "top_right", player, found.aim[column], found.speed[row])
        assert found.chance[row, column] == approx(truth, abs=0.03)
    truth = played(position, ball, "top_right", player, found.best.aim, found.best.speed)
    assert found.best_chance == approx(truth, abs=0.03)
    if player is not BIASED:  # the best stroke does not aim off for a bias, as the peak does
        assert found.best_chance == approx(found.chance.max(), abs=0.03)


def test_the_map_holds_across_due_east_and_with_spin():
    position = sl.set_up("straight blue to the right middle, 2 ft")
    found = sl.pot_map(position, "blue", "middle_right", player=BIASED, top=-0.5, side=0.1)
    assert np.ptp(found.aim) < 5
    truth = monte_carlo(
        position, "blue", "middle_right", BIASED, found.best.aim, found.best.speed, 0.1, -0.5
    )
    assert found.best_chance == approx(truth, abs=0.03)
    assert found.chance.max() == approx(truth, abs=0.03)
    row, column = (
        abs(found.speed - found.best.speed),
        abs(np.sin(np.radians(found.aim - found.best.aim))),
    )
    assert found.chance[row.argmin(), column.argmin()] == approx(truth, abs=0.03)


def test_the_window_of_a_three_quarter_black(black):
    found = sl.pot_map(black, "black", "top_right")
    widths = np.diff(found.window)[:, 0]
    assert np.isnan(widths[0])
    assert 0.2 < np.nanmin(widths[found.speed > 1.3]) <= np.nanmax(widths) < 0.37
    assert widths[-1] < widths[found.speed > 1.3][0]
    assert set(found.outcome[0]) == {"short"}
    assert (found.outcome[-1, 0], found.outcome[-1, -1]) == ("thick", "thin")


def test_throw_puts_a_slow_stun_thin_of_the_textbook_line(black):
    shot = sl.aim(black, "black", "top_right", speed=1.75, top=-0.75)
    assert abs(sl.simulate(black, shot).contact.roll) < 0.2
    assert shot.aim > sl.pot_map(black, "black", "top_right").textbook + 0.1


def test_an_in_off_is_not_a_pot():
    position = sl.set_up("straight blue to the right middle, 1 ft")
    found = sl.pot_map(position, "blue", "middle_right", player=sl.Player(), top=1)
    assert set(found.outcome[-10:, 80]) == {"in-off"}
    assert not found.chance[-10:, 80].any()
    assert (found.chance != (found.outcome == "pot")).mean() < 0.005
    follow = sl.pot_chance(
        position, sl.Shot(0, 3, top=1), "blue", "middle_right", player=sl.Player()
    )
    assert (follow.p, follow.in_off) == (0, 1)


def test_chance_with_aim_error_alone_is_the_normal_integral(black):
    shot = sl.aim(black, "black", "top_right")
    width = (
        pots(black, "black", "top_right", aim=shot.aim + np.arange(-1, 1, 1e-3), speed=2).sum()
        * 1e-3
    )
    chance = sl.pot_chance(black, shot, "black", "top_right", player=sl.Player(aim_sd=0.2))
    assert chance.low < 2 * norm.cdf(width / 2 / 0.2) - 1 < chance.high < chance.low + 0.04


def test_a_double_counts_when_it_is_meant_and_not_as_a_fluke():
    position = sl.Position({"white": (0.9, 1.45), "blue": (0.4, 1.65)})
    aims = np.arange(150, 166, 0.02)
    double = sl.Shot(np.median(aims[pots(position, "blue", "middle_right", aim=aims, speed=3)]), 3)
    player = sl.Player(aim_sd=0.15)
    assert sl.pot_chance(position, double, "blue", "middle_right", player=player).p > 0.2
    astray = replace(double, aim=double.aim + 0.3)
    assert monte_carlo(position, "blue", "middle_right", player, astray.aim, 3) > 0.02
    assert sl.pot_chance(position, astray, "blue", "middle_right", player=player).p == 0


def test_a_cushion_or_ball_behind_the_white_costs_accuracy(black):
    shot, player = sl.aim(black, "black", "top_right"), sl.Player(aim_sd=0.15, awkward_growth=1)
    hampered = black.with_balls(red1=np.subtract(black["white"], (0.05, 0.033)))
    free, awkward = (
        sl.pot_chance(p, shot, "black", "top_right", player=player).p for p in (black, hampered)
    )
    assert awkward < free - 0.15


def test_better_players_pot_more(black, long_blue):
    for position, ball in ((black, "black"), (long_blue, "blue")):
        names = ("beginner", "club", "league", "pro")
        rates = [sl.pot_map(position, ball, "top_right", player=name).best_chance for name in names]
        assert (np.diff(rates) > 0.02).all()


def test_chance_falls_with_cut_and_distance(black):
    found = sl.cut_map(black, "black", "top_right")
    straight = list(found.cut).index(0)
    assert (np.diff(found.chance[:8, straight]) < 0).all()
    assert (np.diff(found.chance[4, : straight + 1 : 3]) > 0).all()
    assert np.isnan(found.chance[-1, straight])


@pytest.mark.parametrize("ask", [sl.aim, sl.pot_map])
@pytest.mark.parametrize(
    ("changes", "pocket", "reason"),
    [
        ({"pink": (0.7, 3.13)}, "top_right", "blocked by the pink"),
        ({"red4": (1.3, 3.395)}, "top_right", "blocked by the red"),
        ({}, "top_left", "over 90°"),
        ({"white": (0.889 - 0.0525, 3.245)}, "top_right", "touching"),
        ({"black": (1.745, 2.8), "white": (1.7, 3.2)}, "middle_right", "jaws keep it out"),
    ],
)
def test_it_says_why_a_pot_is_not_on(black, ask, changes, pocket, reason):
    with pytest.raises(sl.PotNotOnError, match=reason):
        ask(black.with_balls(**changes), "black", pocket)


@pytest.mark.parametrize(("table", "least"), [("club", r"1\.[01]"), ("match", r"0\.9")])
def test_it_says_when_a_stroke_is_too_slow(black, table, least):
    with pytest.raises(sl.PotNotOnError, match=f"too slow, as dead weight is about {least}"):
        sl.aim(sl.Position(black, sl.Table.preset(table)), "black", "top_right", speed=0.6)


def test_misses_of_aim_are_thick_or_thin_by_the_normal_tail(black):
    shot, spread = sl.aim(black, "black", "top_right"), 0.25
    chance = sl.pot_chance(black, shot, "black", "top_right", player=sl.Player(aim_sd=spread))
    assert dict(chance.misses) == approx(
        {"thick": 0.5, "thin": 0.5, "short": 0, "in-off": 0, "other": 0}, abs=0.02
    )
    edge = norm.ppf((1 + chance.p) / 2)
    tail = np.radians(spread * norm.pdf(edge) / norm.sf(edge)) * 0.45
    assert (chance.missed_by["thick"], chance.missed_by["thin"]) == approx((tail, tail), rel=0.1)
    assert np.isnan(chance.missed_by["short"])
    row = chance.to_dataframe().iloc[0]
    assert (row.miss_thin, row.thin_by) == (chance.misses["thin"], chance.missed_by["thin"])


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_miss_is_thick_when_the_contact_is_fuller(black, mirrored):
    position, pocket = (black.mirrored(), "top_left") if mirrored else (black, "top_right")
    shot = sl.aim(position, "black", pocket)
    fuller, finer = sorted(
        (replace(shot, aim=shot.aim + turn) for turn in (-0.6, 0.6)),
        key=lambda each: abs(sl.simulate(position, each).contact.cut),
    )
    for stroke, kind in ((fuller, "thick"), (finer, "thin")):
        chance = sl.pot_chance(position, stroke, "black", pocket, player=sl.Player())
        assert chance.misses[kind] == 1
        assert f"100% are {kind} by 4." in chance.words


def test_a_straight_pot_misses_left_or_right():
    position = sl.set_up("straight blue to the right middle, 2 ft")
    shot, player = sl.aim(position, "blue", top=-0.5), sl.Player(aim_sd=0.2, aim_bias=0.3)
    misses = sl.pot_chance(position, shot, "blue", "middle_right", player=player).misses
    assert misses["left"] > 0.9
    assert "thick" not in misses


def test_misses_that_are_short_in_off_or_blocked(black):
    def chance(position, shot, ball="black", pocket="top_right"):
        return sl.pot_chance(position, shot, ball, pocket, player=sl.Player(), samples=2)

    shot = sl.aim(black, "black", "top_right")
    short = chance(black, replace(shot, speed=0.8))
    rest = sl.simulate(black, short.shot).final["black"]
    assert short.misses["short"] == 1
    assert short.missed_by["short"] == approx(np.hypot(1.778 - rest[0], 3.569 - rest[1]), abs=0.04)
    assert chance(black, replace(shot, speed=0.1)).misses["short"] == 1
    for ball in ((0.7, 3.13), (1.3, 3.395)):
        assert chance(black.with_balls(red1=ball), shot).misses["other"] == 1
    straight = sl.set_up("straight blue to the right middle, 1 ft")
    assert chance(straight, sl.Shot(0, 3, top=1), "blue", "middle_right").misses["in-off"] == 1
    assert not any(chance(black, shot).misses.values())
    assert "misses" not in chance(black, shot).words


@pytest.mark.parametrize("player", ["club", "league", "pro"])
def test_nobody_cuts_a_straight_long_blue_to_the_middle(long_blue, player):
    assert sl.pot_map(long_blue, player=player).pocket == "top_right"
    assert sl.best_shots(long_blue, player=player, count=1)[0].pocket == "top_right"
