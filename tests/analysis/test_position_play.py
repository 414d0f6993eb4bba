import _thread
import io
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context

import numpy as np
import odds
import pytest
from pytest import approx
from tqdm import tqdm

import snookerlab as sl
from snookerlab.rules.spotting import respotted
from snookerlab.search.look_ahead import LookAhead, with_white_at

COLOURS = sl.Position(sl.Table.preset().spots)
# Their errors are written out, so that refitting the presets does not move what is asked of them.
FAIR = sl.Player(aim_sd=0.15, speed_sd=0.08, tip_sd=0.038, awkward_growth=0.8, power_growth=0.1)
GOOD = sl.Player(aim_sd=0.072, speed_sd=0.055, tip_sd=0.019, awkward_growth=0.6, power_growth=0.1)


@pytest.fixture(scope="module")
def red_next(black):
    return black.with_balls(pink="spot", red1="between pink and black")


@cache
def look_up_errors(table):
    rng, errors = np.random.default_rng(0), []
    size = np.array([sl.Table.preset(table).width, sl.Table.preset(table).length])
    while len(errors) < 40:
        red, player = rng.uniform(0.03, size - 0.03), odds.PLAYERS[len(errors) % 3]
        position, white = sl.Position({"red1": red}, table), red + rng.normal(0, 0.5, 2)
        if position.has_room(white):
            position = position.with_balls(white=white)
            looked_up = LookAhead.on(position, player, ["red1"]).after(
                with_white_at(position, white)
            )
            # With its own draws, so that a change of physics does not change the positions.
            played = odds.next_pot(position, "red1", player, np.random.default_rng(1))
            errors.append(looked_up["chance"] - played)
    return errors


@pytest.mark.parametrize("table", ["match", "6ft"])
@pytest.mark.slow
def test_the_look_up_tables_agree_with_playing_the_pot(table):
    assert abs(np.mean(look_up_errors(table))) < 0.025
    assert np.quantile(np.abs(look_up_errors(table)), 0.9) < 0.08


@pytest.mark.parametrize("table", ["match", "6ft"])
@pytest.mark.slow
def test_nine_look_ups_in_ten_are_within_six_points(table):
    assert np.quantile(np.abs(look_up_errors(table)), 0.9) < 0.06


@pytest.mark.parametrize("seed", [0, 4])
@pytest.mark.slow
def test_the_quoted_odds_hold_when_both_strokes_are_played(seed):
    position, ball, then, player = odds.seeded_question(seed)
    best = sl.best_shots(position, ball, then=then, player=player)[0]
    played = odds.played_out(position, best.shot, ball, best.pocket, then, player, seed, 150)
    assert (best.pot, best.pot_and_position) == approx(played, abs=0.05)


def test_the_strokes_offered_pot_really_differ_and_come_best_first(red_next):
    best = sl.best_shots(red_next, "black", then="red1")
    assert len(best) == len({stroke.words.rsplit(". ", 1)[0] for stroke in best}) == 3
    assert sorted(best, key=lambda stroke: -stroke.pot_and_position) == list(best)
    for stroke in best:
        assert sl.simulate(red_next, stroke.shot).potted == {"black": stroke.pocket}
        assert stroke.pot == approx(
            sl.pot_chance(red_next, stroke.shot, "black", stroke.pocket).p, abs=0.02
        )


@pytest.mark.parametrize(("player", "fastest"), [(FAIR, 2), ("club", 2.6)], ids=["fair", "club"])
def test_with_nothing_to_play_for_the_stroke_is_simple(black, player, fastest):
    shot = sl.best_shots(black, "black", player=player)[0].shot
    assert abs(shot.side) < 0.2
    assert shot.speed < fastest


def test_the_right_side_of_the_blue_beats_the_wrong_side():
    sides = {
        side: sl.set_up(f"half-ball blue, {side}, 2 ft", among=COLOURS) for side in ("high", "low")
    }
    best = sl.compare_routes(sides, "blue", then="pink").best
    assert best["high"].pot_and_position > 1.2 * best["low"].pot_and_position
    assert best["high"].result.distance() < best["low"].result.distance()
    best = sl.compare_routes(sides, "blue", then="pink", player=FAIR).best
    assert best["high"].pot_and_position > best["low"].pot_and_position + 0.15


def test_a_slight_angle_beats_dead_straight_when_the_white_must_travel():
    found = {
        words: sl.best_shots(sl.set_up(words, among=COLOURS), "black", then="blue")[0]
        for words in ("straight black", "three-quarter black, high")
    }
    straight, angled = found.values()
    assert angled.pot_and_position > straight.pot_and_position + 0.05


def test_naming_the_next_ball_moves_the_best_place_off_the_straight_line(red_next):
    straight, angled = (
        sl.set_up(words)["white"] for words in ("straight black", "20 degree black, high")
    )
    alone = sl.position_map(red_next, "black", cell=0.06)
    assert alone.at(straight) >= alone.at(angled) - 0.03
    position = red_next.with_balls(red1=None, pink=None, blue="spot")
    for_blue = sl.position_map(position, "black", then="blue", pocket="top_right", cell=0.12)
    assert for_blue.at(straight) < for_blue.at(angled)
    assert for_blue.at(for_blue.best_place) > for_blue.at(straight)


@pytest.mark.parametrize(
    "make",
    [
        lambda p, who: sl.position_map(p, "black", player=who, cell=0.1),
        lambda p, who: sl.position_map(p, "black", then="red1", player=who, cell=0.3),
        lambda p, who: sl.in_off_map(p, "black", player=who, speed=4.5, cell=0.15),
        lambda p, who: sl.finish_map(p, "black", player=who, cell=0.1),
    ],
)
@pytest.mark.slow
def test_mirrored_positions_give_mirrored_maps_for_the_other_hand(black, make):
    position = black.with_balls(red1=(1.2, 2.8), blue=(0.6, 2.2))
    found = make(position, "club").chance
    mirrored = make(position.mirrored(), sl.Player.preset("club", left_handed=True)).chance
    assert np.nanmax(abs(found - found[:, ::-1])) > 0.04
    # Rounding can carry a long run over the edge of a cell, so a few may differ.
    assert np.isclose(mirrored[:, ::-1], found, atol=0.02, equal_nan=True).mean() > 0.98


def test_the_position_map_matches_the_pot_map_and_marks_what_is_in_the_way(red_next):
    found = sl.position_map(red_next, "black")
    for row, column in ((61, 9), (55, 25), (40, 5)):
        position = red_next.with_balls(white=(found.x[column], found.y[row]))
        best = max(sl.pot_map(position, "black", top=top).best_chance for top in (0, -0.5))
        assert found.chance[row, column] == approx(best, abs=0.04)
    cell = found._cell
    assert np.isnan(found.at("pink spot"))
    assert found.blocked[cell((0.889, 2.3))]
    assert found.at((0.889, 2.3)) == 0
    assert found.awkward[cell((0.03, 3.0))]
    assert not found.awkward[cell((0.5, 3.0))]


def test_a_finish_map_gives_the_stroke_for_each_cell(red_next):
    found = sl.finish_map(red_next, "black", "top_right", then="red1")
    for row in found.to_dataframe().dropna().sample(10, random_state=0).itertuples():
        result = sl.simulate(red_next, found.shot_to((row.x, row.y)))
        assert result.potted["black"] == "top_right"
        assert result.final["white"] == approx((row.x, row.y), abs=0.026)
    assert found.on[found._cell((0.6, 2.8))] > 0.6 > found.on[found._cell((0.6, 0.8))]


def test_the_in_off_from_a_half_ball_blue_is_found():
    position = sl.set_up("half-ball blue to the right middle, high, 2 ft")
    found = sl.in_off_map(position, "blue", "middle_right", speed=1.8, top=0.8, cell=0.03)
    risks = found.by_pocket[(slice(None), *found._cell(position["white"]))]
    assert sl.POCKETS[risks.argmax()] == "top_right"
    assert risks.max() > 0.2


def test_a_better_player_scatters_the_white_less(black):
    shot = sl.aim(black, "black", speed=2.5)
    club, pro = (sl.scatter_map(black, shot, player=name).chance for name in ("club", "pro"))
    assert pro.sum() == approx(1, abs=0.01)
    assert pro.max() > 2 * club.max()


def test_in_a_frame_only_what_is_on_is_offered_now_and_next(red_next):
    frame = sl.Frame.start(position=red_next)
    assert {stroke.ball for stroke in sl.best_shots(frame)} == {"red1"}
    with pytest.raises(sl.SnookerError, match="a red will not be on after red1"):
        sl.best_shots(frame, then="red")
    with pytest.raises(sl.PotNotOnError, match="blocked by the pink"):
        sl.best_shots(red_next.with_balls(pink=(0.7, 3.13)), "black", pocket="top right")


@pytest.mark.parametrize(
    ("player", "least"), [(GOOD, 0.3), ("league", 0.05)], ids=["good", "league"]
)
@pytest.mark.slow
def test_a_planned_break_can_be_played_out(red_next, player, least):
    frame = sl.Frame.start("wpbsa", position=red_next.with_balls(red2=(1.2, 2.9)))
    plan = sl.plan_break(frame, player=player)
    for step in plan.steps:
        frame = frame.play(step.shot, nominated=step.ball)
    assert (len(plan.steps), frame.current_break) == (3, sum(plan.points))
    assert least < plan.chances[2] < plan.chances[1] < plan.chances[0]


@pytest.mark.slow
def test_a_process_executor_gives_the_same_answers(red_next):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        maps = [
            sl.position_map(red_next, "black", cell=0.3, executor=e).chance for e in (pool, None)
        ]
        best = [sl.best_safeties(red_next, executor=e)[0].shot for e in (pool, None)]
    np.testing.assert_array_equal(*maps)
    assert best[0] == best[1]


def test_long_work_shows_a_bar_and_can_be_interrupted(red_next, monkeypatch):
    class Bar(tqdm):
        def __init__(self, **options):
            super().__init__(**options | {"disable": False, "file": io.StringIO()})
            bars.append(self)

        def update(self, amount):
            super().update(amount)
            _thread.interrupt_main()

    bars = []
    monkeypatch.delenv("TQDM_DISABLE", raising=False)  # or the work would run to its end
    monkeypatch.setattr("tqdm.auto.tqdm", Bar)
    with pytest.raises(KeyboardInterrupt):
        sl.position_map(red_next, "black", then="red1", cell=0.01)
    assert bars[0].disable  # as closing it leaves it
    assert bars[0].n < bars[0].total / 2


def test_looking_ahead_spots_a_colour_where_the_referee_would():
    # The white covers the only free spot, so the black goes just behind it and hampers the cue.
    left = COLOURS.with_balls(black=None, white=(0.86, 3.24), red1=(0.39, 2.0))
    spotted = respotted(left, ["black"])
    look_ahead, finals = (
        LookAhead.on(spotted, odds.PLAYERS[1], ["red1"]),
        with_white_at(spotted, left["white"]),
    )
    hampered = look_ahead.after(finals)["chance"]
    finals[-1] = np.nan
    assert look_ahead.after(finals)["chance"] == approx(hampered, abs=0.005)
