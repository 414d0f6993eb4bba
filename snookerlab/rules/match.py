"""A match: frames with the break-off alternating, and their score card."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from snookerlab.common import files
from snookerlab.common.checks import whole_number
from snookerlab.common.display import Shown
from snookerlab.common.documents import save_document, section
from snookerlab.common.errors import SnookerError, errors_named_after
from snookerlab.common.text import listed
from snookerlab.model.migration import read_document
from snookerlab.model.shot import Shot
from snookerlab.model.table import Table
from snookerlab.rules import record
from snookerlab.rules.frame import Frame, snapshots_of, start_of, state_of
from snookerlab.rules.order_of_play import GivenPlayers, checked_lineup, handicap_words
from snookerlab.rules.rule_sets import WPBSA

CENTURY = 100
LONGEST_MATCH = 199


@dataclass(frozen=True, repr=False)
class Match(Shown):
    """Frames with the break-off alternating, made by `Match.start` or `Match.load`.

    Every call that moves it on returns a new match.

    Attributes
    ----------
    best_of : int
        The most frames that it can take.
    frames : tuple of Frame
        Those so far, with the one in play last. The next is racked as soon as one ends.

    Examples
    --------
    >>> match = sl.Match.start(best_of=3, players=("Home", "Away"))
    >>> match = match.decide(choice="concede")
    >>> match.frames_won, match.frame.striker_name, match.over
    ((0, 1), 'Away', False)
    """

    best_of: int
    frames: tuple[Frame, ...]

    @staticmethod
    def start(
        rules: str = "club",
        *,
        best_of: int = 1,
        reds: int | None = None,
        table: Table | str | None = None,
        seed: int = 0,
        players: GivenPlayers = ("Player A", "Player B"),
        handicap: Sequence[int] = (0, 0),
    ) -> Match:
        """Rack the first frame, with side 0 to break off.

        Parameters
        ----------
        rules : {"club", "wpbsa", "sinuca"}, default "club"
            The rule set (docs/rules.md).
        best_of : int, default 1
            The number of frames: 1 or 3, or under WPBSA rules 1 to 199.
        reds : {6, 10, 15}, optional
            By default 6 under club rules and 15 under WPBSA rules. Sinuca always has 1.
        table : Table or str, optional
            A table or a preset's name. By default "hall" under club rules, "match" under WPBSA
            rules and "sinuca" for Sinuca.
        seed : int, default 0
            The first frame's, 0 or more, as in `Frame.start`. Each later frame adds 1.
        players : sequence, default ("Player A", "Player B")
            Two names, or two pairs as in ``(("A", "B"), ("C", "D"))``. Pairs need four different
            names, and the first-named of each plays first.
        handicap : (int, int), default (0, 0)
            The score at which every frame opens, re-racks included: 0 to 10,000 for each side.

        Returns
        -------
        Match
        """
        first = Frame.start(
            rules, reds=reds, table=table, seed=seed, players=players, handicap=handicap
        )
        return Match(_checked_length(best_of, first), (first,))

    @property
    def frame(self) -> Frame:
        """The frame in play, or the last one."""
        return self.frames[-1]

    def with_frame(self, frame: Frame) -> Match:
        """The match with its present frame played on.

        Parameters
        ----------
        frame : Frame
            ``match.frame``, after any strokes and decisions made outside the match.

        Returns
        -------
        Match
            With the next frame racked, if that ended one and the match goes on.

        Raises
        ------
        SnookerError
            If the frame did not start as this one did, or the match is over.
        """
        self._check_in_play()
        if not isinstance(frame, Frame) or not start_of(frame).is_like(start_of(self.frame)):
            raise SnookerError("That is not this match's frame. Play on from match.frame.")
        match = Match(self.best_of, (*self.frames[:-1], frame))
        if not frame.over or match.over:
            return match
        start = start_of(frame).following()
        return Match(self.best_of, (*match.frames, Frame(start, (start.snapshot,))))

    def with_order(self, order: Sequence[str]) -> Match:
        """Change the order in which pairs take their visits, before a frame begins.

        Parameters
        ----------
        order : sequence of str
            The four names, with the sides taking turns from the one that is to break off.

        Returns
        -------
        Match
            Later frames go on round the new order.

        Raises
        ------
        SnookerError
            If the frame has begun, or that is not an order of these players.
        """
        self._check_in_play()
        if self.frame.ruling:
            raise SnookerError("The order of play can be changed only before a frame begins.")
        start = start_of(self.frame)
        named = list(order) if isinstance(order, tuple) else order
        start = replace(start, lineup=checked_lineup(self.frame.players, self.frame.striker, named))
        return Match(self.best_of, (*self.frames[:-1], Frame(start, (start.snapshot,))))

    def record(self, **stroke: Any) -> Match:
        """Enter a stroke of the present frame as a scorer saw it.

        Parameters
        ----------
        **stroke
            `hit`, `potted` and the rest, as in `Frame.record`.

        Returns
        -------
        Match
            With the next frame racked, if that ended one and the match goes on.

        Raises
        ------
        SnookerError
            If the stroke cannot have happened, or the match is over.
        """
        self._check_in_play()
        return self.with_frame(self.frame.record(**stroke))

    def record_break(
        self, points: int, *, leaving: int | str | None = None, then: str = "miss"
    ) -> Match:
        """Enter a whole break as its total.

        Parameters
        ----------
        points : int
            The total. It adds to any break in progress.
        leaving : int or str, optional
            What is then on the table: the number of reds, the colour that is on, or "nothing".
            Without it that is guessed from the total, and a guess never ends the frame.
        then : {"miss", "safety", "more"}, default "miss"
            How the visit ended. With "more" the striker stays in, for a foul or further entries.

        Returns
        -------
        Match
            After the break.

        Raises
        ------
        SnookerError
            If no break from those balls has that total.

        Examples
        --------
        >>> sl.Match.start("wpbsa").record_break(24, leaving=12).frame.scores
        (24, 0)
        """
        self._check_in_play()
        return self.with_frame(self.frame.record_break(points, leaving=leaving, then=then))

    def decide(self, **decision: Any) -> Match:
        """Take a choice in the present frame, or say who plays first at a re-spotted black.

        Parameters
        ----------
        **decision
            As in `Frame.decide`. "concede" gives up the frame, not the match.

        Returns
        -------
        Match
            With the next frame racked, if that ended one and the match goes on.

        Raises
        ------
        SnookerError
            If that is not on offer, or the match is over.
        """
        self._check_in_play()
        return self.with_frame(self.frame.decide(**decision))

    def play(self, shot: Shot, **call: Any) -> Match:
        """Simulate and referee a stroke of the present frame.

        Parameters
        ----------
        shot : Shot
            The stroke, which is played exactly.
        **call
            Any of `nominated`, `penalty`, `white`, `pocket` and `safety`, as in `Frame.play`.

        Returns
        -------
        Match
            With the next frame racked, if that ended one and the match goes on.

        Raises
        ------
        SnookerError
            If `Frame.play` refuses the stroke, or the match is over.
        """
        self._check_in_play()
        return self.with_frame(self.frame.play(shot, **call))

    def _check_in_play(self) -> None:
        if self.over:
            raise SnookerError("The match is over, so nothing more can be played or decided.")

    @property
    def frames_won(self) -> tuple[int, int]:
        """How many frames each side has won."""
        winners = [frame.winner for frame in self.frames]
        return winners.count(0), winners.count(1)

    @property
    def over(self) -> bool:
        """Whether the match is won or drawn."""
        return self.winner is not None or sum(self.frames_won) == self.best_of

    @property
    def winner(self) -> int | None:
        """Side 0 or 1; None until it is won, and if an even number of frames is drawn."""
        return next((n for n in (0, 1) if self.frames_won[n] > self.best_of / 2), None)

    def _sentences(self) -> Sequence[str]:
        """Describe the score (in points if one frame, else in frames) and the highest break."""
        names, lineup = self.frame.sides, start_of(self.frame).lineup
        figures, unit = (
            (self.frame.scores, "points") if self.best_of == 1 else (self.frames_won, "frames")
        )
        ahead = int(figures[1] > figures[0]) if self.winner is None else self.winner
        score = f"{figures[ahead]}–{figures[1 - ahead]} in {unit}"
        if self.winner is not None:
            said = f"{lineup.does(ahead, 'beat')} {names[1 - ahead]} {score}."
        elif figures[0] == figures[1]:
            said = f"{names[0]} and {names[1]} {'draw' if self.over else 'are level at'} {score}."
        else:
            said = f"{lineup.does(ahead, 'lead')} {names[1 - ahead]} {score}."
        if handicap := handicap_words(state_of(self.frame), lineup):
            handicap += " in each frame." if self.best_of > 1 else "."
        breaks = [
            (points, order[place % len(order)])
            for frame in self.frames
            for order in [start_of(frame).lineup.order]
            for place, points in enumerate(state_of(frame).breaks_by_place)
        ]
        best = max(points for points, _ in breaks)
        by = listed(list(dict.fromkeys(name for points, name in breaks if points == best)))
        century = ", a century" if best >= CENTURY else ""
        return said, handicap, f"Highest break: {best} by {by}{century}." if best else ""

    def to_dataframe(self) -> pd.DataFrame:
        """The score card.

        Returns
        -------
        pandas.DataFrame
            Indexed by `frame` from 1, with who `broke_off`, `score_0`, `score_1`,
            `highest_break_0`, `highest_break_1` and the `winner` by name. With pairs, `break_by_0`
            and `break_by_1` say who made each highest break.
        """
        names = self.frame.sides
        columns = "broke_off score_0 score_1 highest_break_0 highest_break_1 winner"
        rows = [
            (
                start_of(f).lineup.order[0],
                *f.scores,
                *f.highest_breaks,
                "" if f.winner is None else names[f.winner],
            )
            for f in self.frames
        ]
        card = pd.DataFrame(rows, pd.RangeIndex(1, len(rows) + 1, name="frame"), columns.split())
        if start_of(self.frame).lineup.in_pairs:
            card[["break_by_0", "break_by_1"]] = [highest_breaks_by(f) for f in self.frames]
        return card

    def save(self, path: files.FilePath) -> None:
        """Write the record of every frame as TOML.

        Parameters
        ----------
        path : str or path-like
            In a folder that exists. A match already there is replaced, but no other file.
        """
        save_document(path, "match", match_to_data(self))

    @staticmethod
    def load(path: files.FilePath) -> Match:
        """Reopen a saved match. Nothing is simulated.

        Parameters
        ----------
        path : str or path-like
            A TOML file of up to 20 MB, as `save` writes.

        Returns
        -------
        Match

        Raises
        ------
        SnookerError
            If the file is not a match, or has an entry that cannot have happened.
        """
        with errors_named_after(path):
            text = files.read_text(path, limit=record.LARGEST_RECORD)
            return match_from_data(read_document(text, "match"))


def highest_breaks_by(frame: Frame) -> list[str]:
    return [start_of(frame).lineup.highest_break_by(state_of(frame), side) for side in (0, 1)]


def match_to_data(match: Match) -> dict[str, Any]:
    frames = [record.to_data(start_of(frame), snapshots_of(frame)) for frame in match.frames]
    return {"best_of": match.best_of, "frames": frames}


def match_from_data(body: object) -> Match:
    given = section(body, "the match", ("best_of", "frames"), ("best_of", "frames"))
    if not isinstance(given["frames"], list) or not given["frames"]:
        raise SnookerError("frames must list at least one frame.")
    frames = []
    for number, data in enumerate(given["frames"], 1):
        with errors_named_after(f"frame {number}"):
            frames.append(Frame(*record.from_data(data)))
    best_of = _checked_length(given["best_of"], frames[0])
    match = Match(best_of, tuple(frames))
    earlier = Match(best_of, match.frames[:-1])
    if earlier.over or sum(earlier.frames_won) < len(frames) - 1 or match.frame.over != match.over:
        raise SnookerError(f"these frames do not make a match of the best of {best_of}.")
    return match


def _checked_length(best_of: object, frame: Frame) -> int:
    best_of = whole_number(best_of, "best_of", 1, LONGEST_MATCH)
    if state_of(frame).book != WPBSA and best_of not in (1, 3):
        raise SnookerError(
            f"A match of {state_of(frame).book.title} is one frame or best of 3 (C27)."
        )
    return best_of
