"""Helps to draw names in any script: finds fallback fonts, and handles right-to-left text."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.table import Table
from matplotlib.text import Text

_USUAL = "DejaVu Sans"  # it comes with matplotlib


@lru_cache(maxsize=512)
def _letters_in(file: str) -> frozenset[int]:
    return frozenset(font_manager.get_font(file).get_charmap())


@lru_cache(maxsize=1024)
def _family_with(letter: str) -> str:
    if ord(letter) in _letters_in(font_manager.findfont(_USUAL)):
        return _USUAL
    fonts = sorted(font_manager.fontManager.ttflist, key=lambda f: ("Sans" not in f.name, f.name))
    usable = (font for font in fonts if not re.search("Last ?Resort|Emoji", font.name))
    return next((font.name for font in usable if ord(letter) in _letters_in(font.fname)), _USUAL)


def families_for(text: str) -> list[str]:
    """The usual font, and then whichever installed ones have the letters that it lacks."""
    return list(dict.fromkeys([_USUAL, *(_family_with(c) for c in text if not c.isascii())]))


def left_to_right(text: str) -> str:
    """Put direction marks round right-to-left names, so that they do not reorder the line."""
    mark = "\N{LEFT-TO-RIGHT MARK}"
    backwards = "".join({c for c in text if unicodedata.bidirectional(c) in ("R", "AL")})
    if not backwards or mark in text:
        return text
    name = rf"[{backwards}](?:[{backwards} \u064b-\u065f]*[{backwards}])?"
    return re.sub(name, rf"{mark}\g<0>{mark}", text)


def weight_for(text: str, weight: Any) -> Any:
    """`weight`, or "normal" if the text needs a fallback font that has no bold."""
    heavy = {font.name for font in font_manager.fontManager.ttflist if font.weight in (700, "bold")}
    return weight if text.isascii() or heavy.issuperset(families_for(text)) else "normal"


def settle_text(within: Artist) -> None:
    tables: Any = within.findobj(Table)
    cells = [cell.get_text() for table in tables for cell in table.get_celld().values()]
    for text in [*within.findobj(Text), *cells]:
        if not (words := text.get_text()).isascii():
            text.set_text(left_to_right(words))
            if len(families := families_for(words)) > 1:
                text.set(fontfamily=families, fontweight=weight_for(words, text.get_fontweight()))
