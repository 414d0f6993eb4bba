import numpy as np
import pytest
from pytest import approx
from scipy.optimize import brentq

import snookerlab as sl
from snookerlab.physics.packing import Played
from snookerlab.play.compare_tables import _told_apart
from snookerlab.shots.lines import drops_directly

MATCH = sl.Table.preset()


def recut(seed):
    rng = np.random.default_rng(seed)
    while True:
        sizes = rng.uniform(
            (0.07, 0.085, 0.04, 0.04, 0.005, -0.015), (0.11, 0.125, 0.13, 0.13, 0.03, 0.015)
        )
        names = ("corner", "middle", "corner_radius", "middle_radius", "corner_fall", "middle_fall")
        try:
            return MATCH.with_pockets(**dict(zip(names, sizes, strict=True)))
        except sl.SnookerError:
            continue


@pytest.mark.parametrize("seed", range(15))
def test_the_built_outline_has_the_widths_asked_for_and_no_corner(seed):
    table = recut(seed)
    for pocket in table.pockets:
        centre, size = np.array(pocket.fall_centre), pocket.jaws.fall_radius
        outwards = np.arctan2(pocket.axis[1], pocket.axis[0])

        def on_the_fall(turn, centre=centre, size=size, outwards=outwards):
            return centre + size * np.array([np.cos(outwards + turn), np.sin(outwards + turn)])

        def rubber(turn, pocket=pocket):
            return min(c.distance(*on_the_fall(turn)) for c in table.cushions if pocket in c.ends)

        inside = next(turn for turn in np.arange(0, 1.6, 0.05) if rubber(turn) < 0)
        ends = [on_the_fall(brentq(rubber, 0, way * inside)) for way in (1, -1)]
        assert np.linalg.norm(ends[0] - ends[1]) == approx(pocket.jaws.width, abs=1e-4)
    for cushion in table.cushions:
        steps = np.diff(cushion.face(400), axis=0)
        turns = np.diff(np.unwrap(np.arctan2(steps[:, 1], steps[:, 0])))
        assert abs(turns).max() < np.radians(0.5)


@pytest.mark.parametrize("speed", [0.4, 1.5, 4.5])
@pytest.mark.parametrize(
    ("pocket", "angles"),
    [("top_right", [0, 15, 30, 38, 43]), ("middle_right", [0, 20, 40, 55, 70])],
)
def test_a_wider_pocket_is_never_narrower_to_a_ball(pocket, angles, speed):
    tables = [
        MATCH.with_pockets(corner=0.0813 + more, middle=0.0982 + more)
        for more in np.arange(-0.008, 0.02, 0.004)
    ]
    for angle in angles:
        assert (
            np.diff([sl.pocket_window(t, pocket, angle=angle, speed=speed) for t in tables]) >= 0
        ).all()


def test_the_window_shrinks_with_angle_and_the_middles_close():
    corner = [sl.pocket_window(MATCH, "top_right", angle=angle) for angle in (0, 10, 20, 30, 40)]
    middle = [sl.pocket_window(MATCH, "middle_right", angle=angle) for angle in range(0, 90, 10)]
    assert (np.diff(corner) < 0).all()
    assert (np.diff(middle) <= 0).all()
    assert middle[6] < middle[0] / 3
    assert middle[8] == 0
    assert 2 * 0.0137 < corner[0] < 0.0813  # at least the band that touches neither jaw


def test_near_the_cushion_pace_narrows_the_pocket():
    soft, hard = (
        sl.pocket_window(MATCH, "top_right", angle=41, speed=speed) for speed in (0.5, 4.5)
    )
    assert hard < 0.7 * soft
    position = sl.Position({"white": (1.4, 3.569 - 0.02625 - 0.005)})
    assert [bool(sl.simulate(position, sl.Shot(0, v, top=0.8)).potted) for v in (0.5, 4.5)] == [
        True,
        False,
    ]


@pytest.mark.parametrize(("angle", "side"), [(0, 0), (25, 0), (33, 0.6)])
def test_the_four_corners_agree_and_so_do_the_middles(angle, side):
    for pockets in ([p for p in sl.POCKETS if "middle" not in p], ["middle_left", "middle_right"]):
        found = [
            sl.pocket_window(MATCH, p, angle=way * angle, side=way * side)
            for p in pockets
            for way in (1, -1)
        ]
        assert found == approx([found[0]] * len(found), abs=2e-4)


def test_the_window_is_what_single_shots_find():
    offsets = np.arange(-0.06, 0.06, 0.0005)
    heading = np.array([np.cos(np.radians(25)), np.sin(np.radians(25))])
    whites = (1.778, 1.7845) - 0.4 * heading + offsets[:, None] * [-heading[1], heading[0]]
    batch = sl.simulate_many(
        sl.Position({}), white=whites, aim=25, speed=(4 + 0.8 * 0.1246) ** 0.5, top=0.8
    )
    assert sl.pocket_window(MATCH, "middle_right", angle=25, speed=2) == approx(
        (batch.pocket == 3).sum() * 0.0005, abs=0.001
    )


def test_a_pocket_map_tells_the_outcomes_apart_and_side_matters():
    found = sl.pocket_map(MATCH, "top_right", angle=30, speed=3)
    seen = {
        name: (bool(r.potted), min(sum(b.off == "top_right" for b in r.bounces), 2))
        for name, r in found.examples.items()
    }
    assert seen == {
        "clean": (True, 0),
        "in off the jaw": (True, 1),
        "rattles in": (True, 2),
        "rattles out": (False, 2),
    }
    assert found.outcome.shape == (len(found.speed), len(found.angle), len(found.offset))
    left, right = (sl.pocket_window(MATCH, "top_right", angle=30, side=side) for side in (-1, 1))
    assert abs(left - right) > 0.002


@pytest.mark.slow
def test_generous_pockets_help_every_shot_and_the_tolerance_predicts_by_how_much():
    wider = MATCH.with_pockets(corner=0.0853, middle=0.1022)
    comparison = sl.compare_tables([MATCH, wider, wider])
    shots = comparison.to_dataframe()
    assert list(shots) == ["match", "altered match (2)", "altered match (3)"]
    gain = 100 * (shots.iloc[:, 1] - shots.match)
    assert (gain > 0).all()
    assert gain[:5].to_numpy() == approx(
        4 * sl.pocket_tolerance().to_dataframe().width[:5].to_numpy(), abs=1
    )
    assert comparison.difference("match", "altered match (2)").chance.mean() > 0.01


def test_tables_of_one_name_are_told_apart_by_their_pockets():
    tables = [MATCH.with_pockets(corner=width) for width in (0.085, 0.088)]
    names = [_told_apart(table, 1, tables) for table in tables]
    assert names == ["match with 85 mm corners", "match with 88 mm corners"]


@pytest.mark.parametrize("lengths", [2.5, 4, 4.5, 5])
@pytest.mark.parametrize("options", [{}, {"speed": 5, "top": 0.8}])
def test_a_table_runs_the_count_that_it_was_built_from(lengths, options):
    table = sl.my_table(length="11 ft 8 in", width="5 ft 10 in", lengths=lengths, **options)
    shot = sl.Shot(90, options.get("speed", 7), top=options.get("top", 0))
    result = sl.simulate(sl.Position({"white": "brown spot"}, table), shot)
    ys = [
        table.baulk_line,
        *(bounce.place[1] for bounce in result.bounces),
        result.final["white"][1],
    ]
    assert abs(np.diff(ys)).sum() / table.length == approx(lengths, abs=0.1)


def test_the_match_tables_own_count_gives_it_back():
    assert sl.my_table(lengths=sl.table_lengths("match"), name="match") == MATCH


def test_my_table_saves_and_works_where_a_preset_does(tmp_path):
    table = sl.my_table(
        length="9 ft 8 in", width="4 ft 10 in", ball="2 in", corner="3.5 in", lengths=4.5
    )
    table.save(tmp_path / "home.toml")
    assert sl.Table.load(tmp_path / "home.toml") == table
    assert sl.best_shots(sl.set_up("half-ball black, high", table=table))[0].pot > 0.4
    assert sl.Frame.start("club", table=table).play(sl.Shot(93, 2)).table == table


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: sl.my_table(lengths=12), r"1\.9 to 6\.5 is possible"),
        (lambda: sl.my_table(lengths=1), "is possible"),
        (
            lambda: sl.my_table(corner="2 in"),
            "narrower than the ball.*use a width of .* mm to .* mm",
        ),
        (
            lambda: MATCH.with_pockets(middle_radius="15 mm"),
            "cannot be joined.*a radius of .* mm to .* mm",
        ),
        (lambda: sl.my_table(ball=52.5), "diameter in metres"),
        (lambda: sl.compare_tables("tight"), "list of tables"),
        (lambda: sl.pocket_window(MATCH, "top_right", angle=120), "at most 90"),
    ],
)
def test_impossible_tables_are_refused_with_what_is_allowed(make, message):
    with pytest.raises(sl.SnookerError, match=message):
        make()


def frozen_margin(x, speed):
    """The degrees within which a ball sent along the top cushion drops, and if straight does."""
    aims = np.linspace(-6, 6, 1201)
    batch = sl.simulate_many(sl.Position({"white": (x, 3.569 - 0.02625)}), aim=aims, speed=speed)
    drops = drops_directly(
        Played(batch.final, batch.pocket, batch._summary), sl.Table(), "top_right"
    )
    return drops.sum() * 0.01, drops[600]


@pytest.mark.parametrize(("x", "pocket_weight"), [(1.45, 0.5), (1.2, 0.65), (0.7, 0.85)])
def test_a_cushion_ball_drops_at_pocket_weight_and_rattles_at_pace(x, pocket_weight):
    (soft, drops), (hard, drops_at_pace) = frozen_margin(x, pocket_weight), frozen_margin(x, 4.5)
    assert drops
    assert not drops_at_pace
    assert hard < soft / 2
    position = sl.Position({"white": (x - 0.3, 3.54275), "red1": (x, 3.54275)})
    assert sl.simulate(position, sl.Shot(0, 2 * pocket_weight)).potted == {"red1": "top_right"}
    assert "red1" not in sl.simulate(position, sl.Shot(0, 4.5)).potted
