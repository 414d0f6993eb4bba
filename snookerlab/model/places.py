"""Places on the table in players' words: "between pink and black", "30 mm behind the brown"."""

import re
from collections.abc import Callable
from contextlib import suppress

from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.geometry import Point
from snookerlab.common.text import plain_text
from snookerlab.common.units import LENGTH_PATTERN, in_figures, metres
from snookerlab.model.names import POCKETS, pocket_name
from snookerlab.model.table import Table

_LONGEST = 200
_BALL = r"(?:the )?(white|cue ball|red ?\d*|yellow|green|brown|blue|pink|black)( spot)?"
_GAP = rf"(?:({LENGTH_PATTERN})|(?:tight|touching) ?|on ?)"
_WAYS = {"left of": (-1, 0), "right of": (1, 0), "above": (0, 1), "below": (0, -1)}
_WAY = "|".join(["behind", "in front of", *_WAYS])
_HELP = (
    'Give (x, y), or words such as "pink spot", "between pink and black", "30 mm behind the '
    'brown" or "level with the pink, 6 in off the left cushion".'
)

# A function (ball name, spot) that returns where the ball lies, or its spot if `spot` is true.
Finder = Callable[[str, bool], Point]


def described_place(words: str, table: Table, find: Finder) -> Point:
    """Return the (x, y) described by words such as "level with the pink, on the left cushion".

    Each comma-separated clause fixes x, y or both, and overrides earlier ones. Distances are gaps,
    edge to edge.
    """
    text = in_figures(re.sub(r"\s+", " ", plain_text(words[:_LONGEST]).replace("_", " ")))
    x: float | None = None
    y: float | None = None
    # A clause with no distance, such as "behind the black", goes first so that others override it.
    for clause in sorted(text.split(","), key=lambda part: not re.match(rf" ?(?:{_WAY})", part)):
        found = _clause(clause.strip(), table, find) if len(words) <= _LONGEST else None
        if found is None:
            raise SnookerError(f"{quoted(clause.strip())} is not a place. {_HELP}")
        x, y = x if found[0] is None else found[0], y if found[1] is None else found[1]
    if x is None or y is None:
        missing = "across" if x is None else "up"
        raise SnookerError(f"{quoted(words)} does not say how far {missing} the table. {_HELP}")
    return round(x, 9), round(y, 9)


def _clause(clause: str, table: Table, find: Finder) -> tuple[float | None, float | None] | None:
    def at(match: re.Match[str], group: int) -> Point:
        return find(match[group], bool(match[group + 1]))

    def gap(match: re.Match[str]) -> float:
        return metres(match[1], "The gap", ball=2 * table.ball_radius) if match[1] else 0.0

    if match := re.fullmatch(rf"(?:on )?{_BALL}", clause):
        return at(match, 1) if match[2] else None
    if match := re.fullmatch(rf"(?:midway |halfway )?between {_BALL} and {_BALL}", clause):
        (x, y), (other_x, other_y) = at(match, 1), at(match, 3)
        return (x + other_x) / 2, (y + other_y) / 2
    if match := re.fullmatch(rf"(level|in line) with {_BALL}", clause):
        return (None, at(match, 2)[1]) if match[1] == "level" else (at(match, 2)[0], None)
    if re.fullmatch(r"on the (baulk|centre) line", clause):
        return (None, table.baulk_line) if "baulk" in clause else (table.width / 2, None)
    if match := re.fullmatch(
        rf"{_GAP}(?:off |from |on )?(?:the )?(left|right|top|black|baulk|bottom) cushion", clause
    ):
        out = gap(match) + table.ball_radius
        across = {"left": out, "right": table.width - out}.get(match[2])
        up = table.length - out if match[2] in ("top", "black") else out
        return (across, None) if across else (None, up)
    if match := re.fullmatch(rf"(?:{_GAP}|just |)(?:to the )?({_WAY}) {_BALL}", clause):
        x, y = at(match, 3)
        # Behind is towards the nearer end of the table, and for the blue, towards baulk.
        behind = 1 if y > table.length / 2 + 1e-9 else -1
        dx, dy = _WAYS.get(match[2]) or (0, behind if match[2] == "behind" else -behind)
        apart = gap(match) if re.match(_GAP, clause) else table.ball_radius
        reach = apart + 2 * table.ball_radius
        return x + dx * reach, y + dy * reach
    if re.fullmatch(r"in (?:the )?d", clause):
        return table.width / 2 + table.d_radius / 2, table.baulk_line - table.d_radius / 4
    if match := re.fullmatch(
        rf"(?:({LENGTH_PATTERN})(?:from|off)|(over|in the jaws of)) (.+)", clause
    ):
        with suppress(SnookerError):  # the words do not name a pocket
            pocket = table.pockets[POCKETS.index(pocket_name(match[3]))]
            clear = {"over": 3.5, "in the jaws of": 1}.get(match[2], 1) * table.ball_radius
            x, y = pocket.on_axis(gap(match) + clear)
            return float(x), float(y)
    return None
