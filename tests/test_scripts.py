"""A tiny run of every benchmark and fitting script, as tests/support/tiny.py describes."""

import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import films
import numpy as np
import pandas as pd
import photos
import psutil
import pytest
from live_lab import chromium
from PIL import Image

import snookerlab as sl
from snookerlab.model.names import kind_of
from snookerlab.search.value.frame_rates import RATES_FILE
from snookerlab.search.value.network import WEIGHTS_FILE, Network, network

ROOT = Path(__file__).parents[1]
# The other benchmarks import or start these.
SHARED = {
    f"benchmarks/{name}.py" for name in ("frames", "harness", "peer", "real_strokes", "value_games")
}
# This has a full run in test_docs.py.
BUILDS_THE_SITE = "manual/build.py"
# They share one copy of pooltool, which the first to run installs, so they must not run at once.
NEED_POOLTOOL = {"benchmarks/engine.py", "benchmarks/opponent.py"}
NEED_A_BROWSER = {"benchmarks/widget.py", "manual/pictures.py"}
STUCK = 1200  # seconds, after which a run is taken to have hung

# Each command, and patterns for what it prints, down to its last line. # stands for a number.
PRINTS = {
    "benchmarks/against_release.py": [
        r"batch\(two_balls\): # s, # of the release's",
        r"sl.read_picture\(SCREENSHOT\): # s, # of",
        "the median of 2 hard decisions: # s, # of",
        "a frame of self-play, the mean of 1: # s, # of",
        r"from snookerlab import \*: # s, # of the release's",
    ],
    "benchmarks/agreement.py": ["pot_chance +4 +#", "Planned less played out: mean #, mean size #"],
    "benchmarks/clips.py clips": [
        "wall.mp4 is refused, as it should be",
        "Television: 1 of 1 strokes found, 1 first balls, 1 of 1 pots, 0 false .* fit # mm RMS",
    ],
    "benchmarks/drawn_films.py": ["Ranges that hold: aim #%", "1 of 1 visits and 1 of 1 strokes"],
    "benchmarks/drawn_films.py --speed": ["# s of film: read # times as fast as it plays, in # MB"],
    "benchmarks/drills.py": ["black +club +True( +#){7}"],
    "benchmarks/engine.py": [
        "two balls: pooltool # shots/s; one thread #",
        "break-off: pooltool # shots/s; one thread #",
        "a pot map: # s, or # pooltool shots",
        "first shot: pooltool # s; snookerlab # s",
        "100 break-offs: # MB at the peak",
    ],
    "benchmarks/fit_frames.py": ["pro: 1 frames, # strokes"],
    "benchmarks/fit_presets.py": ["semi-pro at #°, 1 frames: .* pots made #%", "semi-pro: #°"],
    "benchmarks/fit_presets.py --check --write": [
        "pro, 2 frames: .* winner # ± #",
        "metres from the baulk cushion after it( +#){5}",
    ],
    "benchmarks/fit_pro.py strokes.jsonl": [
        "aim_sd: #, to within #%",
        "Deviance # over # strokes",
        "rebound_pace_sd: #, rebound_side_sd: #, to within #%, from # pots",
    ],
    "benchmarks/real_choices.py strokes.jsonl --every 2": [
        r"Held out, # strokes: .* in a break #% \(real #%\); Brier score #",
        "stops near the real white in #% of #",
        r"at one ball, #% lay a snooker \(real #%\)",
        "Wariness gives up # ± # points",
    ],
    "benchmarks/real_choices.py strokes.jsonl --values --every 40": ["In # open frames, .* # RMS"],
    "benchmarks/learn_value.py": ["Generation 1: 8 strokes, .* a run on the last"],
    "benchmarks/against_commit.py checkout": ["pro: today's wins [01] of 1"],
    "benchmarks/fitting.py": [
        "standard( +#){3}",
        "bias +NaN +#",
        "warned( +#){3}",
        "position( +#){4}",
        "potting weaker( +#){4}",
    ],
    "benchmarks/interrupts.py": ["simulate_many: stops in # s", "review: stops in # s, idle in #"],
    "benchmarks/log.py": ["csv: 40 rows # s", "xlsx: 40 rows # s; 400 rows # s; # times"],
    "benchmarks/opponent.py": [
        "the first wins [01] of 1",
        "normal: fouls # in # strokes, pots # of #",
        "line-up, easy: mean #",
        "6 reds, 2 decisions: median # s, or # pooltool shots",
    ],
    "benchmarks/pictures.py labelled --spoil --each": [
        "table.png\t14\t14\\.0\t14\\.0\t0\\.0\t",
        "broadcast +as it is +1.0 +14.0 +0.0 +0.0 +0.0 +100.0 +100.0",
        "unusable +as it is +1.0 +0.0 +1.0",
        "cooler and dimmer +1.0 +0.0 +1.0",
    ],
    "benchmarks/pocket_fits.py": ["three widths: #% of ranges hold; width #%"],
    "benchmarks/pupils.py": ["improves, 1 pupils: told so #%", "a bias: named for [01] of 1"],
    "benchmarks/referee.py": ["two balls: judging takes #%", "Sinuca break-off: judging takes #%"],
    "benchmarks/routine_scores.py --write": [
        "league: mean #, # of # pots",
        "club, with # times the error of pace: mean #",
        r"_LINE_UP = \(#, #\)",
        "CONTROL_SHARE = #",
        "standard error of #",
    ],
    "benchmarks/routine_scores.py --marks --write": [
        r"Three reds and colours: usual \[#(, #){4}\], from",
        r"Long blues: usual \[#(, #){4}\], from",
        r"Up and down the spots: usual \[#(, #){4}\], from",
    ],
    "benchmarks/scale.py": ["streamed: # s, # times", "on Dask: # s, # times that of 1,000; # MB"],
    "benchmarks/serve.py": ["one game: 95% .* # ms", "no pause: # ms.* all 2 strokes were saved"],
    "benchmarks/single_shots.py": ["three-quarter black, high +#", "escape +#", "snooker +#"],
    "benchmarks/stroke_quality.py": ["best_shots +[12].0 +# +#", "computer +[12].0 +# +#"],
    "benchmarks/widget.py": ["moving, to the reply: empty # ms", "a rough heatmap: # ms, ratio #"],
    "benchmarks/win_chances.py": ["said #%, won #%", "sinuca, 1 frames", "Brier score #, and #"],
    "manual/pictures.py": ["shot-lab.png # kB", r"\.png # kB"],
    "tests/support/awkward.py": ["advise +foul( +#){3}", "a needless foul: none of 2"],
    "tests/support/films.py": [],
    "tests/support/fuzz.py": ["Table: # of 2 refused", "place: # of 2 refused"],
    "tests/support/fuzz_messages.py": ["home invite: # of 2 refused", "score .*: # of 2 refused"],
    "tests/support/odds.py": ["dense search less quoted( +#){3}", "plain ball( +#){3}"],
    "tests/support/photos.py": [],
    "tests/support/textbook.py": ["league, snooker_on_pink: agrees", "league: 1 of 1"],
    "tests/support/soak.py": ["1,250 shots; .* # events", r"\{('[\w ]+': 0(, )?){6}\}"],
}


def rates_are_shaped_like_those_in_use(folder):
    written, in_use = (json.loads(p.read_text()) for p in (folder / RATES_FILE.name, RATES_FILE))
    assert list(written) == list(in_use)
    for name, (rates,) in written.items():
        assert np.shape(rates) == np.shape(in_use[name][0]), name
        assert np.isfinite(rates).all(), name


def only_the_pros_frames_are_replaced(folder):
    written, kept = (pd.read_csv(p / "frames.csv") for p in (folder, ROOT / "data/simulated"))
    assert list(written.columns) == list(kept.columns)
    assert dict(written.preset.value_counts()) == dict(kept.preset.value_counts()) | {"pro": 2}


def a_result_and_a_widget_are_pictured(folder):
    for name in ("frame.png", "shot-lab.png"):
        with Image.open(folder / name) as picture:
            assert np.asarray(picture.convert("L")).std() > 10


def the_screenshot_shows_its_frame(folder):
    assert len(sl.read_picture(folder / "frame.jpg").position) == len(photos.FRAME)


def the_weights_are_shaped_like_those_in_use(folder):
    written = Network.load(folder / WEIGHTS_FILE.name)
    assert [layer.shape for layer in written] == [layer.shape for layer in network()]
    assert all(np.isfinite(layer).all() and layer.any() for layer in written)


def the_film_shows_a_stroke(folder):
    assert [each.first_hit[:3] for each in sl.read_video(folder / "line-up.mp4").strokes] == ["red"]


WRITES = {
    "benchmarks/learn_value.py": the_weights_are_shaped_like_those_in_use,
    "benchmarks/fit_frames.py": rates_are_shaped_like_those_in_use,
    "benchmarks/fit_presets.py --check --write": only_the_pros_frames_are_replaced,
    "manual/pictures.py": a_result_and_a_widget_are_pictured,
    "tests/support/films.py": the_film_shows_a_stroke,
    "tests/support/photos.py": the_screenshot_shows_its_frame,
}


def scripts():
    others = [*ROOT.glob("tests/support/*.py"), *ROOT.glob("manual/*.py")]
    runnable = [path for path in others if "__main__" in path.read_text(encoding="utf-8")]
    found = {
        path.relative_to(ROOT).as_posix() for path in (*ROOT.glob("benchmarks/*.py"), *runnable)
    }
    return found - SHARED - {BUILDS_THE_SITE}


def draw_labelled_pictures(folder):
    """A table, and a picture that should be refused."""
    folder.mkdir()
    picture = photos.photo(photos.FRAME, blur=0.4, uneven=0.1, seed=7)
    picture.image.save(folder / "table.png")
    Image.new("RGB", (640, 360), "grey").save(folder / "wall.png")
    balls = [{"colour": kind_of(ball), "px": x, "py": y} for ball, (x, y) in picture.pixels.items()]
    labels = {
        "table.png": {"kind": "broadcast", "balls": balls, "on_spot": ["blue", "black"]},
        "wall.png": {"kind": "unusable", "balls": None},
    }
    (folder / "labels.json").write_text(json.dumps(labels))


def draw_labelled_clips(folder):
    """A pot, and a film that should be refused."""
    folder.mkdir()
    position = sl.set_up("straight black").with_balls(blue="spot", pink="spot", brown="spot")
    result = sl.simulate(position, sl.aim(position, "black", speed=1.2))
    (start,) = films.film(folder / "pot.mp4", [result], "television", size=(960, 540)).starts
    (folder / "wall.mp4").write_bytes(b"")
    strokes = [{"start": start, "first_hit": "black", "potted": dict(result.potted)}]
    labels = {
        "pot.mp4": {"view": "television, whole table", "strokes": strokes},
        "wall.mp4": {"view": "refuse"},
    }
    (folder / "labels.json").write_text(json.dumps(labels))


def write_strokes(path):
    """A short frame of self-play as if it were real, once for each of two matches."""
    frames = sl.self_play(("hard", "hard"), rules="wpbsa", reds=6).replay()
    strokes = [(before, after) for before, after in pairwise(frames) if after.last_stroke]
    lines = [
        {
            "frame": f"{match}-1",
            "stroke": number,
            "player": before.striker,
            "scores": before.scores,
            "on": before.on,
            "in_break": before.current_break,
            "after_foul": bool(before.ruling and before.ruling.foul),
            "points": after.ruling.points,
            "foul": bool(after.ruling.foul),
            "balls": {ball: [1000 * x, 1000 * y] for ball, (x, y) in before.position.items()},
        }
        for match in ("home", "away")
        for number, (before, after) in enumerate(strokes, 1)
    ]
    path.write_text("\n".join(map(json.dumps, lines)))


def tiny_run(script, arguments, folder):
    """What it prints."""
    with psutil.Popen(
        [sys.executable, ROOT / script, *arguments],
        cwd=folder,
        env=os.environ | {"TINY_RUN": str(folder), "PYTHONIOENCODING": "utf-8"},
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            printed, _ = process.communicate(timeout=STUCK)
        except subprocess.TimeoutExpired:
            for each in (*process.children(recursive=True), process):
                with suppress(psutil.NoSuchProcess):
                    each.kill()
            raise
    assert process.returncode == 0, printed
    return printed


def when_tracked_files_were_written():
    """Code and prose are left out, since someone may be editing them while the tests run."""
    listed = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, encoding="utf-8")
    paths = [ROOT / name for name in listed.split("\0") if not name.endswith((".py", ".md"))]
    return {path: path.stat().st_mtime_ns for path in paths if path.is_file()}


def case(command):
    shares_pooltool = [pytest.mark.xdist_group("pooltool")] if command in NEED_POOLTOOL else []
    return pytest.param(command, marks=shares_pooltool)


def test_every_script_has_a_tiny_run():
    assert scripts() == {command.split()[0] for command in PRINTS}


@pytest.mark.slow
@pytest.mark.parametrize("command", [case(command) for command in PRINTS])
def test_a_tiny_run_reaches_its_last_line(command, tmp_path):
    script, *arguments = command.split()
    if script in NEED_A_BROWSER and not chromium():
        pytest.skip("it needs Chromium or Chrome, on the path or at $CHROMIUM")
    if "labelled" in arguments:
        draw_labelled_pictures(tmp_path / "labelled")
    if "clips" in arguments:
        draw_labelled_clips(tmp_path / "clips")
    if "strokes.jsonl" in arguments:
        write_strokes(tmp_path / "strokes.jsonl")
    arguments = [str(ROOT) if each == "checkout" else each for each in arguments]
    before = when_tracked_files_were_written()
    printed = tiny_run(script, arguments, tmp_path)
    assert when_tracked_files_were_written() == before

    assert PRINTS[command] or command in WRITES
    patterns = [pattern.replace("#", r"-?\d[\d,.]*") for pattern in PRINTS[command]]
    assert [pattern for pattern in patterns if not re.search(pattern, printed)] == [], printed
    if patterns:
        assert re.search(patterns[-1], printed.splitlines()[-1]), printed
    if command in WRITES:
        WRITES[command](tmp_path)
