"""A game in the form that the browser shows: its score card, its calls and its strokes."""

from contextlib import suppress

from snookerlab.common.errors import SnookerError
from snookerlab.common.geometry import bearing
from snookerlab.model.names import COLOURS
from snookerlab.play.game import FRIEND, HERE, Game
from snookerlab.rules import frame_count
from snookerlab.rules.frame import Frame, position_of, snapshots_of, start_of, state_of
from snookerlab.rules.match import Match
from snookerlab.screens.messages import Message, places, trajectory_message

_CALLS_SHOWN = 3
_LONGEST_REEL = 60  # entries


def card_message(match: Match, *, bare_fouls: bool = False) -> Message:
    """With `bare_fouls`, a foul is told only by its points, which are all that a scorer gave."""
    frame, history = match.frame, [m for frame in match.frames[-2:] for m in snapshots_of(frame)]
    calls = [
        f"Foul: {call.conceded} to {frame.sides[1 - call.player]}."
        if bare_fouls and call.foul and not snapshot.state.over
        else call.words
        for snapshot in history[-_CALLS_SHOWN:]
        if (call := snapshot.ruling)
    ]
    state, lineup = state_of(frame), start_of(frame).lineup
    return {
        "players": frame.sides,
        "handicap": frame.handicap,
        "scores": frame.scores,
        "frames": match.frames_won if match.best_of > 1 else None,
        "highest": frame.highest_breaks,
        "striker": None if frame.over else frame.striker,
        "partner": frame.striker_name if lineup.in_pairs and not frame.over else None,
        "break": frame.current_break,
        "left": frame_count.left_words(state, lineup),
        "needs": frame_count.needs_words(state, lineup),
        "calls": calls,
    }


def _prompt(game: Game) -> str:
    frame = game.frame
    if game.turn is None:
        return game.match.words
    name, on = frame.striker_name, "a colour" if frame.on == "colour" else frame.on
    if game.turn != HERE:
        return f"Waiting for a code from {name}." if game.turn == FRIEND else f"{name} is thinking…"
    tips = {
        "Tap or drag to aim; for a pot, tap the ball and a pocket.": entries_in(game.match) < 4,
        "Drag the white in the D.": frame.in_hand,
        "Tap one to nominate it.": frame.on == "colour",
        "Free ball: tap a colour to take it.": frame.free_ball,
        "For a penalty shot, tap a ball and then a pocket.": frame.penalty_shot,
    }
    return " ".join([f"{name} is on {on}.", *(tip for tip, applies in tips.items() if applies)])


def view_message(game: Game) -> Message:
    frame, yours, code = game.frame, game.turn == HERE, ""
    with suppress(SnookerError):
        code = game.code
    position, target = position_of(frame), (frame.balls_on or ("white",))[-1]
    naming = yours and (frame.on == "colour" or frame.free_ball)
    return {
        "card": card_message(game.match),
        "prompt": _prompt(game),
        "balls": places(position_of(frame)),
        "aim": round(float(bearing(position["white"], position[target])) % 360, 2),
        "yours": yours,
        "on": frame.on,
        "striker": frame.striker_name,
        "inHand": frame.in_hand,
        "choices": frame.choices if yours else (),
        "nominees": [ball for ball in position_of(frame) if naming and ball in COLOURS],
        "penalty": yours and frame.penalty_shot,
        "postal": FRIEND in game.seats,
        "code": code,
    }


def entries_in(match: Match) -> int:
    return sum(len(snapshots_of(frame)) - 1 for frame in match.frames)


def reel_message(match: Match, since: int) -> list[Message]:
    """Each entry after the first so many: simulated for the picture, then set to its outcome."""
    entries = [
        (index, entry)
        for index, frame in enumerate(match.frames)
        for entry in range(1, len(snapshots_of(frame)))
    ]
    steps = []
    for index, entry in entries[max(since, len(entries) - _LONGEST_REEL, 0) :]:
        start, snapshots = start_of(match.frames[index]), snapshots_of(match.frames[index])
        before, after = (Frame(start, snapshots[:end]) for end in (entry, entry + 1))
        cards = [Match(match.best_of, (*match.frames[:index], f)) for f in (before, after)]
        stroke = after.last_stroke
        steps.append(
            {
                "trajectory": stroke and trajectory_message(stroke),
                "balls": places(position_of(after)),
                "cards": [card_message(card) for card in cards],
            }
        )
    return steps
