"""Computers playing each other: one frame, or many."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import Any

import pandas as pd

from snookerlab.common.checks import whole_number
from snookerlab.common.errors import SnookerError
from snookerlab.common.progress import progress
from snookerlab.common.workers import ALL_CORES, ONE_THREAD, AnyExecutor, Workers
from snookerlab.model.table import Table
from snookerlab.play.computer import Computer, Strategy, as_computer
from snookerlab.play.move import Move, after_move, delivered
from snookerlab.rules.frame import Frame, snapshots_of, start_of
from snookerlab.rules.lineup import two_sides
from snookerlab.rules.match import highest_breaks_by

MOST_RUNS = 100_000
_ENDLESS = 2000  # entries; only club snooker has a cap of its own

Players = Sequence[Computer | Strategy | str] | Sequence[Sequence[Computer | Strategy | str]]
Computers = dict[str, Computer]  # by their names in the frame


def _named(players: Players) -> tuple[Computers, Any]:
    """The computers, and the players of their frame. Those that share a name are numbered."""
    computers = [as_computer(player) for side in two_sides(players) for player in side]
    titles = [computer.name.capitalize() for computer in computers]
    names = [f"{title} {n}" if titles.count(title) > 1 else title for n, title in enumerate(titles)]
    sides = names if len(names) == 2 else (names[:2], names[2:])
    return dict(zip(names, computers, strict=True)), sides


def _turns(frame: Frame, computers: Computers, workers: Workers) -> Iterator[tuple[Move, Frame]]:
    while not frame.over:
        if len(snapshots_of(frame)) > _ENDLESS:
            raise SnookerError(
                f"The frame is not over after {_ENDLESS:,} moves. A strategy must try to pot."
            )
        computer = computers[frame.striker_name]
        move = computer._choose(frame, workers)
        frame = after_move(frame, delivered(frame, move, computer.player, 0))
        yield move, frame


def self_play(
    players: Players = ("hard", "easy"),
    *,
    rules: str = "club",
    reds: int | None = None,
    table: Table | str | None = None,
    seed: int = 1,
    executor: AnyExecutor | None = None,
    handicap: Sequence[int] = (0, 0),
) -> Frame:
    """A finished frame between two players or pairs: levels, computers, or your own strategies."""
    computers, names = _named(players)
    frame = Frame.start(rules, reds=reds, table=table, seed=seed, players=names, handicap=handicap)
    left = frame.points_remaining
    with progress(left, "points") as done:
        for _, after in _turns(frame, computers, Workers(None, executor)):
            cleared = max(left - min(after.points_left), 0)
            done(cleared)
            frame, left = after, left - cleared
    return frame


def _frame_row(frame: Frame, computers: Computers, workers: Workers) -> dict[str, Any]:
    start, counts = (
        frame,
        {name: [0, 0] for name in ("strokes", "fouls", "pots_tried", "pots_made")},
    )
    breaks: tuple[list[int], list[int]] = ([], [])
    for move, after in _turns(frame, computers, workers):
        ruling, me = after.ruling, frame.striker
        assert ruling
        for name, happened in zip(
            counts,
            (move.shot, ruling.foul, move.pocket, move.pocket and ruling.points),
            strict=True,
        ):
            counts[name][me] += bool(happened)
        if ruling.points:
            breaks[me].append(ruling.points + (breaks[me].pop() if frame.current_break else 0))
        frame = after
    assert frame.ruling
    each: dict[str, Any] = {
        "score": frame.scores,
        "highest_break": frame.highest_breaks,
        **counts,
        "breaks": tuple(map(tuple, breaks)),
    }
    if start_of(frame).lineup.in_pairs:
        each["break_by"] = highest_breaks_by(frame)
    ended = next((rule for rule in ("C25", "C26", "W4") if rule in frame.ruling.rules), "")
    return {
        "seed": start_of(start).seed,
        "broke_off": start.striker,
        "winner": frame.winner,
        "ended_by": {"C25": "concession", "C26": "stroke cap", "W4": "three misses"}.get(
            ended, "play"
        ),
        **{f"{name}_{n}": pair[n] for name, pair in each.items() for n in (0, 1)},
    }


def run_all(
    work: Callable[..., dict[str, Any]],
    jobs: list[tuple[Any, ...]],
    unit: str,
    executor: AnyExecutor | None,
) -> pd.DataFrame:
    """A row for each job. With no executor they take turns at the cores, so Ctrl-C is prompt."""
    outer, inner = (
        (ONE_THREAD, ALL_CORES) if executor is None else (Workers(None, executor), ONE_THREAD)
    )
    rows, answers = [], outer.map(work, ((*job, inner) for job in jobs), len(jobs))
    with progress(len(jobs), f"{unit}s") as done, closing(answers):
        for row in answers:
            rows.append(row)
            done(1)
    return pd.DataFrame(rows, pd.RangeIndex(1, len(rows) + 1, name=unit))


def play_frames(
    players: Players = ("hard", "easy"),
    *,
    frames: int = 10,
    rules: str = "club",
    reds: int | None = None,
    table: Table | str | None = None,
    seed: int = 1,
    executor: AnyExecutor | None = None,
    handicap: Sequence[int] = (0, 0),
) -> pd.DataFrame:
    """A row for each frame, with the break-off alternating. An executor gets a frame a job."""
    computers, names = _named(players)
    first = Frame.start(rules, reds=reds, table=table, seed=seed, players=names, handicap=handicap)
    start, jobs = start_of(first), []
    for _ in range(whole_number(frames, "frames", 1, MOST_RUNS)):
        jobs.append((Frame(start, (start.snapshot,)), computers))
        start = start.following()
    return run_all(_frame_row, jobs, "frame", executor)
