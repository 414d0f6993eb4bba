"""The computer's three levels: how far each looks, and how it picks among what it finds."""

from __future__ import annotations

from typing import NamedTuple

from snookerlab.common.workers import Workers
from snookerlab.rules import frame_count
from snookerlab.rules.frame import Frame, snapshots_of, state_of
from snookerlab.rules.rule_sets import value_of
from snookerlab.search.appraisal import Appraisal, move_for
from snookerlab.search.options import CHOICE_WORDS, EXPERT, Depth, Options
from snookerlab.search.position_play import Grid
from snookerlab.search.value import Players
from snookerlab.shots.move import Move

# As shares of the stake: the edge over the usual safety beyond which none is looked for, and what a
# pot gains with each stroke of a long exchange, so that two computers cannot play safe for ever.
_CLEAR_EDGE, _IMPATIENCE = 0.15, 0.03
_STALE = 12  # strokes without a pot, after which it will not just roll up to a ball
_SAFE, _HOPELESS = 2, 4  # snookers


class Level(NamedTuple):
    player: str
    depth: Depth


LEVELS = {
    "easy": Level("club", Depth(Grid(6, (0,), (0,)), tactical=False, expert=False, finished=1)),
    "normal": Level("league", Depth(Grid(7, (-0.7, -0.3, 0, 0.7), (0,)), expert=False, finished=1)),
    "hard": Level("pro", EXPERT),
}


def options_at(level: str, players: Players, workers: Workers) -> Options:
    return Options(LEVELS[level].depth, players, workers)


def best_pot(options: Options, frame: Frame, *, to_nothing: bool = True) -> Appraisal | None:
    def points(pot: Appraisal) -> float:
        return pot.chance * value_of(pot.ball) - 7 * pot.foul

    worth = (lambda pot: pot.win) if options.depth.tactical else points
    return max(options.pots(frame, to_nothing=to_nothing), key=worth, default=None)


def best_stroke(options: Options, frame: Frame, *, waited: int = 0) -> Appraisal:
    pot, now = best_pot(options, frame), options.value(frame).now
    eager = pot.win + _IMPATIENCE * now.stake * max(waited - 4, 0) if pot else -1
    if pot and not options.depth.tactical and pot.foul < 0.3:
        return pot
    # From close to a ball a snooker is much easier than usual, so whoever needs one always looks.
    if pot and eager > now.safe + _CLEAR_EDGE * now.stake and not _snookers_needed(frame):
        return pot
    safety = options.safeties(frame, slowest=1.5 * (waited > _STALE))[0]
    return pot if pot and eager > safety.win else safety


def chosen_move(options: Options, frame: Frame) -> Move:
    if "claim" in frame.choices and not frame.current_break:
        return Move(choice="claim", words=CHOICE_WORDS["claim"])
    if options.depth.expert and not frame.current_break and (why := _why_hopeless(frame)):
        return Move(choice="concede", words=f"Concede: {why}.")
    if pot := _for_the_break(options, frame):
        return move_for(pot)
    best, now = (
        best_stroke(options, frame, waited=_entries_since_a_pot(frame)),
        options.value(frame).now,
    )
    offered = [choice for choice in ("replace", "play_again") if choice in frame.choices]
    if not options.depth.tactical:
        stuck = (best.foul > 0.2 or frame.snookered) and not (best.pot and frame.free_ball)
        wins = dict.fromkeys(offered, 1.0 * stuck)
    elif best.win < now.safe + 2 * _CLEAR_EDGE * now.stake:
        other = options.for_the_other()
        wins = {c: 1 - best_stroke(other, frame.decide(choice=c)).win for c in offered}
    else:
        wins = {}
    choice = max(wins, key=wins.__getitem__, default=None)
    if choice and wins[choice] > best.win:
        return Move(choice=choice, words=CHOICE_WORDS[choice])
    return move_for(best)


def _for_the_break(options: Options, frame: Frame) -> Appraisal | None:
    """With the frame safe, a player goes on potting as if the scores were level."""
    leads = frame_count.trailer(state_of(frame)) != frame.striker
    safe = leads and (frame.snookers_needed >= _SAFE or frame_count.beyond_help(state_of(frame)))
    if not (safe and frame.current_break) or frame.rules == "sinuca":
        return None
    level = Frame.start(frame.rules, position=frame.position, on=frame.on)
    return best_pot(options, level, to_nothing=False)


def _snookers_needed(frame: Frame) -> int:
    """By the striker."""
    return frame.snookers_needed * (frame_count.trailer(state_of(frame)) == frame.striker)


def _why_hopeless(frame: Frame) -> str | None:
    state = state_of(frame)
    if frame_count.trailer(state) == frame.striker and frame_count.beyond_help(state):
        return "the black is not enough"
    return "too many snookers are needed" if _snookers_needed(frame) >= _HOPELESS else None


def _entries_since_a_pot(frame: Frame) -> int:
    rulings = [snapshot.ruling for snapshot in reversed(snapshots_of(frame))]
    return next(n for n, ruling in enumerate(rulings) if ruling is None or ruling.points)
