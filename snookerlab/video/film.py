"""The strokes read from a film."""

from __future__ import annotations

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from types import MappingProxyType
from typing import Any

import pandas as pd

from snookerlab.common.checks import number, whole_number
from snookerlab.common.display import Shown
from snookerlab.common.errors import SnookerError, errors_named_after, quoted
from snookerlab.common.files import FilePath
from snookerlab.common.progress import progress, silently
from snookerlab.common.text import counted, listed
from snookerlab.model.constants import GRAVITY
from snookerlab.model.names import ball_name, kind_of, pocket_name
from snookerlab.model.table import Table, as_table
from snookerlab.players.player import Player
from snookerlab.rules.frame import Frame
from snookerlab.rules.order_of_play import GivenPlayers
from snookerlab.training.moment import lost_in_position
from snookerlab.training.routines import Routine
from snookerlab.video.cloth import Cloth
from snookerlab.video.filmed_stroke import FilmedStroke, as_position
from snookerlab.video.refereeing import breaks_in, frame_of, is_a_pot, moment_alone, runs_in
from snookerlab.video.seen_strokes import Doubt

_MOST_SAID = 6  # breaks or problems in a film's own words


@dataclass(frozen=True, eq=False, repr=False)
class Film(Shown):
    """What `read_video` saw. It draws each stroke's paths over the table.

    Attributes
    ----------
    strokes : tuple of FilmedStroke
        In order.
    seconds : float
        The film's length.

    Examples
    --------
    >>> film = sl.read_video("data/films/line-up.mp4")
    >>> film.frame().highest_breaks
    (9, 0)
    """

    strokes: tuple[FilmedStroke, ...]
    seconds: float
    _cloth: Cloth
    _doubts: tuple[Doubt, ...]

    @property
    def table(self) -> Table:
        """The table, with its cloth and cushions as the strokes show them, for any `table=`."""
        return self._cloth.table

    @property
    def problems(self) -> tuple[str, ...]:
        """What was not plainly seen, each with its time, and its stroke's index if it has one."""
        doubts = [(time, f"At {time:.1f} s: {words}") for time, words in self._doubts]
        doubts += [
            (stroke.start, f"At {stroke.start:.1f} s, strokes[{index}]: {words}")
            for index, stroke in enumerate(self.strokes)
            for words in stroke.doubts
        ]
        return tuple(words for _, words in sorted(doubts, key=lambda doubt: doubt[0]))

    def frame(
        self,
        rules: str = "wpbsa",
        *,
        players: GivenPlayers = ("Player A", "Player B"),
        scores: Sequence[int] = (0, 0),
        on: str | None = None,
    ) -> Frame:
        """The strokes, refereed by what was seen, to `review` or save.

        The first player plays the first stroke. After a foul the other plays on, and no miss is
        called.

        Parameters
        ----------
        rules : {"wpbsa", "club", "sinuca"}, default "wpbsa"
            The rule set.
        players : sequence, optional
            Two names, or two pairs of names.
        scores : (int, int), default (0, 0)
            As the film begins.
        on : str, optional
            "red" or "colour", as it begins. By default a colour is on if one is struck first.

        Returns
        -------
        Frame

        Raises
        ------
        SnookerError
            If there is no stroke, or the balls are set up again part of the way through.
        """
        return frame_of(self._some_strokes(), rules, players=players, scores=scores, on=on)

    def attempts(
        self, routine: Routine | str = "line-up", *, date: datetime.date | str | None = None
    ) -> pd.DataFrame:
        """The strokes as attempts at a routine, in rows for the practice log.

        Parameters
        ----------
        routine : Routine or str, default "line-up"
            One that is scored by its breaks, by its runs of pots, or by single pots made.
        date : date or str, optional
            The day on which it was filmed; today by default.

        Returns
        -------
        DataFrame
            date, routine, score, out_of and notes. Saved as CSV, it is a log for `read_log`. An
            attempt that the film does not see to its end says so in its notes.

        Raises
        ------
        SnookerError
            If there is no stroke, or the routine has a scoring of its own.
        """
        routine = routine if isinstance(routine, Routine) else Routine.preset(routine)
        strokes, out_of = self._some_strokes(), None
        if routine.scoring in ("break", "run"):
            found = list((breaks_in if routine.scoring == "break" else runs_in)(strokes))
        elif routine.scoring == "made" and routine.plain_pots:
            found, out_of = [(strokes[0].start, sum(map(is_a_pot, strokes)), True)], len(strokes)
        else:
            raise SnookerError(
                f"{routine.name} is not scored by pots alone, so a film cannot score it."
            )
        day = str(date or datetime.date.today())
        rows = [
            (
                day,
                routine.name,
                score,
                out_of,
                f"filmed, from {start:.0f} s" + ("" if ended else "; unfinished"),
            )
            for start, score, ended in found
        ]
        return pd.DataFrame(rows, columns=["date", "routine", "score", "out_of", "notes"])

    def lost_position(self, player: Player | str | None = None) -> FilmedStroke:
        """The pot after which the balls lay worst, against where the best stroke leaves them.

        Parameters
        ----------
        player : Player or str, optional
            The standard by which to judge, "club" by default.

        Returns
        -------
        FilmedStroke
            As `beside_the_best` gives it.

        Raises
        ------
        SnookerError
            If no pot was seen and fitted.
        """
        pots, judged = [each for each in self.strokes if is_a_pot(each) and each.shot], []
        if not pots:
            raise SnookerError("No pot was seen and fitted in the film.")
        with progress(len(pots), "pots") as done:
            for stroke in pots:
                with silently():
                    judged.append((moment_alone(stroke, player), stroke))
                done(1)
        moment, stroke = max(judged, key=lambda pair: lost_in_position(pair[0]))
        return replace(stroke, moment=moment)

    def between(self, start: float, end: float) -> Film:
        """The part of the film whose strokes begin between two times.

        Parameters
        ----------
        start, end : float
            Seconds into the film.

        Returns
        -------
        Film
            With the same table.
        """
        start, end = number(start, "start", 0), number(end, "end", 0)
        return replace(
            self,
            strokes=tuple(each for each in self.strokes if start <= each.start <= end),
            _doubts=tuple(each for each in self._doubts if start <= each.time <= end),
        )

    def corrected(
        self,
        index: int,
        *,
        first_hit: Any = ...,
        potted: Mapping[str, str] | None = None,
        remove: bool = False,
    ) -> Film:
        """The film with one stroke put right. Its doubts are then dropped.

        Parameters
        ----------
        index : int
            Which of `strokes`, from 0.
        first_hit : str or None, optional
            The ball that the white really struck first, or None if it struck none.
        potted : mapping of str to str, optional
            All that really dropped, such as ``{"red": "top left"}``, or ``{}`` for nothing.
        remove : bool, default False
            Whether it was no stroke at all.

        Returns
        -------
        Film

        Raises
        ------
        SnookerError
            If a ball was not on the table.
        """
        strokes, stroke = list(self.strokes), stroke_at(self, index)
        if first_hit is not ...:
            hit = first_hit and _ball_meant(stroke, first_hit, [])
            if hit != stroke.first_hit:  # the shot was fitted to the wrong contact
                stroke = replace(stroke, first_hit=hit, shot=None, errors=MappingProxyType({}))
        if potted is not None:
            stroke = _with_pots(stroke, potted)
        strokes[index : index + 1] = [] if remove else [replace(stroke, doubts=(), moment=None)]
        return replace(self, strokes=tuple(strokes))

    def _some_strokes(self) -> tuple[FilmedStroke, ...]:
        if not self.strokes:
            raise SnookerError("No stroke was seen in the film.")
        return self.strokes

    def _sentences(self) -> Sequence[str]:
        problems = self.problems
        if len(problems) > _MOST_SAID:
            problems = (*problems[:_MOST_SAID], "See .problems for the rest.")
        if not self.strokes:
            return ["No stroke was seen.", *problems]
        pots = sum(map(is_a_pot, self.strokes))
        return [
            f"{counted(len(self.strokes), 'stroke').capitalize()}, with {counted(pots, 'pot')}.",
            self._breaks_in_words(),
            self._cloth_in_words(),
            *problems,
        ]

    def _breaks_in_words(self) -> str:
        try:
            breaks = [points for _, points, _ in breaks_in(self.strokes) if points]
        except SnookerError as reason:
            return f"It cannot be scored. {reason}"
        if len(breaks) > _MOST_SAID:
            return f"The highest break is {max(breaks)}."
        what = "breaks are" if breaks[1:] else "break is"
        return f"The {what} {listed(map(str, breaks))}." if breaks else ""

    def _cloth_in_words(self) -> str:
        table, strokes, error = self._cloth
        if not strokes:
            return "No stroke was clear enough to measure the cloth."
        drag, match, club = (
            t.physics.rolling * GRAVITY for t in (table, Table(), as_table("club"))
        )
        return (
            f"The cloth slows a rolling ball at {drag:.3f} ± {1.645 * error * drag:.3f} m/s², "
            f"against {match:.3f} for tournament cloth and {club:.3f} for a club's."
        )

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each stroke, by its index.

        Returns
        -------
        DataFrame
            With the columns of `FilmedStroke.to_dataframe`.
        """
        rows = [stroke.to_dataframe() for stroke in self.strokes] or [pd.DataFrame()]
        return pd.concat(rows, ignore_index=True).rename_axis("stroke")


def stroke_at(film: Film, index: int) -> FilmedStroke:
    strokes = film._some_strokes()
    return strokes[whole_number(index, "The stroke's index", 0, len(strokes) - 1)]


def _ball_meant(stroke: FilmedStroke, ball: str, taken: list[str]) -> str:
    """A ball of the stroke. "red" is the one that was thought potted, or struck, or moved most."""
    name, moved = ball_name(ball), stroke.tracks.ball.value_counts().index
    likeliest = dict.fromkeys([*stroke.potted, stroke.first_hit, *moved, *stroke.before])
    for each in likeliest:
        if each and each not in taken and name in (each, kind_of(each)):
            return each
    raise SnookerError(f"The {name} was not on the table at {stroke.start:.1f} s.")


def _with_pots(stroke: FilmedStroke, given: Mapping[str, str]) -> FilmedStroke:
    if not isinstance(given, Mapping):
        raise SnookerError(f'potted is such as {{"red": "top left"}}, not {quoted(given)}.')
    potted: dict[str, str] = {}
    for ball, pocket in given.items():
        potted[_ball_meant(stroke, ball, list(potted))] = pocket_name(pocket)
    last = stroke.tracks.groupby("ball")[["x", "y"]].last()
    still_up = {
        ball: last.loc[ball].to_numpy() if ball in last.index else stroke.before[ball]
        for ball in stroke.potted
    }
    places = {b: at for b, at in (dict(stroke.after) | still_up).items() if b not in potted}
    after = as_position(places, stroke.before.table)
    return replace(stroke, potted=MappingProxyType(potted), after=after)


def read_video(
    film: FilePath,
    table: Table | str | None = None,
    corners: Sequence[Sequence[float]] | None = None,
) -> Film:
    """Find, score and measure the strokes in a film of a fixed view of the whole table.

    The film is not kept or sent anywhere. docs/video.md says how to take one.

    Parameters
    ----------
    film : str or path-like
        An MP4, MOV, WebM, MKV or AVI file of up to an hour, 8 GB and 4K. The whole table must be in
        view within its first 30 seconds.
    table : Table or str, optional
        A table or a preset's name, for its size and pockets. By default "match", or a smaller one
        if the balls look large.
    corners : sequence of four (x, y), optional
        For when the table is not found: the pixels at which the cushions' noses would meet, in any
        order, from the top left of the upright picture.

    Returns
    -------
    Film
        With the `strokes`, the measured `table`, the refereed `frame()` and any `problems`.

    Raises
    ------
    SnookerError
        If the film is damaged or past a limit, or shows pool or only part of a table.

    Examples
    --------
    >>> film = sl.read_video("data/films/line-up.mp4")
    >>> dict(film.strokes[1].potted)
    {'black': 'top_right'}
    """
    from snookerlab.video.reader import read

    if not isinstance(film, str | PathLike):
        raise SnookerError(f"Give a film's file name, not {quoted(film)}.")
    own = None if table is None else as_table(table)
    with errors_named_after(film):
        return read(Path(film).expanduser(), own, corners)
