"""The score card and the referee's calls, short enough to stay in view on a phone."""

from itertools import pairwise

from snookerlab.common.text import counted
from snookerlab.rules import frame_count
from snookerlab.rules.entries import Decision, Stroke, Total
from snookerlab.rules.frame import Frame, snapshots_of, start_of, state_of
from snookerlab.rules.match import Match
from snookerlab.rules.next_state import as_played_by
from snookerlab.rules.rule_sets import MISSES_THAT_LOSE
from snookerlab.rules.rulings import named_balls
from snookerlab.rules.snapshots import Snapshot
from snookerlab.rules.umpire import touching_balls
from snookerlab.screens.messages import Message

_CALLS_SHOWN = 3
_LONGEST_NAME = 16
_DECISIONS = {
    "play_again": "{me} asks {next_up} to play again.",
    "replace": "The balls are replaced, and {next_up} plays again.",
    "concede": "{me} concedes.",
    "claim": "{me} claims the frame.",
    "stalemate": "The frame starts again.",
    None: "{next_up} plays first at the black.",
}


def card_message(match: Match) -> Message:
    frame = match.frame
    state, lineup = state_of(frame), start_of(frame).lineup
    latest = [
        (each, *pair)
        for each in match.frames[-2:]
        for pair in pairwise(snapshots_of(each)[-_CALLS_SHOWN - 1 :])
    ][-_CALLS_SHOWN:]
    return {
        "players": frame.sides,
        "handicap": frame.handicap,
        "scores": frame.scores,
        "frames": match.frames_won if match.best_of > 1 else None,
        "striker": None if frame.over else frame.striker,
        "on": on_words(frame),
        "break": frame.current_break,
        "left": frame_count.left_words(state, lineup),
        "guess": _guess_words(frame),
        "needs": frame_count.needs_words(state, lineup),
        "calls": [short_call(*entry) for entry in latest],
    }


def setup_message(match: Match) -> Message:
    """The match's settings, which pre-fill the new-match form, and the order of play in doubles."""
    frame, lineup = match.frame, start_of(match.frame).lineup
    members = [lineup.members(side) for side in (0, 1)]
    return {
        "rules": frame.rules,
        "reds": state_of(frame).pack,
        "table": "" if frame.table.name == state_of(frame).book.table else frame.table.name,
        "best_of": match.best_of,
        "handicap": frame.handicap,
        "players": [names[0] for names in members],
        "partners": [names[1] if lineup.in_pairs else "" for names in members],
        "order": lineup.order if lineup.in_pairs and not frame.ruling else None,
    }


def entries_in(match: Match) -> int:
    return sum(len(snapshots_of(frame)) - 1 for frame in match.frames)


def clipped(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def on_words(frame: Frame) -> str:
    """The ball on in words, such as "Home is on red"."""
    if frame.over:
        return ""
    on = "a colour" if frame.on == "colour" else frame.on
    return f"{clipped(frame.striker_name)} is on {on}"


def _guess_words(frame: Frame) -> str:
    if frame.over or not state_of(frame).count_is_a_guess:
        return ""
    return f"at a guess, {counted(frame.reds, 'red')} left"


def short_call(frame: Frame, before: Snapshot, after: Snapshot) -> str:
    """A short announcement of one stroke or decision, such as "Home plays safe"."""
    entry, ruling, state = after.entry, after.ruling, after.state
    assert entry and ruling
    lineup, played = start_of(frame).lineup, as_played_by(before.state, entry)
    me = clipped(lineup.striker(played))
    if isinstance(entry, Decision):
        said = [_DECISIONS[entry.choice].format(me=me, next_up=clipped(lineup.striker(state)))]
    elif isinstance(entry, Total):
        said = [_total_words(me, entry, played.current_break)]
    elif ruling.foul:
        call = "Foul and a miss" if ruling.miss else "Foul"
        said = [f"{call}: {ruling.conceded} to {clipped(frame.sides[1 - ruling.player])}."]
    else:
        said = [_stroke_words(me, entry, played.current_break + ruling.points, after)]
    if state.winner is not None:
        score = f"{state.scores[state.winner]}–{state.scores[1 - state.winner]}"
        why = ", on the third miss" if "W4" in ruling.rules else ""
        return " ".join([*said, f"Frame to {clipped(frame.sides[state.winner])}, {score}{why}."])
    warned = state.misses if state.put_back else state.replaced.misses if state.replaced else 0
    more = {
        "Level: the black is re-spotted.": state.lots_open and not before.state.lots_open,
        "Free ball.": state.free_ball,
        "Touching ball.": touching_balls(state, after.position),
        "Warning: one more miss loses the frame.": warned == MISSES_THAT_LOSE - 1,
    }
    return " ".join([*said, *(words for words, applies in more.items() if applies)])


def _total_words(me: str, total: Total, so_far: int) -> str:
    if total.only_counts_the_balls:
        return f"The count is put right: {counted(total.reds, 'red')} left."
    return (
        f"{me} makes a break of {so_far + total.points}."
        if total.points
        else f"{me} does not score."
    )


def _stroke_words(me: str, stroke: Stroke, run: int, after: Snapshot) -> str:
    if after.state.breaking_off:
        return f"No good: {me} breaks off again."
    if stroke.potted:
        return f"{me} pots {named_balls(stroke.potted)}: break {run}."
    if stroke.shot:
        return f"{me} pots nothing."
    return f"{me} plays safe." if stroke.safety else f"{me} misses."
