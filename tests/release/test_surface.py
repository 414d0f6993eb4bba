"""A program written against a release keeps working. The snapshots are never regenerated."""

import json
import re
from pathlib import Path

import pytest
from release.surface import arguments, describe, snapshot

pytestmark = pytest.mark.xdist_group("release")

RELEASES = sorted(Path(__file__).parent.glob("*.json"))
# Defaults that have been replaced: by a better measurement, or by a name fit for a caption. The
# changelog has each of them.
SIDES = "players=('Player 0', 'Player 1')", "players=('Player A', 'Player B')"
REPLACED = {
    ("sl.Physics", "rolling=0.0127"): "rolling=0.0086",
    ("sl.Frame.start", SIDES[0]): SIDES[1],
    ("sl.Match.start", SIDES[0]): SIDES[1],
    ("sl.fit_player", "name='the fitted player'"): "name=None",
}


def _positional(listed):
    return listed[: listed.index("*")] if "*" in listed else listed


def losses(then, now):
    """What a caller could use then, and cannot now."""
    lost = [name for part in then for name in then[part] if name not in [*now.get(part, []), "*"]]
    if then.get("fields") != now.get("fields") and "fields" in then:
        lost.append("unpacking")
    if "arguments" in then:
        before, after = then["arguments"], now.get("arguments", [])
        made_optional = [name.partition("=")[0] for name in after]
        lost = [name for name in lost if name not in made_optional]
        order = [[name.partition("=")[0] for name in _positional(each)] for each in (before, after)]
        if order[0] != order[1][: len(order[0])]:
            lost.append("the order of the arguments")
        required = [name for name in after if name not in before and not set(name) & set("=*")]
        lost += [f"leaving out {name}" for name in required]
    return lost


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_nothing_released_has_gone(release):
    now, gone = snapshot(), {}
    for name, then in json.loads(release.read_text()).items():
        if "arguments" in then:
            then["arguments"] = [REPLACED.get((name, old), old) for old in then["arguments"]]
        if name not in now:
            gone[name] = "all of it"
        elif lost := losses(then, now[name]):
            gone[name] = lost
    assert gone == {}


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_nothing_private_is_pinned(release):
    assert re.findall(r'[".]_[a-z]\w*', release.read_text()) == []


@pytest.mark.parametrize(
    ("changed", "lost"),
    [
        (lambda ball, pocket=None, extra=1, *, seed=0, more=2: 0, []),
        (lambda ball=None, pocket=None, seed=0: 0, []),
        (lambda ball, pocket=None: 0, ["seed=0"]),
        (lambda ball, pocket=None, *, seed=1: 0, ["seed=0"]),
        (lambda ball, *, pocket=None, seed=0: 0, ["the order of the arguments"]),
        (lambda ball, pocket=None, *, player, seed=0: 0, ["leaving out player"]),
    ],
)
def test_a_break_is_told_from_an_addition(changed, lost):
    then = {"arguments": arguments(lambda ball, pocket=None, *, seed=0: 0)}
    assert losses(then, describe(changed)) == lost
