"""Lengths as people type and read them."""

import re
from fractions import Fraction

from snookerlab.common.checks import number, one_of
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.text import plain_text

Length = float | str

INCH = 0.0254
_SPELLINGS = {
    0.001: "mm millimetre millimetres millimeter millimeters",
    0.01: "cm centimetre centimetres centimeter centimeters",
    1.0: "m metre metres meter meters",
    INCH: 'in ins inch inches " ”',
    12 * INCH: "ft foot feet ' ’",
}
UNITS = {word: size for size, words in _SPELLINGS.items() for word in words.split()}

_AMOUNT = r"(?:\d+\s+)?\d+/[1-9]\d*|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_UNIT = "|".join(sorted(UNITS, key=len, reverse=True)) + r"|balls?(?:[ -]widths?)?"
_TERM = re.compile(rf"({_AMOUNT})\s*({_UNIT})(?![a-z])\s*")
LENGTH_PATTERN = rf"(?:(?:{_AMOUNT})\s*(?:{_UNIT})(?![a-z])\s*)+"
_COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {"a": 1, "an": 1} | {word: n for n, word in enumerate(_COUNTING, 1)}
_NUMBER_WORD = re.compile(rf"\b(half )?({'|'.join(_NUMBERS)})(?= (?:balls?|inch(?:es)?|f[eo]+t)\b)")
_ANGLE = re.compile(r"([-+]?\d{1,3}(?:\.\d{1,9})?) ?(?:°|deg(?:rees?)?)")
_LONGEST_TEXT = 60
_system = "feet"


def in_figures(text: str) -> str:
    """Lower-case text, with "two feet" as "2 feet" and "half a ball" as "0.5 ball"."""
    return _NUMBER_WORD.sub(lambda said: f"{_NUMBERS[said[2]] / (2 if said[1] else 1):g}", text)


def metres(value: object, what: str, *, ball: float | None = None) -> float:
    """A length: a number of metres, or text such as "18 in", "450 mm" or "5 ft 10 in".

    With the diameter of a `ball`, "3 balls" is a length too.
    """
    if not isinstance(value, str):
        return number(value, what)
    text = re.sub(r"(?<=\d)-(?=\d+/)", " ", in_figures(plain_text(value)))  # as in 4-1/8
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
        'Give metres as a number, or text such as "3 1/8 in", "450 mm" or "2 ft".'
    )


def _scaled(amount: str, size: float) -> float:
    total = 0.0
    for part in amount.split():
        top, _, bottom = part.partition("/")
        total += float(top) / float(bottom or 1)
    # Rounding makes "540 mm" the very same float as 0.54.
    return total if size == 1 else round(total * size, 12)


def mm(length: float) -> str:
    """A length in millimetres, for messages."""
    return f"{round(length * 1000, 2):g} mm"


def degrees(value: object, what: str, low: float, high: float) -> float:
    """An angle: a number of degrees, or text such as "15°"."""
    if isinstance(value, str) and (match := _ANGLE.fullmatch(plain_text(value))):
        value = float(match[1])
    return number(value, f"{what}, in degrees,", low, high)


def inches_and_mm(length: float) -> str:
    """A small length as a fitter reads it, to a 32nd of an inch: "3 3/16 in (81.3 mm)"."""
    whole, part = divmod(Fraction(round(32 * length / INCH), 32), 1)
    inches = " ".join(str(each) for each in (whole, part) if each) or "0"
    return f"{inches} in ({1000 * length:.1f} mm)"


def set_units(system: str = "feet") -> None:
    """Choose how distances are given in sentences, pictures and sheets from now on.

    Figures and DataFrames stay in metres, and margins of a few millimetres stay in millimetres.

    Parameters
    ----------
    system : {"feet", "metric", "both"}, default "feet"
        As "18 in", "46 cm" or "18 in (46 cm)".

    Examples
    --------
    >>> sl.set_units("metric")
    >>> "cm" in sl.simulate(sl.Position({"white": "brown spot"}), sl.Shot(90, 0.5)).words
    True
    >>> sl.set_units("feet")
    """
    global _system
    _system = one_of(system, ("feet", "metric", "both"), "units")


def in_metric() -> bool:
    return _system == "metric"


def distance_words(length: float) -> str:
    """Format metres as feet and inches, as metric, or as both, as `set_units` chose."""
    metric = f"{length:.2f} m" if length >= 0.995 else f"{100 * length:.{length < 0.03:d}f} cm"
    inches = round(length / INCH)
    feet, rest = divmod(inches, 12)
    said = f"{inches} in" if inches < 36 else f"{feet} ft" + (f" {rest} in" if rest else "")
    said = said if length >= INCH or not length else f"{length / INCH:.1f} in"
    return {"feet": said, "metric": metric, "both": f"{said} ({metric})"}[_system]
