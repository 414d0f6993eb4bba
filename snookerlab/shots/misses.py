"""How the failed attempts at a pot went wrong, and by how much."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from snookerlab.common.geometry import Floats, bearing, distance, turned
from snookerlab.common.text import listed, percent
from snookerlab.model.names import POCKETS
from snookerlab.physics.packing import Played, Records
from snookerlab.shots.pot import Pot
from snookerlab.shots.sighting import squirt
from snookerlab.shots.stroke_words import miss_words

_ON_LINE = 1e-5  # m at the ball; a miss that is any nearer the middle is not the aim's fault
_WORTH_A_WORD = 0.05  # of the misses


class Misses(NamedTuple):
    shares: dict[str, float]  # of the misses
    by: dict[str, float]  # m, on average; NaN where there were none


def misses_of(pot: Pot, meant: Records, strokes: Records, played: Played, *, drops: bool) -> Misses:
    """`strokes` are the attempts at `meant`, which pots the ball without error if `drops`."""
    white, summary = pot.position["white"], played.summary
    dropped, missed = pot.dropped(played), ~pot.made(played)
    rest = played.final[:, pot.target_slot]
    if drops and not _by_its_own_line(pot):
        off = turned(strokes["aim"] - meant["aim"]) + squirt(pot.table, strokes)
        off -= squirt(pot.table, meant)
        on_line = abs(off) <= abs(off[dropped]).max(initial=0)
        too_small, too_large = miss_words(pot, float(meant["aim"]))
    elif pot.is_open:
        spin: dict[str, Any] = {
            name: strokes[name] for name in ("speed", "side", "top", "elevation")
        }
        off = turned(strokes["aim"] - pot.sight(white, **spin)["aim"])
        line = turned(bearing(pot.place, rest), pot.lines.centre)
        on_line = (pot.lines.right <= line) & (line <= pot.lines.left)
        too_small, too_large = miss_words(pot)
    else:
        off, on_line = np.zeros(len(strokes)), np.zeros(len(strokes), bool)
        too_small, too_large = "thick", "thin"
    # The contact moves across the ball by this much, as seen along the cue.
    across = np.radians(off) * distance(white, pot.place)

    mouth = pot.table.pockets[POCKETS.index(pot.pocket)]
    to_go = distance(rest, mouth.fall_centre) - mouth.jaws.fall_radius
    struck, untouched = summary["first_hits"] == 1 << pot.slot, summary["first_hit"] < 0
    running = struck & on_line & (summary["object_jaws"] == 0)
    if not pot.direct:  # there is no one line to be on, so it is short if too slow ever to drop
        running = (
            struck & (strokes["speed"] < strokes["speed"][dropped].min(initial=np.inf)) & on_line
        )
    died = untouched & (summary["cushions_before"] == 0)
    died &= distance(white, played.final[:, 0]) < distance(white, pot.place)
    kissed = running & (summary["object_kisses"] > pot.route.kisses)
    cases = [
        ("in-off", dropped & (played.pocket[:, 0] >= 0)),
        ("other", dropped | ~(struck | untouched) | kissed),
        ("short", died | (running & summary["ok"] & (to_go > 0))),
        (too_small, across < -_ON_LINE),
        (too_large, across > _ON_LINE),
    ]
    kinds = np.select([case for _, case in cases], [name for name, _ in cases], "other")[missed]
    sides = sorted((too_small, too_large))
    sizes = dict.fromkeys(sides, abs(across)) | {"short": to_go}
    return Misses(
        {name: _mean(kinds == name, 0.0) for name in (*sizes, "in-off", "other")},
        {name: _mean(size[missed][kinds == name], np.nan) for name, size in sizes.items()},
    )


def _by_its_own_line(pot: Pot) -> bool:
    """Whether the ball goes straight to the pocket, on a line that the contact decides."""
    plain = Pot(pot.position, pot.ball, pot.pocket)
    return pot.direct and pot.is_open and pot.route == plain.route and not pot.beyond_the_textbook


def _mean(values: Floats | NDArray[np.bool_], of_none: float) -> float:
    return float(values.mean()) if len(values) else of_none


def misses_words(shares: Mapping[str, float], by: Mapping[str, float]) -> str:
    """Such as " Of the misses, 60% are thick by 2.1 mm and 40% thin by 1.9 mm."."""
    parts: list[str] = []
    for name in sorted(shares, key=lambda name: -shares[name]):
        if shares[name] >= _WORTH_A_WORD:
            kind = "down to something else" if name == "other" else name
            kind = f"struck {kind}" if name in ("left", "right") else kind
            if name in by:
                kind += f" by {by[name] * 1000:.{1 if by[name] < 0.01 else 0}f} mm"
            parts.append(f"{percent(shares[name])} {'' if parts else 'are '}{kind}")
    return f" Of the misses, {listed(parts)}." if parts else ""
