"""What the searches give back: strokes on offer, best first."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, TypeVar, overload

import pandas as pd

from snookerlab.common.display import Shown
from snookerlab.common.geometry import Point
from snookerlab.model.shot import Shot
from snookerlab.physics.result import Result
from snookerlab.players.player import Player
from snookerlab.search.pricing import PricedStroke
from snookerlab.shots.routes import cushions_taken
from snookerlab.shots.stroke_words import for_whom

MOST_OFFERED = 10


@dataclass(frozen=True, eq=False, repr=False)
class Offer(Shown):
    """The base class of a recommended stroke, with its chances as a user sees them."""

    _stroke: PricedStroke

    @property
    def result(self) -> Result:
        """What the stroke does when played without error."""
        return self._stroke.result

    @property
    def player(self) -> Player:
        """The player for whom the chances were worked out."""
        return self._stroke.attempts.players[0]

    @property
    def ball(self) -> str:
        """The ball to be potted; or else the one that is struck, or played away from."""
        return self._stroke.ball

    @property
    def leaves(self) -> float:
        """The opponent's chance of their best pot, on average; for a pot, after a miss."""
        return self._stroke.leaves

    @property
    def shot(self) -> Shot:
        """The stroke to play."""
        return self._stroke.shot

    @property
    def white(self) -> Point:
        """Where it is played from, as (x, y) in metres, which matters with the white in hand."""
        return self.result.position["white"]

    @property
    def route(self) -> tuple[str, ...]:
        """The cushions that the white takes after contact."""
        return cushions_taken(self.result)

    @abstractmethod
    def _figures(self) -> dict[str, Any]:
        """The DataFrame columns that are particular to this kind of stroke."""

    def _row(self) -> dict[str, Any]:
        route = {"cushions": len(self.route), "route": ", ".join(self.route)}
        travel = {"white_runs": self.result.distance()}
        return self._figures() | route | travel | asdict(self.shot) | {"words": self.words}

    def to_dataframe(self) -> pd.DataFrame:
        """The stroke as one row.

        Returns
        -------
        DataFrame
            The columns of `Ranking.to_dataframe`.
        """
        return pd.DataFrame([self._row()])


Item = TypeVar("Item")
Kind = TypeVar("Kind", bound=Offer)


@dataclass(frozen=True, eq=False, repr=False)
class BestFirst(Shown, Sequence[Item]):
    """A result that is also a sequence, with its best item first."""

    _items: tuple[Item, ...]

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Item, ...]: ...
    def __getitem__(self, index: int | slice) -> Item | tuple[Item, ...]:
        return self._items[index]

    def __len__(self) -> int:
        return len(self._items)


@dataclass(frozen=True, eq=False, repr=False)
class Ranking(BestFirst[Kind]):
    """Strokes on offer, best first, to index, slice or loop over.

    `best_shots` fills it with PotStroke, `best_safeties` and `break_offs` with Safety, and
    `escapes` with Escape.

    Examples
    --------
    >>> strokes = sl.best_shots(sl.set_up("half-ball black, high"), pocket="top_right", count=2)
    >>> strokes[0].ball, len(strokes) <= 2
    ('black', True)
    """

    def _sentences(self) -> Sequence[str]:
        best = self[0]
        return *best._sentences(), for_whom(best.player, best.result.position.table)

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each stroke, by rank from 1.

        Returns
        -------
        DataFrame
            The ball and the figures of that kind of stroke; then cushions, route, white_runs in
            metres, the shot's fields, and words.
        """
        index = pd.RangeIndex(1, len(self) + 1, name="rank")
        return pd.DataFrame([offer._row() for offer in self], index)
