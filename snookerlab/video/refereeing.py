"""A film's strokes as a refereed frame, or as attempts at a routine."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from snookerlab.common.errors import SnookerError, errors_named_after
from snookerlab.model.names import COLOURS, REDS, kind_of
from snookerlab.model.position import Position
from snookerlab.players.player import Player
from snookerlab.rules.frame import Frame
from snookerlab.rules.observed import after_a_seen_stroke
from snookerlab.training.moment import Moment
from snookerlab.training.review import review

if TYPE_CHECKING:
    from snookerlab.video.filmed_stroke import FilmedStroke


def _taken_up(first: FilmedStroke, rules: str, **start: Any) -> Frame:
    """A frame at the film's first stroke. A colour that is struck first is taken to be on."""
    before, hit = first.before, first.first_hit
    lowest = next((ball for ball in (*REDS, *COLOURS) if ball in before), "")
    on = "colour" if hit and kind_of(hit) not in ("red", lowest) else None
    return Frame.start(rules, position=before, on=start.pop("on", None) or on, **start)


def frame_of(strokes: Sequence[FilmedStroke], rules: str, **start: Any) -> Frame:
    frame = _taken_up(strokes[0], rules, **start)
    following: list[Position | None] = [*(each.before for each in strokes[1:]), None]
    for stroke, then in zip(strokes, following, strict=True):
        with errors_named_after(f"The stroke at {stroke.start:.1f} s"):
            frame = after_a_seen_stroke(
                frame,
                stroke.first_hit,
                stroke.potted,
                stroke.shot,
                stroke.pocket,
                stroke.after,
                then,
            )
            if then and _reds_in(then) > frame.reds and rules != "sinuca":
                raise SnookerError(
                    "there are more reds after it than it left. If the balls were set up again, "
                    "take one part with film.between(start, end). Otherwise correct the stroke."
                )
    return frame


def moment_alone(stroke: FilmedStroke, player: Player | str | None) -> Moment:
    if not stroke.shot:
        raise SnookerError(f"The stroke at {stroke.start:.1f} s has no fitted shot to judge.")
    return review(frame_of([stroke], "wpbsa"), player=player)[1]


def _reds_in(position: Position) -> int:
    return sum(ball in REDS for ball in position)


def is_a_pot(stroke: FilmedStroke) -> bool:
    return stroke.first_hit in stroke.potted and "white" not in stroke.potted


def breaks_in(strokes: Sequence[FilmedStroke]) -> Iterator[tuple[float, int, bool]]:
    """Each visit's start, its points, and whether it was seen to its end."""
    frame, start, points = None, 0.0, 0
    for stroke in strokes:
        if frame and _reds_in(stroke.before) > frame.reds:  # the balls were set up again
            yield start, points, True
            frame = None
        if frame is None:
            frame, start, points = _taken_up(stroke, "wpbsa"), stroke.start, 0
        with errors_named_after(f"The stroke at {stroke.start:.1f} s"):
            frame = frame.record(hit=stroke.first_hit, potted=list(stroke.potted))
        assert frame.ruling
        points += frame.ruling.points
        if frame.over or not frame.ruling.points:
            yield start, points, True
            frame = None
    if frame:
        yield start, points, False


def runs_in(strokes: Sequence[FilmedStroke]) -> Iterator[tuple[float, int, bool]]:
    """The same for runs of pots, in which any ball counts one."""
    run: list[float] = []
    for stroke in strokes:
        run.append(stroke.start)
        if not is_a_pot(stroke):
            yield run[0], len(run) - 1, True
            run = []
    if run:
        yield run[0], len(run), False
