"""Telling a good potter with poor position from the reverse."""

from dataclasses import replace

import numpy as np
import pytest
from fit_coverage import lesson, lesson_counts, position_coverage, uneven_player
from training.test_log import HEADING, read

import snookerlab as sl
from snookerlab.players.presets import CONTROL
from snookerlab.training.fitting.break_odds import break_standard_of
from snookerlab.training.fitting.scale import standard_of_player

UNEVEN = [(3, 1, "position is weaker"), (1, 3, "potting is weaker")]


def pots_of(player, tried):
    """The counts to expect at the lesson's single pots."""
    return {task: (round(tried * task.chance_for(player)), tried) for task in lesson()[:2]}


@pytest.mark.parametrize(("potting", "position", "verdict"), UNEVEN)
def test_strokes_that_were_played_tell_potting_from_position(potting, position, verdict):
    player = uneven_player(potting, position)
    fit = sl.fit_player(lesson_counts(player, 300, np.random.default_rng(0)))
    assert fit.consistent
    assert verdict in fit.words
    assert fit.standard.value == pytest.approx(potting, abs=0.6)
    assert fit.position.value == pytest.approx(position, abs=0.6)
    usual = sl.Player.of_standard(fit.position.value)
    for error in CONTROL:
        assert getattr(fit.player, error) == pytest.approx(getattr(usual, error), rel=0.01)
    unseen = lesson()[-1]
    assert fit.predict(unseen).p == pytest.approx(unseen.chance_for(player), abs=0.05)


@pytest.mark.slow
def test_players_on_the_scale_are_seldom_called_uneven():
    found = position_coverage(100).mean()
    assert found["position weaker"] + found["potting weaker"] <= 0.1


@pytest.mark.slow
def test_both_ranges_cover_the_truth_about_nine_times_in_ten():
    covered = position_coverage(150, apart=1.0).mean()
    assert 0.8 <= covered["potting"] <= 0.97
    assert 0.8 <= covered["position"] <= 0.97


@pytest.mark.parametrize(
    ("potting", "breaks", "verdict"),
    [
        (3, {"line-up": [8] * 30}, "position is weaker"),
        (1, {"line-up": [40] * 30}, "potting is weaker"),
        (3, {"30 break": (2, 100)}, "position is weaker"),
        (1, {"30 break": (20, 100)}, "potting is weaker"),
    ],
)
def test_breaks_are_set_against_the_single_pots(potting, breaks, verdict):
    pots = pots_of(sl.Player.of_standard(potting), 100)
    fit, alone = sl.fit_player(pots | breaks), sl.fit_player(pots)
    assert verdict in fit.words
    poor = verdict == "position is weaker"
    assert (fit.position.value < fit.standard.value) == poor
    assert (fit.predict("50 break").p < alone.predict("50 break").p) == poor


def test_a_few_counts_name_no_weakness():
    fit = sl.fit_player(pots_of(sl.Player.of_standard(2), 10) | {"line-up": [8, 16, 3]})
    assert "do not show that either is the weaker" in fit.words
    assert fit.position.high - fit.position.low > fit.standard.high - fit.standard.low


@pytest.mark.parametrize("counts", [{"blacks": (14, 20)}, {"line-up": [24, 41, 8]}])
def test_one_kind_of_count_leaves_position_unmeasured(counts):
    fit = sl.fit_player(counts)
    assert fit.position is None
    assert "Position was not measured" in fit.words
    usual = sl.Player.of_standard(fit.standard.value)
    assert fit.player.speed_sd == pytest.approx(usual.speed_sd, rel=0.01)


def test_a_log_of_drills_shows_poor_position():
    player, club = uneven_player(3, 1), sl.Player.preset("club")
    drills = [
        sl.Drill("black", club, 0.5, lesson()[:2]),
        sl.Drill("position", club, 0.5, lesson()[2:4]),
    ]
    scores = {d: sl.practise(d, sl.Computer(player=player), attempts=30).score for d in drills}
    rows = "".join(f"3/2/25,{d.name},{score}\n" for d in drills for score in scores[d])
    fit = sl.fit_player(read(HEADING + rows, routines=drills))
    assert "position is weaker" in fit.words
    assert fit.position == sl.fit_player({d: (scores[d].sum(), 300) for d in drills}).position


def test_a_break_drill_counts_typed_or_logged():
    player = sl.Player.preset("league")
    task = replace(lesson()[3], zone=None, then=("black",))
    drill, chance = sl.Drill("break", player, 0.5, (task,)), task.chance_for(player, seed=1)
    made = round(100 * chance)
    fit = sl.fit_player(pots_of(player, 100) | {drill: (made, 100)})
    assert fit.position.low < 2 < fit.position.high
    assert fit.predict(drill).p == pytest.approx(chance, abs=0.08)
    logged = sl.fit_player(read(f"{HEADING}3/2/25,{drill.name},{made}/100", routines=[drill]))
    assert logged.standard.value == pytest.approx(2, abs=0.6)


def test_position_moves_the_marks_for_breaks_and_not_for_single_pots():
    poor, even, good = (uneven_player(2, position) for position in (0, 2, 4))
    line_up, blues = sl.Routine.preset("line-up"), sl.Routine.preset("long blues")
    assert line_up.for_player(even).pass_mark == line_up.pass_mark
    assert line_up.for_player(poor).pass_mark < line_up.pass_mark
    assert line_up.for_player(good).pass_mark > line_up.pass_mark
    assert blues.for_player(poor) == blues.for_player(good)


@pytest.mark.parametrize("standard", range(5))
def test_a_player_on_the_scale_has_one_standard(standard):
    player = sl.Player.of_standard(standard)
    assert standard_of_player(player) == break_standard_of(player) == standard


def test_a_player_built_by_hand_has_about_the_standard_that_their_pots_show():
    club = sl.Player.preset("club")
    player = sl.Player(aim_sd=club.aim_sd, tip_sd=club.tip_sd, sighting_sd=club.sighting_sd)
    shown = sl.fit_player(pots_of(player, 1000)).standard.value
    assert standard_of_player(player) == pytest.approx(shown, abs=0.5)
    assert break_standard_of(player) == standard_of_player(player)
