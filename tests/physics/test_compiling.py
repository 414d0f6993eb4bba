"""These run a copy of the package, so that its sources and its cache can be interfered with."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import snookerlab as sl

# Aiming has one of the smaller kernels, and so is quick to compile.
AIM = """
from snookerlab import Table
from snookerlab.physics.sighting import sight
print(sight(Table(), (1, 2), (1, 1), 90, speed=2, side=1)['aim'])
"""


@pytest.fixture
def copy(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(sl.__file__).parent, tmp_path / "snookerlab", ignore=ignored)
    return tmp_path


def run(folder, script=AIM, **settings):
    environment = {name: value for name, value in os.environ.items() if "NUMBA" not in name}
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=folder,
        env=environment | settings,
        capture_output=True,
        text=True,
        check=True,
    )
    return done.stdout, "compiling" in done.stderr


@pytest.mark.slow
def test_the_compile_is_announced_and_cached_until_any_kernel_file_changes(copy):
    answer, announced = run(copy)
    assert announced
    assert run(copy) == (answer, False)
    source = copy / "snookerlab/physics/kernel/strike.py"
    source.write_text(source.read_text().replace("MISCUE_LIMIT = 0.5", "MISCUE_LIMIT = 0.25"))
    assert run(copy)[0] != answer


@pytest.mark.slow
def test_it_runs_with_nowhere_to_keep_a_cache(copy):
    (copy / "snookerlab/shots/__pycache__").touch()
    blocked = str(copy / "snookerlab/shots/__pycache__/x")
    answer, _ = run(copy, HOME=blocked, XDG_CACHE_HOME=blocked)
    assert 88 < float(answer) < 90  # right side squirts the white to the left


def test_importing_loads_only_what_is_used(copy):
    script = """
import sys, snookerlab.cli
print({'numba', 'pandas', 'scipy'} & set(sys.modules))
from snookerlab import *
print({'matplotlib', 'ipywidgets'} & set(sys.modules))
"""
    assert run(copy, script) == ("set()\nset()\n", False)


@pytest.mark.slow
def test_lab_leaves_nothing_for_a_notebook_to_compile(copy):
    wait = "import os, snookerlab.cli.notebooks as lab; lab.compile_meanwhile(); os.wait()"
    run(copy, wait)
    script = "import snookerlab as sl; sl.best_shots(sl.set_up('half-ball pink, high'), 'pink')"
    assert run(copy, script) == ("", False)


@pytest.mark.slow
def test_the_searchs_kernels_are_compiled_beside_the_engine(copy):
    script = """
import snookerlab as sl
from snookerlab.physics import compiling_aside
from snookerlab.search.value.survey import survey_compiled
compiling_aside.cores = lambda: 2
sl.simulate(sl.Position.opening(), sl.Shot(90, 2))
print(sum(survey_compiled.load().stats.cache_hits.values()))
"""
    assert run(copy, script) == ("1\n", True)


@pytest.mark.slow
def test_a_damaged_cache_is_compiled_again(copy):
    answer, _ = run(copy)
    for pattern, kept in (("*.nbi", 0), ("*.nbi", 200), ("*.nbc", 900)):
        (path,) = copy.rglob(pattern)
        path.write_bytes(path.read_bytes()[:kept])
        assert run(copy) == (answer, True)
    assert run(copy) == (answer, False)


@pytest.mark.slow
def test_an_edit_between_import_and_first_use_is_not_taken_as_compiled(copy):
    edit = """
import pathlib, snookerlab.physics.sighting  # importing the package alone loads nothing
source = pathlib.Path("snookerlab/physics/kernel/strike.py")
source.write_text(source.read_text().replace("MISCUE_LIMIT = 0.5", "MISCUE_LIMIT = 0.25"))
"""
    old, _ = run(copy, edit + AIM)
    assert run(copy)[0] != old


STEPPED_THROUGH = """
import numpy as np, snookerlab as sl
from snookerlab.players.cueing_room import awkwardness
from snookerlab.search import look_ahead, pot_lookup_grid
from snookerlab.physics.sighting import sight

rack = sl.Position.opening(6).with_balls(white=(0.88, 2.4))
print(*np.ravel(list(sl.simulate(rack, sl.Shot(88, 3, 0.3, -0.4, 5)).final.values())))
print(len(sl.simulate(rack, sl.Shot(52.6, 1.5)).potted))
print(sight(rack.table, (1, 2), (1.2, 1), 90, speed=2, side=1)["aim"])
print(awkwardness(rack, (0.889, 2.55), 270))

tables = np.ones(1, pot_lookup_grid.POT_TABLES)
tables["window"], tables["scatter"] = (0.02, 0), (0.03, 0.06, 0.04, 1, 0.01)
tables["least_window"] = tables["least_scatter"] = 0  # so that no pot is ruled out early
look_ahead.pot_tables_for = lambda *_: tables
tables["mouths"] = (1.75, 3.54, -0.7, -0.7, 1.77, 3.56, 0.8, 0, 0)
finals = look_ahead.with_white_at(rack, (0.5, 3.1))
print(look_ahead.LookAhead.on(rack, sl.Player(), ["black"]).worth(finals))
"""


@pytest.mark.slow
def test_the_compiled_code_also_runs_as_plain_python():
    here = Path(sl.__file__).parents[1]
    compiled, _ = run(here, STEPPED_THROUGH)
    plain, announced = run(here, STEPPED_THROUGH, NUMBA_DISABLE_JIT="1")
    assert not announced
    figures = [[float(word) for word in printed.split()] for printed in (plain, compiled)]
    assert figures[0] == pytest.approx(figures[1], abs=1e-6)
    assert all(figures[0][-4:])
