"""Numbers and lengths as people type and read them."""

import math
import re
import unicodedata
from numbers import Integral, Real
from typing import Any

from snookerlab.model.errors import SnookerError, quoted

Length = float | str
Point = tuple[float, float]

INCH = 0.0254
_SPELLINGS = {
    0.001: "mm millimetre millimetres millimeter millimeters",
    0.01: "cm centimetre centimetres centimeter centimeters",
    1.0: "m metre metres meter meters",
    INCH: 'in inch inches " ”',
    12 * INCH: "ft foot feet ' ’",
}
UNITS = {word: size for size, words in _SPELLINGS.items() for word in words.split()}

_AMOUNT = r"(?:\d+\s+)?\d+/[1-9]\d*|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_UNIT = "|".join(sorted(UNITS, key=len, reverse=True)) + r"|balls?(?:[ -]widths?)?"
_TERM = re.compile(rf"({_AMOUNT})\s*({_UNIT})(?![a-z])\s*")
LENGTH_PATTERN = rf"(?:(?:{_AMOUNT})\s*(?:{_UNIT})(?![a-z])\s*)+"
_LONGEST_TEXT = 60
_LONGEST_LABEL = 80
_LABEL = re.compile(rf"[^\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]{{1,{_LONGEST_LABEL}}}")


def number(
    value: object,
    what: str,
    low: float = -math.inf,
    high: float = math.inf,
    *,
    above: bool = False,
) -> float:
    """`value` as a finite float from `low` (or, with `above`, over it) to `high`."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise SnookerError(f"{what} must be a number, not {quoted(value)}.")
    try:
        amount = float(value)
    except OverflowError:
        amount = math.inf
    if not math.isfinite(amount):
        raise SnookerError(f"{what} is {amount}; give a finite number (not NaN or infinity).")
    if amount < low or amount > high or (above and amount == low):
        floor = f"above {low:g}" if above else f"at least {low:g}"
        ceiling = f" and at most {high:g}" if math.isfinite(high) else ""
        raise SnookerError(f"{what} is {amount:g}; it must be {floor}{ceiling}.")
    return amount


def whole_number(value: object, what: str, low: int, high: float = math.inf) -> int:
    """`value` as an int from `low` to `high`."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise SnookerError(f"{what} must be a whole number, not {quoted(value)}.")
    number(value, what, low, high)
    return int(value)


def label(value: object, what: str) -> str:
    """A name that a user chose, short enough to print on a picture."""
    if not isinstance(value, str) or not _LABEL.fullmatch(value):
        raise SnookerError(
            f"{what} is one line of 1 to {_LONGEST_LABEL} letters, not {quoted(value)}."
        )
    return value


def plain_text(text: str) -> str:
    """Lower case, with typographic spaces, signs and fractions (3½) made ordinary."""
    text = unicodedata.normalize("NFKC", re.sub("([¼-¾⅛-⅞])", r" \1", text))
    return text.replace("⁄", "/").replace("−", "-").lower().strip()


def metres(value: object, what: str, *, ball: float | None = None) -> float:
    """A length: a number of metres, or text such as "18 in", "450 mm" or "5 ft 10 in".

    With the diameter of a `ball`, "3 balls" is a length too.
    """
    if not isinstance(value, str):
        return number(value, what)
    text = plain_text(value)
    sign = -1.0 if text.startswith("-") else 1.0
    text = text.removeprefix("-").removeprefix("+")
    if len(text) <= _LONGEST_TEXT:
        if re.fullmatch(_AMOUNT, text):
            text += " m"
        if re.fullmatch(LENGTH_PATTERN, text):
            terms = [(amount, UNITS.get(unit, ball)) for amount, unit in _TERM.findall(text)]
            if all(size for _, size in terms):
                total = sum(_scaled(amount, size) for amount, size in terms if size)
                return number(sign * total, what)
    raise SnookerError(
        f"{what} is {quoted(value)}, which is not a length. "
        'Give metres as a number, or text such as "18 in", "450 mm" or "2 ft".'
    )


def _scaled(amount: str, size: float) -> float:
    total = 0.0
    for part in amount.split():
        top, _, bottom = part.partition("/")
        total += float(top) / float(bottom or 1)
    # Rounding makes "540 mm" the very same float as 0.54.
    return total if size == 1 else round(total * size, 12)


def turned(angle: Any, near: Any = 0.0) -> Any:
    """`angle` in degrees, give or take whole turns, as close to `near` as it can be."""
    return near + (angle - near + 180) % 360 - 180


def mm(length: float) -> str:
    """A length in millimetres, for messages."""
    return f"{round(length * 1000, 2):g} mm"


def feet_and_mm(length: float) -> str:
    """A distance as players say it, with the metric figure beside it."""
    inches = round(length / INCH)
    feet, rest = divmod(inches, 12)
    said = f"{inches} in" if inches < 36 else f"{feet} ft" + (f" {rest} in" if rest else "")
    return f"{said} ({length * 1000:.0f} mm)"
