"""All that a user can see in a saved file or code, as plain data.

To pin a new release, save samples with it in a folder, and keep what this prints:

    python tests/formats/contents.py FOLDER > FOLDER.json
"""

import json
import sys
import tomllib
from dataclasses import asdict
from pathlib import Path

import snookerlab as sl


def samples_in(folder):
    """A visit's code means nothing without its game, so those are tested with their games."""
    paths = [*folder.rglob("*.toml"), *folder.glob("position*.code"), *folder.glob("drill*.code")]
    return sorted(path.relative_to(folder).as_posix() for path in paths)


def opened(path):
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".code":
        return (sl.Position if text.startswith("POS") else sl.Drill).from_code(text)
    return getattr(sl, tomllib.loads(text)["kind"].capitalize()).load(path)


def _moment(frame):
    names = "scores striker_name on reds in_hand free_ball current_break highest_breaks winner"
    balls = dict(frame.position) if frame.position else None
    return {name: getattr(frame, name) for name in names.split()} | {"balls": balls}


def _task(task):
    names = "ball pocket zone chance then"
    return {name: getattr(task, name) for name in names.split()} | {
        "balls": dict(task.position),
        "shot": asdict(task.shot),
    }


def _contents(value):
    match value:
        case sl.Position():
            return {"balls": dict(value), "table": asdict(value.table)}
        case sl.Routine():
            names = "name purpose rules scoring out_of pass_mark"
            positions = [_contents(position) for position in value.positions]
            return {name: getattr(value, name) for name in names.split()} | {"positions": positions}
        case sl.Drill():
            details = {name: getattr(value, name) for name in ("name", "focus", "ladder")}
            people = {"player": asdict(value.player), "table": asdict(value.table)}
            return details | people | {"tasks": [_task(task) for task in value.tasks]}
        case sl.Frame():
            details = {name: getattr(value, name) for name in ("rules", "players", "handicap")}
            moments = [_moment(frame) for frame in value.replay()]
            return details | {"table": asdict(value.table), "moments": moments}
        case sl.Match():
            return {"best_of": value.best_of, "frames": [_contents(f) for f in value.frames]}
        case sl.Game():
            cueing = value.cueing and asdict(value.cueing)
            return {"seats": value.seats, "cueing": cueing, "match": _contents(value.match)}
    return asdict(value)


def contents(value):
    """With lists for tuples, and numbers to nine places, which any machine agrees on."""
    return json.loads(json.dumps(_contents(value)), parse_float=lambda text: round(float(text), 9))


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    lines = [
        f"{json.dumps(name)}: {json.dumps(contents(opened(folder / name)))}"
        for name in samples_in(folder)
    ]
    sys.stdout.write("{\n" + ",\n".join(lines) + "\n}\n")
