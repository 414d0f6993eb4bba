"""Which function draws which kind of result."""

from collections.abc import Callable
from functools import singledispatch
from typing import Any, NamedTuple, TypeVar

from snookerlab.common.display import Shown

Drawer = TypeVar("Drawer", bound=Callable[..., Any])
Inches = tuple[float, float]


class Drawing(NamedTuple):
    draw: Callable[..., Any]
    size: Inches | Callable[[Any], Inches]

    def size_for(self, result: Shown) -> Inches:
        return self.size(result) if callable(self.size) else self.size


@singledispatch
def picture_for(result: Shown) -> Drawing:
    raise NotImplementedError(f"A {type(result).__name__} has no picture.")


@singledispatch
def page_for(result: Shown) -> Drawing | None:
    """None for a result whose page is its one picture."""
    return None


def _registrar(dispatcher: Any, kind: type, size: Any) -> Callable[[Drawer], Drawer]:
    def register(draw: Drawer) -> Drawer:
        dispatcher.register(kind, lambda _: Drawing(draw, size))
        return draw

    return register


def picture(kind: type, size: Any) -> Callable[[Drawer], Drawer]:
    """Marks `draw(result, ax, theme)` as a result's main picture."""
    return _registrar(picture_for, kind, size)


def page(kind: type, size: Any) -> Callable[[Drawer], Drawer]:
    """Marks `draw(result, figure, theme)` as its whole page, where that has several pictures."""
    return _registrar(page_for, kind, size)
