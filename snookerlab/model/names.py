"""The names of balls, pockets and cushions, and the other things that players call them."""

import re

from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.text import suggestion

COLOURS = ("yellow", "green", "brown", "blue", "pink", "black")
REDS = tuple(f"red{n}" for n in range(1, 16))
BALLS = ("white", *REDS, *COLOURS)
POCKETS = ("top_left", "top_right", "middle_left", "middle_right", "baulk_left", "baulk_right")
CUSHIONS = ("top", "baulk", "left_top", "right_top", "left_baulk", "right_baulk")

_SINUCA_BALLS = {
    word: ball
    for ball, words in {
        "white": "branca branco",
        "red": "vermelha vermelho vermelhas vermelhos encarnada",
        "yellow": "amarela amarelo amarelas",
        "green": "verde verdes",
        "brown": "marrom marrons castanha castanho castanhas",
        "blue": "azul azuis",
        "pink": "rosa rosas",
        "black": "preta preto pretas pretos",
    }.items()
    for word in words.split()
}
_POCKET_ROWS = {
    "top": "top",
    "black": "top",
    "middle": "middle",
    "centre": "middle",
    "center": "middle",
    "baulk": "baulk",
    "bottom": "baulk",
}
_POCKET_SIDES = {"left": "left", "green": "left", "right": "right", "yellow": "right"}
_POCKET_FILLER = {"the", "pocket", "corner", "side", "hand", "bag"}


def _words(name: object) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", name[:100].lower()) if isinstance(name, str) else []


def english_ball(word: str) -> str:
    """Translate a Portuguese ball name, as used in Sinuca, to English. Other words pass through."""
    return _SINUCA_BALLS.get(word, word)


def ball_name(name: object) -> str:
    """The library's name for a ball. A red with no number stays "red"."""
    if isinstance(name, str) and name in BALLS:
        return str(name)
    words = [word for word in _words(name) if word not in ("the", "ball", "a", "bola")]
    text = "".join(english_ball(word).lstrip("0") or "0" for word in words)
    if text in ("cue", "cueball"):
        return "white"
    if text in BALLS or text == "red":
        return text
    raise SnookerError(
        f"Unknown ball {quoted(name)}.{suggestion(name, BALLS)} "
        f"The balls are white, red1 to red15, {', '.join(COLOURS)}."
    )


def pocket_name(name: object) -> str:
    """The library's name for a pocket, from "top_right", "green pocket", "yellow-side middle"..."""
    words = set(_words(name)) - _POCKET_FILLER
    rows = {_POCKET_ROWS[word] for word in words if word in _POCKET_ROWS}
    sides = {_POCKET_SIDES[word] for word in words if word in _POCKET_SIDES}
    if words in ({"yellow"}, {"green"}):
        rows = {"baulk"}
    if len(rows) == len(sides) == 1 and words <= {*_POCKET_ROWS, *_POCKET_SIDES}:
        return f"{rows.pop()}_{sides.pop()}"
    if len(rows) == 1 and words <= set(_POCKET_ROWS):
        row = rows.pop()
        raise SnookerError(
            f"There are two {row} pockets. Say which, as seen from baulk: "
            f'"{row} left" or "{row} right".'
        )
    raise SnookerError(
        f"Unknown pocket {quoted(name)}.{suggestion(name, POCKETS)} "
        f"The pockets, as seen from baulk, are {', '.join(POCKETS)}."
    )


def kind_of(ball: str) -> str:
    """The colour of a ball: "red" for any red."""
    return "red" if ball.startswith("red") else ball


def the_ball(ball: str) -> str:
    """A ball in a sentence: "the pink", but "red3"."""
    return ball if ball in REDS else f"the {ball}"


def the_pocket(pocket: str) -> str:
    """Return a pocket's name as a sentence would give it, such as "the green pocket"."""
    row, side = pocket.split("_")
    if row == "baulk":
        return "the green pocket" if side == "left" else "the yellow pocket"
    return f"the {side} middle" if row == "middle" else f"the top {side} pocket"
