"""The same pot from several positions, side by side."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from snookerlab.analysis.position.best_shots import best_shots
from snookerlab.analysis.position.pot_stroke import PotStroke
from snookerlab.common.checks import label
from snookerlab.common.display import Shown
from snookerlab.common.errors import SnookerError
from snookerlab.common.text import capital, counted, percent
from snookerlab.common.units import distance_words
from snookerlab.model.position import Position
from snookerlab.rules.frame import Frame
from snookerlab.shots.stroke_words import for_whom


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

    def _sentences(self) -> Sequence[str]:
        ranked = sorted(self.best.items(), key=lambda item: -item[1].pot_and_position)
        said = [
            f"{capital(name)}: {percent(stroke.pot_and_position)}, and the white runs "
            f"{distance_words(stroke.result.distance())} with "
            f"{counted(len(stroke.route), 'cushion')}."
            for name, stroke in ranked
        ]
        top = ranked[0][1]
        goal = f" and then {top._next.words(top.result.position)}" if top._next.balls else ""
        lead = f"{capital(ranked[0][0])} is best for the pot{goal}."
        if len(ranked) < 2 or top.pot_and_position - ranked[1][1].pot_and_position < 0.02:
            lead = f"There is little to choose for the pot{goal}." if len(ranked) > 1 else ""
        return [lead, *said, for_whom(top.player, top.result.position.table)]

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
