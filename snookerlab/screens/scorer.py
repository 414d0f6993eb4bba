"""Turns presses of the scoreboard's buttons into strokes recorded in a Frame."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import product
from typing import Any

from snookerlab.common.errors import SnookerError
from snookerlab.model.names import COLOURS
from snookerlab.rules import record
from snookerlab.rules.frame import Frame, snapshots_of, start_of, state_of
from snookerlab.rules.rule_sets import value_of

KINDS = ("red", *COLOURS)
_NEAR = 3  # an estimate of how many balls are left on the table is often wrong by this many


def potted(frame: Frame, ball: str, count: int = 1) -> Frame | None:
    """The frame after `ball` is potted `count` times, or None if that would not score."""
    if state_of(frame).count_is_a_guess and _begins_the_colours(frame, ball):
        frames = _recounted(frame, [ball], guessed=False)
    else:
        frames = _as_it_may_stand(frame)
    return next(filter(None, (_pot(each, ball, count) for each in frames)), None)


def doubt_about(frame: Frame, ball: str) -> str:
    """A question for the scorer if potting `ball` may be a wrong tap, or else "".

    It is asked when the balls left are only estimated, and the pot implies that far fewer remain.
    """
    state = state_of(frame)
    if not (state.count_is_a_guess and _begins_the_colours(frame, ball)):
        return ""
    skipped = state.reds + sum(value_of(colour) < value_of(ball) for colour in state.colours)
    return f"Is the {ball} really the lowest ball on the table?" if skipped > _NEAR else ""


def fouled(frame: Frame, points: int, **entry: Any) -> Frame | None:
    """The frame after a foul that gives away `points`, or None if no foul here costs that."""
    fouls = (_foul(each, points, **entry) for each in _as_it_may_stand(frame))
    return next(filter(None, fouls), None)


def _begins_the_colours(frame: Frame, ball: str) -> bool:
    """Whether potting it can only mean that it is the lowest ball left."""
    return ball in COLOURS and frame.on != "colour" and not frame.free_ball


def _as_it_may_stand(frame: Frame) -> Iterator[Frame]:
    """Yield the frame and then, if the reds left are only estimated, versions with more reds.

    The scorer can see the table, so when their input contradicts the estimate, the estimate gives
    way.
    """
    yield frame
    state = state_of(frame)
    if state.count_is_a_guess:
        yield from _recounted(frame, range(state.reds + 1, state.pack + 1), guessed=True)


def _recounted(frame: Frame, counts: Iterable[int | str], *, guessed: bool) -> Iterator[Frame]:
    for leaving in counts:
        entry = {"total": 0, "leaving": leaving, "guessed": guessed, "then": "more"}
        with suppress(SnookerError):
            start = start_of(frame)
            yield Frame(start, record.with_entries(start, snapshots_of(frame), [entry]))


def _pot(frame: Frame, ball: str, count: int) -> Frame | None:
    """The frame after potting this ball as the ball on, a free ball or a penalty shot, or None."""
    pocket = "top_right"  # a scorer need not say which, so it is taken to be the one called
    calls: list[Any] = [{}, {"nominated": ball}]
    calls.append({"penalty": {"ball": ball, "pocket": pocket}, "pockets": {ball: pocket}})
    for call in calls:
        with suppress(SnookerError):
            after = frame.record(hit=ball, potted=[ball] * count, **call)
            if after.ruling and after.ruling.points:
                return after
    return None


def _foul(frame: Frame, points: int, **entry: Any) -> Frame | None:
    """The frame after the simplest foul that costs `points`, or None if there is none.

    The scorer enters only the points, so possible first contacts are tried until one costs that.
    """
    kinds = [kind for kind in KINDS if state_of(frame).has(kind)]
    named: list[Any] = [k for k in kinds if k != "red"] if frame.on == "colour" else [None]
    if entry.get("foul") == "touch":
        ways = [{"hit": None, "nominated": n, "involved": k} for k, n in product(kinds, named)]
    else:
        fair = [(nominated or frame.on, nominated) for nominated in named]
        # `hit` is passed as a list so that the referee takes it as certain, even when the number of
        # balls left is only estimated.
        ways = [
            {"hit": hit and [hit], "nominated": nominated}
            for hit, nominated in [*fair, *product([None, *kinds], named)]
        ]
    for way in ways:
        with suppress(SnookerError):
            after = frame.record(**way, **entry)
            if after.ruling and after.ruling.foul and after.ruling.conceded == points:
                return after
    return None
