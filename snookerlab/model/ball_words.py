"""A ball as a player would point it out: "the red by the pink"."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from snookerlab.common.geometry import Floats, distance
from snookerlab.model.names import COLOURS, REDS, kind_of, the_pocket
from snookerlab.model.position import Position

# Distances in ball widths: the most that counts as "over" a pocket, the most that counts as "by" a
# colour, and the least difference between two reds that the eye can see.
_OVER, _BY, _CLEARLY = 4, 7, 0.4
_ORDINALS = "first second third fourth fifth sixth seventh eighth".split()  # noqa: SIM905
_ENDS, _SIDES = ("the baulk end", "the black end"), ("the green side", "the yellow side")


def ball_words(position: Position, ball: str, *, article: str = "the ") -> str:
    """Name a ball as a player would. Each red gets different words, unless it is in a pack."""
    reds = [red for red in position if red in REDS]
    if ball not in REDS or len(reds) < 2:
        return article + kind_of(ball)
    width, me = 2 * position.table.ball_radius, reds.index(ball)
    places = np.array([position[red] for red in reds])
    packed = (distance(places[me], places) < 1.5 * width).sum() > 2
    for words, measure, limit in _ways(position, places, packed):
        rest = np.delete(measure, me).min()
        if measure[me] < limit * width and rest - measure[me] > _CLEARLY * width:
            return article + words
    if packed:
        return "a red in the pack"
    return article + _counted_words(position, places, me)


def _counted_words(position: Position, places: Floats, me: int) -> str:
    """Name a red by counting along or across the table, whichever separates the reds better.

    The ends and sides are named after colours, since left and right depend on the view.
    """
    middle, clearly = position.table.width / 2, _CLEARLY * 2 * position.table.ball_radius
    on_my_side = (places[:, 0] < middle) == (places[me, 0] < middle)
    side = _SIDES[int(places[me, 0] >= middle)]
    counts = [
        (places[:, 1] - places[me, 1], _ENDS, ""),
        (places[:, 0] - places[me, 0], _SIDES, ""),
        (places[on_my_side, 1] - places[me, 1], _ENDS, f" on {side}"),
    ]

    def lead(offsets: Floats) -> float:
        return min(np.sort(abs(offsets))[1:].min(initial=np.inf), clearly)

    offsets, (near, far), where = max(counts, key=lambda count: lead(count[0]))
    before, start = min(((offsets < 0).sum(), near), ((offsets > 0).sum(), far))
    return f"{_ORDINALS[before]} red from {start}{where}"


def _ways(position: Position, places: Floats, packed: bool) -> Iterator[tuple[str, Floats, float]]:
    """Yield ways to name a red, best first, as (words, each red's distance, limit in ball widths).

    The distance is to the landmark in the words, such as a pocket. The words describe the red
    nearest to it, if that is within the limit.
    """
    table, (x, y) = position.table, places.T
    pockets = {the_pocket(p.name): distance(places, p.origin) for p in table.pockets}
    balls = {f"the {b}": distance(places, position[b]) for b in position if b in COLOURS}
    cushions = {"left": x, "right": table.width - x, "top": table.length - y, "baulk": y}
    yield from ((f"red over {name}", away, _OVER) for name, away in pockets.items())
    yield from ((f"red on the {name} cushion", away, 1) for name, away in cushions.items())
    if packed:
        yield from ((f"end red on the {s}", cushions[s], np.inf) for s in ("left", "right"))
    for limit in (_BY / 2, _BY):
        yield from ((f"red by {name}", away, limit) for name, away in balls.items())
    yield f"red nearest {_SIDES[0]}", cushions["left"], np.inf
    yield f"red nearest {_SIDES[1]}", cushions["right"], np.inf
    yield "red nearest baulk", y, np.inf
    yield "red nearest the top cushion", cushions["top"], np.inf
    for limit in (2 * _BY, 3 * _BY):
        for name, away in (pockets | balls).items():
            yield f"red nearest {name}", away, limit
