"""A frame: a start, and a record of everything since."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from types import EllipsisType
from typing import Any

import pandas as pd

from snookerlab.common import files
from snookerlab.common.display import Shown
from snookerlab.common.documents import save_document
from snookerlab.common.errors import SnookerError, errors_named_after
from snookerlab.model.migration import read_document
from snookerlab.model.position import Position
from snookerlab.model.shot import Shot
from snookerlab.model.table import Table
from snookerlab.physics.batch import Batch
from snookerlab.physics.result import Result, simulate
from snookerlab.rules import frame_count, record, spotting, umpire
from snookerlab.rules.entries import (
    Stroke,
    check_in_play,
    checked_call,
    checked_stroke,
    with_intent,
)
from snookerlab.rules.judgement import Judgement, judge_batch
from snookerlab.rules.next_state import checked_decision, choices
from snookerlab.rules.order_of_play import GivenPlayers, Players, handicap_words
from snookerlab.rules.rulings import Ruling, touching_words
from snookerlab.rules.snapshots import (
    Snapshot,
    Start,
    after_a_decision,
    after_a_stroke,
    after_a_total,
    checked_start,
)
from snookerlab.rules.state import State
from snookerlab.rules.totals import checked_total


@dataclass(frozen=True, repr=False)
class Frame(Shown):
    """A refereed frame between sides 0 and 1, made by `Frame.start` or `Frame.load`.

    `play` simulates a stroke, `record` enters one that a scorer saw, and `decide` takes a choice.
    Each returns a new frame and leaves this one as it was.

    Examples
    --------
    >>> frame = sl.Frame.start("club", players=("Home", "Away"))
    >>> frame = frame.record(hit="red", potted=["red"])
    >>> frame = frame.record(hit="black", potted=["black"])
    >>> frame.scores, frame.striker_name, frame.on
    ((8, 0), 'Home', 'red')
    """

    _start: Start
    _snapshots: tuple[Snapshot, ...]

    @staticmethod
    def start(
        rules: str = "club",
        *,
        reds: int | None = None,
        table: Table | str | None = None,
        position: Position | None = None,
        seed: int = 0,
        players: GivenPlayers = ("Player A", "Player B"),
        striker: int = 0,
        scores: Sequence[int] = (0, 0),
        on: str | None = None,
        handicap: Sequence[int] = (0, 0),
    ) -> Frame:
        """Rack a fresh frame, or take one up from a position.

        Parameters
        ----------
        rules : {"club", "wpbsa", "sinuca"}, default "club"
            The rule set (docs/rules.md).
        reds : {6, 10, 15}, optional
            By default 6 under club rules and 15 under WPBSA rules. Sinuca always has 1.
        table : Table or str, optional
            A table or a preset's name. By default "hall" under club rules, "match" under WPBSA
            rules and "sinuca" for Sinuca.
        position : Position, optional
            The balls of a frame taken up part-way. With no white, it starts in hand. The defaults
            are then its own table, and the smallest pack that holds its reds.
        seed : int, default 0
            0 or more. It draws the lots for a re-spotted black in simulated play, and the errors of
            a computer that plays the frame.
        players : sequence, default ("Player A", "Player B")
            Two names, or two pairs as in ``(("A", "B"), ("C", "D"))``. Pairs need four different
            names, and the first-named of each plays first.
        striker : {0, 1}, default 0
            The side to play first.
        scores : (int, int), default (0, 0)
            For a frame taken up part-way: 0 to 10,000 each, handicap included.
        on : str, optional
            "colour" starts just after a red. By default the lowest ball is on.
        handicap : (int, int), default (0, 0)
            The score at which every frame opens, re-racks included: 0 to 10,000 for each side.

        Returns
        -------
        Frame

        Raises
        ------
        SnookerError
            If the position has no object ball or too many reds, or the scores are below the
            handicap.

        Examples
        --------
        >>> colours = sl.Position(sl.Table.preset().spots)
        >>> late = sl.Frame.start(position=colours, scores=(33, 0))
        >>> late.on, late.points_left, late.snookers_needed
        ('yellow', (27, 27), 2)
        """
        start = checked_start(
            rules, reds, table, position, seed, players, striker, scores, on, handicap
        )
        return Frame(start, (start.snapshot,))

    def record(
        self,
        *,
        hit: str | Sequence[str] | EllipsisType | None = ...,
        potted: Sequence[str] = (),
        nominated: str | None = None,
        snookered: bool = False,
        miss: bool = False,
        penalty: Mapping[str, str] | None = None,
        pockets: Mapping[str, str] | None = None,
        foul: str | None = None,
        involved: str | None = None,
        off_table: Sequence[str] = (),
        safety: bool = False,
        full_ball: bool | None = None,
        by: str | None = None,
    ) -> Frame:
        """Enter a stroke as a scorer saw it (docs/frames.md).

        The position is then unknown, so no simulated stroke can follow.

        Parameters
        ----------
        hit : str, sequence of str or None, optional
            The ball struck first, several if at once, or None for no contact. If it is left out,
            it is the ball that was on or that went down.
        potted : sequence of str, optional
            The balls that dropped, with "red" for each red and "white" for an in-off.
        nominated : str, optional
            The colour named after a red, as a free ball or for a Sinuca bonus. By default, the
            colour struck first.
        snookered : bool, default False
            The next player is snookered: from the whole D if in hand, and by the free ball if one
            was just played fairly under WPBSA rules.
        miss : bool, default False
            The referee called a miss. WPBSA rules only.
        penalty : mapping, optional
            A Sinuca penalty shot, as ``{"ball": "black", "pocket": "top_left"}``. It is ignored
            when none may be called.
        pockets : mapping, optional
            Where balls dropped, as ``{"black": "top_left"}``. A penalty pot needs it.
        foul : str, optional
            A foul that club rules do not have (W7 and W8 in docs/rules.md): "jump", "double_hit",
            "feet", "out_of_turn", "outside_d", "push", "touch", "moving", "off_table", "two_reds",
            "no_nomination", "wrong_cue_ball", "measuring" or "using_a_ball".
        involved : str, optional
            The ball in a "push", "touch", "moving" or "off_table", which may raise the penalty.
        off_table : sequence of str, optional
            Balls forced off the table. Not under club rules.
        safety : bool, default False
            It was meant as a safety, so that `player_figures` does not count a missed pot.
        full_ball : bool, optional
            With `miss`, whether a full ball was open, which makes it count towards the three that
            lose the frame. By default it was, unless the position was entered as snookered.
        by : str, optional
            With `foul`, the name of the player who made it, if it was not their turn.

        Returns
        -------
        Frame
            The frame after the stroke, with the referee's call in `ruling`.

        Raises
        ------
        SnookerError
            If the stroke cannot have happened, the frame is over, or lots are still to be drawn.

        Examples
        --------
        >>> sl.Frame.start().record(hit="pink").scores
        (0, 6)
        """
        stroke = checked_stroke(
            self._state,
            hit=hit,
            potted=potted,
            nominated=nominated,
            snookered=snookered,
            miss=miss,
            penalty=penalty,
            pockets=pockets,
            foul=foul,
            involved=involved,
            off_table=off_table,
            safety=safety,
            full_ball=full_ball,
            out_of_turn=None if by is None else self._start.lineup.places_on(self._state, by),
        )
        if self._state.lots_open and self.position is None:
            raise SnookerError("Lots come first: say who plays the black with decide(lots=0 or 1).")
        return self._then(after_a_stroke(self._start, self._snapshots[-1], stroke, None))

    def record_break(
        self, points: int, *, leaving: int | str | None = None, then: str = "miss"
    ) -> Frame:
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
        Frame
            After the break.

        Raises
        ------
        SnookerError
            If no break from those balls has that total.

        Examples
        --------
        >>> sl.Frame.start("wpbsa").record_break(24, leaving=12).scores
        (24, 0)
        """
        total = checked_total(self._state, points, leaving, then)
        return self._then(after_a_total(self._start, self._snapshots[-1], total))

    def decide(
        self, *, choice: str | None = None, lots: int | None = None, side: int | None = None
    ) -> Frame:
        """Take one of `choices`, or say who plays first at a re-spotted black.

        Parameters
        ----------
        choice : {"play_again", "replace", "concede", "claim", "stalemate"}, optional
            Made by the side due to play. "play_again" follows a foul. The WPBSA rules add "replace"
            after a miss, "claim" for a leader more than 7 ahead on the last black, and "stalemate"
            for a re-rack.
        lots : {0, 1}, optional
            The side that plays first at the black. Give this or `choice`, not both.
        side : {0, 1}, optional
            The side that concedes; by default the one due to play.

        Returns
        -------
        Frame

        Raises
        ------
        SnookerError
            If that is not on offer, or the frame is over.

        Examples
        --------
        >>> sl.Frame.start().record(hit=None).decide(choice="play_again").striker
        0
        """
        decision = checked_decision(self._state, choice, lots, side)
        return self._then(after_a_decision(self._start, self._snapshots, decision))

    def play(
        self,
        shot: Shot,
        *,
        nominated: str | None = None,
        penalty: Mapping[str, str] | None = None,
        white: Any = None,
        pocket: str | None = None,
        safety: bool = False,
    ) -> Frame:
        """Simulate a stroke, judge it and spot what comes back.

        Parameters
        ----------
        shot : Shot
            The stroke, which is played exactly, with no player's errors.
        nominated : str, optional
            The colour named after a red, as a free ball or for a Sinuca bonus. By default a colour
            after a red is the one aimed at, and a free ball is the one struck first.
        penalty : mapping, optional
            A Sinuca penalty shot, as ``{"ball": "black", "pocket": "top_left"}``. It is ignored
            when none may be called.
        white : (float, float) or str, optional
            A place in the D for a white in hand, in metres or words. By default, where it waits.
        pocket : str, optional
            Where a pot is meant to go. The referee ignores it, and `review` counts a pot tried.
        safety : bool, default False
            It is meant as a safety or an escape. With neither this nor `pocket`, `review` guesses.

        Returns
        -------
        Frame
            The frame after it, with the call in `ruling` and the paths in `last_stroke`.

        Raises
        ------
        SnookerError
            If the frame is over or has no position, the call or the white's place is not allowed,
            or the stroke reaches the event limit.

        Examples
        --------
        >>> frame = sl.Frame.start().play(sl.Shot(aim=270, speed=0.2), white=(1.05, 0.7))
        >>> frame.ruling.foul, frame.scores
        (True, (0, 4))
        """
        call = checked_call(self._state, nominated, penalty)
        result = simulate(position_of(self if white is None else self.with_white(white)), shot)
        if not result.ok:
            raise SnookerError("That stroke reached the event limit. Play it slightly differently.")
        stroke, left = umpire.umpired(self._state, result, call)
        stroke = with_intent(stroke, pocket, safety)
        return self._then(after_a_stroke(self._start, self._snapshots[-1], stroke, left))

    def with_white(self, place: Any) -> Frame:
        """The frame with the white in hand set down at another place in the D.

        Parameters
        ----------
        place : (float, float) or str
            In metres or words, as `Position` takes it. The edge of the D counts.

        Returns
        -------
        Frame
            Still in hand, with no entry added to the record.

        Raises
        ------
        SnookerError
            If the white is not in hand, or the place is outside the D or taken by a ball.
        """
        check_in_play(self._state)
        position, white = position_of(self), Position({"white": place}, self.table)["white"]
        spotting.check_white(position, white, in_hand=self.in_hand)
        *earlier, last = self._snapshots
        position = position.with_balls(white=white)
        start = self._start if earlier else replace(self._start, position=position)
        return Frame(start, (*earlier, last._replace(position=position)))

    def judge(
        self,
        batch: Batch,
        *,
        nominated: str | None = None,
        penalty: Mapping[str, str] | None = None,
    ) -> Judgement:
        """What `play` would rule for each shot of a batch.

        Parameters
        ----------
        batch : Batch
            From ``simulate_many(frame.position, ...)``. It may move only a white in hand, within
            the D.
        nominated : str, optional
            The colour named after a red, as a free ball or for a Sinuca bonus. By default a colour
            after a red is the one aimed at, and a free ball is the one struck first.
        penalty : mapping, optional
            A Sinuca penalty shot, as ``{"ball": "black", "pocket": "top_left"}``. It is ignored
            when none may be called.

        Returns
        -------
        Judgement
            Points and fouls, in the shape of the batch.

        Raises
        ------
        SnookerError
            If the batch was played from another position or table, or the call is not allowed.
        """
        call = checked_call(self._state, nominated, penalty)
        return judge_batch(self._state, position_of(self), batch, call)

    def _then(self, snapshot: Snapshot) -> Frame:
        return Frame(self._start, (*self._snapshots, snapshot))

    @property
    def _state(self) -> State:
        return self._snapshots[-1].state

    @property
    def rules(self) -> str:
        """The rule set: "club", "wpbsa" or "sinuca"."""
        return self._state.book.name

    @property
    def table(self) -> Table:
        """The table that it is played on."""
        return self._start.table

    @property
    def players(self) -> Players:
        """Two names, or two pairs of names."""
        return self._start.lineup.players

    @property
    def sides(self) -> tuple[str, str]:
        """The name over each score: a player's, or a pair's as "A & B"."""
        return self._start.lineup.sides

    @property
    def handicap(self) -> tuple[int, int]:
        """The score at which each side opened."""
        return self._state.handicap

    @property
    def position(self) -> Position | None:
        """Where the balls lie, with a white in hand in the D. None once a score is typed in."""
        return self._snapshots[-1].position

    @property
    def scores(self) -> tuple[int, int]:
        """The points of sides 0 and 1, handicap included."""
        return self._state.scores

    @property
    def striker(self) -> int:
        """The side due to play, 0 or 1."""
        return self._state.striker

    @property
    def striker_name(self) -> str:
        """Who is due to play, which for a pair goes by the rotation."""
        return self._start.lineup.striker(self._state)

    @property
    def on(self) -> str | None:
        """One of "red", "colour" (a free choice) and the colours; None with the table cleared."""
        return self._state.on

    @property
    def balls_on(self) -> tuple[str, ...]:
        """The balls of the position that may be struck first, free balls included."""
        return tuple(umpire.balls_on(self._state, position_of(self)))

    @property
    def reds(self) -> int:
        """How many reds are left on the table."""
        return self._state.reds

    @property
    def in_hand(self) -> bool:
        """Whether the white may be put anywhere in the D."""
        return self._state.in_hand

    @property
    def free_ball(self) -> bool:
        """Whether the striker may name another ball to stand for the ball on."""
        return self._state.free_ball

    @property
    def penalty_shot(self) -> bool:
        """Whether a Sinuca penalty shot may be called."""
        return self._state.may_call_penalty

    @property
    def snookered(self) -> bool:
        """Whether no ball on can be struck on both edges; if in hand, from all of the D."""
        if self.position is None:
            return self._state.snookered
        return umpire.is_snookered(self._state, self.position)

    @property
    def current_break(self) -> int:
        """The points potted so far in this visit."""
        return self._state.current_break

    @property
    def highest_breaks(self) -> tuple[int, int]:
        """The best break of each side in this frame."""
        return self._state.highest_breaks

    @property
    def points_left(self) -> tuple[int, int]:
        """What each side could still pot. A colour or free ball due is the striker's alone."""
        return frame_count.points_left(self._state)

    @property
    def points_remaining(self) -> int:
        """The points left to the striker."""
        return self.points_left[self.striker]

    @property
    def snookers_needed(self) -> int:
        """How many fouls the trailing side needs in order to tie; 0 too when none can help."""
        return frame_count.snookers_needed(self._state)

    @property
    def over(self) -> bool:
        """Whether the frame has been won."""
        return self._state.over

    @property
    def winner(self) -> int | None:
        """The side that won, 0 or 1; None until the frame is over."""
        return self._state.winner

    @property
    def choices(self) -> tuple[str, ...]:
        """What `decide` will accept as a choice."""
        return choices(self._state)

    @property
    def ruling(self) -> Ruling | None:
        """The referee's call on the last entry; None before the first."""
        return self._snapshots[-1].ruling

    @property
    def last_stroke(self) -> Result | None:
        """The last entry simulated again for its paths, if it was a simulated stroke."""
        stroke = self._snapshots[-1].entry
        before = self._snapshots[-2].position if stroke else None
        if isinstance(stroke, Stroke) and stroke.shot and before:
            return simulate(before.with_balls(white=stroke.white), stroke.shot)
        return None

    def replay(self) -> tuple[Frame, ...]:
        """The frame as it stood at the start and after each entry.

        Returns
        -------
        tuple of Frame
            Item n is the frame after n entries. Any of them may be played on.
        """
        return tuple(
            Frame(self._start, self._snapshots[: n + 1]) for n in range(len(self._snapshots))
        )

    def _sentences(self) -> Sequence[str]:
        state, lineup = self._state, self._start.lineup
        (one, other), scores = self.sides, self.scores
        said = [self.ruling.words] if self.ruling else []
        if not self.over:
            left = frame_count.left_words(state, lineup)
            said.append(f"{one} {scores[0]}, {other} {scores[1]}, with {left}.")
        if any(self.handicap) and not state.strokes and scores == self.handicap:
            said.append(f"{handicap_words(state, lineup)}.")
        if not self.over and not (self._state.lots_open and self.position is None):
            on = "a colour" if self.on == "colour" else self.on
            extras = (", from in hand" if self.in_hand else "") + (
                ", with a free ball" if self.free_ball else ""
            )
            said.append(f"{self.striker_name} is on {on}{extras}.")
        # Once there is a ruling, its words already mention any touching ball.
        if not self.ruling and (touching := umpire.touching_balls(state, self.position)):
            said.append(touching_words(state, touching))
        if needs := frame_count.needs_words(state, lineup):
            said.append(f"{needs}.")
        return said

    def to_dataframe(self) -> pd.DataFrame:
        """A row for each entry, with the scores after it.

        Returns
        -------
        pandas.DataFrame
            Indexed by `entry` from 1, with `player`, `on`, `hit`, `potted`, `choice`, `points`,
            `conceded`, `foul`, `break`, `score_0`, `score_1`, and the ruling's `rules` and `words`.
            With pairs, `pair` is the player's side.
        """
        return record.history(self._start, self._snapshots)

    def save(self, path: files.FilePath) -> None:
        """Write the start and every entry as TOML, to reopen exactly on any machine.

        Parameters
        ----------
        path : str or path-like
            In a folder that exists. A frame already there is replaced, but no other file.
        """
        save_document(path, "frame", record.to_data(self._start, self._snapshots))

    @staticmethod
    def load(path: files.FilePath) -> Frame:
        """Reopen a record. Nothing is simulated: each stroke has its outcome stored with it.

        Parameters
        ----------
        path : str or path-like
            A TOML file of up to 20 MB, as `save` writes.

        Returns
        -------
        Frame

        Raises
        ------
        SnookerError
            If the file is not a frame, or has an entry that cannot have happened.
        """
        with errors_named_after(path):
            text = files.read_text(path, limit=record.LARGEST_RECORD)
            return Frame(*record.from_data(read_document(text, "frame")))


# Accessors for the rest of the library. They are functions so as to stay out of Frame's public API.


def state_of(frame: Frame) -> State:
    return frame._state


def start_of(frame: Frame) -> Start:
    return frame._start


def snapshots_of(frame: Frame) -> tuple[Snapshot, ...]:
    """Return the frame's state at the start and after each stroke, break or decision entered."""
    return frame._snapshots


def position_of(frame: Frame) -> Position:
    """`frame.position`, or an error that says why there is none."""
    if frame.position is None:
        raise SnookerError(
            "A scorer's entry does not say where the balls stopped, so this frame has no "
            "position. Take it up with Frame.start(position=..., scores=..., striker=...)."
        )
    return frame.position
