"""The view down the cue, against OpenCV's projection of the same scene."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from eye import ball_as_seen, seen_from_behind
from pytest import approx

import snookerlab as sl


def drawn(result):
    figure, ax = plt.subplots(figsize=(10, 6), dpi=100)
    result.plot(ax, view="cue", theme="print")
    figure.canvas.draw()
    pixels = np.array(figure.canvas.buffer_rgba())[::-1, :, :3]
    plt.close(figure)
    return ax, pixels


def box_of(ax, gid):
    (shape,) = [patch for patch in ax.patches if patch.get_gid() == gid]
    return corners(ax, shape.get_xy())


def corners(ax, points):
    pixels = ax.transData.transform(points)
    return np.array([pixels.min(axis=0), pixels.max(axis=0)])


@pytest.mark.parametrize("seed", range(8))
def test_balls_and_cushions_are_within_a_pixel_of_an_independent_projection(seed):
    rng = np.random.default_rng(seed)
    ball, side = rng.choice(["black", "pink"]), rng.choice(["high", "low"])
    contact, away = rng.choice(["three-quarter", "half", "quarter"]), rng.integers(250, 340)
    position = sl.set_up(f"{contact}-ball {ball}, {side}, {away} mm")
    position = position.mirrored() if seed % 2 else position
    result = sl.simulate(position, sl.aim(position, ball))
    ax, _ = drawn(result)
    eye = position["white"], result.shot.aim
    for name, place in (*position.items(), ("ghost", result.contact.ghost)):
        assert box_of(ax, name) == approx(corners(ax, ball_as_seen(*eye, place)), abs=1)

    painted = np.vstack([path.vertices for path in ax.collections[0].get_paths()])
    pocket = position.table.pockets[sl.POCKETS.index(result.potted[ball])]
    for cushion in (each for each in position.table.cushions if pocket in each.ends):
        foot = cushion.place(cushion.straight[cushion.ends.index(pocket)], 0)
        wanted = ax.transData.transform(seen_from_behind(*eye, [[*foot, 0]]))
        assert np.hypot(*(ax.transData.transform(painted) - wanted).T).min() < 1


def test_the_pixels_of_a_ball_are_where_the_projection_puts_them():
    position = sl.set_up("straight black, 600 mm").with_balls(blue=(1.2, 3.2))
    result = sl.simulate(position, sl.aim(position, "black", "top right"))
    ax, pixels = drawn(result)
    rows, columns = np.nonzero(abs(pixels.astype(int) - (0x1F, 0x5F, 0xD1)).sum(axis=-1) < 20)
    wanted = corners(ax, ball_as_seen(position["white"], result.shot.aim, position["blue"]))
    assert np.array([columns.mean(), rows.mean()]) + 0.5 == approx(wanted.mean(axis=0), abs=1)


@pytest.mark.parametrize(
    ("aside", "covered"), [(0, 1), (0.5, 0.75), (1, 0.5), (-1, 0.5), (1.5, 0.25)]
)
def test_a_contact_looks_like_its_name(aside, covered):
    position = sl.Position({"white": (0.889 + aside * 0.02625, 1.0), "blue": "spot"})
    ax, _ = drawn(sl.simulate(position, sl.Shot(90, 1.5)))
    ghost, blue = box_of(ax, "ghost")[:, 0], box_of(ax, "blue")[:, 0]
    overlap = min(ghost[1], blue[1]) - max(ghost[0], blue[0])
    assert overlap / np.ptp(blue) == approx(covered, abs=0.03)
    assert np.sign(round(ghost.mean() - blue.mean())) == np.sign(aside)


def test_whatever_holds_a_stroke_is_drawn_down_the_cue_and_nothing_else_is(black, tmp_path):
    shot = sl.aim(black, "black")
    holders = [sl.pot_map(black), sl.pot_chance(black, shot, "black", "top_right")]
    holders += [sl.generate_drill(count=1).tasks[0], sl.best_shots(black, count=1)]
    for holder in holders:
        assert box_of(drawn(holder)[0], "ghost").shape == (2, 2)
    sl.simulate(black, sl.Shot(270, 0.5, elevation=60)).export(tmp_path / "air.png", view="cue")
    with pytest.raises(sl.SnookerError, match="this Position has none"):
        black.plot(view="cue")
    with pytest.raises(sl.SnookerError, match="seen from above"):
        sl.simulate(black, shot).animate(view="cue")
    assert not plt.get_fignums()
