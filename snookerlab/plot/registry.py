"""Which function draws which kind of result."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

Drawer = TypeVar("Drawer", bound=Callable[..., Any])
Inches = tuple[float, float]


class Entry(NamedTuple):
    draw: Callable[..., Any]
    size: Inches


PICTURES: dict[type, Entry] = {}
PAGES: dict[type, Entry] = {}


def _registrar(registry: dict[type, Entry], kind: type, size: Inches) -> Callable[[Drawer], Drawer]:
    def register(draw: Drawer) -> Drawer:
        registry[kind] = Entry(draw, size)
        return draw

    return register


def picture(kind: type, size: Inches) -> Callable[[Drawer], Drawer]:
    """Marks `draw(result, ax, theme)` as a result's main picture."""
    return _registrar(PICTURES, kind, size)


def page(kind: type, size: Inches) -> Callable[[Drawer], Drawer]:
    """Marks `draw(result, figure, theme)` as its whole page, where that has several pictures."""
    return _registrar(PAGES, kind, size)
