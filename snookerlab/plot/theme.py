"""Colours: green cloth for the screen, and a pale theme that prints well in black and white."""

from typing import NamedTuple

from snookerlab.common.checks import one_of
from snookerlab.model.names import kind_of

INK = "#1d2327"
FAINT = "#6b747b"
CHANCE_COLOURS = "magma"  # perceptually uniform, and nowhere the colour of the cloth

BALL_COLOURS = {
    "white": "#fbf8ee",
    "red": "#cc2229",
    "yellow": "#f4cd2a",
    "green": "#0a5c36",
    "brown": "#7b4a21",
    "blue": "#1f5fd1",
    "pink": "#f79ab8",
    "black": "#15161a",
}
LETTERS = {"yellow": "Y", "green": "G", "brown": "Br", "blue": "Bl", "pink": "P", "black": "K"}


class Theme(NamedTuple):
    cloth: str
    cushion: str
    rail: str
    pocket: str
    edge: str
    marking: str
    on_cloth: str  # for text, and for the white's path
    on_rail: str
    strokes: tuple[str, ...]  # for telling several strokes apart
    lettered: bool


_THEMES = {
    "cloth": Theme(
        cloth="#2a8552",
        cushion="#1d6b40",
        rail="#4f2e1b",
        pocket="#101112",
        edge="#124a2b",
        marking="#b9dcc6",
        on_cloth="#ffffff",
        on_rail="#eadbc4",
        strokes=("#ffffff", "#ffc93c", "#8fdcff", "#ff9ecb", "#c9f27a"),
        lettered=False,
    ),
    "print": Theme(
        cloth="#f7faf6",
        cushion="#dde6dd",
        rail="#ececec",
        pocket="#6f7477",
        edge="#444444",
        marking="#8a928c",
        on_cloth=INK,
        on_rail=INK,
        strokes=(INK, "#c76a00", "#0b6fb0", "#b0307a", "#4b7d12"),
        lettered=True,
    ),
}


def as_theme(name: str) -> Theme:
    return _THEMES[one_of(name, _THEMES, "theme")]


def ball_colour(ball: str) -> str:
    return BALL_COLOURS[kind_of(ball)]


def ball_letter(ball: str) -> str:
    """What is written on a ball: a red's number, or a colour's letters."""
    return LETTERS.get(ball) or ("W" if ball == "white" else ball.removeprefix("red"))
