"""A frame's start, and a snapshot after each entry: the state, the position and the ruling."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from snookerlab.common.checks import one_of, whole_number
from snookerlab.common.errors import SnookerError, quoted
from snookerlab.model.names import COLOURS, REDS
from snookerlab.model.position import Position, as_position, has_a_pack
from snookerlab.model.table import Table, as_table
from snookerlab.rules import spotting
from snookerlab.rules.assess import assess
from snookerlab.rules.entries import Decision, Entry, Stroke, Total
from snookerlab.rules.next_state import (
    after_decision,
    after_stroke,
    after_total,
    as_played_by,
    fresh_state,
)
from snookerlab.rules.order_of_play import Lineup, checked_lineup
from snookerlab.rules.rule_sets import SINUCA, RuleBook, rule_book
from snookerlab.rules.rulings import (
    Ruling,
    decision_ruling,
    stroke_ruling,
    total_ruling,
    with_touching_ball,
)
from snookerlab.rules.state import State
from snookerlab.rules.umpire import touching_balls

_HIGHEST_SCORE = 10_000


class Snapshot(NamedTuple):
    state: State
    position: Position | None
    entry: Entry | None = None
    ruling: Ruling | None = None


@dataclass(frozen=True)
class Start:
    state: State
    position: Position
    lineup: Lineup
    seed: int

    @property
    def table(self) -> Table:
        return self.position.table

    def is_like(self, other: Start) -> bool:
        """Whether two frames start alike (table, state, players and seed), ignoring ball places."""
        return self.table == other.table and replace(self, position=other.position) == other

    @property
    def snapshot(self) -> Snapshot:
        return Snapshot(self.state, self.position)

    def racked_by_hand(self) -> Start:
        """This start with the slightly uneven pack that its seed gives."""
        if self.state.book == SINUCA:
            return self
        rack = Position.rack(self.state.pack, table=self.table, seed=self.seed)
        return replace(self, position=rack)

    def following(self) -> Start:
        """Return the start of the match's next frame: a new rack, with the other side to break."""
        book, pack = self.state.book, self.state.pack
        return Start(
            fresh_state(book, pack, 1 - self.state.opener, self.state.handicap),
            spotting.rack(book, pack, self.table),
            self.lineup.following(),
            (self.seed + 1) % 2**63,
        )


def _points(given: Any, what: str, each: str) -> tuple[int, int]:
    if not isinstance(given, tuple | list) or len(given) != 2:
        raise SnookerError(
            f"{what} must be a pair of numbers, one for each side, as in (0, 14), "
            f"not {quoted(given)}."
        )
    first, second = (whole_number(points, each, 0, _HIGHEST_SCORE) for points in given)
    return first, second


def _checked_scores(scores: Any, handicap: tuple[int, int]) -> tuple[int, int]:
    first, second = _points(scores, "scores", "A score")
    if not (first or second):  # nothing has been scored yet
        return handicap
    if first < handicap[0] or second < handicap[1]:
        raise SnookerError(
            f"scores include the handicap of {handicap}, so they cannot be {(first, second)}."
        )
    return first, second


def checked_start(
    rules: Any,
    reds: Any,
    table: Any,
    position: Any,
    seed: Any,
    players: Any,
    striker: Any,
    scores: Any,
    on: Any,
    handicap: Any = (0, 0),
    order: Any = None,
) -> Start:
    book = rule_book(rules)
    handicap = _points(handicap, "handicap", "A handicap")
    scores = _checked_scores(scores, handicap)
    striker, seed = whole_number(striker, "striker", 0, 1), whole_number(seed, "seed", 0, 2**63 - 1)
    lineup = checked_lineup(players, striker, order)
    if position is None:
        pack = book.packs[0] if reds is None else _pack(book, reds)
        position = spotting.rack(book, pack, as_table(book.table if table is None else table))
        state = fresh_state(book, pack, striker, handicap)
    else:
        position = Position(as_position(position), table)
        state, position = _taken_up(book, reds, position, striker, handicap)
    wanted = state.on if on is None else one_of(on, ("colour", "red", *COLOURS), "ball on")
    if wanted != state.on:
        if wanted != "colour" or not state.colours:
            raise SnookerError(f"{on} cannot be on: the lowest ball there is the {state.on}.")
        state = replace(state, on_a_colour=True, failed_break_offs=None)
    return Start(replace(state, scores=scores), position, lineup, seed)


def _pack(book: RuleBook, reds: Any) -> int:
    if whole_number(reds, "reds", 0) not in book.packs:
        sizes = " or ".join(map(str, sorted(book.packs)))
        raise SnookerError(f"The number of reds in {book.title} is {sizes}, not {reds}.")
    return int(reds)


def _taken_up(
    book: RuleBook, reds: Any, position: Position, striker: int, handicap: tuple[int, int]
) -> tuple[State, Position]:
    """Return the state and position for a frame begun from `position`, adding a white if absent.

    A full rack with the white in the D counts as a break-off.
    """
    left = sum(ball in REDS for ball in position)
    colours = tuple(ball for ball in position if ball in COLOURS)
    fitting = [pack for pack in sorted(book.packs) if pack >= left]
    pack = _pack(book, reds) if reds is not None else fitting[0] if fitting else max(book.packs)
    if left > pack:
        raise SnookerError(
            f"The position has {left} reds, and this frame of {book.title} has {pack}."
        )
    if not left and not colours:
        raise SnookerError("The position has no object ball, so there is nothing to play for.")
    in_hand = "white" not in position
    position = spotting.with_white_in_hand(position) if in_hand else position
    state = fresh_state(book, pack, striker, handicap)
    if (
        left == pack
        and spotting.in_the_d(position.table, position["white"])
        and _is_racked(book, position)
    ):
        return state, position
    return replace(
        state, reds=left, colours=colours, in_hand=in_hand, failed_break_offs=None
    ), position


def _is_racked(book: RuleBook, position: Position) -> bool:
    if book != SINUCA:
        return has_a_pack(position)
    racked = spotting.rack(book, 1, position.table)
    return racked.with_balls(white=None) == position.with_balls(white=None)


def after_a_stroke(
    start: Start, snapshot: Snapshot, stroke: Stroke, position: Position | None
) -> Snapshot:
    before = as_played_by(snapshot.state, stroke)
    verdict = assess(before, stroke.facts)
    step = after_stroke(before, stroke, verdict)
    state = step.state
    if state.lots_open and position is not None:
        # Toss now for who plays the re-spotted black, so that simulated play can go on.
        # `Frame.decide` can still overrule it.
        state = replace(state, striker=int(np.random.PCG64(start.seed).random_raw() & 1))
    ruling = stroke_ruling(before, stroke, verdict, step, start.lineup)
    ruling = with_touching_ball(ruling, state, touching_balls(state, position))
    return Snapshot(state, position, stroke, ruling)


def after_a_total(start: Start, snapshot: Snapshot, total: Total) -> Snapshot:
    step = after_total(snapshot.state, total)
    return Snapshot(
        step.state, None, total, total_ruling(snapshot.state, total, step, start.lineup)
    )


def after_a_decision(start: Start, snapshots: Sequence[Snapshot], decision: Decision) -> Snapshot:
    state, position = as_played_by(snapshots[-1].state, decision), snapshots[-1].position
    step = after_decision(state, decision)
    if position is not None and decision.choice == "replace":
        position = snapshots[-2].position
    elif position is not None and decision.choice == "stalemate":
        position = spotting.rack(state.book, state.pack, start.table)
    ruling = decision_ruling(state, decision, step, start.lineup)
    ruling = with_touching_ball(ruling, step.state, touching_balls(step.state, position))
    return Snapshot(step.state, position, decision, ruling)
