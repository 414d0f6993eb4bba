"""A practice log, once it has been read."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from unicodedata import normalize

import pandas as pd

from snookerlab.common.display import Shown
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.common.text import capital, counted, listed, suggestion
from snookerlab.players.player import Player, as_player
from snookerlab.training.logbook.problems import Problems
from snookerlab.training.logbook.progress import Progress, progress_of
from snookerlab.training.logbook.reading.dates import spelt
from snookerlab.training.logbook.reading.names import Exercise, Names


@dataclass(frozen=True, eq=False, repr=False)
class Log(Shown):
    """A practice log, from `read_log`. `entries` has a row for each score.

    Attributes
    ----------
    problems : Problems
        Every guess, and all that is left out.

    Examples
    --------
    >>> log = sl.read_log("data/logs/made-up-log.csv")
    >>> "Long blues" in set(log.entries.routine)
    True
    """

    _entries: pd.DataFrame
    problems: Problems
    _exercises: Mapping[str, Exercise]
    _unused_columns: tuple[str, ...]
    _left_handers: frozenset[str] = frozenset()

    @property
    def entries(self) -> pd.DataFrame:
        """A row for each score, with the columns of `to_dataframe`."""
        return self._entries.copy()

    @property
    def players(self) -> tuple[str, ...]:
        """The names in the tabs or a Player column. A log that names nobody has one, ""."""
        return tuple(
            self._entries.player.str.casefold().drop_duplicates().index.map(self._entries.player)
        )

    @property
    def left_handed(self) -> bool:
        """Whether the log says that its player is left-handed, in a Hand column or a remark."""
        return len(self.players) == 1 and self.players[0].casefold() in self._left_handers

    def of(self, player: str) -> Log:
        """One player's part of the log.

        Parameters
        ----------
        player : str
            One of `players`, in upper or lower case.

        Returns
        -------
        Log
            Their entries, with the problems of the whole file.

        Raises
        ------
        SnookerError
            If the log has no such player.
        """
        own = (
            self._entries.player.str.casefold() == normalize("NFC", str(player)).strip().casefold()
        )
        if not own.any():
            there = listed(map(quoted, self.players)) if any(self.players) else "nobody"
            raise SnookerError(f"The log has no player {quoted(player)}. It names {there}.")
        return replace(self, _entries=self._entries[own].reset_index(drop=True))

    def _of_one_player(self) -> pd.DataFrame:
        if self._entries.empty:
            raise SnookerError("The log has no scores yet.")
        if len(self.players) > 1:
            raise SnookerError(
                f"The log has {len(self.players)} players. Choose one, as in "
                f"log.of({quoted(self.players[0])})."
            )
        return self._entries

    def progress(
        self, routine: str | None = None, *, player: Player | str | None = None
    ) -> Progress:
        """The player's standard over time, each routine's trend, and what to work on next.

        Parameters
        ----------
        routine : str, optional
            A routine or drill in the log, by any of its names; all of them by default.
        player : Player or str, optional
            A Player or a preset's name, whose standard sets the pass marks. By default it is fitted
            to the log; if nothing there can be fitted, each mark is as written.

        Returns
        -------
        Progress
            Its `work_on` is chosen from the whole log either way.

        Raises
        ------
        SnookerError
            If there are no such scores, or several players; choose one with `of`.
        """
        entries, name = self._of_one_player(), None
        if routine is not None:
            logged = list(dict.fromkeys(entries.routine))
            name = Names(list(self._exercises.values())).read(str(routine), lambda _: None).name
            name = next((n for n in logged if n.casefold() == name.casefold()), None)
            if name is None:
                raise SnookerError(
                    f"The log has no scores for {quoted(routine)}.{suggestion(routine, logged)} "
                    f"It has {', '.join(logged[:30])}."
                )
        return progress_of(
            entries, self._exercises, name, None if player is None else as_player(player)
        )

    def _sentences(self) -> Sequence[str]:
        entries = self._entries
        guesses = sum(problem.kind == "guess" for problem in self.problems)
        skipped = len(
            {(p.tab, line) for p in self.problems if p.kind == "skipped" for line in p.lines}
        )
        said = capital(counted(len(entries), "score")) if len(entries) else "No scores yet"
        if len(entries):
            first, last = spelt(entries.date.min()), spelt(entries.date.max())
            said += f" in {counted(entries.routine.nunique(), 'routine')}"
            if len(self.players) > 1:
                said += f" by {counted(len(self.players), 'player')}"
            said += f", on {first}" if first == last else f", from {first} to {last}"
        guessed = counted(guesses, "guess")
        unused = self._unused_columns
        more = ", among others" if len(unused) > 6 else ""
        rest = f" Not used: {listed(unused[:6])}{more}." if unused else ""
        if not skipped:
            return f"{said}.", f"Every row was understood, with {guessed}.{rest}"
        return f"{said}, with {guessed}.", f"Not understood: {counted(skipped, 'row')}.{rest}"

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each score.

        Returns
        -------
        DataFrame
            date, routine, score, out_of, kind (of scoring, as in Routine), variation, player,
            table, notes, left and right (misses to each side), and the line in the file.
        """
        return self.entries
