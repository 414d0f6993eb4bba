"""The places at which a pocket's width is measured, and recutting a pocket to a stated width."""

import math
import re
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import optimize

from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.units import inches_and_mm, metres, mm
from snookerlab.model.jaws import LIMITS, Jaws

AT_THE_START, AT_THE_FALL, AT_THE_THROAT = PLACES = (
    "where the curves start",
    "at the fall",
    "at the throat",
)
_WORDS = {AT_THE_START: "start|begin", AT_THE_FALL: "fall|drop", AT_THE_THROAT: "throat|narrowest"}
_PLACE_BEGINS = re.compile(r"\s(?:at|where|across|throat|fall)\b", re.IGNORECASE)


def gap(jaws: Jaws, place: str) -> tuple[float, float]:
    """How far out along the pocket's axis one of PLACES is, and the pocket's width there."""
    turn = {AT_THE_START: 0.0, AT_THE_FALL: jaws.crossing_turn, AT_THE_THROAT: jaws.axis}[place]
    out, aside = jaws.across(turn)
    return out, 2 * aside


def place_named(text: object) -> str:
    found = [place for place, words in _WORDS.items() if re.search(words, str(text).lower())]
    if len(found) != 1:
        raise SnookerError(
            f"{quoted(text)} is not a place in a pocket. A width is taken at the fall, at the "
            "throat or where the curves start."
        )
    return found[0]


def stated_width(width: object, what: str) -> tuple[float, str | None]:
    """The metres and the place in a width such as "3.2 in at the throat". It may have no place."""
    if isinstance(width, str) and (begins := _PLACE_BEGINS.search(width)):
        return metres(width[: begins.start()], what), place_named(width[begins.start() + 1 :])
    return metres(width, what), None


def recut(
    jaws: Jaws, width: Any = None, radius: Any = None, fall: Any = None, undercut: Any = None
) -> Jaws:
    """The jaws with each size changed that is not None. A width with no place is at the fall."""
    sizes = {"radius": radius, "fall": fall, "undercut": undercut}
    jaws = replace(jaws, **{size: value for size, value in sizes.items() if value is not None})
    if width is None:
        return jaws
    across, place = stated_width(width, f"{jaws.kind} width")
    if place is None or place == AT_THE_FALL:
        return replace(jaws, width=across)
    return replace(jaws, width=_width_at_the_fall(jaws, across, place))


def with_throat(jaws: Jaws, throat: float) -> Jaws | None:
    """The jaws moved until they are this far apart at the throat; None if they cannot be."""
    try:
        return replace(jaws, width=_width_at_the_fall(jaws, throat, AT_THE_THROAT))
    except SnookerError:
        return None


def fall_in_words(jaws: Jaws) -> str:
    line = "where the cushions' lines meet" if jaws.kind == "corner" else "the cushion's line"
    return f"{inches_and_mm(abs(jaws.fall))} {'in front of' if jaws.fall >= 0 else 'behind'} {line}"


def _width_at_the_fall(jaws: Jaws, across: float, place: str) -> float:
    def width_there(width: float) -> float:
        return gap(replace(jaws, width=width), place)[1]

    widths = [w for w in np.linspace(*LIMITS["width"], 131) if not math.isnan(width_there(w))]
    if not widths or not width_there(widths[0]) <= across <= width_there(widths[-1]):
        raise SnookerError(
            f"No {jaws.kind} pocket with a radius of {mm(jaws.radius)} and a fall of "
            f"{mm(jaws.fall)} is {mm(across)} wide {place}. Check the width and its place."
        )
    return round(optimize.brentq(lambda w: width_there(w) - across, widths[0], widths[-1]), 9)
