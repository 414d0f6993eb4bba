"""A frame's record, as a file's data and as a DataFrame.

A simulated stroke is stored with its outcome and with where the balls came to lie, so reopening
it needs no physics and gives the same frame on any machine. A miss is stored as it was called, and
is never judged afresh.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from itertools import pairwise
from typing import Any

import pandas as pd

from snookerlab.common.documents import section
from snookerlab.common.errors import SnookerError, errors_named_after, quoted
from snookerlab.model.names import COLOURS, REDS
from snookerlab.model.position import Position
from snookerlab.model.shot import shot_from_data
from snookerlab.model.table import table_from_data, table_to_data
from snookerlab.rules import spotting
from snookerlab.rules.entries import Decision, Stroke, Total, checked_stroke, with_intent
from snookerlab.rules.next_state import as_played_by, checked_decision
from snookerlab.rules.rule_sets import SINUCA
from snookerlab.rules.snapshots import (
    Snapshot,
    Start,
    after_a_decision,
    after_a_stroke,
    after_a_total,
    checked_start,
)
from snookerlab.rules.totals import checked_total

LARGEST_RECORD = 20_000_000  # bytes

_START = ("rules", "reds", "players", "seed", "striker", "scores", "on", "in_hand", "break_off")
_OPTIONAL = ("handicap", "order")
_SCORED = (
    "hit",
    "potted",
    "pockets",
    "nominated",
    "penalty",
    "snookered",
    "miss",
    "foul",
    "involved",
    "safety",
    "full_ball",
    "out_of_turn",
)
_SIMULATED = ("shot", "white", "pocket", "moved", "removed", "seen")


def to_data(start: Start, snapshots: Sequence[Snapshot]) -> dict[str, Any]:
    state, lineup = start.state, start.lineup
    return {
        "rules": state.book.name,
        "reds": state.pack,
        "players": lineup.players,
        **({"order": lineup.order} if lineup.in_pairs else {}),
        "handicap": state.handicap,
        "seed": start.seed,
        "striker": state.striker,
        "scores": state.scores,
        "on": state.on,
        "in_hand": state.in_hand,
        "break_off": state.breaking_off,
        "balls": dict(start.position),
        "table": table_to_data(start.table),
        "entries": [entry_to_data(*pair) for pair in pairwise(snapshots)],
    }


def entry_to_data(before: Snapshot, snapshot: Snapshot) -> dict[str, Any]:
    entry = snapshot.entry
    data: dict[str, Any] = asdict(entry) if isinstance(entry, Decision) else {}
    if isinstance(entry, Total):
        left = entry.reds or next(iter(entry.colours), "nothing")
        data = {
            "total": entry.points,
            "leaving": left,
            "guessed": entry.guessed,
            "then": entry.then,
        }
    if isinstance(entry, Stroke):
        nominated, penalty = entry.call
        data = {
            "potted": entry.potted,
            "pockets": dict(entry.pockets),
            "nominated": nominated,
            "penalty": penalty and penalty._asdict(),
            "snookered": entry.snookered,
            "miss": entry.miss,
            "foul": entry.foul,
            "involved": entry.involved,
            "safety": entry.safety,
            "pocket": entry.pocket,
            "seen": entry.seen,
        }
        data = {"hit": entry.hit} | {key: value for key, value in data.items() if value}
        data |= {"full_ball": entry.full_ball, "out_of_turn": entry.out_of_turn}
        if entry.shot:
            data |= {"shot": asdict(entry.shot), "white": entry.white}
    if before.position is not None and snapshot.position is not None:
        was, now = dict(before.position), dict(snapshot.position)
        data["moved"] = {
            ball: place for ball, place in now.items() if was.get(ball) != place
        } or None
        data["removed"] = [ball for ball in was if ball not in now] or None
    return {key: value for key, value in data.items() if value is not None}


def from_data(data: object) -> tuple[Start, tuple[Snapshot, ...]]:
    needed = (*_START, "balls", "table")
    given = section(data, "the frame", (*needed, *_OPTIONAL, "entries"), needed)
    position = Position(given["balls"], table_from_data(given["table"]))
    options = {key: given[key] for key in (*_START[:-2], *_OPTIONAL) if key in given}
    start = checked_start(table=None, position=position, **options)
    # `in_hand` and `break_off` come from the file rather than from the position, as a later version
    # might not recognise this position as a fresh rack.
    tries = 0 if given["break_off"] is True and start.state.book == SINUCA else None
    state = replace(start.state, in_hand=given["in_hand"] is True, failed_break_offs=tries)
    start = replace(start, state=state)
    return start, with_entries(start, [start.snapshot], given.get("entries", []))


def with_entries(
    start: Start, earlier: Sequence[Snapshot], entries: object
) -> tuple[Snapshot, ...]:
    if not isinstance(entries, list):
        raise SnookerError(
            f"entries must be a list of strokes and decisions, not {quoted(entries)}."
        )
    snapshots = list(earlier)
    for entry in entries:
        with errors_named_after(f"entry {len(snapshots)}"):
            snapshots.append(_replayed(start, snapshots, entry))
    return tuple(snapshots)


def _replayed(start: Start, snapshots: Sequence[Snapshot], entry: object) -> Snapshot:
    last = snapshots[-1]
    if isinstance(entry, Mapping) and "total" in entry:
        given = section(entry, "a total", ("total", "leaving", "guessed", "then"))
        total = checked_total(
            last.state, given["total"], given.get("leaving"), given.get("then", "miss")
        )
        return after_a_total(
            start, last, replace(total, guessed=given.get("guessed", total.guessed) is True)
        )
    if isinstance(entry, Mapping) and "hit" not in entry:
        given = section(entry, "a decision", ("choice", "lots", "side", "moved", "removed"))
        decision = checked_decision(last.state, *map(given.get, ("choice", "lots", "side")))
        snapshot = after_a_decision(start, snapshots, decision)
        return _checked(snapshot._replace(position=last.position and _moved(last.position, given)))
    given = section(entry, "a stroke", _SCORED + _SIMULATED)
    if "full_ball" in given:
        given = {**given, "full_ball": bool(given["full_ball"])}
    stroke = checked_stroke(last.state, **{key: given[key] for key in _SCORED if key in given})
    stroke = replace(stroke, seen=given.get("seen") is True)
    if "shot" not in given and not stroke.seen:
        return after_a_stroke(start, last, stroke, None)
    if last.position is None:
        raise SnookerError("a simulated stroke cannot follow a scorer's entry.")
    if "shot" not in given:
        return _checked(after_a_stroke(start, last, stroke, _moved(last.position, given)))
    white = last.position.with_balls(white=given.get("white") or last.position["white"])["white"]
    spotting.check_white(last.position, white, in_hand=last.state.in_hand)
    stroke = replace(stroke, shot=shot_from_data(given["shot"]), white=white)
    stroke = with_intent(stroke, given.get("pocket"), stroke.safety)
    return _checked(after_a_stroke(start, last, stroke, _moved(last.position, given)))


def _moved(position: Position, given: Mapping[str, Any]) -> Position:
    moved, removed = given.get("moved", {}), given.get("removed", [])
    if not isinstance(moved, Mapping) or not isinstance(removed, list):
        raise SnookerError("moved must map balls to places, and removed must list balls.")
    kept = {ball: place for ball, place in position.items() if ball not in removed}
    return Position({**kept, **moved}, position.table)


def _checked(snapshot: Snapshot) -> Snapshot:
    """Refuse a record in which the balls on the table do not match the balls potted."""
    state, position = snapshot[:2]
    if position is not None:
        found = sum(ball in REDS for ball in position), tuple(b for b in position if b in COLOURS)
        if found != (state.reds, state.colours) or "white" not in position:
            raise SnookerError("the balls on the table do not agree with the balls potted.")
    return snapshot


def history(start: Start, snapshots: Sequence[Snapshot]) -> pd.DataFrame:
    columns = "player on hit potted choice points conceded foul break score_0 score_1 rules words"
    rows = []
    for before, (state, _, entry, ruling) in pairwise(snapshots):
        assert entry and ruling
        if isinstance(entry, Stroke):
            what = ", ".join(entry.hit), ", ".join(entry.potted), ""
        elif isinstance(entry, Total):
            what = "", f"a break of {entry.points}" if entry.points else "", ""
        else:
            what = "", "", entry.choice or "lots"
        run = before.state.current_break + ruling.points if ruling.points else 0
        scored = ruling.points, ruling.conceded, ruling.foul, run, *state.scores
        # The toss for a re-spotted black is listed under the player who is to play first.
        drawn = isinstance(entry, Decision) and entry.lots is not None
        who = start.lineup.striker(state if drawn else as_played_by(before.state, entry))
        rows.append((who, before.state.on, *what, *scored, " ".join(ruling.rules), ruling.words))
    table = pd.DataFrame(rows, pd.RangeIndex(1, len(snapshots), name="entry"), columns.split())
    if start.lineup.in_pairs:
        table["pair"] = [start.lineup.sides[m.ruling.player] for m in snapshots if m.ruling]
    return table
