"""The skills that a drill can train, each with limits on its pots taken from coaching custom."""

from collections.abc import Mapping
from typing import NamedTuple

from snookerlab.common.checks import one_of
from snookerlab.model.names import COLOURS
from snookerlab.training.routine_names import name_key

Range = tuple[float, float]
_ANY: Range = (-99, 99)


class Focus(NamedTuple):
    title: str
    purpose: str
    area: str = "potting"  # or "long pots", "position", "break building" or "safety"
    pockets: tuple[str, ...] = ("top", "middle")
    cut: Range = (0, 70)  # degrees
    distance: Range = (0.05, 0.3)  # from the white, as a share of the table's length
    run: Range = (0.04, 0.35)  # from a red to its pocket, as a share of the length
    off_cushion: Range = (1.5, 99)  # from the ball to a cushion, in ball widths
    with_the_rest: bool = False
    # The fields below apply when something is asked of the white. `tops` and `sides` are the cue
    # tip offsets that the search for a stroke starts from.
    tops: tuple[float, ...] = ()
    sides: tuple[float, ...] = (0,)
    roll: Range = _ANY  # the white's allowed spin at contact: 0 is stun, 1 is natural roll
    travel: float = 0.2  # the least distance in metres from the contact to where the white stops
    gets_on: bool = False  # whether the white must stop on the ball that is left


_ANY_HEIGHT = (-0.8, -0.5, -0.25, 0, 0.6)

FOCUSES: Mapping[str, Focus] = {
    **{
        colour: Focus(
            f"Potting the {colour}",
            f"Learn the angles on the {colour}.",
            pockets=("top", "middle", "baulk"),
        )
        for colour in COLOURS
    },
    "long": Focus(
        "Long pots",
        "Keep the cue on line over distance.",
        "long pots",
        ("top",),
        cut=(0, 35),
        distance=(0.26, 1),
        run=(0.09, 0.5),
    ),
    "cuts": Focus("Thin cuts", "Judge half-ball and thinner contacts.", cut=(28, 70)),
    "middles": Focus("Middle pockets", "Pot into the middle pockets.", pockets=("middle",)),
    "cushion": Focus(
        "Balls by the cushion",
        "Pot balls that lie on or near a cushion.",
        pockets=("top",),
        off_cushion=(0, 1.5),
    ),
    "rest": Focus(
        "The rest",
        "Pot with the rest: elbow out to the side, and the cue kept level.",
        pockets=("top",),
        cut=(0, 50),
        distance=(0.05, 0.2),
        with_the_rest=True,
    ),
    "doubles": Focus(
        "Doubles",
        "Double a red across the table, into the middle pocket.",
        cut=(0, 30),
        distance=(0.08, 0.25),
    ),
    "plants": Focus("Plants", "Pot one red by way of another.", cut=(0, 35), distance=(0.08, 0.22)),
    "stun": Focus(
        "Stun",
        "Pot with stun, and stop the white where you meant to.",
        "position",
        cut=(0, 35),
        tops=(-0.85, -0.7, -0.55, -0.4, -0.25),
        roll=(-0.2, 0.2),
        travel=0,
    ),
    "screw": Focus(
        "Screw",
        "Pot, and screw back a measured distance.",
        "position",
        cut=(0, 25),
        tops=(-0.9, -0.75),
        roll=(-99, -0.35),
    ),
    "follow": Focus(
        "Running through",
        "Pot, and run through a measured distance.",
        "position",
        cut=(0, 35),
        tops=(0.6, 0.8),
        roll=(0.75, 99),
    ),
    "side": Focus(
        "Side",
        "Pot, and use side to change the white's line off a cushion.",
        "position",
        cut=(5, 45),
        tops=(-0.4, 0, 0.5),
        sides=(-0.75, -0.5, 0.5, 0.75),
    ),
    "position": Focus(
        "Getting on the colour",
        "Pot, and get on the colour.",
        "position",
        cut=(5, 45),
        tops=_ANY_HEIGHT,
        gets_on=True,
    ),
    "black to red": Focus(
        "From the black to a red",
        "Pot the black off its spot, and get on the red.",
        "position",
        ("top",),
        cut=(5, 45),
        distance=(0.06, 0.17),
        run=(0.14, 0.3),
        off_cushion=(4, 99),
        tops=_ANY_HEIGHT,
        gets_on=True,
    ),
    "cannons": Focus(
        "Cannons",
        "Pot a colour, and send the white on to a red.",
        "position",
        cut=(5, 40),
        distance=(0.06, 0.17),
        tops=_ANY_HEIGHT,
    ),
    "pack": Focus(
        "Splitting the pack",
        "Pot a colour, and open the reds. A red is free if half a ball's width is clear round it.",
        "position",
        cut=(8, 45),
        distance=(0.06, 0.17),
        tops=_ANY_HEIGHT,
    ),
    "break": Focus(
        "Small breaks",
        "Pot the balls in order, playing from wherever the white stops.",
        "break building",
    ),
    "safety": Focus(
        "Safety",
        "Clip a red, and bring the white back. A red is on if it is as easy as a long blue.",
        "safety",
    ),
    "shots to nothing": Focus(
        "Shots to nothing",
        "Go for a long red, and bring the white back. A miss is safe if it leaves nothing as easy "
        "as a long blue.",
        "safety",
        ("top",),
        cut=(20, 60),
        distance=(0.3, 0.8),
        run=(0.08, 0.25),
        tops=(-0.4, 0, 0.5),
    ),
    "snookers": Focus("Laying snookers", "Hide the white behind a colour.", "safety"),
    "escapes": Focus("Escapes", "Find the red from behind a colour.", "safety"),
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
    "black then red": "black to red",
    "splitting the pack": "pack",
    "break building": "break",
    "clearance": "break",
    "safeties": "safety",
    "laying snookers": "snookers",
}


def known_focus(words: str) -> str | None:
    known = {name_key(alias): name for alias, name in ({n: n for n in FOCUSES} | _ALIASES).items()}
    return known.get(name_key(words[:100]))


def focus_name(focus: object) -> str:
    return (isinstance(focus, str) and known_focus(focus)) or one_of(focus, FOCUSES, "focus")
