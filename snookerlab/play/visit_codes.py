"""Remote play: a visit as a text code, which carries each stroke's outcome as well as its input."""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, fields, replace
from itertools import pairwise
from typing import Any

from snookerlab.common.checks import whole_number
from snookerlab.common.codes import to_code
from snookerlab.common.documents import section
from snookerlab.common.errors import SnookerError
from snookerlab.model.migration import read_code
from snookerlab.model.shot import Shot
from snookerlab.model.table import table_from_data, table_to_brief
from snookerlab.players.player import Player, player_from_data
from snookerlab.rules import record
from snookerlab.rules.frame import Frame, snapshots_of, start_of, state_of
from snookerlab.rules.match import Match
from snookerlab.shots.move import Move, after_move

_DECIMALS = 6  # decimals kept of ball positions: a micrometre, within the tolerance for touching
_SET_UP = ("rules", "reds", "table", "best_of", "players", "seed", "handicap")


def after_rounded_move(frame: Frame, move: Move) -> Frame:
    """The frame after the move, with the stroke and ball positions rounded to keep codes short."""
    if move.shot is None:
        return after_move(frame, move)
    with suppress(SnookerError):  # rounding may cross a limit, or press two balls together
        shot = Shot(**{name: round(value, 4) for name, value in asdict(move.shot).items()})
        entry = record.entry_to_data(
            *snapshots_of(after_move(frame, replace(move, shot=shot)))[-2:]
        )
        moved = entry.get("moved", {})
        entry["moved"] = {ball: [round(v, _DECIMALS) for v in xy] for ball, xy in moved.items()}
        return _with_entry(frame, entry)
    return after_move(frame, move)


def _with_entry(frame: Frame, entry: object) -> Frame:
    return Frame(
        start_of(frame), record.with_entries(start_of(frame), snapshots_of(frame), [entry])
    )


def _entries(match: Match) -> list[tuple[int, dict[str, Any]]]:
    """Every stroke and decision of the match, as (the side that made it, its data)."""
    found = []
    for frame in match.frames:
        for before, snapshot in pairwise(snapshots_of(frame)):
            entry = record.entry_to_data(before, snapshot)
            if "shot" in entry:
                entry["shot"] = list(entry["shot"].values())
                if before.position and entry["white"] == before.position["white"]:
                    del entry["white"]
            found.append((before.state.striker, entry))
    return found


def _fingerprint(match: Match, count: int) -> str:
    first = match.frames[0]
    so_far = [
        first.rules,
        state_of(first).pack,
        first.players,
        start_of(first).seed,
        _entries(match)[:count],
    ]
    # A zero handicap is not hashed, so that codes written without a handicap still match.
    if any(first.handicap):
        so_far.append(first.handicap)
    return hashlib.sha256(json.dumps(so_far, sort_keys=True).encode()).hexdigest()[:8]


def code_for(match: Match, seat: int, cueing: Player | None) -> str:
    entries, first = _entries(match), match.frames[0]
    after = max((n for n, (by, _) in enumerate(entries, 1) if by != seat), default=0)
    if after == len(entries):
        raise SnookerError("There is nothing to send: your friend made the last move.")
    body = {
        "after": after,
        "of": _fingerprint(match, after),
        "visit": [e for _, e in entries[after:]],
    }
    if not after:
        figures = (
            first.rules,
            state_of(first).pack,
            table_to_brief(first.table),
            match.best_of,
            first.players,
            start_of(first).seed,
            first.handicap,
        )
        body["start"] = dict(zip(_SET_UP, figures, strict=True))
        body |= {"cueing": asdict(cueing)} if cueing else {}
    return to_code("VIS", body)


def _body(code: object) -> dict[str, Any]:
    needed = ("after", "of", "visit")
    return section(
        read_code("VIS", code, "visit"), "the code", (*needed, "start", "cueing"), needed
    )


def opens_a_game(code: object) -> bool:
    return "start" in _body(code)


def opened(code: object) -> tuple[Match, Player | None]:
    """The new match, not yet played, that a game's first code sets up, and the players' errors."""
    body = _body(code)
    if "start" not in body:
        raise SnookerError("This code continues a game. Load that game first, then paste it.")
    start = section(body["start"], "the code's start", _SET_UP, _SET_UP[:-1])
    start["table"] = table_from_data(start["table"])
    return Match.start(**start), player_from_data(body["cueing"]) if "cueing" in body else None


def received(match: Match, seat: int, code: object) -> Match:
    """The match after playing the visit in `code`, which must have been made by side `seat`."""
    body, count = _body(code), len(_entries(match))
    after = whole_number(body["after"], "after", 0)
    if after > count:
        raise SnookerError(
            "This code is out of order: an earlier one is missing, or this is an old save."
        )
    if body["of"] != _fingerprint(match, after):
        raise SnookerError("This code belongs to another game.")
    if after < count:
        raise SnookerError("This code is out of order: it has been played already, or is your own.")
    if not isinstance(body["visit"], list) or not body["visit"]:
        raise SnookerError("This code holds no strokes.")
    for entry in body["visit"]:
        if match.over or match.frame.striker != seat:
            raise SnookerError("This code plays out of turn.")
        if isinstance(entry, dict) and "hit" in entry:
            if not isinstance(entry.get("shot"), list):
                raise SnookerError("This code has a stroke that cannot be shown.")
            entry["shot"] = dict(
                zip((field.name for field in fields(Shot)), entry["shot"], strict=False)
            )
        match = match.with_frame(_with_entry(match.frame, entry))
    if not match.over and match.frame.striker == seat:
        raise SnookerError("This code stops in the middle of a visit. Ask for it again.")
    return match
