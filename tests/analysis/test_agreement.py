"""The answers agree with each other and with `sl.attempts`, in awkward positions too."""

from dataclasses import replace

import estimates
import numpy as np
import pytest
from pytest import approx

import snookerlab as sl

COLOURS = sl.Position(sl.Table.preset().spots)
STEADY = sl.Player(aim_sd=0.1, speed_sd=0.05, tip_sd=0.02)


def chance_of(pots, shot, player):
    return sl.pot_chance(pots.position, shot, pots.ball, pots.pocket, player=player).p


@pytest.mark.slow
def test_the_estimates_agree_on_positions_from_play():
    asked = estimates.kept_questions()
    found = [estimates.errors_of(question, cuts=n == 0) for n, question in enumerate(asked)]
    assert sum("pot_map" in errors for errors in found) >= 14
    for question, errors in zip(asked, found, strict=True):
        for name, error in errors.items():
            limit = 0.1 if "no pot" in name else 0.08 if name == "look-up" else 0.03
            assert abs(error) <= limit, (question.kind, name)


@pytest.mark.slow
def test_a_map_from_very_close_holds_at_thin_contacts_where_the_white_runs_further():
    position = sl.Position({"white": (0.73401, 3.32065), "black": (0.6836, 3.3371)})
    found = sl.pot_map(position, "black", player="league")
    cells = found.to_dataframe().query("chance > 0.5").sample(12, random_state=0)
    for cell in cells.itertuples():
        shot = sl.Shot(cell.aim % 360, cell.speed, elevation=found.best.elevation)
        assert cell.chance == approx(chance_of(found, shot, "league"), abs=0.05)


@pytest.mark.slow
def test_a_steady_players_map_from_very_close_has_no_seams():
    position = sl.Position({"white": (1.64, 3.44), "black": (1.68, 3.48)})
    player = sl.Player(aim_sd=0.05, speed_sd=0.02)
    found = sl.pot_map(position, "black", "top right", player=player)
    row = abs(found.speed - found.best.speed).argmin()
    pots = found.outcome[row] == "pot"
    well_inside = np.convolve(pots, np.ones(5), "same") == 5
    assert well_inside.sum() > 20
    assert found.chance[row, well_inside].min() > 0.8


def test_a_hidden_red_that_goes_in_with_the_help_of_another_is_a_pot():
    reds = {"red1": (0.860157, 2.776205), "red2": (0.933148, 2.751688)}
    others = {"red3": (0.894854, 2.835728), "red4": (0.961981, 2.82987)}
    position = sl.Position({"white": (1.165071, 1.979536), **reds, **others})
    found = sl.pot_map(position, "red1", "top_left", player=STEADY)
    assert sl.simulate(position, found.best).potted["red1"] == "top_left"
    assert found.best_chance == approx(chance_of(found, found.best, STEADY), abs=0.03)


@pytest.mark.parametrize("y", [3.0, 3.15, 3.3])
@pytest.mark.slow
def test_a_frozen_ball_is_found_without_naming_the_pocket(y):
    position = sl.Position({"white": (0.371, y - 0.342), "black": (0.02625, y)})
    found = sl.pot_map(position, "black", player=STEADY)
    assert found.pocket == "top_left"
    assert found.best == sl.pot_map(position, "black", "top_left", player=STEADY).best
    assert sl.simulate(position, found.best).potted["black"] == "top_left"


@pytest.mark.slow
def test_a_ball_over_the_middle_is_cut_in_thicker_than_its_best_line():
    position = sl.Position({"white": (0.8, 2), "black": (0.03, 1.7845)})
    found = sl.position_map(position, "black", player=STEADY, cell=0.2)
    for place in ((0.3, 0.99), (0.1, 1.3), (0.3, 2.6), (1.0, 1.7)):
        row, column = found._cell(place)
        there = position.with_balls(white=(found.x[column], found.y[row]))
        best = sl.pot_map(there, "black", player=STEADY).best_chance
        assert found.chance[row, column] == approx(best, abs=0.04)


@pytest.fixture(scope="module")
def in_hand():
    return sl.Frame.start("wpbsa", position=COLOURS.with_balls(red1=(0.75, 0.737)))


@pytest.mark.parametrize(
    ("ask", "stroke"),
    [
        (sl.pot_map, lambda found: (found.position, found.best)),
        (lambda f: sl.best_shots(f, count=1)[0], lambda o: (o.result.position, o.shot)),
        (
            lambda f: sl.plan_break(f, pots=1),
            lambda p: (p.steps[0].result.position, p.steps[0].shot),
        ),
        (
            lambda f: sl.compare_side(f, "red", speed=1.6),
            lambda c: (c.position, c.results["plain"].shot),
        ),
        (
            lambda f: sl.finish_map(f, "red", cell=0.5),
            lambda found: (found.position, found.shot_to(found.peak)),
        ),
    ],
    ids=["pot_map", "best_shots", "plan_break", "compare_side", "finish_map"],
)
@pytest.mark.slow
def test_a_white_in_hand_is_placed_and_the_answer_says_where(in_hand, ask, stroke):
    found = ask(in_hand)
    position, shot = stroke(found)
    assert in_hand.play(shot, white=position["white"]).scores == (1, 0)
    across = round((position["white"][0] - 0.889) / 0.0254)
    assert f"Place the white {abs(across)} in {'right' if across > 0 else 'left'} of" in found.words


def test_a_white_that_has_been_put_down_stays_there(in_hand):
    down = in_hand.with_white((0.8, 0.6))
    found = sl.pot_map(down)
    assert found.position == down.position
    assert "Place" not in found.words
    assert sl.pot_map(in_hand).best_chance > found.best_chance
    with pytest.raises(sl.PotNotOnError, match="in hand: move it"):
        sl.aim(in_hand)


def test_a_ball_that_is_nearly_touching_is_thrown_in_with_a_word_on_the_push():
    position = sl.Position({"white": (1.39515, 2.45358), "black": (1.352, 2.484)})
    found, best = sl.pot_map(position, "black"), sl.best_shots(position, "black", count=1)[0]
    known = chance_of(found, sl.Shot(122.153, 2), "club")
    assert min(found.best_chance, best.pot) > max(known - 0.03, 0.4)
    assert max(found.best.speed, best.shot.speed) < 4
    assert "push" in found.words
    assert "push" in best.words
    assert sl.plan_break(position, pots=1).chances[0] > 0.4
    assert "push" not in sl.pot_map(position.with_balls(white=(1.5, 2.35)), "black").words


@pytest.mark.parametrize("gap", [0.002, 0.006])
def test_the_map_counts_the_cushion_first_pots_of_a_fine_cut(gap):
    position = sl.Position({"white": (0.6, 3.05), "black": (0.02625 + gap, 3.3)})
    player = sl.Player(aim_sd=0.3, speed_sd=0.05)
    found = sl.pot_map(position, "black", "top_left", player=player)
    assert found.best_chance > 0.1
    for row, column in ((15, 80), (22, 60), (22, 100), (28, 80)):
        played = chance_of(found, sl.Shot(found.aim[column], found.speed[row]), player)
        assert found.chance[row, column] == approx(played, abs=0.03)


@pytest.mark.parametrize("lean", [0.12, 0.5])
@pytest.mark.slow
def test_nothing_aims_off_for_a_bias(black, lean):
    straight = sl.Player(aim_sd=0.1, speed_sd=0.05)
    players = straight, replace(straight, aim_bias=lean)
    true, leaning = (sl.pot_map(black, "black", player=who) for who in players)
    assert leaning.best.aim == approx(true.best.aim, abs=0.015)
    assert leaning.best_chance < true.best_chance - 0.15
    assert f"lean costs {100 * (true.best_chance - leaning.best_chance):.0f}"[:-1] in leaning.words
    assert "lean" not in true.words
    meant, played = (sl.best_shots(black, "black", player=who, count=1)[0] for who in players)
    assert played.shot == meant.shot
    cuts = sl.cut_map(black, "black", player=players[1])
    cell = abs(cuts.distance - 0.45).argmin(), abs(cuts.cut + 15).argmin()
    assert (played.pot, cuts.chance[cell]) == approx((leaning.best_chance,) * 2, abs=0.08)


def test_the_in_off_map_is_what_aim_and_pot_chance_give():
    position, stroke = sl.Position({"pink": "spot"}), {"speed": 2.5}
    for given_pot in (False, True):
        found = sl.in_off_map(
            position, "pink", "top right", cell=0.12, given_pot=given_pot, **stroke
        )
        hottest = found.to_dataframe().nlargest(6, "chance")
        assert hottest.chance.min() > 0.1
        for cell in hottest.itertuples():
            there = position.with_balls(white=(cell.x, cell.y))
            shot = sl.aim(there, "pink", "top right", **stroke)
            chance = sl.pot_chance(there, shot, "pink", "top right")
            either_way = (sl.attempts(there, shot).pocket[:, 0] >= 0).mean()
            played = chance.in_off / (chance.p + chance.in_off) if given_pot else either_way
            assert cell.chance == approx(played, abs=0.1 if given_pot else 0.04)
    with pytest.raises(sl.SnookerError, match="given_pot is True or False"):
        sl.in_off_map(position, "pink", given_pot="yes")


@pytest.mark.slow
def test_a_plan_has_the_chance_that_it_has_when_played_out():
    balls = {"white": (0.6, 2.5), "red1": (0.889, 2.96), "red2": (1.25, 2.9), "red3": (0.4, 3.2)}
    position = sl.Position(balls | dict.fromkeys(("blue", "pink", "black"), "spot"))
    frame, player = sl.Frame.start("wpbsa", position=position), sl.Player.preset("league")
    plan = sl.plan_break(frame, pots=3, player=player)
    played, error = estimates.plan_played_out(frame, plan, player, plays=48)
    assert plan.chances[-1] == approx(played, abs=0.04 + 2 * error)
