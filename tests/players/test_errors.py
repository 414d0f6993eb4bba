"""Each error on its own, against the size that the manual gives it."""

from dataclasses import asdict, replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

import snookerlab as sl
from snookerlab.players.presets import PRESETS

SAVED = Path(__file__).parents[1] / "formats" / "1"
COLOURS = sl.Position(sl.Table.preset().spots)
ADDED_FOR_REAL_STROKES = ("drift_sd", "crawl_growth", "cut_sd", "indirect_sd")
ADDED_FOR_REAL_STROKES += ("rebound_pace_sd", "rebound_side_sd")


def aims(position, shot, **errors):
    """Degrees from what was meant."""
    return sl.attempts(position, shot, player=sl.Player(**errors), count=8192).aim - shot.aim


def test_a_player_made_by_hand_has_only_the_errors_given(black):
    player = sl.Player(
        aim_sd=0.1, speed_sd=0.05, tip_sd=0.02, aim_bias=0.3, side_bias=0.1, power_growth=0.25
    )
    shot = sl.aim(black, "black", speed=3, side=0.5, top=-0.4)
    tries = sl.attempts(black, shot, player=player, count=4096)
    meant = {"aim": (shot.aim + 0.3, 0.15), "speed": (3, 0.15), "side": (0.6, 0.03)}
    for name, (mean, scatter) in (meant | {"top": (-0.4, 0.03)}).items():
        assert stats.kstest(getattr(tries, name), "norm", (mean, scatter)).statistic < 0.015
    perfect = sl.attempts(black, shot, player=sl.Player(), count=3)
    assert (perfect.final[:, 0] == sl.simulate(black, shot).final["white"]).all()


def test_what_the_release_saved_has_the_errors_that_it_had():
    later = ("sighting_sd", "spin_sd", "allowance_sd", "rebound_sd", "lapses", "rest_growth")
    later += ADDED_FOR_REAL_STROKES
    by_name = sl.Drill.from_code((SAVED / "drill-for-a-preset.code").read_text()).player
    assert (by_name.name, by_name.aim_sd, by_name.tip_sd) == ("club", 0.15, 0.038)
    for player in (by_name, sl.Player.load(SAVED / "player.toml")):
        assert not any(getattr(player, error) for error in later)


@pytest.mark.parametrize(
    ("contact", "away", "growth"),
    [
        ("straight", "200 mm", 1),
        ("straight", "900 mm", 1),
        ("half-ball", "200 mm", 1.25**0.5),
        ("half-ball", "945 mm", (1.25 + 2 * 3 / 16) ** 0.5),
    ],
)
def test_sighting_is_millimetres_at_the_ball_and_more_for_a_thin_cut_from_afar(
    contact, growth, away
):
    position = sl.set_up(f"{contact} pink, high, {away}")
    shot = sl.aim(position, "pink", "top right", top=0.8)
    run = np.hypot(*np.subtract(sl.simulate(position, shot).contact.ghost, position["white"]))
    scatter = np.radians(aims(position, shot, sighting_sd=0.001).std()) * run
    assert scatter == approx(0.001 * growth, rel=0.02)


def test_the_allowance_is_misjudged_by_a_share_of_squirt_swerve_and_throw():
    alone, level = sl.Position({"white": (0.889, 0.737)}), sl.Shot(90, 2, side=0.5)
    vx, vy = sl.simulate(alone, level).states("white", 0)[2:4]
    assert aims(alone, level, allowance_sd=0.2).std() == approx(
        0.2 * np.degrees(np.arctan2(-vx, vy)), rel=0.01
    )
    assert aims(alone, sl.Shot(90, 2), allowance_sd=0.2).std() == 0

    blue = alone.with_balls(blue="spot")
    swerved = sl.aim(blue.with_balls(white=(0.3, 1.75)), "blue", side=0.5, elevation=30)
    raised = aims(blue.with_balls(white=(0.3, 1.75)), swerved, allowance_sd=0.2)
    assert raised.std() > 1.3 * aims(alone, level, allowance_sd=0.2).std()

    cut = sl.set_up("half-ball pink, high, 1 ft")
    stun = sl.aim(cut, "pink", speed=1.6, top=-0.5)
    result = sl.simulate(cut, stun)
    sent = complex(*result.states("pink", result.contact.time + 1e-6)[2:4])
    throw = abs(np.angle(sent / complex(*np.subtract(cut["pink"], result.contact.ghost))))
    run = np.hypot(*np.subtract(result.contact.ghost, cut["white"]))
    turned = np.radians(aims(cut, stun, allowance_sd=0.2).std()) * run / (0.0525 * np.cos(0.55))
    assert turned == approx(0.2 * throw, rel=0.05)


@pytest.mark.parametrize("cushions", [1, 2, 3])
def test_rebounds_are_misjudged_as_the_root_of_their_number(cushions):
    hidden = COLOURS.with_balls(white="30 mm behind the brown", red1="3 balls left of the pink")
    shot = sl.escapes(hidden, cushions=cushions, count=1, player=sl.Player(aim_sd=0.1))[0].shot
    assert aims(hidden, shot, rebound_sd=1).std() == approx(cushions**0.5, rel=0.01)


def line_of(position, tries, ball):
    """The degrees along which the ball sets off, in each attempt."""
    strokes = zip(tries.aim, tries.speed, tries.side, tries.top, strict=True)
    results = [sl.simulate(position, sl.Shot(*stroke)) for stroke in strokes]
    velocities = [each.states(ball, each.contact.time + 1e-6)[2:4] for each in results]
    return np.degrees(np.arctan2(*np.transpose(velocities)[::-1]))


@pytest.mark.parametrize("speed", [0.8, 1.5, 3])
def test_a_rolling_white_drifts_as_it_would_on_a_slope(speed):
    """A ball rolls down a slope at 5/7 g sin(slope). The red has no room to drift."""
    position = sl.Position({"white": (0.5, 0.5), "red1": (0.5, 3.54)})
    shot = sl.Shot(90, speed, top=0.8)
    seconds = sl.simulate(position, shot).contact.time
    drift = np.radians(aims(position, shot, drift_sd=0.0003).std()) * (3.04 - 0.0525)
    assert drift == approx(5 / 7 * 9.81 * 0.0003 * seconds**2 / 2, rel=0.01)


def test_an_object_ball_drifts_too_and_most_at_dead_weight():
    position = sl.set_up("straight blue to the top right, 100 mm")
    soft, firm = (sl.aim(position, "blue", "top right", speed=v, top=0.8) for v in (1.2, 3))
    player = sl.Player(drift_sd=0.0005)
    off = [
        line_of(position, sl.attempts(position, shot, player=player, count=32), "blue").std()
        for shot in (soft, firm)
    ]
    result = sl.simulate(position, soft)
    seconds = result.events.query("kind == 'pocket' and ball == 'blue'").time.item()
    drift = 5 / 7 * 9.81 * 0.0005 * (seconds - result.contact.time) ** 2 / 2
    assert np.radians(off[0]) * result.distance("blue") == approx(drift, rel=0.2)
    assert off[1] < off[0] / 4


@pytest.mark.parametrize(("speed", "growth"), [(0.3, 1.8), (0.75, 1.5), (1.5, 1), (3, 1)])
def test_a_crawl_loosens_aim_tip_and_pace(speed, growth):
    player = sl.Player(aim_sd=0.1, tip_sd=0.02, speed_sd=0.05, crawl_growth=1)
    tries = sl.attempts(sl.Position({"white": "brown spot"}), sl.Shot(90, speed), player=player)
    found = tries.aim.std() / 0.1, tries.side.std() / 0.02, tries.speed.std() / (0.05 * speed)
    assert found == approx([growth] * 3, rel=0.01)


@pytest.mark.parametrize(
    ("words", "degrees"),
    [
        ("straight pink to the top right, 1.1 m", 0),
        ("half-ball pink, high, 400 mm", 0),
        ("half-ball pink to the top right, high, 1.45 m", 0.5),
    ],
)
def test_only_a_long_cut_is_seen_at_the_wrong_angle(words, degrees):
    position = sl.set_up(words)
    shot = sl.aim(position, "pink", speed=2, top=0.8)
    tries = sl.attempts(position, shot, player=sl.Player(cut_sd=1), count=32)
    assert line_of(position, tries, "pink").std() == approx(degrees, abs=0.05)


def test_the_line_of_a_plant_or_a_double_is_misjudged_and_that_of_a_pot_is_not():
    pot = sl.Position({"white": (0.45, 1.7845), "red1": (0.889, 1.7845)})
    plant, double = pot.with_balls(red2=(1.3, 1.7845)), pot.with_balls(white=(0.45, 1.6))
    straight, off_the_cushion = sl.Shot(0, 2, top=0.8), sl.Shot(22.8, 2, top=0.8)
    cases = ((pot, straight, 0), (plant, straight, 2), (double, off_the_cushion, 2))
    for position, shot, degrees in cases:
        tries = sl.attempts(position, shot, player=sl.Player(indirect_sd=2), count=32)
        assert line_of(position, tries, "red1").std() == approx(degrees, abs=0.1)


@pytest.mark.parametrize(
    ("speed", "top", "cushions"), [(1.45, -0.75, 0), (1.3, 0.8, 1), (2.8, 0.8, 2)]
)
def test_each_cushion_after_the_contact_is_misjudged_in_pace_and_side(black, speed, top, cushions):
    shot = sl.aim(black, "black", speed=speed, top=top)
    bounces = sl.simulate(black, shot).bounces
    assert len(bounces) == cushions
    player = sl.Player(rebound_pace_sd=0.05, rebound_side_sd=0.1)
    tries = sl.attempts(black, shot, player=player)
    found = tries.speed.std() / (0.05 * speed), tries.side.std() / 0.1
    # A cushion counts for half at 0.4 m/s. The player foresees each speed only roughly.
    result = sl.simulate(black, shot)
    speeds = [np.hypot(*result.states("white", each.time - 1e-6)[2:4]) for each in bounces]
    counted = sum(speed**2 / (speed**2 + 0.4**2) for speed in speeds)
    assert found == approx([counted**0.5] * 2, rel=0.2, abs=0.15)


def test_rebounds_are_misjudged_a_fifth_as_much_when_there_is_no_pot_to_think_of():
    a_pot = sl.Position({"white": (1.1, 2.5), "red1": (1.2, 2.95)})
    blocked, shot = a_pot.with_balls(red2=(1.49, 3.26)), sl.aim(a_pot, "red1", "top right", speed=3)
    player = sl.Player(rebound_pace_sd=0.05)
    potting, not_potting = (sl.attempts(each, shot, player=player) for each in (a_pot, blocked))
    assert potting.speed.std() > 0.1
    assert not_potting.speed.std() == approx(0.2 * potting.speed.std(), rel=0.01)


def test_only_a_natural_safety_off_a_pack_is_rehearsed():
    rack = sl.Frame.start("wpbsa").with_white((0.97, 0.737)).position
    one_red = COLOURS.with_balls(white=rack["white"], red1=rack["red10"])

    def misjudged(position, top):
        shot = sl.Shot(87.55, 2.8, side=0.72, top=top)
        assert sl.simulate(position, shot).first_hit.startswith("red")
        return aims(position, shot, allowance_sd=0.1).std()

    assert misjudged(rack, 0) == approx(0.2 * misjudged(one_red, 0), rel=0.01)
    assert misjudged(rack, -0.3) == approx(misjudged(one_red, -0.3), rel=0.01)


@pytest.mark.parametrize("contact", ["three-quarter", "half-ball", "quarter"])
@pytest.mark.parametrize("top", [-0.3, 0.6])
def test_side_that_is_wrongly_chosen_moves_the_white_and_not_the_pot(contact, top):
    position = sl.set_up(f"{contact} black, high")
    shot = sl.aim(position, "black", speed=2.5, top=top)
    tries = sl.attempts(position, shot, player=sl.Player(rebound_side_sd=0.15), count=32)
    assert line_of(position, tries, "black").std() < 0.05
    assert np.hypot(*np.nanstd(tries.final[:, 0], axis=0)) > 0.03


@pytest.mark.parametrize("white", [(0.6, 0.4), (1.1, 0.3), (0.3, 0.7)])
def test_the_professional_does_not_roll_long_pots_in(white):
    """The release rolled such pots in at 1.2 to 1.8 m/s, as no professional does."""
    pots = sl.pot_map(sl.Position({"white": white, "red1": (1.25, 2.6)}), player="pro")
    dead_weight = pots.speed[~np.isnan(pots.window[:, 0])][0]
    assert pots.best.speed > max(2.2, 1.8 * dead_weight)


@pytest.mark.parametrize(("ball", "white"), [("pink", (0.5, 2.85)), ("blue", (0.6, 1.3))])
def test_a_double_off_the_spot_is_well_under_an_even_chance(ball, white):
    position = sl.Position({"white": white, ball: "spot"})
    double = sl.pot_map(position, ball, via="right cushion", player="pro")
    assert 0.05 < double.best_chance < 0.4


def test_a_lapse_triples_the_error_of_aim(black):
    found = aims(black, sl.aim(black, "black"), aim_sd=0.1, lapses=0.1)
    rng = np.random.default_rng(0)
    drawn = rng.normal(0, 0.1, 200_000) * np.where(rng.random(200_000) < 0.1, 3, 1)
    shares = [0.01, 0.05, 0.2, 0.7, 0.98]
    assert np.quantile(found, shares) == approx(np.quantile(drawn, shares), rel=0.04)


def test_spin_is_misjudged_in_height_alone(black):
    tries = sl.attempts(black, sl.Shot(33, 2), player=sl.Player(spin_sd=0.1))
    assert (tries.top.std(), tries.side.std(), tries.aim.std()) == approx((0.1, 0, 0), abs=1e-3)


@pytest.mark.parametrize(
    ("white", "right_handed", "left_handed"),
    [((0.889, 0.737), 1, 1), ((0.889, 2), 2, 2), ((0.15, 2), 1, 2), ((1.63, 2), 2, 1)],
    ids=["baulk line", "mid-table", "left cushion", "right cushion"],
)
def test_the_rest_is_needed_where_a_player_cannot_stand(white, right_handed, left_handed):
    for hand, growth in ((False, right_handed), (True, left_handed)):
        errors = {"aim_sd": 0.1, "rest_growth": 1, "left_handed": hand}
        found = aims(sl.Position({"white": white}), sl.Shot(90, 1), **errors)
        assert found.std() == approx(0.1 * growth, rel=0.01)


@settings(max_examples=25)
@given(st.floats(-1, 4.9))
def test_every_error_falls_along_the_scale(standard):
    worse, better = (asdict(sl.Player.of_standard(each)) for each in (standard, standard + 0.1))
    assert all(better[error] <= worse[error] for error in worse if error != "name")
    assert better["aim_sd"] < worse["aim_sd"]


def test_the_presets_lie_on_the_scale_and_save_whole(tmp_path):
    for standard, name in enumerate(PRESETS):
        player = sl.Player.preset(name, left_handed=True)
        assert replace(sl.Player.of_standard(standard, left_handed=True), name=name) == player
        player.save(tmp_path / "player.toml")
        assert sl.Player.load(tmp_path / "player.toml") == player


# What a coach would expect of the best plain stroke; judgement, not measurement.
@pytest.mark.parametrize(
    ("pot", "ranges"),
    [
        ("three-quarter black, high", [(20, 45), (45, 65), (65, 85), (95, 99)]),
        ("straight blue, on the baulk line", [(2, 12), (8, 22), (20, 40), (55, 75)]),
        ("eighth black, high", [(0, 45), (0, 45), (20, 45), (55, 80)]),
    ],
)
def test_the_presets_pot_as_a_coach_would_expect(pot, ranges):
    for name, (low, high) in zip(("beginner", "club", "league", "pro"), ranges, strict=True):
        found = sl.pot_map(sl.set_up(pot), pocket="top right", player=name)
        assert low <= 100 * found.best_chance <= high, name


@pytest.mark.parametrize(
    ("name", "low", "high"), [("beginner", 20, 55), ("league", 55, 85), ("pro", 75, 96)]
)
def test_the_presets_escape_as_a_coach_would_expect(name, low, high):
    hidden = COLOURS.with_balls(white="30 mm behind the brown", red1="3 balls left of the pink")
    best = [sl.escapes(hidden, "red1", cushions=1, player=name, seed=seed)[0] for seed in range(3)]
    assert low <= 100 * np.mean([1 - escape.foul for escape in best]) <= high


@cache
def long_safeties(name):
    position = COLOURS.with_balls(white=(0.95, 0.5), red1=(1.4, 2.85))
    return [sl.best_safeties(position, "red1", player=name, seed=seed)[0] for seed in range(5)]


@pytest.mark.slow
@pytest.mark.xdist_group("long safeties")
@pytest.mark.parametrize(("name", "most"), [("beginner", 12), ("league", 25), ("pro", 50)])
def test_the_presets_lay_snookers_as_a_coach_would_expect(name, most):
    """A coach means a full snooker. Blind chance hides one edge more often than the amateurs'
    limits allow, as tests/rules/test_geometry.py shows."""
    assert 100 * np.mean([safety.full_snooker for safety in long_safeties(name)]) < most


@pytest.mark.slow
@pytest.mark.xdist_group("long safeties")
def test_a_better_player_lays_more_snookers():
    """How many the professional lays is held to the tour's count in test_real_frames.py."""
    beginner, league, pro = (
        np.mean([safety.snooker for safety in long_safeties(name)])
        for name in ("beginner", "league", "pro")
    )
    assert beginner < league < pro


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "low", "high"),
    [
        ("club", 0, 12),
        ("league", 10, 45),
        ("pro", 75, 95),
    ],
)
def test_the_presets_clear_the_colours_as_a_coach_would_expect(name, low, high):
    scores = sl.practise("colours", sl.Computer("hard", player=name), attempts=10)
    assert low <= 100 * scores.score.sum() / scores.out_of.sum() <= high


@pytest.mark.slow
@pytest.mark.parametrize("name", PRESETS)
def test_nobody_cuts_a_straight_long_blue_to_the_middle(long_blue, name):
    best = [sl.best_shots(long_blue, "blue", player=name, seed=seed)[0] for seed in range(6)]
    assert {stroke.pocket for stroke in best} == {"top_right"}


@pytest.mark.parametrize("name", ["beginner", "club"])
def test_a_weak_player_uses_no_side_where_plain_ball_will_do(black, name):
    best = [sl.best_shots(black, "black", player=name, seed=seed)[0] for seed in range(3)]
    assert max(abs(stroke.shot.side) for stroke in best) < 0.2


@pytest.mark.parametrize("name", PRESETS)
def test_a_close_half_ball_is_no_certainty_and_side_has_a_cost(black, name):
    close = sl.pot_map(sl.set_up("half-ball black, high, 4 in"), "black", player=name)
    assert close.best_chance <= sl.pot_map(black, "black", player=name).best_chance
    chances = sl.compare_side(black, "black", tips=1.5, player=name).to_dataframe().chance
    assert chances["plain"] > 1.1 * chances.drop("plain").max()


def test_a_cushion_brushed_just_before_a_frozen_ball_is_no_rebound():
    position = sl.Position({"white": (0.9, 3.4), "red1": (1.3, 3.569 - 0.02625)})
    shot = sl.Shot(22.6, 1.5)
    assert sl.simulate(position, shot).events.kind.tolist().index("cushion") < 3
    assert aims(position, shot, rebound_sd=1).std() == 0
