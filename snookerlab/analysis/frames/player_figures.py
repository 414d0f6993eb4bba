"""Each player's figures over any number of frames."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import pandas as pd

from snookerlab.common.display import Shown
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.text import counted, percent
from snookerlab.players.player import Player
from snookerlab.rules.entries import Decision, Stroke, Total
from snookerlab.rules.frame import Frame, snapshots_of, start_of, state_of
from snookerlab.rules.match import Match
from snookerlab.rules.next_state import as_played_by
from snookerlab.search.meant import what_was_meant

_ENOUGH = 5  # pots that a player must attempt before being named as the best potter
_COUNTS = "frames won points pots misses safeties safe fouls given_away".split()  # noqa: SIM905


@dataclass(frozen=True, eq=False, repr=False)
class Figures(Shown):
    """Who is potting and who is giving points away, from `player_figures`.

    Attributes
    ----------
    frames : tuple of Frame
        Those that were counted.

    Examples
    --------
    >>> frame = sl.Frame.start(players=("Home", "Away")).record(hit="red").record_break(24)
    >>> sl.player_figures(frame).to_dataframe().highest_break.to_dict()
    {'Home': 0, 'Away': 24}
    """

    frames: tuple[Frame, ...]
    _rows: pd.DataFrame

    def _sentences(self) -> Sequence[str]:
        rows = self._rows
        said = ["Nobody has potted a ball yet."]
        if rows.pots.any():
            tried = rows.pots + rows.misses
            best, high = (
                rows.pot_rate[tried >= min(_ENOUGH, tried.max())].idxmax(),
                rows.highest_break.idxmax(),
            )
            rate = f"{percent(rows.pot_rate[best])} of {tried[best]:.0f} attempts"
            said = [f"{best} is potting best, at {rate}."]
            said.append(f"The highest break is {rows.highest_break[high]}, by {high}.")
        if rows.fouls.any():
            worst = rows.given_away.idxmax()
            fouls = counted(int(rows.fouls[worst]), "foul")
            said.insert(1, f"{worst} gives most away: {rows.given_away[worst]} points in {fouls}.")
        said.append(f"Over {counted(len(self.frames), 'frame')}.")
        if any(isinstance(s.entry, Total) for frame in self.frames for s in snapshots_of(frame)):
            said.append("The pots in a break that was entered as a total are estimated.")
        return said

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each player.

        Returns
        -------
        DataFrame
            frames and won; the points that they potted; pots, misses and pot_rate; safeties and
            safety_rate; fouls and the points given_away; highest_break, and breaks of 20 or more.
        """
        return self._rows.copy()


def player_figures(frames: Frame | Match | Iterable[Frame | Match]) -> Figures:
    """Pot and safety rates, fouls and breaks for each player, known by name across the frames.

    A scorer's stroke that does not score is a missed pot, unless it is marked as a safety, breaks
    off, is played from a snooker or is a foul. A safety works if it is fair and the reply does not
    score. A simulated stroke is judged as `review` judges it.

    Parameters
    ----------
    frames : Frame, Match, or any number of either
        Finished or not.

    Returns
    -------
    Figures

    Raises
    ------
    SnookerError
        If there is no frame.

    Examples
    --------
    >>> match = sl.Match.start(players=("Home", "Away")).record(hit="red").record(hit=None)
    >>> sl.player_figures(match).to_dataframe().given_away.tolist()
    [0, 4]
    """
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    breaks: dict[str, list[int]] = defaultdict(list)
    every = tuple(_frames_in(frames))
    if not every:
        raise SnookerError("There are no frames to count.")
    for frame in every:
        for side in (0, 1):
            for name in start_of(frame).lineup.members(side):
                counts[_known_as(frame, name, side)].update(frames=1, won=frame.winner == side)
        _count(frame, counts, breaks)
    rows = (
        pd.DataFrame(counts.values(), pd.Index(counts, name="player"), _COUNTS)
        .fillna(0)
        .astype(int)
    )
    rows.insert(5, "pot_rate", rows.pots / (rows.pots + rows.misses))
    rows.insert(7, "safety_rate", rows.pop("safe") / rows.safeties)
    rows["highest_break"] = [max(breaks[name], default=0) for name in counts]
    rows["breaks"] = [tuple(points for points in breaks[name] if points >= 20) for name in counts]
    return Figures(every, rows)


def _known_as(frame: Frame, name: str, side: int) -> str:
    """The player's name, with "(home)" or "(away)" added if both sides have the same name."""
    one, other = frame.sides
    return f"{name} ({'away' if side else 'home'})" if one == other else name


def _frames_in(given: Any) -> Iterator[Frame]:
    several = isinstance(given, Iterable) and not isinstance(given, str)
    for each in given if several else [given]:
        if isinstance(each, Match):
            yield from (f for n, f in enumerate(each.frames) if f.ruling or not n)
        elif isinstance(each, Frame):
            yield each
        else:
            raise SnookerError(f"Expected a Frame or a Match, not {quoted(each)}.")


def _count(frame: Frame, counts: dict[str, Counter[str]], breaks: dict[str, list[int]]) -> None:
    waiting = None  # the player whose safety has not yet been answered
    for before, after in pairwise(frame.replay()):
        entry, ruling = snapshots_of(after)[-1].entry, after.ruling
        assert entry and ruling
        state = as_played_by(state_of(before), entry)
        name = _known_as(frame, start_of(frame).lineup.striker(state), state.striker)
        own = counts[name]
        if isinstance(entry, Decision) or (
            isinstance(entry, Total) and entry.only_counts_the_balls
        ):
            continue
        if waiting and ruling.points:
            counts[waiting]["safe"] -= 1
        if ruling.points:
            own.update(points=ruling.points, pots=entry.pots if isinstance(entry, Total) else 1)
            breaks[name].append(ruling.points + (breaks[name].pop() if before.current_break else 0))
        own.update(fouls=ruling.foul, given_away=ruling.conceded)
        if isinstance(entry, Total):
            ended = None if after.over else entry.then
        else:
            ended = None if ruling.points else _failed_as(before, after, entry)
        waiting = name if ended == "safety" and not ruling.foul else None
        own.update(misses=ended == "miss", safeties=ended == "safety", safe=waiting is not None)


def _failed_as(before: Frame, after: Frame, stroke: Stroke) -> str | None:
    if result := after.last_stroke:
        placed = before.with_white(stroke.white)
        intent = what_was_meant(placed, result, stroke, Player.preset("league"))
        return {"pot": "miss", "safety": "safety", "unclear": None}[intent.kind]
    state = state_of(before)
    if stroke.safety or state.at_the_break_off or state.snookered:
        return "safety"
    return None if after.ruling and after.ruling.foul else "miss"
