"""Shift+Tab says what every public call takes and gives, and its example is true."""

import dataclasses
import doctest
import inspect
import re
import sys
from functools import cached_property

import griffe
import pytest

import snookerlab as sl
from snookerlab.cli.notebooks import copy_notebooks

PUBLIC = {name: getattr(sl, name) for name in dir(sl) if callable(getattr(sl, name))}
# A user makes these. Any other class only ever comes back from a call.
BUILT_BY_HAND = {"Computer", "Move", "Player", "Position", "Routine", "Shot", "Table"}
BUILT_BY_HAND |= {"DrillLab", "GameTable", "JawLab", "Scoreboard", "ShotLab", "TableEditor"}


def is_ours(thing):
    return getattr(thing, "__module__", "").startswith("snookerlab")


def members(kind):
    """Its public methods and properties, as plain functions."""
    found = {}
    for base in filter(is_ours, reversed(kind.__mro__)):
        for name, member in vars(base).items():
            wrapped = ("__func__", "fget", "func")
            function = next((getattr(member, w) for w in wrapped if hasattr(member, w)), member)
            if name[0] != "_" and inspect.isfunction(function) and is_ours(function):
                found[name] = function, isinstance(member, property | cached_property)
    return found


def fields(kind):
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind) if field.name[0] != "_"]
    return list(getattr(kind, "_fields", ()))


def described(text):
    """Each section of a docstring, with the names that it says something about."""
    found = {}
    for section in griffe.Docstring(text or "").parse("numpy", warnings=False):
        items = section.value if section.kind.value in ("parameters", "attributes") else []
        found[section.kind.value] = {item.name.lstrip("*") for item in items if item.description}
    return found


def gaps_in_a_call(function, text, *, returns=True):
    said, signature = described(text), inspect.signature(function)
    wanted = {name for name in signature.parameters if name[0] != "_"} - {"self", "cls"}
    gaps = sorted(wanted ^ said.get("parameters", set()))
    if returns and signature.return_annotation not in (None, "None"):
        gaps += ["Returns"] * (not {"returns", "yields"} & set(said))
    return gaps


def gaps_in(name, thing):
    said = described(thing.__doc__)
    gaps = ["Examples"] * ("examples" not in said)
    if not inspect.isclass(thing):
        return gaps + gaps_in_a_call(thing, thing.__doc__)
    if name in BUILT_BY_HAND:
        gaps += gaps_in_a_call(thing.__init__, thing.__doc__, returns=False)
    named = said.get("attributes", set()) | said.get("parameters", set())
    gaps += [field for field in fields(thing) if field not in named]
    for member, (function, is_a_property) in members(thing).items():
        own = (members(base).get(member, [None])[0] for base in filter(is_ours, thing.__mro__))
        text = next((each.__doc__ for each in own if each and each.__doc__), "")
        missing = [] if is_a_property else gaps_in_a_call(function, text)
        gaps += [f"{member}: {gap}" for gap in missing + ["a docstring"] * (not text)]
    return gaps


@pytest.mark.parametrize("name", PUBLIC)
def test_everything_public_is_documented(name):
    assert gaps_in(name, PUBLIC[name]) == []


def test_a_missing_or_stale_parameter_is_noticed():
    text = "Aim.\n\nParameters\n----------\nball : str\n    Which.\npace : float\n    How hard.\n"
    assert gaps_in_a_call(lambda ball, speed: 0, text) == ["pace", "speed", "Returns"]


def annotations_of(thing):
    """Of what it gives back, as text."""
    if not inspect.isclass(thing):
        return [inspect.signature(thing).return_annotation]
    declared = {}
    for base in reversed(thing.__mro__):
        declared |= inspect.get_annotations(base)
    given = [annotations_of(function)[0] for function, _ in members(thing).values()]
    return given + [declared[field] for field in fields(thing)]


def test_every_returned_type_is_exported():
    modules = [module for name, module in sys.modules.items() if name.startswith("snookerlab")]
    classes = {
        kind.__name__
        for module in modules
        for kind in vars(module).values()
        if inspect.isclass(kind) and is_ours(kind)
    }
    returned = {
        word
        for thing in PUBLIC.values()
        for annotation in annotations_of(thing)
        for word in re.findall(r"\b(?<!pd\.)\w+", str(annotation))
    }
    assert {"PotMap", "Contact", "Escape"} <= returned
    assert (returned & classes) - set(PUBLIC) == set()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    copy_notebooks(folder := tmp_path_factory.mktemp("examples"))
    return folder


@pytest.mark.parametrize("name", PUBLIC)
def test_an_example_is_true(name, folder, monkeypatch):
    monkeypatch.chdir(folder)
    thing = PUBLIC[name]
    methods = (
        [function for function, _ in members(thing).values()] if inspect.isclass(thing) else []
    )
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    for each in [thing, *methods]:
        runner.run(doctest.DocTestParser().get_doctest(each.__doc__ or "", {"sl": sl}, name, "", 0))
    assert (runner.failures, bool(runner.tries)) == (0, True)
