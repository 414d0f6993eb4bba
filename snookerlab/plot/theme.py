"""Colours: green cloth for the screen, and a pale theme that prints well in black and white."""

from typing import NamedTuple

from matplotlib import colors

from snookerlab.common.checks import one_of
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.model.names import kind_of

INK = "#1d2327"
FAINT = "#6b747b"
CHALK = "#2b7bd6"

BALL_COLOURS = {
    "white": "#fbf8ee",
    "red": "#d1222b",
    "yellow": "#f4cd2a",
    "green": "#0b4f2e",
    "brown": "#7b4a21",
    "blue": "#1f5fd1",
    "pink": "#f79ab8",
    "black": "#15161a",
}
LETTERS = {"yellow": "Y", "green": "G", "brown": "Br", "blue": "Bl", "pink": "P", "black": "K"}
_VIEWS = ("baulk", "black", "tv", "television", "cue")


class Theme(NamedTuple):
    cloth: str
    cushion: str
    rail: str
    pocket: str
    leather: str
    edge: str
    marking: str
    on_cloth: str  # the colour of text on the cloth
    on_rail: str
    path: str  # the colour of the white's path
    light: str  # the colour of the translucent layers that shade a heatmap
    coat: float  # the opacity of each of those layers
    strokes: tuple[str, ...]  # colours for telling several strokes' paths apart
    trails: dict[str, str]  # path colours for the balls whose own colour would not show
    lettered: bool
    from_black: bool = False
    down_the_cue: bool = False

    def trail(self, ball: str) -> str:
        return self.trails.get(kind_of(ball), ball_colour(ball))


_THEMES = {
    "cloth": Theme(
        cloth="#277a4d",
        cushion="#1c6340",
        rail="#4b2c1a",
        pocket="#0c0d0e",
        leather="#a98655",
        edge="#124a2b",
        marking="#a9d2b9",
        on_cloth="#ffffff",
        on_rail="#eadbc4",
        path="#ffffff",
        light="#fff6bf",
        coat=0.27,
        strokes=("#ffffff", "#ffd24d", "#8fdcff", "#ffa3cf", "#c9f27a", "#ffab73"),
        trails={"green": "#8ff0b0", "brown": "#dba266", "blue": "#8dbcff", "red": "#ff6259"},
        lettered=False,
    ),
    "print": Theme(
        cloth="#fbfdfa",
        cushion="#dde6dd",
        rail="#ececec",
        pocket="#54595c",
        leather="#b9bdbf",
        edge="#444444",
        marking="#8a928c",
        on_cloth=INK,
        on_rail=INK,
        path=INK,
        light="#1f6b45",
        coat=0.17,
        strokes=(INK, "#b85f00", "#0b6fb0", "#b0307a", "#4b7d12", "#6b4fbb"),
        trails={"yellow": "#9c7c00", "pink": "#c4527c"},
        lettered=True,
    ),
}


def as_theme(name: str, view: str = "baulk", colour: str | None = None) -> Theme:
    theme = _THEMES[one_of(name, _THEMES, "theme")]
    view = one_of(view, _VIEWS, "view")
    theme = theme._replace(from_black=view not in ("baulk", "cue"), down_the_cue=view == "cue")
    if colour is None:
        return theme
    if not colors.is_color_like(colour):
        raise SnookerError(f'{quoted(colour)} is not a colour. Try "gold" or "#8fdcff".')
    colour = colors.to_hex(colour)
    return theme._replace(path=colour, light=colour, strokes=(colour, *theme.strokes[1:]))


def ball_colour(ball: str) -> str:
    return BALL_COLOURS[kind_of(ball)]


def ball_letter(ball: str) -> str:
    """What is written on a ball: a red's number, or a colour's letters."""
    return LETTERS.get(ball) or ("W" if ball == "white" else ball.removeprefix("red"))
