"""The public interface, as the reference, the manual and the notebooks show it.

That is each name in `sl`, the public members of its classes, the arguments that their docstrings
describe, the columns of their DataFrames, and the command line's flags.

To pin a new release, run this with that release installed, and keep what it prints:

    python tests/release/surface.py > tests/release/COMMIT.json
"""

import dataclasses
import inspect
import json
import sys
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path

import snookerlab as sl

LOG = Path(__file__).parents[1] / "training/messy-log.csv"
PICTURE = Path(__file__).parents[2] / "data/pictures/frame.jpg"

# One of every kind of result that has a DataFrame. Each may use those above it.
SPECIMENS = {
    "table": "sl.Table.preset()",
    "black": "sl.set_up('three-quarter-ball black, high').with_balls(red1=(0.7, 2.9))",
    "shot": "sl.aim(black, 'black')",
    "player": "sl.Player.preset('club')",
    "result": "sl.simulate(black, shot)",
    "batch": "sl.simulate_many(black, aim=[10, 20], speed=1)",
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
    "game": "sl.Game.start('person').play(sl.Shot(92, 2.5))",
    "review": "sl.review(played)",
    "moment": "review.costliest()[0] if review.costliest() else review[0]",
    "frames": "sl.play_frames(('easy', 'easy'), frames=1, rules='sinuca', table='6ft')",
    "practice": "sl.practise('colours', 'easy', attempts=1)",
    "events": "result.events",
    "entries": "log.entries",
    "problems": "log.problems",
    "stroke": "best[0]",
    "safety": "safeties[0]",
    "escape": "escapes[0]",
    "task": "drill.tasks[0]",
    "advice": "sl.advise(frame)",
    "suggestion": "advice[0]",
    "win": "sl.win_chance(played)",
    "figures": "sl.player_figures(match)",
    "alone": "sl.Position({'white': 'brown spot'})",
    "change": "sl.smallest_change(alone, sl.Shot(90, 1), to='blue spot')",
    "faults": "sl.aim_or_side()",
    "strokes": "sl.compare_stroke(black, shot, ['match', 'tight'])",
    "lessons": "sl.practice_plan('club', weeks=1, minutes=15)",
    "reading": "sl.read_picture(PICTURE)",
}


class _Specimens(dict):
    def __missing__(self, name):
        self[name] = eval(SPECIMENS[name], {"sl": sl, "LOG": LOG, "PICTURE": PICTURE}, self)
        return self[name]


_MADE = _Specimens()


def _members(kind):
    """What the library put there, and not what a widget inherits from its toolkit."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("snookerlab")]
    names = {name for base in ours for name in vars(base)}
    if dataclasses.is_dataclass(kind):
        names |= {field.name for field in dataclasses.fields(kind)}
    protocols = ["__float__", "__getitem__", "__iter__", "__len__"]
    public = sorted(name for name in names if not name.startswith("_"))
    return public + [name for name in protocols if hasattr(kind, name)]


def arguments(function):
    """Such as ["position", "ball=None", "*", "seed=0"]. A default that is not plain is "..."."""
    listed = []
    for each in inspect.signature(function).parameters.values():
        if each.name.startswith("_") or each.name == "self":
            continue
        if each.kind is each.KEYWORD_ONLY and "*" not in listed:
            listed.append("*")
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        if each.default is each.empty:
            listed.append(stars + each.name)
        elif isinstance(each.default, str | int | float | tuple | None):
            listed.append(f"{each.name}={each.default!r}")
        else:
            listed.append(f"{each.name}=...")
    return listed


def describe(value):
    if inspect.isroutine(value):
        return {"arguments": arguments(value)}
    if not inspect.isclass(value):
        return {}
    if issubclass(value, Exception):
        return {"bases": [kind.__name__ for kind in value.__mro__]}
    found = {"members": _members(value)}
    if hasattr(value, "_fields"):
        found["fields"] = list(value._fields)
    # A class whose docstring has no parameters is only ever returned, and never built by a user.
    if "Parameters\n" in value.__doc__:
        found["arguments"] = arguments(value.__init__)
    return found


def names():
    """Each name in `sl`, and each method of its classes."""
    found = {}
    for name in dir(sl):
        value = getattr(sl, name)
        found[f"sl.{name}"] = describe(value)
        for member in found[f"sl.{name}"].get("members", []):
            method = getattr(value, member, None)
            if inspect.isfunction(method) and not member.startswith("_"):
                found[f"sl.{name}.{member}"] = describe(method)
    return found


def columns(specimen):
    value = _MADE[specimen]
    table = value.to_dataframe() if hasattr(value, "to_dataframe") else value
    return [str(name) for name in [*table.index.names, *table.columns] if name]


@cache
def flags():
    """Each command's arguments and options, as they are typed."""
    (script,) = entry_points(group="console_scripts", name="snookerlab")
    return {
        name: [flag for each in command.params for flag in each.opts + each.secondary_opts]
        for name, command in script.load().commands.items()
    }


def snapshot():
    tables = {f"the DataFrame of {name}": {"columns": columns(name)} for name in SPECIMENS}
    commands = {f"snookerlab {name}": {"flags": typed} for name, typed in flags().items()}
    return names() | tables | commands


if __name__ == "__main__":
    lines = [f"{json.dumps(key)}: {json.dumps(entry)}" for key, entry in sorted(snapshot().items())]
    sys.stdout.write("{\n" + ",\n".join(lines) + "\n}\n")
