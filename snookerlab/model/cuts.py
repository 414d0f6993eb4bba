"""The different shapes among a table's pockets. Pockets of one shape share a "cut"."""

from dataclasses import replace
from typing import Any

from snookerlab.model.jaws import KINDS, Jaws
from snookerlab.model.table import Table

# For each kind of pocket, the one at which balls are tried.
SPECIMENS = {"corner": "top_right", "middle": "middle_right"}


def cuts_of(table: Table) -> dict[str, Jaws]:
    """Each cut in use: "corner" and "middle", then any pocket cut on its own, by its name."""
    in_use = {pocket.jaws for pocket in table.pockets}
    shared = {kind: jaws for kind in KINDS if (jaws := getattr(table, kind)) in in_use}
    return shared | dict(table.odd_pockets)


def cut_like(table: Table, *shapes: Jaws) -> Table:
    """The table with no pocket cut on its own, and with these shapes for all of their kinds."""
    kinds: dict[str, Any] = {jaws.kind: jaws for jaws in shapes}
    return replace(table, odd_pockets=(), **kinds)
