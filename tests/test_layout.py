"""Rules about where code lives, which `lint-imports` cannot check."""

import ast
import re
from collections import defaultdict
from pathlib import Path

import snookerlab as sl

PACKAGE = Path(sl.__file__).parent
TREES = {
    path.relative_to(PACKAGE): ast.parse(path.read_text(encoding="utf-8"))
    for path in PACKAGE.rglob("*.py")
}
OF_A_NAMED_TUPLE = {"_replace", "_asdict", "_fields", "_make"}


def nodes(kinds):
    return [(p, n) for p, tree in TREES.items() for n in ast.walk(tree) if isinstance(n, kinds)]


def is_private(name):
    return name.startswith("_") and not name.endswith("_") and name not in OF_A_NAMED_TUPLE


def test_no_package_reads_the_private_members_of_another():
    owners = defaultdict(set)
    for path, a_class in nodes(ast.ClassDef):
        for member in a_class.body:
            name = member.target.id if isinstance(member, ast.AnnAssign) else None
            owners[getattr(member, "name", name)].add(path.parts[0])
    for path, node in nodes(ast.Attribute):
        if isinstance(node.ctx, ast.Store):
            owners[node.attr].add(path.parts[0])
    read = [
        f"{path}: {ast.unparse(node)}"
        for path, node in nodes(ast.Attribute)
        if is_private(node.attr)
        and ast.unparse(node.value) not in ("self", "cls", "super()")
        and path.parts[0] not in owners[node.attr]
    ]
    imported = [
        f"{path}: {name.name}"
        for path, node in nodes(ast.ImportFrom)
        for name in node.names
        if is_private(name.name)
    ]
    assert read + imported == []


def test_the_search_holds_no_public_name_and_no_english():
    homes = {getattr(getattr(sl, name), "__module__", "") for name in sl.__all__}
    assert [home for home in homes if home.startswith("snookerlab.search")] == []
    docstrings = {node.value for _, node in nodes(ast.Expr)}
    phrases = [
        f"{path}: {node.value}"
        for path, node in nodes(ast.Constant)
        if path.parts[0] == "search" and node not in docstrings
        if isinstance(node.value, str) and re.search(r"\b(the|a|is|of|to) ", node.value)
    ]
    assert phrases == []
