"""Reviews a frame, comparing each stroke with the best that was available."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, pairwise
from operator import attrgetter
from typing import Any

import numpy as np
import pandas as pd

from snookerlab.analysis.frames.win_chance import chance_of_the_frame
from snookerlab.common.checks import one_of, whole_number
from snookerlab.common.display import Shown
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.progress import progress, silently
from snookerlab.common.text import counted
from snookerlab.common.workers import AnyExecutor, Workers
from snookerlab.play.game import Game
from snookerlab.players.player import Player, as_player
from snookerlab.rules.entries import Stroke
from snookerlab.rules.frame import Frame, snapshots_of, start_of, state_of
from snookerlab.rules.order_of_play import two_sides
from snookerlab.search.budgets import REVIEW
from snookerlab.search.pipeline import Search
from snookerlab.search.value.turn import Players
from snookerlab.shots.scene import as_frame
from snookerlab.training.moment import COSTS, TRIFLING, Moment, moment_of


@dataclass(frozen=True, eq=False, repr=False)
class Review(Shown):
    """A frame's strokes, each judged, from `review`.

    `review[entry]` is a simulated stroke's Moment, numbered as in the frame's history, and a loop
    gives them all in order.

    Attributes
    ----------
    frame : Frame
        The frame reviewed.

    Examples
    --------
    >>> position = sl.set_up("three-quarter-ball black, high")
    >>> frame = sl.Frame.start("wpbsa", position=position).play(sl.aim(position))
    >>> [moment.entry for moment in sl.review(frame).costliest()]
    [1]
    """

    frame: Frame
    _moments: tuple[Moment, ...]
    _wins: tuple[float, ...]

    def __getitem__(self, entry: int) -> Moment:
        for moment in self._moments:
            if moment.entry == entry:
                return moment
        raise SnookerError(f"Entry {quoted(entry)} is not a simulated stroke. See .to_dataframe().")

    def __iter__(self) -> Iterator[Moment]:
        return iter(self._moments)

    @property
    def win_chances(self) -> tuple[float, ...]:
        """Side 0's chance of the frame at the start, and then after each entry."""
        return self._wins

    def costliest(self, count: int = 3, *, by: str = "points") -> tuple[Moment, ...]:
        """The strokes that gave up most.

        Parameters
        ----------
        count : int, optional
            The most to give, 1 or more.
        by : {"points", "choice", "execution"}, default "points"
            Whether to rank by `cost`, `lost_by_choice` or `lost_by_execution`.

        Returns
        -------
        tuple of Moment
            Costliest first.
        """
        by = one_of(by, ("points", "choice", "execution"), "by")
        measure = attrgetter("cost" if by == "points" else f"lost_by_{by}")
        ranked = sorted(self._moments, key=measure, reverse=True)
        return tuple(ranked[: whole_number(count, "count", 1)])

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each stroke, by entry.

        Returns
        -------
        DataFrame
            player, seat (0 or 1), points and foul; the columns of `Moment.to_dataframe`, empty for
            a scorer's entry; and worked, which is an unpunished safety, or a pot or a scorer's
            entry that scored.
        """
        history = self.frame.to_dataframe()
        history["seat"] = [s.ruling.player for s in snapshots_of(self.frame) if s.ruling]
        strokes = history[history.choice == ""]
        odds = [moment.to_dataframe() for moment in self._moments]
        columns = ["kind", "ball", "pocket", "chance", "best", "best_chance", *COSTS]
        rows = strokes[["player", "seat", "points", "foul"]].join(
            pd.concat(odds) if odds else pd.DataFrame(columns=columns, dtype=float)
        )
        punished = (strokes.points > 0).shift(-1, fill_value=False) & (strokes.seat.diff(-1) != 0)
        safe = ~rows.foul.astype(bool) & ~punished
        to_score = (rows.kind == "pot") | rows.kind.isna()
        return rows.assign(worked=np.where(to_score, rows.points > 0, safe))

    @property
    def rates(self) -> pd.DataFrame:
        """Each player's statistics. Hand-scored strokes are left out of pot and safety rates.

        `lost_per_choice` rates their judgement apart from luck. It is the mean chance of the frame
        that they gave up over their real `choices`, however the balls then ran.
        """
        real = [moment.entry for moment in self._moments if moment.real_choice]
        strokes, rows = self.to_dataframe(), []
        lineup = start_of(self.frame).lineup
        everyone = [(seat, name) for seat in (0, 1) for name in lineup.members(seat)]
        for seat, name in everyone:
            own = strokes[(strokes.seat == seat) & (strokes.player == name)]
            pots, safeties = own[own.kind == "pot"], own[own.kind.isin(["safety", "escape"])]
            rows.append(
                {
                    "strokes": len(own),
                    "scoring": (own.points > 0).sum(),
                    "fouls": own.foul.sum(),
                    "pots": len(pots),
                    "pot_rate": pots.worked.mean(),
                    "expected_pot_rate": pots.chance.mean(),
                    "safeties": len(safeties),
                    "safety_rate": safeties.worked.mean(),
                    "highest_break": lineup.highest_break(state_of(self.frame), name, seat),
                    "cost": own.cost.sum(),
                    "lost_by_choice": own.lost_by_choice.sum(),
                    "lost_by_execution": own.lost_by_execution.sum(),
                    "choices": own.index.isin(real).sum(),
                    "lost_per_choice": own.lost_by_choice[own.index.isin(real)].mean(),
                }
            )
        return pd.DataFrame(rows, pd.Index([name for _, name in everyone], name="player"))

    def _sentences(self) -> Sequence[str]:
        said = []
        for rates in self.rates.fillna(0).itertuples():
            told = f"{rates.Index} scored with {rates.scoring} of {rates.strokes} entries"
            if rates.pots or rates.safeties:
                told = (
                    f"{rates.Index} made {rates.pots * rates.pot_rate:.0f} of {rates.pots} pots "
                    "and "
                    f"{rates.safeties * rates.safety_rate:.0f} of {rates.safeties} safeties"
                )
            said.append(f"{told}, with {counted(rates.fouls, 'foul')}.")
            if rates.choices:
                said[-1] += (
                    f" In {counted(rates.choices, 'real choice')} they gave up "
                    f"{rates.lost_per_choice:.1%} of the frame on average."
                )
        if not self._moments:
            return *said, "A scorer's entries give no odds for single strokes."
        (choice,), (slip,) = self.costliest(1, by="choice"), self.costliest(1, by="execution")
        said.append(f"The costliest choice: {choice.words}")
        if slip is not choice and slip.lost_by_execution >= 5 * TRIFLING:
            said.append(f"The costliest slip: {slip.words}")
        return said


def review(
    frame: Frame | Game,
    *,
    player: Player | str | Sequence[Player | str] | Sequence[Sequence[Player | str]] | None = None,
    executor: AnyExecutor | None = None,
) -> Review:
    """Judge the choice of each stroke in a frame against the best that was on offer.

    Where the record does not say what was meant, a stroke that only just misses a likely pot is
    taken as a try at it. One that passes near a hard pot is "unclear", and is in neither rate.
    A pot is re-aimed before it is judged.

    The choice gets the credit of the best stroke very like the one played, and the rest is
    put down to execution. A scorer's entries are counted and move the chance of the frame, but get
    no odds.

    Parameters
    ----------
    frame : Frame or Game
        Finished or not. Of a game, it is the last frame that was finished, or else the first.
    player : Player, str or sequence, optional
        A Player or a preset's name, "club" by default. Give one for all, one for each side, or two
        pairs.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Does the work, with the same results. By default there is a thread for each core.

    Returns
    -------
    Review
        With a Moment for each simulated stroke, and each player's `rates`.

    Raises
    ------
    SnookerError
        If pairs are given for a frame that was not played in pairs.

    Examples
    --------
    >>> position = sl.set_up("three-quarter-ball black, high")
    >>> frame = sl.Frame.start("wpbsa", position=position).play(sl.aim(position))
    >>> sl.review(frame, player=("club", "pro")).rates.pots.tolist()
    [1, 0]
    """
    if isinstance(frame, Game):
        frames = frame.match.frames
        frame = next((each for each in reversed(frames) if each.over), frames[0])
    players, workers = _standards(as_frame(frame), player), Workers(None, executor)
    frames, lineup, moments = frame.replay(), start_of(frame).lineup, []

    def at_the_table(now: Frame) -> Players:
        following = lineup.next_up(state_of(now))
        return players[now.striker, now.striker_name], players[1 - now.striker, following]

    wins = [_for(now.striker, chance_of_the_frame(now, at_the_table(now))) for now in frames]
    with progress(len(frames) - 1, "strokes") as done:
        for entry, (before, after) in enumerate(pairwise(frames), 1):
            stroke = snapshots_of(after)[-1].entry
            if isinstance(stroke, Stroke) and stroke.shot:
                search = Search(at_the_table(before), REVIEW, workers)
                with silently():
                    left = _for(before.striker, wins[entry])
                    moments.append(moment_of(entry, before, stroke, search, left))
            done(1)
    return Review(frame, tuple(moments), tuple(wins))


def _for(side: int, chance: float) -> float:
    """Convert side 0's chance of winning to that of `side`, or back again."""
    return 1 - chance if side else chance


def _standards(frame: Frame, player: Any) -> dict[tuple[int, str], Player]:
    """The skill to assume for each person in the frame, as a Player, keyed by (side, name)."""
    lineup = start_of(frame).lineup
    sides = two_sides(player if isinstance(player, tuple | list) else [player] * 2)
    if len(sides[0]) > 1 and not lineup.in_pairs:
        raise SnookerError("This frame was not played in pairs. Give one player, or one a side.")
    return {
        (seat, name): as_player(given)
        for seat in (0, 1)
        for name, given in zip(lineup.members(seat), cycle(sides[seat]))
    }
