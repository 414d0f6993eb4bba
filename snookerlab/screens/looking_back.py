"""A match's frames, and the review of one, in the form that the browser shows."""

from itertools import pairwise

from snookerlab.analysis.frames.win_chance import chance_of_the_frame
from snookerlab.common.text import percent
from snookerlab.common.workers import stop_if_abandoned
from snookerlab.rules.frame import Frame, snapshots_of
from snookerlab.rules.match import Match
from snookerlab.screens.card import short_call
from snookerlab.screens.messages import Message
from snookerlab.search.value.turn import Players
from snookerlab.training.moment import TRIFLING, Moment
from snookerlab.training.review import review

_A_BREAK = 10  # points; a smaller break is listed only if it is that side's best of the frame
_CHOICES_SHOWN, _SLIPS_SHOWN = 3, 2


def frames_message(match: Match, sides: Players) -> list[Message]:
    return [
        {
            "scores": frame.scores,
            "winner": frame.winner,
            "breaks": _breaks(frame),
            "calls": [short_call(frame, *pair) for pair in pairwise(snapshots_of(frame))],
            "chances": [
                round(chance_of_side_0(now, sides, sees=False), 3) for now in frame.replay()
            ],
        }
        for frame in match.frames
        if frame.ruling
    ]


def chance_of_side_0(frame: Frame, sides: Players, *, sees: bool = True) -> float:
    """The chance that side 0 wins the frame. If `sees` is false, the balls' places are ignored."""
    stop_if_abandoned()
    if frame.striker:
        return 1 - chance_of_the_frame(frame, sides[::-1], sees=sees)
    return chance_of_the_frame(frame, sides, sees=sees)


def _breaks(frame: Frame) -> list[tuple[int, str, int]]:
    """The frame's notable breaks in order, each as (side, player's name, points)."""
    visits: list[tuple[int, str, int]] = []
    for before, after in pairwise(frame.replay()):
        if after.ruling and after.ruling.points:
            if before.current_break:
                visits.pop()
            points = before.current_break + after.ruling.points
            visits.append((before.striker, before.striker_name, points))
    return [v for v in visits if v[2] >= min(_A_BREAK, frame.highest_breaks[v[0]])]


def review_message(frame: Frame, sides: Players) -> Message:
    found = review(frame, player=sides)
    choices = found.costliest(_CHOICES_SHOWN, by="choice")
    slips = [m for m in found.costliest(_SLIPS_SHOWN, by="execution") if m not in choices]
    strokes = [_stroke(m, m.lost_by_choice, "The choice") for m in choices]
    strokes += [_stroke(m, m.lost_by_execution, "The way that it was played") for m in slips]
    return {
        "chances": [round(chance, 3) for chance in found.win_chances],
        "strokes": sorted((s for s in strokes if s["cost"] >= TRIFLING), key=lambda s: -s["cost"]),
    }


def _stroke(moment: Moment, cost: float, cause: str) -> Message:
    return {
        "entry": moment.entry,
        "cost": cost,
        "heading": f"{cause} cost {moment.frame.striker_name} {percent(cost)} of the frame",
        "words": moment.words,
    }
