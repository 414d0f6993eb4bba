"""The same pot from several positions, side by side."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from snookerlab.analysis.position.best_shots import best_shots
from snookerlab.common.checks import label
from snookerlab.common.display import Shown
from snookerlab.common.errors import SnookerError
from snookerlab.common.text import capital, counted, percent
from snookerlab.common.units import feet_and_mm
from snookerlab.model.position import Position
from snookerlab.players.player import player_words
from snookerlab.rules.frame import Frame
from snookerlab.search.pot_search import PotStroke


@dataclass(frozen=True, eq=False, repr=False)
class RouteComparison(Shown):
    """The best stroke from each of several positions, from `compare_routes`.

    Attributes
    ----------
    best : mapping of str to PotStroke
        By the positions' names, in the order given.

    Examples
    --------
    >>> routes = sl.compare_routes({"high": sl.set_up("half-ball black, high")}, "black")
    >>> routes.best["high"].ball
    'black'
    """

    best: Mapping[str, PotStroke]

    @property
    def words(self) -> str:
        ranked = sorted(self.best.items(), key=lambda item: -item[1].pot_and_position)
        said = [
            f"{capital(name)}: {percent(stroke.pot_and_position)}, and the white runs "
            f"{feet_and_mm(stroke.result.distance())} with {counted(len(stroke.route), 'cushion')}."
            for name, stroke in ranked
        ]
        top = ranked[0][1]
        goal = f" and then {top._next.words}" if top._next.balls else ""
        who, table = player_words(top.player), top.result.position.table.name
        return " ".join(
            [
                f"The chance of the pot{goal}, for {who} on the {table} table.",
                *said,
            ]
        )

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each position, by name.

        Returns
        -------
        DataFrame
            The columns of `Ranking.to_dataframe` for a pot.
        """
        return pd.DataFrame([stroke._row() for stroke in self.best.values()], list(self.best))


def compare_routes(
    positions: Mapping[str, Position | Frame], ball: str, **options: Any
) -> RouteComparison:
    """The best stroke for the same pot from each of several positions, side by side.

    Parameters
    ----------
    positions : mapping of str to Position or Frame
        One to six, each under a name of up to 80 letters.
    ball : str
        The ball to pot, or "red" for any red.
    **options
        Those of `best_shots`, such as `then`, `pocket` and `player`.

    Returns
    -------
    RouteComparison
        With each position's best stroke.

    Raises
    ------
    PotNotOnError
        With the reason, if any of the positions has no pot.

    Examples
    --------
    >>> sides = {side: sl.set_up(f"half-ball black, {side}") for side in ("high", "low")}
    >>> list(sl.compare_routes(sides, "black", pocket="top_right").best)
    ['high', 'low']
    """
    if (
        not isinstance(positions, Mapping)
        or isinstance(positions, Position)
        or not 0 < len(positions) <= 6
    ):
        raise SnookerError('Give one to six named positions, as in {"high": one, "low": other}.')
    names = [label(name, "A position's name") for name in positions]
    return RouteComparison(
        {name: best_shots(positions[name], ball, **options)[0] for name in names}
    )
