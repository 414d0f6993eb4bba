"""How the failed attempts at a pot went wrong, and by how much."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from snookerlab.common.geometry import Floats, bearing, distance, turned
from snookerlab.common.text import listed, percent
from snookerlab.physics.packing import Played, Records
from snookerlab.physics.sighting import squirt
from snookerlab.shots.pot import Pot
from snookerlab.shots.stroke_words import miss_words

_ON_LINE = 1e-5  # m at the object ball; a miss with a smaller error is not blamed on the aim
_LEAST_SHARE_MENTIONED = 0.05  # a kind of miss with a smaller share of the misses is not mentioned


class Misses(NamedTuple):
    shares: dict[str, float]  # the share of all misses that are of each kind, such as "thick"
    by: dict[str, float]  # the mean size of each kind of miss in metres; NaN if there were none


def misses_of(pot: Pot, meant: Records, strokes: Records, played: Played, *, drops: bool) -> Misses:
    """Classify the failed attempts as thick, thin, short, in-off and so on.

    `strokes` are the attempts at the stroke `meant`. `drops` says whether `meant` itself pots.
    """
    white, summary = pot.position["white"], played.summary
    dropped, missed = pot.dropped(played), ~pot.made(played)
    rest = played.final[:, pot.target_slot]
    if drops and not _is_a_simple_pot(pot):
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
    # The error of aim, as metres sideways at the object ball.
    across = np.radians(off) * distance(white, pot.place)

    mouth = pot.table.pockets[pot.pocket_index]
    to_go = distance(rest, mouth.fall_centre) - mouth.jaws.fall_radius
    struck, untouched = summary["first_hits"] == 1 << pot.slot, summary["first_hit"] < 0
    running = struck & on_line & (summary["object_jaws"] == 0)
    if not pot.direct:  # a plant or double is short if it is slower than every attempt that dropped
        slowest = strokes["speed"][dropped].min(initial=np.inf)
        running = struck & (strokes["speed"] < slowest) & on_line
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


def _is_a_simple_pot(pot: Pot) -> bool:
    """Whether the ball goes straight to the pocket, on a line that the contact decides."""
    plain = Pot(pot.position, pot.ball, pot.pocket)
    return pot.direct and pot.is_open and pot.route == plain.route and not pot.beyond_the_textbook


def _mean(values: Floats | NDArray[np.bool_], if_empty: float) -> float:
    return float(values.mean()) if len(values) else if_empty


def misses_words(shares: Mapping[str, float], by: Mapping[str, float]) -> str:
    """A sentence such as "Of the misses, 60% are thick by 2.1 mm and 40% thin by 1.9 mm"."""
    parts: list[str] = []
    for name in sorted(shares, key=lambda name: -shares[name]):
        if shares[name] >= _LEAST_SHARE_MENTIONED:
            kind = "down to something else" if name == "other" else name
            kind = f"struck {kind}" if name in ("left", "right") else kind
            if name in by:
                kind += f" by {by[name] * 1000:.{1 if by[name] < 0.01 else 0}f} mm"
            parts.append(f"{percent(shares[name])} {'' if parts else 'are '}{kind}")
    return f" Of the misses, {listed(parts)}." if parts else ""
