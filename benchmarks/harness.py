"""What the benchmarks share: the two workloads, pooltool as the yardstick, and tiny runs."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from timeit import timeit

import numpy as np

import snookerlab as sl

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
from tiny import destination as destination
from tiny import sized

HERE = Path(__file__).parent
RELEASE = "30f59f2"
PEER = Path(os.environ.get("POOLTOOL_VENV", HERE.parent / ".venv-pooltool"))
PEER_PYTHON = PEER / ("Scripts" if os.name == "nt" else "bin") / "python"

# pooltool pins a panda3d that PyPI does not have, so its requirements are listed here.
PEER_NEEDS = (
    "panda3d>=1.10.13,<1.11 panda3d-gltf panda3d-simplepbr numpy numba llvmlite>=0.44,<0.46 scipy "
    "attrs cattrs msgpack msgpack-numpy pyyaml click pillow h5py h11 rich>=14,<15 numpy-quaternion"
)

WORKLOADS = {
    "two balls": (sl.Position({"white": (0.539, 3.019), "black": "spot"}), (30, 36), (0.5, 4)),
    "break-off": (sl.Position.opening().with_balls(white=(1.039, 0.737)), (90.2, 90.7), (2.5, 3.5)),
}


def workload(name, shots):
    position, aims, speeds = WORKLOADS[name]
    aim, speed = np.random.default_rng(0).uniform(*np.transpose([aims, speeds]), (shots, 2)).T
    return position, {"aim": aim, "speed": speed}


def open_table():
    """A frame with 15 reds spread over the top half, and the colours on their spots."""
    rng, position = np.random.default_rng(0), sl.Position.opening()
    balls = {ball: place for ball, place in position.items() if "red" not in ball}
    position = sl.Position(balls | {"white": (0.7, 2.2)})
    while len(position) < sized(22, tiny=9):
        if position.has_room(place := rng.uniform((0.15, 2.0), (1.63, 3.45)), ball="red"):
            position = position.with_balls(**{f"red{len(position) - 6}": place})
    return sl.Frame.start("wpbsa", position=position)


def seconds(*works, repeats=5):
    """The median time of each. They take turns, so that a slow spell falls on all alike."""
    turns = range(sized(repeats, tiny=1))
    return np.median([[timeit(work, number=1) for work in works] for _ in turns], axis=0)


def install_pooltool():
    if not (PEER / "ready").exists():
        print(f"Installing pooltool 0.6.0 in {PEER}", file=sys.stderr)
        pip = [PEER_PYTHON, "-m", "pip", "install", "--quiet"]
        subprocess.run([sys.executable, "-m", "venv", PEER], check=True)
        subprocess.run([*pip, *PEER_NEEDS.split()], check=True)
        subprocess.run([*pip, "--no-deps", "pooltool-billiards==0.6.0"], check=True)
        (PEER / "ready").touch()


def pooltool(name, shots, **settings):
    """Seconds for pooltool's first shot, and for each after that."""
    install_pooltool()
    position, strokes = workload(name, sized(shots, tiny=1))
    job = {name: values.tolist() for name, values in strokes.items()}
    job |= {"balls": dict(position), "width": position.table.width, "length": position.table.length}
    physics = position.table.physics
    job["cloth"] = {"u_s": physics.sliding, "u_r": physics.rolling}
    job["cloth"] |= {"e_c": physics.cushion_restitution, "f_c": physics.cushion_friction}
    home = {"HOME": str(PEER), "USERPROFILE": str(PEER)}  # it keeps its settings there
    return json.loads(run(PEER_PYTHON, HERE / "peer.py", input=json.dumps(job), **home, **settings))


@contextmanager
def checkout_of(commit):
    """A folder with that commit in it. A folder that is given in place of a commit is used."""
    if Path(commit, "snookerlab").is_dir():
        yield commit
        return
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "clone", "-qn", HERE.parent, folder], check=True)
        subprocess.run(["git", "-C", folder, "checkout", "-q", commit], check=True)
        yield folder


def python(checkout, script):
    """The command that runs a script with the snookerlab of some checkout."""
    path = [str(checkout), str(HERE)]
    return [sys.executable, "-c", f"import sys; sys.path[:0] = {path!r}\n{script}"]


def run(*command, input=None, **settings):
    """The last line that a command prints."""
    done = subprocess.run(
        command,
        input=input,
        env=os.environ | settings,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return done.stdout.splitlines()[-1]
