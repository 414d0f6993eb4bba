"""The public interface, as a program sees it: by following expressions from `sl`.

To pin a new release, run this with that release installed, and keep what it prints:

    python tests/release/surface.py > tests/release/COMMIT.json
"""

import inspect
import json
import sys
from collections import deque
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path

import pandas as pd

import snookerlab as sl

LOG = Path(__file__).parents[1] / "training/messy-log.csv"

# One of every kind of result. Each may use those above it.
SPECIMENS = {
    "table": "sl.Table.preset()",
    "black": "sl.set_up('three-quarter-ball black, high').with_balls(red1=(0.7, 2.9))",
    "shot": "sl.aim(black, 'black')",
    "player": "sl.Player.preset('club')",
    "result": "sl.simulate(black, shot)",
    "rebound": "sl.simulate(black, sl.Shot(270, 2)).bounces[0]",
    "states": "result.states('white', [0.1])",
    "animation": "sl.simulate(black, sl.Shot(0, 0.05)).animate()",
    "batch": "sl.simulate_many(black, aim=[10, 20], speed=1)",
    "chunk": "next(sl.simulate_chunks(black, aim=[10, 20], speed=1))",
    "chance": "sl.pot_chance(black, shot, 'black', 'top right', samples=64)",
    "pot_map": "sl.pot_map(black, 'black')",
    "cut_map": "sl.cut_map(black, 'black')",
    "fan": "sl.path_fan(black, shot, top=[0, 0.5])",
    "sides": "sl.compare_side(black, 'black')",
    "finish": "sl.finish_map(black, 'black', then='red', cell=0.25)",
    "scatter": "sl.scatter_map(black, shot, cell=0.25)",
    "places": "sl.position_map(black, 'black', cell=0.25)",
    "in_offs": "sl.in_off_map(black, 'black', cell=0.25)",
    "best": "sl.best_shots(black, 'black', then='red', count=1)",
    "routes": "sl.compare_routes({'one': black, 'other': black.mirrored()}, 'black')",
    "plan": "sl.plan_break(black, pots=2)",
    "safeties": "sl.best_safeties(black, 'red', count=1)",
    "escapes": "sl.escapes(black, 'red', cushions=1, count=1)",
    "pocket_map": "sl.pocket_map(table, 'top right')",
    "sizes": "sl.pocket_sizes()",
    "tables": "sl.compare_tables(['match', 'tight'])",
    "difference": "tables.difference('match', 'tight')",
    "tolerance": "sl.pocket_tolerance()",
    "validation": "sl.validate('head_on')",
    "frame": "sl.Frame.start('wpbsa', position=black, on='colour')",
    "played": "frame.play(shot, nominated='black')",
    "judgement": "frame.judge(batch)",
    "legality": "sl.legality_map(frame, towards='black')",
    "match": "sl.Match.start(best_of=3).record(hit='red', potted=['red'])",
    "penalty": "sl.weigh_penalty(sl.Frame.start('sinuca', position=black))",
    "routine": "sl.Routine.preset('line-up')",
    "drill": "sl.generate_drill('stun', count=1)",
    "log": "sl.read_log(LOG)",
    "progress": "log.progress()",
    "fit": "sl.fit_player({'blacks': (14, 20)})",
    "prediction": "fit.predict('half-ball pink')",
    "computer": "sl.Computer('easy')",
    "move": "computer.choose(frame)",
    "game": "sl.Game.start('person').play(sl.Shot(92, 2.5))",
    "review": "sl.review(played)",
    "moment": "review.costliest()[0] if review.costliest() else review[0]",
    "frames": "sl.play_frames(('easy', 'easy'), frames=1, rules='sinuca', table='6ft')",
    "practice": "sl.practise('colours', 'easy', attempts=1)",
    "editor": "sl.TableEditor(black)",
    "shot_lab": "sl.ShotLab(black, shot=shot)",
    "game_table": "sl.GameTable(game)",
    "jaw_lab": "sl.JawLab()",
    "drill_lab": "sl.DrillLab()",
}


class _Specimens(dict):
    def __missing__(self, name):
        self[name] = eval(SPECIMENS[name], {"sl": sl, "LOG": LOG}, self)
        return self[name]


_MADE = _Specimens()


def value_of(expression):
    return eval(expression, {"sl": sl}, _MADE)


def _is_ours(kind):
    return kind.__module__.startswith("snookerlab")


def _members(value):
    """What the library put there, and not what a widget inherits from its toolkit."""
    if value is sl:
        return dir(sl)
    classes = type(value).__mro__
    ours = {name for kind in classes if _is_ours(kind) for name in vars(kind)}
    ours |= set(getattr(value, "__dict__", ()))
    theirs = {name for kind in classes if not _is_ours(kind) for name in vars(kind)}
    protocols = ["__getitem__", "__iter__", "__len__"]
    return sorted(name for name in ours - theirs if name[0] != "_") + [
        name for name in protocols if hasattr(value, name)
    ]


def arguments(function):
    """Such as ["position", "ball=None", "*", "seed=0"]. A default that is not plain is "..."."""
    listed = []
    for each in inspect.signature(function).parameters.values():
        if each.kind is each.KEYWORD_ONLY and "*" not in listed:
            listed.append("*")
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        plain = isinstance(each.default, str | int | float | tuple | None)
        default = f"={each.default!r}" if plain else "=..."
        listed.append(stars + each.name + default * (each.default is not each.empty))
    return listed


def describe(value):
    if isinstance(value, pd.DataFrame):
        return {"columns": [str(name) for name in [*value.index.names, *value.columns] if name]}
    if isinstance(value, type) and issubclass(value, Exception):
        return {"bases": [kind.__name__ for kind in value.__mro__]}
    if inspect.isroutine(value) or isinstance(value, type):
        return {"arguments": arguments(value)}
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return {"members": _members(value), "fields": list(value._fields)}
    return {"members": _members(value)}


def _reached_from(expression, value):
    if isinstance(value, Sequence) and not isinstance(value, str) and len(value):
        yield f"{expression}[0]"
    elif isinstance(value, Mapping) and value:
        yield f"[*{expression}.values()][0]"
    if value is sl or _is_ours(type(value)):
        yield from (f"{expression}.{name}" for name in _members(value) if name[0] != "_")
        if hasattr(value, "to_dataframe"):
            yield f"{expression}.to_dataframe()"


@cache
def flags():
    """Each command's arguments and options, as they are typed."""
    (script,) = entry_points(group="console_scripts", name="snookerlab")
    return {
        name: [flag for each in command.params for flag in each.opts + each.secondary_opts]
        for name, command in script.load().commands.items()
    }


def snapshot():
    found, kinds, waiting = {}, set(), deque(["sl", *SPECIMENS])
    while waiting:
        expression = waiting.popleft()
        try:
            value = value_of(expression)
        except sl.SnookerError:
            continue
        if _is_ours(type(value)) and type(value) in kinds:
            continue
        kinds.add(type(value))
        if callable(value) or value is sl or _is_ours(type(value)) or type(value) is pd.DataFrame:
            found[expression] = describe(value)
        waiting.extend(_reached_from(expression, value))
    return found | {f"snookerlab {name}": {"flags": typed} for name, typed in flags().items()}


if __name__ == "__main__":
    lines = [f"{json.dumps(key)}: {json.dumps(entry)}" for key, entry in sorted(snapshot().items())]
    sys.stdout.write("{\n" + ",\n".join(lines) + "\n}\n")
