"""Tables compared: which shots change with the pockets, and what that does to a frame."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import pandas as pd

from snookerlab.analysis.equipment.acceptance import window_curves
from snookerlab.analysis.equipment.difference_map import DifferenceMap, difference_map
from snookerlab.analysis.heatmap import USUAL_CELL
from snookerlab.common.checks import number, one_of, whole_number
from snookerlab.common.display import Shown
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.progress import progress
from snookerlab.common.text import listed, percent
from snookerlab.common.units import Length, mm
from snookerlab.common.workers import AnyExecutor
from snookerlab.model.names import the_pocket
from snookerlab.model.table import Table, as_table
from snookerlab.play.frames_on_tables import (
    AMATEUR_SECONDS,
    MEASURES,
    TOUR_SECONDS,
    changes_in_words,
    frames_on,
    set_side_by_side,
)
from snookerlab.play.self_play import MOST_RUNS
from snookerlab.players.player import Player, as_player, player_words
from snookerlab.shots.standard_shots import standard_chances

MOST_TABLES = 50


@dataclass(frozen=True, eq=False, repr=False)
class TableComparison(Shown):
    """Several tables' pockets, standard shots and frames, from `compare_tables`.

    `to_dataframe` has the standard shots, `windows` the widths that the pockets accept, and
    `in_play` the breaks and minutes.

    Attributes
    ----------
    tables : tuple of Table
        In the order given. Those that share a name are told apart by their pockets, as in
        "match with 88 mm corners", or else numbered, as in "match (2)".
    player : Player
        Whose chances these are.
    seconds : (float, float)
        The time taken for a stroke within a break, and for any other.

    Examples
    --------
    >>> list(sl.compare_tables(["match"]).windows)
    ['table', 'pocket', 'pace', 'angle', 'width']
    """

    tables: tuple[Table, ...]
    player: Player
    seconds: tuple[float, float]
    _shots: pd.DataFrame
    _windows: pd.DataFrame
    _frames: pd.DataFrame

    @property
    def windows(self) -> pd.DataFrame:
        """The accepted width in metres, by table, pocket, pace and angle in degrees.

        The pocket is "corner", "middle", or the name of one that is cut on its own.
        """
        return self._windows.copy()

    @property
    def frames(self) -> pd.DataFrame:
        """Each frame's table, seed, mean break, highest break, strokes and minutes, if any."""
        return self._frames.copy()

    @property
    def in_play(self) -> pd.DataFrame:
        """For each of those measures and each table, the `mean` and its standard `error`.

        `change` is from the first table, and has its standard error in `change_error` and half its
        95% range in `margin`. `frames_needed` would show a change of a tenth four times in five.
        """
        if self._frames.empty:
            raise SnookerError("No frames were played. Give compare_tables some, as frames=200.")
        return set_side_by_side(self._frames)

    def to_dataframe(self) -> pd.DataFrame:
        """The player's chance at each standard shot.

        Returns
        -------
        DataFrame
            Chances from 0 to 1, with a row for each shot and a column for each table.
        """
        return self._shots.copy()

    def _sentences(self) -> Sequence[str]:
        return [*([] if self._frames.empty else self._of_the_frames()), *self._of_the_shots()]

    def _of_the_frames(self) -> list[str]:
        """The first table, and the one whose standard shots differ most from it."""
        in_play, count, shots = self.in_play, self._frames.frame.max(), self._shots.mean()
        within, outside = self.seconds
        timed = f"{within:g} s" + (
            f" in a break and {outside:g} s outside" if outside != within else ""
        )
        assumed = f"A stroke is taken to last {timed}."
        if len(shots) == 1:
            rows = in_play.droplevel("table").iterrows()
            means = [f"{name} {row['mean']:.1f} ± {row.error:.1f}" for name, row in rows]
            return [f"Over {count} frames, with standard errors: {listed(means)}.", assumed]
        other = (shots[1:] - shots.iloc[0]).abs().idxmax()
        return [*changes_in_words(in_play, other, count), assumed]

    def _of_the_shots(self) -> Sequence[str]:
        shots = self._shots
        hardest, easiest = shots.mean().idxmin(), shots.mean().idxmax()
        if hardest == easiest:
            figures = ", ".join(
                f"{shot} {percent(shots.loc[shot, hardest])}" for shot in shots.index
            )
            return [f"For {player_words(self.player)} on the {hardest} table: {figures}."]
        gain = 100 * (shots[easiest] - shots[hardest])
        most = gain.idxmax()
        spotted = ", ".join(
            f"{ball} {gain[f'{ball} off its spot']:+.0f}" for ball in ("black", "pink", "blue")
        )
        return (
            f"For {player_words(self.player)}, the {easiest} table is the "
            f"easiest and the {hardest} "
            f"table the hardest.",
            f"The difference in points of pot chance, off the spots: {spotted}. "
            f"It is greatest for “{most}”, from {percent(shots.loc[most, hardest])} to "
            f"{percent(shots.loc[most, easiest])}.",
        )

    def difference(self, first: str, second: str, *, cell: Length = USUAL_CELL) -> DifferenceMap:
        """How a straight pot from each place changes between two of the tables.

        The ball goes to its best pocket, with the white 18 in behind it on a full-size table.

        Parameters
        ----------
        first, second : str
            The names of two of `tables`.
        cell : float or str, optional
            The most that a cell may be across, 0.01 to 0.5 m, or text such as "4 in".

        Returns
        -------
        DifferenceMap
            The second table's chance less the first's, drawn on the first.

        Raises
        ------
        SnookerError
            If a name is not among those compared.
        """
        named = {table.name.lower(): table for table in self.tables}
        one, other = (named[one_of(name, named, "table")] for name in (first, second))
        return difference_map(one, other, self.player, cell)


def _features(table: Table) -> list[str]:
    kinds, odd = (table.corner, table.middle), dict(table.odd_pockets)
    return [
        *(f"{mm(jaws.width)} {jaws.kind}s" for jaws in kinds),
        *(f"{mm(jaws.radius)} {jaws.kind} curves" for jaws in kinds),
        *(f"{mm(jaws.fall)} {jaws.kind} fall" for jaws in kinds),
        *(f"{jaws.undercut:.3g}° {jaws.kind} undercut" for jaws in kinds),
        *(
            f"{the_pocket(each.name).removesuffix(' pocket')} "
            + (f"at {mm(each.jaws.width)}" if each.name in odd else "as usual")
            for each in table.pockets
        ),
    ]


def _told_apart(table: Table, number: int, among: list[Table]) -> str:
    """The table's name, with whatever sets it apart from any others of that name."""
    namesakes = [_features(other) for other in among if other.name.lower() == table.name.lower()]
    if len(namesakes) == 1:
        return table.name
    own = _features(table)
    differing = [mine for n, mine in enumerate(own) if any(each[n] != mine for each in namesakes)]
    if namesakes.count(own) > 1 or len(differing) > 2:
        return f"{table.name[:70]} ({number})"
    return f"{table.name.removeprefix('altered ')[:30]} with {listed(differing)}"[:80]


def compare_tables(
    tables: Iterable[Table | str],
    *,
    player: Player | str | None = None,
    frames: int = 0,
    reds: int = 15,
    seconds: float | tuple[float, float] | None = None,
    seed: int = 0,
    executor: AnyExecutor | None = None,
) -> TableComparison:
    """Tables side by side: their jaws, their windows, a player's standard shots, and frames.

    The standard shots are the black, pink and blue off their spots, the pink to a middle, a long
    red, and a red along the top cushion, which is also played hard.

    Parameters
    ----------
    tables : iterable of Table or str
        1 to 50 tables or presets' names.
    player : Player or str, optional
        A Player or a preset's name, "club" by default.
    frames : int, default 0
        How many frames to play on each table, from the same seeds: 0, or 2 to 100,000. They are
        under club rules, between two of this player who choose as the hard computer does.
    reds : {15, 10, 6}, default 15
        In those frames.
    seconds : float or (float, float), optional
        How long a stroke takes, 1 to 600; or one within a break, and any other. By default 22 and
        29 for the pro, as on tour, and an assumed 20 for anyone else.
    seed : int, optional
        0 or more. The same seed gives the same answer.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Is given a frame as each job. By default the frames are played in turn, each on every core.

    Returns
    -------
    TableComparison
        With the chances, the accepted widths, the frames, and a map of any two tables' difference.

    Raises
    ------
    SnookerError
        If a table's pockets cannot take the standard shots.

    Examples
    --------
    >>> shots = sl.compare_tables(["tight", "generous"]).to_dataframe()
    >>> bool(shots["generous"].mean() > shots["tight"].mean())
    True
    """
    if isinstance(tables, str | Table) or not isinstance(tables, Iterable):
        raise SnookerError(
            f'Give a list of tables, such as ["tight", "generous"], not {quoted(tables)}.'
        )
    chosen = [as_table(table) for table in islice(tables, MOST_TABLES + 1)]
    if not 0 < len(chosen) <= MOST_TABLES:
        raise SnookerError(f"Compare 1 to {MOST_TABLES} tables at a time.")
    chosen = [
        replace(table, name=_told_apart(table, n, chosen)) for n, table in enumerate(chosen, 1)
    ]
    player, shots = as_player(player), {}
    timing, seed = _timing(seconds, player), whole_number(seed, "seed", 0)
    if whole_number(frames, "frames", 0, MOST_RUNS) == 1:
        raise SnookerError("One frame has no sampling error to go by. Give frames=2 or more.")
    with progress(len(chosen), "tables") as done:
        for table in chosen:
            shots[table.name] = standard_chances(table, player, seed)
            done(1)
    windows = pd.concat(map(window_curves, chosen), ignore_index=True)
    played = pd.DataFrame(columns=["frame", "table", "seed", *MEASURES])
    if frames:
        each = (frames_on(table, player, frames, reds, timing, seed, executor) for table in chosen)
        played = pd.concat(each, ignore_index=True)
    return TableComparison(tuple(chosen), player, timing, pd.DataFrame(shots), windows, played)


def _timing(seconds: object, player: Player) -> tuple[float, float]:
    if seconds is None:
        return TOUR_SECONDS if player == Player.preset("pro") else AMATEUR_SECONDS
    is_a_pair = isinstance(seconds, tuple | list) and len(seconds) == 2
    pair: Any = seconds if is_a_pair else (seconds, seconds)
    return number(pair[0], "seconds", 1, 600), number(pair[1], "seconds", 1, 600)
