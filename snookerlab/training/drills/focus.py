"""The skills that a drill can train, each with limits on its pots taken from coaching custom."""

from collections.abc import Mapping
from typing import NamedTuple

from snookerlab.common.checks import one_of
from snookerlab.model.names import COLOURS
from snookerlab.training.routine_names import name_key

Range = tuple[float, float]
_ANY: Range = (-99, 99)


class Focus(NamedTuple):
    purpose: str
    pockets: tuple[str, ...] = ("top", "middle")
    cut: Range = (0, 70)  # degrees
    distance: Range = (0.05, 0.3)  # from the white, as a share of the table's length
    run: Range = (0.04, 0.35)  # from a red to its pocket, as a share of the length
    off_cushion: Range = (1.5, 99)  # from the ball to a cushion, in ball widths
    # The fields below apply when the white must stop in a target zone. `tops` and `sides` are the
    # cue tip offsets that the search for a stroke starts from.
    tops: tuple[float, ...] = ()
    sides: tuple[float, ...] = (0,)
    roll: Range = _ANY  # the white's allowed spin at contact: 0 is stun, 1 is natural roll
    travel: float = 0.2  # the least distance in metres from the contact to where the white stops


FOCUSES: Mapping[str, Focus] = {
    **{
        colour: Focus(f"Pot the {colour} from any angle.", ("top", "middle", "baulk"))
        for colour in COLOURS
    },
    "long": Focus("Cue straight over distance.", ("top",), (0, 35), (0.26, 1), (0.09, 0.5)),
    "cuts": Focus("Judge half-ball and thinner contacts.", cut=(28, 70)),
    "middles": Focus("Pot into the middle pockets.", ("middle",)),
    "cushion": Focus("Pot balls that lie on or near a cushion.", ("top",), off_cushion=(0, 1.5)),
    "stun": Focus(
        "Pot with stun, and stop the white where you meant to.",
        cut=(0, 35),
        tops=(-0.85, -0.7, -0.55, -0.4, -0.25),
        roll=(-0.2, 0.2),
        travel=0,
    ),
    "screw": Focus(
        "Pot, and screw back a measured distance.",
        cut=(0, 25),
        tops=(-0.9, -0.75),
        roll=(-99, -0.35),
    ),
    "follow": Focus(
        "Pot, and run through a measured distance.", cut=(0, 35), tops=(0.6, 0.8), roll=(0.75, 99)
    ),
    "side": Focus(
        "Pot, and use side to change the white's line off a cushion.",
        cut=(5, 45),
        tops=(-0.4, 0, 0.5),
        sides=(-0.75, -0.5, 0.5, 0.75),
    ),
    "position": Focus("Pot, and get on the colour.", cut=(5, 45), tops=(-0.8, -0.5, -0.25, 0, 0.6)),
    "break": Focus("Pot the balls in order, playing from wherever the white stops."),
    "safety": Focus("Clip the red, and bring the white back down the table."),
    "escapes": Focus("Find the red from behind a colour."),
}
_ALIASES = {
    "long pots": "long",
    "cutting": "cuts",
    "middle pockets": "middles",
    "cushion balls": "cushion",
    "screw back": "screw",
    "draw": "screw",
    "top": "follow",
    "run-through": "follow",
    "position zones": "position",
    "zones": "position",
    "break building": "break",
    "clearance": "break",
    "safeties": "safety",
    "snookers": "escapes",
}


def known_focus(words: str) -> str | None:
    known = {name_key(alias): name for alias, name in ({n: n for n in FOCUSES} | _ALIASES).items()}
    return known.get(name_key(words[:100]))


def focus_name(focus: object) -> str:
    return (isinstance(focus, str) and known_focus(focus)) or one_of(focus, FOCUSES, "focus")
