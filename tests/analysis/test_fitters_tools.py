"""Measuring a pocket, its template, its tolerances, and what a recut does to frames."""

import re
from itertools import count

import numpy as np
import pandas as pd
import pypdfium2
import pytest
from made_up_jaws import every_pocket_recut, trial
from pytest import approx
from scipy import spatial, stats

import snookerlab as sl
from snookerlab.play.frames_on_tables import MEASURES, changes_in_words, set_side_by_side

MATCH = sl.Table.preset()
LOST = ("missed", "rattles out")
PER_MM = 12  # pixels, in a rendered template


def test_inches_go_in_as_they_were_written_and_the_guilty_size_is_named():
    table = MATCH.with_pockets(corner="3 1/2 in", corner_undercut=15)
    fit = sl.fit_pocket(table, "top left", width=['3½" at the fall'], undercut=0)
    sizes = fit.to_dataframe()
    assert fit.jaws.width == approx(3.5 * 0.0254, abs=1e-5)
    assert "less than the other corners, mostly from its undercut" in fit.words
    assert sizes.gain.sum() == approx(fit.accepts["top_left"] - fit.accepts["top_right"])
    assert list(sizes.settled) == [True, False, False, True]
    assert "do not settle the jaw radius" in fit.words
    assert fit.table.pockets[1:] == table.pockets[1:]


def test_slate_that_is_set_back_is_not_blamed_on_the_jaws():
    throat = f"{MATCH.middle.throat_width} m at the throat"
    fit = sl.fit_pocket(
        MATCH, "left middle", width=throat, radius=0.079375, fall='3/8" back', undercut="0°"
    )
    gains = fit.to_dataframe().gain
    assert fit.jaws.fall == approx(-0.009525, abs=2e-4)
    assert gains.fall < -0.0003 < -abs(gains.drop("fall")).max()
    assert "mostly from its fall" in fit.words
    assert "3/8 in (9.4 mm) behind the cushion's line" in fit.words


def test_a_roll_that_no_shape_explains_is_named():
    rolled = [("0°", '1/4" left', "soft", "in"), (0, 0, "soft", "out"), (10, '2" right', 3, False)]
    fit = sl.fit_pocket(MATCH, "top left", width="3-1/4 ins throat", rolled=rolled)
    assert fit.jaws.throat_width == approx(0.08255, abs=0.0254 / 32)
    assert "does not explain roll 2." in fit.words


def test_a_width_with_no_place_says_which_was_assumed():
    bare, placed = (
        sl.fit_pocket("match", "left middle", width=w) for w in ("4 in", {"fall": "4 in"})
    )
    assert bare.jaws == placed.jaws
    assert "taken to be at the fall" in bare.words
    assert "taken to be" not in placed.words


@pytest.mark.slow
def test_pockets_cut_at_random_lie_in_their_stated_ranges_nine_times_in_ten():
    ways = ["three widths"] * 6 + ["everything"] * 2 + ["a width and rolled balls"] * 2
    rows = pd.concat([trial(way, seed) for seed, way in enumerate(ways)])
    assert rows.held.mean() >= 0.9
    assert (rows.high - rows.low)["width"].max() < 0.002


def test_rolled_balls_alone_find_what_a_pocket_accepts():
    tight = MATCH.with_pocket("top left", width=0.072)
    tried = sl.pocket_map(tight, "top left", angle=20, speed=0.5)
    rolled = [
        {"Angle": 20, "offset": offset, "speed": "soft", "dropped": end not in LOST}
        for offset, end in zip(tried.offset[::4], tried.outcome[tried.asked][::4], strict=True)
    ]
    fit = sl.fit_pocket("match", "top left", rolled=pd.DataFrame(rolled))
    found, true = (sl.pocket_window(t, "top left", angle=20, speed=0.5) for t in (fit.table, tight))
    assert found == approx(true, abs=0.003)
    assert sl.pocket_window(MATCH, "top left", angle=20, speed=0.5) > true + 0.008


@pytest.mark.parametrize(
    ("measured", "message"),
    [
        ({}, "Give something that was measured"),
        ({"width": 3.3}, "bare numbers are metres"),
        ({"width": "1.5 in"}, "No corner pocket that takes the ball"),
        ({"width": ["3 in at the fall", "3.5 in at the throat"]}, "fits worst"),
        ({"width": {"back": "3 in"}}, "not a place in a pocket"),
        ({"width": (0.08 for _ in count())}, "at most 30 widths"),
        ({"rolled": [(0, 0, "soft")]}, "Roll 1 is"),
        ({"rolled": [(0, 15, "soft", "in")]}, "Roll 1's offset"),
        ({"rolled": [(0, 0, "soft", "maybe")]}, "result in roll 1"),
        ({"rolled": pd.DataFrame({"angle": [0]})}, "no column 'offset'"),
    ],
)
def test_measurements_that_make_no_sense_are_refused(measured, message):
    with pytest.raises(sl.SnookerError, match=message):
        sl.fit_pocket("match", "top left", **measured)


def rendered(path):
    return [
        np.asarray(page.render(scale=PER_MM * 25.4 / 72).to_pil().convert("RGB"), dtype=np.int16)
        for page in pypdfium2.PdfDocument(path)
    ]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_template_measures_within_a_fifth_of_a_millimetre_of_the_table(paper, tmp_path):
    table = every_pocket_recut(np.random.default_rng(1), MATCH) if paper == "A4" else MATCH
    sl.pocket_sizes(table).templates(tmp_path / "pockets.pdf", paper=paper)
    pages = rendered(tmp_path / "pockets.pdf")
    pockets = table.pockets if paper == "A4" else table.pockets[1:3]
    for page, pocket in zip(pages, pockets, strict=True):
        down, across = (np.argwhere(page[..., 0] - page[..., 1] > 150).T + 0.5) / PER_MM
        faces = np.vstack([each.face(2000) for each in table.cushions if pocket in each.ends])
        straights = [
            each.place(np.linspace(*each.straight, 40000), 0)
            for each in table.cushions
            if pocket in each.ends
        ]
        turn = np.array([pocket.axis, (pocket.axis[1], -pocket.axis[0])]).T
        outline = 1000 * (np.vstack([faces, *straights]) - pocket.origin) @ turn
        outline = outline[(abs(outline) < 200).all(axis=1)]
        # The template is laid in the pocket by its straight back edge, and its middle.
        back = np.median(across[abs(down - down.mean()) < 20])
        drawn = np.c_[across - back + outline[:, 0].min(), down - (down.min() + down.max()) / 2]
        jaws = drawn[across > back + 0.5]
        assert len(jaws) > 3000
        assert spatial.KDTree(outline).query(jaws)[0].max() < 0.2


def test_the_rulers_measure_true(tmp_path):
    sl.pocket_sizes().templates(tmp_path / "pockets.pdf")
    dark = rendered(tmp_path / "pockets.pdf")[0].max(axis=-1) < 160
    across = dark[round((297 - 17 - 0.9) * PER_MM), 125 * PER_MM :]
    down = dark[105 * PER_MM : 270 * PER_MM, round((210 - 16.5 + 0.9) * PER_MM)]
    for ticks, length in ((across, 70), (down, 150)):
        starts = np.flatnonzero(np.diff(ticks.astype(int)) == 1) / PER_MM
        assert starts - starts[0] == approx(np.arange(0, length + 1, 5), abs=0.15)


@pytest.mark.slow
def test_the_stated_spread_is_that_of_pockets_really_cut_to_the_limits():
    study = sl.pocket_tolerance(within={"width": "2 mm", "radius": 0, "fall": 0, "undercut": 0})
    cut = [MATCH.with_pockets(corner=0.0813 + by, middle=0.0982 + by) for by in (-0.0019, 0.0019)]
    played = 100 * sl.compare_tables(cut).to_dataframe()[:5].to_numpy()
    assert study.spread[["low", "high"]][2:7].to_numpy() == approx(played, abs=0.5)
    assert study.matters_most == "width"
    middle = sl.pocket_tolerance(pocket="left middle")
    assert list(middle.to_dataframe().index) == ["pink to the middle", "blue off its spot"]
    assert "a corner" not in middle.words

    # Seasons are simulated at two pockets that differ by just what the player could tell.
    chances = study.spread.usual[2:].to_numpy() / 100
    gain = study.to_dataframe().width.to_numpy() * 10 * study.tell_apart.width
    rng, each = np.random.default_rng(0), study.season // len(chances)
    made = [rng.binomial(each, (chances + way * gain).clip(0), (2000, 7)) for way in (-0.5, 0.5)]
    error = np.sqrt(2 * each * (chances * (1 - chances)).sum())
    assert ((made[1] - made[0]).sum(axis=1) > 1.96 * error).mean() == approx(0.8, abs=0.04)


def made_up_frames(rng, frames, change):
    """Frames on two tables in which every measure averages 30, and then `change` more."""
    tables = [
        pd.DataFrame({each: rng.normal(30 + more, 8, frames) for each in MEASURES}).assign(
            table=name, seed=range(frames)
        )
        for name, more in (("old", 0), ("new", change))
    ]
    return pd.concat(tables)


def test_a_change_is_called_as_a_paired_t_test_calls_it_and_too_few_frames_are_said_to_be():
    rng = np.random.default_rng(0)
    frames = made_up_frames(rng, 12, -3)
    in_play = set_side_by_side(frames)
    old, new = (frames[frames.table == name].strokes for name in ("old", "new"))
    low, high = stats.ttest_rel(new, old).confidence_interval()
    row = in_play.loc["strokes", "new"]
    assert (row.change - row.margin, row.change + row.margin) == approx((low, high))
    assert "12 frames are too few to tell" in changes_in_words(in_play, "new", 12)[0]

    plenty = set_side_by_side(made_up_frames(rng, 4000, -3))
    headline = changes_in_words(plenty, "new", 4000)[0]
    assert re.fullmatch("Breaks: (9|10|11)% lower. .* frame: (9|10|11)% shorter.", headline)
    enough = int(plenty.loc["strokes", "new"].frames_needed)
    found = stats.ttest_1samp(rng.normal(-3, 8 * 2**0.5, (enough, 2000)), 0).pvalue < 0.05
    assert found.mean() == approx(0.8, abs=0.04)
    assert (
        "little change"
        in changes_in_words(set_side_by_side(made_up_frames(rng, 900, 0)), "new", 900)[0]
    )


@pytest.mark.slow
def test_frames_are_paired_by_seed_and_timed_by_the_stroke():
    twice = sl.compare_tables(["6ft", "6ft"], player="pro", frames=2, reds=6, seconds=30)
    frames = twice.frames
    assert list(frames.minutes) == approx(list(frames.strokes / 2))
    assert (twice.in_play.change == 0).all()
    assert (frames["highest break"] >= frames["mean break"]).all()
    assert "A stroke is taken to last 30 s." in twice.words
    assert "image/png" in twice._repr_mimebundle_()
    assert twice.plot().get_xlabel().startswith("change from 6ft")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: sl.compare_tables(["match"], frames=1), "frames=2 or more"),
        (lambda: sl.compare_tables(["match"], frames=9, seconds=0), "seconds is 0"),
        (lambda: sl.pocket_tolerance(within={"width": 1}), "a bare number is metres"),
        (lambda: sl.pocket_tolerance(within={"depth": "1 mm"}), "Unknown name 'depth'"),
        (lambda: sl.pocket_sizes().templates("pockets.png"), "end the name in .pdf"),
    ],
)
def test_bad_input_is_refused_before_any_work(make, message):
    with pytest.raises(sl.SnookerError, match=message):
        make()


def test_one_bad_pocket_counts_for_a_quarter_of_the_corner_shots():
    one, all_four = (
        MATCH.with_pocket("yellow pocket", width=0.072),
        MATCH.with_pockets(corner=0.072),
    )
    compared = sl.compare_tables([MATCH, one, all_four])
    usual, odd, tight = compared.to_dataframe().to_numpy().T
    assert odd == approx(0.75 * usual + 0.25 * tight)
    assert set(compared.windows.pocket) == {"corner", "middle", "baulk_right"}


def test_the_jaw_lab_cuts_one_pocket_in_inches_and_resets():
    lab = sl.JawLab()
    lab._pocket.value, lab._unit.value = "top_left", "inches"
    assert lab.table == MATCH
    lab._sliders["width"].value = 3.4
    lab._pocket.value = "corner"
    lab._sliders["undercut"].value = 15
    expected = MATCH.with_pocket("top left", width="3.4 in").with_pockets(corner_undercut=15)
    assert lab.table.pockets == expected.pockets
    lab._reset.click()
    assert lab.table == MATCH
    assert lab._sliders["undercut"].value == 0
