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
from snookerlab.play.computer import Computer, Strategy, as_computer, move_by
from snookerlab.rules.frame import Frame, snapshots_of, start_of, state_of
from snookerlab.rules.match import highest_breaks_by
from snookerlab.rules.order_of_play import two_sides
from snookerlab.rules.snapshots import Start
from snookerlab.shots.move import Move, after_move, delivered

MOST_RUNS = 100_000
_MOST_MOVES = 2000  # a longer frame is an error; only the club rules limit its length themselves
# After this many strokes running that move the white less than this far, the balls are re-racked.
_STALEMATE, _A_TAP = 16, 0.3  # strokes, and m
# Names for the ways that a frame can end early, keyed by the id of the rule that the ruling cites.
_ENDINGS = {"C25": "concession", "C26": "stroke cap", "W4": "three misses"}

Players = Sequence[Computer | Strategy | str] | Sequence[Sequence[Computer | Strategy | str]]
Computers = dict[str, Computer]  # keyed by each computer's player name in the frame


def _named(players: Players) -> tuple[Computers, Any]:
    """The computers by name, and those names arranged in two sides. Repeated names are numbered."""
    computers = [as_computer(player) for side in two_sides(players) for player in side]
    titles = [computer.name.capitalize() for computer in computers]
    names = [f"{title} {n}" if titles.count(title) > 1 else title for n, title in enumerate(titles)]
    sides = names if len(names) == 2 else (names[:2], names[2:])
    return dict(zip(names, computers, strict=True)), sides


def hand_racked(start: Start) -> Frame:
    start = start.racked_by_hand()
    return Frame(start, (start.snapshot,))


def _was_a_tap(frame: Frame) -> bool:
    stroke, ruling = frame.last_stroke, frame.ruling
    return bool(stroke and ruling and not ruling.points and stroke.distance("white") < _A_TAP)


def turns(frame: Frame, computers: Computers, workers: Workers) -> Iterator[tuple[Move, Frame]]:
    taps = 0
    while not frame.over:
        if len(snapshots_of(frame)) > _MOST_MOVES:
            raise SnookerError(
                f"The frame is not over after {_MOST_MOVES:,} moves. A strategy must try to pot."
            )
        computer = computers[frame.striker_name]
        following = computers[start_of(frame).lineup.next_up(state_of(frame))]
        if taps >= _STALEMATE and "stalemate" in frame.choices:
            move = Move(choice="stalemate")
        else:
            move = move_by(computer, frame, workers, following.player)
        frame = after_move(frame, delivered(frame, move, computer.player, 0))
        taps = taps + 1 if _was_a_tap(frame) else 0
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
    """Have computers play one frame to its end.

    Parameters
    ----------
    players : sequence, default ("hard", "easy")
        Two players, or two pairs as in ``(("hard", "easy"), ("normal", "normal"))``. Each is
        "easy", "normal", "hard", a `Computer`, or a strategy function as `Computer` takes. The
        first breaks off.
    rules : {"club", "wpbsa", "sinuca"}, default "club"
        The rule set (docs/rules.md).
    reds : {6, 10, 15}, optional
        By default 6 under club rules and 15 under WPBSA rules. Sinuca always has 1.
    table : Table or str, optional
        A table or a preset's name. By default "hall" under club rules, "match" under WPBSA rules
        and "sinuca" for Sinuca.
    seed : int, default 1
        0 or more. It draws the errors and any lots, so the same seed gives the same frame.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Does the work, with the same results. By default there is a thread for each core.
    handicap : (int, int), default (0, 0)
        The score at which every frame opens, re-racks included: 0 to 10,000 for each side.

    Returns
    -------
    Frame
        The finished frame, to `replay`, `review` or save.

    Raises
    ------
    SnookerError
        If a strategy makes a move that is not allowed, or 2,000 moves do not end the frame.

    Examples
    --------
    >>> def break_then_give_up(frame):
    ...     return "concede" if frame.ruling else sl.Shot(aim=270, speed=0.2)
    >>> frame = sl.self_play((break_then_give_up, break_then_give_up))
    >>> frame.over, frame.winner
    (True, 0)
    >>> frame = sl.self_play(("hard", "easy"), reds=6)  # doctest: +SKIP
    """
    computers, names = _named(players)
    frame = Frame.start(rules, reds=reds, table=table, seed=seed, players=names, handicap=handicap)
    frame = hand_racked(start_of(frame))
    left = frame.points_remaining
    with progress(left, "points") as done:
        for _, after in turns(frame, computers, Workers(None, executor)):
            cleared = max(left - min(after.points_left), 0)
            done(cleared)
            frame, left = after, left - cleared
    return frame


def _frame_row(frame: Frame, computers: Computers, workers: Workers) -> dict[str, Any]:
    start = frame
    counts = {name: [0, 0] for name in ("strokes", "fouls", "pots_tried", "pots_made")}
    breaks: tuple[list[int], list[int]] = ([], [])
    for move, after in turns(frame, computers, workers):
        ruling, me = after.ruling, frame.striker
        assert ruling
        counts["strokes"][me] += bool(move.shot)
        counts["fouls"][me] += bool(ruling.foul)
        counts["pots_tried"][me] += bool(move.pocket)
        counts["pots_made"][me] += bool(move.pocket and ruling.points)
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
    ended_by = next((how for rule, how in _ENDINGS.items() if rule in frame.ruling.rules), "play")
    return {
        "seed": start_of(start).seed,
        "broke_off": start.striker,
        "winner": frame.winner,
        "ended_by": ended_by,
        **{f"{name}_{n}": pair[n] for name, pair in each.items() for n in (0, 1)},
    }


def run_all(
    work: Callable[..., dict[str, Any]],
    jobs: list[tuple[Any, ...]],
    unit: str,
    executor: AnyExecutor | None,
) -> pd.DataFrame:
    """A row from `work` for each job. With no executor, jobs run singly so Ctrl-C acts at once."""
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
    """Have computers play many frames, with the break-off alternating.

    Parameters
    ----------
    players : sequence, default ("hard", "easy")
        Two players, or two pairs as in ``(("hard", "easy"), ("normal", "normal"))``. Each is
        "easy", "normal", "hard", a `Computer`, or a strategy function as `Computer` takes. The
        first breaks off.
    frames : int, default 10
        How many, 1 to 100,000.
    rules : {"club", "wpbsa", "sinuca"}, default "club"
        The rule set (docs/rules.md).
    reds : {6, 10, 15}, optional
        By default 6 under club rules and 15 under WPBSA rules. Sinuca always has 1.
    table : Table or str, optional
        A table or a preset's name. By default "hall" under club rules, "match" under WPBSA rules
        and "sinuca" for Sinuca.
    seed : int, default 1
        The first frame's, 0 or more, for the errors and any lots. Each later frame adds 1.
    executor : concurrent.futures.Executor or dask.distributed.Client, optional
        Is given a frame as each job. By default the frames are played in turn, each on every core.
        A process pool needs strategies defined at the top of a module.
    handicap : (int, int), default (0, 0)
        The score at which every frame opens, re-racks included: 0 to 10,000 for each side.

    Returns
    -------
    pandas.DataFrame
        Indexed by `frame` from 1, with its `seed`, the side that `broke_off`, the `winner` (0 or 1)
        and `ended_by`: "play", "concession", "stroke cap" or "three misses". Then, ending in _0 and
        _1 for the sides: `score`, `highest_break`, `strokes`, `fouls`, `pots_tried`, `pots_made`,
        `breaks` (a tuple of them all) and, for pairs, `break_by`. Only a move that names a `pocket`
        counts as a pot tried.

    Raises
    ------
    SnookerError
        If a strategy makes a move that is not allowed, or 2,000 moves do not end a frame.

    Examples
    --------
    >>> def give_up(frame):
    ...     return "concede"
    >>> card = sl.play_frames((give_up, give_up), frames=3)
    >>> card.broke_off.tolist(), card.winner.tolist()
    ([0, 1, 0], [1, 0, 1])
    >>> card = sl.play_frames(("hard", "easy"), frames=10)  # doctest: +SKIP
    """
    computers, names = _named(players)
    first = Frame.start(rules, reds=reds, table=table, seed=seed, players=names, handicap=handicap)
    start, jobs = start_of(first), []
    for _ in range(whole_number(frames, "frames", 1, MOST_RUNS)):
        jobs.append((hand_racked(start), computers))
        start = start.following()
    return run_all(_frame_row, jobs, "frame", executor)
