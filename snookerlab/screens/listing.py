"""Builds the list of saved matches, games and positions, and the table of player statistics."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

from snookerlab.analysis.frames.player_figures import player_figures
from snookerlab.common.errors import SnookerError
from snookerlab.common.text import capital, counted, percent
from snookerlab.model.names import REDS
from snookerlab.rules.match import Match
from snookerlab.screens.kept_file import KeptFile, Kind
from snookerlab.screens.messages import Message
from snookerlab.screens.shelf import Shelf, address_of, started

_FIGURES = {
    "frames": "Frames",
    "won": "Frames won",
    "points": "Points potted",
    "pots": "Pots",
    "misses": "Misses",
    "pot_rate": "Pot success",
    "safeties": "Safeties",
    "safety_rate": "Safeties that held",
    "fouls": "Fouls",
    "given_away": "Points given away",
    "highest_break": "Highest break",
}


def contents(kept: KeptFile) -> Any:
    """What the file holds, or the error that says why it cannot be read."""
    status = kept.path.stat()
    return _read(kept.path, kept.kind, (status.st_ino, status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=2048)
def _read(path: Path, kind: Kind, version: object) -> Any:
    try:
        return KeptFile(path, kind).read()
    except (SnookerError, OSError) as error:
        return error


def rows(shelf: Shelf) -> list[Message]:
    """A row for each kept file, newest first, with ties broken by name."""
    newest_first = sorted(shelf.files(), key=lambda kept: (started(kept), kept.name), reverse=True)
    return [_row(shelf, kept) for kept in newest_first]


def _row(shelf: Shelf, kept: KeptFile) -> Message:
    value, when = contents(kept), started(kept)
    row = {
        "name": kept.name,
        "kind": kept.kind.name,
        "address": address_of(kept),
        "date": f"{when.day} {when:%b %Y, %H:%M}",
        "title": shelf.title(kept.name),
        "putAway": shelf.notes(kept.name).get("put_away") is True,
    }
    if isinstance(value, Exception):
        return row | {"damaged": True, "words": f"It cannot be read. {value}"}
    if kept.kind.name == "position":
        return row | {"words": _position_words(value)}
    match = value if isinstance(value, Match) else value.match
    return row | {"words": _match_words(match), "over": match.over}


def _position_words(lab: Any) -> str:
    reds = sum(ball in REDS for ball in lab.position)
    colours = [ball for ball in lab.position if ball not in (*REDS, "white")]
    balls = [counted(reds, "red")] if reds else []
    balls += [counted(len(colours), "colour")] if len(colours) > 2 else colours
    said = f"{capital(', '.join(balls)) or 'No object ball'} on the {lab.position.table.name} table"
    (one, other), scores = lab.standing.players, lab.standing.scores
    return f"{said}; {one} {scores[0]}, {other} {scores[1]}" if any(scores) else said


def _match_words(match: Match) -> str:
    (one, other), frame = match.frame.sides, match.frame
    points, frames = ("–".join(map(str, pair)) for pair in (frame.scores, match.frames_won))
    if match.best_of == 1:
        winner = "" if match.winner is None else f", won by {frame.sides[match.winner]}"
        return f"{one} {points} {other}{winner}"
    return f"{one} {frames} {other} in frames" + (
        "" if match.over else f", and {points} in this one"
    )


def figures_table(matches: Iterable[Match], leaving_out: Iterable[str] = ()) -> list[list[str]]:
    """A row of headings, and then a row for each player."""
    rows = player_figures(matches).to_dataframe().drop(list(leaving_out), errors="ignore")
    return [
        ["", *_FIGURES.values()],
        *([name, *(_said(c, row[c]) for c in _FIGURES)] for name, row in rows.iterrows()),
    ]


def _said(column: str, value: float) -> str:
    if math.isnan(value):
        return "–"
    return percent(value) if "rate" in column else f"{value:g}"
