"""Players' words for pace, spin and contact. The boundaries are coaching custom, not standards."""

import math

TIP = 0.5  # one tip, a quarter of the ball's radius, in the units of `side` and `top`

PACES = {"soft": 1.0, "medium": 2.0, "firm": 3.5, "power": math.inf}  # up to this many m/s
CONTACTS = {"full": 1.0, "three-quarter": 0.75, "half": 0.5, "quarter": 0.25, "eighth": 0.125}

# By the white's spin on arrival, as a share of natural roll.
_STROKES = {
    "deep screw": -0.9,
    "screw": -0.5,
    "stun-screw": -0.2,
    "stun": 0.2,
    "stun run-through": 0.6,
    "run-through": math.inf,
}


def pace_word(speed: float) -> str:
    return next(word for word, fastest in PACES.items() if speed <= fastest)


def stroke_word(roll: float) -> str:
    """The name of a stroke whose white arrives with this share of natural roll."""
    return next(word for word, most in _STROKES.items() if roll <= most)


def cut_for(fraction: float) -> float:
    """The cut angle, in degrees, of a contact that covers this fraction of the ball."""
    return math.degrees(math.asin(1 - fraction))


def contact_word(cut: float) -> str:
    """The nearest of the usual contacts to a cut angle in degrees."""
    if abs(cut) > 68:
        return "very fine"
    nearest = min(CONTACTS, key=lambda word: abs(cut_for(CONTACTS[word]) - abs(cut)))
    return f"{nearest}-ball"


def tips_word(offset: float) -> str:
    """An amount of spin, to the nearest half tip."""
    halves = round(2 * abs(offset) / TIP)
    return ("a touch", "half a tip", "one tip", "a tip and a half", "two tips")[halves]


def tip_words(side: float, top: float) -> str:
    """Where the tip meets the white, on the striker's clock face."""
    offset = math.hypot(side, top)
    if offset < 0.03:
        return "plain ball"
    hour, half = divmod(round(math.degrees(math.atan2(side, top)) / 15) % 24, 2)
    clock = f"half past {hour or 12}" if half else f"{hour or 12} o'clock"
    return f"{tips_word(offset)} at {clock}"
