import io
import warnings
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from xml.etree import ElementTree

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pytest
from films import line_up
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

import snookerlab as sl
from snookerlab.common.bundled import bundled
from snookerlab.plot import pages
from snookerlab.plot.catalogue import Drawing
from snookerlab.plot.fonts import families_for
from snookerlab.plot.layout import wrapped
from snookerlab.plot.style import house_style
from snookerlab.plot.table import draw_table, has_a_table
from snookerlab.plot.theme import as_theme

SAMPLE_LOG = bundled("data") / "logs/made-up-log.csv"
RESULTS = {
    "table": lambda p: p.table,
    "position": lambda p: p,
    "shot": lambda p: sl.Shot(33, 2, 0.3, -0.5),
    "player": lambda p: sl.Player.preset("pro"),
    "subclass": lambda p: type("Pupil", (sl.Player,), {})(aim_sd=0.1),
    "result": lambda p: sl.simulate(p, sl.aim(p, "black")),
    "air shot": lambda p: sl.simulate(p, sl.Shot(270, 0.5)),
    "batch": lambda p: sl.simulate_many(p, aim=np.arange(30, 36), speed=2),
    "chance": lambda p: sl.pot_chance(p, sl.aim(p, "black"), "black", "top_right"),
    "pot map": lambda p: sl.pot_map(p, "black"),
    "cut map": lambda p: sl.cut_map(p, "black"),
    "fan": lambda p: sl.path_fan(p, sl.aim(p, "black"), speed=[2, 3]),
    "sides": lambda p: sl.compare_side(p, "black"),
    "frame": lambda p: sl.Frame.start(position=p, scores=(7, 0)).play(sl.Shot(270, 1)),
    "scored frame": lambda p: sl.Frame.start().record(hit=None),
    "match": lambda p: sl.Match.start(best_of=3).decide(choice="concede"),
    "judgement": lambda p: sl.Frame.start(position=p).judge(
        sl.simulate_many(p, aim=[0, 33], speed=2)
    ),
    "legality": lambda p: sl.legality_map(sl.Frame.start(position=p)),
    "penalty": lambda p: sl.weigh_penalty(
        sl.Frame.start("sinuca", position=p.with_balls(pink="spot"))
    ),
    "best shots": lambda p: sl.best_shots(p.with_balls(pink="spot")),
    "one stroke": lambda p: sl.best_shots(p)[0],
    "routes": lambda p: sl.compare_routes({"high": p, "mirrored": p.mirrored()}, "black"),
    "position map": lambda p: sl.position_map(p.with_balls(pink="spot"), "black", cell=0.2),
    "finish map": lambda p: sl.finish_map(p, "black", then="black", cell=0.2),
    "scatter map": lambda p: sl.scatter_map(p, sl.aim(p, "black")),
    "in-off map": lambda p: sl.in_off_map(p, "black", "top_right", speed=3, top=0.7, cell=0.5),
    "plan": lambda p: sl.plan_break(p.with_balls(pink="spot"), pots=2),
    "safeties": lambda p: sl.best_safeties(p),
    "one safety": lambda p: sl.best_safeties(p)[0],
    "escapes": lambda p: sl.escapes(p),
    "win chance": lambda p: sl.win_chance(p),
    "advice": lambda p: sl.advise(p),
    "suggestion": lambda p: sl.advise(p)[0],
    "own stroke": lambda p: sl.advise(p).compare(sl.aim(p, "black", speed=5)),
    "one escape": lambda p: sl.escapes(p, cushions=1)[0],
    "pocket sizes": lambda p: sl.pocket_sizes("hall"),
    "pocket map": lambda p: sl.pocket_map("match", "left middle", side=0.5),
    "tables": lambda p: sl.compare_tables(["tight", "6ft"]),
    "difference": lambda p: sl.compare_tables(["tight", "6ft"]).difference("tight", "6ft"),
    "pocket fit": lambda p: sl.fit_pocket("club", "left middle", width="3.9 in", undercut=9),
    "tolerance": lambda p: sl.pocket_tolerance(),
    "routine": lambda p: sl.Routine.preset("round the black"),
    "drill": lambda p: sl.generate_drill("screw", count=2),
    "task": lambda p: sl.generate_drill("safety", count=1).tasks[0],
    "log": lambda p: sl.read_log(SAMPLE_LOG),
    "progress": lambda p: sl.read_log(SAMPLE_LOG).progress(),
    "fit": lambda p: sl.fit_player({p: (5, 10)}),
    "prediction": lambda p: sl.fit_player({p: (5, 10)}).predict("blacks"),
    "game": lambda p: sl.Game.start(),
    "review": lambda p: sl.review(sl.Frame.start(position=p).play(sl.Shot(30, 2))),
    "scored review": lambda p: sl.review(sl.Frame.start().record(hit="red", potted=["red"])),
    "moment": lambda p: sl.review(sl.Frame.start(position=p).play(sl.Shot(270, 2)))[1],
    "validation": lambda p: sl.validate("oblique_angle"),
    "change": lambda p: sl.smallest_change(p, sl.aim(p, "black"), to=(1.3, 2.9)),
    "two tables": lambda p: sl.compare_stroke(p, sl.aim(p, "black"), ("match", "tight")),
    "faults": lambda p: sl.aim_or_side(p),
    "figures": lambda p: sl.player_figures(sl.Frame.start().record_break(16).record(hit=None)),
    "reading": lambda p: sl.read_picture(bundled("data") / "pictures/frame.jpg"),
    "film": lambda p: line_up(),
    "filmed stroke": lambda p: line_up().strokes[-1].beside_the_best(),
    "quiz": lambda p: sl.quiz(count=2),
    "practice plan": lambda p: sl.practice_plan(weeks=1, minutes=15),
}


# What each picture on a table is there to show. Any other is a chart, of lines, bars or cells.
SHOWS = {"table": "table", "position": "ball", "routine": "ball", "game": "ball", "batch": "path"}
SHOWS |= {"drill": "path"} | dict.fromkeys(["pot map", "cut map", "difference"], "band")
SHOWS |= dict.fromkeys(["position map", "scatter map", "in-off map"], "band")


def pixels_of(ax, kind):
    """How many pixels change when the things that the picture is about are taken away."""
    gid = SHOWS.get(kind, "white" if has_a_table(ax) else None)
    data = [*ax.lines, *ax.patches, *ax.collections, *ax.tables, *ax.images]
    canvas = ax.figure.canvas
    canvas.draw()
    ax.figure.set_layout_engine("none")
    before = np.array(canvas.buffer_rgba())
    for artist in data:
        artist.set_visible(artist.get_visible() and gid not in (None, artist.get_gid()))
    canvas.draw()
    return (before != np.asarray(canvas.buffer_rgba())).any(axis=-1).sum()


def faults_of_layout(figure):
    """Words that run off the page, and labels that lie on each other."""
    FigureCanvasAgg(figure).draw()
    page, found = figure.bbox.padded(1), []
    axes = figure.get_axes()
    texts = [*figure.texts, *(t for ax in axes for t in (*ax.texts, ax.title, ax.xaxis.label))]
    boxes = {t: t.get_window_extent() for t in texts if t.get_visible() and t.get_text()}
    found += [t for t, box in boxes.items() if page.count_contains(box.corners()) < 4]
    labels = [text for text in boxes if text.get_gid() == "label"]
    labels += [text for text in (*figure.texts[-1:], *(ax.title for ax in axes)) if text in boxes]
    found += [(a, b) for a, b in combinations(labels, 2) if boxes[a].padded(-1).overlaps(boxes[b])]
    return found


@pytest.mark.parametrize("kind", RESULTS)
def test_every_result_has_a_picture_a_sentence_and_a_dataframe(black, kind):
    result = RESULTS[kind](black)
    shown = result._repr_mimebundle_()
    picture = Image.open(io.BytesIO(shown["image/png"]))
    assert picture.width > 300
    assert np.asarray(picture.convert("L")).std() > 10
    assert shown["text/plain"].endswith(".")
    assert len(result.to_dataframe())
    assert not plt.get_fignums()
    figure, ax = plt.subplots()
    assert result.plot(ax, theme="print", view="tv", colour="teal", label="ours") is ax
    assert ax.get_title()
    assert pixels_of(ax, kind) > 15
    plt.close(figure)


@pytest.mark.parametrize("kind", ["result", "scatter map", "player", "position"])
def test_that_check_fails_with_the_drawing_switched_off(black, kind, monkeypatch):
    def only_the_table(result, ax, theme):
        if kind != "player":
            draw_table(black.table, ax, theme)

    monkeypatch.setattr(pages, "picture_for", lambda *_: Drawing(only_the_table, (4, 4)))
    ax = RESULTS[kind](black).plot()
    assert pixels_of(ax, kind) == 0
    plt.close(ax.figure)


LONG = "Bartholomew Featherstonehaugh-Cholmondeley of the Upper Slaughter Club"
CROWDED = sl.Position.rack(15, seed=1).with_balls(white=(0.55, 3.05), red15=(1.3, 3.0))
SMALL = sl.set_up("half-ball black, high, 1 ft away", table="6ft").with_balls(red1="pink spot")


@pytest.mark.parametrize(
    "position", [CROWDED, pytest.param(SMALL, marks=pytest.mark.slow)], ids=["crowded", "small"]
)
def test_nothing_overlaps_or_is_cropped(position):
    position = sl.Position(position, position.table.with_pockets(name=LONG))
    who = {"player": sl.Player(**vars(sl.Player.preset("league")) | {"name": LONG})}
    shot = sl.aim(position, "black", speed=2.5)
    results = [
        sl.simulate(position, shot),
        sl.pot_map(position, "black", **who),
        sl.position_map(position, "black", **who),
        sl.finish_map(position, "black", then="red", **who),
        sl.path_fan(position, shot, top=[-0.6, 0, 0.6]),
        sl.advise(sl.Frame.start(position=position, on="colour", players=(LONG, "B")), **who),
    ]
    for result in results:
        with house_style():
            assert faults_of_layout(pages.compose(result, as_theme("cloth"))) == []


def test_two_results_share_a_table_each_in_its_colour_with_its_label(black):
    top, screw = (sl.simulate(black, sl.aim(black, stroke=name)) for name in ("top", "screw"))
    ax = top.plot(colour="gold", label="top")
    title, patches = (
        ax.get_title(),
        sum(patch.get_gid() in ("table", "ball") for patch in ax.patches),
    )
    screw.plot(ax, color="skyblue", label="screw")
    paths = {line.get_label(): line.get_color() for line in ax.lines if line.get_gid() == "white"}
    assert paths == {"top": "#ffd700", "screw": "#87ceeb"}
    assert {"top", "screw"} <= {text.get_text() for text in ax.texts}
    assert (ax.get_title(), sum(p.get_gid() in ("table", "ball") for p in ax.patches)) == (
        title,
        patches,
    )
    with pytest.raises(sl.SnookerError, match="not a colour"):
        top.plot(ax, colour="cloth")
    plt.close(ax.figure)


def test_television_has_the_black_at_the_bottom_and_the_yellow_on_the_left(black):
    ax = black.plot(view="tv")
    at = {ball: ax.transData.transform(spot) for ball, spot in black.table.spots.items()}
    assert at["black"][1] < at["brown"][1]
    assert at["yellow"][0] < at["green"][0]
    plt.close(ax.figure)


@pytest.mark.parametrize("theme", ["cloth", "print"])
def test_bands_hold_the_places_that_their_labels_claim(black, theme):
    found = sl.position_map(black, "black", player="league")
    ax = found.plot(theme=theme)
    filled = [c for c in ax.collections if c.get_gid() == "band" and c.filled]
    places = np.stack(np.meshgrid(found.x, found.y), axis=-1).reshape(-1, 2)
    assert len(filled) >= 3
    for band in filled:
        rings = [mpl.path.Path(ring) for ring in band.get_paths()[0].to_polygons()]
        inside = sum(ring.contains_points(places) for ring in rings) % 2 == 1
        off = found.chance.ravel() - band.levels[0]
        assert np.mean(off[inside] < -0.04) < 0.02
        assert np.mean(off[~inside] > 0.04) < 0.02
    plt.close(ax.figure)


def test_exports_from_several_threads_leave_the_users_settings_alone(black, tmp_path):
    with mpl.rc_context({"axes.formatter.use_mathtext": True, "font.size": 17}):
        before = dict(mpl.rcParams)
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(black.export, [tmp_path / f"{n}.png" for n in range(8)]))
        assert dict(mpl.rcParams) == before
        ax = sl.Frame.start().record(hit=None).plot()
        ax.figure.canvas.draw()
        assert not any("$" in tick.get_text() for tick in ax.get_yticklabels())
        plt.close(ax.figure)


@pytest.mark.parametrize("name", ["王伟", "สมชาย", "पंकज"])
def test_a_name_in_another_script_finds_a_font(name, tmp_path):
    if families_for(name) == families_for("A"):
        pytest.skip("no font here has those letters")
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph")
        sl.Match.start(players=(name, "B")).record(hit=None).export(tmp_path / "card.png")
        sl.Table.preset().with_pockets(name=name).export(tmp_path / "table.png")


def test_an_arabic_name_does_not_turn_the_sentence_round():
    figure = pages.compose(sl.win_chance(sl.Frame.start(players=("علي", "B"))), as_theme("cloth"))
    assert (
        figure.texts[0]
        .get_text()
        .startswith("\N{LEFT-TO-RIGHT MARK}علي\N{LEFT-TO-RIGHT MARK} wins")
    )


def test_the_animation_is_shown_as_html_which_nbconvert_keeps():
    lag = sl.simulate(sl.Position({"white": "brown spot"}), sl.Shot(90, 0.1))
    assert 'src="data:image/gif;base64,R0lG' in lag.animate()._repr_mimebundle_()["text/html"]


def test_the_drawn_path_is_the_simulated_one(black):
    result = sl.simulate(black, sl.aim(black, "black"))
    ax = result.plot()
    assert any(np.array_equal(line.get_xydata(), result.path("white")) for line in ax.lines)
    plt.close(ax.figure)


def test_a_name_with_markup_stays_text(black, tmp_path):
    name = r"$\oops{$ <b>&"
    position = sl.Position(black, black.table.with_pockets(name=name))
    with mpl.rc_context({"svg.fonttype": "none"}):
        sl.pot_map(position, "black", player=sl.Player(aim_sd=0.1, name=name)).export(
            tmp_path / "map.svg"
        )
    assert name in "".join(ElementTree.parse(tmp_path / "map.svg").getroot().itertext())


def test_the_animation_runs_in_real_time(black, tmp_path):
    result = sl.simulate(black, sl.aim(black, "black"))
    result.animate().save(tmp_path / "shot.gif")
    with Image.open(tmp_path / "shot.gif") as gif:
        waits = [gif.seek(n) or gif.info["duration"] for n in range(gif.n_frames)]
    assert sum(waits) / 1000 - 2 * 0.9 == pytest.approx(result.duration, abs=0.2)


def test_a_number_stays_on_the_line_of_its_unit():
    assert wrapped("aim 4 in below", 6).splitlines() == ["aim", "4\N{NO-BREAK SPACE}in", "below"]


def test_a_full_stop_in_a_citation_or_a_name_does_not_end_a_headline():
    chance = sl.win_chance(sl.Frame.start(players=("Dr. Who", "B")))
    assert pages.headline(chance)[0].startswith("Dr. Who wins ")
    title, rest = pages.headline(sl.validate("cushion_speed"))
    assert title.endswith(" points")
    assert "et al. (2010)" in rest
