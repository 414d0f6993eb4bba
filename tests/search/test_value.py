"""The learned value of a position: its symmetries, its arithmetic, and what it can tell apart."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from textbook import frame_of

import snookerlab as sl
from snookerlab.analysis.frames.win_chance import chance_of_the_frame
from snookerlab.search.look_ahead import with_white_at
from snookerlab.search.value.after_a_stroke import Value
from snookerlab.search.value.inputs import NAMES
from snookerlab.search.value.network import WEIGHTS_FILE, network
from snookerlab.shots.scene import as_scene

PRO, CLUB = sl.Player.preset("pro"), sl.Player.preset("club")
COLOURS = sl.Position(sl.Table.preset().spots)


def scattered(seed, table="match", reds=4):
    """A position with the white, some reds and some of the colours anywhere."""
    rng, table = np.random.default_rng(seed), sl.Table.preset(table)
    position = sl.Position(table.spots, table)
    for ball in ("white", "pink", "green", *(f"red{n + 1}" for n in range(reds))):
        while not position.has_room(
            place := rng.uniform(0.05, np.array([table.width, table.length]) - 0.05)
        ):
            pass
        position = position.with_balls(**{ball: place})
    return position


def turn_of(frame, player=PRO):
    return Value(*as_scene(frame), (player, player)).now


def chance(position, scores=(0, 0), player=PRO, **more):
    return sl.win_chance(
        sl.Frame.start("wpbsa", position=position, scores=scores, **more), player=player
    ).p


def test_the_weights_are_small_and_are_for_these_inputs():
    assert WEIGHTS_FILE.stat().st_size < 1_000_000
    assert len(network().first) == len(NAMES) + 1


def test_the_compiled_network_is_the_usual_matrix_arithmetic():
    inputs = np.random.default_rng(0).normal(size=(50, len(NAMES))).astype(np.float32)
    first, second, last = network()
    hidden = np.maximum(
        np.maximum(inputs @ first[:-1] + first[-1], 0) @ second[:-1] + second[-1], 0
    )
    assert network()(inputs) == approx((hidden @ last[:-1] + last[-1])[:, 0], abs=1e-4)


@settings(max_examples=40)
@given(st.integers(0, 10_000), st.integers(0, 12), st.sampled_from([None, "colour"]))
def test_mirror_images_agree(seed, reds, on):
    position, width = scattered(seed, reds=reds), COLOURS.table.width
    mirrored = sl.Position({ball: (width - x, y) for ball, (x, y) in position.items()})
    found = []
    for balls, player in ((position, PRO), (mirrored, replace(PRO, left_handed=True))):
        turn = turn_of(sl.Frame.start("wpbsa", position=balls, on=on), player)
        found.append(turn.chance(with_white_at(balls, [balls["white"]]))[0])
    assert found[0] == approx(found[1], abs=0.002)


def test_a_position_has_the_same_value_whatever_is_valued_with_it():
    positions = [scattered(seed) for seed in range(6)]
    whites = [(0.3, 0.4), (1.2, 2.5), (np.nan, np.nan)]
    finals = np.concatenate([with_white_at(position, whites) for position in positions])
    turn = turn_of(sl.Frame.start("wpbsa", position=positions[0]))
    assert turn.chance(finals).tolist() == [turn.chance(each[None])[0] for each in finals]


@pytest.mark.parametrize(
    ("rules", "table"),
    [("wpbsa", "tight"), ("club", "hall"), ("club", "6ft"), ("sinuca", "sinuca")],
)
def test_the_better_player_is_better_off_in_any_position_under_any_rules(rules, table):
    for seed in range(6):
        frame = sl.Frame.start(rules, position=scattered(seed, table, reds=1))
        better = chance_of_the_frame(frame, (PRO, CLUB))
        worse = chance_of_the_frame(frame, (CLUB, PRO))
        assert 0 < worse < better < 1


def test_a_needed_black_is_worth_less_on_the_cushion_by_about_what_playing_it_out_shows():
    frames = [frame_of("develop_black", black=place) for place in ("spot", (0.889, 3.5427))]
    free, frozen = (sl.win_chance(frame, player=PRO).p for frame in frames)
    cleared = [sl.plan_break(frame, player=PRO).chances[-1] for frame in frames]
    # A clearance that breaks down has not yet lost the frame, so the frames differ by less.
    assert 0.1 < free - frozen < cleared[0] - cleared[1] + 0.05


def tight_loose_and_clear(value):
    pack = frame_of("reply_to_break").position.with_balls(red11=None)
    whites = "3 mm behind the brown", "450 mm behind the brown", (0.3, 0.55)
    return [value(pack.with_balls(white=white)) for white in whites]


def test_a_snooker_is_worse_than_the_open():
    tight, loose, clear = tight_loose_and_clear(chance)
    assert max(tight, loose) < clear - 0.02


@pytest.mark.slow
def test_advice_finds_a_hard_snooker_worse_than_an_easy_one():
    tight, loose, clear = tight_loose_and_clear(lambda each: sl.advise(each, player=PRO)[0].win)
    assert tight < loose < clear


def test_win_chance_finds_a_hard_snooker_worse_than_an_easy_one():
    tight, loose, _ = tight_loose_and_clear(chance)
    assert tight < loose


def test_a_white_on_the_baulk_cushion_is_worse_to_come_to_than_one_in_the_open():
    reds = frame_of("reply_to_break").position
    frozen, free = (chance(reds.with_balls(white=(1.35, y))) for y in (0.03, 1.1))
    assert frozen < free
