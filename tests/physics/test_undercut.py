"""Undercut jaws, and pockets that are cut one at a time."""

import numpy as np
import pytest
import soak
from audit import audit
from made_up_jaws import every_pocket_recut, recut_at_random, taped_widths
from pytest import approx
from scipy.optimize import brentq

import snookerlab as sl
from snookerlab.model.undercut import room
from snookerlab.search.look_ahead import LookAhead
from snookerlab.shots.pocket_entry import widths

MATCH, R = sl.Table.preset(), 0.02625


def undercut(degrees, table=MATCH):
    return table.with_pockets(corner_undercut=degrees, middle_undercut=degrees)


def nearest_centre(degrees):
    """How near a ball's centre can come to under the nose, by sliding it up to the face."""
    heights = np.linspace(0, 1.4 * R, 20001)
    behind = (1.4 * R - heights) * np.tan(np.radians(degrees))
    return brentq(lambda away: np.hypot(away + behind, heights - R).min() - R, 0, 2 * R)


@pytest.mark.parametrize("degrees", [0, 5, 15, 23, 24, 45])
def test_the_room_is_that_of_a_sphere_against_a_leaning_face(degrees):
    assert R - room(undercut(degrees).corner, R) == approx(nearest_centre(degrees), abs=1e-7)


def test_a_ball_that_meets_only_the_nose_comes_to_24_06_mm():
    assert R - room(undercut(30).corner, R) == approx(0.02406, abs=5e-6)


@pytest.mark.parametrize("degrees", [0, 8, 15, 30])
@pytest.mark.parametrize("name", ["top_left", "middle_right"])
def test_a_rolling_ball_strikes_the_jaw_at_the_distance_of_the_closed_form(name, degrees):
    table = undercut(degrees)
    pocket = table.pockets[sl.POCKETS.index(name)]
    nose = np.vstack([each.face(4000) for each in table.cushions if pocket in each.ends])
    aside = np.array([pocket.axis[1], -pocket.axis[0]])
    # This line meets the second curve, where the undercut is whole.
    start = pocket.on_axis(0.3) + (pocket.jaws.throat_width / 2 - R + 0.003) * aside
    aim = np.degrees(np.arctan2(-pocket.axis[1], -pocket.axis[0])) % 360
    result = sl.simulate(sl.Position({"white": start}, table), sl.Shot(aim, 3, top=0.8))
    assert result.bounces[0].off == name
    gap = np.hypot(*(nose - result.bounces[0].place).T).min()
    assert gap == approx(nearest_centre(degrees), abs=2e-6)


def test_the_straight_cushion_is_not_undercut():
    position, shot = {"white": (0.9, 3.0)}, sl.Shot(80, 3, side=0.3)
    ends = [sl.simulate(sl.Position(position, each), shot).final for each in (MATCH, undercut(20))]
    assert ends[0]["white"] == ends[1]["white"]


@pytest.mark.parametrize(
    ("pocket", "angles"),
    [("top_right", [0, 15, 30, 38, 43]), ("middle_right", [0, 20, 40, 55, 70])],
)
def test_more_undercut_is_never_narrower_to_a_ball(pocket, angles):
    speeds = np.array([[0.4], [1.5], [4.5]])
    found = np.array([widths(undercut(each), pocket, angles, speeds) for each in range(0, 29, 4)])
    assert (np.diff(found, axis=0) >= 0).all()
    assert (found[-1] - found[0]).mean() > 0.002


@pytest.mark.parametrize("name", sl.POCKETS)
def test_recutting_one_pocket_leaves_shots_at_the_other_five_bit_for_bit_the_same(name):
    rng = np.random.default_rng(sl.POCKETS.index(name))
    table = recut_at_random(rng, MATCH, name).with_pocket(name, undercut=15)
    mouths = np.array([pocket.origin for pocket in MATCH.pockets])
    whites = rng.uniform(0.2, (1.5, 3.3), (3000, 2))
    towards = mouths[rng.integers(6, size=3000)] + rng.normal(0, 0.03, (3000, 2)) - whites
    strokes = {
        "aim": np.degrees(np.arctan2(*towards.T[::-1])),
        "speed": rng.uniform(0.5, 1.5, 3000),
    }
    before, after = (
        sl.simulate_many(sl.Position({}, each), white=whites, **strokes) for each in (MATCH, table)
    )
    same = (np.nan_to_num(before.final) == np.nan_to_num(after.final)).all(axis=(1, 2))
    same &= (before.pocket == after.pocket).all(axis=1)
    mouth = MATCH.pockets[sl.POCKETS.index(name)].jaws.start + R
    assert 20 < (~same).sum() < 900
    for n in np.flatnonzero(~same):
        shot = sl.Shot(strokes["aim"][n] % 360, strokes["speed"][n])
        results = [sl.simulate(sl.Position({"white": whites[n]}, t), shot) for t in (MATCH, table)]
        touched = {bounce.off for result in results for bounce in result.bounces}
        ends = [result.final.get("white", mouths[sl.POCKETS.index(name)]) for result in results]
        stops_in_it = np.hypot(*np.subtract(ends, mouths[sl.POCKETS.index(name)]).T).min() < mouth
        potted = {result.potted.get("white") for result in results}
        assert name in touched | potted or (stops_in_it and potted == {None})


def test_the_odds_are_those_of_the_pocket_that_the_ball_is_going_to():
    tight = MATCH.with_pocket("top left", width=0.07)
    all_tight = MATCH.with_pockets(corner=0.07)

    def odds(table, pocket):
        position = sl.set_up(
            f"half-ball black to the {pocket.replace('_', ' ')}, high", table=table
        )
        look_ahead = LookAhead.on(position, sl.Player.preset("club"), ["black"])
        places = np.array([[position["white"], position["black"]]])
        played = sl.pot_chance(position, sl.aim(position, "black", pocket), "black", pocket).p
        return played, look_ahead.after(places, pocket)["chance"].item()

    assert odds(tight, "top_right") == odds(MATCH, "top_right")
    assert odds(tight, "top_left") == approx(odds(all_tight, "top_left"), abs=0.002)
    assert np.less(odds(tight, "top_left"), np.subtract(odds(MATCH, "top_left"), 0.1)).all()


def test_advice_takes_the_kinder_of_two_pockets():
    for tight, kind in (("top_left", "top_right"), ("top_right", "top_left")):
        table = MATCH.with_pocket(tight, width=0.07)
        position = sl.Position({"pink": "spot", "white": (0.889, 2.2)}, table)
        assert sl.best_shots(position, "pink")[0].pocket == kind


@pytest.mark.parametrize("seed", range(5))
def test_awkward_shots_on_mixed_undercut_pockets_have_no_fault(seed):
    position, strokes, faults, _ = soak.soak(5 * seed + 3 * (seed > 0), recut=True)
    assert (faults < 0).all()
    audit(sl.simulate(position, sl.Shot(**{name: each[0] for name, each in strokes.items()})))


def test_a_table_of_odd_pockets_is_saved_and_shared_whole(tmp_path):
    table = every_pocket_recut(np.random.default_rng(0), undercut(7))
    table.save(tmp_path / "table.toml")
    assert sl.Table.load(tmp_path / "table.toml") == table
    position = sl.Position({"white": "brown spot"}, table)
    assert sl.Position.from_code(position.code).table == table


def test_a_pocket_in_a_file_takes_what_it_does_not_say_from_its_kind(tmp_path):
    text = 'format = 2\n[corner]\nundercut = 10\n[pockets.top_left]\nwidth = "3.4 in"\n'
    (tmp_path / "table.toml").write_text(text)
    expected = MATCH.with_pockets(corner_undercut=10).with_pocket("top left", width="3.4 in")
    assert sl.Table.load(tmp_path / "table.toml") == expected


def test_a_size_for_the_corners_reaches_one_that_is_cut_on_its_own():
    odd = MATCH.with_pocket("green pocket", width=0.078)
    assert odd.with_pockets(corner_undercut=9).pockets[4].jaws.undercut == 9
    assert odd.with_pockets(corner_undercut=9).pockets[4].jaws.width == 0.078
    assert odd.with_pockets(corner=0.0813, name="match") == MATCH


@pytest.mark.parametrize("place", ["at the fall", "at the throat", "where the curves start"])
@pytest.mark.parametrize("name", ["top_left", "middle_left"])
def test_a_width_is_cut_at_the_place_that_it_names(name, place):
    wanted = taped_widths(MATCH, name)[place] + 0.004
    table = MATCH.with_pocket(name, width=f"{1000 * wanted} mm {place}")
    assert taped_widths(table, name)[place] == approx(wanted, abs=2e-4)


@pytest.mark.parametrize(
    ("sizes", "message"),
    [
        ({"undercut": -1}, "at least 0 and at most 45"),
        ({"undercut": "deep"}, "must be a number"),
        ({"width": "2 in"}, "narrower than the ball"),
        ({"width": 3.4}, "Bare numbers are metres"),
        ({"width": "3.4 in at the back"}, "not a place in a pocket"),
        ({"width": "1 in where the curves start"}, "No corner pocket .* Check the width"),
    ],
)
def test_a_pocket_that_cannot_be_cut_is_refused(sizes, message):
    with pytest.raises(sl.SnookerError, match=message):
        MATCH.with_pocket("top left", **sizes)
