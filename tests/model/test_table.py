import pickle
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

import snookerlab as sl

MATCH = sl.Table.preset()


def test_the_spots_are_where_the_rules_put_them():
    assert (MATCH.length, MATCH.width, MATCH.ball_radius) == (3.569, 1.778, 0.02625)
    assert dict(MATCH.spots) == {
        "yellow": (1.181, 0.737),
        "green": (0.597, 0.737),
        "brown": (0.889, 0.737),
        "blue": (0.889, 1.7845),
        "pink": (0.889, 2.67675),
        "black": (0.889, 3.245),
    }


def test_the_jaws_pass_through_the_points_of_the_drawing():
    baulk, side = MATCH.cushions[1], MATCH.cushions[4]
    corner = np.array([(90.30, 0), (53.81, -9.30), (37.03, -20.48), (27.72, -28.83)]) / 1000
    assert baulk.distance(*corner.T) == approx(0, abs=1e-4)
    along, out = np.array([(110.34, 0), (63.68, -15.16), (49.12, -31.19), (41.76, -58.19)]).T / 1000
    assert side.distance(out, 1.7845 - along) == approx(0, abs=1e-4)


def test_a_changed_preset_does_not_pass_for_the_original():
    wider = MATCH.with_pockets(corner="3.5 in").with_physics(ball_friction=0)
    assert (wider.name, wider.corner.width, wider.middle) == ("altered match", 0.0889, MATCH.middle)
    assert sl.Table.preset("Match").corner.width == 0.0813


def test_tables_survive_saving_and_pickling(tmp_path):
    table = MATCH.with_pockets(
        middle=0.105, corner_fall="15 mm", name='Zoë\'s "Table\xa04"'
    ).with_physics(rolling=0.01)
    table.save(tmp_path / "table.toml")
    assert sl.Table.load(tmp_path / "table.toml") == table == pickle.loads(pickle.dumps(table))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: MATCH.with_physics(sliding=0), "never settle"),
        (lambda: MATCH.with_physics(rolling=0), "never settle"),
        (lambda: MATCH.with_physics(ball_restitution=1.1), "at most 1"),
        (lambda: MATCH.with_physics(slidng=0.2), "Did you mean 'sliding'"),
        (lambda: MATCH.with_pockets(corner=0.05), "narrower than the ball.*use a width of"),
        (lambda: MATCH.with_pockets(corner=89), "Bare numbers are metres"),
        (lambda: MATCH.with_pockets(middle=float("nan")), "finite"),
        (lambda: sl.Table.preset("mach"), "Did you mean 'match'"),
    ],
)
def test_bad_tables_are_refused(make, message):
    with pytest.raises(sl.SnookerError, match=message):
        make()


@pytest.mark.parametrize(
    ("size", "area"),
    [
        ({"length": "12 ft", "width": "6 ft"}, "3569 × 1778"),
        ({"width": "6 ft"}, "3569 × 1778"),
        ({"length": "8 ft", "width": "4 ft"}, "2337 × 1168"),
    ],
)
def test_the_size_that_a_table_is_sold_by_draws_a_warning(size, area):
    with pytest.warns(UserWarning, match=f"playing area of about {area}"):
        sl.my_table(**size)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("feet", [6, 7, 8, 9, 10])
def test_small_tables_are_a_little_under_their_name_and_hold_a_full_rack(feet):
    table = sl.Table.preset(f"{feet}ft")
    assert 3 < 12 * feet - table.length / 0.0254 < 5
    assert len(sl.Position.opening(table=table)) == 22
    assert sl.my_table(length=table.length, width=table.width).length == table.length


def test_the_tournament_tables_differ_only_in_their_jaws_and_the_rest_have_the_slower_cloth():
    match, generous, club = map(sl.Table.preset, ("match", "generous", "club"))
    for table in (sl.Table.preset("tight"), generous):
        assert replace(table, name="match", corner=match.corner, middle=match.middle) == match
    assert club == generous.with_physics(rolling=0.0127, name="club")
    for name in ("hall", "10ft", "9ft", "8ft", "7ft", "6ft", "sinuca"):
        assert sl.Table.preset(name).physics == club.physics


def test_a_table_of_your_own_has_the_club_s_cloth_until_it_is_measured():
    assert sl.my_table().physics == sl.Table.preset("club").physics
    for lengths in (1.9, 6.5):
        assert sl.table_lengths(sl.my_table(lengths=lengths)) == pytest.approx(lengths, abs=0.01)
