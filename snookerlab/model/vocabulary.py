"""Players' words for spin and contact. The boundaries are coaching custom, not standards."""

import math
import re

from snookerlab.common.checks import number
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.text import plain_text
from snookerlab.common.units import LENGTH_PATTERN, metres

TIP = 0.5  # one tip, a quarter of the ball's radius, in the units of `side` and `top`

CONTACTS = {"full": 1.0, "three-quarter": 0.75, "half": 0.5, "quarter": 0.25, "eighth": 0.125}

# For each name of stroke, the most forward spin that the white has as it strikes the ball: 1 is
# natural roll, 0 is no spin, and below 0 is backspin.
_STROKES = {
    "deep screw": -0.9,
    "screw": -0.5,
    "stun-screw": -0.2,
    "stun": 0.2,
    "stun run-through": 0.6,
    "run-through": math.inf,
}

# For each named stroke: the white's spin at contact (1 is natural roll), and a typical `top`.
NAMED_STROKES = {
    "deep screw": (-1.0, -0.9),
    "screw": (-0.6, -0.7),
    "stun-screw": (-0.35, -0.55),
    "stun": (0.0, -0.35),
    "stun run-through": (0.4, -0.1),
    "run-through": (1.0, 0.7),
}
_OTHER_NAMES = {"top": "run-through", "follow": "run-through", "draw": "screw", "back": "screw"}
_AMOUNTS = {"a touch": 0.3, "half a tip": 0.5, "a tip and a half": 1.5, "two tips": 2}
_AMOUNTS |= {"a tip": 1, "one tip": 1}
_MISCUE = 0.013125  # m; the furthest from the centre of a full-size white that the tip can strike


def named_stroke(name: object) -> str | None:
    """One of NAMED_STROKES, if that is what the text names."""
    text = re.sub(r"[\s_-]+", " ", plain_text(name[:40])) if isinstance(name, str) else ""
    text = text.removesuffix(" spin").removesuffix(" back")
    return (_OTHER_NAMES | {known.replace("-", " "): known for known in NAMED_STROKES}).get(text)


def tip_offset(value: object, what: str, ways: tuple[str, str]) -> float:
    """Convert a number, or words such as "1.5 mm", "one tip left" or "screw", to a tip offset.

    The offset is 0 at the white's centre and ±1 where the cue would miscue. `ways` names the
    negative and positive directions.
    """
    if not isinstance(value, str):
        return number(value, what)
    if ways[0] == "low" and (stroke := named_stroke(value)):
        return NAMED_STROKES[stroke][1]
    if plain_text(value[:40]) in ("plain", "plain ball", "centre"):
        return 0.0
    pattern = rf"(-)?(?:({LENGTH_PATTERN})|(\d\.?\d*) tips?|({'|'.join(_AMOUNTS)}))?"
    found = re.fullmatch(
        rf"{pattern} ?(?:of )?({'|'.join(ways)})?(?: side)?", plain_text(value[:60])
    )
    if not found or not any(found.groups()[1:]) or (found[1] and found[5]):
        raise SnookerError(
            f"{what} is {quoted(value)}. Give a number from -1 to 1, or words such as "
            f'"1.5 mm" or "one tip {ways[0]}".'
        )
    minus, length, tips, amount, way = found.groups()
    size = (
        metres(length, what) / _MISCUE if length else TIP * float(tips or _AMOUNTS.get(amount, 1))
    )
    return -size if minus or way == ways[0] else size


def stroke_word(roll: float) -> str:
    """Name the stroke, such as "stun", from the white's spin at contact (1 is natural roll)."""
    return next(word for word, most in _STROKES.items() if roll <= most)


def cut_for(fraction: float) -> float:
    """The cut angle, in degrees, of a contact that covers this fraction of the ball."""
    return math.degrees(math.asin(1 - fraction))


def contact_word(cut: float) -> str:
    """Return the nearest usual name, such as "half-ball", for a cut angle in degrees."""
    if abs(cut) > 68:
        return "very fine"
    nearest = min(CONTACTS, key=lambda word: abs(cut_for(CONTACTS[word]) - abs(cut)))
    return f"{nearest}-ball"


def tips_word(offset: float) -> str:
    """Describe how far off centre the cue strikes, in tip widths, such as "half a tip"."""
    halves = round(2 * abs(offset) / TIP)
    return ("a touch", "half a tip", "one tip", "a tip and a half", "two tips")[halves]


def tip_words(side: float, top: float, centre: str = "plain ball") -> str:
    """Where the tip meets the white, on the striker's clock face."""
    offset = math.hypot(side, top)
    if offset < 0.03:
        return centre
    hour, half = divmod(round(math.degrees(math.atan2(side, top)) / 15) % 24, 2)
    clock = f"half past {hour or 12}" if half else f"{hour or 12} o'clock"
    return f"{tips_word(offset)} at {clock}"
