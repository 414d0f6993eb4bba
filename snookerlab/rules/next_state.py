"""How a frame moves on after a stroke or a decision."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from snookerlab.common.checks import one_of, whole_number
from snookerlab.common.errors import SnookerError
from snookerlab.common.text import listed
from snookerlab.model.names import COLOURS
from snookerlab.rules.assess import Fault, Verdict, assess
from snookerlab.rules.entries import Call, Decision, Entry, Stroke, Total, check_in_play
from snookerlab.rules.rule_sets import (
    CLUB,
    MISSES_THAT_LOSE,
    SINUCA,
    STROKE_CAPS,
    WPBSA,
    RuleBook,
    value_of,
)
from snookerlab.rules.state import PLACES, State

CHOICES = ("play_again", "replace", "concede", "claim", "stalemate")


class Step(NamedTuple):
    """The state after a stroke or decision.

    `ending` is the number of the rule, such as "C22", if it ended the frame or re-spotted the
    black.
    """

    state: State
    ending: str | None = None


def fresh_state(book: RuleBook, pack: int, opener: int, handicap: tuple[int, int]) -> State:
    tries = 0 if book == SINUCA else None
    return State(
        book=book,
        pack=pack,
        reds=pack,
        opener=opener,
        striker=opener,
        handicap=handicap,
        scores=handicap,
        in_hand=True,
        failed_break_offs=tries,
    )


def _added(pair: tuple[int, int], player: int, amount: int) -> tuple[int, int]:
    return pair[0] + amount * (player == 0), pair[1] + amount * (player == 1)


def _breaks_with(state: State, run: int) -> tuple[int, ...]:
    """Return every player's highest break, updated for the striker's current break of `run`."""
    breaks = list(state.breaks_by_place)
    breaks[state.at_the_table] = max(breaks[state.at_the_table], run)
    return tuple(breaks)


def _next_place(state: State) -> int:
    return (state.place + 1) % PLACES


def as_played_by(state: State, entry: Entry) -> State:
    """Return the state with the striker changed to whoever actually played or conceded.

    The order of play is kept, so the next visit goes to the player who would have come next.
    """
    if isinstance(entry, Decision) and entry.side is not None:
        return replace(state, striker=entry.side, stand_in=False)
    if not isinstance(entry, Stroke) or entry.out_of_turn is None:
        return state
    if entry.out_of_turn % 2 == 0:
        return replace(state, stand_in=entry.out_of_turn == 2)
    other = replace(_settled(state), striker=1 - state.striker, turn=(state.place - 1) % PLACES)
    fresh = replace(other, current_break=0, on_a_colour=False, put_back=False, misses=0)
    return replace(fresh, stand_in=entry.out_of_turn == 1)


def after_stroke(state: State, stroke: Stroke, verdict: Verdict) -> Step:
    if stroke.miss and verdict.made_contact:
        raise SnookerError("A miss is called only when first contact is not on a ball on (W2).")
    me, points = state.striker, int(verdict.points)
    run = state.current_break + points
    after = State(
        book=state.book,
        pack=state.pack,
        opener=state.opener,
        handicap=state.handicap,
        respotted_black=state.respotted_black,
        count_is_a_guess=state.count_is_a_guess,
        strokes=state.strokes + 1,
        scores=_added(_added(state.scores, me, points), 1 - me, int(verdict.conceded)),
        breaks_by_place=_breaks_with(state, run),
        striker=me if verdict.keeps_table else 1 - me,
        turn=state.place if verdict.keeps_table else _next_place(state),
        stand_in=state.stand_in and bool(verdict.keeps_table),
        stand_in_fouled=state.stand_in and bool(verdict.foul),
        current_break=run if points else 0,
        reds=state.reds,
        colours=state.colours,
        in_hand="white" in stroke.potted,
        snookered=stroke.snookered,
        may_play_again=bool(verdict.foul),
    )
    if state.breaking_off and verdict.fault != Fault.NONE:
        failed = 0 if verdict.foul else (state.failed_break_offs or 0) + 1
        again = replace(after, in_hand=True, snookered=False, may_play_again=False)
        return Step(replace(again, failed_break_offs=failed))
    take_balls = _after_sinuca if state.book == SINUCA else _after_snooker
    after = take_balls(state, after, stroke, points)
    # After a miss the opponent may have the balls replaced. The same holds if they had just been
    # replaced and the striker fouled before playing, though that is not counted as a miss.
    if stroke.miss or (state.put_back and not stroke.was_played):
        full_ball = not state.snookered if stroke.full_ball is None else stroke.full_ball
        misses = state.misses + (stroke.miss and full_ball)
        if misses == MISSES_THAT_LOSE:
            return _won(after, 1 - me, "W4")
        before = replace(state, misses=misses, put_back=True, may_play_again=False, replaced=None)
        after = replace(after, replaced=before)
    step = _ending(state, after, bool(verdict.foul), points)
    return step if step.state.over else _capped(step)


@lru_cache(maxsize=64)
def after_potting(state: State, kind: str, pocket: str, call: Call) -> State:
    """The state after a ball of this kind is struck and potted, and nothing else happens."""
    stroke = Stroke(hit=(kind,), potted=(kind,), pockets=((kind, pocket),), call=call)
    return after_stroke(state, stroke, assess(state, stroke.facts)).state


def after_total(state: State, total: Total) -> Step:
    after = replace(state, count_is_a_guess=total.guessed, reds=total.reds, colours=total.colours)
    if total.only_counts_the_balls:
        return _ending(state, after, False, 0)
    run = state.current_break + total.points
    after = replace(
        _settled(after),
        scores=_added(state.scores, state.striker, total.points),
        breaks_by_place=_breaks_with(state, run),
        strokes=state.strokes + total.pots,
        current_break=run,
        on_a_colour=total.on_a_colour,
        in_hand=False,
        snookered=False,
        owes_free_shot=False,
        put_back=False,
        misses=0,
    )
    if total.then == "more" or after.lowest is None:
        return _ending(state, after, False, total.points)
    passed = replace(after, striker=1 - state.striker, turn=_next_place(state), current_break=0)
    passed = replace(passed, on_a_colour=False, stand_in=False, strokes=after.strokes + 1)
    return _ending(state, passed, False, 0)


def _after_snooker(state: State, after: State, stroke: Stroke, points: int) -> State:
    """Update the balls left, the ball on and any free ball after a snooker stroke.

    Reds never come back, and a colour stays down only if it was the ball on.
    """
    gone = state.on if points and state.on in stroke.potted else None
    colours = tuple(colour for colour in state.colours if colour != gone)
    free = after.may_play_again and stroke.snookered and (state.book == WPBSA or not after.in_hand)
    return replace(
        after,
        reds=state.reds - stroke.potted.count("red"),
        colours=colours,
        on_a_colour=bool(points and state.on == "red" and colours),
        free_ball=free,
    )


def _after_sinuca(state: State, after: State, stroke: Stroke, points: int) -> State:
    """Update the balls left after a stroke of Sinuca (Brazilian snooker).

    Only the lowest ball, fairly potted and not called as a penalty shot, stays down.
    """
    if not points or state.on_a_colour:
        return after
    if stroke.call.penalty:
        return replace(after, owes_free_shot=True)
    colours = tuple(colour for colour in state.colours if colour != state.on)
    return replace(after, reds=0, colours=colours, on_a_colour=bool(colours))


def _ending(state: State, after: State, foul: bool, points: int) -> Step:
    """End the frame if the last ball is potted, fouled on, or cannot close the gap in points.

    If the scores are then level, the black is re-spotted instead. In Sinuca only a pot ends it,
    unless the black has been re-spotted.
    """
    sinuca, lead = state.book == SINUCA, after.scores[0] - after.scores[1]
    leader = int(lead < 0)
    foul_ends_it = foul and state.on_last_ball and (state.respotted_black or not sinuca)
    if after.lowest is None or foul_ends_it:
        if lead:
            return _won(
                after, leader, "C24" if state.respotted_black else "S12" if sinuca else "C22"
            )
        level = replace(_settled(after), colours=COLOURS[-1:], current_break=0, in_hand=True)
        level = replace(level, respotted_black=True, lots_open=True, turn=_next_place(state))
        return Step(replace(level, stand_in=False), "C24")
    if not sinuca and _out_of_reach(after) and not (points and state.striker == leader):
        return _won(after, leader, "C23")
    return Step(after)


def _out_of_reach(state: State) -> bool:
    gap = abs(state.scores[0] - state.scores[1])
    return state.on_last_ball and gap > value_of(state.colours[0])


def _capped(step: Step) -> Step:
    """End a frame under club rules once it has reached its limit on the number of strokes."""
    state = step.state
    if state.book != CLUB or state.strokes < STROKE_CAPS[state.pack]:
        return step
    winner = max(
        (0, 1), key=lambda n: (state.scores[n], state.highest_breaks[n], n != state.opener)
    )
    return _won(state, winner, "C26")


def _settled(state: State) -> State:
    """Clear what the last stroke left on offer: a free ball, play again, replace, or a toss."""
    return replace(state, free_ball=False, may_play_again=False, replaced=None, lots_open=False)


def _won(state: State, winner: int, rule: str) -> Step:
    return Step(replace(_settled(state), winner=winner), rule)


def choices(state: State) -> tuple[str, ...]:
    """What the player due to play may choose instead of playing."""
    leading = state.scores[state.striker] > state.scores[1 - state.striker]
    offered = {
        "play_again": state.may_play_again,
        "replace": state.replaced is not None,
        "concede": True,
        "claim": state.book == WPBSA and _out_of_reach(state) and leading,
        "stalemate": state.book == WPBSA,
    }
    return () if state.over else tuple(choice for choice in CHOICES if offered[choice])


_WHEN_OFFERED = {
    "play_again": "straight after the opponent's foul",
    "replace": "straight after a foul and a miss, under WPBSA rules",
    "claim": "to a leader more than 7 ahead on the last black, under WPBSA rules",
    "stalemate": "under WPBSA rules",
}


def checked_decision(
    state: State, choice: object = None, lots: object = None, side: object = None
) -> Decision:
    check_in_play(state)
    if side is not None and choice != "concede":
        raise SnookerError(
            'side goes only with choice="concede". Other choices are the striker\'s.'
        )
    if (choice is None) == (lots is None):
        raise SnookerError('Decide one thing: a choice such as "play_again", or lots=0 or 1.')
    if lots is not None:
        if not state.lots_open:
            raise SnookerError("Lots are drawn only for a re-spotted black, before it is played.")
        return Decision(lots=whole_number(lots, "lots (the player to play first)", 0, 1))
    choice = one_of(
        choice.replace(" ", "_") if isinstance(choice, str) else choice, CHOICES, "choice"
    )
    if choice not in choices(state):
        raise SnookerError(
            f"{choice} is not on offer: it is open only {_WHEN_OFFERED[choice]}. "
            f"What is on offer is {listed(['playing on', *choices(state)])}."
        )
    by = state.striker if side is None else whole_number(side, "side", 0, 1)
    return Decision(choice=choice, side=None if by == state.striker else by)


def after_decision(state: State, decision: Decision) -> Step:
    other = 1 - state.striker
    if decision.lots is not None:
        return Step(replace(state, striker=decision.lots, lots_open=False))
    if decision.choice == "play_again":
        back = replace(_settled(state), striker=other, turn=(state.place - 1) % PLACES)
        return Step(replace(back, stand_in=state.stand_in_fouled))
    if decision.choice == "replace" and state.replaced:
        kept = replace(state.replaced, scores=state.scores, strokes=state.strokes)
        return Step(replace(kept, current_break=0, lots_open=False))
    if decision.choice == "stalemate":
        return Step(fresh_state(state.book, state.pack, state.opener, state.handicap))
    if decision.choice == "claim":
        return _won(state, state.striker, "W9")
    return _won(replace(state, current_break=0), other, "C25")
