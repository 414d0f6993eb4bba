"""A game in the form that the browser shows: whose turn it is, and the strokes played."""

from contextlib import suppress

from snookerlab.common.errors import SnookerError
from snookerlab.common.geometry import bearing
from snookerlab.model.names import COLOURS
from snookerlab.play.game import FRIEND, HERE, Game
from snookerlab.rules.frame import Frame, position_of, snapshots_of, start_of
from snookerlab.rules.match import Match
from snookerlab.screens.card import card_message, clipped, entries_in, setup_message
from snookerlab.screens.messages import Message, places, trajectory_message

_LONGEST_REEL = 60  # the most strokes and decisions that are sent to be animated at once


def _prompt(game: Game) -> str:
    frame, name = game.frame, clipped(game.frame.striker_name)
    if game.turn is None:
        return game.match.words
    if game.turn != HERE:
        return f"Waiting for a code from {name}." if game.turn == FRIEND else f"{name} is thinking…"
    tips = {
        "Drag the white in the D.": frame.in_hand,
        "Tap a colour to nominate it.": frame.on == "colour",
        "Tap a colour to take the free ball.": frame.free_ball,
        "For a penalty shot, tap a ball and then a pocket.": frame.penalty_shot,
        "Tap or drag to aim; for a pot, tap the ball and a pocket.": entries_in(game.match) < 4,
    }
    return " ".join(tip for tip, applies in tips.items() if applies)


def _last_ruling(match: Match) -> str:
    """The full text of the referee's latest ruling in the match, or "" if there is none."""
    rulings = [frame.ruling.words for frame in match.frames if frame.ruling]
    return rulings[-1] if rulings else ""


def _seats(game: Game) -> Message:
    other = game.seats[1] if game.seats[0] == HERE else game.seats[0]
    return {"opponent": other, "cueing": game.cueing.name if game.cueing else ""}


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
        "over": game.match.over,
        "entries": entries_in(game.match),
        "ruling": _last_ruling(game.match),
        "setup": setup_message(game.match) | _seats(game),
    }


def reel_message(match: Match, since: int) -> list[Message]:
    """What the browser needs to animate each stroke or decision after the first `since`.

    Each step has the balls' motion, their final places, and the score card before and after.
    """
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
