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
    """`best` holds the best stroke from each of several named positions."""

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
        return pd.DataFrame([stroke._row() for stroke in self.best.values()], list(self.best))


def compare_routes(
    positions: Mapping[str, Position | Frame], ball: str, **options: Any
) -> RouteComparison:
    """The best stroke from each of up to six positions. The options are those of `best_shots`."""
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
