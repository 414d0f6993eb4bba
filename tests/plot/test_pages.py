import io
from xml.etree import ElementTree

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

import snookerlab as sl
from snookerlab.common.bundled import bundled
from snookerlab.plot.layout import wrapped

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
    "in-off map": lambda p: sl.in_off_map(p, "black", cell=0.2),
    "plan": lambda p: sl.plan_break(p.with_balls(pink="spot"), pots=2),
    "safeties": lambda p: sl.best_safeties(p),
    "one safety": lambda p: sl.best_safeties(p)[0],
    "escapes": lambda p: sl.escapes(p),
    "win chance": lambda p: sl.win_chance(p),
    "advice": lambda p: sl.advise(p),
    "suggestion": lambda p: sl.advise(p)[0],
    "one escape": lambda p: sl.escapes(p, cushions=1)[0],
    "pocket sizes": lambda p: sl.pocket_sizes("hall"),
    "pocket map": lambda p: sl.pocket_map("match", "left middle", side=0.5),
    "tables": lambda p: sl.compare_tables(["tight", "6ft"]),
    "difference": lambda p: sl.compare_tables(["tight", "6ft"]).difference("tight", "6ft"),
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
}


@pytest.mark.parametrize("make", RESULTS.values(), ids=RESULTS)
def test_every_result_has_a_picture_a_sentence_and_a_dataframe(black, make):
    result = make(black)
    shown = result._repr_mimebundle_()
    assert np.asarray(Image.open(io.BytesIO(shown["image/png"])).convert("L")).std() > 10
    assert shown["text/plain"].endswith(".")
    assert len(result.to_dataframe())
    assert not plt.get_fignums()
    figure, ax = plt.subplots()
    assert result.plot(ax, theme="print") is ax
    assert ax.has_data() or ax.tables
    plt.close(figure)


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
