"""Reading a player's description of a pot, and placing the white for it."""

import math
import re

import numpy as np
from numpy.typing import ArrayLike

from snookerlab.common.checks import number
from snookerlab.common.errors import SnookerError, errors_named_after, quoted
from snookerlab.common.geometry import Floats, heading
from snookerlab.common.text import plain_text
from snookerlab.common.units import LENGTH_PATTERN, in_figures, metres, mm
from snookerlab.model.names import COLOURS, english_ball, pocket_name, the_ball
from snookerlab.model.position import Position, as_position
from snookerlab.model.table import Table
from snookerlab.model.vocabulary import CONTACTS, cut_for
from snookerlab.shots.pot import Pot

USUAL_DISTANCE = 0.45
_LONGEST = 300
_EXAMPLE = '"three-quarter-ball black, high, white 18 inches away"'

_USUAL_POCKETS = {
    "yellow": "baulk_right",
    "green": "baulk_left",
    "brown": "baulk_right",
    "blue": "middle_right",
}
_CONTACTS = {
    r"(?:dead )?straight|full": "full",
    r"three quarters?|3/4": "three-quarter",
    r"half|1/2": "half",
    r"(?:one )?quarter|1/4": "quarter",
    r"(?:one )?eighth|1/8|fine": "eighth",
}
_ROUGH_CUTS = {"nearly straight": 5.0, "thick": 10.0, "thin": 55.0, "very thin": 68.0}  # degrees
# Words for which side of the straight-pot line the white is on, as (axis, sign); x is axis 0.
_SIDES = {
    r"high|baulk side": (1, -1),
    r"low|(?:top|top cushion) side": (1, 1),
    r"left(?: side)?": (0, -1),
    r"right(?: side)?": (0, 1),
}
_POCKET_WORD = (
    "(?:top|black|middle|centre|center|baulk|bottom|left|right|green|yellow"
    "|hand|side|corner|pocket)"
)
_FILLER = "a|an|the|white|cue|ball|away|from|on|off|its|it|spot|with|and|cut|pot|is|of"


class _Description:
    """A description being parsed. Each phrase is removed once read, leaving any unknown words."""

    def __init__(self, text: str) -> None:
        self.rest = re.sub(r"(?<=[a-z\d])[-_–‑](?=[a-z])", " ", plain_text(text))
        self.rest = re.sub(r"[a-z]+", lambda word: english_ball(word[0]), self.rest)

    def take(self, pattern: str) -> re.Match[str] | None:
        match = re.search(rf"(?<![\w./-])(?:{pattern})(?![\w/])", self.rest)
        if match:
            self.rest = f"{self.rest[: match.start()]},{self.rest[match.end() :]}"
        return match

    def unread(self) -> list[str]:
        words = re.findall(r"[^\s,.;:]+", self.rest)
        return [word for word in words if not re.fullmatch(_FILLER, word)]


def white_for(pot: Pot, cut: ArrayLike, distance: ArrayLike) -> Floats:
    """Where the white lies for each cut angle, with its centre `distance` from the ball's."""
    reach, radians = 2 * pot.table.ball_radius, np.radians(cut)
    run = np.sqrt(np.square(distance) - (reach * np.sin(radians)) ** 2) - reach * np.cos(radians)
    return pot.ghost - run[..., None] * heading(pot.lines.centre - np.asarray(cut))


def described_pot(
    description: str, pocket: str | None, among: Position | None, table: Table | str | None
) -> Pot:
    if not isinstance(description, str) or len(description) > _LONGEST:
        raise SnookerError(f"Describe the pot in up to {_LONGEST} letters, as in {_EXAMPLE}.")
    position = Position({} if among is None else as_position(among), table)
    text = _Description(description)
    named = text.take(rf"(?:in ?to|to|in|for) (?:the )?({_POCKET_WORD}(?: {_POCKET_WORD})*)")
    if named and pocket and pocket_name(named[1]) != pocket_name(pocket):
        raise SnookerError(f"Two pockets are named, {named[1]!r} and {pocket!r}. Keep one.")
    # "The right side of the blue" means the baulk side, from which the white runs on to the reds.
    blue = text.take(
        r"(right|wrong|correct) side(?= (?:of )?(?:the )?blue)|(?<=blue, )(right|wrong) side"
    )
    thin = text.take(r"(?:very )?thin(?: cut)?|thick|nearly straight")
    cut = _take_cut(text)
    if cut is None and (thin or blue):
        cut = _ROUGH_CUTS[thin[0].removesuffix(" cut")] if thin else cut_for(CONTACTS["half"])
    # Convert number words only now: earlier, the cut "half a ball" would have become a length.
    text.rest = in_figures(text.rest)
    from_baulk = text.take(r"baulk line")
    length = text.take(LENGTH_PATTERN.removesuffix(r"\s*)+") + r"(?:\s+(?=\d))?)+")
    long = text.take("long")
    side = next((way for pattern, way in _SIDES.items() if text.take(pattern)), None)
    if blue:
        side = (1, 1 if "wrong" in blue[0] else -1)
    side = side or (thin and (1, -1))
    ball = text.take(rf"red ?\d+|red|{'|'.join(COLOURS)}")
    if text.unread() or ball is None or cut is None or (from_baulk and length):
        fault = "It has two distances" if from_baulk and length else "It needs a ball and a contact"
        fault = f"{quoted(' '.join(text.unread()))} is not understood" if text.unread() else fault
        raise SnookerError(
            f"Cannot set up {quoted(description)}. {fault}. Write it like {_EXAMPLE}."
        )

    if ball[0] in COLOURS and ball[0] not in position:
        position = position.with_balls(white=None, **{ball[0]: "spot"})
    elif not any(name.startswith("red") for name in position) and ball[0] not in COLOURS:
        raise SnookerError(
            'A red has no spot. Say where it is: among=sl.Position({"red1": "pink spot"}).'
        )
    usual = "top_right" if long or from_baulk else _USUAL_POCKETS.get(ball[0], "top_right")
    pot = Pot.named(position, ball[0], pocket or (named[1] if named else usual))
    cut *= _cut_sign(pot, side) if cut else 0
    if from_baulk or (long and not length):
        white = _on_the_baulk_line(pot, cut)
    else:
        white = white_for(pot, cut, _distance(length[0] if length else USUAL_DISTANCE, pot.table))
    with errors_named_after(f"Cannot set up {quoted(description)}"):
        return Pot(position.with_balls(white=np.round(white, 7)), pot.ball, pot.pocket)


def _take_cut(text: _Description) -> float | None:
    if degrees := text.take(r"(\d+\.?\d*) ?(?:°|deg|degrees?)"):
        return number(float(degrees[1]), "The cut in degrees", 0, 89)
    for pattern, contact in _CONTACTS.items():
        # A fraction is a contact ("1/2 ball") unless a unit of length follows it ("1 1/2 ft").
        no_unit = r"(?= +(?!in\b|inch|ft|f[eo]|[mc]?m\b|metre))|(?=,|$)"
        if text.take(rf"(?:{pattern})(?:(?: of)?(?: a)? ball|{no_unit})"):
            return cut_for(CONTACTS[contact])
    return None


def _distance(length: str | float, table: Table) -> float:
    distance = metres(length, "The distance", ball=2 * table.ball_radius)
    if distance <= 2 * table.ball_radius:
        raise SnookerError(
            f"The distance is between the centres; make it over {mm(2 * table.ball_radius)}."
        )
    return distance


def _cut_sign(pot: Pot, side: tuple[int, int] | None) -> float:
    apart = white_for(pot, 30, 1.0) - white_for(pot, -30, 1.0)
    if side is None or abs(apart[side[0]]) < 0.1:
        choice = "high (the baulk side) or low" if abs(apart[1]) >= 0.1 else "left or right"
        raise SnookerError(
            f"A cut on {the_ball(pot.ball)} has two sides. Say which the white is on: {choice}."
        )
    return math.copysign(1, apart[side[0]] * side[1])


def _on_the_baulk_line(pot: Pot, cut: float) -> Floats:
    towards = heading(pot.lines.centre - cut)
    rise = pot.ghost[1] - pot.table.baulk_line
    if rise * towards[1] <= 1e-9:
        raise SnookerError(f"That line to {the_ball(pot.ball)} does not come from the baulk line.")
    white: Floats = pot.ghost - towards * rise / towards[1]
    if not pot.table.ball_radius <= white[0] <= pot.table.width - pot.table.ball_radius:
        raise SnookerError(
            f"That line to {the_ball(pot.ball)} meets a side cushion before the baulk line. "
            'Try the other side, or give a distance such as "5 ft away".'
        )
    return white


def side_word(pot: Pot, cut: float) -> str:
    """The white's side of the straight-pot line for this cut: "high", "low", "left" or "right"."""
    angle = math.copysign(30, cut)
    x, y = white_for(pot, angle, 1.0) - white_for(pot, -angle, 1.0)
    if abs(y) < 0.1:
        return "right" if x > 0 else "left"
    return "low" if y > 0 else "high"
